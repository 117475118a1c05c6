//! What has to hold for any text, beyond there being no panic.

use knownafter_core::{Request, evaluate};
use knownafter_view::Place;

/// Evaluates as one release. A grammar has to name every fault, and put it on a line that exists.
pub fn check_reply(profile: &str, files: &[(&str, &str)], expression: &str) {
    let mut request = Request::default();
    request.files = files.iter().map(|(path, text)| (path.to_string(), text.to_string())).collect();
    request.expression = Some(expression.to_owned());
    request.profile = Some(profile.to_owned());
    let reply = serde_json::to_value(evaluate(&request)).unwrap();
    for problem in reply["diagnostics"].as_array().unwrap() {
        assert_ne!(problem["summary"], "Invalid syntax");
        if let Some(path) = problem["place"]["file"].as_str() {
            let text = request.files.get(path).map_or(expression, String::as_str);
            assert!(problem["place"]["line"].as_u64().unwrap() <= text.split('\n').count() as u64, "{problem}");
        }
    }
}

/// The editor can mark it: it lies within the text, and splits no character.
pub fn check_place(place: &Place, text: &str) {
    let units: Vec<u16> = text.encode_utf16().collect();
    let marked = units.get(place.from as usize..place.to as usize);
    assert!(marked.is_some_and(|units| String::from_utf16(units).is_ok()), "{place:?}");
}
