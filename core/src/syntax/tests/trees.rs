//! Valid text, and the tree that it gives, written with every grouping spelt out.

use super::*;

fn check(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let tree = expression(source).unwrap_or_else(|problem| panic!("{source}: {problem:?}"));
        assert_eq!(show(&tree), *expected, "{source}");
        assert_eq!(&source[tree.span.range()], source.trim(), "the span of {source}");
    }
}

#[test]
fn operators() {
    check(&[
        ("1 + 2 * 3 - 4 ", "(1 + (2 * 3) - 4)"),
        ("a || b && c == d < e + f % g", "(a || (b && (c == (d < (e + (f % g))))))"),
        ("a * b + c > d != e && f || g", "((((((a * b) + c) > d) != e) && f) || g)"),
        ("- -a[0] * !b", "((-(-a[0])) * (!b))"),
        ("a-b - c", "(a-b - c)"),
        ("a ? b ? 1 : 2 : c ? 3 : 4", "(a ? (b ? 1 : 2) : (c ? 3 : 4))"),
        ("\n(1 + # one\n 2 /* two */\r\n)\n", "<(1 + 2)>"),
    ]);
}

#[test]
fn accesses() {
    check(&[
        ("a . b.0[\n1\n]", "a.b[0][1]"),
        ("a[*].b[0][*].c", "a*(.b[0]*(.c))"),
        ("a.*.b.0[1].c", "a*(.b[0])[1].c"),
        ("a[*].b.*.c[0]", "a*(.b*(.c)[0])"),
        ("1.a", "1.a"),
        ("1.e3", "1.e3"),
    ]);
}

