//! Textures, and the framebuffers that make targets of them.

use crate::features::{Features, TexelFormat};
use crate::{Gl, named, take_error};
use ashglow_backend::shaders::Wrap;
use ashglow_backend::{
    DepthBuffer, DeviceError, Filter, Result, Sampler, TargetDesc, TextureDesc, TextureRegion,
};
use glow::{HasContext, PixelPackData, PixelUnpackData};

pub struct Texture {
    raw: glow::Texture,
    kind: u32,
    external_format: u32,
    /// ES 2.0 has no sampler objects, so the sampler is state of the texture.
    pub sampler: Option<Sampler>,
    pub size: [i32; 2],
    /// The texture as a framebuffer, for a target.
    pub resolved: Option<glow::Framebuffer>,
    pub multisampled: Option<glow::Framebuffer>,
    renderbuffers: Vec<glow::Renderbuffer>,
}

/// Renderbuffers, each a format and where it is attached.
type Attachments = &'static [(u32, &'static [u32])];

const DEPTHS: [Attachments; 3] = [
    &[(glow::DEPTH_COMPONENT24, &[glow::DEPTH_ATTACHMENT])],
    STENCILS[0],
    &[(glow::DEPTH_COMPONENT16, &[glow::DEPTH_ATTACHMENT])],
];
const STENCILS: [Attachments; 2] = [
    // ES 2.0 has no combined attachment point.
    &[(glow::DEPTH24_STENCIL8, &[glow::DEPTH_ATTACHMENT, glow::STENCIL_ATTACHMENT])],
    // ANGLE, where it keeps to the rules of WebGL, has nothing else.
    &[(glow::DEPTH_STENCIL, &[glow::DEPTH_STENCIL_ATTACHMENT])],
];

/// The formats that this device's targets have.
#[derive(Clone, Copy)]
pub struct TargetFormats {
    color: (TexelFormat, u32),
    depth: Attachments,
    depth_stencil: Option<Attachments>,
}

impl TargetFormats {
    /// ES 2.0 promises no combination of attachments, and drivers list fewer than they have, so on
    /// a legacy context the only way to know is to try.
    pub fn find(gl: &Gl, features: &Features) -> Result<Self> {
        let best = Self {
            color: (features.rgba, glow::UNSIGNED_BYTE),
            depth: DEPTHS[0],
            depth_stencil: Some(STENCILS[0]),
        };
        if !features.dialect.is_legacy() {
            return Ok(best);
        }
        let works = |formats: &Self, depth| {
            let desc = TargetDesc { depth, ..TargetDesc::plain([4, 4]) };
            Texture::new_target(gl, formats, &desc).map(|target| target.delete(gl)).is_ok()
        };
        let colors = [best.color, ([glow::RGBA; 2], glow::UNSIGNED_SHORT_4_4_4_4)];

        let mut pairs =
            colors.into_iter().flat_map(|color| DEPTHS.map(|depth| Self { color, depth, ..best }));
        let found = pairs.find(|formats| works(formats, DepthBuffer::Depth));
        let found = found.ok_or(DeviceError::Driver("it cannot draw to a texture".into()))?;
        let mut stencilled =
            STENCILS.into_iter().map(|it| Self { depth_stencil: Some(it), ..found });
        let stencilled = stencilled.find(|formats| works(formats, DepthBuffer::DepthStencil));
        Ok(stencilled.unwrap_or(Self { depth_stencil: None, ..found }))
    }

    pub fn has_bytes(&self) -> bool {
        self.color.1 == glow::UNSIGNED_BYTE
    }

    pub fn has_stencil(&self) -> bool {
        self.depth_stencil.is_some()
    }
}

impl Texture {
    pub fn new(gl: &Gl, features: &Features, desc: &TextureDesc) -> Result<Self> {
        let format = features.srgb.filter(|_| desc.srgb).unwrap_or(features.rgba);
        Self::allocate(gl, desc, (format, glow::UNSIGNED_BYTE))
    }

