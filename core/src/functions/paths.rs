//! Paths as text, in the manner of Linux.

use super::{Answer, Call, Function, Parameter};
use crate::value::Type;
use crate::world::World;

pub fn functions() -> Vec<Function> {
    let of_path = |name, summary, example| {
        Function::named(name, summary, example).takes([Parameter::string("path")]).returns(Type::String)
    };
    vec![
        of_path("abspath", "makes a path absolute", r#"abspath("modules/../main.tf")"#)
            .body(|call| Ok(absolute(call.string(0)).into())),
        of_path("basename", "gives the last part of a path", r#"basename("a/b.tf")"#)
            .body(|call| Ok(basename(call.string(0)).into())),
        of_path("dirname", "gives all but the last part of a path", r#"dirname("a/b.tf")"#)
            .body(|call| Ok(clean(call.string(0).trim_end_matches(|character| character != '/')).into())),
        of_path("pathexpand", "puts the home directory in place of a first `~`", r#"pathexpand("~/.ssh")"#)
            .body(|call| expand(call, call.string(0)).map(Into::into)),
    ]
}

fn basename(path: &str) -> &str {
    path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(if path.is_empty() { "." } else { "/" })
}

/// The shortest way to write the same path.
pub fn clean(path: &str) -> String {
    let (is_absolute, mut parts) = (path.starts_with('/'), Vec::new());
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." && (is_absolute || parts.last().is_some_and(|last| *last != "..")) {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    match is_absolute {
        true => format!("/{}", parts.join("/")),
        false if parts.is_empty() => ".".to_owned(),
        false => parts.join("/"),
    }
}

pub fn absolute(path: &str) -> String {
    if path.starts_with('/') { clean(path) } else { clean(&format!("{}/{path}", World::DIRECTORY)) }
}

pub fn expand(call: &Call, path: &str) -> Answer<String> {
    match path.strip_prefix('~') {
        None => Ok(path.to_owned()),
        Some(rest) if rest.is_empty() || rest.starts_with(['/', '\\']) => Ok(clean(&format!("{}/{rest}", World::HOME))),
        Some(_) => Err(call.fail("cannot find another user's home directory: only `~` or `~/` can start a path")),
    }
}

/// How to reach `path` from `directory`. Both must be absolute and clean.
pub fn relative(path: &str, directory: &str) -> String {
    let (to, from) = (path.split_terminator('/'), directory.split_terminator('/'));
    let shared = to.clone().zip(from.clone()).take_while(|(a, b)| a == b).count();
    clean(&from.skip(shared).map(|_| "..").chain(to.skip(shared)).collect::<Vec<_>>().join("/"))
}
