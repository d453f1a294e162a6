//! From the definitions in MTL libraries to materials.

use super::library::{Definition, Library, Map, library_names};
use super::maps;
use crate::import::assets::{Assets, Conversion, Wanted};
use crate::import::input::Input;
use crate::picture::{self, ImageUse};
use crate::{Color, Material, Result, Sampler, Texture, UvMapping};
use glam::{Vec2, Vec3};
use image::{GrayImage, Rgba, RgbaImage};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::Path;

/// The channels of a metallic-roughness map.
const ROUGHNESS: usize = 1;
const METALLIC: usize = 2;
const ALPHA: usize = 3;

/// The material for each of the names that `usemtl` gives. `libraries` has the rest of each `mtllib` line.
/// Whatever cannot be read is a warning.
pub fn read(
    libraries: &[String],
    used: &[(Vec<u8>, u64)],
    assets: &mut Assets,
) -> Vec<Option<Material>> {
    let mut parsed: Vec<(String, Library)> = vec![];
    let mut seen = FxHashSet::default();
    let mut lacks_library = false;
    let names = libraries.iter().flat_map(|statement| library_names(statement));
    for name in names.filter(|name| seen.insert(name.clone())) {
        match load_library(&name, assets) {
            Ok(library) => parsed.push((folder_of(&name).into(), library)),
            Err(cause) => {
                assets.warn(format!("the materials in {name:?} were left out: {cause}"));
                lacks_library = true;
                assets.lists_all_files &= assets.locate(&name).is_none();
            }
        }
    }

    let mut by_name = FxHashMap::default();
    let mut by_loose_name = FxHashMap::default();
    for (folder, library) in &parsed {
        for definition in &library.definitions {
            by_name.insert(&definition.name[..], (&**folder, definition));
            by_loose_name.insert(loosely(&definition.name), (&**folder, definition));
        }
    }
    let mut builder =
        Builder { assets, textures: FxHashMap::default(), missing: FxHashSet::default() };
    let material = |(name, line): &(Vec<u8>, u64)| {
        let found = by_name.get(&name[..]).or_else(|| by_loose_name.get(&loosely(name)));
        // The last is Blender's word for no material.
        if found.is_none() && !lacks_library && !matches!(&name[..], b"" | b"(null)") {
            let name = String::from_utf8_lossy(name);
            builder.assets.warn(format!("line {line}: no library defines the material {name:?}"));
        }
        found.map(|(folder, definition)| builder.material(definition, folder))
    };
    used.iter().map(material).collect()
}

fn folder_of(name: &str) -> &str {
    &name[..name.rfind(['/', '\\']).map_or(0, |slash| slash + 1)]
}

/// A name that has no exact match may differ in case, quotes or a comment. "Material #25" is a common name,
/// so only a `#` that no digit follows starts a comment.
fn loosely(name: &[u8]) -> Vec<u8> {
    let starts_comment = |three: &[u8]| {
        three[0].is_ascii_whitespace() && three[1] == b'#' && !three[2].is_ascii_digit()
    };
    let name = name[..name.windows(3).position(starts_comment).unwrap_or(name.len())].trim_ascii();
    name.iter().filter(|&&byte| byte != b'"').map(u8::to_ascii_lowercase).collect()
}

fn load_library(name: &str, assets: &mut Assets) -> Result<Library> {
    let bytes = assets.fetch(name, Wanted::Asset)?;
    let mut input = Input::of_bytes(bytes.into()).into_utf8()?;
    let library = Library::parse(&input.peek(input.position(), usize::MAX)?);
    for cause in &library.damage {
        assets.warn(format!("a statement in {name:?} was passed over: {cause}"));
    }
    for image in &library.images {
        assets.mention(&format!("{}{image}", folder_of(name)));
        assets.mention(image);
    }

    let mut readings = FxHashMap::default();
    for own in library.definitions.iter().map(|definition| &definition.name) {
        if readings.insert(String::from_utf8_lossy(own), own).is_some_and(|other| other != own) {
            assets.warn(format!("the names in {name:?} are not UTF-8, and some read the same"));
        }
    }
    Ok(library)
}

/// An image's name, and the channel of it that is wanted.
type Channel<'a> = Option<(&'a str, Option<usize>)>;

fn channel_of(map: Option<&Map>) -> Channel<'_> {
    map.map(|map| (&*map.name, map.channel))
}

