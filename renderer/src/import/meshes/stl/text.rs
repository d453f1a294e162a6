//! Text STL. Only the words that carry something are looked for, so the layout of a facet does not matter.

use super::Solid;
use crate::error::ensure;
use crate::import::format::is_comment;
use crate::import::meshes::words::{Words, on_line};
use crate::import::meshes::{Origin, blocks::Blocks};
use crate::import::{assets::Assets, input::Input};
use crate::memory::TryGrow;
use crate::mesh::weld::RecentVertices;
use crate::{Error, Limits, Result};
use glam::DVec3;

/// What a run of whole facets holds.
#[derive(Default)]
struct Block {
    corners: Vec<DVec3>,
    statements: Vec<Statement>,
    /// Where in `corners` the open facet starts, if there is one.
    open_facet: Option<usize>,
}

enum Statement {
    Solid(String),
    EndSolid,
    /// It takes this many of the block's corners.
    Facet(usize),
    /// Parsing stopped here: at this line of the block, for this cause.
    Damage(u32, Error),
}

pub fn read(input: Input, assets: &mut Assets) -> Result<Vec<Solid>> {
    let limits = Limits::current();
    let length = input.length();
    let mut blocks = Blocks::new(input, 1, assets.progress, parse, ends_facet);
    let mut solids: Vec<Solid> = vec![];
    let mut origin = Origin::default();
    let mut recent = RecentVertices::new()?;
    let mut triangles = 0;
    let mut facet = vec![];
    let mut is_ended = false;
    while let Some((block, first_line)) = blocks.next()? {
        let mut corners = block.corners.into_iter();
        for statement in block.statements {
            is_ended = matches!(statement, Statement::EndSolid);
            match statement {
                Statement::EndSolid => {}
                Statement::Solid(name) => {
                    limits.admit_nodes(solids.len() + 1)?;
                    solids.try_push(Solid { name, ..Solid::default() })?;
                    origin = Origin::default();
                }
                Statement::Facet(count) => {
                    if solids.is_empty() {
                        solids.push(Solid::default());
                    }
                    let last = solids.len() - 1;
                    let solid = &mut solids[last];
                    facet.clear();
                    for corner in corners.by_ref().take(count) {
                        facet.try_push(
                            recent.index_of(origin.relative(corner), &mut solid.positions)?,
                        )?;
                    }
                    solid.origin = origin.get();
                    solid.corners.push(&facet, [&[]; 3])?;
                    triangles += count - 2;
                }
                Statement::Damage(line, Error::Invalid(cause)) => {
                    let error = Error::Invalid(format!("triangle {triangles} is damaged: {cause}"));
                    return Err(on_line(first_line + u64::from(line), error));
                }
                Statement::Damage(_, other) => return Err(other),
            }
        }
        limits.admit_vertices(3 * triangles)?;
    }
    if !is_ended {
        ensure!(triangles > 0, "it ends at byte {length}, with no facet and no `endsolid`");
        assets
            .warn(format!("it has no `endsolid` after triangle {triangles}, and may be cut short"));
    }
    Ok(solids)
}

fn ends_facet(line: &[u8]) -> bool {
    line.get(..8).is_some_and(|start| start.eq_ignore_ascii_case(b"endfacet"))
}

/// Damage is a statement, and not an error, since only the reader knows which triangle it is in.
fn parse(words: &mut Words) -> Result<Block> {
    let mut block = Block::default();
    if let Err(error) = block.parse(words) {
        block.statements.try_push(Statement::Damage(words.line, error))?;
    }
    Ok(block)
}

impl Block {
    fn parse(&mut self, words: &mut Words) -> Result<()> {
        let mut may_start_solid = true;
        while !words.rest().is_empty() {
            let word = words.word();
            let is = |keyword: &[u8]| word.eq_ignore_ascii_case(keyword);
            if is(b"vertex") {
                let corner = DVec3::new(words.number()?, words.number()?, words.number()?);
                ensure!(corner.as_vec3().is_finite(), "a corner is not a finite number");
                self.open_facet.get_or_insert(self.corners.len());
                self.corners.try_push(corner)?;
            } else if word.is_empty() || is_comment(word) {
                words.next_line();
                may_start_solid = true;
                continue;
            } else if is(b"endloop") || is(b"endfacet") {
                self.close_facet()?;
            } else if is(b"facet") {
                self.close_facet()?;
                self.open_facet = Some(self.corners.len());
            } else if is(b"endsolid") {
                self.close_facet()?;
                self.statements.try_push(Statement::EndSolid)?;
                words.skip_to_line_end();
            } else if is(b"solid") && may_start_solid {
                self.close_facet()?;
                self.statements.try_push(Statement::Solid(name_of_solid(words)))?;
            }
            may_start_solid = false;
        }
        ensure!(self.open_facet.is_none(), "the file is cut short");
        Ok(())
    }

    #[inline]
    fn close_facet(&mut self) -> Result<()> {
        let Some(start) = self.open_facet.take() else { return Ok(()) };
        let count = self.corners.len() - start;
        ensure!(count >= 3, "it has {count} corners");
        self.statements.try_push(Statement::Facet(count))
    }
}

/// The rest of the line, unless the facets follow on it.
fn name_of_solid(words: &mut Words) -> String {
    const FIRST_FACET: &[u8] = b"facet normal ";
    words.peek();
    let line = Words::new(words.rest()).rest_of_line();
    let mut phrases = line.windows(FIRST_FACET.len());
    let end = phrases.position(|it| it.eq_ignore_ascii_case(FIRST_FACET)).unwrap_or(line.len());
    words.advance(end);
    String::from_utf8_lossy(&line[..end])
        .trim_matches(|it: char| it.is_whitespace() || it == '\0')
        .into()
}
