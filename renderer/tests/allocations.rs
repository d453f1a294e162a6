//! A warm frame allocates nothing. This is a program of its own, since it replaces the allocator.

use ashglow::glam::{Quat, Vec3, Vec4};
use ashglow::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_warm_frame_allocates_nothing() {
    let (target, monitor) = (RenderTarget::new([64, 64]), RenderTarget::new([16, 16]));
    let (cube, style) = (Mesh::cuboid([0.1; 3]), TextStyle::new(12.0));
    let looks =
        [Material::lit(Color::WHITE), Material::unlit(Color::WHITE.with_alpha(0.5)).two_sided()];
    let mut scene = Scene::new();
    let spinner = scene.add(Node::new().origin([1.0, 0.0, 0.0]));
    let group = scene.add_child(spinner, Node::new().sorting(Sorting::TreeOrder)).unwrap();
    for i in 0..1000 {
        let parent = if i % 7 == 0 { group } else { spinner };
        scene
            .add_child(parent, Node::mesh(&cube, &looks[i % 2]).at(Vec3::Y * (i as f32 / 1000.0)))
            .unwrap();
    }
    scene.add(
        Node::mesh(&cube, &Material::unlit(Color::WHITE).with_texture(&monitor.texture()))
            .layers(Layers::only(1)),
    );
    for i in 0..20 {
        scene.add_child(spinner, Node::light(Light::point(1.0)).at(Vec3::X * i as f32)).unwrap();
    }
    let mut bent = cube.data();
    (bent.joints, bent.weights) = (vec![[0; 4]; 24], vec![Vec4::X; 24]);
    bent.morph_targets.push(MorphTarget { positions: vec![Vec3::X; 24], ..Default::default() });
    let bent = scene.add(Node::mesh(&Mesh::new(bent).unwrap(), &looks[0]).layers(Layers::only(1)));
    scene.node_mut(bent).unwrap().set_skin(Skin { joints: vec![group], inverse_binds: [].into() });
    let swell =
        Channel::new(bent, Property::MorphWeights, Interpolation::Linear, [0.0, 9.0], [0.1, 1.0]);
    let mut player = Player::new(&Animation::new("", swell));
    let camera = Camera::perspective(60.0).look_at([0.0, 0.0, 5.0], [0.0; 3]);

    ashglow_testkit::each_tier(|renderer| {
        let mut draw = |step: u32| {
            scene.node_mut(spinner).unwrap().set_rotation(Quat::from_rotation_z(step as f32));
            player.advance(0.1).apply(&mut scene);
            let mut frame = renderer.frame();
            frame.draw(&target, View::new(&scene, camera));
            frame.draw(&monitor, View::new(&scene, camera).layers(Layers::DEFAULT));
            frame.canvas(&target).rect(Rect::new(0.0, 0.0, 9.0, 9.0), Color::BLACK).text(
                "warm",
                [0.0, 0.0],
                &style,
            );
            assert_eq!(frame.finish().unwrap().stats.objects, 2002);
        };
        (0..4).for_each(&mut draw);
        let before = ALLOCATIONS.get();
        (4..10).for_each(&mut draw);
        assert_eq!(ALLOCATIONS.get() - before, 0);
    });
}
