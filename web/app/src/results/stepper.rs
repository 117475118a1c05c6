//! The stepper: its controls, around the list of steps.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::document;
use knownafter_view::{Focused, Status};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use super::step_keys;
use super::step_list::StepList;
use crate::state::{Action, Move, Path, first_with};
use crate::store::{Store, use_store};
use crate::styled::{self, aria};

#[component]
pub fn Stepper() -> Html {
    let store = use_store();
    let section = use_node_ref();

    use_effect_with(store.send.clone(), |send| {
        let (send, options) = (send.clone(), EventListenerOptions::enable_prevent_default());
        let listener = EventListener::new_with_options(&document(), "keydown", options, move |event| {
            if let Some(action) = event.dyn_ref().and_then(step_keys::action_for) {
                send.emit(action);
            }
        });
        move || drop(listener)
    });
    use_effect_with(store.reveal.clone(), {
        let section = section.clone();
        move |reveal| {
            if reveal.as_ref().is_some_and(|reveal| !reveal.takes_focus) {
                section.cast().and_then(|section| follow_selection(&section));
            }
        }
    });

    let (Some(view), Some(focused)) = (store.view(), store.focused()) else { return Html::default() };
    let Some((path, step)) = store.selected_step() else { return Html::default() };
    let position = position(&path, focused);
    let list = StepList { store: &store, selected: &path };
    html! {
        <section ref={section} class="card stepper" aria-label="Steps">
            <div class="stepper-bar">
                <h2>{&position}{" · "}{&view.profile.name}</h2>
                <div class="stepper-controls">
                    {jump_button(&store, "First unknown", first_with(Status::Unknown, &focused.steps))}
                    {jump_button(&store, "First error", first_with(Status::Error, &focused.steps).filter(|_| focused.value.is_none()))}
                    {move_button(&store, "←", "Previous step", Move::Previous)}
                    {move_button(&store, "→", "Next step", Move::Next)}
                </div>
            </div>
            <p class="step-source">{styled::text(&focused.source)}</p>
            {list.html(&focused.steps, &[])}
            <p class="spoken" aria-live="polite" aria-atomic="true">
                {format!("{position}. {} {}", step.sentence, step.parting.clone().unwrap_or_default())}
            </p>
        </section>
    }
}

fn position(path: &Path, focused: &Focused) -> String {
    let within = if path.len() > 1 { "Inside step" } else { "Step" };
    format!("{within} {} of {}", path[0] + 1, focused.steps.len())
}

fn jump_button(store: &Store, label: &'static str, target: Option<Path>) -> Option<Html> {
    target.map(|path| html!(<button onclick={store.on(Action::SelectStep(path))}>{label}</button>))
}

/// At either end the button is marked rather than disabled, which would drop the keyboard's focus.
fn move_button(store: &Store, arrow: &'static str, label: &'static str, movement: Move) -> Html {
    let (is_at_end, onclick) = (store.step_after(movement).is_none(), store.on(Action::Move(movement)));
    html!(<button aria-label={label} title={label} aria-disabled={aria(is_at_end)} {onclick}>{arrow}</button>)
}

/// Keeps the selected step in sight while the user is working in the stepper, and moves the keyboard's focus with it.
/// Focus falls to the body when its element goes, as a "step into" button does once pressed.
fn follow_selection(section: &Element) -> Option<()> {
    // A widget that has just loaded must leave the focus and the scrolling to its host's page.
    let active = document().active_element().filter(|_| document().has_focus() == Ok(true))?;
    let step = section.query_selector(".step.selected").ok()??;
    let is_in_list = active.closest(".steps, .trail").ok()?.is_some();
    if is_in_list || active.tag_name() == "BODY" {
        step.query_selector(".step-line").ok()??.dyn_into::<HtmlElement>().ok()?.focus().ok()?;
    } else if !section.contains(Some(&active)) {
        return None;
    }
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    step.scroll_into_view_with_scroll_into_view_options(&options);
    Some(())
}
