//! How components read the state and ask for changes to it.

use std::ops::Deref;
use std::rc::Rc;

use yew::prelude::*;

use crate::engine::Engine;
use crate::state::{Action, State};

#[derive(Clone)]
pub struct Store {
    pub state: Rc<State>,
    pub send: Callback<Action>,
    pub engine: Engine,
}

impl Store {
    /// An event handler that sends `action`.
    pub fn on<E: 'static>(&self, action: Action) -> Callback<E> {
        self.send.reform(move |_| action.clone())
    }
}

impl Deref for Store {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

/// Each action makes a new state, so identity is enough to tell when to draw again.
impl PartialEq for Store {
    fn eq(&self, other: &Store) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
    }
}

#[hook]
pub fn use_store() -> Store {
    use_context().expect("App provides the store")
}
