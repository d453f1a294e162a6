//! What transmissive surfaces see: their view, drawn once more without them, to a target of its own.

use super::{Output, lighting};
use ashglow_backend::{PixelRect, Section, TextureId, UniformBlock};

/// `view` is the section whose draws asked for `backdrop`.
pub fn draw(backdrop: TextureId, view: &Section, out: &mut Output) {
    let (frame, alignment) = (&mut *out.frame, out.gpu.capabilities.uniform_alignment);
    let (first, mut moved) = (frame.draws.len() as u32, [UniformBlock::default(); 2]);
    for index in view.draws.clone() {
        let mut draw = frame.draws[index as usize].clone();
        if frame.textures_of(&draw).iter().any(|binding| binding.texture == backdrop) {
            continue;
        }
        let block = &mut draw.uniforms[1];
        if view.rect.origin != [0; 2] && block.len > 0 {
            if moved[0] != *block {
                moved = [*block, lighting::copy_for_own_target(*block, frame, alignment)];
            }
            *block = moved[1];
        }
        frame.draws.push(draw);
    }
    let section = Section {
        rect: PixelRect::covering(view.rect.size),
        clear_color: Some(view.clear_color.unwrap_or_default()),
        clear_depth: true,
        draws: first..frame.draws.len() as u32,
    };
    out.ahead(backdrop, "what is behind glass", section, true);
}
