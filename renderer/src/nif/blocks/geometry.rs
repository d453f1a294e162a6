//! Shapes, their vertices and their skins.

use super::fields::*;
use super::nodes::Spatial;
use glam::{Vec2, Vec3};

const HAS_TANGENTS: u16 = 0x1000;

fn total(lengths: &Array<u16>) -> usize {
    lengths.0.iter().map(|&it| usize::from(it)).sum()
}

layouts! { v;
    Shape {
        spatial(v): Spatial, data: Link, skin: Link,
        has_shader(v): Flag where v.since(V10_0) && v.before(V20_2), shader_name(v): Name where has_shader.0, implementation: i32 where has_shader.0,
        materials: SkipList<8> where v.since(V20_2), active_material(5, 1): Skip where v.since(V20_2),
        shader: Link where v.bethesda > FALLOUT_3, alpha: Link where v.bethesda > FALLOUT_3,
    }
    Vertices {
        group: i32 where v.since(V10_2), count: u16, keep_and_compress: u16 where v.since(V10_1),
        has_positions(v): Flag, positions(count.into()): Array<Vec3> where has_positions.0,
        format: u16 where v.since(V10_0), material: u32 where v.bethesda > FALLOUT_3,
        has_normals(v): Flag, normals(count.into()): Array<Vec3> where has_normals.0,
        tangents(count.into(), 24): Skip where has_normals.0 && v.since(V10_1) && format & HAS_TANGENTS != 0,
        sphere(4, 4): Skip, has_colors(v): Flag, colors(count.into()): Array<[f32; 4]> where has_colors.0,
        old_format: u16 where v.before(V10_0), has_uvs(v): Flag where v.before(V10_0),
        uvs(usize::from(count) * usize::from((format | old_format) & if v.since(V20_2) && v.bethesda > 0 { 1 } else { 63 })): Array<Vec2> where has_uvs.0 || v.since(V10_0),
        consistency: u16 where v.since(V10_0), additional: Link where v.since(V20_0),
    }
    MatchGroup { count: u16, vertices(count.into(), 2): Skip }
    TriangleData {
        vertices(v): Vertices, count: u16, corner_count: u32, has_triangles(v): Flag where v.since(V10_1),
        indices(3 * usize::from(count)): Array<u16> where has_triangles.0 || v.before(V10_1),
        group_count: u16, groups(group_count.into(), (v,)): Many<MatchGroup>,
    }
    StripData {
        vertices(v): Vertices, triangle_count: u16, count: u16, lengths(count.into()): Array<u16>,
        has_strips(v): Flag where v.since(V10_1), indices(total(&lengths)): Array<u16> where has_strips.0 || v.before(V10_1),
    }
    /// For each vertex, whether it is joined to the next.
    LineData { vertices(v): Vertices, joins(vertices.count.into()): Array<u8> }

    /// Bethesda's shape, whose vertices are interleaved as `format` says.
    /// A dynamic one, such as a head that the game morphs, keeps its positions apart, after its particle data.
    PackedShape(is_dynamic: bool) {
        spatial(v): Spatial, sphere(4, 4): Skip, skin: Link, shader: Link, alpha: Link, format: u64,
        triangle_count: u16, more_triangles: u16 where v.bethesda >= FALLOUT_4, vertex_count: u16, size: u32,
        vertices(usize::from(vertex_count) * (format & 15) as usize * 4): Array<u8> where size > 0,
        indices(3 * (usize::from(more_triangles) << 16 | usize::from(triangle_count))): Array<u16> where size > 0,
        particle_words: u32 where is_dynamic && v.bethesda == SKYRIM_SE, particles(particle_words as usize, 2): Skip,
        dynamic_size: u32 where is_dynamic,
        dynamic_positions(if vertex_count > 0 { vertex_count.into() } else { dynamic_size as usize / 16 }): Array<[f32; 4]> where is_dynamic,
    }

    SkinInstance { data: Link, partitions: Link where v.since(V10_2), skeleton: Link, bones: List<Link> }
    Offset { rotation: [f32; 9], translation: [f32; 3], scale: f32 }
    /// Each weight is a vertex of 16 bits and a share of 32.
    Bone(has_weights: bool) { offset(v): Offset, sphere(4, 4): Skip, count: u16, weights(count.into()): Array<[u8; 6]> where has_weights }
    SkinData {
        offset(v): Offset, count: u32, partitions: Link where v.before(V10_2), has_weights: u8 where v.since(V10_0),
        bones(count as usize, (v, has_weights != 0 || v.before(V10_0))): Many<Bone>,
    }
    Partition {
        vertex_count: u16, triangle_count: u16, bone_count: u16, strip_count: u16, width: u16,
        bones(bone_count.into()): Array<u16>,
        has_map(v): Flag where v.since(V10_1), vertices(vertex_count.into()): Array<u16> where has_map.0 || v.before(V10_1),
        has_weights(v): Flag where v.since(V10_1),
        weights(usize::from(vertex_count) * usize::from(width)): Array<f32> where has_weights.0 || v.before(V10_1),
        lengths(strip_count.into()): Array<u16>, has_faces(v): Flag where v.since(V10_1),
        indices(if strip_count > 0 { total(&lengths) } else { 3 * usize::from(triangle_count) }): Array<u16> where has_faces.0 || v.before(V10_1),
        has_joints: u8, joints(usize::from(vertex_count) * usize::from(width)): Array<u8> where has_joints != 0,
        level: u16 where v.bethesda > FALLOUT_3, format: u64 where v.bethesda == SKYRIM_SE,
        mesh_indices(3 * usize::from(triangle_count)): Array<u16> where v.bethesda == SKYRIM_SE,
    }
    /// In Skyrim SE, a skinned shape keeps its vertices here.
    Partitions {
        count: u32, size: u32 where v.bethesda == SKYRIM_SE, stride: u32 where v.bethesda == SKYRIM_SE,
        format: u64 where v.bethesda == SKYRIM_SE, vertices(size as usize): Array<u8>,
        partitions(count as usize, (v,)): Many<Partition>,
    }
}
