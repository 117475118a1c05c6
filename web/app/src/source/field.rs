//! A text field for a setting that seldom applies.

use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct FieldProps {
    pub label: &'static str,
    pub placeholder: &'static str,
    /// The field keeps its own text, so it needs a new key when the page changes this.
    pub value: String,
    pub applies: bool,
    pub on_change: Callback<String>,
}

/// It also shows while it has a value or the focus.
#[component]
pub fn Field(FieldProps { label, placeholder, value, applies, on_change }: &FieldProps) -> Html {
    let has_focus = use_state_eq(|| false);
    let (enter, leave) = (has_focus.setter(), has_focus.setter());
    let text = |event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value().trim().to_owned();
    html! {
        if *applies || *has_focus || !value.is_empty() {
            <label class="field">
                {*label}
                <input placeholder={*placeholder} spellcheck="false" autocapitalize="off" ~defaultValue={value.clone()}
                    oninput={on_change.reform(text)}
                    onfocus={move |_| enter.set(true)} onblur={move |_| leave.set(false)} />
            </label>
        }
    }
}
