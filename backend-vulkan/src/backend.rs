//! The [`Backend`] implementation.

use crate::descriptor::Descriptors;
use crate::device::Device;
use crate::encoder::{Destination, Encoder, Resources};
use crate::geometry::{DeviceGeometry, filled_buffer, finish_uploads};
use crate::memory::Buffer;
use crate::pass::{PassFormat, RenderPasses};
use crate::profile::Profiler;
use crate::queue::{FRAMES_IN_FLIGHT, Queue, Semaphores};
use crate::stream::{StreamBuffer, Streams};
use crate::surface::{Acquired, Surface};
use crate::texture::{Texture, readable_buffer};
use crate::{instance, pipeline::Pipeline, pipeline_cache::PipelineCache};
use ash::vk::{self, AttachmentLoadOp as Load};
use ashglow_backend::*;
use bytemuck::cast_slice;
use slotmap::SlotMap;
use std::{ops::Range, path::PathBuf, rc::Rc, sync::Arc};

pub struct VulkanBackend {
    device: Rc<Device>,
    capabilities: Capabilities,
    queue: Queue,
    resources: Resources,
    surfaces: SlotMap<SurfaceId, Surface>,
    /// Each with the submission that fills it.
    readbacks: SlotMap<ReadbackId, (Buffer, u64)>,
    descriptors: Descriptors,
    passes: RenderPasses,
    pipeline_cache: PipelineCache,
    quad_indices: Buffer,
    profiler: Profiler,
    /// One for each frame in flight.
    streams: Vec<StreamBuffer>,
    // The rest only last for a `submit`. They are fields so that they keep their room.
    /// One for each draw of each pass, and then of each present.
    texture_sets: Vec<vk::DescriptorSet>,
    last_textures: (u32, Range<u32>),
    destinations: Vec<Destination>,
    acquired: Vec<Option<Acquired>>,
    semaphores: Semaphores,
}

impl VulkanBackend {
    pub fn new(
        instance: Rc<instance::Instance>,
        physical: vk::PhysicalDevice,
        cache_folder: Option<PathBuf>,
    ) -> Result<Self> {
        let device = Device::new(instance, physical)?;
        let mut queue = Queue::new(&device)?;
        let mut descriptors = Descriptors::new(&device)?;
        let indices = quad_indices();
        let indices: &[u8] = cast_slice(&indices);
        Ok(Self {
            capabilities: device.capabilities(),
            resources: Resources::default(),
            surfaces: SlotMap::default(),
            readbacks: SlotMap::default(),
            passes: RenderPasses::new(&device),
            pipeline_cache: PipelineCache::new(&device, cache_folder)?,
            streams: descriptors
                .uniform_sets(FRAMES_IN_FLIGHT)?
                .into_iter()
                .map(StreamBuffer::new)
                .collect(),
            quad_indices: filled_buffer(&device, &mut queue, indices.len(), [(0, indices)])?,
            profiler: Profiler::new(&device)?,
            texture_sets: vec![],
            last_textures: Default::default(),
            destinations: vec![],
            acquired: vec![],
            semaphores: Semaphores::default(),
            descriptors,
            queue,
            device,
        })
    }

    /// What has been destroyed keeps its memory until its frame ends, so running out is worth a wait.
    fn with_room<T>(&mut self, allocate: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        match allocate(self) {
            Err(DeviceError::OutOfMemory) => self.queue.wait().and_then(|()| allocate(self)),
            other => other,
        }
    }

    fn prepare_draw(&mut self, frame: &Frame, draw: &Draw, format: PassFormat) -> Result<()> {
        let pipeline = &mut self.resources.pipelines[draw.pipeline];
        if pipeline.compiled_for(format).is_none() {
            let pass = self.passes.compatible(format)?;
            pipeline.compile(&mut self.pipeline_cache, *self.descriptors.layout, pass, format)?;
        }
        let wanted = (pipeline.samplers, draw.textures.clone());
        let set = match self.texture_sets.last() {
            _ if draw.textures.is_empty() => vk::DescriptorSet::null(),
            Some(&last) if self.last_textures == wanted => last,
            _ => self.descriptors.texture_set(
                &self.resources.textures,
                wanted.0,
                frame.textures_of(draw),
            )?,
        };
        self.texture_sets.push(set);
        self.last_textures = wanted;
        Ok(())
    }

