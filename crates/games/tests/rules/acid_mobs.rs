//! Acid Age: mobs, their commanders and their morale.

use fracas_engine::{Ending, Status};
use fracas_testing::{cites, covers};
use serde_json::json;

use crate::table::Table;

const WARRIORS: &str = "heroes.Warriors = { mob = 10, fierce = 1, weapons = ['spear'] }\n";
const GNOLLS: &str = "foes.Gnolls = { mob = 6, fierce = 2, health = 3, morale = 5 }\n";

fn battle(keys: &str) -> Table {
    Table::acid(&format!("{WARRIORS}{GNOLLS}{keys}"))
}

/// The ten warriors deal just so much.
fn deal(damage: u32) -> String {
    format!("Warriors: attack Gnolls; Warriors: 7*{damage} 1*{}; Gnolls: 1*{damage}", 10 - damage)
}

#[test]
fn nine_damage_kills_three_gnolls_and_the_rest_roll_their_summed_fierce() {
    cites!("acid.mob-attack", "acid.carry-over");
    let mut table = battle("rules.morale = false");
    table.play(&deal(9)).logged("acid.carry-over", "Gnolls lose 3 figures, with 3 left");
    assert_eq!((table.figures("Gnolls"), table.life("Gnolls")), (vec![3], 3));
    table.play("Gnolls: attack Warriors; Gnolls: 1*6");
}

#[test]
fn weapon_dice_are_a_switch_and_a_mob_with_no_dots_rolls_one_pair() {
    cites!("acid.mob-attack", "acid.no-dots");
    battle("rules.mob-weapon-dice = true").play("Warriors: attack Gnolls; Warriors: 1*30");
    Table::acid(&format!("heroes.Children = {{ mob = 9 }}\n{GNOLLS}"))
        .play("Children: attack Gnolls; Children: (1 1)");
}

#[test]
fn a_single_creature_kills_one_figure_but_a_mob_of_one_carries_over() {
    cites!("acid.lone-attacker");
    for (keys, switch, left) in
        [("", "", 5), (", mob = 1", "", 2), ("", "rules.lone-carry-over = true", 2)]
    {
        let mut table = Table::acid(&format!(
            "{switch}
            heroes.Krag = {{ fierce = 4{keys} }}
            foes.Rats = {{ mob = 6, health = 1 }}"
        ));
        assert_eq!(table.play("Krag: attack Rats; Krag: 7*4; Rats: 1*4").figures("Rats"), [left]);
    }
}

#[test]
fn a_wound_stays_for_next_time_unless_it_is_dropped() {
    covers!("acid.mob-wounds");
    for (switch, health, left) in [("", 1, 4), ("rules.mob-wounds = 'dropped'", 3, 5)] {
        let mut table = battle(&format!("rules.morale = false\n{switch}"));
        assert_eq!(table.play(&deal(5)).life("Gnolls"), health);
        assert_eq!(table.play("Gnolls: skip").play(&deal(1)).figures("Gnolls"), [left]);
    }
}

#[test]
fn kinds_fall_in_listed_order_and_the_first_left_gives_defense_and_morale() {
    covers!("acid.mixed-mob");
    let mut table = Table::acid(&format!(
        "{WARRIORS}
        [foes.Gnolls]
        fierce = 2
        health = 3
        mob = [
            {{ figures = 2, health = 1, defense = 4, morale = 9, speed = 3 }},
            {{ figures = 3, fierce = 1, defense = 8, morale = 2, speed = 6 }},
        ]"
    ));
    assert_eq!(table.stat("Gnolls", "Speed"), "3");
    table.play("Warriors: attack Gnolls; Warriors: 7*7 1*3; Gnolls: 4*6 5");
    assert_eq!((table.figures("Gnolls"), table.life("Gnolls")), (vec![0, 2], 2));
    assert_eq!([table.stat("Gnolls", "Defense"), table.stat("Gnolls", "Speed")], ["8", "6"]);
    table.play("Gnolls: attack Warriors; Gnolls: 1 1; Gnolls: 3 3 2");
    assert_eq!(table.figures("Gnolls"), [0, 1]);
}

#[test]
fn frontage_limits_a_mob_to_its_first_figures_but_only_without_a_map() {
    covers!("acid.frontage");
    let mob = "heroes.Warriors = { frontage = 3, mob = [{ figures = 2, fierce = 3 }, \
        { figures = 2, fierce = 1 }] }\nfoes.Bear = {}";
    Table::acid(mob).play("Warriors: attack Bear; Warriors: 1*7");
    Table::acid(&format!("map = 'WW WB W.'\n{mob}")).play("Warriors: attack Bear; Warriors: 1*8");
}

#[test]
fn morale_is_a_die_for_each_dead_figure_against_morale_less_the_commanders_presence() {
    cites!("acid.morale");
    covers!("acid.command");
    let led = || {
        Table::acid(&format!(
            "{WARRIORS}
            foes.Chief = {{ presence = 2 }}
            [foes.Gnolls]
            mob = [{{ figures = 5 }}, {{ figures = 1 }}]
            health = 3
            morale = 5
            commander = 'Chief'"
        ))
    };
    let mut table = led();
    table.play(&deal(9)).play("Chief: skip; Gnolls: skip; Gnolls: 3 4 5");
    assert_eq!(table.figures("Gnolls"), [2, 0], "the last on the list runs");
    table.play("Warriors: skip; Chief: skip; Gnolls: skip");
    assert_eq!(table.figures("Gnolls"), [2, 0], "and runaways cause no further roll");

    let mut table = led();
    assert_eq!(table.fighter("Gnolls").card.commander, Some(table.id("Chief")));
    table.play(&deal(9)).play("Chief: leave; Gnolls: skip; Gnolls: 6 4 5");
    assert_eq!(table.figures("Gnolls"), [1, 0]);
    assert_eq!(table.fighter("Gnolls").card.commander, None);
}

