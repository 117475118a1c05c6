//! The ways to bring files in: two pickers, and a drop anywhere on the page.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{DataTransfer, DragEvent, HtmlInputElement};
use yew::prelude::*;

use super::file_tabs::icon;
use super::import::import;
use crate::browser::{self, Offered};
use crate::session::use_session;
use crate::store::use_store;

const FILE: &str = "M3.5 1.5h6l3 3v10h-9zM8 12V7M6 9l2-2 2 2";
const FOLDER: &str = "M1.5 3h4.5l1.5 2h7v8.5h-13z";

#[component]
pub fn Opener() -> Html {
    let (store, session) = (use_store(), use_session());
    let open = use_callback(store.draft.setup.root.clone(), move |offered: Vec<Offered>, _| {
        if !offered.is_empty() {
            spawn_local(import(offered, store.clone(), session.clone()));
        }
    });
    use_effect_with(open.clone(), |open| {
        let open = open.clone();
        let listeners = [on_files("dragover", |_| {}), on_files("drop", move |it| open.emit(browser::dropped(it)))];
        move || drop(listeners)
    });
    let onchange = open.reform(|event: Event| browser::picked(&event.target_unchecked_into::<HtmlInputElement>()));
    html! {
        <>
            <label class="picker" title="Open files">
                {icon(FILE)}
                <input type="file" multiple=true aria-label="Open files" onchange={onchange.clone()} />
            </label>
            <label class="picker" title="Open a folder">
                {icon(FOLDER)}
                <input type="file" webkitdirectory=true aria-label="Open a folder" {onchange} />
            </label>
        </>
    }
}

/// Takes the event before the editor can, which would insert the file's text.
fn on_files(name: &'static str, handle: impl Fn(&DataTransfer) + 'static) -> EventListener {
    let options = EventListenerOptions { passive: false, ..EventListenerOptions::run_in_capture_phase() };
    EventListener::new_with_options(&window(), name, options, move |event| {
        let transfer = event.unchecked_ref::<DragEvent>().data_transfer();
        if let Some(transfer) = transfer.filter(|transfer| transfer.types().includes(&"Files".into(), 0)) {
            event.prevent_default();
            event.stop_propagation();
            handle(&transfer);
        }
    })
}
