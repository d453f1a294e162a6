use super::{Button, Event};
use crate::{Canvas, Color, NodeId, NodeRef, Path, Projector, Ray, Rect, Result, Scene, Stroke};
use glam::{DAffine3, DQuat, DVec3, Quat, Vec2, Vec3};
use std::f64::consts::TAU;

/// These two are in logical pixels.
const LENGTH: f64 = 90.0;
const GRIP: f32 = 9.0;
/// The handle in the middle. The others are the axes.
const CENTER: usize = 3;
/// A handle that is nearer to edge-on than this cosine cannot be dragged with any control, and is left out.
const EDGE_ON: f64 = 0.12;

/// What a [`Gizmo`] does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GizmoMode {
    /// Along the world's axes, or across the screen.
    #[default]
    Move,
    /// About the world's axes.
    Rotate,
    /// Along the node's own axes, or all alike.
    Scale,
}

/// Handles that move, turn or scale a node about the middle of its bounds. They keep their size on the screen.
///
/// ```
/// use ashglow::{Button, Camera, Event, Gizmo, Node, Projector, Rect, Scene};
///
/// let (mut scene, mut gizmo) = (Scene::new(), Gizmo::default());
/// let node = scene.add(Node::new());
/// let camera = Camera::orthographic(2.0).look_at([0.0, 0.0, 5.0], [0.0; 3]);
/// let projector = Projector::new(camera, Rect::new(0.0, 0.0, 200.0, 200.0));
/// for event in [Event::Pressed(Button::Left, [150.0, 100.0].into()), Event::Moved([175.0, 90.0].into())] {
///     gizmo.handle(&event, &projector, &mut scene, node)?;
/// }
/// assert_eq!(scene.node(node)?.translation(), [0.25, 0.0, 0.0].into());
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Gizmo {
    /// What it does.
    pub mode: GizmoMode,
    hovered: Option<usize>,
    grab: Option<Grab>,
}

/// Where the handles are in the world.
#[derive(Clone, Copy, Debug)]
struct Rig {
    mode: GizmoMode,
    pivot: DVec3,
    axes: [DVec3; 3],
}

/// How things stood when a drag began.
#[derive(Clone, Copy, Debug)]
struct Grab {
    node: NodeId,
    rig: Rig,
    handle: usize,
    at: Vec2,
    local: (Vec3, Quat, Vec3),
    to_parent: DAffine3,
    /// From the node to the pivot, in the parent's space.
    arm: DVec3,
}

impl Rig {
    fn of(mode: GizmoMode, node: NodeRef) -> Self {
        let transform = node.world_transform();
        let own = |axis: DVec3| transform.transform_vector3(axis).normalize_or(axis);
        let axes = if mode == GizmoMode::Scale { DVec3::AXES.map(own) } else { DVec3::AXES };
        Self {
            mode,
            pivot: node.world_bounds().map_or(transform.translation, |it| it.center()),
            axes,
        }
    }

    /// The points of a handle's line on the screen, if it can be used from there.
    fn outline(&self, handle: usize, projector: &Projector) -> Option<Vec<Vec2>> {
        let center = projector.project(self.pivot)?;
        let Some(&axis) = self.axes.get(handle) else {
            return (self.mode != GizmoMode::Rotate).then(|| vec![center; 2]);
        };
        let (length, sight) = (
            projector.pixel_size(projector.depth(self.pivot)) * LENGTH,
            projector.ray(center).direction,
        );
        if self.mode == GizmoMode::Rotate {
            let spoke = |step| {
                DQuat::from_axis_angle(axis, f64::from(step) / 48.0 * TAU)
                    * axis.any_orthonormal_vector()
            };
            let ring = (0..=48).map(|step| projector.project(self.pivot + spoke(step) * length));
            (axis.dot(sight).abs() > EDGE_ON).then(|| ring.collect())?
        } else {
            let shaft = [0.2, 1.0]
                .into_iter()
                .map(|share| projector.project(self.pivot + axis * length * share));
            (axis.cross(sight).length() > EDGE_ON).then(|| shaft.collect())?
        }
    }

    fn handle_at(&self, position: Vec2, projector: &Projector) -> Option<usize> {
        let apart = |ends: &[Vec2]| {
            let (along, offset) = (ends[1] - ends[0], position - ends[0]);
            offset.distance(
                along * (offset.dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0),
            )
        };
        let distance =
            |handle| self.outline(handle, projector)?.windows(2).map(apart).reduce(f32::min);
        let near = (0..=CENTER)
            .filter_map(|handle| Some((distance(handle).filter(|&it| it <= GRIP)?, handle)));
        near.min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|it| it.1)
            .filter(|_| projector.rect().contains(position))
    }
}

