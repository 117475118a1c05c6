//! The fragment of the page's URL, which says what is open.

use gloo::utils::{history, window};
use wasm_bindgen::JsValue;

#[derive(Clone, Debug, PartialEq)]
pub enum Address {
    Home,
    New,
    Example(String),
    Draft(String),
    Link(String),
}

impl Address {
    pub fn current() -> Address {
        let hash = window().location().hash().unwrap_or_default();
        let fragment = hash.strip_prefix('#').unwrap_or(&hash);
        match (fragment, fragment.split_once('/')) {
            ("", _) => Address::Home,
            ("new", _) => Address::New,
            (_, Some(("example", name))) => Address::Example(name.to_owned()),
            (_, Some(("draft", id))) => Address::Draft(id.to_owned()),
            _ => Address::Link(fragment.to_owned()),
        }
    }

    pub fn href(&self) -> String {
        match self {
            Address::Home => "#".to_owned(),
            Address::New => "#new".to_owned(),
            Address::Example(name) => format!("#example/{name}"),
            Address::Draft(id) => format!("#draft/{id}"),
            Address::Link(fragment) => format!("#{fragment}"),
        }
    }

    /// Goes there, as a click on a link would.
    pub fn visit(&self) {
        window().location().set_hash(&self.href()).ok();
    }

    /// Names what is already on show, with no new entry in the browser's history.
    pub fn show(&self) {
        if *self != Address::current() {
            history().replace_state_with_url(&JsValue::NULL, "", Some(&self.href())).ok();
        }
    }

    /// Names what is about to be shown, so that Back returns to what is there now.
    pub fn push(&self) {
        history().push_state_with_url(&JsValue::NULL, "", Some(&self.href())).ok();
    }
}

/// The URL of the folder that the site is served from, with its last slash.
pub fn site() -> String {
    let href = window().location().href().unwrap_or_default();
    let path = href.split(['#', '?']).next().unwrap_or_default();
    path[..path.rfind('/').map_or(0, |slash| slash + 1)].to_owned()
}
