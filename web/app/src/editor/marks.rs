//! What the editor marks in a document: problems, and the selected step.

use knownafter_view::{Place, Problem, Status};

use super::codemirror::Mark;
use crate::state::{Answer, Document, State};

/// `None` while the document is ahead of the engine. The editor then shifts the marks that it has.
pub fn marks(state: &State, document: &Document) -> Option<Vec<Mark>> {
    if state.failure.is_some() {
        return Some(Vec::new());
    }
    let answer = state.latest.as_ref().filter(|answer| answer.describes(document))?;
    let mark = |place: &Place, class| Mark { from: place.from, to: place.to, class };

    let mut marks: Vec<_> = problems_in(answer, &document.path)
        .map(|(problem, place)| mark(place, if problem.status == Status::Error { "fault" } else { "doubt" }))
        .collect();
    let step = state.selected_step().filter(|(_, step)| !state.is_stale() && step.place.file == document.path);
    marks.extend(step.map(|(_, step)| mark(&step.place, "stepped")));
    Some(marks)
}

pub fn problems_in<'a>(answer: &'a Answer, path: &'a str) -> impl Iterator<Item = (&'a Problem, &'a Place)> {
    let view = &answer.view;
    let only_in_focus =
        view.focused.iter().flat_map(|focused| &focused.problems).filter(|problem| !view.problems.contains(problem));
    view.problems
        .iter()
        .chain(only_in_focus)
        .filter_map(move |problem| Some((problem, problem.place.as_ref().filter(|place| place.file == path)?)))
}
