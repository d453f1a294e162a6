//! `ASHGLOW_scene`: what a scene has and glTF lacks. `docs/formats.md` defines it.

use super::schema::{Extras, Index, Name, Names, objects};
use crate::{
    Align, Billboard, Blend, BlendFactor, Collider, Color, Compare, Error, Font, NodeRef, Result,
    Sorting, Stencil, StencilOp, Switch, TextLayout, TextStyle,
};
use serde_json::Value;

pub const NAME: &str = "ASHGLOW_scene";
pub const VERSION: u64 = 1;

pub const SORTINGS: Names<Sorting, &str> =
    Names(&[(Sorting::AsGroup, "group"), (Sorting::TreeOrder, "tree")]);
pub const BILLBOARDS: Names<Billboard, &str> = Names(&[
    (Billboard::Screen, "screen"),
    (Billboard::Eye, "eye"),
    (Billboard::Upright, "upright"),
]);
const ALIGNS: Names<Align, &str> = Names(&[
    (Align::Start, "start"),
    (Align::End, "end"),
    (Align::Left, "left"),
    (Align::Center, "center"),
    (Align::Right, "right"),
    (Align::Justify, "justify"),
]);
const FACTORS: Names<BlendFactor, &str> = Names(&[
    (BlendFactor::Zero, "zero"),
    (BlendFactor::One, "one"),
    (BlendFactor::SourceColor, "src"),
    (BlendFactor::OneMinusSourceColor, "one-minus-src"),
    (BlendFactor::SourceAlpha, "src-alpha"),
    (BlendFactor::OneMinusSourceAlpha, "one-minus-src-alpha"),
    (BlendFactor::DestinationColor, "dst"),
    (BlendFactor::OneMinusDestinationColor, "one-minus-dst"),
    (BlendFactor::DestinationAlpha, "dst-alpha"),
    (BlendFactor::OneMinusDestinationAlpha, "one-minus-dst-alpha"),
]);
const COMPARISONS: Names<Compare, &str> = Names(&[
    (Compare::Never, "never"),
    (Compare::Less, "less"),
    (Compare::Equal, "equal"),
    (Compare::LessOrEqual, "less-equal"),
    (Compare::Greater, "greater"),
    (Compare::NotEqual, "not-equal"),
    (Compare::GreaterOrEqual, "greater-equal"),
    (Compare::Always, "always"),
]);
const STENCIL_OPS: Names<StencilOp, &str> = Names(&[
    (StencilOp::Keep, "keep"),
    (StencilOp::Replace, "replace"),
    (StencilOp::Increment, "increment"),
    (StencilOp::Decrement, "decrement"),
    (StencilOp::Invert, "invert"),
]);

objects! {
    Node {
        root: bool, origin: Option<[f64; 3]>, translation: [f32; 3],
        layers: Option<u32>, sorting: Option<String>, priority: Option<i16>,
        light_scope: Option<Vec<usize>>, shadows: bool, fit_planes: bool, planes: Option<(f32, Option<f32>)>,
        min_aspect: Option<f32>, labels: Vec<Label>,
        switch: Option<usize>, levels: Option<Levels>, unchosen: bool, billboard: Option<String>,
        collider_radius: Option<f32>, collider_size: Option<[f32; 3]>, collider_meshes: bool,
    }
    /// A range that has no end lacks its second number.
    Levels { center: [f32; 3], ranges: Vec<Vec<f32>> }
    /// The name and `extras` of a primitive's own mesh, where those of one node differ.
    Primitive { usual_material: Index, mesh_name: Name, mesh_extras: Extras }
    Material {
        auto_alpha: bool, blend: Option<[String; 4]>, cull_front: bool,
        depth_test: Option<bool>, depth_write: Option<bool>, depth_bias: i16,
        rim: Option<([u8; 4], f32)>, casts_shadows: Option<bool>, stencil: Option<(u8, [String; 3])>,
        line_width: Option<f32>, dashes: Option<[f32; 2]>, wireframe: bool,
    }
    Label {
        text: String, style: Style, spans: Vec<Span>, anchor: [f32; 2], offset: [f32; 2],
        world_scale: Option<f32>, fixed: bool, on_top: bool,
        outline: Option<([u8; 4], f32)>, shadow: Option<([u8; 4], [f32; 2])>,
    }
    Span { text: String, style: Style }
    Style {
        font: FontSource, size: f32, color: [u8; 4], weight: u16, italic: bool, underline: bool,
        variations: Vec<([u8; 4], f32)>, language: Option<String>,
        line_height: Option<f32>, wrap: Option<f32>, align: String, max_lines: Option<u32>,
    }
    /// With neither, the built-in font.
    FontSource { family: Option<String>, buffer_view: Index }
}

pub fn from_json<T: serde::de::DeserializeOwned + Default>(json: &Value) -> Result<T> {
    let parsed: Option<T> = serde::Deserialize::deserialize(json)
        .map_err(|error| Error::Invalid(format!("its {NAME} is damaged: {error}")))?;
    Ok(parsed.unwrap_or_default())
}

/// Null, which is not written, if there is nothing to say.
pub fn to_json<T: serde::Serialize + Default + PartialEq>(value: T) -> Value {
    if value == T::default() { Value::Null } else { serde_json::json!(value) }
}

pub fn blend_names(Blend { color, alpha }: Blend) -> [String; 4] {
    [color[0], color[1], alpha[0], alpha[1]]
        .map(|factor| FACTORS.name(factor).unwrap_or_default().into())
}

