use crate::mesh::Extent;
use crate::{Color, Rect, Result, TextLayout, TextStyle};
use glam::Vec2;

/// Text on a node of the scene. It stays sharp however close the camera comes, and sorts with the
/// translucent objects.
///
/// ```
/// use ashglow::{Color, Label, Node, Scene, TextStyle};
///
/// let name = Label::new("Pump 3", &TextStyle::new(16.0))?.outline(Color::BLACK, 1.5).anchor([0.5, 1.0]);
/// Scene::new().add(Node::label(name).at([0.0, 2.0, 0.0]));
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// The text. Every length here is in its logical pixels.
    pub layout: TextLayout,
    /// The point of the text that is at the node, in fractions of its size from the top left.
    pub anchor: Vec2,
    /// Moves the text from there, right and down.
    pub offset: Vec2,
    /// The node's units to one of the text's pixels, or `None` to keep its size on screen.
    pub world_scale: Option<f32>,
    /// Whether it turns to the camera. If not, it lies in the node's XY plane and reads from +Z.
    pub faces_camera: bool,
    /// A colour, and a width of up to an eighth of the text's size.
    pub outline: Option<(Color, f32)>,
    /// A colour, and an offset right and down.
    pub shadow: Option<(Color, Vec2)>,
    /// Whether nearer objects hide it.
    pub depth_test: bool,
}

impl Label {
    /// A label that faces the camera, keeps its size on screen, and is centred on its node.
    pub fn new(text: &str, style: &TextStyle) -> Result<Self> {
        TextLayout::new(text, style).map(Self::from)
    }

    /// With this point of the text at the node: `[0.5, 1.0]` stands it on the node.
    pub fn anchor(self, anchor: impl Into<Vec2>) -> Self {
        Self { anchor: anchor.into(), ..self }
    }

    /// Moved right and down by this many of its pixels.
    pub fn offset(self, offset: impl Into<Vec2>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// This high in the node's units, so that it shrinks with distance.
    pub fn world_height(self, height: f32) -> Self {
        Self { world_scale: Some(height / self.layout.size().y), ..self }
    }

    /// Lying in the node's XY plane, like a sign.
    pub fn fixed(self) -> Self {
        Self { faces_camera: false, ..self }
    }

    /// With an outline this wide.
    pub fn outline(self, color: Color, width: f32) -> Self {
        Self { outline: Some((color, width)), ..self }
    }

    /// With a soft shadow at this offset.
    pub fn shadow(self, color: Color, offset: impl Into<Vec2>) -> Self {
        Self { shadow: Some((color, offset.into())), ..self }
    }

    /// Never hidden by what is in front of it.
    pub fn on_top(self) -> Self {
        Self { depth_test: false, ..self }
    }

    /// From the node to the layout's top left.
    pub(crate) fn origin(&self) -> Vec2 {
        let lines = self.layout.0.read().extent();
        self.offset - lines.min - lines.size() * self.anchor
    }

    /// All that it may cover, from the node, with room for glyphs that overhang their lines.
    pub(crate) fn reach(&self) -> Rect {
        let laid = self.layout.0.read();
        let overhang = laid.runs.iter().map(|run| run.size / 2.0).fold(0.0, f32::max)
            + self.shadow.map_or(0.0, |(_, offset)| offset.length());
        Rect::at(self.origin() + laid.extent().min, laid.size).grown(overhang)
    }

    /// In the node's space. A label that keeps its size on screen has none in the world.
    pub(crate) fn extent(&self) -> Extent {
        let (reach, scale) = (self.reach(), self.world_scale.unwrap_or(0.0));
        let half_size = reach.min.abs().max(reach.max.abs()) * scale.abs();
        let radius = half_size.length();
        Extent {
            center: glam::Vec3::ZERO,
            half_size: if self.faces_camera {
                glam::Vec3::splat(radius)
            } else {
                half_size.extend(0.0)
            },
            radius,
        }
    }
}

impl From<TextLayout> for Label {
    fn from(layout: TextLayout) -> Self {
        let (anchor, offset) = (Vec2::splat(0.5), Vec2::ZERO);
        Self {
            layout,
            anchor,
            offset,
            world_scale: None,
            faces_camera: true,
            outline: None,
            shadow: None,
            depth_test: true,
        }
    }
}
