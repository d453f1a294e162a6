//! MTL material libraries.

use super::statements::{numbers, statements, unfolded};
use crate::color::to_byte;
use crate::error::ensure;
use crate::import::assets::{Assets, Conversion, Wanted};
use crate::picture::{self, ImageUse};
use crate::{Color, Error, Material, Result, Sampler, Texture, UvMapping, Wrap};
use glam::{Vec2, Vec3};
use image::{Pixel, Rgba, RgbaImage};
use rustc_hash::{FxHashMap, FxHashSet};

const NUMBERS: [&str; 7] = ["Kd", "Ke", "Ns", "d", "Tr", "Pr", "Pm"];
const NAMES: [&str; 7] = ["newmtl", "map_Kd", "map_Ke", "map_Bump", "bump", "norm", "map_d"];

/// The materials of these `mtllib` statements, by name. A library that cannot be read is a warning.
pub fn read(libraries: &[&str], assets: &mut Assets) -> FxHashMap<String, Material> {
    let (mut materials, mut seen) = (FxHashMap::default(), FxHashSet::default());
    for &statement in libraries.iter().filter(|&&it| seen.insert(it)) {
        // It is one name with spaces in it, unless it looks like several.
        let words = statement.split_whitespace();
        let is_list = words.clone().all(|word| word.to_ascii_lowercase().ends_with(".mtl"));
        for name in if is_list { words.collect() } else { vec![statement.trim_matches('"')] } {
            let folder = &name[..name.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
            match assets.fetch(name, Wanted::Asset).and_then(|bytes| parse(&bytes)) {
                Ok(sources) => {
                    let mut library = Library { folder, textures: FxHashMap::default(), assets };
                    materials
                        .extend(sources.iter().map(|it| (it.name.clone(), library.material(it))));
                }
                Err(cause) => {
                    assets.warn(format!("the materials in {name:?} were left out: {cause}"))
                }
            }
        }
    }
    assets.materials.extend(materials.values().cloned());
    materials
}

fn parse(bytes: &[u8]) -> Result<Vec<tobj::Material>> {
    let mut text = String::new();
    for (keyword, rest) in statements(&unfolded(bytes)).filter(|(_, rest)| !rest.is_empty()) {
        let spelling = |known: [&'static str; 7]| {
            known.into_iter().find(|it| it.eq_ignore_ascii_case(&keyword))
        };
        text.extend(spelling(NAMES).map(|keyword| format!("{keyword} {rest}\n")));
        // A colour may be one number.
        let values: Vec<_> =
            numbers(rest).cycle().take(if keyword.starts_with('k') { 3 } else { 1 }).collect();
        text.extend(spelling(NUMBERS).map(|keyword| format!("{keyword} {}\n", values.join(" "))));
    }
    let (materials, places) = tobj::load_mtl_buf(&mut text.as_bytes())
        .map_err(|error| Error::Invalid(error.to_string()))?;
    let is_ambiguous = |(place, it): (usize, &tobj::Material)| {
        it.name.contains(char::REPLACEMENT_CHARACTER) && places.get(&it.name) != Some(&place)
    };
    ensure!(
        !materials.iter().enumerate().any(is_ambiguous),
        "their names are not UTF-8, and cannot be told apart. Save the OBJ and MTL files as UTF-8"
    );
    Ok(materials)
}

/// What is made of an image.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Use<'a> {
    Plain,
    /// It holds normals or, if it is grey, heights.
    Bumps,
    /// It takes its alpha from the image of this name.
    Masked(&'a str),
    /// It is all mask.
    Mask,
}

struct Library<'a, 'b> {
    /// Its own, as the OBJ file names it.
    folder: &'a str,
    textures: FxHashMap<(&'a str, Use<'a>), Texture>,
    assets: &'a mut Assets<'b>,
}

impl<'a> Library<'a, '_> {
    fn material(&mut self, source: &'a tobj::Material) -> Material {
        let other = |keyword: &str| source.unknown_param.get(keyword);
        let number = |keyword: &str| other(keyword).and_then(|text| text.parse::<f32>().ok());
        let mut map = |statement: Option<&'a String>, usage| Some(self.texture(statement?, usage));
        let (diffuse, mask) = (source.diffuse_texture.as_ref(), source.dissolve_texture.as_ref());
        let usage = mask.map_or(Use::Plain, |mask| Use::Masked(MapStatement::new(mask).name));
        let texture = map(diffuse, usage).or_else(|| map(mask, Use::Mask));
        let emissive_map = map(other("map_Ke"), Use::Plain);
        let normal_map = map(other("norm").or(source.normal_texture.as_ref()), Use::Bumps);

        let alpha = source.dissolve.or(number("Tr").map(|it| 1.0 - it)).unwrap_or(1.0);
        // Exporters leave any colour beside a texture, and show the texture alone.
        let [r, g, b] =
            if diffuse.is_some() { [1.0; 3] } else { source.diffuse.unwrap_or([0.8; 3]) };
        let glow = if emissive_map.is_some() {
            Vec3::ONE
        } else {
            source.emissive.unwrap_or_default().into()
        };
        Material::lit(Color::from_linear([r, g, b, alpha])).two_sided().with(|data| {
            (data.texture, data.emissive_map, data.normal_map) =
                (texture, emissive_map, normal_map);
            data.emissive_strength = glow.max_element().max(1.0);
            data.emissive = Color::from_linear((glow / data.emissive_strength).extend(1.0).into());
            let by_shininess =
                source.shininess.map(|it| 1.0 - (it.clamp(0.0, 1000.0) / 1000.0).sqrt());
            data.roughness = number("Pr").or(by_shininess).unwrap_or(data.roughness);
            data.metallic = number("Pm").unwrap_or(0.0);
        })
    }

    /// Exporters disagree on whether a name starts from the library or from the OBJ file.
    fn fetch(&self, name: &str) -> Result<Vec<u8>> {
        let fetch = |name: &str| self.assets.fetch(name, Wanted::Asset);
        fetch(&format!("{}{name}", self.folder))
            .or_else(|error| if self.folder.is_empty() { Err(error) } else { fetch(name) })
    }

    fn texture(&mut self, statement: &'a str, usage: Use<'a>) -> Texture {
        let MapStatement { name, scale, offset, wrap } = MapStatement::new(statement);
        if !self.textures.contains_key(&(name, usage)) {
            let conversion: Option<Conversion> = match usage {
                Use::Plain => None,
                // An image that is its own mask has the alpha already.
                Use::Masked(mask) if mask == name => None,
                Use::Masked(mask) => {
                    let (bytes, mask) = (self.fetch(mask), std::path::PathBuf::from(mask));
                    Some(Box::new(move |image, warnings| {
                        match bytes.and_then(|bytes| picture::decode(&bytes, &mask, ImageUse::Raw))
                        {
                            Ok(mask) => masked(image, &mask),
                            Err(cause) => {
                                warnings.push(format!("the map {mask:?} was left out: {cause}"));
                                image
                            }
                        }
                    }))
                }
                Use::Mask => Some(Box::new(|mask, _| {
                    masked(
                        RgbaImage::from_pixel(mask.width(), mask.height(), Rgba([255; 4])),
                        &mask,
                    )
                })),
                Use::Bumps => Some(Box::new(|image, _| as_normals(image))),
            };
            let is_numbers = matches!(usage, Use::Bumps | Use::Mask);
            let image_use = if is_numbers { ImageUse::Raw } else { ImageUse::Color };
            self.textures.insert(
                (name, usage),
                self.assets.texture(name, self.fetch(name), image_use, conversion),
            );
        }
        // The file's v points up.
        let offset = Vec2::new(offset.x, 1.0 - scale.y - offset.y);
        self.textures[&(name, usage)]
            .with_mapping(UvMapping { scale, offset, ..Default::default() })
            .with_sampler(Sampler { wrap: [wrap; 2], ..Default::default() })
    }
}

