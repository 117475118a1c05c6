//! The part of the page that shows the engine's answer.

mod comparison;
mod items;
mod overview;
mod problem;
mod step_keys;
mod step_list;
mod stepper;
mod versions;
mod why;

use knownafter_view::{Focused, ValueView};
use yew::prelude::*;

pub use comparison::rule;
pub use problem::problem;

use crate::engine::{Failure, PATIENCE_SECONDS};
use crate::state::Action;
use crate::store::{Store, use_store};
use crate::styled;
use stepper::Stepper;

#[component]
pub fn Results() -> Html {
    let store = use_store();
    let is_old = store.is_stale() || store.is_changing_root();
    html! {
        <section class={classes!("results", is_old.then_some("stale"))} aria-label="Results">
            if let Some(failure) = store.failure {
                {failure_notice(&store, failure)}
            }

            if let Some(view) = store.view() {
                {overview::overview(&store, view)}
                if let Some(focused) = &view.focused {
                    {in_depth(&store, focused)}
                } else if view.problems.is_empty() {
                    <p class="quiet">{"To see steps, add a local, an output or a count, or type an expression."}</p>
                }
            } else if store.latest.is_some() {
                <p class="quiet">{"The results will appear once the configuration can be read."}</p>
            } else if store.failure.is_none() {
                <p class="quiet">{"Loading the engine…"}</p>
            }
        </section>
    }
}

fn in_depth(store: &Store, focused: &Focused) -> Html {
    html! {
        <>
            {heading(store, focused)}
            {versions::versions(store, focused)}
            if !focused.problems.is_empty() {
                <section class="card" aria-label="Problems">
                    {for focused.problems.iter().map(|it| problem(store, it))}
                </section>
            }
            if let Some(compared) = store.view().and_then(|view| view.comparison.as_ref()) {
                {comparison::comparison(store, compared)}
            }
            <Stepper />
            {why::why(store, focused)}
            if let Some(value) = &focused.value {
                {final_value(value)}
            }
        </>
    }
}

/// The expression's name, after those that the user stepped in from.
fn heading(store: &Store, focused: &Focused) -> Html {
    html! {
        <nav class="trail" aria-label="Stepped into">
            for (depth, crumb) in store.navigation.trail.iter().enumerate() {
                <button class="link" onclick={store.on(Action::StepBack(depth))}>{&crumb.item}</button>
                <span class="quiet" aria-hidden="true">{"›"}</span>
            }
            <h2><code>{&focused.item.label}</code>{" in every version"}</h2>
            {store.view().map(|view| comparison::picker(store, view))}
        </nav>
    }
}

fn final_value(value: &ValueView) -> Html {
    html! {
        <section class="card final-value" aria-label="Value">
            <h2>{"Value"}</h2>
            <div class="typed-value">
                <pre>{styled::text(&value.text)}</pre>
                <span class="type">{&value.ty}</span>
            </div>
        </section>
    }
}

fn failure_notice(store: &Store, failure: Failure) -> Html {
    let what = match failure {
        Failure::NotLoaded => "The engine could not be loaded.".to_owned(),
        Failure::Hung => format!("The engine was stopped after {PATIENCE_SECONDS} seconds on this input."),
        Failure::Crashed | Failure::Superseded => {
            "The engine crashed on this input. That is a fault in knownafter, not in your code.".to_owned()
        }
    };
    html! {
        <div class="card failure" role="alert">
            <p><strong>{what}</strong>{" Your text is intact, and the next edit starts a new engine."}</p>
            <button onclick={store.on(Action::Retry)}>{"Try again"}</button>
        </div>
    }
}
