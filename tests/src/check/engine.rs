//! The two ways to reach the engine: linked in, or behind a command that answers a line of JSON with a line of JSON.

use std::io::{BufRead, BufReader, BufWriter, Write};
use std::process::{Command, Stdio};
use std::thread;

use anyhow::{Context, Result, ensure};

use super::{Disagreement, Trial};

pub fn ask_command<'a>(command: &str, trials: &[Trial<'a>]) -> Result<Vec<Disagreement<'a>>> {
    let mut child = Command::new("sh").args(["-c", command]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (requests, replies) = child.stdin.take().zip(child.stdout.take()).context("the command has no pipes")?;
    let replies = thread::scope(|scope| {
        // A command that stops reading shows up below, as replies that are missing.
        scope.spawn(|| {
            let mut requests = BufWriter::new(requests);
            trials.iter().try_for_each(|trial| writeln!(requests, "{}", trial.request()))
        });
        BufReader::new(replies).lines().collect::<Result<Vec<_>, _>>()
    })?;
    let (status, answered, asked) = (child.wait()?, replies.len(), trials.len());
    ensure!(status.success() && answered == asked, "`{command}` answered {answered} of {asked} requests ({status})");
    let judged =
        trials.iter().zip(replies).map(|(trial, reply)| Ok(trial.disagreement(&serde_json::from_str(&reply)?)));
    judged.filter_map(Result::transpose).collect()
}
