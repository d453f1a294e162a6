//! Output. Names come from users' files, so control characters are shown rather than obeyed.

use anyhow::Result;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

fn printable(text: impl Display) -> String {
    let escape = |c: char| {
        if c.is_control() && c != '\n' { format!("\\u{:04x}", u32::from(c)) } else { c.into() }
    };
    text.to_string().chars().map(escape).collect()
}

/// Prints a line to standard output. A reader that has had enough, such as `head`, is no error.
pub fn say(text: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{}", printable(text)) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Prints a line to standard error.
pub fn complain(text: impl Display) {
    _ = writeln!(io::stderr(), "ashglow: {}", printable(text));
}
