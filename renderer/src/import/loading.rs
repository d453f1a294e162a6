use crate::{Result, Scene};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread::JoinHandle;

/// How much of a load is done, as the bits of a share from 0 to 1. Those sort as the shares do.
#[derive(Debug, Default)]
pub struct Progress(AtomicU32);

#[cfg_attr(not(any(feature = "gltf", feature = "meshes")), allow(dead_code))]
impl Progress {
    /// The share of a load that a reader's own work stands for.
    const READING: f32 = 0.3;

    pub fn report_reading(&self, share: f32) {
        self.reach(Self::READING * share);
    }

    /// Of the work that follows reading: images and tangents.
    pub fn report_jobs(&self, share: f32) {
        self.reach(Self::READING + (1.0 - Self::READING) * share);
    }

    fn reach(&self, share: f32) {
        self.0.fetch_max(share.to_bits(), Relaxed);
    }
}

/// A scene that is being read on another thread. If this is dropped, the work is finished and thrown away.
#[derive(Debug)]
pub struct Loading {
    progress: Arc<Progress>,
    thread: std::io::Result<JoinHandle<Result<Scene>>>,
}

impl Loading {
    pub(super) fn start(load: impl FnOnce(&Progress) -> Result<Scene> + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let reported = progress.clone();
        let work = move || load(&reported).inspect(|_| reported.reach(1.0));
        Self {
            progress,
            thread: std::thread::Builder::new().name("ashglow loader".into()).spawn(work),
        }
    }

    /// From 0 to 1. It never goes back.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.0.load(Relaxed))
    }

    /// Whether [`wait`](Self::wait) would return at once.
    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().ok().is_none_or(JoinHandle::is_finished)
    }

    /// Waits for the scene.
    pub fn wait(self) -> Result<Scene> {
        self.thread?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
