//! The step at which another release first does something else, and the rule behind it.

use super::steps::is_quiet;
use super::versions::{Group, counterpart};
use crate::config::{Entry, Project};
use crate::problem::{code, listed};
use crate::profile::{Product, Profile, Rule, rules};
use crate::trace::{Step, StepKind, paired};
use crate::value::Value;

#[derive(Default)]
pub struct Partings<'r>(Vec<(&'r Step, String)>);

impl<'r> Partings<'r> {
    pub fn find(project: &Project, entry: &'r Entry, profile: &'static Profile, groups: &[Group]) -> Partings<'r> {
        let others = groups.iter().filter(|group| !group.profiles.contains(&profile)).map(Group::representative);
        let mut found = Partings::default();
        // Differences in what is promised about an unknown are pointed out only when there are no greater ones.
        for differ in [differ_plainly, |a: &Step, b: &Step| a.output != b.output] {
            for other in others.clone() {
                let run = project.run(other);
                // TFLint parts from Terraform at nearly every name, which is worth saying only if it then fails.
                let is_comparable =
                    |theirs: &&Entry| other.is_recorded() == profile.is_recorded() || theirs.error().is_some();
                let parting = counterpart(entry, &run)
                    .filter(is_comparable)
                    .and_then(|theirs| first(entry, theirs, profile, other, differ));
                let is_new = |(_, sentence): &(&Step, String)| found.0.iter().all(|(_, earlier)| earlier != sentence);
                let parting = parting.filter(is_new);
                found.0.extend(parting);
            }
            if !found.0.is_empty() {
                break;
            }
        }
        found
    }

    pub fn at(&self, step: &Step) -> Option<String> {
        let here: Vec<&str> =
            self.0.iter().filter(|(own, _)| std::ptr::eq(*own, step)).map(|(_, sentence)| sentence.as_str()).collect();
        (!here.is_empty()).then(|| here.join(" "))
    }
}

fn first<'r>(
    mine: &'r Entry,
    theirs: &Entry,
    profile: &Profile,
    other: &Profile,
    differ: fn(&Step, &Step) -> bool,
) -> Option<(&'r Step, String)> {
    paired(&mine.steps, &theirs.steps).into_iter().filter(|(step, _)| !is_quiet(step)).find_map(|(step, twin)| {
        if twin.is_some_and(|twin| !differ(step, twin)) {
            return None;
        }
        let asked = step.rules.iter().chain(twin.iter().flat_map(|twin| &twin.rules)).copied();
        // Nearly every unknown asks whether it may be null, so any other rule says more.
        let rule = asked
            .filter(|rule| profile.has(rule) != other.has(rule))
            .min_by_key(|rule| *rule == &rules::REFINE_NOT_NULL);
        match (rule, &step.kind) {
            (Some(rule), _) => Some((step, elsewhere(rule, profile))),
            (None, StepKind::Read { definition: Some(id), .. } | StepKind::Attribute { definition: Some(id), .. })
                if twin.is_some() =>
            {
                Some((step, format!("Versions differ inside {}.", code(id))))
            }
            _ => None,
        }
    })
}

fn differ_plainly(a: &Step, b: &Step) -> bool {
    let title = |step: &Step| step.problem.as_ref().map(|problem| problem.title.clone());
    title(a) != title(b) || unrefined(&a.output) != unrefined(&b.output)
}

fn unrefined(value: &Value) -> Value {
    match value.is_known() {
        _ if value.is_wholly_known() => value.clone(),
        true => value.map_parts(unrefined),
        false => Value::unknown(value.ty()).with_marks(value.marks()),
    }
}

/// What the releases on the other side of a rule do, and which they are.
fn elsewhere(rule: &Rule, profile: &Profile) -> String {
    let release = |first: &Profile| match rule.announced {
        Some(announced) if first.product == Product::Terraform => {
            format!("Terraform {announced} (recorded on {})", first.version())
        }
        _ => first.name(),
    };
    let firsts: Vec<&Profile> = rule.first_profiles().collect();
    // The first recorded OpenTofu has whatever it inherited, which is not news.
    let is_news = |first: &&&Profile| firsts.len() == 1 || !first.is_first_of_product();
    let releases = listed(firsts.iter().filter(is_news).map(|first| release(first)));
    match (profile.has(rule), &firsts[..]) {
        (true, [only]) if only.is_first_of_product() => format!("Outside {}, {}.", only.product.name(), rule.before),
        (false, [only]) if only.is_first_of_product() => format!("In {}, {}.", only.product.name(), rule.after),
        (true, [only]) if only.product == Product::Terraform => {
            format!("Before {releases}, and in OpenTofu, {}.", rule.before)
        }
        (true, _) => format!("Before {releases}, {}.", rule.before),
        (false, _) => format!("From {releases}, {}.", rule.after),
    }
}
