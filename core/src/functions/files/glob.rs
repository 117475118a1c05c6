//! The patterns of `fileset`: `*`, `?`, `[a-z]` and `{a,b}` within a name, and `**` for any directories.

use crate::diagnostic::Diagnostic;
use crate::functions::{Answer, Call};
use crate::limits;
use crate::profile::rules;
use crate::wording::code;
use crate::work;

const LONGEST: usize = 4096;

pub fn select<'p>(call: &Call, pattern: &str, paths: &'p [String]) -> Answer<Vec<&'p str>> {
    if pattern.len() > LONGEST {
        return Err(Diagnostic::limit(format!("A file pattern may be at most {LONGEST} bytes long.")));
    }
    let glob = Glob { call };
    if !is_balanced(pattern) && glob.is_newer() {
        return Err(glob.malformed());
    }
    let mut selected = Vec::new();
    for path in paths {
        selected.extend(glob.matches(pattern, path, 0)?.then_some(path.as_str()));
    }
    Ok(selected)
}

/// The folder that every match is in, and how deep in it a match can be.
pub fn reach(pattern: &str) -> (&str, Option<u32>) {
    let fixed = &pattern[..pattern.find(['*', '?', '[', '{', '\\']).unwrap_or(pattern.len())];
    let (folder, rest) = pattern.split_at(fixed.rfind('/').unwrap_or_default());
    (folder, (!rest.contains("**")).then(|| rest.matches('/').count() as u32))
}

fn is_balanced(pattern: &str) -> bool {
    let (mut characters, mut braces) = (pattern.chars(), 0);
    while let Some(character) = characters.next() {
        match character {
            '\\' if characters.next().is_none() => return false,
            '[' if characters.as_str().starts_with(']') || !characters.any(|c| c == ']') => return false,
            '}' if braces == 0 => return false,
            '{' => braces += 1,
            '}' => braces -= 1,
            _ => {}
        }
    }
    braces == 0
}

struct Glob<'a> {
    call: &'a Call<'a>,
}

impl Glob<'_> {
    fn is_newer(&self) -> bool {
        self.call.has(&rules::FILESET_NEWER_PATTERNS)
    }

    fn malformed(&self) -> Diagnostic {
        let pattern = code(self.call.string(1));
        self.call.fail(format!("cannot read the pattern {pattern}: a `[…]` or `{{…}}` in it is empty, open or stray"))
    }

    fn matches(&self, mut pattern: &str, mut path: &str, depth: usize) -> Answer<bool> {
        if depth > limits::NESTING {
            return Err(Diagnostic::limit(format!("A file pattern may have at most {} wildcards.", limits::NESTING)));
        }
        work::spend(1 + pattern.len() as u64 / 256)?;
        loop {
            if let Some(rest) = pattern.strip_prefix("/**").filter(|rest| rest.is_empty() || rest.starts_with('/')) {
                let starts = path.match_indices('/').map(|(at, _)| at).filter(|_| path.starts_with('/'));
                return self.any(starts.map(|at| (if rest.is_empty() { "/*" } else { rest }, &path[at..])), depth);
            }
            let (mut wanted, mut found) = (pattern.chars(), path.chars());
            let name = path.split('/').next().unwrap_or_default();
            let fits = match (wanted.next(), found.next()) {
                (None, next) => return Ok(next.is_none()),
                (Some('*'), _) => {
                    let ends = (0..=name.len()).filter(|at| name.is_char_boundary(*at));
                    return self.any(ends.map(|at| (wanted.as_str(), &path[at..])), depth);
                }
                (Some('{'), _) if !name.is_empty() || self.is_newer() => {
                    let (choices, rest) = self.choices(wanted.as_str())?;
                    let patterns: Vec<String> = choices.iter().map(|choice| format!("{choice}{rest}")).collect();
                    return self.any(patterns.iter().map(|pattern| (pattern.as_str(), path)), depth);
                }
                (Some('/'), next) => next == Some('/'),
                (_, None | Some('/')) => false,
                (Some('?'), _) => true,
                (Some('['), Some(next)) => self.class_holds(&mut wanted, next)?,
                (Some('\\'), next) => Some(wanted.next().ok_or_else(|| self.malformed())?) == next,
                (literal, next) => literal == next,
            };
            if !fits {
                return Ok(false);
            }
            (pattern, path) = (wanted.as_str(), found.as_str());
        }
    }

    fn any<'t>(&self, pairs: impl Iterator<Item = (&'t str, &'t str)>, depth: usize) -> Answer<bool> {
        let mut answers = pairs.map(|(pattern, path)| self.matches(pattern, path, depth + 1));
        answers.find(|answer| *answer != Ok(false)).unwrap_or(Ok(false))
    }

    /// After a `{`: the choices, and what follows the `}`.
    fn choices<'t>(&self, text: &'t str) -> Answer<(Vec<&'t str>, &'t str)> {
        let (mut choices, mut start, mut depth, mut characters) = (Vec::new(), 0, 0, text.char_indices());
        while let Some((at, character)) = characters.next() {
            match character {
                '\\' => drop(characters.next()),
                '/' if !self.is_newer() => break,
                '{' if self.is_newer() => depth += 1,
                '}' if depth > 0 => depth -= 1,
                ',' | '}' if depth == 0 => {
                    choices.push(&text[start..at]);
                    start = at + 1;
                    if character == '}' {
                        return Ok((choices, &text[start..]));
                    }
                }
                _ => {}
            }
        }
        Err(self.malformed())
    }

    /// Reads a class, from after its `[`.
    fn class_holds(&self, pattern: &mut std::str::Chars, character: char) -> Answer<bool> {
        let (class, rest) = pattern.as_str().split_once(']').ok_or_else(|| self.malformed())?;
        *pattern = rest.chars();
        let negated = class.starts_with('^') || (class.starts_with('!') && self.is_newer());
        let members: Vec<char> = class.chars().skip(negated.into()).collect();
        let (mut members, mut holds) = (&members[..], false);
        if class.is_empty() {
            return Err(self.malformed());
        }
        loop {
            let (range, rest) = match members {
                [] => return Ok(holds != negated),
                ['-', ..] if !self.is_newer() => return Err(self.malformed()),
                ['\\', only, rest @ ..] => (*only..=*only, rest),
                [low, '-', high, rest @ ..] => (*low..=*high, rest),
                [only, rest @ ..] => (*only..=*only, rest),
            };
            (holds, members) = (holds || range.contains(&character), rest);
        }
    }
}
