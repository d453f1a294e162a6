use crate::error::ensure;
use crate::{Bounds, Color, Material, Mesh, MeshData, Result, Topology};
use glam::{Affine3A, Quat, Vec2, Vec3};

/// How the vertices between [`Sketch::begin`] and [`Sketch::end`] are joined, as in `glBegin`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "OpenGL defines them")]
pub enum Primitive {
    Points,
    Lines,
    LineStrip,
    LineLoop,
    Triangles,
    TriangleStrip,
    TriangleFan,
    Quads,
    QuadStrip,
}

/// Immediate-mode 3D drawing, with a matrix stack. It makes one mesh for each material that is used.
///
/// ```
/// use ashglow::{Color, Node, Primitive, Scene, Sketch};
///
/// let mut sketch = Sketch::new();
/// sketch.grid(1.0, 10).push().translate([0.0, 1.0, 0.0]).color(Color::hex(0xe8590c));
/// sketch.begin(Primitive::Triangles).vertex([0.0; 3]).vertex([1.0, 0.0, 0.0]).vertex([0.0, 1.0, 0.0]).end().pop();
///
/// let mut scene = Scene::new();
/// let drawing = scene.add(Node::new());
/// scene.node_mut(drawing)?.set_meshes(sketch.finish()?); // once, or in every frame
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sketch {
    transform: Affine3A,
    saved: Vec<Affine3A>,
    material: Material,
    /// What the next vertex gets.
    pen: Corner,
    open: Option<Primitive>,
    corners: Vec<Corner>,
    /// Translucent vertices are kept apart, since one would make its whole mesh blend.
    batches: Vec<(MeshData, Material, bool)>,
    fault: Option<&'static str>,
}

#[derive(Clone, Copy, Debug)]
struct Corner {
    position: Vec3,
    normal: Option<Vec3>,
    uv: Vec2,
    color: Color,
}

impl Default for Sketch {
    fn default() -> Self {
        Self::new()
    }
}

impl Sketch {
    /// An empty one that draws in white, unlit, on both sides.
    pub fn new() -> Self {
        Self {
            transform: Affine3A::IDENTITY,
            saved: vec![],
            material: Material::unlit(Color::WHITE).two_sided(),
            pen: Corner { position: Vec3::ZERO, normal: None, uv: Vec2::ZERO, color: Color::WHITE },
            open: None,
            corners: vec![],
            batches: vec![],
            fault: None,
        }
    }

    fn require(&mut self, holds: bool, fault: &'static str) -> &mut Self {
        self.fault = self.fault.or((!holds).then_some(fault));
        self
    }

    /// Saves the transform.
    pub fn push(&mut self) -> &mut Self {
        self.saved.push(self.transform);
        self
    }

    /// Goes back to the transform of the last [`push`](Self::push).
    pub fn pop(&mut self) -> &mut Self {
        let saved = self.saved.pop();
        self.transform = saved.unwrap_or(self.transform);
        self.require(saved.is_some(), "`pop` has no `push`")
    }

    /// Applies any transform to what is drawn from here on.
    pub fn transform(&mut self, transform: Affine3A) -> &mut Self {
        self.transform *= transform;
        self
    }

    /// Moves what is drawn from here on.
    pub fn translate(&mut self, offset: impl Into<Vec3>) -> &mut Self {
        self.transform(Affine3A::from_translation(offset.into()))
    }

    /// Turns what is drawn from here on, anticlockwise as seen from the tip of `axis`.
    pub fn rotate(&mut self, degrees: f32, axis: impl Into<Vec3>) -> &mut Self {
        self.transform(Affine3A::from_quat(Quat::from_scaled_axis(
            axis.into().normalize_or_zero() * degrees.to_radians(),
        )))
    }

    /// Scales what is drawn from here on.
    pub fn scale(&mut self, factors: impl Into<Vec3>) -> &mut Self {
        self.transform(Affine3A::from_scale(factors.into()))
    }

    /// Sets the material, and so the lighting, texture, blending, culling and line width.
    pub fn material(&mut self, material: &Material) -> &mut Self {
        self.material = material.clone();
        self
    }

    /// Sets the colour of the next vertices, which multiplies the material's.
    pub fn color(&mut self, color: Color) -> &mut Self {
        self.pen.color = color;
        self
    }

    /// Sets their normal. Until one is set, lit faces are flat.
    pub fn normal(&mut self, normal: impl Into<Vec3>) -> &mut Self {
        self.pen.normal = Some(normal.into());
        self
    }

    /// Sets their texture coordinates, from the top left.
    pub fn uv(&mut self, uv: impl Into<Vec2>) -> &mut Self {
        self.pen.uv = uv.into();
        self
    }

    /// Starts a run of vertices.
    pub fn begin(&mut self, primitive: Primitive) -> &mut Self {
        let was_closed = self.open.replace(primitive).is_none();
        self.require(was_closed, "`begin` has no `end`")
    }

    /// Adds a vertex to the run.
    pub fn vertex(&mut self, position: impl Into<Vec3>) -> &mut Self {
        self.place(Corner { position: position.into(), ..self.pen });
        self.require(self.open.is_some(), "`vertex` has no `begin`")
    }

    fn place(&mut self, corner: Corner) {
        let turned = |normal: Vec3| {
            (self.transform.matrix3.inverse().transpose() * normal).normalize_or(Vec3::Z)
        };
        self.corners.push(Corner {
            position: self.transform.transform_point3(corner.position),
            normal: corner.normal.map(turned),
            ..corner
        });
    }

