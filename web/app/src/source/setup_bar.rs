//! The root module, the variables files and the workspace. Each shows only where there is something to choose.

use knownafter_view::files::{folder_of, is_configuration};
use knownafter_view::{Root, UnreadKind, VariableInput};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::field::Field;
use super::paths::from_root;
use crate::engine::Lane;
use crate::state::{Action, Document};
use crate::store::{Store, use_store};
use crate::styled;

const MENU_ID: &str = "variables";

#[component]
pub fn SetupBar() -> Html {
    let store = use_store();
    let (workspace, choices) = (&store.draft.setup.workspace, store.variable_choices());
    let reads_workspace = |file: &Document| file.text.contains(".workspace") || file.text.contains("terraform.env");
    let applies = reads_workspace(&store.draft.expression)
        || store.draft.files().iter().any(|file| reads_workspace(file) && store.is_in_use(&file.path));
    html! {
        <div class="setup">
            {if has_other_roots(&store) { html!(<RootPicker />) } else { Html::default() }}
            {if choices.is_empty() { Html::default() } else { variables_menu(&store, choices) }}
            <Field key={store.draft.expression.id} label="Workspace" placeholder="default" value={workspace.clone()}
                {applies} on_change={store.send.reform(Action::SetWorkspace)} />
        </div>
    }
}

/// In a snippet, a module that is called is no reason to choose.
fn has_other_roots(store: &Store) -> bool {
    let is_below_top = |file: &Document| is_configuration(&file.path) && !folder_of(&file.path).is_empty();
    !store.draft.setup.root.is_empty()
        || (store.draft.folder_name().is_some() && store.draft.files().iter().any(is_below_top))
        || store.view().is_some_and(|view| view.unread.iter().any(|file| file.kind == UnreadKind::Folder))
}

#[component]
fn RootPicker() -> Html {
    let store = use_store();
    let roots = use_state(Vec::<Root>::new);
    let paths = store.draft.files().iter().map(|file| file.path.clone());
    let paths: Vec<String> = paths.filter(|path| is_configuration(path)).collect();
    // A failure may have taken the call with it, so its end is a reason to ask again.
    use_effect_with((store.draft.expression.id, paths, store.failure), {
        let (store, roots) = (store.clone(), roots.setter());
        move |_| {
            let found = store.engine.roots(Lane::Roots, &store.draft.scenario());
            spawn_local(async move { found.await.into_iter().for_each(|found| roots.set(found)) });
        }
    });

    let chosen = &store.draft.setup.root;
    let top = store.draft.folder_name().map_or("(top)".to_owned(), |name| format!("{name} (top)"));
    let option = |folder: &String| {
        // Keyed on being selected, because a browser ignores the attribute on an option that the user has touched.
        let selected = folder == chosen;
        let label = if folder.is_empty() { &top } else { folder };
        html!(<option key={format!("{folder} {selected}")} value={folder.clone()} {selected}>{label}</option>)
    };
    let folders = |is_called| roots.iter().filter(move |root| root.is_called == is_called).map(|root| &root.folder);
    let unlisted = roots.iter().all(|root| root.folder != *chosen).then_some(chosen);
    let onchange =
        store.send.reform(|event: Event| Action::SetRoot(event.target_unchecked_into::<HtmlSelectElement>().value()));
    html! {
        <label>
            {"Root module"}
            <select {onchange}>
                {for unlisted.into_iter().chain(folders(false)).map(option)}
                if folders(true).next().is_some() {
                    <optgroup label="Called by another module">{for folders(true).map(option)}</optgroup>
                }
            </select>
        </label>
    }
}

fn variables_menu(store: &Store, choices: Vec<VariableInput>) -> Html {
    let (root, chosen) = (&store.draft.setup.root, &store.draft.setup.variables);
    let name = |input: &VariableInput| match input {
        VariableInput::File(path) => from_root(path, root),
        VariableInput::Flag { name, value } => format!("-var {name}={value}"),
        VariableInput::Environment { name, value } => format!("TF_VAR_{name}={value}"),
    };
    let row = |input: VariableInput| {
        html! {
            <label>
                <input type="checkbox" checked={chosen.contains(&input)}
                    onchange={store.on(Action::ToggleVariables(input.clone()))} />
                <code>{name(&input)}</code>
            </label>
        }
    };
    let summary = match &chosen[..] {
        [] => "Variables".to_owned(),
        [only @ VariableInput::File(_)] => format!("Variables: {}", name(only)),
        several => format!("Variables: {} chosen", several.len()),
    };
    html! {
        <>
            <button class="opens-menu" popovertarget={MENU_ID}>{summary}</button>
            <div id={MENU_ID} class="menu what-if variables" popover="auto" role="group" aria-label="Variables">
                <p class="quiet">{styled::prose("As with `-var-file`. Where two set a variable, the lower one wins.")}</p>
                {for choices.into_iter().map(row)}
            </div>
        </>
    }
}
