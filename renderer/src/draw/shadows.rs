//! Where a view's shadow maps are, and which of them need drawing. `shadows.glsl` reads them.
//!
//! Each length here is rounded to one of a few steps, and each centre to whole texels, so that edges hold
//! still while the camera moves, and a map is seldom out of date on its account.

use super::frustum::Frustum;
use super::scratch::IDLE_FRAMES;
use crate::camera::Camera;
use crate::gpu::Gpu;
use crate::scene::{lights::PlacedLight, tree::ROOT, world::World};
use crate::shared::{AssetId, Shared};
use crate::{LightKind, Result, Scene, View};
use ashglow_backend::{PixelRect, SurfaceId, TargetDesc, TextureId};
use glam::{DVec3, Mat3, Quat, Vec3, Vec4};

/// The lights of one view that can have shadows.
pub const MAX_SHADOWS: usize = 4;
const ASKEW: Vec3 = Vec3::new(0.123, 0.98, 0.157);
/// How many times shorter each cascade is than the one before.
const CASCADE_RATIO: f32 = 5.0;
/// A wider spot gets a cube, as a point light does.
const WIDEST_SPOT_DEGREES: f32 = 60.0;

/// The next step up, of which there are this many to a doubling.
fn rounded_up(length: f32, steps: f32) -> f32 {
    ((length.log2() * steps).ceil() / steps).exp2()
}

#[derive(Clone, Copy, Default)]
pub struct Sphere {
    pub center: DVec3,
    pub radius: f32,
}

/// The sphere round a scene, which is worked out again only when something in it has moved.
#[derive(Default)]
pub struct SceneSphere(Option<(u64, Sphere)>);

impl SceneSphere {
    pub fn get(&mut self, scene: &Scene, world: &World) -> Sphere {
        let changes = world.parts.spheres.changes;
        let around = || {
            let bounds = world.bounds(&scene.tree, ROOT)?;
            let radius = rounded_up((bounds.size().length() as f32 * 0.54).max(1e-6), 4.0);
            let step = f64::from(radius) / 16.0;
            Some(Sphere { center: (bounds.center() / step).round() * step, radius })
        };
        self.0.take_if(|(known, _)| *known != changes);
        self.0
            .get_or_insert_with(|| {
                (changes, around().unwrap_or(Sphere { center: DVec3::ZERO, radius: 1.0 }))
            })
            .1
    }
}

fn facing(forward: Vec3, up: Vec3) -> Quat {
    let right = forward.cross(up).normalize_or(Vec3::X);
    Quat::from_mat3(&Mat3::from_cols(right, right.cross(forward), -forward))
}

/// The maps of one view.
#[derive(Default)]
pub struct Shadows {
    pub atlas: TextureId,
    pub scene: Sphere,
    /// Indices of the placed lights, each with its map as the shaders take it, but in the world's units.
    pub maps: Vec<(u32, Vec4)>,
    /// For the first of them.
    pub cascades: [Vec4; 2],
    /// By tile.
    pub cameras: Vec<Camera>,
    pub tiles_across: u32,
    pub side: u32,
}

impl Shadows {
    pub fn tile_side(&self) -> u32 {
        self.side / self.tiles_across
    }

    pub fn tile(&self, index: u32) -> PixelRect {
        let origin =
            [index % self.tiles_across, index / self.tiles_across].map(|it| it * self.tile_side());
        PixelRect { origin, size: [self.tile_side(); 2] }
    }

