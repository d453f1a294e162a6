//! Timer queries and debugger labels, for frames that ask to be profiled.

use crate::{Gl, features::Features};
use glow::HasContext;
use std::time::Duration;

const GPU_DISJOINT_EXT: u32 = 0x8fbb;
/// Every context takes labels of fewer than 256 bytes.
const MAX_LABEL_CHARACTERS: usize = 63;

/// Has one query out at a time, and never waits for it. It lives as long as its context.
#[derive(Default)]
pub struct Timer {
    query: Option<glow::Query>,
    pub gpu_time: Option<Duration>,
}

impl Timer {
    /// Runs `work`, and times it unless the last query is still out.
    pub fn time<T>(&mut self, gl: &Gl, features: &Features, work: impl FnOnce() -> T) -> T {
        let Some(query) = features.timer_queries.then(|| self.free_query(gl, features)).flatten()
        else {
            return work();
        };
        // SAFETY: the context has timer queries, and none is active.
        unsafe { gl.begin_query(glow::TIME_ELAPSED, query) };
        let result = work();
        // SAFETY: it ends the query that was just begun.
        unsafe { gl.end_query(glow::TIME_ELAPSED) };
        result
    }

    fn free_query(&mut self, gl: &Gl, features: &Features) -> Option<glow::Query> {
        // SAFETY: the context has timer queries, and a query that exists has been begun and ended.
        unsafe {
            let Some(query) = self.query else {
                self.query = gl.create_query().ok();
                return self.query;
            };
            if gl.get_query_parameter_u32(query, glow::QUERY_RESULT_AVAILABLE) == 0 {
                return None;
            }
            let is_spoilt = features.is_es && gl.get_parameter_i32(GPU_DISJOINT_EXT) != 0;
            let nanoseconds = gl.get_query_parameter_u32(query, glow::QUERY_RESULT);
            self.gpu_time = (!is_spoilt).then(|| Duration::from_nanos(nanoseconds.into()));
            Some(query)
        }
    }
}

/// Runs `work`, under a label if there is one.
pub fn labelled<T>(
    gl: &Gl,
    features: &Features,
    label: Option<&String>,
    work: impl FnOnce() -> T,
) -> T {
    let Some(label) = label.filter(|_| features.debug_groups) else { return work() };
    let label: String = label.chars().take(MAX_LABEL_CHARACTERS).collect();
    // SAFETY: the context has debug groups.
    unsafe { gl.push_debug_group(glow::DEBUG_SOURCE_APPLICATION, 0, label) };
    let result = work();
    // SAFETY: it ends the group that was just begun.
    unsafe { gl.pop_debug_group() };
    result
}
