//! A view as plain text. Answers go to standard output, and problems to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use knownafter_view::{Focused, Item, Status, Step, ValueView, View};

pub struct Report {
    out: io::StdoutLock<'static>,
}

/// The user's text must not be able to steer the terminal.
pub fn printable(text: &str) -> String {
    let escape =
        |c: char| if c.is_control() && c != '\n' && c != '\t' { c.escape_unicode().to_string() } else { c.to_string() };
    text.chars().map(escape).collect()
}

impl Report {
    pub fn new() -> Report {
        Report { out: io::stdout().lock() }
    }

    fn line(&mut self, indent: usize, text: impl Display) -> io::Result<()> {
        writeln!(self.out, "{:indent$}{}", "", printable(&text.to_string()))
    }

    pub fn value(&mut self, value: &ValueView) -> io::Result<()> {
        self.line(0, &value.text)?;
        self.line(0, format!("type: {}", value.ty))
    }

    pub fn item(&mut self, item: &Item) -> io::Result<()> {
        let sign = if item.outcome.status == Status::Error { "fails:" } else { "=" };
        self.line(0, format!("{} {sign} {}", item.label, item.outcome.text))
    }

    pub fn verdict(&mut self, view: &View) -> io::Result<()> {
        self.line(
            0,
            format!("{}{} ({}).", if view.items.is_empty() { "" } else { "\n" }, view.verdict.text, view.profile.name),
        )
    }

    pub fn steps(&mut self, focused: &Focused) -> io::Result<()> {
        self.line(5, &focused.source)?;
        self.sequence(&focused.steps, 0)?;
        self.line(0, "")
    }

    fn sequence(&mut self, steps: &[Step], indent: usize) -> io::Result<()> {
        for (number, step) in (1..).zip(steps) {
            for fold in &step.folds {
                self.line(indent + 5, format!("{}:", fold.label))?;
                self.sequence(&fold.steps, indent + 5)?;
            }
            self.line(indent, format!("{number:>3}. {}", step.expression))?;
            [&step.sentence]
                .into_iter()
                .chain(&step.parting)
                .try_for_each(|sentence| self.line(indent + 7, sentence))?;
        }
        Ok(())
    }

    pub fn problems(&mut self, view: &View) -> io::Result<()> {
        let mut lines: Vec<String> = view.notices.iter().map(|notice| format!("\nNote: {notice}")).collect();
        for problem in &view.problems {
            let severity = match problem.status {
                Status::Error => "Error",
                Status::NeedsValue => "Needs a value",
                _ => "Warning",
            };
            lines.push(format!("\n{severity}: {}", problem.title));
            lines.extend(
                problem.place.iter().map(|place| format!("  at {}:{}:{}", place.file, place.line, place.column)),
            );
            lines.extend([&problem.detail].into_iter().chain(&problem.hint).map(|sentence| format!("  {sentence}")));
        }
        lines.iter().try_for_each(|line| writeln!(io::stderr(), "{}", printable(line)))
    }
}
