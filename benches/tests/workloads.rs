//! Each workload draws the same picture on every tier, and prints its line of JSON.

use ashglow::image;
use ashglow_testkit::{Tolerance, assert_agree, tiers};
use std::process::Command;

#[test]
fn every_workload_agrees_across_the_tiers() {
    let png = concat!(env!("CARGO_TARGET_TMPDIR"), "/workload.png");
    for (workload, _) in workloads::Workload::ALL {
        let mut first = None;
        for tier in tiers() {
            let arguments = [
                workload,
                "--frames",
                "1",
                "--scale",
                "0.05",
                "--variant",
                &tier.to_string(),
                "--png",
                png,
            ];
            let output = Command::new(env!("CARGO_BIN_EXE_ashglow-bench"))
                .args(arguments)
                .env("ASHGLOW_VALIDATION", "1")
                .output()
                .unwrap();
            assert!(
                output.status.success() && output.stderr.is_empty(),
                "{}",
                String::from_utf8_lossy(&output.stderr)
            );
            let line: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            assert!(
                line["peer"] == "ashglow"
                    && line["workload"] == workload
                    && line["first_frame_ms"].is_f64()
            );

            let picture = image::open(png).unwrap().into_rgba8();
            assert!(
                picture.pixels().filter(|pixel| pixel.0[..3] != [0; 3]).count() > 500,
                "{workload} is blank"
            );
            assert_agree(
                first.get_or_insert(picture.clone()),
                &picture,
                Tolerance::of(tier),
                workload,
            );
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_survey_times_every_job_on_every_backend() {
    let display = ashglow_testkit::X11::start();
    let mut command = Command::new(env!("CARGO_BIN_EXE_ashglow-bench"));
    let output = display
        .host(&mut command)
        .args(["--json", "--frames", "2", "--scale", "0.02"])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let rows: Vec<serde_json::Value> = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(rows.len(), 44 * 3);
    assert!(rows.iter().all(|row| row["median_ms"].as_f64() > Some(0.0)
        && row["p99_ms"].as_f64() >= row["median_ms"].as_f64()));
}
