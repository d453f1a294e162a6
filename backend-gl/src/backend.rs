//! The [`Backend`] implementation.

use crate::encoder::{Encoder, Resources};
use crate::features::{Features, Functions};
use crate::geometry::{DeviceGeometry, InstanceList};
use crate::host_state::{Host, Saved};
use crate::profile::{Timer, labelled};
use crate::readback::Readback;
use crate::state::{self, State};
use crate::texture::{TargetFormats, Texture};
use crate::{Gl, context::Context, named, take_error};
use ashglow_backend::*;
use glow::HasContext;
use slotmap::SlotMap;
use std::{ops::Range, sync::Arc};

/// Whose context we draw in.
pub enum Owner {
    Us(Context),
    Host(Host),
}

pub struct GlBackend {
    // Before `owner`: glow removes its debug callback on drop, from whichever context is current.
    gl: Gl,
    owner: Owner,
    features: Features,
    formats: TargetFormats,
    resources: Resources,
    surfaces: SlotMap<SurfaceId, SurfaceConfig>,
    /// Core profiles draw nothing without one. It also keeps our attributes apart from a host's.
    vertex_array: Option<glow::VertexArray>,
    /// What a host had bound when the current call began.
    host_framebuffer: Option<glow::Framebuffer>,
    listening: bool,
    timer: Timer,
}

impl Owner {
    fn enter(&mut self, gl: &Gl, features: &Features) -> Result<Option<Saved>> {
        match self {
            Self::Us(context) => context.make_current().map(|()| None),
            Self::Host(host) => Ok(Some(host.take_over(gl, features))),
        }
    }
}

impl GlBackend {
    pub fn new(
        mut owner: Owner,
        functions: Functions,
        validation: Option<ValidationSink>,
    ) -> Result<Self> {
        let Functions { mut gl, mut features, .. } = functions;
        features.capabilities.holds_window =
            matches!(&owner, Owner::Us(context) if context.holds_window());
        let saved = owner.enter(&gl, &features)?;
        let start = || -> Result<_> {
            // SAFETY: every modern context has vertex arrays.
            let vertex_array =
                (!features.dialect.is_legacy()).then(|| named(unsafe { gl.create_vertex_array() }));
            let vertex_array = vertex_array.transpose()?;
            set_baseline(&gl, vertex_array);
            Ok((vertex_array, TargetFormats::find(&gl, &features)?, Resources::new(&gl)?))
        };
        let started = start();
        if let Some(saved) = saved {
            saved.restore(&gl);
        }
        let (vertex_array, formats, resources) = started?;
        features.capabilities.stencil = formats.has_stencil();
        features.capabilities.byte_targets = formats.has_bytes();

        // Only now, since finding the target formats provokes errors on purpose.
        let sink = validation.filter(|_| gl.supports_debug());
        let listening = sink.is_some();
        if let Some(sink) = sink {
            listen(&mut gl, sink);
        }
        let surfaces = SlotMap::default();
        Ok(Self {
            owner,
            gl,
            features,
            formats,
            resources,
            surfaces,
            vertex_array,
            host_framebuffer: None,
            timer: Timer::default(),
            listening,
        })
    }

    /// Runs `work` with the context current and in our baseline state.
    fn with_context<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let Some(saved) = self.owner.enter(&self.gl, &self.features)? else { return work(self) };
        self.host_framebuffer = saved.framebuffer;
        set_baseline(&self.gl, self.vertex_array);
        let result = work(self);
        saved.restore(&self.gl);
        result
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let mut encoder = Encoder::new(&self.gl, &self.features, &mut self.resources, frame)?;
        let (gl, features) = (&self.gl, &self.features);
        let mut passes = || {
            frame.passes.iter().enumerate().try_for_each(|(index, pass)| {
                labelled(gl, features, frame.pass_labels.get(index), || encoder.pass(pass))
            })
        };
        // A host may have a timer of its own running, and there can be only one.
        let is_timed = frame.is_profiled && matches!(self.owner, Owner::Us(_));
        if is_timed { self.timer.time(gl, features, passes) } else { passes() }?;
        frame.reads.iter().for_each(|&(target, readback)| encoder.read(target, readback));
        for Present { surface, draw } in &frame.presents {
            match &mut self.owner {
                Owner::Us(context) => {
                    let size = context.bind_window(*surface)?;
                    select_back_buffer(&self.gl, &self.features);
                    encoder.present(None, size, draw)?;
                    context.swap(*surface)?;
                }
                Owner::Host(_) => {
                    encoder.present(self.host_framebuffer, self.surfaces[*surface].size, draw)?
                }
            }
        }
        drop(encoder);
        if frame.presents.is_empty() {
            // SAFETY: it has no conditions. With no swap, nothing else would start the GPU.
            unsafe { self.gl.flush() };
        }
        self.check_health()
    }

    /// Before GL 4.5 and ES 3.2, a reset sets no error: it has to be asked about.
    fn check_health(&self) -> Result<()> {
        // SAFETY: the context is current, and has the function.
        match self.features.reset_query.map(|query| unsafe { query() }) {
            None | Some(glow::NO_ERROR) => take_error(&self.gl),
            Some(_) => Err(DeviceError::Lost),
        }
    }
}

