//! Geometry, textures, targets and surfaces.

use crate::shaders::{STREAMS, Wrap};
use bytemuck::cast_slice;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

slotmap::new_key_type! {
    /// Vertices and indices on a device.
    pub struct GeometryId;
    /// A list of instances that stays on a device.
    pub struct InstancesId;
    /// A texture or target on a device.
    pub struct TextureId;
    /// A program with its fixed state. It lives as long as the device.
    pub struct PipelineId;
    /// Room for one copy of a target, which is fetched without waiting for the device.
    pub struct ReadbackId;
    /// A window that a device presents to.
    pub struct SurfaceId;
}

/// Anything that can be destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    /// A geometry.
    Geometry(GeometryId),
    /// A list of instances.
    Instances(InstancesId),
    /// A texture or target.
    Texture(TextureId),
    /// A read-back.
    Readback(ReadbackId),
    /// A surface. It lets go of its window at once.
    Surface(SurfaceId),
}

/// How indices group into primitives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Topology {
    /// One index each, drawn a pixel wide.
    Points = 1,
    /// Two indices each, drawn a pixel wide.
    Lines = 2,
    /// Three indices each, anticlockwise from the front.
    #[default]
    Triangles = 3,
}

impl Topology {
    /// The indices in one primitive.
    pub fn corners(self) -> usize {
        self as usize
    }
}

/// The bytes per vertex of each of [`Geometry::streams`].
pub const STREAM_STRIDES: [usize; STREAMS] = [12, 12, 8, 4, 8, 16, 8, 16];

/// Indexed vertices. Each attribute has one entry per position, or none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Geometry<'a> {
    /// How `indices` group.
    pub topology: Topology,
    /// Positions.
    pub positions: &'a [[f32; 3]],
    /// Normals.
    pub normals: &'a [[f32; 3]],
    /// Texture coordinates.
    pub uvs: &'a [[f32; 2]],
    /// sRGB colours with straight alpha.
    pub colors: &'a [[u8; 4]],
    /// A second set of texture coordinates.
    pub second_uvs: &'a [[f32; 2]],
    /// Tangents, each with the sign of its bitangent.
    pub tangents: &'a [[f32; 4]],
    /// The joints that move each vertex.
    pub joints: &'a [[u16; 4]],
    /// Their shares.
    pub weights: &'a [[f32; 4]],
    /// At least one primitive.
    pub indices: &'a [u32],
}

impl<'a> Geometry<'a> {
    /// From the words of each of [`streams`](Self::streams).
    pub fn from_streams(
        topology: Topology,
        streams: [&'a [u32]; STREAMS],
        indices: &'a [u32],
    ) -> Self {
        Self {
            topology,
            positions: cast_slice(streams[0]),
            normals: cast_slice(streams[1]),
            uvs: cast_slice(streams[2]),
            colors: cast_slice(streams[3]),
            second_uvs: cast_slice(streams[4]),
            tangents: cast_slice(streams[5]),
            joints: cast_slice(streams[6]),
            weights: cast_slice(streams[7]),
            indices,
        }
    }

    /// The attributes as bytes, in location order.
    pub fn streams(&self) -> [&'a [u8]; STREAMS] {
        [
            cast_slice(self.positions),
            cast_slice(self.normals),
            cast_slice(self.uvs),
            cast_slice(self.colors),
            cast_slice(self.second_uvs),
            cast_slice(self.tangents),
            cast_slice(self.joints),
            cast_slice(self.weights),
        ]
    }

    /// Where each stream starts when they are laid end to end, and where the last one ends.
    pub fn stream_offsets(&self) -> ([usize; STREAMS], usize) {
        let mut end = 0;
        let starts = self.streams().map(|stream| {
            end += stream.len();
            end - stream.len()
        });
        (starts, end)
    }

    /// The bytes of `vertices` in each stream that is present, with their offset in that layout.
    pub fn spans(&self, vertices: std::ops::Range<u32>) -> impl Iterator<Item = (usize, &'a [u8])> {
        let (streams, (starts, _)) = (self.streams(), self.stream_offsets());
        (0..STREAMS).filter(move |&i| !streams[i].is_empty()).map(move |i| {
            let [from, to] = [vertices.start, vertices.end].map(|n| n as usize * STREAM_STRIDES[i]);
            (starts[i] + from, &streams[i][from..to])
        })
    }
}

/// A rectangle of pixels, from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelRect {
    /// The top left corner.
    pub origin: [u32; 2],
    /// Width and height.
    pub size: [u32; 2],
}

impl PixelRect {
    /// All of an image of this size.
    pub fn covering(size: [u32; 2]) -> Self {
        Self { origin: [0, 0], size }
    }

