//! Frames in flight: command buffers, staging memory, and what waits to be destroyed.

use crate::device::{Device, Owned};
use crate::{error::During, memory::Buffer};
use ash::vk;
use ashglow_backend::{DeviceError, Result};
use gpu_allocator::MemoryLocation;
use std::{any::Any, rc::Rc};

pub const FRAMES_IN_FLIGHT: usize = 2;

const STAGING_CHUNK: usize = 1 << 20;
/// Uploads are submitted early past this, so that loading a scene does not hold it all twice.
const STAGING_LIMIT: usize = 32 << 20;
/// Staging memory above this is given back once it has been used.
const STAGING_KEPT: usize = 16 << 20;
/// A frame that takes this long will not finish. Software rasterizers can need many seconds.
const HANG_NANOSECONDS: u64 = 120_000_000_000;

pub struct Queue {
    device: Rc<Device>,
    raw: vk::Queue,
    slots: Vec<Slot>,
    /// How many submissions were made. It picks the slot being recorded.
    submissions: u64,
}

#[derive(PartialEq)]
enum State {
    Idle,
    Recording,
    Pending,
}

struct Slot {
    state: State,
    pool: Owned<vk::CommandPool>,
    commands: vk::CommandBuffer,
    done: Owned<vk::Fence>,
    staging: Option<Buffer>,
    staging_used: usize,
    staged_in_all: usize,
    retired: Vec<Box<dyn Any>>,
}

impl Slot {
    fn new(device: &Rc<Device>) -> Result<Self> {
        let info = vk::CommandPoolCreateInfo::default()
            .flags(vk::CommandPoolCreateFlags::TRANSIENT)
            .queue_family_index(device.graphics_family);
        // SAFETY: the family exists, and the pool is alive.
        let (pool, commands, done) = unsafe {
            let pool = device.own(device.create_command_pool(&info, None))?;
            let one = vk::CommandBufferAllocateInfo::default()
                .command_pool(*pool)
                .command_buffer_count(1);
            let commands = device.allocate_command_buffers(&one).during("allocating commands")?[0];
            (pool, commands, device.own(device.create_fence(&Default::default(), None))?)
        };
        let (state, retired) = (State::Idle, vec![]);
        Ok(Self {
            state,
            pool,
            commands,
            done,
            staging: None,
            staging_used: 0,
            staged_in_all: 0,
            retired,
        })
    }

    /// Waits for the slot's submission, if it has one, and frees what that held on to.
    fn finish(&mut self, device: &Device) -> Result<()> {
        if self.state != State::Pending {
            return Ok(());
        }
        // SAFETY: the fence was submitted, and is reset only once it has signalled.
        unsafe {
            match device.wait_for_fences(&[*self.done], true, HANG_NANOSECONDS) {
                Err(vk::Result::TIMEOUT) => return Err(DeviceError::Lost),
                waited => waited.during("waiting for a frame")?,
            }
            device.reset_fences(&[*self.done]).during("resetting a fence")?;
        }
        self.state = State::Idle;
        self.retired.clear();
        self.staging.take_if(|buffer| buffer.size > STAGING_KEPT);
        (self.staging_used, self.staged_in_all) = (0, 0);
        Ok(())
    }
}

impl Queue {
    pub fn new(device: &Rc<Device>) -> Result<Self> {
        Ok(Self {
            device: device.clone(),
            raw: device.queue(device.graphics_family),
            slots: (0..FRAMES_IN_FLIGHT).map(|_| Slot::new(device)).collect::<Result<_>>()?,
            submissions: 0,
        })
    }

    pub fn slot_index(&self) -> usize {
        (self.submissions % FRAMES_IN_FLIGHT as u64) as usize
    }

    /// The command buffer being recorded. Once this returns, the GPU is done with whatever the
    /// slot's previous submission used.
    pub fn commands(&mut self) -> Result<vk::CommandBuffer> {
        let index = self.slot_index();
        let (device, slot) = (&self.device, &mut self.slots[index]);
        slot.finish(device)?;
        if slot.state == State::Idle {
            let once = vk::CommandBufferBeginInfo::default()
                .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
            // SAFETY: the slot is idle, so its one command buffer is not pending.
            unsafe {
                device
                    .reset_command_pool(*slot.pool, Default::default())
                    .during("resetting commands")?;
                device.begin_command_buffer(slot.commands, &once).during("beginning commands")?;
            }
            slot.state = State::Recording;
        }
        Ok(slot.commands)
    }