impl Grab {
    /// The node's translation, rotation and scale with the pointer at `to`.
    fn dragged(&self, to: Vec2, projector: &Projector) -> (Vec3, Quat, Vec3) {
        let (Rig { mode, pivot, axes }, (translation, rotation, scale)) = (self.rig, self.local);
        let (axis, ends) = (axes.get(self.handle).copied(), [self.at, to]);
        // How far along an axis it passes nearest to the line of sight.
        let along = |axis: DVec3| {
            ends.map(|at| {
                let Ray { origin, direction } = projector.ray(at);
                let across = axis.reject_from_normalized(direction);
                (origin - pivot).dot(across) / across.length_squared()
            })
        };
        match mode {
            GizmoMode::Move => {
                let [from, to] = match axis {
                    Some(axis) => along(axis).map(|it| axis * it),
                    None => ends.map(|at| projector.unproject(at, projector.depth(pivot))),
                };
                (
                    translation + self.to_parent.transform_vector3(to - from).as_vec3(),
                    rotation,
                    scale,
                )
            }
            GizmoMode::Rotate => {
                let axis = axis.unwrap_or(DVec3::Y);
                let [from, to] = ends.map(|at| {
                    let Ray { origin, direction } = projector.ray(at);
                    origin - pivot + direction * (pivot - origin).dot(axis) / direction.dot(axis)
                });
                let angle = from.cross(to).dot(axis).atan2(from.dot(to))
                    * self.to_parent.matrix3.determinant().signum();
                let turn = DQuat::from_axis_angle(
                    self.to_parent.transform_vector3(axis).normalize_or(axis),
                    angle,
                );
                (
                    translation + (self.arm - turn * self.arm).as_vec3(),
                    (turn.as_quat() * rotation).normalize(),
                    scale,
                )
            }
            GizmoMode::Scale => {
                let factors = match axis.map(along) {
                    Some([from, to]) => {
                        Vec3::ONE + Vec3::AXES[self.handle] * ((to / from).max(0.01) as f32 - 1.0)
                    }
                    None => Vec3::splat(((to - self.at).dot(Vec2::new(1.0, -1.0)) / 150.0).exp()),
                };
                let arm = self.arm.as_vec3();
                (
                    translation + arm - rotation * (factors * (rotation.inverse() * arm)),
                    rotation,
                    scale * factors,
                )
            }
        }
    }
}

impl Gizmo {
    /// Changes `node` as the event says, and returns whether it used the event.
    pub fn handle(
        &mut self,
        event: &Event,
        projector: &Projector,
        scene: &mut Scene,
        node: NodeId,
    ) -> Result<bool> {
        self.grab.take_if(|grab| grab.node != node);
        let it = scene.node(node)?;
        match (event, self.grab) {
            (&Event::Moved(to), Some(grab)) => {
                let (translation, rotation, scale) = grab.dragged(to, projector);
                if translation.is_finite() && rotation.is_finite() && scale.is_finite() {
                    scene
                        .node_mut(node)?
                        .set_translation(translation)
                        .set_rotation(rotation)
                        .set_scale(scale);
                }
                Ok(true)
            }
            (&Event::Moved(to), None) => {
                let hovered = Rig::of(self.mode, it).handle_at(to, projector);
                Ok(std::mem::replace(&mut self.hovered, hovered) != hovered)
            }
            (&Event::Pressed(Button::Left, at), None) => {
                let (rig, to_parent) = (
                    Rig::of(self.mode, it),
                    it.parent().map_or(DAffine3::IDENTITY, |it| it.world_transform().inverse()),
                );
                let (local, arm) = (
                    (it.translation(), it.rotation(), it.scale()),
                    to_parent.transform_vector3(rig.pivot - it.world_transform().translation),
                );
                self.hovered = rig.handle_at(at, projector);
                self.grab = self.hovered.map(|handle| Grab {
                    node,
                    rig,
                    handle,
                    at,
                    local,
                    to_parent,
                    arm,
                });
                Ok(self.grab.is_some())
            }
            (Event::Released(Button::Left, _) | Event::FocusLost, _) => {
                Ok(self.grab.take().is_some())
            }
            _ => Ok(false),
        }
    }

    /// Whether a handle is being dragged.
    pub fn is_dragging(&self) -> bool {
        self.grab.is_some()
    }

    /// Draws the handles of `node`, within the projector's rectangle.
    pub fn draw(&self, canvas: &mut Canvas, projector: &Projector, node: NodeRef) {
        let held = self.grab.filter(|grab| grab.rig.mode != GizmoMode::Move);
        let rig = held.map_or_else(|| Rig::of(self.mode, node), |grab| grab.rig);
        canvas.push().clip(projector.rect());
        for (handle, points) in
            (0..=CENTER).filter_map(|handle| Some((handle, rig.outline(handle, projector)?)))
        {
            let color = match self.hovered == Some(handle) {
                true => Color::hex(0xffe066),
                false => Color::AXES.get(handle).copied().unwrap_or(Color::WHITE),
            };
            let (tip, way) = (points[1], (points[1] - points[0]).normalize_or_zero());
            canvas.stroke(&Path::through(points), &Stroke::new(3.0), color);
            match rig.mode {
                GizmoMode::Rotate => continue,
                GizmoMode::Scale => canvas.rect(Rect::at(tip, Vec2::ZERO).grown(6.0), color),
                GizmoMode::Move if handle == CENTER => canvas.circle(tip, 6.0, color),
                GizmoMode::Move => {
                    let base = tip - way * 8.0;
                    canvas.fill(
                        &Path::through([
                            tip + way * 8.0,
                            base + way.perp() * 6.5,
                            base - way.perp() * 6.5,
                        ])
                        .close(),
                        color,
                    )
                }
            };
        }
        canvas.pop();
    }
}
