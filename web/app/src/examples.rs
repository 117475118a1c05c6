//! The examples, whose files are under `static/examples`.

use knownafter_view::Phase;

#[derive(Debug, PartialEq)]
pub struct Example {
    pub title: &'static str,
    pub about: &'static str,
    /// The profile and phase in which there is most to see.
    pub profile: &'static str,
    pub phase: Phase,
    /// Path and text. The first is opened.
    pub files: &'static [(&'static str, &'static str)],
}

macro_rules! files {
    ($folder:literal: $($path:literal),+) => {
        &[$(($path, include_str!(concat!("../../../static/examples/", $folder, "/", $path)))),+]
    };
}

/// The page opens on the first.
pub static EXAMPLES: &[Example] = &[
    Example {
        title: "A guard that does not guard",
        about: "false && unknown fails the plan, but only on some versions.",
        profile: "terraform-1.9",
        phase: Phase::Plan,
        files: files!("guarded-count": "main.tf", "terraform.tfvars"),
    },
    Example {
        title: "Zero times unknown",
        about: "Multiplying a count by 0 does not switch it off.",
        profile: "",
        phase: Phase::Plan,
        files: files!("zero-times-unknown": "main.tf"),
    },
    Example {
        title: "coalescelist of empty lists",
        about: "An output survives plan and apply, then fails in a destroy.",
        profile: "terraform-0.12",
        phase: Phase::Destroy,
        files: files!("coalescelist-empty": "store/main.tf", "main.tf"),
    },
    Example {
        title: "A string as a count",
        about: "Terraform converts \"3\". One TFLint release did not.",
        profile: "tflint-0.41",
        phase: Phase::Plan,
        files: files!("string-count": "main.tf"),
    },
];
