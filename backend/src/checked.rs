//! The one validator above the backends. A driver reads wherever its arguments point, so these
//! checks are what makes the trait safe to call, and they are never compiled out.

use crate::shaders::{Program, Wrap};
use crate::*;
use slotmap::SecondaryMap;

/// Puts `backend` behind a check of every argument.
pub fn checked(backend: impl Backend + 'static) -> Box<dyn Backend> {
    Box::new(Checked {
        capabilities: *backend.capabilities(),
        backend,
        geometries: SecondaryMap::new(),
        instance_counts: SecondaryMap::new(),
        textures: SecondaryMap::new(),
        pipelines: SecondaryMap::new(),
        surfaces: SecondaryMap::new(),
        readbacks: SecondaryMap::new(),
        bytes: 0,
    })
}

struct Checked<B> {
    backend: B,
    capabilities: Capabilities,
    geometries: SecondaryMap<GeometryId, GeometryShape>,
    instance_counts: SecondaryMap<InstancesId, usize>,
    textures: SecondaryMap<TextureId, TextureShape>,
    pipelines: SecondaryMap<PipelineId, PipelineShape>,
    surfaces: SecondaryMap<SurfaceId, ()>,
    /// Each with its size, and whether a frame has filled it.
    readbacks: SecondaryMap<ReadbackId, ([u32; 2], bool)>,
    bytes: usize,
}

#[derive(PartialEq)]
struct GeometryShape {
    topology: Topology,
    vertices: usize,
    indices: usize,
    /// A bit for each stream that it has.
    attributes: u32,
    bytes: usize,
}

struct PipelineShape {
    program: Program,
    topology: Topology,
    /// A bit for each stream that it reads.
    attributes: u32,
    samplers: usize,
}

struct TextureShape {
    desc: TextureDesc,
    is_target: bool,
    half_floats: bool,
    bytes: usize,
}

fn require(holds: bool, rule: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(DeviceError::Invalid(rule)) }
}

fn known<T>(found: Option<T>) -> Result<T> {
    found.ok_or(DeviceError::Invalid("an id is stale"))
}

fn require_run(run: &Range<u32>, len: usize) -> Result<()> {
    require(run.start <= run.end && run.end as usize <= len, "a range is outside its list")
}

fn shape_of(geometry: &Geometry) -> Result<GeometryShape> {
    let (vertices, streams) = (geometry.positions.len(), geometry.streams());
    for (stream, stride) in streams.iter().zip(STREAM_STRIDES) {
        require([0, vertices * stride].contains(&stream.len()), "attributes differ in length")?;
    }
    Ok(GeometryShape {
        topology: geometry.topology,
        bytes: geometry.stream_offsets().1 + size_of_val(geometry.indices),
        vertices,
        indices: geometry.indices.len(),
        attributes: streams
            .iter()
            .rev()
            .fold(0, |mask, stream| mask << 1 | u32::from(!stream.is_empty())),
    })
}

impl<B> Checked<B> {
    fn check_size(&self, size: [u32; 2]) -> Result<()> {
        let limit = [self.capabilities.max_texture_size; 2];
        require(PixelRect::covering(size).fits(limit), "a size is 0 or over the device's limit")
    }

    fn check_sampling(&self, desc: &TextureDesc, sampler: Sampler) -> Result<()> {
        require(desc.mipmaps || sampler.mipmaps.is_none(), "the texture has no mipmaps")?;
        let any_size = self.capabilities.npot_textures || !sampler.needs_power_of_two();
        require(
            any_size || desc.size.iter().all(|side| side.is_power_of_two()),
            "this device repeats and mipmaps only powers of two",
        )
    }

    fn target_size(&self, id: TextureId) -> Result<[u32; 2]> {
        let texture = known(self.textures.get(id))?;
        require(texture.is_target, "the texture is not a target")?;
        Ok(texture.desc.size)
    }

    fn readable_size(&self, id: TextureId) -> Result<[u32; 2]> {
        require(
            !known(self.textures.get(id))?.half_floats,
            "a target of half floats cannot be read",
        )?;
        self.target_size(id)
    }

