//! Holds the engine to the table of layers in `docs/architecture.md`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use knownafter_tests::in_repository;
use regex_lite::Regex;

struct Layer {
    name: String,
    must_not_know: Vec<String>,
}

/// Lowest first.
fn layers() -> Vec<Layer> {
    let page = fs::read_to_string(in_repository("docs/architecture.md")).unwrap();
    let table = page.split("\n## ").find(|section| section.starts_with("Layers")).unwrap();
    let names = |cell: &str| cell.split('`').skip(1).step_by(2).map(str::to_owned).collect::<Vec<_>>();
    let rows = table.lines().filter(|line| line.starts_with("| `")).map(|line| line.split('|').collect::<Vec<_>>());
    let layers = |cells: Vec<&str>| {
        Vec::from_iter(names(cells[1]).into_iter().map(|name| Layer { name, must_not_know: names(cells[3]) }))
    };
    rows.flat_map(layers).collect()
}

/// Each source file at or under a path, without its comments and tests.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    if path.file_stem().is_some_and(|name| name == "tests") {
        return Vec::new();
    }
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    vec![(path.to_owned(), lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"))]
}

fn modules() -> Vec<(String, PathBuf)> {
    let paths = fs::read_dir(in_repository("core/src")).unwrap().map(|entry| entry.unwrap().path());
    let named = paths.map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), path));
    named.filter(|(name, _)| name != "lib").collect()
}

#[test]
fn the_table_lists_every_module() {
    let listed: BTreeSet<String> = layers().into_iter().map(|layer| layer.name).collect();
    assert_eq!(listed, modules().into_iter().map(|(name, _)| name).collect());
}

#[test]
fn a_module_uses_only_those_before_it_that_it_may_know() {
    let (layers, import) = (layers(), Regex::new(r"\bcrate::(\w+|\{[^;]*\};)").unwrap());
    let mut seen = 0;
    for (name, path) in modules() {
        let own = layers.iter().position(|layer| layer.name == name).unwrap();
        for (file, text) in sources(&path) {
            for found in import.captures_iter(&text) {
                for used in found[1].split(',').map(|used| used.trim_matches([' ', '\n', '{', '}', ';'])) {
                    let is_below = layers[..=own].iter().any(|layer| layer.name == used);
                    let is_allowed = is_below && !layers[own].must_not_know.iter().any(|other| other == used);
                    assert!(is_allowed, "{} must not use `{used}`", file.display());
                    seen += 1;
                }
            }
        }
    }
    assert!(seen > 500, "only {seen} imports were found");
}

#[test]
fn one_place_asks_whether_the_profile_is_tflint() {
    let files = sources(&in_repository("core/src")).into_iter();
    let asking = files.filter(|(_, text)| text.contains("has(&rules::LINTS_ONLY)")).map(|(path, _)| path);
    assert_eq!(Vec::from_iter(asking), [in_repository("core/src/modern/policy.rs")]);
}

#[test]
fn the_page_and_the_stored_format_do_not_link_the_evaluator() {
    for manifest in ["core/view", "core/link", "web/app"] {
        let text = fs::read_to_string(in_repository(manifest).join("Cargo.toml")).unwrap();
        let linked = text.split("\n[").find(|table| table.starts_with("dependencies]")).unwrap();
        assert!(!linked.contains("knownafter-core"), "{manifest}");
    }
}
