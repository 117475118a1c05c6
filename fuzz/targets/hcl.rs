//! The grammar of 0.12 and later: as a file, an expression and a template, and in the editor's colouring.

#![no_main]

use knownafter_fuzz::check_reply;

libfuzzer_sys::fuzz_target!(|text: &str| {
    check_reply("terraform-1.15", &[("main.tf", text)], "");
    check_reply("terraform-0.12", &[("terraform.tfvars", text)], "");
    check_reply("terraform-1.15", &[], text);
    check_reply("terraform-1.15", &[("a.tftpl", text)], r#"templatefile("a.tftpl", { a = [1] })"#);
    let tokens = knownafter_core::tokens(text);
    assert!(tokens.windows(2).all(|pair| pair[0].to <= pair[1].from));
    assert!(tokens.last().is_none_or(|last| last.to as usize <= text.encode_utf16().count()));
});
