//! Merges override files into the blocks that they name.

use std::rc::Rc;

use crate::diagnostic::{Diagnostic, Title, title};
use crate::inputs::Parsed;
use crate::profile::{Rules, rules};
use crate::syntax::{Attribute, Block, Body, ExprKind, labels_of_block};
use crate::wording::code;

/// The primary files with the changes made, and then what is left of each override file.
pub fn merged(primary: Vec<Parsed>, overrides: Vec<Parsed>, rules: &Rules) -> Vec<Parsed> {
    if overrides.is_empty() || primary.iter().any(|body| body.is_err()) {
        return [primary, overrides].concat();
    }
    let mut bases: Vec<Body> = primary.iter().flat_map(|body| Result::clone(body)).collect();
    let mut apply = |file: &Parsed| {
        let Body { attributes, blocks } = Result::clone(file)?;
        let left = blocks.into_iter().filter_map(|block| merge(block, &mut bases, rules).transpose());
        Ok(Body { attributes, blocks: left.collect::<Result<_, _>>()? })
    };
    let left: Vec<_> = overrides.iter().map(&mut apply).collect();
    bases.into_iter().map(Ok).chain(left).map(Rc::new).collect()
}

/// Gives back a block that overrides nothing that we evaluate, to be checked like any other.
fn merge(block: Block, bases: &mut [Body], rules: &Rules) -> Result<Option<Block>, Diagnostic> {
    let (kind, header) = (&*block.kind.text, block.header());
    if matches!((kind, block.labels.len()), ("terraform", 0) | ("provider", 1)) && !bases.is_empty() {
        return merge_settings(block, bases).map(|()| None);
    }
    let mut alike = bases.iter_mut().flat_map(|body| &mut body.blocks).filter(|base| *base.kind.text == *kind);
    let noun = match kind {
        _ if labels_of_block(kind) != Some(block.labels.len()) => return Ok(Some(block)),
        "locals" => return merge_locals(&block.body, alike).map(|()| None),
        "variable" => "base variable declaration",
        "output" => "base output definition",
        "module" => "module call",
        "resource" => "resource",
        "data" => "data resource",
        "ephemeral" => "ephemeral resource",
        "moved" | "import" | "removed" | "check" => {
            let detail = format!("`{kind}` blocks belong in an ordinary file.");
            return Err(Diagnostic::error(title!("Cannot override '{kind}' blocks"), detail).at(header));
        }
        _ => return Ok(Some(block)),
    };
    let is_named = |base: &&mut Block| base.labels.iter().map(|it| &it.text).eq(block.labels.iter().map(|it| &it.text));
    let base = alike.find(is_named).ok_or_else(|| missing(noun).at(header))?;
    check(&block.body, rules)?;
    overlay(&mut base.body, block.body);
    if base.body.attribute("count").is_some() {
        base.body.attributes.retain(|argument| &*argument.name.text != "for_each");
    }
    Ok(None)
}

/// A `terraform` or `provider` block may also set what no other file does.
fn merge_settings(mut block: Block, bases: &mut [Body]) -> Result<(), Diagnostic> {
    let identity = |it: &Block| {
        let alias = it.body.attribute("alias").map(|alias| alias.kind.clone());
        (it.kind.text.clone(), it.labels.first().map(|label| label.text.clone()), alias)
    };
    let (wanted, mut is_new) = (identity(&block), true);
    for base in bases.iter_mut().flat_map(|body| &mut body.blocks).filter(|base| identity(base) == wanted) {
        if block.labels.is_empty() {
            give_way(&mut base.body, &mut block.body);
        } else {
            is_new = false;
            overlay(&mut base.body, block.body.clone());
        }
    }
    if is_new && wanted.2.is_some() {
        let problem =
            missing("base provider configuration").retitled("Missing base provider configuration for override");
        return Err(problem.at(block.header()));
    }
    bases[0].blocks.extend(is_new.then_some(block));
    Ok(())
}

/// Takes from a `terraform` block what the `changes` set again. Their required providers join its own.
fn give_way(base: &mut Body, changes: &mut Body) {
    let holds_state = |block: &Block| matches!(&*block.kind.text, "backend" | "cloud");
    let is_list = |block: &mut Block| &*block.kind.text == "required_providers";
    base.attributes.retain(|argument| changes.attribute(&argument.name.text).is_none());
    base.blocks.retain(|block| !(holds_state(block) && changes.blocks.iter().any(holds_state)));
    if let Some(list) = base.blocks.iter_mut().find_map(|block| is_list(block).then_some(&mut block.body)) {
        changes.blocks.extract_if(.., is_list).for_each(|changed| overlay(list, changed.body));
    }
}

fn merge_locals<'b>(changes: &Body, bases: impl Iterator<Item = &'b mut Block>) -> Result<(), Diagnostic> {
    let mut locals: Vec<&mut Attribute> = bases.flat_map(|base| &mut base.body.attributes).collect();
    for change in &changes.attributes {
        let base = locals.iter_mut().find(|base| base.name.text == change.name.text);
        **base.ok_or_else(|| missing("base local value definition").at(change.name.span))? = change.clone();
    }
    Ok(())
}

fn missing(noun: &str) -> Diagnostic {
    Diagnostic::error(
        title!("Missing {noun} to override"),
        "This is an override file, and no other file declares this.",
    )
    .hint("Rename the file so that its name does not end in `override`, or move this to another.")
}

fn check(changes: &Body, rules: &Rules) -> Result<(), Diagnostic> {
    let refuse = |title: Title, name: &str, span| {
        Err(Diagnostic::error(title, format!("An override file cannot change {}.", code(name))).at(span))
    };
    if let Some(list) = changes.attribute("depends_on").filter(|list| list.kind != ExprKind::Tuple(Vec::new())) {
        return refuse("Unsupported override".into(), "depends_on", list.span);
    }
    let blocks = changes.blocks.iter().chain(changes.blocks_of("lifecycle").flat_map(|inner| &inner.body.blocks));
    for (kind, header) in blocks.map(|block| (&*block.kind.text, block.header())) {
        match kind {
            "validation" if !rules.has(&rules::CUSTOM_CONDITIONS) => {
                return refuse("Can't override variable validation rules".into(), kind, header);
            }
            "validation" | "precondition" | "postcondition" => {
                return refuse(title!("Can't override {kind} blocks"), kind, header);
            }
            _ => {}
        }
    }
    Ok(())
}

/// An argument replaces the one of its name, and a nested block all those of its type. Only `lifecycle` is merged.
fn overlay(base: &mut Body, mut changes: Body) {
    let is_lifecycle = |block: &Block| &*block.kind.text == "lifecycle";
    if let Some(lifecycle) = base.blocks.iter_mut().find(|block| is_lifecycle(block)) {
        let changed = changes.blocks.extract_if(.., |block| is_lifecycle(block));
        changed.for_each(|block| overlay(&mut lifecycle.body, block.body));
    }
    let is_changed =
        |name: &str| changes.attribute(name).is_some() || changes.blocks.iter().any(|block| type_of(block) == name);
    base.attributes.retain(|argument| !is_changed(&argument.name.text));
    base.blocks.retain(|block| !is_changed(type_of(block)));
    base.attributes.extend(changes.attributes);
    base.blocks.extend(changes.blocks);
}

fn type_of(block: &Block) -> &str {
    &block.labels.first().filter(|_| &*block.kind.text == "dynamic").unwrap_or(&block.kind).text
}
