//! What the browser tests cannot arrange: answers that arrive after the user has moved on.

use knownafter_view::{Item, Outcome, Text};

use super::*;
use crate::examples::EXAMPLES;

fn point(offset: u32) -> Point {
    Point { file: "main.tf".to_owned(), offset }
}

fn answer(query: Query, missed: bool) -> Action {
    let place = Place { file: "main.tf".to_owned(), from: 0, to: 10, line: 1, column: 1 };
    let focused = Focused {
        item: Item { id: "local.a".to_owned(), label: String::new(), place, outcome: Outcome::default() },
        versions: Vec::new(),
        problems: Vec::new(),
        value: None,
        source: Text::default(),
        steps: Vec::new(),
        reasons: Vec::new(),
        fixes: Vec::new(),
        suggested_step: 0,
    };
    Action::Answered(Rc::new(Answer { query, view: View { focused: Some(focused), missed, ..View::default() } }))
}

fn answered() -> State {
    let mut state = State::new(&EXAMPLES[0], 0, 0);
    state.apply(answer(state.query(), false));
    state
}

#[test]
fn a_late_miss_does_not_cancel_a_newer_click() {
    let mut state = answered();
    state.apply(Action::Pick(point(50)));
    let missing = state.query();
    state.apply(Action::Pick(point(105)));
    state.apply(answer(missing, true));
    assert_eq!(state.query().focus, Focus::At(point(105)));
}

#[test]
fn a_click_outlives_a_change_of_profile_before_its_answer() {
    let mut state = answered();
    state.apply(Action::Pick(point(105)));
    state.apply(Action::SetProfile("terraform-1.5".to_owned()));
    assert_eq!(state.query().focus, Focus::At(point(105)));
}

#[test]
fn an_example_is_not_pinned_to_an_item_of_the_one_before() {
    let mut state = answered();
    state.apply(Action::LoadExample(&EXAMPLES[1]));
    state.apply(Action::SetProfile("terraform-1.5".to_owned()));
    assert_eq!(state.query().focus, Focus::Automatic);
}

#[test]
fn a_restored_file_does_not_replace_one_that_took_its_name() {
    let mut state = answered();
    let original = state.draft.open_file().text.to_string();
    state.apply(Action::RemoveOpenFile);
    state.apply(Action::AddFile("main.tf".to_owned()));
    state.apply(Action::Restore(0));
    let files = state.query().scenario.files;
    assert_eq!((&files["main.tf"], &files["restored-main.tf"]), (&String::new(), &original));
}
