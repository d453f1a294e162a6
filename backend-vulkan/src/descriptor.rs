//! The one pipeline layout: set 0 holds the uniform blocks, and set 1 a texture.

use crate::device::{Device, Owned};
use crate::{error::During, memory::Buffer, texture::Texture};
use ash::vk::{self, DescriptorType as Type, ShaderStageFlags as Stage};
use ashglow_backend::shaders::{UNIFORM_BLOCKS, Wrap};
use ashglow_backend::{Filter, MAX_UNIFORM_VECTORS, Result, Sampler};
use rustc_hash::FxHashMap;
use std::{cell::RefCell, rc::Rc};

/// The bytes that each uniform descriptor spans, from its dynamic offset on.
pub const UNIFORM_RANGE: usize = MAX_UNIFORM_VECTORS as usize * 16;

const BLOCKS: u32 = UNIFORM_BLOCKS.len() as u32;
const SETS_PER_POOL: usize = 64;

type SpareSets = Rc<RefCell<Vec<vk::DescriptorSet>>>;

/// A texture's descriptor set, which goes back to the spares when dropped. Sets are recycled
/// rather than freed because, in Vulkan 1.0, allocating from a fragmented pool is undefined.
pub struct TextureSet {
    pub raw: vk::DescriptorSet,
    spares: SpareSets,
}

impl Drop for TextureSet {
    fn drop(&mut self) {
        self.spares.borrow_mut().push(self.raw);
    }
}

pub struct Descriptors {
    pub layout: Owned<vk::PipelineLayout>,
    uniform_layout: Owned<vk::DescriptorSetLayout>,
    texture_layout: Owned<vk::DescriptorSetLayout>,
    pools: Vec<Owned<vk::DescriptorPool>>,
    spares: SpareSets,
    samplers: FxHashMap<Sampler, Owned<vk::Sampler>>,
    device: Rc<Device>,
}

