//! Nodes, with their cameras, lights, labels and skins.

use super::{Writer, push};
use crate::animation::unit_rotation;
use crate::gltf::extension::{self, FontSource, SORTINGS};
use crate::gltf::schema::{self, Index};
use crate::metadata::Metadata;
use crate::text::FontData;
use crate::{DepthRange, Font, Lens, Light, LightKind, NodeRef, Projection, Result, Skin};
use glam::{Affine3A, DVec3, Mat4, Quat, Vec3};
use rustc_hash::FxHashSet;

impl Writer<'_> {
    pub(super) fn write_nodes(&mut self) -> Result<()> {
        let scene = self.scene;
        let root = scene.node(scene.root())?;
        // The root comes last, so that it can be left out.
        self.written.nodes = scene.nodes().chain([root]).map(NodeRef::id).zip(0..).collect();
        self.root.nodes = vec![Default::default(); self.written.nodes.len()];
        // Cameras that fit their planes to the scene are given some for other viewers.
        let bounds = scene.cameras().next().and_then(|_| scene.bounds());
        for (index, node) in scene.nodes().chain([root]).enumerate() {
            let reach = || {
                bounds.map_or(1e3, |it| {
                    it.center().distance(node.world_transform().translation) + it.size().length()
                }) as f32
            };
            self.root.nodes[index] = self.node(node, reach)?;
        }

        let is_named = scene
            .animations()
            .iter()
            .flat_map(|it| it.channels())
            .any(|channel| channel.node() == root.id())
            || scene.nodes().any(|node| {
                node.skin().is_some()
                    || node.light_scope().is_some_and(|tops| tops.contains(&root.id()))
            });
        let (index, children) =
            (scene.node_count(), self.root.nodes[scene.node_count()].children.clone());
        let bare = schema::Node { children: children.clone(), ..Default::default() };
        let nodes = if !is_named && self.root.nodes[index..] == [bare] {
            self.root.nodes.pop();
            children
        } else {
            self.root.nodes[index].extensions.ours["root"] = true.into();
            vec![index]
        };
        let name = scene.info().name.as_deref().map(Into::into);
        self.root.scene = Some(0);
        self.root.scenes = vec![schema::Scene { nodes, name, extras: scene.info().extras.clone() }];
        Ok(())
    }

    fn node(&mut self, node: NodeRef, reach: impl Fn() -> f32) -> Result<schema::Node> {
        let (origin, lens) = (Some(node.origin()).filter(|&it| it != DVec3::ZERO), node.lens());
        // Other viewers know of no switch, so the children that it does not show are hidden from them.
        let is_unchosen = node
            .parent()
            .and_then(|parent| self.chosen.get(&parent.slot))
            .is_some_and(|&it| it != node.slot);
        let ours = extension::Node {
            root: false,
            origin: origin.map(Into::into),
            translation: origin.map_or(Vec3::ZERO, |_| node.translation()).into(),
            layers: node.layers().map(|layers| layers.0),
            sorting: SORTINGS.name(node.sorting()).map(Into::into),
            priority: node.priority(),
            light_scope: node.light_scope().map(|tops| {
                tops.iter().filter_map(|top| self.written.nodes.get(top).copied()).collect()
            }),
            shadows: node.light().is_some_and(|light| light.shadows),
            fit_planes: lens.is_some_and(|lens| lens.clip == DepthRange::Fit),
            planes: lens.and_then(|lens| match lens.clip {
                DepthRange::Planes { near, far } if near < 0.0 => {
                    Some((near, far.is_finite().then_some(far)))
                }
                _ => None,
            }),
            min_aspect: lens.filter(|lens| !lens.is_perspective()).map(|lens| lens.min_aspect),
            labels: node
                .labels()
                .iter()
                .map(|label| extension::Label::of(label, |font| self.font(font)))
                .collect(),
            unchosen: is_unchosen && node.is_active(),
            ..Default::default()
        }
        .with_roles_of(node);
        let rotation = unit_rotation(node.rotation().into());
        let metadata = node.metadata().cloned().unwrap_or_default();
        let mut written = schema::Node {
            extras: metadata.extras,
            name: node.name().map(Into::into),
            children: node.children().map(|child| self.written.nodes[&child.id()]).collect(),
            translation: (node.origin() + node.translation().as_dvec3()).into(),
            rotation: (rotation != Quat::IDENTITY).then(|| rotation.into()),
            scale: (node.scale() != Vec3::ONE).then(|| node.scale().into()),
            camera: lens
                .map(|lens| {
                    lens.validate().map(|()| {
                        push(&mut self.root.cameras, camera(lens, reach(), metadata.camera))
                    })
                })
                .transpose()?,
            ..Default::default()
        };
        written.extensions.light.light = node.light().map(|it| {
            self.share(|root| &mut root.extensions.lights.lights, light(it, metadata.light))
        });
        written.extensions.visibility.visible = (is_unchosen || !node.is_active()).then_some(false);
        written.extensions.ours = extension::to_json(ours);
        self.add_meshes(node, &mut written)?;
        Ok(written)
    }

    fn font(&mut self, font: &Font) -> FontSource {
        match &**font.0.read() {
            FontData::Family(name) => FontSource { family: Some(name.clone()), buffer_view: None },
            FontData::Face(_, Some(_)) => {
                self.leave_out("a bitmap font: its labels have the built-in font".into());
                FontSource::default()
            }
            FontData::Face(..) if *font == Font::default() => FontSource::default(),
            FontData::Face(bytes, None) => {
                let view = self
                    .written
                    .fonts
                    .get(&font.0.id())
                    .copied()
                    .unwrap_or_else(|| self.view(bytes.data(), None));
                self.written.fonts.insert(font.0.id(), view);
                FontSource { family: None, buffer_view: Some(view) }
            }
        }
    }

    /// `needed` is how many joints its meshes name.
    pub(super) fn skin(
        &mut self,
        skin: &Skin,
        needed: usize,
        metadata: Option<&Metadata>,
    ) -> Index {
        let joints: Vec<_> =
            skin.joints.iter().filter_map(|joint| self.written.nodes.get(joint).copied()).collect();
        if joints.iter().collect::<FxHashSet<_>>().len() < skin.joints.len().max(needed) {
            return self.leave_out("a skin with a joint that is missing or listed twice".into());
        }
        let matrix = |index| {
            Mat4::from(Affine3A::from_mat4(
                *skin.inverse_binds.get(index).unwrap_or(&Mat4::IDENTITY),
            ))
            .to_cols_array()
        };
        let key = ("inverse binds", format!("{:p} {}", skin.inverse_binds, joints.len()));
        let matrices = self
            .written
            .objects
            .get(&key)
            .copied()
            .unwrap_or_else(|| self.floats((0..joints.len()).flat_map(matrix), 16, None));
        self.written.objects.insert(key, matrices);
        let Metadata { name, extras } = metadata.cloned().unwrap_or_default();
        Some(self.share(
            |root| &mut root.skins,
            schema::Skin { joints, inverse_bind_matrices: Some(matrices), name, extras },
        ))
    }
}

