//! `knownafter eval`

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum};
use knownafter_core::{Playground, profile_ids};
use knownafter_view::{Focus, Phase, Query, Scenario, Status};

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
    /// Show each step of the evaluation
    #[arg(long)]
    steps: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum PhaseName {
    /// The first plan, with nothing created
    Plan,
    /// The resources exist
    Apply,
    /// A destroy that finds the resources already gone
    Destroy,
}

pub fn run(options: Options) -> io::Result<ExitCode> {
    let expression = options.expression.filter(|text| !text.trim().is_empty());
    let dir = options.dir.or_else(|| expression.is_none().then(|| ".".into()));
    let scenario = Scenario {
        files: dir.as_deref().map(folder::read).transpose()?.unwrap_or_default(),
        expression: expression.clone().unwrap_or_default(),
        phase: match options.phase {
            PhaseName::Plan => Phase::Plan,
            PhaseName::Apply => Phase::Apply,
            PhaseName::Destroy => Phase::Destroy,
        },
        now: crate::now(),
        seed: crate::random_seed(),
        ..Scenario::default()
    };
    let mut query = Query { scenario, profile: options.profile.unwrap_or_default(), ..Query::default() };
    let (mut playground, mut report) = (Playground::default(), Report::new());
    let view = playground.view(&query);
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
    let failed = matches!(view.verdict.status, Status::Error | Status::NeedsValue);
    Ok(if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
