//! Running a fight: the GM, the hidden, undo, tactics and what is left afterwards.

use fracas_engine::fight::{Audience, Change, Command};
use fracas_engine::view::Prompt;
use fracas_engine::{Ending, Square, Status};
use fracas_games::AnyFight;
use fracas_testing::{cites, covers};
use serde_json::{Map, json};

use crate::table::{Table, encounter, keys};

const FOUR: &str = "heroes.Tarn = { hearts = 1 }
    heroes.Mira = {}
    foes.Adder = { hearts = 1 }
    foes.Brute = {}
";

const KILLS_ADDER: &str = "Tarn: attack Adder; Adder: defend; Tarn: d6 4; Adder: d6 1";

#[test]
fn when_the_first_in_order_falls_nobody_is_skipped_and_nobody_acts_twice() {
    cites!("sides");
    let mut table = Table::pwc(FOUR);
    table.play(
        "Tarn: skip; Mira: skip; Adder: attack Tarn; Tarn: defend; Adder: d6 4; Tarn: d6 1
        Brute: skip; Mira: skip; Adder: skip; Brute: skip",
    );
    assert_eq!((table.view().round, table.turn()), (3, "Mira".into()));

    let mut table = Table::pwc(FOUR);
    table.play("Tarn: attack Adder; Adder: flurry rush; Tarn: d6 1; Adder: d6 4");
    assert_eq!(table.turn(), "Mira", "nor when one falls on their own turn");
}

#[test]
fn removing_an_earlier_fighter_or_the_one_to_act_costs_nobody_a_turn() {
    cites!("gm");
    for mut table in [Table::pwc(FOUR), Table::acid(&FOUR.replace("hearts", "health"))] {
        table.play("Tarn: skip; Mira: skip");
        assert_eq!(table.gm(Change::Remove { fighter: table.id("Tarn") }).turn(), "Adder");
        assert_eq!(table.gm(Change::Remove { fighter: table.id("Adder") }).turn(), "Brute");
        assert_eq!(table.play("Brute: skip; Mira: skip; Brute: skip").view().round, 3);
    }
}

#[test]
fn the_gm_changes_numbers_places_and_order_and_the_log_says_so() {
    cites!("gm");
    let mut table = Table::pwc(&format!("map = 'TM..AB'\n{FOUR}"));
    let [mira, brute] = ["Mira", "Brute"].map(|name| table.id(name));
    table.edit("Mira", json!({ "hearts": 2 })).logged("gm", "The GM changes Mira: hearts to 2");
    let sheet = keys(json!({ "power": "d12" }));
    table.gm(Change::Edit { fighter: mira, sheet, state: Map::new() });
    assert_eq!((table.life("Mira"), table.stat("Mira", "Power")), (2, "d12".into()));

    table.gm(Change::Place { fighter: brute, square: Square::new(2, 0), from: None });
    let crow = json!({ "name": "Crow", "side": "foes", "at": [3, 0] });
    table.gm(Change::Add { fighters: vec![crow] }).shows("TMBCA.");
    table.gm(Change::Reorder { order: vec![brute, mira] });
    assert_eq!(table.order(), ["Brute", "Mira", "Tarn", "Adder", "Crow"]);
    table.gm(Change::GiveTurn { fighter: mira }).play("Mira: skip; Tarn: skip; Adder: skip");
    table.logged("gm", "The GM brings in Crow");
}

#[test]
fn the_gm_can_end_a_fight_early_or_go_on_past_its_end() {
    cites!("gm", "ending");
    let mut table = Table::pwc("heroes.Tarn = {}\nfoes.Adder = { hearts = 1 }");
    assert_eq!(table.play(KILLS_ADDER).ending(), Some(Ending::Heroes));
    assert!(table.fight.apply(Command::Auto).is_err());
    assert_eq!(table.gm(Change::GoOn).turn(), "Tarn");
    let ending = Ending::Stalemate;
    assert_eq!(table.gm(Change::End { ending }).ending(), Some(ending));
}