#[test]
fn calls_and_collections() {
    check(&[
        ("f (\n1,\n2,\n)", "f(1, 2)"),
        ("max(1...)", "max(1...)"),
        ("provider :: p::f()", "provider::p::f()"),
        ("[\n1,\n[],\n]", "[1, []]"),
        ("{\n a = 1,\n\n null: b # c\n (c) = 3, for = 4 }", r#"{"a" = 1, "null" = b, <c> = 3, "for" = 4}"#),
        ("[{ a = 1\n b = 2 }\n]", r#"[{"a" = 1, "b" = 2}]"#),
        ("[for x in xs : x if x]", "for x in xs: x if x"),
        ("{\nfor k, v in m :\n v => k...\n}", "for k, v in m: v => k..."),
        ("[format, for-x, é·2]", "[format, for-x, é·2]"),
    ]);
}

#[test]
fn quoted_strings() {
    check(&[
        (r#""""#, r#""""#),
        (r#""\t\"\\\u00e9\U0001F600""#, r#""\t\"\\é😀""#),
        (r#""$$ $${a} $$${b} %%{c} \u0024\u0024{d}""#, r#""$$ ${a} $${b} %{c} $${d}""#),
        (r#""${~ x ~}""#, "wrapped x"),
        (r#"" ${~ x}""#, r#"template("" $x)"#),
        (r#""a \n ${~ "${y}" ~} \t b""#, r#"template("a" $wrapped y "b")"#),
        (r#""%{if a}1%{else}%{for x in y}${x}%{endfor}%{endif}""#, r#"template(if a ("1") (for x in y ($x)))"#),
    ]);
}

#[test]
fn heredocs() {
    check(&[
        ("<<E\nE", r#""""#),
        ("<<E\n\\n\nEE\n${x}E\n  E", r#"template("\\n\nEE\n" $x "E\n")"#),
        ("<<-E\n    a\n  \n\n     b\n  E", r#""a\n  \n\n b\n""#),
        ("<<-E\r\n  a\r\n\r\n  E", r#""a\r\n\r\n""#),
        ("<<-E\n    a\n${x}\n  E", r#"template("    a\n" $x "\n")"#),
        ("<<E\na \n  \n  ${~ x ~}  \n  b\nE", r#"template("a \n  \n" $x "  b\n")"#),
        ("<<-E\n  %{ for x in y ~}\n    a\n  %{ endfor ~}\n  E", r#"template("" for x in y ("    a\n") "")"#),
        ("[<<A\n${<<B\nb\nB\n}\nA\n, 1]", r#"[template($"b\n" "\n"), 1]"#),
    ]);
}

#[test]
fn template_files() {
    assert_eq!(show(&template("${x}").unwrap()), "wrapped x");
    assert_eq!(show(&template("a\r${b}").unwrap()), r#""a\r${b}""#);
    assert_eq!(show(&template("").unwrap()), r#""""#);
    assert_eq!(show(&template(" \"\\ # ${x ~}\n b").unwrap()), r#"template(" \"\\ # " $x " b")"#);
}

#[test]
fn bodies() {
    let text = "\u{feff}a = 1 # one\r\n\nb \"x\\ty\" z {\n  c { d = 2 }\n  c {}\n}\ne = 3";
    let body = file(text).unwrap();
    assert_eq!(show(body.attribute("e").unwrap()), "3");
    let block = &body.blocks[0];
    assert_eq!(block.labels.iter().map(|label| &*label.text).collect::<Vec<_>>(), ["x\ty", "z"]);
    assert_eq!(&text[block.header().range()], "b \"x\\ty\" z");
    assert_eq!(&text[block.body.blocks[0].span.range()], "c { d = 2 }");
    assert_eq!(show(block.body.blocks[0].body.attribute("d").unwrap()), "2");
}

#[test]
fn identifiers() {
    assert!(["a", "_", "a-1", "é", "for"].into_iter().all(is_identifier));
    assert!(!["", "1a", "-a", "a b", "a.b", "a😀"].into_iter().any(is_identifier));
}

fn joined<T>(items: &[T], separator: &str, show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(separator)
}

fn show(expr: &Expr) -> String {
    let dots = |present| if present { "..." } else { "" };
    match &expr.kind {
        ExprKind::Null => "null".into(),
        ExprKind::Bool(value) => value.to_string(),
        ExprKind::Number(text) | ExprKind::Name(text) => text.to_string(),
        ExprKind::String(text) => format!("{text:?}"),
        ExprKind::Wrapped(inner) => format!("wrapped {}", show(inner)),
        ExprKind::Template(parts) => format!("template{}", show_parts(parts)),
        ExprKind::Tuple(elements) => format!("[{}]", joined(elements, ", ", show)),
        ExprKind::Object(items) => {
            format!("{{{}}}", joined(items, ", ", |item| format!("{} = {}", show(&item.key), show(&item.value))))
        }
        ExprKind::Parens(inner) => format!("<{}>", show(inner)),
        ExprKind::Unary(operator, operand) => format!("({}{})", operator.symbol(), show(operand)),
        ExprKind::Binary(first, rest) => {
            let rest = joined(rest, "", |(operator, operand)| format!(" {} {}", operator.symbol(), show(operand)));
            format!("({}{rest})", show(first))
        }
        ExprKind::Conditional(it) => {
            format!("({} ? {} : {})", show(&it.condition), show(&it.then), show(&it.otherwise))
        }
        ExprKind::Call(it) => format!("{}({}{})", it.name.text, joined(&it.arguments, ", ", show), dots(it.expands)),
        ExprKind::For(it) => {
            let key = it.key.as_ref().map(|key| show(key) + " => ").unwrap_or_default();
            let filter = it.filter.as_ref().map(|filter| format!(" if {}", show(filter))).unwrap_or_default();
            format!("{}: {key}{}{}{filter}", show_head(&it.head), show(&it.value), dots(it.groups))
        }
        ExprKind::Traversal(base, accesses) => show(base) + &show_accesses(accesses),
    }
}

fn show_head(head: &ForHead) -> String {
    let key = head.key.as_ref().map(|key| format!("{}, ", key.text)).unwrap_or_default();
    format!("for {key}{} in {}", head.value.text, show(&head.collection))
}

fn show_accesses(accesses: &[Access]) -> String {
    joined(accesses, "", |access| match &access.kind {
        AccessKind::Attribute(name) => format!(".{name}"),
        AccessKind::Index(key) => format!("[{}]", show(key)),
        AccessKind::Splat(each) => format!("*({})", show_accesses(each)),
    })
}

fn show_parts(parts: &[TemplatePart]) -> String {
    let inside = joined(parts, " ", |part| match part {
        TemplatePart::Text(text) => format!("{text:?}"),
        TemplatePart::Interpolation(inner, _) => format!("${}", show(inner)),
        TemplatePart::If { condition, then, otherwise, .. } => {
            format!("if {} {} {}", show(condition), show_parts(then), show_parts(otherwise))
        }
        TemplatePart::For { head, body, .. } => format!("{} {}", show_head(head), show_parts(body)),
    });
    format!("({inside})")
}
