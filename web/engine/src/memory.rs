//! The allocator. V8 can take milliseconds to grow a memory by any amount, and the standard one asks for 64 kB at a time.

use std::alloc::Layout;
use std::arch::wasm32::{memory_grow, memory_size};

use talc::base::Talc;
use talc::base::binning::Binning;
use talc::cell::TalcSyncCell;
use talc::source::Source;
use talc::wasm::WasmBinning;

const PAGE_BYTES: usize = 65_536;

#[global_allocator]
static ALLOCATOR: TalcSyncCell<GrowByAnEighth, WasmBinning> = TalcSyncCell::new_wasm(GrowByAnEighth);

#[derive(Debug)]
struct GrowByAnEighth;

// SAFETY: `acquire` does not allocate.
unsafe impl Source for GrowByAnEighth {
    fn acquire<B: Binning>(talc: &mut Talc<Self, B>, layout: Layout) -> Result<(), ()> {
        // The extra page holds the allocator's own records.
        let needed = (layout.size() + layout.align()).div_ceil(PAGE_BYTES) + 1;
        let pages = needed.max(memory_size::<0>() / 8);
        let start = memory_grow::<0>(pages).checked_mul(PAGE_BYTES).ok_or(())?;
        // SAFETY: the pages are new, so nothing else uses them.
        unsafe { talc.claim(start as *mut u8, pages * PAGE_BYTES) }.map(drop).ok_or(())
    }
}
