//! What earlier releases stored and answered. Later ones must open it whole, and answer alike.

use knownafter_core::{Playground, evaluate};
use knownafter_link::{Snapshot, StoredDraft, decode};
use knownafter_view::{Focus, Query};
use serde_json::Value as Json;

/// The lines of each paragraph, without comments.
fn paragraphs(text: &str) -> Vec<Vec<&str>> {
    let all = text.split("\n\n").map(|paragraph| paragraph.lines().filter(|line| !line.starts_with("//")).collect());
    let found: Vec<Vec<&str>> = all.filter(|lines: &Vec<&str>| !lines.is_empty()).collect();
    assert!(!found.is_empty());
    found
}

/// For each expression that the snapshot names: its line, and what it comes to.
fn results(snapshot: &Snapshot) -> Vec<String> {
    let mut query = Query { scenario: snapshot.into(), profile: snapshot.profile.clone(), ..Query::default() };
    let mut playground = Playground::default();
    let result = |label: &String| {
        query.focus = Focus::Item(label.clone());
        let item = playground.view(&query).focused.unwrap().item;
        format!("{} @ {}:{} = {}", item.id, item.place.file, item.place.line, item.outcome.text)
    };
    snapshot.trail.iter().map(|stop| &stop.item).map(result).collect()
}

#[test]
fn a_link_means_what_it_meant() {
    for lines in paragraphs(include_str!("links.txt")) {
        assert_eq!(results(&decode(lines[0]).unwrap()), lines[1..]);
    }
}

#[test]
fn a_draft_means_what_it_meant() {
    for lines in paragraphs(include_str!("drafts.txt")) {
        assert_eq!(results(&StoredDraft::from_json(lines[0]).unwrap().snapshot), lines[1..]);
    }
}

#[test]
fn a_request_gets_the_reply_that_it_got() {
    for lines in paragraphs(include_str!("requests.txt")) {
        let mut reply = serde_json::to_value(evaluate(&serde_json::from_str(lines[0]).unwrap())).unwrap();
        for diagnostic in reply["diagnostics"].as_array_mut().unwrap() {
            let is_released = |key: &str| ["severity", "summary", "cause", "place"].contains(&key);
            diagnostic.as_object_mut().unwrap().retain(|key, _| is_released(key));
        }
        assert_eq!(reply, serde_json::from_str::<Json>(lines[1]).unwrap(), "{}", lines[0]);
    }
}
