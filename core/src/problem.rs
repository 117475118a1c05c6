//! Errors and warnings: the release's title, and our explanation.
//!
//! Explanations are sentences with code between backticks. Put anything that the user wrote through [`code`].

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::source::Span;
use crate::work;

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub severity: Severity,
    /// What the release calls it, since that is what people search for.
    pub title: String,
    /// The value and the cause.
    pub detail: String,
    /// The way out.
    pub hint: Option<String>,
    /// Low-level operations leave this empty, and the evaluator fills it in.
    pub span: Option<Span>,
    pub cause: Option<Cause>,
    /// A crash or a limit, which `try` and an unchosen arm cannot hide.
    pub fatal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    /// Terraform would have the value, but we were not told it.
    NeedsInput,
    Warning,
}

/// Why a `count` or `for_each` was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Unknown,
    Sensitive,
    Invalid,
}

impl Problem {
    pub fn error(title: impl Into<String>, detail: impl Into<String>) -> Problem {
        let (title, detail) = (title.into(), detail.into());
        Problem { severity: Severity::Error, title, detail, hint: None, span: None, cause: None, fatal: false }
    }

    pub fn warning(title: impl Into<String>, detail: impl Into<String>) -> Problem {
        Problem { severity: Severity::Warning, ..Problem::error(title, detail) }
    }

    pub fn needs_input(title: impl Into<String>, detail: impl Into<String>) -> Problem {
        Problem { severity: Severity::NeedsInput, ..Problem::error(title, detail) }
    }

    /// The real program stops with a stack trace here.
    pub fn crash(detail: impl Into<String>) -> Problem {
        Problem { fatal: true, ..Problem::error("This release crashes", detail) }
    }

    /// One of our own [`limits`](crate::limits) was passed. The detail names it.
    pub fn limit(detail: impl Into<String>) -> Problem {
        Problem { fatal: true, ..Problem::error("Beyond knownafter's limits", detail) }
    }

    /// Places the problem, unless it has a place already.
    pub fn at(self, span: Span) -> Problem {
        Problem { span: self.span.or(Some(span)), ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Problem {
        Problem { hint: Some(hint.into()), ..self }
    }

    pub fn cause(self, cause: Cause) -> Problem {
        Problem { cause: Some(cause), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Marks text as code within a sentence. A backtick inside is doubled, so that it cannot end the code.
pub fn code(text: impl Display) -> String {
    let text = clipped(text);
    work::note(1 + text.len() as u64 / 8);
    ["`", &text.replace('`', "``"), "`"].concat()
}

/// The start of what could be megabytes long, such as a type. The rest is never written.
pub fn clipped(text: impl Display) -> String {
    const LONGEST: usize = 4_000;
    struct Start(String);
    impl fmt::Write for Start {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            let room = (0..=piece.len().min(LONGEST - self.0.len())).rfind(|end| piece.is_char_boundary(*end));
            self.0 += &piece[..room.unwrap_or_default()];
            if room == Some(piece.len()) { Ok(()) } else { Err(fmt::Error) }
        }
    }
    let mut start = Start(String::new());
    if fmt::write(&mut start, format_args!("{text}")).is_ok() { start.0 } else { start.0 + "…" }
}

/// "1 element", "2 elements".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c", with a long list cut short.
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    const MOST: usize = 5;
    let mut rest = items.into_iter();
    let mut items: Vec<String> = rest.by_ref().take(MOST + 1).collect();
    let more = match rest.size_hint() {
        (least, Some(most)) if least == most => most,
        _ => rest.count(),
    };
    if more > 0 {
        items[MOST] = format!("{} more", more + 1);
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "Did you mean …?", if one of the names is a slip of the finger away.
pub fn suggestion<T: AsRef<str>>(wrong: &str, names: impl IntoIterator<Item = T>) -> Option<String> {
    let furthest = (wrong.len() / 3).min(2);
    let near =
        names.into_iter().filter(|name| name.as_ref().len().abs_diff(wrong.len()) <= furthest && wrong.len() < 100);
    let near = near.take_while(|_| work::spend(1 + wrong.len().pow(2) as u64 / 32).is_ok());
    let (distance, name) =
        near.map(|name| (strsim::osa_distance(wrong, name.as_ref()), name)).min_by_key(|(d, _)| *d)?;
    (distance <= furthest).then(|| format!("Did you mean {}?", code(name.as_ref())))
}
