//! The root component: owns the state, and keeps the engine's answer up to date with it.

use std::rc::Rc;

use knownafter_view::Query;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::engine::{Engine, Failure};
use crate::folder::Folder;
use crate::state::{Action, Answer, State};
use crate::store::Store;

#[derive(Properties)]
pub struct Start {
    pub state: State,
    pub engine: Engine,
    /// The page or the widget.
    pub content: Html,
}

/// A root is never given other properties.
impl PartialEq for Start {
    fn eq(&self, _: &Start) -> bool {
        true
    }
}

pub struct App {
    store: Store,
    asked: Option<Query>,
}

impl App {
    pub fn show(start: Start) {
        yew::Renderer::<App>::with_props(start).render();
    }

    fn ask_if_changed(&mut self) {
        let query = self.store.query();
        match &self.asked {
            Some(asked) if *asked == query => return,
            // Work on the same scenario is kept by the engine, and so is worth waiting for.
            Some(asked) if asked.scenario != query.scenario => self.store.engine.cancel_view(),
            _ => {}
        }
        self.asked = Some(query.clone());
        let (origin, folder) = (self.store.origin.clone(), self.store.reachable_folder());
        let (view, send) = (self.store.engine.view(&query, folder.is_some()), self.store.send.clone());
        spawn_local(async move {
            match view.await {
                Ok(view) => send.emit(receipt(Answer { origin, query, view }, folder).await),
                Err(Failure::Superseded) => {}
                Err(failure) => send.emit(Action::Failed(failure)),
            }
        });
    }
}

/// An answer that lacks what the folder can give is never shown. Learning that changes the query, which is asked again.
async fn receipt(answer: Answer, folder: Option<Folder>) -> Action {
    let Some(folder) = folder else { return Action::Answered(answer.into()) };
    let findings = folder.answer(&answer.view.lookups, &answer.query.scenario).await;
    if findings.is_empty() { Action::Answered(answer.into()) } else { Action::Found(answer.origin, findings.into()) }
}

impl Component for App {
    type Message = Action;
    type Properties = Start;

    fn create(context: &Context<Self>) -> Self {
        let Start { state, engine, .. } = context.props();
        let send = context.link().callback(|action| action);
        let mut app = App { store: Store { state: Rc::new(state.clone()), send, engine: engine.clone() }, asked: None };
        app.ask_if_changed();
        app
    }

    fn update(&mut self, _: &Context<Self>, action: Action) -> bool {
        if matches!(action, Action::Retry | Action::Open(..) | Action::Reconnect(_)) {
            self.asked = None;
        }
        let mut next = State::clone(&self.store);
        next.apply(action);
        self.store.state = Rc::new(next);
        self.ask_if_changed();
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        html! {
            <ContextProvider<Store> context={self.store.clone()}>{context.props().content.clone()}</ContextProvider<Store>>
        }
    }
}
