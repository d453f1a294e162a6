//! Reading and writing scenes, in memory, in each format at two sizes.

use ashglow::glam::{Vec3, vec3};
use ashglow::{Color, Loader, Material, Mesh, MeshData, Node, Scene};
use criterion::{Criterion, Throughput};

fn terrain(triangles: u32) -> Mesh {
    let height = |x: f32, z: f32| (x * 40.0).sin() * (z * 30.0).cos() / 50.0;
    Mesh::parametric([(triangles / 2).isqrt(); 2], |uv| {
        (vec3(uv.x, height(uv.x, uv.y), uv.y), Vec3::Y)
    })
}

fn faces(mesh: &MeshData) -> &[[u32; 3]] {
    mesh.indices.as_chunks().0
}

fn obj(mesh: &MeshData) -> Vec<u8> {
    let vertices = mesh.positions.iter().map(|it| format!("v {} {} {}\n", it.x, it.y, it.z));
    let faces = faces(mesh).iter().map(|[a, b, c]| format!("f {} {} {}\n", a + 1, b + 1, c + 1));
    vertices.chain(faces).collect::<String>().into()
}

fn stl(mesh: &MeshData) -> Vec<u8> {
    let mut bytes = [&[0; 80][..], &(faces(mesh).len() as u32).to_le_bytes()].concat();
    for face in faces(mesh) {
        let corners = face.iter().flat_map(|&it| mesh.positions[it as usize].to_array());
        bytes.extend([0; 12].into_iter().chain(corners.flat_map(f32::to_le_bytes)).chain([0; 2]));
    }
    bytes
}

fn ply(mesh: &MeshData) -> Vec<u8> {
    let header = format!(
        "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty float x\nproperty float y\n\
         property float z\nelement face {}\nproperty list uchar uint vertex_indices\nend_header\n",
        mesh.positions.len(),
        faces(mesh).len()
    );
    let vertices = mesh.positions.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes);
    let faces = faces(mesh)
        .iter()
        .flat_map(|it| [3].into_iter().chain(it.iter().flat_map(|it| it.to_le_bytes())));
    header.bytes().chain(vertices).chain(faces).collect()
}

fn scene_of(mesh: &Mesh, nodes: u32) -> Scene {
    let (mut scene, material) = (Scene::new(), Material::lit(Color::WHITE));
    (0..nodes)
        .for_each(|index| _ = scene.add(Node::mesh(mesh, &material).at(Vec3::X * index as f32)));
    scene
}

fn main() -> ashglow::Result<()> {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for triangles in [10_000, 1_000_000] {
        let mut group = criterion.benchmark_group(format!("{triangles} triangles"));
        group.throughput(Throughput::Elements(triangles.into()));
        let mesh = terrain(triangles);
        let (data, whole, scattered) =
            (mesh.data(), scene_of(&mesh, 1), scene_of(&terrain(8), triangles / 10));
        for (name, file) in [
            ("glb", whole.encode()?.0),
            ("glb of nodes", scattered.encode()?.0),
            ("obj", obj(&data)),
            ("stl", stl(&data)),
            ("ply", ply(&data)),
        ] {
            group.bench_function(format!("read {name}"), |it| {
                it.iter(|| Loader::new().decode(&file).unwrap())
            });
        }
        for (name, scene) in [("glb", whole), ("glb of nodes", scattered)] {
            group.bench_function(format!("write {name}"), |it| it.iter(|| scene.encode().unwrap()));
        }
    }
    criterion.final_summary();
    Ok(())
}