    fn allocate(
        gl: &Gl,
        desc: &TextureDesc,
        ([internal, external], texel_type): (TexelFormat, u32),
    ) -> Result<Self> {
        let kind = if desc.layers.is_some() { glow::TEXTURE_2D_ARRAY } else { glow::TEXTURE_2D };
        // SAFETY: no data is passed.
        let raw = unsafe {
            let raw = named(gl.create_texture())?;
            gl.bind_texture(kind, Some(raw));
            for level in 0..desc.levels() {
                let [width, height] = desc.level_size(level).map(|side| side as i32);
                let (level, internal, none) =
                    (level as i32, internal as i32, PixelUnpackData::Slice(None));
                match desc.layers {
                    Some(layers) => gl.tex_image_3d(
                        kind,
                        level,
                        internal,
                        width,
                        height,
                        layers as i32,
                        0,
                        external,
                        texel_type,
                        none,
                    ),
                    None => gl.tex_image_2d(
                        kind, level, internal, width, height, 0, external, texel_type, none,
                    ),
                }
            }
            raw
        };
        let mut texture = Self {
            raw,
            kind,
            external_format: external,
            sampler: None,
            size: desc.size.map(|side| side as i32),
            resolved: None,
            multisampled: None,
            renderbuffers: vec![],
        };
        // The default sampler wants mipmaps, and some drivers refuse to draw to a texture that it
        // leaves incomplete.
        texture.bind(gl, Sampler::LINEAR);
        take_error(gl).inspect_err(|_| texture.delete(gl))?;
        Ok(texture)
    }

    pub fn new_target(gl: &Gl, formats: &TargetFormats, desc: &TargetDesc) -> Result<Self> {
        let depth = match desc.depth {
            DepthBuffer::None => None,
            DepthBuffer::Depth => Some(formats.depth),
            DepthBuffer::DepthStencil => formats.depth_stencil,
        };
        let (color, sized) = match desc.half_floats {
            true => (([glow::RGBA16F, glow::RGBA], glow::HALF_FLOAT), glow::RGBA16F),
            false => (formats.color, glow::RGBA8),
        };
        let mut target = Self::allocate(gl, &TextureDesc::plain(desc.size), color)?;
        let attached = target.attach(gl, desc.samples, sized, depth);
        take_error(gl).and(attached).inspect_err(|_| target.delete(gl))?;
        Ok(target)
    }

    /// Makes the framebuffers, and leaves the one that passes draw to bound.
    fn attach(
        &mut self,
        gl: &Gl,
        samples: u32,
        color: u32,
        depth: Option<Attachments>,
    ) -> Result<()> {
        // SAFETY: the texture is ours, and is a single 2D image.
        unsafe {
            self.resolved = Some(named(gl.create_framebuffer())?);
            gl.bind_framebuffer(glow::FRAMEBUFFER, self.resolved);
            gl.framebuffer_texture_2d(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                self.kind,
                Some(self.raw),
                0,
            );
            if samples > 1 {
                self.multisampled = Some(named(gl.create_framebuffer())?);
                gl.bind_framebuffer(glow::FRAMEBUFFER, self.multisampled);
                self.add_renderbuffer(gl, color, samples, &[glow::COLOR_ATTACHMENT0])?;
            }
            for &(format, points) in depth.unwrap_or_default() {
                self.add_renderbuffer(gl, format, samples, points)?;
            }
            match gl.check_framebuffer_status(glow::FRAMEBUFFER) {
                glow::FRAMEBUFFER_COMPLETE => Ok(()),
                status => {
                    Err(DeviceError::Driver(format!("a framebuffer is incomplete ({status:#06x})")))
                }
            }
        }
    }

