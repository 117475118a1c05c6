//! Turns what people paste into a configuration: Markdown, console sessions, error text and bare lines.
//!
//! [`parts`] cuts the text into what it is made of, and a [`Draft`] writes each part as configuration.

mod arguments;
mod diagnostic;
mod draft;
mod parts;
mod reading;
#[cfg(test)]
mod tests;
mod values;

use knownafter_view::Tidied;

use draft::Draft;
use parts::Part;

/// What a pasted text should read instead. `None` for a configuration, even a broken one, and for unrecognised text.
pub fn tidy(text: &str) -> Option<Tidied> {
    if reading::is_configuration(text) {
        return None;
    }
    let (mut draft, plain) = (Draft::default(), without_colours(text));
    if plain.len() < text.len() {
        draft.note("Removed the terminal's colour codes.");
    }
    let plain = plain.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let quoted = unquoted(&plain);
    if quoted.is_some() {
        draft.note("Removed the `>` that quotes each line.");
    }
    let text = quoted.unwrap_or(plain);
    let inline = inline_code(&text);
    if inline.is_some() {
        draft.note("Removed the backticks around the code.");
    }
    draft.write(inline.unwrap_or(&text), true);
    draft.finish()
}

/// Drops each escape sequence of the form `ESC [ 1 ; 31 m`.
fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |plain, piece| {
        let end = piece.trim_start_matches(|character: char| character.is_ascii_digit() || character == ';');
        plain + end.strip_prefix(['m', 'K']).unwrap_or(piece)
    })
}

/// The inside of a text that is one Markdown code span.
fn inline_code(text: &str) -> Option<&str> {
    let inside = text.trim().strip_prefix('`')?.strip_suffix('`')?.trim_matches('`');
    (!inside.is_empty() && !inside.contains(['`', '\n'])).then_some(inside)
}

/// The inside of a Markdown quotation. The console has the same `>`, but only ever before an expression.
fn unquoted(text: &str) -> Option<String> {
    let lines = text.trim().lines().map(|line| line.strip_prefix("> ").or(line.strip_prefix('>')));
    let inside = lines.collect::<Option<Vec<_>>>()?.join("\n");
    let is_quotation = reading::body(&inside).is_some() || parts::split(&inside).iter().any(Part::is_framed);
    (is_quotation && !inside.trim().is_empty()).then_some(inside)
}
