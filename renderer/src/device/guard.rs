//! Tries each API in a child process first, so that a driver which crashes or hangs at start takes
//! only the child with it.

use super::{Chooser, fingerprint};
use crate::{Api, BackendChoice, Options, Power};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{env, fs, time::Duration};

/// Set for the child, to the backend and the power preference that it is to try.
const PROBE: &str = "ASHGLOW_PROBE";
const SURVIVED: &str = "ashglow: the driver survived";
/// A cold start of a healthy driver can take a few seconds, and a user will wait about ten.
const PATIENCE: Duration = Duration::from_secs(6);
const HUNG: &str = "the driver hung";
/// The machine may only have been busy, so a driver that hung gets another chance after this.
const HANG_MEMORY: Duration = Duration::from_secs(24 * 60 * 60);
const POWERS: [Power; 3] = [Power::System, Power::Low, Power::High];

static ENABLED: AtomicBool = AtomicBool::new(false);

/// Protects the app from drivers that crash or hang at start. Make it the first line of `main`.
///
/// Before a renderer loads an API, it then runs this program again to try that API, and in that
/// child this call never returns. The verdict is kept on disk until the installed drivers change,
/// so later starts run no child. A hang is remembered for a day.
///
/// ```no_run
/// ashglow::guard_drivers();
/// let renderer = ashglow::Renderer::new()?;
/// # Ok::<(), ashglow::Error>(())
/// ```
pub fn guard_drivers() {
    let Ok(request) = env::var(PROBE) else { return ENABLED.store(true, Relaxed) };
    let (backend, power) = request.split_once(' ').unwrap_or_default();
    let power = POWERS.into_iter().find(|it| format!("{it:?}") == power).unwrap_or_default();
    // An error is no danger: the parent will meet it too, and report it.
    let opened =
        Chooser::new(Options { backend: backend.parse().ok(), power, ..Options::default() })
            .and_then(|mut it| it.open(None));
    // The parent may unload a device that it has tried, so that must be survived as well.
    drop(opened);
    _ = writeln!(io::stdout(), "\n{SURVIVED}");
    std::process::exit(0)
}

/// The verdicts of one renderer, so that it probes once even if none can be written down.
#[derive(Default)]
pub struct Guard(Vec<(BackendChoice, Option<String>)>);

impl Guard {
    /// Why `api` must not be loaded, if it must not.
    pub fn objection(&mut self, api: Api, options: &Options) -> Option<String> {
        if !ENABLED.load(Relaxed) {
            return None;
        }
        let backend = options.backend.unwrap_or_default().tier_on(api);
        if let Some((_, known)) = self.0.iter().find(|(known, _)| *known == backend) {
            return known.clone();
        }
        let verdict = verdict(backend, options);
        self.0.push((backend, verdict.clone()));
        verdict
    }

    /// Forgets every verdict that this renderer went by. With nothing else to fall back on, a second
    /// chance costs nothing, and the machine may only have been busy.
    pub fn forgive(&mut self, options: &Options) {
        for (backend, _) in self.0.drain(..).filter(|(_, objection)| objection.is_some()) {
            verdict_file(backend, options).inspect(|file| _ = fs::remove_file(file));
        }
    }
}

/// One file for each way of starting, so that two apps with different settings do not take turns.
fn verdict_file(backend: BackendChoice, options: &Options) -> Option<PathBuf> {
    let mut hasher = DefaultHasher::new();
    (&options.device, options.power as u8, fingerprint::settings()).hash(&mut hasher);
    Some(options.cache_folder.as_ref()?.join(format!("verdict-{backend}-{:016x}", hasher.finish())))
}

/// The file holds the drivers' fingerprint on one line, and then any objection.
fn verdict(backend: BackendChoice, options: &Options) -> Option<String> {
    let (file, heading) =
        (verdict_file(backend, options), format!("{:016x}\n", fingerprint::installed_drivers()));
    let stored = file
        .as_ref()
        .and_then(|file| Some(fs::read_to_string(file).ok()?.strip_prefix(&heading)?.to_owned()));
    let age = file.as_ref().and_then(|file| file.metadata().ok()?.modified().ok()?.elapsed().ok());
    let is_stale = |objection: &String| objection.starts_with(HUNG) && age > Some(HANG_MEMORY);
    let objection = match stored.filter(|objection| !is_stale(objection)) {
        Some(objection) => objection,
        None => {
            let objection = probe(backend, options)
                .inspect_err(|error| tracing::warn!("cannot probe {backend}: {error}"))
                .ok()?;
            if let Some(Err(error)) =
                file.as_ref().map(|file| write_whole(file, &(heading + &objection)))
            {
                tracing::debug!("cannot keep the verdict on {backend}: {error}");
            }
            objection
        }
    };
    let advice = file
        .filter(|file| file.exists())
        .map(|file| format!(" (delete {} to try again)", file.display()));
    (!objection.is_empty()).then(|| objection + &advice.unwrap_or_default())
}

fn write_whole(file: &Path, text: &str) -> io::Result<()> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(text.as_bytes())?;
    Ok(draft.persist(file).map(drop)?)
}

/// The objection to a backend, which is empty if the child lived.
fn probe(backend: BackendChoice, options: &Options) -> io::Result<String> {
    let mut command = Command::new(env::current_exe()?);
    command.env(PROBE, format!("{backend} {:?}", options.power)).env_remove("ASHGLOW_VALIDATION");
    command.envs(options.device.iter().map(|name| ("ASHGLOW_DEVICE", name)));
    command.envs(options.cache_folder.iter().map(|folder| ("ASHGLOW_CACHE", folder)));
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;

    let (sender, survived) = mpsc::channel();
    let output = child.stdout.take().map(BufReader::new);
    std::thread::spawn(move || {
        if output
            .into_iter()
            .flat_map(|output| output.split(b'\n'))
            .map_while(Result::ok)
            .any(|line| line == SURVIVED.as_bytes())
        {
            _ = sender.send(());
        }
    });
    let answer = survived.recv_timeout(PATIENCE);
    _ = child.kill();
    Ok(match answer {
        Err(RecvTimeoutError::Disconnected) => {
            format!("the driver crashed while starting ({})", child.wait()?)
        }
        _ => {
            // A process that is stuck in the kernel outlives the signal, so it is not waited for here.
            std::thread::spawn(move || child.wait());
            answer
                .map_or(format!("{HUNG} for {} seconds while starting", PATIENCE.as_secs()), |()| {
                    String::new()
                })
        }
    })
}
