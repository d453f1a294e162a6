//! A convex part of the camera's space. A pick is a very thin one, and a rectangle a wide one.

use super::Projector;
use crate::scene::{spheres::SphereBlock, world::ROUNDING};
use crate::{ClipPlane, DepthRange, Rect};
use arrayvec::ArrayVec;
use glam::{DAffine3, DMat3, DVec3, DVec4, Vec4};

/// Near, four sides, far, and four clip planes.
const MOST_PLANES: usize = 10;
/// The sides and the near plane are enough to search by.
const SEARCHED: usize = 5;

/// The corners of what is left of a primitive, each as the weights of the primitive's own.
pub type Cut = ArrayVec<DVec3, { 3 + 2 * MOST_PLANES }>;

/// A point is inside if it is at 0 or above on every plane.
pub struct Region(ArrayVec<DVec4, MOST_PLANES>);

impl Region {
    pub fn ahead_of(projector: &Projector) -> Self {
        let near = match projector.camera.lens.clip {
            DepthRange::Planes { near, .. } => near.into(),
            DepthRange::Fit => 1e-9,
        };
        Self([DVec4::new(0.0, 0.0, -1.0, -near)].into_iter().collect())
    }

    /// What shows in a rectangle of the screen.
    pub fn behind(rect: Rect, projector: &Projector, cuts: &[ClipPlane]) -> Self {
        let Self(mut planes) = Self::ahead_of(projector);
        for (corner, sign) in [(rect.min, 1.0), (rect.max, -1.0)] {
            let [origin, ahead] = projector.sight(corner);
            planes.push(DVec4::new(1.0, 0.0, ahead.x, -origin.x) * sign);
            planes.push(DVec4::new(0.0, 1.0, ahead.y, -origin.y) * -sign);
        }
        if let DepthRange::Planes { far, .. } = projector.camera.lens.clip
            && far.is_finite()
        {
            planes.push(DVec4::new(0.0, 0.0, 1.0, far.into()));
        }
        planes.extend(cuts.iter().take(4).map(|cut| {
            let normal = projector.to_view.transform_vector3(cut.normal.into());
            (-normal).extend(normal.dot(projector.to_view.transform_point3(cut.point)))
        }));
        Self(planes)
    }

    /// Whether a point that is on a line of sight within it is not cut away.
    pub fn holds_depth_of(&self, point: DVec3) -> bool {
        self.0[..1]
            .iter()
            .chain(&self.0[SEARCHED..])
            .all(|plane| plane.dot(point.extend(1.0)) >= 0.0)
    }

    /// A test for spheres in some other space. The planes are taken there, which is exact under any scale.
    pub fn sphere_test(&self, to_view: DAffine3) -> impl Fn(&SphereBlock) -> u32 + use<> {
        let planes: [_; SEARCHED] = std::array::from_fn(|index| {
            let normal = self.0[index].truncate();
            let local = (to_view.matrix3.transpose() * normal)
                .extend(normal.dot(to_view.translation) + self.0[index].w);
            let unit = (local / local.truncate().length().max(1e-30)).as_vec4();
            unit.with_w(unit.w + unit.w.abs() * ROUNDING).to_array().map(Vec4::splat)
        });
        move |SphereBlock(rows): &SphereBlock| {
            let [x, y, z, radius] = rows.map(Vec4::from);
            let reaches = |&[a, b, c, d]: &[Vec4; 4]| (x * a + y * b + z * c + d).cmpge(-radius);
            planes.iter().map(reaches).fold(glam::BVec4A::TRUE, |all, it| all & it).bitmask()
        }
    }

    /// The corners are the columns. A line or a point repeats its last.
    pub fn cut(&self, corners: DMat3) -> Cut {
        let mut polygon = Cut::from_iter(DVec3::AXES);
        for plane in &self.0 {
            let heights = corners.transpose() * plane.truncate() + plane.w;
            if heights.min_element() >= 0.0 {
                continue;
            }
            let mut kept = Cut::new();
            for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
                let [start, end] = [from, to].map(|weights| heights.dot(weights));
                let crossing = (start * end < 0.0).then(|| from.lerp(to, start / (start - end)));
                // Only rounding could fill it.
                (start >= 0.0)
                    .then_some(from)
                    .into_iter()
                    .chain(crossing)
                    .for_each(|it| _ = kept.try_push(it));
            }
            polygon = kept;
        }
        polygon
    }
}