    /// Ends the run. Vertices that make no whole primitive are left out.
    pub fn end(&mut self) -> &mut Self {
        let Some(primitive) = self.open.take() else {
            return self.require(false, "`end` has no `begin`");
        };
        let count = self.corners.len() as u32;
        let (one_less, two_less) = (count.saturating_sub(1), count.saturating_sub(2));
        let quad = |[a, b, c, d]: [u32; 4]| [a, b, c, a, c, d];
        let (lines, faces) = (Topology::Lines, Topology::Triangles);
        match primitive {
            Primitive::Points => self.join(Topology::Points, 0..count),
            Primitive::Lines => self.join(lines, 0..count / 2 * 2),
            Primitive::LineStrip => self.join(lines, (0..one_less).flat_map(|i| [i, i + 1])),
            Primitive::LineLoop => self
                .join(lines, (0..count).filter(|_| count > 1).flat_map(|i| [i, (i + 1) % count])),
            Primitive::Triangles => self.join(faces, 0..count / 3 * 3),
            Primitive::TriangleStrip => {
                self.join(faces, (0..two_less).flat_map(|i| [i + i % 2, i + 1 - i % 2, i + 2]))
            }
            Primitive::TriangleFan => {
                self.join(faces, (0..two_less).flat_map(|i| [0, i + 1, i + 2]))
            }
            Primitive::Quads => self
                .join(faces, (0..count / 4).flat_map(|i| quad([0, 1, 2, 3].map(|it| 4 * i + it)))),
            Primitive::QuadStrip => self.join(
                faces,
                (0..two_less / 2).flat_map(|i| quad([0, 1, 3, 2].map(|it| 2 * i + it))),
            ),
        }
    }

    fn join(&mut self, topology: Topology, indices: impl Iterator<Item = u32>) -> &mut Self {
        let (mut indices, has_normals) =
            (indices.peekable(), self.corners.iter().any(|it| it.normal.is_some()));
        if indices.peek().is_some() {
            let is_translucent = self.corners.iter().any(|it| it.color.a < 255);
            let fits = |(data, material, blends): &(MeshData, Material, bool)| {
                (data.topology, !data.normals.is_empty(), material, *blends)
                    == (topology, has_normals, &self.material, is_translucent)
            };
            // Only the latest are searched, or a material for each shape would take quadratic time.
            let back = self.batches.iter().rev().take(64).position(fits).unwrap_or_else(|| {
                self.batches.push((
                    MeshData { topology, ..Default::default() },
                    self.material.clone(),
                    is_translucent,
                ));
                0
            });
            let index = self.batches.len() - 1 - back;
            let data = &mut self.batches[index].0;
            let first = data.positions.len() as u32;
            data.indices.extend(indices.map(|it| first + it));
            for corner in &self.corners {
                data.positions.push(corner.position);
                data.normals.extend(has_normals.then(|| corner.normal.unwrap_or(Vec3::Z)));
                data.uvs.push(corner.uv);
                data.colors.push(corner.color);
            }
        }
        self.corners.clear();
        self
    }

    /// Draws a copy of a mesh, with its own normals, and its own colours if it has any.
    pub fn mesh(&mut self, mesh: &Mesh) -> &mut Self {
        let data = &mesh.0.read().data;
        for (index, &position) in data.positions.iter().enumerate() {
            let (uv, color) = (
                *data.uvs.get(index).unwrap_or(&self.pen.uv),
                *data.colors.get(index).unwrap_or(&self.pen.color),
            );
            self.place(Corner { position, normal: data.normals.get(index).copied(), uv, color });
        }
        self.require(self.open.is_none(), "`begin` has no `end`")
            .join(data.topology, data.indices.iter().copied())
    }

    /// Draws a line.
    pub fn line(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>) -> &mut Self {
        self.begin(Primitive::Lines).vertex(from).vertex(to).end()
    }

    /// Draws a grid in the XZ plane, with this many cells on each side of the origin.
    pub fn grid(&mut self, cell: f32, cells: u16) -> &mut Self {
        let reach = cell * f32::from(cells);
        for at in (-i32::from(cells)..=cells.into()).map(|step| step as f32 * cell) {
            self.line([at, 0.0, -reach], [at, 0.0, reach])
                .line([-reach, 0.0, at], [reach, 0.0, at]);
        }
        self
    }

    /// Draws X, Y and Z from the origin, in red, green and blue.
    pub fn axes(&mut self, length: f32) -> &mut Self {
        let own = self.pen.color;
        for (axis, color) in Vec3::AXES.into_iter().zip(Color::AXES) {
            self.color(color).line(Vec3::ZERO, axis * length);
        }
        self.color(own)
    }

    /// Draws the edges of a box.
    pub fn bounds(&mut self, bounds: Bounds) -> &mut Self {
        let corners = bounds.corners().map(|corner| corner.as_vec3());
        for (corner, bit) in (0..8).flat_map(|corner| [1, 2, 4].map(|bit| (corner, bit))) {
            if corner & bit == 0 {
                self.line(corners[corner], corners[corner | bit]);
            }
        }
        self
    }

    /// Takes what has been drawn, and starts afresh. It reports the first mistake, if there was one.
    pub fn finish(&mut self) -> Result<Vec<(Mesh, Material)>> {
        self.require(self.open.is_none(), "`begin` has no `end`");
        let Self { fault, batches, .. } = std::mem::take(self);
        ensure!(fault.is_none(), "in a sketch, {}", fault.unwrap_or_default());
        batches.into_iter().map(|(data, material, _)| Ok((Mesh::new(data)?, material))).collect()
    }
}
