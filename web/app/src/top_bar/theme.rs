//! Light and dark. The page follows the system until the user asks for the opposite.

use gloo::events::EventListener;
use gloo::utils::{document_element, window};
use web_sys::MediaQueryList;
use yew::prelude::*;

use crate::browser::storage;

const STORAGE_KEY: &str = "knownafter-theme";

#[component]
pub fn ThemeToggle() -> Html {
    let chosen = use_state(|| storage()?.get_item(STORAGE_KEY).ok()?.map(|theme| theme == name(true)));
    let system_is_dark = dark_preference().is_some_and(|preference| preference.matches());
    let is_dark = chosen.unwrap_or(system_is_dark);

    let redraw = use_force_update();
    use_effect_with((), |()| {
        let listener = dark_preference().map(|it| EventListener::new(&it, "change", move |_| redraw.force_update()));
        move || drop(listener)
    });
    use_effect_with(*chosen, |chosen| {
        document_element().set_attribute("data-theme", chosen.map_or("system", name)).ok();
    });

    let onclick = move |_| {
        // Going back to the system's theme means following the system again.
        let choice = (is_dark == system_is_dark).then_some(!is_dark);
        storage().map(|storage| match choice {
            Some(dark) => storage.set_item(STORAGE_KEY, name(dark)),
            None => storage.remove_item(STORAGE_KEY),
        });
        chosen.set(choice);
    };
    let label = format!("Use the {} theme", name(!is_dark));
    html!(<button class="theme-toggle" aria-label={label.clone()} title={label} {onclick} />)
}

fn name(is_dark: bool) -> &'static str {
    if is_dark { "dark" } else { "light" }
}

fn dark_preference() -> Option<MediaQueryList> {
    window().match_media("(prefers-color-scheme: dark)").ok()?
}
