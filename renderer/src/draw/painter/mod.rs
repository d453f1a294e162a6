//! One view, with all the passes that its effects need. A view that has none is one drawing of its scene.

mod caps;
mod overlay;
mod shadow_maps;

use super::batcher::{Batcher, Sight};
use super::deferred::{Surfaces, Tiles};
use super::emit::Setting;
use super::frustum::{Crop, Frustum, Projected};
use super::fullscreen::Depths;
use super::lighting::{self, ViewLight};
use super::looks::SceneCaches;
use super::mode::{Mode, Purpose};
use super::post::{Chain, Inputs};
use super::shadows::{Atlases, Shadows};
use super::{Output, backdrops, clear_value, peeling};
use crate::error::ensure;
use crate::scene::world::World;
use crate::{Attachment, Clear, Effect, NodeId, Result, Scene, Transparency, View};
use ashglow_backend::shaders::Written;
use ashglow_backend::{Draw, PixelRect, Section, TargetDesc, TextureId};
use glam::Vec4;
use overlay::Gathered;
use std::ops::Range;
use tracing::trace_span;

const MAX_CLIP_PLANES: usize = 4;
/// The clear value of a packed depth.
const FARTHEST: [f32; 4] = [1.0; 4];

/// Lists that keep their room from view to view.
#[derive(Default)]
pub struct Room {
    main: Batcher,
    /// For the drawings that come between the culling of the picture and its draws.
    spare: Batcher,
    shadows: Shadows,
    tiles: Tiles,
    draws: Vec<Draw>,
    layer_maps: Vec<TextureId>,
    cap: Scene,
    guides: Batcher,
}

/// What a device holds of the scenes that it has drawn.
#[derive(Default)]
pub struct Memory {
    pub scenes: SceneCaches,
    pub atlases: Atlases,
}

struct Painter<'a, 'o> {
    sight: Sight<'a>,
    projected: &'a Projected,
    world: &'a mut World,
    spare: &'a mut Batcher,
    caches: &'a mut SceneCaches,
    out: &'a mut Output<'o>,
    depths: Option<TextureId>,
}

/// The mode of its picture, with what the device lacks counted and left off.
fn mode_of(view: &View, world: &World, out: &mut Output) -> Mode {
    let device = out.gpu.capabilities;
    let mut on = |is_wanted: bool, is_possible: bool| {
        out.stats.effects_off += usize::from(is_wanted && !is_possible);
        is_wanted && is_possible
    };
    let (mode, lights) =
        (Mode { clip: !view.clip_planes.is_empty(), ..Mode::default() }, &world.lights);
    let purpose = match view.attachment {
        Attachment::Color => Purpose::Picture,
        Attachment::Depth => Purpose::Attachment(Written::Depth),
        Attachment::Normal => Purpose::Attachment(Written::Normal),
        Attachment::BaseColor => Purpose::Attachment(Written::Base),
    };
    if purpose != Purpose::Picture {
        on(true, device.has_effects());
        return mode.only_for(purpose);
    }
    Mode {
        hdr: on(view.is_hdr, device.half_float_sample_counts != 0),
        tone_curve: view.tone_curve,
        shadows: on(lights.has_shadows, device.has_effects()),
        fog: view.fog.is_some(),
        peel: on(view.transparency != Transparency::Sorted, device.has_effects()),
        deferred: on(
            view.is_deferred && lights.placed.iter().any(|it| !it.is_scoped),
            device.has_effects(),
        ),
        ..mode
    }
}

/// For each of the view's planes, from a point relative to the eye to how far it is cut away.
fn planes_of(view: &View, frustum: &Frustum) -> [Vec4; MAX_CLIP_PLANES] {
    std::array::from_fn(|index| {
        view.clip_planes.get(index).map_or(Vec4::ZERO, |plane| {
            let normal = plane.normal.normalize_or_zero();
            normal.extend((frustum.position - plane.point).dot(normal.as_dvec3()) as f32)
        })
    })
}

