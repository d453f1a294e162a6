//! What every backend must do, tested through the trait alone against values worked out by hand.

use ashglow::BackendChoice;
use ashglow_backend::shaders::{AlphaUse, Constants, MeshFeatures, Program, Texturing, Wrap};
use ashglow_backend::*;
use ashglow_testkit::{Validation, distance, tiers};

const SIDE: u32 = 8;
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [0; 4];
const WHOLE: PixelRect = PixelRect { origin: [0, 0], size: [SIDE; 2] };

/// From 0 to 1, anticlockwise on screen, where y points down.
const SQUARE: Geometry = Geometry {
    topology: Topology::Triangles,
    positions: &[[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0], [1.0, 0.0, 0.0]],
    normals: &[],
    uvs: &[[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]],
    colors: &[],
    second_uvs: &[],
    tangents: &[],
    joints: &[],
    weights: &[],
    indices: &[0, 1, 2, 0, 2, 3],
};

fn flat() -> PipelineDesc {
    PipelineDesc::new(Program::Mesh(MeshFeatures::default()))
}

fn textured(kind: Texturing) -> PipelineDesc {
    PipelineDesc::new(Program::Mesh(MeshFeatures { texturing: Some(kind), ..Default::default() }))
}

/// The square, stretched over these pixels at this depth.
fn at([x, y, width, height]: [u32; 4], depth: f32, color: [u8; 4]) -> Instance {
    let [x, y, width, height] =
        [x, y, width, height].map(|pixels| pixels as f32 * 2.0 / SIDE as f32);
    let rows = [[width, 0.0, 0.0, x - 1.0], [0.0, height, 0.0, y - 1.0], [0.0, 0.0, 1.0, depth]];
    Instance { rows, paint: Paint { color, ..Default::default() } }
}

fn everywhere(color: [u8; 4]) -> Instance {
    at([0, 0, SIDE, SIDE], 0.5, color)
}

struct Bench {
    backend: Box<dyn Backend>,
    frame: Frame,
    target: TextureId,
    square: GeometryId,
}

fn each_backend(test: impl Fn(&mut Bench)) {
    for tier in tiers() {
        println!("on {tier}");
        let validation = Validation::default();
        let options = OpenOptions {
            floor: tier == BackendChoice::Gles2,
            validation: Some(validation.sink()),
            ..Default::default()
        };
        let list = if tier == BackendChoice::Vulkan {
            ashglow_vulkan::adapters
        } else {
            ashglow_gl::adapters
        };
        let mut backend = (list(&options).unwrap().remove(0).open)().unwrap();
        let (target, square) =
            (new_target(&mut *backend, 1), backend.create_geometry(&SQUARE).unwrap());
        test(&mut Bench { backend, frame: Frame::default(), target, square });
    }
}

fn new_target(backend: &mut dyn Backend, samples: u32) -> TextureId {
    backend.create_target(&TargetDesc { samples, ..TargetDesc::plain([SIDE; 2]) }).unwrap()
}

impl Bench {
    fn push(&mut self, desc: &PipelineDesc, texture: Option<TextureBinding>, shapes: Shapes) {
        let identity =
            [0, 1, 2, 3, 4].map(|column| std::array::from_fn(|row| f32::from(row == column)));
        let alignment = self.backend.capabilities().uniform_alignment;
        let textures = self.frame.push_textures(texture.as_slice());
        let uniforms = [
            self.frame.push_uniforms(&identity, alignment),
            UniformBlock::default(),
            self.frame.push_uniforms(&[[0.5; 4]], alignment),
            UniformBlock::default(),
        ];
        self.frame.draws.push(Draw {
            pipeline: self.backend.create_pipeline(desc).unwrap(),
            dynamic: DynamicState { depth_bias: 100, ..Default::default() },
            textures,
            uniforms,
            shapes,
        });
    }

    fn draw(
        &mut self,
        desc: &PipelineDesc,
        texture: Option<TextureBinding>,
        instances: &[Instance],
    ) {
        let first = self.frame.instances.len() as u32;
        self.frame.instances.extend(instances);
        self.push(
            desc,
            texture,
            Shapes::Instances(self.square, None, first..first + instances.len() as u32),
        );
    }

    /// Puts the draws since the last section into one.
    fn section(&mut self, rect: PixelRect, clear_color: Option<[f32; 4]>, clear_depth: bool) {
        let draws = self.frame.sections.last().map_or(0, |last| last.draws.end)
            ..self.frame.draws.len() as u32;
        self.frame.sections.push(Section { rect, clear_color, clear_depth, draws });
    }

