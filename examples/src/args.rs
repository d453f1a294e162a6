//! The command line's grammar.

use ashglow::glam::DVec3;
use ashglow::{BackendChoice, Color, Limits, Loader, Rotation};
use clap::{Parser, Subcommand};
use std::{ffi::OsString, path::PathBuf};

/// Views and renders 3D files and example scenes. With no command, it shows the showcase scene.
#[derive(Parser)]
#[command(name = "ashglow", version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// auto, vulkan, gl or gles2 [default: $ASHGLOW_BACKEND, or auto]
    #[arg(long, global = true)]
    pub backend: Option<BackendChoice>,
    /// Use only a device whose name contains this [default: $ASHGLOW_DEVICE]
    #[arg(long, global = true, value_name = "NAME")]
    pub device: Option<String>,
    /// Which GPU to prefer
    #[arg(long, global = true, value_enum, default_value_t)]
    pub power: Power,
    /// Change a limit: file_bytes, image_pixels, vertices, nodes, depth or target_pixels; may be given many times
    #[arg(long, global = true, value_name = "NAME=N", value_parser = parse_limit)]
    pub limit: Vec<(LimitField, u64)>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Power {
    #[default]
    System,
    Low,
    High,
}

impl From<Power> for ashglow::Power {
    fn from(power: Power) -> Self {
        match power {
            Power::System => Self::System,
            Power::Low => Self::Low,
            Power::High => Self::High,
        }
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// List the example scenes
    Scenes,
    /// Show the device that is chosen, and each one passed over with the reason
    Info {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Show a scene or a file in a window
    Run(Run),
    /// Draw scenes or files to PNGs
    Render(Render),
    /// Draw a string to a PNG that fits it
    Text(Text),
    /// Describe a file
    Inspect {
        /// A model, an image or a sprite sheet
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        loading: Loading,
    },
    /// Save a model as one binary glTF file
    Convert(Convert),
    /// Work with custom shaders
    #[command(subcommand)]
    Shader(ShaderCommand),
}

#[derive(Subcommand)]
pub enum ShaderCommand {
    /// Compile a GLSL material or pass to a bundle that runs on every tier
    Build {
        /// The GLSL file
        input: PathBuf,
        /// The bundle to write [default: the input, ending in .shader]
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Transparency {
    Sorted,
    Exact,
}

impl From<Transparency> for ashglow::Transparency {
    fn from(transparency: Transparency) -> Self {
        match transparency {
            Transparency::Sorted => Self::Sorted,
            Transparency::Exact => Self::EXACT,
        }
    }
}

#[derive(clap::Args)]
pub struct Convert {
    /// A glTF, STL, OBJ, PLY or NIF file
    #[arg(value_name = "IN")]
    pub input: PathBuf,
    /// The file to write
    #[arg(value_name = "OUT.glb")]
    pub output: PathBuf,
    #[command(flatten)]
    pub loading: Loading,
}

/// How models are read.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Reading models")]
pub struct Loading {
    /// Also look here for textures and buffers; may be given many times
    #[arg(long, value_name = "FOLDER")]
    media: Vec<PathBuf>,
    /// Where else a model may refer to: its own folder, that folder's parent, or anywhere
    #[arg(long, value_enum, default_value_t)]
    reach: Reach,
    /// The model's axis that points up
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    up: UpAxis,
    /// In a mesh without normals, smooth the faces that meet at less than this [default: 30]
    #[arg(long, value_name = "DEGREES", value_parser = parse_amount)]
    crease: Option<f32>,
    /// This one of a glTF file's scenes, from 0 [default: the file's choice]
    #[arg(long, value_name = "N")]
    scene: Option<usize>,
    /// This one of its material variants
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Reach {
    Media,
    Folder,
    #[default]
    Parent,
    Anywhere,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum UpAxis {
    #[default]
    Y,
    Z,
}

impl Loading {
    pub fn loader(&self) -> Loader {
        let reach = match self.reach {
            Reach::Media => ashglow::Reach::MediaPaths,
            Reach::Folder => ashglow::Reach::Folder,
            Reach::Parent => ashglow::Reach::Parent,
            Reach::Anywhere => ashglow::Reach::Anywhere,
        };
        let up_axis = match self.up {
            UpAxis::Y => ashglow::UpAxis::Y,
            UpAxis::Z => ashglow::UpAxis::Z,
        };
        let loader =
            self.media.iter().fold(Loader::new().reach(reach).up_axis(up_axis), Loader::media_path);
        let loader = self.crease.into_iter().fold(loader, Loader::crease_degrees);
        self.scene.into_iter().fold(loader, Loader::scene)
    }
}

#[derive(clap::Args, Clone, Default)]
pub struct Run {
    /// An example scene, or a file
    #[arg(value_name = "SCENE|FILE")]
    pub subject: PathBuf,
    /// Exit after this many frames
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub frames: Option<u64>,
    /// Show what each frame costs, and label its passes for RenderDoc; the S key does the same
    #[arg(long)]
    pub stats: bool,
    /// Do not wait for the display's refresh
    #[arg(long)]
    pub no_vsync: bool,
    /// Turn the picture clockwise by 90, 180 or 270 degrees
    #[arg(long, value_name = "DEGREES", value_parser = parse_rotation)]
    pub rotate: Option<Rotation>,
    #[command(flatten)]
    pub picture: Picture,
}

#[derive(clap::Args)]
pub struct Render {
    /// Example scenes, models, images or sprite sheets
    #[arg(value_name = "SCENE|FILE", required = true)]
    pub subjects: Vec<PathBuf>,
    /// The PNG to write or, for several, the folder
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    #[command(flatten)]
    pub picture: Picture,
}

#[derive(clap::Args)]
pub struct Text {
    #[arg(allow_hyphen_values = true)]
    pub string: String,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// A font file, an installed family, or with --grid a picture [default: the built-in Inter]
    #[arg(long, value_name = "FILE|FAMILY")]
    pub font: Option<OsString>,
    /// The size in pixels [default: 48, or a bitmap font's own]
    #[arg(long, value_name = "N", value_parser = parse_length)]
    pub px: Option<f32>,
    /// The text's colour; the background is transparent
    #[arg(long, value_name = "RRGGBB", default_value = "ffffff")]
    pub color: Color,
    /// Wrap the lines at this many pixels
    #[arg(long, value_name = "WIDTH", value_parser = parse_length)]
    pub wrap: Option<f32>,
    /// The font is a picture of cells of this size
    #[arg(long, value_name = "WxH", value_parser = parse_size, requires = "font")]
    pub grid: Option<[u32; 2]>,
    /// The character in the grid's first cell, or its code; the others follow in Unicode order
    #[arg(long, value_name = "CHAR", value_parser = parse_character, default_value = "32", requires = "grid")]
    pub first: char,
    /// The characters in the grid's cells, if they are in some other order
    #[arg(long, value_name = "STRING", requires = "grid", conflicts_with = "first")]
    pub chars: Option<String>,
}

/// What `run` and `render` share.
#[derive(clap::Args, Clone, Default)]
pub struct Picture {
    /// In pixels [default: 1280x720, or an image's own]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<[u32; 2]>,
    /// 00000000 is transparent
    #[arg(long, value_name = "RRGGBBAA")]
    pub background: Option<Color>,
    /// Samples per pixel, or as many as the device has; 1 turns antialiasing off [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=64))]
    pub msaa: Option<u32>,
    /// Where the camera is
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_point, allow_hyphen_values = true)]
    pub eye: Option<DVec3>,
    /// What the camera looks at [default: the middle of the scene]
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_point, allow_hyphen_values = true)]
    pub target: Option<DVec3>,
    /// The vertical field of view [default: 45]
    #[arg(long, value_name = "DEGREES", value_parser = parse_fov)]
    pub fov: Option<f32>,
    /// Look through this camera of the scene [default: its first]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["eye", "target", "fov"])]
    pub camera: Option<String>,
    /// The moment of the animation
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    pub time: Option<f32>,
    /// Play this one of a model's animations [default: the first, and those that fit beside it]
    #[arg(long, value_name = "NAME")]
    pub animation: Option<String>,
    /// Light the scene with a panorama, such as an .hdr file, or evenly with a colour [default: a studio]
    #[arg(long, value_name = "FILE|RRGGBB")]
    pub environment: Option<PathBuf>,
    /// Order translucent surfaces by object, or in each pixel [default: sorted]
    #[arg(long, value_enum)]
    pub transparency: Option<Transparency>,
    /// Show the environment behind the scene
    #[arg(long)]
    pub sky: bool,
    /// Multiply all light [default: 1, or less for a model whose lights would leave it white]
    #[arg(long, value_name = "N", value_parser = parse_amount)]
    pub exposure: Option<f32>,
    #[command(flatten)]
    pub loading: Loading,
}

impl Picture {
    pub fn size(&self) -> [u32; 2] {
        self.size.unwrap_or([1280, 720])
    }

    pub fn samples(&self) -> u32 {
        self.msaa.unwrap_or(4)
    }
}

pub type LimitField = fn(&mut Limits) -> &mut u64;

fn parse_limit(text: &str) -> Result<(LimitField, u64), &'static str> {
    let (name, number) =
        text.split_once('=').ok_or("write a name and a number, such as nodes=5000000")?;
    let field: LimitField = match name {
        "file_bytes" => |it| &mut it.file_bytes,
        "image_pixels" => |it| &mut it.image_pixels,
        "vertices" => |it| &mut it.vertices,
        "nodes" => |it| &mut it.nodes,
        "depth" => |it| &mut it.depth,
        "target_pixels" => |it| &mut it.target_pixels,
        _ => return Err("no limit has that name; --help lists them"),
    };
    Ok((field, number.parse().map_err(|_| "write a whole number after the =")?))
}

fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |side: &str| side.trim().parse().ok().filter(|&side| side > 0);
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("write two whole numbers above 0, such as 1280x720")
}

