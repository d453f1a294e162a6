//! Allocation that fails with an error. `Vec`'s own methods abort the process, which a file that is too
//! large for the machine must not be able to do.

use crate::{Error, Result};
use bytemuck::Zeroable;

#[cold]
pub fn out_of_memory() -> Error {
    Error::Io(std::io::ErrorKind::OutOfMemory.into())
}

/// The system maps zeroed pages lazily, so the parts that are never written cost nothing.
pub fn zeroed<T: Zeroable>(count: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(count).map_err(|()| out_of_memory())
}

pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut list = vec![];
    list.try_extend(items)?;
    Ok(list)
}

/// The ways that a `Vec` grows.
pub trait TryGrow<T> {
    fn make_room(&mut self, additional: usize) -> Result<()>;
    fn try_push(&mut self, item: T) -> Result<()>;
    fn try_extend(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<()>;
}

impl<T> TryGrow<T> for Vec<T> {
    #[inline(always)]
    fn make_room(&mut self, additional: usize) -> Result<()> {
        if self.capacity() - self.len() < additional && self.try_reserve(additional).is_err() {
            return Err(out_of_memory());
        }
        Ok(())
    }

    #[inline(always)]
    fn try_push(&mut self, item: T) -> Result<()> {
        self.make_room(1)?;
        self.push(item);
        Ok(())
    }

    #[inline(always)]
    fn try_extend(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<()> {
        self.make_room(items.len())?;
        self.extend(items);
        Ok(())
    }
}
