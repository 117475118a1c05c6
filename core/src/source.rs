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
    /// One for every [`MARK_SPACING`] characters, so that finding a place is quick even in a file of one long line.
    marks: OnceCell<Vec<Position>>,
}

const MARK_SPACING: usize = 128;

#[derive(Clone, Copy, Debug)]
struct Position {
    byte: u32,
    /// In UTF-16 code units.
    units: u32,
    line: u32,
    column: u32,
}

impl Position {
    const START: Position = Position { byte: 0, units: 0, line: 1, column: 1 };

    fn after(self, character: char) -> Position {
        let (line, column) = if character == '\n' { (self.line + 1, 1) } else { (self.line, self.column + 1) };
        let (byte, units) = (self.byte + character.len_utf8() as u32, self.units + character.len_utf16() as u32);
        Position { byte, units, line, column }
    }
}

impl File {
    /// As opposed to a text such as `<expression>`.
    pub fn is_file(&self) -> bool {
        !self.path.starts_with('<')
    }

    /// The position of each character from `start` on, and then of the end.
    fn positions(&self, start: Position) -> impl Iterator<Item = Position> {
        let mut characters = self.text[start.byte as usize..].chars();
        std::iter::successors(Some(start), move |at| Some(at.after(characters.next()?)))
    }

    fn position(&self, byte: u32) -> Position {
        let marks = self.marks.get_or_init(|| self.positions(Position::START).step_by(MARK_SPACING).collect());
        let mark = marks[marks.partition_point(|mark| mark.byte <= byte) - 1];
        self.positions(mark).take_while(|at| at.byte <= byte).last().unwrap_or(mark)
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
        self.files.push(File { path: path.to_owned(), text: text.into(), marks: OnceCell::new() });
        FileId(self.files.len() as u32 - 1)
    }

    pub fn file(&self, id: FileId) -> &File {
        &self.files[id.0 as usize]
    }

    pub fn whole(&self, id: FileId) -> Span {
        Span::new(id, 0, self.file(id).text.len())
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
        let (start, end) = (file.position(span.start), file.position(span.end.max(span.start)));
        Place { file: file.path.clone(), from: start.units, to: end.units, line: start.line, column: start.column }
    }

    pub fn text(&self, span: Span) -> &str {
        self.file(span.file).text.get(span.range()).unwrap_or_default()
    }
}
