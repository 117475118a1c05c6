//! Reading the files that came with the configuration.

mod glob;

use super::When::With;
use super::call::as_failed_call;
use super::crypto::{hex, md5, sha1, sha256, sha512};
use super::encoding::to_base64;
use super::{Answer, Call, Function, Parameter, paths};
use crate::diagnostic::Diagnostic;
use crate::profile::rules;
use crate::source::FileId;
use crate::value::{Type, Value};
use crate::wording::{code, suggestion};
use crate::work;

pub fn functions() -> Vec<Function> {
    let hash = |name, summary, example| {
        Function::named(name, summary, example).takes([Parameter::string("path")]).returns(Type::String)
    };
    vec![
        Function::named("file", "reads a text file", r#"file("main.tf")"#)
            .takes([path_parameter("path")])
            .returns(Type::String)
            .body(|call| contents(call).map(Value::from)),
        Function::named("filebase64", "reads a file as Base64", r#"filebase64("main.tf")"#)
            .takes([path_parameter("path")])
            .returns(Type::String)
            .body(|call| Ok(to_base64(contents(call)?.as_bytes()).into())),
        hash("filebase64sha256", "gives a file's SHA-256 hash in Base64", r#"filebase64sha256("main.tf")"#)
            .body(|call| digest(call, sha256, to_base64)),
        hash("filebase64sha512", "gives a file's SHA-512 hash in Base64", r#"filebase64sha512("main.tf")"#)
            .body(|call| digest(call, sha512, to_base64)),
        Function::named("fileexists", "says whether there is a file at a path", r#"fileexists("main.tf")"#)
            .takes([path_parameter("path")])
            .returns(Type::Bool)
            .body(fileexists),
        hash("filemd5", "gives a file's MD5 hash in hexadecimal", r#"filemd5("main.tf")"#)
            .body(|call| digest(call, md5, hex)),
        Function::named("fileset", "lists the files that match a pattern", r#"fileset(".", "**/*.tf")"#)
            .takes([path_parameter("path"), path_parameter("pattern")])
            .returns(Type::set(Type::String))
            .body(fileset),
        hash("filesha1", "gives a file's SHA-1 hash in hexadecimal", r#"filesha1("main.tf")"#)
            .body(|call| digest(call, sha1, hex)),
        hash("filesha256", "gives a file's SHA-256 hash in hexadecimal", r#"filesha256("main.tf")"#)
            .body(|call| digest(call, sha256, hex)),
        hash("filesha512", "gives a file's SHA-512 hash in hexadecimal", r#"filesha512("main.tf")"#)
            .body(|call| digest(call, sha512, hex)),
    ]
}

pub fn path_parameter(name: &'static str) -> Parameter {
    Parameter::string(name).marks_survive(With(&rules::MARKS_UNKNOWN_LOOKUP))
}

/// Each file with its absolute path. Texts with names such as `<expression>` are not files.
fn all(call: &Call) -> Answer<Vec<(FileId, String)>> {
    let files = call.world.sources.iter().filter(|(_, file)| !file.path.starts_with('<'));
    let files: Vec<_> = files.map(|(id, file)| (id, paths::absolute(&file.path))).collect();
    work::spend(files.len() as u64)?;
    Ok(files)
}

enum Entry {
    File(FileId),
    Directory,
    /// The path goes through a file as if it were a directory.
    Blocked,
    Absent,
}

/// What the first argument names.
fn entry(call: &Call) -> Answer<Entry> {
    let wanted = paths::absolute(&paths::expand(call, call.string(0))?);
    let holds = |outer: &str, inner: &str| inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with('/'));
    let found = all(call)?.into_iter().find_map(|(id, path)| match () {
        _ if path == wanted => Some(Entry::File(id)),
        _ if holds(&wanted, &path) || wanted == "/" => Some(Entry::Directory),
        _ => holds(&path, &wanted).then_some(Entry::Blocked),
    });
    Ok(found.unwrap_or(Entry::Absent))
}

/// The file that the first argument names.
pub fn find(call: &Call) -> Answer<FileId> {
    let blamed = |problem| if call.has(&rules::MISSING_FILE_BLAMES_PATH) { problem } else { as_failed_call(problem) };
    open(call).map_err(blamed)
}

fn open(call: &Call) -> Answer<FileId> {
    let path = code(call.string(0));
    match entry(call)
        .map_err(|problem| if problem.is_fatal() { problem } else { call.must_be("a path with no `~name`", 0) })?
    {
        Entry::File(id) => Ok(id),
        Entry::Directory => Err(call.bad_argument(0, format!("names {path}, which is a directory"))),
        Entry::Blocked | Entry::Absent => {
            let names = call.world.sources.iter().map(|(_, file)| &file.path);
            let hint = suggestion(&paths::clean(call.string(0)), names).unwrap_or_else(|| {
                "Add the file. It is read during plan, so one that a resource makes comes too late.".to_owned()
            });
            Err(call.bad_argument(0, format!("names {path}, and there is no such file")).hint(hint))
        }
    }
}

fn text<'a>(call: &Call<'a>, file: FileId) -> Result<&'a str, Diagnostic> {
    let text = &*call.world.sources.file(file).text;
    work::spend(text.len() as u64 / 64)?;
    Ok(text)
}

fn contents<'a>(call: &Call<'a>) -> Answer<&'a str> {
    text(call, find(call)?)
}

fn digest(call: &Call, hash: fn(&[u8]) -> Vec<u8>, write: fn(&[u8]) -> String) -> Answer {
    let file = open(call).map_err(as_failed_call)?;
    Ok(write(&hash(text(call, file)?.as_bytes())).into())
}

fn fileexists(call: &Call) -> Answer {
    let path = code(call.string(0));
    match entry(call)? {
        Entry::File(_) => Ok(true.into()),
        Entry::Absent => Ok(false.into()),
        Entry::Directory => Err(call
            .fail(format!("takes only files, and {path} is a directory"))
            .hint("To look in a directory, use `fileset`.")),
        Entry::Blocked => Err(call.fail(format!("cannot follow {path}, which goes through a file"))),
    }
}

fn fileset(call: &Call) -> Answer {
    let directory = paths::absolute(call.string(0));
    let pattern = paths::clean(&format!("{directory}/{}", call.string(1)));
    let files: Vec<String> = all(call)?.into_iter().map(|(_, path)| path).collect();
    let found = glob::select(call, &pattern, &files)?;
    let names = found.into_iter().map(|path| paths::relative(path, &directory).into());
    Ok(Value::set(Type::String, names.collect(), call.rules))
}
