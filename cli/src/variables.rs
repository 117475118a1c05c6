//! `--var`, `--var-file` and `TF_VAR_name`.

use std::path::{Path, PathBuf};
use std::{env, io};

use clap::{ArgMatches, Args, FromArgMatches};
use knownafter_view::VariableInput;
use knownafter_view::files::Decoded;

use crate::repository::{cannot_read, text_of};

/// The flags in the order in which they were given, which decides the value that wins.
pub struct VariableFlags(Vec<Flag>);

enum Flag {
    Var(String),
    VarFile(PathBuf),
}

#[derive(Args)]
struct Unordered {
    /// Set a variable of the root module. Of this and --var-file, the one given last wins
    #[arg(long, value_name = "NAME=VALUE")]
    var: Vec<String>,
    /// Set variables from a file, found from the configuration's folder or else from the current one
    #[arg(long, value_name = "FILE")]
    var_file: Vec<PathBuf>,
}

pub enum Variables {
    One(VariableInput),
    File(VariablesFile),
}

/// It is read once, in advance, since it may be a pipe.
pub struct VariablesFile {
    pub typed: PathBuf,
    /// With no link in its folder's path.
    pub place: PathBuf,
    pub contents: Decoded,
}

impl VariableFlags {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn read(&self, dir: &Path) -> io::Result<Vec<Variables>> {
        let read = |flag: &Flag| match flag {
            Flag::VarFile(typed) => read_file(dir, typed).map(Variables::File).map_err(|it| cannot_read(typed, it)),
            Flag::Var(text) => match text.split_once('=').filter(|(name, _)| !name.is_empty()) {
                Some((name, value)) => {
                    Ok(Variables::One(VariableInput::Flag { name: name.into(), value: value.into() }))
                }
                None => Err(io::Error::other("--var takes NAME=VALUE, as in --var region=eu-west-1")),
            },
        };
        self.0.iter().map(read).collect()
    }
}

fn read_file(dir: &Path, typed: &Path) -> io::Result<VariablesFile> {
    let found = std::path::absolute(Some(dir.join(typed)).filter(|it| it.exists()).unwrap_or(typed.to_owned()))?;
    let contents = text_of(&found)?;
    let place = found.parent().unwrap_or(&found).canonicalize()?.join(found.file_name().unwrap_or_default());
    Ok(VariablesFile { typed: typed.to_owned(), place, contents })
}

pub fn from_environment() -> impl Iterator<Item = VariableInput> {
    env::vars_os().filter_map(|(key, value)| {
        let name = key.to_str()?.strip_prefix("TF_VAR_")?.to_owned();
        Some(VariableInput::Environment { name, value: value.to_string_lossy().into_owned() })
    })
}

impl FromArgMatches for VariableFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let Unordered { var, var_file } = Unordered::from_arg_matches(matches)?;
        let positions = ["var", "var_file"].into_iter().flat_map(|id| matches.indices_of(id).into_iter().flatten());
        let flags = var.into_iter().map(Flag::Var).chain(var_file.into_iter().map(Flag::VarFile));
        let mut ordered: Vec<(usize, Flag)> = positions.zip(flags).collect();
        ordered.sort_by_key(|(position, _)| *position);
        Ok(VariableFlags(ordered.into_iter().map(|(_, flag)| flag).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

impl Args for VariableFlags {
    fn augment_args(command: clap::Command) -> clap::Command {
        Unordered::augment_args(command)
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Unordered::augment_args_for_update(command)
    }
}