    /// Copies `parts`, end to end, to where the commands being recorded can read them.
    pub fn stage<'a>(
        &mut self,
        parts: impl IntoIterator<Item = &'a [u8]> + Clone,
    ) -> Result<Staged> {
        let length: usize = parts.clone().into_iter().map(<[u8]>::len).sum();
        let slot = &self.slots[self.slot_index()];
        if slot.state == State::Recording && slot.staged_in_all > STAGING_LIMIT {
            self.submit(&Semaphores::default())?;
        }
        let commands = self.commands()?;
        let index = self.slot_index();
        let slot = &mut self.slots[index];
        let mut offset = slot.staging_used.next_multiple_of(16);
        let buffer = match &mut slot.staging {
            Some(buffer) if offset + length <= buffer.size => buffer,
            full => {
                let doubled = full.as_ref().map_or(STAGING_CHUNK, |buffer| buffer.size * 2);
                let size = doubled.min(STAGING_KEPT).max(length);
                let usage = vk::BufferUsageFlags::TRANSFER_SRC;
                let larger = Buffer::new(&self.device, size, usage, MemoryLocation::CpuToGpu)?;
                slot.retired.extend(full.take().map(|buffer| Box::new(buffer) as Box<dyn Any>));
                offset = 0;
                full.insert(larger)
            }
        };
        slot.staging_used = offset;
        for part in parts {
            buffer.write(slot.staging_used, part);
            slot.staging_used += part.len();
        }
        slot.staged_in_all += length;
        Ok(Staged { commands, buffer: *buffer.raw, offset: offset as u64 })
    }

    /// The number of the submission that is being recorded.
    pub fn recording(&self) -> u64 {
        self.submissions
    }

    /// Whether the GPU has run one that has been made.
    pub fn has_finished(&self, submission: u64) -> Result<bool> {
        let slot = &self.slots[(submission % FRAMES_IN_FLIGHT as u64) as usize];
        if slot.state != State::Pending || submission + (FRAMES_IN_FLIGHT as u64) < self.submissions
        {
            return Ok(true);
        }
        // SAFETY: the fence is alive.
        unsafe { self.device.get_fence_status(*slot.done) }.during("asking after a frame")
    }

    /// Drops `resource` once the GPU has run everything recorded so far.
    pub fn retire(&mut self, resource: impl Any) {
        let current = self.slot_index();
        let previous = (current + FRAMES_IN_FLIGHT - 1) % FRAMES_IN_FLIGHT;
        // A fence covers all earlier submissions too, so the newest user is the one to wait for.
        if self.slots[current].state == State::Recording {
            self.slots[current].retired.push(Box::new(resource));
        } else if self.slots[previous].state == State::Pending {
            self.slots[previous].retired.push(Box::new(resource));
        }
    }

    /// Submits what was recorded.
    pub fn submit(&mut self, semaphores: &Semaphores) -> Result<()> {
        let commands = [self.commands()?];
        let index = self.slot_index();
        let slot = &mut self.slots[index];
        let batch = vk::SubmitInfo::default()
            .wait_semaphores(&semaphores.wait)
            .wait_dst_stage_mask(&semaphores.wait_stages)
            .command_buffers(&commands)
            .signal_semaphores(&semaphores.signal);
        // SAFETY: the commands are outside a render pass, and the fence is unsignalled.
        let submitted = unsafe {
            let ended = self.device.end_command_buffer(slot.commands);
            ended.and_then(|()| self.device.queue_submit(self.raw, &[batch], *slot.done))
        };
        if let Err(code) = submitted {
            // Uploads that callers took for done are gone, so nothing on the device can be trusted.
            tracing::warn!("submitting to Vulkan gave {code:?}");
            slot.state = State::Idle;
            return Err(DeviceError::Lost);
        }
        slot.state = State::Pending;
        self.submissions += 1;
        Ok(())
    }

    /// Runs everything recorded so far to its end.
    pub fn wait(&mut self) -> Result<()> {
        if self.slots[self.slot_index()].state == State::Recording {
            self.submit(&Semaphores::default())?;
        }
        // Oldest first, so that no slot is pending while a newer one is idle.
        let oldest = self.slot_index();
        (0..FRAMES_IN_FLIGHT)
            .try_for_each(|age| self.slots[(oldest + age) % FRAMES_IN_FLIGHT].finish(&self.device))
    }
}

/// Bytes in a staging buffer, and the command buffer that may copy them.
pub struct Staged {
    pub commands: vk::CommandBuffer,
    pub buffer: vk::Buffer,
    pub offset: u64,
}

/// What ties a submission to the swapchain images that it draws.
#[derive(Default)]
pub struct Semaphores {
    wait: Vec<vk::Semaphore>,
    wait_stages: Vec<vk::PipelineStageFlags>,
    signal: Vec<vk::Semaphore>,
}

impl Semaphores {
    pub fn clear(&mut self) {
        self.wait.clear();
        self.wait_stages.clear();
        self.signal.clear();
    }

    pub fn add(&mut self, acquired: vk::Semaphore, drawn: vk::Semaphore) {
        self.wait.push(acquired);
        self.wait_stages.push(vk::PipelineStageFlags::COLOR_ATTACHMENT_OUTPUT);
        self.signal.push(drawn);
    }
}