    /// Makes every object that the frame needs, and lists a destination for each pass and present.
    fn prepare(&mut self, frame: &Frame) -> Result<()> {
        self.destinations.clear();
        self.texture_sets.clear();
        for pass in &frame.passes {
            let Texture { target, size, .. } = &self.resources.textures[pass.target];
            let target =
                target.as_ref().ok_or(DeviceError::Invalid("the texture is not a target"))?;
            let (format, framebuffer, size) = (target.format, *target.framebuffer, *size);
            let load = if pass.clear_color.is_some() { Load::CLEAR } else { Load::LOAD };
            self.destinations.push(Destination {
                pass: self.passes.get(format, load)?,
                format,
                framebuffer,
                size,
            });
            for section in frame.sections_of(pass) {
                frame
                    .draws_of(section)
                    .iter()
                    .try_for_each(|draw| self.prepare_draw(frame, draw, format))?;
            }
        }
        for present in &frame.presents {
            let format = self.surfaces[present.surface].pass_format();
            // The framebuffer is known once an image has been acquired.
            let (pass, framebuffer) =
                (self.passes.get(format, Load::DONT_CARE)?, vk::Framebuffer::null());
            self.destinations.push(Destination { pass, format, framebuffer, size: [0; 2] });
            self.prepare_draw(frame, &present.draw, format)?;
        }
        Ok(())
    }

    fn record(&self, frame: &Frame, commands: vk::CommandBuffer, streams: Streams) {
        finish_uploads(&self.device, commands);
        let mut encoder = Encoder::new(
            commands,
            &self.resources,
            *self.descriptors.layout,
            streams,
            &self.quad_indices,
        );
        let (of_passes, of_presents) =
            self.texture_sets.split_at(self.texture_sets.len() - frame.presents.len());
        let mut sets = of_passes.iter();
        let (targets, windows) = self.destinations.split_at(frame.passes.len());
        for (index, (pass, target)) in frame.passes.iter().zip(targets).enumerate() {
            let sections = frame.sections_of(pass).iter();
            let sections = sections.map(|section| (section, frame.draws_of(section)));
            self.profiler.labelled(commands, frame.pass_labels.get(index), || {
                encoder.pass(target, pass.clear_color, sections, &mut sets)
            });
        }
        for (((present, window), acquired), set) in
            frame.presents.iter().zip(windows).zip(&self.acquired).zip(of_presents)
        {
            let Some(Acquired { framebuffer, size, .. }) = *acquired else { continue };
            let whole = Section {
                rect: PixelRect::covering(size),
                clear_color: None,
                clear_depth: false,
                draws: 0..0,
            };
            let sections = std::iter::once((&whole, std::slice::from_ref(&present.draw)));
            encoder.pass(
                &Destination { framebuffer, size, ..*window },
                None,
                sections,
                &mut std::iter::once(set),
            );
        }
    }
}

impl Backend for VulkanBackend {
    fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    fn create_geometry(&mut self, geometry: &Geometry) -> Result<GeometryId> {
        let uploaded =
            self.with_room(|this| DeviceGeometry::new(&this.device, &mut this.queue, geometry))?;
        Ok(self.resources.geometries.insert(uploaded))
    }

    fn update_geometry(
        &mut self,
        id: GeometryId,
        geometry: &Geometry,
        changed: Range<u32>,
    ) -> Result<()> {
        self.resources.geometries[id].update(&mut self.queue, geometry, changed)
    }

    fn create_instances(&mut self, instances: &[Instance]) -> Result<InstancesId> {
        let bytes: &[u8] = cast_slice(instances);
        let buffer = self.with_room(|this| {
            filled_buffer(&this.device, &mut this.queue, bytes.len(), [(0, bytes)])
        })?;
        Ok(self.resources.instances.insert(buffer))
    }

    fn create_texture(&mut self, desc: &TextureDesc) -> Result<TextureId> {
        let texture = self.with_room(|this| Texture::new(&this.device, &mut this.queue, desc))?;
        Ok(self.resources.textures.insert(texture))
    }

    fn write_texture(&mut self, id: TextureId, writes: &[TextureWrite]) -> Result<()> {
        self.with_room(|this| this.resources.textures[id].write(&mut this.queue, writes))
    }