/// Records the view's sections, in `out.rect`. If FXAA is to follow, its labels are added to `label_mask`.
pub fn paint(
    view: &View,
    crop: Crop,
    room: &mut Room,
    memory: &mut Memory,
    label_mask: Option<&mut Option<TextureId>>,
    out: &mut Output,
) -> Result<()> {
    let camera = view.camera()?;
    ensure!(
        view.clip_planes.len() <= MAX_CLIP_PLANES,
        "a view has at most {MAX_CLIP_PLANES} clip planes"
    );
    let frustum = &Frustum::new(&camera, crop);
    let mut world = trace_span!("transform").in_scope(|| view.scene.world_from(Some(&camera)));
    world.bake_skins(out.gpu.capabilities.max_joints);
    world.lights.collect_garbage();
    let sight = Sight {
        view,
        frustum,
        mode: mode_of(view, &world, out),
        planes: planes_of(view, frustum),
        only: None,
    };

    let Room { main, spare, shadows, tiles, draws, layer_maps, cap, guides } = room;
    let mut framing = main.gather(sight, &mut world, &mut memory.scenes, out.gpu)?;
    let guide_view = view
        .guides
        .filter(|_| sight.mode.purpose == Purpose::Picture)
        .map(|scene| View { scene, ..*view });
    let mut guided = guide_view.as_ref().map(|view| {
        let Mode { hdr, tone_curve, fog, .. } = sight.mode;
        (
            Sight { view, mode: Mode { hdr, tone_curve, fog, ..Mode::default() }, ..sight },
            view.scene.world_from(Some(&camera)),
        )
    });
    if let Some((sight, world)) = &mut guided {
        world.bake_skins(out.gpu.capabilities.max_joints);
        framing = framing.union(guides.gather(*sight, world, &mut memory.scenes, out.gpu)?);
    }
    let projected = &frustum.project(framing, crop);
    let mut painter = Painter {
        sight,
        projected,
        world: &mut world,
        spare,
        caches: &mut memory.scenes,
        out,
        depths: None,
    };
    let mut setting = Setting::default();
    if sight.mode.shadows {
        painter.draw_shadow_maps(shadows, &mut memory.atlases)?;
        setting.shadows = Some(shadows);
    }
    if sight.mode.deferred {
        setting.lamplight = Some(painter.add_up_lamps(tiles, setting.shadows)?);
    }
    setting.layer = sight.mode.peel.then(|| peeling::everything(painter.out.gpu)).transpose()?;

    let rect = painter.out.rect;
    if sight.mode.hdr {
        painter.out.rect = PixelRect::covering(rect.size);
    }
    let (mut section, mut sorted, backdrop) = painter.draw_picture(main, setting, cap)?;
    if let Some((sight, world)) = &guided {
        // They go between the scene's solids and its translucent objects.
        guides.emit(*sight, projected, world, painter.caches, Setting::default(), painter.out)?;
        let count = painter.draw_count() - section.draws.end;
        painter.out.frame.draws[sorted as usize..].rotate_right(count as usize);
        (sorted, section.draws.end) = (sorted + count, section.draws.end + count);
    }
    if let Some(everything) = setting.layer {
        section.draws.end = painter.peel(sorted, everything, draws, layer_maps)?;
    }
    backdrop.inspect(|&target| backdrops::draw(target, &section, painter.out));
    painter.out.rect = rect;
    let guides = guided.as_ref().map(|(sight, world)| (guides, *sight, &**world));
    let mut gathered = Gathered { main, guides };
    if let Some(mask) = label_mask {
        painter.add_to_label_mask(&mut gathered, mask)?;
    }
    painter.finish(section, &mut gathered)
}

impl Painter<'_, '_> {
    fn draw_count(&self) -> u32 {
        self.out.frame.draws.len() as u32
    }

    /// Appends the draws of a drawing that is not the picture, and so is not counted in its objects.
    fn draw_aside(
        &mut self,
        sight: Sight,
        projected: &Projected,
        setting: Setting,
        rect: PixelRect,
    ) -> Result<Range<u32>> {
        let (first, stats) = (self.draw_count(), *self.out.stats);
        let own_rect = std::mem::replace(&mut self.out.rect, rect);
        self.spare.gather(sight, self.world, self.caches, self.out.gpu)?;
        self.spare.emit(sight, projected, self.world, self.caches, setting, self.out)?;
        (self.out.rect, *self.out.stats) = (own_rect, stats);
        Ok(first..self.draw_count())
    }

