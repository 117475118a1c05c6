//! The examples, and below them whatever the user has set aside.

use yew::prelude::*;

use crate::examples::EXAMPLES;
use crate::state::{Action, SetAside};
use crate::store::use_store;

const MENU_ID: &str = "examples";

/// A popover, so the browser sees to Escape, clicks outside and the return of focus.
#[component]
pub fn ExamplesMenu() -> Html {
    let store = use_store();
    let entry = |title: &str, about: &str, action| {
        html! {
            <button popovertarget={MENU_ID} popovertargetaction="hide" onclick={store.on(action)}>
                <strong>{title}</strong>
                <span>{about}</span>
            </button>
        }
    };
    let set_aside = |(index, text): (usize, &SetAside)| match text {
        SetAside::File(file) => entry(&file.path, "A file that you removed", Action::Restore(index)),
        SetAside::Draft(draft) => {
            entry("Your edits", &format!("Begun from “{}”", draft.origin.title), Action::Restore(index))
        }
    };
    html! {
        <>
            <button class="opens-menu" popovertarget={MENU_ID}>{"Examples"}</button>
            <div id={MENU_ID} class="menu" popover="auto" role="group" aria-label="Examples">
                {for EXAMPLES.iter().map(|example| entry(example.title, example.about, Action::LoadExample(example)))}
                if !store.shelf.is_empty() {
                    <h2>{"Set aside"}</h2>
                    {for store.shelf.iter().enumerate().rev().map(set_aside)}
                }
            </div>
        </>
    }
}
