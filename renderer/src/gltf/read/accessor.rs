//! Buffers, buffer views and accessors.

use super::{ALLOWANCE_PER_BYTE, Reader, lookup, within};
use crate::error::ensure;
use crate::gltf::schema::{Accessor, COMPONENTS, Component, Index, Sparse, WIDTHS};
use crate::import::assets::Wanted;
use crate::{Error, Result, memory};
use std::borrow::Cow;
use std::sync::Arc;

/// The most elements in an accessor that has no buffer view, and so no bytes to vouch for its count.
const MAX_UNBACKED_COUNT: usize = 1 << 22;

/// Where the elements of an accessor are, in a buffer view.
struct Layout {
    view: Index,
    offset: usize,
    count: usize,
    element_size: usize,
}

impl Reader<'_, '_> {
    /// The part of a buffer that is the buffer view numbered `view`.
    pub(super) fn span(
        &mut self,
        buffer: Index,
        start: usize,
        length: usize,
        view: usize,
    ) -> Result<&[u8]> {
        let (index, source) = lookup(&self.root.buffers, buffer, "buffer")?;
        if !self.read.buffers.contains_key(&index) {
            let bytes = match (&source.uri, self.binary.take_if(|_| source.uri.is_none())) {
                (Some(uri), _) => {
                    Cow::Owned(within("buffer", index, self.fetch(uri, Wanted::Buffer))?)
                }
                (None, Some(binary)) => Cow::Borrowed(binary),
                (None, None) => return Err(Error::Invalid(format!("buffer {index} has no data"))),
            };
            self.allowance =
                self.allowance.saturating_add(bytes.len().saturating_mul(ALLOWANCE_PER_BYTE));
            self.read.buffers.insert(index, bytes);
        }
        let (bytes, end) = (&self.read.buffers[&index], start.saturating_add(length));
        bytes.get(start..end).ok_or_else(|| {
            let name = source.uri.as_deref().filter(|uri| !uri.starts_with("data:"));
            let name = name.map_or(format!("buffer {index}"), |name| format!("{name:?}"));
            Error::Invalid(format!(
                "{name} is cut short: it has {} bytes, and buffer view {view} ends at {end}",
                bytes.len()
            ))
        })
    }

    pub(super) fn view(&mut self, index: impl Into<Index>) -> Result<&[u8]> {
        let (index, view) = lookup(&self.root.buffer_views, index, "buffer view")?;
        #[cfg(feature = "compression")]
        if let Some(meshopt) = &view.extensions.meshopt {
            return within("buffer view", index, self.unpack_view(index, meshopt));
        }
        self.span(view.buffer, view.byte_offset, view.byte_length, index)
    }

    pub(super) fn copy_of_view(&mut self, index: usize) -> Result<Vec<u8>> {
        let bytes = memory::collect(self.view(index)?.iter().copied())?;
        self.spend(bytes.len(), 1).map(|()| bytes)
    }

    fn elements<T>(&mut self, layout: Layout, read: impl Fn(&[u8]) -> T) -> Result<Vec<T>> {
        let Layout { view, offset, count, element_size } = layout;
        let (view, source) = lookup(&self.root.buffer_views, view, "buffer view")?;
        let stride = if source.byte_stride > 0 { source.byte_stride } else { element_size };
        ensure!(
            stride >= element_size,
            "its elements of {element_size} bytes overlap at a stride of {stride}"
        );
        let Some(last) = count.checked_sub(1) else { return Ok(vec![]) };
        let end = last.saturating_mul(stride).saturating_add(offset).saturating_add(element_size);
        let bytes = self.view(view)?.get(offset..end);
        let bytes = bytes.ok_or_else(|| {
            Error::Invalid(format!("its {count} elements run past the end of buffer view {view}"))
        })?;
        memory::collect(bytes.chunks(stride).map(read))
    }

