use crate::color::{Color, Unrounded};

/// A source of light on a node. It shines down the node's -Z, and the node's scale does not affect it.
///
/// Units are glTF's. At an exposure of 1, a white surface is as bright as the screen under π lux.
///
/// ```
/// use ashglow::{Color, Light, Node, Scene};
///
/// let lamp = Light::spot(40.0, 20.0, 30.0).color(Color::hex(0xffe0b0)).range(12.0);
/// Scene::new().add(Node::light(lamp).at([0.0, 3.0, 2.0]).looking_at([0.0; 3]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Which way it shines.
    pub kind: LightKind,
    /// Multiplies the intensity. Alpha is ignored.
    pub color: Color,
    /// In lux for a directional light, and otherwise in candela.
    pub intensity: f32,
    /// The distance at which it has faded to nothing. With `None` it only falls with the square.
    pub range: Option<f32>,
    /// Whether opaque and masked meshes keep it from what is behind them.
    pub shadows: bool,
    pub(crate) unrounded_color: Unrounded,
}

/// Which way a [`Light`] shines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightKind {
    /// In parallel rays, as the sun does.
    Directional,
    /// Every way.
    Point,
    /// In a cone. The angles are from its axis.
    Spot {
        /// Where it starts to fade.
        inner_degrees: f32,
        /// Where it ends: at most 90.
        outer_degrees: f32,
    },
}

impl Light {
    fn new(kind: LightKind, intensity: f32) -> Self {
        Self {
            kind,
            color: Color::WHITE,
            intensity,
            range: None,
            shadows: false,
            unrounded_color: Unrounded::default(),
        }
    }

    /// White sunlight.
    pub fn directional(lux: f32) -> Self {
        Self::new(LightKind::Directional, lux)
    }

    /// A white bulb.
    pub fn point(candela: f32) -> Self {
        Self::new(LightKind::Point, candela)
    }

    /// A white spotlight that fades between these angles from its axis.
    pub fn spot(candela: f32, inner_degrees: f32, outer_degrees: f32) -> Self {
        Self::new(LightKind::Spot { inner_degrees, outer_degrees }, candela)
    }

    /// In this colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Casting shadows. In one view, four lights can: directional ones, and then the nearest.
    pub fn with_shadows(self) -> Self {
        Self { shadows: true, ..self }
    }

    /// Reaching no farther than this.
    pub fn range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }
}
