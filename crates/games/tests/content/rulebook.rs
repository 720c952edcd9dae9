use std::collections::HashSet;

use fracas_engine::FighterId;
use fracas_engine::fight::Dice;
use fracas_files::{Draft, FileKind, Library, NoFiles, vocabulary};
use fracas_games::GameId;
use fracas_games::rulebook::{rule, rules};
use fracas_testing::ACID_AGE;
use serde_json::json;

#[test]
fn ids_are_unique_and_those_cited_exist() {
    assert_eq!(rules().iter().map(|rule| &rule.id).collect::<HashSet<_>>().len(), rules().len());
    for text in rules().iter().map(|rule| rule.text()) {
        let cited = text.split('`').filter(|id| id.starts_with("pwc.") || id.starts_with("acid."));
        cited.for_each(|id| assert!(rule(id).is_some(), "{id}"));
    }
}

#[test]
fn every_switch_is_explained_with_its_true_default() {
    for &game in GameId::ALL {
        for field in vocabulary(game).switches() {
            let of_game = rules().iter().filter(|rule| rule.game == Some(game));
            let key = format!("rules.{}", field.key);
            let switch = of_game.flat_map(|rule| &rule.switches).find(|switch| switch.key == key);
            assert_eq!(switch.expect(&key).default, field.default.as_ref().unwrap().to_string());
        }
    }
}

#[test]
fn every_power_has_an_entry_that_agrees_with_the_pack() {
    fracas_testing::covers!("acid.powers");
    for (id, power) in Library::built_in(ACID_AGE).list("powers") {
        let entry = rule(&format!("acid.{id}")).expect(id);
        assert_eq!(power["origin"], entry.origin.to_string(), "{id}");
        for (key, unit) in [("cost", "points"), ("willpower", "Willpower"), ("range", "inches")] {
            if let Some(number) = power[key].as_u64() {
                assert!(entry.text().contains(&format!(" {number} {unit}")), "{id}: {key}");
            }
        }
    }
}

#[test]
fn a_built_in_power_is_offered_under_its_own_entry() {
    let library = Library::built_in(crate::ACID_AGE);
    // These effects are never used on their own, so they have no offer.
    let usable = library
        .list("powers")
        .into_iter()
        .filter(|(_, it)| it["effect"] != "spread-terror" && it["effect"] != "none");
    for (id, power) in usable {
        let encounter = json!({
            "game": "acid-age",
            "heroes": [{ "name": "Ada", "powers": [id] }, { "use": "tribal-warrior", "mob": 3 }],
            "foes": [{ "use": "gnoll" }],
        });
        let draft = Draft::from_json(&encounter, FileKind::Encounter).unwrap();
        let fight = draft.encounter(&library, &NoFiles).unwrap().play(1, Dice::Rolled);
        let offers = fight.preview(FighterId(0));
        let offer = offers.iter().find(|offer| offer.action == power["name"]).expect(id);
        assert_eq!(offer.rule, format!("acid.{id}"));
    }
}