fn parse_point(text: &str) -> Result<DVec3, &'static str> {
    let numbers: Option<Vec<f64>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    let point = numbers.and_then(|numbers| <[f64; 3]>::try_from(numbers).ok()).map(DVec3::from);
    point.filter(|point| point.is_finite()).ok_or("write three numbers, such as 0,1.5,-4")
}

fn parse_length(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|&pixels: &f32| pixels > 0.0 && pixels.is_finite())
        .ok_or("write a number of pixels above 0")
}

fn parse_amount(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|&amount: &f32| amount >= 0.0 && amount.is_finite())
        .ok_or("write a number, 0 or more")
}

/// One digit is that character; two or more are a code.
fn parse_character(text: &str) -> Result<char, &'static str> {
    let by_code = || text.parse().ok().and_then(char::from_u32);
    text.parse()
        .ok()
        .or_else(by_code)
        .ok_or("write one character, or its code: 32 for a space, 00 for code 0")
}

fn parse_fov(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|&fov| fov > 0.0 && fov < 180.0)
        .ok_or("write a number between 0 and 180")
}

fn parse_rotation(text: &str) -> Result<Rotation, &'static str> {
    match text {
        "0" => Ok(Rotation::None),
        "90" => Ok(Rotation::Quarter),
        "180" => Ok(Rotation::Half),
        "270" => Ok(Rotation::ThreeQuarters),
        _ => Err("write 0, 90, 180 or 270"),
    }
}

fn parse_seconds(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|seconds: &f32| seconds.is_finite()).ok_or("write a number of seconds")
}
