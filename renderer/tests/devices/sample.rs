//! A small frame that uses every kind of resource.

pub use ashglow::image::{Rgba, RgbaImage};
pub use ashglow::*;
pub use ashglow_testkit::*;
pub use std::rc::Rc;

pub const SIZE: [u32; 2] = [96, 64];

pub struct Sample {
    scene: Scene,
    inner: Scene,
    monitor: RenderTarget,
    pub mesh: Mesh,
    pub texture: Texture,
}

impl Sample {
    pub fn new() -> Self {
        let texture = Texture::new(RgbaImage::from_fn(8, 8, |x, y| {
            Rgba([x as u8 * 32, y as u8 * 32, 200, 200])
        }));
        let (mesh, monitor) = (Mesh::cuboid([1.0; 3]), RenderTarget::new([16, 16]));
        let (mut scene, mut inner) = (Scene::new(), Scene::new());
        inner.add(Node::mesh(&mesh, &Material::lit(Color::hex(0xff8000))));
        scene.add(
            Node::mesh(&mesh, &Material::unlit(Color::WHITE).with_texture(&monitor.texture()))
                .at([-0.7, 0.0, 0.0]),
        );
        scene.add(
            Node::mesh(&mesh, &Material::lit(Color::WHITE).with_texture(&texture).two_sided())
                .at([0.7, 0.0, 0.0]),
        );
        Self { scene, inner, monitor, mesh, texture }
    }

    pub fn draw<'a>(&self, frame: &mut Frame, to: impl Into<Destination<'a>>) {
        let to = to.into();
        frame.draw(
            &self.monitor,
            View::new(&self.inner, Camera::framing(&self.inner)).background(Color::WHITE),
        );
        frame.draw(
            to,
            View::new(&self.scene, Camera::framing(&self.scene)).background(Color::hex(0x203040)),
        );
        frame.canvas(to).text("Lost?", [4.0, 2.0], &TextStyle::new(16.0));
    }

    /// One frame, with no second try.
    pub fn frame<'a>(
        &self,
        renderer: &mut Renderer,
        to: impl Into<Destination<'a>>,
    ) -> Result<Outcome> {
        let mut frame = renderer.frame();
        self.draw(&mut frame, to);
        frame.finish()
    }

    pub fn picture(&self, renderer: &mut Renderer, size: [u32; 2]) -> RgbaImage {
        let target = RenderTarget::new(size);
        assert!(!self.frame(renderer, &target).unwrap().draw_again);
        renderer.read(&target).unwrap()
    }
}

/// A renderer on one real device that fails when it is told to.
pub fn faulty(
    tier: BackendChoice,
    options: Options,
    window: Option<&Surface>,
) -> (Renderer, Rc<Faults>) {
    let faults = Rc::default();
    let driver = faulty_driver(tier, &[("faulty", DeviceKind::Software, &faults)]);
    (Renderer::with_drivers(options, vec![driver], window).unwrap(), faults)
}