impl Descriptors {
    pub fn new(device: &Rc<Device>) -> Result<Self> {
        let set_layout = |count: u32, kind, stages| {
            let binding = |index| {
                vk::DescriptorSetLayoutBinding::default()
                    .binding(index)
                    .descriptor_type(kind)
                    .descriptor_count(1)
                    .stage_flags(stages)
            };
            let bindings: Vec<_> = (0..count).map(binding).collect();
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            // SAFETY: the counts are far below the guaranteed limits.
            device.own(unsafe { device.create_descriptor_set_layout(&info, None) })
        };
        let uniform_layout =
            set_layout(BLOCKS, Type::UNIFORM_BUFFER_DYNAMIC, Stage::VERTEX | Stage::FRAGMENT)?;
        let texture_layout = set_layout(1, Type::COMBINED_IMAGE_SAMPLER, Stage::FRAGMENT)?;
        let sets = [*uniform_layout, *texture_layout];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets);
        Ok(Self {
            // SAFETY: both set layouts are alive.
            layout: device.own(unsafe { device.create_pipeline_layout(&info, None) })?,
            uniform_layout,
            texture_layout,
            pools: vec![],
            spares: SpareSets::default(),
            samplers: FxHashMap::default(),
            device: device.clone(),
        })
    }

    /// Makes a pool, and allocates all of it.
    fn allocate(
        &mut self,
        layout: vk::DescriptorSetLayout,
        ty: Type,
        per_set: u32,
        sets: usize,
    ) -> Result<Vec<vk::DescriptorSet>> {
        let sizes = [vk::DescriptorPoolSize { ty, descriptor_count: per_set * sets as u32 }];
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(sets as u32).pool_sizes(&sizes);
        let (device, layouts) = (&self.device, vec![layout; sets]);
        // SAFETY: the pool is made to hold exactly these sets.
        unsafe {
            let pool = device.own(device.create_descriptor_pool(&info, None))?;
            let all = vk::DescriptorSetAllocateInfo::default()
                .descriptor_pool(*pool)
                .set_layouts(&layouts);
            let sets =
                device.allocate_descriptor_sets(&all).during("allocating descriptor sets")?;
            self.pools.push(pool);
            Ok(sets)
        }
    }

    pub fn uniform_sets(&mut self, count: usize) -> Result<Vec<vk::DescriptorSet>> {
        self.allocate(*self.uniform_layout, Type::UNIFORM_BUFFER_DYNAMIC, BLOCKS, count)
    }

    /// Points every block of `set`, which no pending submission uses, at `buffer`.
    pub fn point_at(&self, set: vk::DescriptorSet, buffer: &Buffer) {
        let span = [vk::DescriptorBufferInfo {
            buffer: *buffer.raw,
            offset: 0,
            range: UNIFORM_RANGE as u64,
        }];
        let writes: [_; BLOCKS as usize] = std::array::from_fn(|binding| {
            vk::WriteDescriptorSet::default()
                .dst_set(set)
                .dst_binding(binding as u32)
                .descriptor_type(Type::UNIFORM_BUFFER_DYNAMIC)
                .buffer_info(&span)
        });
        // SAFETY: the set is not in use, and the buffer is at least `UNIFORM_RANGE` long.
        unsafe { self.device.update_descriptor_sets(&writes, &[]) };
    }

    /// Gives `texture` a set for `sampler`, unless it has one.
    pub fn prepare(&mut self, texture: &mut Texture, sampler: Sampler) -> Result<()> {
        if texture.set(sampler).is_some() {
            return Ok(());
        }
        let image = [vk::DescriptorImageInfo {
            sampler: self.sampler(sampler)?,
            image_view: *texture.image.view,
            image_layout: vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL,
        }];
        let spare = self.spares.borrow_mut().pop();
        let raw = match spare {
            Some(raw) => raw,
            None => {
                let fresh = self.allocate(
                    *self.texture_layout,
                    Type::COMBINED_IMAGE_SAMPLER,
                    1,
                    SETS_PER_POOL,
                )?;
                self.spares.borrow_mut().extend(&fresh[1..]);
                fresh[0]
            }
        };
        let write = vk::WriteDescriptorSet::default()
            .dst_set(raw)
            .descriptor_type(Type::COMBINED_IMAGE_SAMPLER)
            .image_info(&image);
        // SAFETY: a spare set is not in use, since its last owner was dropped after the GPU finished.
        unsafe { self.device.update_descriptor_sets(&[write], &[]) };
        texture.sets.push((sampler, TextureSet { raw, spares: self.spares.clone() }));
        Ok(())
    }

    fn sampler(&mut self, sampler: Sampler) -> Result<vk::Sampler> {
        if let Some(made) = self.samplers.get(&sampler) {
            return Ok(**made);
        }
        let filter = |filter| match filter {
            Filter::Nearest => vk::Filter::NEAREST,
            Filter::Linear => vk::Filter::LINEAR,
        };
        let [u, v] = sampler.wrap.map(|wrap| match wrap {
            Wrap::Clamp => vk::SamplerAddressMode::CLAMP_TO_EDGE,
            Wrap::Repeat => vk::SamplerAddressMode::REPEAT,
            Wrap::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
        });
        let (mipmap_mode, max_lod) = match sampler.mipmaps {
            // Not 0, which would make every sample count as magnified.
            None => (vk::SamplerMipmapMode::NEAREST, 0.25),
            Some(Filter::Nearest) => (vk::SamplerMipmapMode::NEAREST, vk::LOD_CLAMP_NONE),
            Some(Filter::Linear) => (vk::SamplerMipmapMode::LINEAR, vk::LOD_CLAMP_NONE),
        };
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(filter(sampler.magnify))
            .min_filter(filter(sampler.minify))
            .mipmap_mode(mipmap_mode)
            .address_mode_u(u)
            .address_mode_v(v)
            .max_lod(max_lod);
        // SAFETY: it needs no optional feature.
        let made = self.device.own(unsafe { self.device.create_sampler(&info, None) })?;
        Ok(**self.samplers.entry(sampler).or_insert(made))
    }
}
