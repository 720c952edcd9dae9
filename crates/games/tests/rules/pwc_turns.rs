//! PWC: how a fight starts, exhaustion, momentum and damage.

use fracas_engine::{Ending, Status};
use fracas_testing::{cites, covers};

use crate::table::Table;

const DUEL: &str = "heroes.Tarn = { courage = 'd8' }\nfoes.Brute = { hearts = 9 }\n";

fn duel(keys: &str) -> Table {
    Table::pwc(&format!("{DUEL}{keys}"))
}

const MISS: &str = "Tarn: attack Brute courage; Brute: defend";

#[test]
fn unless_told_otherwise_the_heroes_lead_and_the_foes_lose_the_first_round() {
    cites!("pwc.surprise", "pwc.caught-out");
    covers!("pwc.order");
    let mut table = Table::open("game = 'pwc'", DUEL);
    assert_eq!(table.conditions("Brute"), ["Surprised"]);
    // Defend is all that is open to Brute, who has only the virtue to choose.
    table.play("Tarn: attack Brute");
    assert_eq!(table.actions(), ["Defend"]);
    table.play("Brute: defend power; Tarn: d8 1");
    table.logged("pwc.caught-out", "Brute is caught out, and loses the turn");
    assert_eq!((table.view().round, table.turn().as_str()), (2, "Tarn"));
    assert!(table.exhausted("Brute").is_empty(), "the lost turn still refreshes");
    table.play("Tarn: attack Brute");
    assert_eq!(table.actions(), ["Defend", "Flurry rush"]);
}

#[test]
fn the_surprised_stay_off_guard_until_the_round_ends_and_may_stand_and_receive() {
    cites!("pwc.caught-out");
    let mut table = Table::pwc(
        "map = 'T....B'
        surprised = 'heroes'
        heroes.Tarn = {}
        foes.Brute = {}",
    );
    table.play("Brute: charge Tarn");
    assert_eq!(table.actions(), ["Stand and receive"]);
}

#[test]
fn in_doubt_wisdom_decides_surprise_and_courage_decides_order() {
    cites!("pwc.surprise", "pwc.order-roll", "sides");
    let mut table = Table::pwc(
        "surprised = 'roll'
        first = 'roll'
        foes.Brute = { wisdom = 'd4' }
        foes.Adder = { courage = 'd12' }
        heroes.Tarn = { courage = 'd8' }
        heroes.Mira = { wisdom = 'd10' }",
    );
    table.play(
        "Tarn: d6 4; Mira: d10 3; Brute: d4 4; Adder: d6 6
        Tarn: d8 3; Mira: d6 4; Brute: d6 1; Adder: d12 12",
    );
    assert_eq!(table.order(), ["Mira", "Adder", "Tarn", "Brute"]);
    assert_eq!(table.conditions("Mira"), ["Surprised"]);
    assert!(table.exhausted("Brute").is_empty());
    table.play("Adder: skip; Tarn: skip; Brute: skip");
    table.play("Mira: skip; Adder: skip; Tarn: skip; Brute: skip");
}

#[test]
fn a_turn_is_one_action_or_is_skipped() {
    covers!("pwc.order", "pwc.one-action");
    let mut table = duel("first = 'foes'");
    table.play("Brute: improvise; Brute: d6 1; Tarn: skip");
    table.logged("gm", "The GM skips Tarn");
    assert_eq!((table.view().round, table.turn().as_str()), (2, "Brute"));
}

#[test]
fn four_succeeds_and_a_success_in_defence_cancels_one() {
    cites!("pwc.attack", "pwc.damage", "pwc.defend");
    covers!("pwc.success");
    for (dice, hearts) in
        [("Tarn: d8 3", 9), ("Tarn: d8 4; Brute: d6 3", 8), ("Tarn: d8 8; Brute: d6 4", 9)]
    {
        assert_eq!(duel("").play(&format!("{MISS}; {dice}")).life("Brute"), hearts, "{dice}");
    }
}

#[test]
fn each_success_left_costs_the_weapons_damage_or_only_the_first_does() {
    cites!("pwc.damage");
    covers!("pwc.gear");
    for (switch, hearts) in [("", 5), ("rules.damage = 'once'", 7)] {
        let mut table = Table::pwc(&format!(
            "{switch}
            heroes.Tarn = {{ weapons = [{{ name = 'Axe', damage = 2 }}] }}
            foes.Brute = {{ hearts = 9 }}"
        ));
        table.play(&format!(
            "{MISS}; Tarn: d6 1; Brute: skip
            {MISS}; Tarn: d6 1 1; Brute: skip
            {MISS}; Tarn: d6 4 5 6; Brute: d6 6"
        ));
        assert_eq!(table.life("Brute"), hearts);
    }
}

