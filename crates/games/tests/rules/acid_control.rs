//! Acid Age: draining a creature, its rampage, and taming it.

use std::collections::HashSet;

use fracas_engine::fight::{Command, Dice};
use fracas_engine::view::Prompt;
use fracas_engine::{Ending, Side, Status};
use fracas_games::AnyFight;
use fracas_testing::{cites, covers};
use serde_json::json;

use crate::table::Table;

const SENNA: &str =
    "heroes.Senna = { primal = 3, powers = [{ use = 'speech-of-the-beasts', level = 2 }] }\n";
const RAPTOR: &str = "foes.Raptor = { nature = 'beast', fierce = 1, willpower = 3, morale = 5 }\n";
const GNOLL: &str = "foes.Gnoll = { fierce = 1 }\n";
const SPEAKS: &str = "Senna: speech of the beasts Raptor; Senna: 7 7 7";

fn rampaging(keys: &str) -> Table {
    let mut table = Table::acid(&format!("{SENNA}{RAPTOR}{keys}"));
    table.edit("Raptor", json!({ "willpower": 0, "mind": "rampaging" }));
    table
}

fn tamed(keys: &str) -> Table {
    let mut table = rampaging(keys);
    table.play(&format!("{SPEAKS}; Raptor: 1 1 1"));
    table
}

#[test]
fn successes_that_morale_does_not_cancel_drain_willpower_until_it_rampages() {
    cites!("acid.speech-of-the-beasts", "acid.control", "acid.rampage");
    let mut table = Table::acid(&format!("{SENNA}{RAPTOR}"));
    table.play(&format!("{SPEAKS}; Raptor: 4 5 6"));
    assert_eq!(table.supply("Raptor", "Willpower"), 1);
    // It is asked nothing, and attacks the only one there is.
    table.play(&format!("Raptor: skip; {SPEAKS}; Raptor: 1 1 1; Raptor: 1"));
    assert_eq!(table.conditions("Raptor"), ["Rampaging"]);
    assert_eq!((table.fighter("Raptor").side, table.ending()), (Side::Foes, None));
}

#[test]
fn only_beasts_within_five_inches_listen_and_none_rampages_for_starting_empty() {
    covers!("acid.speech-of-the-beasts", "acid.rampage");
    let mut table = Table::acid(&format!(
        "map = 'R.....SG...T'
        {SENNA}{RAPTOR}{GNOLL}
        foes.Toad = {{ nature = 'beast', willpower = 0 }}"
    ));
    let may = |name| table.may(&format!("speech of the beasts {name}"));
    assert_eq!([may("Raptor"), may("Gnoll"), may("Toad")], [false, false, true]);
    assert_eq!(table.play("Senna: skip; Raptor: skip; Gnoll: skip").turn(), "Toad");
}

#[test]
fn a_rampage_strikes_at_random_and_its_own_side_too() {
    covers!("acid.control");
    let encounter = rampaging(GNOLL).fight.encounter().clone();
    let victim = |seed| {
        let mut table = Table { fight: AnyFight::start(encounter.clone(), seed, Dice::ByHand) };
        table.edit("Raptor", json!({ "willpower": 0, "mind": "rampaging" }));
        table.fight.apply(Command::Skip).unwrap();
        let Prompt::Roll { text, .. } = table.fight.prompt() else { panic!() };
        text.clone()
    };
    let both = ["Senna", "Gnoll"].map(|name| format!("Raptor attacks {name} with Fierce"));
    assert_eq!((0..20).map(victim).collect::<HashSet<_>>(), both.into());
}

#[test]
fn with_nobody_in_range_a_rampager_closes_on_the_nearest_and_runs_if_it_must() {
    covers!("acid.rampage");
    let mut table = rampaging(&format!("map = 'S.....R...G'\n{GNOLL}"));
    table.play("Senna: skip; Raptor: 7; Gnoll: 1").shows("S........RG");
    assert_eq!(table.life("Gnoll"), 4);
    assert!(table.may("attack Raptor"), "it has no allies");
    rampaging("map = 'S........R'").play("Senna: skip").shows("S..R......");
}

