//! Whether sensitive and ephemeral values are kept out of all that is written for people.
//!
//! It is thread-local, as the work meter is: otherwise every place that words a value would have to be handed it, and
//! the one that was forgotten would leak.

use std::cell::Cell;

thread_local! {
    static IS_HIDING: Cell<bool> = const { Cell::new(false) };
}

/// It holds for as long as it lives.
pub struct Hiding {
    outer: bool,
}

impl Hiding {
    pub fn new(is_on: bool) -> Hiding {
        Hiding { outer: IS_HIDING.replace(is_on) }
    }
}

impl Drop for Hiding {
    fn drop(&mut self) {
        IS_HIDING.set(self.outer);
    }
}

pub fn is_hiding() -> bool {
    IS_HIDING.get()
}
