//! Cuts faces into triangles.

use glam::Vec3;
use lyon_tessellation::{self as lyon, math::point};

/// Appends the triangles of a face, wound as it is. Its corners are in range.
pub fn triangulate(corners: &[u32], positions: &[Vec3], indices: &mut Vec<u32>) {
    let at = |corner: usize| {
        positions[corners[corner % corners.len()] as usize] - positions[corners[0] as usize]
    };
    let normal: Vec3 = (0..corners.len()).map(|corner| at(corner).cross(at(corner + 1))).sum();
    let is_convex = || {
        (0..corners.len())
            .all(|i| (at(i + 1) - at(i)).cross(at(i + 2) - at(i + 1)).dot(normal) >= 0.0)
    };
    let concave = normal.try_normalize().filter(|_| corners.len() > 3 && !is_convex());
    let cut = concave.and_then(|normal| {
        let (x, y) = normal.any_orthonormal_pair();
        let size = (0..corners.len()).map(|corner| at(corner).length()).fold(0.0, f32::max);
        let flat: Vec<_> = (0..corners.len())
            .map(|i| point(at(i).dot(x), at(i).dot(y)) * (1000.0 / size))
            .collect();
        let wound = |[a, b, c]: [usize; 3]| {
            if (at(b) - at(a)).cross(at(c) - at(a)).dot(normal) < 0.0 {
                [a, c, b]
            } else {
                [a, b, c]
            }
        };
        Some(
            cut_concave(&flat)?
                .into_iter()
                .flat_map(wound)
                .map(|corner| corners[corner])
                .collect::<Vec<_>>(),
        )
    });
    match cut {
        Some(cut) => indices.extend(cut),
        None => indices
            .extend(corners.windows(2).skip(1).flat_map(|pair| [corners[0], pair[0], pair[1]])),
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
