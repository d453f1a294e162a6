use crate::{Canvas, Color, Rect, Sampler, Stroke, TextStyle, Texture};
use glam::Vec2;
use image::{Rgba, RgbaImage};
use std::ops::RangeInclusive;

const STEPS: u32 = 256;
const MISSING: Color = Color::hex(0x808080);

/// Shows numbers on a mesh as colours. It is the numbers that are interpolated across a face, so every
/// pixel has a colour of the map.
///
/// ```
/// use ashglow::{Color, ColorMap, Material, Mesh, Node};
///
/// let (ball, map) = (Mesh::sphere(1.0), ColorMap::viridis(-1.0..=1.0));
/// let heights = ball.data().positions.into_iter().map(|position| position.y);
/// ball.set_uvs(0, &map.uvs(heights))?;
/// let node = Node::mesh(&ball, &Material::unlit(Color::WHITE).with_texture(map.texture()));
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ColorMap {
    range: RangeInclusive<f32>,
    /// The map above, and the colour of a missing value below.
    texture: Texture,
}

impl ColorMap {
    /// With the colour that `color` gives for each share of the range, from 0 to 1.
    pub fn new(range: RangeInclusive<f32>, color: impl Fn(f32) -> Color) -> Self {
        let texel = |x: u32, y| {
            Rgba(if y == 0 { color(x as f32 / (STEPS - 1) as f32) } else { MISSING }.into())
        };
        Self {
            range,
            texture: Texture::new(RgbaImage::from_fn(STEPS, 2, texel))
                .with_sampler(Sampler::LINEAR),
        }
    }

    /// From purple through green to yellow, evenly in lightness.
    pub fn viridis(range: RangeInclusive<f32>) -> Self {
        Self::new(range, |share| named(colorous::VIRIDIS, share))
    }

    /// From blue through white to red, for values on either side of a middle.
    pub fn diverging(range: RangeInclusive<f32>) -> Self {
        Self::new(range, |share| named(colorous::RED_BLUE, 1.0 - share))
    }

    /// For the mesh's material.
    pub fn texture(&self) -> &Texture {
        &self.texture
    }

    /// Texture coordinates for a value at each vertex. Beyond the range the end colours go on, and NaN is grey.
    pub fn uvs(&self, values: impl IntoIterator<Item = f32>) -> Vec<Vec2> {
        let uv = |value: f32| match value.is_nan() {
            true => Vec2::new(0.5, 0.75),
            false => Vec2::new(
                (0.5 + self.share(value).clamp(-1e3, 1e3) * (STEPS - 1) as f32) / STEPS as f32,
                0.25,
            ),
        };
        values.into_iter().map(uv).collect()
    }

    fn share(&self, value: f32) -> f32 {
        Some((value - self.range.start()) / (self.range.end() - self.range.start()))
            .filter(|it| !it.is_nan())
            .unwrap_or(0.5)
    }

    /// Round numbers within the range, as text.
    fn ticks(&self, most: f64) -> impl Iterator<Item = (f32, String)> {
        let [start, end] = [self.range.start(), self.range.end()].map(|&it| f64::from(it));
        let (low, high) = (start.min(end), start.max(end));
        let least = Some((high - low) / most).filter(|it| it.is_normal()).unwrap_or(1.0);
        let power = 10_f64.powf(least.log10().floor());
        let step =
            power * [1.0, 2.0, 5.0].into_iter().find(|it| it * power >= least).unwrap_or(10.0);
        let decimals = (-step.log10() - 1e-9).ceil().max(0.0) as usize;
        let values = (0..=most as u32)
            .map(move |index| ((low / step - 1e-4).ceil() + f64::from(index)) * step + 0.0);
        values
            .filter(move |&it| it <= high + step * 1e-4)
            .map(move |it| (it as f32, format!("{it:.decimals$}")))
    }
}

fn named(gradient: colorous::Gradient, share: f32) -> Color {
    let colorous::Color { r, g, b } = gradient.eval_continuous(share.into());
    Color::rgb(r, g, b)
}

impl Canvas<'_, '_> {
    /// Fills `bar` with a colour map from the bottom up, and writes round values to the right of it.
    pub fn legend(&mut self, map: &ColorMap, bar: Rect, style: &TextStyle) -> &mut Self {
        let corners = bar.corners().into_iter().zip(
            map.uvs([*map.range.end(), *map.range.start()]).into_iter().flat_map(|it| [it; 2]),
        );
        let vertices: Vec<_> = corners
            .map(|(position, uv)| crate::Vertex { position, uv, color: Color::WHITE })
            .collect();
        self.triangles(&vertices, &[0, 1, 2, 0, 2, 3], Some(&map.texture));
        for (value, text) in
            map.ticks((bar.size().y / style.size / 2.0).clamp(2.0, 20.0).floor().into())
        {
            let tick = Vec2::new(bar.max.x, bar.max.y - bar.size().y * map.share(value));
            self.line(tick, tick + Vec2::X * 4.0, &Stroke::new(1.0), style.color);
            self.text(&text, tick + Vec2::new(8.0, -0.6 * style.size), style);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_numbers() {
        let ticks = |range| {
            ColorMap::viridis(range).ticks(5.0).map(|it| it.1).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(ticks(-0.3..=0.7), "-0.2 0.0 0.2 0.4 0.6");
        assert_eq!(ticks(250.0..=12.0), "50 100 150 200 250");
        assert_eq!(ticks(3.0..=3.0), "3");
    }
}