#[test]
fn the_last_heart_kills_a_foe_and_puts_a_hero_down() {
    cites!("pwc.down", "ending");
    let frail = "heroes.Tarn = { hearts = 1 }\nfoes.Brute = { hearts = 1 }";
    let mut table = Table::pwc(frail);
    table.play("Tarn: attack Brute; Brute: defend; Tarn: d6 4; Brute: d6 1");
    assert_eq!((table.status("Brute"), table.ending()), (Status::Dead, Some(Ending::Heroes)));
    let mut table = Table::pwc(frail);
    table.play("Tarn: skip; Brute: attack Tarn; Tarn: defend; Brute: d6 4; Tarn: d6 1");
    assert_eq!((table.status("Tarn"), table.ending()), (Status::Down, Some(Ending::Foes)));
}

const SURROUNDED: &str = "heroes.Tarn = { power = 'd12', wisdom = 'd10', courage = 'd8' }
    foes.Adder = {}
    foes.Brute = {}
    foes.Crow = {}
";

const SPENDS_ALL: &str = "Tarn: improvise power; Tarn: d12 1
    Adder: attack Tarn; Tarn: defend wisdom; Adder: d6 1
    Brute: attack Tarn; Tarn: defend courage; Brute: d6 1";

#[test]
fn with_all_three_virtues_exhausted_a_defence_is_a_d4() {
    cites!("pwc.exhaustion", "pwc.last-defence");
    covers!("pwc.refresh");
    let mut table = Table::pwc(SURROUNDED);
    table.play(SPENDS_ALL);
    assert_eq!(table.exhausted("Tarn"), ["Power", "Wisdom", "Courage"]);
    // With one legal answer there is nothing to ask.
    table.play("Crow: attack Tarn; Crow: d6 6; Tarn: d4 4");
    table.logged("pwc.last-defence", "Tarn defends, exhausted: d4 → 4, one success");
    assert_eq!(table.life("Tarn"), 3);
    assert!(table.exhausted("Tarn").is_empty());
    assert_eq!(table.exhausted("Adder"), ["Power"], "until its own turn");
}

#[test]
fn an_exhausted_virtue_cannot_be_chosen() {
    covers!("pwc.exhaustion", "pwc.virtue-choice");
    let mut table = Table::pwc(SURROUNDED);
    table.play("Tarn: improvise wisdom; Tarn: d10 1; Adder: attack Tarn");
    assert_eq!(table.refusal("defend wisdom"), "Wisdom is exhausted");
    assert!(table.may("defend power") && table.may("defend courage"));
}

#[test]
fn refreshing_by_round_can_leave_a_turn_with_nothing_ready() {
    covers!("pwc.refresh");
    let mut table = Table::pwc(&format!("rules.refresh = 'round'\nfirst = 'foes'\n{SURROUNDED}"));
    let round = |foes: &str| {
        format!(
            "Adder: attack Tarn; Tarn: defend; Adder: d6 {foes}
            Brute: attack Tarn; Tarn: defend; Brute: d6 {foes}
            Crow: attack Tarn; Tarn: defend; Crow: d6 {foes}
            Tarn: attack Crow exhausted; Crow: defend"
        )
    };
    table.play(&format!("{}; Tarn: d4 3", round("1")));
    assert!(table.exhausted("Tarn").is_empty() && table.exhausted("Crow").is_empty());
    table.play(&format!("{}; Tarn: d4 3 3", round("1 1")));
}

#[test]
fn with_a_weapons_virtue_spent_it_rolls_d4s_and_another_virtue_is_exhausted() {
    cites!("pwc.virtue-choice");
    let mut table = Table::pwc(
        "heroes.Ilse = { wisdom = 'd10', courage = 'd8', weapons = ['rapier'] }
        foes.Brute = {}
        foes.Crow = {}",
    );
    assert!(table.may("attack Brute wisdom") && !table.may("attack Brute power"));
    table.play("Ilse: attack Brute; Brute: defend; Ilse: d10 1; Brute: attack Ilse");
    assert_eq!(table.refusal("flurry rush wisdom"), "Wisdom is exhausted");
    assert_eq!(table.offer("flurry rush courage").using.unwrap(), "Courage d4");
    assert!(table.may("flurry rush power") && !table.may("flurry rush exhausted"));
    table.play("Ilse: flurry rush courage; Brute: d6 1; Ilse: d4 4");
    assert_eq!((table.life("Brute"), table.exhausted("Ilse")), (1, vec!["Wisdom", "Courage"]));
    let line = "Ilse tries a flurry rush with Courage in place of Wisdom: d4 → 4, one success";
    table.logged("pwc.virtue-choice", line);
}

