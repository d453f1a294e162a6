//! Scan conversion of long paths, by the non-zero rule.
//!
//! A tessellator has to find every place where a path crosses itself, and in a noisy chart those grow with the
//! square of its points. This needs none of them. It sweeps a line across the path, four times in each column
//! of pixels, and notes where the winding changes along that line. The result is a few rectangles for each column,
//! each of one coverage. They do not overlap, so a translucent path is painted once.

use super::path::{Path, Step};
use crate::Rect;
use glam::{Affine2, Vec2, Vec2Swizzles};

/// Sweep lines in a pixel.
const LINES: usize = 4;
/// Steps along a sweep line in a pixel.
const STEPS: usize = 16;
const FULL_COVERAGE: i32 = (LINES * STEPS) as i32;
/// The most straight pieces in one curve.
const MOST_PIECES: f32 = 256.0;
const NO_EDGE: u32 = u32::MAX;

/// Every list keeps its memory from one path to the next.
#[derive(Default)]
pub struct ScanConverter {
    /// By sweep line: the last edge that starts there.
    starts: Vec<u32>,
    edges: Vec<Edge>,
    active: Vec<Edge>,
    /// By step along the sweep line.
    winding: Deltas,
    /// By pixel of the column.
    coverage: Deltas,
    runs: Vec<Run>,
    /// Those of the column before, which are not drawn until a column differs.
    open_runs: Vec<Run>,
}

#[derive(Clone, Copy)]
struct Edge {
    /// In steps, on the sweep line that is at hand.
    position: f32,
    /// How far that moves from one line to the next.
    slope: f32,
    /// The first line that it does not reach.
    end: u32,
    direction: i32,
    /// The edge before that starts on the same line.
    next: u32,
}

/// Pixels of a column that have one coverage.
#[derive(Clone, Copy, PartialEq)]
struct Run {
    start: u32,
    end: u32,
    coverage: i32,
}

impl ScanConverter {
    /// Gives `emit` each rectangle of whole pixels within `visible`, and its coverage from 0 to 1. A point that is not
    /// finite is passed over.
    pub fn fill(
        &mut self,
        path: &Path,
        transform: Affine2,
        tolerance: f32,
        visible: Rect,
        mut emit: impl FnMut(Rect, f32),
    ) {
        // The work is in proportion to how many sweep lines the path crosses.
        let travel = path.travel(transform);
        let oriented = |point: Vec2| if travel.x > 2.0 * travel.y { point.yx() } else { point };
        let corner = oriented(visible.min.floor());
        let size = oriented(visible.max.ceil()) - corner;
        if !size.cmpgt(Vec2::ZERO).all() {
            return;
        }
        let [columns, rows] = size.to_array().map(|side| side as usize);

        self.starts.clear();
        self.starts.resize(columns * LINES, NO_EDGE);
        self.edges.clear();
        let to_grid =
            |point: Vec2| (oriented(point) - corner) * Vec2::new(LINES as f32, STEPS as f32);
        flatten(path, transform, tolerance, |from, to| self.add_edge(to_grid(from), to_grid(to)));

        self.winding.resize(rows * STEPS + 1);
        self.coverage.resize(rows + 2);
        self.open_runs.clear();
        let mut first_open = 0;
        for column in 0..=columns {
            self.runs.clear();
            if column < columns {
                (column * LINES..(column + 1) * LINES).for_each(|line| self.sweep(line, rows));
                self.collect_runs();
            }
            if self.runs != self.open_runs {
                for &Run { start, end, coverage } in &self.open_runs {
                    let min = corner + Vec2::new(first_open as f32, start as f32);
                    let max = corner + Vec2::new(column as f32, end as f32);
                    emit(
                        Rect { min: oriented(min), max: oriented(max) },
                        coverage as f32 / FULL_COVERAGE as f32,
                    );
                }
                std::mem::swap(&mut self.runs, &mut self.open_runs);
                first_open = column;
            }
        }
    }

    /// Line `n` is at x = n + 0.5.
    #[inline]
    fn add_edge(&mut self, from: Vec2, to: Vec2) {
        let (left, right, direction) = if from.x < to.x { (from, to, 1) } else { (to, from, -1) };
        // Casts saturate, which clips it to the lines that there are.
        let first = (left.x + 0.5) as u32;
        let end = ((right.x + 0.5) as u32).min(self.starts.len() as u32);
        if first >= end {
            return;
        }
        // In `f64`, for an edge that starts far outside.
        let (left, along) = (left.as_dvec2(), right.as_dvec2() - left.as_dvec2());
        let slope = along.y / along.x;
        let position = (left.y + (f64::from(first) + 0.5 - left.x) * slope) as f32;
        let next = std::mem::replace(&mut self.starts[first as usize], self.edges.len() as u32);
        self.edges.push(Edge { position, slope: slope as f32, end, direction, next });
    }

