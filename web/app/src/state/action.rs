//! Everything that can change the state.

use std::rc::Rc;

use knownafter_view::{Fix, Other, Phase, Place, Point, UnknownRow};

use super::{Answer, Change, DocumentId, Move, Path};
use crate::engine::Failure;
use crate::examples::Example;

/// An action says what the user did, never what state should follow: on a busy machine several events can arrive
/// between two drawings, and their handlers have then seen only the older state.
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
    ApplyFix(Fix),
    TryExpression {
        text: String,
        profile: String,
    },
    UndoRewrite,

    SetPhase(Phase),
    SetProfile(String),
    Assume(UnknownRow, Change),
    SetExists(String, bool),
    ToggleSwitch(String),
    Compare(Option<Other>),

    /// Steps through the expression around a point.
    Pick(Point),
    ShowItem(String),
    StepInto(String),
    /// Returns to the crumb at this depth.
    StepBack(usize),
    /// Returns to the last crumb.
    StepOut,
    SelectStep(Path),
    Move(Move),
    ToggleFold(Path),
    /// Puts the cursor at a place.
    GoTo(Place),

    Answered(Rc<Answer>),
    Failed(Failure),
    Retry,
}
