//! The studio: a key, a fill and a rim light that follow the camera, under a sky that does not.

use super::frustum::Frustum;
use glam::{Vec3, vec3};

/// The direction to each light as the camera sees it, and its colour in linear light.
const LIGHTS: [(Vec3, Vec3); 3] = [
    (vec3(-0.45, 0.65, 0.62), vec3(0.82, 0.77, 0.70)),
    (vec3(0.80, 0.05, 0.60), vec3(0.15, 0.17, 0.21)),
    (vec3(0.35, 0.55, -0.75), vec3(0.30, 0.31, 0.34)),
];
const SKY: Vec3 = vec3(0.42, 0.45, 0.50);
const GROUND: Vec3 = vec3(0.13, 0.12, 0.11);

/// The shaders' `Lighting` block.
pub fn studio(frustum: &Frustum) -> [[f32; 4]; 8] {
    let [key, fill, rim] = LIGHTS.map(|(direction, _)| frustum.rotation * direction.normalize());
    [key, fill, rim, LIGHTS[0].1, LIGHTS[1].1, LIGHTS[2].1, SKY, GROUND]
        .map(|vector| vector.extend(0.0).to_array())
}
