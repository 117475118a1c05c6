//! What is open in this tab, and the draft that it is saved as.

use std::rc::Rc;

use knownafter_link::{Snapshot, StoredDraft};

use super::drafts::Drafts;
use crate::state::State;

pub struct Work {
    pub state: Rc<State>,
    /// `None` until there is text of the user's own.
    pub id: Option<String>,
    /// As this tab last opened or saved it.
    known: Snapshot,
}

impl Work {
    pub fn new(state: Rc<State>) -> Work {
        Work { id: state.origin.draft.clone(), known: state.snapshot(), state }
    }

    pub fn save(&mut self, drafts: &mut Drafts) {
        let snapshot = self.state.snapshot();
        let stored = self.id.as_ref().and_then(|id| drafts.get(id));
        let is_needless = match self.id {
            None => snapshot.reads_as(&self.known),
            Some(_) => stored.is_some() && snapshot == self.known,
        };
        if is_needless {
            return;
        }
        // If another tab has edited this draft meanwhile, each goes on with its own.
        let is_taken = stored.as_ref().is_some_and(|stored| !stored.snapshot.reads_as(&self.known));
        // An id keeps to one format, since an older page in another tab may write under it again.
        let has_moved = stored.is_some_and(|stored| stored.snapshot.format() != snapshot.format());
        let own = self.id.take().filter(|_| !is_taken);
        let id = own.clone().filter(|_| !has_moved).unwrap_or_else(Drafts::new_id);
        let draft = StoredDraft { title: self.state.origin.title.clone(), saved: js_sys::Date::now() as u64, snapshot };
        drafts.put(&id, &draft);
        if let Some(left) = own.filter(|_| has_moved && drafts.is_stored(&id)) {
            drafts.delete(&left);
        }
        (self.id, self.known) = (Some(id), draft.snapshot);
    }
}
