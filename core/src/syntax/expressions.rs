//! Builds expressions.

use std::iter::Peekable;

use super::builder::Builder;
use super::grammar::{Pair, Rule};
use super::{Access, AccessKind, BinaryOp, Call, Conditional, Expr, ExprKind, For, ForHead, Name, ObjectItem, UnaryOp};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::wording::code;

type Parts<'p> = Peekable<pest::iterators::Pairs<'p, Rule>>;

/// From the loosest to the tightest.
const PRECEDENCE: [&[BinaryOp]; 6] = {
    use BinaryOp::*;
    [
        &[Or],
        &[And],
        &[Equal, NotEqual],
        &[Less, LessOrEqual, Greater, GreaterOrEqual],
        &[Add, Subtract],
        &[Multiply, Divide, Modulo],
    ]
};

impl Builder<'_> {
    /// The parts alternate between conditions and their first arms, and end with the last arm of all.
    pub fn expression(&self, pair: Pair) -> Result<Expr, Diagnostic> {
        let span = self.span(&pair);
        let mut parts = pair.into_inner();
        self.deeper(parts.len() / 2, span, || {
            let mut arms = Vec::new();
            let mut last = self.operation(self.required(parts.next())?)?;
            while let (Some(then), Some(next)) = (parts.next(), parts.next()) {
                arms.push((last, self.expression(then)?));
                last = self.operation(next)?;
            }
            Ok(arms.into_iter().rfold(last, |otherwise, (condition, then)| Expr {
                span: condition.span.to(otherwise.span),
                kind: ExprKind::Conditional(Box::new(Conditional { condition, then, otherwise })),
            }))
        })
    }

    fn operation(&self, pair: Pair) -> Result<Expr, Diagnostic> {
        let mut parts = pair.into_inner();
        let first = self.operand(self.required(parts.next())?)?;
        let mut rest = Vec::new();
        while let (Some(symbol), Some(operand)) = (parts.next(), parts.next()) {
            rest.push((self.required(binary_operator(symbol.as_str()))?, self.operand(operand)?));
        }
        Ok(by_precedence(first, rest))
    }

    fn operand(&self, pair: Pair) -> Result<Expr, Diagnostic> {
        let span = self.span(&pair);
        let mut parts = pair.into_inner().peekable();
        let prefixes: Vec<Pair> = std::iter::from_fn(|| parts.next_if(|part| part.as_rule() == Rule::prefix)).collect();
        let operand = self.deeper(prefixes.len(), span, || {
            let term = self.term(self.required(parts.next())?)?;
            let accesses = self.accesses(&mut parts)?;
            Ok(match accesses.last() {
                Some(last) => Expr { span: term.span.to(last.span), kind: ExprKind::Traversal(term.into(), accesses) },
                None => term,
            })
        })?;
        Ok(prefixes.iter().rfold(operand, |operand, prefix| {
            let operator = if prefix.as_str() == "-" { UnaryOp::Negate } else { UnaryOp::Not };
            Expr { span: self.span(prefix).to(operand.span), kind: ExprKind::Unary(operator, operand.into()) }
        }))
    }

    fn term(&self, pair: Pair) -> Result<Expr, Diagnostic> {
        match pair.as_rule() {
            Rule::number => self.number(&pair),
            Rule::name_or_call => self.name_or_call(pair),
            Rule::quoted | Rule::heredoc => self.template(pair),
            _ => self.bracketed(pair),
        }
    }

    fn number(&self, pair: &Pair) -> Result<Expr, Diagnostic> {
        let (text, span) = (pair.as_str(), self.span(pair));
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        if digits.matches('.').count() > 1 || exponent.parse::<i32>().is_err() {
            return Err(Diagnostic::error("Invalid number literal", format!("{} is not a number.", code(text)))
                .hint("A version or an address is a string, and needs double quotes.")
                .at(span));
        }
        Ok(Expr { kind: ExprKind::Number(text.into()), span })
    }

    fn name_or_call(&self, pair: Pair) -> Result<Expr, Diagnostic> {
        let mut parts = pair.into_inner();
        let mut name = self.name(&self.required(parts.next())?);
        let Some(arguments) = parts.next_back() else {
            let kind = match &*name.text {
                "null" => ExprKind::Null,
                "true" => ExprKind::Bool(true),
                "false" => ExprKind::Bool(false),
                _ => ExprKind::Name(name.text),
            };
            return Ok(Expr { kind, span: name.span });
        };
        let further: Vec<Pair> = parts.flat_map(Pair::into_inner).collect();
        if let Some(last) = further.last() {
            let text = further.iter().fold(name.text.to_string(), |text, word| text + "::" + word.as_str());
            name = Name { text: text.into(), span: name.span.to(self.span(last)) };
        }
        let span = name.span.to(self.span(&arguments));
        let expands = arguments.clone().into_inner().any(|part| part.as_rule() == Rule::ellipsis);
        Ok(Expr { kind: ExprKind::Call(Call { name, arguments: self.expressions(arguments)?, expands }), span })
    }

    /// The expressions directly inside a pair.
    fn expressions(&self, pair: Pair) -> Result<Vec<Expr>, Diagnostic> {
        let mut built = Vec::new();
        for part in pair.into_inner().filter(|part| part.as_rule() == Rule::expression) {
            built.push(self.expression(part)?);
        }
        Ok(built)
    }

    /// The one expression directly inside a pair.
    pub fn inner_expression(&self, pair: Pair) -> Result<Expr, Diagnostic> {
        self.expression(self.required(pair.into_inner().find(|part| part.as_rule() == Rule::expression))?)
    }

    fn bracketed(&self, pair: Pair) -> Result<Expr, Diagnostic> {
        let span = self.span(&pair);
        let for_loop = pair.clone().into_inner().next().filter(|first| first.as_rule() == Rule::for_loop);
        let kind = match (pair.as_rule(), for_loop) {
            (brackets, Some(for_loop)) => ExprKind::For(self.for_loop(for_loop, brackets == Rule::object, span)?),
            (Rule::tuple, _) => ExprKind::Tuple(self.expressions(pair)?),
            (Rule::object, _) => ExprKind::Object(self.items(pair)?),
            _ => ExprKind::Parens(self.inner_expression(pair)?.into()),
        };
        Ok(Expr { kind, span })
    }

    fn items(&self, object: Pair) -> Result<Vec<ObjectItem>, Diagnostic> {
        let mut items = Vec::new();
        for item in object.into_inner() {
            let [mut key, value] = self.required(self.expressions(item)?.try_into().ok())?;
            key.kind = match key.kind {
                ExprKind::Name(word) => ExprKind::String(word),
                ExprKind::Null => ExprKind::String("null".into()),
                ExprKind::Bool(truth) => ExprKind::String(truth.to_string().into()),
                other => other,
            };
            items.push(ObjectItem { key, value });
        }
        Ok(items)
    }

    fn for_loop(&self, pair: Pair, builds_object: bool, span: Span) -> Result<Box<For>, Diagnostic> {
        let part = |rule| pair.clone().into_inner().find(|part| part.as_rule() == rule);
        let head = self.for_head(self.required(part(Rule::for_head))?)?;
        let mut results = self.expressions(pair.clone())?;
        let (value, key) = (self.required(results.pop())?, results.pop());
        let filter = part(Rule::filter).map(|filter| self.inner_expression(filter)).transpose()?;
        let built = Box::new(For { head, key, value, groups: part(Rule::ellipsis).is_some(), filter });
        check_brackets(&built, builds_object).map_err(|problem| problem.at(span))?;
        Ok(built)
    }

    pub fn for_head(&self, pair: Pair) -> Result<ForHead, Diagnostic> {
        let mut names = pair.clone().into_inner().filter(|part| part.as_rule() == Rule::identifier);
        let value = self.name(&self.required(names.next_back())?);
        Ok(ForHead { key: names.next().map(|key| self.name(&key)), value, collection: self.inner_expression(pair)? })
    }

    fn accesses(&self, parts: &mut Parts) -> Result<Vec<Access>, Diagnostic> {
        let mut accesses = Vec::new();
        while let Some(part) = parts.next() {
            let span = self.span(&part);
            accesses.push(match part.as_rule() {
                Rule::full_splat => splat(span, self.deeper(1, span, || self.accesses(parts))?),
                Rule::dotted_splat => splat(span, self.dotted_accesses(parts)?),
                Rule::dotted => self.dotted(part)?,
                _ => Access { kind: AccessKind::Index(self.inner_expression(part)?), span },
            });
        }
        Ok(accesses)
    }

    /// What a `.*` applies to each element.
    fn dotted_accesses(&self, parts: &mut Parts) -> Result<Vec<Access>, Diagnostic> {
        let mut accesses = Vec::new();
        while let Some(part) = parts.next_if(|part| matches!(part.as_rule(), Rule::dotted | Rule::dotted_splat)) {
            if part.as_rule() == Rule::dotted_splat {
                return Err(Diagnostic::error(
                    "Nested splat expression not allowed",
                    "One `.*` cannot follow another.",
                )
                .hint("Write both as `[*]`, which can be nested.")
                .at(self.span(&part)));
            }
            accesses.push(self.dotted(part)?);
        }
        Ok(accesses)
    }

    fn dotted(&self, pair: Pair) -> Result<Access, Diagnostic> {
        let span = self.span(&pair);
        let word = self.required(pair.into_inner().next())?;
        let kind = match (word.as_rule(), word.as_str().split_once('.')) {
            (Rule::identifier, _) => AccessKind::Attribute(word.as_str().into()),
            (_, None) => AccessKind::Index(self.number(&word)?),
            (_, Some((first, second))) => {
                let detail = format!("{} reads as one number, not as two indexes.", code(word.as_str()));
                let hint = format!("Use brackets: {}.", code(format!("[{first}][{}]", second.replace('.', "]["))));
                return Err(Diagnostic::error("Invalid legacy index syntax", detail).hint(hint).at(span));
            }
        };
        Ok(Access { kind, span })
    }
}

