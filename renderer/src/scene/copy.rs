//! One scene, placed in another any number of times.

use super::tree::ROOT;
use super::{Node, NodeId, Scene, Skin};
use crate::{Animation, Result, SceneInfo};
use rustc_hash::FxHashMap;

/// What [`Scene::instantiate`] added.
#[derive(Clone, Debug)]
pub struct SceneCopy {
    /// The copy of the original's root. Move it, hide it or remove it to do that to the whole copy.
    pub root: NodeId,
    /// The original's animations, moving this copy.
    pub animations: Vec<Animation>,
    copies: FxHashMap<NodeId, NodeId>,
}

impl SceneCopy {
    /// The copy of one of the original's nodes.
    pub fn node(&self, original: NodeId) -> Option<NodeId> {
        self.copies.get(&original).copied()
    }

    /// The first animation of this name.
    pub fn animation(&self, name: &str) -> Result<&Animation> {
        super::named_animation(&self.animations, name)
    }
}

impl Scene {
    /// Copies another scene's nodes under `parent`. Meshes, materials, textures and keyframes are shared,
    /// and each copy has a pose of its own.
    ///
    /// ```
    /// use ashglow::{Color, Material, Mesh, Node, Scene};
    ///
    /// let (mut tree, mut wood) = (Scene::new(), Scene::new());
    /// tree.add(Node::mesh(&Mesh::sphere(1.0), &Material::lit(Color::hex(0x2f9e44))));
    /// for step in 0..10 {
    ///     let copy = wood.instantiate(&tree, wood.root())?;
    ///     wood.node_mut(copy.root)?.set_translation([3.0 * step as f32, 0.0, 0.0]);
    /// }
    /// # Ok::<(), ashglow::Error>(())
    /// ```
    pub fn instantiate(&mut self, original: &Scene, parent: NodeId) -> Result<SceneCopy> {
        let mut copies = FxHashMap::default();
        for slot in original.tree.subtree(ROOT) {
            let node = original.node(original.id(slot))?;
            let above = node.parent().map_or(parent, |above| copies[&above.id()]);
            copies.insert(node.id(), self.add_child(above, Node::copy_of(node))?);
        }

        let mut variants = vec![];
        for name in &original.variants {
            variants.push(
                self.variants.iter().position(|known| known == name).unwrap_or(self.variants.len()),
            );
            self.variants.extend((!self.variants.contains(name)).then(|| name.clone()));
        }
        // An id that was stale in the original is stale here too.
        let copied = |ids: &[NodeId]| ids.iter().map(|id| *copies.get(id).unwrap_or(id)).collect();
        for slot in original.tree.subtree(ROOT) {
            let Some(details) = original.tree.details(slot) else { continue };
            let mut node = self.node_mut(copies[&original.id(slot)])?;
            if let Some(metadata) = &details.metadata {
                node.metadata_mut().clone_from(metadata);
            }
            if let Some(scope) = &details.light_scope {
                node.set_light_scope(Some(copied(scope)));
            }
            if let Some(deformation) = &details.deformation {
                let skin = deformation
                    .skin
                    .as_ref()
                    .map(|skin| Skin { joints: copied(&skin.joints), ..skin.clone() });
                node.set_skin(skin).set_morph_weights(&deformation.weights);
            }
            let mut choices = details.choices.clone();
            choices
                .iter_mut()
                .flat_map(|choice| &mut choice.by_variant)
                .for_each(|(variant, _)| *variant = variants[*variant]);
            node.set_choices(choices);
        }

        self.left_out.extend(original.left_out.iter().cloned());
        if original.info != SceneInfo::default() && original.info != self.info {
            self.left_out
                .insert("the name, copyright or `extras` of a scene that was copied in".into());
        }

        let retargeted = |animation: &Animation| {
            let channels = animation
                .channels()
                .iter()
                .filter_map(|it| Some(it.retargeted(*copies.get(&it.node())?)));
            let mut copy = Animation::new(animation.name(), channels);
            copy.extras.clone_from(&animation.extras);
            copy
        };
        let animations = original.animations.iter().map(retargeted).collect();
        Ok(SceneCopy { root: copies[&original.root()], animations, copies })
    }
}
