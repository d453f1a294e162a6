//! Meshes and their primitives.

use super::{INDICES, VERTICES, Writer, push};
use crate::gltf::extension;
use crate::gltf::schema::{self, Attributes, Component, MODES};
use crate::metadata::Metadata;
use crate::{MaterialData, Mesh, MeshData, NodeRef, Result};
use glam::Vec3;

/// Of unit length, and unchanged if it nearly is.
fn unit(direction: Vec3) -> Vec3 {
    if direction.is_normalized() { direction } else { direction.normalize_or(Vec3::Y) }
}

impl Writer<'_> {
    pub(super) fn add_meshes(&mut self, node: NodeRef, written: &mut schema::Node) -> Result<()> {
        let (mut primitives, mut joints) = (vec![], 0);
        let meshes = node.meshes();
        // They become one glTF mesh, which has one name. If theirs differ, each primitive holds its own.
        let mut metadata = meshes.iter().map(|(mesh, _)| mesh.0.read().metadata.mesh.clone());
        let common = metadata.next().filter(|first| metadata.all(|other| other == *first));
        for (index, (mesh, material)) in meshes.iter().enumerate() {
            let state = mesh.0.read();
            if state.data.indices.is_empty() {
                continue;
            }
            let mut primitive = schema::Primitive {
                material: Some(self.material(material, &state)?),
                extras: state.metadata.primitive_extras.clone(),
                ..self.vertices(mesh, &state.data, &material.0.read())
            };
            let mut ours = extension::Primitive::default();
            if common.is_none() {
                ours.mesh_name.clone_from(&state.metadata.mesh.name);
                ours.mesh_extras.clone_from(&state.metadata.mesh.extras);
            }
            // Other viewers get the variant that is selected.
            if let Some(choice) =
                node.choices().iter().find(|it| it.mesh == index && it.usual != *material)
            {
                ours.usual_material = Some(self.material(&choice.usual, &state)?);
            }
            primitive.extensions.ours = extension::to_json(ours);
            let mut variants: Vec<_> = node
                .choices()
                .iter()
                .filter(|it| it.mesh == index)
                .flat_map(|it| &it.by_variant)
                .collect();
            variants.sort_by_key(|(variant, _)| variant);
            variants.dedup_by_key(|(variant, _)| *variant);
            for (variant, material) in variants {
                let mapping = schema::Mapping {
                    material: Some(self.material(material, &state)?),
                    variants: vec![*variant],
                };
                primitive.extensions.variants.mappings.push(mapping);
            }
            primitives.push(primitive);
            joints = joints.max(state.joint_boxes().len());
        }

        // glTF wants as many morph targets in each primitive of a mesh.
        let targets = primitives.iter().map(|it| it.targets.len()).max().unwrap_or(0);
        for primitive in primitives.iter_mut().filter(|it| it.targets.len() < targets) {
            let vertices = self.root.accessors[primitive.attributes["POSITION"]].count;
            let nothing = self.floats(std::iter::repeat_n(0.0, vertices * 3), 3, VERTICES);
            primitive.targets.resize(targets, [("POSITION".into(), nothing)].into());
        }
        if node.morph_weights().iter().any(|&weight| weight != 0.0) {
            written.weights = node
                .morph_weights()
                .iter()
                .copied()
                .chain(std::iter::repeat(0.0))
                .take(targets)
                .collect();
        }
        self.written.morph_targets.insert(node.id(), targets);

        // And it wants joints in each primitive of a skinned one, so the others go to a child.
        written.skin = match node.skin() {
            Some(_) if joints == 0 => {
                self.leave_out("a skin on a node that has no mesh with joints".into())
            }
            Some(skin) => self.skin(skin, joints, node.metadata().map(|it| &it.skin)),
            None => None,
        };
        let Metadata { name, extras } = common.unwrap_or_default();
        let rigid: Vec<_> = primitives
            .extract_if(.., |it| written.skin.is_some() && !it.attributes.contains_key("JOINTS_0"))
            .collect();
        let mut mesh = |primitives: Vec<_>| {
            (!primitives.is_empty()).then(|| {
                self.share(
                    |root| &mut root.meshes,
                    schema::Mesh {
                        primitives,
                        name: name.clone(),
                        extras: extras.clone(),
                        weights: vec![],
                    },
                )
            })
        };
        written.mesh = mesh(primitives);
        if let mesh @ Some(_) = mesh(rigid) {
            let child =
                schema::Node { mesh, weights: written.weights.clone(), ..Default::default() };
            let child = push(&mut self.root.nodes, child);
            written.children.push(child);
            self.written.rigid_children.insert(node.id(), child);
        }
        Ok(())
    }

    /// A primitive with no material.
    fn vertices(
        &mut self,
        mesh: &Mesh,
        data: &MeshData,
        material: &MaterialData,
    ) -> schema::Primitive {
        // Viewers make tangents for the base's normal map, but not for a clear coat's alone.
        let coat = material
            .clearcoat_normal_map
            .as_ref()
            .filter(|map| map.fits(data) && material.normal_map.is_none());
        let lacks_frame =
            data.triangle_count() > 0 && (data.tangents.is_empty() || data.normals.is_empty());
        let key = (mesh.0.id(), coat.filter(|_| lacks_frame).map(|map| map.mapping.second_set));
        if let Some(known) = self.written.vertices.get(&key) {
            return known.clone();
        }
        // glTF wants unit normals, and those that stand in for zeros must be the ones that are drawn.
        let needs_normals = key.1.is_some() || !data.normals.is_empty();
        let lacks_normals = data.triangle_count() > 0 && !mesh.0.read().directions().has_normals;
        let faceted = (needs_normals && lacks_normals).then(|| data.faceted());
        let data = faceted.as_ref().unwrap_or(data);
        let framed = key.1.map(|set| data.with_tangents(set));
        let data = framed.as_ref().unwrap_or(data);
        let tangents = data
            .tangents
            .iter()
            .flat_map(|it| unit(it.truncate()).extend(it.w.signum()).to_array());
        let mut attributes = self.float_attributes([
            ("POSITION", 3, bytemuck::cast_slice(&data.positions).to_vec()),
            ("NORMAL", 3, data.normals.iter().flat_map(|&it| unit(it).to_array()).collect()),
            ("TANGENT", 4, tangents.collect()),
            // Sets must be numbered from 0.
            ("TEXCOORD_0", 2, bytemuck::cast_slice(data.uv_set(data.uvs.is_empty())).to_vec()),
            ("TEXCOORD_1", 2, bytemuck::cast_slice(&data.second_uvs).to_vec()),
            ("WEIGHTS_0", 4, bytemuck::cast_slice(&data.weights).to_vec()),
        ]);
        if !data.joints.is_empty() {
            attributes.insert(
                "JOINTS_0".into(),
                self.accessor(data.joints.as_flattened(), Component::U16, 4, VERTICES),
            );
        }
        if !data.colors.is_empty() {
            let light = data
                .colors
                .iter()
                .flat_map(|it| it.to_linear().extend(f32::from(it.a) / 255.0).to_array());
            let colors = self.accessor(
                &light.map(|it| (it * 65535.0 + 0.5) as u16).collect::<Vec<_>>(),
                Component::U16,
                4,
                VERTICES,
            );
            self.root.accessors[colors].normalized = true;
            attributes.insert("COLOR_0".into(), colors);
        }
        let indices = match data.positions.len() < usize::from(u16::MAX) {
            true => self.accessor(
                &data.indices.iter().map(|&it| it as u16).collect::<Vec<_>>(),
                Component::U16,
                1,
                INDICES,
            ),
            false => self.accessor(&data.indices, Component::U32, 1, INDICES),
        };
        let targets = data.morph_targets.iter().map(|target| {
            let offsets = |offsets: &[Vec3], of: usize| {
                if of == 0 { vec![] } else { bytemuck::cast_slice(offsets).to_vec() }
            };
            let mut positions = offsets(&target.positions, 1);
            positions.resize(data.positions.len() * 3, 0.0);
            let (normals, tangents) = (
                offsets(&target.normals, data.normals.len()),
                offsets(&target.tangents, data.tangents.len()),
            );
            self.float_attributes([
                ("POSITION", 3, positions),
                ("NORMAL", 3, normals),
                ("TANGENT", 3, tangents),
            ])
        });
        let primitive = schema::Primitive {
            targets: targets.collect(),
            attributes,
            indices: Some(indices),
            mode: MODES.name(data.topology),
            ..Default::default()
        };
        self.written.vertices.entry(key).or_insert(primitive).clone()
    }

    /// Each a name, a width and the numbers. Those that are empty are left out.
    fn float_attributes<const N: usize>(
        &mut self,
        attributes: [(&str, usize, Vec<f32>); N],
    ) -> Attributes {
        let present = attributes.into_iter().filter(|(.., numbers)| !numbers.is_empty());
        present
            .map(|(name, width, numbers)| (name.into(), self.floats(numbers, width, VERTICES)))
            .collect()
    }
}
