//! The viewer's four cameras, and its grid.

use crate::shot::camera_of;
use ashglow::glam::{DVec3, Vec2};
use ashglow::{
    Bounds, Camera, Color, Event, Eye, Material, Node, NodeId, Orbit, PanZoom, Rect, Scene, Sketch,
};

pub const NAMES: [&str; 4] = ["Free", "Top", "Front", "Side"];

pub struct Views {
    orbit: Orbit,
    /// The scene's camera that the first view looks through, until it is steered.
    pub riding: Option<NodeId>,
    flat: [PanZoom; 3],
    pub guides: Scene,
}

impl Views {
    pub fn new(scene: &Scene, eye: Eye) -> Self {
        let bounds = scene.bounds().unwrap_or(Bounds { min: DVec3::NEG_ONE, max: DVec3::ONE });
        let (orbit, riding) = match eye {
            Eye::Camera(camera) => (Orbit::new(camera, bounds.center()), None),
            Eye::Node(node) => (Orbit::framing(scene), Some(node)),
        };
        let flat = [DVec3::Y, DVec3::Z, DVec3::X].map(|from| {
            PanZoom::new(fitted(Camera::orthographic(1.0).look_at(from, DVec3::ZERO), bounds))
        });
        Self { orbit, riding, flat, guides: grid_under(bounds) }
    }

    pub fn camera(&self, index: usize, scene: &Scene) -> Camera {
        match index {
            0 => self.riding.and_then(|node| camera_of(scene, node)).unwrap_or(self.orbit.camera),
            _ => self.flat[index - 1].camera,
        }
    }

    pub fn steer(&mut self, index: usize, event: &Event, rect: Rect, scene: &Scene) -> bool {
        if index > 0 {
            return self.flat[index - 1].handle(event, rect);
        }
        let own = (self.orbit.camera, self.orbit.distance);
        if self.riding.is_some() {
            let Orbit { camera, distance, .. } =
                Orbit::new(self.camera(0, scene), self.orbit.target());
            (self.orbit.camera, self.orbit.distance) = (camera, distance);
        }
        let is_used = self.orbit.handle(event, rect);
        self.riding.take_if(|_| is_used);
        if self.riding.is_some() {
            (self.orbit.camera, self.orbit.distance) = own;
        }
        is_used
    }

    pub fn frame(&mut self, bounds: Bounds) {
        self.riding = None;
        self.orbit.frame(bounds);
        self.flat.iter_mut().for_each(|it| it.camera = it.camera.fitted_to(bounds));
    }
}

/// A flat view shows what is behind its camera too, so that framing one part cuts no other away.
fn fitted(camera: Camera, bounds: Bounds) -> Camera {
    let reach = bounds.size().length().max(1e-6) as f32 * 100.0;
    camera.fitted_to(bounds).clipped(-reach, reach)
}

pub fn rects(area: Rect, is_split: bool) -> Vec<Rect> {
    let quarter =
        |[x, y]: [f32; 2]| Rect::at(area.min + area.size() * Vec2::new(x, y), area.size() / 2.0);
    if is_split {
        [[0.0, 0.0], [0.5, 0.0], [0.0, 0.5], [0.5, 0.5]].map(quarter).into()
    } else {
        vec![area]
    }
}

fn grid_under(bounds: Bounds) -> Scene {
    let reach = bounds.size().max_element().max(1e-6);
    let cell = 10_f64.powf((reach / 2.0).log10().floor());
    let (mut sketch, mut scene) = (Sketch::new(), Scene::new());
    sketch
        .material(&Material::line(Color::hex(0x9aa7bb).with_alpha(0.25), 1.0))
        .grid(cell as f32, (reach / cell).ceil() as u16);
    let origin = ((bounds.center() / cell).round() * cell).with_y(bounds.min.y);
    scene.add(Node::meshes(sketch.finish().unwrap_or_default()).origin(origin));
    scene
}
