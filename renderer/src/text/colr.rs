//! COLR glyphs, versions 0 and 1: skrifa walks the paint graph, and tiny-skia does the painting.

use super::{GlyphImage, Ink};
use crate::Color;
use glam::Vec2;
use image::{RgbaImage, imageops::crop_imm};
use skrifa::color::{Brush, ColorGlyph, ColorPainter, ColorStop, CompositeMode, Extend};
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::types::{BoundingBox, Point};
use skrifa::raw::{FontRef, TableProvider};
use skrifa::{GlyphId, MetadataProvider};
use tiny_skia::{
    self as skia, BlendMode, FillRule, Mask, PathBuilder, Pixmap, Shader, SpreadMode, Transform,
};

/// The part of the plane that is painted, in ems from the origin with y down: left, top, width, height.
const CANVAS: [f32; 4] = [-0.375, -1.375, 2.125, 2.0];

pub fn paint(
    font: &FontRef,
    glyph: &ColorGlyph,
    location: &[NormalizedCoord],
    size: f32,
    tint: Color,
) -> Option<GlyphImage> {
    let [left, top, width, height] = CANVAS.map(|ems| (ems * size).ceil());
    let scale = size / f32::from(font.head().ok()?.units_per_em());
    let mut painter = Painter {
        font,
        location,
        tint,
        transforms: vec![Transform::from_row(scale, 0.0, 0.0, -scale, -left, -top)],
        clips: vec![],
        layers: vec![(Pixmap::new(width as u32, height as u32)?, BlendMode::SourceOver)],
    };
    glyph.paint(location, &mut painter).ok()?;

    let (pixmap, _) = painter.layers.swap_remove(0);
    let image = RgbaImage::from_raw(pixmap.width(), pixmap.height(), pixmap.take())?;
    let painted =
        image.enumerate_pixels().filter(|(.., texel)| texel[3] > 0).map(|(x, y, _)| [x, y, x, y]);
    let [x, y, right, bottom] =
        painted.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
    let texels = crop_imm(&image, x, y, right - x + 1, bottom - y + 1).to_image();
    Some(GlyphImage {
        texels,
        offset: Vec2::new(left + x as f32, top + y as f32),
        ink: Ink::Colored,
    })
}

/// The first transform and the first layer are never popped.
struct Painter<'a> {
    font: &'a FontRef<'a>,
    location: &'a [NormalizedCoord],
    tint: Color,
    transforms: Vec<Transform>,
    clips: Vec<Mask>,
    layers: Vec<(Pixmap, BlendMode)>,
}

impl Painter<'_> {
    fn transform(&self) -> Transform {
        self.transforms.last().copied().unwrap_or_default()
    }

    fn blank(&self) -> Option<Pixmap> {
        Pixmap::new(self.layers[0].0.width(), self.layers[0].0.height())
    }

    fn push_clip(&mut self, path: Option<skia::Path>) {
        let Some(mut mask) = Mask::new(self.layers[0].0.width(), self.layers[0].0.height()) else {
            return;
        };
        if let Some(path) = path {
            mask.fill_path(&path, FillRule::Winding, true, self.transform());
        }
        if let Some(outer) = self.clips.last() {
            let both = mask.data_mut().iter_mut().zip(outer.data());
            both.for_each(|(inner, &outer)| {
                *inner = (u16::from(*inner) * u16::from(outer) / 255) as u8
            });
        }
        self.clips.push(mask);
    }

    /// An index outside the palette stands for the text's own colour.
    fn color(&self, index: u16, alpha: f32) -> skia::Color {
        let palettes = self.font.color_palettes();
        let listed =
            palettes.get(0).and_then(|palette| palette.colors().get(usize::from(index)).copied());
        let Color { r, g, b, a } = listed.map_or(self.tint.with_alpha(1.0), |it| {
            Color::rgba(it.red, it.green, it.blue, it.alpha)
        });
        let mut color = skia::Color::from_rgba8(r, g, b, a);
        color.apply_opacity(alpha);
        color
    }

    fn shader(&self, brush: Brush) -> Option<Shader<'static>> {
        let point = |Point { x, y }: Point<f32>| skia::Point { x, y };
        let stops = |stops: &[ColorStop]| {
            stops
                .iter()
                .map(|it| {
                    skia::GradientStop::new(it.offset, self.color(it.palette_index, it.alpha))
                })
                .collect()
        };
        let spread = |extend| match extend {
            Extend::Repeat => SpreadMode::Repeat,
            Extend::Reflect => SpreadMode::Reflect,
            _ => SpreadMode::Pad,
        };
        match brush {
            Brush::Solid { palette_index, alpha } => {
                Some(Shader::SolidColor(self.color(palette_index, alpha)))
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => skia::LinearGradient::new(
                point(p0),
                point(p1),
                stops(color_stops),
                spread(extend),
                self.transform(),
            ),
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                skia::RadialGradient::new(
                    point(c0),
                    r0.max(0.0),
                    point(c1),
                    r1.max(0.0),
                    stops(color_stops),
                    spread(extend),
                    self.transform(),
                )
            }
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                // skrifa gives clockwise angles, and font space has y up.
                let clockwise = self.transform().pre_translate(c0.x, c0.y).pre_scale(1.0, -1.0);
                skia::SweepGradient::new(
                    skia::Point::zero(),
                    start_angle,
                    end_angle,
                    stops(color_stops),
                    spread(extend),
                    clockwise,
                )
            }
        }
    }
}

