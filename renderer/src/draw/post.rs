//! Post-processing. A chain starts from a copy of what its rectangle holds, and its last step draws there
//! again. So the view itself is drawn just as it is without effects.

use super::Output;
use super::fullscreen::{Depths, Step, WHOLE, corner_and_size, linear, nearest};
use crate::error::ensure;
use crate::gpu::Usage;
use crate::rect::pixels;
use crate::{Blend, DepthBuffer, Effect, Error, Fog, Grade, Rect, Result, Shader, ToneCurve};
use ashglow_backend::shaders::{PassKind, Written};
use ashglow_backend::{PixelRect, Section, TargetDesc, TextureId};

/// The widest standard deviation that `blur.glsl` has the taps for.
const WIDEST_BLUR: f32 = 3.0;
/// Bloom spreads over about this many logical pixels.
const GLOW_REACH: f32 = 64.0;
/// In logical pixels. It is a guess, which the manual states.
const CUSTOM_REACH: f32 = 64.0;

/// What some effects need of the scene.
#[derive(Clone, Copy, Default)]
pub struct Inputs {
    pub depths: Option<Depths>,
    pub silhouette: Option<TextureId>,
    /// The coverage of the view's labels and guides, at the view's size.
    pub overlay: Option<TextureId>,
    /// The coverage of labels alone, at the size of the whole target.
    pub labels: Option<TextureId>,
    pub fog: Option<Fog>,
}

impl Effect {
    pub(super) fn reads_depth(&self) -> bool {
        match self {
            Self::Custom(shader) => shader.code().0.interface.reads_depth,
            other => matches!(other, Self::AmbientOcclusion { .. }),
        }
    }

    /// How many pixels away it may look.
    fn reach(&self, scale: f32, viewport: Rect) -> f32 {
        match *self {
            Self::Grade(_) => 0.0,
            Self::Fxaa => 4.0,
            Self::Outline { width, .. } => width * scale + 1.0,
            Self::AmbientOcclusion { .. } => viewport.size().y * 0.1 + 3.0,
            Self::Blur(deviation) => 4.0 * deviation * scale,
            Self::Bloom { .. } => 3.0 * GLOW_REACH * scale,
            Self::Custom(_) => CUSTOM_REACH * scale,
        }
    }
}

#[derive(Clone, Copy)]
struct Picture {
    texture: TextureId,
    size: [u32; 2],
}

impl Picture {
    fn step(self, kind: PassKind, size: [u32; 2]) -> Step {
        Step::new(kind, linear(self.texture), size)
    }

    fn halved(self, threshold: f32) -> Step {
        self.step(PassKind::Shrink, self.size.map(|side| side.div_ceil(2)))
            .parameters([[threshold]])
    }
}

pub struct Chain {
    /// Not drawn until it is known whether another will follow.
    last: Step,
    /// What that reads.
    borrowed: Vec<TextureId>,
    /// While the picture is in linear light: the curve that will fit it to the screen.
    tone_curve: Option<ToneCurve>,
    /// It is not a copy of its rectangle, but goes over that.
    is_layer: bool,
    /// Of its effects together.
    reach: f32,
}

impl Chain {
    pub fn in_place(out: &Output) -> Self {
        let target = out.passes.sheets[out.sheet].texture;
        Self {
            last: Step::copy(nearest(target), part_of_target(out), out.rect.size),
            borrowed: vec![],
            tone_curve: None,
            is_layer: false,
            reach: 0.0,
        }
    }

    /// From a picture in linear light.
    pub fn of_light(light: TextureId, size: [u32; 2], tone_curve: ToneCurve) -> Self {
        Self {
            last: Step::copy(nearest(light), WHOLE, size),
            borrowed: vec![],
            tone_curve: Some(tone_curve),
            is_layer: true,
            reach: 0.0,
        }
    }

    fn in_own_space(&self, mut step: Step) -> Step {
        if self.tone_curve.is_some() && step.kind != PassKind::Occlusion {
            step.constants.effects.output = Written::Light;
        }
        step
    }

