//! Which faulty references the forgiving reading takes for values to supply, under the addresses of later releases.

use super::attributes::inside;
use super::graph::Graph;
use super::names::Scope;
use super::reference::{Instances, Reference};
use crate::config::Undeclared;
use crate::legacy::datum::{Datum, Kind};
use crate::problem::{Problem, code};
use crate::source::Span;

impl Graph<'_> {
    /// What the reference names, if the module does not declare that.
    pub(super) fn missing(&self, module: usize, reference: Reference, span: Span) -> Option<Undeclared> {
        let dotted = |path: &str| -> Vec<String> {
            let spelt =
                |word: &str| if word.parse::<usize>().is_ok() { format!("[{word}]") } else { format!(".{word}") };
            path.split('.').take(Undeclared::LONGEST_PATH).map(spelt).collect()
        };
        let (name, path) = match reference {
            _ if self.find(module, reference).is_some() => return None,
            Reference::Variable(name) | Reference::Local(name) => (name.to_owned(), Vec::new()),
            Reference::Count("index") => ("count.index".to_owned(), Vec::new()),
            Reference::Output { call, name } if !self.modules[module].calls.contains_key(call) => {
                (format!("module.{call}"), dotted(name))
            }
            Reference::Resource(attribute) => {
                let root =
                    attribute.resource.split('.').next().filter(|it| *it == "data" || Undeclared::can_begin_with(it));
                let path = match attribute.instances {
                    Instances::Sole if !attribute.is_count() => dotted(attribute.path),
                    Instances::At(index) => dotted(&format!("{index}.{}", attribute.path)),
                    _ => Vec::new(),
                };
                (root.and(Some(attribute.resource))?.to_owned(), path)
            }
            _ => return None,
        };
        Some(Undeclared { name, path, span })
    }
}

impl Scope<'_> {
    /// `None` if the reference is sound, or is not forgiven.
    pub(super) fn forgive(&self, reference: Reference, span: Span) -> Option<Result<Datum, Problem>> {
        let (graph, fragment) = (self.walk.graph, &self.walk.assumptions.fragment);
        let directory = &graph.modules[self.module].directory;
        let has_index = matches!(reference, Reference::Count(_)) && self.count_index.is_some();
        let missing = graph
            .missing(self.module, reference, span)
            .filter(|it| !has_index && fragment.forgives(directory, &it.name))?;
        let first =
            fragment.note_undeclared(directory, &missing.name, || graph.undeclared(self.module, reference).at(span));
        Some(self.supplied(&Undeclared { span: first.unwrap_or(span), ..missing }, reference))
    }

    fn supplied(&self, missing: &Undeclared, reference: Reference) -> Result<Datum, Problem> {
        let directory = &self.walk.graph.modules[self.module].directory;
        let (value, taken) = missing.value(directory, self.walk.assumptions, self.walk.world.pass)?;
        let supplied = Datum::stored(&value);
        let instances = if supplied.kind() == Kind::List { supplied.items() } else { std::slice::from_ref(&supplied) };
        let found = match reference {
            _ if supplied.is_unknown() => Some(supplied.clone()),
            Reference::Resource(attribute) if attribute.is_count() => Some(instances.len().into()),
            Reference::Resource(attribute) if attribute.instances == Instances::All => {
                let read = |instance| attribute.path.split('.').try_fold(instance, inside).cloned();
                instances.iter().map(read).collect::<Option<Vec<_>>>().map(Datum::list)
            }
            _ => {
                let mut words = missing.path[taken..].iter().map(|access| access.trim_matches(['.', '[', ']']));
                words.try_fold(&supplied, inside).cloned()
            }
        };
        found.ok_or_else(|| {
            let detail =
                format!("The value that you gave for {} lacks the part that is read here.", code(&missing.name));
            Problem::error("Resource does not have attribute", detail)
        })
    }
}
