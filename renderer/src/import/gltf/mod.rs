//! glTF 2.0.
//!
//! The `gltf` crate is used for its JSON types alone. Its checked layer panics on some damaged
//! files and refuses some sound ones, so each index and range is checked here, where it is used.

mod accessor;
mod container;
mod material;
mod mesh;
mod uri;

use crate::error::ensure;
use crate::{Clip, Error, Lens, Material, Mesh, Node, Projection, Result, Scene};
use glam::{Mat3, Mat4, Quat, Vec3};
use gltf::json::{self, Index, validation::Checked};
use std::{borrow::Cow, path::Path};

const SUPPORTED_EXTENSIONS: [&str; 3] =
    ["KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform"];

pub fn parse(bytes: &[u8], folder: &Path) -> Result<Scene> {
    let (root, binary) = container::open(bytes)?;
    let mut importer = Importer {
        root: &root,
        folder,
        buffers: vec![None; root.buffers.len()],
        binary,
        images: vec![None; root.images.len()],
        materials: vec![None; root.materials.len() + 1],
        meshes: vec![None; root.meshes.len()],
        warnings: vec![],
        allowance: accessor::BASE_ALLOWANCE,
    };
    importer.check_extensions()?;
    let mut scene = importer.scene()?;
    scene.warnings = importer.warnings;
    Ok(scene)
}

/// Each asset is read when it is first needed, and once.
struct Importer<'a> {
    root: &'a json::Root,
    folder: &'a Path,
    binary: Option<&'a [u8]>,
    buffers: Vec<Option<Cow<'a, [u8]>>>,
    images: Vec<Option<crate::Texture>>,
    /// The last is the default material.
    materials: Vec<Option<Material>>,
    meshes: Vec<Option<Vec<(Mesh, Material)>>>,
    warnings: Vec<String>,
    /// The bytes that may still be decoded from accessors.
    allowance: usize,
}

fn lookup<'a, T>(list: &'a [T], index: Index<T>, what: &str) -> Result<&'a T> {
    list.get(index.value()).ok_or_else(|| {
        Error::Invalid(format!("there is no {what} {index}: the file has {}", list.len()))
    })
}

fn valid<T: Copy>(value: Checked<T>, what: &str) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(value),
        Checked::Invalid => Err(Error::Invalid(format!("its {what} is not one that glTF has"))),
    }
}

/// Says where in the file an error is.
fn within<T>(what: &str, index: usize, result: Result<T>) -> Result<T> {
    result.map_err(|error| match error {
        Error::Invalid(cause) => Error::Invalid(format!("{what} {index}: {cause}")),
        other => other,
    })
}