    fn check_draw(&self, frame: &Frame, draw: &Draw, target: Option<TextureId>) -> Result<()> {
        let pipeline = known(self.pipelines.get(draw.pipeline))?;
        require_run(&draw.textures, frame.textures.len())?;
        require(draw.textures.len() == pipeline.samplers, "the textures do not fit the program")?;
        for (index, &TextureBinding { texture, sampler }) in
            frame.textures_of(draw).iter().enumerate()
        {
            require(Some(texture) != target, "a pass samples its own target")?;
            let earlier = &frame.textures_of(draw)[..index];
            require(
                earlier.iter().all(|it| it.texture != texture || it.sampler == sampler),
                "a draw samples one render target in two ways",
            )?;
            let desc = &known(self.textures.get(texture))?.desc;
            self.check_sampling(desc, sampler)?;
            let is_layered = index == 0 && pipeline.program.is_layered();
            require(desc.layers.is_some() == is_layered, "a texture does not fit its sampler")?;
        }

        for block in draw.uniforms {
            let aligned = block.start & (self.capabilities.uniform_alignment - 1) == 0;
            require(aligned && block.len <= MAX_UNIFORM_VECTORS, "a uniform block is misplaced")?;
            require_run(
                &(block.start..block.start.saturating_add(block.len)),
                frame.uniforms.len(),
            )?;
        }

        match (&draw.shapes, pipeline.program) {
            (Shapes::Quads(quads), Program::Canvas | Program::Sky | Program::Pass(_)) => {
                require(quads.len() <= MAX_QUADS as usize, "a draw has too many quads")?;
                require(pipeline.topology == Topology::Triangles, "quads are triangles")?;
                require_run(quads, frame.quads.len())
            }
            (
                Shapes::Instances(id, list, instances),
                Program::Label | Program::PeeledLabel | Program::Mesh(_),
            ) => {
                let geometry = known(self.geometries.get(*id))?;
                let supplied = pipeline.attributes & !geometry.attributes == 0;
                require(supplied, "the geometry lacks an attribute of the program")?;
                require(geometry.topology == pipeline.topology, "the topologies differ")?;
                let kept = list.map(|id| known(self.instance_counts.get(id).copied()));
                require_run(instances, kept.unwrap_or(Ok(frame.instances.len()))?)
            }
            _ => Err(DeviceError::Invalid("the shapes do not fit the program")),
        }
    }

    fn check_frame(&self, frame: &Frame) -> Result<()> {
        let largest = size_of_val(&frame.instances[..]).max(size_of_val(&frame.quads[..]));
        if largest.max(size_of_val(&frame.uniforms[..])) > i32::MAX as usize {
            return Err(DeviceError::OutOfMemory);
        }
        for pass in &frame.passes {
            let size = self.target_size(pass.target)?;
            require_run(&pass.sections, frame.sections.len())?;
            for section in frame.sections_of(pass) {
                require(section.rect.fits(size), "a section is outside its target")?;
                require_run(&section.draws, frame.draws.len())?;
                for draw in frame.draws_of(section) {
                    self.check_draw(frame, draw, Some(pass.target))?;
                }
            }
        }
        for &(target, id) in &frame.reads {
            require(
                *known(self.readbacks.get(id))? == (self.readable_size(target)?, false),
                "a read-back is used, or of another size",
            )?;
        }
        for (index, present) in frame.presents.iter().enumerate() {
            known(self.surfaces.get(present.surface))?;
            let repeated = frame.presents[..index].iter().any(|p| p.surface == present.surface);
            require(!repeated, "a surface is presented twice")?;
            self.check_draw(frame, &present.draw, None)?;
        }
        Ok(())
    }
}

