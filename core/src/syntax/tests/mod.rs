mod colouring;
mod mistakes;
mod robustness;
mod trees;

use super::*;
use crate::profile::Profile;

pub fn rules(profile: &str) -> Rules {
    Rules::new(Profile::find(profile).unwrap())
}

fn expression(text: &str) -> Result<Expr, Diagnostic> {
    parse_expression(FileId(0), text, &Rules::new(Profile::newest()))
}

fn file(text: &str) -> Result<Body, Diagnostic> {
    parse_body(FileId(0), text, &Rules::new(Profile::newest()))
}

fn template(text: &str) -> Result<Expr, Diagnostic> {
    parse_template(FileId(0), text, &Rules::new(Profile::newest()))
}

/// Unoptimised frames are large, so deep nesting takes a main thread's stack rather than a test's.
pub fn on_a_large_stack(test: fn()) {
    std::thread::Builder::new().stack_size(8 << 20).spawn(test).unwrap().join().unwrap();
}

/// Many copies of a text, each with a few characters added, changed or cut out. They are the same on every run.
pub fn mangled(sample: &str) -> impl Iterator<Item = String> {
    let alphabet: Vec<char> = sample.chars().chain("“\u{a0}\u{feff}😀#'".chars()).collect();
    let mut seed = 1_u64;
    let mut below = move |bound: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % bound
    };
    (0..1_500).map(move |_| {
        let mut characters: Vec<char> = sample.chars().collect();
        for _ in 0..=below(3) {
            let start = below(characters.len() + 1);
            let end = characters.len().min(start + [0, 1, 1, 4, 500][below(5)]);
            characters.splice(start..end, (below(2) == 0).then(|| alphabet[below(alphabet.len())]));
        }
        characters.into_iter().collect()
    })
}
