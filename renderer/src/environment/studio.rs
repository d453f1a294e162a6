//! The built-in environment. It is neutral, so that a model's own colours show.

use glam::{Vec3A, vec3a};

/// Each soft box: its direction, the cosines at which it starts and reaches its full brightness, and that.
const SOFT_BOXES: [(Vec3A, [f32; 2], f32); 4] = [
    (vec3a(-0.45, 0.65, 0.612), [0.91, 0.95], 5.8),
    (vec3a(0.86, 0.15, 0.488), [0.88, 0.95], 0.7),
    (vec3a(0.45, 0.55, -0.704), [0.92, 0.96], 3.8),
    (vec3a(-0.80, 0.15, -0.581), [0.88, 0.95], 0.7),
];
const FLOOR: f32 = 0.2;
const WALLS: f32 = 0.42;

fn smoothstep([from, to]: [f32; 2], at: f32) -> f32 {
    let share = ((at - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

pub fn radiance(direction: Vec3A) -> Vec3A {
    let room = FLOOR + (WALLS - FLOOR) * smoothstep([-0.15, 0.1], direction.y);
    let boxes = SOFT_BOXES.map(|(axis, edge, light)| light * smoothstep(edge, axis.dot(direction)));
    Vec3A::splat(room + boxes.iter().sum::<f32>())
}
