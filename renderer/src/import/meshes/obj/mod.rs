//! Wavefront OBJ, with its MTL materials. Each run of faces under one `o` or `g` is a node, with a mesh for
//! each material.

mod file;
mod library;
mod maps;
mod material;
mod statements;

use super::corners::{ABSENT, Corners, split_by};
use super::words::on_line;
use super::{PlainMaterials, complete_normals};
use crate::import::{assets::Assets, input::Input};
use crate::memory::{self, TryGrow};
use crate::mesh::is_usable;
use crate::{Color, Error, Material, Mesh, MeshData, Node, Result, Scene, Topology};
use file::{File, Object, Part, State};
use glam::{Vec2, Vec3};
use rayon::prelude::*;
use std::borrow::Cow;

/// Within a smoothing group, only faces that lie back to back are kept apart.
const GROUP_CREASE_DEGREES: f32 = 179.0;

pub fn read(input: Input, assets: &mut Assets) -> Result<Scene> {
    let mut file = File::read(input, assets)?;
    let mut objects = std::mem::take(&mut file.objects);
    let vertices = std::mem::take(&mut file.vertices);
    let builder = Builder {
        materials: material::read(&file.libraries, &file.materials, assets),
        plain: PlainMaterials::new(),
        crease_degrees: assets.loader.crease_degrees,
        file: &file,
    };

    let built: Vec<(String, Vec<(Mesh, Material)>)> = match &mut objects[..] {
        // The usual scan, whose vertices need not be copied.
        [Object { name, parts }] if parts.len() == 1 => {
            vec![(name.clone(), builder.meshes(parts.remove(0), Cow::Owned(vertices))?)]
        }
        _ => {
            let build = |Object { name, parts }| {
                let meshes =
                    parts.into_iter().map(|it| builder.meshes(it, Cow::Borrowed(&vertices)));
                Ok((name, meshes.collect::<Result<Vec<_>>>()?.concat()))
            };
            objects.into_par_iter().map(build).collect::<Result<_>>()?
        }
    };

    let mut scene = Scene::new();
    for (name, meshes) in built {
        for (mesh, material) in &meshes {
            if let Some(map) = &material.0.read().normal_map {
                assets.want_tangents(mesh, map);
            }
        }
        let node = Node::meshes(meshes).origin(file.origin.get());
        scene.add(if name.is_empty() { node } else { node.named(name) });
    }
    Ok(scene)
}

struct Builder<'a> {
    file: &'a File,
    /// By the names in the file.
    materials: Vec<Option<Material>>,
    plain: PlainMaterials,
    crease_degrees: f32,
}

impl Builder<'_> {
    /// The part is smoothed whole, so that no seam shows between its materials.
    fn meshes(&self, part: Part, vertices: Cow<MeshData>) -> Result<Vec<(Mesh, Material)>> {
        let Part { mut corners, states } = part;
        self.check_positions(&corners.vertices)?;
        let crease_degrees = self.apply_smoothing_groups(&mut corners, &states)?;
        let (mut data, [uvs, normals, groups]) = corners.into_mesh(vertices)?;
        // NaN and zero mark what a corner lacks.
        let uv_at = |index| self.file.uvs.get(index as usize).copied().unwrap_or(Vec2::NAN);
        let normal_at =
            |index| self.file.normals.get(index as usize).copied().unwrap_or(Vec3::ZERO);
        data.uvs = memory::collect(uvs.into_iter().map(uv_at))?;
        data.normals = memory::collect(normals.into_iter().map(normal_at))?;
        complete_normals(&mut data, crease_degrees, &groups)?;

        let has_uvs = memory::collect(data.uvs.iter().map(|uv| !uv.is_nan()))?;
        let is_uniform = states.iter().all(|(state, _)| state.material == states[0].0.material)
            && !has_uvs.contains(&false);
        let parts = if is_uniform {
            vec![((states[0].0.material, true), data)]
        } else {
            let mut current = 0;
            split_by(data, |number, primitive| {
                if states.get(current + 1).is_some_and(|&(_, first)| first == number) {
                    current += 1;
                }
                let is_mapped = primitive.iter().all(|&it| has_uvs.get(it as usize) == Some(&true));
                (states[current].0.material, is_mapped)
            })?
        };
        let finish = |((material, is_mapped), data)| self.finish(data, material, is_mapped);
        parts.into_iter().map(finish).collect()
    }

    fn check_positions(&self, vertices: &[u32]) -> Result<()> {
        let non_finite = &self.file.non_finite;
        let find = |&vertex: &u32| {
            non_finite.binary_search_by_key(&(vertex as usize), |(vertex, _)| *vertex).ok()
        };
        match if non_finite.is_empty() { None } else { vertices.iter().find_map(find) } {
            Some(index) => {
                let cause = "a face uses this vertex, whose position is not a finite number";
                Err(on_line(non_finite[index].1, Error::Invalid(cause.into())))
            }
            None => Ok(()),
        }
    }

    /// Gives each corner its group as a third attribute, where that matters. Returns the crease angle.
    ///
    /// Exporters write `s off` whatever the model is, so it means flat only in a file that has groups too.
    fn apply_smoothing_groups(
        &self,
        corners: &mut Corners,
        states: &[(State, usize)],
    ) -> Result<f32> {
        if !self.file.has_smoothing_groups
            || corners.topology != Topology::Triangles
            || self.crease_degrees <= 0.0
        {
            return Ok(self.crease_degrees);
        }
        let first_group = states[0].0.smoothing_group;
        if states.iter().all(|(state, _)| state.smoothing_group == first_group) {
            return Ok(if first_group == 0 { 0.0 } else { GROUP_CREASE_DEGREES });
        }

        let [_, normals, groups] = &mut corners.attributes;
        let is_given =
            |&index: &u32| self.file.normals.get(index as usize).is_some_and(|&it| is_usable(it));
        if normals.len() < corners.vertices.len() || !normals.iter().all(is_given) {
            let ends =
                states[1..].iter().map(|(_, first)| 3 * first).chain([corners.vertices.len()]);
            for ((state, _), end) in states.iter().zip(ends) {
                // Each flat triangle is a group of its own.
                groups.try_extend((groups.len()..end).map(
                    |corner| match state.smoothing_group {
                        0 => ABSENT + 1 + (corner / 3) as u32,
                        group => group,
                    },
                ))?;
            }
        }
        Ok(GROUP_CREASE_DEGREES)
    }

    fn finish(
        &self,
        mut data: MeshData,
        material: Option<u32>,
        is_mapped: bool,
    ) -> Result<(Mesh, Material)> {
        if !is_mapped {
            data.uvs = vec![];
        }
        if data.colors.iter().all(|color| color.a == 0) {
            data.colors = vec![];
        }
        data.colors.iter_mut().filter(|color| color.a == 0).for_each(|color| *color = Color::WHITE);
        let material = material.and_then(|index| self.materials[index as usize].clone());
        let material = material.unwrap_or_else(|| self.plain.of(&data));
        Ok((Mesh::new(data)?, material))
    }
}
