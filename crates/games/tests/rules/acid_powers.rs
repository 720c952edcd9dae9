//! Acid Age: every power but those that take control.

use fracas_engine::{Ending, Status};
use fracas_testing::{cites, covers};
use serde_json::json;

use crate::table::Table;

/// Vesh has 2 dots in everything, so 4 Willpower, and a club.
fn with(powers: &str, keys: &str) -> Table {
    Table::acid(&format!(
        "heroes.Vesh = {{ fierce = 2, dark = 2, primal = 2, presence = 2, weapons = ['club'], \
        powers = [{powers}] }}\n{keys}"
    ))
}

const BEAR: &str = "foes.Bear = { fierce = 2, health = 9, willpower = 2 }\n";
const RATS: &str = "foes.Rats = { mob = 6, health = 1, willpower = 1, morale = 5 }\n";

#[test]
fn blood_rot_attacks_with_dark_alone_at_two_inches() {
    cites!("acid.blood-rot");
    assert!(!with("'blood-rot'", &format!("map = 'V..B'\n{BEAR}")).may("blood rot Bear"));
    let mut table = with("'blood-rot'", &format!("map = 'V.B'\n{BEAR}"));
    assert_eq!(table.offer("blood rot Bear").rule, "acid.blood-rot");
    table.play("Vesh: blood rot Bear; Vesh: 7 8; Bear: 8 9");
    let line = "Vesh uses Blood Rot on Bear, with Dark: d10 d10 → 7 8, two successes";
    table.logged("acid.blood-rot", line);
    assert_eq!(table.life("Bear"), 8);
}

#[test]
fn a_users_own_power_is_data_and_costs_its_willpower() {
    cites!("acid.powers");
    let morale = "{ name = 'Morale', effect = 'attack', stat = 'primal', dice = 1, willpower = 3 }";
    let mut table = with(morale, BEAR);
    assert_eq!(table.offer("morale Bear").rule, "acid.powers", "whatever it is called");
    table.play("Vesh: morale Bear; Vesh: 7 1 1; Bear: 1; Bear: skip");
    assert_eq!((table.life("Bear"), table.supply("Vesh", "Willpower")), (8, 1));
    assert_eq!(table.refusal("morale Bear"), "It takes 3 Willpower");
}

#[test]
fn terror_falls_by_one_a_turn_at_least_and_then_one_turn_is_free() {
    cites!("acid.waking-nightmares", "acid.terrified");
    let mut table = with("'waking-nightmares'", BEAR);
    table.play("Vesh: waking nightmares Bear; Vesh: 7 1; Bear: 7 1; Bear: skip");
    table.logged("acid.waking-nightmares", "Vesh's Waking Nightmares has no effect");
    table.play("Vesh: waking nightmares Bear; Vesh: 7 7; Bear: 1 1; Bear: 1 1");
    assert_eq!(table.conditions("Bear"), ["Terrified 1"]);
    table.play("Vesh: skip; Bear: 1 1");
    assert!(table.conditions("Bear").is_empty() && !table.may("waking nightmares Bear"));
    assert!(table.play("Vesh: skip; Bear: defend Bear").may("waking nightmares Bear"));

    table.edit("Bear", json!({ "terror": 3 })).play("Vesh: skip; Bear: 7 7");
    assert_eq!(table.conditions("Bear"), ["Terrified 1"], "two successes take off two");
}

#[test]
fn a_mob_meets_terror_with_one_more_die_for_each_five_figures() {
    cites!("acid.terrified");
    for (figures, willpower, dice) in [(4, 1, "1"), (9, 2, "1*3"), (20, 0, "1*4 (1 1)")] {
        let mob = format!("foes.Gnolls = {{ mob = {figures}, willpower = {willpower} }}");
        with("'waking-nightmares', 'shared-nightmares'", &mob).play(&format!(
            "Vesh: waking nightmares Gnolls; Vesh: 7 7; Gnolls: {dice}; Gnolls: {dice}"
        ));
    }
}

#[test]
fn nightmares_spare_shadow_and_strike_a_mob_only_when_shared() {
    cites!("acid.waking-nightmares", "acid.terrified");
    covers!("acid.shared-nightmares");
    let foes = format!("{RATS}foes.Shade = {{ nature = 'shadow' }}");
    let table = with("'waking-nightmares'", &foes);
    assert!(!table.may("waking nightmares Rats") && !table.may("waking nightmares Shade"));
    let mut table = with("'waking-nightmares', 'shared-nightmares'", &foes);
    table.play("Vesh: waking nightmares Rats; Vesh: 7 7; Rats: 1 1; Rats: 1 1");
    assert_eq!(table.conditions("Rats"), ["Terrified 1"]);
}