    /// The number of pixels.
    pub fn area(self) -> usize {
        self.size[0] as usize * self.size[1] as usize
    }

    /// Whether it holds a pixel, and lies within an image of this size.
    pub fn fits(self, size: [u32; 2]) -> bool {
        (0..2).all(|i| self.size[i] > 0 && self.size[i] <= size[i].saturating_sub(self.origin[i]))
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let origin = [0, 1].map(|i| self.origin[i].min(other.origin[i]));
        let end = |rect: Self, i: usize| rect.origin[i] + rect.size[i];
        Self { origin, size: [0, 1].map(|i| end(self, i).max(end(other, i)) - origin[i]) }
    }
}

/// An RGBA8 texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureDesc {
    /// Width and height.
    pub size: [u32; 2],
    /// `Some` for an array texture.
    pub layers: Option<u32>,
    /// Whether it has a full chain of mipmaps.
    pub mipmaps: bool,
    /// Whether samplers decode it from sRGB.
    pub srgb: bool,
}

impl TextureDesc {
    /// One image, sampled as it is stored.
    pub fn plain(size: [u32; 2]) -> Self {
        Self { size, layers: None, mipmaps: false, srgb: false }
    }

    /// The number of mip levels.
    pub fn levels(&self) -> u32 {
        if self.mipmaps { self.size[0].max(self.size[1]).max(1).ilog2() + 1 } else { 1 }
    }

    /// The size of a mip level.
    pub fn level_size(&self, level: u32) -> [u32; 2] {
        self.size.map(|side| (side >> level).max(1))
    }
}

/// Part of one image of a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextureRegion {
    /// The mip level.
    pub level: u32,
    /// The array layer.
    pub layer: u32,
    /// The texels.
    pub rect: PixelRect,
}

/// A region, and tightly packed RGBA8 rows that fill it.
pub type TextureWrite<'a> = (TextureRegion, &'a [u8]);

/// How neighbouring texels, or mip levels, are combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The closest one is taken.
    Nearest,
    /// They are blended.
    Linear,
}

/// How a texture is sampled. The default is trilinear and repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// When a texel covers several pixels.
    pub magnify: Filter,
    /// When a pixel covers several texels.
    pub minify: Filter,
    /// Between mip levels, or `None` to use no mipmaps.
    pub mipmaps: Option<Filter>,
    /// Along u and v.
    pub wrap: [Wrap; 2],
}

impl Sampler {
    /// Bilinear and clamped, with no mipmaps.
    pub const LINEAR: Self = Self::clamped(Filter::Linear);
    /// Hard-edged and clamped, with no mipmaps.
    pub const NEAREST: Self = Self::clamped(Filter::Nearest);

    const fn clamped(filter: Filter) -> Self {
        Self { magnify: filter, minify: filter, mipmaps: None, wrap: [Wrap::Clamp; 2] }
    }

    /// Whether a device without [`npot_textures`](crate::Capabilities::npot_textures) can use it
    /// only on sides that are powers of two.
    pub fn needs_power_of_two(self) -> bool {
        self.mipmaps.is_some() || self.wrap != [Wrap::Clamp; 2]
    }
}

impl Default for Sampler {
    fn default() -> Self {
        Self { mipmaps: Some(Filter::Linear), wrap: [Wrap::Repeat; 2], ..Self::LINEAR }
    }
}

/// What a target has besides colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DepthBuffer {
    /// Nothing: every depth test passes.
    None,
    /// Depth, in the best format on offer. The renderer adds a stencil if the device has one.
    #[default]
    Depth,
    /// Depth and an 8-bit stencil.
    DepthStencil,
}

/// A texture that passes draw to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TargetDesc {
    /// Width and height.
    pub size: [u32; 2],
    /// One of [`Capabilities::sample_counts`](crate::Capabilities::sample_counts). Each pass ends
    /// with a resolve.
    pub samples: u32,
    /// Its contents last for one pass.
    pub depth: DepthBuffer,
    /// Its colour is four 16-bit floats, and not four bytes. Such a target cannot be read back.
    pub half_floats: bool,
}

impl TargetDesc {
    /// Of bytes, with a depth buffer and no multisampling.
    pub fn plain(size: [u32; 2]) -> Self {
        Self { size, samples: 1, depth: DepthBuffer::Depth, half_floats: false }
    }
}

/// A window from any toolkit that supports `raw-window-handle`.
pub trait Window: HasWindowHandle + HasDisplayHandle + Send + Sync {}

impl<T: HasWindowHandle + HasDisplayHandle + Send + Sync + ?Sized> Window for T {}

/// How a surface presents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SurfaceConfig {
    /// The window's size in physical pixels. Neither side is 0.
    pub size: [u32; 2],
    /// Whether to wait for the display's refresh.
    pub vsync: bool,
}
