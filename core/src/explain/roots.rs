//! Which folders of a repository can be planned.

use std::collections::BTreeSet;

use knownafter_view::files::{folder_of, is_configuration};
use knownafter_view::{Root, Scenario};

/// Every folder with configuration in it, the likeliest first.
pub fn roots(scenario: &Scenario) -> Vec<Root> {
    let folders: BTreeSet<&str> =
        scenario.files.keys().filter(|path| is_configuration(path)).map(|path| folder_of(path)).collect();
    folders.into_iter().map(|folder| Root { folder: folder.to_owned(), is_called: false }).collect()
}
