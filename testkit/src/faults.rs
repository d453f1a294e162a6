//! A real backend behind a wrapper that counts its calls and fails the ones it is told to.

use ashglow::{BackendChoice, Driver};
use ashglow_backend::*;
use std::{cell::Cell, ops::Range, rc::Rc, sync::Arc};

/// Controls every backend that was opened through it.
#[derive(Default)]
pub struct Faults {
    /// The calls that could have failed, so far.
    pub calls: Cell<usize>,
    /// The frames that were submitted.
    pub submits: Cell<usize>,
    /// Resources made and not destroyed, on the newest device.
    pub alive: Cell<usize>,
    /// The call with this number fails. After a loss, so do all later ones on that device.
    pub fail: Cell<Option<(usize, Failure)>>,
    /// Every frame with a mesh in it loses its device.
    pub fragile: Cell<bool>,
    /// Every surface is refused.
    pub cannot_present: Cell<bool>,
}

/// How a call fails.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    /// The device is lost.
    Loss,
    /// It is out of memory, this once.
    Memory,
}

/// The system's driver for `tier`, with its first device wrapped once for each of `devices`, under
/// that name and kind.
pub fn faulty_driver(
    tier: BackendChoice,
    devices: &[(&str, DeviceKind, &Rc<Faults>)],
) -> (Api, Driver) {
    let devices: Vec<_> = devices
        .iter()
        .map(|&(name, kind, faults)| (name.to_owned(), kind, faults.clone()))
        .collect();
    type List = fn(&OpenOptions) -> Result<Vec<Adapter>>;
    let (api, list): (_, List) = match tier {
        BackendChoice::Vulkan => (Api::Vulkan, ashglow_vulkan::adapters),
        _ => (Api::Gl, ashglow_gl::adapters),
    };
    let driver = move |options: &OpenOptions| {
        let wrap = |(name, kind, faults): (String, _, Rc<Faults>)| {
            let Adapter { info, open } = list(options)?.remove(0);
            let open = move || {
                let mut faulty = Faulty { inner: open()?, faults, lost: false };
                faulty.faults.alive.set(0);
                faulty.call().map(drop)?;
                Ok(Box::new(faulty) as Box<dyn Backend>)
            };
            Ok(Adapter { info: DeviceInfo { name, kind, ..info }, open: Box::new(open) })
        };
        devices.iter().cloned().map(wrap).collect()
    };
    (api, Box::new(driver))
}

struct Faulty {
    inner: Box<dyn Backend>,
    faults: Rc<Faults>,
    lost: bool,
}

impl Faulty {
    fn call(&mut self) -> Result<&mut dyn Backend> {
        let number = self.faults.calls.replace(self.faults.calls.get() + 1);
        let failure =
            self.faults.fail.get().filter(|(at, _)| *at == number).map(|(_, failure)| failure);
        self.lost |= failure == Some(Failure::Loss);
        match failure {
            _ if self.lost => Err(DeviceError::Lost),
            Some(_) => Err(DeviceError::OutOfMemory),
            None => Ok(&mut *self.inner),
        }
    }

    fn create<T>(&mut self, make: impl FnOnce(&mut dyn Backend) -> Result<T>) -> Result<T> {
        make(self.call()?).inspect(|_| self.faults.alive.update(|alive| alive + 1))
    }
}

impl Backend for Faulty {
    fn capabilities(&self) -> &Capabilities {
        self.inner.capabilities()
    }

    fn create_geometry(&mut self, geometry: &Geometry) -> Result<GeometryId> {
        self.create(|inner| inner.create_geometry(geometry))
    }

    fn update_geometry(
        &mut self,
        id: GeometryId,
        geometry: &Geometry,
        changed: Range<u32>,
    ) -> Result<()> {
        self.call()?.update_geometry(id, geometry, changed)
    }

    fn create_instances(&mut self, instances: &[Instance]) -> Result<InstancesId> {
        self.create(|inner| inner.create_instances(instances))
    }

    fn create_texture(&mut self, desc: &TextureDesc) -> Result<TextureId> {
        self.create(|inner| inner.create_texture(desc))
    }

    fn write_texture(&mut self, id: TextureId, writes: &[TextureWrite]) -> Result<()> {
        self.call()?.write_texture(id, writes)
    }

    fn create_target(&mut self, desc: &TargetDesc) -> Result<TextureId> {
        self.create(|inner| inner.create_target(desc))
    }

    fn read_target(&mut self, id: TextureId, pixels: &mut [u8]) -> Result<()> {
        self.call()?.read_target(id, pixels)
    }

    fn create_readback(&mut self, size: [u32; 2]) -> Result<ReadbackId> {
        self.create(|inner| inner.create_readback(size))
    }

    fn poll_readback(&mut self, id: ReadbackId) -> Result<Option<Vec<u8>>> {
        self.call()?.poll_readback(id)
    }

    fn create_pipeline(&mut self, desc: &PipelineDesc) -> Result<PipelineId> {
        self.call()?.create_pipeline(desc)
    }

    fn create_surface(
        &mut self,
        window: Arc<dyn Window>,
        config: SurfaceConfig,
    ) -> Result<SurfaceId> {
        if self.faults.cannot_present.get() {
            return Err(DeviceError::Surface("it is wired to no display".into()));
        }
        self.create(|inner| inner.create_surface(window, config))
    }

    fn configure_surface(&mut self, id: SurfaceId, config: SurfaceConfig) -> Result<()> {
        self.call()?.configure_surface(id, config)
    }

    fn destroy(&mut self, resource: Resource) {
        self.faults.alive.update(|alive| alive - 1);
        self.inner.destroy(resource);
    }

    fn submit(&mut self, frame: &Frame) -> Result<Presented> {
        self.lost |= self.faults.fragile.get() && !frame.instances.is_empty();
        self.faults.submits.update(|submits| submits + 1);
        self.call()?.submit(frame)
    }

    fn usage(&self) -> Usage {
        self.inner.usage()
    }

    fn wait(&mut self) -> Result<()> {
        self.call()?.wait()
    }
}
