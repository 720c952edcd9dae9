//! A fight writes back what it changed, on top of the sheet as it now is.

use fracas_campaign::{Aftermath, Command, DocumentId, Kind};
use fracas_engine::Status;
use fracas_engine::fight::Audience;
use serde_json::{Value, json};

use crate::playing::Played;
use crate::support::{Checked, keys};

/// The sample party, of whom Dorg has 3 hearts and a Bomb, against something that will last.
fn quarry() -> (Checked, DocumentId, DocumentId) {
    let mut campaign = Checked::sample_of("pwc");
    let body = json!({ "name": "Quarry", "surprised": "nobody", "foes": [{ "name": "Rock", "hearts": 99 }] });
    let encounter = campaign.gm(Command::AddEncounter(keys(body))).document.unwrap();
    let dorg = campaign.id("Dorg");
    (campaign, encounter, dorg)
}

/// Oba, with allies: 10 Spears and 5 Slings.
fn hunt() -> (Checked, DocumentId) {
    let campaign = Checked::sample();
    let hunt = campaign.id("Mammoth hunt");
    (campaign, hunt)
}

fn listed(sheet: &Value, list: &str) -> Vec<String> {
    let piece = |it: &Value| {
        format!("{} {}", it["quantity"].as_u64().unwrap_or(1), it["name"].as_str().unwrap())
    };
    sheet[list].as_array().into_iter().flatten().map(piece).collect()
}

fn items(campaign: &Checked, id: DocumentId) -> Vec<String> {
    listed(&campaign.body(id), "items")
}

fn track(campaign: &Checked, id: DocumentId, nth: usize) -> (u16, u16) {
    let track =
        campaign.documents.character(campaign.game, campaign.get(id)).unwrap().sheet().tracks[nth];
    (track.now, track.full)
}

fn supplies(played: &Played, name: &str) -> Vec<String> {
    played.fighter(name).card.supplies.iter().map(|it| format!("{} {}", it.now, it.label)).collect()
}

fn followers(campaign: &Checked) -> Vec<String> {
    let followers = campaign.documents.of_kind(Kind::Follower);
    followers.map(|it| format!("{} {}", campaign.body(it.id)["mob"], it.name())).collect()
}

fn spelled_out(campaign: &Checked, sheet: Value) -> Value {
    campaign.library().unwrap().spell_out(sheet.as_object().unwrap().clone()).unwrap().into()
}

#[test]
fn an_item_added_to_the_sheet_stays_and_one_taken_off_does_not_come_back() {
    for reaches_the_fight in [false, true] {
        let (mut campaign, quarry, dorg) = quarry();
        campaign.edit(dorg, json!({ "items": ["apple", "bomb"] }));
        let mut played = Played::start(&campaign, quarry);
        played.act("Dorg", "Use Bomb");
        campaign.edit(dorg, json!({ "items": ["bomb", "fire-flask"] }));
        if reaches_the_fight {
            played.catch_up(&campaign);
            assert_eq!(supplies(&played, "Dorg"), ["1 Fire Flask", "2 Stone Grip"]);
        }
        assert!(played.finish(&mut campaign)[0].ends_with("Loses Bomb"));
        assert_eq!(items(&campaign, dorg), ["1 Fire Flask"]);
    }
}

#[test]
fn two_open_fights_restore_nothing_and_heal_nobody() {
    for reaches_the_fight in [false, true] {
        let (mut campaign, quarry, dorg) = quarry();
        campaign.edit(dorg, json!({ "hearts": 6, "items": ["apple", "throwing-darts"] }));
        let [mut first, mut second] = [(); 2].map(|()| Played::start(&campaign, quarry));
        first.edit("Dorg", "state", json!({ "hearts": 3, "items-left": [0, 2] }));
        second.edit("Dorg", "state", json!({ "hearts": 5, "items-left": [1, 2] }));
        first.finish(&mut campaign);
        if reaches_the_fight {
            second.catch_up(&campaign);
        }
        second.finish(&mut campaign);
        assert_eq!(items(&campaign, dorg), ["1 Throwing Darts"]);
        assert_eq!(track(&campaign, dorg, 0), (6 - 3 - 1, 6));
    }
}

