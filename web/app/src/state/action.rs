//! Everything that can change the state.

use std::rc::Rc;

use knownafter_view::{Assumption, Phase, Place, Point};

use super::{Answer, DocumentId, Path};
use crate::engine::Failure;
use crate::examples::Example;

#[derive(Clone)]
pub enum Action {
    Edit(DocumentId, Rc<str>),
    MoveCursor(Point),
    OpenFile(String),
    AddFile(String),
    RenameFile(DocumentId, String),
    RemoveOpenFile,
    LoadExample(&'static Example),
    /// Takes back what is at this index on the shelf.
    Restore(usize),
    DismissUndo,

    SetPhase(Phase),
    SetProfile(String),
    Assume(String, Assumption),
    SetExists(String, bool),

    /// Steps through the expression around a point.
    Pick(Point),
    ShowItem(String),
    StepInto(String),
    /// Returns to the crumb at this depth.
    StepBack(usize),
    SelectStep(Path),
    ToggleFold(Path),
    /// Puts the cursor at a place.
    GoTo(Place),

    Answered(Rc<Answer>),
    Failed(Failure),
    Retry,
}
