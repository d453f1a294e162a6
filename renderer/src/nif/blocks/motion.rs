//! Controllers and their keys.

use super::fields::*;

pub const QUADRATIC: u32 = 2;
const TENSION_BIAS_CONTINUITY: u32 = 3;
pub const EULER: u32 = 4;
pub const CONSTANT: u32 = 5;

/// The numbers in a key: its time, its value, and what its kind adds. A quaternion has no slopes.
pub fn key_length(kind: u32, width: usize, has_slopes: bool) -> usize {
    1 + width
        + match kind {
            QUADRATIC if has_slopes => 2 * width,
            TENSION_BIAS_CONTINUITY => 3,
            _ => 0,
        }
}

layouts! { v;
    Controller { next: Link, flags: u16, frequency: f32, phase: f32, start: f32, stop: f32, target: Link }
    /// The link is to keys or, from 10.2 on, to an interpolator.
    Driver { controller(v): Controller, source: Link }
    Keys(width: usize) {
        count: u32, kind: u32 where count > 0, numbers((count as usize).saturating_mul(key_length(kind, width, true))): Array<f32>,
    }
    /// A quaternion starts with w.
    TransformKeys {
        count: u32, kind: u32 where count > 0,
        rotations((count as usize).saturating_mul(key_length(kind, 4, false))): Array<f32> where kind != EULER,
        order: f32 where kind == EULER && v.before(V10_2), angles(3, (v, 1)): Many<Keys> where kind == EULER,
        translations(v, 3): Keys, scales(v, 1): Keys,
    }
    /// What has no keys keeps this pose, unless that is the least `f32`.
    TransformInterpolator { translation: [f32; 3], rotation: [f32; 4], scale: f32, keys: Link }
    /// From 10.2 until 20.1, its node is named by an offset in a palette.
    Track {
        old_node(v): Name where v.before(V10_2), interpolator: Link where v.since(V10_2), controller: Link,
        priority: u8 where v.since(V10_2) && v.bethesda > 0,
        palette: Link where v.since(V10_2) && v.before(V20_1), offset: u32 where v.since(V10_2) && v.before(V20_1),
        node(v): Name where v.since(V20_1), other_names(4, 4): Skip where v.since(V10_2),
    }
    Sequence {
        name(v): Name, old_root(v): Name where v.before(V10_2), old_notes: Link where v.before(V10_2),
        count: u32, growth: u32 where v.since(V10_2), tracks(count as usize, (v,)): Many<Track>,
        weight_notes_and_cycle(3, 4): Skip where v.since(V10_2), frequency: f32 where v.since(V10_2),
        phase: f32 where v.since(V10_2) && v.before(V20_0), start: f32 where v.since(V10_2), stop: f32 where v.since(V10_2),
        manager: Link where v.since(V10_2), root(v): Name where v.since(V10_2), palette: Link where v.since(V10_2) && v.before(V20_1),
    }
    StringPalette { bytes: List<u8>, length: u32 }
}
