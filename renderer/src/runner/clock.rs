use std::time::{Duration, Instant};

/// After a stall, a simulation skips ahead. Catching up could stall it for longer still.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// The time from frame to frame, and the fixed steps that fall in it.
#[derive(Debug, Default)]
pub struct Clock {
    pub step: Option<Duration>,
    pub delta: Duration,
    /// Less than a step.
    pub left_over: Duration,
    last_frame: Option<Instant>,
}

impl Clock {
    /// Starts a frame, and returns how many steps are due.
    pub fn tick(&mut self, now: Instant) -> u32 {
        self.delta = self
            .last_frame
            .replace(now)
            .map_or(Duration::ZERO, |last| (now - last).min(LONGEST_FRAME));
        let Some(step) = self.step else { return 0 };
        self.left_over += self.delta;
        let steps = (self.left_over.as_nanos() / step.as_nanos()) as u32;
        self.left_over -= step * steps;
        steps
    }

    /// The time until the next frame will not count.
    pub fn pause(&mut self) {
        self.last_frame = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_add_up_to_the_time_that_counts() {
        let (start, ms) = (Instant::now(), Duration::from_millis);
        let mut clock = Clock { step: Some(ms(10)), ..Clock::default() };
        assert_eq!(
            [0, 16, 32, 35, 9035].map(|time| clock.tick(start + ms(time))),
            [0, 1, 2, 0, 25]
        );
        clock.pause();
        assert_eq!(
            (clock.tick(start + ms(20_000)), clock.delta, clock.left_over),
            (0, ms(0), ms(5))
        );
    }
}