fn set_baseline(gl: &Gl, vertex_array: Option<glow::VertexArray>) {
    if vertex_array.is_some() {
        // SAFETY: the context made it, so it has the function.
        unsafe { gl.bind_vertex_array(vertex_array) };
    }
    state::set_baseline(gl);
}

/// A context that was first bound with no surface draws to `GL_NONE`, and on NVIDIA goes on doing so.
fn select_back_buffer(gl: &Gl, features: &Features) {
    // SAFETY: a double-buffered window is bound, and each function is called only where it exists.
    unsafe {
        gl.bind_framebuffer(glow::FRAMEBUFFER, None);
        if !features.is_es {
            gl.draw_buffer(glow::BACK);
        } else if gl.version().major >= 3 {
            // Even on the floor, where the context may be newer than the shaders.
            gl.draw_buffers(&[glow::BACK]);
        }
    }
}

fn listen(gl: &mut Gl, sink: ValidationSink) {
    let forward = move |_source, kind, _id, severity, message: &str| {
        // ANGLE points out that reading pixels waits for the GPU, which is what the caller asked for.
        let is_asked_for = kind == glow::DEBUG_TYPE_PERFORMANCE && message.contains("ReadPixels");
        if severity != glow::DEBUG_SEVERITY_NOTIFICATION && !is_asked_for {
            sink(message);
        }
    };
    // SAFETY: the context has debug output, and glow removes the callback before freeing it.
    unsafe {
        gl.enable(glow::DEBUG_OUTPUT);
        gl.enable(glow::DEBUG_OUTPUT_SYNCHRONOUS);
        gl.debug_message_callback(forward);
    }
}

impl Backend for GlBackend {
    fn capabilities(&self) -> &Capabilities {
        &self.features.capabilities
    }

    fn create_geometry(&mut self, geometry: &Geometry) -> Result<GeometryId> {
        let uploaded =
            self.with_context(|this| DeviceGeometry::new(&this.gl, &this.features, geometry))?;
        Ok(self.resources.geometries.insert(uploaded))
    }

    fn update_geometry(
        &mut self,
        id: GeometryId,
        geometry: &Geometry,
        changed: Range<u32>,
    ) -> Result<()> {
        self.with_context(|this| {
            this.resources.geometries[id].update(&this.gl, &this.features, geometry, changed)?;
            take_error(&this.gl)
        })
    }

    fn create_instances(&mut self, instances: &[Instance]) -> Result<InstancesId> {
        let list =
            self.with_context(|this| InstanceList::new(&this.gl, &this.features, instances))?;
        Ok(self.resources.instance_lists.insert(list))
    }

    fn create_texture(&mut self, desc: &TextureDesc) -> Result<TextureId> {
        let texture = self.with_context(|this| Texture::new(&this.gl, &this.features, desc))?;
        Ok(self.resources.textures.insert(texture))
    }

    fn write_texture(&mut self, id: TextureId, writes: &[TextureWrite]) -> Result<()> {
        self.with_context(|this| {
            for (region, texels) in writes {
                this.resources.textures[id].write(&this.gl, region, texels);
            }
            take_error(&this.gl)
        })
    }

