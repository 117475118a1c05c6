//! The two grammars of 0.11.

#![no_main]

use knownafter_fuzz::check_reply;

libfuzzer_sys::fuzz_target!(|text: &str| {
    check_reply("terraform-0.11", &[("main.tf", text)], "");
    check_reply("terraform-0.11", &[], text);
});
