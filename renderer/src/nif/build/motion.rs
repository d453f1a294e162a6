//! Transform keyframes: those on the nodes themselves, and the named sequences.

use super::{Builder, follow};
use crate::nif::blocks::Block;
use crate::nif::blocks::fields::{Link, Text};
use crate::nif::blocks::motion::{
    CONSTANT, Controller, Driver, EULER, Keys, QUADRATIC, Sequence, key_length,
};
use crate::{Animation, Channel, Error, Interpolation, NodeId, Property, Result};
use glam::{EulerRot, Quat};
use rustc_hash::FxHashMap;

/// Angles are sampled this often between two keys, since a quaternion would take the short way round.
const EULER_STEPS: usize = 4;

/// Flags of a controller.
const PLAYS_ONCE: u16 = 4;
const ACTIVE: u16 = 8;

/// Controllers that loop alike are one animation, and those that play once are another.
fn cycle(it: &Controller) -> Option<[u32; 3]> {
    (it.flags & PLAYS_ONCE == 0).then(|| [it.start, it.stop, it.frequency].map(f32::to_bits))
}

/// A time in the file is `start + seconds * rate`.
#[derive(Clone, Copy)]
struct Timing {
    start: f32,
    rate: f32,
}

impl Timing {
    fn new(start: f32, rate: f32) -> Self {
        // An empty controller has the largest number for its start.
        Self {
            start: if start.abs() < 1e30 { start } else { 0.0 },
            rate: if rate > 0.0 && rate.is_finite() { rate } else { 1.0 },
        }
    }
}

/// Keys in the order that `Channel` takes them.
struct Curve {
    interpolation: Interpolation,
    times: Vec<f32>,
    values: Vec<f32>,
}

impl Curve {
    fn new(numbers: &[f32], kind: u32, width: usize, has_slopes: bool, timing: Timing) -> Self {
        let seconds = |key: &[f32]| ((key[0] - timing.start) / timing.rate).max(0.0);
        let mut keys: Vec<&[f32]> = vec![];
        for key in numbers.chunks_exact(key_length(kind, width, has_slopes)) {
            while keys.pop_if(|last| seconds(last) >= seconds(key)).is_some() {}
            keys.push(key);
        }
        let (times, mut values): (Vec<_>, _) =
            (keys.iter().map(|key| seconds(key)).collect(), vec![]);
        let interpolation = match kind {
            QUADRATIC if has_slopes && keys.len() > 1 => Interpolation::CubicSpline,
            CONSTANT => Interpolation::Step,
            _ => Interpolation::Linear,
        };
        for (index, key) in keys.iter().enumerate() {
            let part = |place: usize, per: f32| {
                key[1 + place * width..][..width].iter().map(move |it| it / per)
            };
            // The file's slopes are for a whole span, and ours for a second.
            let span = |to: usize| {
                times
                    .get(to)
                    .zip(times.get(to.wrapping_sub(1)))
                    .map_or(1.0, |(end, start)| end - start)
            };
            match interpolation {
                Interpolation::CubicSpline => values.extend(
                    part(1, span(index)).chain(part(0, 1.0)).chain(part(2, span(index + 1))),
                ),
                _ => values.extend(part(0, 1.0)),
            }
        }
        Self { interpolation, times, values }
    }

    fn of(keys: &Keys, width: usize, timing: Timing) -> Self {
        Self::new(&keys.numbers.0, keys.kind, width, true, timing)
    }

    /// If it has no keys, it holds still at `pose`, unless that is none.
    fn or_still(self, pose: &[f32]) -> Self {
        match self.times.is_empty() && pose.first().is_some_and(|it| it.abs() < 1e30) {
            true => {
                Self { interpolation: Interpolation::Step, times: vec![0.0], values: pose.into() }
            }
            false => self,
        }
    }

    fn channel(self, node: NodeId, property: Property) -> Result<Option<Channel>> {
        (!self.times.is_empty())
            .then(|| Channel::new(node, property, self.interpolation, self.times, self.values))
            .transpose()
    }
}

/// The turns about X, then Y, then Z, as quaternions that start with w.
fn from_angles(angles: &[Keys], node: NodeId, timing: Timing) -> Result<Curve> {
    let axes = angles
        .iter()
        .map(|keys| Curve::of(keys, 1, timing).channel(node, Property::MorphWeights))
        .collect::<Result<Vec<_>>>()?;
    let mut keys: Vec<f32> = axes.iter().flatten().flat_map(Channel::times).copied().collect();
    keys.sort_by(f32::total_cmp);
    let between = keys.windows(2).flat_map(|it| {
        (0..EULER_STEPS).map(|step| it[0] + (it[1] - it[0]) * step as f32 / EULER_STEPS as f32)
    });
    let mut times: Vec<_> = between.chain(keys.last().copied()).collect();
    times.dedup_by(|later, earlier| later <= earlier);
    let turn = |&time: &f32| {
        let mut radians = [[0.0]; 3];
        axes.iter()
            .zip(&mut radians)
            .for_each(|(axis, out)| axis.iter().for_each(|axis| axis.sample(time, out)));
        let [x, y, z, w] =
            Quat::from_euler(EulerRot::ZYX, radians[2][0], radians[1][0], radians[0][0]).to_array();
        [w, x, y, z]
    };
    Ok(Curve {
        interpolation: Interpolation::Linear,
        values: times.iter().flat_map(turn).collect(),
        times,
    })
}

