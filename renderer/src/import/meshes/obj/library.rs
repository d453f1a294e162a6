//! Parses MTL material libraries, and the statements that name them and their images.

use crate::import::meshes::colors::full_scale;
use crate::import::meshes::words::{Words, on_line};
use crate::{Result, Wrap};
use glam::{Vec2, Vec3};

/// A material as a library defines it.
#[derive(Default)]
pub struct Definition {
    pub name: Vec<u8>,
    pub diffuse: Option<Vec3>,
    pub emissive: Option<Vec3>,
    pub shininess: Option<f32>,
    pub opacity: Option<f32>,
    pub transparency: Option<f32>,
    pub roughness: Option<f32>,
    pub metallic: Option<f32>,
    pub diffuse_map: Option<Map>,
    pub emissive_map: Option<Map>,
    pub opacity_map: Option<Map>,
    pub bump_map: Option<Map>,
    pub normal_map: Option<Map>,
    pub roughness_map: Option<Map>,
    pub metallic_map: Option<Map>,
}

#[derive(Default)]
pub struct Library {
    pub definitions: Vec<Definition>,
    /// The name in each statement of a map, whether or not that kind of map is used.
    pub images: Vec<String>,
    /// Why each line that could not be read was passed over.
    pub damage: Vec<String>,
}

impl Library {
    /// `text` is UTF-8, or an older encoding that agrees with ASCII.
    pub fn parse(text: &[u8]) -> Self {
        let mut library = Self::default();
        let mut words = Words::new(text);
        while !words.rest().is_empty() {
            if let Err(error) = library.statement(&mut words) {
                library.damage.push(on_line(u64::from(words.line) + 1, error).to_string());
            }
            words.next_line();
        }
        let colors = library.definitions.iter().filter_map(|it| it.diffuse);
        let channels = colors.flat_map(|color| color.to_array());
        // A fraction shows that the scale runs to 1, however bright some other material is.
        let has_fraction = channels.clone().any(|value| value > 0.0 && value < 1.0);
        let white = if has_fraction { 1.0 } else { full_scale(channels, false) };
        for color in library.definitions.iter_mut().filter_map(|it| it.diffuse.as_mut()) {
            *color /= white;
        }
        library
    }

    fn statement(&mut self, words: &mut Words) -> Result<()> {
        let keyword = words.word().to_ascii_lowercase();
        if keyword == b"newmtl" {
            let name = words.rest_of_line().into();
            self.definitions.push(Definition { name, ..Definition::default() });
            return Ok(());
        }
        let Some(material) = self.definitions.last_mut() else { return Ok(()) };
        if words.peek().is_none() {
            return Ok(());
        }
        let mut map = |words: &mut Words| {
            let map = Map::parse(&String::from_utf8_lossy(words.rest_of_line()))?;
            self.images.push(map.name.clone());
            Some(map)
        };
        match &keyword[..] {
            b"kd" => material.diffuse = Some(color(words)?),
            b"ke" => material.emissive = Some(color(words)?),
            b"ns" => material.shininess = Some(number(words)?),
            b"d" => {
                // A halo is at least this opaque, and more so towards its outline.
                if Words::new(words.rest()).word().eq_ignore_ascii_case(b"-halo") {
                    words.word();
                }
                material.opacity = Some(number(words)?);
            }
            b"tr" => material.transparency = Some(number(words)?),
            b"pr" => material.roughness = Some(number(words)?),
            b"pm" => material.metallic = Some(number(words)?),
            b"map_kd" => material.diffuse_map = map(words),
            b"map_ke" => material.emissive_map = map(words),
            b"map_d" => material.opacity_map = map(words),
            b"bump" | b"map_bump" => material.bump_map = map(words),
            b"norm" | b"map_kn" => material.normal_map = map(words),
            b"map_pr" => material.roughness_map = map(words),
            b"map_pm" => material.metallic_map = map(words),
            [b'm', b'a', b'p', b'_', ..] | b"disp" | b"decal" | b"refl" => _ = map(words),
            _ => {}
        }
        Ok(())
    }
}

fn number(words: &mut Words) -> Result<f32> {
    let number = words.number()? as f32;
    crate::error::ensure!(number.is_finite(), "{number} is not a finite number");
    Ok(number)
}

/// A grey may be one number.
fn color(words: &mut Words) -> Result<Vec3> {
    let red = number(words)?;
    if words.peek().is_none_or(|first| first == b'#') {
        return Ok(Vec3::splat(red));
    }
    Ok(Vec3::new(red, number(words)?, number(words)?))
}

