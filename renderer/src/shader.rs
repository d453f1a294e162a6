use crate::error::ensure;
use crate::shared::{Revision, Shared};
use crate::{Error, Result, Texture, files};
use ashglow_backend::Code;
use ashglow_backend::shaders::{Bundle, Interface};
use image::{Rgba, RgbaImage};
use parking_lot::Mutex;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

/// A material or a full-screen pass of the app's own, with values for its parameters. Clones share the code.
///
/// The driver runs that code unchecked, so load only what you would trust as a program.
///
/// ```no_run
/// use ashglow::{Color, Material, Shader};
///
/// let stripes = Shader::load("stripes.shader")?.with("count", [12.0])?;
/// let awning = Material::lit(Color::WHITE).with_shader(&stripes);
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shader {
    compiled: Shared<Compiled>,
    /// By name, since a reload may change their order.
    values: Vec<(Arc<str>, [f32; 4])>,
    textures: Vec<(Arc<str>, Texture)>,
}

struct Compiled {
    code: Code,
    /// With what was last read from it, whether that was good or not.
    file: Option<(PathBuf, Mutex<Vec<u8>>)>,
}

/// What a texture that has not been set shows.
static WHITE: LazyLock<Texture> =
    LazyLock::new(|| Texture::new(RgbaImage::from_pixel(1, 1, Rgba([255; 4]))));

fn code_of(bytes: &[u8], path: &Path) -> Result<Code> {
    #[cfg(feature = "shader-compiler")]
    if !Bundle::is_signed(bytes) {
        let bundle = ashglow_backend::shaders::compile::Compiler::new()
            .and_then(|compiler| compiler.bundle(&path.to_string_lossy(), &files::text(bytes)));
        // Each line of the compiler's message names the file.
        return bundle.map(|it| Code(it.into())).map_err(|error| Error::Invalid(error.to_string()));
    }
    crate::error::in_file(path, || bundled(bytes))
}

fn bundled(bytes: &[u8]) -> Result<Code> {
    Bundle::decode(bytes).map(|it| Code(it.into())).map_err(|cause| Error::Invalid(cause.into()))
}

fn set<T>(list: &mut Vec<(Arc<str>, T)>, name: &str, value: T) {
    match list.iter_mut().find(|known| *known.0 == *name) {
        Some(known) => known.1 = value,
        None => list.push((name.into(), value)),
    }
}

impl Shader {
    fn of(compiled: Compiled) -> Self {
        Self { compiled: Shared::new(compiled), values: vec![], textures: vec![] }
    }

    /// Reads a bundle from `ashglow shader build` or, with the `shader-compiler` feature, GLSL too.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let (path, bytes) = (path.as_ref(), files::read_named(path.as_ref())?);
        Ok(Self::of(Compiled {
            code: code_of(&bytes, path)?,
            file: Some((path.into(), bytes.into())),
        }))
    }

    /// Takes the contents of a bundle, as from `include_bytes!`.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        Ok(Self::of(Compiled { code: bundled(bytes)?, file: None }))
    }

    /// The contents of its bundle.
    pub fn encode(&self) -> Vec<u8> {
        self.code().0.encode()
    }

    /// Reads its file again, for every clone, and says whether it had changed. Call it each frame while you
    /// work on the file. A mistake there is an error once, and the last good code stays in use.
    pub fn reload(&self) -> Result<bool> {
        let code = {
            let compiled = self.compiled.read();
            let Some((path, last)) = &compiled.file else { return Ok(false) };
            let bytes = files::read_named(path)?;
            if std::mem::replace(&mut *last.lock(), bytes.clone()) == bytes {
                return Ok(false);
            }
            let code = code_of(&bytes, path)?;
            ensure!(
                code.0.interface.is_pass == compiled.code.0.interface.is_pass,
                "{}: a material cannot become a pass, nor a pass a material",
                path.display()
            );
            code
        };
        self.compiled.edit(|compiled, _| compiled.code = code);
        Ok(true)
    }

    /// Sets a `uniform` number or vector. Any glam vector will do for `value`, as will an array.
    pub fn set<const N: usize>(&mut self, name: &str, value: impl Into<[f32; N]>) -> Result<()> {
        let (code, value) = (self.code(), value.into());
        let Interface { parameters, .. } = &code.0.interface;
        let width =
            parameters.iter().find(|it| it.name == name).map(|it| it.width).ok_or_else(|| {
                let names: Vec<_> = parameters.iter().map(|it| &it.name).collect();
                Error::Invalid(format!("the shader has no parameter {name:?}; it has {names:?}"))
            })?;
        ensure!(width == N, "the parameter {name:?} takes {width} numbers, not {N}");
        set(
            &mut self.values,
            name,
            std::array::from_fn(|index| value.get(index).copied().unwrap_or_default()),
        );
        Ok(())
    }

    /// A copy with that [`set`](Self::set).
    pub fn with<const N: usize>(&self, name: &str, value: impl Into<[f32; N]>) -> Result<Self> {
        let mut copy = self.clone();
        copy.set(name, value).map(|()| copy)
    }

    /// A copy with this for a `uniform sampler2D`. Its texels arrive as they are stored, with nothing decoded.
    pub fn with_texture(&self, name: &str, texture: &Texture) -> Result<Self> {
        let (mut copy, code) = (self.clone(), self.code());
        let names = &code.0.interface.textures;
        ensure!(
            names.iter().any(|it| it == name),
            "the shader has no texture {name:?}; it has {names:?}"
        );
        set(&mut copy.textures, name, texture.clone());
        Ok(copy)
    }

    pub(crate) fn code(&self) -> Code {
        self.compiled.read().code.clone()
    }

    /// In the order that `code` takes them.
    pub(crate) fn parameters(&self, code: &Code) -> impl Iterator<Item = [f32; 4]> {
        code.0.interface.parameters.iter().map(|parameter| {
            self.values
                .iter()
                .find(|it| *it.0 == parameter.name)
                .map_or(parameter.default, |it| it.1)
        })
    }

    /// Likewise.
    pub(crate) fn textures<'a>(&'a self, code: &Code) -> impl Iterator<Item = &'a Texture> {
        let texture = |name: &String| {
            self.textures.iter().find(|it| *it.0 == *name).map_or(&*WHITE, |it| &it.1)
        };
        code.0.interface.textures.iter().map(texture)
    }

    pub(crate) fn revision(&self) -> Revision {
        self.textures.iter().map(|it| it.1.revision()).fold(self.compiled.read().revision, Ord::max)
    }
}
