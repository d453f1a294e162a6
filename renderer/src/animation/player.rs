use super::{Animation, Property};
use crate::{NodeId, Scene};
use rustc_hash::FxHashMap;

/// Plays an [`Animation`], and fades from one to the next.
///
/// What a new animation does not move goes back to how the player first found it.
///
/// ```no_run
/// use ashglow::{Player, Scene};
///
/// let mut fox = Scene::load("fox.glb")?;
/// let mut player = Player::new(fox.animation("Walk")?);
/// player.cross_fade(fox.animation("Run")?, 0.3);
/// player.advance(1.0 / 60.0).apply(&mut fox);
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Player {
    /// Each is mixed over those before it. The last is the one that is playing.
    layers: Vec<Layer>,
    targets: Vec<Target>,
    target_indices: FxHashMap<(NodeId, Property), usize>,
    scratch: Vec<f32>,
}

#[derive(Clone, Debug)]
struct Layer {
    animation: Animation,
    seconds: f32,
    is_looping: bool,
    /// From 0, when it was started, to 1, when it hides the earlier ones.
    presence: f32,
    fade_seconds: f32,
    /// By target: the channel that moves it.
    channels: Vec<Option<usize>>,
}

/// Something that an animation of this player moves, or has moved.
#[derive(Clone, Debug)]
struct Target {
    node: NodeId,
    property: Property,
    width: usize,
    /// As the player found it.
    rest: Option<Vec<f32>>,
}

impl Player {
    /// At the start of an animation, which it will loop.
    pub fn new(animation: &Animation) -> Self {
        let mut player = Self {
            layers: vec![],
            targets: vec![],
            target_indices: FxHashMap::default(),
            scratch: vec![],
        };
        player.play(animation);
        player
    }

    /// Changes at once to the start of another animation.
    pub fn play(&mut self, animation: &Animation) -> &mut Self {
        self.cross_fade(animation, 0.0)
    }

    /// Starts another animation, which takes over in this many seconds. Both move on meanwhile.
    pub fn cross_fade(&mut self, animation: &Animation, seconds: f32) -> &mut Self {
        let mut channels = vec![];
        for (index, channel) in animation.channels().iter().enumerate() {
            let (node, property, width) = (channel.node(), channel.property(), channel.width());
            let target = *self.target_indices.entry((node, property)).or_insert_with(|| {
                self.targets.push(Target { node, property, width, rest: None });
                self.targets.len() - 1
            });
            self.targets[target].width = self.targets[target].width.max(width);
            channels.resize(channels.len().max(target + 1), None);
            channels[target] = Some(index);
        }
        let presence = if seconds > 0.0 { 0.0 } else { 1.0 };
        self.layers.push(Layer {
            animation: animation.clone(),
            seconds: 0.0,
            is_looping: self.layers.last().is_none_or(|playing| playing.is_looping),
            presence,
            fade_seconds: seconds,
            channels,
        });
        self.advance(0.0)
    }

    /// Sets whether what is playing, and what is played later, starts again at the end or stays there.
    pub fn set_looping(&mut self, is_looping: bool) -> &mut Self {
        if let Some(playing) = self.layers.last_mut() {
            playing.is_looping = is_looping;
        }
        self
    }

    /// Moves on by this many seconds, or back if they are negative.
    pub fn advance(&mut self, seconds: f32) -> &mut Self {
        for layer in &mut self.layers {
            layer.seek(layer.seconds + seconds);
            if layer.presence < 1.0 {
                layer.presence = (layer.presence + seconds.abs() / layer.fade_seconds).min(1.0);
            }
        }
        let hidden = self.layers.iter().rposition(|layer| layer.presence == 1.0).unwrap_or(0);
        self.layers.drain(..hidden);
        self
    }

    /// Goes to this time in the animation that is playing.
    pub fn seek(&mut self, seconds: f32) -> &mut Self {
        if let Some(playing) = self.layers.last_mut() {
            playing.seek(seconds);
        }
        self
    }

    /// Where it is in the animation that is playing, in seconds.
    pub fn time(&self) -> f32 {
        self.layers.last().map_or(0.0, |playing| playing.seconds)
    }

    /// Whether it does not loop, and has reached the end.
    pub fn is_finished(&self) -> bool {
        matches!(&self.layers[..], [only] if !only.is_looping && only.seconds >= only.animation.duration())
    }

    /// Poses the scene.
    pub fn apply(&mut self, scene: &mut Scene) {
        for (index, Target { node, property, width, rest }) in self.targets.iter_mut().enumerate() {
            let Ok(found) = scene.node(*node) else { continue };
            let rest = rest.get_or_insert_with(|| property.read(found));
            rest.resize(rest.len().max(*width), 0.0);
            property.update(scene, *node, rest.len(), |value| {
                for (depth, layer) in self.layers.iter().enumerate() {
                    self.scratch.clone_from(rest);
                    if let Some(&Some(channel)) = layer.channels.get(index) {
                        let channel = &layer.animation.channels()[channel];
                        channel.sample(layer.seconds, &mut self.scratch[..channel.width()]);
                    }
                    match depth {
                        0 => value.copy_from_slice(&self.scratch),
                        _ => property.mix(value, &self.scratch, layer.presence),
                    }
                }
            });
        }
    }
}

impl Layer {
    fn seek(&mut self, seconds: f32) {
        let duration = self.animation.duration();
        self.seconds = match seconds {
            _ if !seconds.is_finite() => 0.0,
            // The very end counts as inside, so that it can be sought.
            _ if self.is_looping && duration > 0.0 && seconds != duration => {
                seconds.rem_euclid(duration)
            }
            _ => seconds.clamp(0.0, duration),
        };
    }
}
