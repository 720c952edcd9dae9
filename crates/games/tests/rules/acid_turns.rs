//! Acid Age: initiative, and what can be done with a turn.

use fracas_engine::Status;
use fracas_engine::fight::{Audience, Dice};
use fracas_games::AnyFight;
use fracas_testing::{cites, covers};

use crate::table::{Table, encounter};

#[test]
fn successes_then_presence_set_the_order_and_commanded_mobs_follow_their_commander() {
    cites!("acid.initiative", "acid.no-dots");
    let mut table = Table::open(
        "game = 'acid-age'",
        "heroes.Slingers = { mob = 2, commander = 'Oba' }
        heroes.Krag = {}
        heroes.Oba = { presence = 2 }
        heroes.Warriors = { mob = 2, commander = 'Oba' }
        foes.Gnolls = { mob = [{ figures = 2, presence = 1 }, { figures = 2, presence = 5 }] }
        foes.Wizard = { presence = 3 }",
    );
    table.play("Krag: (7 7); Oba: 7 1; Gnolls: 9; Wizard: 1 2 3");
    assert_eq!(table.order(), ["Oba", "Slingers", "Warriors", "Gnolls", "Krag", "Wizard"]);
}

#[test]
fn a_full_tie_goes_to_a_roll_off_and_never_by_name() {
    cites!("acid.initiative");
    let twins = encounter("game = 'acid-age'\nheroes = [{ name = 'A' }]\nfoes = [{ name = 'B' }]");
    let mut first_listed_leads = 0;
    for seed in 0..200 {
        let mut table = Table { fight: AnyFight::start(twins.clone(), seed, Dice::ByHand) };
        table.play("A: (1 1); B: (1 1)");
        let mut log = table.fight.log(Audience::Gm);
        let (_, settled) = log.rfind(|(_, line)| line.text.contains("settles the tie")).unwrap();
        let numbers = settled.text.split([' ', ',']).filter_map(|word| word.parse::<u8>().ok());
        let [a, b] = numbers.collect::<Vec<_>>()[..] else { panic!("{settled}") };
        assert!(a != b && table.turn() == if a > b { "A" } else { "B" }, "{settled}");
        first_listed_leads += u32::from(a > b);
    }
    // Four standard deviations either side of a half.
    assert!((72..=128).contains(&first_listed_leads), "{first_listed_leads}");
}

#[test]
fn with_a_side_named_first_the_order_is_strictly_as_listed() {
    covers!("acid.initiative", "sides");
    let table = Table::acid(
        "first = 'foes'
        heroes.Warriors = { mob = 2, commander = 'Oba' }
        heroes.Oba = { presence = 2 }
        foes.Wizard = {}
        foes.Gnolls = { mob = 2 }",
    );
    assert_eq!(table.order(), ["Wizard", "Gnolls", "Warriors", "Oba"]);
}

fn on(map: &str) -> Table {
    Table::acid(&format!(
        "map = '{map}'
        heroes.Oba = {{ fierce = 1, primal = 1, weapons = ['club', 'spear', 'bow'] }}
        foes.Raptor = {{}}"
    ))
}

#[test]
fn a_turn_is_one_unsplit_move_and_one_action_in_either_order() {
    cites!("acid.turn");
    let mut table = on("......O.R");
    table.reaches("move", ".*****O*R");
    table.play("Oba: move to 7,0");
    assert_eq!(table.refusal("move"), "This turn's move is spent");
    table.play("Oba: attack Raptor; Oba: 1 1; Raptor: skip; Oba: attack Raptor; Oba: 1 1");
    assert_eq!(table.refusal("attack Raptor"), "This turn's action is spent");
    assert_eq!(table.play("Oba: move to 2,0").turn(), "Raptor", "leaving provokes nothing");
    table.play("Raptor: skip; Oba: close in Raptor; Oba: 1 1").shows(".......OR");
}

#[test]
fn running_adds_half_speed_rounded_down() {
    covers!("acid.actions");
    let mut table = on("O.........R");
    table.play("Oba: move to 5,0").reaches("run", "...**O**..R");
    assert_eq!(table.play("Oba: run to 7,0").turn(), "Raptor");
}

#[test]
fn a_turn_with_nothing_done_is_logged() {
    on("OR").play("Oba: end turn").logged("acid.turn", "Oba waits");
}

