use crate::{Api, BackendChoice, Capabilities, DeviceInfo, DeviceKind};
use std::fmt;

/// The device that was chosen, and why no other was. Its `Display` is fit to paste into a bug report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// `Vulkan`, `Gl` or `Gles2`; never `Auto`.
    pub tier: BackendChoice,
    /// The device in use.
    pub device: DeviceInfo,
    /// What it can do.
    pub capabilities: Capabilities,
    /// What was passed over, in the order that it was.
    pub rejected: Vec<Rejection>,
}

/// A device, or a whole API, that was passed over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// The API.
    pub api: Api,
    /// `None` if the API listed no device.
    pub device: Option<String>,
    /// Why.
    pub reason: String,
}

impl Report {
    /// Whether the CPU does the drawing.
    pub fn is_software(&self) -> bool {
        self.device.kind == DeviceKind::Software
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.device {
            Some(device) => write!(f, "{}, {device}: {}", self.api, self.reason),
            None => write!(f, "{}: {}", self.api, self.reason),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { tier, device, capabilities, rejected } = self;
        let kind = match device.kind {
            DeviceKind::Discrete => "discrete GPU",
            DeviceKind::Integrated => "integrated GPU",
            DeviceKind::OtherHardware => "GPU",
            DeviceKind::Software => "software",
        };
        let (os, arch) = (std::env::consts::OS, std::env::consts::ARCH);
        writeln!(f, "Ashglow:     {} on {os}, {arch}", env!("CARGO_PKG_VERSION"))?;
        writeln!(f, "Backend:     {tier} ({})", device.api_version)?;
        writeln!(f, "Device:      {} ({kind})", device.name)?;
        writeln!(f, "Driver:      {}", device.driver)?;
        let (side, samples) =
            (capabilities.max_texture_size, capabilities.samples_up_to(u32::MAX, false));
        write!(f, "Limits:      textures of {side} pixels a side, {samples}x MSAA")?;
        for (present, what) in [
            (capabilities.srgb_textures, "sRGB textures"),
            (capabilities.npot_textures, "repeating or mipmapped textures of any size"),
            (capabilities.max_texture_layers > 0, "array textures"),
            (capabilities.fragment_highp, "full precision in fragment shaders"),
            (capabilities.stencil, "stencil buffers"),
        ] {
            if !present {
                write!(f, "\nWithout:     {what}")?;
            }
        }
        rejected.iter().try_for_each(|rejection| write!(f, "\nPassed over: {rejection}"))
    }
}
