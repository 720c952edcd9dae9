//! Traits and conditions: their order, their tests and their moments.

use fracas_engine::fight::{Audience, Change, Command};
use fracas_engine::view::LineKind;
use fracas_engine::{Ending, Status};
use fracas_testing::{cites, covers};
use serde_json::json;

use crate::table::{Table, keys};

const HIT: &str = "Tarn: attack Brute; Brute: defend; Tarn: d6 6; Brute: d6 1";

/// Each with one trait of these effects, and any more keys.
fn duel([tarn, brute]: [&str; 2], more: &str) -> Table {
    Table::pwc(&format!(
        "heroes.Tarn = {{ traits = [{{ name = 'Knack', effects = [{tarn}] }}] }}
        foes.Brute = {{ traits = [{{ name = 'Hide', effects = [{brute}] }}] }}
        {more}"
    ))
}

fn afflict(table: &mut Table, name: &str, condition: serde_json::Value, severity: u8) {
    table.gm(Change::Condition { fighter: table.id(name), condition, severity });
}

/// The names that start the log's lines about effects.
fn sources(table: &Table) -> Vec<String> {
    table
        .fight
        .log(Audience::Gm)
        .filter_map(|(_, line)| Some(line.text.split_once(": ")?.0.to_owned()))
        .collect()
}

#[test]
fn own_traits_run_first_then_gears_then_conditions_by_name() {
    covers!("trait");
    let tick = |name| {
        format!(
            "{{ name = '{name}', effects = [{{ when = 'turn-end', on = 'enemies', damage = 1 }}] }}"
        )
    };
    let [own, sword, bow, zed, abe] = ["Own", "Sword", "Bow", "Zed", "Abe"].map(tick);
    let mut table = Table::pwc(&format!(
        "heroes.Tarn = {{ conditions = [{zed}, {abe}], weapons = [{{ name = 'S', traits = [{sword}] }}, {{ name = 'B', traits = [{bow}] }}], traits = [{own}] }}
        foes.Brute = {{ hearts = 20 }}"
    ));
    assert_eq!(sources(table.play("Tarn: wait")), ["Own", "Sword", "Abe", "Zed"]);
    assert_eq!(sources(table.play("Brute: wait; Tarn: draw b"))[4..], ["Own", "Bow"]);
}

#[test]
fn severity_is_the_greater_or_the_sum_and_fades_after_the_turns_effects() {
    cites!("condition");
    for (stacks, text, hearts) in [(false, "Sore 2", 6), (true, "Sore 3", 5)] {
        let mut table = Table::pwc(&format!(
            "conditions = [{{ name = 'Sore', stacks = {stacks}, effects = [{{ when = 'turn-end', damage = 'severity' }}] }}]
            heroes.Tarn = {{ traits = [{{ name = 'K', effects = [{{ when = 'hurts', on = 'other', inflict = 'sore', severity = 2 }}] }}] }}
            foes.Brute = {{ hearts = 9, conditions = ['sore'] }}"
        ));
        assert_eq!(table.play(HIT).conditions("Brute"), [text]);
        assert_eq!(table.play("Brute: wait").life("Brute"), hearts);
    }
}

#[test]
fn a_fall_ends_what_fades_with_a_turn_and_only_what_lasts_reaches_the_sheet() {
    covers!("condition");
    let mut table = Table::pwc(
        "first = 'foes'\nheroes = { Tarn = { hearts = 1 }, Mira = {} }\nfoes.Brute = {}",
    );
    for (name, fades) in [("A", "turn-end"), ("B", "fight"), ("C", "rest"), ("D", "never")] {
        afflict(&mut table, "Tarn", json!({ "name": name, "fades": fades }), 2);
    }
    table.play("Brute: attack Tarn; Tarn: defend; Brute: d6 6; Tarn: d6 1");
    assert_eq!(table.conditions("Tarn"), ["B 2", "C 2", "D 2"]);
    let mut tarn = table.fight.aftermath().remove(0).after;
    let held = |it: &fracas_games::Character| {
        Vec::from_iter(it.sheet().conditions.into_iter().map(|it| (it.name, it.level.unwrap())))
    };
    assert_eq!(held(&tarn), [("C".to_owned(), 2), ("D".to_owned(), 2)]);
    let library = fracas_files::Library::built_in(tarn.game());
    let rest = fracas_games::characters::Growth::REST;
    tarn.grow(&library, &rest).unwrap();
    assert!(tarn.grow(&library, &rest).unwrap().ends_with("no longer C."));
    assert_eq!(held(&tarn), [("D".to_owned(), 2)]);
}

