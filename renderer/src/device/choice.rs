//! The order in which devices are tried: hardware Vulkan, hardware GL, then software likewise.

use super::{guard::Guard, trial};
use crate::gpu::Gpu;
use crate::{
    Api, BackendChoice, DeviceError, DeviceInfo, DeviceKind, Error, Options, Power, Rejection,
    Report, Result, Surface,
};
use ashglow_backend::{Adapter, OpenOptions};

/// Lists the devices of one API.
pub type Driver = Box<dyn FnMut(&OpenOptions) -> Result<Vec<Adapter>, DeviceError>>;

pub struct Chooser {
    options: Options,
    drivers: Vec<(Api, Driver)>,
    /// `None` in a host's context, whose driver is loaded already.
    guard: Option<Guard>,
    /// Devices that kept failing, each with its last failure.
    banned: Vec<(DeviceInfo, String)>,
}

pub struct Opened {
    pub gpu: Gpu,
    pub report: Report,
}

fn system_driver(api: Api) -> Driver {
    match api {
        #[cfg(feature = "vulkan")]
        Api::Vulkan => Box::new(ashglow_vulkan::adapters),
        #[cfg(feature = "gl")]
        Api::Gl => Box::new(ashglow_gl::adapters),
        #[cfg(not(all(feature = "vulkan", feature = "gl")))]
        _ => Box::new(move |_| {
            Err(DeviceError::Driver(format!("Ashglow was built without the `{api}` feature")))
        }),
    }
}

/// Mesa's rasterizers free their bins after each frame, and glibc hands that memory back to the system, so
/// that the next frame faults every page in again. Freeing one large block raises glibc's threshold for
/// that (see `M_MMAP_THRESHOLD` in mallopt(3)). The block is never touched, and so costs no memory.
fn keep_heap_between_frames() {
    std::hint::black_box(Vec::<u8>::with_capacity(30 << 20));
}

fn rejection(device: &DeviceInfo, reason: impl ToString) -> Rejection {
    Rejection { api: device.api, device: Some(device.name.clone()), reason: reason.to_string() }
}

impl Chooser {
    pub fn new(options: Options) -> Result<Self> {
        Self::with_drivers(
            options,
            [Api::Vulkan, Api::Gl].map(|api| (api, system_driver(api))).into(),
        )
    }

    pub fn with_drivers(options: Options, drivers: Vec<(Api, Driver)>) -> Result<Self> {
        Ok(Self {
            options: options.with_environment()?,
            drivers,
            guard: Some(Guard::default()),
            banned: vec![],
        })
    }

