//! Everything that can change the state.

use std::rc::Rc;

use knownafter_view::{Fix, Other, Phase, Place, Point, Tidied, UnknownRow};

use super::{Answer, Change, DocumentId, Move, Notice, Origin, Path};
use crate::engine::Failure;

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
    /// Paths and texts, and what to say of them.
    AddFiles(Vec<(String, String)>, Vec<String>),
    /// Takes back what is at this index on the shelf.
    Restore(usize),
    /// A paste filled this document with this text, which the engine has cleaned up.
    Tidy(DocumentId, Rc<str>, Tidied),
    ApplyFix(Fix),
    TryExpression {
        text: String,
        profile: String,
    },
    Open(Box<Origin>, Option<Notice>),
    Tell(Notice),
    /// Does what the notice offers.
    Undo,
    Dismiss,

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
