use crate::{Error, Result};
use parking_lot::RwLock;

static CURRENT: RwLock<Limits> = RwLock::new(Limits::DEFAULT);

/// How much a file or a picture may ask for. Past a limit, the result is [`Error::TooLarge`], and it comes
/// before the memory is taken. They guard the whole process's memory, so they are set for the whole process.
///
/// ```
/// use ashglow::Limits;
///
/// let mut limits = Limits::current();
/// limits.file_bytes = 4 << 30;
/// limits.apply();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Of any one file that is read.
    pub file_bytes: u64,
    /// Of any one image, once it is decoded.
    pub image_pixels: u64,
    /// Of the meshes of a scene that is loaded.
    pub vertices: u64,
    /// Of a scene that is loaded.
    pub nodes: u64,
    /// How many generations the nodes of a scene that is loaded may have.
    pub depth: u64,
    /// Of a render target or a snapshot. The device has a limit of its own for a target's sides.
    pub target_pixels: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}

fn admit(count: u64, limit: u64, unit: &str, name: &str) -> Result<()> {
    match count <= limit {
        true => Ok(()),
        false => Err(Error::TooLarge(format!(
            "{count} {unit} are over the limit `{name}`, which is {limit}"
        ))),
    }
}

#[cfg_attr(not(all(feature = "gltf", feature = "meshes")), allow(dead_code))]
impl Limits {
    const DEFAULT: Self = Self {
        file_bytes: 1 << 30,
        image_pixels: 1 << 27,
        vertices: 60_000_000,
        nodes: 2_000_000,
        depth: 100_000,
        target_pixels: 1 << 30,
    };

    /// Those in force.
    pub fn current() -> Self {
        *CURRENT.read()
    }

    /// Puts these in force, on every thread.
    pub fn apply(self) {
        *CURRENT.write() = self;
    }

    pub(crate) fn admit_file(self, bytes: u64) -> Result<()> {
        admit(bytes, self.file_bytes, "bytes", "file_bytes")
    }

    pub(crate) fn admit_image(self, [width, height]: [u32; 2]) -> Result<()> {
        admit(
            u64::from(width) * u64::from(height),
            self.image_pixels,
            &format!("pixels ({width}x{height})"),
            "image_pixels",
        )
    }

    pub(crate) fn admit_vertices(self, count: usize) -> Result<()> {
        admit(count as u64, self.vertices, "vertices", "vertices")
    }

    pub(crate) fn admit_nodes(self, count: usize) -> Result<()> {
        admit(count as u64, self.nodes, "nodes", "nodes")
    }

    pub(crate) fn admit_depth(self, count: usize) -> Result<()> {
        admit(count as u64, self.depth, "generations of nodes", "depth")
    }

    pub(crate) fn admit_target(self, [width, height]: [u32; 2]) -> Result<()> {
        admit(
            u64::from(width) * u64::from(height),
            self.target_pixels,
            "pixels of a picture",
            "target_pixels",
        )
    }
}
