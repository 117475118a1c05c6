//! Reads a pattern. Go's dialect differs from Rust's in many small ways, so only the tree is the crate's.

use regex_syntax::hir::{Capture, Dot, Hir, Look, Repetition};

use crate::limits;
use crate::profile::{Rules, rules};
use crate::value::Key;
use crate::wording::code;

/// The most times that counts such as `{3}` may repeat anything, multiplied through every level.
const MOST_COPIES: u32 = 1000;
/// A group is up to three levels of the tree.
const DEEPEST: usize = limits::NESTING / 2;
const MOST_GROUPS: usize = 1000;
const MOST_BYTES: usize = 32_000;

pub enum Fault {
    Invalid(String),
    TooLarge,
}

pub type Parsed<T> = Result<T, Fault>;

pub fn invalid<T>(why: impl Into<String>) -> Parsed<T> {
    Err(Fault::Invalid(why.into()))
}

#[derive(Clone, Copy, Default)]
pub struct Flags {
    pub any_case: bool,
    multi_line: bool,
    dot_takes_newline: bool,
    lazy: bool,
}

pub struct Parser<'a> {
    pub rest: &'a str,
    pub flags: Flags,
    pub rules: &'a Rules,
    /// Ranges of characters in all classes so far.
    pub ranges: usize,
    /// Of each group so far.
    pub names: Vec<Option<Key>>,
    depth: usize,
}

/// Part of a pattern, and the most copies of anything that the counts inside it make.
struct Part {
    hir: Hir,
    copies: u32,
    /// Repetitions inside each other, which `a*(?i)*` can pile up with no brackets.
    loops: usize,
}

impl From<Hir> for Part {
    fn from(hir: Hir) -> Part {
        Part { hir, copies: 1, loops: 0 }
    }
}

impl Part {
    fn combined(parts: Vec<Part>, combine: fn(Vec<Hir>) -> Hir) -> Part {
        let copies = parts.iter().map(|part| part.copies).max().unwrap_or(1);
        let loops = parts.iter().map(|part| part.loops).max().unwrap_or(0);
        Part { hir: combine(parts.into_iter().map(|part| part.hir).collect()), copies, loops }
    }
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a str, rules: &'a Rules) -> Parser<'a> {
        Parser { rest: source, flags: Flags::default(), rules, ranges: 0, names: Vec::new(), depth: 0 }
    }

    pub fn whole(&mut self) -> Parsed<Hir> {
        if self.rest.len() > MOST_BYTES {
            return Err(Fault::TooLarge);
        }
        let whole = self.alternatives()?;
        if self.rest.is_empty() { Ok(whole.hir) } else { invalid("a `)` has no `(` before it") }
    }

