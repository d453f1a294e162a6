//! A small, flat stage: a camera that sees -1 to 1 on both axes, and cards to put in front of it.

pub use ashglow::glam::{DVec3, Quat, Vec2, Vec3, Vec4};
pub use ashglow::image::{Rgba, RgbaImage};
pub use ashglow::*;
pub use ashglow_testkit::*;
use std::sync::LazyLock;

pub const RED: Color = Color::hex(0xff0000);
pub const GREEN: Color = Color::hex(0x00ff00);
pub const BLUE: Color = Color::hex(0x0000ff);
pub const WHITE: Color = Color::WHITE;
pub const BLACK: Color = Color::BLACK;

pub const SIDE: u32 = 32;
pub const MIDDLE: [u32; 2] = [SIDE / 2; 2];

pub fn front() -> Camera {
    Camera::orthographic(2.0).look_at([0.0, 0.0, 10.0], [0.0; 3])
}

pub fn view(scene: &Scene) -> View<'_> {
    View::new(scene, front()).background(BLACK)
}

/// A quad that fills the picture.
pub fn card(material: &Material) -> Node {
    Node::mesh(&Mesh::quad(2.0, 2.0), material)
}

pub fn plain_card(color: Color, z: f32) -> Node {
    card(&Material::unlit(color)).at([0.0, 0.0, z])
}

pub fn scene_of(nodes: impl IntoIterator<Item = Node>) -> Scene {
    let mut scene = Scene::new();
    nodes.into_iter().for_each(|node| _ = scene.add(node));
    scene
}

pub fn showing(texture: &Texture) -> Material {
    Material::unlit(WHITE).with_texture(texture)
}

pub fn texture_of(width: u32, texels: &[Color]) -> Texture {
    Texture::new(RgbaImage::from_fn(width, texels.len() as u32 / width, |x, y| {
        Rgba(texels[(y * width + x) as usize].into())
    }))
}

/// Draws one frame to a fresh target, without antialiasing.
pub fn paint(
    renderer: &mut Renderer,
    size: [u32; 2],
    draw: impl FnOnce(&mut Frame, &RenderTarget),
) -> (RgbaImage, Stats) {
    let target = RenderTarget::new(size);
    let mut frame = renderer.frame();
    draw(&mut frame, &target);
    let outcome = frame.finish().unwrap();
    assert!(!outcome.draw_again && !outcome.targets_lost, "the device failed");
    (renderer.read(&target).unwrap(), outcome.stats)
}

pub fn shoot_with_stats(renderer: &mut Renderer, view: View) -> (RgbaImage, Stats) {
    paint(renderer, [SIDE; 2], |frame, target| frame.draw(target, view))
}

pub fn shoot(renderer: &mut Renderer, view: View) -> RgbaImage {
    shoot_with_stats(renderer, view).0
}

/// Fails unless the middle of the picture is this colour, give or take rounding.
#[track_caller]
pub fn assert_middle(renderer: &mut Renderer, view: View, expected: impl Into<[u8; 4]>) {
    assert_pixel(&shoot(renderer, view), MIDDLE, expected, 1);
}

#[track_caller]
pub fn assert_everywhere(image: &RgbaImage, slack: u8, expected: impl Fn(u32, u32) -> Color) {
    image
        .enumerate_pixels()
        .for_each(|(x, y, _)| assert_pixel(image, [x, y], expected(x, y), slack));
}

/// Where the centre of a pixel is on the stage.
pub fn place_of(x: u32, y: u32) -> Vec3 {
    Vec3::new(x as f32 + 0.5 - 16.0, 16.0 - 0.5 - y as f32, 0.0) / 16.0
}

static DARK: LazyLock<Environment> = LazyLock::new(|| Environment::uniform(BLACK));

pub fn in_the_dark(scene: &Scene) -> View<'_> {
    view(scene).environment(&DARK)
}

/// A perfect diffuser, which shows lux over pi.
pub fn chalk() -> Material {
    Material::lit(WHITE).with(|it| it.specular = 0.0)
}

/// What the screen shows of this light, which is below the knee of the Khronos PBR Neutral curve.
pub fn shown(light: impl Into<Vec3>) -> Color {
    let light = light.into();
    let darkest = light.min_element();
    let toe = if darkest < 0.08 { darkest - 6.25 * darkest * darkest } else { 0.04 };
    Color::from_linear((light - toe).extend(1.0).into())
}