/// With the mask's alpha or, if that is opaque, its brightness.
fn masked(mut image: RgbaImage, mask: &RgbaImage) -> RgbaImage {
    let has_alpha = mask.pixels().any(|texel| texel[3] < 255);
    let mask =
        image::imageops::resize(mask, image.width(), image.height(), image::imageops::Triangle);
    for (texel, mask) in image.pixels_mut().zip(mask.pixels()) {
        texel[3] = if has_alpha { mask[3] } else { mask.to_luma()[0] };
    }
    image
}

fn as_normals(image: RgbaImage) -> RgbaImage {
    /// How much higher white is than black, in texels. The format does not say.
    const RELIEF: f32 = 4.0;
    if image.pixels().any(|texel| texel[0].abs_diff(texel[2]) > 32) {
        return image;
    }
    let (width, height) = image.dimensions();
    let level = |x: u32, y: u32| f32::from(image[(x % width, y % height)][1]) / 255.0 * RELIEF;
    RgbaImage::from_fn(width, height, |x, y| {
        let normal = Vec3::new(
            level(x + width - 1, y) - level(x + 1, y),
            level(x, y + 1) - level(x, y + height - 1),
            2.0,
        );
        Rgba((normal.normalize() * 0.5 + 0.5).extend(1.0).to_array().map(to_byte))
    })
}

/// Options, and then a name that may have spaces in it.
struct MapStatement<'a> {
    name: &'a str,
    scale: Vec2,
    offset: Vec2,
    wrap: Wrap,
}

impl<'a> MapStatement<'a> {
    fn new(mut rest: &'a str) -> Self {
        fn word(text: &str) -> (&str, &str) {
            text.split_once(char::is_whitespace)
                .map_or(("", text), |(word, rest)| (word, rest.trim_start()))
        }
        let (mut scale, mut offset, mut wrap) = (Vec2::ONE, Vec2::ZERO, Wrap::Repeat);
        while let (option, after) = word(rest)
            && option.starts_with('-')
        {
            let (first, mut numbers);
            ((first, rest), numbers) = (word(after), vec![]);
            numbers.extend(first.parse::<f32>());
            while let (Ok(number), after) = (word(rest).0.parse::<f32>(), word(rest).1) {
                numbers.push(number);
                rest = after;
            }
            match option {
                "-s" => {
                    scale.as_mut().iter_mut().zip(numbers).for_each(|(it, number)| *it = number)
                }
                "-o" => {
                    offset.as_mut().iter_mut().zip(numbers).for_each(|(it, number)| *it = number)
                }
                "-clamp" if first == "on" => wrap = Wrap::Clamp,
                _ => {}
            }
        }
        Self { name: rest.trim_matches('"'), scale, offset, wrap }
    }
}
