//! Every job on every backend of this machine.

use crate::extras::{self, Job};
use crate::{Subject, open, window};
use ashglow::{BackendChoice, RenderTarget, Renderer, Result};
use serde_json::json;
use std::time::{Duration, Instant};
use workloads::{HEIGHT, Scene, WIDTH, Workload};

const WARM_UP_FRAMES: usize = 8;
/// A slow device gets fewer frames, so that the whole survey takes a few minutes.
const PATIENCE: Duration = Duration::from_secs(2);

/// Times every job on every backend that works here.
#[derive(clap::Parser)]
#[command(
    name = "ashglow-bench",
    after_help = "To time one workload as its peers are timed:\n  ashglow-bench WORKLOAD [--frames N] [--scale K] [--png FILE] [--variant vulkan|gl|gles2]"
)]
pub struct Survey {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// The most frames to time in each job
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// Multiply the size of each job
    #[arg(long, value_name = "K", default_value_t = 1.0)]
    scale: f32,
    /// Only jobs whose name contains this
    #[arg(long, value_name = "NAME", default_value = "")]
    only: String,
    /// Only this backend
    #[arg(long)]
    variant: Option<BackendChoice>,
    /// Be the child process of the `window` job
    #[arg(long, hide = true)]
    present: bool,
}

impl Survey {
    pub fn run(&self) -> Result<()> {
        if self.present {
            return window::present(self.variant, self.frames as usize);
        }
        let standard = Workload::ALL.map(|(name, _)| name).into_iter();
        let names = standard
            .chain(extras::ALL.iter().map(|extra| extra.0))
            .chain([window::NAME])
            .filter(|name| name.contains(&self.only));
        let (mut rows, mut refusal) = (vec![], None);
        for tier in self.variant.map_or(BackendChoice::TIERS.into(), |tier| vec![tier]) {
            let mut renderer = match open(Some(tier)) {
                Ok(renderer) => renderer,
                Err(error) => {
                    eprintln!("{tier}: {error}");
                    refusal = Some(error);
                    continue;
                }
            };
            let device = renderer.report().device.name.clone();
            for name in names.clone() {
                eprintln!("{tier} on {device}: {name}");
                let times = match name {
                    window::NAME => {
                        window::time_in_child(tier, WARM_UP_FRAMES + self.frames as usize)
                    }
                    _ => Some(self.time(&mut renderer, self.job(name)?)?),
                };
                let Some(mut times) = times.filter(|times| times.len() > WARM_UP_FRAMES) else {
                    continue;
                };
                times.drain(..WARM_UP_FRAMES);
                times.sort();
                let [median, slow] =
                    [50, 99].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1e3);
                rows.push((name, tier.to_string(), device.clone(), times.len(), median, slow));
            }
        }
        if let Some(error) = refusal.filter(|_| rows.is_empty()) {
            return Err(error);
        }
        rows.sort_by_key(|row| names.clone().position(|name| name == row.0));

        if self.json {
            let rows = rows.iter().map(|(name, tier, device, frames, median, slow)| {
                json!({ "workload": name, "backend": tier, "device": device, "frames": frames, "median_ms": median, "p99_ms": slow })
            });
            println!("{}", json!(rows.collect::<Vec<_>>()));
        } else {
            println!(
                "{:<19}{:<9}{:>7}{:>11}{:>11}",
                "job", "backend", "frames", "median ms", "99th ms"
            );
            for (name, tier, _, frames, median, slow) in rows {
                println!("{name:<19}{tier:<9}{frames:>7}{median:>11.3}{slow:>11.3}");
            }
        }
        Ok(())
    }

    fn job(&self, name: &str) -> Result<Job> {
        if let Some((_, size, build)) = extras::ALL.iter().find(|extra| extra.0 == name) {
            return build(((*size as f32 * self.scale) as usize).max(1));
        }
        let workload =
            Workload::ALL.into_iter().find(|it| it.0 == name).map_or(Workload::Static, |it| it.1);
        let mut scene = Scene::new(workload, self.scale);
        let mut subject = Subject::new(&scene)?;
        Ok(Box::new(move |renderer, target, number| {
            scene.seek(number as u32);
            subject.draw(renderer, target, &scene)
        }))
    }

    /// Of every frame, those that warm up too. Each includes the wait for the device.
    fn time(&self, renderer: &mut Renderer, mut job: Job) -> Result<Vec<Duration>> {
        let (target, mut times, mut spent) =
            (RenderTarget::new([WIDTH, HEIGHT]), vec![], Duration::ZERO);
        for number in 0..WARM_UP_FRAMES + self.frames as usize {
            let start = Instant::now();
            job(renderer, &target, number)?;
            renderer.wait()?;
            times.push(start.elapsed());
            if number >= WARM_UP_FRAMES {
                spent += start.elapsed();
            }
            if spent > PATIENCE {
                break;
            }
        }
        Ok(times)
    }
}
