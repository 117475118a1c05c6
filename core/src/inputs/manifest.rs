//! `.terraform/modules/modules.json`, in which `terraform init` notes where it put each module.

use knownafter_view::files::join_path;

use super::Inputs;
use crate::files::Contents;
use crate::syntax::json::{Json, JsonKind, Punctuation, parse};

const PATH: &str = ".terraform/modules/modules.json";

pub struct Installed {
    /// The names of the calls that lead to it, with dots between them.
    pub key: String,
    source: String,
    /// Of one from a registry.
    pub version: Option<String>,
    /// Relative to the root module.
    pub directory: String,
}

/// Empty if there is none to read.
pub fn read(inputs: &Inputs) -> Vec<Installed> {
    let path = join_path(&inputs.files.root, PATH).unwrap_or_default();
    let Ok(Contents::Text(file)) = inputs.files.contents(&path) else { return Vec::new() };
    let manifest = parse(file, &inputs.sources.file(file).text, Punctuation::Strict).ok();
    let Some(JsonKind::Array(records)) = manifest.as_ref().and_then(|it| field(it, "Modules")) else {
        return Vec::new();
    };
    let installed = |record| {
        Some(Installed {
            key: text(record, "Key")?,
            source: text(record, "Source")?,
            version: text(record, "Version"),
            directory: text(record, "Dir")?.replace('\\', "/"),
        })
    };
    records.iter().filter_map(installed).collect()
}

fn field<'j>(object: &'j Json, name: &str) -> Option<&'j JsonKind> {
    let JsonKind::Object(properties) = &object.kind else { return None };
    properties.iter().find(|property| property.key.decoded == name).map(|property| &property.value.kind)
}

fn text(object: &Json, name: &str) -> Option<String> {
    if let JsonKind::String(text) = field(object, name)? { Some(text.decoded.clone()) } else { None }
}

impl Installed {
    /// The manifest spells a source in full, with its host and protocol, so it holds each word of what was written.
    pub fn is_from(&self, source: &str) -> bool {
        let words = |text: &str| -> Vec<String> {
            let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
            words.map(str::to_ascii_lowercase).collect()
        };
        let (mut full, written) = (words(&self.source).into_iter(), words(source));
        // Whatever it has after those is a part that has since been taken off, such as `?ref=v1` or `//modules/a`.
        written.iter().all(|word| full.any(|other| other == *word)) && full.all(|rest| rest == "git")
    }
}
