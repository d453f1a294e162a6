//! From a glTF document to a scene.

mod accessor;
mod animation;
#[cfg(feature = "compression")]
mod compression;
mod material;
mod mesh;
mod node;
mod unread;

use super::schema::{Index, Root};
use super::{container, extension};
use crate::error::ensure;
use crate::import::assets::{Assets, Wanted};
use crate::{Error, Font, Material, NodeId, Result, Scene, Texture};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

const EXTENSIONS: [&str; 16] = [
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
    "MSFT_texture_dds",
    extension::NAME,
];
const COMPRESSION_EXTENSIONS: [&str; 3] =
    ["EXT_meshopt_compression", "KHR_draco_mesh_compression", "KHR_texture_basisu"];

/// Parts of a file can share data, so a small one could ask for any amount of memory. It gets this much,
/// and `ALLOWANCE_PER_BYTE` for each byte of itself and its buffers.
const BASE_ALLOWANCE: usize = 64 << 20;
const ALLOWANCE_PER_BYTE: usize = 128;

pub fn read(bytes: &[u8], assets: &mut Assets) -> Result<Scene> {
    let container::Document { root, binary, unknown } = container::open(bytes)?;
    if !unknown.is_empty() {
        assets.leave_out(format!(
            "these members of the file: {}",
            Vec::from_iter(unknown).join(", ")
        ));
    }
    let version = &root.extensions.ours["version"];
    let mut reader = Reader {
        root: &root,
        binary,
        assets,
        reads_our_extension: version == extension::VERSION,
        allowance: BASE_ALLOWANCE.saturating_add(
            (bytes.len() - binary.map_or(0, <[u8]>::len)).saturating_mul(ALLOWANCE_PER_BYTE),
        ),
        scene: Scene::new(),
        scene_index: None,
        ids: vec![None; root.nodes.len()],
        instances: FxHashMap::default(),
        read: Default::default(),
    };
    if !version.is_null() && !reader.reads_our_extension {
        reader.assets.warn(format!(
            "version {version} of {} needs a later Ashglow, and was ignored",
            extension::NAME
        ));
        reader.assets.leave_out(format!("all that version {version} of {} says", extension::NAME));
    }
    reader.check_extensions()?;
    reader.scene.variants = root
        .extensions
        .variants
        .variants
        .iter()
        .map(|it| it.name.clone().unwrap_or_default())
        .collect();
    let info = reader.scene.info_mut();
    info.copyright.clone_from(&root.asset.copyright);
    info.asset_extras.clone_from(&root.asset.extras);
    info.root_extras.clone_from(&root.extras);
    reader.place_scene()?;
    reader.link_nodes()?;
    reader.read_animations()?;
    reader.report_unread_objects();
    reader.mention_files();
    Ok(reader.scene)
}

struct Reader<'a, 'b> {
    root: &'a Root,
    binary: Option<&'a [u8]>,
    assets: &'a mut Assets<'b>,
    reads_our_extension: bool,
    /// The bytes that it may still unpack to.
    allowance: usize,
    scene: Scene,
    /// Which of the file's scenes that is.
    scene_index: Index,
    /// By the file's nodes: what each has become, once it has been placed.
    ids: Vec<Option<NodeId>>,
    /// The children that hold a node's mesh, if it is instanced.
    instances: FxHashMap<NodeId, Vec<NodeId>>,
    read: Read<'a>,
}

/// An image's buffer view or URI, with the bits of the glossiness for one that is turned into roughness.
type ImageKey<'a> = (Index, Option<&'a str>, Option<u32>);

/// Each thing is read when it is first needed, and once. These are by its index in the file.
#[derive(Default)]
struct Read<'a> {
    buffers: FxHashMap<usize, Cow<'a, [u8]>>,
    #[cfg(feature = "compression")]
    unpacked_views: FxHashMap<usize, Vec<u8>>,
    /// Each comes with the index of the first image that had that data.
    images: FxHashMap<ImageKey<'a>, (Texture, usize)>,
    image_indices: BTreeSet<usize>,
    cameras: BTreeSet<usize>,
    materials: FxHashMap<Index, Material>,
    meshes: FxHashMap<usize, Rc<mesh::Primitives>>,
    numbers: FxHashMap<usize, Arc<[f32]>>,
    fonts: FxHashMap<usize, Font>,
    /// Of all those meshes.
    vertices: usize,
}

fn lookup<'a, T>(list: &'a [T], index: impl Into<Index>, what: &str) -> Result<(usize, &'a T)> {
    let index = index.into().ok_or_else(|| Error::Invalid(format!("it names no {what}")))?;
    let found = list.get(index).map(|item| (index, item));
    found.ok_or_else(|| {
        Error::Invalid(format!("there is no {what} {index}: the file has {}", list.len()))
    })
}

/// Says where in the file an error is.
fn within<T>(what: &str, index: usize, result: Result<T>) -> Result<T> {
    result.map_err(|error| match error {
        Error::Invalid(cause) => Error::Invalid(format!("{what} {index}: {cause}")),
        other => other,
    })
}

