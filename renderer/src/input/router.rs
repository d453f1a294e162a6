use super::{Button, Event, Key};
use crate::Rect;

/// Sends input to the viewport under the pointer. A drag or a held key stays with the one that it began in, and keys
/// go to the one that the pointer was last in.
///
/// ```
/// use ashglow::{Button, Event, Rect, Router};
///
/// let (mut router, halves) = (Router::default(), [Rect::new(0.0, 0.0, 50.0, 50.0), Rect::new(50.0, 0.0, 50.0, 50.0)]);
/// assert_eq!(router.route(&Event::Pressed(Button::Left, [70.0, 9.0].into()), &halves), Some(1));
/// assert_eq!(router.route(&Event::Moved([10.0, 9.0].into()), &halves), Some(1));
/// assert_eq!(router.route(&Event::Released(Button::Left, [10.0, 9.0].into()), &halves), Some(1));
/// assert_eq!(router.route(&Event::Moved([11.0, 9.0].into()), &halves), Some(0));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Router {
    latest: Option<usize>,
    buttons: Vec<Button>,
    keys: Vec<Key>,
}

impl Router {
    /// Which of the viewports an event is for. Where they overlap, a later one is on top.
    pub fn route(&mut self, event: &Event, viewports: &[Rect]) -> Option<usize> {
        if let Some(position) = event.position()
            && self.buttons.is_empty()
            && self.keys.is_empty()
        {
            self.latest = Some(viewports.iter().rposition(|rect| rect.contains(position))?);
        }
        match *event {
            Event::Pressed(button, _) => self.buttons.push(button),
            Event::Released(button, _) => self.buttons.retain(|held| *held != button),
            Event::KeyDown(key, _) => self.keys.push(key),
            Event::KeyUp(key) => self.keys.retain(|held| *held != key),
            Event::FocusLost => (self.buttons, self.keys) = Default::default(),
            _ => {}
        }
        self.latest.filter(|&index| index < viewports.len())
    }
}
