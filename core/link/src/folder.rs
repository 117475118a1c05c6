//! Which of a folder's files belong in a snapshot.

use std::collections::{BTreeMap, BTreeSet};

use knownafter_view::files::{is_configuration, is_terraform};

/// The configuration and the files that it may read, root module and `main.tf` first.
///
/// A folder also holds notes, keys and `.env` files, which must not slip into a link. So another file is taken only if
/// the configuration spells out its name, a pattern for its ending, or the name of the folder of data that it is in.
pub fn select_files(files: BTreeMap<String, String>) -> Vec<(String, String)> {
    let sources = || files.iter().filter(|(path, _)| is_configuration(path));
    let modules: BTreeSet<&str> = sources().map(|(path, _)| split(path).0).collect();
    let named: BTreeSet<&str> =
        sources().flat_map(|(_, text)| text.lines()).flat_map(|line| line.split(['"', '/']).skip(1)).collect();
    let is_wanted = |path: &str| {
        let (folder, name) = split(path);
        is_terraform(path)
            || path.ends_with(".tftpl")
            || named.contains(name)
            || name.rsplit_once('.').is_some_and(|(_, ending)| named.contains(format!("*.{ending}").as_str()))
            || (!folder.is_empty() && !modules.contains(folder) && named.contains(split(folder).1))
    };
    let mut chosen: Vec<_> =
        files.iter().filter(|(path, _)| is_wanted(path)).map(|(path, text)| (path.clone(), text.clone())).collect();
    chosen.sort_by_key(|(path, _)| (path.contains('/'), path != "main.tf", !is_configuration(path)));
    chosen
}

/// The folder and the name.
fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}
