//! PWC: what can be done with a turn.

use fracas_engine::{Ending, Status};
use fracas_testing::{cites, covers};

use crate::table::Table;

const LADEN: &str = "heroes.Tarn = { weapons = ['sword', 'bow'], items = ['bomb'], \
    spells = ['frost-needle'] }\nfoes.Brute = {}\n";

#[test]
fn all_nine_actions_and_our_two_are_offered_but_nothing_moves_without_a_map() {
    covers!("pwc.actions", "no-map");
    let mut table = Table::pwc(&format!("map = 'T...B'\n{LADEN}"));
    let mut all = vec!["Cast Frost Needle", "Draw Bow", "Flee", "Improvise", "Use Bomb", "Wait"];
    assert_eq!(table.refusal("attack Brute"), "Brute is out of range");
    assert_eq!(table.refusal("rest"), "Tarn is not hurt");
    assert_eq!(table.actions(), sorted([&all[..], &["Charge", "Move", "Sprint"]].concat()));
    table = Table::pwc(LADEN);
    all.push("Attack");
    assert_eq!(table.actions(), sorted(all));
}

#[test]
fn waiting_rolls_nothing_exhausts_a_virtue_and_ends_momentum() {
    cites!("pwc.wait");
    let mut table = Table::pwc("heroes.Tarn = {}\nfoes.Brute = {}");
    table.play("Tarn: attack Brute power; Brute: defend; Tarn: d6 1; Brute: skip");
    table.play("Tarn: wait wisdom").logged("pwc.wait", "Tarn waits with Wisdom");
    assert_eq!(table.exhausted("Tarn"), ["Wisdom"]);
    table.play("Brute: skip; Tarn: attack Brute power; Brute: defend; Tarn: d6 1");
}

fn sorted(mut words: Vec<&str>) -> Vec<&str> {
    words.sort_unstable();
    words
}

#[test]
fn a_move_is_up_to_speed_and_exhausts_a_virtue_unrolled() {
    cites!("pwc.move");
    covers!("pwc.gear", "pwc.virtue-choice");
    let mut table = Table::pwc(&format!("map = 'T......B'\n{LADEN}"));
    table.reaches("move", "T****..B");
    table.play("Tarn: move wisdom to 3,0").shows("...T...B");
    assert_eq!(table.exhausted("Tarn"), ["Wisdom"]);
}

#[test]
fn a_sprint_is_twice_speed_and_neither_starts_nor_ends_beside_an_enemy() {
    cites!("pwc.sprint");
    let mut table = Table::pwc(&format!("map = '.........T...B'\n{LADEN}"));
    table.reaches("sprint", ".********T**.B");
    table.play("Tarn: move to 12,0");
    assert_eq!(table.refusal("sprint"), "Not with an enemy adjacent");

    Table::pwc(&format!("map = 'T.........B'\n{LADEN}"))
        .play("Tarn: sprint to 8,0")
        .shows("........T.B");
}

#[test]
fn a_charge_needs_a_melee_weapon_a_clear_start_sight_and_twice_speed() {
    covers!("pwc.charge");
    let on = |map: &str| Table::pwc(&format!("map = '{map}'\n{LADEN}"));
    on("T........B").reaches("charge Brute", "T.......*B");
    assert!(!on("T.........B").may("charge Brute"));
    assert!(!on("T,.......B").may("charge Brute"));
    assert_eq!(on("TB...").refusal("charge Brute"), "Not with an enemy adjacent");
    assert_eq!(on("T.#.B .....").refusal("charge Brute"), "Brute is out of sight");
    let refusal = on("T...B").play("Tarn: draw bow; Brute: skip").refusal("charge Brute");
    assert_eq!(refusal, "It needs a melee weapon in hand");
}

#[test]
fn resting_builds_momentum_and_gives_one_heart_a_fight() {
    cites!("pwc.rest");
    covers!("pwc.momentum-chain");
    let mut table = Table::pwc("heroes.Tarn = { hearts = 5, wounds = 3 }\nfoes.Brute = {}");
    assert_eq!(table.play("Tarn: rest; Tarn: d6 3; Brute: skip").life("Tarn"), 2);
    assert_eq!(table.play("Tarn: rest; Tarn: d6 4 4; Brute: skip").life("Tarn"), 3);
    assert_eq!(table.refusal("rest"), "Resting heals only once in a fight");
    table.logged("pwc.rest", "Tarn heals nothing");
}

#[test]
fn the_first_weapon_is_in_hand_until_a_turn_is_spent_on_drawing_another() {
    cites!("pwc.drop-n-draw");
    covers!("in-hand", "pwc.attack");
    let mut table = Table::pwc(&format!("map = 'T.......BC'\n{LADEN}foes.Crow = {{}}"));
    assert_eq!(table.fighter("Tarn").card.weapon, "Sword");
    table.play("Tarn: draw bow; Brute: skip; Crow: skip");
    assert_eq!(table.fighter("Tarn").card.weapon, "Bow");
    assert!(table.may("attack Brute") && !table.may("attack Crow") && table.may("draw sword"));
}