    /// Puts all since the last pass into one.
    fn pass(&mut self, target: TextureId, clear_color: Option<[f32; 4]>) {
        self.section(WHOLE, None, false);
        let sections = self.frame.passes.last().map_or(0, |last| last.sections.end)
            ..self.frame.sections.len() as u32;
        self.frame.passes.push(Pass { target, clear_color, sections });
    }

    fn submit(&mut self) -> Result<Presented> {
        self.pass(self.target, None);
        self.backend.submit(&std::mem::take(&mut self.frame))
    }

    fn texture(&mut self, desc: TextureDesc, texels: &[[u8; 4]]) -> TextureId {
        let texture = self.backend.create_texture(&desc).unwrap();
        let region = TextureRegion { rect: PixelRect::covering(desc.size), ..Default::default() };
        self.backend.write_texture(texture, &[(region, texels.as_flattened())]).unwrap();
        texture
    }

    #[track_caller]
    fn expect(&mut self, pixel: impl Fn(u32, u32) -> [u8; 4]) {
        self.submit().unwrap();
        let mut pixels = [CLEAR; 64];
        self.backend.read_target(self.target, pixels.as_flattened_mut()).unwrap();
        for (index, found) in (0..).zip(pixels) {
            let expected = pixel(index % SIDE, index / SIDE);
            assert!(
                distance(found, expected) <= 1,
                "pixel {index}: found {found:?}, expected {expected:?}"
            );
        }
    }
}

fn nearest(texture: TextureId) -> Option<TextureBinding> {
    Some(TextureBinding { texture, sampler: Sampler::NEAREST })
}

fn quarters(x: u32, y: u32) -> [u8; 4] {
    [RED, GREEN, BLUE, WHITE][(y / 4 * 2 + x / 4) as usize]
}

#[test]
fn a_target_starts_transparent_and_keeps_its_contents() {
    each_backend(|bench| {
        bench.expect(|_, _| CLEAR);
        bench.draw(&flat(), None, &[at([1, 2, 3, 1], 0.5, RED)]);
        let stripe = |x, y| if (1..4).contains(&x) && y == 2 { RED } else { CLEAR };
        bench.expect(stripe);
        bench.expect(stripe);
    });
}

#[test]
fn a_section_clears_and_draws_only_its_rectangle() {
    each_backend(|bench| {
        bench.draw(&flat(), None, &[at([0, 0, 4, 80], 0.5, RED)]);
        bench.section(PixelRect { origin: [2, 1], size: [4, 2] }, Some([0.0, 0.0, 1.0, 1.0]), true);
        bench.pass(bench.target, Some([0.0, 1.0, 0.0, 1.0]));
        bench.expect(|x, y| match (x, y) {
            (2..4, 1..3) => RED,
            (4..6, 1..3) => BLUE,
            _ => GREEN,
        });
    });
}

#[test]
fn anticlockwise_is_the_front() {
    each_backend(|bench| {
        for (row, (cull, mirrored)) in (0..).zip([
            (Cull::Back, false),
            (Cull::Front, false),
            (Cull::Back, true),
            (Cull::Front, true),
        ]) {
            bench.draw(
                &PipelineDesc { cull, mirrored, ..flat() },
                None,
                &[at([0, row, SIDE, 1], 0.5, RED)],
            );
        }
        bench.expect(|_, y| if y == 0 || y == 3 { RED } else { CLEAR });
    });
}

#[test]
fn depth_runs_from_0_to_1_and_is_tested_written_and_biased_as_asked() {
    each_backend(|bench| {
        let with = |test, write, is_biased| PipelineDesc {
            depth: DepthState { test, write, is_biased },
            ..flat()
        };
        let row = |y, depth, color| at([0, y, SIDE, 1], depth, color);
        let (normal, behind) = (with(true, true, false), 0.5 + 1e-6);
        bench.draw(
            &normal,
            None,
            &[everywhere(RED), row(0, 0.6, GREEN), row(1, 0.5, GREEN), row(2, -0.1, GREEN)],
        );
        bench.draw(&with(true, false, false), None, &[row(3, 0.1, BLUE)]);
        bench.draw(&with(false, true, false), None, &[row(4, 0.9, BLUE)]);
        bench.draw(&with(false, false, false), None, &[row(5, 0.9, BLUE)]);
        bench.draw(&with(true, true, true), None, &[row(6, behind, GREEN)]);
        bench.draw(
            &normal,
            None,
            &[row(3, 0.3, GREEN), row(4, 0.8, GREEN), row(5, 0.8, GREEN), row(7, 0.51, GREEN)],
        );
        bench.expect(|_, y| [RED, GREEN, RED, GREEN, GREEN, BLUE, GREEN, RED][y as usize]);
    });
}

