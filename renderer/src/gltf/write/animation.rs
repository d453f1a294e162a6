//! Animations.

use super::{Writer, push};
use crate::animation::unit_rotation;
use crate::gltf::schema::{self, INTERPOLATIONS, Index, PROPERTIES};
use crate::{Channel, Interpolation, Property};
use glam::DVec3;

impl Writer<'_> {
    pub(super) fn write_animations(&mut self) {
        for animation in self.scene.animations() {
            let mut written = schema::Animation {
                name: animation.name().into(),
                extras: animation.extras.clone(),
                ..Default::default()
            };
            for channel in animation.channels() {
                let Some(node) = self.target_of(channel) else { continue };
                let (sampler, path) = (
                    Some(push(&mut written.samplers, self.keys(channel))),
                    PROPERTIES.name(channel.property()).unwrap_or_default(),
                );
                let child = self
                    .written
                    .rigid_children
                    .get(&channel.node())
                    .filter(|_| channel.property() == Property::MorphWeights);
                for &node in child.into_iter().chain([&node]) {
                    written.channels.push(schema::Channel {
                        sampler,
                        target: schema::Target { node: Some(node), path: path.into() },
                    });
                }
            }
            if written.channels.is_empty() {
                self.leave_out(format!(
                    "the animation {:?}, which moves nothing",
                    animation.name()
                ));
            } else {
                self.root.animations.push(written);
            }
        }
    }

    fn target_of(&mut self, channel: &Channel) -> Index {
        match self.written.morph_targets.get(&channel.node()) {
            None => {
                self.leave_out("an animation's keys for a node that is not in the scene".into())
            }
            Some(0) if channel.property() == Property::MorphWeights => {
                self.leave_out("morph weights for a node that has no morph targets".into())
            }
            Some(_) => {
                let has_origin =
                    self.scene.node(channel.node()).is_ok_and(|it| it.origin() != DVec3::ZERO);
                if has_origin && channel.property() == Property::Translation {
                    // Keys are `f32`, so adding the origin to them would spoil them for Ashglow too.
                    self.leave_out(
                        "for other viewers, the origin of a node whose translation is animated"
                            .into(),
                    );
                }
                Some(self.written.nodes[&channel.node()])
            }
        }
    }

    fn keys(&mut self, channel: &Channel) -> schema::Keys {
        // glTF wants times to start at 0 or later and to rise strictly, and a spline to have two keys.
        let mut last = -f32::MIN_POSITIVE;
        let rising = channel.times().iter().map(|&time| {
            last = time.max(0.0).max(last.next_up());
            last
        });
        if channel.times()[0] < 0.0 {
            self.leave_out("the part of an animation that is before time 0".into());
        }
        let input = self.floats(rising, 1, None);
        let (mut interpolation, mut rows) = (channel.interpolation(), channel.values());
        if interpolation == Interpolation::CubicSpline && channel.times().len() == 1 {
            (interpolation, rows) =
                (Interpolation::Step, &rows[channel.width()..2 * channel.width()]);
        }
        let rows = rows.chunks(channel.width());
        let output = match channel.property() {
            Property::MorphWeights => {
                let targets = self.written.morph_targets[&channel.node()];
                self.floats(
                    rows.flat_map(|row| {
                        row.iter().copied().chain(std::iter::repeat(0.0)).take(targets)
                    }),
                    1,
                    None,
                )
            }
            Property::Rotation => {
                let is_slope =
                    |index: usize| interpolation == Interpolation::CubicSpline && index % 3 != 1;
                let unit = |(index, &row): (usize, &[f32; 4])| {
                    if is_slope(index) { row } else { unit_rotation(row).into() }
                };
                self.floats(
                    rows.filter_map(<[f32]>::first_chunk).enumerate().flat_map(unit),
                    4,
                    None,
                )
            }
            Property::Translation | Property::Scale => {
                self.floats(rows.flatten().copied(), 3, None)
            }
        };
        schema::Keys {
            input: Some(input),
            output: Some(output),
            interpolation: INTERPOLATIONS.name(interpolation).map(Into::into),
        }
    }
}
