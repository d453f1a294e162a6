//! Nodes, with their cameras, lights and skins.

use super::{Reader, lookup, within};
use crate::animation::unit_rotation;
use crate::error::ensure;
use crate::gltf::extension::{self, BILLBOARDS, FontSource, SORTINGS};
use crate::gltf::schema;
use crate::import::transform::decompose;
use crate::metadata::Metadata;
use crate::scene::tree::NodeMetadata;
use crate::{DepthRange, Error, Font, Layers, Lens, Light, Node, NodeId, Projection, Result, Skin};
use glam::{DMat4, DVec3, Mat4, Quat, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

/// Roughly what a node, or one mesh on it, takes in memory.
const PART_BYTES: usize = 256;
/// From here on, `f32` no longer holds a centimetre, so a translation that is not animated becomes an origin.
const FAR_OFF: f64 = 65536.0;

impl Reader<'_, '_> {
    pub(super) fn place_subtree(&mut self, top: usize) -> Result<NodeId> {
        let mut waiting = vec![(self.scene.root(), top)];
        while let Some((parent, index)) = waiting.pop() {
            let (_, source) = lookup(&self.root.nodes, index, "node")?;
            ensure!(
                self.ids[index].is_none(),
                "node {index} has two parents, or is in its scene twice"
            );
            let id = within("node", index, self.place(source, parent))?;
            self.ids[index] = Some(id);
            waiting.extend(source.children.iter().rev().map(|&child| (id, child)));
        }
        Ok(self.ids[top].unwrap_or(self.scene.root()))
    }

    fn place(&mut self, source: &schema::Node, parent: NodeId) -> Result<NodeId> {
        let ours: extension::Node = self.ours(&source.extensions.ours)?;
        let (scale, rotation, translation) =
            match source.matrix.map(|it| DMat4::from_cols_array(&it)) {
                Some(matrix) => {
                    ensure!(matrix.as_mat4().is_finite(), "its transform is not finite");
                    let (scale, rotation, _) = decompose(matrix.as_mat4());
                    (scale, rotation, matrix.w_axis.truncate())
                }
                None => (
                    source.scale.map_or(Vec3::ONE, Vec3::from),
                    source.rotation.map_or(Quat::IDENTITY, unit_rotation),
                    source.translation.into(),
                ),
            };
        ensure!(
            scale.is_finite() && rotation.is_finite() && translation.as_vec3().is_finite(),
            "its transform is not finite"
        );

        let is_root = ours.root && parent == self.scene.root() && self.scene.node_count() == 0;
        let id = if is_root { parent } else { self.scene.add_child(parent, Node::new())? };
        let camera =
            source.camera.map(|index| lookup(&self.root.cameras, index, "camera")).transpose()?;
        let lens = camera.and_then(|(index, camera)| {
            let warn =
                |cause: &Error| self.assets.warn(format!("camera {index} was left out: {cause}"));
            let lens = lens(camera, &ours).inspect_err(warn).ok()?;
            self.read.cameras.insert(index);
            Some(lens)
        });
        let light = source
            .extensions
            .light
            .light
            .map(|index| lookup(&self.root.extensions.lights.lights, index, "light"))
            .transpose()?;
        let skin = source.skin.and_then(|index| self.root.skins.get(index));
        let metadata = NodeMetadata {
            extras: source.extras.clone(),
            camera: camera.map(|(_, it)| metadata(&it.name, &it.extras)).unwrap_or_default(),
            light: light.map(|(_, it)| metadata(&it.name, &it.extras)).unwrap_or_default(),
            skin: skin.map(|it| metadata(&it.name, &it.extras)).unwrap_or_default(),
        };
        let light =
            light.map(|(index, source)| within("light", index, self::light(source))).transpose()?;
        let labels = ours
            .labels
            .iter()
            .map(|label| label.to_label(|font| self.font(font)))
            .collect::<Result<Vec<_>>>()?;

        let mut node = self.scene.node_mut(id)?;
        node.set_scale(scale).set_rotation(rotation).set_translation(translation.as_vec3());
        if let Some(origin) = ours.origin {
            node.set_origin(origin).set_translation(ours.translation);
        } else if translation.abs().max_element() > FAR_OFF && !self.reads_our_extension {
            node.set_origin(translation).set_translation(Vec3::ZERO);
        }
        // Each setting that is left alone spares the node some memory.
        source
            .name
            .as_ref()
            .or(camera.and_then(|(_, camera)| camera.name.as_ref()))
            .map(|name| node.set_name(&**name));
        if metadata != NodeMetadata::default() {
            *node.metadata_mut() = metadata;
        }
        lens.map(|lens| node.set_lens(lens));
        light.map(|light| node.set_light(Light { shadows: ours.shadows, ..light }));
        source
            .extensions
            .visibility
            .visible
            .map(|visible| node.set_active(visible || ours.unchosen));
        ours.switch().map(|switch| node.set_switch(switch));
        ours.collider().map(|collider| node.set_collider(collider));
        if let Some(billboard) = &ours.billboard {
            node.set_billboard(BILLBOARDS.value(&**billboard, "billboard")?);
        }
        ours.layers.map(|layers| node.set_layers(Layers(layers)));
        ours.priority.map(|priority| node.set_priority(priority));
        if let Some(sorting) = &ours.sorting {
            node.set_sorting(SORTINGS.value(&**sorting, "sorting")?);
        }

        if source.mesh.is_some() {
            self.add_instances(source, id)?;
            self.holders(id).into_iter().try_for_each(|holder| self.show_mesh(source, holder))?;
        }
        if !labels.is_empty() {
            self.scene.node_mut(id)?.set_labels(labels);
        }
        Ok(id)
    }

    /// If its mesh is instanced, it gets a child for each instance. Those are batched as any are.
    fn add_instances(&mut self, source: &schema::Node, id: NodeId) -> Result<()> {
        let Some(instancing) = &source.extensions.instancing else { return Ok(()) };
        let is_read = |name: &str| matches!(name, "TRANSLATION" | "ROTATION" | "SCALE");
        for name in instancing.attributes.keys().filter(|name| !is_read(name)) {
            self.assets.leave_out(format!("the instance attribute {name:?}"));
        }
        let mut read = |name: &str, width| {
            instancing
                .attributes
                .get(name)
                .map_or(Ok(vec![]), |&index| self.vectors(index, &[width], |it: [f32; 4]| it))
        };
        let lists = [read("TRANSLATION", 3)?, read("ROTATION", 4)?, read("SCALE", 3)?];
        let count = lists.iter().map(Vec::len).max().unwrap_or(0);
        ensure!(
            lists.iter().all(|list| [0, count].contains(&list.len())),
            "its instances' attributes differ in length"
        );
        ensure!(
            lists.iter().flatten().flatten().all(|it| it.is_finite()),
            "an instance's transform is not finite"
        );
        self.spend(count, PART_BYTES)?;
        let instance = |index: usize| {
            let [translation, rotation, scale] = lists.each_ref().map(|list| list.get(index));
            let node = Node::new().at(translation.map_or(Vec3::ZERO, |it| Vec3::from_slice(it)));
            node.rotated(rotation.copied().map_or(Quat::IDENTITY, unit_rotation))
                .stretched(scale.map_or(Vec3::ONE, |it| Vec3::from_slice(it)))
        };
        if count > 0 {
            let children = (0..count).map(|index| self.scene.add_child(id, instance(index)));
            self.instances.insert(id, children.collect::<Result<_>>()?);
        }
        Ok(())
    }

    fn show_mesh(&mut self, source: &schema::Node, holder: NodeId) -> Result<()> {
        let (index, mesh) = lookup(&self.root.meshes, source.mesh, "mesh")?;
        let (primitives, weights) = (
            self.mesh(index)?,
            if source.weights.is_empty() { &mesh.weights } else { &source.weights },
        );
        self.spend(primitives.meshes.len(), PART_BYTES)?;
        self.spend(
            primitives.choices.iter().map(|it| it.by_variant.len()).sum(),
            size_of::<[usize; 2]>(),
        )?;
        let is_morphed = weights.iter().any(|&weight| weight != 0.0);
        if is_morphed {
            self.spend(weights.len() + primitives.vertices, size_of::<[Vec3; 2]>())?;
        }
        let mut node = self.scene.node_mut(holder)?;
        node.set_meshes(primitives.meshes.iter().cloned()).set_choices(primitives.choices.clone());
        if is_morphed {
            node.set_morph_weights(weights);
        }
        Ok(())
    }

    fn font(&mut self, source: &FontSource) -> Result<Font> {
        if let Some(family) = &source.family {
            return Ok(Font::system(family).unwrap_or_else(|error| {
                self.assets
                    .warn(format!("a label has the built-in font in place of its own: {error}"));
                Font::default()
            }));
        }
        let Some(view) = source.buffer_view else { return Ok(Font::default()) };
        if !self.read.fonts.contains_key(&view) {
            let font = Font::decode(self.copy_of_view(view)?, 0)?;
            self.read.fonts.insert(view, font);
        }
        Ok(self.read.fonts[&view].clone())
    }

    /// Sets what names other nodes, now that they are all there.
    pub(super) fn link_nodes(&mut self) -> Result<()> {
        let (root, mut skins) = (self.root, FxHashMap::default());
        let moved: FxHashSet<_> = root
            .animations
            .iter()
            .flat_map(|it| &it.channels)
            .filter(|it| it.target.path == "translation")
            .map(|it| it.target.node)
            .collect();
        for (index, source) in root.nodes.iter().enumerate() {
            let Some(id) = self.ids[index] else { continue };
            let origin = self.scene.node(id)?.origin();
            if origin != DVec3::ZERO && !self.reads_our_extension && moved.contains(&Some(index)) {
                self.scene.node_mut(id)?.set_origin(DVec3::ZERO).set_translation(origin.as_vec3());
            }
            if let Some(tops) = self.ours::<extension::Node>(&source.extensions.ours)?.light_scope {
                let tops = tops.into_iter().filter_map(|top| *self.ids.get(top)?).collect();
                self.scene.node_mut(id)?.set_light_scope(Some(tops));
            }
            if let (Some(skin), Some(mesh)) = (source.skin, source.mesh) {
                let skin = match skins.get(&skin) {
                    Some(known) => known,
                    None => &*skins.entry(skin).or_insert(within("skin", skin, self.skin(skin))?),
                };
                let (primitives, count) = (self.mesh(mesh)?, skin.joints.len());
                ensure!(
                    primitives.joints <= count,
                    "node {index}: its mesh names joint {}, and its skin has {count}",
                    primitives.joints - 1
                );
                self.spend(count * primitives.meshes.len().max(1), size_of::<Mat4>())?;
                self.scene.node_mut(id)?.set_skin(skin.clone());
            }
        }
        Ok(())
    }

    fn skin(&mut self, index: usize) -> Result<Skin> {
        let (_, source) = lookup(&self.root.skins, index, "skin")?;
        let matrices = source
            .inverse_bind_matrices
            .map_or(Ok(vec![]), |it| self.vectors(it, &[16], |it| Mat4::from_cols_array(&it)))?;
        ensure!(matrices.iter().all(Mat4::is_finite), "an inverse bind matrix is not finite");
        let joint = |&joint: &usize| {
            lookup(&self.ids, joint, "node")?
                .1
                .ok_or_else(|| Error::Invalid(format!("its joint {joint} is not in the scene")))
        };
        Ok(Skin {
            joints: source.joints.iter().map(joint).collect::<Result<_>>()?,
            inverse_binds: matrices.into(),
        })
    }
}

fn metadata(name: &schema::Name, extras: &schema::Extras) -> Metadata {
    Metadata { name: name.clone(), extras: extras.clone() }
}

fn light(source: &schema::Light) -> Result<Light> {
    let (tint, spot) =
        (source.color.map_or(Vec3::ONE, Vec3::from), source.spot.clone().unwrap_or_default());
    let excess = tint.max_element().max(1.0);
    let intensity = source.intensity.unwrap_or(1.0) * excess;
    let [inner, outer] =
        [spot.inner_cone_angle, spot.outer_cone_angle.unwrap_or(std::f64::consts::FRAC_PI_4)]
            .map(|it| it.to_degrees() as f32);
    let mut light = match source.kind.as_str() {
        "directional" => Light::directional(intensity),
        "point" => Light::point(intensity),
        "spot" => Light::spot(intensity, inner, outer),
        other => return Err(Error::Invalid(format!("its type, {other:?}, is not a known one"))),
    };
    light.range = source.range.filter(|&range| range > 0.0);
    light.color = light.unrounded_color.set((tint / excess).extend(1.0));
    Ok(light)
}

fn lens(camera: &schema::Camera, ours: &extension::Node) -> Result<Lens> {
    let (projection, aspect, settings) =
        match (camera.kind.as_str(), &camera.perspective, &camera.orthographic) {
            ("perspective", Some(it), _) => (
                Projection::Perspective { fov_degrees: it.yfov.to_degrees() as f32 },
                it.aspect_ratio,
                it,
            ),
            ("orthographic", _, Some(it)) => (
                Projection::Orthographic { height: 2.0 * it.ymag.abs() },
                (it.xmag / it.ymag).abs(),
                it,
            ),
            _ => return Err(Error::Invalid("it lacks the settings of its type".into())),
        };
    let (near, far) = ours.planes.unwrap_or((settings.znear.unwrap_or(0.0), settings.zfar));
    let clip = DepthRange::Planes { near, far: far.unwrap_or(f32::INFINITY) };
    let lens = Lens { projection, clip, min_aspect: ours.min_aspect.unwrap_or(aspect) };
    // Exporters often write planes that no camera could use, and fitting them does no harm.
    let lens = if lens.validate().is_ok() && !ours.fit_planes {
        lens
    } else {
        Lens { clip: DepthRange::Fit, ..lens }
    };
    lens.validate().map(|()| lens)
}