#[test]
fn allies_in_two_open_fights_stay_on_once_with_the_losses_of_both() {
    let (mut campaign, hunt) = hunt();
    let [mut first, mut second] = [(); 2].map(|()| Played::start(&campaign, hunt));
    first.edit("Spears", "state", json!({ "figures": [8] }));
    second.edit("Spears", "state", json!({ "figures": [7] }));
    second.edit("Slings", "state", json!({ "figures": [0] }));
    assert_eq!(first.finish(&mut campaign)[0], "Spears. Joins the party. Follows Oba. Figures: 8");
    assert_eq!(
        second.finish(&mut campaign),
        ["Spears. Mob: 5 figures (was 8 figures)", "Slings. Did not survive, and goes to the bin"]
    );
    assert_eq!(followers(&campaign), ["5 Spears"]);

    first.undo_finish(&mut campaign);
    assert_eq!(followers(&campaign), [""; 0]);
    second.undo_finish(&mut campaign);
    second.finish(&mut campaign);
    first.finish(&mut campaign);
    assert!(followers(&campaign).contains(&"5 Spears".to_owned()));
}

#[test]
fn what_the_gm_gives_in_a_fight_is_kept() {
    let (mut campaign, quarry, dorg) = quarry();
    let mut played = Played::start(&campaign, quarry);
    let gifts = json!({ "hearts": 9, "weapons": ["maul", "sword"], "items": ["bomb", "apple"] });
    played.edit("Dorg", "sheet", spelled_out(&campaign, gifts));
    played.edit("Dorg", "state", json!({ "hearts": 4 }));
    let words = played.finish(&mut campaign);
    assert_eq!(words, ["Dorg. Hearts: 4 of 9 (was 3 of 3). Gains Sword. Gains Apple"]);
    assert_eq!(track(&campaign, dorg, 0), (4, 9));
    assert_eq!(listed(&campaign.body(dorg), "weapons"), ["1 Maul", "1 Sword"]);

    let (mut campaign, hunt) = hunt();
    let mut played = Played::start(&campaign, hunt);
    played.edit("Oba", "sheet", json!({ "willpower": 9 }));
    played.edit("Oba", "state", json!({ "willpower": 4 }));
    played.finish(&mut campaign);
    assert_eq!(track(&campaign, campaign.id("Oba"), 1), (4, 9));
}

#[test]
fn what_is_left_of_an_item_follows_it_when_the_gm_edits_the_list() {
    let (mut campaign, quarry, dorg) = quarry();
    campaign.edit(dorg, json!({ "items": ["bomb", "apple"] }));
    let mut played = Played::start(&campaign, quarry);
    played.act("Dorg", "Use Bomb");
    let items = json!({ "items": ["apple", { "use": "bomb", "quantity": 3 }] });
    played.edit("Dorg", "sheet", spelled_out(&campaign, items));
    assert_eq!(supplies(&played, "Dorg")[..2], ["1 Apple", "2 Bomb"]);
}

#[test]
fn a_change_to_a_sheet_reaches_the_fight_and_is_counted_once_whatever_is_undone() {
    let (mut campaign, quarry, dorg) = quarry();
    campaign.edit(dorg, json!({ "hearts": 5 }));
    let mut played = Played::start(&campaign, quarry);
    played.catch_up(&campaign);
    assert_eq!(played.fight.records(), 1);
    played.edit("Dorg", "state", json!({ "hearts": 4 }));
    campaign.edit(dorg, json!({ "wounds": 2, "items": ["bomb", "apple"] }));
    played.catch_up(&campaign);
    let line = played.fight.log(Audience::Players).next_back().unwrap().1;
    assert_eq!(line.text, "Dorg's sheet changes: hearts to 2, gains Apple");

    assert!(played.fight.undo());
    played.catch_up(&campaign);
    assert_eq!(played.fighter("Dorg").card.life.now, 3);
    assert!(!played.fight.undo());
    assert_eq!(played.finish(&mut campaign), [""; 0]);
    assert_eq!((track(&campaign, dorg, 0), items(&campaign, dorg).len()), ((3, 5), 2));
}