/// `reach` is as far from it as anything in the scene is.
fn camera(lens: Lens, reach: f32, Metadata { name, extras }: Metadata) -> schema::Camera {
    let named = schema::Camera { name, extras, ..Default::default() };
    let reach = reach.max(1e-3);
    let (near, far) = match lens.clip {
        DepthRange::Planes { near, far } => (near, far),
        DepthRange::Fit => (reach * 1e-3, reach * 2.0),
    };
    match lens.projection {
        Projection::Perspective { fov_degrees } => {
            let (yfov, aspect_ratio) =
                (f64::from(fov_degrees).to_radians(), lens.min_aspect.max(0.0));
            let settings = schema::Lens {
                yfov,
                aspect_ratio,
                znear: Some(near),
                zfar: far.is_finite().then_some(far),
                ..Default::default()
            };
            schema::Camera { kind: "perspective".into(), perspective: Some(settings), ..named }
        }
        Projection::Orthographic { height } => {
            let (ymag, aspect) =
                (height / 2.0, if lens.min_aspect > 0.0 { lens.min_aspect } else { 1.0 });
            let near = near.max(0.0);
            let zfar = Some(if far.is_finite() && far > near { far } else { near + ymag * 1e4 });
            let settings = schema::Lens {
                xmag: ymag * aspect,
                ymag,
                znear: Some(near),
                zfar,
                ..Default::default()
            };
            schema::Camera { kind: "orthographic".into(), orthographic: Some(settings), ..named }
        }
    }
}

fn light(light: Light, Metadata { name, extras }: Metadata) -> schema::Light {
    let (kind, spot) = match light.kind {
        LightKind::Directional => ("directional", None),
        LightKind::Point => ("point", None),
        LightKind::Spot { inner_degrees, outer_degrees } => {
            let outer = f64::from(outer_degrees).clamp(1e-3, 90.0).to_radians();
            let inner_cone_angle =
                f64::from(inner_degrees).to_radians().clamp(0.0, outer * (1.0 - 1e-6));
            ("spot", Some(schema::Spot { inner_cone_angle, outer_cone_angle: Some(outer) }))
        }
    };
    let range = light
        .range
        .filter(|range| range.is_finite() && light.kind != LightKind::Directional)
        .map(|range| range.max(1e-3));
    schema::Light {
        kind: kind.into(),
        color: Some(light.unrounded_color.get(light.color).truncate().into()),
        intensity: Some(light.intensity.max(0.0)),
        range,
        spot,
        name,
        extras,
    }
}
