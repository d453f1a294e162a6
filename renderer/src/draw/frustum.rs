//! A camera in a viewport: what it sees, how deep things are, and its projection. Positions here
//! are relative to the eye, except the spheres that are culled.

use super::fullscreen::WHOLE_CLIP_SPACE;
use crate::rect::pixels;
use crate::scene::parts::Part;
use crate::scene::spheres::SphereBlock;
use crate::scene::world::{ROUNDING, World};
use crate::{Camera, DepthRange, DepthSort, Lens, Rect};
use glam::{DVec3, Mat4, Quat, Vec2, Vec3, Vec4};

/// With the camera inside an object's bounds, the near plane is this fraction of its radius.
const NEAR_INSIDE: f32 = 2e-4;
/// The most that far may exceed near by, before 24 bits of depth stop being of any use.
const WIDEST_RANGE: f32 = 1e6;

/// A viewport, of which only a part may be on its target.
#[derive(Clone, Copy)]
pub struct Crop {
    /// Of the whole viewport, in physical pixels.
    pub size: Vec2,
    pub scale_factor: f32,
    /// These two take the whole viewport's clip x and y to those of the part.
    pub scale: Vec2,
    pub shift: Vec2,
}

impl Crop {
    pub fn whole(size: [u32; 2]) -> Self {
        Self { size: pixels(size), scale_factor: 1.0, scale: Vec2::ONE, shift: Vec2::ZERO }
    }
}

/// The depths that the objects in view span.
#[derive(Clone, Copy)]
pub struct Framing {
    near: f32,
    far: f32,
}

impl Framing {
    pub const EMPTY: Self = Self { near: f32::INFINITY, far: f32::NEG_INFINITY };

    pub fn union(self, other: Self) -> Self {
        Self { near: self.near.min(other.near), far: self.far.max(other.far) }
    }
}

/// A frustum whose planes have been settled, cut down to the part that is on its target.
pub struct Projected {
    clip_from_world: Mat4,
    /// Brings the distances in view near 1, so that mediump can hold them and their squares.
    pub unit: f32,
    /// The line of sight through clip x and y is `x * rays[0] + y * rays[1] + rays[2]`.
    pub rays: [Vec3; 3],
    /// From a point to the depth, from 0 to 1, that is packed for it.
    pub depth_plane: Vec4,
    /// As `rays`, for the points at those depths: three for 0, then three for 1.
    pub slab: [Vec3; 6],
    /// A logical pixel, as the shaders' `Camera` block has it.
    pub pixel: Vec3,
}

impl Projected {
    /// The shaders' `Camera` block.
    pub fn uniforms(&self, shift: Vec3) -> [[f32; 4]; 5] {
        let [a, b, c, d] = self.clip_from_world.to_cols_array_2d();
        [a, b, c, d, shift.extend(self.unit).into()]
    }
}

pub struct Frustum {
    lens: Lens,
    pub position: DVec3,
    eye: Vec3,
    pub rotation: Quat,
    pub forward: Vec3,
    half_extent: Vec2,
    /// The height of a physical pixel: at distance 1, if perspective.
    pixel: f32,
    pub scale_factor: f32,
}

impl Frustum {
    pub fn new(camera: &Camera, Crop { size, scale_factor, .. }: Crop) -> Self {
        let (lens, rotation, half_extent) =
            (camera.lens, camera.rotation.normalize(), camera.lens.half_extent(size.x / size.y));
        let (eye, forward, pixel) =
            (camera.position.as_vec3(), rotation * Vec3::NEG_Z, 2.0 * half_extent.y / size.y);
        Self {
            lens,
            position: camera.position,
            eye,
            rotation,
            forward,
            half_extent,
            pixel,
            scale_factor,
        }
    }

    /// How much of the world a physical pixel covers at a point.
    pub fn pixel_size(&self, at: Vec3) -> f32 {
        if self.lens.is_perspective() { self.pixel * at.dot(self.forward) } else { self.pixel }
    }

    /// The physical pixels that a step along `axes` covers at a point, on average.
    pub fn magnification(&self, at: Vec3, axes: [Vec3; 2]) -> f32 {
        let sight =
            if self.lens.is_perspective() { at / at.dot(self.forward) } else { self.forward };
        axes[0].cross(axes[1]).dot(sight).abs().sqrt() / self.pixel_size(at)
    }

