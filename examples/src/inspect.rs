//! `ashglow inspect`.

use crate::{args::Loading, photo::is_image, sheet::is_sheet, terminal::say};
use anyhow::Result;
use ashglow::{NodeRef, Scene, SpriteSheet, Texture};
use serde_json::json;
use std::path::Path;

/// Past this depth the tree is no longer indented, or a long chain would print its square.
const DEEPEST_INDENT: usize = 40;

fn triangles(node: NodeRef) -> usize {
    node.meshes().iter().map(|(mesh, _)| mesh.triangle_count()).sum()
}

pub fn inspect(file: &Path, as_json: bool, loading: &Loading) -> Result<()> {
    if is_sheet(file) {
        describe_sheet(&SpriteSheet::load(file)?, as_json)
    } else if is_image(file) {
        let [width, height] = Texture::load(file)?.size();
        if as_json {
            say(json!({ "size": [width, height] }))
        } else {
            say(format_args!("Size:      {width}x{height}"))
        }
    } else {
        describe_scene(&loading.loader().load(file)?, as_json)
    }
}

fn describe_sheet(sheet: &SpriteSheet, as_json: bool) -> Result<()> {
    let frames = sheet
        .frames()
        .iter()
        .map(|(name, sprite)| (name, sprite.size().to_array().map(|side| side as u32)));
    let animations =
        sheet.animation_names().filter_map(|name| Some((name, sheet.animation(name)?.duration())));
    if as_json {
        return say(json!({
            "frames": sheet.frames().len(),
            "frame_list": frames.map(|(name, size)| json!({ "name": name, "size": size })).collect::<Vec<_>>(),
            "animations": animations.map(|(name, seconds)| json!({ "name": name, "seconds": seconds })).collect::<Vec<_>>(),
        }));
    }
    let mut lines = vec![format!("Frames:    {}", sheet.frames().len())];
    lines.extend(animations.map(|(name, seconds)| format!("Animation: {name:?}, {seconds:.2} s")));
    lines.push(String::new());
    lines.extend(frames.map(|(name, [width, height])| format!("{name:?}, {width}x{height}")));
    say(lines.join("\n"))
}

fn describe_scene(scene: &Scene, as_json: bool) -> Result<()> {
    let (nodes, cameras) = (scene.node_count(), scene.cameras().count());
    let total: usize = scene.nodes().map(triangles).sum();
    let lights = scene.nodes().filter_map(NodeRef::light).count();
    let animations =
        scene.animations().iter().map(|animation| (animation.name(), animation.duration()));
    let bounds = scene.bounds().map(|bounds| [bounds.min.to_array(), bounds.max.to_array()]);
    if as_json {
        return say(json!({
            "nodes": nodes,
            "triangles": total,
            "cameras": cameras,
            "camera_names": scene.cameras().map(NodeRef::name).collect::<Vec<_>>(),
            "lights": lights,
            "animations": animations.map(|(name, seconds)| json!({ "name": name, "seconds": seconds })).collect::<Vec<_>>(),
            "variants": scene.variants(),
            "bounds": bounds,
            "warnings": scene.warnings(),
        }));
    }
    let mut lines = vec![
        format!("Nodes:     {nodes}"),
        format!("Triangles: {total}"),
        format!("Cameras:   {cameras}"),
        format!("Lights:    {lights}"),
    ];
    lines.extend(animations.map(|(name, seconds)| format!("Animation: {name:?}, {seconds:.2} s")));
    lines.extend(scene.variants().iter().map(|name| format!("Variant:   {name:?}")));
    lines.extend(bounds.map(|[min, max]| format!("Bounds:    {min:.4?} to {max:.4?}")));
    lines.extend(scene.warnings().iter().map(|warning| format!("Warning:   {warning}")));
    lines.push(String::new());
    lines.extend(tree(scene));
    say(lines.join("\n"))
}

fn tree(scene: &Scene) -> impl Iterator<Item = String> {
    let mut ancestors = vec![];
    scene.nodes().map(move |node| {
        while ancestors.pop_if(|last| Some(*last) != node.parent().map(NodeRef::id)).is_some() {}
        let mut line = "  ".repeat(ancestors.len().min(DEEPEST_INDENT));
        ancestors.push(node.id());
        line += &node.display_name().map_or("(unnamed)".into(), |name| format!("{name:?}"));
        let traits = [
            (node.lens().is_some(), ", camera"),
            (node.light().is_some(), ", light"),
            (node.skin().is_some(), ", skinned"),
            (!node.is_active(), ", hidden"),
        ];
        line.extend(traits.into_iter().filter_map(|(has, word)| has.then_some(word)));
        match triangles(node) {
            0 => line,
            count => format!("{line}, {count} triangles"),
        }
    })
}
