//! Animations.

use super::{Reader, lookup, within};
use crate::gltf::schema::{self, INTERPOLATIONS, PROPERTIES};
use crate::{Animation, Channel, Result};

impl Reader<'_, '_> {
    pub(super) fn read_animations(&mut self) -> Result<()> {
        for (index, source) in self.root.animations.iter().enumerate() {
            let channels = source
                .channels
                .iter()
                .filter_map(|channel| self.channel(channel, source).transpose());
            let channels: Vec<_> = within("animation", index, channels.collect())?;
            if !channels.is_empty() {
                self.scene.add_animation(Animation::new(&source.name, channels));
            }
        }
        Ok(())
    }

    /// `None` for one that moves another scene, or something that only an extension defines.
    fn channel(
        &mut self,
        source: &schema::Channel,
        animation: &schema::Animation,
    ) -> Result<Option<Channel>> {
        let node = source.target.node.map(|node| lookup(&self.ids, node, "node")).transpose()?;
        let (Some((_, &Some(node))), Ok(property)) =
            (node, PROPERTIES.value(&*source.target.path, "path"))
        else {
            return Ok(None);
        };
        let (_, keys) = lookup(&animation.samplers, source.sampler, "sampler")?;
        let interpolation = INTERPOLATIONS
            .value(keys.interpolation.as_deref().unwrap_or("LINEAR"), "interpolation")?;
        let (times, values) = (self.numbers(keys.input)?, self.numbers(keys.output)?);
        // Shared keys take no memory, but each channel reads them through.
        self.spend(values.len(), 1)?;
        Channel::new(node, property, interpolation, times, values).map(Some)
    }
}
