//! Meshes and their primitives.

use super::{Reader, lookup, within};
use crate::gltf::extension;
use crate::gltf::schema::{self, Attributes, MODES, Primitive};
use crate::mesh::MeshMetadata;
use crate::metadata::Metadata;
use crate::scene::variants::MaterialChoice;
use crate::{Color, Limits, Material, Mesh, MeshData, MorphTarget, Result, Topology};
use glam::{Vec2, Vec3, Vec4};
use std::cell::Cell;
use std::rc::Rc;

/// What a glTF mesh comes to.
#[derive(Default)]
pub struct Primitives {
    pub meshes: Vec<(Mesh, Material)>,
    pub choices: Vec<MaterialChoice>,
    pub vertices: usize,
    /// How many joints a skin must have for them.
    pub joints: usize,
}

/// Where a primitive's attributes come from.
struct Vertices<'a> {
    attributes: &'a Attributes,
    #[cfg(feature = "compression")]
    draco: Option<(&'a crate::gltf::schema::Draco, draco_core::Mesh)>,
}

fn is_read(attribute: &str) -> bool {
    matches!(attribute, "POSITION" | "NORMAL" | "TANGENT" | "TEXCOORD_0" | "TEXCOORD_1" | "COLOR_0")
        || attribute.starts_with("JOINTS_")
        || attribute.starts_with("WEIGHTS_")
}

fn vec3([x, y, z, _]: [f32; 4]) -> Vec3 {
    Vec3::new(x, y, z)
}

impl Reader<'_, '_> {
    pub(super) fn mesh(&mut self, index: usize) -> Result<Rc<Primitives>> {
        if !self.read.meshes.contains_key(&index) {
            let (mut all, (_, source)) =
                (Primitives::default(), lookup(&self.root.meshes, index, "mesh")?);
            within(
                "mesh",
                index,
                source
                    .primitives
                    .iter()
                    .try_for_each(|it| self.add_primitive(it, source, &mut all)),
            )?;
            self.read.meshes.insert(index, Rc::new(all));
            self.assets
                .progress
                .report_reading(self.read.meshes.len() as f32 / self.root.meshes.len() as f32);
        }
        Ok(self.read.meshes[&index].clone())
    }

    fn add_primitive(
        &mut self,
        source: &Primitive,
        parent: &schema::Mesh,
        all: &mut Primitives,
    ) -> Result<()> {
        if !source.attributes.contains_key("POSITION") {
            self.assets.warn("a primitive with no positions was left out");
            self.assets.leave_out("a primitive with no positions");
            return Ok(());
        }
        let declared =
            self.root.accessors.get(source.attributes["POSITION"]).map_or(0, |it| it.count);
        self.read.vertices = self.read.vertices.saturating_add(declared);
        Limits::current().admit_vertices(self.read.vertices)?;
        let data = self.mesh_data(source)?;
        if data.indices.is_empty() {
            self.assets.leave_out("a primitive that draws nothing");
            return Ok(());
        }
        all.vertices += data.positions.len();
        let ours: extension::Primitive = self.ours(&source.extensions.ours)?;
        let metadata = MeshMetadata {
            mesh: Metadata {
                name: ours.mesh_name.or_else(|| parent.name.clone()),
                extras: ours.mesh_extras.or_else(|| parent.extras.clone()),
            },
            primitive_extras: source.extras.clone(),
        };
        let mesh = Mesh::with_metadata(data, metadata)?;
        let usual = self.material(source.material)?;
        all.joints = all.joints.max(mesh.0.read().joint_boxes().len());

        let mut by_variant = vec![];
        for mapping in &source.extensions.variants.mappings {
            for &variant in &mapping.variants {
                by_variant.push((
                    lookup(&self.scene.variants, variant, "variant")?.0,
                    self.material(mapping.material)?,
                ));
            }
        }
        let normal_map = |material: &Material| {
            Some(material.data()).and_then(|it| it.normal_map.or(it.clearcoat_normal_map))
        };
        if let Some(map) =
            normal_map(&usual).or_else(|| by_variant.iter().find_map(|it| normal_map(&it.1)))
        {
            self.assets.want_tangents(&mesh, &map);
        }
        if !by_variant.is_empty() {
            all.choices.push(MaterialChoice {
                mesh: all.meshes.len(),
                usual: ours
                    .usual_material
                    .map_or(Ok(usual.clone()), |it| self.material(Some(it)))?,
                by_variant,
            });
        }
        all.meshes.push((mesh, usual));
        Ok(())
    }

