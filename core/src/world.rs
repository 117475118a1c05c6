//! What one pass over a configuration can see of the outside, and how much it may spend.

use std::cell::Cell;

use crate::limits;
use crate::profile::Rules;
use crate::source::Sources;
use crate::work::Budget;

/// A plan is a validate pass and then a plan pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Validate,
    Plan,
    Apply,
    Destroy,
}

pub struct World<'a> {
    pub rules: &'a Rules,
    pub sources: &'a Sources,
    pub pass: Pass,
    /// Seconds since 1970.
    pub now: i64,
    random: Cell<u64>,
    steps_left: Cell<usize>,
    /// For an evaluation that is no part of a run, and so has none yet.
    _budget: Option<Budget>,
}

impl<'a> World<'a> {
    /// The directory that the root module is imagined to be in.
    pub const DIRECTORY: &'static str = "/work";
    pub const HOME: &'static str = "/home/user";

    pub fn new(rules: &'a Rules, sources: &'a Sources, pass: Pass, now: u32, seed: u32, tracing: bool) -> World<'a> {
        World {
            rules,
            sources,
            pass,
            now: now.into(),
            random: Cell::new(seed.into()),
            steps_left: Cell::new(if tracing { limits::STEPS } else { 0 }),
            _budget: Budget::unless_open(),
        }
    }

    pub fn is_planning(&self) -> bool {
        matches!(self.pass, Pass::Validate | Pass::Plan)
    }

    /// The next number in the sequence that the caller's seed decides (SplitMix64).
    pub fn random(&self) -> u64 {
        self.random.set(self.random.get().wrapping_add(0x9E37_79B9_7F4A_7C15));
        let mix = |bits: u64, shift: u32, factor: u64| (bits ^ (bits >> shift)).wrapping_mul(factor);
        mix(mix(mix(self.random.get(), 30, 0xBF58_476D_1CE4_E5B9), 27, 0x94D0_49BB_1331_11EB), 31, 1)
    }

    /// Whether there is room to record one more step.
    pub fn take_step(&self) -> bool {
        let left = self.steps_left.get();
        self.steps_left.set(left.saturating_sub(1));
        left > 0
    }
}