    /// Whether some of a sphere may be between the four sides.
    pub fn sees(&self, center: Vec3, radius: f32) -> bool {
        let (local, depth) =
            ((self.rotation.inverse() * center).truncate().abs(), center.dot(self.forward));
        match self.lens.is_perspective() {
            true => {
                depth > -radius
                    && local
                        .cmple(self.half_extent * depth + radius * (self.half_extent + 1.0))
                        .all()
            }
            false => local.cmple(self.half_extent + radius).all(),
        }
    }

    /// The same, with its centre in front of the camera.
    pub fn sees_ahead(&self, center: Vec3, radius: f32) -> bool {
        center.dot(self.forward) > 0.0 && self.sees(center, radius)
    }

    pub fn clip(&self) -> DepthRange {
        self.lens.clip
    }

    /// A test that sets a bit for each sphere that may be in view. It has no branch.
    pub fn sphere_test(&self) -> impl Fn(&SphereBlock) -> u32 + use<> {
        let axis = |axis: Vec3| [axis.x, axis.y, axis.z, -axis.dot(self.eye)].map(Vec4::splat);
        let [right, up, forward] =
            [self.rotation * Vec3::X, self.rotation * Vec3::Y, self.forward].map(axis);
        // A side plane is `slope * depth + offset` from the axis.
        let (slope, offset) = match self.lens.is_perspective() {
            true => (self.half_extent, Vec2::ZERO),
            false => (Vec2::ZERO, self.half_extent),
        };
        let side = |i: usize| [slope[i], offset[i], slope[i].hypot(1.0)].map(Vec4::splat);
        let sides = [side(0), side(1)];
        let [near, far] = match self.lens.clip {
            DepthRange::Fit => [0.0, f32::INFINITY],
            DepthRange::Planes { near, far } => [near, far],
        }
        .map(Vec4::splat);
        let slack = self.eye.abs().max_element() * ROUNDING;

        #[inline(always)]
        move |SphereBlock(rows): &SphereBlock| {
            let [x, y, z, radius] = rows.map(Vec4::from);
            let along = |[a, b, c, d]: [Vec4; 4]| x * a + y * b + z * c + d;
            let (depth, radius) = (along(forward), radius + slack);
            let within = |across: Vec4, [slope, offset, secant]: [Vec4; 3]| {
                across.abs().cmple(depth * slope + offset + radius * secant)
            };
            let seen = within(along(right), sides[0])
                & within(along(up), sides[1])
                & near.cmple(depth + radius)
                & far.cmpge(depth - radius);
            seen.bitmask()
        }
    }

    /// The depths of the nearest and farthest corners of a part's box, which is at `center`.
    pub fn depth_span(&self, world: &World, part: &Part, center: Vec3) -> [f32; 2] {
        let half_size = world.extent(part).unwrap_or_default().half_size;
        let (depth, reach) = (
            center.dot(self.forward),
            world.placements[part.node as usize].reach(half_size, self.forward),
        );
        [depth - reach, depth + reach]
    }

    #[inline]
    pub fn sort_depth(&self, by: DepthSort, world: &World, part: &Part, center: Vec3) -> f32 {
        match by {
            DepthSort::Center => center.dot(self.forward),
            DepthSort::Nearest => self.depth_span(world, part, center)[0],
        }
    }

    /// Widens `framing` to take in a part, which is at `center`.
    #[inline]
    pub fn fit(&self, framing: &mut Framing, world: &World, part: &Part, center: Vec3) {
        let depth = center.dot(self.forward);
        let mut near = depth - part.radius;
        if near < part.radius * 0.1 {
            near = near.max(self.nearest_of_close(world, part, center));
        }
        framing.near = if near < framing.near { near } else { framing.near };
        framing.far =
            if depth + part.radius > framing.far { depth + part.radius } else { framing.far };
    }

    /// Widens `framing` to take in a sphere or, if it is `flat`, a disc that faces the camera.
    pub fn fit_sphere(&self, framing: &mut Framing, center: Vec3, radius: f32, flat: bool) {
        let (depth, reach) = (center.dot(self.forward), if flat { 0.0 } else { radius });
        if depth + reach > 0.0 {
            framing.near = framing.near.min((depth - reach).max(reach * NEAR_INSIDE));
            framing.far = framing.far.max(depth + reach);
        }
    }

    /// A sphere says little of a floor that the camera stands over. Its box says more.
    #[cold]
    fn nearest_of_close(&self, world: &World, part: &Part, center: Vec3) -> f32 {
        if !self.lens.is_perspective() {
            return 0.0;
        }
        let distance = (center.abs() - world.half_size(part)).max(Vec3::ZERO).length();
        // What is that far away is at least this deep, even in a corner of the picture.
        let by_distance = distance / self.half_extent.extend(1.0).length();
        if distance > 0.0 {
            by_distance.max(self.depth_span(world, part, center)[0])
        } else {
            part.radius * NEAR_INSIDE
        }
    }