#[test]
fn a_spell_or_a_challenge_goes_without_its_virtue_in_the_same_way() {
    covers!("pwc.virtue-choice");
    for action in ["cast mending song Mira", "attempt riddle"] {
        let mut table = Table::pwc(
            "challenges = [{ name = 'Riddle', virtue = 'wisdom', successes = 3 }]
            rules.refresh = 'round'
            first = 'foes'
            heroes.Mira = { wounds = 1, spells = ['mending-song'] }
            heroes.Tarn = {}
            foes.Brute = {}",
        );
        table.play("Brute: attack Mira; Mira: defend wisdom; Brute: d6 1");
        table.play(&format!("Mira: {action} courage; Mira: d4 1"));
        assert_eq!(table.exhausted("Mira"), ["Wisdom", "Courage"]);
    }
}

#[test]
fn the_downed_get_up_as_exhausted_as_they_fell() {
    covers!("pwc.refresh");
    let mut table = Table::pwc(
        "first = 'foes'
        heroes.Tarn = { hearts = 1 }
        heroes.Mira = { items = ['apple'] }
        foes.Brute = {}",
    );
    table.play("Brute: attack Tarn; Tarn: defend power; Brute: d6 4; Tarn: d6 1");
    assert_eq!(table.play("Mira: use apple Tarn").exhausted("Tarn"), ["Power"]);
}

#[test]
fn momentum_stops_at_three_dice_and_is_lost_on_dealing_damage() {
    cites!("pwc.momentum");
    covers!("pwc.momentum-chain");
    let mut table = duel("");
    table.play(&format!(
        "{MISS}; Tarn: d8 1; Brute: skip
        {MISS}; Tarn: d8 2 7; Brute: d6 5; Brute: skip
        {MISS}; Tarn: d8 1 1 1; Brute: skip
        {MISS}; Tarn: d8 4 4 1; Brute: d6 5; Brute: skip
        {MISS}; Tarn: d8 1"
    ));
    let line = "Tarn attacks Brute with Courage, momentum 1: d8 d8 → 2 7, one success";
    table.logged("pwc.momentum", line);
    assert_eq!(table.life("Brute"), 8);
}

#[test]
fn the_cap_on_momentum_is_a_switch() {
    covers!("pwc.momentum-chain");
    for cap in [1, 2, 6] {
        let mut table = duel(&format!("rules.momentum-cap = {cap}"));
        for round in 1..=7 {
            table.play(&format!("{MISS}; Tarn: d8 1*{}; Brute: skip", round.min(cap)));
        }
    }
}

#[test]
fn momentum_survives_a_new_virtue_but_not_a_new_target_or_action_or_a_skip() {
    cites!("pwc.momentum");
    covers!("pwc.momentum-chain");
    let crow = "Brute: skip; Crow: skip";
    for (between, next) in [
        ("Tarn: attack Brute power; Brute: defend; Tarn: d6 1 1", "1 1 1"),
        ("Tarn: attack Crow courage; Crow: defend; Tarn: d8 1", "1"),
        ("Tarn: improvise courage; Tarn: d8 1", "1"),
        ("Tarn: skip", "1"),
    ] {
        duel("foes.Crow = {}").play(&format!(
            "{MISS}; Tarn: d8 1; {crow}
            {between}; {crow}
            {MISS}; Tarn: d8 {next}"
        ));
    }
}

#[test]
fn a_counter_action_has_no_momentum_and_breaks_the_chain_only_by_hurting() {
    covers!("pwc.momentum-chain");
    for (answer, next) in [
        ("Tarn: defend power; Brute: d6 4; Tarn: d6 1", "1 1"),
        ("Tarn: flurry rush power; Brute: d6 1; Tarn: d6 1", "1 1"),
        ("Tarn: flurry rush power; Brute: d6 1; Tarn: d6 4", "1"),
    ] {
        duel("").play(&format!(
            "{MISS}; Tarn: d8 1; Brute: attack Tarn; {answer}
            {MISS}; Tarn: d8 {next}"
        ));
    }
}

#[test]
fn whoever_is_felled_on_their_own_turn_gets_up_without_momentum() {
    cites!("fallen");
    covers!("pwc.momentum-chain");
    Table::pwc(
        "heroes.Tarn = { hearts = 1 }
        heroes.Mira = { items = ['apple'] }
        foes.Brute = {}",
    )
    .play(
        "Tarn: attack Brute; Brute: flurry rush; Tarn: d6 1; Brute: d6 4
        Mira: use apple Tarn; Brute: skip
        Tarn: attack Brute; Brute: defend; Tarn: d6 1",
    );
}
