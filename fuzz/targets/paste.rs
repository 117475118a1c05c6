//! The clean-up of pasted text, which has to say what it did.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(tidied) = knownafter_core::tidy(text) {
        assert!(!tidied.changes.is_empty());
    }
});
