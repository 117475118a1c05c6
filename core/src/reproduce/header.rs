//! The comment at the top: what to run, what to expect, and what is not the same as on the page.

use std::collections::BTreeSet;

use knownafter_view::{Item, Phase, Query, Scenario, Status, View};

use super::names::slug;
use crate::config::Entry;
use crate::explain::Playground;
use crate::problem::{code, listed};
use crate::profile::{Product, Profile};
use crate::snippet::comment;

const MOST_LINES: usize = 20;

/// `page` is the view of the original, and `body` the configuration that reproduces it.
pub fn write(query: &Query, profile: &Profile, page: &View, body: &str, mut caveats: BTreeSet<String>) -> String {
    let Scenario { phase, now, seed, .. } = query.scenario;
    let scenario =
        Scenario { files: [("main.tf".into(), body.into())].into(), phase, now, seed, ..Scenario::default() };
    let view = Playground::default().view(&Query { scenario, profile: profile.id(), ..Query::default() });
    let has_ids = phase == Phase::Apply && view.unknowns.iter().any(|row| row.placeholder.is_some());
    caveats.extend(differences(page, &view, has_ids));
    if !profile.is_recorded() {
        caveats.insert("What TFLint does was read from its source, and never run.".to_owned());
    }
    let outputs = view.items.iter().filter(|item| item.id.starts_with("output.") && phase != Phase::Destroy);
    let outputs = outputs.filter(|item| matches!(item.outcome.status, Status::Known | Status::Unknown));
    let results = errors(&view).into_iter().map(|title| format!("Error: {title}"));
    let results = results.chain(outputs.map(|item| format!("{} = {}", &item.id["output.".len()..], item.outcome.text)));
    let mut lines = vec![
        format!("Made by knownafter. In an empty folder, with {} {}, run:", profile.product.name(), profile.release),
        String::new(),
    ];
    lines.extend(commands(profile.product, phase).iter().map(|command| format!("  {command}")));
    lines.extend([String::new(), format!("Expect: {}.", view.verdict.text)]);
    lines.extend(results.take(MOST_LINES).map(|line| format!("  {line}")));
    lines.extend(has_ids.then(|| "The id of a resource is different on each run.".to_owned()));
    if !caveats.is_empty() {
        lines.extend([String::new(), "Unlike the page:".to_owned()]);
        lines.extend(caveats.iter().map(|caveat| format!("- {caveat}")));
    }
    lines.iter().map(|line| comment(line)).collect()
}

fn commands(product: Product, phase: Phase) -> Vec<String> {
    let program = match product {
        Product::Terraform => "terraform",
        Product::OpenTofu => "tofu",
        Product::TfLint => return vec!["tflint".to_owned()],
    };
    let verbs: &[&str] = match phase {
        Phase::Plan => &["init", "plan"],
        Phase::Apply => &["init", "apply"],
        Phase::Destroy => &["init", "apply", "destroy", "destroy  # again, with the resources gone"],
    };
    verbs.iter().map(|verb| format!("{program} {verb}")).collect()
}

fn errors(view: &View) -> BTreeSet<&str> {
    let errors = view.problems.iter().filter(|problem| problem.status == Status::Error);
    errors.map(|problem| problem.title.as_str()).collect()
}

/// With `has_ids`, a value may hold an id that was made up for another address, so it is not compared.
fn differences(page: &View, view: &View, has_ids: bool) -> Option<String> {
    if errors(page) != errors(view) {
        let titles = listed(errors(page).into_iter().map(code));
        let ending = if titles.is_empty() { "no error".to_owned() } else { titles };
        return Some(format!("THIS FILE DOES NOT REPRODUCE THE CASE. The page shows {ending}."));
    }
    let is_kept = |item: &&Item| {
        let id = if item.id == Entry::EXPRESSION { format!("output.{}", slug(&item.id)) } else { item.id.clone() };
        let is_alike =
            |other: &Item| other.outcome == item.outcome || (has_ids && other.outcome.status == item.outcome.status);
        let is_compared = matches!(item.outcome.status, Status::Known | Status::Unknown);
        !is_compared || !id.starts_with("output.") || view.items.iter().any(|other| other.id == id && is_alike(other))
    };
    let changed = listed(page.items.iter().filter(|item| !is_kept(item)).map(|item| code(&item.id)));
    (!changed.is_empty()).then(|| format!("The result of {changed} is not the same."))
}
