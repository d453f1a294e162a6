//! The contents of a scene's file. The mesh formats are streamed, so a large file is never held whole.

use crate::{Limits, Result, files};
use std::borrow::Cow;
use std::fs::File;
use std::io::{Cursor, Read, Seek, SeekFrom};
use std::path::Path;

pub struct Input<'a> {
    source: Source<'a>,
    length: u64,
    /// Of the next byte that `read` gives.
    position: u64,
}

enum Source<'a> {
    Memory(Cow<'a, [u8]>),
    File(File),
}

#[cfg_attr(not(all(feature = "gltf", feature = "meshes")), allow(dead_code))]
impl<'a> Input<'a> {
    pub fn of_bytes(bytes: Cow<'a, [u8]>) -> Self {
        Self { length: bytes.len() as u64, source: Source::Memory(bytes), position: 0 }
    }

    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        // A pipe gives no length, and cannot seek.
        if !metadata.is_file() || metadata.len() == 0 {
            return Ok(Self::of_bytes(files::read_to_end(file)?.into()));
        }
        Limits::current().admit_file(metadata.len())?;
        Ok(Self { source: Source::File(file), length: metadata.len(), position: 0 })
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    pub fn seek(&mut self, position: u64) {
        self.position = position.min(self.length);
    }

    /// Appends the next `count` bytes to `buffer`, or as many as are left.
    pub fn read(&mut self, count: usize, buffer: &mut Vec<u8>) -> Result<()> {
        let count = (count as u64).min(self.length - self.position);
        buffer.try_reserve(count as usize).map_err(std::io::Error::from)?;
        let start = SeekFrom::Start(self.position);
        let read = match &mut self.source {
            Source::Memory(bytes) => read_at(Cursor::new(&**bytes), start, count, buffer),
            Source::File(file) => read_at(file, start, count, buffer),
        }?;
        self.position += read;
        if read < count {
            // Another program has shortened the file.
            self.length = self.position;
        }
        Ok(())
    }

    /// Up to `count` bytes from `position` on. It leaves its own position as it was.
    pub fn peek(&mut self, position: u64, count: usize) -> Result<Vec<u8>> {
        let own = self.position;
        let mut bytes = vec![];
        self.seek(position);
        self.read(count, &mut bytes)?;
        self.seek(own);
        Ok(bytes)
    }

    /// All of it, wherever its position is.
    pub fn into_bytes(self) -> Result<Cow<'a, [u8]>> {
        match self.source {
            Source::Memory(bytes) => Ok(bytes),
            Source::File(mut file) => {
                file.rewind()?;
                Ok(files::read_to_end(file)?.into())
            }
        }
    }

    /// As UTF-8, with its position after any byte-order mark.
    pub fn into_utf8(mut self) -> Result<Self> {
        match encoding_rs::Encoding::for_bom(&self.peek(0, 3)?) {
            None => Ok(self),
            Some((encoding, mark)) if encoding == encoding_rs::UTF_8 => {
                self.seek(mark as u64);
                Ok(self)
            }
            Some(_) => {
                let text = files::text(&self.into_bytes()?).into_owned();
                Ok(Self::of_bytes(text.into_bytes().into()))
            }
        }
    }
}

fn read_at(
    mut reader: impl Read + Seek,
    start: SeekFrom,
    count: u64,
    buffer: &mut Vec<u8>,
) -> std::io::Result<u64> {
    reader.seek(start)?;
    Ok(reader.take(count).read_to_end(buffer)? as u64)
}