#[test]
fn instances_blend_in_order() {
    each_backend(|bench| {
        let constants = Constants { alpha: AlphaUse::Blend, ..Default::default() };
        // More than fit one uniform array, so the floor has to keep the order between its draws.
        let layers: Vec<_> = (0..64)
            .map(|i| at([i % 8, i / 8, 1, 1], 0.5, BLUE))
            .chain([everywhere([255, 0, 0, 128]), everywhere([0, 255, 0, 128])])
            .collect();
        bench.draw(&PipelineDesc { constants, blend: Some(Blend::ALPHA), ..flat() }, None, &layers);
        bench.expect(|_, _| [64, 128, 63, 255]);
    });
}

#[test]
fn textures_start_at_the_top_and_take_partial_writes() {
    each_backend(|bench| {
        let desc = TextureDesc {
            srgb: bench.backend.capabilities().srgb_textures,
            ..TextureDesc::plain([2, 2])
        };
        let texture = bench.texture(desc, &[RED, GREEN, RED, WHITE]);
        let corner = TextureRegion {
            rect: PixelRect { origin: [0, 1], size: [1, 1] },
            ..Default::default()
        };
        bench.backend.write_texture(texture, &[(corner, &BLUE)]).unwrap();
        bench.draw(&textured(Texturing::Plain), nearest(texture), &[everywhere(WHITE)]);
        bench.expect(quarters);
    });
}

#[test]
fn one_texture_takes_several_samplers_in_a_frame() {
    each_backend(|bench| {
        let texture = bench.texture(TextureDesc::plain([2, 1]), &[RED, GREEN]);
        let uvs = &[[0.0, 0.0], [0.0, 1.0], [4.0, 1.0], [4.0, 0.0]];
        bench.square = bench.backend.create_geometry(&Geometry { uvs, ..SQUARE }).unwrap();
        for (row, wrap) in (0..).zip([Wrap::Clamp, Wrap::Repeat, Wrap::Mirror]) {
            let sampler = Sampler { wrap: [wrap; 2], ..Sampler::NEAREST };
            bench.draw(
                &textured(Texturing::Plain),
                Some(TextureBinding { texture, sampler }),
                &[at([0, row, SIDE, 1], 0.5, WHITE)],
            );
        }
        let rows = ["rggggggg", "rgrgrgrg", "rggrrggr"];
        bench.expect(|x, y| {
            rows.get(y as usize)
                .map_or(CLEAR, |row| if row.as_bytes()[x as usize] == b'r' { RED } else { GREEN })
        });
    });
}

#[test]
fn levels_and_layers_are_kept_apart() {
    each_backend(|bench| {
        let layers = (bench.backend.capabilities().max_texture_layers > 0).then_some(3);
        let desc = TextureDesc { layers, mipmaps: true, ..TextureDesc::plain([16, 16]) };
        let (texture, layer) =
            (bench.texture(desc, &[WHITE; 256]), layers.map_or(0, |count| count - 1));
        for (level, color) in (0..).zip([RED, GREEN, BLUE, RED, RED]) {
            let rect = PixelRect::covering(desc.level_size(level));
            bench
                .backend
                .write_texture(
                    texture,
                    &[(TextureRegion { level, layer, rect }, &color.repeat(rect.area()))],
                )
                .unwrap();
        }
        let mut instances = [everywhere(WHITE), at([0, 0, 4, 4], 0.5, WHITE)];
        instances.iter_mut().for_each(|instance| instance.paint.surface[2] = layer as u8);
        let sampler = Sampler { mipmaps: Some(Filter::Nearest), ..Sampler::NEAREST };
        bench.draw(
            &textured(layers.map_or(Texturing::Plain, |_| Texturing::Layered)),
            Some(TextureBinding { texture, sampler }),
            &instances,
        );
        bench.expect(|x, y| if x < 4 && y < 4 { BLUE } else { GREEN });
    });
}

