//! Paths as text, in the manner of Linux.

use super::{Answer, Call, Function, Parameter};
use crate::files::{HOME, clean};
use crate::value::Type;

pub fn functions() -> Vec<Function> {
    let of_path = |name, summary, example| {
        Function::named(name, summary, example).takes([Parameter::string("path")]).returns(Type::String)
    };
    vec![
        of_path("abspath", "makes a path absolute", r#"abspath("modules/../main.tf")"#)
            .body(|call| Ok(located(call, absolute(call, call.string(0))).into())),
        of_path("basename", "gives the last part of a path", r#"basename("a/b.tf")"#)
            .body(|call| Ok(basename(call.string(0)).into())),
        of_path("dirname", "gives all but the last part of a path", r#"dirname("a/b.tf")"#)
            .body(|call| Ok(clean(call.string(0).trim_end_matches(|character| character != '/')).into())),
        of_path("pathexpand", "puts the home directory in place of a first `~`", r#"pathexpand("~/.ssh")"#)
            .body(|call| Ok(located(call, expand(call, call.string(0))?).into())),
    ]
}

fn basename(path: &str) -> &str {
    path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(if path.is_empty() { "." } else { "/" })
}

/// Notes where a result has more in it than the path that was given.
fn located(call: &Call, result: String) -> String {
    if result.starts_with('/') && !call.string(0).starts_with('/') {
        call.world.shows_location.set(true);
    }
    result
}

pub fn absolute(call: &Call, path: &str) -> String {
    if path.starts_with('/') { clean(path) } else { clean(&format!("{}/{path}", call.world.files.working_directory())) }
}

pub fn expand(call: &Call, path: &str) -> Answer<String> {
    match path.strip_prefix('~') {
        None => Ok(path.to_owned()),
        Some(rest) if rest.is_empty() || rest.starts_with(['/', '\\']) => Ok(clean(&format!("{HOME}/{rest}"))),
        Some(_) => Err(call.fail("cannot find another user's home directory: only `~` or `~/` can start a path")),
    }
}
