//! Asks for the path of a new or renamed file.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::state::{Action, Document};
use crate::store::use_store;
use crate::styled::aria;

#[derive(PartialEq, Properties)]
pub struct PathFormProps {
    /// `None` for a new file.
    pub renamed: Option<Document>,
    pub on_close: Callback<()>,
}

#[component]
pub fn PathForm(PathFormProps { renamed, on_close }: &PathFormProps) -> Html {
    let store = use_store();
    let input = use_node_ref();
    let objection = use_state_eq(|| None);

    let root = &store.draft.setup.root;
    let start = if root.is_empty() { String::new() } else { format!("{root}/") };
    let suggested = renamed.as_ref().map_or(start.clone(), |file| file.path.clone());
    // The root's folder is left out of the selection, so that a name typed over it stays there.
    let kept = if suggested.starts_with(&start) { start.encode_utf16().count() as u32 } else { 0 };
    use_effect_with(input.clone(), move |input| {
        if let Some(input) = input.cast::<HtmlInputElement>() {
            input.focus().ok();
            input.set_selection_range(kept, u32::MAX).ok();
        }
    });

    let oninput = {
        let objection = objection.setter();
        move |_| objection.set(None)
    };
    let onsubmit = {
        let (input, objection, on_close) = (input.clone(), objection.clone(), on_close.clone());
        let renamed = renamed.as_ref().map(|file| file.id);
        move |event: SubmitEvent| {
            event.prevent_default();
            let path = input.cast::<HtmlInputElement>().map_or(String::new(), |input| input.value().trim().to_owned());
            if let Err(reason) = store.draft.check_path(&path, renamed) {
                return objection.set(Some(reason));
            }
            on_close.emit(());
            store.send.emit(match renamed {
                Some(id) => Action::RenameFile(id, path),
                None => Action::AddFile(path),
            });
        }
    };
    let onkeydown = on_close.filter_reform(|event: KeyboardEvent| (event.key() == "Escape").then_some(()));

    html! {
        <form class="path-form" {onsubmit} onkeydown={move |event| { onkeydown.emit(event); }}>
            <input ref={input} aria-label="File path" aria-invalid={aria(objection.is_some())}
                placeholder="outputs.tf or store/main.tf" spellcheck="false" autocapitalize="off"
                ~defaultValue={suggested} {oninput} />
            <button class="primary">{if renamed.is_some() { "Rename" } else { "Add" }}</button>
            <button type="button" onclick={on_close.reform(|_| ())}>{"Cancel"}</button>
            if let Some(reason) = *objection {
                <p class="objection" role="alert">{reason}</p>
            }
        </form>
    }
}
