//! Writes a scenario as one `main.tf` that a real release can run with no cloud account.
//!
//! The user's text is copied, and edited only where it has to be. Since the edits cannot be exact for everything, the
//! [`header`] evaluates the result, and says where it differs from the original.

mod calls;
mod header;
mod module;
mod names;
mod stand_in;
mod supplied;

use std::collections::{BTreeMap, BTreeSet};

use knownafter_view::{Phase, Query, Scenario, View};

use crate::config::{Assumed, Assumptions, Entry, Project, Run};
use crate::explain::Playground;
use crate::problem::{code, listed};
use crate::profile::{Profile, Rules, rules};
use crate::snippet::block;
use crate::source::{FileId, Span};
use crate::syntax::{Body, parse_body, parse_expression};
use module::Module;
use names::Scope;

/// A configuration that does on the query's release what the page shows. Its first comment says how to run it.
pub fn reproduce(query: &Query) -> String {
    let profile = Profile::find(&query.profile).unwrap_or(Profile::newest());
    let mut query = Query { compare: None, ..query.clone() };
    let mut caveats = BTreeSet::new();
    leave_out_inventions(&mut query.scenario, profile, &mut caveats);
    let (project, view) = (Project::new(query.scenario.clone(), false), Playground::default().view(&query));
    let (run, plan) = (project.run(profile), project.run_in(profile, Phase::Plan));
    let bodies = bodies(&project);
    let mut writer = Writer {
        project: &project,
        profile,
        rules: Rules::new(profile),
        bodies: &bodies,
        run: &run,
        assumptions: Assumptions::new(&project, Default::default()),
        assumed: run.assumed.iter().chain(&plan.assumed).map(|it| (it.address.as_str(), it)).collect(),
        additions: BTreeSet::new(),
        copied: BTreeSet::new(),
        inlined: 0,
        caveats,
    };
    let body = writer.root(&view);
    header::write(&query, profile, &view, &body, writer.caveats) + "\n" + &body
}

/// The page can show what no run of a release leads to.
fn leave_out_inventions(scenario: &mut Scenario, profile: &'static Profile, caveats: &mut BTreeSet<String>) {
    if !std::mem::take(&mut scenario.what_if).is_empty() {
        caveats.insert("No release has the what-if switches, so they are off.".to_owned());
    }
    if !std::mem::take(&mut scenario.exists).is_empty() && scenario.phase != Phase::Plan {
        caveats.insert("No resource is marked as existing or gone. `-target` can apply or destroy one.".to_owned());
    }
    if Project::new(scenario.clone(), false).run(profile).after_failed_plan {
        caveats.insert("The plan fails, so a real run stops there unless `-target` picks a part of it.".to_owned());
        scenario.phase = Phase::Plan;
    }
}

/// The newest release reads them, so that a file is copied with the syntax that an older one refuses.
fn bodies(project: &Project) -> BTreeMap<FileId, Body> {
    let rules = Rules::new(Profile::newest());
    let parse = |file| Some((file, parse_body(file, &project.sources.file(file).text, &rules).ok()?));
    project.folders.all().filter_map(parse).collect()
}

struct Writer<'a> {
    project: &'a Project,
    profile: &'static Profile,
    rules: Rules,
    bodies: &'a BTreeMap<FileId, Body>,
    run: &'a Run,
    assumptions: Assumptions,
    /// Each value that the configuration reads and does not give, by address.
    assumed: BTreeMap<&'a str, &'a Assumed>,
    /// Blocks that the rest turned out to need.
    additions: BTreeSet<String>,
    /// The files that were carried over.
    copied: BTreeSet<FileId>,
    /// How many instances of modules were written out.
    inlined: usize,
    /// Sentences on what could not be carried over.
    caveats: BTreeSet<String>,
}

impl<'a> Writer<'a> {
    fn root(&mut self, view: &View) -> String {
        let settings = self.settings();
        let root = Module::new(self, String::new(), String::new(), settings);
        let mut blocks = vec![self.module(&root)];
        blocks.extend(self.subject(&root, view));
        if blocks.iter().any(|text| text.contains("provider::terraform::")) {
            let provider = "terraform = { source = \"terraform.io/builtin/terraform\" }";
            self.additions.insert(block("terraform", &block("required_providers", provider)));
        }
        let is_left_out = |file: &FileId| !self.copied.contains(file) && Some(*file) != self.project.expression;
        let left_out = self.project.sources.iter().filter(|(id, _)| is_left_out(id)).map(|(_, file)| code(&file.path));
        let left_out = listed(left_out);
        self.caveats.extend((!left_out.is_empty()).then(|| format!("This file does not hold {left_out}.")));
        blocks.extend(std::mem::take(&mut self.additions));
        let blocks = blocks.iter().map(|text| text.trim()).filter(|text| !text.is_empty());
        blocks.collect::<Vec<_>>().join("\n\n") + "\n"
    }

    /// An output for the expression box, or for the local value being looked at, which a plan would not print.
    fn subject(&mut self, root: &Module<'a>, view: &View) -> Option<String> {
        let (id, expression) = match self.project.expression {
            Some(file) => {
                let text = &self.project.sources.file(file).text;
                let written = match parse_expression(file, text, &Rules::new(Profile::newest())) {
                    Ok(expr) => self.expression(&Scope::new(root), &expr),
                    Err(_) => text.to_string(),
                };
                (Entry::EXPRESSION, written)
            }
            // One more output would change what a destroy evaluates.
            None if self.project.scenario.phase == Phase::Destroy => return None,
            None => {
                let id = &view.focused.as_ref().filter(|focused| focused.item.id.starts_with("local."))?.item.id;
                (id.as_str(), id.clone())
            }
        };
        let value = self.run.entry(id).and_then(|entry| entry.value.as_ref());
        let hidden = if value.is_some_and(|value| value.deep_marks().sensitive) { "\nsensitive = true" } else { "" };
        let line = format!("value = {}{hidden}", self.embedded(&expression));
        Some(block(&format!("output \"{}\"", names::slug(id)), &line))
    }

    fn source(&self, span: Span) -> &'a str {
        self.project.sources.text(span)
    }

    fn is_legacy(&self) -> bool {
        !self.profile.has(&rules::FIRST_CLASS_EXPRESSIONS)
    }

    /// An expression, as the value of an argument.
    fn embedded(&self, expression: &str) -> String {
        if self.is_legacy() { format!("\"${{{expression}}}\"") } else { expression.to_owned() }
    }
}

fn local(name: &str, value: &str) -> String {
    block("locals", &format!("{name} = {value}"))
}

/// An expression that more can follow. Only a heredoc needs its line to end first.
fn closed(expression: &str) -> String {
    format!("{expression}{}", if expression.starts_with("<<") { "\n" } else { "" })
}