impl<B: Backend> Backend for Checked<B> {
    fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    fn create_geometry(&mut self, geometry: &Geometry) -> Result<GeometryId> {
        let shape = shape_of(geometry)?;
        let highest = geometry.indices.iter().copied().max();
        require(
            highest.is_some_and(|i| (i as usize) < shape.vertices),
            "an index is out of range",
        )?;
        require(shape.indices % shape.topology.corners() == 0, "a primitive is incomplete")?;
        require(shape.vertices <= self.capabilities.max_vertices as usize, "too many vertices")?;
        if geometry.stream_offsets().1.max(size_of_val(geometry.indices)) > i32::MAX as usize {
            return Err(DeviceError::OutOfMemory);
        }
        let id = self.backend.create_geometry(geometry)?;
        self.bytes += shape.bytes;
        self.geometries.insert(id, shape);
        Ok(id)
    }

    fn update_geometry(
        &mut self,
        id: GeometryId,
        geometry: &Geometry,
        changed: Range<u32>,
    ) -> Result<()> {
        let shape = known(self.geometries.get(id))?;
        require(*shape == shape_of(geometry)?, "an update changes a geometry's shape")?;
        require_run(&changed, shape.vertices)?;
        if changed.is_empty() {
            Ok(())
        } else {
            self.backend.update_geometry(id, geometry, changed)
        }
    }

    fn create_instances(&mut self, instances: &[Instance]) -> Result<InstancesId> {
        require(!instances.is_empty(), "a list of instances is empty")?;
        if size_of_val(instances) > i32::MAX as usize {
            return Err(DeviceError::OutOfMemory);
        }
        let id = self.backend.create_instances(instances)?;
        self.bytes += size_of_val(instances);
        self.instance_counts.insert(id, instances.len());
        Ok(id)
    }

    fn create_texture(&mut self, desc: &TextureDesc) -> Result<TextureId> {
        self.check_size(desc.size)?;
        let mipmaps = desc.mipmaps.then_some(Filter::Linear);
        self.check_sampling(desc, Sampler { mipmaps, wrap: [Wrap::Clamp; 2], ..Sampler::LINEAR })?;
        let layers = 1..=self.capabilities.max_texture_layers;
        require(desc.layers.is_none_or(|n| layers.contains(&n)), "too many layers, or none")?;
        require(self.capabilities.srgb_textures || !desc.srgb, "this device has no sRGB textures")?;
        let id = self.backend.create_texture(desc)?;
        let texels: usize = (0..desc.levels())
            .map(|level| PixelRect::covering(desc.level_size(level)).area())
            .sum();
        let bytes = 4 * texels * desc.layers.unwrap_or(1) as usize;
        self.bytes += bytes;
        self.textures
            .insert(id, TextureShape { desc: *desc, is_target: false, half_floats: false, bytes });
        Ok(id)
    }

    fn write_texture(&mut self, id: TextureId, writes: &[TextureWrite]) -> Result<()> {
        let TextureShape { desc, is_target, .. } = known(self.textures.get(id))?;
        require(!is_target, "a target is drawn, not written")?;
        require(!writes.is_empty(), "no region is written")?;
        for (region, texels) in writes {
            let inside = region.level < desc.levels()
                && region.layer < desc.layers.unwrap_or(1)
                && region.rect.fits(desc.level_size(region.level));
            require(inside, "a region is outside its texture")?;
            require(texels.len() == region.rect.area() * 4, "the texels do not fill the region")?;
        }
        self.backend.write_texture(id, writes)
    }

    fn create_target(&mut self, desc: &TargetDesc) -> Result<TextureId> {
        self.check_size(desc.size)?;
        let supported =
            self.capabilities.samples_up_to(desc.samples, desc.half_floats) == desc.samples;
        require(
            !desc.half_floats || self.capabilities.half_float_sample_counts != 0,
            "this device has no half floats",
        )?;
        require(supported, "this device lacks that sample count")?;
        require(
            self.capabilities.stencil || desc.depth != DepthBuffer::DepthStencil,
            "this device has no stencil",
        )?;
        let id = self.backend.create_target(desc)?;
        let colors = (desc.samples + u32::from(desc.samples > 1)) << u32::from(desc.half_floats);
        let images = colors + desc.samples * u32::from(desc.depth != DepthBuffer::None);
        let bytes = 4 * PixelRect::covering(desc.size).area() * images as usize;
        self.bytes += bytes;
        let (desc, half_floats) = (TextureDesc::plain(desc.size), desc.half_floats);
        self.textures.insert(id, TextureShape { desc, is_target: true, half_floats, bytes });
        Ok(id)
    }

