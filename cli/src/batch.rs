//! `knownafter batch`

use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use knownafter_core::{Reply, Request, evaluate};

use crate::report::printable;

pub fn run() -> io::Result<ExitCode> {
    let mut out = io::stdout().lock();
    for line in io::stdin().lock().split(b'\n') {
        let line = line?;
        if line.trim_ascii().is_empty() {
            continue;
        }
        let reply = match serde_json::from_slice::<Request>(&line) {
            Ok(mut request) => {
                request.now.get_or_insert_with(crate::now);
                request.seed.get_or_insert_with(crate::random_seed);
                evaluate(&request)
            }
            Err(error) => Reply::unreadable(&format!("The line is not a request: {error}.")),
        };
        writeln!(out, "{}", printable(&serde_json::to_string(&reply)?))?;
    }
    Ok(ExitCode::SUCCESS)
}
