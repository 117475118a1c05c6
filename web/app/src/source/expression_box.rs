//! The expression box, with the instance that it is evaluated in and what it comes to.

use knownafter_view::Lookup;
use yew::prelude::*;

use super::field::Field;
use crate::editor::{Editor, Kind};
use crate::state::Action;
use crate::store::Store;
use crate::styled;

pub fn expression_box(store: &Store) -> Html {
    let (expression, setup) = (&store.draft.expression, &store.draft.setup);
    let is_call = |lookup: &Lookup| matches!(lookup, Lookup::Module(folder) if *folder != setup.root);
    let applies = store.view().is_some_and(|view| view.lookups.iter().any(is_call))
        || ["each.", "count.index"].iter().any(|name| expression.text.contains(name));
    html! {
        <div class="panel">
            <div class="panel-head">
                <h2>{"Expression"}</h2>
                <Field key={format!("{} {}", expression.id, setup.root)} label="Evaluate in" value={setup.scope.clone()}
                    placeholder="the root, or module.net[\"eu\"]" {applies}
                    on_change={store.send.reform(Action::SetScope)} />
            </div>
            <Editor kind={Kind::Expression} />
            <p class="expression-result" role="status" aria-label="Result">
                {store.view().filter(|_| !store.is_stale()).and_then(|view| view.expression.as_ref()).map(styled::outcome)}
            </p>
        </div>
    }
}
