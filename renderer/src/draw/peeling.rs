//! Exact transparency. The depths of the nearest few translucent surfaces at each pixel are peeled into
//! maps. Those cut all depths into layers, and the translucent objects are drawn once for each, from the
//! back. Every fragment falls in exactly one layer, so none is lost at an antialiased edge or beyond the
//! last map, and each material blends in its own way.

use super::fullscreen::nearest;
use crate::gpu::{Gpu, Usage};
use crate::{Result, Sampler, Texture};
use ashglow_backend::shaders::SAMPLERS;
use ashglow_backend::{Draw, Frame, TextureBinding, TextureId};
use image::{Rgba, RgbaImage};
use std::sync::LazyLock;

/// The maps of the depths that a layer lies between, nearer first.
pub type Layer = [TextureBinding; 2];

/// The layer that holds every depth.
pub fn everything(gpu: &mut Gpu) -> Result<Layer> {
    static ENDS: LazyLock<[Texture; 2]> = LazyLock::new(|| {
        [0, 255].map(|byte| {
            Texture::new(RgbaImage::from_pixel(1, 1, Rgba([byte; 4])))
                .with_sampler(Sampler::NEAREST)
        })
    });
    Ok([
        gpu.texture(&ENDS[0], Usage::DataMap)?.binding,
        gpu.texture(&ENDS[1], Usage::DataMap)?.binding,
    ])
}

/// The one behind this many of the maps, and before the next.
pub fn layer(maps: &[TextureId], index: usize, everything: Layer) -> Layer {
    let map = |index: usize| maps.get(index).copied().map(nearest);
    [
        index.checked_sub(1).and_then(map).unwrap_or(everything[0]),
        map(index).unwrap_or(everything[1]),
    ]
}

/// Where a draw that was made for `everything` has its layer, if it keeps to one.
pub fn place_of_layer(frame: &Frame, draw: &Draw, everything: Layer) -> Option<usize> {
    frame.textures_of(draw).windows(2).position(|pair| pair == everything)
}

/// Appends the draws again for another layer. Those that keep to none come along only if asked.
pub fn repeat(
    frame: &mut Frame,
    draws: &[Draw],
    everything: Layer,
    layer: Layer,
    with_others: bool,
) {
    for draw in draws {
        let Some(place) = place_of_layer(frame, draw, everything) else {
            frame.draws.extend(with_others.then(|| draw.clone()));
            continue;
        };
        let textures = &mut [TextureBinding::default(); SAMPLERS.len()][..draw.textures.len()];
        textures.copy_from_slice(frame.textures_of(draw));
        textures[place..place + 2].copy_from_slice(&layer);
        let textures = frame.push_textures(textures);
        frame.draws.push(Draw { textures, ..draw.clone() });
    }
}