#[test]
fn a_simulated_fight_that_nobody_can_finish_is_a_stalemate_after_round_1000() {
    covers!("ending");
    let harmless = "game = 'pwc'\ntactics = 'basic'\nsurprised = 'nobody'
        heroes = [{ name = 'Tarn', weapons = [{ name = 'Reed', damage = 0 }] }]
        foes = [{ name = 'Brute', weapons = [{ name = 'Reed', damage = 0 }] }]";
    let fight = AnyFight::replay(encounter(harmless), 1, 0);
    assert_eq!(*fight.prompt(), Prompt::Over { ending: Ending::Stalemate });
    let blows = fight.log(Audience::Gm).filter(|(_, line)| line.text.starts_with("Brute attacks"));
    assert_eq!(blows.count(), 1000);
}

#[test]
fn the_hidden_hold_no_square_take_no_turn_and_keep_the_fight_open() {
    covers!("hidden");
    let mut table = Table::pwc(
        "map = 'ATL#'
        heroes.Tarn = {}
        foes.Adder = { hearts = 1 }
        foes.Lurker = { hidden = true }",
    );
    assert!(!table.may("attack Lurker"));
    assert_eq!(table.play(KILLS_ADDER).ending(), None);
    table.play("Tarn: move to 2,0").shows("..T#");
    let seen = json!([
        table.fight.view(Audience::Players),
        Vec::from_iter(table.fight.log(Audience::Players))
    ]);
    assert!(!seen.to_string().contains("Lurker"));

    table.gm(Change::Reveal { fighter: table.id("Lurker") }).shows(".LT#");
    assert_eq!(table.play("Tarn: skip").turn(), "Lurker");
}

#[test]
fn a_simulation_starts_with_the_hidden_revealed() {
    covers!("hidden");
    let ambush = "game = 'pwc'\ntactics = 'basic'
        heroes = [{ name = 'Tarn' }]
        foes = [{ name = 'Lurker', hidden = true }]";
    let mut table = Table { fight: AnyFight::replay(encounter(ambush), 1, 0) };
    table.fight.rewind(1).unwrap();
    assert_eq!(table.status("Lurker"), Status::Standing);
}

#[test]
fn undo_returns_everything_after_a_kill_a_removal_or_a_change() {
    let mut table = Table::pwc(
        "map = 'TA..B'
        heroes.Tarn = { items = ['bomb'] }
        foes.Adder = { hearts = 1 }
        foes.Brute = {}",
    );
    table.play(
        "Tarn: attack Adder; Adder: defend; Tarn: d6 1
        Adder: attack Tarn; Tarn: defend; Adder: d6 4; Tarn: d6 1; Brute: move to 3,0",
    );
    assert_eq!(table.conditions("Tarn"), ["Momentum 1 on Adder"]);
    let whole =
        |table: &Table| (table.view(), table.fight.offers(), table.fight.log(Audience::Gm).count());
    let before = whole(&table);
    let (fighter, square) = (table.id("Adder"), Square::new(4, 0));
    let changes: [&dyn Fn(&mut Table); 4] = [
        &|it| _ = it.play("Tarn: use bomb Adder; Adder: defend; Tarn: d8 4 4 4; Adder: d6 1"),
        &|it| _ = it.gm(Change::Remove { fighter }),
        &|it| _ = it.gm(Change::Place { fighter, square, from: None }),
        &|it| _ = it.edit("Tarn", json!({ "hearts": 0 })),
    ];
    for change in changes {
        change(&mut table);
        let after = whole(&table);
        assert_ne!(after.0, before.0);
        assert!(table.fight.undo() && whole(&table) == before);
        assert!(table.fight.redo() && whole(&table) == after);
        assert!(table.fight.undo());
    }
}

