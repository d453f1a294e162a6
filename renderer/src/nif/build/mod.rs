//! From blocks to a scene. A block may be in the tree many times, and its links may be anything.

mod lights;
mod materials;
mod meshes;
mod motion;
mod packed;
mod skins;
mod textures;
mod tree;

use super::blocks::{Block, File, fields::Link};
use crate::import::assets::Assets;
use crate::{Color, Error, Material, Mesh, NodeId, Result, Scene, Texture};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// What a file unpacks to may take this much memory, and `BYTES_PER_BYTE` for each of its own.
const BASE_BYTES: usize = 64 << 20;
const BYTES_PER_BYTE: usize = 128;

struct Builder<'f, 'a, 'l> {
    file: &'f File,
    assets: &'a mut Assets<'l>,
    scene: Scene,
    bytes_left: usize,
    /// By block: its nodes, and those that list it among their effects.
    placed: Vec<Vec<NodeId>>,
    affected: Vec<Vec<NodeId>>,
    meshes: FxHashMap<meshes::Key, Option<Mesh>>,
    materials: FxHashMap<(materials::Inherited, bool), Material>,
    textures: FxHashMap<textures::Key, Texture>,
    /// The priority of the next shape that is not to be sorted.
    unsorted: i16,
}

/// The block that a link leads to, if it is of this kind. One of another kind that is drawn is an error.
macro_rules! follow {
    ($builder:expr, $link:expr, $variant:ident) => {
        match $builder.block($link)? {
            Some(Block::$variant(found)) => Some(found),
            None | Some(Block::Undrawn) => None,
            Some(_) => return Err($builder.misplaced($link)),
        }
    };
}
use follow;

pub fn scene(file: &File, length: usize, assets: &mut Assets) -> Result<Scene> {
    let mut builder = Builder {
        file,
        assets,
        scene: Scene::new(),
        bytes_left: length.saturating_mul(BYTES_PER_BYTE).saturating_add(BASE_BYTES),
        placed: vec![vec![]; file.blocks.len()],
        affected: vec![vec![]; file.blocks.len()],
        meshes: FxHashMap::default(),
        materials: FxHashMap::default(),
        textures: FxHashMap::default(),
        unsorted: i16::MIN,
    };
    file.roots.iter().try_for_each(|&root| builder.place_tree(root))?;
    builder.bind_skins()?;
    builder.add_lights()?;
    builder.add_animations()?;

    // Some maps, such as dark, detail and environment maps, are named and never read.
    let mut names = BTreeSet::new();
    for (_, block) in &file.blocks {
        match block {
            Block::Source(source) => names.extend([source.file.0.trim()]),
            Block::TextureSet(set) => names.extend(set.files.0.iter().map(|name| name.0.trim())),
            _ => {}
        }
    }
    names.remove("");
    for name in names.into_iter().flat_map(textures::spellings) {
        builder.assets.mention(&name);
    }

    let mut undrawn = BTreeMap::new();
    for (kind, _) in file.blocks.iter().filter(|(_, block)| matches!(block, Block::Undrawn)) {
        *undrawn.entry(&**kind).or_insert(0) += 1;
    }
    if !undrawn.is_empty() {
        let counts: Vec<_> =
            undrawn.iter().take(200).map(|(kind, count)| format!("{count} {kind}")).collect();
        builder.assets.warn(format!("these blocks were passed over: {}", counts.join(", ")));
        builder.assets.leave_out(format!("these blocks of the file: {}", counts.join(", ")));
    }
    Ok(builder.scene)
}

impl<'f> Builder<'f, '_, '_> {
    fn block(&self, Link(index): Link) -> Result<Option<&'f Block>> {
        match self.file.blocks.get(index as usize) {
            None if index != -1 => Err(Error::Invalid(format!(
                "a link leads to block {index}, and the file has {}",
                self.file.blocks.len()
            ))),
            found => Ok(found.map(|(_, block)| block)),
        }
    }

    /// For a link that is known to lead to a block.
    fn describe(&self, Link(index): Link) -> String {
        format!("block {index} ({})", self.file.blocks[index as usize].0)
    }

    fn misplaced(&self, link: Link) -> Error {
        Error::Invalid(format!(
            "a link leads to {}, which does not belong there",
            self.describe(link)
        ))
    }

    fn spend(&mut self, count: usize, each: usize) -> Result<()> {
        self.bytes_left = self.bytes_left.checked_sub(count.saturating_mul(each)).ok_or_else(|| {
            Error::TooLarge(format!("it would unpack to over {BASE_BYTES} bytes, and {BYTES_PER_BYTE} for each of its own"))
        })?;
        Ok(())
    }
}

/// A NIF's colours are as the screen shows them.
fn color([r, g, b]: [f32; 3], alpha: f32) -> Color {
    [r, g, b, alpha].map(crate::color::to_byte).into()
}
