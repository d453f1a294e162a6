//! A file as a subject.

use crate::shot::{Shot, Subject, fit_cameras};
use ashglow::{Camera, Destination, Eye, Frame, Scene};

pub struct Model {
    scene: Scene,
    eye: Eye,
}

impl Model {
    pub fn new(mut scene: Scene) -> Self {
        fit_cameras(&mut scene);
        let eye = scene.first_camera().map_or_else(|| Camera::framing(&scene).into(), Eye::from);
        Self { scene, eye }
    }
}

impl Subject for Model {
    fn scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }

    fn is_animated(&self) -> bool {
        false
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        frame.draw(to, shot.view(&self.scene, self.eye));
    }
}