#[test]
fn swapping_weapons_is_free_once_a_turn() {
    cites!("acid.actions");
    covers!("in-hand");
    let mut table = on("OR");
    assert_eq!(
        table.play("Oba: draw spear").refusal("draw bow"),
        "Weapons are swapped once a turn"
    );
    table.play("Oba: attack Raptor; Oba: 1 1 1; Oba: end turn; Raptor: skip; Oba: draw bow");
    let line = "Oba attacks Raptor with Fierce and Spear: d10 d10 d10 → 1 1 1, no successes";
    table.logged("acid.attack", line);
}

#[test]
fn a_defence_takes_2_off_until_the_next_turn_without_stacking_or_passing_1() {
    cites!("acid.actions");
    for (defense, defended) in [(7, 5), (2, 1)] {
        let mut table = Table::acid(&format!(
            "heroes.Oba = {{ defense = {defense} }}
            heroes.Krag = {{}}
            foes.Raptor = {{ fierce = 1 }}"
        ));
        table.play("Oba: defend Oba; Krag: defend Oba");
        assert_eq!(table.stat("Oba", "Defense"), defended.to_string());
        table.play(&format!("Raptor: attack Oba; Raptor: 7; Oba: {}; Oba: skip", defended + 1));
        assert_eq!((table.life("Oba"), table.stat("Oba", "Defense")), (4, defense.to_string()));
    }
}

#[test]
fn a_defence_that_could_lower_nothing_is_refused() {
    covers!("acid.actions");
    let may = |keys: &str, oba: &str| {
        Table::acid(&format!("{keys}\nheroes.Oba = {{ {oba} }}\nfoes.Raptor = {{}}"))
            .may("defend Oba")
    };
    assert!(!may("", "defense = 1") && !may("rules.defense-floor = 4", "defense = 4"));
    assert!(may("", "defense = 1, powers = ['frenzy']"));
}

#[test]
fn an_attack_that_deals_nothing_is_told_as_a_miss() {
    cites!("acid.attack");
    for dice in ["Oba: 1 1", "Oba: 7 1; Raptor: 10"] {
        let mut table = Table::acid("heroes.Oba = { fierce = 2 }\nfoes.Raptor = { defense = 9 }");
        table
            .play(&format!("Oba: attack Raptor; {dice}"))
            .logged("acid.attack", "Oba misses Raptor");
    }
}

#[test]
fn closing_in_on_a_mob_goes_to_whichever_figure_is_the_shortest_walk() {
    cites!("acid.attack");
    let start = || {
        Table::acid(
            "map = 'M..A#M ...,..'\nheroes.Ada = { speed = 2, fierce = 1 }\nfoes.Mob = { mob = 2 }",
        )
    };
    start().play("Ada: close in Mob; Ada: 1").shows("MA..#M ...,..");
    start().play("Ada: auto").shows("MA..#M ...,..");
}

#[test]
fn an_ally_is_defended_only_while_adjacent() {
    cites!("acid.actions");
    let mut table = Table::acid(
        "map = 'KO...S.R'
        heroes.Krag = {}
        heroes.Oba = { defense = 7 }
        heroes.Senna = {}
        foes.Raptor = {}",
    );
    assert!(!table.may("defend Senna"));
    assert_eq!(table.play("Krag: defend Oba; Krag: end turn").stat("Oba", "Defense"), "5");
    assert_eq!(table.play("Oba: move to 2,0").stat("Oba", "Defense"), "7");
}

#[test]
fn a_fighter_leaves_from_the_edge_or_without_a_map_as_its_action() {
    cites!("acid.actions");
    covers!("no-map");
    let mut table = on(".... .OR. ....");
    assert_eq!(table.refusal("leave"), "Only from the edge of the map");
    assert_eq!(table.play("Oba: move to 0,1; Oba: leave").status("Oba"), Status::Fled);

    let mut table = Table::acid("heroes.Oba = {}\nfoes.Raptor = {}");
    assert_eq!(table.actions(), ["Attack", "Defend", "End turn", "Improvise", "Leave"]);
    assert_eq!(table.play("Oba: leave").status("Oba"), Status::Fled);
}

#[test]
fn anything_else_is_a_check_for_the_gm_to_rule_on() {
    cites!("acid.check");
    covers!("acid.actions");
    let mut table = on("O.R");
    table.play("Oba: improvise primal; Oba: 7");
    table.logged("acid.check", "Oba has 1 success for the GM to rule on");
    assert!(!table.may("defend Oba"));
}