    /// Chooses the lights and lays out their maps.
    pub fn plan(
        &mut self,
        view: &View,
        frustum: &Frustum,
        world: &World,
        scene: Sphere,
        side: u32,
    ) {
        let placed = &world.lights.placed;
        self.maps.clear();
        self.maps.extend(
            (0..)
                .zip(placed)
                .filter(|(_, it)| it.light.shadows)
                .map(|(index, _)| (index, Vec4::ZERO)),
        );
        let is_sun = |index: u32| placed[index as usize].light.kind == LightKind::Directional;
        let distance = |index: u32| {
            let PlacedLight { light, position, .. } = placed[index as usize];
            let offset = position - frustum.position;
            match light.range.filter(|&range| range > 0.0) {
                _ if is_sun(index) => 0.0,
                Some(range) if !frustum.sees(offset.as_vec3(), range) => f64::INFINITY,
                _ => offset.length(),
            }
        };
        self.maps
            .sort_unstable_by(|a, b| distance(a.0).total_cmp(&distance(b.0)).then(a.0.cmp(&b.0)));
        self.maps.truncate(MAX_SHADOWS);
        self.maps.sort_unstable_by_key(|&(index, _)| (!is_sun(index), index));

        let regions = regions(view, frustum, scene);
        let tiles_of =
            |(place, &(index, _)): (usize, &(u32, Vec4))| match placed[index as usize].light.kind {
                LightKind::Directional if place == 0 => regions.iter().flatten().count(),
                LightKind::Directional => 1,
                kind => spot_degrees(kind).map_or(6, |_| 1),
            };
        let tiles: usize = self.maps.iter().enumerate().map(tiles_of).sum();
        (self.scene, self.side, self.cascades) = (scene, side, [Vec4::ZERO; 2]);
        self.tiles_across = (tiles as f32).sqrt().ceil() as u32;
        self.cameras.clear();
        for place in 0..self.maps.len() {
            let light = &placed[self.maps[place].0 as usize];
            self.maps[place].1 = match light.light.kind {
                LightKind::Directional => {
                    self.add_sun(light.direction, regions[0].unwrap_or(scene))
                }
                _ => self.add_lamp(light),
            };
            if place == 0 && light.light.kind == LightKind::Directional {
                self.cascades = [1, 2].map(|finer| {
                    regions[finer].map_or(Vec4::ZERO, |it| self.add_sun(light.direction, it))
                });
            }
        }
    }

    /// How much wider than what it must hold a map is, for the taps at its edge.
    fn margin(&self) -> f32 {
        1.0 + 12.0 / self.tile_side() as f32
    }

    fn add_sun(&mut self, forward: Vec3, region: Sphere) -> Vec4 {
        let (rotation, half, Sphere { center, radius }) =
            (facing(forward, ASKEW), region.radius * self.margin(), self.scene);
        let texel = f64::from(2.0 * half / self.tile_side() as f32);
        let axes = [Vec3::X, Vec3::NEG_Y].map(|axis| (rotation * axis).as_dvec3());
        let [x, y] =
            axes.map(|axis| (region.center.dot(axis) / texel).round() * texel - center.dot(axis));
        let position = center + axes[0] * x + axes[1] * y - (forward * radius).as_dvec3();
        self.cameras.push(Camera {
            position,
            rotation,
            ..Camera::orthographic(2.0 * half).clipped(0.0, 2.0 * radius)
        });
        Vec4::new(x as f32 / radius, y as f32 / radius, radius / half, self.cameras.len() as f32)
    }

    fn add_lamp(&mut self, &PlacedLight { light, position, direction, .. }: &PlacedLight) -> Vec4 {
        let to_everything =
            rounded_up(position.distance(self.scene.center) as f32 + self.scene.radius, 1.0);
        let (far, spot) = (
            light
                .range
                .filter(|&range| range > 0.0)
                .map_or(to_everything, |range| range.min(to_everything)),
            spot_degrees(light.kind),
        );
        let (tangent, first) = (
            spot.map_or(1.0, |degrees| degrees.to_radians().tan()) * self.margin(),
            self.cameras.len(),
        );
        // In a vast scene, what matters is within the few metres that the lamp lights well.
        let near = (rounded_up(light.intensity.sqrt(), 1.0) * 0.01).max(far * 1e-6).min(far * 1e-4);
        let lens = Camera::perspective(2.0 * tangent.atan().to_degrees()).clipped(near, far);
        let mut add = |forward, up| {
            self.cameras.push(Camera { position, rotation: facing(forward, up), ..lens })
        };
        match spot {
            Some(_) => add(direction, ASKEW),
            None => (0..6).for_each(|face| {
                add(Vec3::AXES[face / 2] * [1.0, -1.0][face % 2], Vec3::AXES[(face / 2 + 2) % 3])
            }),
        }
        Vec4::new(tangent, far.recip(), spot.is_none().into(), first as f32 + 1.0)
    }
}

