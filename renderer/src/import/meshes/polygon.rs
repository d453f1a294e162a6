//! Cuts concave faces into triangles. A reader makes a fan of each face, since a face may come before its
//! vertices. The few for which a fan is wrong are cut again once the positions are known.

use glam::{Vec3, Vec3A};
use lyon_tessellation::{self as lyon, math::point};

/// A face of over three corners, in a mesh's indices.
#[derive(Clone, Copy)]
pub struct Polygon {
    /// Where its fan starts.
    pub start: u32,
    pub corners: u32,
}

/// Each polygon keeps its winding and its number of triangles.
pub fn recut_concave(polygons: &[Polygon], positions: &[Vec3], indices: &mut [u32]) {
    for polygon in polygons {
        let fan = &mut indices[polygon.start as usize..][..3 * (polygon.corners as usize - 2)];
        let fan = fan.as_chunks_mut().0;
        if let Some(normal) = normal_if_folded(fan, positions) {
            recut(fan, normal, positions);
        }
    }
}

/// A fan covers its polygon exactly unless one of its triangles faces the other way.
#[inline]
fn normal_if_folded(fan: &[[u32; 3]], positions: &[Vec3]) -> Option<Vec3> {
    let at = |vertex: u32| Vec3A::from(positions[vertex as usize]);
    let area = |&[a, b, c]: &[u32; 3]| (at(b) - at(a)).cross(at(c) - at(a));
    let normal: Vec3A = fan.iter().map(area).sum();
    let is_folded = fan.iter().any(|triangle| area(triangle).dot(normal) < 0.0);
    is_folded.then(|| Vec3::from(normal).try_normalize())?
}

fn recut(fan: &mut [[u32; 3]], normal: Vec3, positions: &[Vec3]) {
    let corners: Vec<u32> =
        fan[0][..2].iter().copied().chain(fan.iter().map(|triangle| triangle[2])).collect();
    let at = |corner: usize| positions[corners[corner] as usize] - positions[corners[0] as usize];
    let (x, y) = normal.any_orthonormal_pair();
    let size = (0..corners.len()).map(|corner| at(corner).length()).fold(0.0, f32::max);
    let flat: Vec<_> = (0..corners.len())
        .map(|corner| point(at(corner).dot(x), at(corner).dot(y)) * (1000.0 / size))
        .collect();
    if !flat.iter().all(|point| point.is_finite()) {
        return;
    }
    let Some(cut) = cut_concave(&flat).filter(|cut| cut.len() <= fan.len()) else { return };

    // Corners that coincide leave fewer triangles, and the rest are given no area.
    fan.fill([corners[0]; 3]);
    for (triangle, [a, b, c]) in fan.iter_mut().zip(cut) {
        let is_reversed = (at(b) - at(a)).cross(at(c) - at(a)).dot(normal) < 0.0;
        *triangle = if is_reversed { [a, c, b] } else { [a, b, c] }.map(|corner| corners[corner]);
    }
}

/// `None` for an outline that crosses itself, which would need corners that the mesh does not have.
fn cut_concave(outline: &[lyon::math::Point]) -> Option<Vec<[usize; 3]>> {
    let ids: Vec<_> = (0..outline.len() as u32).map(lyon::path::EndpointId).collect();
    let polygon = lyon::path::polygon::IdPolygon { points: &ids, closed: true };
    let (options, mut triangles) = (lyon::FillOptions::default(), Triangles(vec![]));
    lyon::FillTessellator::new()
        .tessellate_with_ids(polygon.iter(), &(outline, outline), None, &options, &mut triangles)
        .ok()?;
    Some(triangles.0)
}

/// Of the outline's own corners. It stops at the first crossing, since there may be very many.
struct Triangles(Vec<[usize; 3]>);

impl lyon::GeometryBuilder for Triangles {
    fn add_triangle(&mut self, a: lyon::VertexId, b: lyon::VertexId, c: lyon::VertexId) {
        self.0.push([a, b, c].map(lyon::VertexId::to_usize));
    }
}

impl lyon::FillGeometryBuilder for Triangles {
    fn add_fill_vertex(
        &mut self,
        vertex: lyon::FillVertex,
    ) -> Result<lyon::VertexId, lyon::GeometryBuilderError> {
        let corner = vertex.as_endpoint_id().ok_or(lyon::GeometryBuilderError::InvalidVertex)?;
        Ok(lyon::VertexId(corner.0))
    }
}
