//! One verb of a format: `%`, flags, a width, `.` and a precision, `[position]`, and a letter.

use unicode_segmentation::UnicodeSegmentation;

pub struct Verb<'a> {
    pub written: &'a str,
    flags: &'a str,
    pub width: usize,
    pub precision: Option<usize>,
    /// Which value to write, counting from 1.
    pub position: Option<usize>,
    pub letter: char,
}

impl<'a> Verb<'a> {
    /// Reads the verb that `text` starts with, or else gives the text up to the character that does not fit.
    pub fn read(text: &'a str) -> Result<Verb<'a>, &'a str> {
        let through = |rest: &str| &text[..text.len() - rest.len() + rest.chars().next().map_or(0, char::len_utf8)];
        let mut rest = text[1..].trim_start_matches(['0', '#', '-', '+', ' ']);
        let flags = &text[1..text.len() - rest.len()];
        let width = count(&mut rest);
        let precision = skip(&mut rest, '.').then(|| count(&mut rest));
        let position = skip(&mut rest, '[').then(|| if rest.starts_with('0') { 0 } else { count(&mut rest) });
        if position.is_some_and(|position| position == 0 || !skip(&mut rest, ']')) {
            return Err(through(rest));
        }
        let letter = rest.chars().next().filter(char::is_ascii_alphabetic).ok_or(through(rest))?;
        Ok(Verb { written: through(rest), flags, width, precision, position, letter })
    }

    pub fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    /// Makes text up to the width, heedless of any sign in it.
    pub fn pad(&self, text: &str) -> String {
        let missing = self.width - text.graphemes(true).take(self.width).count();
        let padding = if self.has('0') { "0" } else { " " }.repeat(missing);
        if self.has('-') { format!("{text}{padding}") } else { padding + text }
    }
}

fn skip(rest: &mut &str, wanted: char) -> bool {
    rest.strip_prefix(wanted).inspect(|after| *rest = after).is_some()
}

fn count(rest: &mut &str) -> usize {
    let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    *rest = after;
    if digits.is_empty() { 0 } else { digits.parse().unwrap_or(usize::MAX) }
}