#[test]
fn a_mob_keeps_its_losses_and_its_commander_through_changes_to_the_sheets() {
    let (mut campaign, hunt) = hunt();
    Played::start(&campaign, hunt).finish(&mut campaign);
    let mut played = Played::start(&campaign, hunt);
    played.edit("Spears", "state", json!({ "figures": [5], "runaways": [2] }));
    campaign.edit(campaign.id("Spears"), json!({ "mob": 9 }));
    campaign.edit(campaign.id("Oba"), json!({ "name": "Ula" }));
    played.catch_up(&campaign);
    let card = played.fighter("Spears").card;
    assert_eq!((card.figures[0].now, card.figures[0].full), (4, 9));
    assert_eq!(card.commander, Some(played.id("Ula")));

    played.edit("Ula", "sheet", json!({ "name": "Ona" }));
    played.edit("Slings", "state", json!({ "status": "fled" }));
    played.finish(&mut campaign);
    assert_eq!(followers(&campaign), ["6 Spears", "5 Slings"]);
    assert_eq!(campaign.body(campaign.id("Spears"))["commander"], "Ona");
}

#[test]
fn a_hero_who_is_removed_is_written_back_and_comes_back_as_they_left() {
    let (mut campaign, quarry, dorg) = quarry();
    let mut played = Played::start(&campaign, quarry);
    let remove = json!({ "change": "remove", "fighter": played.id("Dorg") });
    played.edit("Dorg", "state", json!({ "hearts": 0 }));
    played.gm(remove.clone());
    played.seating.bring_in(&mut played.fight, &campaign.documents, dorg).unwrap();
    assert_eq!(played.fighter("Dorg").status, Status::Down);
    played.edit("Dorg", "state", json!({ "hearts": 2, "items-left": [0] }));
    played.gm(remove);
    assert_eq!(played.finish(&mut campaign), ["Dorg. Hearts: 2 of 3 (was 3 of 3). Loses Bomb"]);

    let (mut campaign, hunt) = hunt();
    Played::start(&campaign, hunt).finish(&mut campaign);
    let mut played = Played::start(&campaign, hunt);
    played.edit("Spears", "state", json!({ "figures": [6] }));
    played.gm(json!({ "change": "remove", "fighter": played.id("Spears") }));
    played.finish(&mut campaign);
    assert_eq!(followers(&campaign), ["6 Spears", "5 Slings"]);
}

#[test]
fn a_fight_finishes_without_a_hero_who_has_been_erased() {
    let (mut campaign, hunt) = hunt();
    let mut played = Played::start(&campaign, hunt);
    campaign.gm(Command::Delete(campaign.id("Oba")));
    campaign.gm(Command::EmptyBin);
    played.catch_up(&campaign);
    let words = played.finish(&mut campaign);
    assert_eq!(words[0], "Oba. No longer in the campaign, so nothing is written");
    assert_eq!(followers(&campaign), ["10 Spears", "5 Slings"]);
}

#[test]
fn finish_says_when_it_writes_on_a_sheet_that_is_in_the_bin() {
    let (mut campaign, quarry, dorg) = quarry();
    let mut played = Played::start(&campaign, quarry);
    played.act("Dorg", "Use Bomb");
    campaign.gm(Command::Delete(dorg));
    assert!(played.finish(&mut campaign)[0].ends_with("Its sheet is in the bin"));
    assert!(items(&campaign, dorg).is_empty());
}

#[test]
fn finish_is_undone_and_done_again_around_later_edits() {
    let (mut campaign, quarry, dorg) = quarry();
    let mut played = Played::start(&campaign, quarry);
    played.edit("Dorg", "state", json!({ "hearts": 1, "items-left": [0], "spells-left": [0] }));
    played.edit("Dorg", "sheet", json!({ "wisdom": "d8" }));
    assert!(played.finish(&mut campaign)[0].ends_with("Uses of Stone Grip: 0 of 2 (was 2 of 2)"));
    campaign.edit(dorg, json!({ "hearts": 4, "wisdom": "d12", "items": ["apple"] }));

    played.undo_finish(&mut campaign);
    assert_eq!(items(&campaign, dorg), ["1 Bomb", "1 Apple"]);
    assert_eq!(track(&campaign, dorg, 0), (4, 4));
    assert!(campaign.body(dorg)["spells"][0]["spent"].is_null());
    played.finish(&mut campaign);
    assert_eq!(
        (items(&campaign, dorg), track(&campaign, dorg, 0)),
        (vec!["1 Apple".to_owned()], (2, 4))
    );
    assert_eq!(campaign.body(dorg)["wisdom"], "d12");
}

