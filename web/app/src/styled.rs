//! Draws the engine's styled text and statuses. Text only ever becomes text nodes.

use knownafter_view::{Outcome, Piece, Status, Style, Text};
use yew::prelude::*;

pub fn text(text: &Text) -> Html {
    let run = |pieces: &[Piece]| {
        let content: Html = pieces.iter().map(piece).collect();
        if pieces[0].changed { html!(<mark>{content}</mark>) } else { content }
    };
    text.0.chunk_by(|a, b| a.changed == b.changed).map(run).collect()
}

/// A sentence with code between backticks.
pub fn prose(sentence: &str) -> Html {
    let part = |(index, part): (usize, &str)| if index % 2 == 0 { html!({ part }) } else { html!(<code>{part}</code>) };
    sentence.split('`').enumerate().map(part).collect()
}

fn piece(piece: &Piece) -> Html {
    match piece.style {
        Style::Prose => html!({ &piece.text }),
        style => html!(<code class={style_class(style)}>{&piece.text}</code>),
    }
}

pub fn style_class(style: Style) -> &'static str {
    match style {
        Style::Prose | Style::Code => "as-code",
        Style::String => "as-string",
        Style::Number => "as-number",
        Style::Keyword => "as-keyword",
        Style::Function => "as-function",
        Style::Comment => "as-comment",
        Style::Unknown => "as-unknown",
        Style::Mark => "as-mark",
        Style::Error => "as-error",
    }
}

pub fn outcome(outcome: &Outcome) -> Html {
    html! {
        <span class={classes!("outcome", status_class(outcome.status))}>
            {status_sign(outcome.status)}
            <span class="outcome-text">{text(&outcome.text)}</span>
        </span>
    }
}

pub fn status_class(status: Status) -> &'static str {
    match status {
        Status::Error => "is-error",
        Status::NeedsValue => "is-needed",
        Status::Warning => "is-warning",
        Status::Unknown => "is-unknown",
        Status::Known => "is-known",
        Status::Skipped => "is-skipped",
    }
}

/// A shape and a name for each status, so that none is told by colour alone.
pub fn status_sign(status: Status) -> Html {
    let (sign, name) = sign_and_name(status);
    html!(<span class="sign" role="img" aria-label={name} title={name}>{sign}</span>)
}

pub fn sign_and_name(status: Status) -> (&'static str, &'static str) {
    match status {
        Status::Error => ("✕", "Error"),
        Status::NeedsValue => ("✎", "Needs a value"),
        Status::Warning => ("!", "Warning"),
        Status::Unknown => ("?", "Unknown"),
        Status::Known => ("✓", "OK"),
        Status::Skipped => ("–", "Not evaluated"),
    }
}

/// The value of an ARIA attribute that is true or false.
pub fn aria(flag: bool) -> &'static str {
    if flag { "true" } else { "false" }
}