    /// Reads an accessor whose elements have one of `widths` components.
    fn accessor<T: Clone>(
        &mut self,
        source: &Accessor,
        widths: &[usize],
        read: impl Fn(&[u8], Component, usize) -> T,
    ) -> Result<Vec<T>> {
        let (kind, width) = source.element(widths)?;
        let (count, element_size) = (source.count, kind.size() * width);
        let read = |bytes: &[u8]| read(bytes, kind, width);
        let mut values = match source.buffer_view {
            view @ Some(_) => self
                .elements(Layout { view, offset: source.byte_offset, count, element_size }, read)?,
            None => {
                ensure!(count <= MAX_UNBACKED_COUNT, "it claims {count} elements but has no data");
                memory::collect(std::iter::repeat_n(read(&[0; 64]), count))?
            }
        };
        // Sparse morph targets are mostly zeros that the file does not hold.
        self.spend(
            if source.sparse.is_some() { values.len() / 16 } else { values.len() },
            size_of::<T>(),
        )?;
        if let &Some(Sparse { count, ref indices, values: ref patches }) = &source.sparse {
            let index_kind = COMPONENTS.value(indices.component_type, "sparse index type")?;
            let places = Layout {
                view: indices.buffer_view,
                offset: indices.byte_offset,
                count,
                element_size: index_kind.size(),
            };
            let places = self.elements(places, |bytes| index_kind.integer(bytes))?;
            let patches = Layout {
                view: patches.buffer_view,
                offset: patches.byte_offset,
                count,
                element_size,
            };
            self.spend(count, element_size)?;
            for (place, patch) in places.into_iter().zip(self.elements(patches, read)?) {
                ensure!(
                    (place as usize) < values.len(),
                    "its sparse index {place} is out of range"
                );
                values[place as usize] = patch;
            }
        }
        Ok(values)
    }

    /// Reads vectors of any component type. Missing components are 1, as a colour's alpha is.
    pub(super) fn vectors<T: Clone, const N: usize>(
        &mut self,
        index: usize,
        widths: &[usize],
        make: impl Fn([f32; N]) -> T,
    ) -> Result<Vec<T>> {
        let (_, source) = lookup(&self.root.accessors, index, "accessor")?;
        let read = |bytes: &[u8], kind: Component, width| {
            make(std::array::from_fn(|i| {
                if i < width {
                    source.scaled(kind.number(&bytes[i * kind.size()..]), kind)
                } else {
                    1.0
                }
            }))
        };
        within("accessor", index, self.accessor(source, widths, read))
    }

    /// Every component of every element, in turn.
    pub(super) fn numbers(&mut self, index: Index) -> Result<Arc<[f32]>> {
        let (index, source) = lookup(&self.root.accessors, index, "accessor")?;
        if !self.read.numbers.contains_key(&index) {
            let (vectors, (_, width)) =
                (self.vectors(index, &[1, 3, 4], |it: [f32; 4]| it)?, source.element(&[1, 3, 4])?);
            self.read.numbers.insert(
                index,
                vectors.iter().flat_map(|vector| &vector[..width]).copied().collect(),
            );
        }
        Ok(self.read.numbers[&index].clone())
    }

    pub(super) fn indices(&mut self, index: usize) -> Result<Vec<u32>> {
        let (_, source) = lookup(&self.root.accessors, index, "accessor")?;
        within("accessor", index, self.accessor(source, &[1], |bytes, kind, _| kind.integer(bytes)))
    }
}

impl Accessor {
    /// The type and the number of its components, which must be one of `widths`.
    pub(super) fn element(&self, widths: &[usize]) -> Result<(Component, usize)> {
        let width = WIDTHS.value(&*self.kind, "type")?;
        ensure!(
            widths.contains(&width),
            "it has {width} components where {} are needed",
            widths[0]
        );
        Ok((COMPONENTS.value(self.component_type, "component type")?, width))
    }

    #[inline]
    pub(super) fn scaled(&self, value: f32, kind: Component) -> f32 {
        let largest = match kind {
            Component::I8 if self.normalized => 127.0,
            Component::U8 if self.normalized => 255.0,
            Component::I16 if self.normalized => 32767.0,
            Component::U16 if self.normalized => 65535.0,
            _ => return value,
        };
        (value / largest).max(-1.0)
    }
}

impl Component {
    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn integer(self, bytes: &[u8]) -> u32 {
        match self.size() {
            1 => bytes[0].into(),
            2 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            _ => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
        }
    }

    #[inline]
    fn number(self, bytes: &[u8]) -> f32 {
        let bits = self.integer(bytes);
        match self {
            Self::F32 => f32::from_bits(bits),
            Self::I8 => (bits as i8).into(),
            Self::I16 => (bits as i16).into(),
            Self::U8 | Self::U16 | Self::U32 => bits as f32,
        }
    }
}
