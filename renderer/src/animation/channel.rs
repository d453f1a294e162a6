use crate::error::ensure;
use crate::{NodeId, NodeRef, Result, Scene};
use glam::{Quat, Vec3, Vec4};
use std::sync::Arc;

/// What a [`Channel`] moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    /// Three numbers a key.
    Translation,
    /// Four numbers a key: a quaternion's x, y, z and w.
    Rotation,
    /// Three numbers a key.
    Scale,
    /// A number a key for each morph target.
    MorphWeights,
}

/// How a [`Channel`] gets from one key to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    /// It jumps.
    Step,
    /// At an even speed, and for a rotation by the shortest way.
    Linear,
    /// By a Hermite spline. Each key has three values: its slope coming in, itself, and its slope going out.
    CubicSpline,
}

/// The keys of one property of one node. Clones share the keys.
#[derive(Clone, Debug)]
pub struct Channel {
    node: NodeId,
    property: Property,
    interpolation: Interpolation,
    times: Arc<[f32]>,
    values: Arc<[f32]>,
    width: usize,
}

impl Channel {
    /// `times` are in seconds and in order, and `values` has the numbers of each key in turn.
    pub fn new(
        node: NodeId,
        property: Property,
        interpolation: Interpolation,
        times: impl Into<Arc<[f32]>>,
        values: impl Into<Arc<[f32]>>,
    ) -> Result<Self> {
        let (times, values) = (times.into(), values.into());
        ensure!(!times.is_empty(), "a channel has no keys");
        ensure!(
            times.iter().chain(&*values).all(|it| it.is_finite()),
            "a key is not a finite number"
        );
        ensure!(times.is_sorted(), "a channel's keys are not in order of time");
        let rows = times.len() * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        let width = match property {
            Property::Translation | Property::Scale => 3,
            Property::Rotation => 4,
            Property::MorphWeights => (values.len() / rows).max(1),
        };
        ensure!(
            values.len() == rows * width,
            "a channel of {} keys has {} numbers, not {}",
            times.len(),
            values.len(),
            rows * width
        );
        Ok(Self { node, property, interpolation, times, values, width })
    }

    /// The same keys, for another node.
    pub fn retargeted(&self, node: NodeId) -> Self {
        Self { node, ..self.clone() }
    }

    /// The node that it moves.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// What it moves of that node.
    pub fn property(&self) -> Property {
        self.property
    }

    /// How it gets from key to key.
    pub fn interpolation(&self) -> Interpolation {
        self.interpolation
    }

    /// The time of each key.
    pub fn times(&self) -> &[f32] {
        &self.times
    }

    /// The numbers of each key in turn.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// The numbers in one value.
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// Writes the value at a time to `out`, which is [`width`](Self::width) long.
    pub(crate) fn sample(&self, seconds: f32, out: &mut [f32]) {
        let row = |index: usize| &self.values[index * self.width..][..self.width];
        let is_cubic = self.interpolation == Interpolation::CubicSpline;
        let next = self.times.partition_point(|&time| time <= seconds);
        let last = next.saturating_sub(1);
        out.copy_from_slice(row(if is_cubic { 3 * last + 1 } else { last }));
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return;
        }
        let span = self.times[next] - self.times[last];
        let t = (seconds - self.times[last]) / span;
        if !is_cubic {
            return self.property.mix(out, row(next), t);
        }
        let (leaving, arriving, end) = (row(3 * last + 2), row(3 * next), row(3 * next + 1));
        for (i, value) in out.iter_mut().enumerate() {
            *value += (end[i] - *value) * t * t * (3.0 - 2.0 * t)
                + span * t * (1.0 - t) * (leaving[i] * (1.0 - t) - arriving[i] * t);
        }
    }
}

/// Left alone if it is as good as normalised, so that doing it twice changes nothing.
pub(crate) fn unit_rotation(xyzw: [f32; 4]) -> Quat {
    let vector = Vec4::from(xyzw);
    let is_settled = (vector.length_squared() - 1.0).abs() < 1e-6 || !vector.is_finite();
    Quat::from_vec4(if is_settled { vector } else { vector.normalize_or(Vec4::W) })
}

fn rotation(value: &[f32]) -> Quat {
    unit_rotation(Vec4::from_slice(value).into())
}

impl Property {
    /// Takes `value` a share of the way to `other`.
    pub(super) fn mix(self, value: &mut [f32], other: &[f32], share: f32) {
        match self {
            Self::Rotation => rotation(value).slerp(rotation(other), share).write_to_slice(value),
            _ => value
                .iter_mut()
                .zip(other)
                .for_each(|(value, other)| *value += (other - *value) * share),
        }
    }

    pub(super) fn read(self, node: NodeRef) -> Vec<f32> {
        match self {
            Self::Translation => node.translation().to_array().into(),
            Self::Rotation => node.rotation().to_array().into(),
            Self::Scale => node.scale().to_array().into(),
            Self::MorphWeights => node.morph_weights().into(),
        }
    }

    /// Sets it to the `width` numbers that `write` gives, unless the node has been removed.
    pub(super) fn update(
        self,
        scene: &mut Scene,
        node: NodeId,
        width: usize,
        write: impl FnOnce(&mut [f32]),
    ) {
        let (Ok(mut node), mut value) = (scene.node_mut(node), [0.0; 4]) else { return };
        if self == Self::MorphWeights {
            return write(node.morph_weights_mut(width));
        }
        write(&mut value[..width]);
        match self {
            Self::Rotation => node.set_rotation(rotation(&value)),
            Self::Scale => node.set_scale(Vec3::from_slice(&value)),
            _ => node.set_translation(Vec3::from_slice(&value)),
        };
    }
}
