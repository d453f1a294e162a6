//! The tree: nodes, cameras and lights.

use super::fields::*;

layouts! { v;
    Named {
        name(v): Name, first_extra: Link where v.before(V10_0), extras: SkipList<4> where v.since(V10_0),
        controller: Link,
    }
    /// What all that has a place in the tree starts with. The rotation is by rows.
    Spatial {
        named(v): Named, flags: u16, more_flags: u16 where v.bethesda > 26,
        translation: [f32; 3], rotation: [f32; 9], scale: f32, velocity(3, 4): Skip where v.before(V10_0),
        properties: List<Link> where v.bethesda <= FALLOUT_3,
        has_volume(v): Flag where v.before(V10_0), volume(v): Volume where has_volume.0,
        collision: Link where v.since(V10_0),
    }
    Node { spatial(v): Spatial, children: List<Link>, effects: List<Link> where v.bethesda < FALLOUT_4 }
    SwitchNode { node(v): Node, flags: u16 where v.since(V10_1), index: u32 }
    Ranges { center: [f32; 3], ranges: List<[f32; 2]> }
    LodNode { switch(v): SwitchNode, own(v): Ranges where v.before(V10_1), data: Link where v.since(V10_1) }
    BillboardNode { node(v): Node, mode: Option<u16> where v.since(V10_1) }
    SortAdjustNode { node(v): Node, mode: u32, accumulator: Link where v.before(V20_0) }
    Camera {
        spatial(v): Spatial, flags: u16 where v.since(V10_1),
        left: f32, right: f32, top: f32, bottom: f32, near: f32, far: f32, orthographic: u8 where v.since(V10_1),
        viewport_and_detail(5, 4): Skip, scene: Link, polygons: SkipList<4>, textures: SkipList<4> where v.since(V10_0),
    }
    Effect {
        spatial(v): Spatial, switch: Option<u8> where v.since(V10_2) && v.bethesda < FALLOUT_4,
        addresses: SkipList<4> where v.before(V10_0), affected: List<Link> where v.since(V10_1) && v.bethesda < FALLOUT_4,
    }
    Light { effect(v): Effect, dimmer: f32, ambient: [f32; 3], diffuse: [f32; 3], specular: [f32; 3] }
    /// The attenuation is constant, linear and quadratic.
    PointLight { light(v): Light, attenuation: [f32; 3] }
    SpotLight { point(v): PointLight, outer_degrees: f32, inner_degrees: f32 where v.since(V20_2), exponent: f32 }
}
