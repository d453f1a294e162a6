//! The driver's pipeline cache, kept on disk between runs.

use crate::device::{Device, Owned};
use ash::vk;
use ashglow_backend::Result;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, rc::Rc};

pub struct PipelineCache {
    pub raw: Owned<vk::PipelineCache>,
    /// A pipeline was compiled, so the cache may hold something new.
    pub grew: bool,
    file: Option<PathBuf>,
    loaded_checksum: Option<[u8; 8]>,
}

/// Drivers check the header of a cache but trust its body, so a damaged one must not reach them.
fn checksum(data: &[u8]) -> [u8; 8] {
    let mut hasher = DefaultHasher::new();
    hasher.write(data);
    hasher.finish().to_le_bytes()
}

impl PipelineCache {
    pub fn new(device: &Rc<Device>, folder: Option<PathBuf>) -> Result<Self> {
        let vk::PhysicalDeviceProperties { vendor_id, device_id, .. } = device.properties;
        let file =
            folder.map(|folder| folder.join(format!("pipelines-{vendor_id:04x}-{device_id:04x}")));
        let stored = file.as_ref().and_then(|file| fs::read(file).ok()).unwrap_or_default();
        let intact = stored.split_first_chunk().filter(|(sum, data)| **sum == checksum(data));
        let info = vk::PipelineCacheCreateInfo::default()
            .initial_data(intact.map_or(&[], |(_, data)| data));
        // SAFETY: the data is empty, or exactly what a driver gave us.
        let raw = device.own(unsafe { device.create_pipeline_cache(&info, None) })?;
        Ok(Self { raw, grew: false, file, loaded_checksum: intact.map(|(sum, _)| *sum) })
    }

    fn save(&self, file: &Path) -> io::Result<()> {
        // SAFETY: the cache is alive.
        let data = unsafe { self.raw.device.get_pipeline_cache_data(*self.raw) }
            .map_err(io::Error::other)?;
        let sum = checksum(&data);
        if self.loaded_checksum == Some(sum) {
            return Ok(());
        }
        let folder = file.parent().unwrap_or(file);
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(&[&sum[..], &data].concat())?;
        draft.persist(file)?;
        Ok(())
    }
}

impl Drop for PipelineCache {
    fn drop(&mut self) {
        if let Some(file) = self.file.as_ref().filter(|_| self.grew)
            && let Err(error) = self.save(file)
        {
            tracing::debug!("cannot save {}: {error}", file.display());
        }
    }
}