    /// The view, drawn for another purpose to a target of its size.
    fn draw_map(
        &mut self,
        purpose: Purpose,
        only: Option<&[NodeId]>,
        name: &'static str,
    ) -> Result<TextureId> {
        let rect = PixelRect::covering(self.out.rect.size);
        let sight = Sight { only, mode: self.sight.mode.only_for(purpose), ..self.sight };
        let draws = self.draw_aside(sight, self.projected, Setting::default(), rect)?;
        // An outline must meet the picture's own smooth edge. Packed values cannot be averaged.
        let samples = match purpose {
            Purpose::Silhouette => self.out.passes.sheets[self.out.sheet].samples,
            _ => 1,
        };
        let target = self
            .out
            .scratch
            .take(self.out.gpu, TargetDesc { samples, ..TargetDesc::plain(rect.size) })?;
        let clear =
            if purpose == Purpose::Attachment(Written::Depth) { FARTHEST } else { [0.0; 4] };
        self.out.ahead(
            target,
            name,
            Section { rect, clear_color: Some(clear), clear_depth: true, draws },
            true,
        );
        Ok(target)
    }

    fn attachment(&mut self, written: Written, name: &'static str) -> Result<TextureId> {
        self.draw_map(Purpose::Attachment(written), None, name)
    }

    /// They give positions relative to the eye, in the world's axes and units.
    fn depths(&mut self) -> Result<Depths> {
        let texture = self.depths.map_or_else(|| self.attachment(Written::Depth, "depths"), Ok)?;
        self.depths = Some(texture);
        Ok(Depths { texture, slab: self.projected.slab })
    }

    fn add_up_lamps(&mut self, tiles: &mut Tiles, shadows: Option<&Shadows>) -> Result<TextureId> {
        let mut depths = self.depths()?;
        depths.slab = depths.slab.map(|it| it * self.projected.unit);
        let (colors, normals) = (
            self.attachment(Written::Base, "base colours")?,
            self.attachment(Written::Normal, "normals")?,
        );
        tiles.deal(
            &self.world.lights,
            shadows,
            self.sight.frustum,
            self.projected,
            self.out.rect.size,
        );
        let light = ViewLight::new(self.sight, self.projected, shadows, true, self.out)?;
        tiles.draw(Surfaces { depths, colors, normals }, &light, &self.world.lights, self.out)
    }

    /// Returns its section, where the sorted draws start in that, and the backdrop that they asked for.
    fn draw_picture(
        &mut self,
        main: &mut Batcher,
        setting: Setting,
        cap: &mut Scene,
    ) -> Result<(Section, u32, Option<TextureId>)> {
        let (Sight { view, mode, .. }, _span) = (self.sight, trace_span!("batch").entered());
        let (first, objects_before) = (self.draw_count(), self.out.stats.objects);
        if mode.purpose == Purpose::Picture {
            if view.shows_sky {
                lighting::sky(self.sight, self.projected, self.out)?;
            }
            self.draw_caps(cap)?;
        }
        let emitted =
            main.emit(self.sight, self.projected, self.world, self.caches, setting, self.out)?;
        self.out.stats.culled += self.world.parts.len() - (self.out.stats.objects - objects_before);

        let clear_color = match (view.clear, mode.written()) {
            (Clear::Depth | Clear::Nothing, _) | (_, Written::Light) => None,
            (_, Written::Depth) => Some(FARTHEST),
            (Clear::Color(color), _) => Some(clear_value(color)),
        };
        let (clear_depth, draws) = (view.clear != Clear::Nothing, first..self.draw_count());
        Ok((
            Section { rect: self.out.rect, clear_color, clear_depth, draws },
            emitted.first_sorted,
            emitted.backdrop,
        ))
    }

