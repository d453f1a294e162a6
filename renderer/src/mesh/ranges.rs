use super::Mesh;
use crate::error::ensure;
use crate::{Color, Error, Result};
use std::ops::Range;

/// A mesh in runs of triangles, such as the faces of a CAD solid, each of which can be coloured or
/// hidden. It stays one draw, and a change uploads only that run's vertices.
///
/// ```
/// use ashglow::{Color, FaceRanges, Material, Mesh, Node};
///
/// let mut faces = FaceRanges::new(&Mesh::cuboid([1.0; 3]), [2; 6])?;
/// let node = Node::mesh(faces.mesh(), &Material::lit(Color::WHITE));
/// faces.set_color(0, Color::hex(0xe8590c))?;
/// faces.set_visible(2, false)?;
/// assert_eq!(faces.range_of(5), Some(2));
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Debug)]
pub struct FaceRanges {
    mesh: Mesh,
    runs: Vec<Run>,
}

#[derive(Debug)]
struct Run {
    end_triangle: usize,
    vertices: Range<usize>,
    color: Color,
    is_visible: bool,
}

impl FaceRanges {
    /// Divides a copy of `mesh` into white runs of this many triangles each. Their order is kept.
    pub fn new(mesh: &Mesh, lengths: impl IntoIterator<Item = usize>) -> Result<Self> {
        let (data, lengths) = (&mesh.0.read().data, Vec::from_iter(lengths));
        let (total, count) = (
            lengths.iter().fold(0, |sum: usize, &it| sum.saturating_add(it)),
            data.triangle_count(),
        );
        ensure!(total == count, "the ranges have {total} triangles, and the mesh has {count}");

        // Flat normals that a renderer made would be made again, all of them, after each change.
        let faceted = (data.normals.is_empty() && count > 0).then(|| data.faceted());
        let data = faceted.as_ref().unwrap_or(data);
        // Each run gets vertices of its own, side by side.
        let (mut copies, mut vertices, mut indices) =
            (vec![None; data.positions.len()], vec![], vec![]);
        let mut runs = vec![];
        for length in lengths {
            let first = vertices.len();
            for &vertex in &data.indices[indices.len()..][..3 * length] {
                let copy = &mut copies[vertex as usize];
                copy.take_if(|copy| (*copy as usize) < first);
                indices.push(*copy.get_or_insert_with(|| {
                    vertices.push(vertex);
                    vertices.len() as u32 - 1
                }));
            }
            runs.push(Run {
                end_triangle: indices.len() / 3,
                vertices: first..vertices.len(),
                color: Color::WHITE,
                is_visible: true,
            });
        }
        let mut split = data.rearranged(&vertices, indices);
        split.colors = vec![Color::WHITE; vertices.len()];
        Ok(Self { mesh: mesh.derive(split), runs })
    }

    /// What to show. Its material's alpha mode must not be `Opaque`, or nothing can be hidden.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// The range that holds a triangle, such as that of a [`Hit`](crate::Hit).
    pub fn range_of(&self, triangle: usize) -> Option<usize> {
        Some(self.runs.partition_point(|run| run.end_triangle <= triangle))
            .filter(|&it| it < self.runs.len())
    }

    /// Sets what multiplies the material's colour in a range. It must be opaque, or the whole mesh would blend.
    pub fn set_color(&mut self, range: usize, color: Color) -> Result<()> {
        ensure!(color.a == 255, "a range's colour must be opaque");
        self.change(range, |run| run.color = color)
    }

    /// Shows or hides a range. A hidden one cannot be picked.
    pub fn set_visible(&mut self, range: usize, is_visible: bool) -> Result<()> {
        self.change(range, |run| run.is_visible = is_visible)
    }

    fn change(&mut self, range: usize, change: impl FnOnce(&mut Run)) -> Result<()> {
        let count = self.runs.len();
        let run = self.runs.get_mut(range).ok_or_else(|| {
            Error::Invalid(format!("there is no range {range}: the mesh has {count}"))
        })?;
        change(run);
        let shown = if run.is_visible { run.color } else { run.color.with_alpha(0.0) };
        self.mesh.set_colors(run.vertices.start, &vec![shown; run.vertices.len()])
    }
}