#[test]
fn loot_that_was_eaten_and_wounds_that_healed_do_not_come_back_with_another_finish() {
    let (mut campaign, quarry, dorg) = quarry();
    let mut played = Played::start(&campaign, quarry);
    played.edit("Dorg", "sheet", spelled_out(&campaign, json!({ "items": ["bomb", "apple"] })));
    played.edit("Dorg", "state", json!({ "hearts": 1 }));
    played.finish(&mut campaign);
    campaign.edit(dorg, json!({ "wounds": 0, "items": ["bomb"] }));
    for _ in 0..2 {
        played.undo_finish(&mut campaign);
        assert_eq!(played.finish(&mut campaign), [""; 0]);
    }
    assert_eq!(items(&campaign, dorg), ["1 Bomb"]);
    assert_eq!(track(&campaign, dorg, 0), (3, 3));
}

#[test]
fn a_slip_on_a_sheet_that_is_put_right_heals_nobody() {
    let (mut campaign, quarry, dorg) = quarry();
    let mut played = Played::start(&campaign, quarry);
    played.edit("Dorg", "state", json!({ "hearts": 1 }));
    for (wounds, hearts) in [(3, 0), (2, 0), (0, 1)] {
        campaign.edit(dorg, json!({ "wounds": wounds }));
        played.catch_up(&campaign);
        assert_eq!(played.fighter("Dorg").card.life.now, hearts);
    }
}

#[test]
fn a_follower_keeps_its_edits_when_finish_is_done_again() {
    let (mut campaign, hunt) = hunt();
    let mut played = Played::start(&campaign, hunt);
    played.finish(&mut campaign);
    campaign.edit(campaign.id("Spears"), json!({ "name": "Old guard" }));
    played.undo_finish(&mut campaign);
    played.edit("Spears", "state", json!({ "figures": [9] }));
    played.finish(&mut campaign);
    assert_eq!(followers(&campaign), ["9 Old guard", "5 Slings"]);
}

#[test]
fn a_sheet_with_no_room_for_a_gift_is_named_and_nothing_is_lost() {
    let (mut campaign, quarry, dorg) = quarry();
    let mut played = Played::start(&campaign, quarry);
    played.edit("Dorg", "sheet", spelled_out(&campaign, json!({ "weapons": ["maul", "sword"] })));
    campaign.edit(dorg, json!({ "weapons": vec!["maul"; 16] }));
    let refusal = campaign.preview(&Aftermath::of(&played.fight, &played.seating)).unwrap_err();
    assert!(refusal.to_string().starts_with("Make room on the sheet of Dorg"), "{refusal}");
}

#[test]
fn a_tamed_beast_is_its_masters_in_the_next_fight_and_has_its_name_to_itself() {
    let mut campaign = Checked::sample();
    let [grass, senna] = ["Raptors in the long grass", "Senna"].map(|name| campaign.id(name));
    let mut played = Played::start(&campaign, grass);
    let tamed = json!({ "side": "heroes", "mind": { "controlled": played.id("Senna") } });
    played.edit("Raptor 1", "state", tamed);
    assert_eq!(played.finish(&mut campaign), ["Raptor 1. Joins the party. Follows Senna"]);

    let next = Played::start(&campaign, grass);
    assert_eq!(next.seating.character_behind(&next.fighter("Raptor 1")), Some(senna));
    assert_eq!(campaign.fighters(grass)[2..], ["Raptor 1", "Raptor 4", "Raptor 2", "Raptor 3"]);
}

#[test]
fn a_late_arrival_brings_their_followers_and_undoing_that_frees_their_place() {
    let (mut campaign, hunt) = hunt();
    let mut played = Played::start(&campaign, hunt);
    let wren = campaign.add(Kind::Character, json!({ "name": "Wren", "presence": 1 }));
    campaign.add(Kind::Follower, json!({ "name": "Hounds", "mob": 2, "commander": "Wren" }));
    played.seating.bring_in(&mut played.fight, &campaign.documents, wren).unwrap();
    assert_eq!(played.seating.character_behind(&played.fighter("Hounds")), Some(wren));
    assert!(played.seating.bring_in(&mut played.fight, &campaign.documents, wren).is_err());
    played.edit("Wren", "state", json!({ "health": 1 }));
    played.finish(&mut campaign);
    assert_eq!(track(&campaign, wren, 0), (1, 4));

    played.undo_finish(&mut campaign);
    let place = played.id("Wren");
    while played.fight.undo() {}
    played.gm(json!({ "change": "add", "fighters": [{ "name": "Crow", "side": "foes" }] }));
    assert_eq!((played.id("Crow"), played.seating.document(place)), (place, None));
}