#[test]
fn the_terrified_run_their_speed_and_at_the_edge_a_foe_is_gone_but_a_hero_stops() {
    cites!("acid.terrified");
    let lane = "map = '########### #VB........ ###########'";
    let mut table = with("'waking-nightmares'", &format!("{lane}\n{BEAR}"));
    table.play("Vesh: waking nightmares Bear; Vesh: 7 7; Bear: 1 1; Vesh: end turn; Bear: 1 1");
    table.shows("########### #V....B.... ###########");
    assert_eq!(table.play("Vesh: skip").status("Bear"), Status::Fled);

    let mut table = Table::acid(
        "map = 'WO..'
        first = 'foes'
        heroes.Oba = { willpower = 1 }
        foes.Wizard = { dark = 1, powers = ['waking-nightmares'] }",
    );
    table.play("Wizard: waking nightmares Oba; Wizard: 7; Oba: 1; Wizard: end turn; Oba: 1");
    table.shows("W..O");
}

const SLAUGHTER: &str = "Vesh: cleave Rats; Vesh: 7 7 7; Rats: 1 1 1";

fn necromancer(keys: &str) -> Table {
    with("'cleave', 'call-back-the-dead'", &format!("rules.morale = false\n{RATS}{keys}"))
}

#[test]
fn each_success_raises_one_corpse_once_and_servants_first_act_next_round() {
    cites!("acid.cleave", "acid.call-back-the-dead");
    let mut table = necromancer("");
    assert_eq!(table.refusal("call back the dead"), "No dead figure is in range");
    assert_eq!(table.play(SLAUGHTER).figures("Rats"), [3]);
    table.play("Rats: skip; Vesh: call back the dead; Vesh: 7 7; Rats: skip");
    assert_eq!((table.figures("servants"), table.supply("Vesh", "Willpower")), (vec![2], 2));
    assert_eq!(table.fighter("servants").card.commander, Some(table.id("Vesh")));
    // One corpse is left, and the servant that it becomes rolls nothing yet.
    table.play("Vesh: call back the dead; Vesh: 7 7; servants: attack Rats; servants: 1*4");
    assert_eq!(table.figures("servants"), [3]);
    table.play("Rats: skip; Vesh: skip; servants: attack Rats; servants: 1*6");
}

#[test]
fn servants_roll_no_morale_leave_no_corpse_and_crumble_with_their_caster() {
    cites!("acid.call-back-the-dead");
    let mut table = with(
        "'cleave', 'call-back-the-dead'",
        "foes.Rats = { mob = 6, fierce = 1, health = 1, fearless = true }",
    );
    table.play("Vesh: cleave Rats; Vesh: 7 7 1; Rats: 1 1; Rats: skip");
    table.play("Vesh: call back the dead; Vesh: 7 7");
    table.play("Rats: attack Vesh's servants; Rats: 7 7 7 1; servants: 8 8 8");
    assert_eq!((table.figures("servants"), table.turn()), (vec![1], "Vesh".into()));
    assert!(!table.may("call back the dead"));
    table.edit("Vesh", json!({ "health": 1 }));
    table.play("Vesh: skip; servants: skip; Rats: attack Vesh; Rats: 7 1 1 1; Vesh: 1");
    assert_eq!((table.status("servants"), table.ending()), (Status::Dead, Some(Ending::Foes)));
    assert_eq!(table.fight.aftermath().len(), 1);
}

#[test]
fn the_dead_rise_where_they_fell_if_that_is_within_five_inches() {
    cites!("acid.call-back-the-dead");
    let mut table = necromancer("map = '....VRRRRRR'");
    table.play(SLAUGHTER).play("Vesh: move to 0,0; Rats: skip");
    table.play("Vesh: call back the dead; Vesh: 7 7").shows("V....V..RRR");
}

#[test]
fn the_corpse_fewest_squares_away_rises_first() {
    cites!("acid.call-back-the-dead");
    let mut table = Table::acid(
        "map = 'V...R ..... ..... ...R. K...B'
        rules.morale = false
        heroes.Krag = { mob = 1, fierce = 2, weapons = ['bow'] }
        heroes.Vesh = { dark = 2, powers = ['call-back-the-dead'] }
        foes.Rats = { mob = 2, health = 1 }
        foes.Bear = {}",
    );
    table.play("Krag: attack Rats; Krag: 7 7; Rats: 1 1; Krag: end turn");
    table.play("Vesh: call back the dead; Vesh: 7 1");
    assert_eq!(json!(table.fighter("servants").squares), json!([[3, 3]]));
}

