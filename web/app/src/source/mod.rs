//! The part of the page where the user writes: files, and the expression box.

mod file_tabs;
mod path_form;
mod readout;
mod undo;

use yew::prelude::*;

use crate::editor::{Editor, Kind};
use crate::results::problem;
use crate::store::use_store;
use file_tabs::FileTabs;
use readout::Readout;
use undo::UndoOffer;

#[component]
pub fn Source() -> Html {
    let store = use_store();
    // Shown here rather than among the results, which would jump with every keystroke.
    let unreadable = store.latest.as_ref().filter(|answer| answer.view.unreadable);
    html! {
        <section class="source" aria-label="Configuration">
            <FileTabs />
            <UndoOffer />
            <Editor kind={Kind::File} />
            <div class="unreadable" role="status" aria-label="Problems with the input">
                {for unreadable.iter().flat_map(|answer| &answer.view.problems).map(|it| problem(&store, it))}
            </div>
            <Readout />
            <div class="panel">
                <h2>{"Expression"}</h2>
                <Editor kind={Kind::Expression} />
            </div>
        </section>
    }
}
