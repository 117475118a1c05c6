//! Whole configurations: a feature or two, and a declaration for each common name that they happen to use.

use std::collections::BTreeSet;

use super::constraint;
use super::grammar::Writer;
use crate::case::{Files, OWN_PREFIX};

pub fn write(writer: &mut Writer) -> Files {
    let mut files = Files::new();
    // One error hides everything else in a configuration, so small ones prove more.
    for letter in ['a', 'b'].into_iter().take(1 + writer.random.below(2)) {
        let mut feature = writer.write("feature", 1).replace("$THIS", &format!("{OWN_PREFIX}{letter}"));
        if feature.contains("$TYPE") {
            feature = constraint::fill(writer, &feature);
        }
        add(&mut files, &feature);
    }
    let mut declared = BTreeSet::new();
    while let Some(rule) = declarations_used(&files).find(|rule| writer.grammar.has(rule) && !declared.contains(rule)) {
        let declaration = writer.write(&rule, 0);
        declared.insert(rule);
        add(&mut files, &declaration);
    }
    files
}

/// The rule `var_my_name` declares `var.my_name`.
fn declarations_used(files: &Files) -> impl Iterator<Item = String> + use<> {
    let references = pattern!(r"\b(var|local|null_resource)\.\w+").find_iter(&files["main.tf"]);
    Vec::from_iter(references.map(|reference| reference.as_str().replace('.', "_"))).into_iter()
}

/// Text goes to `main.tf` until a line says `file PATH`.
fn add(files: &mut Files, text: &str) {
    let mut path = "main.tf";
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        match line.strip_prefix("file ") {
            Some(next) => path = next,
            None => files.entry(path.into()).or_default().extend([line, "\n"]),
        }
    }
}