#[test]
fn mobs_roll_morale_in_listed_order_and_the_first_to_empty_loses() {
    cites!("acid.morale", "ending");
    let mut table = Table::acid(
        "first = 'foes'
        heroes.Warriors = { mob = 2, fierce = 1, health = 1 }
        foes.Gnolls = { mob = 2, fierce = 1, health = 1 }",
    );
    table.play(
        "Gnolls: attack Warriors; Gnolls: 7 1; Warriors: 1
        Warriors: attack Gnolls; Warriors: 7; Gnolls: 1
        Warriors: 6",
    );
    assert_eq!((table.status("Warriors"), table.ending()), (Status::Fled, Some(Ending::Foes)));
}

#[test]
fn a_character_commands_five_figures_a_dot_over_all_their_mobs() {
    covers!("acid.command");
    for (switch, slingers, led) in
        [("", 4, true), ("", 5, false), ("rules.command-per-dot = 6", 6, true)]
    {
        let table = Table::acid(&format!(
            "{switch}
            heroes.Oba = {{ presence = 2 }}
            heroes.Warriors = {{ mob = 6, commander = 'Oba' }}
            heroes.Slingers = {{ mob = {slingers}, commander = 'Oba' }}
            {GNOLLS}"
        ));
        assert!(table.fighter("Warriors").card.commander.is_some());
        assert_eq!(table.fighter("Slingers").card.commander.is_some(), led);
        assert_eq!(table.fight.encounter().warnings().is_empty(), led);
    }
}

#[test]
fn an_adjacent_dark_servant_worsens_morale_by_one() {
    covers!("acid.dread");
    for (map, left) in [("map = 'KGGGS.'", 1), ("map = 'KGGG.S'", 2), ("", 2)] {
        let mut table = Table::acid(&format!(
            "{map}
            heroes.Krag = {{ fierce = 1 }}
            heroes.Servant = {{ use = 'dark-servant' }}
            foes.Gnolls = {{ mob = 3, health = 1, morale = 5 }}"
        ));
        table.play("Krag: attack Gnolls; Krag: 7; Gnolls: 1");
        table.play(if map.is_empty() { "" } else { "Krag: end turn" });
        assert_eq!(table.play("Servant: skip; Gnolls: skip; Gnolls: 6").figures("Gnolls"), [left]);
    }
}

#[test]
fn on_a_map_only_figures_in_range_roll_and_one_order_brings_up_the_rest() {
    cites!("acid.mob-attack", "acid.formation");
    let mut table = Table::acid(
        "map = '''
            W..W..
            W...B.
            W..W..'''
        heroes.Warriors = { mob = 5, fierce = 1 }
        foes.Bear = {}",
    );
    assert_eq!(json!(table.offer("attack Bear").in_range), json!([[3, 0], [3, 2]]));
    table.play("Warriors: attack Bear; Warriors: 1 1; Warriors: advance Bear; Bear: skip");
    table.play("Warriors: attack Bear; Warriors: 1*5");
}

#[test]
fn a_mob_sent_to_a_square_keeps_together_within_its_speed() {
    cites!("acid.formation");
    let mut table = Table::acid(
        "map = 'WWW.......B'
        heroes.Warriors = { mob = 3, speed = 4 }
        foes.Bear = {}",
    );
    table.play("Warriors: move to 6,0").shows("....WWW...B");
}

#[test]
fn the_wounded_figure_falls_first_and_then_those_nearest_the_attacker() {
    covers!("acid.formation", "acid.mob-wounds");
    let mut table = Table::acid(
        "map = 'KGGGGW'
        rules.morale = false
        heroes.Krag = { fierce = 1 }
        heroes.Warriors = { mob = 1, fierce = 3 }
        foes.Gnolls = { mob = 4, health = 2 }",
    );
    table.play("Krag: attack Gnolls; Krag: 7; Gnolls: 1; Krag: end turn");
    table.play("Warriors: attack Gnolls; Warriors: 7 7 7; Gnolls: 1 1 1").shows("K.GG.W");
}

#[test]
fn the_figure_nearest_any_of_an_attacking_mob_falls_first() {
    covers!("acid.formation");
    let mut table = Table::acid(
        "map = 'SS..T... ........ ........ ........ ....S.T.'
        heroes.Slingers = { mob = 3, fierce = 1, weapons = ['sling'] }
        foes.Thralls = { mob = 2, health = 1 }",
    );
    table.play("Slingers: attack Thralls; Slingers: 7 1 1; Thralls: 1");
    table.shows("SS..T... ........ ........ ........ ....S...");
}

#[test]
fn a_mob_over_the_limit_is_told_how_to_split() {
    covers!("acid.command");
    let help = |first: u32| {
        let table = Table::acid(&format!(
            "heroes.Oba = {{ presence = 2 }}
            heroes.Slingers = {{ mob = {first}, commander = 'Oba' }}
            heroes.Warriors = {{ mob = 7, commander = 'Oba' }}
            {GNOLLS}"
        ));
        table.fight.encounter().warnings()[0].help.clone()
    };
    assert!(help(4).starts_with("split it into a mob of 6 under Oba and a mob of 1 with no"));
    assert!(!help(10).contains("split"), "there is room for none of it");
}
