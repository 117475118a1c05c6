//! The root component: owns the state, and keeps the engine's answer up to date with it.

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use knownafter_view::Query;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::assumptions::Assumptions;
use crate::engine::{Engine, Failure};
use crate::examples::EXAMPLES;
use crate::results::Results;
use crate::source::Source;
use crate::state::{Action, Answer, State};
use crate::store::Store;
use crate::top_bar::TopBar;

pub struct App {
    store: Store,
    asked: Option<Query>,
    leave_warning: Option<EventListener>,
}

impl App {
    fn ask_if_changed(&mut self) {
        let query = self.store.query();
        if self.asked.as_ref() == Some(&query) {
            return;
        }
        self.asked = Some(query.clone());
        let (view, send) = (self.store.engine.view(&query), self.store.send.clone());
        spawn_local(async move {
            match view.await {
                Ok(view) => send.emit(Action::Answered(Rc::new(Answer { query, view }))),
                Err(Failure::Superseded) => {}
                Err(failure) => send.emit(Action::Failed(failure)),
            }
        });
    }
}

impl Component for App {
    type Message = Action;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        // Fixed for the visit, so that `timestamp()` and `uuid()` hold still while the user types.
        let now = (js_sys::Date::now() / 1000.0) as u32;
        let seed = (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
        let store = Store {
            state: Rc::new(State::new(&EXAMPLES[0], now, seed)),
            send: context.link().callback(|action| action),
            engine: Engine::default(),
        };
        let mut app = App { store, asked: None, leave_warning: None };
        app.ask_if_changed();
        app
    }

    fn update(&mut self, _: &Context<Self>, action: Action) -> bool {
        if matches!(action, Action::Retry) {
            self.asked = None;
        }
        let mut next = State::clone(&self.store);
        next.apply(action);
        self.store.state = Rc::new(next);
        self.ask_if_changed();
        self.leave_warning = self.store.holds_users_text().then(warn_on_leaving);
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! {
            <ContextProvider<Store> context={self.store.clone()}>
                <TopBar />
                <main>
                    <Source />
                    <Results />
                    <Assumptions />
                </main>
            </ContextProvider<Store>>
        }
    }
}

/// The user's text lives only in this page.
fn warn_on_leaving() -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&gloo::utils::window(), "beforeunload", options, Event::prevent_default)
}
