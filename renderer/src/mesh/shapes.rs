//! The usual primitives. Each is centred on the origin, with normals and texture coordinates.
//! A size that is not finite gives an empty mesh.

use super::{Mesh, MeshData};
use glam::{Vec2, Vec3, vec2, vec3};
use std::f32::consts::{PI, TAU};

const AROUND: u32 = 64;
const ALONG: u32 = 24;

impl Mesh {
    /// A rectangle in the XY plane that faces +Z.
    pub fn quad(width: f32, height: f32) -> Self {
        build(|data| data.add_face(Vec3::ZERO, Vec3::Z, Vec3::Y, vec2(width, height)))
    }

    /// A rectangle in the XZ plane that faces up.
    pub fn plane(width: f32, depth: f32) -> Self {
        build(|data| data.add_face(Vec3::ZERO, Vec3::Y, Vec3::NEG_Z, vec2(width, depth)))
    }

    /// A box with these side lengths. Each face shows the whole texture.
    pub fn cuboid(size: impl Into<Vec3>) -> Self {
        let size = size.into();
        build(|data| {
            for normal in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
                let up = if normal.y == 0.0 { Vec3::Y } else { Vec3::Z * -normal.y };
                let face = vec2(up.cross(normal).abs().dot(size), up.abs().dot(size));
                data.add_face(normal * size / 2.0, normal, up, face);
            }
        })
    }

    /// A sphere.
    pub fn sphere(radius: f32) -> Self {
        build(|data| {
            data.add_lathe(ALONG, |v| {
                let normal = vec2((v * PI).sin().max(0.0), (v * PI).cos());
                (normal * radius, normal)
            });
        })
    }

    /// A closed cylinder along Y.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Self::tapered(radius, radius, height)
    }

    /// A closed cone that points up.
    pub fn cone(radius: f32, height: f32) -> Self {
        Self::tapered(0.0, radius, height)
    }

    fn tapered(top: f32, bottom: f32, height: f32) -> Self {
        let y = height / 2.0;
        let outline = [vec2(0.0, y), vec2(top, y), vec2(bottom, -y), vec2(0.0, -y)];
        build(|data| {
            for edge in outline.windows(2).filter(|edge| edge[0] != edge[1]) {
                let normal = (edge[1] - edge[0]).perp().normalize_or_zero();
                data.add_lathe(1, |v| (edge[0].lerp(edge[1], v), normal));
            }
        })
    }

    /// A ring about Y. `radius` reaches the middle of its tube.
    pub fn torus(radius: f32, tube_radius: f32) -> Self {
        build(|data| {
            data.add_lathe(ALONG, |v| {
                let normal = vec2((v * TAU).sin(), (v * TAU).cos());
                (vec2(radius, 0.0) + normal * tube_radius, normal)
            });
        })
    }

    /// A smooth surface from a function of u and v, each from 0 to 1, that gives a position and a
    /// normal. From the front, u runs right and v runs down. Each count of cells is from 1 to 4096.
    pub fn parametric(cells: [u32; 2], point: impl Fn(Vec2) -> (Vec3, Vec3)) -> Self {
        build(|data| data.add_grid(cells.map(|count| count.clamp(1, 4096)), point))
    }
}

fn build(fill: impl FnOnce(&mut MeshData)) -> Mesh {
    let mut data = MeshData::default();
    fill(&mut data);
    Mesh::from_valid(data.validated().unwrap_or_default())
}

impl MeshData {
    fn add_grid(&mut self, [columns, rows]: [u32; 2], point: impl Fn(Vec2) -> (Vec3, Vec3)) {
        let first = self.positions.len() as u32;
        for (row, column) in
            (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column)))
        {
            let uv = vec2(column as f32 / columns as f32, row as f32 / rows as f32);
            let (position, normal) = point(uv);
            self.positions.push(position);
            self.normals.push(normal);
            self.uvs.push(uv);
            if row < rows && column < columns {
                let top = first + row * (columns + 1) + column;
                let bottom = top + columns + 1;
                self.indices.extend([top, bottom, bottom + 1, top, bottom + 1, top + 1]);
            }
        }
    }

    fn add_face(&mut self, center: Vec3, normal: Vec3, up: Vec3, size: Vec2) {
        self.add_grid([1, 1], |uv| {
            let offset = (uv - 0.5) * size;
            (center + up.cross(normal) * offset.x - up * offset.y, normal)
        });
    }

    /// Turns an outline about Y. `outline` gives a (radius, height) and its normal, top first.
    fn add_lathe(&mut self, rows: u32, outline: impl Fn(f32) -> (Vec2, Vec2)) {
        self.add_grid([AROUND, rows], |uv| {
            // The seam is at the back, and both its sides are the very same angle.
            let (sin, cos) = (uv.x.fract() * TAU - PI).sin_cos();
            let turn = |flat: Vec2| vec3(flat.x * sin, flat.y, flat.x * cos);
            let (position, normal) = outline(uv.y);
            (turn(position), turn(normal))
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solids_are_wound_outwards_and_have_the_right_volume() {
        for (mesh, volume) in [
            (Mesh::cuboid([1.0, 2.0, 3.0]), 6.0),
            (Mesh::sphere(1.0), 4.0 / 3.0 * PI),
            (Mesh::cylinder(1.0, 2.0), TAU),
            (Mesh::cone(1.0, 3.0), PI),
            (Mesh::torus(2.0, 0.5), PI * PI),
        ] {
            let MeshData { positions, normals, indices, .. } = mesh.data();
            let mut enclosed = 0.0;
            for face in indices.chunks(3) {
                let [a, b, c] = [0, 1, 2].map(|i| positions[face[i] as usize]);
                enclosed += a.dot(b.cross(c)) / 6.0;
                assert!((b - a).cross(c - a).dot(normals[face[0] as usize]) >= -1e-6);
            }
            assert!((enclosed / volume - 1.0).abs() < 0.02, "{enclosed} against {volume}");
        }
    }
}
