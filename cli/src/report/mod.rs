//! An evaluation as text for people: the verdict, the cause and the fix, and then the rest.
//!
//! Answers go to standard output, and problems and notes to standard error.

mod explanation;
mod notes;
mod problems;

use std::io;

use anstyle::{AnsiColor, Style};
use clap::Args;
use knownafter_view::files::folder_of;
use knownafter_view::{EXPRESSION_ITEM, Item, Status};

pub use explanation::function;
pub use notes::notes;

use crate::evaluation::Evaluation;
use crate::terminal::{complain, say, say_in};

const HEADING: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
const BAD: Style = AnsiColor::BrightRed.on_default().bold();

const MOST_PROBLEMS: usize = 5;
const MOST_ITEMS: usize = 20;

#[derive(Args, Clone, Copy)]
pub struct Extent {
    /// Show each step of the evaluation
    #[arg(long)]
    steps: bool,
    /// List every value, problem and unread file, however many there are
    #[arg(long)]
    all: bool,
}

pub fn print(mut evaluation: Evaluation, extent: Extent) -> io::Result<()> {
    let has_expression = !evaluation.query.scenario.expression.is_empty();
    answer(&evaluation, has_expression)?;

    let problems = problems::gather(&evaluation.view.problems);
    let is_long = !extent.all && !extent.steps && evaluation.view.items.len() > MOST_ITEMS;
    // What the user asked about, unless something else is what fails. Among many values, none is worth singling out.
    let subject = match problems.first().map(|it| &it.first).filter(|it| !has_expression || it.status < Status::Warning)
    {
        Some(problem) => problem.item.clone(),
        None if is_long && !has_expression => None,
        None => evaluation.view.focused.as_ref().map(|focused| focused.item.id.clone()),
    };
    problems.iter().take(1).for_each(|problem| problem.print(&evaluation, extent.all));
    let is_calm = problems.is_empty() && !has_expression;
    if is_calm {
        items(&mut evaluation, extent.steps, is_long)?;
    }
    if let Some(focused) = subject.and_then(|item| evaluation.in_depth(&item)) {
        explanation::explain(&focused, &evaluation.paths)?;
    }
    let shown = if extent.all { problems.len() } else { MOST_PROBLEMS };
    problems.iter().take(shown).skip(1).for_each(|problem| problem.print(&evaluation, extent.all));
    if problems.len() > shown {
        complain(format!("\n… and {} more. Add --all to see them.", problems.len() - shown));
    }
    if !has_expression && !is_calm {
        items(&mut evaluation, extent.steps, is_long)?;
    }
    if let Some(focused) = (has_expression && extent.steps).then(|| evaluation.in_depth(EXPRESSION_ITEM)).flatten() {
        say_in(HEADING, "\nSteps:")?;
        explanation::steps(&focused)?;
    }
    evaluation.view.comparison.iter().try_for_each(explanation::comparison)?;
    notes(&evaluation, extent.all).iter().for_each(|note| complain(format!("\nNote: {note}")));
    Ok(())
}

/// The expression's value, and the verdict on the configuration if there is one.
fn answer(evaluation: &Evaluation, has_expression: bool) -> io::Result<()> {
    let (view, scenario) = (&evaluation.view, &evaluation.query.scenario);
    let has_configuration = scenario.disk.is_some();
    match evaluation.value() {
        Some(value) => say(0, format!("{}\ntype: {}", value.text, value.ty))?,
        None if has_expression && has_configuration => say_in(BAD, "The expression has no value.")?,
        None => {}
    }
    if !has_configuration {
        return Ok(());
    }
    let style = match view.verdict.status {
        Status::Error => BAD,
        Status::NeedsValue | Status::Skipped => DOUBTFUL,
        Status::Warning | Status::Unknown | Status::Known => GOOD,
    };
    let workspace = match scenario.workspace.as_str() {
        "" | "default" => String::new(),
        name => format!(", workspace {name}"),
    };
    let gap = if has_expression { "\n" } else { "" };
    say_in(style, format!("{gap}{} ({}{workspace}).", view.verdict.text, view.profile.name))?;
    view.assuming.iter().try_for_each(|sentence| say(0, sentence))
}

fn items(evaluation: &mut Evaluation, with_steps: bool, is_long: bool) -> io::Result<()> {
    let mut items = evaluation.view.items.clone();
    let count = items.len();
    if is_long {
        let is_in_root = |item: &Item| folder_of(&item.place.file) == evaluation.query.scenario.root;
        items.sort_by_key(|item| !is_in_root(item));
        items.truncate(MOST_ITEMS);
    }
    if count > 0 {
        say_in(HEADING, "\nCounts, outputs and locals:")?;
    }
    for item in &items {
        let sign = if item.outcome.status == Status::Error { "fails:" } else { "=" };
        say(2, format!("{} {sign} {}", item.label, item.outcome.text))?;
        with_steps.then(|| evaluation.in_depth(&item.id)).flatten().iter().try_for_each(explanation::steps)?;
    }
    if count > items.len() {
        say(2, format!("… and {} more. Add --all to list them.", count - items.len()))?;
    }
    Ok(())
}
