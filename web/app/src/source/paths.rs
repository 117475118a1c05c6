//! Paths as they are shown.

use knownafter_view::files::{folder_of, is_within};

const MOST_NAMED: usize = 5;

/// As Terraform would print it there: `../../modules/net/main.tf`.
pub fn from_root(path: &str, root: &str) -> String {
    if is_within(path, root) {
        path[root.len()..].trim_start_matches('/').to_owned()
    } else {
        format!("../{}", from_root(path, folder_of(root)))
    }
}

/// The first few, each between backticks, and how many more there are.
pub fn listed(paths: &[&str]) -> String {
    let (named, rest) = paths.split_at(paths.len().min(MOST_NAMED));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    format!("`{}`{more}", named.join("`, `"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_goes_up_as_far_as_it_must() {
        assert_eq!(from_root("a/main.tf", ""), "a/main.tf");
        assert_eq!(from_root("envs/prod/main.tf", "envs/prod"), "main.tf");
        assert_eq!(from_root("envs/production/main.tf", "envs/prod"), "../production/main.tf");
        assert_eq!(from_root("main.tf", "envs/prod"), "../../main.tf");
    }
}
