//! An orrery: only the arms turn, and planets, moons and a camera follow their parents.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::glam::{Quat, Vec3};
use ashglow::{
    Camera, Color, Destination, Frame, Material, Mesh, Node, NodeId, Rect, Result, Scene,
    TextStyle, View, Viewport,
};
use std::f32::consts::FRAC_PI_2;

struct Orrery {
    scene: Scene,
    /// Each with its starting angle and its speed, in turns.
    arms: Vec<(NodeId, f32, f32)>,
    ball: Mesh,
    rod: Mesh,
    brass: Material,
}

/// A body at the end of an arm, on a post.
struct Orbit {
    reach: f32,
    arm_height: f32,
    post: f32,
    size: f32,
    start: f32,
    color: Color,
}

impl Orrery {
    /// Returns the top of the post, where the body is.
    fn add_orbit(
        &mut self,
        hub: NodeId,
        Orbit { reach, arm_height, post, size, start, color }: Orbit,
    ) -> Result<NodeId> {
        let rod = |length: f32| Node::mesh(&self.rod, &self.brass).stretched([1.0, length, 1.0]);
        let arm = self.scene.add_child(hub, Node::new().at([0.0, arm_height, 0.0]))?;
        self.arms.push((arm, start, 0.12 / reach));
        self.scene.add_child(
            arm,
            rod(reach).at([0.0, 0.0, reach / 2.0]).rotated(Quat::from_rotation_x(FRAC_PI_2)),
        )?;
        self.scene.add_child(arm, rod(post).at([0.0, post / 2.0, reach]))?;
        let top = self.scene.add_child(arm, Node::new().at([0.0, post, reach]))?;
        self.scene.add_child(
            top,
            Node::mesh(&self.ball, &Material::lit(color).with_finish(0.0, 0.4)).scaled(size),
        )?;
        Ok(top)
    }
}

pub fn build() -> Result<Box<dyn Subject>> {
    let brass = Material::lit(GOLD).with_finish(0.8, 0.4);
    let mut orrery = Orrery {
        scene: Scene::new(),
        arms: vec![],
        ball: Mesh::sphere(1.0),
        rod: Mesh::cylinder(0.03, 1.0),
        brass,
    };
    let Orrery { scene, ball, brass, .. } = &mut orrery;
    let root = scene.root();
    scene.add(stage(2.0));
    scene.add(shadows()(Vec3::ZERO, 1.0));
    scene.add(Node::mesh(&Mesh::cone(0.42, 2.0), brass).at([0.0, 1.0, 0.0]));
    scene.add(
        Node::mesh(ball, &Material::lit(EMBER).with(|data| data.emissive = Color::hex(0xd8571a)))
            .at([0.0, 2.2, 0.0])
            .scaled(0.75),
    );

    let mut planets = vec![];
    for (index, (color, size, start)) in
        [(ROSE, 0.2, 0.8), (SKY, 0.36, 0.16), (VIOLET, 0.46, 0.69), (TEAL, 0.5, 0.33)]
            .into_iter()
            .enumerate()
    {
        let (reach, arm_height) = (1.4 + index as f32 * 1.3, 1.1 - index as f32 * 0.22);
        let planet = orrery.add_orbit(
            root,
            Orbit { reach, arm_height, post: 2.2 - arm_height, size, start, color },
        )?;
        for moon in 0..index.min(2) {
            let (reach, drop) = (size + 0.25 + moon as f32 * 0.2, size + 0.15 + moon as f32 * 0.12);
            orrery.add_orbit(
                planet,
                Orbit {
                    reach,
                    arm_height: -drop,
                    post: drop,
                    size: 0.09,
                    start: 0.1 + moon as f32 * 0.35,
                    color: CHALK,
                },
            )?;
        }
        planets.push(planet);
    }
    let ring = Node::mesh(&Mesh::torus(0.68, 0.08), &Material::lit(CHALK.with_alpha(0.6)))
        .stretched([1.0, 0.15, 1.0]);
    orrery.scene.add_child(planets[2], ring.rotated(Quat::from_rotation_z(-0.3)))?;
    let rider = Camera::perspective(42.0).look_at([0.9, 0.5, 1.7], [0.0, 0.0, -1.2]);
    orrery.scene.add_child(planets[1], Node::camera(rider).named("rider"))?;
    orrery.seek(0.0)?;
    Ok(Box::new(orrery))
}

impl Subject for Orrery {
    fn scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }

    fn seek(&mut self, seconds: f32) -> Result<()> {
        for &(arm, start, speed) in &self.arms {
            self.scene.node_mut(arm)?.set_rotation(turned(start + seconds * speed));
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        frame.draw(to, shot.view(&self.scene, camera(34.0, [0.0, 6.0, 11.5], [0.0, 1.3, 0.0])));
        title(
            &mut frame.canvas(to),
            "Hierarchy",
            "Only the arms turn; everything else follows its parent",
        );

        let size = to.logical_size();
        let inset = Rect { min: (size * 0.7).round(), max: (size * 0.95).round() };
        frame.canvas(to).rect(Rect { min: inset.min - 2.0, max: inset.max + 2.0 }, SLATE);
        if let Some(rider) = self.scene.find_camera("rider") {
            frame.draw(
                to,
                View::new(&self.scene, rider)
                    .viewport(Viewport::Pixels(inset))
                    .background(Color::hex(0x0c0f15)),
            );
        }
        frame.canvas(to).text(
            "A camera on the blue planet",
            inset.min + 8.0,
            &TextStyle::new(13.0).color(MIST),
        );
    }
}
