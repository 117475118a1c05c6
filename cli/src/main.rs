//! The `knownafter` command.

mod batch;

use std::process::ExitCode;

use clap::Parser;

/// Evaluates Terraform expressions as each release does.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Read a JSON request from each line of standard input, and write a JSON reply for each
    Batch,
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Batch => batch::run(),
    };
    outcome.unwrap_or(ExitCode::FAILURE)
}
