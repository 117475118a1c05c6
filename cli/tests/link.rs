//! `knownafter link`

use std::process::Command;

use knownafter_link::{Phase, decode};

#[test]
fn a_link_holds_the_folder_and_spells_out_its_defaults() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../static/examples/coalescelist-empty");
    let arguments = ["link", folder, "--site", "https://example.com/play/#old", "--phase", "destroy"];
    let output = Command::new(env!("CARGO_BIN_EXE_knownafter")).args(arguments).output().unwrap();
    let url = String::from_utf8(output.stdout).unwrap();
    assert!(url.starts_with("https://example.com/play/#v1.") && url.len() < 1_000, "{url}");
    assert_eq!(String::from_utf8(output.stderr).unwrap(), "The link holds main.tf, store/main.tf.\n");

    let snapshot = decode(&url).unwrap();
    assert_eq!(snapshot.files[1].1, std::fs::read_to_string(format!("{folder}/store/main.tf")).unwrap());
    assert!(knownafter_core::profile_ids().contains(&snapshot.profile));
    assert_eq!(snapshot.phase, Phase::Destroy);
}