    fn run(&mut self, step: Step, out: &mut Output) -> Result<Picture> {
        let (step, size) = (self.in_own_space(step.clone()), step.size);
        let desc = TargetDesc {
            depth: DepthBuffer::None,
            half_floats: step.reads_light(),
            ..TargetDesc::plain(size)
        };
        let texture = out.scratch.borrow(out.gpu, desc)?;
        let section = section(&step, PixelRect::covering(size), out)?;
        out.between(texture, "an effect", section);
        self.borrowed.push(texture);
        Ok(Picture { texture, size })
    }

    /// The picture so far.
    fn settle(&mut self, out: &mut Output) -> Result<Picture> {
        let picture = self.run(self.last.clone(), out)?;
        self.borrowed.drain(..self.borrowed.len() - 1).for_each(|read| out.scratch.give_back(read));
        Ok(picture)
    }

    fn tone_map(&mut self, out: &mut Output) -> Result<()> {
        if let Some(tone_curve) = self.tone_curve {
            match self.last.kind {
                PassKind::Copy if self.borrowed.is_empty() => self.last.kind = PassKind::ToneMap,
                _ => self.last = self.settle(out)?.step(PassKind::ToneMap, out.rect.size),
            }
            (self.last.constants.effects.tone_curve, self.tone_curve) = (tone_curve, None);
        }
        Ok(())
    }

    pub fn apply(&mut self, effect: &Effect, inputs: Inputs, out: &mut Output) -> Result<()> {
        if matches!(effect, Effect::Fxaa | Effect::Grade(_) | Effect::Outline { .. }) {
            self.tone_map(out)?;
        }
        let (picture, sheet) = (self.settle(out)?, &out.passes.sheets[out.sheet]);
        let (scale, viewport) = (sheet.scale_factor, out.viewport);
        if sheet.tile.size() != sheet.size {
            self.reach += effect.reach(scale, viewport).max(0.0);
            *out.reach = out.reach.max(self.reach);
        }
        let part = Rect::at(
            (sheet.tile.min + pixels(out.rect.origin) - viewport.min) / viewport.size(),
            pixels(out.rect.size) / viewport.size(),
        );
        let step = |kind| picture.step(kind, picture.size);
        // For those to which it matters where in the view a pixel is.
        let placed = |kind| step(kind).drawing(part);
        let no_scene = || Error::Invalid("this effect needs a scene, so give it to a view".into());
        // A pass always samples its mask, so where there is none it gets the picture, and ignores that.
        let mask = |mask: Option<TextureId>| linear(mask.unwrap_or(picture.texture));
        let has_overlay = f32::from(inputs.overlay.is_some());
        self.last = match *effect {
            Effect::Fxaa => {
                let part = inputs.labels.map_or(Rect::default(), |_| part_of_target(out));
                step(PassKind::Fxaa)
                    .texture(0, mask(inputs.labels))
                    .parameters([corner_and_size(part)])
            }
            Effect::Grade(Grade { gain, saturation, contrast, vignette }) => {
                placed(PassKind::Grade).parameters([
                    &gain.to_array()[..],
                    &[saturation],
                    &[contrast],
                    &[vignette],
                ])
            }
            Effect::Outline { color, width, .. } => step(PassKind::Outline)
                .texture(0, linear(inputs.silhouette.ok_or_else(no_scene)?))
                .texture(1, mask(inputs.overlay))
                .parameters([&super::clear_value(color)[..], &[width * scale], &[has_overlay]]),
            Effect::AmbientOcclusion { radius, strength } => {
                ensure!(
                    radius > 0.0,
                    "the radius of ambient occlusion is {radius}, and not above 0"
                );
                let depths = inputs.depths.ok_or_else(no_scene)?;
                let openness = self
                    .run(placed(PassKind::Occlusion).depths(depths).parameters([[radius]]), out)?;
                let fog = inputs.fog.map_or([0.0; 2], |fog| [fog.start, fog.density()]);
                let fog_color = inputs.fog.map_or([0.0; 3], |fog| fog.color.to_linear().into());
                step(PassKind::Darken)
                    .depths(depths)
                    .texture(0, nearest(openness.texture))
                    .texture(1, mask(inputs.overlay))
                    .parameters([&[radius][..], &[strength], &[has_overlay], &fog, &fog_color])
            }
            Effect::Blur(deviation) => self.blur(picture, deviation * scale, out)?,
            Effect::Bloom { threshold, intensity } => {
                let levels = (GLOW_REACH * scale).log2().clamp(1.0, 10.0) as u32;
                let bright = self.run(picture.halved(threshold.max(1e-6)), out)?;
                let glow = self.spread(bright, levels - 1, out)?;
                step(PassKind::Glow).texture(0, linear(glow.texture)).parameters([[1.0, intensity]])
            }
            Effect::Custom(ref shader) => {
                let step = placed(PassKind::Custom);
                let step = if effect.reads_depth() {
                    step.depths(inputs.depths.ok_or_else(no_scene)?)
                } else {
                    step
                };
                custom(step, shader, out)?
            }
        };
        Ok(())
    }