pub fn named_blend(names: &[String; 4]) -> Result<Blend> {
    let factor = |index: usize| FACTORS.value(&*names[index], "blend factor");
    Ok(Blend { color: [factor(0)?, factor(1)?], alpha: [factor(2)?, factor(3)?] })
}

pub fn stencil_names(Stencil { reference, compare, front, back }: Stencil) -> (u8, [String; 3]) {
    (
        reference,
        [COMPARISONS.name(compare), STENCIL_OPS.name(front), STENCIL_OPS.name(back)]
            .map(|it| it.unwrap_or_default().into()),
    )
}

pub fn named_stencil((reference, [compare, front, back]): &(u8, [String; 3])) -> Result<Stencil> {
    let op = |name: &str| STENCIL_OPS.value(name, "stencil operation");
    Ok(Stencil {
        reference: *reference,
        compare: COMPARISONS.value(&**compare, "comparison")?,
        front: op(front)?,
        back: op(back)?,
    })
}

impl Node {
    /// With the node's switch, billboard and collider.
    pub fn with_roles_of(mut self, node: NodeRef) -> Self {
        match node.switch() {
            Some(Switch::Child(index)) => self.switch = Some(*index),
            Some(Switch::Distance { center, ranges }) => {
                let ends = |it: &std::ops::Range<f32>| {
                    [it.start.max(0.0)]
                        .into_iter()
                        .chain((it.end != f32::INFINITY).then_some(it.end))
                        .collect()
                };
                self.levels = Some(Levels {
                    center: (*center).into(),
                    ranges: ranges.iter().map(ends).collect(),
                });
            }
            None => {}
        }
        match node.collider() {
            Some(Collider::Sphere(radius)) => self.collider_radius = Some(radius),
            Some(Collider::Cuboid(size)) => self.collider_size = Some(size.into()),
            other => self.collider_meshes = other.is_some(),
        }
        Self {
            billboard: node.billboard().and_then(|it| BILLBOARDS.name(it)).map(Into::into),
            ..self
        }
    }

    pub fn switch(&self) -> Option<Switch> {
        let range =
            |ends: &Vec<f32>| *ends.first().unwrap_or(&0.0)..*ends.get(1).unwrap_or(&f32::INFINITY);
        let by_distance = |it: &Levels| Switch::Distance {
            center: it.center.into(),
            ranges: it.ranges.iter().map(range).collect(),
        };
        self.switch.map(Switch::Child).or(self.levels.as_ref().map(by_distance))
    }

    pub fn collider(&self) -> Option<Collider> {
        let cuboid = self.collider_size.map(|size| Collider::Cuboid(size.into()));
        self.collider_radius
            .map(Collider::Sphere)
            .or(cuboid)
            .or(self.collider_meshes.then_some(Collider::Meshes))
    }
}

impl Label {
    pub fn of(label: &crate::Label, mut font: impl FnMut(&Font) -> FontSource) -> Self {
        let laid = label.layout.0.read();
        let (paragraph, spans) = &laid.styles;
        let mut style = |style: &TextStyle| {
            let TextStyle {
                font: face,
                size,
                color,
                weight,
                italic,
                underline,
                variations,
                language,
                line_height,
                wrap,
                align,
                max_lines,
            } = style.clone();
            let (font, align, wrap) = (
                font(&face),
                ALIGNS.name(align).unwrap_or_default().into(),
                wrap.filter(|it| it.is_finite()),
            );
            Style {
                font,
                size,
                color: color.into(),
                weight,
                italic,
                underline,
                variations,
                language,
                line_height,
                wrap,
                align,
                max_lines,
            }
        };
        Self {
            text: if spans.is_empty() { laid.text.clone() } else { String::new() },
            style: style(paragraph),
            spans: spans
                .iter()
                .map(|(bytes, it)| Span { text: laid.text[bytes.clone()].into(), style: style(it) })
                .collect(),
            anchor: label.anchor.into(),
            offset: label.offset.into(),
            world_scale: label.world_scale,
            fixed: !label.faces_camera,
            on_top: !label.depth_test,
            outline: label.outline.map(|(color, width)| (color.into(), width)),
            shadow: label.shadow.map(|(color, offset)| (color.into(), offset.into())),
        }
    }

    pub fn to_label(
        &self,
        mut font: impl FnMut(&FontSource) -> Result<Font>,
    ) -> Result<crate::Label> {
        let mut style = |style: &Style| -> Result<TextStyle> {
            let Style {
                font: face,
                size,
                color,
                weight,
                italic,
                underline,
                variations,
                language,
                line_height,
                wrap,
                align,
                max_lines,
            } = style.clone();
            let (font, align) = (font(&face)?, ALIGNS.value(&*align, "alignment")?);
            Ok(TextStyle {
                font,
                size,
                color: color.into(),
                weight,
                italic,
                underline,
                variations,
                language,
                line_height,
                wrap,
                align,
                max_lines,
            })
        };
        let (paragraph, styles) = (
            style(&self.style)?,
            self.spans.iter().map(|span| style(&span.style)).collect::<Result<Vec<_>>>()?,
        );
        let spans: Vec<_> = self.spans.iter().map(|span| &*span.text).zip(&styles).collect();
        Ok(crate::Label {
            layout: if spans.is_empty() {
                TextLayout::new(&self.text, &paragraph)
            } else {
                TextLayout::rich(&spans, &paragraph)
            }?,
            anchor: self.anchor.into(),
            offset: self.offset.into(),
            world_scale: self.world_scale,
            faces_camera: !self.fixed,
            depth_test: !self.on_top,
            outline: self.outline.map(|(color, width)| (Color::from(color), width)),
            shadow: self.shadow.map(|(color, offset)| (Color::from(color), offset.into())),
        })
    }
}
