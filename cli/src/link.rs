//! `knownafter link`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use clap::builder::PossibleValuesParser;
use knownafter_core::{Playground, profile_ids};
use knownafter_link::{Snapshot, cautions, encode};
use knownafter_view::{Phase, Query, Scenario};

use crate::eval::PhaseName;
use crate::folder;
use crate::report::printable;

#[derive(Args)]
pub struct Options {
    /// The configuration's folder
    dir: PathBuf,
    /// Where the playground is served
    #[arg(long, value_name = "URL", default_value = "http://localhost:8080/")]
    site: String,
    /// For the expression box
    #[arg(long, default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    expression: String,
    /// The release to open on [default: the newest Terraform]
    #[arg(long, value_name = "ID", value_parser = PossibleValuesParser::new(profile_ids()))]
    profile: Option<String>,
    #[arg(long, value_enum, default_value = "plan")]
    phase: PhaseName,
}

pub fn run(options: Options) -> io::Result<ExitCode> {
    let scenario = Scenario {
        files: folder::read(&options.dir)?,
        expression: options.expression,
        phase: Phase::from(options.phase),
        forgiving: true,
        now: crate::now(),
        seed: crate::random_seed(),
        ..Scenario::default()
    };
    let query = Query { scenario, profile: options.profile.unwrap_or_default(), ..Query::default() };
    let view = Playground::default().view(&query);
    let snapshot = Snapshot { profile: view.profile.id, ..Snapshot::from(&query.scenario.narrowed(&view.lookups)) };
    let site = options.site.split('#').next().unwrap_or_default();
    let url = format!("{site}#{}", encode(&snapshot).map_err(io::Error::other)?);

    let paths: Vec<&str> = snapshot.files.iter().map(|(path, _)| path.as_str()).collect();
    eprintln!("The link holds {}.", printable(&paths.join(", ")));
    for caution in cautions(&snapshot, &view.secrets, &url) {
        eprintln!("{caution}");
    }
    writeln!(io::stdout(), "{url}")?;
    Ok(ExitCode::SUCCESS)
}