#[test]
fn the_gm_types_a_label_which_is_undone_saved_and_tested_like_any_condition() {
    covers!("gm");
    let mut table =
        duel(["{ change = 'attack-dice', by = 1, if = { other-has = 'soaking wet' } }", ""], "");
    afflict(&mut table, "Brute", json!("Soaking Wet"), 1);
    table.logged("gm", "The GM makes Brute Soaking Wet");
    assert_eq!(table.offer("attack Brute").using.unwrap(), "Power d6 d6");
    let reopened = fracas_files::load_fight(&table.fight.save()).unwrap();
    assert_eq!(reopened.view(Audience::Gm), table.view());
    assert!(table.fight.undo() && table.conditions("Brute").is_empty());
    for (condition, severity) in
        [(json!(" "), 1), (json!("Wet"), 21), (json!({ "name": "Wet", "effects": [{}] }), 1)]
    {
        let change = Change::Condition { fighter: table.id("Brute"), condition, severity };
        assert!(table.fight.apply(Command::Gm(change)).is_err());
    }
}

#[test]
fn a_condition_outlasts_the_trait_that_gave_it() {
    let mut table =
        duel(["{ when = 'hurts', on = 'other', inflict = 'poisoned', severity = 5 }", ""], "");
    table.play(HIT);
    table.gm(Change::Edit {
        fighter: table.id("Tarn"),
        sheet: keys(json!({ "traits": null })),
        state: keys(json!({})),
    });
    assert_eq!(table.conditions("Brute"), ["Poisoned 5"]);
}

#[test]
fn once_is_spent_when_its_tests_pass_even_if_it_is_resisted() {
    cites!("trigger");
    covers!("test");
    let spite = "{ when = 'is-hurt', on = 'other', damage = 1, resist = 'wisdom', once = true, if = { life-at-most = 2 }, unless = { melee = true, has = 'dazed' } }";
    let mut table = Table::pwc(&format!(
        "heroes.Tarn = {{}}\nfoes.Brute = {{ hearts = 4, traits = [{{ name = 'Spite', effects = [{spite}] }}] }}"
    ));
    table.play(&format!("{HIT}; Brute: wait; {HIT}; Tarn: d6 4"));
    table.logged("trigger", "Tarn resists Spite");
    assert_eq!(table.exhausted("Tarn"), ["Power"]);
    assert_eq!(table.play(&format!("Brute: wait; {HIT}")).life("Tarn"), 3);
}

#[test]
fn attack_dice_leave_one_and_defence_dice_may_leave_none() {
    cites!("modifier");
    let mut table =
        duel(["{ change = 'attack-dice', by = -3 }", "{ change = 'defence-dice', by = -2 }"], "");
    assert_eq!(table.play("Tarn: attack Brute; Brute: defend; Tarn: d6 6").life("Brute"), 2);
    table.logged("modifier", "Hide: −2 to Brute's defence dice");
}

#[test]
fn an_attack_that_is_brought_to_none_has_missed_and_keeps_its_momentum() {
    covers!("modifier", "attack-moments");
    let tarn = "{ change = 'damage-dealt', by = 1 }, { when = 'misses', inflict = 'enraged' }, { when = 'hurts', damage = 1 }";
    let mut table = duel([tarn, "{ change = 'damage-taken', by = -2 }"], "");
    assert_eq!(table.play(HIT).conditions("Tarn"), ["Momentum 1 on Brute", "Enraged"]);
    assert_eq!((table.life("Tarn"), table.life("Brute")), (3, 3));
}

#[test]
fn an_attacks_moments_come_in_order() {
    covers!("attack-moments");
    let mark = |when: &str, on| {
        format!(
            "{{ name = '{when}', effects = [{{ when = '{when}', on = '{on}', inflict = {{ name = 'By {when}' }} }}] }}"
        )
    };
    let attacker = ["kills", "hurts", "misses", "attacks"].map(|it| mark(it, "self")).join(", ");
    let target = ["is-hurt", "falls"].map(|it| mark(it, "other")).join(", ");
    for (hearts, order) in
        [(2, &["attacks", "is-hurt", "hurts"][..]), (1, &["attacks", "falls", "hurts", "kills"])]
    {
        let mut table = Table::pwc(&format!(
            "heroes.Tarn = {{ traits = [{attacker}] }}\nfoes.Brute = {{ hearts = {hearts}, traits = [{target}] }}"
        ));
        assert_eq!(sources(table.play(HIT)), order);
    }
}