#[test]
fn after_a_win_the_downed_rise_with_one_heart_and_what_was_spent_stays_spent() {
    covers!("fallen");
    for (ending, wounds) in [(Ending::Heroes, 2), (Ending::Foes, 3)] {
        let mut table = Table::pwc(
            "heroes.Tarn = { items = [{ use = 'bomb', quantity = 3 }], spells = ['fire-bolt'] }
            heroes.Mira = { wounds = 3 }
            foes.Brute = {}",
        );
        table.play(
            "Tarn: use bomb Brute; Brute: defend; Tarn: d8 1 1 1; Brute: skip
            Tarn: cast fire bolt Brute; Brute: defend; Tarn: d6 1",
        );
        let after = table.gm(Change::End { ending }).fight.aftermath();
        let (tarn, mira) = (json!(after[0].after), json!(after[1].after));
        assert_eq!([&tarn["items"][0]["quantity"], &tarn["spells"][0]["spent"]], [2, 1]);
        assert_eq!(mira["wounds"], wounds);
    }
}

#[test]
fn afterwards_runaways_come_back_and_the_dead_do_not() {
    cites!("acid.morale");
    covers!("fallen");
    let mut table = Table::acid(
        "first = 'foes'
        heroes.Oba = { presence = 2, wounds = 4 }
        heroes.Warriors = { mob = 8, health = 1, commander = 'Oba' }
        foes.Gnolls = { mob = 3, fierce = 1 }",
    );
    table
        .play("Gnolls: attack Warriors; Gnolls: 7*3; Warriors: 1*3; Warriors: skip; Warriors: 1*3");
    assert_eq!(table.figures("Warriors"), [2]);
    let after = table.gm(Change::End { ending: Ending::Heroes }).fight.aftermath();
    assert_eq!([&json!(after[0].after)["wounds"], &json!(after[1].after)["mob"]], [3, 5]);
    assert_eq!(after[1].follows, Some(table.id("Oba")));
}

#[test]
fn basic_attacks_the_first_enemy_and_defends_with_its_largest_ready_virtue() {
    covers!("tactics", "basic");
    let mut table = Table::pwc(
        "tactics = 'smart'
        heroes.Tarn = { tactics = 'basic', courage = 'd8', items = ['bomb'] }
        foes.Brute = { hearts = 9 }
        foes.Adder = { hearts = 1 }",
    );
    table.play("Tarn: auto; Brute: defend; Tarn: d8 1");
    table.play("Brute: attack Tarn; Tarn: auto; Brute: d6 1");
    assert_eq!(table.exhausted("Tarn"), ["Power", "Courage"]);
}

#[test]
fn on_a_map_basic_closes_on_the_nearest_enemy_and_attacks_as_soon_as_it_can() {
    covers!("basic");
    let keys = "tactics = 'basic'
        map = 'B......T...A'
        heroes.Tarn = {}
        foes.Brute = {}
        foes.Adder = {}";
    let mut table = Table::pwc(keys);
    table.play("Tarn: auto; Adder: auto; Tarn: d6 1").shows("B.........TA");
    let line = "Tarn charges Adder with Power, without the charge die: d6 → 1, no successes";
    table.logged("pwc.charge", line);
    Table::acid(keys).play("Tarn: auto; Tarn: auto; Tarn: (1 1)").shows("B.........TA");
}

#[test]
fn smart_is_the_default_and_unlike_basic_passes_over_a_foe_that_cannot_be_hurt() {
    covers!("tactics", "smart");
    for (tactics, defence, health) in [("", "Rat", 1), ("tactics = 'basic'", "Boulder", 2)] {
        let mut table = Table::acid(&format!(
            "{tactics}
            heroes.Krag = {{ fierce = 3 }}
            foes.Boulder = {{ defense = 0 }}
            foes.Rat = {{ fierce = 1, health = 2 }}"
        ));
        table.play(&format!("Krag: auto; Krag: 7 1 1; {defence}: 1"));
        assert_eq!(table.life("Rat"), health);
    }
}
