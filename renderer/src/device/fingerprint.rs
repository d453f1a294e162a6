//! Tells when the installed drivers have changed, without loading any. It errs towards "changed",
//! which costs only one more probe.

use etcetera::{BaseStrategy, choose_base_strategy};
use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The environment variables that loaders and drivers read start with one of these.
const PREFIXES: [&str; 12] = [
    "VK_",
    "__EGL",
    "__GL",
    "__NV",
    "EGL_",
    "MESA_",
    "GALLIUM_",
    "LIBGL_",
    "ANGLE_",
    "DRI_PRIME",
    "LD_",
    "DYLD_",
];

/// Variables that name manifests, or folders of manifests or libraries.
const PATH_LISTS: [&str; 7] = [
    "VK_ICD_FILENAMES",
    "VK_DRIVER_FILES",
    "VK_ADD_DRIVER_FILES",
    "__EGL_VENDOR_LIBRARY_FILENAMES",
    "__EGL_VENDOR_LIBRARY_DIRS",
    "LIBGL_DRIVERS_PATH",
    "LD_LIBRARY_PATH",
];

/// The settings that steer loaders and drivers.
pub fn settings() -> Vec<(OsString, OsString)> {
    let steers = |name: &OsString| {
        PREFIXES.iter().any(|prefix| name.as_encoded_bytes().starts_with(prefix.as_bytes()))
    };
    let mut settings: Vec<_> = env::vars_os().filter(|(name, _)| steers(name)).collect();
    settings.sort();
    settings
}

pub fn installed_drivers() -> u64 {
    let mut hasher = DefaultHasher::new();
    env!("CARGO_PKG_VERSION").hash(&mut hasher);
    for place in places() {
        stamp(&place, &mut hasher);
        let mut manifests: Vec<_> = fs::read_dir(&place)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .chain([place])
            .collect();
        manifests.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
        manifests.sort();
        for manifest in manifests {
            stamp(&manifest, &mut hasher);
            library_of(&manifest).inspect(|library| stamp(library, &mut hasher));
        }
    }
    system(&mut hasher);
    hasher.finish()
}

fn stamp(path: &Path, hasher: &mut impl Hasher) {
    (path, fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok()))).hash(hasher);
}

fn library_of(manifest: &Path) -> Option<PathBuf> {
    let document: serde_json::Value = serde_json::from_slice(&fs::read(manifest).ok()?).ok()?;
    let library = ["ICD", "layer"].iter().find_map(|key| document[key]["library_path"].as_str())?;
    Some(manifest.parent()?.join(library))
}

/// Where the loaders look for manifests.
fn places() -> Vec<PathBuf> {
    let listed =
        |name: &str| env::var_os(name).map_or(vec![], |list| env::split_paths(&list).collect());
    let mut roots: Vec<PathBuf> =
        ["/etc", "/etc/xdg", "/usr/share", "/usr/local/share", "/usr/local/etc"]
            .map(Into::into)
            .into();
    roots.extend(
        choose_base_strategy()
            .into_iter()
            .flat_map(|it| [it.config_dir(), it.data_dir()])
            .chain(listed("XDG_DATA_DIRS")),
    );
    let kinds = ["vulkan/icd.d", "vulkan/implicit_layer.d", "glvnd/egl_vendor.d"];
    let mut places: Vec<_> =
        roots.iter().flat_map(|root| kinds.map(|kind| root.join(kind))).collect();
    places.extend(PATH_LISTS.into_iter().flat_map(listed));
    // A desktop session and a shell list the same folders in different orders.
    places.retain(|place| place.exists());
    places.sort();
    places.dedup();
    places
}

/// What changes when a driver arrives with no new manifest, or when the hardware does.
fn system(hasher: &mut impl Hasher) {
    if let Some(windows) = env::var_os("SystemRoot") {
        for place in [
            "System32/DriverStore/FileRepository",
            "System32/vulkan-1.dll",
            "System32/opengl32.dll",
        ] {
            stamp(&Path::new(&windows).join(place), hasher);
        }
    }
    for place in ["/etc/ld.so.cache", "/System/Library/CoreServices/SystemVersion.plist"] {
        stamp(Path::new(place), hasher);
    }
    // The cards by their numbers in sysfs: asking the cards themselves would wake a sleeping one.
    let cards = (0..4).map(|card| format!("/sys/class/drm/card{card}/device/modalias"));
    for file in cards.chain(["/proc/sys/kernel/osrelease".into()]) {
        fs::read(file).ok().hash(hasher);
    }
}
