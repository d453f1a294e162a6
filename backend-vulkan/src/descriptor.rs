//! The one pipeline layout: set 0 holds the uniform blocks, and set 1 the textures.

use crate::device::{Device, Owned};
use crate::{error::During, memory::Buffer, queue::FRAMES_IN_FLIGHT, texture::Texture};
use ash::vk::{self, DescriptorType as Type, ShaderStageFlags as Stage};
use ashglow_backend::shaders::{SAMPLERS, UNIFORM_BLOCKS, Wrap, bits};
use ashglow_backend::{Filter, MAX_UNIFORM_VECTORS, Result, Sampler, TextureBinding, TextureId};
use rustc_hash::FxHashMap;
use slotmap::SlotMap;
use std::rc::Rc;

/// The bytes that each uniform descriptor spans, from its dynamic offset on.
pub const UNIFORM_RANGE: usize = MAX_UNIFORM_VECTORS as usize * 16;

const BLOCKS: u32 = UNIFORM_BLOCKS.len() as u32;
const SETS_PER_POOL: usize = 64;

/// What a texture set holds. A slot that its program does not read repeats one that it does, since some
/// drivers look at them all.
type Bindings = [TextureBinding; SAMPLERS.len()];

pub struct Descriptors {
    pub layout: Owned<vk::PipelineLayout>,
    uniform_layout: Owned<vk::DescriptorSetLayout>,
    texture_layout: Owned<vk::DescriptorSetLayout>,
    pools: Vec<Owned<vk::DescriptorPool>>,
    /// Each with the last frame that used it. Ids are never reused, so no frame can ask for a set whose
    /// texture has been destroyed.
    texture_sets: FxHashMap<Bindings, (vk::DescriptorSet, usize)>,
    /// Sets are recycled, not freed: in Vulkan 1.0, allocating from a fragmented pool is undefined.
    spares: Vec<vk::DescriptorSet>,
    /// How many frames have been submitted.
    pub frame: usize,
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
            // SAFETY: the counts are within the guaranteed limits.
            device.own(unsafe { device.create_descriptor_set_layout(&info, None) })
        };
        let uniform_layout =
            set_layout(BLOCKS, Type::UNIFORM_BUFFER_DYNAMIC, Stage::VERTEX | Stage::FRAGMENT)?;
        let texture_layout =
            set_layout(SAMPLERS.len() as u32, Type::COMBINED_IMAGE_SAMPLER, Stage::FRAGMENT)?;
        let sets = [*uniform_layout, *texture_layout];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets);
        Ok(Self {
            // SAFETY: both set layouts are alive.
            layout: device.own(unsafe { device.create_pipeline_layout(&info, None) })?,
            uniform_layout,
            texture_layout,
            pools: vec![],
            texture_sets: FxHashMap::default(),
            spares: vec![],
            frame: 0,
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

    /// A set that has `bound`, which is not empty, in the slots whose bits are set.
    pub fn texture_set(
        &mut self,
        textures: &SlotMap<TextureId, Texture>,
        slots: u32,
        bound: &[TextureBinding],
    ) -> Result<vk::DescriptorSet> {
        let mut bindings: Bindings = [bound[bound.len() - 1]; _];
        bits(slots).zip(bound).for_each(|(slot, &binding)| bindings[slot] = binding);
        if let Some((set, last_used)) = self.texture_sets.get_mut(&bindings) {
            *last_used = self.frame;
            return Ok(*set);
        }
        let mut images = [vk::DescriptorImageInfo::default(); SAMPLERS.len()];
        for (image, binding) in images.iter_mut().zip(bindings) {
            *image = vk::DescriptorImageInfo {
                sampler: self.sampler(binding.sampler)?,
                image_view: *textures[binding.texture].image.view,
                image_layout: vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL,
            };
        }
        let set = self.spare_set()?;
        let writes: [_; SAMPLERS.len()] = std::array::from_fn(|slot| {
            vk::WriteDescriptorSet::default()
                .dst_set(set)
                .dst_binding(slot as u32)
                .descriptor_type(Type::COMBINED_IMAGE_SAMPLER)
                .image_info(&images[slot..=slot])
        });
        // SAFETY: no frame in flight uses a spare set.
        unsafe { self.device.update_descriptor_sets(&writes, &[]) };
        self.texture_sets.insert(bindings, (set, self.frame));
        Ok(set)
    }

    fn spare_set(&mut self) -> Result<vk::DescriptorSet> {
        if self.spares.is_empty() {
            let idle =
                self.texture_sets.extract_if(|_, (_, used)| *used + FRAMES_IN_FLIGHT < self.frame);
            self.spares.extend(idle.map(|(_, (set, _))| set));
            // In proportion to the sets in use, so that the search for idle ones is paid for.
            let wanted = SETS_PER_POOL.max(self.texture_sets.len() / 2);
            if self.spares.len() * 2 < wanted {
                let fresh = self.allocate(
                    *self.texture_layout,
                    Type::COMBINED_IMAGE_SAMPLER,
                    SAMPLERS.len() as u32,
                    wanted,
                )?;
                self.spares.extend(fresh);
            }
        }
        Ok(self.spares.swap_remove(0))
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
