//! Timestamps and debugger labels, for frames that ask to be profiled.

use crate::device::{Device, Owned};
use crate::queue::FRAMES_IN_FLIGHT;
use ash::{ext::debug_utils, vk};
use ashglow_backend::Result;
use std::{ffi::CString, rc::Rc, time::Duration};

pub struct Profiler {
    /// A start and an end for each frame in flight. `None` on a device with no timestamps.
    timestamps: Option<Owned<vk::QueryPool>>,
    is_written: [bool; FRAMES_IN_FLIGHT],
    labels: Option<debug_utils::Device>,
    pub gpu_time: Option<Duration>,
}

impl Profiler {
    pub fn new(device: &Rc<Device>) -> Result<Self> {
        let info = vk::QueryPoolCreateInfo::default()
            .query_type(vk::QueryType::TIMESTAMP)
            .query_count(2 * FRAMES_IN_FLIGHT as u32);
        let has_timestamps = device.properties.limits.timestamp_compute_and_graphics == vk::TRUE;
        // SAFETY: `info` is complete.
        let timestamps =
            has_timestamps.then(|| device.own(unsafe { device.create_query_pool(&info, None) }));
        Ok(Self {
            timestamps: timestamps.transpose()?,
            is_written: Default::default(),
            labels: device
                .instance
                .has(debug_utils::NAME)
                .then(|| debug_utils::Device::new(&device.instance.raw, device)),
            gpu_time: None,
        })
    }

    /// Call it once the slot's last submission has finished, and outside a render pass.
    pub fn begin(&mut self, commands: vk::CommandBuffer, slot: usize, is_wanted: bool) {
        let Some(pool) = &self.timestamps else { return };
        let (device, first, mut ticks) = (&pool.device, 2 * slot as u32, [0_u64; 2]);
        if std::mem::replace(&mut self.is_written[slot], is_wanted) {
            // SAFETY: both queries were reset and written by that submission.
            let read = unsafe {
                device.get_query_pool_results(
                    **pool,
                    first,
                    &mut ticks,
                    vk::QueryResultFlags::TYPE_64,
                )
            };
            let nanoseconds = |ticks: u64| {
                (ticks as f64 * f64::from(device.properties.limits.timestamp_period)) as u64
            };
            self.gpu_time = read
                .ok()
                .and(ticks[1].checked_sub(ticks[0]))
                .map(nanoseconds)
                .map(Duration::from_nanos);
        }
        if is_wanted {
            // SAFETY: `commands` is recording, and nothing pending uses these queries.
            unsafe {
                device.cmd_reset_query_pool(commands, **pool, first, 2);
                device.cmd_write_timestamp(
                    commands,
                    vk::PipelineStageFlags::TOP_OF_PIPE,
                    **pool,
                    first,
                );
            }
        }
    }

    pub fn end(&self, commands: vk::CommandBuffer, slot: usize) {
        if let Some(pool) = self.timestamps.as_ref().filter(|_| self.is_written[slot]) {
            // SAFETY: `begin` reset this query in the same command buffer.
            unsafe {
                pool.device.cmd_write_timestamp(
                    commands,
                    vk::PipelineStageFlags::BOTTOM_OF_PIPE,
                    **pool,
                    2 * slot as u32 + 1,
                )
            };
        }
    }

    /// Records `work`, under a label if there is one.
    pub fn labelled(
        &self,
        commands: vk::CommandBuffer,
        label: Option<&String>,
        work: impl FnOnce(),
    ) {
        let label = label.and_then(|label| CString::new(&**label).ok());
        let (Some(labels), Some(label)) = (&self.labels, label) else { return work() };
        // SAFETY: the extension is enabled, and `commands` is recording.
        unsafe {
            labels.cmd_begin_debug_utils_label(
                commands,
                &vk::DebugUtilsLabelEXT::default().label_name(&label),
            )
        };
        work();
        // SAFETY: it ends the label that was just begun.
        unsafe { labels.cmd_end_debug_utils_label(commands) };
    }
}