    fn add_renderbuffer(
        &mut self,
        gl: &Gl,
        format: u32,
        samples: u32,
        points: &[u32],
    ) -> Result<()> {
        let [width, height] = self.size;
        // SAFETY: a count above 1 was checked against the capabilities, so the function exists.
        unsafe {
            let buffer = named(gl.create_renderbuffer())?;
            self.renderbuffers.push(buffer);
            gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
            match samples {
                1 => gl.renderbuffer_storage(glow::RENDERBUFFER, format, width, height),
                _ => gl.renderbuffer_storage_multisample(
                    glow::RENDERBUFFER,
                    samples as i32,
                    format,
                    width,
                    height,
                ),
            }
            // A driver that lacks the format may lack its attachment point too.
            take_error(gl)?;
            for &point in points {
                gl.framebuffer_renderbuffer(
                    glow::FRAMEBUFFER,
                    point,
                    glow::RENDERBUFFER,
                    Some(buffer),
                );
            }
        }
        Ok(())
    }

    pub fn write(&self, gl: &Gl, region: &TextureRegion, texels: &[u8]) {
        let ([x, y], [width, height]) =
            (region.rect.origin.map(|n| n as i32), region.rect.size.map(|n| n as i32));
        let (level, format, data) =
            (region.level as i32, self.external_format, PixelUnpackData::Slice(Some(texels)));
        // SAFETY: the texels fill the region, and the baseline state packs rows tightly.
        unsafe {
            gl.bind_texture(self.kind, Some(self.raw));
            match self.kind {
                glow::TEXTURE_2D => gl.tex_sub_image_2d(
                    self.kind,
                    level,
                    x,
                    y,
                    width,
                    height,
                    format,
                    glow::UNSIGNED_BYTE,
                    data,
                ),
                _ => gl.tex_sub_image_3d(
                    self.kind,
                    level,
                    x,
                    y,
                    region.layer as i32,
                    width,
                    height,
                    1,
                    format,
                    glow::UNSIGNED_BYTE,
                    data,
                ),
            }
        }
    }

    /// `to` must be the size of the target.
    pub fn read(&self, gl: &Gl, to: PixelPackData) {
        let [width, height] = self.size;
        // SAFETY: the buffer is the size of the target, and the baseline state packs rows tightly.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, self.resolved);
            gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, to);
        }
    }

    pub fn bind(&mut self, gl: &Gl, sampler: Sampler) {
        // SAFETY: the texture is ours.
        unsafe { gl.bind_texture(self.kind, Some(self.raw)) };
        if self.sampler.replace(sampler) == Some(sampler) {
            return;
        }
        let [u, v] = sampler.wrap.map(|wrap| match wrap {
            Wrap::Clamp => glow::CLAMP_TO_EDGE,
            Wrap::Repeat => glow::REPEAT,
            Wrap::Mirror => glow::MIRRORED_REPEAT,
        });
        for (name, value) in [
            (glow::TEXTURE_MAG_FILTER, filter(sampler.magnify, None)),
            (glow::TEXTURE_MIN_FILTER, filter(sampler.minify, sampler.mipmaps)),
            (glow::TEXTURE_WRAP_S, u),
            (glow::TEXTURE_WRAP_T, v),
        ] {
            // SAFETY: these are ES 2.0's own parameters.
            unsafe { gl.tex_parameter_i32(self.kind, name, value as i32) };
        }
    }

    pub fn delete(&self, gl: &Gl) {
        // SAFETY: the objects are this texture's, and GL keeps them for the draws that it has queued.
        unsafe {
            self.resolved
                .iter()
                .chain(&self.multisampled)
                .for_each(|&buffer| gl.delete_framebuffer(buffer));
            self.renderbuffers.iter().for_each(|&buffer| gl.delete_renderbuffer(buffer));
            gl.delete_texture(self.raw);
        }
    }
}

fn filter(texels: Filter, mipmaps: Option<Filter>) -> u32 {
    use Filter::{Linear, Nearest};
    match (texels, mipmaps) {
        (Nearest, None) => glow::NEAREST,
        (Linear, None) => glow::LINEAR,
        (Nearest, Some(Nearest)) => glow::NEAREST_MIPMAP_NEAREST,
        (Linear, Some(Nearest)) => glow::LINEAR_MIPMAP_NEAREST,
        (Nearest, Some(Linear)) => glow::NEAREST_MIPMAP_LINEAR,
        (Linear, Some(Linear)) => glow::LINEAR_MIPMAP_LINEAR,
    }
}
