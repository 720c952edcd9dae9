//! Walls between squares, doors, levers, signs and traps.

use fracas_engine::fight::{Audience, Change, Command, Dice};
use fracas_engine::{DoorState, Status};
use fracas_games::AnyFight;
use fracas_testing::{cites, covers};

use crate::table::{Table, encounter};

const ROOMS: &str = "map = '.....B .T.... ......'\nwalls = [[[2, 0], [2, 1]], [[2, 2], [2, 3]]]";

fn door(table: &Table) -> DoorState {
    table.view().scene.unwrap().doors[0].state
}

#[test]
fn a_wall_stops_steps_and_shots_and_a_window_only_steps() {
    covers!("line-wall");
    for (key, may_shoot) in [("walls", false), ("windows", true)] {
        let table = Table::pwc(&format!(
            "map = '.T..B .....'\n{key} = [[[2, 0], [2, 2]]]\nheroes.Tarn = {{ weapons = ['bow'] }}\nfoes.Brute = {{}}"
        ));
        assert_eq!(table.may("attack Brute"), may_shoot);
        assert!(table.offer("move").squares.iter().all(|at| at.x < 2));
    }
}

#[test]
fn a_door_is_a_use_of_an_item_in_pwc_and_takes_the_move_in_acid_age() {
    cites!("door");
    let fight = format!(
        "{ROOMS}\ndoors = [{{ from = [2, 1], to = [2, 2] }}]\nheroes.Tarn = {{}}\nfoes.Brute = {{}}"
    );
    let mut table = Table::pwc(&fight);
    assert!(table.offer("move").squares.iter().all(|at| at.x < 2));
    table.play("Tarn: open the door wisdom");
    assert_eq!(
        (door(&table), table.exhausted("Tarn"), table.turn()),
        (DoorState::Open, vec!["Wisdom"], "Brute".into())
    );

    let mut table = Table::acid(&fight);
    table.play("Tarn: open the door");
    assert!(!table.may("move") && !table.may("shut the door"));
    table.play("Tarn: run to 3,1").shows(".....B ...T.. ......");
}

#[test]
fn a_locked_door_spends_its_key_and_stays_unlocked() {
    covers!("door");
    let fight = |items| {
        Table::pwc(&format!(
            "{ROOMS}\ndoors = [{{ from = [2, 1], to = [2, 2], key = 'Small key' }}]
            heroes.Tarn = {{ items = [{items}] }}\nfoes.Brute = {{}}"
        ))
    };
    assert_eq!(fight("").refusal("open the door"), "It is locked, and needs Small key");
    let mut table = fight("{ name = 'Small key', quantity = 2 }");
    table.play(
        "Tarn: open the door; Brute: wait; Tarn: shut the door; Brute: wait; Tarn: open the door",
    );
    assert_eq!((door(&table), table.supply("Tarn", "Small key")), (DoorState::Open, 1));
}

#[test]
fn a_door_cannot_be_shut_on_anyone() {
    covers!("door");
    let table = Table::pwc(
        "map = '.TB... ......'
        doors = [{ from = [2.5, 0], to = [2.5, 1], state = 'open' }]
        heroes.Tarn = {}\nfoes.Brute = {}",
    );
    assert_eq!(table.refusal("shut the door"), "Someone is in the doorway");
}

#[test]
fn a_puzzle_is_worked_only_from_beside_it_and_opens_its_door() {
    covers!("door", "challenge");
    let mut table = Table::pwc(
        "map = 'T.......'
        doors = [{ from = [7, 0], to = [7, 1], challenge = 'Riddle' }]
        challenges = [{ name = 'Riddle', virtue = 'wisdom', at = [4, 0] }]
        heroes.Tarn = {}",
    );
    assert!(!table.options("Tarn").contains(&"Attempt: Riddle".into()));
    table.play("Tarn: go to 3,0; Tarn: attempt riddle; Tarn: d6 3");
    assert_eq!(door(&table), DoorState::Locked);
    assert_eq!(door(table.play("Tarn: attempt riddle; Tarn: d6 4 1")), DoorState::Open);
}

#[test]
fn a_lever_works_a_locked_door_both_ways_and_a_sign_is_read() {
    cites!("object");
    let mut table = Table::acid(
        "map = 'K.......'
        doors = [{ name = 'Grate', from = [7, 0], to = [7, 1], state = 'locked' }]
        levers = [{ at = [1, 0], doors = ['grate'] }]
        signs = [{ at = [0, 0], text = 'Pull <me>' }]
        heroes.Krag = {}",
    );
    assert_eq!(door(table.play("Krag: pull the lever")), DoorState::Open);
    assert_eq!(door(table.play("Krag: pull the lever")), DoorState::Locked);
    table.play("Krag: read the sign").logged("object", "Krag reads the sign: “Pull <me>”");
}

