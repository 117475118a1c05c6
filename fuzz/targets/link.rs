//! The link decoder. Whatever it accepts has to survive being made into a link again.

#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use knownafter_link::{decode, encode};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Random text would never pass the checksum, so the bytes stand for each layer in turn.
    let wrapped = |packed: &[u8]| format!("#v1.{}.end", URL_SAFE_NO_PAD.encode(packed));
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(bytes, 0);
    for link in [String::from_utf8_lossy(bytes).into_owned(), wrapped(bytes), wrapped(&packed)] {
        if let Ok(snapshot) = decode(&link) {
            assert_eq!(encode(&snapshot).and_then(|again| decode(&again)), Ok(snapshot));
        }
    }
});
