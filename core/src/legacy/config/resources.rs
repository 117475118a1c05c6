//! Resources and data sources: how many instances each has, and their arguments.

use super::load::Part;
use super::shapes::{Resource, Setting, invalid_key};
use super::walk::{Job, Walk, span_of};
use crate::config::{Availability, EntryKind, part_of};
use crate::legacy::datum::{Datum, Kind, Map};
use crate::legacy::interpolation::{Failed, Interpolator};
use crate::legacy::literals::{Place, Reading};
use crate::limits;
use crate::problem::{Cause, Problem, code, listed};
use crate::source::Span;
use crate::syntax::legacy::{Node, NodeKind, integer};
use crate::trace::{Asker, Step, StepKind};
use crate::value::{OriginKind, Origins};
use crate::world::Pass;

pub struct Instances {
    /// An integer, or an unknown if it is not settled.
    pub count: Datum,
    /// Empty if the resource is gone.
    pub made: Vec<Instance>,
    pub is_gone: bool,
}

pub struct Instance {
    /// As later releases spell it, so that an assumption or a step holds for every profile.
    pub address: String,
    pub arguments: Map,
    pub availability: Availability,
}

impl Walk<'_> {
    pub(super) fn is_gone(&mut self, resource: &Resource) -> bool {
        if resource.is_data || self.world.is_planning() {
            return false;
        }
        let address = self.graph.path(self.current);
        let exists = self.exists.get(&address).copied().unwrap_or(self.world.pass == Pass::Apply);
        self.run.resources.push((address, exists));
        !exists
    }

    /// It keeps the `count` that it was planned with.
    pub(super) fn gone(&mut self, resource: &Resource, can_count: bool) {
        let lost =
            Datum::unknown(Origins::new(OriginKind::Gone, self.graph.path(self.current), self.definition().span));
        let count = if can_count { self.count(resource).unwrap_or(lost) } else { lost };
        self.forgive();
        self.resources.insert(self.current, Instances { count, made: Vec::new(), is_gone: true });
    }

    pub(super) fn resource(&mut self, resource: &Resource) {
        let Ok(count) = self.count(resource) else { return };
        // The validate pass checks one instance where it cannot count them, even if the plan will make none.
        let is_guessed =
            count.is_unknown() && self.world.pass == Pass::Validate && !count.shown().origins().are_only_unsupplied();
        let (path, number) = (self.graph.path(self.current), if is_guessed { 1 } else { count.as_int() as usize });
        let mut made = Vec::new();
        for index in 0..number {
            let address =
                if resource.count.is_some() && !is_guessed { format!("{path}[{index}]") } else { path.clone() };
            let Ok(arguments) = self.arguments(resource, &address, index) else { return };
            if !resource.is_data {
                self.run.instances.push(if number == 1 { path.clone() } else { address.clone() });
            }
            made.push(Instance { availability: self.availability(resource, &arguments), address, arguments });
        }
        self.resources.insert(self.current, Instances { count, made, is_gone: false });
    }

    fn count(&mut self, resource: &Resource) -> Result<Datum, Failed> {
        let Some(node) = resource.count else { return Ok(1_i64.into()) };
        let job = self.job(EntryKind::Repetition(None), node.span);
        let job = Job { id: part_of(&job.id, "count"), ..job };
        let room = limits::INSTANCES - self.instance_count;
        let count = self.evaluate(job, |interpolator| interpolator.count(node, room))?;
        if let Some(entry) = self.run.entries.last_mut().filter(|_| !count.is_unknown()) {
            entry.kind = EntryKind::Repetition(Some(count.as_int() as usize));
        }
        self.instance_count += count.as_int() as usize;
        Ok(count)
    }

    fn arguments(&mut self, resource: &Resource, address: &str, index: usize) -> Result<Map, Failed> {
        let mut arguments = Map::new();
        for setting in &resource.arguments {
            let (name, span) = (&setting[0].key.name.text, span_of(setting));
            let job =
                Job { id: part_of(address, name), count_index: Some(index), ..self.job(EntryKind::Argument, span) };
            let value = self.evaluate(job, |interpolator| {
                // No provider has an argument by these names.
                if matches!(&**name, "for_each" | "dynamic") || (resource.is_null_resource && &**name != "triggers") {
                    let problem = invalid_key(setting[0], "This resource", &["triggers"]);
                    return Err(interpolator.fail(Step::new(span, StepKind::Literal, []), problem));
                }
                if resource.is_null_resource { interpolator.triggers(setting) } else { interpolator.argument(setting) }
            })?;
            // An empty map of triggers is not saved.
            if !resource.is_null_resource || value.is_unknown() || value.breadth() > 0 {
                arguments.insert(name.clone(), value);
            }
        }
        Ok(arguments)
    }

    /// A data source is read during plan, unless it waits for an unknown argument or has `depends_on`.
    fn availability(&self, resource: &Resource, arguments: &Map) -> Availability {
        let origins = Origins::of(arguments.values().map(Datum::shown));
        let waits = !resource.depends_on.is_empty() || !(origins.is_empty() || origins.are_only_unsupplied());
        match self.world.is_planning() {
            false => Availability::Applied,
            true if resource.is_data && !waits => Availability::DuringPlan,
            true => Availability::AfterApply,
        }
    }

    pub(super) fn resource_at(&self, definition: usize) -> Option<(&Resource<'_>, &Instances)> {
        let Part::Resource(resource) = &self.graph.definitions[definition].part else { return None };
        Some((resource, self.resources.get(&definition)?))
    }
}