    /// The mean of it and of ever smaller copies.
    fn spread(&mut self, picture: Picture, halvings: u32, out: &mut Output) -> Result<Picture> {
        if halvings == 0 {
            return Ok(picture);
        }
        let half = self.run(picture.halved(0.0), out)?;
        let (wider, share) = (self.spread(half, halvings - 1, out)?, 1.0 / (halvings + 1) as f32);
        self.run(
            picture
                .step(PassKind::Glow, picture.size)
                .texture(0, linear(wider.texture))
                .parameters([[share, 1.0 - share]]),
            out,
        )
    }

    fn blur(&mut self, mut picture: Picture, mut deviation: f32, out: &mut Output) -> Result<Step> {
        let size = picture.size;
        while deviation > WIDEST_BLUR && picture.size != [1; 2] {
            // Halving and enlarging again blur by about this much themselves.
            (picture, deviation) =
                (self.run(picture.halved(0.0), out)?, (deviation * deviation - 1.0).sqrt() / 2.0);
        }
        let along = |picture: Picture, axis: [f32; 2]| {
            picture
                .step(PassKind::Blur, picture.size)
                .parameters([&axis[..], &[WIDEST_BLUR.min(deviation.max(0.01))]])
        };
        let down = along(self.run(along(picture, [1.0, 0.0]), out)?, [0.0, 1.0]);
        Ok(if picture.size == size {
            down
        } else {
            Step::copy(linear(self.run(down, out)?.texture), WHOLE, size)
        })
    }

    /// Draws the last step to the rectangle. If it began in place, it must have had an effect.
    pub fn finish(mut self, out: &mut Output) -> Result<()> {
        self.tone_map(out)?;
        self.last.blend = self.is_layer.then_some(Blend::ALPHA);
        let section = section(&self.last, out.rect, out)?;
        out.passes.sections.push((out.sheet, section));
        self.borrowed.into_iter().for_each(|read| out.scratch.give_back(read));
        Ok(())
    }
}

/// The share of its target that the rectangle is.
fn part_of_target(out: &Output) -> Rect {
    let whole = out.passes.sheets[out.sheet].tile.size();
    Rect::at(pixels(out.rect.origin) / whole, pixels(out.rect.size) / whole)
}

fn section(step: &Step, rect: PixelRect, out: &mut Output) -> Result<Section> {
    let (draw, first) = (step.draw(out)?, out.frame.draws.len() as u32);
    out.frame.draws.push(draw);
    Ok(Section { rect, clear_color: None, clear_depth: false, draws: first..first + 1 })
}

fn custom(mut step: Step, shader: &Shader, out: &mut Output) -> Result<Step> {
    let code = shader.code();
    ensure!(code.0.interface.is_pass, "an effect was given a material's shader");
    for (index, texture) in shader.textures(&code).enumerate() {
        step = step.texture(index, out.gpu.texture(texture, Usage::DataMap)?.binding);
    }
    step = step.parameters(shader.parameters(&code));
    step.code = Some(code);
    Ok(step)
}

/// Applies effects to what the rectangle holds.
pub fn in_place(effects: &[Effect], inputs: Inputs, out: &mut Output) -> Result<()> {
    let mut chain = Chain::in_place(out);
    effects.iter().try_for_each(|effect| chain.apply(effect, inputs, out))?;
    if effects.is_empty() { Ok(()) } else { chain.finish(out) }
}
