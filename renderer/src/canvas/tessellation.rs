//! Shapes as triangles, with the edges that bound them.

use super::path::{Path, Step};
use glam::{Affine2, Vec2};
use lyon_tessellation::path::Path as Outline;
use lyon_tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers, math::point,
};

/// Farther out than this, in pixels, `f32` cannot flatten a curve, and lyon could take for ever.
const FARTHEST: f32 = 1e7;

/// Every list keeps its room from one shape to the next.
#[derive(Default)]
pub struct Tessellation {
    pub points: Vec<Vec2>,
    /// Clockwise on screen.
    pub triangles: Vec<[u32; 3]>,
    /// The boundary, clockwise: the inside is on the right.
    pub edges: Vec<[u32; 2]>,
    /// By point: the step that moves each of its edges outwards by a pixel.
    pub outwards: Vec<Vec2>,
    tessellator: FillTessellator,
    mesh: VertexBuffers<Vec2, u32>,
}

impl Tessellation {
    fn clear(&mut self) {
        self.points.clear();
        self.triangles.clear();
        self.edges.clear();
    }

    /// A convex polygon, in either direction.
    pub fn convex(&mut self, corners: impl IntoIterator<Item = Vec2>) {
        self.clear();
        self.points.extend(corners);
        self.points.dedup_by(|a, b| a.distance_squared(*b) < 1e-6);
        if self.points.len() > 1
            && self.points[0].distance_squared(self.points[self.points.len() - 1]) < 1e-6
        {
            self.points.pop();
        }
        let (Some(&first), count @ 3..) = (self.points.first(), self.points.len() as u32) else {
            return self.clear();
        };
        if self
            .points
            .windows(2)
            .map(|side| (side[0] - first).perp_dot(side[1] - first))
            .sum::<f32>()
            < 0.0
        {
            self.points.reverse();
        }
        self.triangles.extend((1..count - 1).map(|i| [0, i, i + 1]));
        self.edges.extend((0..count).map(|i| [i, (i + 1) % count]));
    }

    /// Any path, by the non-zero rule. One with a point that is not a number, or absurdly far off,
    /// comes out empty, and then it returns false.
    pub fn fill(&mut self, path: &Path, transform: Affine2, tolerance: f32) -> bool {
        self.clear();
        let Some(outline) = outline(path, transform) else { return false };
        self.mesh.clear();
        let mut output = BuffersBuilder::new(&mut self.mesh, |vertex: FillVertex| {
            Vec2::from(vertex.position().to_array())
        });
        if self
            .tessellator
            .tessellate_path(
                &outline,
                &FillOptions::non_zero().with_tolerance(tolerance),
                &mut output,
            )
            .is_err()
        {
            return false;
        }
        self.points.extend(&self.mesh.vertices);
        // lyon winds every triangle the same way, which is anticlockwise on screen.
        self.triangles.extend(self.mesh.indices.as_chunks().0.iter().map(|&[a, b, c]| [a, c, b]));

        // A side that two triangles share is inside. Those that are left are the boundary.
        let undirected = |&[a, b]: &[u32; 2]| [a.min(b), a.max(b)];
        self.edges.extend(self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]));
        self.edges.sort_unstable_by_key(undirected);
        let (mut kept, mut next) = (0, 0);
        while let Some(edge) = self.edges.get(next).copied() {
            let twins = self.edges[next..]
                .iter()
                .take_while(|other| undirected(other) == undirected(&edge))
                .count();
            self.edges[kept] = edge;
            (kept, next) = (kept + twins % 2, next + twins);
        }
        self.edges.truncate(kept);
        true
    }

    /// Fills in `outwards`.
    pub fn find_normals(&mut self) {
        self.outwards.clear();
        self.outwards.resize(self.points.len(), Vec2::ZERO);
        for edge in &self.edges {
            let [from, to] = edge.map(|index| self.points[index as usize]);
            let normal = -(to - from).perp().normalize_or_zero();
            edge.iter().for_each(|&index| self.outwards[index as usize] += normal / 2.0);
        }
        // The mean of two normals, lengthened to a mitre, but never to more than two pixels.
        self.outwards
            .iter_mut()
            .for_each(|mean| *mean /= mean.length_squared().max(mean.length() / 2.0).max(1e-6));
    }
}

fn outline(path: &Path, transform: Affine2) -> Option<Outline> {
    let place = |at: Vec2| {
        Some(transform.transform_point2(at))
            .filter(|it| it.abs().cmplt(Vec2::splat(FARTHEST)).all())
            .map(|it| point(it.x, it.y))
    };
    let mut builder = Outline::svg_builder();
    for step in &path.steps {
        match *step {
            Step::Move(to) => _ = builder.move_to(place(to)?),
            Step::Line(to) => _ = builder.line_to(place(to)?),
            Step::Quad([a, to]) => _ = builder.quadratic_bezier_to(place(a)?, place(to)?),
            Step::Cubic([a, b, to]) => {
                _ = builder.cubic_bezier_to(place(a)?, place(b)?, place(to)?)
            }
            Step::Close => builder.close(),
        }
    }
    Some(builder.build())
}
