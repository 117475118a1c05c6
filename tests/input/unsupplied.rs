//! What is unknown to Terraform, against what only we were not told.

use super::*;

const NAMES: &str = "variable \"v\" {}\nresource \"a_b\" \"new\" {}\ndata \"a_b\" \"plain\" {}\n";

fn counting(count: &str, more: &str) -> [Ask; 2] {
    let text = format!("{NAMES}{more}\nresource \"a_b\" \"c\" {{\n  count = \"${{{count}}}\"\n}}\n");
    ["terraform-0.11", "terraform-1.15"].map(|profile| file(&text).strict().on(profile))
}

fn status(ask: &Ask) -> Status {
    ask.view().items.iter().find(|item| item.label == "a_b.c · count").unwrap().outcome.status
}

#[test]
fn a_count_that_waits_for_a_variable_or_a_data_source_asks_for_it() {
    for address in ["var.v", "data.a_b.plain.n"] {
        for ask in counting(address, "") {
            assert_eq!((status(&ask), ask.view().verdict.status), (Status::NeedsValue, Status::NeedsValue));
            assert!(ask.view().unknowns.iter().any(|row| row.address == address && row.known_to_terraform));
            assert!(ask.assuming(address, "2").results().contains(&"a_b.c · count: 2 instances".into()));
        }
    }
}

#[test]
fn no_failure_is_claimed_while_a_value_could_avert_it() {
    let [_, ask] = counting("length(concat(var.v, [a_b.new.id]))", "");
    assert_eq!(status(&ask), Status::NeedsValue);
    assert_eq!(status(&ask.assuming("var.v", "[\"a\"]")), Status::Known);
    for ask in counting("var.v * length(a_b.new.id)", "") {
        assert_eq!(status(&ask), Status::NeedsValue);
        assert_eq!(status(&ask.assuming("var.v", "1")), Status::Error);
    }
}

#[test]
fn a_data_source_is_unknown_only_if_its_arguments_are() {
    for (argument, expected) in [("a_b.new.id", Status::Error), ("data.a_b.plain.id", Status::NeedsValue)] {
        for ask in counting("data.a_b.d.n", &format!("data \"a_b\" \"d\" {{\n  name = \"${{{argument}}}\"\n}}")) {
            assert_eq!(status(&ask), expected, "{argument}");
        }
    }
}

#[test]
fn depends_on_in_a_module_call_holds_back_its_data_sources() {
    let module = "data \"a_b\" \"d\" {}\nresource \"a_b\" \"c\" {\n  count = data.a_b.d.n\n}\n";
    for (awaited, title) in [("a_b.new", "Invalid count argument"), ("", "count needs a value")] {
        let root = format!(
            "resource \"a_b\" \"new\" {{}}\nmodule \"m\" {{\n  source = \"./m\"\n  depends_on = [{awaited}]\n}}\n"
        );
        assert_eq!(files(&[("main.tf", &root), ("m/main.tf", module)]).titles(), [title]);
    }
}

/// The expected answers are those of the real releases, with a `null_data_source`.
#[test]
fn releases_differ_in_what_holds_back_a_data_source() {
    for (setting, is_held_back) in [
        ("name = a_b.new.name", [true, false, true]),
        ("name = local.name", [true, false, false]),
        ("depends_on = [data.a_b.plain]", [true, false, false]),
        ("depends_on = [module.busy]", [true, true, true]),
    ] {
        let root = format!(
            "resource \"a_b\" \"new\" {{ name = 1 }}\nlocals {{ name = a_b.new.name }}\ndata \"a_b\" \"plain\" {{}}\n\
             module \"busy\" {{ source = \"./m\" }}\ndata \"a_b\" \"d\" {{ {setting} }}\n\
             resource \"a_b\" \"c\" {{ count = data.a_b.d.n }}\n"
        );
        let ask = files(&[("main.tf", &root), ("m/main.tf", "resource \"a_b\" \"c\" {}")]);
        let fails = |profile| status(&ask.clone().on(profile)) == Status::Error;
        assert_eq!(["terraform-0.12", "terraform-0.13", "terraform-1.15"].map(fails), is_held_back, "{setting}");
    }
}
