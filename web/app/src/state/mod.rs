//! The page's state, and how each action changes it. Nothing here touches the browser.

mod action;
mod answer;
mod draft;
mod entry;
mod navigation;
mod rewriting;
mod stepping;
#[cfg(test)]
mod tests;

use std::mem;
use std::rc::Rc;

use knownafter_view::{Focus, Focused, Other, Place, Point, Query, Step, View};

pub use action::Action;
pub use answer::Answer;
pub use draft::{Document, DocumentId, Draft};
pub use entry::{Change, Entry};
pub use navigation::Navigation;
pub use rewriting::Rewrite;
pub use stepping::{Move, Path, Stepping, first_with};

use crate::engine::Failure;
use crate::examples::Example;

#[derive(Clone)]
pub struct State {
    pub draft: Draft,
    /// Text that was removed or replaced, oldest first. It can be taken back for as long as the page is open.
    pub shelf: Vec<SetAside>,
    pub offers_undo: bool,
    pub rewrite: Option<Rewrite>,
    pub compare: Option<Other>,
    pub cursor: Option<Point>,
    pub navigation: Navigation,
    /// The newest answer, readable or not.
    pub latest: Option<Rc<Answer>>,
    /// The newest readable answer.
    pub shown: Option<Rc<Answer>>,
    pub failure: Option<Failure>,
    pub reveal: Option<Reveal>,
    /// The user went to another expression, which the editor is to show once the answer says where it is.
    reveal_when_answered: bool,
    now: u32,
    seed: u32,
}

#[derive(Clone)]
pub enum SetAside {
    File(Document),
    Draft(Rc<Draft>),
}

/// A request that the editor show a place.
#[derive(Clone, PartialEq)]
pub struct Reveal {
    pub place: Place,
    pub takes_focus: bool,
    /// Tells a repeated request from the one before.
    serial: u32,
}

impl State {
    pub fn new(example: &'static Example, now: u32, seed: u32) -> State {
        State {
            draft: Draft::of(example),
            shelf: Vec::new(),
            offers_undo: false,
            rewrite: None,
            compare: None,
            cursor: None,
            navigation: Navigation::default(),
            latest: None,
            shown: None,
            failure: None,
            reveal: None,
            reveal_when_answered: false,
            now,
            seed,
        }
    }

    pub fn query(&self) -> Query {
        let scenario = self.draft.scenario(self.now, self.seed);
        let (profile, focus) = (self.draft.profile.clone(), self.navigation.focus.clone());
        Query { scenario, profile, strip: Vec::new(), focus, compare: self.compare.clone() }
    }

    pub fn view(&self) -> Option<&View> {
        self.shown.as_ref().map(|answer| &answer.view)
    }

    pub fn focused(&self) -> Option<&Focused> {
        self.view()?.focused.as_ref()
    }

    pub fn selected_step(&self) -> Option<(Path, &Step)> {
        self.navigation.stepping.selected(self.focused()?)
    }

    pub fn step_after(&self, movement: Move) -> Option<Path> {
        self.navigation.stepping.target(movement, self.focused()?)
    }

    /// Whether what is on show is left over from input that has since become unanswerable.
    pub fn is_stale(&self) -> bool {
        self.failure.is_some() || self.latest.as_ref().is_some_and(|answer| answer.view.unreadable)
    }