fn splat(star: Span, each: Vec<Access>) -> Access {
    Access { span: each.last().map_or(star, |last| star.to(last.span)), kind: AccessKind::Splat(each) }
}

fn check_brackets(built: &For, builds_object: bool) -> Result<(), Diagnostic> {
    let (detail, hint) = match (builds_object, built.key.is_some(), built.groups) {
        (true, false, _) => (
            "A `for` in braces builds an object, so each element needs a key.",
            "Write `key => value`, or use square brackets for a tuple.",
        ),
        (false, true, _) => (
            "A `for` in square brackets builds a tuple, which has no keys.",
            "Use braces for an object, or remove the key and `=>`.",
        ),
        (false, false, true) => (
            "`...` groups values by key, and a tuple has no keys.",
            "Remove it. To join nested lists into one, use `flatten`.",
        ),
        _ => return Ok(()),
    };
    Err(Diagnostic::error("Invalid 'for' expression", detail).hint(hint))
}

pub fn binary_operator(symbol: &str) -> Option<BinaryOp> {
    PRECEDENCE.into_iter().flatten().copied().find(|operator| operator.symbol() == symbol)
}

/// Groups a flat run of operators, splitting it at the loosest that it has.
pub fn by_precedence(first: Expr, rest: Vec<(BinaryOp, Expr)>) -> Expr {
    let used = |level: &&[BinaryOp]| rest.iter().any(|(operator, _)| level.contains(operator));
    let Some(loosest) = PRECEDENCE.into_iter().find(used) else { return first };
    let mut rest = rest.into_iter().peekable();
    let tighter = |first, rest: &mut Peekable<std::vec::IntoIter<(BinaryOp, Expr)>>| {
        by_precedence(first, std::iter::from_fn(|| rest.next_if(|(operator, _)| !loosest.contains(operator))).collect())
    };
    let first = tighter(first, &mut rest);
    let mut operands = Vec::new();
    while let Some((operator, operand)) = rest.next() {
        operands.push((operator, tighter(operand, &mut rest)));
    }
    let span = operands.last().map_or(first.span, |(_, last)| first.span.to(last.span));
    Expr { kind: ExprKind::Binary(first.into(), operands), span }
}
