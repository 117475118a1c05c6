//! Reads what a release printed when it failed.

use std::collections::{BTreeMap, BTreeSet};

use crate::case::{Outcome, comparable_title};
use crate::release::Release;

/// Stands for a case in the names of its files and blocks, so that an error can be traced back to it.
pub fn tag(case: usize) -> String {
    format!("c{case}_")
}

/// The case whose tag comes first in the text.
pub fn tagged_case(text: &str) -> Option<usize> {
    pattern!(r"\bc(\d+)_").captures(text)?[1].parse().ok()
}

/// The errors that belong to each case. A crash belongs to none, because the log of one may mention any.
pub fn blame(release: Release, log: &str) -> BTreeMap<usize, String> {
    let mut blamed = BTreeMap::<_, String>::new();
    if gave_no_answer(log) {
        return blamed;
    }
    let errors = if release.is_legacy() { log.split_inclusive('\n').collect() } else { error_blocks(log) };
    for error in errors {
        let place = pattern!(r"(?m)^ +on \S+ line").find(error);
        if let Some(case) = place.and_then(|place| tagged_case(place.as_str())).or_else(|| tagged_case(error)) {
            blamed.entry(case).or_default().push_str(error);
        }
    }
    blamed
}

fn error_blocks(log: &str) -> Vec<&str> {
    let starts = pattern!(r"(?m)^(Error|Warning): ").find_iter(log).map(|heading| heading.start());
    let edges = Vec::from_iter(starts.chain([log.len()]));
    edges.windows(2).map(|edge| &log[edge[0]..edge[1]]).filter(|block| block.starts_with("Error")).collect()
}

fn gave_no_answer(log: &str) -> bool {
    let crashed = ["TERRAFORM CRASH", "OPENTOFU CRASH", "\npanic:"].iter().any(|sign| log.contains(sign));
    // A panic inside a function is caught, and becomes an ordinary error.
    let caught = log.contains("panic in function");
    ((crashed || log.starts_with("panic:")) && !caught) || log.contains("Failed to write plan file")
}

pub fn failure(release: Release, log: &str) -> Outcome {
    if gave_no_answer(log) {
        return Outcome::NoAnswer;
    }
    let titles: BTreeSet<&str> = (log.lines().filter_map(|line| line.strip_prefix("Error: ")).map(str::trim_end))
        .filter(|title| !release.is_legacy() && !title.contains(" encountered problems"))
        .map(comparable_title)
        .collect();
    let titles = Vec::from_iter(titles);
    let cause =
        matches!(titles[..], ["Invalid count argument" | "Invalid for_each argument"]).then(|| cause(log).into());
    Outcome::Failed { titles: titles.into_iter().map(String::from).collect(), cause }
}

fn cause(log: &str) -> &'static str {
    let unwrapped = Vec::from_iter(log.split_whitespace()).join(" ");
    let signs = [("until apply", "unknown"), ("Sensitive values", "sensitive")];
    signs.iter().find(|(sign, _)| unwrapped.contains(sign)).map_or("invalid", |(_, cause)| cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOG: &str = "
Warning: Deprecated

  on c1_main.tf line 1:

Error: Invalid count argument

  on c2_child/main.tf line 2, in resource:

The value cannot be determined until
apply.

Error: Invalid operand

  on c30_main.tf line 5:
";

    #[test]
    fn each_error_goes_to_its_case() {
        let release = Release::named("1.9").unwrap();
        let blamed = blame(release, LOG);
        let seen = Vec::from_iter(blamed.iter().map(|(case, log)| format!("{case} {}", failure(release, log))));
        assert_eq!(seen, ["2 error Invalid count argument (cause: unknown)", "30 error Invalid operand"]);
    }

    #[test]
    fn a_crash_blames_no_case() {
        let (release, log) = (Release::named("0.13").unwrap(), format!("{LOG}panic: not a collection type"));
        assert!(blame(release, &log).is_empty());
        assert_eq!(failure(release, &log), Outcome::NoAnswer);
    }
}
