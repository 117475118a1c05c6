//! Random text from the rules in `tests/grammar`.
//!
//! A rule is a heading, `KIND NAME`, over indented alternatives. Headings of one name add up, across files too.
//!
//! | Kind | Alternatives |
//! |---|---|
//! | `part` | Set apart by ` ; ` or a new line. `3* ` in front makes one three times as likely. |
//! | `value` | The same, but now and then the rule `odd` takes the place of the whole, with `@_` for the original. |
//! | `lines` | Several lines each, set apart by blank lines. |
//!
//! In an alternative, `@name` stands for a rule and `@nothing` for no text. `@Name`, with a capital, nests: it stands
//! for the rule `Name` while there is depth to spare, and otherwise for `name`.

use std::collections::BTreeMap;

use regex_lite::Captures;

use super::random::Random;

const NESTING_PERCENT: usize = 55;

pub struct Grammar(BTreeMap<&'static str, Rule>);

#[derive(Default)]
struct Rule {
    may_be_odd: bool,
    /// Each as many times as its weight.
    alternatives: Vec<String>,
}

impl Grammar {
    pub fn new(files: &[&'static str]) -> Grammar {
        let mut rules = BTreeMap::from([("nothing", Rule { may_be_odd: false, alternatives: vec![String::new()] })]);
        let written = pattern!(r"(?m)^(part|value|lines) (\w+)\n((?:  .*\n|\n)+)");
        for found in files.iter().flat_map(|file| written.captures_iter(file)) {
            let (_, [kind, name, body]) = found.extract();
            let body = Vec::from_iter(body.trim_end().lines().map(|line| line.get(2..).unwrap_or_default())).join("\n");
            let rule = rules.entry(name).or_default();
            rule.may_be_odd |= kind == "value";
            if kind == "lines" {
                rule.alternatives.extend(body.split("\n\n").map(String::from));
            } else {
                rule.alternatives.extend(body.lines().flat_map(|line| line.split(" ; ")).flat_map(repeat_by_weight));
            }
        }
        Grammar(rules)
    }

    pub fn has(&self, rule: &str) -> bool {
        self.0.contains_key(rule)
    }

    pub fn alternatives(&self, rule: &str) -> &[String] {
        &self.0.get(rule).unwrap_or_else(|| panic!("the grammar has no rule `{rule}`")).alternatives
    }
}

fn repeat_by_weight(alternative: &str) -> Vec<String> {
    let weighted = alternative.split_once("* ").and_then(|(weight, text)| Some((weight.parse().ok()?, text)));
    let (weight, text) = weighted.unwrap_or((1, alternative));
    vec![text.into(); weight]
}

pub struct Writer<'a> {
    pub grammar: &'a Grammar,
    pub random: &'a mut Random,
    /// How often a value gives way to an odd one.
    pub odd_percent: usize,
}

impl Writer<'_> {
    /// One of the rule's alternatives, filled in.
    pub fn write(&mut self, rule: &str, depth: usize) -> String {
        let alternative = self.random.pick(self.grammar.alternatives(rule));
        match pattern!(r"^@(\w+)$").captures(alternative) {
            // Another name for a rule uses up no depth, and gives no second chance of being odd.
            Some(alias) => self.write(&alias[1], depth),
            None => self.fill(alternative, depth),
        }
    }

    pub fn fill(&mut self, text: &str, depth: usize) -> String {
        pattern!(r"@(\w+)").replace_all(text, |hole: &Captures| self.hole(&hole[1], depth)).into()
    }

    fn hole(&mut self, rule: &str, depth: usize) -> String {
        let leaf = rule.to_lowercase();
        if self.grammar.0.get(&*leaf).is_some_and(|rule| rule.may_be_odd) && self.random.chance(self.odd_percent) {
            let odd = self.random.pick(self.grammar.alternatives("odd")).replace("@_", &format!("@{rule}"));
            return Writer { odd_percent: 0, random: self.random, ..*self }.fill(&odd, depth);
        }
        if leaf != rule && depth > 0 && self.random.chance(NESTING_PERCENT) {
            return self.write(rule, depth - 1);
        }
        self.write(&leaf, depth)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    const SUMS: &str = "value sum\n  2* 1 ; 2\n\npart Sum\n  (@Sum+@sum)\n# A comment.\npart odd\n  [@_]\n";

    fn all_written(text: &str, depth: usize, odd_percent: usize) -> String {
        let (grammar, mut random) = (Grammar::new(&[SUMS]), Random::new(1));
        let mut writer = Writer { grammar: &grammar, random: &mut random, odd_percent };
        Vec::from_iter((0..200).map(|_| writer.fill(text, depth)).collect::<BTreeSet<_>>()).join(" ")
    }

    #[test]
    fn nesting_stops_at_the_depth() {
        assert_eq!(all_written("@Sum", 0, 0), "1 2");
        assert_eq!(all_written("@Sum", 1, 0), "(1+1) (1+2) (2+1) (2+2) 1 2");
    }

    #[test]
    fn an_odd_value_can_wrap_the_original() {
        assert_eq!(all_written("@sum@nothing", 0, 100), "[1] [2]");
    }
}
