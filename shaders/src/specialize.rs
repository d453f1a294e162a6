//! Specialization for GL, which has it only as text.

use crate::{Constants, Program, SAMPLERS, bits};
use std::fmt::Write;

/// The id of the constant that turns a GL shader's output upside down, for a window.
const FLIP_Y: usize = 31;

impl Program {
    /// One stage of this program's GLSL, with its constants fixed.
    ///
    /// SPIRV-Cross leaves each constant as a macro that can be defined ahead of it. A sampler that only
    /// dead code reads becomes another name for one that is alive, since a driver may count it against
    /// the device's limit.
    pub fn specialize(self, source: &str, constants: &Constants, flip_y: bool) -> String {
        let (version, body) = source.split_once('\n').unwrap_or_default();
        let mut text = format!("{version}\n");
        for (id, value) in
            constants.values().into_iter().enumerate().chain([(FLIP_Y, flip_y.into())])
        {
            _ = writeln!(text, "#define SPIRV_CROSS_CONSTANT_ID_{id} {value}");
        }
        let used = self.samplers(constants);
        let stand_in = SAMPLERS[bits(used).last().unwrap_or_default()];
        for line in body.lines() {
            let declared =
                line.split_once(" sampler2D ").and_then(|(_, name)| name.strip_suffix(';'));
            let slot = SAMPLERS.iter().position(|&name| declared == Some(name));
            _ = match slot.filter(|slot| used >> slot & 1 == 0) {
                Some(unused) => writeln!(text, "#define {} {stand_in}", SAMPLERS[unused]),
                None => writeln!(text, "{line}"),
            };
        }
        text
    }
}
