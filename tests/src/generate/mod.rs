//! Makes fresh cases from a seed.
//!
//! The grammars leave out whatever a recording could not repeat: the value of a clock or a random id, paths outside
//! the configuration, and characters on which the Unicode tables of the releases differ.

mod configuration;
mod constraint;
mod grammar;
mod random;

use std::collections::{BTreeMap, BTreeSet};

use crate::case::{Case, Fixture, Source};
use grammar::{Grammar, Writer};
pub use random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Call,
    Nested,
    Legacy,
    Configuration,
    LegacyConfiguration,
}

/// The same seed and kinds give the same cases, and a larger count only adds to them.
pub fn generate(seed: u64, count: usize, kinds: &[Kind]) -> Vec<Case> {
    let grammars = Vec::from_iter(kinds.iter().map(|kind| Grammar::new(&kind.grammar_files())));
    let mix = Vec::from_iter(kinds.iter().zip(&grammars).flat_map(|pair| vec![pair; pair.0.share()]));
    let (mut random, mut written, mut cases) = (Random::new(seed), BTreeSet::new(), Vec::new());
    while cases.len() < count {
        let (kind, grammar) = random.pick(&mix);
        let source = kind.source(&mut Writer { grammar, random: &mut random, odd_percent: kind.odd_percent() });
        if written.insert(source.to_string()) {
            let id = format!("{}-{seed}-{}", kind.name(), cases.len() + 1);
            cases.push(Case { id, about: Vec::new(), source, recorded: BTreeMap::new() });
        }
    }
    cases
}

macro_rules! grammar_files {
    ($($name:literal),*) => { vec![$(include_str!(concat!("../../grammar/", $name, ".txt"))),*] };
}

impl Kind {
    pub const ALL: [Kind; 5] = [Kind::Call, Kind::Nested, Kind::Legacy, Kind::Configuration, Kind::LegacyConfiguration];

    pub fn name(self) -> &'static str {
        match self {
            Kind::Call => "call",
            Kind::Nested => "nested",
            Kind::Legacy => "legacy",
            Kind::Configuration => "configuration",
            Kind::LegacyConfiguration => "legacy-configuration",
        }
    }

    /// Out of 100. A configuration takes far longer to record than an expression.
    fn share(self) -> usize {
        match self {
            Kind::Call => 50,
            Kind::Nested => 30,
            Kind::Legacy => 16,
            Kind::Configuration => 3,
            Kind::LegacyConfiguration => 1,
        }
    }

    /// The more values a case holds, the rarer odd ones must be for most cases to succeed.
    fn odd_percent(self) -> usize {
        match self {
            Kind::Call => 24,
            Kind::Nested | Kind::Legacy => 7,
            Kind::Configuration | Kind::LegacyConfiguration => 3,
        }
    }

    fn grammar_files(self) -> Vec<&'static str> {
        match self {
            Kind::Call | Kind::Nested => grammar_files!["values", "formats", "functions", "nesting", "fixture"],
            Kind::Configuration => grammar_files!["values", "formats", "functions", "nesting", "names", "features"],
            Kind::Legacy => grammar_files!["formats", "legacy/expressions", "legacy/fixture"],
            Kind::LegacyConfiguration => grammar_files!["formats", "legacy/expressions", "legacy/features"],
        }
    }

    fn source(self, writer: &mut Writer) -> Source {
        let depth = writer.random.below(3);
        match self {
            Kind::Call => Source::Expression { fixture: Fixture::Typed, text: call(writer) },
            Kind::Nested => Source::Expression { fixture: Fixture::Typed, text: writer.write("expression", depth) },
            Kind::Legacy => Source::Expression { fixture: Fixture::Legacy, text: writer.write("Any", depth) },
            Kind::Configuration | Kind::LegacyConfiguration => {
                Source::Configuration { files: configuration::write(writer), shareable: true }
            }
        }
    }
}

/// A call of any function, now and then with an argument too few or too many, or under its full name.
fn call(writer: &mut Writer) -> String {
    let families = writer.grammar.alternatives("call").iter().map(|family| family.trim_start_matches('@'));
    let calls = Vec::from_iter(families.flat_map(|family| writer.grammar.alternatives(family)));
    let call = writer.random.pick(&calls).as_str();
    let (name, unclosed) = (call.split('(').next().unwrap_or(call), call.trim_end_matches(')'));
    let is_plain = call.matches('(').count() == 1 && !call.contains(['[', '{', '$', '"']) && call.contains('@');
    let call = match writer.random.below(60) {
        0 if is_plain => format!("{})", unclosed.rsplit_once(", ").map_or(&call[..=name.len()], |(fewer, _)| fewer)),
        1 if is_plain => format!("{unclosed}, @any)"),
        2 if is_plain => format!("{name}([{}]...)", &unclosed[name.len() + 1..]),
        3 => format!("core::{call}"),
        _ => call.into(),
    };
    let depth = usize::from(writer.random.chance(12));
    let call = writer.fill(&call, depth);
    constraint::fill(writer, &call)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_decides_the_cases() {
        let cases = generate(7, 60, &Kind::ALL);
        assert_eq!(cases[..40], generate(7, 40, &Kind::ALL));
        assert_ne!(cases[0].source, generate(8, 1, &Kind::ALL)[0].source);
    }

    #[test]
    fn every_rule_that_is_used_exists() {
        for kind in Kind::ALL {
            let (files, grammar) = (kind.grammar_files(), Grammar::new(&kind.grammar_files()));
            let lines = files.iter().flat_map(|file| file.lines()).filter(|line| !line.starts_with('#'));
            for hole in lines.flat_map(|line| pattern!(r"@([a-zA-Z]\w*)").captures_iter(line)) {
                assert!(grammar.has(&hole[1]) && grammar.has(&hole[1].to_lowercase()), "{kind:?} lacks {}", &hole[0]);
            }
        }
    }

    #[test]
    fn no_placeholder_is_left_in_a_case() {
        for case in Kind::ALL.into_iter().flat_map(|kind| generate(1, 300, &[kind])) {
            assert!(!pattern!(r"@\w|\$(THIS|TYPE|LITERAL|VALUE|IT)").is_match(&case.source.to_string()), "{case}");
        }
    }
}