impl ColorPainter for Painter<'_> {
    fn push_transform(&mut self, it: skrifa::color::Transform) {
        self.transforms.push(
            self.transform()
                .pre_concat(Transform::from_row(it.xx, it.yx, it.xy, it.yy, it.dx, it.dy)),
        );
    }

    fn pop_transform(&mut self) {
        self.transforms.truncate((self.transforms.len() - 1).max(1));
    }

    fn push_clip_glyph(&mut self, id: GlyphId) {
        let mut pen = Pen(PathBuilder::new());
        let drawn = self
            .font
            .outline_glyphs()
            .get(id)
            .and_then(|outline| outline.draw((Size::unscaled(), self.location), &mut pen).ok());
        self.push_clip(drawn.and(pen.0.finish()));
    }

    fn push_clip_box(&mut self, it: BoundingBox<f32>) {
        self.push_clip(
            skia::Rect::from_ltrb(it.x_min, it.y_min, it.x_max, it.y_max)
                .map(PathBuilder::from_rect),
        );
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush) {
        let (Some(shader), Some((layer, _))) = (self.shader(brush), self.layers.last_mut()) else {
            return;
        };
        if let Some(whole) =
            skia::Rect::from_xywh(0.0, 0.0, layer.width() as f32, layer.height() as f32)
        {
            let paint = skia::Paint { shader, anti_alias: false, ..Default::default() };
            layer.fill_rect(whole, &paint, Transform::identity(), self.clips.last());
        }
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        self.layers.extend(self.blank().map(|layer| (layer, blend_mode(mode))));
    }

    fn pop_layer(&mut self) {
        if let [.., (below, _), (layer, blend_mode)] = &mut self.layers[..] {
            let paint = skia::PixmapPaint { blend_mode: *blend_mode, ..Default::default() };
            below.draw_pixmap(0, 0, layer.as_ref(), &paint, Transform::identity(), None);
            self.layers.pop();
        }
    }
}

fn blend_mode(mode: CompositeMode) -> BlendMode {
    use BlendMode::*;
    // In the order of the specification's CompositeMode enumeration.
    const MODES: [BlendMode; 28] = [
        Clear,
        Source,
        Destination,
        SourceOver,
        DestinationOver,
        SourceIn,
        DestinationIn,
        SourceOut,
        DestinationOut,
        SourceAtop,
        DestinationAtop,
        Xor,
        Plus,
        Screen,
        Overlay,
        Darken,
        Lighten,
        ColorDodge,
        ColorBurn,
        HardLight,
        SoftLight,
        Difference,
        Exclusion,
        Multiply,
        Hue,
        Saturation,
        Color,
        Luminosity,
    ];
    MODES.get(mode as usize).copied().unwrap_or(SourceOver)
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to(cx, cy, x, y);
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.0.cubic_to(ax, ay, bx, by, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