    fn create_target(&mut self, desc: &TargetDesc) -> Result<TextureId> {
        let target = self.with_room(|this| {
            Texture::new_target(&this.device, &mut this.queue, &mut this.passes, desc)
        })?;
        Ok(self.resources.textures.insert(target))
    }

    fn read_target(&mut self, id: TextureId, pixels: &mut [u8]) -> Result<()> {
        self.resources.textures[id].read(&mut self.queue, pixels)
    }

    fn create_readback(&mut self, size: [u32; 2]) -> Result<ReadbackId> {
        let buffer = self.with_room(|this| readable_buffer(&this.device, size))?;
        Ok(self.readbacks.insert((buffer, 0)))
    }

    fn poll_readback(&mut self, id: ReadbackId) -> Result<Option<Vec<u8>>> {
        let (buffer, submission) = &mut self.readbacks[id];
        let size = buffer.size;
        Ok(self.queue.has_finished(*submission)?.then(|| buffer.mapped()[..size].to_vec()))
    }

    fn create_pipeline(&mut self, desc: &PipelineDesc) -> Result<PipelineId> {
        Ok(self.resources.pipelines.insert(Pipeline::new(desc)))
    }

    fn create_surface(
        &mut self,
        window: Arc<dyn Window>,
        config: SurfaceConfig,
    ) -> Result<SurfaceId> {
        Ok(self.surfaces.insert(Surface::new(&self.device, window, config)?))
    }

    fn configure_surface(&mut self, id: SurfaceId, config: SurfaceConfig) -> Result<()> {
        self.surfaces[id].configure(config);
        Ok(())
    }

    fn destroy(&mut self, resource: Resource) {
        match resource {
            Resource::Geometry(id) => self.queue.retire(self.resources.geometries.remove(id)),
            Resource::Instances(id) => self.queue.retire(self.resources.instances.remove(id)),
            Resource::Texture(id) => self.queue.retire(self.resources.textures.remove(id)),
            Resource::Readback(id) => self.queue.retire(self.readbacks.remove(id)),
            Resource::Surface(id) => {
                // The window may be about to close, so this cannot wait for a later frame. A
                // device that fails to go idle is lost, and uses nothing any more.
                _ = self.device.wait_idle();
                self.surfaces.remove(id);
            }
        }
    }

    fn submit(&mut self, frame: &Frame) -> Result<Presented> {
        let commands = self.queue.commands()?;
        let streams =
            self.streams[self.queue.slot_index()].fill(&self.device, &self.descriptors, frame)?;
        self.prepare(frame)?;

        // An acquired image must be drawn and presented, so one window's error waits for the rest.
        let mut outcome = Ok(Presented::All);
        let mut note = |shown: Result<bool>| match shown {
            Ok(false) if outcome.is_ok() => outcome = Ok(Presented::NotAll),
            Ok(_) => {}
            Err(error) => outcome = Err(error),
        };
        self.acquired.clear();
        self.semaphores.clear();
        for present in &frame.presents {
            let image =
                self.surfaces[present.surface].acquire(&mut self.passes, self.queue.slot_index());
            self.acquired.push(image.clone().ok().flatten());
            if let Ok(Some(image)) = image {
                self.semaphores.add(image.acquired, image.drawn);
            }
            note(image.map(|image| image.is_some()));
        }

        self.profiler.begin(commands, self.queue.slot_index(), frame.is_profiled);
        self.record(frame, commands, streams);
        for &(target, id) in &frame.reads {
            let (buffer, submission) = &mut self.readbacks[id];
            self.resources.textures[target].copy_to(commands, buffer);
            *submission = self.queue.recording();
        }
        self.profiler.end(commands, self.queue.slot_index());
        self.queue.submit(&self.semaphores)?;
        self.descriptors.frame += 1;
        for (present, image) in frame.presents.iter().zip(&self.acquired) {
            if let Some(image) = *image {
                note(self.surfaces[present.surface].present(image));
            }
        }
        outcome
    }

    fn usage(&self) -> Usage {
        Usage { gpu_time: self.profiler.gpu_time, ..Usage::default() }
    }

    fn wait(&mut self) -> Result<()> {
        self.queue.wait()
    }
}

impl Drop for VulkanBackend {
    fn drop(&mut self) {
        // A device that fails to go idle is lost, and uses nothing any more.
        _ = self.device.wait_idle();
    }
}
