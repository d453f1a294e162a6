//! Animations.

use super::{Reader, lookup, within};
use crate::gltf::schema::{self, INTERPOLATIONS, PROPERTIES};
use crate::{Animation, Channel, Property, Result};

impl Reader<'_, '_> {
    pub(super) fn read_animations(&mut self) -> Result<()> {
        for (index, source) in self.root.animations.iter().enumerate() {
            let channels = source.channels.iter().map(|channel| self.channels(channel, source));
            let channels = within("animation", index, channels.collect::<Result<Vec<_>>>())?;
            if channels.is_empty() || channels.iter().any(Vec::is_empty) {
                self.assets.leave_out(format!(
                    "the channels of animation {index}, {:?}, that move no node of the scene",
                    source.name
                ));
            }
            let mut animation = Animation::new(&source.name, channels.concat());
            animation.extras.clone_from(&source.extras);
            if !animation.channels().is_empty() {
                self.scene.add_animation(animation);
            }
        }
        Ok(())
    }

    /// None for one that moves another scene, or something that only an extension defines. Several for
    /// one that morphs instances.
    fn channels(
        &mut self,
        source: &schema::Channel,
        animation: &schema::Animation,
    ) -> Result<Vec<Channel>> {
        let node = source.target.node.map(|node| lookup(&self.ids, node, "node")).transpose()?;
        let (Some((_, &Some(node))), Ok(property)) =
            (node, PROPERTIES.value(&*source.target.path, "path"))
        else {
            return Ok(vec![]);
        };
        let (_, keys) = lookup(&animation.samplers, source.sampler, "sampler")?;
        let interpolation = INTERPOLATIONS
            .value(keys.interpolation.as_deref().unwrap_or("LINEAR"), "interpolation")?;
        let (times, values) = (self.numbers(keys.input)?, self.numbers(keys.output)?);
        // Shared keys take no memory, but each channel reads them through.
        self.spend(values.len(), 1)?;
        let channel = Channel::new(node, property, interpolation, times, values)?;
        let nodes =
            if property == Property::MorphWeights { self.holders(node) } else { vec![node] };
        self.spend(nodes.len(), size_of::<Channel>())?;
        Ok(nodes.into_iter().map(|node| channel.retargeted(node)).collect())
    }
}