#[test]
fn a_trap_stops_a_move_and_a_charge_once_and_a_flier_passes_over() {
    covers!("object");
    let fight = |traits| {
        Table::pwc(&format!(
            "map = 'T.....B'
            traps = [{{ name = 'Darts', at = [2, 0], effects = [{{ damage = 1, resist = 'courage' }}] }}]
            heroes.Tarn = {{ traits = [{traits}] }}\nfoes.Brute = {{}}"
        ))
    };
    for deed in ["move to 4,0", "charge Brute"] {
        let mut table = fight("");
        assert_eq!(table.odds("move").risk, 0.0, "the odds give the trap away");
        table.play(&format!("Tarn: {deed}; Tarn: d6 3")).shows("..T...B");
        assert_eq!((table.life("Tarn"), table.life("Brute")), (2, 3));
        table
            .play("Brute: wait; Tarn: move to 0,0; Brute: wait; Tarn: move to 4,0")
            .shows("....T.B");
    }
    fight("'flying'").play("Tarn: move to 4,0").shows("....T.B");
}

#[test]
fn an_acid_age_trap_forces_a_reaction_check_on_those_who_are_on_it() {
    covers!("object");
    let mut table = Table::acid(
        "map = 'K.....G'
        traps = [{ at = [2, 0], reaction = { stat = 'primal', difficulty = 3, increment = 2 } }]
        heroes.Krag = { fierce = 2, primal = 2 }\nfoes.Gnoll = {}",
    );
    table.play("Krag: move to 4,0; Krag: 7 6").shows("..K...G");
    assert_eq!(table.life("Krag"), 6 - 2 * 2);

    let mut table = Table::acid(
        "map = 'W..... W.....'
        traps = [{ at = [2, 0], reaction = { stat = 'primal', difficulty = 9, increment = 9 } }]
        heroes.Warriors = { mob = 2, primal = 1, fearless = true }",
    );
    table.play("Warriors: go to 5,0; Warriors: 1");
    assert_eq!((table.figures("Warriors"), table.status("Warriors")), (vec![1], Status::Standing));
}

#[test]
fn a_search_finds_what_is_near_and_a_found_trap_is_walked_round() {
    cites!("search");
    let mut table = Table::pwc(
        "map = '.T..... .......'
        doors = [{ from = [0, 1], to = [1, 1], secret = true }]
        traps = [{ at = [3, 0], effects = [{ damage = 1 }] }, { at = [6, 1] }]
        heroes.Tarn = {}",
    );
    let known = |table: &Table| {
        let scene = table.fight.view(Audience::Players).scene.unwrap();
        (scene.doors.len(), scene.walls.len(), scene.objects.len())
    };
    assert_eq!(known(table.play("Tarn: search; Tarn: d6 3")), (0, 1, 0));
    assert!(!table.options("Tarn").contains(&"Open the door".into()));
    assert_eq!(known(table.play("Tarn: search; Tarn: d6 4")), (1, 0, 1));
    assert_eq!(table.play("Tarn: go to 5,0").life("Tarn"), 3);
    table.gm(Change::Door { door: 0, state: None, secret: Some(true) });
    assert_eq!(known(&table), (0, 1, 1));
}

#[test]
fn the_challenge_of_a_secret_door_is_unknown_until_the_door_is_found() {
    covers!("challenge");
    let mut table = Table::pwc(
        "map = 'T..'\nheroes.Tarn = {}\nchallenges = [{ name = 'Riddle', virtue = 'wisdom' }]
        doors = [{ from = [1, 0], to = [1, 1], secret = true, challenge = 'Riddle' }]",
    );
    let known = |table: &Table| {
        let is_offered = table.options("Tarn").iter().any(|it| it.contains("Riddle"));
        (table.fight.view(Audience::Players).tracks.len(), is_offered)
    };
    assert_eq!((known(&table), table.view().tracks.len()), ((0, false), 1));
    table.gm(Change::Door { door: 0, state: None, secret: Some(false) });
    assert_eq!(known(&table), (1, true));
}

#[test]
fn the_gm_sets_only_a_track_that_there_is() {
    let mut table =
        Table::pwc("heroes.Tarn = {}\nchallenges = [{ name = 'Riddle', virtue = 'wisdom' }]");
    assert_eq!(table.gm(Change::Track { track: 0, now: 1 }).view().tracks[0].now, 1);
    let refusal = table.fight.apply(Command::Gm(Change::Track { track: 1, now: 1 })).unwrap_err();
    assert!(refusal.to_string().contains("there is no track 1"), "{refusal}");
}

/// The outermost columns are walled off, and a door joins the two rooms between them.
#[test]
fn indoors_those_with_no_square_start_together_and_within_the_walls() {
    covers!("deployment");
    let rooms = format!(
        "game = 'pwc'\nmap = '''\n{}'''
        walls = [[[3, 0], [3, 3]], [[13, 0], [13, 3]], [[8, 1], [8, 3]]]
        doors = [{{ from = [8, 0], to = [8, 1] }}]\nheroes = [{{ count = 4 }}]",
        "................\n".repeat(3)
    );
    let columns = |foes: &str| {
        let encounter = encounter(&format!("{rooms}\nfoes = [{foes}]"));
        let view = AnyFight::start(encounter, 1, Dice::ByHand).view(Audience::Gm);
        Vec::from_iter(view.fighters.iter().map(|it| it.squares[0].x))
    };
    let [west, east] = [3..8, 8..13].map(|room| move |x: &u8| room.contains(x));
    let apart = columns("{ count = 3 }");
    assert!(apart[..4].iter().all(&west) && apart[4..].iter().all(&east), "{apart:?}");
    let namesakes = columns("{ count = 3, at = [7, 2] }");
    assert!(namesakes[..4].iter().all(&east) && namesakes[4..].iter().all(&west), "{namesakes:?}");
}
