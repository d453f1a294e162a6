//! The example scenes. They use the public API alone.

mod hierarchy;
mod props;
mod render_to_texture;
mod showcase;
mod text;
mod transparency;
mod viewports;

use crate::shot::Subject;

pub struct Example {
    pub name: &'static str,
    about: &'static str,
    pub build: fn() -> ashglow::Result<Box<dyn Subject>>,
}

pub const ALL: &[Example] = &[
    Example {
        name: "showcase",
        about: "metal, plastic and glass, with a text overlay",
        build: showcase::build,
    },
    Example {
        name: "viewports",
        about: "one scene through four cameras, with layers",
        build: viewports::build,
    },
    Example {
        name: "render-to-texture",
        about: "a camera's picture, shown on screens in its own scene",
        build: render_to_texture::build,
    },
    Example {
        name: "transparency",
        about: "sorting, two-sided shells, masks and blend modes",
        build: transparency::build,
    },
    Example { name: "text", about: "shaped, tinted text from the glyph atlas", build: text::build },
    Example {
        name: "hierarchy",
        about: "an orrery, and a camera that rides on one of its planets",
        build: hierarchy::build,
    },
];

pub fn list() -> String {
    let lines: Vec<_> =
        ALL.iter().map(|example| format!("{:<19}{}", example.name, example.about)).collect();
    lines.join("\n")
}
