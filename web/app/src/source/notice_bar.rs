//! Says what the page did to the user's text, or could not do, and offers to undo it.

use yew::prelude::*;

use crate::session::Address;
use crate::state::{Action, Notice, Undo};
use crate::store::{Store, use_store};
use crate::styled;

#[component]
pub fn NoticeBar() -> Html {
    let store = use_store();
    html!(<div role="status" aria-label="Notice">{store.notice.as_ref().map(|notice| bar(&store, notice))}</div>)
}

fn bar(store: &Store, notice: &Notice) -> Html {
    let undo = notice.undo.clone().map(|undo| match undo {
        Undo::Reopen(id) => Callback::from(move |_| Address::Draft(id.clone()).visit()),
        Undo::Restore | Undo::Rewrite { .. } => store.on(Action::Undo),
    });
    html! {
        <div class={classes!("notice-bar", notice.is_fault.then_some("is-error"))}>
            <div>
                for line in &notice.lines {
                    <p>{styled::prose(line)}</p>
                }
            </div>
            if let Some(onclick) = undo {
                <button {onclick}>{"Undo"}</button>
            }
            <button class="plain" aria-label="Dismiss" onclick={store.on(Action::Dismiss)}>{"✕"}</button>
        </div>
    }
}
