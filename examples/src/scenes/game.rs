//! Catch the coins and dodge the rocks. A scene holds the colliders, and the canvas draws the sprites.

use super::bitmap_font::dotted_font;
use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::glam::{Vec2, Vec3};
use ashglow::image::{Rgba, RgbaImage};
use ashglow::{
    Button, Collider, Color, Destination, Event, Font, Frame, Key, Node, NodeId, Path, Placement,
    Rect, Result, Sampler, Scene, Sprite, TextStyle, Texture,
};
use std::collections::HashMap;

/// In the game's own units, from the top left.
const FIELD: Vec2 = Vec2::new(128.0, 160.0);
/// The game moves in fixed steps, so that it plays the same at any frame rate.
const STEPS_PER_SECOND: f32 = 120.0;
const LIVES: u32 = 3;

/// A byte to a row.
const COIN: u64 = 0x3c7e_e7e7_e7e7_7e3c;
const ROCK: u64 = 0x183e_7eff_dffb_7e34;
const BASKET: u64 = 0x0000_81ff_ff7e_7e3c;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Key(Key),
    Pointer,
    Finger(u64),
}

struct Game {
    scene: Scene,
    basket: NodeId,
    /// The parent of all that falls.
    sky: NodeId,
    sprites: [Sprite; 3],
    font: Font,
    /// What holds a button down, and which: 0 is left.
    held: HashMap<Holder, usize>,
    steps: u64,
    score: u32,
    lives: u32,
}

/// The field, and the two buttons: under it in portrait, and on either side in landscape.
fn layout(size: Vec2) -> (Rect, [Rect; 2]) {
    let is_portrait = size.y > size.x;
    let room = size * if is_portrait { Vec2::new(1.0, 0.78) } else { Vec2::new(0.6, 0.96) };
    // A whole zoom keeps the sprites and the font sharp.
    let zoom = (room / FIELD).min_element();
    let extent = FIELD * if zoom > 1.0 { zoom.floor() } else { zoom };
    let field = Rect::at(
        [((size.x - extent.x) / 2.0).floor(), ((room.y - extent.y) / 2.0).floor()],
        extent,
    );
    let corners = match is_portrait {
        true => [[0.0, room.y, size.x / 2.0], [size.x / 2.0, room.y, size.x]],
        false => [[0.0, size.y * 0.55, field.min.x], [field.max.x, size.y * 0.55, size.x]],
    };
    (
        field,
        corners.map(|[left, top, right]| {
            Rect { min: Vec2::new(left, top), max: Vec2::new(right, size.y - 24.0) }.grown(-10.0)
        }),
    )
}

pub fn build() -> Result<Box<dyn Subject>> {
    let sprites = [COIN, ROCK, BASKET].map(|dots| {
        let picture = RgbaImage::from_fn(8, 8, |x, y| {
            Rgba([255, 255, 255, 255 * (dots >> (63 - 8 * y - x) & 1) as u8])
        });
        Sprite::new(&Texture::new(picture).with_sampler(Sampler::NEAREST)).with_pivot([0.5, 0.5])
    });
    let mut scene = Scene::new();
    let basket = scene.add(Node::new().collider(Collider::Cuboid(Vec3::new(16.0, 8.0, 1.0))).at([
        FIELD.x / 2.0,
        FIELD.y - 10.0,
        0.0,
    ]));
    let sky = scene.add(Node::new());
    Ok(Box::new(Game {
        scene,
        basket,
        sky,
        sprites,
        font: dotted_font()?.0,
        held: HashMap::new(),
        steps: 0,
        score: 0,
        lives: LIVES,
    }))
}

impl Game {
    fn is_held(&self, button: usize) -> bool {
        self.held.values().any(|&it| it == button)
    }