#[test]
fn a_dying_blast_can_make_a_stalemate_but_the_winners_poison_cannot() {
    covers!("settling");
    let blast = "{ name = 'Blast', effects = [{ when = 'falls', on = 'enemies', damage = 1 }] }";
    for (tarn, brute, ending) in [("", blast, Ending::Stalemate), ("'burning'", "", Ending::Heroes)]
    {
        let mut table = Table::pwc(&format!(
            "heroes.Tarn = {{ hearts = 1, conditions = [{tarn}] }}\nfoes.Brute = {{ hearts = 1, traits = [{brute}] }}"
        ));
        assert_eq!(table.play(HIT).ending(), Some(ending));
    }
}

#[test]
fn a_lost_or_skipped_turn_has_all_but_the_action() {
    covers!("turn-moments");
    for (more, script) in [("surprised = 'foes'", "Tarn: wait"), ("", "Tarn: wait; Brute: skip")] {
        let mut table = Table::pwc(&format!(
            "{more}\nheroes.Tarn = {{}}\nfoes.Brute = {{ conditions = ['poisoned', 'burning'] }}"
        ));
        assert_eq!(table.play(script).turn(), "Tarn");
        assert_eq!((table.life("Brute"), table.conditions("Brute")), (1, vec![]));
    }
}

#[test]
fn a_deeds_damage_sets_off_only_falls_and_stops_at_one_figure() {
    cites!("deeds");
    let mut table = Table::acid(
        "heroes.Tarn = { traits = [{ name = 'Glare', effects = [{ when = 'turn-end', on = 'enemies', damage = 9 }] }] }
        foes.Gnolls = { mob = 3, health = 2, traits = [{ name = 'Spite', effects = [{ when = 'is-hurt', on = 'other', damage = 1 }] }] }",
    );
    table.play("Tarn: end turn; Gnolls: end turn; Gnolls: 10");
    assert_eq!((table.figures("Gnolls"), table.life("Tarn")), (vec![2], 4));
}

#[test]
fn one_who_fells_itself_falls_once_and_the_fallen_take_no_condition_that_a_fall_ends() {
    let spite = "{ when = 'misses', damage = 9 }, { when = 'falls', on = 'other', damage = 1 }";
    let mut table = Table::pwc(&format!(
        "heroes.Tarn = {{ traits = [{{ name = 'Spite', effects = [{spite}] }}] }}
        heroes.Mira = {{}}
        foes.Brute = {{}}"
    ));
    table.play("Tarn: attack Brute; Brute: defend; Tarn: d6 1");
    assert_eq!((table.life("Tarn"), table.life("Brute")), (0, 3));
    let condition = serde_json::json!({ "name": "Wet" });
    let change = Change::Condition { fighter: fracas_engine::FighterId(0), condition, severity: 1 };
    let refusal = table.fight.apply(fracas_engine::fight::Command::Gm(change)).unwrap_err();
    assert!(refusal.to_string().contains("the fallen cannot"), "{refusal}");
}

#[test]
fn what_is_forbidden_is_refused_by_name_and_the_immune_are_not_afflicted() {
    cites!("grant");
    let mut table = duel(
        [
            "{ forbid = 'flee' }, { when = 'hurts', on = 'other', inflict = 'dazed' }",
            "{ forbid = 'counter-actions' }, { immune = 'dazed' }",
        ],
        "",
    );
    assert_eq!(table.refusal("flee"), "Knack forbids that");
    assert_eq!(table.play("Tarn: attack Brute; Tarn: d6 6").life("Brute"), 2);
    table.logged("grant", "Hide: Brute is immune to Dazed");
}

#[test]
fn the_summoned_act_from_the_next_round_and_never_summon() {
    covers!("deeds");
    let mut table = Table::pwc(
        "creatures = [{ name = 'Imp', traits = [{ name = 'Call', effects = [{ when = 'turn-start', summon = 'imp', most = 2 }] }] }]
        first = 'foes'
        heroes.Tarn = {}
        foes.Chief = { use = 'imp' }",
    );
    table
        .play("Chief: wait; Tarn: wait; Chief: wait; Chief's Imp 1: wait; Tarn: wait; Chief: wait");
    assert_eq!(table.order(), ["Chief", "Chief's Imp 2", "Chief's Imp 1", "Tarn"]);
    assert_eq!(table.status("Imp 2"), Status::Standing);
}

#[test]
fn a_spell_applies_its_effects_with_the_successes_left() {
    covers!("apply");
    let mut table = Table::pwc(
        "heroes.Tarn = { wounds = 2, items = [{ name = 'Leech', effect = 'apply', dice = 3, effects = [{ when = 'lands', on = 'other', damage = 'successes' }, { when = 'lands', heal = 1 }] }] }
        foes.Brute = {}",
    );
    table.play("Tarn: use leech Brute; Brute: defend; Tarn: d6 4 5 6; Brute: d6 6");
    assert_eq!((table.life("Tarn"), table.life("Brute")), (2, 1));
}