    pub fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    pub fn skip(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).inspect(|after| self.rest = after).is_some()
    }

    fn alternatives(&mut self) -> Parsed<Part> {
        let mut alternatives = vec![self.sequence()?];
        while self.skip("|") {
            alternatives.push(self.sequence()?);
        }
        Ok(Part::combined(alternatives, Hir::alternation))
    }

    fn sequence(&mut self) -> Parsed<Part> {
        let (mut parts, mut just_repeated) = (Vec::new(), false);
        while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
            let start = self.rest;
            let repetition = self.repetition();
            if let Some((min, max)) = repetition {
                let written = code(&start[..start.len() - self.rest.len()]);
                let Some(part) = parts.pop().filter(|_| !just_repeated) else {
                    return invalid(format!("{written} follows nothing that it can repeat"));
                };
                parts.push(self.repeat(part, min, max, &written)?);
            } else if self.skip("\\Q") {
                let (quoted, after) = self.rest.split_once("\\E").unwrap_or((self.rest, ""));
                self.rest = after;
                parts.extend(quoted.chars().map(|character| self.literal(character.into()).into()));
            } else {
                parts.extend(self.atom()?);
            }
            just_repeated = repetition.is_some();
        }
        Ok(Part::combined(parts, Hir::concat))
    }

    /// The least and most times. A `{` that does not start a count is an ordinary character.
    fn repetition(&mut self) -> Option<(u32, Option<u32>)> {
        let count = |digits: &str| {
            let is_count = digits == "0" || (!digits.is_empty() && !digits.starts_with('0') && !digits.contains(','));
            is_count.then(|| digits.parse().unwrap_or(u32::MAX))
        };
        let (times, after) = match self.rest.split_at_checked(1)? {
            ("*", after) => ((0, None), after),
            ("+", after) => ((1, None), after),
            ("?", after) => ((0, Some(1)), after),
            ("{", inside) => {
                let (counts, after) = inside.split_at(inside.find(|c: char| !c.is_ascii_digit() && c != ',')?);
                let (min, max) = counts.split_once(',').unwrap_or((counts, counts));
                ((count(min)?, if max.is_empty() { None } else { Some(count(max)?) }), after.strip_prefix('}')?)
            }
            _ => return None,
        };
        self.rest = after;
        Some(times)
    }

    fn repeat(&mut self, part: Part, min: u32, max: Option<u32>, written: &str) -> Parsed<Part> {
        let copies = if max == Some(0) { 1 } else { part.copies.saturating_mul(max.unwrap_or(min).max(1)) };
        if max.is_some_and(|max| max < min) {
            return invalid(format!("{written} has its greater count first"));
        }
        if copies > MOST_COPIES {
            return invalid(format!("{written} repeats something more than {MOST_COPIES} times in all"));
        }
        let greedy = self.skip("?") == self.flags.lazy;
        let hir = Hir::repetition(Repetition { min, max, greedy, sub: Box::new(part.hir) });
        if part.loops > DEEPEST { Err(Fault::TooLarge) } else { Ok(Part { hir, copies, loops: part.loops + 1 }) }
    }

    /// `None` for a change of flags, which matches nothing.
    fn atom(&mut self) -> Parsed<Option<Part>> {
        let Flags { multi_line, dot_takes_newline, .. } = self.flags;
        let hir = match self.next() {
            Some('(') => return self.group(),
            Some('[') => self.bracketed()?,
            Some('\\') => self.escape()?,
            Some('.') => Hir::dot(if dot_takes_newline { Dot::AnyChar } else { Dot::AnyCharExceptLF }),
            Some('^') => Hir::look(if multi_line { Look::StartLF } else { Look::Start }),
            Some('$') => Hir::look(if multi_line { Look::EndLF } else { Look::End }),
            Some(character) => self.literal(character.into()),
            None => Hir::empty(),
        };
        Ok(Some(hir.into()))
    }

    fn group(&mut self) -> Parsed<Option<Part>> {
        let outer_flags = self.flags;
        let looks_around = ["?=", "?!", "?<=", "?<!"].iter().any(|start| self.rest.starts_with(start));
        if looks_around {
            return invalid("no release can look ahead or behind, as with `(?=` or `(?<!`");
        }
        let index = if self.skip("?P<") || (self.skip("?<") && self.check_angle_group()?) {
            let name = self.name()?;
            Some(self.add_group(Some(name)))
        } else if !self.skip("?") {
            Some(self.add_group(None))
        } else if self.change_flags()? == ')' {
            return Ok(None);
        } else {
            None
        };
        self.depth += 1;
        if self.depth > DEEPEST || self.names.len() > MOST_GROUPS {
            return Err(Fault::TooLarge);
        }
        let Part { hir, copies, loops } = self.alternatives()?;
        (self.depth, self.flags) = (self.depth - 1, outer_flags);
        if !self.skip(")") {
            return invalid("a `(` is never closed");
        }
        let hir = match index {
            Some(index) => Hir::capture(Capture { index, name: None, sub: Box::new(hir) }),
            None => hir,
        };
        Ok(Some(Part { hir, copies, loops }))
    }

    fn check_angle_group(&self) -> Parsed<bool> {
        match self.rules.has(&rules::REGEX_ANGLE_GROUPS) {
            true => Ok(true),
            false => invalid("this release needs a `P` in a named group, as in `(?P<name>…)`"),
        }
    }

    fn add_group(&mut self, name: Option<Key>) -> u32 {
        self.names.push(name);
        self.names.len() as u32
    }

    fn name(&mut self) -> Parsed<Key> {
        let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let Some((name, after)) = self.rest.split_once('>').filter(|(name, _)| is_name(name)) else {
            return invalid("a group's name must be letters, digits and `_` between `<` and `>`");
        };
        self.rest = after;
        Ok(name.into())
    }

    /// Reads the `i-s` of `(?i-s)` or `(?i-s:`, and gives the character that ends it.
    fn change_flags(&mut self) -> Parsed<char> {
        let (mut on, mut needs_flag) = (true, false);
        loop {
            match self.next() {
                Some('i') => self.flags.any_case = on,
                Some('m') => self.flags.multi_line = on,
                Some('s') => self.flags.dot_takes_newline = on,
                Some('U') => self.flags.lazy = on,
                Some('-') if on => {
                    (on, needs_flag) = (false, true);
                    continue;
                }
                Some(end @ (':' | ')')) if !needs_flag => return Ok(end),
                _ => {
                    return invalid(
                        "`(?` must be followed by `:`, by `P<name>`, or by the flags `i`, `m`, `s` and `U`",
                    );
                }
            }
            needs_flag = false;
        }
    }
}
