//! A shader as a user writes it: GLSL functions, and `uniform` lines that name its parameters.

use super::Result;
use crate::{FIRST_OWN_TEXTURE, Interface, MAX_PARAMETERS, Parameter, SAMPLERS};
use std::fmt::Write;

/// Keeps a user's parameters apart from the names in Ashglow's own code.
const PREFIX: &str = "own_";
const TYPES: [&str; 4] = ["float", "vec2", "vec3", "vec4"];

pub struct Source {
    /// As errors give it.
    pub name: String,
    pub interface: Interface,
    /// To follow the fragment stage's frame. Its lines keep their numbers.
    pub glsl: String,
}

/// With spaces for its comments, and for any `#version` line.
fn without_comments(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let length = match () {
            () if rest.starts_with("//") || rest.starts_with("#version") => {
                rest.find('\n').unwrap_or(rest.len())
            }
            () if rest.starts_with("/*") => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            () => 0,
        };
        let (taken, after) = rest.split_at(length.max(first.len_utf8()));
        plain.extend(taken.chars().map(|c| if length == 0 || c == '\n' { c } else { ' ' }));
        rest = after;
    }
    plain
}

/// Each word, and each other character by itself.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let word =
            text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len());
        let token;
        (token, text) = text.split_at(word.max(text.chars().next()?.len_utf8()));
        Some(token)
    })
}

impl Source {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let name = name.replace('\\', "/").replace(|c: char| c == '"' || c.is_control(), "_");
        let text = without_comments(&text.replace("\r\n", "\n").replace('\r', "\n"));
        // Code that is copied from a web page comes with no-break spaces.
        let text = text.replace(|c: char| c.is_whitespace() && c != '\n', " ");
        for (number, line) in (1..).zip(text.lines()) {
            if let Some(stray) = line.chars().find(|c| !matches!(c, ' '..='~')) {
                return Err(format!(
                    "{name}:{number}: error: GLSL has no character {stray:?}, except in comments"
                )
                .into());
            }
        }
        let has = |word: &str| tokens(&text).any(|token| token == word);
        let words: Vec<_> = tokens(&text).filter(|token| !token.trim().is_empty()).collect();
        let [is_material, is_pass] = [["void", "surface", "("], ["vec4", "effect", "("]]
            .map(|head| words.windows(3).any(|it| it == head));
        if is_material == is_pass {
            return Err(format!("{name}: it must define either `void surface(inout Surface s, Point at)` or `vec4 effect(vec2 uv)`").into());
        }
        let mut interface = Interface {
            is_pass,
            reads_depth: has("scene_position") || has("is_background"),
            ..Default::default()
        };

        let (mut body, mut tokens) = (String::new(), tokens(&text));
        while let Some(token) = tokens.next() {
            if token == "uniform" {
                let declaration: String =
                    tokens.by_ref().take_while(|token| *token != ";").collect();
                let line = body.matches('\n').count() + 1;
                declare(&mut interface, &declaration)
                    .map_err(|cause| format!("{name}:{line}: error: {cause}"))?;
                body.extend(declaration.matches('\n'));
            } else if body.trim_end().ends_with('.') {
                body += token;
            } else if let Some(slot) = interface.textures.iter().position(|it| it == token) {
                body += SAMPLERS[FIRST_OWN_TEXTURE + slot];
            } else {
                body.extend([
                    if interface.parameters.iter().any(|it| it.name == token) {
                        PREFIX
                    } else {
                        ""
                    },
                    token,
                ]);
            }
        }

        let (mut glsl, mut loads) = (String::new(), String::new());
        for (index, Parameter { name, width, .. }) in interface.parameters.iter().enumerate() {
            writeln!(glsl, "{} {PREFIX}{name};", TYPES[width - 1])?;
            writeln!(loads, "{PREFIX}{name} = parameters[{index}].{};", &"xyzw"[..*width])?;
        }
        writeln!(glsl, "void load_parameters() {{\n{loads}}}\n#line 1 \"{name}\"\n{body}")?;
        Ok(Self { name, interface, glsl })
    }

    /// The compiler's message, in the user's own names.
    pub fn explain(&self, message: &str) -> String {
        let located: Vec<_> =
            message.lines().filter_map(|line| Some(&line[line.find(&self.name)?..])).collect();
        let mut message = if located.is_empty() {
            format!("{}: {message}", self.name)
        } else {
            located.join("\n")
        };
        for (name, sampler) in self.interface.textures.iter().zip(&SAMPLERS[FIRST_OWN_TEXTURE..]) {
            message = message.replace(&format!("'{sampler}'"), &format!("'{name}'"));
        }
        message.replace(&format!("'{PREFIX}"), "'")
    }
}

/// `declaration` is what stands between `uniform` and the semicolon.
fn declare(interface: &mut Interface, declaration: &str) -> std::result::Result<(), String> {
    let (head, value) = declaration.split_once('=').unwrap_or((declaration, "0"));
    let words: Vec<_> = tokens(head)
        .filter(|word| !["", "lowp", "mediump", "highp"].contains(&word.trim()))
        .collect();
    let [kind, name] = words[..] else {
        return Err("write one `uniform TYPE name;` or `uniform TYPE name = value;` for each, with no array or block".into());
    };
    if interface
        .parameters
        .iter()
        .map(|it| &it.name)
        .chain(&interface.textures)
        .any(|it| it == name)
    {
        return Err(format!("'{name}' is declared twice"));
    }
    match TYPES.iter().position(|it| *it == kind) {
        None if kind != "sampler2D" => {
            return Err("a uniform must be a float, vec2, vec3, vec4 or sampler2D".into());
        }
        None if interface.textures.len() == Interface::MAX_TEXTURES => {
            return Err(format!("a shader has at most {} textures", Interface::MAX_TEXTURES));
        }
        None => interface.textures.push(name.into()),
        Some(_) if interface.parameters.len() == MAX_PARAMETERS => {
            return Err(format!("a shader has at most {MAX_PARAMETERS} parameters"));
        }
        Some(last) => {
            let list =
                value.trim().trim_start_matches(kind).trim_matches(['(', ')', ' ']).split(',');
            let numbers: Option<Vec<f32>> =
                list.map(|it| it.trim().trim_end_matches('f').parse().ok()).collect();
            let numbers = numbers.filter(|it| [1, last + 1].contains(&it.len()));
            let numbers = numbers.ok_or(format!(
                "the value of '{name}' must be plain numbers, such as {kind}(0.5)"
            ))?;
            let default = std::array::from_fn(|index| numbers[index % numbers.len()]);
            interface.parameters.push(Parameter { name: name.into(), width: last + 1, default });
        }
    }
    Ok(())
}
