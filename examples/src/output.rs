//! Where commands write. None may write over a file that it reads, or that one of those refers to.

use crate::terminal;
use anyhow::{Context, Result, ensure};
use ashglow::image::{ImageFormat, RgbaImage};
use std::collections::HashSet;
use std::fs::File;
use std::io::{Cursor, Read, Seek, Write};
use std::path::{Path, PathBuf};

/// The files that a command must leave alone, by their real paths.
#[derive(Default)]
pub struct Inputs(HashSet<PathBuf>);

impl Inputs {
    pub fn add(&mut self, files: impl IntoIterator<Item = impl AsRef<Path>>) -> &mut Self {
        self.0.extend(files.into_iter().filter_map(|file| file.as_ref().canonicalize().ok()));
        self
    }

    pub fn contains(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|real| self.0.contains(&real))
    }

    pub fn check(&self, output: &Path) -> Result<()> {
        ensure!(
            !self.contains(output),
            "cannot write {}: it is an input, or an input refers to it",
            output.display()
        );
        Ok(())
    }
}

/// So that a slip such as `-o model.glb` does not write over the model.
pub fn check_is_png(path: &Path) -> Result<()> {
    let is_png = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    ensure!(is_png, "cannot write {}: the picture is a PNG, so name it .png", path.display());
    Ok(())
}

fn encode(image: &RgbaImage) -> Result<Vec<u8>> {
    let mut png = vec![];
    image.write_to(&mut Cursor::new(&mut png), ImageFormat::Png)?;
    Ok(png)
}

pub fn write(path: &Path, contents: &[u8]) -> Result<()> {
    ashglow::write_file(path, contents).context("cannot write")
}

pub fn save(image: &RgbaImage, path: &Path) -> Result<()> {
    write(path, &encode(image)?)
}

/// `stem.extension`, `stem-2.extension`, and so on.
fn numbered_names(stem: &str, extension: &str) -> impl Iterator<Item = String> {
    (1..).map(move |number| match number {
        1 => format!("{stem}.{extension}"),
        _ => format!("{stem}-{number}.{extension}"),
    })
}

/// A name in the current folder that no file has yet, since an earlier one may be worth keeping.
pub fn unused_name(stem: &str, extension: &str) -> String {
    numbered_names(stem, extension).find(|name| !Path::new(name).exists()).unwrap_or_default()
}

/// Pictures that go into one folder, each named after its subject. Those that would have one name are numbered.
///
/// A subject may refer to the file that an earlier one's picture is named for. So a picture that would
/// replace a file is held back until every subject has been read.
pub struct Folder<'a> {
    path: &'a Path,
    /// By subject: its stem, and the name for its picture.
    names: Vec<(String, String)>,
    /// In lower case, since some file systems ignore it.
    taken: HashSet<String>,
    /// Each subject that is held back, with the length of its PNG in `spool`.
    held: Vec<(usize, usize)>,
    spool: Option<File>,
}

impl<'a> Folder<'a> {
    pub fn new(path: &'a Path, subjects: &[PathBuf], inputs: &Inputs) -> Result<Self> {
        let is_png = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
        ensure!(
            !is_png || path.is_dir(),
            "{} pictures cannot all be {}: give -o a folder",
            subjects.len(),
            path.display()
        );
        std::fs::create_dir_all(path)
            .with_context(|| format!("cannot make the folder {}", path.display()))?;
        let mut folder =
            Self { path, names: vec![], taken: HashSet::new(), held: vec![], spool: None };
        for subject in subjects {
            let stem = subject.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let name = folder.take_name(&stem, |path| !inputs.contains(path));
            folder.names.push((stem, name));
        }
        Ok(folder)
    }

    fn take_name(&mut self, stem: &str, is_free: impl Fn(&Path) -> bool) -> String {
        let mut names = numbered_names(stem, "png");
        let name = names
            .find(|name| is_free(&self.path.join(name)) && self.taken.insert(name.to_lowercase()));
        name.unwrap_or_default()
    }

    pub fn add(&mut self, subject: usize, image: &RgbaImage) -> Result<()> {
        let path = self.path.join(&self.names[subject].1);
        let png = encode(image)?;
        if !path.exists() {
            return write(&path, &png);
        }
        let spool = match &mut self.spool {
            Some(spool) => spool,
            none => none.insert(tempfile::tempfile_in(self.path)?),
        };
        let end = self.held.iter().map(|(_, length)| *length as u64).sum();
        // An earlier write may have failed half way.
        spool.seek(std::io::SeekFrom::Start(end))?;
        spool.write_all(&png).with_context(|| format!("cannot write {}", path.display()))?;
        self.held.push((subject, png.len()));
        Ok(())
    }

    /// Writes what was held back. With no `inputs`, some file was not read, and may refer to any other.
    pub fn finish(mut self, inputs: Option<&Inputs>) -> Result<()> {
        let Some(mut spool) = self.spool.take() else { return Ok(()) };
        spool.rewind()?;
        let is_free = |path: &Path| inputs.map_or(!path.exists(), |inputs| !inputs.contains(path));
        for (subject, length) in std::mem::take(&mut self.held) {
            let (stem, mut name) = self.names[subject].clone();
            if !is_free(&self.path.join(&name)) {
                let other = self.take_name(&stem, is_free);
                let reason = if inputs.is_some() {
                    "an input refers"
                } else {
                    "a file that was not read may refer"
                };
                terminal::complain(format_args!(
                    "warning: {reason} to {name}, so the picture is {other}"
                ));
                name = other;
            }
            let mut png = vec![0; length];
            spool.read_exact(&mut png)?;
            write(&self.path.join(name), &png)?;
        }
        Ok(())
    }
}
