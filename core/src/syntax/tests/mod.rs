mod colouring;
mod mistakes;
mod robustness;
mod trees;

use super::*;
use crate::profile::Profile;

fn rules(profile: &str) -> Rules {
    Rules::new(Profile::find(profile).unwrap())
}

fn expression(text: &str) -> Result<Expr, Problem> {
    parse_expression(FileId(0), text, &Rules::new(Profile::newest()))
}

fn file(text: &str) -> Result<Body, Problem> {
    parse_body(FileId(0), text, &Rules::new(Profile::newest()))
}

fn template(text: &str) -> Result<Expr, Problem> {
    parse_template(FileId(0), text, &Rules::new(Profile::newest()))
}
