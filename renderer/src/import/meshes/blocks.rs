//! Parses a text in parallel, a block of whole lines at a time, and yields the results in order.

use super::words::{Words, is_line_end, on_line};
use crate::Result;
use crate::import::{input::Input, loading::Progress};
use crate::memory::out_of_memory;
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};

/// Small enough that a block and what it is parsed to stay in a core's cache.
pub const BLOCK_BYTES: usize = 1 << 18;

/// What a block was parsed to, and how many line ends the parser passed.
type Parsed<T> = (Result<T>, u32);

pub struct Blocks<'a, T> {
    input: Input<'a>,
    progress: &'a Progress,
    parse: fn(&mut Words) -> Result<T>,
    /// Whether a block may end with this line.
    may_end_with: fn(&[u8]) -> bool,
    pending: VecDeque<Receiver<Parsed<T>>>,
    /// The number in the file of the next block's first line.
    line: u64,
}

impl<'a, T: Send + 'static> Blocks<'a, T> {
    /// `line` is the number of the line that `input` is at, counting from 1.
    pub fn new(
        input: Input<'a>,
        line: u64,
        progress: &'a Progress,
        parse: fn(&mut Words) -> Result<T>,
        may_end_with: fn(&[u8]) -> bool,
    ) -> Self {
        Self { input, progress, parse, may_end_with, pending: VecDeque::new(), line }
    }

    /// The next block, with the number of its first line.
    pub fn next(&mut self) -> Result<Option<(T, u64)>> {
        let parse = self.parse;
        let run = move |text: Vec<u8>| {
            let mut words = Words::new(&text);
            (parse(&mut words), words.line)
        };
        while self.has_text() && (self.pending.is_empty() || self.pending.len() < most_pending()) {
            let text = self.read_block()?;
            let (sender, receiver) = mpsc::sync_channel(1);
            let job = move || _ = sender.send(run(text));
            // A small file need not start the thread pool.
            if self.pending.is_empty() && !self.has_text() {
                job();
            } else {
                rayon::spawn_fifo(job);
            }
            self.pending.push_back(receiver);
        }

        let Some(receiver) = self.pending.pop_front() else { return Ok(None) };
        let (block, lines) = wait_for(&receiver).ok_or_else(out_of_memory)?;
        let first_line = self.line;
        self.line += u64::from(lines);
        block.map(|block| Some((block, first_line))).map_err(|error| on_line(self.line, error))
    }

    fn has_text(&self) -> bool {
        self.input.position() < self.input.length()
    }

    fn read_block(&mut self) -> Result<Vec<u8>> {
        let start = self.input.position();
        let mut text = vec![];
        loop {
            // Doubling keeps the search linear where no line will do.
            self.input.read(text.len().max(BLOCK_BYTES), &mut text)?;
            self.progress.report_reading(self.input.position() as f32 / self.input.length() as f32);
            if !self.has_text() {
                return Ok(text);
            }
            if let Some(end) = last_boundary(&text, self.may_end_with) {
                text.truncate(end);
                self.input.seek(start + end as u64);
                return Ok(text);
            }
        }
    }
}

/// Enough that no thread waits while the reader takes in a block.
fn most_pending() -> usize {
    4 * rayon::current_num_threads()
}

/// If the app loads on one of the pool's own threads, that thread has to help, or all could end up waiting.
fn wait_for<T>(receiver: &Receiver<T>) -> Option<T> {
    loop {
        if let Ok(parsed) = receiver.try_recv() {
            return Some(parsed);
        }
        if rayon::yield_now() != Some(rayon::Yield::Executed) {
            return receiver.recv().ok();
        }
    }
}

/// The start of the line that follows the last one that a block may end with. It is never within a CRLF.
fn last_boundary(text: &[u8], may_end_with: fn(&[u8]) -> bool) -> Option<usize> {
    // The last byte may be the first half of a CRLF.
    let mut before = text.strip_suffix(b"\r").unwrap_or(text);
    loop {
        let end = before.iter().rposition(|&byte| is_line_end(byte))? + 1;
        before = &text[..end];
        before = before.strip_suffix(b"\r\n").unwrap_or(&before[..end - 1]);
        let start = before.iter().rposition(|&byte| is_line_end(byte)).map_or(0, |at| at + 1);
        if may_end_with(before[start..].trim_ascii()) {
            return Some(end);
        }
    }
}
