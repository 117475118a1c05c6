//! Between the machine's paths, a scenario's, and those that are printed.

use std::collections::BTreeMap;
use std::path::Path;

use knownafter_view::Place;

/// `None` for a place that is not within `top`.
pub fn within(top: &Path, place: &Path) -> Option<String> {
    let parts: Vec<_> = place.strip_prefix(top).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    Some(parts.join("/"))
}

/// Writes a scenario's paths as the user would type them in the root module's folder.
#[derive(Clone, Default)]
pub struct Paths {
    pub root: String,
    /// Each variables file that lies outside the scenario's top: its stand-in path, and what was typed.
    pub outside: BTreeMap<String, String>,
}

impl Paths {
    pub fn show(&self, path: &str) -> String {
        // What the engine names `<expression>` is in no folder.
        if path.starts_with('<') {
            return self.outside.get(path).map_or(path, String::as_str).to_owned();
        }
        let [from, to] = [&self.root, path].map(|it| it.split('/').filter(|part| !part.is_empty()).collect::<Vec<_>>());
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        let parts = [&vec![".."; from.len() - shared], &to[shared..]].concat();
        if parts.is_empty() { ".".to_owned() } else { parts.join("/") }
    }

    pub fn at(&self, place: &Place) -> String {
        format!("{}:{}:{}", self.show(&place.file), place.line, place.column)
    }
}
