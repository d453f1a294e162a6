//! Readies a path of measured samples for stroking: a sample that is no number leaves a gap, and those that
//! crowd into a fraction of a pixel are thinned to their extremes, which cover the same pixels.

use super::path::{Path, Step};
use glam::{Affine2, Vec2};

/// In physical pixels. No line moves by more than about twice this.
const BIN_WIDTH: f32 = 0.25;
/// Past this, the stroker's arithmetic overflows.
const FARTHEST: f32 = 1e18;

#[inline(always)]
fn is_sound(point: Vec2) -> bool {
    point.abs().cmplt(Vec2::splat(FARTHEST)).all()
}

/// A point of a polyline, with its place in that.
#[derive(Clone, Copy)]
struct Sample {
    number: usize,
    /// Along the axis that the bins divide, and across it.
    position: Vec2,
}

struct Thinner {
    steps: Vec<Step>,
    /// The chart runs along y, so coordinates are swapped while it is thinned.
    is_vertical: bool,
    /// In the path's units.
    bin_width: f32,
}

impl Path {
    /// `transform` goes to physical pixels.
    pub(super) fn for_stroking(&self, transform: Affine2) -> Self {
        let travel = self.travel(Affine2::IDENTITY);
        let scales =
            Vec2::new(transform.matrix2.x_axis.length(), transform.matrix2.y_axis.length());
        let is_vertical = travel.x * scales.x > travel.y * scales.y;
        let bin_width = BIN_WIDTH / scales[usize::from(is_vertical)];
        let mut thinner = Thinner { steps: vec![], is_vertical, bin_width };

        let mut start = Vec2::ZERO;
        // Whether the last point was no number, and whether any of its contour's was.
        let mut is_in_gap = false;
        let mut has_gap = false;
        let mut rest = &self.steps[..];
        while let Some(&step) = rest.first() {
            let mut taken = 1;
            let (end, is_whole) = match step {
                Step::Move(to) => {
                    start = to;
                    has_gap = false;
                    (to, false)
                }
                Step::Close if !has_gap => (start, true),
                Step::Close => (start, is_sound(start)),
                Step::Line(to) => (to, is_sound(to)),
                Step::Quad([control, to]) => (to, is_sound(control) && is_sound(to)),
                Step::Cubic(points) => (points[2], points.into_iter().all(is_sound)),
            };
            match step {
                _ if is_in_gap || !is_whole => {
                    has_gap |= !matches!(step, Step::Move(_)) || !is_sound(end);
                    is_in_gap = !is_sound(end);
                    thinner.steps.extend((!is_in_gap).then_some(Step::Move(end)));
                }
                Step::Close if has_gap => thinner.steps.push(Step::Line(start)),
                Step::Line(_) => taken = thinner.add_lines(rest),
                _ => thinner.steps.push(step),
            }
            rest = &rest[taken..];
        }
        Self { steps: thinner.steps }
    }

    /// Roughly how far its straight lines go along each axis after a transform, at some scale. It looks at only
    /// a few of them.
    pub(super) fn travel(&self, transform: Affine2) -> Vec2 {
        // The stride is odd, so that it does not keep step with a staircase.
        let pairs = self.steps.windows(2).step_by((self.steps.len() / 256) | 1);
        let lengths = pairs.filter_map(|pair| match *pair {
            [Step::Move(from) | Step::Line(from), Step::Line(to)] => {
                Some(transform.transform_vector2(to - from).abs())
            }
            _ => None,
        });
        lengths.filter(|length| length.is_finite()).sum()
    }
}

impl Thinner {
    #[inline(always)]
    fn oriented(&self, point: Vec2) -> Vec2 {
        if self.is_vertical { Vec2::new(point.y, point.x) } else { point }
    }

    /// Takes the straight lines to sound points that `steps` starts with. Returns how many they are.
    fn add_lines(&mut self, steps: &[Step]) -> usize {
        let sample = |thinner: &Self, number: usize| match steps.get(number) {
            Some(&Step::Line(to)) if is_sound(to) => {
                Some(Sample { number, position: thinner.oriented(to) })
            }
            _ => None,
        };
        let mut before: Option<Sample> = None;
        let mut next = sample(self, 0);
        while let Some(first) = next {
            let [mut lowest, mut highest, mut last] = [first; 3];
            loop {
                next = sample(self, last.number + 1);
                // A bin ends where a curve turns back, or it would cut off the curve's tip.
                let in_bin = |it: &Sample| {
                    let [start, end, x] = [first, last, *it].map(|sample| sample.position.x);
                    (x - start).abs() < self.bin_width && (x - end) * (end - start) >= 0.0
                };
                let Some(current) = next.filter(in_bin) else { break };
                lowest = if current.position.y < lowest.position.y { current } else { lowest };
                highest = if current.position.y > highest.position.y { current } else { highest };
                last = current;
            }

            // The ends of a bin matter only where a line comes to them from outside the crowd.
            let is_crowded = |own: Sample, neighbour: Option<Sample>| {
                let is_near = |it: Sample| (it.position.x - own.position.x).abs() < self.bin_width;
                last.number - first.number > 2 && neighbour.is_some_and(is_near)
            };
            let (earlier, later) =
                if lowest.number < highest.number { (lowest, highest) } else { (highest, lowest) };
            let entry = if is_crowded(first, before) { earlier } else { first };
            let exit = if is_crowded(last, next) { later } else { last };
            let mut kept = None;
            for sample in [entry, earlier, later, exit] {
                if kept.replace(sample.number) != Some(sample.number) {
                    self.steps.push(Step::Line(self.oriented(sample.position)));
                }
            }
            before = Some(last);
        }
        before.map_or(1, |last| last.number + 1)
    }
}
