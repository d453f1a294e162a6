//! Accounts for what a file has and its scene does not hold: objects, for saving to report, and other files.

use super::Reader;
use std::collections::BTreeSet;
use std::sync::Arc;

/// How many objects of one kind are named.
const MOST_LISTED: usize = 20;

impl Reader<'_, '_> {
    pub(super) fn mention_files(&self) {
        let images = self.root.images.iter().map(|image| &image.uri);
        let uris = images.chain(self.root.buffers.iter().map(|buffer| &buffer.uri)).flatten();
        for uri in uris.filter(|uri| data_url::DataUrl::process(uri).is_err()) {
            self.assets.mention(&percent_encoding::percent_decode_str(uri).decode_utf8_lossy());
        }
    }

    pub(super) fn report_unread_objects(&mut self) {
        let root = self.root;
        let placed = || root.nodes.iter().zip(&self.ids).filter_map(|(node, id)| id.map(|_| node));
        let skins = placed().filter_map(|node| node.mesh.and(node.skin)).collect();
        let lights = placed().filter_map(|node| node.extensions.light.light).collect();
        let nodes = (0..root.nodes.len()).filter(|&node| self.ids[node].is_some()).collect();
        let meshes =
            self.read.meshes.iter().filter(|(_, primitives)| !primitives.meshes.is_empty());
        let meshes = meshes.map(|(&index, _)| index).collect();
        let materials = self.read.materials.keys().flatten().copied().collect();
        let scenes = self.scene_index.into_iter().collect();

        let reports = [
            unread("scenes", &root.scenes, &scenes, |it| &it.name),
            unread("nodes", &root.nodes, &nodes, |it| &it.name),
            unread("meshes", &root.meshes, &meshes, |it| &it.name),
            unread("materials", &root.materials, &materials, |it| &it.name),
            unread("images", &root.images, &self.read.image_indices, |it| &it.name),
            unread("skins", &root.skins, &skins, |it| &it.name),
            unread("cameras", &root.cameras, &self.read.cameras, |it| &it.name),
            unread("lights", &root.extensions.lights.lights, &lights, |it| &it.name),
        ];
        for report in reports.into_iter().flatten() {
            self.assets.leave_out(report);
        }
    }
}

/// Each is given by its name or, if it has none, by its index.
fn unread<T>(
    kind: &str,
    objects: &[T],
    read: &BTreeSet<usize>,
    name_of: fn(&T) -> &Option<Arc<str>>,
) -> Option<String> {
    let label = |(index, object): (usize, &T)| {
        name_of(object).as_ref().map_or(index.to_string(), |name| format!("{name:?}"))
    };
    let mut unread = objects.iter().enumerate().filter(|(index, _)| !read.contains(index));
    let listed: Vec<_> = unread.by_ref().take(MOST_LISTED).map(label).collect();
    let rest = match unread.count() {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    (!listed.is_empty())
        .then(|| format!("the {kind} that the scene does not use: {}{rest}", listed.join(", ")))
}
