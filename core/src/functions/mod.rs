//! The built-in functions, a file for each family.
//!
//! A function is one [`Function`] declaration. One caller, in `call`, checks its arguments, answers for it when they
//! are unknown and restores their marks, so that a body deals only with what its declaration lets through.

mod call;
mod declaration;
mod registry;

mod conversion;
mod lists;
mod maps;
mod retired;
mod search;
mod sensitivity;
mod sets;

pub use call::{Argument, Call, Template, TemplateFailure, Templates};
pub use declaration::{Body, Form, Function, Parameter, When};
pub use registry::{all, find};

/// What a body, or a function that works out a result type, gives.
type Answer<T = crate::value::Value> = Result<T, crate::problem::Problem>;

fn families() -> Vec<Vec<Function>> {
    vec![
        conversion::functions(),
        lists::functions(),
        maps::functions(),
        registry::functions(),
        retired::functions(),
        search::functions(),
        sensitivity::functions(),
        sets::functions(),
    ]
}
