//! Blurs an environment as surfaces of each roughness do, by filtered importance sampling: the rarer a
//! direction is among the samples, the blurrier the copy that it is read from.

use super::octahedron::Octahedron;
use super::pack;
use glam::Vec3A;
use image::RgbaImage;
use std::f32::consts::{PI, TAU};

const ROUGH_TILES: u32 = 7;
const BLURRIEST_SIDE: u32 = 8;

/// A direction about +Z, and how likely it is.
struct Tap {
    direction: Vec3A,
    weight: f32,
    density: f32,
}

/// The page that `lighting.glsl` describes, `side` wide, and the light that 1 stands for in it.
pub fn page(source: Octahedron, side: u32) -> (RgbaImage, f32) {
    let blurs: Vec<_> = std::iter::successors(Some(source), |last| {
        (last.side > BLURRIEST_SIDE).then(|| last.halved())
    })
    .collect();
    let sharp = blurs.iter().find(|blur| blur.side <= side).unwrap_or(&blurs[0]);
    let tiles: Vec<_> = (1..=ROUGH_TILES + 1)
        .map(|tile| {
            // A wider lobe needs fewer texels, and more samples for each.
            let (coarse, taps) = match tile {
                1 => (side / 4, 24),
                2 | 3 => (side / 8, 64),
                _ => (side / 16, side.clamp(96, 256)),
            };
            let coarse = coarse.max(12).min(side / 4);
            match tile {
                ..=ROUGH_TILES => {
                    blurred(&blurs, coarse, specular_taps(tile as f32 / ROUGH_TILES as f32, taps))
                }
                _ => blurred(&blurs, coarse, diffuse_taps(taps)),
            }
        })
        .collect();

    let irradiance = &tiles[ROUGH_TILES as usize].texels;
    let unit = (irradiance.iter().map(|it| it.max_element()).sum::<f32>()
        / irradiance.len() as f32)
        .max(1e-12);
    let mut page = RgbaImage::new(side, side * 3 / 2);
    let mut paste = |[left, top]: [u32; 2], side: u32, light: &Octahedron| {
        let sized = Octahedron::new(side, |direction| light.sample(direction));
        (0..)
            .zip(sized.texels)
            .for_each(|(at, texel)| page[(left + at % side, top + at / side)] = pack(texel / unit));
    };
    paste([0, 0], side, sharp);
    (0..).zip(&tiles).for_each(|(index, tile)| {
        paste([index % 4 * side / 4, side + index / 4 * side / 4], side / 4, tile)
    });
    (page, unit)
}

/// Points that are evenly spread: a share from 0 to 1, and a direction about Z.
fn spiral(count: u32) -> impl Iterator<Item = (f32, (f32, f32))> {
    (0..count).map(move |index| {
        ((index as f32 + 0.5) / count as f32, (index as f32 * TAU * 0.618_034).sin_cos())
    })
}

/// The GGX lobe, seen head-on.
fn specular_taps(roughness: f32, count: u32) -> Vec<Tap> {
    let alpha_squared = roughness.powi(4);
    let tap = |(share, (y, x)): (f32, (f32, f32))| {
        let cosine_squared = (1.0 - share) / (1.0 + (alpha_squared - 1.0) * share);
        let (z, density) = (
            2.0 * cosine_squared - 1.0,
            alpha_squared / (4.0 * PI * (1.0 + (alpha_squared - 1.0) * cosine_squared).powi(2)),
        );
        let across = (1.0 - z * z).max(0.0).sqrt();
        Tap {
            direction: Vec3A::new(x * across, y * across, z),
            weight: z,
            density: density * count as f32,
        }
    };
    spiral(count).map(tap).filter(|tap| tap.weight > 0.0).collect()
}

fn diffuse_taps(count: u32) -> Vec<Tap> {
    let tap = |(share, (y, x)): (f32, (f32, f32))| {
        let (across, z) = (share.sqrt(), (1.0 - share).sqrt());
        Tap {
            direction: Vec3A::new(x * across, y * across, z),
            weight: 1.0,
            density: z / PI * count as f32,
        }
    };
    spiral(count).map(tap).collect()
}

fn blurred(blurs: &[Octahedron], side: u32, taps: Vec<Tap>) -> Octahedron {
    let total: f32 = taps.iter().map(|tap| tap.weight).sum();
    // The sharpest copy whose texels are as wide as the gaps between the taps.
    let copy_for = |tap: &Tap| {
        blurs
            .iter()
            .find(|blur| blur.side.pow(2) as f32 <= 4.0 * PI * tap.density)
            .unwrap_or(&blurs[blurs.len() - 1])
    };
    let taps: Vec<_> =
        taps.iter().map(|tap| (tap.direction, tap.weight / total, copy_for(tap))).collect();
    Octahedron::new(side, |normal| {
        let (x, y) = normal.any_orthonormal_pair();
        taps.iter()
            .map(|&(to, weight, copy)| copy.sample(x * to.x + y * to.y + normal * to.z) * weight)
            .sum()
    })
}
