//! A field that narrows a list.

use web_sys::HtmlInputElement;
use yew::prelude::*;

/// What is typed, trimmed and in lower case, and the field. In a popover, `autofocus` applies each time that it opens.
#[hook]
pub fn use_search(label: &'static str, autofocus: bool) -> (String, Html) {
    let typed = use_state(String::new);
    let oninput = {
        let typed = typed.setter();
        move |event: InputEvent| typed.set(event.target_unchecked_into::<HtmlInputElement>().value())
    };
    let field = html! {
        <input type="search" aria-label={label} placeholder={label} spellcheck="false" autocapitalize="off"
            {autofocus} value={String::clone(&typed)} {oninput} />
    };
    (typed.trim().to_ascii_lowercase(), field)
}
