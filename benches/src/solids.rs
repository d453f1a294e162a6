//! The 3D half of a workload, as an Ashglow scene.

use ashglow::glam::{Quat, Vec2, Vec3};
use ashglow::image::RgbaImage;
use ashglow::{
    AlphaMode, Camera, Color, Frame, Layers, Material, Mesh, MeshData, Node, NodeId, RenderTarget,
    Result, Sampler, Scene, Texture, View, Viewport,
};
use workloads::{self as w, Workload};

const MONITOR_LAYER: Layers = Layers::only(1);

pub struct Solids {
    scene: Scene,
    nodes: Vec<NodeId>,
    monitor: Option<RenderTarget>,
}

fn mesh(source: w::Mesh) -> Result<Mesh> {
    Mesh::new(MeshData {
        positions: source.positions.into_iter().map(Vec3::from).collect(),
        uvs: source.uvs.into_iter().map(Vec2::from).collect(),
        indices: source.indices.into_iter().map(u32::from).collect(),
        ..Default::default()
    })
}

pub fn texture(w::Image { width, height, pixels }: w::Image) -> Texture {
    Texture::new(RgbaImage::from_raw(width, height, pixels.into_flattened()).unwrap_or_default())
}

fn textured(texture: &Texture) -> Material {
    Material::unlit(Color::WHITE).with_texture(texture).two_sided()
}

impl Solids {
    pub fn new(workload: &w::Scene) -> Result<Self> {
        let meshes = w::meshes().into_iter().map(mesh).collect::<Result<Vec<_>>>()?;
        let materials: Vec<_> = match workload.workload {
            Workload::Alpha => w::textures()
                .into_iter()
                .map(|image| textured(&texture(image).with_sampler(Sampler::LINEAR)))
                .collect(),
            _ => (0..w::COLOURS).map(|index| Material::unlit(w::colour(index).into())).collect(),
        };
        let (mut scene, mut nodes) = (Scene::new(), Vec::with_capacity(workload.nodes.len()));
        for source in &workload.nodes {
            let node = Node::mesh(&meshes[source.mesh], &materials[source.look]);
            let node = node
                .at(source.translation)
                .rotated(Quat::from_array(source.rotation))
                .scaled(source.scale);
            let parent = source.parent.map_or(scene.root(), |parent| nodes[parent]);
            nodes.push(scene.add_child(parent, node)?);
        }
        let monitor = (workload.workload == Workload::Viewports)
            .then(|| RenderTarget::new([w::MONITOR_SIZE; 2]));
        if let Some(monitor) = &monitor {
            let screen = textured(&monitor.texture()).with_alpha_mode(AlphaMode::Opaque);
            scene.add(
                Node::mesh(&meshes[w::QUAD], &screen)
                    .at(w::MONITOR_CENTRE)
                    .scaled(w::MONITOR_SCALE)
                    .layers(MONITOR_LAYER),
            );
        }
        Ok(Self { scene, nodes, monitor })
    }

    pub fn update(&mut self, workload: &w::Scene) -> Result<()> {
        if workload.workload == Workload::Moving {
            for (&node, source) in self.nodes.iter().zip(&workload.nodes) {
                self.scene.node_mut(node)?.set_rotation(Quat::from_array(source.rotation));
            }
        }
        Ok(())
    }

    pub fn draw(&self, frame: &mut Frame, target: &RenderTarget, workload: &w::Scene) {
        if let Some(monitor) = &self.monitor {
            frame.draw(monitor, self.view(&w::MONITOR_VIEW).layers(!MONITOR_LAYER));
        }
        workload.views.iter().for_each(|view| frame.draw(target, self.view(view)));
    }

    fn view(&self, source: &w::View) -> View<'_> {
        let camera = Camera::perspective(w::FOV_Y_DEGREES)
            .look_at(Vec3::from(source.eye), Vec3::from(source.target));
        let [x, y, width, height] = source.rect.map(|n| n as f32);
        View::new(&self.scene, camera.clipped(w::NEAR, w::FAR))
            .viewport(Viewport::pixels(x, y, width, height))
            .background(Color::BLACK)
    }
}
