//! From a scene to a `.glb`.

mod animation;
mod material;
mod mesh;
mod node;

use super::schema::{self, COMPONENTS, Component, Root, WIDTHS};
use super::{container, extension};
use crate::error::{ensure, in_file};
use crate::shared::AssetId;
use crate::{NodeId, Result, Scene, write_file};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::Path;

impl Scene {
    /// Writes it to a `.glb` file that holds everything it uses. An older file stays whole until the new
    /// one is complete.
    ///
    /// Returns what could not be saved, such as a texture that is a render target.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        let path = path.as_ref();
        let (bytes, left_out) = in_file(path, || {
            ensure!(
                path.extension().is_some_and(|it| it.eq_ignore_ascii_case("glb")),
                "a scene is saved as binary glTF, so name it .glb"
            );
            self.encode()
        })?;
        write_file(path, &bytes)?;
        Ok(left_out)
    }

    /// What [`save`](Self::save) would write, and what it would return.
    pub fn encode(&self) -> Result<(Vec<u8>, Vec<String>)> {
        let chosen = self.world().outlook.chosen.clone();
        let mut writer = Writer {
            scene: self,
            root: Root::default(),
            binary: vec![],
            left_out: self.left_out.clone(),
            written: Written::default(),
            chosen,
        };
        writer.write_nodes()?;
        writer.write_animations();
        let Writer { mut root, binary, left_out, .. } = writer;
        let generator = concat!("Ashglow ", env!("CARGO_PKG_VERSION")).into();
        root.asset = schema::Asset {
            version: "2.0".into(),
            min_version: None,
            generator,
            copyright: self.info().copyright.clone(),
            extras: self.info().asset_extras.clone(),
        };
        root.extras.clone_from(&self.info().root_extras);
        root.extensions.variants.variants =
            self.variants.iter().map(|name| schema::Variant { name: Some(name.clone()) }).collect();
        root.extensions.ours = json!({ "version": extension::VERSION });
        root.buffers.extend(
            (!binary.is_empty()).then_some(schema::Buffer { uri: None, byte_length: binary.len() }),
        );

        let mut used = BTreeSet::new();
        list_extensions(&json!(root), &mut used)?;
        root.extensions_used = used.into_iter().collect();
        Ok((container::glb(&root, &binary)?, left_out.into_iter().collect()))
    }
}

/// It also finds what could not be read back: numbers that JSON cannot hold, which have become nulls, and
/// `extras` that are nested too deeply.
fn list_extensions(json: &Value, used: &mut BTreeSet<String>) -> Result<()> {
    match json {
        Value::Array(items) => items.iter().try_for_each(|item| list_extensions(item, used)),
        Value::Object(members) => {
            members.iter().try_for_each(|(name, member)| match name.as_str() {
                "extras" | "meshExtras" => {
                    ensure!(
                        is_shallow(member, DEEPEST_EXTRAS),
                        "some `extras` are nested over {DEEPEST_EXTRAS} deep"
                    );
                    Ok(())
                }
                _ => {
                    let extensions = member.as_object().filter(|_| name == "extensions");
                    used.extend(extensions.into_iter().flat_map(|it| it.keys().cloned()));
                    list_extensions(member, used)
                }
            })
        }
        _ => {
            ensure!(
                !json.is_null(),
                "the scene has a transform or setting that is not a finite number"
            );
            Ok(())
        }
    }
}

/// The parser takes 128 levels in all.
const DEEPEST_EXTRAS: usize = 120;

fn is_shallow(json: &Value, levels: usize) -> bool {
    let members = json.as_object().into_iter().flat_map(|it| it.values());
    let mut inner = json.as_array().into_iter().flatten().chain(members);
    inner.all(|inner| levels > 0 && is_shallow(inner, levels - 1))
}

struct Writer<'a> {
    scene: &'a Scene,
    root: Root,
    binary: Vec<u8>,
    left_out: BTreeSet<String>,
    written: Written,
    /// By switch: the child that it shows.
    chosen: FxHashMap<u32, u32>,
}

/// The index in the file of each thing that is there already.
#[derive(Default)]
struct Written {
    nodes: FxHashMap<NodeId, usize>,
    /// By node: the morph targets that its mesh has.
    morph_targets: FxHashMap<NodeId, usize>,
    /// By a skinned node: the child that was made for its meshes that have no joints.
    rigid_children: FxHashMap<NodeId, usize>,
    /// With the set of coordinates that tangents were made for, if they were.
    vertices: FxHashMap<(AssetId, Option<bool>), schema::Primitive>,
    images: FxHashMap<AssetId, usize>,
    /// Buffer views.
    fonts: FxHashMap<AssetId, usize>,
    /// By their JSON.
    objects: FxHashMap<(&'static str, String), usize>,
}

/// Appends to one of the document's lists, and returns the index.
fn push<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}

const VERTICES: Option<u32> = Some(34962);
const INDICES: Option<u32> = Some(34963);

impl Writer<'_> {
    /// Appends to a list, unless it has the same already.
    fn share<T: serde::Serialize>(&mut self, list: fn(&mut Root) -> &mut Vec<T>, item: T) -> usize {
        self.share_as(AssetId(u64::MAX), list, item)
    }

    /// The same, but apart from the equal items of other assets, which the app may edit separately.
    fn share_as<T: serde::Serialize>(
        &mut self,
        asset: AssetId,
        list: fn(&mut Root) -> &mut Vec<T>,
        item: T,
    ) -> usize {
        let key = (std::any::type_name::<T>(), json!((asset.0, &item)).to_string());
        *self.written.objects.entry(key).or_insert_with(|| push(list(&mut self.root), item))
    }

    /// Reports it, and returns the index that it therefore has.
    fn leave_out(&mut self, what: String) -> schema::Index {
        self.left_out.insert(what);
        None
    }

    fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let view = schema::View {
            buffer: Some(0),
            byte_offset: self.binary.len(),
            byte_length: bytes.len(),
            target,
            ..Default::default()
        };
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        push(&mut self.root.buffer_views, view)
    }

    fn accessor<T: bytemuck::Pod>(
        &mut self,
        components: &[T],
        kind: Component,
        width: usize,
        target: Option<u32>,
    ) -> usize {
        let accessor = schema::Accessor {
            buffer_view: Some(self.view(bytemuck::cast_slice(components), target)),
            count: components.len() / width,
            kind: WIDTHS.name(width).unwrap_or_default().into(),
            component_type: COMPONENTS.name(kind).unwrap_or_default(),
            ..Default::default()
        };
        push(&mut self.root.accessors, accessor)
    }

    /// With the bounds that glTF wants of positions and times. What is not finite is written as 0.
    fn floats(
        &mut self,
        components: impl IntoIterator<Item = f32>,
        width: usize,
        target: Option<u32>,
    ) -> usize {
        let components: Vec<_> =
            components.into_iter().map(|it| if it.is_finite() { it } else { 0.0 }).collect();
        let index = self.accessor(&components, Component::F32, width, target);
        if width <= 3 {
            let bound = |pick: fn(f32, f32) -> f32| {
                (0..width)
                    .filter_map(|i| components[i..].iter().step_by(width).copied().reduce(pick))
                    .map(f64::from)
                    .collect()
            };
            (self.root.accessors[index].min, self.root.accessors[index].max) =
                (bound(f32::min), bound(f32::max));
        }
        index
    }
}
