//! Rewrites an OBJ file in the narrow form that the parser reads rightly.

use crate::error::ensure;
use crate::import::meshes::{origin_near, unix_text};
use crate::{Error, Result};
use glam::DVec3;
use std::borrow::Cow;
use std::fmt::Write;

/// Text whose every statement is on one line.
pub fn unfolded(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for line in unix_text(bytes).lines().map(str::trim).filter(|line| !line.starts_with('#')) {
        text.extend(line.strip_suffix('\\').map_or([line, "\n"], |start| [start, " "]));
    }
    text
}

/// Each keyword in lower case, with the rest of its line.
pub fn statements(text: &str) -> impl Iterator<Item = (Cow<'_, str>, &str)> {
    text.lines().map(|line| {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let has_capitals = keyword.bytes().any(|byte| byte.is_ascii_uppercase());
        (
            if has_capitals { keyword.to_ascii_lowercase().into() } else { keyword.into() },
            rest.trim(),
        )
    })
}

/// Only numbers can have a comment after them: names such as "Material #25" are common.
pub fn numbers(rest: &str) -> impl Iterator<Item = &str> + Clone {
    rest.split_ascii_whitespace().take_while(|word| !word.starts_with('#'))
}

/// A run of faces or lines that are alike in all of this.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Section<'a> {
    pub object: &'a str,
    pub material: &'a str,
    has_uvs: bool,
    has_normals: bool,
}

#[derive(Default)]
pub struct Tidied<'a> {
    /// Each section is an object, named by its index. A vertex that lacks a colour has NaN for one.
    pub text: String,
    pub sections: Vec<Section<'a>>,
    pub libraries: Vec<&'a str>,
    /// What has been subtracted from each position.
    pub origin: DVec3,
    has_colors: bool,
    /// Of positions, texture coordinates and normals: how many the file has, and how many so far.
    totals: [i64; 3],
    counts: [i64; 3],
}

fn list_of(keyword: &str) -> Option<usize> {
    ["v", "vt", "vn"].iter().position(|it| *it == keyword)
}

fn position(rest: &str) -> Option<DVec3> {
    let mut numbers = numbers(rest).map(|word| word.parse().ok());
    Some(DVec3::new(numbers.next()??, numbers.next()??, numbers.next()??))
}

impl<'a> Tidied<'a> {
    pub fn new(source: &'a str) -> Result<Self> {
        let mut tidied = Self { text: String::with_capacity(source.len()), ..Self::default() };
        for (keyword, rest) in statements(source) {
            let Some(list) = list_of(&keyword) else { continue };
            if (list, tidied.totals[0]) == (0, 0) {
                tidied.origin = origin_near(position(rest).unwrap_or_default());
            }
            tidied.has_colors |= list == 0 && numbers(rest).nth(5).is_some();
            tidied.totals[list] += 1;
        }
        ensure!(tidied.totals[0] > 0, "it has no vertices");

        let mut section = Section::default();
        for (keyword, rest) in statements(source) {
            list_of(&keyword).inspect(|&list| tidied.counts[list] += 1);
            match &*keyword {
                "v" => tidied.vertex(rest)?,
                "vt" => tidied.line("vt", numbers(rest).chain(["0"])),
                "vn" => tidied.line("vn", numbers(rest)),
                "o" | "g" => section.object = rest,
                "usemtl" => section.material = rest,
                "mtllib" => tidied.libraries.push(rest),
                "f" => tidied.primitive(section, numbers(rest))?,
                // The parser would take a line through three points for a triangle.
                "l" => numbers(rest)
                    .zip(numbers(rest).skip(1))
                    .try_for_each(|(from, to)| tidied.primitive(section, [from, to].into_iter()))?,
                _ => {}
            }
        }
        if tidied.sections.is_empty() {
            // The parser keeps only the vertices that are used, so a point cloud is given a face for each.
            tidied.enter(section);
            (1..=tidied.totals[0]).for_each(|vertex| _ = writeln!(tidied.text, "f {vertex}"));
        }
        Ok(tidied)
    }

    fn line<'b>(&mut self, keyword: &str, words: impl Iterator<Item = &'b str>) {
        self.text.push_str(keyword);
        words.for_each(|word| self.text.extend([" ", word]));
        self.text.push('\n');
    }

    fn vertex(&mut self, rest: &str) -> Result<()> {
        let damaged = || Error::Invalid(format!("vertex {} is not three numbers", self.counts[0]));
        let moved = match self.origin {
            DVec3::ZERO => None,
            origin => Some(
                (position(rest).ok_or_else(damaged)? - origin).to_array().map(|it| it.to_string()),
            ),
        };
        let place = numbers(rest).take(if moved.is_some() { 0 } else { 3 });
        let own_color = numbers(rest).nth(5).map(|_| numbers(rest).skip(3));
        let color = own_color
            .into_iter()
            .flatten()
            .chain(["nan"; 3])
            .take(3 * usize::from(self.has_colors));
        self.line("v", moved.iter().flatten().map(String::as_str).chain(place).chain(color));
        Ok(())
    }

    fn primitive<'b>(
        &mut self,
        section: Section<'a>,
        corners: impl Iterator<Item = &'b str> + Clone,
    ) -> Result<()> {
        // Some exporters index lists that they never write.
        let mut has = self.totals.map(|total| total > 0);
        for corner in corners.clone() {
            let mut indices = corner.split('/');
            for (list, has) in has.iter_mut().enumerate() {
                let index = indices.next().unwrap_or_default();
                *has &= list == 0 || !index.is_empty();
                let is_known = |index: i64| {
                    index != 0 && (-self.counts[list]..=self.totals[list]).contains(&index)
                };
                ensure!(
                    !*has || index.parse().is_ok_and(is_known),
                    "the corner {corner:?} has an index that is out of range"
                );
            }
        }
        self.enter(Section { has_uvs: has[1], has_normals: has[2], ..section });
        self.text.push('f');
        for corner in corners {
            for ((index, has), before) in corner.split('/').zip(has).zip([" ", "/", "/"]) {
                self.text.extend([before, if has { index } else { "" }]);
            }
        }
        self.text.push('\n');
        Ok(())
    }

    fn enter(&mut self, section: Section<'a>) {
        if self.sections.last() != Some(&section) {
            _ = writeln!(self.text, "o {}", self.sections.len());
            self.sections.push(section);
        }
    }
}
