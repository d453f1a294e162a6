//! The header of a PLY file, which says what its body holds.

use crate::error::ensure;
use crate::import::format::is_comment;
use crate::import::input::Input;
use crate::import::meshes::words::{Words, on_line, quoted};
use crate::{Error, Result};

const LONGEST_HEADER: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Text,
    LittleEndian,
    BigEndian,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

impl Scalar {
    fn named(name: &str) -> Result<Self> {
        Ok(match name {
            "char" | "int8" => Self::I8,
            "uchar" | "uint8" => Self::U8,
            "short" | "int16" => Self::I16,
            "ushort" | "uint16" => Self::U16,
            "int" | "int32" => Self::I32,
            "uint" | "uint32" => Self::U32,
            "int64" => Self::I64,
            "uint64" => Self::U64,
            "float" | "float32" => Self::F32,
            "double" | "float64" => Self::F64,
            _ => return Err(Error::Invalid(format!("{} is not a type", quoted(name.as_bytes())))),
        })
    }

    pub fn bytes(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }
}

pub struct Property {
    /// In lower case.
    pub name: String,
    pub kind: Scalar,
    /// For a list, the type of the count that comes before its values.
    pub count: Option<Scalar>,
}

pub struct Element {
    /// In lower case.
    pub name: String,
    pub count: usize,
    pub properties: Vec<Property>,
}

impl Element {
    /// The first property that has one of these names.
    pub fn find(&self, names: &[&str]) -> Option<&Property> {
        self.properties.iter().find(|property| names.contains(&&*property.name))
    }

    /// How many bytes its rows take in a binary file, if each list has `length` values.
    pub fn binary_bytes(&self, length: usize) -> u64 {
        let bytes = |property: &Property| match property.count {
            Some(count) => count.bytes() + length * property.kind.bytes(),
            None => property.kind.bytes(),
        };
        (self.properties.iter().map(bytes).sum::<usize>() as u64).saturating_mul(self.count as u64)
    }
}

#[derive(Default)]
pub struct Header {
    pub encoding: Option<Encoding>,
    pub elements: Vec<Element>,
    /// The names in its `TextureFile` comments.
    pub textures: Vec<String>,
    /// How many lines it has.
    pub lines: u64,
    /// The first line that is no part of the format, and was taken for a comment.
    pub stray_line: Option<u64>,
}

impl Header {
    /// Leaves `input` at the body.
    pub fn read(input: &mut Input) -> Result<Self> {
        let start = input.position();
        let mut text = input.peek(start, 1 << 12)?;
        if !text.windows(10).rev().skip(64).any(|word| word == b"end_header") {
            text = input.peek(start, LONGEST_HEADER)?;
        }
        let mut words = Words::new(&text);
        let mut header = Self::default();
        let mut has_line_feeds = false;
        loop {
            header.lines += 1;
            ensure!(!words.rest().is_empty(), "line {}: there is no `end_header`", header.lines);
            words.peek();
            if words.rest().get(..10).is_some_and(|it| it.eq_ignore_ascii_case(b"end_header")) {
                words.advance(10);
                break;
            }
            let line = String::from_utf8_lossy(words.rest_of_line());
            header.add_line(line.trim()).map_err(|error| on_line(header.lines, error))?;
            has_line_feeds |= !words.rest().starts_with(b"\r") || words.rest().starts_with(b"\r\n");
            words.next_line();
        }
        ensure!(header.encoding.is_some(), "line {}: the header has no `format`", header.lines);

        // Binary data may itself start with a line feed, which a lone carriage return must not swallow.
        words.skip_to_line_end();
        if has_line_feeds {
            words.next_line();
        } else {
            words.advance(words.rest().len().min(1));
        }
        input.seek(start + (text.len() - words.rest().len()) as u64);
        if header.encoding != Some(Encoding::Text) {
            header.skip_blank_lines(input)?;
        }
        Ok(header)
    }

    fn add_line(&mut self, line: &str) -> Result<()> {
        let lower = line.to_lowercase();
        let words: Vec<_> = lower.split_whitespace().collect();
        match words[..] {
            ["format", encoding, ..] => {
                self.encoding = Some(match encoding {
                    "ascii" => Encoding::Text,
                    "binary_little_endian" => Encoding::LittleEndian,
                    "binary_big_endian" => Encoding::BigEndian,
                    _ => {
                        let name = quoted(encoding.as_bytes());
                        return Err(Error::Invalid(format!("{name} is not a known format")));
                    }
                });
            }
            ["element", name, count, ..] => {
                let not_a_count = |_| format!("{} is not a count", quoted(count.as_bytes()));
                let count = count.parse().map_err(not_a_count).map_err(Error::Invalid)?;
                self.elements.push(Element { name: name.into(), count, properties: vec![] });
            }
            ["property", "list", count, kind, name, ..] => {
                self.add_property(name, kind, Some(Scalar::named(count)?))?;
            }
            ["property", kind, name, ..] => self.add_property(name, kind, None)?,
            ["format" | "element" | "property", ..] => {
                return Err(Error::Invalid(format!("{} is incomplete", quoted(line.as_bytes()))));
            }
            ["comment", "texturefile", _, ..] => {
                let name = after_word(after_word(line));
                self.textures.push(name.trim_matches('"').into());
            }
            [] | ["ply" | "obj_info", ..] => {}
            [first, ..] if is_comment(first.as_bytes()) || first.starts_with("comment") => {}
            _ => _ = self.stray_line.get_or_insert(self.lines),
        }
        Ok(())
    }

    fn add_property(&mut self, name: &str, kind: &str, count: Option<Scalar>) -> Result<()> {
        let no_element = || Error::Invalid("a property comes before any element".into());
        let property = Property { name: name.into(), kind: Scalar::named(kind)?, count };
        self.elements.last_mut().ok_or_else(no_element)?.properties.push(property);
        Ok(())
    }

    /// Line ends before a binary body look like data. They are passed over if the body is too long by just
    /// that many bytes, supposing that its faces are triangles or quads.
    fn skip_blank_lines(&self, input: &mut Input) -> Result<()> {
        let start = input.position();
        for corners in [3, 4] {
            let sizes = self.elements.iter().map(|element| element.binary_bytes(corners));
            let expected = sizes.fold(0, u64::saturating_add);
            let surplus @ 1..=4 = (input.length() - start).saturating_sub(expected) else {
                continue;
            };
            let is_blank = |bytes: Vec<u8>| bytes.iter().all(|byte| b"\r\n".contains(byte));
            if is_blank(input.peek(start, surplus as usize)?)
                && !is_blank(input.peek(input.length() - surplus, surplus as usize)?)
            {
                input.seek(start + surplus);
                break;
            }
        }
        Ok(())
    }
}

fn after_word(text: &str) -> &str {
    text.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim_start())
}
