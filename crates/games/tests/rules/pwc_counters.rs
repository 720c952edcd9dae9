//! PWC: the eight counter-actions.

use fracas_engine::Status;
use fracas_testing::{cites, covers};
use serde_json::json;

use crate::table::Table;

/// Tarn, with a sword or a bow, against Brute and anyone else who is drawn.
fn holding(weapon: &str, map: &str) -> Table {
    let extra = |mark, line| if map.contains(mark) { line } else { "" };
    Table::pwc(&format!(
        "map = '{map}'
        first = 'foes'
        heroes.Tarn = {{ power = 'd8', weapons = ['{weapon}'] }}
        {}
        foes.Brute = {{}}
        {}",
        extra('M', "heroes.Mira = {}"),
        extra('C', "foes.Crow = {}"),
    ))
}

fn charged(weapon: &str) -> Table {
    let mut table = holding(weapon, "B.......T.....");
    table.play("Brute: charge Tarn");
    table
}

#[test]
fn a_flurry_rush_punishes_a_clean_miss_and_cancels_nothing() {
    cites!("pwc.flurry-rush");
    for (dice, hearts) in [
        ("Brute: d6 3; Tarn: d8 4", (3, 2)),
        ("Brute: d6 3; Tarn: d8 3", (3, 3)),
        ("Brute: d6 4", (2, 3)),
    ] {
        let mut table = holding("sword", "BT");
        table.play(&format!("Brute: attack Tarn; Tarn: flurry rush; {dice}"));
        assert_eq!((table.life("Tarn"), table.life("Brute")), hearts, "{dice}");
    }
}

#[test]
fn a_flurry_rush_needs_melee_on_both_sides_even_without_a_map() {
    covers!("pwc.flurry-rush", "in-hand");
    let mut table = Table::pwc("heroes.Mira = { weapons = ['bow'] }\nfoes.Brute = {}");
    table.play("Mira: attack Brute");
    assert_eq!(table.refusal("flurry rush"), "It only answers an attack in melee");
    table.play("Brute: defend; Mira: d6 1; Brute: attack Mira");
    assert_eq!(table.refusal("flurry rush"), "It needs a melee weapon in hand");
}

#[test]
fn the_answers_to_a_charge_depend_on_the_weapon_and_on_other_enemies() {
    covers!("pwc.counter-actions", "pwc.defend");
    assert_eq!(charged("sword").actions(), ["Counter charge", "Fall back", "Stand and receive"]);
    assert_eq!(charged("bow").actions(), ["Fall back", "Stand and receive", "Stand and shoot"]);
    let mut table = holding("sword", "B...TC... .........");
    assert_eq!(table.play("Brute: charge Tarn").actions(), ["Stand and receive"]);
}

#[test]
fn with_nothing_ready_a_charge_meets_a_d4_and_keeps_its_extra_die() {
    cites!("pwc.charge", "pwc.last-defence");
    covers!("pwc.defend");
    let mut table = holding("sword", "B...T");
    table.edit("Tarn", json!({ "exhausted": ["power", "wisdom", "courage"] }));
    table.play("Brute: charge Tarn; Brute: d6 4 4; Tarn: d4 4").shows("...BT");
    assert_eq!(table.life("Tarn"), 2);
}

#[test]
fn standing_and_receiving_defends_and_takes_away_the_charge_die() {
    cites!("pwc.stand-and-receive");
    for (face, hearts) in [(4, 3), (3, 2)] {
        let mut table = charged("sword");
        table.play(&format!("Tarn: stand and receive; Brute: d6 6; Tarn: d8 {face}"));
        table.shows(".......BT.....");
        assert_eq!(table.life("Tarn"), hearts);
    }
}

#[test]
fn falling_back_leaves_the_charger_nothing_to_hit_or_else_no_defence() {
    cites!("pwc.fall-back");
    covers!("pwc.opportunity-attack");
    let mut table = charged("sword");
    table.reaches("fall back", "B...**..T****.");
    table.play("Tarn: fall back to 11,0; Tarn: d8 4").shows(".......B...T..");
    assert_eq!((table.life("Tarn"), table.turn().as_str()), (3, "Tarn"));

    let mut table = charged("sword");
    table.play("Tarn: fall back to 11,0; Tarn: d8 3; Brute: d6 4").shows(".......BT.....");
    assert_eq!(table.life("Tarn"), 2);
}

