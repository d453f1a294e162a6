//! A renderer for desktop apps: scenes, viewports, offscreen targets and text, on Vulkan or, where
//! that does not work, on OpenGL down to ES 2.0.
//!
//! ```
//! use ashglow::{Camera, Color, Material, Mesh, Node, Renderer, Scene, View};
//!
//! let mut scene = Scene::new();
//! scene.add(Node::mesh(&Mesh::torus(1.0, 0.4), &Material::lit(Color::hex(0xe8590c))));
//!
//! let mut renderer = Renderer::new()?;
//! let picture = renderer.snapshot(View::new(&scene, Camera::framing(&scene)), [640, 480])?;
//! assert_eq!(picture.dimensions(), (640, 480));
//! # Ok::<(), ashglow::Error>(())
//! ```
//!
//! A [`Scene`] and its [`Mesh`]es, [`Material`]s and [`Texture`]s are plain data, tied to no device.
//! A [`Renderer`] draws them a [`Frame`] at a time, into a [`RenderTarget`] or a window's [`Surface`].
//!
//! The world is right-handed with +Y up, and cameras look down -Z. Pixels count from the top left.

#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

mod animation;
mod bounds;
mod camera;
mod canvas;
mod color;
mod color_map;
mod device;
mod draw;
mod effect;
mod environment;
mod error;
mod files;
mod frame;
#[cfg(feature = "gltf")]
mod gltf;
mod gpu;
#[cfg(feature = "egui")]
mod gui;
mod import;
mod input;
mod label;
mod light;
mod limits;
mod material;
mod memory;
mod mesh;
mod metadata;
#[cfg(feature = "nif")]
mod nif;
mod output;
mod picture;
mod query;
mod radix;
mod rect;
mod renderer;
#[cfg(feature = "winit")]
mod runner;
mod scene;
mod shader;
mod shared;
mod sketch;
mod snapshot;
mod sprite;
mod stats;
mod surface;
mod target;
mod text;
mod texture;
mod view;

pub use animation::{Animation, Channel, Interpolation, Player, Property};
pub use bounds::Bounds;
pub use camera::{Camera, DepthRange, Lens, Origin, Projection};
pub use canvas::{Canvas, Gradient, LineCap, LineJoin, Paint, Path, Placement, Stroke, Vertex};
pub use color::Color;
pub use color_map::ColorMap;
#[doc(hidden)]
pub use device::Driver;
pub use device::{BackendChoice, Options, Power, Rejection, Report, guard_drivers};
pub use effect::{Attachment, ClipPlane, Effect, Fog, Grade, Transparency};
pub use environment::Environment;
pub use error::{Error, Result};
pub use frame::{Frame, Outcome};
pub use gpu::atlas::AtlasLimits;
pub use import::{Loader, Loading, Reach, UpAxis};

pub use input::{Button, Event, Fly, Gizmo, GizmoMode, Key, Modifiers, Orbit, PanZoom, Router};
pub use label::Label;
pub use light::{Light, LightKind};
pub use limits::Limits;
pub use material::{AlphaMode, Material, MaterialData, Shading};
pub use mesh::{FaceRanges, Mesh, MeshData, MorphTarget};
pub use metadata::SceneInfo;
pub use output::write_file;
pub use query::{Hit, Picker, Projector, Ray};
pub use rect::Rect;
pub use renderer::Renderer;
#[cfg(feature = "winit")]
pub use runner::{AppLayer, Context, Runner, Stack};
pub use scene::{
    Billboard, Collider, Node, NodeId, NodeMut, NodeRef, Scene, SceneCopy, Skin, Sorting, Switch,
};
pub use shader::Shader;
pub use sketch::{Primitive, Sketch};
pub use snapshot::Readback;
pub use sprite::{Sprite, SpriteAnimation, SpriteSheet};
pub use stats::Stats;
pub use surface::{Rotation, Surface};
pub use target::{Destination, RenderTarget};
pub use text::{Align, Font, GlyphGrid, PlacedGlyph, TextLayout, TextStyle};
pub use texture::{Texture, UvMapping};
pub use view::{Clear, DepthSort, Eye, Layers, View, Viewport};
#[cfg(feature = "egui")]
pub use {
    egui,
    gui::{Gui, GuiPainter, ViewWidget},
};

pub use ashglow_backend::shaders::{ToneCurve, Wrap};
pub use ashglow_backend::{
    Api, Blend, BlendFactor, Capabilities, Compare, Cull, DepthBuffer, DeviceError, DeviceInfo,
    DeviceKind, Filter, Sampler, Stencil, StencilOp, Topology, ValidationSink, Window,
};
#[cfg(feature = "gl")]
pub use ashglow_gl::{HostContext, HostFramebuffer};
#[cfg(feature = "winit")]
pub use winit;
pub use {glam, image, serde_json};

/// Compiles and runs the manual's code.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/guide.md")]
#[doc = include_str!("../../docs/scenes.md")]
#[doc = include_str!("../../docs/light-and-animation.md")]
#[doc = include_str!("../../docs/effects.md")]
#[doc = include_str!("../../docs/custom-shaders.md")]
#[doc = include_str!("../../docs/interaction.md")]
#[doc = include_str!("../../docs/lines-and-data.md")]
#[doc = include_str!("../../docs/formats.md")]
#[doc = include_str!("../../docs/text-and-2d.md")]
struct Manual;