    /// Replaces the draws from `first` on with those of each layer. Returns where they end.
    fn peel(
        &mut self,
        first: u32,
        everything: peeling::Layer,
        draws: &mut Vec<Draw>,
        maps: &mut Vec<TextureId>,
    ) -> Result<u32> {
        let (frame, rect) = (&*self.out.frame, PixelRect::covering(self.out.rect.size));
        let has_any = frame.draws[first as usize..]
            .iter()
            .any(|draw| peeling::place_of_layer(frame, draw, everything).is_some());
        let (Transparency::Exact { layers }, true) = (self.sight.view.transparency, has_any) else {
            return Ok(self.draw_count());
        };
        maps.clear();
        for _ in 0..layers {
            maps.push(self.out.scratch.take(self.out.gpu, TargetDesc::plain(rect.size))?);
        }
        draws.clear();
        draws.extend(self.out.frame.draws.drain(first as usize..));
        for index in (0..=maps.len()).rev() {
            peeling::repeat(
                self.out.frame,
                draws,
                everything,
                peeling::layer(maps, index, everything),
                index == 0,
            );
        }

        let (end, sight) = (
            self.draw_count(),
            Sight { mode: self.sight.mode.only_for(Purpose::Layer), ..self.sight },
        );
        self.draw_aside(
            sight,
            self.projected,
            Setting { layer: Some(everything), ..Setting::default() },
            rect,
        )?;
        draws.clear();
        draws.extend(self.out.frame.draws.drain(end as usize..));
        for (index, &map) in maps.iter().enumerate() {
            let first = self.draw_count();
            peeling::repeat(
                self.out.frame,
                draws,
                everything,
                peeling::layer(&maps[..index], index, everything),
                false,
            );
            let section = Section {
                rect,
                clear_color: Some(FARTHEST),
                clear_depth: true,
                draws: first..self.draw_count(),
            };
            self.out.ahead(map, "a layer of translucent surfaces", section, true);
        }
        Ok(end)
    }

    /// Gives the picture's section its target, and follows it with the view's effects.
    fn finish(mut self, picture: Section, gathered: &mut Gathered) -> Result<()> {
        let (Sight { view, mode, frustum, .. }, rect) = (self.sight, self.out.rect);
        let mut effects = view.effects;
        if !self.out.gpu.capabilities.has_effects() {
            self.out.stats.effects_off += std::mem::take(&mut effects).len();
        }
        let mut chain = if mode.hdr {
            let samples = self.out.passes.sheets[self.out.sheet].samples;
            let light = self.out.scratch.take(
                self.out.gpu,
                TargetDesc { samples, half_floats: true, ..TargetDesc::plain(rect.size) },
            )?;
            self.out.ahead(
                light,
                "HDR light",
                Section { clear_color: Some([0.0; 4]), ..picture },
                true,
            );
            // The background is no light, and is left out of the tone curve.
            if let Clear::Color(color) = view.clear {
                let section = Section {
                    rect,
                    clear_color: Some(clear_value(color)),
                    clear_depth: true,
                    draws: 0..0,
                };
                self.out.passes.sections.push((self.out.sheet, section));
            }
            Chain::of_light(light, rect.size, mode.tone_curve)
        } else {
            self.out.passes.sections.push((self.out.sheet, picture));
            if effects.is_empty() {
                return Ok(());
            }
            Chain::in_place(self.out)
        };
        let mut overlay = None;
        if effects
            .iter()
            .any(|it| matches!(it, Effect::AmbientOcclusion { .. } | Effect::Outline { .. }))
        {
            overlay = self.overlay_mask(gathered)?;
        }
        let mut labels = None;
        if effects.contains(&Effect::Fxaa) {
            self.add_to_label_mask(gathered, &mut labels)?;
        }
        for effect in effects {
            let mut inputs = Inputs { overlay, labels, fog: view.fog, ..Inputs::default() };
            if effect.reads_depth() {
                let depths = self.depths()?;
                inputs.depths = Some(Depths {
                    slab: depths.slab.map(|it| frustum.rotation.inverse() * it),
                    ..depths
                });
            }
            if let Effect::Outline { nodes, .. } = effect {
                inputs.silhouette =
                    Some(self.draw_map(Purpose::Silhouette, Some(nodes), "what is outlined")?);
            }
            chain.apply(effect, inputs, self.out)?;
        }
        chain.finish(self.out)
    }
}