    pub fn holds_users_text(&self) -> bool {
        self.draft.is_edited() || !self.shelf.is_empty()
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Edit(id, text) => self.edit(id, text),
            Action::MoveCursor(point) => self.cursor = Some(point),
            Action::OpenFile(path) => {
                self.draft.open(&path);
                self.cursor = None;
            }
            Action::AddFile(path) => {
                self.draft.add(Document::new(&path, ""));
                self.request_reveal(Place { file: path, from: 0, to: 0, line: 1, column: 1 }, true);
            }
            Action::RenameFile(id, path) => {
                if let Some(file) = self.draft.document_mut(id) {
                    file.path = path;
                }
            }
            Action::RemoveOpenFile => {
                let removed = self.draft.remove_open_file();
                self.set_aside(removed.map(SetAside::File));
            }
            Action::LoadExample(example) => self.replace_draft(Draft::of(example)),
            Action::Restore(index) => self.restore(index),
            Action::DismissUndo => self.offers_undo = false,
            Action::ApplyFix(fix) => self.apply_fix(&fix),
            Action::TryExpression { text, profile } => self.try_expression(&text, profile),
            Action::UndoRewrite => self.undo_rewrite(),

            Action::SetPhase(phase) => {
                self.start_steps_afresh();
                self.compare.take_if(|other| *other == Other::Phase(phase));
                self.draft.phase = phase;
            }
            Action::SetProfile(profile) => {
                self.start_steps_afresh();
                self.compare.take_if(|other| matches!(other, Other::Profile(id) if *id == profile));
                self.draft.profile = profile;
            }
            Action::Assume(row, change) => {
                self.pin_focus();
                self.draft.assume(&row, change);
            }
            Action::SetExists(address, exists) => {
                self.pin_focus();
                self.draft.exists.insert(address, exists);
            }

            Action::ToggleSwitch(name) => {
                self.start_steps_afresh();
                if !self.draft.what_if.remove(&name) {
                    self.draft.what_if.insert(name);
                }
            }
            Action::Compare(other) => self.compare = other,

            Action::Pick(point) => self.navigation.focus = Focus::At(point),
            Action::ShowItem(item) => self.navigate(|navigation| *navigation = Navigation::to(Focus::Item(item))),
            Action::StepInto(item) => {
                if let Some(from) = self.focused().cloned() {
                    self.navigate(|navigation| navigation.step_into(item, &from));
                }
            }
            Action::StepBack(depth) => self.navigate(|navigation| navigation.back_to(depth)),
            Action::StepOut => self.apply(Action::StepBack(self.navigation.trail.len().saturating_sub(1))),
            Action::SelectStep(path) => self.navigate(|navigation| navigation.stepping.select(path)),
            Action::Move(movement) => {
                if let Some(path) = self.step_after(movement) {
                    self.apply(Action::SelectStep(path));
                }
            }
            Action::ToggleFold(path) => self.navigation.stepping.toggle(path),
            Action::GoTo(place) => self.request_reveal(place, true),

            Action::Answered(answer) => self.receive(answer),
            Action::Failed(failure) => self.failure = Some(failure),
            Action::Retry => {}
        }
    }

    fn edit(&mut self, id: DocumentId, text: Rc<str>) {
        // The editor also reports the page's own rewrites.
        if self.draft.document_mut(id).is_some_and(|document| document.text == text) {
            return;
        }
        self.rewrite = None;
        if id == self.draft.expression.id {
            self.navigation = Navigation::default();
        } else if matches!(self.navigation.focus, Focus::At(_)) {
            self.pin_focus();
        }
        if let Some(document) = self.draft.document_mut(id) {
            document.text = text;
        }
    }

    fn set_aside(&mut self, text: Option<SetAside>) {
        self.offers_undo = text.is_some();
        self.shelf.extend(text);
        self.cursor = None;
    }

    fn replace_draft(&mut self, draft: Draft) {
        let replaced = mem::replace(&mut self.draft, draft);
        self.set_aside(replaced.is_edited().then(|| SetAside::Draft(Rc::new(replaced))));
        self.navigation = Navigation::default();
        (self.rewrite, self.compare) = (None, None);
        self.reveal_when_answered = true;
    }

    fn restore(&mut self, index: usize) {
        self.offers_undo = false;
        match (index < self.shelf.len()).then(|| self.shelf.remove(index)) {
            Some(SetAside::File(file)) => self.draft.add(file),
            Some(SetAside::Draft(draft)) => self.replace_draft(Rc::unwrap_or_clone(draft)),
            None => {}
        }
    }

    /// Does nothing while the answer on show is about something else than what was last asked for.
    fn pin_focus(&mut self) {
        let asked = self.query();
        let is_current = |answer: &&Rc<Answer>| {
            answer.query.focus == asked.focus && answer.query.scenario.files == asked.scenario.files
        };
        self.navigation.pin(self.shown.as_ref().filter(is_current).and_then(|answer| answer.view.focused.as_ref()));
    }

    fn start_steps_afresh(&mut self) {
        self.pin_focus();
        self.navigation.stepping = Stepping::default();
    }

    fn navigate(&mut self, go: impl FnOnce(&mut Navigation)) {
        let before = self.navigation.focus.clone();
        go(&mut self.navigation);
        if self.navigation.focus == before {
            self.reveal_selection();
        } else {
            self.reveal_when_answered = true;
        }
    }

    fn receive(&mut self, answer: Rc<Answer>) {
        self.failure = None;
        self.latest = Some(answer.clone());
        if answer.view.unreadable {
            return;
        }
        let is_wanted = answer.query.focus == self.navigation.focus;
        if answer.view.missed && self.focused().is_some() {
            // A click beside any expression only moves the cursor.
            if is_wanted {
                self.navigation.pin(self.shown.as_ref().and_then(|answer| answer.view.focused.as_ref()));
            }
            return;
        }
        if is_wanted && matches!(answer.query.focus, Focus::At(_)) {
            self.navigation = Navigation::to(answer.query.focus.clone());
        } else if let (Some(old), Some(new)) = (self.shown.as_ref(), &answer.view.focused) {
            // The chosen step outlives an edit only if the steps keep their shape.
            let keeps_shape = self.focused().is_some_and(|old| old.steps.len() == new.steps.len());
            if old.query.scenario != answer.query.scenario && !keeps_shape {
                self.navigation.stepping = Stepping::default();
            }
        }
        self.shown = Some(answer);
        if is_wanted && mem::take(&mut self.reveal_when_answered) {
            self.reveal_selection();
        }
    }

    fn reveal_selection(&mut self) {
        let step = self.selected_step().map(|(_, step)| &step.place);
        if let Some(place) = step.or(self.focused().map(|focused| &focused.item.place)) {
            self.request_reveal(place.clone(), false);
        }
    }

    fn request_reveal(&mut self, place: Place, takes_focus: bool) {
        self.draft.open(&place.file);
        let serial = self.reveal.as_ref().map_or(0, |last| last.serial + 1);
        self.reveal = Some(Reveal { place, takes_focus, serial });
    }
}
