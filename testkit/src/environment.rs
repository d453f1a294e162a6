//! Other machines, made out of this one: old, strict, missing and faulty drivers. A driver reads its
//! environment once, so each of these applies to a child process.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

/// Environment variables for a child process.
#[derive(Clone, Default)]
pub struct Machine(Vec<(&'static str, OsString)>);

/// Builds the stand-in drivers from `testkit/drivers`, once, beside the test programs.
fn stand_ins() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let folder = env::current_exe().unwrap().with_file_name("stand-ins");
        let place = |name: &str, write: &dyn Fn(&Path)| {
            // Renamed into place, since another test program may be using the last copy.
            let (path, draft) = (folder.join(name), folder.join(format!("{name}.{}", std::process::id())));
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            write(&draft);
            fs::rename(draft, path).unwrap();
        };
        for (source, library) in [("stub_icd.c", "stub.so"), ("fault_layer.c", "layers/fault.so"), ("egl_shim.c", "egl/libEGL.so.1")] {
            let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("drivers").join(source);
            place(library, &|out| assert!(Command::new("cc").args(["-shared", "-fPIC", "-Wl,-z,nodelete", "-o"]).args([out, &source]).status().unwrap().success()));
        }
        let layer = r#"{"file_format_version": "1.1.0", "layer": {
            "name": "VK_LAYER_ASHGLOW_fault", "type": "GLOBAL", "library_path": "./fault.so", "description": "",
            "api_version": "1.3.0", "implementation_version": "1",
            "functions": {"vkGetInstanceProcAddr": "fault_instance_proc", "vkGetDeviceProcAddr": "fault_device_proc"}}}"#;
        for (name, text) in [("layers/fault.json", layer), ("no-loader/libvulkan.so.1", "")] {
            place(name, &|out| fs::write(out, text).unwrap());
        }
        folder
    })
}

fn angle_folder() -> PathBuf {
    env::var_os("ASHGLOW_ANGLE")
        .expect("ASHGLOW_ANGLE names the folder that scripts/fetch-angle fills")
        .into()
}

impl Machine {
    /// With this variable as well.
    pub fn with(mut self, name: &'static str, value: impl AsRef<OsStr>) -> Self {
        self.0.push((name, value.as_ref().into()));
        self
    }

    /// Makes `command` run on this machine.
    pub fn host<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        command.envs(self.0.iter().cloned())
    }

    /// With only the Vulkan driver of this manifest.
    pub fn vulkan_driver(self, manifest: impl AsRef<OsStr>) -> Self {
        self.with("VK_ICD_FILENAMES", &manifest).with("VK_DRIVER_FILES", &manifest)
    }

    /// With a Vulkan loader but no driver.
    pub fn no_vulkan(self) -> Self {
        self.vulkan_driver("/nonexistent.json")
    }

    /// With no Vulkan loader.
    pub fn no_vulkan_loader(self) -> Self {
        self.with("LD_LIBRARY_PATH", stand_ins().join("no-loader"))
    }

    /// With no EGL driver.
    pub fn no_gl(self) -> Self {
        self.with("__EGL_VENDOR_LIBRARY_FILENAMES", "/nonexistent")
    }

    /// With a Vulkan driver that does `crash` or `hang`, whose manifest and log are in `folder`.
    pub fn stub_vulkan(self, failure: &str, folder: &Path) -> Self {
        let manifest = r#"{"file_format_version": "1.0.0", "ICD": {"library_path": "./stub.so", "api_version": "1.0.0"}}"#;
        fs::write(folder.join("stub.json"), manifest).unwrap();
        fs::copy(stand_ins().join("stub.so"), folder.join("stub.so")).unwrap();
        self.vulkan_driver(folder.join("stub.json"))
            .with("STUB_ICD", failure)
            .with("STUB_ICD_LOG", folder.join("log"))
    }

    /// With one of the faults of `fault_layer.c`, below the validation layer so that it sees them.
    pub fn vulkan_fault(self, fault: &str) -> Self {
        let layers =
            format!("{}:/usr/share/vulkan/explicit_layer.d", stand_ins().join("layers").display());
        self.with("VK_LAYER_PATH", layers)
            .with("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation:VK_LAYER_ASHGLOW_fault")
            .with("FAULT", fault)
    }

    /// With Mesa's EGL behind `egl_shim.c` in this mode.
    pub fn gl_shim(self, mode: &str) -> Self {
        let real = format!("/usr/lib/{}-linux-gnu/libEGL.so.1", env::consts::ARCH);
        self.with("LD_LIBRARY_PATH", stand_ins().join("egl"))
            .with("REAL_EGL", real)
            .with("SHIM", mode)
    }

    /// With Mesa held to this version of ES.
    pub fn mesa_es(self, version: &str) -> Self {
        self.with("MESA_GLES_VERSION_OVERRIDE", version)
    }

    /// With desktop GL alone, held to this version.
    pub fn mesa_gl(self, version: &str, glsl: &str) -> Self {
        self.gl_shim("desktop")
            .with("MESA_GL_VERSION_OVERRIDE", version)
            .with("MESA_GLSL_VERSION_OVERRIDE", glsl)
    }

    /// With all the extensions that Mesa will hide, hidden.
    pub fn no_extensions(self) -> Self {
        let timeless = "-GL_OES_standard_derivatives -GL_OES_texture_float -GL_OES_texture_half_float -GL_EXT_texture_rg -GL_EXT_map_buffer_range";
        self.with("MESA_EXTENSION_MAX_YEAR", "1990").with("MESA_EXTENSION_OVERRIDE", timeless)
    }

    /// With ANGLE's strict ES 2.0, on SwiftShader, as its GL.
    pub fn strict_angle(self) -> Self {
        let libraries = env::join_paths([stand_ins().join("egl"), angle_folder()]).unwrap();
        let shimmed = self
            .with("LD_LIBRARY_PATH", libraries)
            .with("REAL_EGL", angle_folder().join("libEGL.so"));
        shimmed.with("SHIM", "strict").with("ANGLE_DEFAULT_PLATFORM", "swiftshader")
    }

    /// With SwiftShader as its Vulkan.
    pub fn swiftshader(self) -> Self {
        self.vulkan_driver(angle_folder().join("vk_swiftshader_icd.json"))
    }

    /// Runs this test program's tests that match `arguments` on this machine, and fails if they do.
    #[track_caller]
    pub fn run_tests(&self, arguments: &[&str]) {
        let mut command = Command::new(env::current_exe().unwrap());
        let output = self.host(&mut command).args(arguments).env(CHILD, "1").output().unwrap();
        let printed =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(
            output.status.success() && !printed.contains(" 0 passed"),
            "{printed}\n{}",
            output.status
        );
        printed
            .lines()
            .filter(|line| line.starts_with("measured"))
            .for_each(|line| println!("{line}"));
    }

    /// Runs `test`, which is the rest of the calling test, alone in a process on this machine.
    #[track_caller]
    pub fn run(&self, test: impl FnOnce()) {
        match env::var_os(CHILD) {
            Some(_) => test(),
            None => self.run_tests(&[
                "--exact",
                std::thread::current().name().unwrap(),
                "--include-ignored",
                "--nocapture",
            ]),
        }
    }
}

const CHILD: &str = "ASHGLOW_TEST_CHILD";

/// What this process, with its drivers, has taken from `malloc` and not given back. Unlike resident
/// memory, it does not swing with the heap's fragmentation.
pub fn allocated_megabytes() -> f64 {
    // SAFETY: it has no conditions.
    let heap = unsafe { libc::mallinfo2() };
    (heap.uordblks + heap.hblkhd) as f64 / 1e6
}
