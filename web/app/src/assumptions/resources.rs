//! Which resources exist, in Apply and Destroy.

use knownafter_view::ResourceRow;
use yew::prelude::*;

use crate::state::Action;
use crate::store::Store;
use crate::styled::aria;

pub fn resources(store: &Store, rows: &[ResourceRow]) -> Html {
    if rows.is_empty() {
        return Html::default();
    }
    let row = |row: &ResourceRow| {
        let choice = |label, exists| {
            let onclick = store.on(Action::SetExists(row.address.clone(), exists));
            html!(<button aria-pressed={aria(row.exists == exists)} {onclick}>{label}</button>)
        };
        html! {
            <div key={row.address.clone()} class="resource" role="group" aria-label={row.address.clone()}>
                <code>{&row.address}</code>
                <div class="switch small">{choice("exists", true)}{choice("gone", false)}</div>
            </div>
        }
    };
    html! {
        <div class="panel">
            <h2>{"Resources"}</h2>
            <div>{for rows.iter().map(row)}</div>
        </div>
    }
}
