//! Source texts, and spans within them.

use std::cell::OnceCell;
use std::rc::Rc;

use knownafter_view::Place;

/// An index into [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u32);

/// A range of UTF-8 bytes in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, start: usize, end: usize) -> Span {
        Span { file, start: start as u32, end: end as u32 }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }

    pub fn contains(self, inner: Span) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Debug)]
pub struct File {
    pub path: String,
    pub text: Rc<str>,
    /// Where each line starts, in bytes and in UTF-16 code units.
    lines: OnceCell<Vec<(u32, u32)>>,
}

impl File {
    /// The number of the line that holds this byte, and where the line starts.
    fn line_at(&self, byte: u32) -> (u32, u32, u32) {
        let lines = self.lines.get_or_init(|| {
            let ends = self.text.split_inclusive('\n').filter(|line| line.ends_with('\n')).scan((0, 0), |at, line| {
                *at = (at.0 + line.len() as u32, at.1 + utf16_length(line));
                Some(*at)
            });
            [(0, 0)].into_iter().chain(ends).collect()
        });
        let line = lines.partition_point(|(start, _)| *start <= byte);
        (line as u32, lines[line - 1].0, lines[line - 1].1)
    }

    /// The byte at an offset in UTF-16 code units.
    pub fn byte_at(&self, units: u32) -> usize {
        let mut passed = 0;
        let is_there = |character: char| {
            passed += character.len_utf16() as u32;
            passed > units
        };
        self.text.find(is_there).unwrap_or(self.text.len())
    }
}

pub fn utf16_length(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

/// Every text that a span can point into.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<File>,
}

impl Sources {
    pub fn add(&mut self, path: &str, text: &str) -> FileId {
        self.files.push(File { path: path.to_owned(), text: text.into(), lines: OnceCell::new() });
        FileId(self.files.len() as u32 - 1)
    }

    pub fn file(&self, id: FileId) -> &File {
        &self.files[id.0 as usize]
    }

    pub fn find(&self, path: &str) -> Option<FileId> {
        self.iter().find(|(_, file)| file.path == path).map(|(id, _)| id)
    }

    pub fn iter(&self) -> impl Iterator<Item = (FileId, &File)> {
        (0..).map(FileId).zip(&self.files)
    }

    /// As an editor counts: in UTF-16 code units, and in lines and characters.
    pub fn place(&self, span: Span) -> Place {
        let file = self.file(span.file);
        let (line, line_start, units) = file.line_at(span.start);
        let before = file.text.get(line_start as usize..span.start as usize).unwrap_or_default();
        let from = units + utf16_length(before);
        let (to, column) = (from + utf16_length(self.text(span)), before.chars().count() as u32 + 1);
        Place { file: file.path.clone(), from, to, line, column }
    }

    pub fn text(&self, span: Span) -> &str {
        self.file(span.file).text.get(span.range()).unwrap_or_default()
    }
}