/// The angle of a light that one map can cover.
fn spot_degrees(kind: LightKind) -> Option<f32> {
    let LightKind::Spot { outer_degrees, .. } = kind else { return None };
    Some(outer_degrees.max(0.1)).filter(|&degrees| degrees <= WIDEST_SPOT_DEGREES)
}

/// What the sun's maps cover, widest first. Their sizes do not depend on which way the camera faces.
fn regions(view: &View, frustum: &Frustum, scene: Sphere) -> [Option<Sphere>; 3] {
    let distance = scene.center.distance(frustum.position) as f32;
    let (near, far) =
        ((distance - scene.radius).max(0.0), (distance + scene.radius).min(view.shadow_distance));
    let mut wider = scene.radius;
    [0, 1, 2].map(|level| {
        let length = (far - near).max(scene.radius * 1e-4) / CASCADE_RATIO.powi(level);
        let (center, radius) = frustum.sphere_round_slice(near, near + length);
        let region = Sphere { center, radius: rounded_up(radius, 2.0) };
        let is_worth_it = region.radius < wider * if level == 0 { 1.0 } else { 0.4 };
        wider = if is_worth_it { region.radius } else { wider };
        is_worth_it.then_some(region).or((level == 0).then_some(scene))
    })
}

/// Hashes of what a tile holds.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Contents {
    /// Of its camera and of the counts of changes, which tells at once that nothing can have changed.
    pub circumstances: u64,
    /// Of its draws.
    pub draws: u64,
}

/// A scene, and the window that shows it. Windows take turns to draw, so each needs maps of its own.
type Subject = (AssetId, Option<SurfaceId>);

pub struct Atlas {
    subject: Subject,
    owner: Shared<()>,
    id: TextureId,
    pub tiles: Vec<Contents>,
    idle_frames: u32,
    /// Some tile has been recorded in a frame that the device has not been given.
    pub is_unsent: bool,
}

/// One for each view with shadows, by its subject and its place in the frame.
#[derive(Default)]
pub struct Atlases(Vec<Atlas>);

impl Atlases {
    pub fn begin_frame(&mut self) {
        self.0.retain_mut(|atlas| {
            if std::mem::take(&mut atlas.is_unsent) {
                atlas.tiles.clear();
            }
            atlas.idle_frames += 1;
            atlas.idle_frames <= IDLE_FRAMES
        });
    }

    pub fn note_submission(&mut self) {
        self.0.iter_mut().for_each(|atlas| atlas.is_unsent = false);
    }

    /// Gives the maps a home.
    pub fn house(
        &mut self,
        shadows: &mut Shadows,
        subject: Subject,
        gpu: &mut Gpu,
    ) -> Result<&mut Atlas> {
        let index = self
            .0
            .iter()
            .position(|it| it.subject == subject && it.idle_frames > 0)
            .unwrap_or_else(|| {
                let (owner, id) = (Shared::new(()), TextureId::default());
                self.0.push(Atlas {
                    subject,
                    owner,
                    id,
                    tiles: vec![],
                    idle_frames: 0,
                    is_unsent: false,
                });
                self.0.len() - 1
            });
        let atlas = &mut self.0[index];
        shadows.atlas = gpu.pixels_for(
            atlas.owner.id(),
            || atlas.owner.watch(),
            TargetDesc::plain([shadows.side; 2]),
        )?;
        if std::mem::replace(&mut atlas.id, shadows.atlas) != shadows.atlas {
            atlas.tiles.clear();
        }
        atlas.tiles.resize(shadows.cameras.len(), Contents::default());
        atlas.idle_frames = 0;
        Ok(atlas)
    }
}