    fn read_target(&mut self, id: TextureId, pixels: &mut [u8]) -> Result<()> {
        let area = PixelRect::covering(self.readable_size(id)?).area();
        require(pixels.len() == area * 4, "the buffer does not fit the target")?;
        self.backend.read_target(id, pixels)
    }

    fn create_readback(&mut self, size: [u32; 2]) -> Result<ReadbackId> {
        self.check_size(size)?;
        let id = self.backend.create_readback(size)?;
        self.bytes += 4 * PixelRect::covering(size).area();
        self.readbacks.insert(id, (size, false));
        Ok(id)
    }

    fn poll_readback(&mut self, id: ReadbackId) -> Result<Option<Vec<u8>>> {
        require(known(self.readbacks.get(id))?.1, "the frame of a read-back was never finished")?;
        self.backend.poll_readback(id)
    }

    fn create_pipeline(&mut self, desc: &PipelineDesc) -> Result<PipelineId> {
        let PipelineDesc { program, topology, constants, .. } = desc;
        let is_built_in = *program != Program::Pass(shaders::PassKind::Custom);
        require(
            desc.code.as_ref().map_or(is_built_in, |_| desc.spirv().is_some()),
            "a pipeline has no code for its program",
        )?;
        let samplers = program.samplers(constants).count_ones();
        require(samplers <= self.capabilities.max_samplers, "a pipeline has too many samplers")?;
        let attributes = program.attributes(constants) & ((1 << shaders::STREAMS) - 1);
        let id = self.backend.create_pipeline(desc)?;
        self.pipelines.insert(
            id,
            PipelineShape {
                program: *program,
                topology: *topology,
                attributes,
                samplers: samplers as usize,
            },
        );
        Ok(id)
    }

    fn create_surface(
        &mut self,
        window: Arc<dyn Window>,
        config: SurfaceConfig,
    ) -> Result<SurfaceId> {
        require(!config.size.contains(&0), "a surface has no pixels")?;
        let id = self.backend.create_surface(window, config)?;
        self.surfaces.insert(id, ());
        Ok(id)
    }

    fn configure_surface(&mut self, id: SurfaceId, config: SurfaceConfig) -> Result<()> {
        known(self.surfaces.get(id))?;
        require(!config.size.contains(&0), "a surface has no pixels")?;
        self.backend.configure_surface(id, config)
    }

    fn destroy(&mut self, resource: Resource) {
        let freed = match resource {
            Resource::Geometry(id) => self.geometries.remove(id).map(|it| it.bytes),
            Resource::Instances(id) => {
                self.instance_counts.remove(id).map(|count| count * size_of::<Instance>())
            }
            Resource::Texture(id) => self.textures.remove(id).map(|it| it.bytes),
            Resource::Readback(id) => {
                self.readbacks.remove(id).map(|(size, _)| 4 * PixelRect::covering(size).area())
            }
            Resource::Surface(id) => self.surfaces.remove(id).map(|()| 0),
        };
        if let Some(bytes) = freed {
            self.bytes -= bytes;
            self.backend.destroy(resource);
        }
    }

    fn submit(&mut self, frame: &Frame) -> Result<Presented> {
        self.check_frame(frame)?;
        let presented = self.backend.submit(frame)?;
        frame.reads.iter().for_each(|&(_, id)| self.readbacks[id].1 = true);
        Ok(presented)
    }

    fn usage(&self) -> Usage {
        Usage { bytes: self.bytes, ..self.backend.usage() }
    }

    fn wait(&mut self) -> Result<()> {
        self.backend.wait()
    }
}