impl Interpolator<'_> {
    /// An integer up to `room`, or an unknown where the pass allows one.
    fn count(&mut self, node: &Node, room: usize) -> Result<Datum, Failed> {
        let written = match node.kind {
            NodeKind::Int(count) => self.record(Step::new(node.span, StepKind::Literal, []), count.into())?,
            _ => self.node(node, Place { owner: "count", reading: Reading::Interpolated })?,
        };
        if written.is_unknown() {
            return self.wait_for_count(node.span, written);
        }
        let step = Step::new(node.span, StepKind::Convert(Asker::Setting("count".into())), [written.value()]);
        let count = if written.kind() == Kind::Int { Some(written.as_int()) } else { integer(written.as_str()) };
        let problem = match count {
            Some(..0) => Problem::error("Count is less than zero", format!("`count` is {}.", written.shown().code())),
            Some(count) if count > room as i64 => {
                Problem::limit(format!("A configuration may have at most {} instances.", limits::INSTANCES))
            }
            Some(_) if written.kind() == Kind::Int => return Ok(written),
            Some(count) => return self.record(step, count.into()),
            None => {
                let problem =
                    Problem::error("Resource count must be an integer", format!("`count` is {}.", written.phrase()));
                if matches!(written.as_str(), "true" | "false") {
                    problem.hint("Write `condition ? 1 : 0`.")
                } else {
                    problem
                }
            }
        };
        Err(self.fail(step, problem.cause(Cause::Invalid)))
    }

    fn wait_for_count(&mut self, span: Span, unknown: Datum) -> Result<Datum, Failed> {
        let origins = unknown.shown().origins();
        let names = |supplied: bool| {
            let wanted = origins.iter().filter(|origin| (origin.kind == OriginKind::NotSupplied) == supplied);
            listed(wanted.map(|origin| code(&origin.name)))
        };
        if matches!(self.world.pass, Pass::Validate | Pass::Destroy) {
            return Ok(unknown);
        }
        if origins.are_only_unsupplied() {
            let detail = format!("Terraform would know {}. Supply it to see the number of instances.", names(true));
            self.recorder.report(Problem::needs_input("count needs a value", detail).at(span));
            return Ok(unknown);
        }
        let detail = format!("The plan needs the number of instances now, and it waits for {}.", names(false));
        let hint = "Decide it from known values, such as a variable, or create what it waits for first with `-target`.";
        let problem = Problem::error("Value of 'count' cannot be computed", detail).hint(hint).cause(Cause::Unknown);
        self.recorder.report(problem.at(span));
        Err(Failed)
    }

    /// For a resource whose schema we do not have. A block that is repeated becomes a list.
    fn argument(&mut self, setting: &Setting) -> Result<Datum, Failed> {
        let place = Place { owner: setting[0].name(), reading: Reading::Interpolated };
        match setting.as_slice() {
            // The provider saves a bool as a word.
            [only] if matches!(only.value.kind, NodeKind::Bool(_)) => {
                let word = Datum::from(self.world.sources.text(only.value.span));
                self.record(Step::new(only.value.span, StepKind::Literal, []), word)
            }
            [_, _, ..] if setting.iter().all(|item| item.value.as_items().is_some()) => {
                setting.iter().map(|block| self.item(block, place)).collect::<Result<Vec<_>, _>>().map(Datum::list)
            }
            _ => self.setting(setting, place),
        }
    }

    /// A flat map, which may be written as several blocks.
    fn triggers(&mut self, setting: &Setting) -> Result<Datum, Failed> {
        let written = self.setting(setting, Place { owner: "triggers", reading: Reading::Interpolated })?;
        if written.is_unknown() {
            return Ok(written);
        }
        let span = span_of(setting);
        let maps = if written.kind() == Kind::List { written.items() } else { std::slice::from_ref(&written) };
        let map = Datum::map(maps.iter().flat_map(|map| map.entries().clone()));
        let problem = match map.entries().iter().find(|(_, value)| value.kind().is_collection()) {
            _ if maps.iter().any(|map| map.kind() != Kind::Map) => {
                Problem::error("triggers: should be a map", format!("`triggers` is {}.", written.phrase()))
            }
            Some((key, value)) => {
                let detail = format!("`triggers` holds only strings, and its {} is {}.", code(key), value.phrase());
                Problem::error("triggers: expected type 'string'", detail).hint("Use `join` or `jsonencode`.")
            }
            None => return self.wholly_or_not(span, map),
        };
        Err(self
            .fail(Step::new(span, StepKind::Convert(Asker::Setting("triggers".into())), [written.value()]), problem))
    }
}
