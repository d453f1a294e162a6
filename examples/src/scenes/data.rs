//! What CAD programs and plots need.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::glam::{Vec2, Vec3, vec3};
use ashglow::{
    Color, ColorMap, Destination, FaceRanges, Frame, Material, Mesh, Node, NodeId, Primitive, Rect,
    Result, Scene, Sketch, TextStyle,
};

struct Data {
    scene: Scene,
    part: NodeId,
    map: ColorMap,
}

fn height(at: Vec2) -> f32 {
    (at.length() * 3.5).cos() * (-at.length_squared() / 3.0).exp()
}

pub fn build() -> Result<Box<dyn Subject>> {
    let (mut scene, map, ink) =
        (Scene::new(), ColorMap::viridis(-0.8..=1.0), Material::line(Color::hex(0x10141c), 2.0));

    let waves = Mesh::parametric([80, 80], |uv| {
        let at = uv * 4.0 - 2.0;
        (vec3(at.x, height(at), at.y), Vec3::Y)
    });
    waves.set_uvs(0, &map.uvs(waves.data().positions.iter().map(|it| it.y)))?;
    let plot = scene.add(
        Node::mesh(&waves, &Material::unlit(Color::WHITE).with_texture(map.texture()).two_sided())
            .at([1.8, 1.0, 0.0]),
    );

    let mut sketch = Sketch::new();
    let dashed = Material::line(MIST, 1.5).with(|it| it.dashes = Some([0.15, 0.1]));
    waves.bounds().into_iter().for_each(|bounds| _ = sketch.material(&dashed).bounds(bounds));
    sketch.material(&Material::line(ROSE, 9.0)).begin(Primitive::Points);
    for at in
        (0..40).map(|index| Vec2::from_angle(index as f32 * 2.4) * (index as f32 / 11.0).sqrt())
    {
        sketch.vertex([at.x, height(at), at.y]);
    }
    scene.add_child(plot, Node::meshes(sketch.end().finish()?))?;

    let (block, boss) = (Mesh::cuboid([2.4, 1.2, 2.0]), Mesh::cylinder(0.6, 1.0));
    let mut faces = FaceRanges::new(&block, [2; 6])?;
    faces.set_color(2, GOLD)?;
    faces.set_color(0, SKY)?;
    faces.set_visible(4, false)?;
    let steel = Material::lit(CHALK).two_sided();
    let part = scene.add(
        Node::mesh(faces.mesh(), &steel).and_mesh(&block.edges(30.0), &ink).at([-2.8, 0.65, 0.5]),
    );
    scene.add_child(
        part,
        Node::mesh(&boss, &steel).and_mesh(&boss.edges(30.0), &ink).at([0.0, 1.1, 0.0]),
    )?;

    sketch
        .material(&Material::line(SLATE, 1.5))
        .grid(1.0, 5)
        .material(&Material::line(Color::WHITE, 3.0));
    scene.add(Node::meshes(sketch.translate([-0.5, 0.05, 3.5]).axes(1.0).finish()?));
    Ok(Box::new(Data { scene, part, map }))
}

impl Subject for Data {
    fn scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }

    fn seek(&mut self, seconds: f32) -> Result<()> {
        self.scene.node_mut(self.part)?.set_rotation(turned(seconds * -0.03));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        frame.draw(to, shot.view(&self.scene, camera(30.0, [2.0, 7.5, 12.5], [0.2, 0.8, 0.0])));
        let mut canvas = frame.canvas(to);
        title(
            &mut canvas,
            "Lines and data",
            "Edges, coloured and hidden faces, a colour map, markers and dashes",
        );
        let bar = Rect::new(canvas.size().x - 90.0, 40.0, 18.0, 220.0);
        canvas.legend(&self.map, bar, &TextStyle::new(14.0).color(CHALK));
    }
}