#[test]
fn shooting_beside_an_enemy_steps_the_die_down_but_not_without_a_map() {
    covers!("pwc.gear", "no-map");
    let archer = "heroes.Mira = { power = 'd4', wisdom = 'd8', weapons = ['bow'] }
        foes.Brute = {}
        foes.Crow = {}";
    for (map, virtue, die) in [
        ("map = 'BM..C'", "wisdom", "d6"),
        ("map = 'BM..C'", "power", "d4"),
        ("map = 'B.M.C'", "wisdom", "d8"),
        ("", "wisdom", "d8"),
    ] {
        let mut table = Table::pwc(&format!("{map}\n{archer}"));
        assert_eq!(table.offer("flee wisdom").using.unwrap(), "Wisdom d8");
        table.play(&format!("Mira: attack Crow {virtue}; Crow: defend; Mira: {die} 1"));
    }
}

#[test]
fn a_healing_item_is_spent_and_never_passes_full_hearts() {
    cites!("pwc.use-item");
    covers!("pwc.down");
    let mut table = Table::pwc(
        "map = 'TM.D.B'
        heroes.Tarn = { items = ['healing-draught'] }
        heroes.Mira = { wounds = 2 }
        heroes.Dorg = { wounds = 1 }
        foes.Brute = {}",
    );
    assert_eq!(table.refusal("use healing draught Tarn"), "Tarn is not hurt");
    assert_eq!(table.refusal("use healing draught Dorg"), "Dorg is out of range");
    table.play("Tarn: use healing draught Mira; Mira: skip; Dorg: move to 2,0; Brute: skip");
    assert_eq!((table.life("Mira"), table.supply("Tarn", "Healing Draught")), (3, 0));
    assert_eq!(table.refusal("use healing draught Dorg"), "None is left");
}

#[test]
fn an_attacking_item_rolls_its_own_dice_and_then_momentum_dice_of_the_virtue_in_use() {
    cites!("pwc.use-item", "pwc.momentum-chain");
    let mut table = Table::pwc(
        "heroes.Tarn = { power = 'd4', wisdom = 'd12', items = [{ use = 'bomb', quantity = 4 }] }
        foes.Brute = { hearts = 9 }",
    );
    table.play("Tarn: use bomb Brute power");
    assert_eq!(table.actions(), ["Defend"]);
    table.play("Brute: defend; Tarn: d8 1 2 3; Brute: skip");
    assert_eq!(table.offer("use bomb Brute wisdom").using.unwrap(), "Wisdom d12");
    // Three d8s and a d12 must beat a d6's parry, which is a half.
    let (item, more) = (3.0_f64 / 8.0, 0.25);
    let none = item.powi(3) * more;
    let one = 3.0 * (1.0 - item) * item.powi(2) * more + item.powi(3) * (1.0 - more);
    assert!((table.odds("use bomb Brute wisdom").success - (1.0 - none - one / 2.0)).abs() < 1e-12);
    table.play(
        "Tarn: use bomb Brute power; Brute: defend; Tarn: d8 1 1 1; Tarn: d4 1; Brute: skip
        Tarn: use bomb Brute wisdom; Brute: defend; Tarn: d8 4 1 1; Tarn: d12 4 12; Brute: d6 4",
    );
    assert_eq!(table.life("Brute"), 7);
    table.play("Brute: skip; Tarn: use bomb Brute; Brute: defend; Tarn: d8 1 1 1");
}

#[test]
fn another_item_breaks_the_chain_and_one_that_rolls_nothing_starts_none() {
    covers!("pwc.momentum-chain");
    let mut table = Table::pwc(
        "heroes.Tarn = { wounds = 1, items = ['bomb', 'apple', { use = 'bomb', name = 'Keg' }] }
        foes.Brute = {}",
    );
    table.play(
        "Tarn: use bomb Brute; Brute: defend; Tarn: d8 1 1 1; Brute: skip
        Tarn: use keg Brute; Brute: defend; Tarn: d8 1 1 1; Brute: skip
        Tarn: use apple Tarn",
    );
    assert!(table.conditions("Tarn").is_empty());
}

#[test]
fn smelling_salts_keep_until_their_user_runs_out_of_virtues() {
    cites!("pwc.use-item");
    let mut table = Table::pwc(
        "heroes.Mira = { items = [{ use = 'smelling-salts', quantity = 2 }] }
        foes.Adder = {}
        foes.Brute = {}",
    );
    table.play("Mira: use smelling salts Mira power; Adder: skip; Brute: skip");
    assert_eq!(table.conditions("Mira"), ["Wide awake"]);
    assert_eq!(table.refusal("use smelling salts Mira"), "Mira has no virtue to ready");
    table.play(
        "Mira: improvise power; Mira: d6 1
        Adder: attack Mira; Mira: defend wisdom; Adder: d6 1
        Brute: attack Mira; Mira: defend courage; Brute: d6 1",
    );
    table.logged("pwc.use-item", "Mira was wide awake, so has the other virtues ready again");
    assert!(table.may("use smelling salts Mira"), "it is good for one time");
}

