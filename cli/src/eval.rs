//! `knownafter eval`

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum};
use knownafter_core::{Playground, function_reference, profile_ids};
use knownafter_view::{Focus, Other, Phase, Query, Scenario, Status};

use crate::folder;
use crate::report::Report;

#[derive(Args)]
pub struct Options {
    /// Evaluated in the root module. Without it, the configuration's counts, outputs and locals are listed
    #[arg(allow_hyphen_values = true)]
    expression: Option<String>,
    /// The configuration's folder [default: none with an expression, and the current folder without]
    #[arg(long)]
    dir: Option<PathBuf>,
    /// The release to answer as [default: the newest Terraform]
    #[arg(long, value_name = "ID", value_parser = PossibleValuesParser::new(profile_ids()))]
    profile: Option<String>,
    #[arg(long, value_enum, default_value = "plan")]
    phase: PhaseName,
    /// Read the input as the page does: undeclared names need a value, and a broken block spoils no other
    #[arg(long)]
    fragment: bool,
    /// Show each step of the evaluation
    #[arg(long)]
    steps: bool,
    /// Set another profile or phase beside this one, and list all that differs
    #[arg(long, value_name = "ID|PHASE", value_parser = other)]
    compare: Option<Other>,
    /// Switch on a rule that no release has. It can be given several times
    #[arg(long, value_name = "SWITCH", value_parser = PossibleValuesParser::new(switch_names()))]
    what_if: Vec<String>,
    /// Instead of evaluating, describe the functions whose names start with this, or all of them
    #[arg(long, value_name = "NAME", num_args = 0..=1, default_missing_value = "")]
    functions: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PhaseName {
    /// The first plan, with nothing created
    Plan,
    /// The resources exist
    Apply,
    /// A destroy that finds the resources already gone
    Destroy,
}

impl From<PhaseName> for Phase {
    fn from(name: PhaseName) -> Phase {
        match name {
            PhaseName::Plan => Phase::Plan,
            PhaseName::Apply => Phase::Apply,
            PhaseName::Destroy => Phase::Destroy,
        }
    }
}

fn other(text: &str) -> Result<Other, String> {
    match PhaseName::from_str(text, true) {
        Ok(phase) => Ok(Other::Phase(phase.into())),
        Err(_) if profile_ids().iter().any(|id| id == text) => Ok(Other::Profile(text.to_owned())),
        Err(_) => Err(format!("it must be plan, apply, destroy or one of {}", profile_ids().join(", "))),
    }
}

fn switch_names() -> Vec<String> {
    Playground::default().view(&Query::default()).switches.into_iter().map(|switch| switch.name).collect()
}

fn describe_functions(start: &str) -> io::Result<ExitCode> {
    let mut found = function_reference();
    found.retain(|function| function.name.starts_with(start));
    if found.is_empty() {
        return Err(io::Error::other(format!("no function's name starts with {start:?}")));
    }
    let mut report = Report::new();
    found.iter().try_for_each(|function| report.function(function)).map(|()| ExitCode::SUCCESS)
}

pub fn run(options: Options) -> io::Result<ExitCode> {
    if let Some(start) = &options.functions {
        return describe_functions(start);
    }
    let expression = options.expression.filter(|text| !text.trim().is_empty());
    let dir = options.dir.or_else(|| expression.is_none().then(|| ".".into()));
    let scenario = Scenario {
        files: dir.as_deref().map(folder::read).transpose()?.unwrap_or_default(),
        expression: expression.clone().unwrap_or_default(),
        phase: options.phase.into(),
        what_if: options.what_if.into_iter().collect(),
        forgiving: options.fragment,
        now: crate::now(),
        seed: crate::random_seed(),
        ..Scenario::default()
    };
    let mut query = Query { scenario, profile: options.profile.unwrap_or_default(), ..Query::default() };
    let (mut playground, mut report) = (Playground::default(), Report::new());
    let view = playground.view(&Query { compare: options.compare, ..query.clone() });
    if expression.is_some() {
        if let Some(focused) = view.focused.as_ref().filter(|_| options.steps) {
            report.steps(focused)?;
        }
        if let Some(value) = view.focused.as_ref().and_then(|focused| focused.value.as_ref()) {
            report.value(value)?;
        }
    } else {
        for item in &view.items {
            report.item(item)?;
            query.focus = Focus::Item(item.id.clone());
            if let Some(focused) = options.steps.then(|| playground.view(&query).focused).flatten() {
                report.steps(&focused)?;
            }
        }
        report.verdict(&view)?;
    }
    report.problems(&view)?;
    view.focused.iter().try_for_each(|focused| report.explanation(focused))?;
    view.comparison.iter().try_for_each(|comparison| report.comparison(comparison))?;
    let failed = matches!(view.verdict.status, Status::Error | Status::NeedsValue);
    Ok(if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
