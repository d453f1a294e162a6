//! From winit's events to Ashglow's.

use crate::{Button, Event, Key, Modifiers, Surface};
use glam::Vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{self, ModifiersState, NamedKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

/// What a touchpad scrolls, in logical pixels, for one notch of a wheel.
const NOTCH: f32 = 50.0;

#[derive(Default)]
pub struct Translator {
    pub modifiers: Modifiers,
    pointer: Vec2,
    touches: Touches,
}

impl Translator {
    pub fn translate(&mut self, event: &WindowEvent, surface: &Surface, events: &mut Vec<Event>) {
        let place =
            |at: PhysicalPosition<f64>| surface.pointer_position([at.x as f32, at.y as f32]);
        let position = self.pointer;
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = place(position);
                events.push(Event::Moved(self.pointer));
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let make = if state.is_pressed() { Event::Pressed } else { Event::Released };
                events.extend(self::button(button).map(|button| make(button, position)));
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y),
                    MouseScrollDelta::PixelDelta(by) => {
                        Vec2::new(by.x as f32, by.y as f32) / surface.scale_factor() / NOTCH
                    }
                };
                events.push(Event::Wheel { position, notches });
            }
            WindowEvent::PinchGesture { delta, .. } if delta.is_finite() => events
                .push(Event::Pinch { position, shift: Vec2::ZERO, factor: (delta as f32).exp() }),
            WindowEvent::Touch(touch) => {
                let is_down = matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved);
                self.touches.follow(touch.id, is_down.then(|| place(touch.location)), events);
            }
            // What is already held when the window gains the focus was not meant for it.
            WindowEvent::KeyboardInput {
                event: ref it @ KeyEvent { repeat: false, .. },
                is_synthetic,
                ..
            } => {
                events.extend(key(it.key_without_modifiers()).and_then(|key| {
                    match it.state.is_pressed() {
                        true => (!is_synthetic).then_some(Event::KeyDown(key, self.modifiers)),
                        false => Some(Event::KeyUp(key)),
                    }
                }));
            }
            WindowEvent::ModifiersChanged(held) => {
                let command = if cfg!(target_os = "macos") {
                    ModifiersState::SUPER
                } else {
                    ModifiersState::CONTROL
                };
                let held = held.state();
                self.modifiers = Modifiers {
                    shift: held.shift_key(),
                    command: held.contains(command),
                    alt: held.alt_key(),
                };
            }
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                events.push(Event::Resized(crate::Destination::from(surface).logical_size()))
            }
            WindowEvent::DroppedFile(ref path) => events.push(Event::Dropped(path.clone())),
            WindowEvent::Focused(false) => events.push(Event::FocusLost),
            WindowEvent::CloseRequested => events.push(Event::CloseRequested),
            _ => {}
        }
    }
}

fn button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Middle => Some(Button::Middle),
        MouseButton::Right => Some(Button::Right),
        _ => None,
    }
}

fn key(key: keyboard::Key) -> Option<Key> {
    use NamedKey::*;
    let named = match key {
        keyboard::Key::Character(text) => {
            return text.to_lowercase().chars().next().map(Key::Character);
        }
        keyboard::Key::Named(named) => named,
        _ => return None,
    };
    Some(match named {
        Space => Key::Character(' '),
        ArrowLeft => Key::Left,
        ArrowRight => Key::Right,
        ArrowUp => Key::Up,
        ArrowDown => Key::Down,
        Home => Key::Home,
        End => Key::End,
        PageUp => Key::PageUp,
        PageDown => Key::PageDown,
        Enter => Key::Enter,
        Escape => Key::Escape,
        Tab => Key::Tab,
        Backspace => Key::Backspace,
        Delete => Key::Delete,
        _ => Key::Function(
            [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12]
                .iter()
                .position(|it| *it == named)? as u8
                + 1,
        ),
    })
}

/// One finger is the pointer, until a second makes it a pinch.
#[derive(Default)]
struct Touches {
    fingers: Vec<(u64, Vec2)>,
    is_pointer: bool,
}

impl Touches {
    fn follow(&mut self, finger: u64, position: Option<Vec2>, events: &mut Vec<Event>) {
        events.push(Event::Touch { finger, position });
        let (before, known) =
            (self.fingers.clone(), self.fingers.iter().position(|it| it.0 == finger));
        match (known, position) {
            (Some(index), Some(position)) => self.fingers[index].1 = position,
            (None, Some(position)) => self.fingers.push((finger, position)),
            (_, None) => self.fingers.retain(|it| it.0 != finger),
        }
        match (&before[..], &self.fingers[..]) {
            ([], &[(_, at)]) => {
                self.is_pointer = true;
                events.extend([Event::Moved(at), Event::Pressed(Button::Left, at)]);
            }
            ([_], &[(_, to)]) if self.is_pointer => events.push(Event::Moved(to)),
            (&[(_, at)], _) if std::mem::take(&mut self.is_pointer) => {
                events.push(Event::Released(Button::Left, at))
            }
            (&[(_, a), (_, b)], &[(_, c), (_, d)]) => {
                let (position, factor) =
                    (c.midpoint(d), c.distance(d).max(1.0) / a.distance(b).max(1.0));
                events.push(Event::Pinch { position, shift: position - a.midpoint(b), factor });
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_finger_drags_and_two_pinch() {
        let (mut touches, mut events, at) =
            (Touches::default(), vec![], |x: f32| Vec2::new(x, 0.0));
        for (finger, x) in [
            (7, Some(10.0)),
            (7, Some(20.0)),
            (8, Some(40.0)),
            (8, Some(60.0)),
            (7, None),
            (8, Some(9.0)),
            (8, None),
        ] {
            touches.follow(finger, x.map(at), &mut events);
        }
        assert_eq!(events.extract_if(.., |it| matches!(it, Event::Touch { .. })).count(), 7);
        let pinch = Event::Pinch { position: at(40.0), shift: at(10.0), factor: 2.0 };
        assert_eq!(
            events,
            [
                Event::Moved(at(10.0)),
                Event::Pressed(Button::Left, at(10.0)),
                Event::Moved(at(20.0)),
                Event::Released(Button::Left, at(20.0)),
                pinch
            ]
        );
    }
}
