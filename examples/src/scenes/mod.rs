//! The example scenes. They use the public API alone.

mod animation;
mod bitmap_font;
mod canvas;
mod data;
mod deferred;
mod game;
mod hierarchy;
mod labels;
mod lighting;
mod post;
mod props;
mod render_to_texture;
mod scripts;
mod shadows;
mod showcase;
mod sprites;
mod text;
mod transparency;
mod turntable;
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
        about: "metal, plastic and glass, with shadows, bloom and a text overlay",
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
    Example {
        name: "lighting",
        about: "the material model, among a hundred lamps",
        build: lighting::build,
    },
    Example {
        name: "animation",
        about: "skins, morphs and cross-fades on copies of one model",
        build: animation::build,
    },
    Example {
        name: "shadows",
        about: "the sun, a spotlight and a lantern, on solid and masked casters",
        build: shadows::build,
    },
    Example { name: "deferred", about: "256 lamps on one floor", build: deferred::build },
    Example {
        name: "post",
        about: "occlusion, bloom, blur, grading, outlines, fog and FXAA",
        build: post::build,
    },
    Example {
        name: "rim-light",
        about: "materials that glow towards their outlines",
        build: turntable::rim_light,
    },
    Example {
        name: "exact-transparency",
        about: "crossing and concave glass, by depth peeling",
        build: turntable::exact_transparency,
    },
    Example { name: "section", about: "clip planes, with caps", build: turntable::section },
    Example {
        name: "custom-shader",
        about: "a material and a pass written in GLSL",
        build: turntable::custom_shader,
    },
    Example { name: "text", about: "shaped, tinted text from the glyph atlas", build: text::build },
    Example {
        name: "hierarchy",
        about: "an orrery, and a camera that rides on one of its planets",
        build: hierarchy::build,
    },
    Example {
        name: "scripts",
        about: "ten scripts, styled spans, wrapping and selection",
        build: scripts::build,
    },
    Example { name: "labels", about: "text on the nodes of a 3D scene", build: labels::build },
    Example {
        name: "bitmap-font",
        about: "a grid font, tinted and scaled",
        build: bitmap_font::build,
    },
    Example {
        name: "sprites",
        about: "animated, flipped, turned and nine-sliced sprites",
        build: sprites::build,
    },
    Example {
        name: "canvas",
        about: "shapes, paths, gradients, clips and transforms",
        build: canvas::build,
    },
    Example {
        name: "data",
        about: "edges, face ranges, a colour map, markers and dashes",
        build: data::build,
    },
    Example {
        name: "game",
        about: "a small game to play, in portrait or landscape",
        build: game::build,
    },
];

pub fn list() -> String {
    let lines: Vec<_> =
        ALL.iter().map(|example| format!("{:<20}{}", example.name, example.about)).collect();
    lines.join("\n")
}
