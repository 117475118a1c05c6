//! A view as plain text. Answers go to standard output, and problems to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use knownafter_view::{
    Change, Comparison, Difference, Focused, FunctionDoc, Item, Outcome, Place, RuleView, Status, Step, ValueView, View,
};

pub struct Report {
    out: io::StdoutLock<'static>,
}

/// The user's text must not be able to steer the terminal, or to reorder what it shows. The escapes are those of JSON.
pub fn printable(text: &str) -> String {
    let escape = |character: char| match character {
        '\n' | '\t' => character.to_string(),
        '\0'..='\u{1f}'
        | '\u{7f}'..='\u{9f}'
        | '\u{61c}'
        | '\u{200e}'
        | '\u{200f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}' => {
            format!("\\u{:04x}", u32::from(character))
        }
        _ => character.to_string(),
    };
    text.chars().map(escape).collect()
}

fn at(place: &Place) -> String {
    format!("{}:{}:{}", place.file, place.line, place.column)
}

fn signed(outcome: &Outcome) -> String {
    format!("{}{}", if outcome.status == Status::Error { "fails: " } else { "" }, outcome.text)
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

    /// Why the focused expression is as it is, how other releases answer, and what to change.
    pub fn explanation(&mut self, focused: &Focused) -> io::Result<()> {
        let label = &focused.item.label;
        for reason in &focused.reasons {
            self.line(0, format!("\n{} ({label}):", reason.title))?;
            for (index, hop) in reason.chains.iter().flat_map(|chain| chain.iter().enumerate()) {
                let words = format!("{}{} {}", if index > 0 { "↳ " } else { "" }, hop.label, hop.note);
                self.line(2, format!("{} [{}]", words.trim_end(), at(&hop.place)))?;
            }
            reason.remarks.iter().try_for_each(|remark| self.line(2, remark))?;
        }
        if focused.versions.len() > 1 {
            self.line(0, format!("\nIn every version ({label}):"))?;
        }
        for group in focused.versions.iter().filter(|_| focused.versions.len() > 1) {
            self.line(2, format!("{}: {}", group.label, signed(&group.outcome)))?;
        }
        for fix in &focused.fixes {
            self.line(0, format!("\nA fix, checked on {}: {} [{}]", fix.works_on, fix.summary, at(&fix.place)))?;
            self.line(4, &fix.preview)?;
            self.line(2, &fix.effect)?;
        }
        Ok(())
    }

    pub fn comparison(&mut self, comparison: &Comparison) -> io::Result<()> {
        let [a, b] = &comparison.columns;
        self.line(0, format!("\n{} against {}: {}", a.name, b.name, comparison.difference.words()))?;
        for column in [a, b].into_iter().filter(|_| comparison.difference != Difference::None) {
            self.line(2, format!("{}, {}: {}", column.name, comparison.subject.label, signed(&column.outcome)))?;
            if let Some(index) = column.parts_at {
                self.line(4, format!("Step {}: {}", index + 1, column.steps[index].sentence))?;
            }
        }
        comparison.rule.iter().try_for_each(|rule| self.rule(rule))?;
        comparison.remark.iter().try_for_each(|remark| self.line(2, remark))?;
        if !comparison.changes.is_empty() {
            self.line(2, "Everything that changes:")?;
        }
        for Change { item, difference, outcomes: [from, to] } in &comparison.changes {
            self.line(4, format!("{}: {} → {} ({})", item.label, signed(from), signed(to), difference.words()))?;
        }
        Ok(())
    }

    fn rule(&mut self, rule: &RuleView) -> io::Result<()> {
        self.line(2, format!("The rule {}, from {}:", rule.name, rule.since))?;
        self.line(4, format!("Before: {}", rule.before))?;
        self.line(4, format!("After: {}", rule.after))
    }

    pub fn function(&mut self, function: &FunctionDoc) -> io::Result<()> {
        self.line(0, &function.signature)?;
        [&function.summary].into_iter().chain(&function.notes).try_for_each(|sentence| self.line(2, sentence))?;
        self.line(2, format!("In {}. For example: {}", function.releases, function.example))?;
        function.changes.iter().try_for_each(|rule| self.rule(rule))?;
        self.line(0, "")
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
            lines.extend(problem.place.iter().map(|place| format!("  at {}", at(place))));
            lines.extend([&problem.detail].into_iter().chain(&problem.hint).map(|sentence| format!("  {sentence}")));
        }
        lines.iter().try_for_each(|line| writeln!(io::stderr(), "{}", printable(line)))
    }
}
