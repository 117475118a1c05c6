//! The function reference.

use knownafter_view::FunctionDoc;
use wasm_bindgen_futures::spawn_local;

use yew::prelude::*;

use crate::engine::Engine;
use crate::results::rule;
use crate::search::use_search;
use crate::state::Action;
use crate::styled;

const PANEL_ID: &str = "functions";

/// It does not read the store, which would have it draw every function again at each keystroke.
#[derive(PartialEq, Properties)]
pub struct FunctionsProps {
    pub engine: Engine,
    pub send: Callback<Action>,
}

#[component]
pub fn Functions(FunctionsProps { engine, send }: &FunctionsProps) -> Html {
    let (all, (search, field)) = (use_state(Vec::<FunctionDoc>::new), use_search("Search functions", true));
    // Fetched when first opened, as most visits never need it.
    let load = {
        let (engine, all) = (engine.clone(), all.clone());
        move |_| {
            let (reference, all) = (all.is_empty().then(|| engine.reference()), all.clone());
            spawn_local(async move {
                if let Some(reference) = reference {
                    all.set(reference.await.unwrap_or_default());
                }
            });
        }
    };
    let matching = all.iter().filter(|doc| doc.summary.to_string().to_ascii_lowercase().contains(&search));
    let (mut found, described): (Vec<_>, Vec<_>) = matching.partition(|doc| doc.name.starts_with(&search));
    found.extend(described);
    html! {
        <>
            <button popovertarget={PANEL_ID} onclick={load}>{"Functions"}</button>
            <div id={PANEL_ID} class="menu functions" popover="auto" role="dialog" aria-label="Functions">
                {field}
                <div>{for found.iter().map(|doc| entry(send, doc, doc.name == search))}</div>
                <p class="quiet" hidden={all.is_empty() || !found.is_empty()}>{"No function matches."}</p>
            </div>
        </>
    }
}

fn entry(send: &Callback<Action>, doc: &FunctionDoc, open: bool) -> Html {
    let action = Action::TryExpression { text: doc.example.clone(), profile: doc.example_profile.clone() };
    html! {
        <details key={doc.name.clone()} {open}>
            <summary><code>{&doc.signature}</code></summary>
            <p>{styled::text(&doc.summary)}</p>
            <p class="quiet">
                {"In "}{&doc.releases}{". "}
                for note in &doc.notes {
                    {styled::text(note)}{" "}
                }
            </p>
            {for doc.changes.iter().map(rule)}
            <button class="link" popovertarget={PANEL_ID} popovertargetaction="hide" onclick={send.reform(move |_| action.clone())}>
                {"Try "}<code>{&doc.example}</code>
            </button>
        </details>
    }
}