#[test]
fn a_later_use_gives_willpower_up_to_the_level_and_turns_it_on_the_foe() {
    cites!("acid.control");
    covers!("acid.rampage");
    let mut table = tamed(GNOLL);
    assert_eq!(table.conditions("Raptor"), ["Controlled by Senna"]);
    assert_eq!((table.supply("Raptor", "Willpower"), table.turn()), (2, "Raptor".into()));
    assert!(table.may("attack Gnoll") && !table.may("attack Senna"));
    assert!(!table.play("Raptor: skip; Gnoll: skip").may("speech of the beasts Raptor"));
}

#[test]
fn taming_the_last_foe_wins_and_it_follows_its_master_afterwards() {
    cites!("ending");
    covers!("acid.rampage");
    let table = tamed("");
    assert_eq!(table.ending(), Some(Ending::Heroes));
    let after = table.fight.aftermath();
    assert_eq!((after[1].fighter, after[1].follows), (table.id("Raptor"), Some(table.id("Senna"))));
}

#[test]
fn a_tamed_creature_that_is_hurt_must_beat_its_morale_as_the_round_ends() {
    cites!("acid.rampage");
    let mut table = tamed(GNOLL);
    for (face, willpower) in [(6, 2), (5, 1)] {
        table.play(&format!(
            "Raptor: skip; Gnoll: attack Raptor; Gnoll: 7; Raptor: 1; Raptor: {face}; Senna: skip"
        ));
        assert_eq!(table.supply("Raptor", "Willpower"), willpower);
    }
    table.play("Raptor: skip; Gnoll: skip");
    table.play(&format!("{SPEAKS}; Raptor: 1 1 1"));
    assert_eq!(table.supply("Raptor", "Willpower"), 2, "its master can top it up");
}

#[test]
fn control_ends_when_a_rival_drains_it_or_its_master_falls() {
    cites!("acid.control", "acid.rampage");
    let rival = "foes.Witch = { fierce = 5, primal = 2, powers = ['speech-of-the-beasts'] }";
    for turn in [
        "Witch: speech of the beasts Raptor; Witch: 7 7; Raptor: 1 1",
        "Witch: attack Senna; Witch: 7*5; Senna: 1*5",
    ] {
        let mut table = rampaging(&format!("heroes.Krag = {{}}\n{rival}"));
        table.play(&format!("{SPEAKS}; Raptor: 1 1 1; Krag: skip; Raptor: skip; {turn}"));
        assert_eq!(table.conditions("Raptor"), ["Rampaging"]);
        assert_eq!(table.supply("Raptor", "Willpower"), 0);
        assert_eq!(table.fighter("Raptor").side, Side::Foes);
    }
}

#[test]
fn against_a_mob_a_use_takes_one_figure_which_leaves_it() {
    cites!("acid.rampage");
    let mut table = Table::acid(&format!(
        "map = 'S..RRR'
        {SENNA}
        foes.Raptors = {{ mob = 3, nature = 'beast', fierce = 1 }}"
    ));
    table.play("Senna: speech of the beasts Raptors; Senna: 7 7 7; Raptors: 1 1 1");
    assert_eq!(
        (table.figures("Raptors"), table.conditions("stray")),
        (vec![2], vec!["Rampaging".into()])
    );
    table.play("Senna: end turn; Raptors: skip; stray: 7; Raptors: 1");
    assert_eq!(table.life("Raptors"), 4);
}

#[test]
fn seizing_a_shadow_costs_two_willpower_once_for_each_target() {
    cites!("acid.seize-control");
    let mut table = Table::acid(&format!(
        "heroes.Vesh = {{ dark = 1, willpower = 3, powers = ['seize-control'] }}
        foes.Shade = {{ nature = 'shadow', willpower = 5 }}
        foes.Wraith = {{ nature = 'shadow' }}
        {RAPTOR}"
    ));
    assert_eq!(table.refusal("seize control Raptor"), "Raptor: not of shadow");
    for willpower in [4, 3] {
        table.play("Vesh: seize control Shade; Vesh: 7; Shade: 6");
        table.play("Shade: skip; Wraith: skip; Raptor: skip");
        assert_eq!(table.supply("Shade", "Willpower"), willpower);
    }
    assert_eq!(table.supply("Vesh", "Willpower"), 1);
    assert_eq!(table.refusal("seize control Wraith"), "It takes 2 Willpower");
}

