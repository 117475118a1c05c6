//! The keys that move through steps.

use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use crate::state::{Action, Path, State};

#[derive(Clone, Copy)]
pub enum Move {
    First,
    Previous,
    Next,
    Last,
}

impl Move {
    /// The step that this leads to, unless there is none or it is selected already.
    pub fn target(self, state: &State) -> Option<Path> {
        let (selected, _) = state.selected_step()?;
        let visible = state.navigation.stepping.visible(&state.focused()?.steps);
        let at = visible.iter().position(|path| *path == selected)?;
        let to = match self {
            Move::First => 0,
            Move::Previous => at.checked_sub(1)?,
            Move::Next => at + 1,
            Move::Last => visible.len() - 1,
        };
        visible.into_iter().nth(to).filter(|_| to != at)
    }
}

/// Left and right work anywhere that they are not needed for typing. The others scroll the page, so they are taken
/// only within the stepper.
pub fn action_for(event: &KeyboardEvent, state: &State) -> Option<Action> {
    let target: Element = event.target()?.dyn_into().ok()?;
    let is_within = |selector| matches!(target.closest(selector), Ok(Some(_)));
    if event.alt_key() || event.ctrl_key() || event.meta_key() || is_within("input, select, .editor") {
        return None;
    }
    let movement = match (event.key().as_str(), is_within(".stepper")) {
        ("ArrowLeft", _) | ("ArrowUp", true) => Move::Previous,
        ("ArrowRight", _) | ("ArrowDown", true) => Move::Next,
        ("Home", true) => Move::First,
        ("End", true) => Move::Last,
        ("Backspace", true) => return state.navigation.trail.len().checked_sub(1).map(Action::StepBack),
        _ => return None,
    };
    event.prevent_default();
    movement.target(state).map(Action::SelectStep)
}