impl Importer<'_> {
    fn warn(&mut self, warning: impl Into<String>) {
        const MOST: usize = 100;
        let warning = warning.into();
        if self.warnings.len() < MOST && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn check_extensions(&mut self) -> Result<()> {
        let root = self.root;
        let unknown = |name: &&String| !SUPPORTED_EXTENSIONS.contains(&name.as_str());
        if let Some(name) = root.extensions_required.iter().find(unknown) {
            return Err(Error::Unsupported(format!(
                "it requires the extension {name:?}, which is not supported"
            )));
        }
        for name in root.extensions_used.iter().filter(unknown) {
            self.warn(format!("the extension {name:?} is not supported, and was ignored"));
        }
        if !root.animations.is_empty() || !root.skins.is_empty() {
            self.warn("animations and skins are not supported, so the scene is in its rest pose");
        }
        Ok(())
    }

    /// The nodes of the default scene or, in a file with no scene, all that have no parent.
    fn top_nodes(&self) -> Result<Vec<Index<json::Node>>> {
        let root = self.root;
        if !root.scenes.is_empty() {
            return Ok(lookup(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?
                .nodes
                .clone());
        }
        let children = root.nodes.iter().flat_map(|node| node.children.iter().flatten());
        let children: rustc_hash::FxHashSet<_> = children.map(Index::value).collect();
        Ok((0..root.nodes.len())
            .filter(|node| !children.contains(node))
            .map(|node| Index::new(node as u32))
            .collect())
    }

    fn scene(&mut self) -> Result<Scene> {
        let mut scene = Scene::new();
        let mut placed = vec![false; self.root.nodes.len()];
        let mut waiting: Vec<_> =
            self.top_nodes()?.into_iter().rev().map(|index| (scene.root(), index)).collect();
        while let Some((parent, index)) = waiting.pop() {
            let source = lookup(&self.root.nodes, index, "node")?;
            ensure!(
                !std::mem::replace(&mut placed[index.value()], true),
                "node {index} has two parents, or is its own ancestor"
            );
            let id = scene.add_child(parent, within("node", index.value(), self.node(source))?)?;
            waiting.extend(source.children.iter().flatten().rev().map(|&child| (id, child)));
        }
        Ok(scene)
    }

    fn node(&mut self, source: &json::Node) -> Result<Node> {
        let (scale, rotation, translation) = match source.matrix {
            Some(matrix) => decompose(Mat4::from_cols_array(&matrix)),
            None => (
                source.scale.map_or(Vec3::ONE, Vec3::from),
                source
                    .rotation
                    .and_then(|rotation| glam::Vec4::from(rotation.0).try_normalize())
                    .map_or(Quat::IDENTITY, Quat::from_vec4),
                source.translation.map_or(Vec3::ZERO, Vec3::from),
            ),
        };
        ensure!(
            scale.is_finite() && rotation.is_finite() && translation.is_finite(),
            "its transform is not finite"
        );
        let mut node = Node::new().at(translation).rotated(rotation).stretched(scale);
        let mut name = source.name.as_ref();
        if let Some(index) = source.camera {
            let camera = lookup(&self.root.cameras, index, "camera")?;
            node = node.with_lens(within("camera", index.value(), lens(camera))?);
            name = name.or(camera.name.as_ref());
        }
        if let Some(name) = name {
            node = node.named(name);
        }
        if let Some(index) = source.mesh {
            node = self
                .mesh(index)?
                .iter()
                .fold(node, |node, (mesh, material)| node.and_mesh(mesh, material));
        }
        Ok(node)
    }
}

/// Unlike glam's, this copes with an axis that is scaled to nothing.
fn decompose(matrix: Mat4) -> (Vec3, Quat, Vec3) {
    let axes = [0, 1, 2].map(|axis| matrix.col(axis).truncate().as_dvec3());
    let mut scale = glam::DVec3::from(axes.map(|axis| axis.length()));
    if axes[0].dot(axes[1].cross(axes[2])) < 0.0 {
        scale.x = -scale.x;
    }
    let mut units = [0, 1, 2].map(|axis| (axes[axis] / scale[axis]).normalize_or_zero().as_vec3());
    for axis in 0..3 {
        let (next, last) = (units[(axis + 1) % 3], units[(axis + 2) % 3]);
        if units[axis] == Vec3::ZERO {
            let across = (next + last).normalize_or(Vec3::Z).any_orthonormal_vector();
            units[axis] = next.cross(last).normalize_or(across);
        }
    }
    let rotation = Quat::from_mat3(&Mat3::from_cols(units[0], units[1], units[2])).normalize();
    (scale.as_vec3(), rotation, matrix.w_axis.truncate())
}

fn lens(camera: &json::Camera) -> Result<Lens> {
    let lens = match (valid(camera.type_, "type")?, &camera.perspective, &camera.orthographic) {
        (json::camera::Type::Perspective, Some(it), _) => Lens {
            projection: Projection::Perspective { fov_degrees: it.yfov.to_degrees() },
            clip: Clip::Planes { near: it.znear, far: it.zfar.unwrap_or(f32::INFINITY) },
            min_aspect: it.aspect_ratio.unwrap_or(0.0),
        },
        (json::camera::Type::Orthographic, _, Some(it)) => Lens {
            projection: Projection::Orthographic { height: 2.0 * it.ymag.abs() },
            clip: Clip::Planes { near: it.znear, far: it.zfar },
            min_aspect: (it.xmag / it.ymag).abs(),
        },
        _ => return Err(Error::Invalid("it lacks the settings of its type".into())),
    };
    // Exporters often write planes that no camera could use, and fitting them does no harm.
    let lens = if lens.validate().is_ok() { lens } else { Lens { clip: Clip::Fit, ..lens } };
    lens.validate().map(|()| lens)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matrices_decompose_when_mirrored_or_flattened() {
        let rotation = Quat::from_euler(glam::EulerRot::XYZ, 0.3, 1.1, -2.0);
        for scale in [
            [1.0, 2.0, 3.0],
            [1.0, -2.0, 3.0],
            [0.0, 2.0, 3.0],
            [0.0, 0.0, 3.0],
            [0.0; 3],
            [1e-25; 3],
        ] {
            let matrix = Mat4::from_scale_rotation_translation(scale.into(), rotation, Vec3::X);
            let (scale, rotation, translation) = decompose(matrix);
            assert!(
                Mat4::from_scale_rotation_translation(scale, rotation, translation)
                    .abs_diff_eq(matrix, 1e-5)
            );
        }
    }
}