#[test]
fn a_fight_has_room_for_four_strays_for_each_controller() {
    cites!("acid.rampage");
    let mut table =
        Table::acid(&format!("{SENNA}foes.Raptors = {{ mob = 9, nature = 'beast', fierce = 1 }}"));
    for nth in 1..=4 {
        table.play("Senna: speech of the beasts Raptors; Senna: 7 7 7; Raptors: 1 1 1");
        table.edit(&format!("stray {nth}"), json!({ "health": 0 })).play("Raptors: skip");
    }
    assert_eq!(table.refusal("speech of the beasts Raptors"), "This fight has no room for more");
}

#[test]
fn a_servant_that_is_drained_out_of_its_mob_outlasts_its_caster() {
    cites!("acid.seize-control", "acid.call-back-the-dead");
    let mut table = Table::acid(
        "rules.morale = false
        heroes.Vesh = { fierce = 1, dark = 5, powers = ['seize-control'] }
        foes.Shaman = { dark = 2, health = 1, powers = ['call-back-the-dead'] }
        foes.Gnolls = { mob = 3 }",
    );
    table.edit("Gnolls", json!({ "figures": [1], "corpses": 2 })).play(
        "Vesh: skip; Shaman: call back the dead; Shaman: 7 7; Gnolls: skip
        Vesh: seize control Shaman's servants; Vesh: 7*5; servants: 1*5",
    );
    table.edit("Shaman", json!({ "health": 0 }));
    assert_eq!([table.status("servants"), table.status("stray")], [Status::Dead, Status::Standing]);
}

#[test]
fn a_rampage_ends_defences_between_allies_but_not_a_creatures_own() {
    covers!("acid.rampage", "acid.actions");
    let drained = |mob: &str, turns: &str| {
        let mut table = Table::acid(&format!(
            "first = 'foes'
            {SENNA}
            heroes.Krag = {{}}
            foes.Raptor = {{ nature = 'beast', willpower = 1, defense = 7{mob} }}
            foes.Gnoll = {{ defense = 7 }}"
        ));
        table.play(&format!("{turns}; {SPEAKS}; Raptor: 1 1 1"));
        table
    };
    let own = "Raptor: defend Raptor; Gnoll: skip";
    assert_eq!(drained("", own).stat("Raptor", "Defense"), "5");
    assert_eq!(drained(", mob = 2", own).stat("stray", "Defense"), "5");
    let table = drained("", "Raptor: defend Gnoll; Gnoll: defend Raptor");
    assert_eq!([table.stat("Raptor", "Defense"), table.stat("Gnoll", "Defense")], ["7", "7"]);
}

#[test]
fn a_creature_with_no_willpower_at_all_rampages_but_is_never_tamed() {
    covers!("acid.control");
    let toad = "foes.Toad = { nature = 'beast', fierce = 1, willpower = 0 }";
    let mut table = Table::acid(&format!("{SENNA}{toad}"));
    table.play("Senna: speech of the beasts Toad; Senna: 7 1 1; Toad: 1; Toad: 1");
    assert_eq!(table.refusal("speech of the beasts Toad"), "Toad: no more Willpower can be given");
}

#[test]
fn harm_from_before_a_taming_calls_for_no_roll() {
    covers!("acid.rampage");
    let krag = "heroes.Krag = { fierce = 1 }";
    let mut table = Table::acid(&format!("{krag}\n{SENNA}{RAPTOR}{GNOLL}"));
    table.edit("Raptor", json!({ "willpower": 0, "mind": "rampaging" }));
    table.play(&format!("Krag: attack Raptor; Krag: 7; Raptor: 1; {SPEAKS}; Raptor: 1 1 1"));
    assert_eq!(table.play("Raptor: skip; Gnoll: skip").turn(), "Krag");
}

#[test]
fn a_mob_is_paid_for_once_and_has_fresh_willpower_when_its_first_figure_dies() {
    covers!("acid.seize-control", "acid.mixed-mob");
    let mut table = Table::acid(
        "rules.morale = false
        heroes.Vesh = { fierce = 1, dark = 1, willpower = 2, powers = ['seize-control'] }
        foes.Shades = { mob = 3, nature = 'shadow', health = 1, willpower = 3 }",
    );
    table.play("Vesh: seize control Shades; Vesh: 7; Shades: 1; Shades: skip");
    assert_eq!([table.supply("Vesh", "Willpower"), table.supply("Shades", "Willpower")], [0, 2]);
    table.play("Vesh: attack Shades; Vesh: 7; Shades: 1; Shades: skip");
    assert!(table.supply("Shades", "Willpower") == 3 && table.may("seize control Shades"));
}
