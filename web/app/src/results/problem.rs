//! One problem: the release's title, our explanation, and a link to the place.

use knownafter_view::{EXPRESSION_FILE, Place, Problem};
use yew::prelude::*;

use crate::source::from_root;
use crate::state::Action;
use crate::store::Store;
use crate::styled;

pub fn problem(store: &Store, problem: &Problem) -> Html {
    html! {
        <p class={classes!("problem", styled::status_class(problem.status))}>
            <strong>{styled::status_sign(problem.status)}{&problem.title}{"."}</strong>
            {" "}{styled::text(&problem.detail)}
            if let Some(hint) = &problem.hint {
                <br /><span class="quiet">{styled::text(hint)}</span>
            }
            if let Some(place) = &problem.place {
                {" "}{place_link(store, place)}
            }
        </p>
    }
}

pub fn place_link(store: &Store, place: &Place) -> Html {
    let label = match place.file.as_str() {
        EXPRESSION_FILE => format!("expression, column {}", place.column),
        file => format!("{}, line {}", from_root(file, &store.draft.setup.root), place.line),
    };
    html!(<button class="link place" onclick={store.on(Action::GoTo(place.clone()))}>{label}</button>)
}
