use crate::stage::*;

fn drawing(material: &Material, primitive: Primitive, points: &[[f32; 3]]) -> Node {
    let mut sketch = Sketch::new();
    sketch.material(material).begin(primitive);
    points.iter().for_each(|&point| _ = sketch.vertex(point));
    Node::meshes(sketch.end().finish().unwrap())
}

/// Fails unless the picture is green just where `outside`, in pixels, is clearly below 0.
#[track_caller]
fn assert_shape(image: &RgbaImage, outside: impl Fn(Vec2) -> f32) {
    for (x, y, _) in image.enumerate_pixels() {
        let distance = outside(Vec2::new(x as f32, y as f32) + 0.5);
        if distance.abs() > 0.15 {
            assert_pixel(image, [x, y], if distance < 0.0 { GREEN } else { BLACK }, 1);
        }
    }
}

fn from_segment(point: Vec2, [start, end]: [Vec2; 2]) -> f32 {
    point.distance(start.lerp(
        end,
        ((point - start).dot(end - start) / start.distance_squared(end)).clamp(0.0, 1.0),
    ))
}

#[test]
fn lines_and_points_keep_their_width_at_any_depth_and_scale() {
    let (ends, marker) = ([[-0.5, -0.3, 1.0], [4.0, 6.0, -20.0]], [0.4, -0.4, 0.5]);
    let scene = scene_of([
        drawing(&Material::line(GREEN, 6.0), Primitive::Lines, &ends),
        drawing(&Material::line(GREEN, 11.0), Primitive::Points, &[marker]),
    ]);
    each_tier(|renderer| {
        for (camera, scale) in
            [(front(), 1.0), (Camera::perspective(60.0).look_at([0.0, 0.0, 2.5], [0.0; 3]), 1.5)]
        {
            let (target, view) = (
                RenderTarget::new([90, 66]).with_scale_factor(scale),
                View::new(&scene, camera).background(BLACK),
            );
            let image = renderer.capture(&target, |frame| frame.draw(&target, view)).unwrap();
            let on_screen = |point: [f32; 3]| {
                view.projector(&target).unwrap().project(Vec3::from(point)).unwrap() * scale
            };
            let (ends, marker) = (ends.map(on_screen), on_screen(marker));
            assert_shape(&image, |at| {
                (from_segment(at, ends) - 3.0 * scale).min(at.distance(marker) - 5.5 * scale)
            });
        }
    });
}

#[test]
fn a_line_that_passes_the_camera_is_cut_and_not_turned_round() {
    let scene = scene_of([drawing(
        &Material::line(GREEN, 4.0),
        Primitive::Lines,
        &[[0.0, -1.0, 50.0], [0.0, -1.0, -4.0]],
    )]);
    each_tier(|renderer| {
        let image = shoot(renderer, View::new(&scene, Camera::perspective(90.0)).background(BLACK));
        assert_shape(&image, |at| {
            from_segment(at, [Vec2::new(16.0, 20.0), Vec2::new(16.0, 99.0)]) - 2.0
        });
    });
}

#[test]
fn dashes_run_on_through_the_joints_of_a_strip() {
    let dashed = Material::line(GREEN, 2.0).with(|it| it.dashes = Some([0.25, 0.125]));
    let scene = scene_of([drawing(
        &dashed,
        Primitive::LineStrip,
        &[[-1.0, 0.0, 0.0], [-0.125, 0.0, 0.0], [1.0, 0.0, 0.0]],
    )]);
    each_tier(|renderer| {
        let image = shoot(renderer, view(&scene));
        assert_everywhere(&image, 1, |x, y| {
            if (15..17).contains(&y) && x % 6 < 4 { GREEN } else { BLACK }
        });
    });
}

