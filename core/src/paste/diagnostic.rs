//! Reads one error or warning as Terraform and OpenTofu print it.
//!
//! ```text
//! │ Error: Invalid index
//! │
//! │   on main.tf line 27, in locals:
//! │   27:   a = var.names[var.i]
//! │     ├────────────────
//! │     │ var.i is 5
//! │
//! │ The given key does not identify an element in this collection value.
//! ```

use super::parts::{Lines, starts_part};
use super::values::Remark;

#[derive(Default)]
pub struct Diagnostic<'t> {
    /// `Error: Invalid index`. It is empty if the paste starts lower down.
    pub title: &'t str,
    /// `main.tf line 27`
    pub place: &'t str,
    /// The header of the block around the code: `resource "a" "b"`.
    pub block: &'t str,
    /// The quoted lines, without their numbers.
    pub code: Vec<&'t str>,
    pub remarks: Vec<Remark<'t>>,
}

impl<'t> Diagnostic<'t> {
    pub fn starts(line: &str) -> bool {
        let text = inside_border(line);
        is_title(text) || location(text).is_some()
    }

    /// Takes the lines that belong to the diagnostic which starts at `first`. Its explanation is dropped.
    pub fn read(first: &'t str, lines: &mut Lines<'t>) -> Diagnostic<'t> {
        let mut diagnostic = Diagnostic::default();
        diagnostic.take(first);
        while lines.next_if(|line| diagnostic.take(line)).is_some() {}
        // With no border, only the first paragraph is sure to be Terraform's.
        let is_bordered = first.contains('│');
        let explains = |line: &&str| match is_bordered {
            true => line.contains('│') && !Diagnostic::starts(line),
            false => !line.trim().is_empty() && !starts_part(line) && !diagnostic.place.is_empty(),
        };
        while lines.next_if(explains).is_some() {}
        diagnostic
    }

    /// Notes what a line says, unless it is past the values.
    fn take(&mut self, line: &'t str) -> bool {
        let (text, is_placed) = (inside_border(line), !self.place.is_empty());
        if is_title(text) && self.title.is_empty() && !is_placed {
            self.title = text.trim_end();
        } else if let Some(location) = location(text).filter(|_| !is_placed) {
            (self.place, self.block) = location;
        } else if let Some(code) = numbered(text).filter(|_| is_placed) {
            self.code.push(code);
        } else if let Some(remark) = Remark::read(text).filter(|_| is_placed) {
            self.remarks.push(remark);
        } else {
            let is_rule = text.trim_end().chars().all(|character| matches!(character, '├' | '─' | '-'));
            let is_aside = ["with ", "while calling ", "(source code not"].iter().any(|start| text.starts_with(start));
            return is_rule || is_aside;
        }
        true
    }
}

/// A log may put more before the border, such as the time.
fn inside_border(line: &str) -> &str {
    let is_border = |character: char| character.is_whitespace() || matches!(character, '│' | '|');
    let text = line.trim_start_matches(is_border);
    match text.split_once('│') {
        Some((before, after)) if !before.contains(['"', '#']) => after.trim_start_matches(is_border),
        _ => text,
    }
}

fn is_title(text: &str) -> bool {
    text.starts_with("Error: ") || text.starts_with("Warning: ")
}

/// Reads `on main.tf line 27, in locals:`.
fn location(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix("on ")?.trim_end().strip_suffix(':')?;
    let (place, block) = rest.split_once(", in ").unwrap_or((rest, ""));
    place.rsplit_once(" line ")?.1.parse::<u32>().ok().map(|_| (place, block))
}

/// Reads `27:   a = 1`.
fn numbered(text: &str) -> Option<&str> {
    let (number, code) = text.split_once(':')?;
    number.parse::<u32>().ok().map(|_| code.strip_prefix(' ').unwrap_or(code))
}
