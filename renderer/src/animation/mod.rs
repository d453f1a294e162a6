//! Keyframe animation of nodes, and so of skins and morphs.

mod channel;
mod player;

#[cfg(feature = "gltf")]
pub(crate) use channel::unit_rotation;
pub use channel::{Channel, Interpolation, Property};
pub use player::Player;

use crate::Scene;
use serde_json::Value;
use std::sync::Arc;

/// Channels that play together. Clones are cheap.
///
/// ```
/// use ashglow::{Animation, Channel, Interpolation, Node, Property, Scene};
///
/// let mut scene = Scene::new();
/// let lift = scene.add(Node::new());
/// let heights = vec![0.0, 0.0, 0.0, 0.0, 6.0, 0.0];
/// let rise = Channel::new(lift, Property::Translation, Interpolation::Linear, vec![0.0, 2.0], heights)?;
/// Animation::new("up", [rise]).pose(&mut scene, 0.5);
/// assert_eq!(scene.node(lift)?.translation().y, 1.5);
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Animation {
    name: Arc<str>,
    pub(crate) extras: Option<Arc<Value>>,
    channels: Arc<[Channel]>,
    duration: f32,
}

impl Animation {
    /// Of these channels. Where two move the same thing, the later one counts.
    pub fn new(name: &str, channels: impl IntoIterator<Item = Channel>) -> Self {
        let mut channels: Vec<_> = channels.into_iter().collect();
        let mut targets = rustc_hash::FxHashSet::default();
        channels.reverse();
        channels.retain(|channel| targets.insert((channel.node(), channel.property())));
        let duration = channels
            .iter()
            .filter_map(|channel| channel.times().last())
            .fold(0.0, |a, &b| b.max(a));
        Self {
            name: name.into(),
            extras: None,
            channels: channels.into_iter().rev().collect(),
            duration,
        }
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The glTF `extras` that it came with.
    pub fn extras(&self) -> Option<&Value> {
        self.extras.as_deref()
    }

    /// The time of its last key, in seconds.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// Its channels.
    pub fn channels(&self) -> &[Channel] {
        &self.channels
    }

    /// Puts the scene as it is at this time. Outside its keys a channel holds still, and one whose node
    /// has been removed does nothing. To loop and to fade, use a [`Player`].
    pub fn pose(&self, scene: &mut Scene, seconds: f32) {
        for channel in self.channels() {
            channel.property().update(scene, channel.node(), channel.width(), |value| {
                channel.sample(seconds, value)
            });
        }
    }
}
