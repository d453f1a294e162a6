//! Named choices of materials, such as a product's colours.

use super::Scene;
use crate::{Error, Material, Result};

/// The materials that one of a node's meshes can have.
#[derive(Clone, Debug)]
pub struct MaterialChoice {
    /// Its place among the node's meshes.
    pub mesh: usize,
    pub usual: Material,
    /// Each with an index of the scene's variants.
    pub by_variant: Vec<(usize, Material)>,
}

impl Scene {
    /// The names of the material variants that its file has.
    pub fn variants(&self) -> &[String] {
        &self.variants
    }

    /// Gives every mesh its material in this variant or, with `None`, its usual one.
    pub fn select_variant<'a>(&mut self, name: impl Into<Option<&'a str>>) -> Result<()> {
        let unknown = |name| {
            Error::Invalid(format!(
                "there is no variant named {name:?}; the scene has {:?}",
                self.variants
            ))
        };
        let find = |name| {
            self.variants.iter().position(|known| known == name).ok_or_else(|| unknown(name))
        };
        let wanted = name.into().map(find).transpose()?;
        for slot in 0..self.tree.locals.len() as u32 {
            let choices =
                self.tree.details(slot).map(|details| details.choices.clone()).unwrap_or_default();
            if choices.is_empty() {
                continue;
            }
            let id = self.id(slot);
            let mut meshes = self.node(id)?.meshes();
            for MaterialChoice { mesh, usual, by_variant } in &choices {
                let chosen = by_variant.iter().find(|(variant, _)| Some(*variant) == wanted);
                meshes[*mesh].1 = chosen.map_or(usual, |(_, material)| material).clone();
            }
            self.node_mut(id)?.set_meshes(meshes).set_choices(choices);
        }
        Ok(())
    }
}
