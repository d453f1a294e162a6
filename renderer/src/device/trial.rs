//! A device counts only once it has drawn, and presented if there is a window.

use crate::gpu::{Gpu, blit};
use crate::{DeviceError, Result, Rotation, Sampler, Surface};
use ashglow_backend::*;

const SIZE: [u32; 2] = [2, 2];
/// No two alike, so that a flip shows, and only 0 and 255, which any colour format holds.
const PATTERN: [[u8; 4]; 4] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]];

pub fn run(gpu: &mut Gpu, window: Option<&Surface>, trusted: bool) -> Result<()> {
    let texture = gpu.backend.create_texture(&TextureDesc::plain(SIZE))?;
    let whole = TextureRegion { rect: PixelRect::covering(SIZE), ..Default::default() };
    gpu.backend.write_texture(texture, &[(whole, PATTERN.as_flattened())])?;
    let target = gpu.backend.create_target(&TargetDesc::plain(SIZE))?;

    let mut frame = Frame::default();
    let draw = blit(
        gpu,
        &mut frame,
        TextureBinding { texture, sampler: Sampler::NEAREST },
        Rotation::None,
    )?;
    frame.draws.push(draw);
    frame.sections.push(Section {
        rect: whole.rect,
        clear_color: None,
        clear_depth: false,
        draws: 0..1,
    });
    frame.passes.push(Pass { target, clear_color: None, sections: 0..1 });
    if let Some(pane) = window.map(|surface| gpu.pane(surface)).transpose()?.flatten() {
        // The pane is still blank, so the window shows black.
        let (surface, rotation, sampler) = pane.present;
        let draw =
            blit(gpu, &mut frame, TextureBinding { texture: pane.texture, sampler }, rotation)?;
        frame.presents.push(Present { surface, draw });
    }
    gpu.backend.submit(&frame)?;

    let mut drawn = [[0; 4]; 4];
    gpu.backend.read_target(target, drawn.as_flattened_mut())?;
    [texture, target].into_iter().for_each(|id| gpu.backend.destroy(Resource::Texture(id)));
    if drawn != PATTERN && !trusted {
        return Err(DeviceError::Driver("it drew the wrong picture".into()).into());
    }
    Ok(())
}