/// An image, and how it is laid on.
pub struct Map {
    pub name: String,
    pub scale: Vec2,
    pub offset: Vec2,
    pub wrap: Wrap,
    pub bump_strength: f32,
    /// Which of red, green, blue and alpha holds a map of one number, if it says.
    pub channel: Option<usize>,
}

/// The options that take one word, which need not be a number.
const WORD_OPTIONS: [&str; 7] =
    ["-blendu", "-blendv", "-cc", "-clamp", "-imfchan", "-type", "-colorspace"];
/// The other options, and how many numbers each may take.
const NUMBER_OPTIONS: [(&str, usize); 7] =
    [("-bm", 1), ("-boost", 1), ("-texres", 1), ("-mm", 2), ("-o", 3), ("-s", 3), ("-t", 3)];

impl Map {
    /// The name may have spaces in it, and options before or after it. `None` if there is no name.
    fn parse(statement: &str) -> Option<Self> {
        let mut map = Self {
            name: String::new(),
            scale: Vec2::ONE,
            offset: Vec2::ZERO,
            wrap: Wrap::Repeat,
            bump_strength: 1.0,
            channel: None,
        };
        // Each word keeps the space that follows it, so that a name keeps its own spacing.
        let mut words = statement.split_inclusive(char::is_whitespace).peekable();
        let ends_in_name = has_extension(statement);
        while let Some(word) = words.next() {
            let is_in_name = !map.name.trim().is_empty() && !has_extension(&map.name);
            if is_in_name && ends_in_name {
                map.name += word;
                continue;
            }
            let option = word.trim().to_ascii_lowercase();
            let most_numbers = NUMBER_OPTIONS.iter().find(|known| known.0 == option).map(|it| it.1);
            let is_unknown_option =
                option.starts_with('-') && map.name.trim().is_empty() && words.peek().is_some();
            if WORD_OPTIONS.contains(&&*option) {
                let value = words.find(|word| !word.trim().is_empty()).unwrap_or_default();
                map.set_word(&option, &value.trim().to_ascii_lowercase());
            } else if most_numbers.is_some() || is_unknown_option {
                let mut numbers = vec![];
                while numbers.len() < most_numbers.unwrap_or(3)
                    && let Some(word) = words.peek()
                {
                    match Words::new(word.as_bytes()).try_number() {
                        Some(number) => numbers.push(number as f32),
                        None if word.trim().is_empty() => {}
                        None => break,
                    }
                    words.next();
                }
                map.set_numbers(&option, &numbers);
            } else if word.starts_with('#') && map.name.contains('.') {
                break;
            } else {
                map.name += word;
            }
        }
        map.name = file_name(&map.name);
        (!map.name.is_empty()).then_some(map)
    }

    fn set_word(&mut self, option: &str, value: &str) {
        match option {
            "-clamp" if value == "on" => self.wrap = Wrap::Clamp,
            "-imfchan" => self.channel = ["r", "g", "b", "m"].iter().position(|it| *it == value),
            _ => {}
        }
    }

    fn set_numbers(&mut self, option: &str, numbers: &[f32]) {
        let targets: &mut [f32] = match option {
            "-s" => self.scale.as_mut(),
            "-o" => self.offset.as_mut(),
            "-bm" => std::slice::from_mut(&mut self.bump_strength),
            _ => &mut [],
        };
        for (target, number) in targets.iter_mut().zip(numbers).filter(|(_, it)| it.is_finite()) {
            *target = *number;
        }
    }
}

/// Whether it ends as the name of an image does.
fn has_extension(text: &str) -> bool {
    text.trim().trim_end_matches('"').rsplit_once('.').is_some_and(|(_, extension)| {
        extension.starts_with(char::is_alphabetic) && extension.chars().all(char::is_alphanumeric)
    })
}

/// Without quotes, or the backslashes that escape its spaces.
fn file_name(text: &str) -> String {
    text.trim().trim_matches('"').replace("\\ ", " ")
}

/// The files of a `mtllib` statement. Spaces both part names and occur in them, so a name ends at ".mtl".
pub fn library_names(statement: &str) -> Vec<String> {
    let mut names = vec![];
    let mut name = String::new();
    for word in statement.split_inclusive(char::is_whitespace) {
        if word.starts_with('#') && (name.trim().is_empty() || name.contains('.')) {
            break;
        }
        name += word;
        if word.trim().trim_end_matches('"').to_ascii_lowercase().ends_with(".mtl") {
            names.push(file_name(&std::mem::take(&mut name)));
        }
    }
    names.extend(Some(file_name(&name)).filter(|name| !name.is_empty()));
    names
}
