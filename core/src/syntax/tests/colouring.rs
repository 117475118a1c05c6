use super::*;

#[test]
fn tokens_have_kinds() {
    let cases = [
        ("f(x.if, 1.5e3) # c", "Function:f Name:x Name:if Number:1.5e3 Comment:# c"),
        ("[for x in y : null]", "Keyword:for Name:x Keyword:in Name:y Keyword:null"),
        (r#""a\"$${${~ {b = "}"} ~}c""#, r#"String:"a\"$${ Keyword:${~ Name:b String:"}" Keyword:~} String:c""#),
        ("<<-E\n#${a}\n E\nb", "String:<<-E String:\n# Keyword:${ Name:a Keyword:} String:\n E Name:b"),
        ("\"open\nb /* c", "String:\"open\n Name:b Comment:/* c"),
    ];
    for (text, expected) in cases {
        let words = tokens(text).into_iter().filter(|token| token.kind != TokenKind::Punctuation);
        let shown: Vec<String> = words.map(|token| format!("{:?}:{}", token.kind, &text[token.range])).collect();
        assert_eq!(shown.join(" "), expected);
    }
}
