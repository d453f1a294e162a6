use ashglow::glam::{DVec3, Quat, Vec2, Vec3};
use ashglow::*;

const VIEWPORT: Rect = Rect::new(100.0, 50.0, 400.0, 300.0);

fn drag(button: Button, from: Vec2, to: Vec2) -> [Event; 4] {
    [
        Event::Pressed(button, from),
        Event::Moved(from.midpoint(to)),
        Event::Moved(to),
        Event::Released(button, to),
    ]
}

fn cameras() -> [Camera; 2] {
    [Camera::perspective(50.0), Camera::orthographic(6.0)]
        .map(|lens| lens.look_at([3.0, 4.0, 8.0], [0.0; 3]))
}

#[test]
fn what_is_under_the_pointer_stays_there_through_a_zoom_a_pan_and_a_pinch() {
    let (from, to) = (Vec2::new(180.0, 300.0), Vec2::new(420.0, 90.0));
    for camera in cameras() {
        let wheel = vec![Event::Wheel { position: from, notches: Vec2::Y * 2.0 }];
        let pinch = vec![Event::Pinch { position: to, shift: to - from, factor: 0.5 }];
        for (events, end, zoom) in
            [(wheel, from, 1.44), (drag(Button::Right, from, to).into(), to, 1.0), (pinch, to, 0.5)]
        {
            let (mut orbit, mut flat, before) = (
                Orbit::new(camera, [0.0; 3]),
                PanZoom::new(camera),
                Projector::new(camera, VIEWPORT),
            );
            let (point, size) =
                (before.unproject(from, orbit.distance), before.pixel_size(orbit.distance));
            events.iter().for_each(|event| {
                _ = (orbit.handle(event, VIEWPORT), flat.handle(event, VIEWPORT))
            });
            for after in [orbit.camera, flat.camera].map(|it| Projector::new(it, VIEWPORT)) {
                assert!(after.project(point).unwrap().distance(end) < 0.01);
                assert!((size / after.pixel_size(after.depth(point)) - zoom).abs() < 1e-4);
            }
        }
    }
}

#[test]
fn an_orbit_keeps_its_target_and_stops_at_the_poles() {
    let (mut orbit, middle) = (
        Orbit::new(Camera::perspective(50.0).look_at([0.0, 0.0, 5.0], [0.0; 3]), [0.0; 3]),
        VIEWPORT.center(),
    );
    for (step, place) in
        [([-150.0, 0.0], DVec3::X), ([0.0, 900.0], DVec3::Y), ([0.0, -150.0], DVec3::X)]
    {
        drag(Button::Left, middle, middle + Vec2::from(step))
            .iter()
            .for_each(|event| _ = orbit.handle(event, VIEWPORT));
        assert!(
            orbit.camera.position.distance(place * 5.0) < 1e-4 && orbit.target().length() < 1e-4,
            "{orbit:?}"
        );
    }
    assert!(
        drag(Button::Left, Vec2::ZERO, middle).iter().all(|event| !orbit.handle(event, VIEWPORT))
    );
    orbit.frame(Bounds { min: DVec3::splat(8.0), max: DVec3::splat(10.0) });
    assert!(orbit.target().distance(DVec3::splat(9.0)) < 1e-4);
}

#[test]
fn flying_goes_on_until_the_key_or_the_focus_is_let_go() {
    let mut fly = Fly::new(Camera::perspective(50.0).look_at([0.0; 3], DVec3::X), 2.0);
    for end in [Event::KeyUp(Key::Character('w')), Event::FocusLost] {
        fly.handle(&Event::KeyDown(Key::Character('w'), Modifiers::default()), VIEWPORT);
        assert!(fly.advance(1.5));
        fly.handle(&end, VIEWPORT);
        assert!(!fly.advance(1.5));
    }
    assert!(fly.camera.position.distance(DVec3::X * 6.0) < 1e-5);
}

#[test]
fn the_gizmo_works_in_the_world_under_a_turned_and_mirrored_parent() {
    for (projector, mode) in cameras().into_iter().flat_map(|it| {
        [GizmoMode::Move, GizmoMode::Rotate, GizmoMode::Scale]
            .map(|mode| (Projector::new(it, VIEWPORT), mode))
    }) {
        let (mut scene, mut gizmo, mut off_center) =
            (Scene::new(), Gizmo::default(), Mesh::cuboid([1.0; 3]).data());
        off_center.positions.iter_mut().for_each(|it| it.x += 0.5);
        let parent = scene.add(
            Node::new()
                .rotated(Quat::from_rotation_y(std::f32::consts::FRAC_PI_2))
                .stretched([-2.0, 2.0, 2.0]),
        );
        let node = scene
            .add_child(
                parent,
                Node::mesh(&Mesh::new(off_center).unwrap(), &Material::lit(Color::WHITE)),
            )
            .unwrap();
        // The node's own X is the world's Z.
        let (pivot, diagonal) = (DVec3::Z, DVec3::new(1.0, 0.0, 1.0).normalize());
        let arm = projector.pixel_size(projector.depth(pivot)) * 90.0;
        let (from, to, origin, x_axis) = match mode {
            GizmoMode::Move => {
                (DVec3::X * arm, DVec3::X * (arm + 0.7), DVec3::X * 0.7, Vec3::Z * 2.0)
            }
            GizmoMode::Rotate => (
                diagonal * arm,
                diagonal.with_z(-diagonal.z),
                DVec3::new(-1.0, 0.0, 1.0),
                Vec3::X * 2.0,
            ),
            GizmoMode::Scale => {
                (DVec3::Z * arm, DVec3::Z * arm * 1.5, DVec3::Z * -0.5, Vec3::Z * 3.0)
            }
        };
        gizmo.mode = mode;
        let [from, to] = [from, to].map(|it| projector.project(pivot + it).unwrap());
        assert!(
            drag(Button::Left, from, to)
                .iter()
                .all(|event| gizmo.handle(event, &projector, &mut scene, node).unwrap())
        );
        let transform = scene.node(node).unwrap().world_transform();
        assert!(
            transform.translation.distance(origin)
                + transform.matrix3.x_axis.distance(x_axis.into())
                < 1e-3,
            "{mode:?}: {transform}"
        );
    }
}

#[test]
fn a_drag_stays_in_its_viewport_until_every_button_is_up() {
    let (mut router, viewports) = (Router::default(), [Rect::new(0.0, 0.0, 50.0, 50.0)]);
    let (inside, outside) = (Vec2::splat(9.0), Vec2::splat(90.0));
    for event in [
        Event::Pressed(Button::Right, inside),
        Event::Pressed(Button::Left, inside),
        Event::Released(Button::Right, inside),
        Event::Released(Button::Left, outside),
    ] {
        assert_eq!(router.route(&event, &viewports), Some(0));
    }
    assert_eq!(router.route(&Event::Moved(outside), &viewports), None);
}
