//! Camera controllers. Each takes events with its viewport's rectangle, and says whether it used them.

use super::{Button, Event, Key};
use crate::{Bounds, Camera, Projection, Projector, Rect, Scene};
use glam::{DVec3, Quat, Vec2, Vec3};
use std::f32::consts::{FRAC_PI_2, PI};

const ZOOM_PER_NOTCH: f32 = 1.2;

/// A button that went down in the viewport, and where the pointer last was.
#[derive(Clone, Copy, Debug, Default)]
struct Drag(Option<(Button, Vec2)>);

impl Drag {
    /// The button and the step, if the event moves a drag on.
    fn follow(&mut self, event: &Event, viewport: Rect) -> Option<(Button, Vec2)> {
        match (event, self.0) {
            (&Event::Pressed(button, at), None) if viewport.contains(at) => {
                self.0 = Some((button, at))
            }
            (&Event::Moved(to), Some((button, from))) => {
                self.0 = Some((button, to));
                return Some((button, to - from));
            }
            (&Event::Released(button, _), Some((held, _))) if button == held => self.0 = None,
            (Event::FocusLost, _) => self.0 = None,
            _ => {}
        }
        None
    }
}

/// Turns about the world's Y, and tips no further than straight up or down. The viewport's height is half a turn.
fn turned(rotation: Quat, step: Vec2, viewport: Rect) -> Quat {
    let [yaw, tip] = (-step * PI / viewport.size().y.max(1.0)).to_array();
    let pitch = (rotation * Vec3::NEG_Z).y.atan2((rotation * Vec3::Y).y);
    let tip = (pitch + tip).clamp(-FRAC_PI_2, FRAC_PI_2) - pitch;
    (Quat::from_rotation_y(yaw) * rotation * Quat::from_rotation_x(tip)).normalize()
}

/// Circles a point. The left button turns, the others pan, and the wheel or a pinch zooms to the pointer.
///
/// ```
/// use ashglow::{Event, Orbit, Rect, Scene, View};
///
/// let scene = Scene::new();
/// let mut orbit = Orbit::framing(&scene);
/// let wheel = Event::Wheel { position: [40.0, 30.0].into(), notches: [0.0, 1.0].into() };
/// assert!(orbit.handle(&wheel, Rect::new(0.0, 0.0, 640.0, 480.0)));
/// let view = View::new(&scene, orbit.camera);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Orbit {
    /// Perspective or orthographic.
    pub camera: Camera,
    /// How far ahead of it the point is that it circles.
    pub distance: f64,
    drag: Drag,
}

impl Orbit {
    /// It circles the point of the camera's line of sight that is level with `target`.
    pub fn new(camera: Camera, target: impl Into<DVec3>) -> Self {
        let offset = target.into() - camera.position;
        let depth = offset.dot((camera.rotation * Vec3::NEG_Z).into());
        let distance = [depth, offset.length()].into_iter().find(|&it| it > 0.0).unwrap_or(1.0);
        Self { camera, distance, drag: Drag::default() }
    }

    /// From [`Camera::framing`], about the middle of the scene.
    pub fn framing(scene: &Scene) -> Self {
        Self::new(Camera::framing(scene), scene.bounds().map_or(DVec3::ZERO, |it| it.center()))
    }

    /// What it circles.
    pub fn target(&self) -> DVec3 {
        self.camera.position + (self.camera.rotation * Vec3::NEG_Z).as_dvec3() * self.distance
    }

    /// Faces the same way, but fills the picture with `bounds`, and circles those.
    pub fn frame(&mut self, bounds: Bounds) {
        *self = Self::new(self.camera.fitted_to(bounds), bounds.center());
    }

    /// Whether it used the event.
    pub fn handle(&mut self, event: &Event, viewport: Rect) -> bool {
        self.steer(event, viewport, true)
    }

    fn steer(&mut self, event: &Event, viewport: Rect, may_turn: bool) -> bool {
        match (self.drag.follow(event, viewport), event) {
            (Some((Button::Left, step)), _) if may_turn => {
                let target = self.target();
                self.camera.rotation = turned(self.camera.rotation, step, viewport);
                self.camera.position += target - self.target();
            }
            (Some((_, step)), &Event::Moved(to)) => self.carry(to - step, to, 1.0, viewport),
            (_, &Event::Wheel { position, notches }) if viewport.contains(position) => {
                self.carry(position, position, ZOOM_PER_NOTCH.powf(notches.y), viewport)
            }
            (_, &Event::Pinch { position, shift, factor }) if viewport.contains(position) => {
                self.carry(position - shift, position, factor, viewport)
            }
            _ => return false,
        }
        true
    }

