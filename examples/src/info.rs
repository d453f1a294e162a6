//! `ashglow info`.

use crate::terminal::say;
use anyhow::Result;
use ashglow::{Options, Rejection, Renderer};
use serde_json::json;

pub fn info(options: Options, as_json: bool) -> Result<()> {
    let renderer = Renderer::with_options(options, None)?;
    let report = renderer.report();
    if !as_json {
        return say(report);
    }
    let rejection = |it: &Rejection| json!({ "backend": it.api.to_string(), "device": it.device, "reason": it.reason });
    say(json!({
        "backend": report.device.api.to_string(),
        "tier": report.tier.to_string(),
        "api_version": report.device.api_version,
        "device": report.device.name,
        "driver": report.device.driver,
        "software": report.is_software(),
        "max_texture_size": report.capabilities.max_texture_size,
        "max_samples": report.capabilities.samples_up_to(u32::MAX, false),
        "rejected": report.rejected.iter().map(rejection).collect::<Vec<_>>(),
    }))
}
