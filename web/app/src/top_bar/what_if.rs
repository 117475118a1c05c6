//! The switches for rules that no release has.

use knownafter_view::Switch;
use yew::prelude::*;

use crate::state::Action;
use crate::store::Store;
use crate::styled;

const MENU_ID: &str = "what-if";

pub fn what_if_menu(store: &Store) -> Html {
    let on = &store.draft.what_if;
    let row = |switch: &Switch| {
        html! {
            <label>
                <input type="checkbox" checked={on.contains(&switch.name)}
                    onchange={store.on(Action::ToggleSwitch(switch.name.clone()))} />
                <div>{styled::text(&switch.effect)}</div>
            </label>
        }
    };
    html! {
        <>
            <button class={classes!("opens-menu", (!on.is_empty()).then_some("primary"))} popovertarget={MENU_ID}>
                {"What if"}
                if !on.is_empty() {
                    {format!(" ({} on)", on.len())}
                }
            </button>
            <div id={MENU_ID} class="menu what-if" popover="auto" role="group" aria-label="What if">
                <p class="quiet">{"These rules are invented, and belong to no release."}</p>
                {for store.view().iter().flat_map(|view| &view.switches).map(row)}
            </div>
        </>
    }
}
