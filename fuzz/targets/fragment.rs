//! The page's forgiving reading, with every explanation on every profile.

#![no_main]

use knownafter_core::Playground;
use knownafter_fuzz::check_place;
use knownafter_view::{Query, Scenario};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let path = if text.starts_with('{') { "main.tf.json" } else { "main.tf" };
    let scenario = Scenario { files: [(path.into(), text.into())].into(), forgiving: true, ..Scenario::default() };
    let view = Playground::default().view(&Query { scenario, ..Query::default() });
    let steps = view.focused.iter().flat_map(|focused| &focused.steps);
    (view.problems.iter().flat_map(|problem| &problem.place))
        .chain(view.items.iter().map(|item| &item.place))
        .chain(steps.map(|step| &step.place))
        .for_each(|place| check_place(place, text));
});
