use crate::stage::*;

fn color_of(index: usize) -> Color {
    Color::rgb(index as u8 * 4 + 4, 255 - index as u8 * 2, 0)
}

#[test]
fn the_node_picked_at_a_pixel_is_the_one_drawn_there() {
    let holes = texture_of(2, &[WHITE, Color::TRANSPARENT, Color::TRANSPARENT, WHITE])
        .with_sampler(Sampler::NEAREST);
    let meshes =
        [Mesh::cuboid([1.0; 3]), Mesh::torus(0.6, 0.2), Mesh::quad(1.5, 1.5), Mesh::cone(0.5, 1.0)];
    let (mut random, mut scene) = (fastrand::Rng::with_seed(8), Scene::new());
    let mut nodes = vec![];
    for index in 0..60 {
        let mut vector = || Vec3::from([(); 3].map(|()| random.f32() * 2.0 - 1.0));
        let material = Material::unlit(color_of(index)).with(|it| match index % 5 {
            0 => (it.texture, it.alpha) = (Some(holes.clone()), AlphaMode::Mask(0.5)),
            1 => it.cull = Cull::None,
            2 => it.cull = Cull::Front,
            _ => {}
        });
        let node = Node::mesh(&meshes[index % 4], &material)
            .at(vector() * 2.0)
            .rotated(Quat::from_scaled_axis(vector() * 3.0))
            .stretched(vector().signum() + vector() * 0.3);
        let node = match index % 13 {
            3 => node.active(false),
            4 => node.layers(Layers::only(2)),
            5 => node.billboard(Billboard::Eye),
            _ => node,
        };
        nodes.push(
            scene
                .add_child(if index % 3 == 2 { nodes[index / 2] } else { scene.root() }, node)
                .unwrap(),
        );
    }
    let bones = [scene.add(Node::new().at([1.0, 0.5, 2.0]).rotated(Quat::from_rotation_z(0.7)))];
    let mut bent = meshes[1].data();
    (bent.joints, bent.weights) =
        (vec![[0; 4]; bent.positions.len()], vec![Vec4::X; bent.positions.len()]);
    nodes.push(scene.add(Node::mesh(&Mesh::new(bent).unwrap(), &Material::unlit(color_of(60)))));
    scene
        .node_mut(nodes[60])
        .unwrap()
        .set_skin(Skin { joints: bones.into(), inverse_binds: [].into() });
    let far_off = DVec3::new(4e6, 0.0, -7e6);
    scene.node_mut(scene.root()).unwrap().set_origin(far_off);

    let (cut, target) = (
        [ClipPlane::new(far_off + DVec3::Y * 1.5, Vec3::Y)],
        RenderTarget::new([150, 120]).with_scale_factor(1.5),
    );
    each_tier(|renderer| {
        for lens in [Camera::perspective(50.0), Camera::orthographic(7.0).clipped(6.0, 9.5)] {
            let view =
                View::new(&scene, lens.look_at(far_off + DVec3::new(2.0, 1.0, 7.0), far_off))
                    .layers(Layers::DEFAULT)
                    .clip_planes(&cut)
                    .viewport(Viewport::pixels(7.0, 3.0, 120.0, 70.0));
            let (image, picker) = (
                renderer.capture(&target, |frame| frame.draw(&target, view)).unwrap(),
                view.picker(&target).unwrap(),
            );
            let shown_at = |at: Vec2| {
                picker.nearest(at / 1.5).map_or(Color::TRANSPARENT, |hit| {
                    color_of(nodes.iter().position(|&it| it == hit.node).unwrap())
                })
            };
            let (mut drawn, mut wrong) = (0, 0);
            for (x, y, pixel) in image.enumerate_pixels() {
                drawn += usize::from(pixel[3] > 0);
                wrong += usize::from(
                    distance(shown_at(Vec2::new(x as f32, y as f32) + 0.5).into(), pixel.0) > 1,
                );
            }
            // A rasterizer rounds corners to a fraction of a pixel, which tips a few centres over an edge.
            println!("{wrong} of {drawn} differ");
            assert!(drawn > 3000 && wrong * 100 < drawn, "{wrong} of {drawn} differ");
        }
    });
}