    /// Magnifies, and moves so that what was at one place on the screen is at another.
    fn carry(&mut self, from: Vec2, to: Vec2, zoom: f32, viewport: Rect) {
        let (before, under) =
            (*self, |it: &Self, at| Projector::new(it.camera, viewport).unproject(at, it.distance));
        let size = match &mut self.camera.lens.projection {
            Projection::Perspective { .. } => {
                self.distance /= f64::from(zoom);
                self.distance
            }
            Projection::Orthographic { height } => {
                *height /= zoom;
                f64::from(*height)
            }
        };
        self.camera.position += under(&before, from) - under(self, to);
        if !(1e-12..1e15).contains(&size) || !self.camera.position.is_finite() {
            *self = before;
        }
    }
}

/// A camera that never turns, for a plan or a 2D picture. Any button pans, and the wheel or a pinch zooms
/// to the pointer. A resize shows more or less at the sides, and never stretches the picture.
#[derive(Clone, Copy, Debug)]
pub struct PanZoom {
    /// Usually orthographic.
    pub camera: Camera,
    drag: Drag,
}

impl PanZoom {
    /// From this camera.
    pub fn new(camera: Camera) -> Self {
        Self { camera, drag: Drag::default() }
    }

    /// Whether it used the event.
    pub fn handle(&mut self, event: &Event, viewport: Rect) -> bool {
        let mut orbit = Orbit { drag: self.drag, ..Orbit::new(self.camera, DVec3::ZERO) };
        let is_used = orbit.steer(event, viewport, false);
        (self.camera, self.drag) = (orbit.camera, orbit.drag);
        is_used
    }
}

/// Flies through a scene. A drag looks round. W, A, S and D or the arrows move, Q and E sink and rise, and
/// the wheel changes the speed.
#[derive(Clone, Debug)]
pub struct Fly {
    /// Where it is now.
    pub camera: Camera,
    /// In the scene's units a second.
    pub speed: f32,
    drag: Drag,
    held: Vec<Key>,
}

fn heading(key: Key) -> Option<Vec3> {
    Some(match key {
        Key::Character('w') | Key::Up => Vec3::NEG_Z,
        Key::Character('s') | Key::Down => Vec3::Z,
        Key::Character('a') | Key::Left => Vec3::NEG_X,
        Key::Character('d') | Key::Right => Vec3::X,
        Key::Character('q') => Vec3::NEG_Y,
        Key::Character('e') => Vec3::Y,
        _ => return None,
    })
}

impl Fly {
    /// From this camera.
    pub fn new(camera: Camera, speed: f32) -> Self {
        Self { camera, speed, drag: Drag::default(), held: vec![] }
    }

    /// Whether it used the event.
    pub fn handle(&mut self, event: &Event, viewport: Rect) -> bool {
        match (self.drag.follow(event, viewport), event) {
            (Some((_, step)), _) => {
                self.camera.rotation = turned(self.camera.rotation, step / 2.0, viewport)
            }
            (_, &Event::KeyDown(key, with)) if heading(key).is_some() && !with.command => {
                self.held.push(key)
            }
            (_, Event::KeyUp(key)) if self.held.contains(key) => {
                self.held.retain(|held| held != key)
            }
            (_, Event::FocusLost) => self.held.clear(),
            (_, &Event::Wheel { position, notches }) if viewport.contains(position) => {
                self.speed = (self.speed * ZOOM_PER_NOTCH.powf(notches.y)).clamp(1e-12, 1e15)
            }
            _ => return false,
        }
        true
    }

    /// Moves as the held keys say. It returns whether any is held, and so whether to ask for another frame.
    pub fn advance(&mut self, seconds: f32) -> bool {
        let way: Vec3 = self.held.iter().copied().filter_map(heading).sum();
        self.camera.position +=
            (self.camera.rotation * way.normalize_or_zero() * self.speed * seconds).as_dvec3();
        !self.held.is_empty()
    }
}