impl Reader<'_, '_> {
    fn check_extensions(&mut self) -> Result<()> {
        let is_compression = |name: &str| COMPRESSION_EXTENSIONS.contains(&name);
        let unknown = |name: &&String| {
            !(EXTENSIONS.contains(&name.as_str())
                || cfg!(feature = "compression") && is_compression(name))
        };
        if let Some(name) = self.root.extensions_required.iter().find(unknown) {
            let why = if is_compression(name) {
                "needs Ashglow's `compression` feature"
            } else {
                "is not supported"
            };
            return Err(Error::Unsupported(format!(
                "it requires the extension {name:?}, which {why}"
            )));
        }
        for name in self.root.extensions_used.iter().filter(unknown) {
            self.assets.warn(format!("the extension {name:?} is not supported, and was ignored"));
        }
        Ok(())
    }

    fn holders(&self, node: NodeId) -> Vec<NodeId> {
        self.instances.get(&node).cloned().unwrap_or(vec![node])
    }

    fn spend(&mut self, count: usize, bytes_each: usize) -> Result<()> {
        let left = self.allowance.checked_sub(count.saturating_mul(bytes_each));
        self.allowance = left.ok_or_else(|| {
            Error::TooLarge(format!("it would unpack to over {ALLOWANCE_PER_BYTE} times its size"))
        })?;
        Ok(())
    }

    fn ours<T: serde::de::DeserializeOwned + Default>(
        &self,
        json: &serde_json::Value,
    ) -> Result<T> {
        if self.reads_our_extension { extension::from_json(json) } else { Ok(T::default()) }
    }

    fn fetch(&self, uri: &str, wanted: Wanted) -> Result<Vec<u8>> {
        if let Ok(data) = data_url::DataUrl::process(uri) {
            return Ok(data
                .decode_to_vec()
                .map_err(|_| Error::Invalid("its data URI is not valid base64".into()))?
                .0);
        }
        // Not every exporter escapes, so a name with a literal % is tried as it stands too.
        let unescaped = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        self.assets.fetch(&unescaped, wanted).or_else(|error| {
            if unescaped == uri {
                Err(error)
            } else {
                self.assets.fetch(uri, wanted).or(Err(error))
            }
        })
    }

    /// Places the scene that was asked for or, in a file with no scene, all nodes that have no parent.
    fn place_scene(&mut self) -> Result<()> {
        let root = self.root;
        let mut parents = vec![None; root.nodes.len()];
        for (parent, child) in root
            .nodes
            .iter()
            .enumerate()
            .flat_map(|(parent, it)| it.children.iter().map(move |&child| (parent, child)))
        {
            within("node", parent, lookup(&root.nodes, child, "node"))?;
            ensure!(
                parents[child].replace(parent).is_none(),
                "node {child} has two parents, or is its own ancestor"
            );
        }
        let orphans: Vec<_> =
            (0..root.nodes.len()).filter(|&node| parents[node].is_none()).collect();
        // With one parent each, the nodes that cannot be reached from an orphan hang from a cycle.
        let mut tops = vec![None; root.nodes.len()];
        let mut waiting: Vec<_> = orphans.iter().map(|&top| (top, top)).collect();
        while let Some((top, node)) = waiting.pop() {
            tops[node] = Some(top);
            waiting.extend(root.nodes[node].children.iter().map(|&child| (top, child)));
        }
        let unreached = tops.iter().position(Option::is_none);
        ensure!(
            unreached.is_none(),
            "node {} is its own ancestor, or is below one that is",
            unreached.unwrap_or_default()
        );

        let mut listed = &orphans;
        if let Some(index) =
            self.assets.loader.scene.or(root.scene.or(Some(0)).filter(|_| !root.scenes.is_empty()))
        {
            let (_, source) = lookup(&root.scenes, index, "scene")?;
            listed = &source.nodes;
            self.scene_index = Some(index);
            self.scene.info_mut().name = source.name.as_deref().map(String::from);
            self.scene.info_mut().extras.clone_from(&source.extras);
            if root.scenes.len() > 1 && self.assets.loader.scene.is_none() {
                self.assets.warn(format!(
                    "it has {} scenes, of which only scene {index} was read",
                    root.scenes.len()
                ));
            }
        }
        listed.iter().try_for_each(|&top| self.place_subtree(top).map(drop))?;

        // Some exporters leave a skeleton out of the scene that it bends.
        let skins: BTreeSet<_> =
            root.nodes.iter().zip(&self.ids).filter_map(|(node, id)| id.and(node.skin)).collect();
        for skin in skins {
            for &joint in &lookup(&root.skins, skin, "skin")?.1.joints {
                let top = within("skin", skin, lookup(&tops, joint, "node"))?.1;
                if let (None, Some(top)) = (self.ids[joint], *top) {
                    let skeleton = self.place_subtree(top)?;
                    self.scene.node_mut(skeleton)?.set_active(false);
                }
            }
        }
        Ok(())
    }
}