#[test]
fn frenzy_adds_two_dice_and_two_to_defense_until_the_next_turn() {
    cites!("acid.frenzy");
    covers!("acid.reckless");
    let mut table = with("'frenzy'", BEAR);
    table.play("Vesh: frenzy Bear; Vesh: 1*5; Bear: attack Vesh; Bear: 7 7; Vesh: 8 9");
    assert_eq!((table.life("Vesh"), table.stat("Vesh", "Defense")), (5, "6".into()));
}

#[test]
fn a_toppled_creature_loses_its_next_move_or_without_a_map_a_die() {
    cites!("acid.hamstring", "acid.topple");
    let cut = "Vesh: hamstring Bear; Vesh: 7 1 1";
    let mut table = with("'hamstring'", &format!("map = 'VB.'\n{BEAR}"));
    assert!(table.play(&format!("{cut}; Bear: 9; Vesh: end turn")).may("move"));
    assert!(!table.play(&format!("Bear: skip; {cut}; Bear: 1; Vesh: end turn")).may("move"));
    assert!(table.play("Bear: attack Vesh; Bear: 1 1; Vesh: skip").may("move"));

    with("'hamstring'", BEAR).play(&format!(
        "{cut}; Bear: 1; Bear: attack Vesh; Bear: 1
        Vesh: skip; Bear: attack Vesh; Bear: 1 1"
    ));
}

#[test]
fn a_killing_blow_buys_three_dice_with_one_willpower() {
    cites!("acid.killing-blow");
    let mut table = with("'killing-blow'", BEAR);
    table.play("Vesh: killing blow Bear; Vesh: 7*6; Bear: 1*6");
    assert_eq!((table.life("Bear"), table.supply("Vesh", "Willpower")), (3, 3));
}

#[test]
fn each_success_of_a_rally_brings_back_a_runaway_and_none_of_the_dead() {
    cites!("acid.rally");
    let mut table = with(
        "'rally'",
        "heroes.Warriors = { mob = 8, health = 1 }
        foes.Gnolls = { mob = 3, fierce = 1 }",
    );
    assert!(!table.may("rally Warriors"));
    table.play(
        "Vesh: skip; Warriors: skip; Gnolls: attack Warriors; Gnolls: 7*3; Warriors: 1*3
        Warriors: 1*3",
    );
    for figures in [4, 5] {
        table.play("Vesh: rally Warriors; Vesh: 7 7; Warriors: skip; Gnolls: skip");
        assert_eq!(table.figures("Warriors"), [figures]);
    }
}

#[test]
fn a_war_chant_adds_its_successes_to_an_allys_next_attack_only() {
    cites!("acid.war-chant", "acid.inspire");
    let mut table = with("'war-chant'", &format!("heroes.Krag = {{ fierce = 1 }}\n{BEAR}"));
    table.play("Vesh: war chant Krag; Vesh: 7 7 7 1; Krag: skip; Bear: skip");
    assert!(!table.may("war chant Krag"));
    table.play("Vesh: skip; Krag: attack Bear; Krag: 1*4; Bear: skip");
    let line = "Krag attacks Bear with Fierce: d10 d10 d10 d10 → 1 1 1 1, no successes";
    table.logged("acid.attack", line);
    table.play("Vesh: skip; Krag: attack Bear; Krag: 1");
}

#[test]
fn a_blood_howl_forces_morale_dice_at_once_even_with_morale_switched_off() {
    cites!("acid.blood-howl");
    covers!("acid.rout");
    let dead = "foes.Dead = { mob = 2, fearless = true }";
    let mut table = with("'blood-howl'", &format!("rules.morale = false\n{RATS}{BEAR}{dead}"));
    assert!(!table.may("blood howl Bear") && !table.may("blood howl Dead"));
    table.play("Vesh: blood howl Rats; Vesh: 7 7 7 1; Rats: 1 5 6");
    assert_eq!((table.figures("Rats"), table.supply("Vesh", "Willpower")), (vec![4], 3));

    let led =
        "foes.Chief = { presence = 5 }\nfoes.Guards = { mob = 2, morale = 5, commander = 'Chief' }";
    let refusal = with("'blood-howl'", led).refusal("blood howl Guards");
    assert_eq!(refusal, "Guards: too steady for any roll to sway");
}

