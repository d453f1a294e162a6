use crate::{
    Attachment, Camera, ClipPlane, Color, Destination, Effect, Environment, Error, Fog, NodeId,
    Picker, Projector, Rect, Result, Scene, ToneCurve, Transparency,
};
use glam::Vec2;

/// A scene, seen by a camera, in a rectangle of some target.
///
/// ```
/// use ashglow::{Camera, Color, Scene, View, Viewport};
///
/// let scene = Scene::new();
/// let left_half = View::new(&scene, Camera::framing(&scene))
///     .viewport(Viewport::fraction(0.0, 0.0, 0.5, 1.0))
///     .background(Color::hex(0x202830));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) eye: Eye,
    pub(crate) viewport: Viewport,
    pub(crate) clear: Clear,
    pub(crate) layers: Layers,
    pub(crate) depth_sort: DepthSort,
    pub(crate) environment: Option<&'a Environment>,
    pub(crate) shows_sky: bool,
    pub(crate) exposure: f32,
    pub(crate) tone_curve: ToneCurve,
    pub(crate) is_hdr: bool,
    pub(crate) is_deferred: bool,
    pub(crate) transparency: Transparency,
    pub(crate) shadow_resolution: u32,
    pub(crate) shadow_distance: f32,
    pub(crate) fog: Option<Fog>,
    pub(crate) clip_planes: &'a [ClipPlane],
    pub(crate) effects: &'a [Effect],
    pub(crate) attachment: Attachment,
    pub(crate) guides: Option<&'a Scene>,
}

impl<'a> View<'a> {
    /// A view of every layer that fills its target, on a transparent background. `eye` is a
    /// [`Camera`], or the [`NodeId`] of one.
    pub fn new(scene: &'a Scene, eye: impl Into<Eye>) -> Self {
        Self {
            scene,
            eye: eye.into(),
            viewport: Viewport::FULL,
            clear: Clear::Color(Color::TRANSPARENT),
            layers: Layers::ALL,
            depth_sort: DepthSort::Center,
            environment: None,
            shows_sky: false,
            exposure: 1.0,
            tone_curve: ToneCurve::Neutral,
            is_hdr: false,
            is_deferred: false,
            transparency: Transparency::Sorted,
            shadow_resolution: 2048,
            shadow_distance: f32::INFINITY,
            fog: None,
            clip_planes: &[],
            effects: &[],
            attachment: Attachment::Color,
            guides: None,
        }
    }

    /// Draws only to this part of the target.
    pub fn viewport(self, viewport: Viewport) -> Self {
        Self { viewport, ..self }
    }

    /// Starts by filling the viewport with this colour.
    pub fn background(self, color: Color) -> Self {
        self.clear(Clear::Color(color))
    }

    /// Sets what is cleared before drawing.
    pub fn clear(self, clear: Clear) -> Self {
        Self { clear, ..self }
    }

    /// Shows only the nodes that are on one of these layers.
    pub fn layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Sets which point of a translucent object decides its place in the order.
    pub fn depth_sort(self, depth_sort: DepthSort) -> Self {
        Self { depth_sort, ..self }
    }

    /// Lights the scene with this, in place of the [studio](Environment::studio).
    pub fn environment(self, environment: &'a Environment) -> Self {
        Self { environment: Some(environment), ..self }
    }

    /// Shows the environment behind the scene.
    pub fn sky(self) -> Self {
        Self { shows_sky: true, ..self }
    }

    /// Multiplies all light before it is tone-mapped. Unlit materials stay as they are.
    pub fn exposure(self, exposure: f32) -> Self {
        Self { exposure, ..self }
    }

    /// Sets how light is fitted to the screen.
    pub fn tone_curve(self, tone_curve: ToneCurve) -> Self {
        Self { tone_curve, ..self }
    }

    /// Blends, and applies effects, in unbounded linear light, and only then tone-maps all of it, unlit
    /// materials too. It shares no depth with other views. A device with no half floats ignores it.
    pub fn hdr(self) -> Self {
        Self { is_hdr: true, ..self }
    }

    /// Lights each pixel of the solid meshes by every light that reaches it, and not each mesh by eight.
    /// It is for scenes with many lights, each of which should have a range.
    pub fn deferred(self) -> Self {
        Self { is_deferred: true, ..self }
    }

    /// Sets how translucent surfaces are put in order.
    pub fn transparency(self, transparency: Transparency) -> Self {
        Self { transparency, ..self }
    }

    /// Sets the side of the square that its shadow maps share. The default, 2048, is the most on the floor.
    pub fn shadow_resolution(self, shadow_resolution: u32) -> Self {
        Self { shadow_resolution, ..self }
    }

    /// Lets the sun's shadows end at about this distance, which makes them finer in a vast scene.
    pub fn shadow_distance(self, shadow_distance: f32) -> Self {
        Self { shadow_distance, ..self }
    }