#[test]
fn an_item_readies_every_virtue_but_the_one_spent_on_it() {
    cites!("pwc.use-item");
    let mut table = Table::pwc(
        "heroes.Tarn = {}
        heroes.Mira = { items = ['smelling-salts'] }
        foes.Brute = {}",
    );
    table.play("Tarn: improvise power; Tarn: d6 1; Mira: use smelling salts Tarn wisdom");
    assert!(table.exhausted("Tarn").is_empty());
    assert_eq!(table.exhausted("Mira"), ["Wisdom"]);
}

fn caster(spell: &str) -> Table {
    Table::pwc(&format!(
        "heroes.Mira = {{ wisdom = 'd8', hearts = 9, wounds = 6, spells = [{spell}] }}
        foes.Brute = {{ hearts = 9 }}"
    ))
}

#[test]
fn a_spell_harms_or_heals_for_each_success_until_its_uses_run_out() {
    cites!("pwc.cast-magic", "pwc.defend");
    let mut table = caster("'fire-bolt'");
    table.play(
        "Mira: cast fire bolt Brute power; Brute: defend; Mira: d6 4; Brute: d6 4; Brute: skip
        Mira: cast fire bolt Brute power; Brute: defend; Mira: d6 4 4; Brute: d6 3; Brute: skip",
    );
    assert_eq!((table.life("Brute"), table.supply("Mira", "Fire Bolt")), (5, 0));
    assert!(!table.may("cast fire bolt Brute"));

    let mut table = caster("'mending-song'");
    table.play(
        "Mira: cast mending song Mira; Mira: d8 3; Brute: skip
        Mira: cast mending song Mira; Mira: d8 4 8",
    );
    assert_eq!(table.life("Mira"), 7);
}

#[test]
fn a_stun_takes_one_turn_and_its_momentum_but_never_two_running() {
    cites!("pwc.cast-magic");
    covers!("pwc.momentum-chain");
    let mut table = caster("{ use = 'lullaby', uses = 9 }");
    table.play(
        "Mira: skip; Brute: attack Mira; Mira: defend; Brute: d6 1
        Mira: cast lullaby Brute; Brute: defend; Mira: d8 4; Brute: d6 3",
    );
    table.logged("pwc.cast-magic", "Stunned: Brute loses the turn");
    assert_eq!(table.refusal("cast lullaby Brute"), "Brute cannot lose two turns running");
    table.play("Mira: skip; Brute: attack Mira; Mira: defend; Brute: d6 1");
    assert!(table.may("cast lullaby Brute"));
}

#[test]
fn one_success_leaves_the_fight_and_a_side_that_has_all_gone_loses() {
    cites!("pwc.flee", "ending");
    let mut table = Table::pwc("map = 'T..B'\nheroes.Tarn = {}\nfoes.Brute = {}");
    table.play("Tarn: flee; Tarn: d6 3; Brute: skip").shows("T..B");
    table.play("Tarn: flee; Tarn: d6 1 4").shows("...B");
    assert_eq!((table.status("Tarn"), table.ending()), (Status::Fled, Some(Ending::Foes)));
}

#[test]
fn without_a_map_only_one_enemy_answers_a_flight() {
    cites!("pwc.flee", "pwc.pursue");
    let mut table = Table::pwc(
        "heroes.Tarn = {}
        foes.Adder = {}
        foes.Brute = {}
        foes.Crow = {}",
    );
    table.play("Tarn: flee; Adder: pass; Brute: pursue; Tarn: d6 6; Brute: d6 4");
    assert_eq!(table.status("Tarn"), Status::Standing);
}

#[test]
fn several_characters_add_their_successes_to_a_challenge() {
    cites!("pwc.success", "pwc.improvise", "pwc.challenge");
    covers!("pwc.attempts");
    let gate = |limit: &str| {
        Table::pwc(&format!(
            "challenges = [{{ name = 'Gate', virtue = 'power', successes = 3{limit} }}]
            heroes.Dorg = {{ power = 'd10' }}
            heroes.Mira = {{}}
            foes.Brute = {{}}"
        ))
    };
    let round = "Dorg: attempt gate; Dorg: d10 4; Mira: attempt gate; Mira: d6 5; Brute: skip";
    let mut table = gate("");
    assert!(!table.may("attempt gate wisdom"));
    assert_eq!(table.play(round).view().tracks[0].now, 2);
    table.play("Dorg: attempt gate; Dorg: d10 1 9");
    table.logged("pwc.challenge", "Gate: 3 of 3 successes, and it is done");
    assert!(!table.may("attempt gate"));
    table.play("Mira: improvise wisdom; Mira: d6 4").logged("pwc.success", "Mira succeeds");

    assert_eq!(
        gate(", attempts = 2").play(round).refusal("attempt gate"),
        "That challenge is over"
    );
}
