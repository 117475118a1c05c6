//! One run: loading the configuration, and handing it to the walker that the profile has.

use std::collections::BTreeSet;
use std::rc::Rc;

use knownafter_view::Phase;
use knownafter_view::compact::Gather;

use super::passes::passes;
use crate::addr::ItemId;
use crate::diagnostic::Diagnostic;
use crate::inputs::{Assumptions, Fragment, Inputs, Modules, file_not_supplied};
use crate::model::{Bodies, load};
use crate::profile::{Rules, rules};
use crate::run::{Entry, EntryKind, Report, Run, Walker};
use crate::source::FileId;
use crate::syntax::parse_expression;
use crate::value::{OriginName, Origins};
use crate::work;
use crate::world::{Pass, World};
use crate::{legacy, modern};

pub fn run(inputs: &Inputs, phase: Phase, rules: &Rules) -> Run {
    let mut run = attempt(inputs, inputs.expression, phase, rules);
    // A half-typed expression must not cost the configuration its results.
    if let Some(file) = inputs.expression.filter(|_| run.unloadable)
        && let Some(report) = run.reports.iter().find(|it| it.problem.span.is_some_and(|span| span.file == file))
    {
        let unevaluated = Entry::unevaluated(ItemId::expression(), EntryKind::Expression, inputs.sources.whole(file));
        let entry = Entry { problems: vec![report.problem.clone()], rules: rules.asked(), ..unevaluated };
        run = attempt(inputs, None, phase, rules);
        run.push(entry);
    }
    run
}

fn attempt(inputs: &Inputs, expression: Option<FileId>, phase: Phase, rules: &Rules) -> Run {
    let is_legacy = !rules.has(&rules::FIRST_CLASS_EXPRESSIONS);
    let walker = if is_legacy { Walker::Legacy } else { modern::policy(rules).walker() };
    let mut attempt = Attempt { inputs, expression, phase, rules, modules: Modules::new(inputs, rules) };
    let scope = expression.map(|file| inputs.scope().map_err(|problem| vec![problem.at(inputs.sources.whole(file))]));
    let evaluated = scope.transpose().and_then(|_| if is_legacy { attempt.legacy() } else { attempt.modern() });
    let mut run = evaluated.unwrap_or_else(|problems| {
        let mut refused = Run::refused(problems);
        let root = attempt.modules.found.iter().filter(|directory| **directory == inputs.files.root);
        Fragment::new(inputs, &root.cloned().gather(), rules).conclude(&mut refused);
        refused
    });
    ask_for_files(&mut run);
    let Modules { found: modules, unseen, .. } = attempt.modules;
    Run { walker, modules, unseen, ..if work::is_spent() { run.halted() } else { run } }
}

struct Attempt<'a> {
    inputs: &'a Inputs,
    expression: Option<FileId>,
    phase: Phase,
    rules: &'a Rules,
    modules: Modules<'a>,
}

impl Attempt<'_> {
    fn legacy(&mut self) -> Result<Run, Vec<Diagnostic>> {
        let files = legacy::Files::new(self.inputs, self.expression, self.rules);
        let graph = legacy::Graph::new(&files, &mut self.modules, self.rules).map_err(|problem| vec![problem])?;
        let mut run = self.walk(Walker::Legacy, &|world, assumptions| legacy::Walk::run(&graph, world, assumptions));
        run.reports.extend(graph.warnings.iter().cloned().map(Report::from));
        Ok(run)
    }

    fn modern(&mut self) -> Result<Run, Vec<Diagnostic>> {
        let Attempt { inputs, rules, .. } = *self;
        let (bodies, policy) = (Bodies::new(inputs, rules), modern::policy(rules));
        let world = inputs.world(rules, Pass::Validate);
        let configuration = load(inputs, &mut self.modules, &bodies, &world, policy.checks_blocks())?;
        let expression = self.expression.map(|file| parse_expression(file, &inputs.sources.file(file).text, rules));
        let expression = expression.transpose().map_err(|problem| vec![problem])?;
        let graph = modern::Graph::new(inputs, &configuration, expression.as_ref(), policy, rules);
        let graph = graph.map_err(|problem| vec![problem])?;
        let mut run = self.walk(policy.walker(), &|world, assumptions| modern::Walk::run(&graph, world, assumptions));
        run.reports.extend(configuration.warnings.iter().cloned().map(Report::from));
        Ok(run)
    }

    fn walk(&self, walker: Walker, walk: &dyn Fn(&World, &Rc<Assumptions>) -> Run) -> Run {
        let Attempt { inputs, phase, rules, .. } = *self;
        let assumptions = Rc::new(Assumptions::new(inputs, Fragment::new(inputs, &self.modules.found, rules)));
        let pass = |pass| {
            assumptions.enter(pass);
            let world = inputs.world(rules, pass);
            let run = walk(&world, &assumptions);
            Run { shows_location: world.shows_location.get(), ..run }
        };
        let mut run = if walker == Walker::Lint { pass(Pass::Plan) } else { passes(inputs, phase, rules, &pass) };
        assumptions.conclude(&mut run);
        run
    }
}

/// Says why, for each file that was not supplied and that some result waits for.
fn ask_for_files(run: &mut Run) {
    let mut asked = BTreeSet::new();
    for entry in run.entries.iter().filter(|entry| !entry.hypothetical) {
        for origin in Origins::of(&entry.value).iter() {
            if let OriginName::File { path, reason } = &origin.name
                && asked.insert(path.clone())
            {
                let problem = file_not_supplied(path, reason).at(origin.span);
                run.reports.push(Report { problem, entry: Some(entry.id.clone()) });
            }
        }
    }
}