    /// Fades its meshes with their depth.
    pub fn fog(self, fog: Fog) -> Self {
        Self { fog: Some(fog), ..self }
    }

    /// Cuts its meshes by up to four planes.
    pub fn clip_planes(self, clip_planes: &'a [ClipPlane]) -> Self {
        Self { clip_planes, ..self }
    }

    /// Applies these in turn to its viewport, once it is drawn. No later view can share its depth.
    pub fn effects(self, effects: &'a [Effect]) -> Self {
        Self { effects, ..self }
    }

    /// Draws a second scene among the first, for a grid, axes or the like. It shares the depth, and has no
    /// part in the first's bounds, shadows, cuts, picking or file.
    pub fn guides(self, guides: &'a Scene) -> Self {
        Self { guides: Some(guides).filter(|it| !std::ptr::eq(*it, self.scene)), ..self }
    }

    /// Converts between the world and the logical pixels of a target or surface that it is drawn to.
    pub fn projector<'d>(&self, to: impl Into<Destination<'d>>) -> Result<Projector> {
        let (size, scale_factor) = to.into().pixels();
        let Rect { min, max } = self.viewport.resolve(size, scale_factor);
        Ok(Projector::new(
            self.camera()?,
            Rect { min: min / scale_factor, max: max / scale_factor },
        ))
    }

    /// Finds what it shows at places on a target or surface that it is drawn to.
    pub fn picker<'d>(self, to: impl Into<Destination<'d>>) -> Result<Picker<'a>> {
        Ok(Picker::new(self, self.projector(to)?))
    }

    pub(crate) fn camera(&self) -> Result<Camera> {
        let camera = match self.eye {
            Eye::Camera(camera) => camera,
            Eye::Node(id) => self
                .scene
                .node(id)?
                .camera()
                .ok_or_else(|| Error::Invalid("the view's node is not a camera".into()))?,
        };
        camera.lens.validate().map(|()| camera)
    }

    /// Writes this, in place of the picture.
    pub fn attachment(self, attachment: Attachment) -> Self {
        Self { attachment, ..self }
    }
}

/// What a view looks through.
#[derive(Clone, Copy, Debug)]
pub enum Eye {
    /// A camera in world space.
    Camera(Camera),
    /// A camera node of the view's scene.
    Node(NodeId),
}

impl From<Camera> for Eye {
    fn from(camera: Camera) -> Self {
        Self::Camera(camera)
    }
}

impl From<NodeId> for Eye {
    fn from(node: NodeId) -> Self {
        Self::Node(node)
    }
}

/// A rectangle of a target, from its top left. It may reach past the target's edges.
///
/// Each edge goes to the nearest pixel boundary, so viewports that share an edge leave no gap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewport {
    /// In fractions of the target's size, so it follows a resize.
    Fraction(Rect),
    /// In logical pixels.
    Pixels(Rect),
}

impl Viewport {
    /// The whole target.
    pub const FULL: Self = Self::fraction(0.0, 0.0, 1.0, 1.0);

    /// In fractions of the target's size.
    pub const fn fraction(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::Fraction(Rect::new(x, y, width, height))
    }

    /// In logical pixels.
    pub const fn pixels(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::Pixels(Rect::new(x, y, width, height))
    }

    /// In whole physical pixels.
    pub(crate) fn resolve(self, target_size: Vec2, scale_factor: f32) -> Rect {
        let (rect, scale) = match self {
            Self::Fraction(rect) => (rect, target_size),
            Self::Pixels(rect) => (rect, Vec2::splat(scale_factor)),
        };
        // A hair past a half, so that two sums for one edge cannot round to different sides of it.
        let snap = |point: Vec2| (point * scale + 0.501).floor();
        Rect { min: snap(rect.min), max: snap(rect.max) }
    }
}

/// What a view clears before it draws. Depth never lasts from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clear {
    /// The colour, to this, and the depth.
    Color(Color),
    /// Only the depth, so the view is laid over what is there.
    Depth,
    /// Nothing, so it shares depth with earlier views. Give them the same fixed clip planes. An HDR view shares
    /// none, and depth does not outlast a view's effects: use [`Frame::apply`](crate::Frame::apply) after the last view.
    Nothing,
}

/// A set of the 32 layers, one to a bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers(pub u32);

impl Layers {
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);
    /// Layer 0, where nodes are unless they say otherwise.
    pub const DEFAULT: Self = Self::only(0);

    /// One layer. From 32 on there is none, and the set is empty.
    pub const fn only(layer: u32) -> Self {
        Self(1_u32.unbounded_shl(layer))
    }
}

impl std::ops::BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::Not for Layers {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Which point of a translucent object's bounds is measured along the line of sight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DepthSort {
    /// The centre.
    #[default]
    Center,
    /// The nearest, which draws a shell after what it encloses.
    Nearest,
}