    /// Adds the parts of one sweep line that are inside the path to its column's coverage.
    fn sweep(&mut self, line: usize, rows: usize) {
        let mut index = self.starts[line];
        while let Some(&edge) = self.edges.get(index as usize) {
            self.active.push(edge);
            index = edge.next;
        }
        let last_step = (rows * STEPS) as u32;
        let mut kept = 0;
        for index in 0..self.active.len() {
            let edge = self.active[index];
            self.winding
                .add(((edge.position + 0.5) as u32).min(last_step) as usize, edge.direction);
            self.active[kept] = Edge { position: edge.position + edge.slope, ..edge };
            kept += usize::from(edge.end as usize > line + 1);
        }
        self.active.truncate(kept);

        let mut winding = 0;
        self.winding.drain(|step, delta| {
            let change = i32::from(winding + delta != 0) - i32::from(winding != 0);
            winding += delta;
            if change != 0 {
                let past = (step % STEPS) as i32;
                self.coverage.add(step / STEPS, change * (STEPS as i32 - past));
                self.coverage.add(step / STEPS + 1, change * past);
            }
        });
    }

    fn collect_runs(&mut self) {
        let mut open = Run { start: 0, end: 0, coverage: 0 };
        self.coverage.drain(|row, delta| {
            if delta != 0 {
                if open.coverage > 0 {
                    self.runs.push(Run { end: row as u32, ..open });
                }
                open = Run { start: row as u32, end: 0, coverage: open.coverage + delta };
            }
        });
    }
}

/// A long list of changes, nearly all 0, that can be read in order with no sorting.
#[derive(Default)]
struct Deltas {
    values: Vec<i32>,
    /// A bit for each value that has been added to.
    touched: Vec<u64>,
    /// A bit for each word of those that is not 0.
    touched_words: Vec<u64>,
}

impl Deltas {
    /// It must have been drained.
    fn resize(&mut self, length: usize) {
        self.values.resize(length, 0);
        self.touched.resize(length.div_ceil(64), 0);
        self.touched_words.resize(length.div_ceil(64 * 64), 0);
    }

    #[inline(always)]
    fn add(&mut self, index: usize, delta: i32) {
        self.values[index] += delta;
        self.touched[index / 64] |= 1 << (index % 64);
        self.touched_words[index / (64 * 64)] |= 1 << (index / 64 % 64);
    }

    /// Visits each value that has been added to, in order, and leaves it 0.
    #[inline(always)]
    fn drain(&mut self, mut visit: impl FnMut(usize, i32)) {
        for (group, words) in self.touched_words.iter_mut().enumerate() {
            for word in set_bits(std::mem::take(words), 64 * group) {
                for index in set_bits(std::mem::take(&mut self.touched[word]), 64 * word) {
                    visit(index, std::mem::take(&mut self.values[index]));
                }
            }
        }
    }
}

/// Their numbers, from `first` for the lowest.
#[inline(always)]
fn set_bits(mut bits: u64, first: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| first + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Gives `emit` the path's straight pieces, in pixels, with each contour closed.
fn flatten(path: &Path, transform: Affine2, tolerance: f32, mut emit: impl FnMut(Vec2, Vec2)) {
    /// Past this, a coordinate could not be scaled to the grid.
    const FARTHEST: f32 = 1e30;
    let place = |point: Vec2| transform.transform_point2(point);
    // The start of the open contour, and its last point.
    let mut contour: Option<[Vec2; 2]> = None;
    let mut line_to = |contour: &mut Option<[Vec2; 2]>, to: Vec2| {
        if to.abs().cmplt(Vec2::splat(FARTHEST)).all() {
            let [_, last] = contour.get_or_insert([to; 2]);
            emit(std::mem::replace(last, to), to);
        }
    };
    for &step in path.steps.iter().chain([&Step::Close]) {
        let [start, last] = contour.unwrap_or([transform.translation; 2]);
        let [a, b, to] = match step {
            Step::Line(to) => {
                line_to(&mut contour, place(to));
                continue;
            }
            Step::Move(_) | Step::Close => {
                if contour.is_some() {
                    line_to(&mut contour, start);
                }
                if let Step::Move(to) = step {
                    contour = None;
                    line_to(&mut contour, place(to));
                }
                continue;
            }
            Step::Quad([control, to]) => {
                let [control, to] = [place(control), place(to)];
                [last.lerp(control, 2.0 / 3.0), to.lerp(control, 2.0 / 3.0), to]
            }
            Step::Cubic(points) => points.map(place),
        };
        // Wang's bound on how many pieces keep within the tolerance.
        let bend =
            (last - 2.0 * a + b).length_squared().max((a - 2.0 * b + to).length_squared()).sqrt();
        let pieces = ((0.75 * bend / tolerance).sqrt() + 1.0).min(MOST_PIECES) as u32;
        for piece in 1..pieces {
            let t = piece as f32 / pieces as f32;
            let s = 1.0 - t;
            line_to(
                &mut contour,
                (last * s + a * (3.0 * t)) * (s * s) + (b * (3.0 * s) + to * t) * (t * t),
            );
        }
        line_to(&mut contour, to);
    }
}
