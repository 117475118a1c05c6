//! All that the command writes. Colour is dropped where the stream is no terminal, or `NO_COLOR` is set.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::Style;

/// The user's text must not be able to steer the terminal, or to reorder what it shows. The escapes are those of JSON.
pub fn printable(text: impl Display) -> String {
    let mut printable = String::new();
    for character in text.to_string().chars() {
        match character {
            '\n' | '\t' => printable.push(character),
            '\0'..='\u{1f}'
            | '\u{7f}'..='\u{9f}'
            | '\u{61c}'
            | '\u{200e}'
            | '\u{200f}'
            | '\u{2028}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}' => printable += &format!("\\u{:04x}", u32::from(character)),
            _ => printable.push(character),
        }
    }
    printable
}

/// A line on standard output.
pub fn say(indent: usize, text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{:indent$}{}", "", printable(text))
}

pub fn say_in(style: Style, text: impl Display) -> io::Result<()> {
    writeln!(anstream::stdout(), "{style}{}{style:#}", printable(text))
}

/// A line on standard error.
pub fn complain(text: impl Display) {
    complain_in_colour(&printable(text));
}

/// The user's part of the text must already be [`printable`].
pub fn complain_in_colour(text: &str) {
    // There is nowhere to report a failure, and the answer and the exit code are still worth having.
    let _ = writeln!(anstream::stderr(), "{text}");
}
