//! Merges override files into the blocks that they name.

use crate::syntax::legacy::{Item, NodeKind};

/// A block that matches none is added. So is `locals`, whose names then clash.
pub fn merge(bases: &mut Vec<Item>, overrides: Vec<Item>) {
    for change in overrides {
        let is_named = |base: &&mut Item| {
            let labels = |item: &Item| item.labels.iter().map(|label| label.name.text.clone()).collect::<Vec<_>>();
            base.name() == change.name() && !change.labels.is_empty() && labels(base) == labels(&change)
        };
        match (bases.iter_mut().find(is_named).map(|base| &mut base.value.kind), change.value.as_items()) {
            (Some(NodeKind::Object(settings)), Some(changes)) => {
                // The release cannot tell `count = 1` from no count.
                let is_one = |item: &Item| item.value.kind == NodeKind::Int(1) || item.value.as_str() == Some("1");
                let changes: Vec<_> =
                    changes.iter().filter(|it| it.name() != "count" || !is_one(it)).cloned().collect();
                settings.retain(|setting| changes.iter().all(|change| change.name() != setting.name()));
                settings.extend(changes);
            }
            _ => bases.push(change),
        }
    }
}
