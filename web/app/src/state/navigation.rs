//! Which expression is being stepped through, and how the user got there.

use knownafter_link::Stop;
use knownafter_view::{Focus, Focused};

use super::Stepping;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Navigation {
    pub focus: Focus,
    pub stepping: Stepping,
    /// The expressions that the user stepped in from, outermost first.
    pub trail: Vec<Crumb>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Crumb {
    pub item: String,
    stepping: Stepping,
}

impl Navigation {
    pub fn to(focus: Focus) -> Navigation {
        Navigation { focus, ..Navigation::default() }
    }

    pub fn along(stops: &[Stop]) -> Navigation {
        let Some((last, outer)) = stops.split_last() else { return Navigation::default() };
        Navigation {
            focus: if last.item.is_empty() { Focus::Automatic } else { Focus::Item(last.item.clone()) },
            stepping: Stepping::at(last),
            trail: outer.iter().map(|stop| Crumb { item: stop.item.clone(), stepping: Stepping::at(stop) }).collect(),
        }
    }

    pub fn stops(&self, shown: Option<&Focused>) -> Vec<Stop> {
        let item = match (&self.focus, shown) {
            (Focus::Item(item), _) => item,
            (Focus::At(_), Some(shown)) => &shown.item.id,
            _ => "",
        };
        let outer = self.trail.iter().map(|crumb| crumb.stepping.stop(&crumb.item));
        outer.chain([self.stepping.stop(item)]).collect()
    }

    pub fn step_into(&mut self, item: String, from: &Focused) {
        let stepping = std::mem::take(&mut self.stepping);
        self.trail.push(Crumb { item: from.item.id.clone(), stepping });
        self.focus = Focus::Item(item);
    }

    pub fn back_to(&mut self, depth: usize) {
        if let Some(crumb) = self.trail.drain(depth.min(self.trail.len())..).next() {
            self.focus = Focus::Item(crumb.item);
            self.stepping = crumb.stepping;
        }
    }

    /// Holds on to the expression on show. Otherwise an edit would move it from under a clicked offset, and another
    /// profile or phase would put a different problem first.
    pub fn pin(&mut self, shown: Option<&Focused>) {
        if let (Focus::Automatic | Focus::At(_), Some(shown)) = (&self.focus, shown) {
            self.focus = Focus::Item(shown.item.id.clone());
        }
    }
}