    fn step(&mut self) -> Result<()> {
        let (way, at) = (
            f32::from(self.is_held(1)) - f32::from(self.is_held(0)),
            self.scene.node(self.basket)?.translation(),
        );
        self.scene
            .node_mut(self.basket)?
            .set_translation(at.with_x((at.x + way * 0.9).clamp(8.0, FIELD.x - 8.0)));

        if self.steps.is_multiple_of(50) {
            let (number, name) =
                (self.steps / 50, if self.steps.is_multiple_of(150) { "rock" } else { "coin" });
            // The golden ratio spreads them evenly, with no pattern to learn.
            let x = 6.0 + (number as f64 * 0.618_034 + 0.2).fract() as f32 * (FIELD.x - 12.0);
            self.scene.add_child(
                self.sky,
                Node::new().named(name).collider(Collider::Sphere(4.0)).at([x, -4.0, 0.0]),
            )?;
        }
        let falling: Vec<_> =
            self.scene.node(self.sky)?.children().map(|it| (it.id(), it.translation())).collect();
        for (id, at) in falling {
            self.scene
                .node_mut(id)?
                .set_translation(at + Vec3::Y * (0.5 + self.score as f32 / 100.0));
            if at.y > FIELD.y + 4.0 {
                self.scene.remove(id)?;
            }
        }
        for [_, caught] in self.scene.overlaps_between(self.basket, self.sky)? {
            match self.scene.node(caught)?.name() {
                Some("coin") => self.score += 1,
                _ => self.lives = self.lives.saturating_sub(1),
            }
            self.scene.remove(caught)?;
        }
        Ok(())
    }
}

impl Subject for Game {
    fn event(&mut self, event: &Event, size: Vec2) -> bool {
        let under = |at| layout(size).1.iter().position(|button| button.contains(at));
        let (holder, button) = match *event {
            Event::KeyDown(key @ (Key::Left | Key::Right), _) => {
                (Holder::Key(key), Some(usize::from(key == Key::Right)))
            }
            Event::KeyUp(key) => (Holder::Key(key), None),
            Event::Pressed(Button::Left, at) => (Holder::Pointer, under(at)),
            Event::Moved(at) if self.held.contains_key(&Holder::Pointer) => {
                (Holder::Pointer, under(at))
            }
            Event::FocusLost => return self.held.drain().count() > 0,
            Event::Released(Button::Left, _) => (Holder::Pointer, None),
            Event::Touch { finger, position } => (Holder::Finger(finger), position.and_then(under)),
            _ => return false,
        };
        let Some(button) = button else { return self.held.remove(&holder).is_some() };
        if self.lives == 0 {
            (self.score, self.lives) = (0, LIVES);
        }
        self.held.insert(holder, button);
        true
    }

    fn seek(&mut self, seconds: f32) -> Result<()> {
        let due = (seconds * STEPS_PER_SECOND) as u64;
        // After a long pause, it does not play on for minutes in one frame.
        self.steps = self.steps.max(due.saturating_sub(600));
        while self.steps < due {
            if self.lives > 0 {
                self.step()?;
            }
            self.steps += 1;
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        let mut canvas = frame.canvas(to);
        let (field, buttons) = layout(canvas.size());
        for (index, (button, way)) in buttons.into_iter().zip([-1.0, 1.0]).enumerate() {
            let reach = button.size().min_element() / 4.0;
            let arrow = [[way, 0.0], [-way, 1.0], [-way, -1.0]]
                .map(|corner| button.center() + Vec2::from(corner) * reach);
            canvas
                .rounded_rect(button, 16.0, if self.is_held(index) { SKY } else { SLATE })
                .fill(&Path::through(arrow).close(), CHALK);
        }

        canvas
            .rect(field, Color::hex(0x0b1020))
            .clip(field)
            .translate(field.min)
            .scale(field.size().x / FIELD.x);
        for node in self.scene.nodes().filter(|node| node.collider().is_some()) {
            let (index, color, scale) = match node.name() {
                Some("coin") => (0, GOLD, 1.0),
                Some(_) => (1, ROSE, 1.0),
                None => (2, TEAL, 2.0),
            };
            canvas.sprite(
                &self.sprites[index],
                Placement::at(node.translation().truncate()).scaled(scale).tinted(color),
            );
        }
        let style = TextStyle::new(6.0).font(&self.font).color(CHALK);
        canvas.text(&format!("SCORE {:03}", self.score), [4.0, 4.0], &style).text(
            &format!("LIVES {}", self.lives),
            [FIELD.x - 31.0, 4.0],
            &style,
        );
        if self.lives == 0 {
            canvas.text("PRESS A BUTTON TO PLAY AGAIN", [8.0, FIELD.y / 2.0], &style);
        }
    }
}