impl Builder<'_, '_, '_> {
    pub(super) fn add_animations(&mut self) -> Result<()> {
        let (mut drivers, mut by_name) = (vec![], FxHashMap::default());
        for (link, (_, block)) in (0..).map(Link).zip(&self.file.blocks) {
            by_name.extend(block.as_spatial().map(|it| (it.named.name.0.clone(), link)));
            match block {
                Block::Keyframes(it) if it.controller.flags & ACTIVE != 0 => drivers.push(it),
                Block::Keyframes(it) if self.block(it.controller.target)?.is_some() => {
                    self.assets.warn("controllers that are switched off were left out")
                }
                _ => {}
            }
        }
        drivers.sort_by_key(|it| cycle(&it.controller));
        for together in drivers.chunk_by(|a, b| cycle(&a.controller) == cycle(&b.controller)) {
            let start = together.iter().map(|it| it.controller.start).fold(f32::MAX, f32::min);
            let mut channels = vec![];
            for Driver { controller, source } in together {
                self.add_channels(
                    controller.target,
                    *source,
                    Timing::new(start, controller.frequency),
                    &mut channels,
                )?;
            }
            if channels.iter().any(|it| it.times().len() > 1) {
                self.scene.add_animation(Animation::new("", channels));
            }
        }
        for (_, block) in &self.file.blocks {
            if let Block::Sequence(sequence) = block {
                self.add_sequence(sequence, &by_name)?;
            }
        }
        Ok(())
    }

    fn add_sequence(
        &mut self,
        sequence: &Sequence,
        by_name: &FxHashMap<std::rc::Rc<str>, Link>,
    ) -> Result<()> {
        let (mut channels, timing) = (vec![], Timing::new(sequence.start, sequence.frequency));
        for track in &sequence.tracks.0 {
            let listed = follow!(self, track.palette, Strings)
                .and_then(|it| it.bytes.0.get(track.offset as usize..))
                .map(Text::decode);
            let name = listed
                .map_or_else(|| track.node.0.clone().max(track.old_node.0.clone()), |it| it.0);
            self.spend(1, name.len())?;
            let source = match (self.block(track.interpolator)?, self.block(track.controller)?) {
                (None, Some(Block::Keyframes(driver))) => driver.source,
                _ => track.interpolator,
            };
            self.add_channels(
                by_name.get(&name).copied().unwrap_or_default(),
                source,
                timing,
                &mut channels,
            )?;
        }
        self.spend(1, sequence.name.0.len())?;
        if !channels.is_empty() {
            self.scene.add_animation(Animation::new(&sequence.name.0, channels));
        }
        Ok(())
    }

    fn add_channels(
        &mut self,
        target: Link,
        source: Link,
        timing: Timing,
        channels: &mut Vec<Channel>,
    ) -> Result<()> {
        let no_keys = Default::default();
        let (keys, pose) = match self.block(source)? {
            Some(Block::Keys(keys)) => (keys, None),
            Some(Block::Interpolator(it)) => {
                (follow!(self, it.keys, Keys).unwrap_or(&no_keys), Some(it))
            }
            None | Some(Block::Undrawn) => return Ok(()),
            Some(_) => return Err(self.misplaced(source)),
        };
        let Some(block) = self.block(target)? else { return Ok(()) };
        let nodes = self.placed[target.0 as usize].clone();
        let Some(&node) = nodes.first() else { return Ok(()) };
        let lists = keys
            .angles
            .0
            .iter()
            .chain([&keys.translations, &keys.scales])
            .map(|it| it.numbers.0.len());
        self.spend(lists.sum::<usize>() + keys.rotations.0.len() + 4 * nodes.len(), 64)?;

        let make = || {
            let turns = if keys.kind == EULER {
                from_angles(&keys.angles.0, node, timing)?
            } else {
                Curve::new(&keys.rotations.0, keys.kind, 4, false, timing)
            };
            let mut turns = turns.or_still(pose.map_or(&[], |it| &it.rotation));
            for it in turns.values.as_chunks_mut::<4>().0 {
                let [w, x, y, z] = *it;
                *it = (Quat::from_xyzw(x, y, z, w) * block.own_turn()).to_array();
            }
            let mut sizes = Curve::of(&keys.scales, 1, timing)
                .or_still(pose.map_or(&[], |it| std::slice::from_ref(&it.scale)));
            sizes.values = sizes.values.iter().flat_map(|&it| [it; 3]).collect();
            let places = Curve::of(&keys.translations, 3, timing)
                .or_still(pose.map_or(&[], |it| &it.translation));
            Ok([
                places.channel(node, Property::Translation)?,
                turns.channel(node, Property::Rotation)?,
                sizes.channel(node, Property::Scale)?,
            ])
        };
        let made = make().map_err(|cause: Error| {
            Error::Invalid(format!("{}: {cause}", self.describe(source)))
        })?;
        channels.extend(
            made.iter()
                .flatten()
                .flat_map(|channel| nodes.iter().map(|&node| channel.retargeted(node))),
        );
        Ok(())
    }
}
