//! What the user does, in the terms of no one window system, and the things that answer it.

mod cameras;
mod gizmo;
mod router;

pub use cameras::{Fly, Orbit, PanZoom};
pub use gizmo::{Gizmo, GizmoMode};
pub use router::Router;

use glam::Vec2;
use std::path::PathBuf;

/// Something that the user did. Places are in the picture's logical pixels, however it is scaled or turned.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The pointer moved to here.
    Moved(Vec2),
    /// A button went down. One finger on a touch screen is the left button.
    Pressed(Button, Vec2),
    /// A button came up.
    Released(Button, Vec2),
    /// The wheel turned, or two fingers scrolled on a touchpad.
    Wheel {
        /// Where the pointer is.
        position: Vec2,
        /// Away from the user is up, and above 0.
        notches: Vec2,
    },
    /// Two fingers moved.
    Pinch {
        /// Where the point between them is now.
        position: Vec2,
        /// How far that has moved.
        shift: Vec2,
        /// How many times as far apart they are.
        factor: f32,
    },
    /// One of any number of fingers landed, moved or lifted.
    Touch {
        /// The same for as long as it is down.
        finger: u64,
        /// `None` once it has lifted.
        position: Option<Vec2>,
    },
    /// A key went down. One that is held does not repeat.
    KeyDown(Key, Modifiers),
    /// A key came up.
    KeyUp(Key),
    /// A file was dropped on the window.
    Dropped(PathBuf),
    /// The picture now has this size.
    Resized(Vec2),
    /// The window no longer gets input, so nothing is held down.
    FocusLost,
    /// The user wants to close the window. It closes unless this is consumed.
    CloseRequested,
}

/// A button of the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each name is the whole definition")]
pub enum Button {
    Left,
    Middle,
    Right,
}

/// A key, by what it means in the user's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each name is the whole definition")]
pub enum Key {
    /// What it types with no modifier, in lower case. The space bar is one.
    Character(char),
    /// F1 is 1.
    Function(u8),
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
}

/// The keys that are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Shift.
    pub shift: bool,
    /// Command on macOS, and Control elsewhere.
    pub command: bool,
    /// Alt, or Option.
    pub alt: bool,
}

impl Event {
    /// Where it happened, if it has a place.
    pub fn position(&self) -> Option<Vec2> {
        match *self {
            Self::Moved(position)
            | Self::Pressed(_, position)
            | Self::Released(_, position)
            | Self::Wheel { position, .. }
            | Self::Pinch { position, .. } => Some(position),
            Self::Touch { position, .. } => position,
            _ => None,
        }
    }

    /// Whether every layer gets it, even if one consumes it: a resize, or the end of something held.
    pub fn is_for_all(&self) -> bool {
        matches!(
            self,
            Self::Resized(_)
                | Self::FocusLost
                | Self::Released(..)
                | Self::KeyUp(_)
                | Self::Touch { position: None, .. }
        )
    }
}
