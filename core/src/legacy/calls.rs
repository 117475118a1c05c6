//! Function calls: finding the function, and evaluating and converting its arguments.

use super::datum::Kind;
use super::functions::{self, Call};
use super::interpolation::{Interpolator, Operand, Outcome, step};
use crate::profile::rules;
use crate::source::Span;
use crate::syntax;
use crate::trace::{ConvertedFor, StepKind};

impl Interpolator<'_> {
    pub(super) fn call(&mut self, span: Span, call: &syntax::Call) -> Outcome {
        let function = functions::find(&call.name.text, call.arguments.len(), self.rules)
            .map_err(|problem| self.fail(step(span, StepKind::Literal, []), problem.at(call.name.span)))?;
        let step =
            |arguments: &[Operand], waits_for| step(span, StepKind::Call { name: function.name, waits_for }, arguments);
        let mut arguments = call.arguments.iter().map(|argument| self.eval(argument)).collect::<Result<Vec<_>, _>>()?;
        for index in 0..arguments.len() {
            // The arguments after an unknown one are not even checked, unless its parameter takes anything.
            if arguments[index].kind == Kind::Any && function.parameter(index) != Kind::Any {
                self.rules.cite(&rules::CALLS_SEE_UNKNOWNS);
                return self.wait(step(&arguments, Some(index)), Kind::Any);
            }
            arguments[index] =
                self.convert(&arguments[index], function.parameter(index), ConvertedFor::Function(function.name))?;
        }
        if let Some(index) = arguments.iter().position(|argument| argument.datum.holds_unknown()) {
            let is_whole = arguments[index].datum.is_unknown();
            self.rules.cite(if is_whole { &rules::CALLS_SEE_UNKNOWNS } else { &rules::PARTLY_UNKNOWN_COLLECTIONS });
            return self.wait(step(&arguments, Some(index)), function.returns);
        }
        let data = arguments.iter().map(|argument| argument.datum.clone()).collect();
        let result = function.run(&Call { name: function.name, arguments: data, span, world: self.world });
        self.conclude(step(&arguments, None), function.returns, result)
    }
}