#[test]
fn a_shot_that_hurts_stops_a_charge_short_and_one_that_misses_leaves_no_defence() {
    cites!("pwc.stand-and-shoot");
    let mut table = charged("bow");
    table.play("Tarn: stand and shoot; Tarn: d8 4").shows("......B.T.....");
    assert_eq!((table.life("Tarn"), table.life("Brute")), (3, 2));

    let mut table = charged("bow");
    table.play("Tarn: stand and shoot; Tarn: d8 3; Brute: d6 4 4").shows(".......BT.....");
    assert_eq!((table.life("Tarn"), table.life("Brute")), (1, 3));
}

#[test]
fn a_counter_charge_meets_in_the_middle_and_the_difference_lands() {
    cites!("pwc.counter-charge");
    for (virtue, charger, other, hearts) in [
        ("wisdom", "4 4", "d6 1 1", (1, 3)),
        ("wisdom", "4 1", "d6 4 4", (3, 2)),
        ("wisdom", "1 1", "d6 1 1", (3, 3)),
        ("wisdom", "4 4", "d6 4 4", (2, 3)),
        ("power", "4 1", "d8 4 1", (3, 2)),
    ] {
        let mut table = charged("sword");
        table.play(&format!("Tarn: counter charge {virtue}; Brute: d6 {charger}; Tarn: {other}"));
        table.shows("...BT.........");
        assert_eq!((table.life("Tarn"), table.life("Brute")), hearts, "{charger}, {other}");
    }
}

#[test]
fn a_counter_charge_goes_no_further_than_speed() {
    cites!("pwc.counter-charge");
    for (speed, map, met) in [
        (0, "T.......B", ".......TB"),
        (2, "T.......B", ".....TB.."),
        (2, "T......,B", "......TB."),
    ] {
        let mut table = Table::pwc(&format!(
            "map = '{map}'\nheroes.Tarn = {{}}\nfoes.Brute = {{ speed = {speed} }}"
        ));
        table.play("Tarn: charge Brute; Brute: counter charge; Tarn: d6 1 1; Brute: d6 1 1");
        table.shows(met);
        table.logged("pwc.damage", "Brute misses");
    }
}

#[test]
fn an_answer_that_could_do_nothing_is_refused() {
    covers!("pwc.pursue", "pwc.counter-actions");
    let beside = |brute: &str| {
        Table::pwc(&format!("map = 'BT..'\nheroes.Tarn = {{}}\nfoes.Brute = {{ {brute} }}"))
    };
    let leaves = "Tarn: move to 3,0";
    assert_eq!(beside("speed = 0").play(leaves).actions(), ["Opportunity attack", "Pass"]);
    assert!(beside("speed = 0").play("Tarn: flee").may("pursue"), "it cancels a success");
    let banner = "weapons = [{ name = 'Banner', damage = 0 }]";
    assert_eq!(beside(banner).play(leaves).actions(), ["Pass", "Pursue"]);
}

#[test]
fn opportunity_attacks_are_declared_in_listed_order_and_made_in_the_order_of_the_path() {
    covers!("pwc.counter-actions");
    holding("sword", "~~M~T~~~ B.......").play(
        "Brute: sprint to 7,1; Tarn: opportunity attack; Mira: opportunity attack
        Brute: defend; Mira: d6 1; Tarn: d8 1",
    );
}

#[test]
fn an_opportunity_attack_is_one_die_met_only_by_defend_and_stops_nobody_left_standing() {
    cites!("pwc.opportunity-attack");
    covers!("pwc.counter-actions");
    let mut table = holding("sword", "TB....");
    table.play("Brute: move power to 4,0; Tarn: opportunity attack");
    assert_eq!(table.actions(), ["Defend"]);
    table.play("Brute: defend; Tarn: d8 5; Brute: d6 1").shows("T...B.");
    let line = "Tarn makes an opportunity attack on Brute with Power: d8 → 5, one success";
    table.logged("pwc.opportunity-attack", line);
    assert_eq!(table.life("Brute"), 2);
}

