//! The proof that the engine answers as the real releases do. `docs/adding-a-release.md` shows how to use it.

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($source:literal) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($source).expect("a valid pattern"));
        &*PATTERN
    }};
}

pub mod case;
pub mod check;
pub mod generate;
mod judge;
pub mod parallel;
pub mod record;
pub mod release;
pub mod runaways;

use std::path::{Path, PathBuf};

/// A path from the root of the repository.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}
