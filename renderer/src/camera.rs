use crate::error::ensure;
use crate::{Bounds, Result, Scene};
use glam::{DVec3, Mat3, Quat, Vec2, Vec3};

/// How the world is flattened. The width of the picture follows from its viewport.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Far things look small.
    Perspective {
        /// The vertical field of view.
        fov_degrees: f32,
    },
    /// Size does not depend on distance.
    Orthographic {
        /// How much of the world is seen, from top to bottom.
        height: f32,
    },
}

/// The range of distances that a camera sees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum DepthRange {
    /// Everything in front of it: the planes are fitted to what is in view, every frame.
    #[default]
    Fit,
    /// Only what is between these.
    Planes {
        /// Above 0 for a perspective camera.
        near: f32,
        /// May be infinite.
        far: f32,
    },
}

/// A camera, less its place in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// Perspective or orthographic.
    pub projection: Projection,
    /// The near and far planes.
    pub clip: DepthRange,
    /// In a viewport whose width over height is less than this, the camera sees more above and
    /// below rather than less at the sides. 0 always keeps the height.
    pub min_aspect: f32,
}

/// A lens at a place in the world. It looks down its own -Z, with +Y up.
///
/// Give it straight to a [`View`](crate::View), or put it in the scene with
/// [`Node::camera`](crate::Node::camera), where it follows its parents.
///
/// ```
/// use ashglow::Camera;
///
/// let camera = Camera::perspective(45.0).look_at([0.0, 2.0, 5.0], [0.0; 3]);
/// let plan = Camera::orthographic(20.0).look_at([0.0, 50.0, 0.0], [0.0; 3]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// What it sees from there.
    pub lens: Lens,
    /// Where it is.
    pub position: DVec3,
    /// Which way it faces.
    pub rotation: Quat,
}

/// The point of the screen that a [pixel-exact](Camera::pixel_exact) camera shows the world's origin at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The corner of a pixel that is at the middle, or just up and left of it.
    Center,
    /// The bottom left corner.
    BottomLeft,
    /// The top left corner. Since +Y is up, what is in view has a negative y.
    TopLeft,
}

impl Camera {
    fn new(projection: Projection) -> Self {
        let lens = Lens { projection, clip: DepthRange::Fit, min_aspect: 0.0 };
        Self { lens, position: DVec3::ZERO, rotation: Quat::IDENTITY }
    }

    /// A perspective camera at the origin, with this vertical field of view.
    pub fn perspective(fov_degrees: f32) -> Self {
        Self::new(Projection::Perspective { fov_degrees })
    }

    /// An orthographic camera at the origin, that sees this much from top to bottom.
    pub fn orthographic(height: f32) -> Self {
        Self::new(Projection::Orthographic { height })
    }

    /// A 2D camera for a viewport of this size, in which a unit is a logical pixel, and whole coordinates
    /// fall on the edges of pixels. It sees z from -1000 to 1000.
    pub fn pixel_exact(size: impl Into<Vec2>, origin: Origin) -> Self {
        let half = size.into().max(Vec2::ONE) / 2.0;
        let from_top_left = match origin {
            Origin::Center => half.floor(),
            Origin::BottomLeft => Vec2::Y * half * 2.0,
            Origin::TopLeft => Vec2::ZERO,
        };
        let position = ((half - from_top_left) * Vec2::new(1.0, -1.0)).extend(0.0).into();
        Self { position, ..Self::orthographic(2.0 * half.y).clipped(-1000.0, 1000.0) }
    }

    /// Moves it to `eye` and turns it to `target`, with +Y up.
    pub fn look_at(self, eye: impl Into<DVec3>, target: impl Into<DVec3>) -> Self {
        let position = eye.into();
        let direction = (target.into() - position).normalize_or_zero().as_vec3();
        Self { position, rotation: facing(direction), ..self }
    }

    /// Fixes the near and far planes.
    pub fn clipped(mut self, near: f32, far: f32) -> Self {
        self.lens.clip = DepthRange::Planes { near, far };
        self
    }

    /// A camera that shows all of `scene`, in a viewport of any shape, from the front and a little
    /// above and to the right.
    pub fn framing(scene: &Scene) -> Self {
        let bounds = scene.bounds().unwrap_or(Bounds { min: DVec3::NEG_ONE, max: DVec3::ONE });
        Self::perspective(35.0).look_at([0.5, 0.35, 1.0], DVec3::ZERO).fitted_to(bounds)
    }

    /// Faces the same way, but moves, or zooms if orthographic, until `bounds` fills the picture.
    pub fn fitted_to(mut self, bounds: Bounds) -> Self {
        const MARGIN: f32 = 1.06;
        let diagonal =
            Some(bounds.size().length() as f32).filter(|length| length.is_normal()).unwrap_or(1.0);
        let corners = bounds
            .corners()
            .map(|corner| self.rotation.inverse() * (corner - bounds.center()).as_vec3());
        let most =
            |measure: &dyn Fn(Vec3) -> f32| corners.into_iter().map(measure).fold(0.0, f32::max);
        // A long, flat model is not blown up until it is cut off by any ordinary window.
        let half_height =
            |corner: Vec3| (corner.y.abs().max(corner.x.abs() / 2.0) * MARGIN).max(diagonal * 0.01);
        let distance = match &mut self.lens.projection {
            Projection::Perspective { fov_degrees } => {
                let slope = (fov_degrees.to_radians() / 2.0).tan();
                let distance = most(&|corner| corner.z + half_height(corner) / slope);
                self.lens.min_aspect =
                    most(&|corner| corner.x.abs() * MARGIN / (distance - corner.z)) / slope;
                distance
            }
            Projection::Orthographic { height } => {
                *height = 2.0 * most(&half_height);
                self.lens.min_aspect = 2.0 * most(&|corner| corner.x.abs() * MARGIN) / *height;
                diagonal
            }
        };
        Self { position: bounds.center() + (self.rotation * Vec3::Z * distance).as_dvec3(), ..self }
    }
}

/// The rotation that turns -Z to `direction` and keeps +Y up. Looking straight down, -Z is up.
pub(crate) fn facing(direction: Vec3) -> Quat {
    let back = (-direction).normalize_or(Vec3::Z);
    let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
    Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back))
}

impl Lens {
    pub(crate) fn is_perspective(&self) -> bool {
        matches!(self.projection, Projection::Perspective { .. })
    }

    /// Half the width and height that are seen: at distance 1, if perspective.
    pub(crate) fn half_extent(&self, aspect: f32) -> Vec2 {
        let half_height = match self.projection {
            Projection::Perspective { fov_degrees } => (fov_degrees.to_radians() / 2.0).tan(),
            Projection::Orthographic { height } => height / 2.0,
        };
        Vec2::new(aspect, 1.0) * half_height * (self.min_aspect / aspect).max(1.0)
    }

    pub(crate) fn validate(&self) -> Result<()> {
        match self.projection {
            Projection::Perspective { fov_degrees: fov } => {
                ensure!(
                    fov > 0.0 && fov < 180.0,
                    "a field of view of {fov} degrees is not between 0 and 180"
                );
            }
            Projection::Orthographic { height } => {
                ensure!(
                    height.is_normal() && height > 0.0,
                    "a camera's height of {height} is not above 0"
                );
            }
        }
        if let DepthRange::Planes { near, far } = self.clip {
            let usable = near.is_finite() && far > near && (near > 0.0 || !self.is_perspective());
            ensure!(usable, "a camera cannot see from {near} to {far}");
        }
        Ok(())
    }
}