#[test]
fn edges_are_whole_in_front_and_hidden_behind() {
    let cube = Mesh::cuboid([1.0; 3]);
    let scene = scene_of([Node::mesh(&cube.edges(30.0), &Material::line(GREEN, 4.0))
        .and_mesh(&cube, &Material::unlit(BLACK))]);
    each_tier(|renderer| {
        for lens in [Camera::perspective(30.0), Camera::orthographic(2.0)] {
            let (view, size) = (
                View::new(&scene, lens.look_at([2.0, 1.6, 2.5], [0.0; 3])).background(BLACK),
                [200; 2],
            );
            let projector = view.projector(&RenderTarget::new(size)).unwrap();
            let seen = cube
                .edges(30.0)
                .data()
                .positions
                .as_chunks::<2>()
                .0
                .iter()
                .filter(|ends| !ends.contains(&Vec3::splat(-0.5)))
                .map(|ends| ends.map(|it| projector.project(it).unwrap()))
                .collect::<Vec<_>>();
            let (image, _) = paint(renderer, size, |frame, target| frame.draw(target, view));
            // Just behind a corner, the end of a hidden edge is lifted into sight too.
            let is_at_corner =
                |at: Vec2| seen.as_flattened().iter().any(|end| end.distance(at) < 16.0);
            assert_shape(&image, |at| {
                seen.iter()
                    .map(|&ends| from_segment(at, ends) - 2.0)
                    .fold(if is_at_corner(at) { 0.0 } else { 9.0 }, f32::min)
            });
        }
    });
}

#[test]
fn a_wireframe_has_each_side_and_no_face() {
    let wire = Material::line(GREEN, 3.0).with(|it| it.wireframe = true);
    let scene = scene_of([Node::mesh(&Mesh::quad(1.5, 1.5), &wire)]);
    let [a, b, c, d] = Rect::new(4.0, 4.0, 24.0, 24.0).corners();
    each_tier(|renderer| {
        assert_shape(&shoot(renderer, view(&scene)), |at| {
            [[a, b], [b, c], [c, d], [d, a], [a, c]]
                .map(|it| from_segment(at, it) - 1.5)
                .into_iter()
                .fold(9.0, f32::min)
        })
    });
}

#[test]
fn face_ranges_are_coloured_hidden_and_picked_apart() {
    let sheet = Mesh::parametric([4, 1], |uv| {
        (Vec3::new(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 1.0), Vec3::Z)
    });
    let mut faces = FaceRanges::new(&sheet, [2, 2, 4]).unwrap();
    let scene =
        scene_of([Node::mesh(faces.mesh(), &Material::unlit(WHITE)), plain_card(BLUE, 0.0)]);
    faces.set_color(0, RED).unwrap();
    each_tier(|renderer| {
        for (is_visible, shown) in [(false, BLUE), (true, WHITE)] {
            faces.set_visible(1, is_visible).unwrap();
            assert_everywhere(&shoot(renderer, view(&scene)), 1, |x, _| {
                [RED, shown, WHITE, WHITE][x as usize / 8]
            });
            let hit = view(&scene)
                .picker(&RenderTarget::new([SIDE; 2]))
                .unwrap()
                .nearest([12.5, 3.0])
                .unwrap();
            assert_eq!(
                (hit.position.z > 0.5).then(|| faces.range_of(hit.primitive)),
                is_visible.then_some(Some(1))
            );
        }
    });
    assert!(FaceRanges::new(&sheet, [2, usize::MAX]).is_err() && faces.set_color(3, RED).is_err());
}

#[test]
fn a_colour_map_interpolates_values_and_not_colours() {
    let (quad, map) = (
        Mesh::quad(2.0, 2.0),
        ColorMap::new(10.0..=20.0, |share| [RED, GREEN, BLUE][(share * 2.999) as usize]),
    );
    let scene = scene_of([Node::mesh(&quad, &showing(map.texture()))]);
    each_tier(|renderer| {
        quad.set_uvs(0, &map.uvs([5.0, 25.0, 5.0, 25.0])).unwrap();
        assert_everywhere(&shoot(renderer, view(&scene)), 1, |x, _| {
            [RED, GREEN, BLUE][usize::from(x > 12) + usize::from(x > 18)]
        });
        quad.set_uvs(0, &map.uvs([f32::NAN; 4])).unwrap();
        assert_middle(renderer, view(&scene), Color::hex(0x808080));
    });
}

