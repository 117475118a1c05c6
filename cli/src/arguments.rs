//! Reads the command line. A mistyped `--var` puts a secret where none is expected, so no error repeats a stray argument.

use std::ffi::OsString;
use std::io;

use clap::Parser;
use clap::error::{ContextKind, ContextValue, ErrorKind};

pub fn parse<Command: Parser>() -> Command {
    Command::try_parse_from(std::env::args_os().map(respelt)).unwrap_or_else(|error| discreet(error).exit())
}

/// Terraform's `-var` and `-var-file` can be pasted as they are.
fn respelt(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if matches!(text.split('=').next(), Some("-var" | "-var-file")) => format!("-{text}").into(),
        _ => argument,
    }
}

fn discreet(mut error: clap::Error) -> clap::Error {
    if let (ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand, Some(ContextValue::String(argument))) =
        (error.kind(), error.get(ContextKind::InvalidArg))
    {
        let shown = argument.split('=').next().filter(|name| name.starts_with("--")).unwrap_or("…");
        error.insert(ContextKind::InvalidArg, ContextValue::String(shown.to_owned()));
        error.remove(ContextKind::Suggested);
    }
    error
}

/// An expression may start with a hyphen, so a misspelt `--flag=value` arrives as one.
pub fn refuse_flag(expression: &str) -> io::Result<()> {
    let is_flag = |name: &str| name.starts_with('-') && name.chars().all(|it| it.is_ascii_alphabetic() || it == '-');
    match expression.split_once('=') {
        Some((name, value)) if is_flag(name) && !value.starts_with('=') => {
            Err(io::Error::other(format!("there is no flag {name}. See knownafter eval --help.")))
        }
        _ => Ok(()),
    }
}
