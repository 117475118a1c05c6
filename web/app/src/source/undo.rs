//! Offers back the text that was last removed or replaced.

use yew::prelude::*;

use crate::state::{Action, SetAside};
use crate::store::use_store;

#[component]
pub fn UndoOffer() -> Html {
    let store = use_store();
    let message = store.shelf.last().filter(|_| store.offers_undo).map(|last| match last {
        SetAside::File(file) => format!("Removed {}.", file.path),
        SetAside::Draft(_) => "Your edits were set aside. They stay in the Examples menu.".to_owned(),
    });
    html! {
        <div role="status">
            if let Some(message) = message {
                <div class="undo-offer">
                    <p>{message}</p>
                    <button onclick={store.on(Action::Restore(store.shelf.len() - 1))}>{"Undo"}</button>
                    <button class="plain" aria-label="Dismiss" onclick={store.on(Action::DismissUndo)}>{"✕"}</button>
                </div>
            }
        </div>
    }
}
