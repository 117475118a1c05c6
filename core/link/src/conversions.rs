//! Between the stored types and those that the page and the engine use today.

use knownafter_view as view;

use crate::{Assumed, Phase, Timing};

impl From<view::Phase> for Phase {
    fn from(phase: view::Phase) -> Phase {
        match phase {
            view::Phase::Plan => Phase::Plan,
            view::Phase::Apply => Phase::Apply,
            view::Phase::Destroy => Phase::Destroy,
        }
    }
}

impl From<Phase> for view::Phase {
    fn from(phase: Phase) -> view::Phase {
        match phase {
            Phase::Plan => view::Phase::Plan,
            Phase::Apply => view::Phase::Apply,
            Phase::Destroy => view::Phase::Destroy,
        }
    }
}

impl From<view::Assumption> for Assumed {
    fn from(view::Assumption { ty, value, timing, sensitive }: view::Assumption) -> Assumed {
        let timing = match timing {
            view::Timing::Usual => Timing::Usual,
            view::Timing::Known => Timing::Known,
            view::Timing::Null => Timing::Null,
            view::Timing::AfterApply => Timing::AfterApply,
        };
        Assumed { ty, value, timing, sensitive }
    }
}

impl From<Assumed> for view::Assumption {
    fn from(Assumed { ty, value, timing, sensitive }: Assumed) -> view::Assumption {
        let timing = match timing {
            Timing::Usual => view::Timing::Usual,
            Timing::Known => view::Timing::Known,
            Timing::Null => view::Timing::Null,
            Timing::AfterApply => view::Timing::AfterApply,
        };
        view::Assumption { ty, value, timing, sensitive }
    }
}
