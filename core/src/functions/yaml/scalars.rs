//! The text of plain, quoted and block scalars.
//!
//! `margin` is the least column at which a line belongs to the scalar rather than to the block around it.

use super::cursor::{Cursor, Scanned, is_blank, is_break};

/// Each letter that can follow a backslash, and the character that it stands for.
pub const ESCAPES: [(char, char); 15] = [
    ('0', '\0'),
    ('a', '\x07'),
    ('b', '\x08'),
    ('t', '\t'),
    ('n', '\n'),
    ('v', '\x0b'),
    ('f', '\x0c'),
    ('r', '\r'),
    ('e', '\x1b'),
    ('"', '"'),
    ('\\', '\\'),
    ('N', '\u{85}'),
    ('_', '\u{a0}'),
    ('L', '\u{2028}'),
    ('P', '\u{2029}'),
];

const TAB_INDENT: &str = "a tab, where only spaces can indent";

/// One line break becomes a space, and of several the first is dropped.
fn folded(breaks: &str) -> &str {
    match breaks.strip_prefix('\n') {
        Some("") => " ",
        Some(others) => others,
        None => breaks,
    }
}

impl Cursor<'_> {
    /// Also says whether the white space that it has passed at the end holds a line break.
    pub fn plain(&mut self, margin: usize, in_flow: bool) -> Scanned<(String, bool)> {
        let (mut text, mut gap, mut broken) = (String::new(), String::new(), false);
        while !self.at_marker() && self.peek() != Some('#') {
            let ends = |cursor: &Cursor| {
                let stops = |next| (next == ':' && cursor.gap_after(1)) || (in_flow && ",?[]{}".contains(next));
                cursor.gap_after(0) || cursor.peek().is_some_and(stops)
            };
            while !ends(self) {
                text += &std::mem::take(&mut gap);
                text.extend(self.next());
                broken = false;
            }
            if !self.peek().is_some_and(|next| is_blank(next) || is_break(next)) {
                break;
            }
            (gap, broken) = self.gap(margin)?;
            if !in_flow && self.place.column < margin {
                break;
            }
        }
        Ok((text, broken))
    }

    /// What the white space between two words stands for, and whether it holds a line break.
    fn gap(&mut self, margin: usize) -> Scanned<(String, bool)> {
        let blanks = self.take_while(is_blank);
        let breaks = self.breaks(margin)?;
        Ok(if breaks.is_empty() { (blanks.to_owned(), false) } else { (folded(&breaks).to_owned(), true) })
    }

    /// Line breaks, without the indentation after each.
    fn breaks(&mut self, margin: usize) -> Scanned<String> {
        let mut breaks = String::new();
        while let Some(line_break) = self.next_if(is_break) {
            breaks.push(line_break);
            self.take_while(|character| character == ' ');
            if self.peek() == Some('\t') && self.place.column < margin {
                return self.fail(TAB_INDENT);
            }
            self.take_while(is_blank);
        }
        Ok(breaks)
    }

    pub fn quoted(&mut self) -> Scanned<String> {
        let (start, quote, mut text) = (self.place, self.next(), String::new());
        loop {
            if self.rest.is_empty() || self.at_marker() {
                return Err(start.fault("a quote that is never closed"));
            }
            if self.gap_after(0) {
                text += &self.gap(0)?.0;
                continue;
            }
            match self.next() {
                Some('\'') if quote == Some('\'') && self.peek() == quote => text.extend(self.next()),
                closing if closing == quote => return Ok(text),
                Some('\\') if quote == Some('"') => match self.peek().is_some_and(is_break) {
                    true => text.extend(self.breaks(0)?.chars().skip(1)),
                    false => text.push(self.escape().ok_or_else(|| self.place.fault("an escape that YAML lacks"))?),
                },
                character => text.extend(character),
            }
        }
    }

    fn escape(&mut self) -> Option<char> {
        let digits = match self.next()? {
            'x' => 2,
            'u' => 4,
            'U' => 8,
            itself @ (' ' | '\t' | '\'') => return Some(itself),
            letter => return ESCAPES.iter().find(|(known, _)| *known == letter).map(|(_, meaning)| *meaning),
        };
        char::from_u32((0..digits).try_fold(0, |point, _| Some(point * 16 + self.next()?.to_digit(16)?))?)
    }

    /// At the `|` or `>`.
    pub fn block(&mut self, margin: usize) -> Scanned<String> {
        let folds = self.next() == Some('>');
        let is_chomping = |character| matches!(character, '+' | '-');
        let chomping = self.next_if(is_chomping);
        let stated = self.next_if(|digit| matches!(digit, '1'..='9')).and_then(|digit| digit.to_digit(10));
        let chomping = chomping.or_else(|| self.next_if(is_chomping));
        self.take_while(is_blank);
        self.skip_comment();
        if self.next().is_some_and(|next| !is_break(next)) {
            return self.fail("text on the same line as a `|` or `>`");
        }
        let stated = stated.map(|more| margin.saturating_sub(1) + more as usize);
        let (mut empty_lines, widest) = self.empty_lines(stated)?;
        let indent = stated.unwrap_or(widest.max(margin).max(1));
        let (mut text, mut line_end, mut was_indented) = (String::new(), None, false);
        while self.place.column == indent && !self.rest.is_empty() {
            let is_indented = self.peek().is_some_and(is_blank);
            let breaks: String = line_end.into_iter().chain(empty_lines.chars()).collect();
            text +=
                if folds && line_end.is_some() && !was_indented && !is_indented { folded(&breaks) } else { &breaks };
            text += self.rest_of_line();
            (line_end, was_indented) = (self.next(), is_indented);
            empty_lines = self.empty_lines(Some(indent))?.0;
        }
        text.extend(line_end.filter(|_| chomping != Some('-')));
        Ok(if chomping == Some('+') { text + &empty_lines } else { text })
    }

    /// Passes them and the next line's indentation. Gives their line breaks, and the most indentation seen.
    fn empty_lines(&mut self, indent: Option<usize>) -> Scanned<(String, usize)> {
        let (mut breaks, mut widest) = (String::new(), 0);
        let in_margin = |cursor: &Cursor| indent.is_none_or(|indent| cursor.place.column < indent);
        loop {
            while in_margin(self) && self.next_if(|character| character == ' ').is_some() {}
            widest = widest.max(self.place.column);
            if in_margin(self) && self.peek() == Some('\t') {
                return self.fail(TAB_INDENT);
            }
            let Some(line_break) = self.next_if(is_break) else { return Ok((breaks, widest)) };
            breaks.push(line_break);
        }
    }
}