/// All that decides the texels of a texture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum TextureKey<'a> {
    /// A picture, and its opacity map.
    Color(&'a str, Channel<'a>),
    /// An opacity map, over white.
    Opacity(Channel<'a>),
    Normals(&'a str),
    /// A roughness map and a metallic map.
    Finish(Channel<'a>, Channel<'a>),
}

/// An image of one number for each texel, which becomes a channel of a texture.
struct ScalarMap {
    name: String,
    bytes: Vec<u8>,
    source_channel: Option<usize>,
    target_channel: usize,
}

impl ScalarMap {
    fn decode(&self) -> Result<GrayImage> {
        let image = picture::decode(&self.bytes, Path::new(&self.name), ImageUse::Raw)?;
        Ok(self.values_of(&image))
    }

    fn values_of(&self, image: &RgbaImage) -> GrayImage {
        match self.target_channel {
            ALPHA => maps::opacities(image, self.source_channel),
            _ => maps::scalars(image, self.source_channel),
        }
    }

    /// If it cannot be decoded, the image stays as it is.
    fn add_to(&self, image: RgbaImage, warnings: &mut Vec<String>) -> RgbaImage {
        match self.decode() {
            Ok(values) => maps::with_channel(image, self.target_channel, &values),
            Err(cause) => {
                warnings.push(format!("the map {:?} was left out: {cause}", self.name));
                image
            }
        }
    }
}

struct Builder<'a, 'b> {
    assets: &'a mut Assets<'b>,
    /// By the library's folder too. `None` where no image could be had.
    textures: FxHashMap<(&'a str, TextureKey<'a>), Option<Texture>>,
    /// The names of the maps of one number that could not be had.
    missing: FxHashSet<String>,
}

impl<'a> Builder<'a, '_> {
    fn material(&mut self, source: &'a Definition, folder: &'a str) -> Material {
        let name = String::from_utf8_lossy(&source.name);
        let mask = source.opacity_map.as_ref();
        let texture = match &source.diffuse_map {
            Some(map) => {
                // An image that is its own mask has the alpha already.
                let mask = mask.filter(|mask| mask.name != map.name);
                self.texture(TextureKey::Color(&map.name, channel_of(mask)), map, folder)
            }
            None => mask
                .and_then(|map| self.texture(TextureKey::Opacity(channel_of(mask)), map, folder)),
        };
        let emissive_map = (source.emissive_map.as_ref())
            .and_then(|map| self.texture(TextureKey::Color(&map.name, None), map, folder));
        let bumps = source.normal_map.as_ref().or(source.bump_map.as_ref());
        let normal_map =
            bumps.and_then(|map| self.texture(TextureKey::Normals(&map.name), map, folder));
        let roughness_map = source.roughness_map.as_ref();
        let metallic_map = source.metallic_map.as_ref();
        let finish = TextureKey::Finish(channel_of(roughness_map), channel_of(metallic_map));
        let finish_map =
            roughness_map.or(metallic_map).and_then(|map| self.texture(finish, map, folder));
        let is_there = |map: &&Map| !self.missing.contains(&map.name);
        let roughness_map = roughness_map.filter(is_there);
        let metallic_map = metallic_map.filter(is_there);

        let alpha = match (source.opacity, source.transparency) {
            (Some(opacity), _) => opacity,
            // Some exporters mean opacity by it, and nobody means to export what cannot be seen.
            (None, Some(1.0..)) => {
                let warning =
                    format!("the material {name:?} has `Tr 1`, which was taken for opaque");
                self.assets.warn(warning);
                1.0
            }
            (None, transparency) => 1.0 - transparency.unwrap_or(0.0),
        };
        // Exporters leave any factor beside a map, and show the map alone.
        let diffuse = source.diffuse_map.as_ref().map(|_| Vec3::ONE).or(source.diffuse);
        let glow = emissive_map.as_ref().map(|_| Vec3::ONE).or(source.emissive).unwrap_or_default();
        let by_shininess = source.shininess.map(|it| 1.0 - (it.clamp(0.0, 1000.0) / 1000.0).sqrt());
        let roughness = roughness_map.map(|_| 1.0).or(source.roughness).or(by_shininess);

        let material = Material::lit(Color::WHITE).two_sided().with(|data| {
            data.name = Some(name.into());
            data.set_linear_color(diffuse.unwrap_or(Vec3::splat(0.8)).extend(alpha));
            data.texture = texture;
            data.emissive_strength = glow.max_element().max(1.0);
            data.set_linear_emissive(glow / data.emissive_strength);
            data.emissive_map = emissive_map;
            data.normal_map = normal_map;
            data.normal_scale = bumps.map_or(1.0, |map| map.bump_strength);
            data.roughness = roughness.unwrap_or(data.roughness);
            data.metallic = metallic_map.map(|_| 1.0).or(source.metallic).unwrap_or(0.0);
            data.metallic_roughness_map = finish_map;
        });
        self.assets.materials.push(material.clone());
        material
    }

    /// Exporters disagree on whether a name starts from the library or from the OBJ file.
    fn fetch(&self, name: &str, folder: &str) -> Result<Vec<u8>> {
        let fetch = |name: &str| self.assets.fetch(name, Wanted::Asset);
        fetch(&format!("{folder}{name}"))
            .or_else(|error| if folder.is_empty() { Err(error) } else { fetch(name) })
    }

    /// `None`, with a warning, if it cannot be had.
    fn scalar_map(
        &mut self,
        source: Channel,
        target_channel: usize,
        folder: &str,
    ) -> Option<ScalarMap> {
        let (name, source_channel) = source?;
        match self.fetch(name, folder) {
            Ok(bytes) => {
                Some(ScalarMap { name: name.into(), bytes, source_channel, target_channel })
            }
            Err(cause) => {
                self.assets.warn(format!("the map {name:?} was left out: {cause}"));
                self.missing.insert(name.into());
                None
            }
        }
    }

    /// `map` says how it is laid on.
    fn texture(&mut self, key: TextureKey<'a>, map: &Map, folder: &'a str) -> Option<Texture> {
        if !self.textures.contains_key(&(folder, key)) {
            let texture = self.new_texture(key, folder);
            self.textures.insert((folder, key), texture);
        }
        let Map { scale, offset, wrap, .. } = *map;
        // The file's v points up.
        let offset = Vec2::new(offset.x, 1.0 - scale.y - offset.y);
        let texture = self.textures[&(folder, key)].as_ref()?;
        Some(
            texture
                .with_mapping(UvMapping { scale, offset, ..Default::default() })
                .with_sampler(Sampler { wrap: [wrap; 2], ..Default::default() }),
        )
    }

    fn new_texture(&mut self, key: TextureKey, folder: &str) -> Option<Texture> {
        match key {
            TextureKey::Color(name, mask) => {
                let conversion = self.scalar_map(mask, ALPHA, folder).map(|mask| -> Conversion {
                    Box::new(move |image, warnings| mask.add_to(image, warnings))
                });
                Some(self.assets.texture(
                    name,
                    self.fetch(name, folder),
                    ImageUse::Color,
                    conversion,
                ))
            }
            TextureKey::Normals(name) => {
                let conversion: Conversion = Box::new(|image, _| maps::as_normals(image));
                Some(self.assets.texture(
                    name,
                    self.fetch(name, folder),
                    ImageUse::Raw,
                    Some(conversion),
                ))
            }
            TextureKey::Opacity(mask) => {
                let mask = self.scalar_map(mask, ALPHA, folder)?;
                Some(self.over_white(mask, None))
            }
            TextureKey::Finish(roughness, metallic) => {
                let roughness = self.scalar_map(roughness, ROUGHNESS, folder);
                let metallic = self.scalar_map(metallic, METALLIC, folder);
                let mut maps = roughness.into_iter().chain(metallic);
                Some(self.over_white(maps.next()?, maps.next()))
            }
        }
    }

    /// A white texture, but for the channels that these fill.
    fn over_white(&mut self, mut first: ScalarMap, second: Option<ScalarMap>) -> Texture {
        let name = first.name.clone();
        let bytes = std::mem::take(&mut first.bytes);
        let conversion: Conversion = Box::new(move |image, warnings| {
            let white = RgbaImage::from_pixel(image.width(), image.height(), Rgba([255; 4]));
            let packed = maps::with_channel(white, first.target_channel, &first.values_of(&image));
            second.iter().fold(packed, |packed, second| second.add_to(packed, warnings))
        });
        self.assets.texture(&name, Ok(bytes), ImageUse::Raw, Some(conversion))
    }
}
