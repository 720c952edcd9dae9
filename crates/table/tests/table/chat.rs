//! The chat: who reads what, and who hears of it.

use serde_json::{Value, json};

use crate::harness::{Client, PWC, Reply, Table};

fn say(who: &Client, text: &str) -> Reply {
    who.post(&format!("{PWC}/messages"), json!({ "text": text }))
}

fn messages(who: &Client) -> Vec<Value> {
    who.get(&format!("{PWC}/messages")).ok()["messages"].as_array().unwrap().clone()
}

fn texts(who: &Client) -> Vec<String> {
    messages(who).iter().map(|it| it["text"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_whisper_is_read_and_heard_of_only_at_its_two_ends() {
    let table = Table::start();
    let [ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|name| table.join(PWC, name));
    let mut heard = cy.events(&format!("{PWC}/notices?talk=true")).skip(1);
    say(&ann, "/w bo psst").ok();
    ann.post(&format!("{PWC}/messages"), json!({ "text": "a word", "to": 0 })).ok();
    say(&table.gm, "/w Bo you feel cold").ok();
    cy.post(&format!("{PWC}/rolls"), json!({ "dice": "d6" })).ok();
    assert_eq!(heard.next().unwrap()["kind"], "rolls");

    say(&cy, "hello").ok();
    assert_eq!(texts(&ann), ["psst", "a word", "hello"]);
    assert_eq!(texts(&bo), ["psst", "you feel cold", "hello"]);
    assert_eq!(texts(&table.gm), ["a word", "you feel cold", "hello"]);
    assert_eq!(texts(&cy), ["hello"]);
}

#[test]
fn a_whisper_to_a_character_goes_to_its_player() {
    let table = Table::start();
    let [ann, bo] = ["Ann", "Bo"].map(|name| table.join(PWC, name));
    assert!(say(&table.gm, "/w Tarn psst").refused(400).starts_with("Nobody plays Tarn"));
    ann.post(&format!("{}/claim", table.document(PWC, "Tarn")), json!({})).ok();
    say(&table.gm, "/w Tarn you feel cold").ok();
    assert_eq!((texts(&ann), texts(&bo)), (vec!["you feel cold".to_owned()], vec![]));
}

#[test]
fn a_whisper_stays_private_after_its_sender_has_left() {
    let table = Table::start();
    let [ann, bo] = ["Ann", "Bo"].map(|name| table.join(PWC, name));
    say(&ann, "/w Bo psst").ok();
    table.gm.delete(&format!("{PWC}/players/1")).ok();
    assert!(texts(&table.gm).is_empty() && texts(&table.join(PWC, "Ann")).is_empty());
    assert_eq!(messages(&bo)[0]["from"], "Ann");
    let late = bo.post(&format!("{PWC}/messages"), json!({ "text": "and?", "to": 1 }));
    assert!(late.refused(404).contains("has left"));
}

#[test]
fn a_roll_is_made_by_the_table_and_one_for_the_gm_is_a_whisper() {
    let table = Table::start();
    let [ann, bo] = ["Ann", "Bo"].map(|name| table.join(PWC, name));
    say(&ann, "/r 3d1[fire] + {2, 5}kh1 # to burn").ok();
    say(&ann, "/gmr 1d1").ok();
    let roll = &messages(&bo)[0]["roll"];
    assert_eq!(roll["total"], 8);
    assert!(roll["expression"].as_str().unwrap().ends_with("# to burn"));
    assert_eq!([&ann, &bo, &table.gm].map(|who| messages(who).len()), [2, 1, 2]);
}

#[test]
fn what_cannot_be_sent_is_refused_and_controls_become_spaces() {
    let table = Table::start();
    for (typed, cause) in [
        (" ", "nothing to send"),
        ("\u{200b} \u{feff}", "nothing to send"),
        ("/r 2d", "sides"),
        ("/r 1d20 adv", "`/r 2d20kh1 # adv` rolls with advantage"),
        ("/w Nobody psst", "Nobody here"),
        ("/shout hi", "no command"),
        (&"é".repeat(2001), "up to 2000"),
    ] {
        let why = say(&table.gm, typed).refused(400);
        assert!(why.contains(cause), "{why}");
    }
    say(&table.gm, "a\u{1b}[2J'); DROP TABLE messages;--\r\nb").ok();
    assert_eq!(texts(&table.gm), ["a [2J'); DROP TABLE messages;--\nb"]);
}

#[test]
fn a_message_is_deleted_by_its_sender_or_by_a_gm_who_can_read_it() {
    let table = Table::start();
    let [ann, bo] = ["Ann", "Bo"].map(|name| table.join(PWC, name));
    let ids = ["one", "two", "/w Bo three", "/r d20"].map(|text| say(&ann, text).ok()["id"].take());
    let delete =
        |who: &Client, nth: usize| who.delete(&format!("{PWC}/messages/{}", ids[nth])).status;
    assert_eq!([delete(&bo, 0), delete(&table.gm, 2), delete(&ann, 3)], [404; 3]);
    assert_eq!([delete(&ann, 0), delete(&table.gm, 1), delete(&table.gm, 3)], [200; 3]);
    assert_eq!(texts(&bo), ["three"]);
}

#[test]
fn earlier_messages_come_a_page_at_a_time() {
    let table = Table::start();
    (1..=53).for_each(|number| drop(say(&table.gm, &number.to_string()).ok()));
    let latest = table.gm.get(&format!("{PWC}/messages")).ok();
    assert_eq!((&latest["messages"][0]["text"], &latest["earlier"]), (&json!("4"), &json!(true)));
    let rest = table.gm.get(&format!("{PWC}/messages?before={}", latest["messages"][0]["id"])).ok();
    assert_eq!((rest["messages"].as_array().unwrap().len(), &rest["earlier"]), (3, &json!(false)));
}

#[test]
fn a_stream_that_does_not_ask_for_talk_has_none() {
    let table = Table::start();
    let mut heard = table.gm.events(&format!("{PWC}/notices")).skip(1);
    say(&table.gm, "hello").ok();
    table.gm.post(&format!("{PWC}/rolls"), json!({ "dice": "d6" })).ok();
    assert_eq!(heard.next().unwrap()["kind"], "rolls");
}

#[test]
fn nobody_joins_as_the_gm() {
    let table = Table::start();
    let joining = json!({ "invitation": table.invitation(PWC), "name": " gm " });
    assert!(table.client("").post("/api/join", joining).refused(400).contains("another name"));
}