#[test]
fn an_answer_is_rolled_first_and_cancels_nothing_by_itself() {
    covers!("apply");
    for (ward, hearts) in [(4, 2), (3, 1)] {
        let mut table =
            Table::pwc("heroes.Tarn = { weapons = ['maul'] }\nfoes.Brute = { spells = ['ward'] }");
        table.play(&format!("Tarn: attack Brute; Brute: cast ward; Brute: d6 {ward}; Tarn: d6 6"));
        assert_eq!((table.life("Brute"), table.supply("Brute", "Ward")), (hearts, 2));
        assert!(!table.may("cast ward"));
    }
}

#[test]
fn the_odds_on_a_button_count_effects() {
    // A d6 succeeds half the time: the attack, then the defence, then the roll to resist.
    let table = Table::pwc(
        "tactics = 'basic'\nheroes.Tarn = { traits = ['venom'] }\nfoes.Brute = { traits = ['thorns'] }",
    );
    assert_eq!(
        table.odds("attack Brute").summary,
        "25% to hurt, 12% to make Poisoned, 12% to be hurt"
    );
}

#[test]
fn our_own_powers_do_as_their_entries_say() {
    cites!(
        "acid.hurl",
        "acid.wither",
        "acid.venom-dart",
        "acid.stare-down",
        "acid.acid-rain",
        "acid.grasping-roots"
    );
    covers!(
        "acid.scarred-hide",
        "acid.hunters-eye",
        "acid.otters-way",
        "acid.close-ranks",
        "acid.lead-the-charge"
    );
    let with = |power| {
        Table::acid(&format!(
            "map = 'AOB....'
        heroes.Oba = {{ fierce = 1, dark = 1, primal = 1, presence = 1, powers = ['{power}'] }}
        heroes.Ally = {{}}
        foes.Beast = {{ health = 9, fierce = 1, defense = 10 }}"
        ))
    };
    for (power, script, life, conditions) in [
        ("hurl", "Oba: hurl Beast; Oba: 7 7 1; Beast: 1 1", 7, &["Exposed 2"][..]),
        ("wither", "Oba: wither Beast; Oba: 7; Beast: 1", 8, &["Corroded 3"]),
        ("venom-dart", "Oba: venom dart Beast; Oba: 7 1; Beast: 1", 9, &["Poisoned 3"]),
        ("stare-down", "Oba: stare down Beast; Oba: 7 1 1; Beast: 1", 9, &["Cowed 3"]),
        ("acid-rain", "Oba: acid rain to 3,0; Oba: 7; Beast: 1", 8, &[]),
        ("grasping-roots", "Oba: grasping roots to 3,0; Oba: 7 1 1; Beast: 1", 8, &["Snared 2"]),
        ("hunters-eye", "Oba: attack Beast; Oba: 7; Beast: 1", 8, &["Marked 2"]),
    ] {
        let mut table = with(power);
        assert_eq!(table.play(script).life("Beast"), life, "{power}");
        assert_eq!(table.conditions("Beast"), conditions, "{power}");
    }
    assert_eq!(with("otters-way").stat("Oba", "Speed"), "6");
    assert_eq!(with("close-ranks").stat("Ally", "Defense"), "9");
    assert_eq!(
        with("lead-the-charge").play("Oba: attack Beast; Oba: 7; Beast: 1").conditions("Ally"),
        ["Inspired 2"]
    );
    let mut table = with("scarred-hide");
    assert_eq!(
        table
            .play("Oba: end turn; Ally: end turn; Beast: attack Oba; Beast: 7; Oba: 8")
            .life("Oba"),
        5
    );
}

#[test]
fn a_condition_is_logged_as_harm_unless_it_comes_from_the_same_side() {
    let mut table = Table::acid(
        "map = '.AOB....'
        traps = [{ at = [0, 0], effects = [{ inflict = 'poisoned' }] }]
        heroes.Oba = { fierce = 1, powers = ['lead-the-charge', 'hunters-eye'] }
        heroes.Ally = {}
        foes.Beast = { health = 9, fierce = 1, defense = 10 }",
    );
    table.play("Oba: attack Beast; Oba: 7; Beast: 1");
    table.gm(Change::GiveTurn { fighter: table.id("Ally") }).play("Ally: move to 0,0");
    let kind =
        |words| table.fight.log(Audience::Gm).find(|it| it.1.text.contains(words)).unwrap().1.kind;
    assert_eq!(
        ["now Inspired", "now Marked", "now Poisoned"].map(kind),
        [LineKind::Step, LineKind::Harm, LineKind::Harm]
    );
}
