//! JSON syntax, as configuration, override and variables files.

#![no_main]

use knownafter_fuzz::check_reply;

const BASE: &str = include_str!("../seeds/base.tf.json");

libfuzzer_sys::fuzz_target!(|text: &str| {
    for profile in ["terraform-0.11", "terraform-1.15"] {
        check_reply(profile, &[("main.tf.json", text)], "");
        check_reply(profile, &[("main.tf.json", BASE), ("override.tf.json", text)], "");
        check_reply(profile, &[("main.tf.json", BASE), ("terraform.tfvars.json", text)], "");
    }
});