#[test]
fn herb_lore_heals_to_full_health_at_most_and_stands_the_downed_up() {
    cites!("acid.herb-lore", "acid.heal");
    covers!("fallen");
    let mut table = with("'herb-lore'", &format!("heroes.Krag = {{ wounds = 4 }}\n{BEAR}"));
    assert_eq!(table.status("Krag"), Status::Down);
    assert_eq!(table.play("Vesh: herb lore Krag; Vesh: 7 7 1").life("Krag"), 2);
    table.play("Krag: skip; Bear: skip; Vesh: herb lore Krag; Vesh: 7 7 7");
    assert_eq!((table.life("Krag"), table.supply("Vesh", "Willpower")), (4, 2));
}

fn under(beast: &str, keys: &str) -> Table {
    Table::acid(&format!(
        "first = 'foes'\nrules.morale = false\nfoes.Beast = {{ use = '{beast}' }}\n{keys}"
    ))
}

#[test]
fn five_trampled_warriors_with_three_successes_take_14_and_the_excess_is_lost() {
    cites!("acid.trample", "acid.reaction-check");
    let trample = "Beast: trample Warriors; Warriors: 7 8 9 1 1";
    let mut table = under("wooly-walker", "heroes.Warriors = { use = 'tribal-warrior', mob = 9 }");
    table.play(trample);
    table.logged(
        "acid.reaction-check",
        "Warriors fall 7 successes short, for 14 damage to those who rolled",
    );
    assert_eq!((table.figures("Warriors"), table.life("Warriors")), (vec![4], 2));

    let mut table = under("wooly-walker", "heroes.Warriors = { mob = 5, primal = 1, health = 3 }");
    table.play(trample);
    assert_eq!((table.figures("Warriors"), table.life("Warriors")), (vec![1], 1));
}

#[test]
fn on_a_map_only_adjacent_figures_are_trampled() {
    cites!("acid.trample", "acid.reaction-check");
    let mut table = under(
        "wooly-walker",
        "map = 'BBBWW BBB.W BBBW.'\nheroes.Warriors = { use = 'tribal-warrior', mob = 4 }",
    );
    table.play("Beast: trample Warriors; Warriors: 1 1").shows("BBB.W BBB.W BBB..");
}

#[test]
fn a_tail_sweep_is_a_fierce_check_within_two_inches() {
    cites!("acid.tail-sweep");
    let mut table = under(
        "club-tail",
        "map = 'BBWWW BB...'\nheroes.Warriors = { mob = 3, fierce = 2, health = 2 }",
    );
    table.play("Beast: tail sweep Warriors; Warriors: 7 1 1 1").shows("BB.WW BB...");
}

#[test]
fn acid_spray_is_a_primal_check_within_four_inches() {
    cites!("acid.acid-spray", "acid.reaction-check");
    let keys = "map = 'B...OK'\nheroes.Oba = { primal = 2 }\nheroes.Krag = {}";
    for (faces, health) in [("7 7", 4), ("7 1", 4), ("6 6", 2)] {
        let mut table = under("acid-toad", keys);
        assert!(!table.may("acid spray Krag"));
        table.play(&format!("Beast: acid spray Oba; Oba: {faces}"));
        assert_eq!((table.life("Oba"), table.supply("Beast", "Willpower")), (health, 3));
    }
}

#[test]
fn a_hazard_that_misses_the_wounded_figure_leaves_that_wound_alone() {
    cites!("acid.reaction-check");
    covers!("acid.mob-wounds");
    let mut table = under(
        "acid-toad",
        "map = 'W....B.W'\nheroes.Warriors = { mob = 2, primal = 1, health = 2, wounds = 1 }",
    );
    table.play("Beast: acid spray Warriors; Warriors: 1").shows("W....B..");
    assert_eq!(table.life("Warriors"), 1);
}

#[test]
fn a_caster_has_200_servants_at_most() {
    cites!("acid.call-back-the-dead");
    let mut table = necromancer("");
    table.play(SLAUGHTER).play("Rats: skip; Vesh: call back the dead; Vesh: 7 1; Rats: skip");
    table.edit("servants", json!({ "figures": [199] }));
    assert_eq!(table.play("Vesh: call back the dead; Vesh: 7 7").figures("servants"), [200]);
    table.edit("Vesh", json!({ "willpower": 4 })).play("servants: skip; Rats: skip");
    assert_eq!(table.refusal("call back the dead"), "This fight has no room for more");
}
