//! The whole configuration on one profile: the verdict, its caveats, and the list of items.

use knownafter_view::{Item, Problem, View};
use yew::prelude::*;

use super::problem;
use crate::state::Action;
use crate::store::Store;
use crate::styled::{self, aria};

pub fn overview(store: &Store, view: &View) -> Html {
    let focused = view.focused.as_ref();
    // The rest are shown with their items.
    let has_no_item = |problem: &&Problem| {
        !view.items.iter().any(|item| Some(&item.id) == problem.item.as_ref())
            && !focused.is_some_and(|focused| focused.problems.contains(problem))
    };
    let row = |item: &Item| {
        let is_focused = focused.is_some_and(|focused| focused.item.id == item.id);
        html! {
            <li key={item.id.clone()}>
                <button aria-current={aria(is_focused)} onclick={store.on(Action::ShowItem(item.id.clone()))}>
                    <code class="item-label">{&item.label}</code>
                    {styled::outcome(&item.outcome)}
                </button>
            </li>
        }
    };
    html! {
        <section class="card overview" aria-label="Overview">
            <p class="verdict" role="status" aria-label="Verdict">
                {styled::outcome(&view.verdict)}
                <span class="quiet">{" · "}{&view.profile.name}</span>
                if store.is_stale() {
                    <span class="stale-tag">{"Stale: the last good result"}</span>
                }
            </p>
            for notice in &view.notices {
                <p class="notice" role="note">{styled::text(notice)}</p>
            }
            for other in view.problems.iter().filter(has_no_item) {
                {problem(store, other)}
            }
            <ul class="items" aria-label="Locals, outputs and counts">{for view.items.iter().map(row)}</ul>
        </section>
    }
}
