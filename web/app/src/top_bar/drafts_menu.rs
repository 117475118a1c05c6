//! The drafts in this browser, and the files that were removed during this visit.

use gloo::utils::window;
use knownafter_link::StoredDraft;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::menu::link;
use crate::session::{Address, use_session};
use crate::state::Action;
use crate::store::use_store;

const MENU_ID: &str = "drafts";
const EXCERPT_CHARACTERS: usize = 60;

#[derive(PartialEq)]
struct Listed {
    id: String,
    title: String,
    about: String,
}

#[component]
pub fn DraftsMenu() -> Html {
    let (store, session) = (use_store(), use_session());
    // Read each time that the menu opens, since other tabs write drafts too.
    let listed = use_state(Vec::new);
    let refresh = {
        let (listed, session) = (listed.setter(), session.clone());
        Callback::from(move |()| listed.set(session.drafts().into_iter().map(describe).collect()))
    };
    let row = |Listed { id, title, about }: &Listed| {
        let (session, refresh, deleted) = (session.clone(), refresh.clone(), id.clone());
        let question = format!("Delete this draft for good?\n\n{title}\n{about}");
        let delete = move |_| {
            if window().confirm_with_message(&question).unwrap_or(false) {
                session.delete(&deleted);
                refresh.emit(());
            }
        };
        html! {
            <li key={id.clone()}>
                {link(&Address::Draft(id.clone()), title, html!({ about }))}
                <button class="plain" aria-label={format!("Delete: {title}")} onclick={delete}>{"Delete"}</button>
            </li>
        }
    };
    html! {
        <>
            <button class="opens-menu" popovertarget={MENU_ID} onclick={refresh.reform(|_| ())}>{"Drafts"}</button>
            <div id={MENU_ID} class="menu drafts" popover="auto" role="group" aria-label="Drafts">
                {link(&Address::New, "New draft", html!("What you write is kept in this browser, and nowhere else."))}
                <ul>{for listed.iter().map(row)}</ul>
                <h2 hidden={store.shelf.is_empty()}>{"Removed files"}</h2>
                for (index, file) in store.shelf.iter().enumerate().rev() {
                    <button class="entry" popovertarget={MENU_ID} popovertargetaction="hide"
                        onclick={store.on(Action::Restore(index))}>
                        <strong>{&file.path}</strong>
                        <span>{"It can be put back until the page is closed."}</span>
                    </button>
                }
            </div>
        </>
    }
}

fn describe((id, StoredDraft { title, saved, snapshot }): (String, StoredDraft)) -> Listed {
    let when = js_sys::Date::new(&JsValue::from(saved as f64)).to_locale_string("default", &JsValue::UNDEFINED);
    let texts = [&snapshot.expression].into_iter().chain(snapshot.files.iter().map(|(_, text)| text));
    let words = texts.flat_map(|text| text.split_whitespace()).flat_map(|word| [" ", word]);
    let excerpt: String = words.flat_map(str::chars).take(EXCERPT_CHARACTERS).collect();
    Listed { id, title, about: format!("{} ·{excerpt}", String::from(when)) }
}
