//! Links what Debian's static shaderc needs and does not name.

use std::{env, path::Path};

fn main() {
    println!("cargo::rerun-if-changed=glsl");
    let triple = format!("{}-linux-gnu", env::var("CARGO_CFG_TARGET_ARCH").unwrap_or_default());
    let is_debian = Path::new("/usr/lib").join(triple).join("libMachineIndependent.a").exists();
    if env::var_os("CARGO_FEATURE_COMPILE").is_some() && is_debian {
        let libraries = "SPIRV glslang MachineIndependent OSDependent OGLCompiler GenericCodeGen HLSL SPIRV-Tools-opt SPIRV-Tools stdc++";
        // Twice, since they call each other in a circle.
        for library in libraries.split(' ').cycle().take(20) {
            println!("cargo::rustc-link-lib={library}");
        }
    }
}