#[test]
fn a_later_pass_samples_an_earlier_one_even_if_multisampled() {
    each_backend(|bench| {
        let samples = bench.backend.capabilities().samples_up_to(4, false);
        let first = new_target(&mut *bench.backend, samples);
        bench.draw(&flat(), None, &[at([0, 0, 4, 4], 0.5, RED), at([4, 0, 4, 4], 0.5, GREEN)]);
        bench.pass(first, Some([1.0; 4]));
        bench.draw(&flat(), None, &[at([0, 4, 4, 4], 0.5, BLUE)]);
        bench.pass(first, None);

        let corner = |[u, v]: [u16; 2]| QuadVertex {
            position: [u, v].map(|n| f32::from(n) * 2.0 - 1.0),
            uv: [u * UV_ONE, v * UV_ONE],
            color: WHITE,
        };
        bench.frame.quads.push(Quad::default());
        bench.frame.quads.push([[0, 0], [1, 0], [1, 1], [0, 1]].map(corner));
        bench.push(&PipelineDesc::new(Program::Canvas), nearest(first), Shapes::Quads(1..2));
        bench.expect(quarters);
    });
}

#[test]
fn indices_reach_past_16_bits() {
    each_backend(|bench| {
        let mut positions = vec![[0.0; 3]; 70_000];
        positions.extend(SQUARE.positions);
        let indices: Vec<_> =
            (0..69_999).chain(SQUARE.indices.iter().map(|index| index + 70_000)).collect();
        bench.square = bench
            .backend
            .create_geometry(&Geometry {
                positions: &positions,
                indices: &indices,
                ..Default::default()
            })
            .unwrap();
        bench.draw(&flat(), None, &[everywhere(RED), at([0, 0, 4, SIDE], 0.5, GREEN)]);
        bench.expect(|x, _| if x < 4 { GREEN } else { RED });
    });
}

#[test]
fn writes_and_destruction_leave_frames_in_flight_alone() {
    each_backend(|bench| {
        for column in 0..SIDE {
            let texture =
                bench.texture(TextureDesc::plain([1, 1]), &[[RED, GREEN][column as usize % 2]]);
            let moved: Vec<_> =
                SQUARE.positions.iter().map(|&[x, y, z]| [x + column as f32, y, z]).collect();
            bench
                .backend
                .update_geometry(bench.square, &Geometry { positions: &moved, ..SQUARE }, 0..2)
                .unwrap();
            bench
                .backend
                .update_geometry(bench.square, &Geometry { positions: &moved, ..SQUARE }, 1..4)
                .unwrap();
            bench.draw(
                &textured(Texturing::Plain),
                nearest(texture),
                &[at([0, 0, 1, 4], 0.5, WHITE), at([0, 4, 1, 4], 0.5, WHITE)],
            );
            bench.submit().unwrap();
            bench.backend.destroy(Resource::Texture(texture));
        }
        bench.expect(|x, _| [RED, GREEN][x as usize % 2]);
    });
}

#[test]
fn misuse_is_refused_before_it_reaches_the_driver() {
    each_backend(|bench| {
        fn refused<T>(result: Result<T>) {
            assert!(matches!(result, Err(DeviceError::Invalid(_))));
        }
        refused(bench.backend.create_geometry(&Geometry { indices: &[0, 1, 4], ..SQUARE }));
        refused(bench.backend.create_geometry(&Geometry { colors: &[RED], ..SQUARE }));
        refused(bench.backend.update_geometry(bench.square, &SQUARE, 2..5));
        refused(bench.backend.create_texture(&TextureDesc::plain([0, 1])));
        refused(bench.backend.create_texture(&TextureDesc::plain([1, u32::MAX])));
        refused(bench.backend.read_target(bench.target, &mut [0; 4]));
        let texture = bench.texture(TextureDesc::plain([1, 1]), &[RED]);
        refused(bench.backend.write_texture(
            texture,
            &[(TextureRegion { rect: WHOLE, ..Default::default() }, &[0; 256])],
        ));

        bench.push(&flat(), None, Shapes::Instances(bench.square, None, 0..1));
        refused(bench.submit());
        bench.draw(&textured(Texturing::Plain), nearest(bench.target), &[everywhere(RED)]);
        refused(bench.submit());
        bench.backend.destroy(Resource::Texture(texture));
        bench.draw(&textured(Texturing::Plain), nearest(texture), &[everywhere(RED)]);
        refused(bench.submit());
        bench.expect(|_, _| CLEAR);
    });
}