    fn create_target(&mut self, desc: &TargetDesc) -> Result<TextureId> {
        self.with_context(|Self { gl, formats, resources, .. }| {
            let target = Texture::new_target(gl, formats, desc)?;
            state::set_rect(gl, PixelRect::covering(desc.size));
            for framebuffer in target.resolved.into_iter().chain(target.multisampled) {
                // SAFETY: the framebuffer is ours, and complete.
                unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer)) };
                State::default().clear(gl, Some([0.0; 4]), false);
            }
            Ok(resources.textures.insert(target))
        })
    }

    fn read_target(&mut self, id: TextureId, pixels: &mut [u8]) -> Result<()> {
        self.with_context(|this| {
            this.resources.textures[id].read(&this.gl, glow::PixelPackData::Slice(Some(pixels)));
            this.check_health()
        })
    }

    fn create_readback(&mut self, size: [u32; 2]) -> Result<ReadbackId> {
        let readback = self.with_context(|this| Readback::new(&this.gl, &this.features, size))?;
        Ok(self.resources.readbacks.insert(readback))
    }

    fn poll_readback(&mut self, id: ReadbackId) -> Result<Option<Vec<u8>>> {
        self.with_context(|this| {
            let pixels = this.resources.readbacks[id].poll(&this.gl)?;
            this.check_health().map(|()| pixels)
        })
    }

    fn create_pipeline(&mut self, desc: &PipelineDesc) -> Result<PipelineId> {
        Ok(self.resources.pipelines.insert(desc.clone()))
    }

    fn create_surface(
        &mut self,
        window: Arc<dyn Window>,
        config: SurfaceConfig,
    ) -> Result<SurfaceId> {
        let id = self.surfaces.insert(config);
        if let Owner::Us(context) = &mut self.owner {
            context.attach(id, window, config).inspect_err(|_| _ = self.surfaces.remove(id))?;
        }
        Ok(id)
    }

    fn configure_surface(&mut self, id: SurfaceId, config: SurfaceConfig) -> Result<()> {
        self.surfaces[id] = config;
        if let Owner::Us(context) = &mut self.owner {
            context.configure(id, config);
        }
        Ok(())
    }

    fn destroy(&mut self, resource: Resource) {
        if let (Resource::Surface(id), Owner::Us(context)) = (resource, &mut self.owner) {
            context.detach(id);
        }
        // A context that cannot be made current is lost, and has freed its objects itself.
        _ = self.with_context(|Self { gl, resources, surfaces, .. }| {
            match resource {
                Resource::Geometry(id) => {
                    _ = resources.geometries.remove(id).inspect(|it| it.delete(gl))
                }
                Resource::Instances(id) => {
                    _ = resources.instance_lists.remove(id).inspect(|it| it.delete(gl))
                }
                Resource::Texture(id) => {
                    _ = resources.textures.remove(id).inspect(|it| it.delete(gl))
                }
                Resource::Readback(id) => {
                    _ = resources.readbacks.remove(id).inspect(|it| it.delete(gl))
                }
                Resource::Surface(id) => _ = surfaces.remove(id),
            }
            Ok(())
        });
    }

    fn submit(&mut self, frame: &Frame) -> Result<Presented> {
        self.with_context(|this| this.draw(frame)).map(|()| Presented::All)
    }

    fn usage(&self) -> Usage {
        Usage { gpu_time: self.timer.gpu_time, ..Usage::default() }
    }

    fn wait(&mut self) -> Result<()> {
        self.with_context(|this| {
            // SAFETY: it has no conditions.
            unsafe { this.gl.finish() };
            this.check_health()
        })
    }
}

impl Drop for GlBackend {
    /// Our own context takes its objects with it. A host's lives on.
    fn drop(&mut self) {
        if let Owner::Us(context) = &mut self.owner {
            _ = context.make_current();
            return;
        }
        _ = self.with_context(|this| {
            this.resources.delete(&this.gl);
            this.vertex_array.inspect(|&array| {
                // SAFETY: the array is ours.
                unsafe { this.gl.delete_vertex_array(array) }
            });
            if this.listening {
                state::switch(&this.gl, glow::DEBUG_OUTPUT, false);
            }
            Ok(())
        });
    }
}
