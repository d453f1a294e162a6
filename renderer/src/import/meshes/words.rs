//! A cursor over lines of words and numbers, with any line ends.

use crate::{Error, Result};

/// How much of a word is quoted in an error.
const LONGEST_QUOTE: usize = 40;

pub struct Words<'a> {
    rest: &'a [u8],
    /// How many line ends it has passed.
    pub line: u32,
}

/// Control characters count as spaces, which takes care of padding and of DOS's end-of-file mark.
#[inline(always)]
fn is_space(byte: u8) -> bool {
    byte <= b' '
}

#[inline(always)]
pub fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// A word as an error shows it.
pub fn quoted(word: &[u8]) -> String {
    format!("{:?}", String::from_utf8_lossy(&word[..word.len().min(LONGEST_QUOTE)]))
}

/// Says which line an error is on, counting from 1.
pub fn on_line(line: u64, error: Error) -> Error {
    match error {
        Error::Invalid(cause) => Error::Invalid(format!("line {line}: {cause}")),
        other => other,
    }
}

impl<'a> Words<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text, line: 0 }
    }

    /// All that it has not passed yet.
    #[inline(always)]
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    #[inline(always)]
    pub fn advance(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }

    /// Moves to the next word of the line, and returns its first byte. A backslash at the end of a line
    /// joins the next line to it.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.rest {
                [b' ', ..] => self.advance(1),
                [first @ b'!'..b'\\', ..] => return Some(first),
                [] | [b'\n' | b'\r', ..] => return None,
                [first, ..] if is_space(first) => self.advance(1),
                // A no-break space.
                [0xc2, 0xa0, ..] => self.advance(2),
                [b'\\', ..] if self.is_at_continuation() => self.next_line(),
                [first, ..] => return Some(first),
            }
        }
    }

    #[cold]
    fn is_at_continuation(&self) -> bool {
        let after = self.rest[1..].iter().find(|&&byte| !is_space(byte) || is_line_end(byte));
        after.is_none_or(|&byte| is_line_end(byte))
    }

    /// Whether the cursor is where a word may end.
    #[inline(always)]
    pub fn is_at_word_end(&self) -> bool {
        match *self.rest {
            [first, ..] if is_space(first) => true,
            [] | [0xc2, 0xa0, ..] => true,
            [b'\\', ..] => self.is_at_continuation(),
            _ => false,
        }
    }

    /// The next word of the line, which is empty if there is none.
    #[inline(always)]
    pub fn word(&mut self) -> &'a [u8] {
        self.peek();
        let start = self.rest;
        while !self.is_at_word_end() {
            self.advance(1);
        }
        &start[..start.len() - self.rest.len()]
    }

    /// The rest of the line, without the spaces around it.
    pub fn rest_of_line(&mut self) -> &'a [u8] {
        self.peek();
        let start = self.rest;
        self.skip_to_line_end();
        let line = &start[..start.len() - self.rest.len()];
        &line[..line.iter().rposition(|&byte| !is_space(byte)).map_or(0, |last| last + 1)]
    }

    #[inline(always)]
    pub fn skip_to_line_end(&mut self) {
        let end = self.rest.iter().position(|&byte| is_line_end(byte));
        self.advance(end.unwrap_or(self.rest.len()));
    }

    #[inline(always)]
    pub fn next_line(&mut self) {
        self.skip_to_line_end();
        if !self.rest.is_empty() {
            self.advance(if self.rest.starts_with(b"\r\n") { 2 } else { 1 });
            self.line += 1;
        }
    }

    /// The next word of the line, if there is one and it is a number. Otherwise the cursor stays before it.
    #[inline(always)]
    pub fn try_number(&mut self) -> Option<f64> {
        self.peek()?;
        if let Some(number) = self.plain_number() {
            return Some(number);
        }
        if let Ok((number, length)) = fast_float2::parse_partial(self.rest)
            && self.rest.get(length).is_none_or(|&byte| is_space(byte))
        {
            self.advance(length);
            return Some(number);
        }
        self.unusual_number()
    }

    /// Nearly every number is a few digits with perhaps a point, and this takes half the time of the general
    /// parser on those. It is as exact: both sides of the division are exact, and that rounds correctly.
    #[inline(always)]
    fn plain_number(&mut self) -> Option<f64> {
        const POWERS: [f64; 16] =
            [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
        let text: &[u8; 16] = self.rest.first_chunk()?;
        let is_negative = text[0] == b'-';
        let start = usize::from(is_negative);
        let mut digits = 0_i64;
        let mut end = start;
        let mut take_digits = |end: &mut usize| {
            while let Some(digit @ 0..10) = text.get(*end).map(|byte| byte.wrapping_sub(b'0')) {
                digits = digits * 10 + i64::from(digit);
                *end += 1;
            }
        };
        take_digits(&mut end);
        let point = end;
        if *text.get(point)? == b'.' {
            end += 1;
            take_digits(&mut end);
        }
        if point == start || !is_space(*text.get(end)?) {
            return None;
        }
        self.advance(end);
        let magnitude = digits as f64 / POWERS[(end - point).saturating_sub(1)];
        Some(f64::from_bits(magnitude.to_bits() | u64::from(is_negative) << 63))
    }

    #[inline(always)]
    pub fn number(&mut self) -> Result<f64> {
        self.try_number().ok_or_else(|| self.not_a_number())
    }

    /// Why [`try_number`](Self::try_number) found none.
    #[cold]
    pub fn not_a_number(&mut self) -> Error {
        Error::Invalid(match self.word() {
            [] | [b'#', ..] => "a number is missing".into(),
            word if word.contains(&b',') => {
                format!("{} has commas that cannot be a decimal mark", quoted(word))
            }
            word => format!("{} is not a number", quoted(word)),
        })
    }

    /// A number as a C library, a locale or Fortran has spelt it, or one that a comment touches.
    #[cold]
    fn unusual_number(&mut self) -> Option<f64> {
        let start = self.rest;
        let word = self.word();
        let text = str::from_utf8(word).unwrap_or_default().to_ascii_lowercase();
        let unsigned = text.trim_start_matches(['-', '+']).replace(',', ".");
        if ["1.#qnan", "1.#snan", "1.#ind", "1.#inf", "nan("]
            .iter()
            .any(|it| unsigned.starts_with(it))
        {
            return Some(f64::NAN);
        }
        let digits = text.split('#').next().unwrap_or_default();
        let usual = digits.trim_end_matches(',').replacen(',', ".", 1).replacen('d', "e", 1);
        let number = usual.parse().ok();
        self.rest = &start[number.map_or(0, |_| digits.len())..];
        number
    }
}
