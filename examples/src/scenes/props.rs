//! What several scenes share.

use ashglow::glam::{Quat, Vec2, Vec3, vec3};
use ashglow::image::{Rgba, RgbaImage};
use ashglow::{Camera, Canvas, Color, Material, Mesh, Node, Sampler, TextStyle, Texture, Wrap};
use std::f32::consts::TAU;

pub const EMBER: Color = Color::hex(0xff7a33);
pub const GOLD: Color = Color::hex(0xffc861);
pub const TEAL: Color = Color::hex(0x2ec4b6);
pub const SKY: Color = Color::hex(0x4d9de0);
pub const ROSE: Color = Color::hex(0xef476f);
pub const VIOLET: Color = Color::hex(0x9b7ede);
pub const CHALK: Color = Color::hex(0xe9edf3);
pub const MIST: Color = Color::hex(0x9aa7bb);
pub const SLATE: Color = Color::hex(0x3a4354);
pub const PALETTE: [Color; 6] = [EMBER, GOLD, TEAL, SKY, VIOLET, ROSE];

/// A point on a level circle, `turns` of the way round from +Z.
pub fn on_circle(turns: f32, radius: f32, height: f32) -> Vec3 {
    let (sin, cos) = (turns * TAU).sin_cos();
    vec3(sin * radius, height, cos * radius)
}

pub fn turned(turns: f32) -> Quat {
    Quat::from_rotation_y(turns * TAU)
}

/// A camera that keeps a 3:2 picture whole in a window of any shape.
pub fn camera(fov_degrees: f32, eye: impl Into<Vec3>, target: impl Into<Vec3>) -> Camera {
    let mut camera = Camera::perspective(fov_degrees).look_at(eye.into(), target.into());
    camera.lens.min_aspect = 1.5;
    camera
}

/// A white texture whose alpha is a function of the position, from -1 to 1 on each axis.
pub fn stencil(side: u32, alpha: impl Fn(Vec2) -> f32) -> Texture {
    let texel = |x: u32, y: u32| {
        let point = (Vec2::new(x as f32, y as f32) + 0.5) / side as f32 * 2.0 - 1.0;
        Rgba(Color::WHITE.with_alpha(alpha(point)).into())
    };
    Texture::new(RgbaImage::from_fn(side, side, texel))
        .with_sampler(Sampler { wrap: [Wrap::Clamp; 2], ..Sampler::default() })
}

/// A spot of this colour that fades out towards its edge.
pub fn soft_spot(color: Color) -> Material {
    Material::unlit(color)
        .with_texture(&stencil(64, |point| (1.0 - point.length_squared()).max(0.0).powi(3)))
}

/// Makes patches of shade to lay on a floor.
pub fn shadows() -> impl Fn(Vec3, f32) -> Node {
    let (patch, shade) = (
        Mesh::plane(2.0, 2.0),
        soft_spot(Color::BLACK.with_alpha(0.75)).with(|data| data.depth_bias = 2),
    );
    // Whatever else is translucent stands above the floor, so it comes later.
    move |center, radius| Node::mesh(&patch, &shade).at(center).scaled(radius).priority(-1)
}

/// A round stage whose top is at height 0.
pub fn stage(radius: f32) -> Node {
    let slab =
        Node::mesh(&Mesh::cylinder(radius, 0.3), &Material::lit(SLATE).with_finish(0.0, 0.8));
    slab.at([0.0, -0.15, 0.0])
}

/// A tube that winds twice round a ring and three times through it, standing upright.
pub fn knot() -> Mesh {
    let spine = |turns: f32| {
        let (around, through) = (2.0 * turns * TAU, 3.0 * turns * TAU);
        Vec2::from_angle(around).perp().extend(0.0) * (1.0 + 0.45 * through.cos())
            + Vec3::Z * 0.5 * through.sin()
    };
    Mesh::parametric([240, 24], |uv| {
        let (center, along) =
            (spine(uv.x), (spine(uv.x + 0.001) - spine(uv.x - 0.001)).normalize());
        let normal = Quat::from_axis_angle(along, uv.y * TAU) * along.cross(Vec3::Z).normalize();
        (center + normal * 0.27, normal)
    })
}

/// A heading at the top left, and a line under it.
pub fn title(canvas: &mut Canvas, heading: &str, line: &str) {
    canvas.text(heading, [32.0, 24.0], &TextStyle::new(34.0).color(CHALK));
    canvas.text(line, [33.0, 70.0], &TextStyle::new(16.0).color(MIST));
}
