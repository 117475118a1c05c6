//! A string's text after escapes, with the way back from each of its bytes to the source.

use crate::source::Span;

pub struct Text {
    pub decoded: String,
    /// The whole string, with its quotes or markers.
    pub span: Span,
    origins: Vec<u32>,
}

impl Text {
    pub fn new(span: Span) -> Text {
        Text { decoded: String::new(), span, origins: Vec::new() }
    }

    /// Adds source that stands for itself, and starts at `origin`. A carriage return before a newline is dropped.
    pub fn copy(&mut self, source: &str, origin: isize) {
        for (at, character) in source.char_indices().filter(|(at, _)| !source[*at..].starts_with("\r\n")) {
            self.push(character, origin + at as isize);
        }
    }

    pub fn push(&mut self, character: char, origin: isize) {
        let origin = origin.clamp(self.span.start as isize, self.span.end as isize) as u32;
        self.decoded.push(character);
        self.origins.resize(self.decoded.len(), origin);
    }

    /// Where a range of the decoded text was written.
    pub fn locate(&self, start: usize, end: usize) -> Span {
        let origin = |at: usize| self.origins.get(at).copied().unwrap_or(self.span.end);
        Span { start: origin(start), end: origin(end), ..self.span }
    }

    /// Adds a run of `\xe9` and `\351` escapes, which spell out UTF-8 a byte at a time.
    pub fn push_bytes(&mut self, escapes: &str, origin: isize) {
        let byte = |digits: &str| match digits.strip_prefix('x') {
            Some(digits) => u8::from_str_radix(digits, 16).ok(),
            None => u8::from_str_radix(digits, 8).ok(),
        };
        let bytes: Vec<u8> = escapes.split('\\').filter_map(byte).collect();
        String::from_utf8_lossy(&bytes).chars().for_each(|character| self.push(character, origin));
    }

    pub fn push_escape(&mut self, escape: &str, origin: isize) {
        let character = match &escape[1..] {
            "a" => '\x07',
            "b" => '\x08',
            "f" => '\x0c',
            "n" => '\n',
            "r" => '\r',
            "t" => '\t',
            "v" => '\x0b',
            "\\" => '\\',
            "\"" => '"',
            numbered => {
                let number = u32::from_str_radix(&numbered[1..], 16).ok();
                number.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
            }
        };
        self.push(character, origin);
    }

    /// Adds the lines of a `<<-` heredoc. They lose the closing marker's indentation, but only if all of them have it.
    pub fn copy_unindented(&mut self, source: &str, mut origin: isize) {
        let (lines, indentation) = source.split_at(source.rfind('\n').map_or(0, |last| last + 1));
        if !lines.lines().all(|line| line.starts_with(indentation)) {
            // The release takes the `-` for part of the marker, and so cuts one more character.
            let kept = source.char_indices().next_back().map_or(0, |(last, _)| last);
            return self.copy(source[..kept].trim_end_matches([' ', '\t']), origin);
        }
        for line in lines.split_inclusive('\n') {
            self.copy(&line[indentation.len()..], origin + indentation.len() as isize);
            origin += line.len() as isize;
        }
    }
}