#[test]
fn entering_reach_or_moving_within_it_prompts_nobody() {
    covers!("pwc.opportunity-attack");
    for (map, to) in [("T..B ....", "1,0"), ("TB.. ....", "0,1")] {
        let mut table = holding("sword", map);
        assert_eq!(table.play(&format!("Brute: move to {to}")).turn(), "Tarn");
    }
}

#[test]
fn reach_left_in_the_middle_of_a_path_provokes_and_a_felled_mover_stops_there() {
    cites!("pwc.opportunity-attack");
    covers!("pwc.counter-actions");
    let mut table = holding("sword", "~~B~~~~~ T....... ~~~~~~~M");
    table.edit("Tarn", json!({ "hearts": 1 }));
    table.play(
        "Brute: skip; Tarn: sprint to 6,1; Brute: opportunity attack; Tarn: defend
        Brute: d6 4; Tarn: d6 1",
    );
    assert_eq!(json!(table.fighter("Tarn").lying), json!([[3, 1]]));
}

#[test]
fn everyone_left_behind_declares_in_listed_order_before_any_roll_and_passing_is_free() {
    covers!("pwc.counter-actions");
    let mut table = holding("sword", "M.... TB...");
    table.play("Brute: move to 4,1; Tarn: opportunity attack; Mira: pass");
    table.play("Brute: defend; Tarn: d8 1");
    assert!(table.exhausted("Mira").is_empty());
}

#[test]
fn an_archer_can_pursue_but_not_strike_at_someone_leaving() {
    covers!("pwc.opportunity-attack", "pwc.pursue");
    let mut table = holding("bow", "TB....");
    assert_eq!(table.play("Brute: move to 4,0").actions(), ["Pass", "Pursue"]);
}

#[test]
fn a_pursuer_follows_a_move_on_a_success() {
    cites!("pwc.pursue");
    for (face, board) in [(4, "....TB."), (3, "T....B.")] {
        let mut table = holding("sword", "TB.....");
        table.play(&format!("Brute: move to 5,0; Tarn: pursue; Tarn: d8 {face}")).shows(board);
    }
}

#[test]
fn each_pursuer_cancels_one_success_of_a_flight() {
    cites!("pwc.pursue", "pwc.flee");
    let mut table = holding("sword", "TBM");
    let chase = "Brute: flee; Tarn: pursue; Mira: pursue";
    table.play(&format!("{chase}; Brute: d6 6; Tarn: d8 1; Mira: d6 4; Tarn: skip; Mira: skip"));
    assert_eq!(table.status("Brute"), Status::Standing);
    table.play(&format!("{chase}; Brute: d6 6 6; Tarn: d8 4; Mira: d6 3"));
    assert_eq!(table.status("Brute"), Status::Fled);
}

#[test]
fn an_opportunity_attack_comes_before_a_flight() {
    cites!("pwc.opportunity-attack");
    covers!("pwc.flee");
    let mut table = holding("sword", "TB");
    table.edit("Brute", json!({ "hearts": 1 }));
    table.play("Brute: flee; Tarn: opportunity attack; Brute: defend; Tarn: d8 4; Brute: d6 1");
    assert_eq!(table.status("Brute"), Status::Dead);
}

#[test]
fn one_legal_answer_needs_no_prompt() {
    covers!("pwc.counter-actions");
    let mut table = holding("bow", "TB....");
    table.edit("Tarn", json!({ "exhausted": ["power", "courage"] }));
    table.play("Brute: attack Tarn; Brute: d6 4; Tarn: d6 4");

    let mut table = holding("sword", "TB....");
    table.edit("Tarn", json!({ "surprised": true }));
    assert_eq!(table.play("Brute: move to 4,0").turn(), "Brute", "Tarn could only pass");
}

#[test]
fn a_charge_past_another_enemy_provokes_it_and_ends_if_the_charger_is_felled() {
    cites!("pwc.charge");
    covers!("pwc.counter-actions");
    let run = "Brute: charge Tarn; Mira: opportunity attack; Tarn: stand and receive
        Brute: defend; Mira: d6 4; Brute: d6 1";
    let map = "~~M~~~~ B.....T";
    holding("sword", map).play(&format!("{run}; Brute: d6 1")).shows("~~M~~~~ .....BT");
    let mut table = holding("sword", map);
    table.edit("Brute", json!({ "hearts": 1 })).play(run).shows("~~M~~~~ ......T");
}
