//! Buffers, buffer views and accessors.

use super::{Importer, lookup, uri, valid, within};
use crate::error::ensure;
use crate::{Error, Result};
use gltf::json::accessor::ComponentType;
use gltf::json::{self, Index, validation::USize64};
use std::borrow::Cow;

/// The most elements in an accessor that has no buffer view, and so no bytes to vouch for its count.
const MAX_UNBACKED_COUNT: usize = 1 << 22;

/// Primitives can share an accessor, so a small file could ask for any amount of memory. It gets
/// this much, and `ALLOWANCE_PER_BYTE` for each byte of its buffers.
pub const BASE_ALLOWANCE: usize = 64 << 20;
const ALLOWANCE_PER_BYTE: usize = 128;

fn size(value: impl Into<Option<USize64>>) -> usize {
    value.into().map_or(0, |value| usize::try_from(value.0).unwrap_or(usize::MAX))
}

/// Where the elements of an accessor are, in a buffer view.
struct Layout {
    view: Index<json::buffer::View>,
    offset: usize,
    count: usize,
    element_size: usize,
}

impl Importer<'_> {
    fn buffer(&mut self, index: Index<json::Buffer>) -> Result<&[u8]> {
        let source = lookup(&self.root.buffers, index, "buffer")?;
        let slot = &mut self.buffers[index.value()];
        let is_new = slot.is_none();
        let bytes = match (slot.take(), &source.uri, self.binary) {
            (Some(bytes), ..) => bytes,
            (None, Some(uri), _) => {
                Cow::Owned(within("buffer", index.value(), uri::read(uri, self.folder))?)
            }
            (None, None, Some(binary)) => Cow::Borrowed(binary),
            (None, None, None) => {
                return Err(Error::Invalid(format!("buffer {index} has no data")));
            }
        };
        if is_new {
            self.allowance =
                self.allowance.saturating_add(bytes.len().saturating_mul(ALLOWANCE_PER_BYTE));
        }
        Ok(slot.insert(bytes))
    }

    pub(super) fn view(&mut self, index: Index<json::buffer::View>) -> Result<&[u8]> {
        let view = lookup(&self.root.buffer_views, index, "buffer view")?;
        let name = lookup(&self.root.buffers, view.buffer, "buffer")?
            .uri
            .as_deref()
            .filter(|uri| !uri.starts_with("data:"));
        let (start, buffer) = (size(view.byte_offset), self.buffer(view.buffer)?);
        let end = start.saturating_add(size(view.byte_length));
        buffer.get(start..end).ok_or_else(|| {
            let name = name.map_or(format!("buffer {}", view.buffer), |name| format!("{name:?}"));
            Error::Invalid(format!(
                "{name} is cut short: it has {} bytes, and buffer view {index} ends at {end}",
                buffer.len()
            ))
        })
    }

    fn elements<T>(&mut self, layout: Layout, read: impl Fn(&[u8]) -> T) -> Result<Vec<T>> {
        let Layout { view, offset, count, element_size } = layout;
        let declared = lookup(&self.root.buffer_views, view, "buffer view")?.byte_stride;
        let stride =
            declared.map(|stride| stride.0).filter(|&stride| stride > 0).unwrap_or(element_size);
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
        Ok(bytes.chunks(stride).map(read).collect())
    }

    /// Reads an accessor whose elements have one of `widths` components.
    fn accessor<T: Clone>(
        &mut self,
        source: &json::Accessor,
        widths: &[usize],
        read: impl Fn(&[u8], ComponentType, usize) -> T,
    ) -> Result<Vec<T>> {
        let (kind, width) = (
            valid(source.component_type, "component type")?.0,
            valid(source.type_, "type")?.multiplicity(),
        );
        ensure!(
            widths.contains(&width),
            "it has {width} components where {} are needed",
            widths[0]
        );
        let (count, element_size) = (size(source.count), kind.size() * width);
        let read = |bytes: &[u8]| read(bytes, kind, width);
        let mut values = match source.buffer_view {
            Some(view) => self.elements(
                Layout { view, offset: size(source.byte_offset), count, element_size },
                read,
            )?,
            None => {
                ensure!(count <= MAX_UNBACKED_COUNT, "it claims {count} elements but has no data");
                vec![read(&[0; 16]); count]
            }
        };
        self.allowance = self.allowance.checked_sub(size_of_val(&values[..])).ok_or_else(|| {
            Error::TooLarge(format!(
                "its meshes unpack to over {ALLOWANCE_PER_BYTE} times the size of its buffers"
            ))
        })?;
        if let Some(json::accessor::sparse::Sparse { count, indices, values: patches, .. }) =
            &source.sparse
        {
            let (count, index_kind) =
                (size(*count), valid(indices.component_type, "sparse index type")?.0);
            let places = Layout {
                view: indices.buffer_view,
                offset: size(indices.byte_offset),
                count,
                element_size: index_kind.size(),
            };
            let places = self.elements(places, |bytes| integer(bytes, index_kind))?;
            let patches = Layout {
                view: patches.buffer_view,
                offset: size(patches.byte_offset),
                count,
                element_size,
            };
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
    pub(super) fn vectors<T: Clone>(
        &mut self,
        index: Index<json::Accessor>,
        widths: &[usize],
        make: impl Fn([f32; 4]) -> T,
    ) -> Result<Vec<T>> {
        let source = lookup(&self.root.accessors, index, "accessor")?;
        let read = |bytes: &[u8], kind: ComponentType, width| {
            make(std::array::from_fn(|i| {
                if i < width {
                    number(&bytes[i * kind.size()..], kind, source.normalized)
                } else {
                    1.0
                }
            }))
        };
        within("accessor", index.value(), self.accessor(source, widths, read))
    }

    pub(super) fn indices(&mut self, index: Index<json::Accessor>) -> Result<Vec<u32>> {
        let source = lookup(&self.root.accessors, index, "accessor")?;
        within(
            "accessor",
            index.value(),
            self.accessor(source, &[1], |bytes, kind, _| integer(bytes, kind)),
        )
    }
}

fn integer(bytes: &[u8], kind: ComponentType) -> u32 {
    match kind.size() {
        1 => bytes[0].into(),
        2 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
        _ => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
    }
}

fn number(bytes: &[u8], kind: ComponentType, normalized: bool) -> f32 {
    let bits = integer(bytes, kind);
    let (value, largest) = match kind {
        ComponentType::F32 => return f32::from_bits(bits),
        ComponentType::I8 => (f32::from(bits as i8), 127.0),
        ComponentType::U8 => (bits as f32, 255.0),
        ComponentType::I16 => (f32::from(bits as i16), 32767.0),
        ComponentType::U16 => (bits as f32, 65535.0),
        ComponentType::U32 => (bits as f32, u32::MAX as f32),
    };
    if normalized { (value / largest).max(-1.0) } else { value }
}