    /// The one device of a host's context. The environment has no say in that.
    #[cfg(feature = "gl")]
    pub fn in_host(context: crate::HostContext, options: Options) -> Result<Self> {
        let mut context = Some(context);
        let driver = move |options: &OpenOptions| {
            Ok(Vec::from_iter(context.take().map(|it| it.into_adapter(options))))
        };
        let options =
            Options { backend: Some(BackendChoice::Gl), device: Some(String::new()), ..options };
        Ok(Self { guard: None, ..Self::with_drivers(options, vec![(Api::Gl, Box::new(driver))])? })
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    fn backend(&self) -> BackendChoice {
        self.options.backend.unwrap_or_default()
    }

    /// Whether the context is a host's, which only the host can replace.
    pub fn is_hosted(&self) -> bool {
        self.guard.is_none()
    }

    /// Changes the choice of backend, and returns what it was.
    pub fn prefer(&mut self, backend: BackendChoice) -> BackendChoice {
        self.banned.clear();
        self.options.backend.replace(backend).unwrap_or_default()
    }

    pub fn ban(&mut self, device: &DeviceInfo, failure: &DeviceError) {
        self.banned.push((device.clone(), format!("it kept failing: {failure}")));
    }

    /// The first device that passes its trial. An API is not loaded while an earlier one may still
    /// have hardware that works.
    pub fn open(&mut self, window: Option<&Surface>) -> Result<Opened> {
        let backend = self.backend();
        let open_options = OpenOptions {
            window: window.map(|surface| surface.0.read().window.clone()),
            floor: backend == BackendChoice::Gles2,
            validation: self.options.validation.clone(),
            cache_folder: self.options.cache_folder.clone(),
        };
        let (mut rejected, mut waiting) = (vec![], vec![]);
        let mut opened = None;
        for index in 0..self.drivers.len() {
            let (api, driver) = &mut self.drivers[index];
            if opened.is_some() || !backend.allows(*api) {
                continue;
            }
            let objection =
                self.guard.as_mut().and_then(|guard| guard.objection(*api, &self.options));
            match objection
                .map_or_else(|| driver(&open_options), |reason| Err(DeviceError::Driver(reason)))
            {
                Ok(adapters) => waiting.extend(adapters),
                Err(error) => {
                    rejected.push(Rejection { api: *api, device: None, reason: error.to_string() })
                }
            }
            waiting.sort_by_key(|adapter| self.rank(&adapter.info));
            opened = self.first_that_works(&mut waiting, false, window, &mut rejected);
        }
        let opened =
            opened.or_else(|| self.first_that_works(&mut waiting, true, window, &mut rejected));

        let Some((gpu, device)) = opened else {
            // Whatever kept failing may have recovered by the time that the app tries again.
            self.banned.clear();
            if let (Some(guard), BackendChoice::Auto) = (&mut self.guard, backend) {
                guard.forgive(&self.options);
            }
            return Err(Error::NoDevice(rejected));
        };
        rejected.extend(
            waiting.iter().map(|adapter| rejection(&adapter.info, "another device ranks higher")),
        );
        if device.kind == DeviceKind::Software {
            keep_heap_between_frames();
        }
        let tier = backend.tier_on(device.api);
        Ok(Opened {
            report: Report { tier, device, capabilities: gpu.capabilities, rejected },
            gpu,
        })
    }

    /// Lower is better. Ties keep the driver's order.
    fn rank(&self, device: &DeviceInfo) -> impl Ord + use<> {
        let by_power = match (self.options.power, device.kind) {
            (Power::Low, DeviceKind::Integrated) | (Power::High, DeviceKind::Discrete) => 0,
            (Power::Low, DeviceKind::Discrete) | (Power::High, DeviceKind::Integrated) => 2,
            _ => 1,
        };
        (device.kind == DeviceKind::Software, device.api, by_power)
    }

    /// Tries adapters from the front of `waiting`, which is sorted by rank.
    fn first_that_works(
        &self,
        waiting: &mut Vec<Adapter>,
        software_too: bool,
        window: Option<&Surface>,
        rejected: &mut Vec<Rejection>,
    ) -> Option<(Gpu, DeviceInfo)> {
        while waiting
            .first()
            .is_some_and(|next| software_too || next.info.kind != DeviceKind::Software)
        {
            let Adapter { info, open } = waiting.remove(0);
            let attempt = || {
                let mut gpu = Gpu::new(open()?);
                trial::run(&mut gpu, window, self.options.trust_device).map(|()| gpu)
            };
            match self
                .objection(&info)
                .map_or_else(|| attempt().map_err(|error| error.to_string()), Err)
            {
                Ok(gpu) => return Some((gpu, info)),
                Err(reason) => rejected.push(rejection(&info, reason)),
            }
        }
        None
    }

    /// Why a device should not even be opened.
    fn objection(&self, device: &DeviceInfo) -> Option<String> {
        if let Some(wanted) = &self.options.device
            && !device.name.to_lowercase().contains(&wanted.to_lowercase())
        {
            return Some(format!("its name does not contain {wanted:?}"));
        }
        self.banned.iter().find(|(banned, _)| banned == device).map(|(_, reason)| reason.clone())
    }
}
