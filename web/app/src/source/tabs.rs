//! A tab for each file, the root module's first. Where there are many, the others are in a list.

use knownafter_view::Status;
use knownafter_view::files::folder_of;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::paths::from_root;
use crate::state::{Action, Document, data_files};
use crate::store::Store;
use crate::styled::{aria, sign_and_name, status_class, status_sign};

/// More than this would not fit in the bar.
const FEW: usize = 6;

const AS_SAVED: &str = "Read as it is saved, and not editable";

pub fn tabs(store: &Store) -> Html {
    let (draft, root) = (&store.draft, &store.draft.setup.root);
    let (own, others): (Vec<_>, Vec<_>) = draft.files().iter().partition(|file| folder_of(&file.path) == root);
    let data: Vec<&str> = data_files(draft.disk()).collect();
    let is_crowded = own.len() + others.len() + data.len() > FEW && others.len() + data.len() > 1;
    let has_tab = |file: &&&Document| !is_crowded || file.id == draft.open_file().id;
    html! {
        <div class="tabs" role="group" aria-label="Files">
            {for own.iter().chain(others.iter().filter(has_tab)).map(|file| tab(store, file))}
            if is_crowded {
                {other_files(store, others, &data)}
            } else {
                for path in data {
                    <span class="tab as-saved" title={AS_SAVED}>{from_root(path, root)}</span>
                }
            }
        </div>
    }
}

fn tab(store: &Store, file: &Document) -> Html {
    let worst = worst_in(store, file);
    let is_open = file.id == store.draft.open_file().id;
    html! {
        <button key={file.id} class={classes!("tab", worst.map(status_class))} aria-current={aria(is_open)}
            title={file.path.clone()} onclick={store.on(Action::OpenFile(file.path.clone()))}>
            {from_root(&file.path, &store.draft.setup.root)}
            // The open file shows its own underlines.
            {worst.filter(|_| !is_open).map(status_sign)}
        </button>
    }
}

fn other_files(store: &Store, others: Vec<&Document>, data: &[&str]) -> Html {
    let count = others.len() + data.len();
    let (used, unused): (Vec<_>, Vec<_>) = others.into_iter().partition(|file| store.is_in_use(&file.path));
    let option = |file: &Document| {
        let sign = worst_in(store, file).map_or("", |status| sign_and_name(status).0);
        html!(<option value={file.path.clone()}>{&file.path}{" "}{sign}</option>)
    };
    let group = |label: &'static str, options: Vec<Html>| html!(if !options.is_empty() { <optgroup {label}>{options}</optgroup> });
    let onchange = store.send.reform(|event: Event| {
        let list: HtmlSelectElement = event.target_unchecked_into();
        let path = list.value();
        list.set_selected_index(0);
        Action::OpenFile(path)
    });
    html! {
        <select aria-label="Other files" {onchange}>
            <option selected=true>{format!("{count} more…")}</option>
            {group("In use", used.into_iter().map(option).collect())}
            {group(AS_SAVED, data.iter().map(|path| html!(<option disabled=true>{*path}</option>)).collect())}
            {group("Not in use", unused.into_iter().map(option).collect())}
        </select>
    }
}

fn worst_in(store: &Store, file: &Document) -> Option<Status> {
    let problems = store.latest.iter().flat_map(|answer| &answer.view.problems);
    let own = problems.filter(|problem| problem.place.as_ref().is_some_and(|place| place.file == file.path));
    own.map(|problem| problem.status).min()
}
