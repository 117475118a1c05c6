//! Answers the page's queries.

use knownafter_view::{
    Focused, Inspection, Item, Outcome, Point, Problem, Query, ResourceRow, Scenario, Status, UnknownRow, View,
};

use super::outcome::{notices, obstacles, outcome, problem_view, verdict};
use super::parting::Partings;
use super::steps::Stepper;
use super::text::{prose, value_view};
use super::versions::{counterpart, groups, profile_info, views};
use super::{focus, inspect};
use crate::config::{Assumed, Entry, Project, Run};
use crate::profile::{PROFILES, Profile};
use crate::source::Sources;

const MOST_ITEMS: usize = 2_000;
const MOST_ROWS: usize = 100;

/// Keeps the last scenario's evaluations, so that a change of focus or profile does not repeat them.
#[derive(Default)]
pub struct Playground {
    project: Option<Project>,
}

impl Playground {
    pub fn view(&mut self, query: &Query) -> View {
        let (project, profile) = (self.project(&query.scenario), profile_of(query));
        let (sources, phase, run) = (&project.sources, query.scenario.phase, project.run(profile));
        let base = View {
            profile: profile_info(profile),
            profiles: PROFILES.iter().map(profile_info).collect(),
            verdict: verdict(&run, profile, phase),
            problems: problems(&run, sources),
            ..View::default()
        };
        // Where this release refuses the configuration, the list comes from one that does not, and so stays in place.
        let mut candidates = [profile].into_iter().chain(PROFILES.iter().rev().filter(|other| other.is_recorded()));
        let Some(outline) = candidates.find_map(|other| Some(project.run(other)).filter(|run| !run.unloadable)) else {
            // An older release would complain of newer syntax rather than of what is half-typed.
            return View { unreadable: true, problems: problems(&project.run(Profile::newest()), sources), ..base };
        };
        let subject = focus::focused(&query.focus, &outline, sources);
        let own = |entry: &'_ Entry| (!run.unloadable).then_some(entry).map(|entry| entry.blocked_by.is_some());
        let item = |entry: &Entry| Item {
            id: entry.id.to_string(),
            label: entry.id.to_string(),
            place: sources.place(entry.span),
            outcome: match own(entry) {
                Some(false) => outcome(Some(entry), &run, profile),
                _ => Outcome { status: Status::Skipped, text: prose("Not evaluated") },
            },
        };
        View {
            notices: notices(&run, subject.and_then(|entry| counterpart(entry, &run)), profile, phase),
            items: focus::listed(&outline).into_iter().take(MOST_ITEMS).map(item).collect(),
            focused: subject.map(|entry| in_depth(item(entry), entry, query, project, &run)),
            missed: focus::misses(&query.focus, &outline, sources),
            unknowns: outline.assumed.iter().take(MOST_ROWS).map(unknown_row).collect(),
            resources: outline
                .resources
                .iter()
                .take(MOST_ROWS)
                .map(|(address, exists)| ResourceRow { address: address.clone(), exists: *exists })
                .collect(),
            ..base
        }
    }

    pub fn inspect(&mut self, query: &Query, point: &Point) -> Option<Inspection> {
        let project = self.project(&query.scenario);
        inspect::inspect(point, &project.run(profile_of(query)), &project.sources)
    }

    fn project(&mut self, scenario: &Scenario) -> &Project {
        self.project.take_if(|project| project.scenario != *scenario);
        self.project.get_or_insert_with(|| Project::new(scenario.clone(), true))
    }
}

fn profile_of(query: &Query) -> &'static Profile {
    Profile::find(&query.profile).unwrap_or(Profile::newest())
}

fn problems(run: &Run, sources: &Sources) -> Vec<Problem> {
    let reports = run.reports.iter().take(MOST_ROWS);
    let mut problems: Vec<_> =
        reports.map(|report| problem_view(&report.problem, report.entry.as_deref(), sources)).collect();
    problems.sort_by_key(|problem| problem.status);
    problems
}

/// `subject` may come from another release's run.
fn in_depth(item: Item, subject: &Entry, query: &Query, project: &Project, run: &Run) -> Focused {
    let (profile, sources, own) = (profile_of(query), &project.sources, counterpart(subject, run));
    let unevaluated = Entry::unevaluated(subject.id.clone(), subject.kind, subject.span);
    let (entry, groups) = (own.unwrap_or(&unevaluated), groups(project, subject));
    let partings = Partings::find(project, entry, profile, &groups);
    let (source, steps) = Stepper::lines(entry, sources, run, &partings);
    let earlier = obstacles(run, own).map(|report| problem_view(&report.problem, report.entry.as_deref(), sources));
    let problems = entry.problems.iter().map(|problem| problem_view(problem, Some(&entry.id), sources)).chain(earlier);
    Focused {
        item,
        versions: views(&groups, profile),
        problems: problems.take(MOST_ROWS).collect(),
        value: entry.value.as_ref().map(value_view),
        source,
        suggested_step: focus::suggested_step(&query.focus, &steps),
        steps,
    }
}

fn unknown_row(assumed: &Assumed) -> UnknownRow {
    UnknownRow {
        address: assumed.address.clone(),
        ty: assumed.ty.to_string(),
        known_to_terraform: assumed.known_to_terraform,
        placeholder: assumed.placeholder.clone(),
        problem: assumed.problem.as_ref().map(|problem| prose(&problem.detail)),
    }
}