    fn planes(&self, Framing { near, far }: Framing) -> [f32; 2] {
        match self.lens.clip {
            DepthRange::Planes { near, far } if far.is_finite() || self.lens.is_perspective() => {
                [near, far]
            }
            DepthRange::Planes { near, .. } => [near, near + self.half_extent.y * 1e4],
            DepthRange::Fit if far <= 0.0 => [1.0, 2.0],
            DepthRange::Fit if self.lens.is_perspective() => {
                [(near * 0.99).max(far / WIDEST_RANGE), far.max(near) * 1.01]
            }
            DepthRange::Fit => [(near - far * 0.01).max(0.0), far * 1.01],
        }
    }

    /// The centre in the world, and the radius.
    pub fn sphere_round_slice(&self, near: f32, far: f32) -> (DVec3, f32) {
        let half_diagonal =
            self.half_extent.length() * if self.lens.is_perspective() { far } else { 1.0 };
        (
            self.position + (self.forward * near.midpoint(far)).as_dvec3(),
            half_diagonal.hypot((far - near) / 2.0),
        )
    }

    /// The part of clip space that a sphere may cover, if any.
    pub fn clip_bounds(&self, projected: &Projected, center: Vec3, radius: f32) -> Option<Rect> {
        let depth = center.dot(self.forward);
        if self.lens.is_perspective() && depth <= radius || radius.is_infinite() {
            return (depth > -radius).then_some(WHOLE_CLIP_SPACE);
        }
        let corners = (0..8).map(|bits| {
            let corner =
                Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -radius } else { radius }));
            projected.clip_from_world.project_point3(center + self.rotation * corner).truncate()
        });
        let (min, max) = corners.fold((Vec2::INFINITY, Vec2::NEG_INFINITY), |(min, max), it| {
            (min.min(it), max.max(it))
        });
        Rect { min, max }.intersection(WHOLE_CLIP_SPACE)
    }

    /// A point p sees the eye in the direction `xyz - p * w`.
    pub fn eye_vector(&self) -> Vec4 {
        if self.lens.is_perspective() { Vec4::W } else { -self.forward.extend(0.0) }
    }

    pub fn project(&self, framing: Framing, crop: Crop) -> Projected {
        let [near, far] = self.planes(framing);
        let depth = self.forward.extend(0.0);
        let (z, w, typical_distance, spread) = if self.lens.is_perspective() {
            (
                (depth - Vec4::W * near) / (1.0 - near / far),
                depth,
                (near * far.min(near * WIDEST_RANGE)).sqrt(),
                self.half_extent,
            )
        } else {
            // Parallel rays would all meet one point of the sky, so it is shown as a long lens sees it.
            (
                (depth - Vec4::W * near) / (far - near),
                Vec4::W,
                far - near.min(0.0),
                self.half_extent * (0.25 / self.half_extent.y),
            )
        };
        let axes = [self.rotation * Vec3::X, self.rotation * Vec3::NEG_Y];
        let across = |i: usize| {
            axes[i].extend(0.0) * (crop.scale[i] / self.half_extent[i]) + w * crop.shift[i]
        };
        let rays = |spread: Vec2, ahead: Vec3| {
            let [x, y] = [0, 1].map(|i| axes[i] * (spread[i] / crop.scale[i]));
            [x, y, ahead - x * crop.shift.x - y * crop.shift.y]
        };
        let (first, last) = match self.lens.is_perspective() {
            true => (0.0, if far.is_finite() { far } else { framing.far.max(near) * 1.01 }),
            false => (near, far),
        };
        let at = |depth: f32| {
            rays(
                self.half_extent * if self.lens.is_perspective() { depth } else { 1.0 },
                self.forward * depth,
            )
        };
        let per_depth = if self.lens.is_perspective() { -z.w } else { (far - near).recip() };
        Projected {
            pixel: (2.0 * crop.scale / crop.size).extend(self.pixel * per_depth)
                * crop.scale_factor,
            depth_plane: self.forward.extend(-first) / (last - first),
            slab: bytemuck::cast([at(first), at(last)]),
            clip_from_world: Mat4::from_cols(across(0), across(1), z, w).transpose(),
            unit: typical_distance.recip(),
            rays: rays(spread, self.forward),
        }
    }
}