#[test]
fn a_sketch_follows_its_matrix_stack_and_winds_as_gl_does() {
    let square = Rect::new(0.0, 0.0, 1.0, 1.0).corners();
    let mut sketch = Sketch::new();
    sketch.material(&Material::unlit(WHITE));
    for (primitive, order, color) in [
        (Primitive::Quads, [0, 1, 2, 3], RED),
        (Primitive::TriangleFan, [0, 1, 2, 3], GREEN),
        (Primitive::TriangleStrip, [0, 1, 3, 2], BLUE),
        (Primitive::QuadStrip, [0, 1, 3, 2], WHITE),
    ] {
        sketch.push().scale([2.0; 3]).color(color).begin(primitive);
        order.into_iter().for_each(|corner| _ = sketch.vertex(square[corner].extend(0.0) / 2.0));
        sketch.end().pop().rotate(90.0, Vec3::Z);
    }
    let scene = scene_of([Node::meshes(sketch.finish().unwrap())]);
    each_tier(|renderer| {
        let (image, stats) = shoot_with_stats(renderer, view(&scene));
        assert_everywhere(&image, 1, |x, y| {
            [[GREEN, RED], [BLUE, WHITE]][y as usize / 16][x as usize / 16]
        });
        assert_eq!(stats.draws, 1);
    });
    assert!(sketch.pop().finish().unwrap_err().to_string().contains("`pop` has no `push`"));
    assert!(sketch.begin(Primitive::Lines).finish().is_err());
}

#[test]
fn guides_share_the_depth_and_go_under_what_is_translucent() {
    let scene = scene_of([
        plain_card(RED, 1.0).at([-1.0, 0.0, 1.0]),
        plain_card(BLUE.with_alpha(0.5), 0.0).at([0.0, 1.0, 2.0]),
    ]);
    let guides = scene_of([plain_card(GREEN, -50.0)]);
    each_tier(|renderer| {
        let image = shoot(renderer, view(&scene).guides(&guides));
        assert_everywhere(&image, 1, |x, y| {
            [[Color::rgb(127, 0, 128), Color::rgb(0, 127, 128)], [RED, GREEN]][y as usize / 16]
                [x as usize / 16]
        });
    });
}

#[test]
fn a_pixel_exact_camera_puts_whole_units_on_whole_pixels() {
    let scene = scene_of([
        Node::mesh(&Mesh::quad(4.0, 40.0), &Material::unlit(GREEN)).at([3.0, -17.0, 0.0])
    ]);
    each_tier(|renderer| {
        for (origin, [left, top]) in
            [(Origin::Center, [11, 4]), (Origin::BottomLeft, [1, 12]), (Origin::TopLeft, [1, 0])]
        {
            let target = RenderTarget::new([21, 15]).with_samples(4);
            let view =
                View::new(&scene, Camera::pixel_exact([21.0, 15.0], origin)).background(BLACK);
            let target = if renderer.report().capabilities.sample_counts > 1 {
                target
            } else {
                target.with_samples(1)
            };
            let image = renderer.capture(&target, |frame| frame.draw(&target, view)).unwrap();
            assert_everywhere(&image, 0, |x, y| {
                if (left..left + 4).contains(&x) && y >= top { GREEN } else { BLACK }
            });
        }
    });
}

#[test]
fn a_translucent_shape_in_a_sketch_leaves_the_others_solid() {
    let (mut sketch, quad) = (Sketch::new(), Mesh::quad(1.0, 1.0));
    sketch.color(RED).mesh(&quad).translate([0.0, 0.0, -1.0]).color(GREEN).mesh(&quad);
    sketch.translate([1.0, 0.0, 0.0]).color(BLUE.with_alpha(0.5)).mesh(&quad);
    let scene = scene_of([Node::meshes(sketch.finish().unwrap())]);
    each_tier(|renderer| assert_middle(renderer, view(&scene), RED));
}