    fn mesh_data(&mut self, source: &Primitive) -> Result<MeshData> {
        let vertices = &Vertices {
            attributes: &source.attributes,
            #[cfg(feature = "compression")]
            draco: source
                .extensions
                .draco
                .as_ref()
                .map(|it| self.draco_mesh(it).map(|mesh| (it, mesh)))
                .transpose()?,
        };
        let positions = self.attribute(vertices, "POSITION", &[3], vec3)?;
        let (topology, indices) = match (vertices, source.indices) {
            #[cfg(feature = "compression")]
            (Vertices { draco: Some((_, mesh)), .. }, _) => (
                Topology::Triangles,
                mesh.faces().as_flattened().iter().map(|corner| corner.0).collect(),
            ),
            (_, Some(indices)) => as_list(source.mode, self.indices(indices)?)?,
            (_, None) => as_list(source.mode, (0..positions.len() as u32).collect())?,
        };
        if source.extensions.draco.is_none() {
            // Sparse positions have been charged little, and unrolled indices nothing.
            self.spend(positions.len() * 3 + indices.len(), size_of::<u32>())?;
        }
        let uv = |[u, v, ..]: [f32; 4]| Vec2::new(u, v);
        let is_rounded = Cell::new(false);
        let color = |linear: [f32; 4]| {
            let color = Color::from_linear(linear);
            if !is_rounded.get() {
                // The margin is that of the 16 bits that colours are saved in.
                is_rounded.set(!color.to_linear().abs_diff_eq(vec3(linear), 2e-5));
            }
            color
        };
        let mut data = MeshData {
            topology,
            positions,
            normals: self.attribute(vertices, "NORMAL", &[3], vec3)?,
            uvs: self.attribute(vertices, "TEXCOORD_0", &[2], uv)?,
            colors: self.attribute(vertices, "COLOR_0", &[3, 4], color)?,
            second_uvs: self.attribute(vertices, "TEXCOORD_1", &[2], uv)?,
            tangents: self.attribute(vertices, "TANGENT", &[4], Vec4::from)?,
            joints: self
                .attribute(vertices, "JOINTS_0", &[4], |it| it.map(|joint| joint as u16))?,
            weights: self.attribute(vertices, "WEIGHTS_0", &[4], Vec4::from)?,
            morph_targets: source
                .targets
                .iter()
                .map(|target| self.morph_target(target))
                .collect::<Result<_>>()?,
            indices,
        };
        self.keep_heaviest_joints(vertices, &mut data)?;
        if is_rounded.get() {
            self.assets.leave_out("the precision of vertex colours past 8 bits of sRGB");
        }
        for name in source.attributes.keys().filter(|name| !is_read(name)) {
            self.assets.leave_out(format!("the vertex attribute {name:?}"));
        }
        Ok(data)
    }

    /// Empty if the primitive lacks it.
    fn attribute<T: Clone>(
        &mut self,
        from: &Vertices,
        name: &str,
        widths: &[usize],
        make: impl Fn([f32; 4]) -> T,
    ) -> Result<Vec<T>> {
        let Some(&accessor) = from.attributes.get(name) else { return Ok(vec![]) };
        #[cfg(feature = "compression")]
        if let Some((source, mesh)) = &from.draco
            && let Some(&id) = source.attributes.get(name)
        {
            return self.draco_vectors(mesh, id, accessor, widths, make);
        }
        self.vectors(accessor, widths, make)
    }

    fn morph_target(&mut self, target: &Attributes) -> Result<MorphTarget> {
        if target.keys().any(|name| name.starts_with("TEXCOORD") || name.starts_with("COLOR")) {
            self.assets.warn(
                "morphing of texture coordinates and colours is not supported, and was ignored",
            );
        }
        for name in
            target.keys().filter(|name| !matches!(name.as_str(), "POSITION" | "NORMAL" | "TANGENT"))
        {
            self.assets.leave_out(format!("the morphing of {name:?}"));
        }
        let mut read = |name| {
            target.get(name).map_or(Ok(vec![]), |&accessor| self.vectors(accessor, &[3], vec3))
        };
        Ok(MorphTarget {
            positions: read("POSITION")?,
            normals: read("NORMAL")?,
            tangents: read("TANGENT")?,
        })
    }

    fn keep_heaviest_joints(&mut self, vertices: &Vertices, data: &mut MeshData) -> Result<()> {
        for set in
            (1..).take_while(|set| vertices.attributes.contains_key(&format!("JOINTS_{set}")))
        {
            let joints = self.attribute(vertices, &format!("JOINTS_{set}"), &[4], |it| it)?;
            let weights = self.attribute(vertices, &format!("WEIGHTS_{set}"), &[4], |it| it)?;
            let mut is_any_lost = false;
            for ((kept, shares), more) in
                data.joints.iter_mut().zip(&mut data.weights).zip(joints.into_iter().zip(weights))
            {
                for (joint, weight) in more.0.into_iter().zip(more.1) {
                    let lightest = shares.min_position();
                    is_any_lost |= weight.min(shares[lightest]) > 0.0;
                    if weight > shares[lightest] {
                        (kept[lightest], shares[lightest]) = (joint as u16, weight);
                    }
                }
            }
            if is_any_lost {
                self.assets.warn("a vertex follows only the four heaviest of its joints");
                self.assets.leave_out("all but the four heaviest joints of a vertex");
            }
        }
        Ok(())
    }
}

/// Unrolls strips, loops and fans, and drops an incomplete primitive at the end.
fn as_list(mode: Option<u32>, mut corners: Vec<u32>) -> Result<(Topology, Vec<u32>)> {
    const LINE_LOOP: u32 = 2;
    const LINE_STRIP: u32 = 3;
    const TRIANGLE_STRIP: u32 = 5;
    const TRIANGLE_FAN: u32 = 6;
    if mode == Some(LINE_LOOP) && corners.len() > 1 {
        corners.push(corners[0]);
    }
    let strip_face = |(i, three): (usize, &[u32])| [three[0], three[1 + i % 2], three[2 - i % 2]];
    let (topology, mut indices) = match mode {
        None => (Topology::Triangles, corners),
        Some(LINE_LOOP | LINE_STRIP) => {
            (Topology::Lines, corners.windows(2).flatten().copied().collect())
        }
        Some(TRIANGLE_STRIP) => {
            (Topology::Triangles, corners.windows(3).enumerate().flat_map(strip_face).collect())
        }
        Some(TRIANGLE_FAN) => (
            Topology::Triangles,
            corners.windows(3).flat_map(|three| [three[1], three[2], corners[0]]).collect(),
        ),
        Some(list) => (MODES.value(list, "mode")?, corners),
    };
    indices.truncate(indices.len() - indices.len() % topology.corners());
    Ok((topology, indices))
}
