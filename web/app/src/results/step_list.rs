//! The steps themselves: the expression as it stands after each, with folds nested below.

use knownafter_view::{Fold, Status, Step};
use yew::prelude::*;

use crate::state::{Action, Path};
use crate::store::Store;
use crate::styled::{self, aria};

pub struct StepList<'a> {
    pub store: &'a Store,
    pub selected: &'a Path,
}

impl StepList<'_> {
    /// `around` is the path of the fold that holds these steps, if any.
    pub fn html(&self, steps: &[Step], around: &[usize]) -> Html {
        let entry = |(index, step)| self.entry(step, [around, &[index]].concat(), index + 1);
        html!(<ol class="steps">{for steps.iter().enumerate().map(entry)}</ol>)
    }

    fn entry(&self, step: &Step, path: Path, number: usize) -> Html {
        let is_selected = path == *self.selected;
        let fold = |(index, fold)| self.fold(fold, [&path[..], &[index]].concat());
        html! {
            <li>
                <div class={classes!("step", is_selected.then_some("selected"), styled::status_class(step.status))}>
                    // The list is one stop for Tab, and arrow keys move within it.
                    <button class="step-line" aria-current={is_selected.then_some("step")}
                        tabindex={if is_selected { "0" } else { "-1" }}
                        onclick={self.store.on(Action::SelectStep(path.clone()))}>
                        <span class="step-number">{number}</span>
                        <span class="step-expression">{styled::text(&step.expression)}</span>
                        {margin(step)}
                    </button>
                    if is_selected {
                        {self.explanation(step)}
                    }
                </div>
                if !step.folds.is_empty() {
                    <ul class="folds">{for step.folds.iter().enumerate().map(fold)}</ul>
                }
            </li>
        }
    }

    fn explanation(&self, step: &Step) -> Html {
        html! {
            <p class="step-sentence">
                {styled::text(&step.sentence)}
                if let Some(parting) = &step.parting {
                    {" "}<span class="parting">{styled::text(parting)}</span>
                }
                if let Some(link) = &step.into {
                    {" "}
                    <button class="link step-into" onclick={self.store.on(Action::StepInto(link.item.clone()))}>
                        {"Step into "}<code>{&link.label}</code>
                    </button>
                }
            </p>
        }
    }

    fn fold(&self, fold: &Fold, path: Path) -> Html {
        if fold.steps.is_empty() {
            return html!(<li class="fold-label">{styled::text(&fold.label)}</li>);
        }
        let is_open = self.store.navigation.stepping.is_open(&path);
        html! {
            <li>
                <button class="fold-label" aria-expanded={aria(is_open)}
                    onclick={self.store.on(Action::ToggleFold(path.clone()))}>
                    {styled::text(&fold.label)}
                </button>
                if is_open {
                    {self.html(&fold.steps, &path)}
                }
            </li>
        }
    }
}

fn margin(step: &Step) -> Html {
    html! {
        <span class="step-note">
            if step.status == Status::Error {
                {styled::status_sign(Status::Error)}
            } else if step.converts {
                <span class="sign" role="img" aria-label="Conversion">{"⇄"}</span>
            } else if step.into.is_some() {
                <span class="sign" role="img" aria-label="Can be stepped into">{"▸"}</span>
            }
            {&step.note}
            if step.parting.is_some() {
                {" "}<strong class="parts-here">{"versions part here"}</strong>
            }
        </span>
    }
}
