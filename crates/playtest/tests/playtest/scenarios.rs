//! Whole scenarios under tactics: exact answers, and playing for the objective.

use fracas_engine::Ending;
use fracas_playtest::{Budget, Plan, Tally, simulate, solve};

use crate::encounter;

fn tally(toml: &str) -> Tally {
    simulate(&encounter(toml).start(), &Plan { fights: 400, seed: 1, threads: 1 }, |_| true)
        .unwrap()
}

/// The heroes' chance under `basic` and under `smart`, which `TACTICS` stands for.
fn both(toml: &str) -> [f64; 2] {
    ["basic", "smart"].map(|it| {
        tally(&toml.replace("TACTICS", &format!("tactics = '{it}'"))).chance(Ending::Heroes).value
    })
}

fn field(game: &str) -> String {
    format!(
        "game = '{game}'\nfirst = 'heroes'\ntactics = 'basic'\nmap = '''\n{}'''\n",
        "..................\n".repeat(7)
    )
}

const OGRES: [(&str, &str); 2] = [
    ("pwc", "power = 'd12', wisdom = 'd12', courage = 'd12', hearts = 12, speed = 2"),
    ("acid-age", "fierce = 5, health = 30, defense = 3, speed = 2"),
];

/// The key is in the chest, and the trap on the way takes a heart half the time. Each failure at the
/// riddle takes one too. With 2 hearts left it is 3/4 to pass, and with 1 it is 1/2.
#[test]
fn a_small_delve_matches_its_closed_form() {
    let delve = "game = 'pwc'\ntactics = 'basic'\nmap = '............'
        chests = [{ at = [0, 0], items = ['small-key'] }]
        doors = [{ from = [4, 0], to = [4, 1], key = 'Small Key' }, { from = [9, 0], to = [9, 1], challenge = 'Riddle' }]
        traps = [{ at = [6, 0], effects = [{ damage = 1, resist = 'courage' }] }]
        challenges = [{ name = 'Riddle', virtue = 'wisdom', attempts = 9, takes = [{ life = 1, on-failure = true }] }]
        zones = [{ name = 'Exit', squares = [[11, 0]] }]
        objectives = [{ reach = 'Exit' }]
        rules.momentum-cap = 1
        heroes = [{ name = 'Tarn', hearts = 2, at = [3, 0] }]";
    let solution = solve(&encounter(delve).start(), Budget::default(), || true).unwrap();
    assert!((solution.heroes - (0.75 + 0.5) / 2.0).abs() < 1e-12, "{solution:?}");
    let [decided] = &solution.decided_by[..] else { panic!("{solution:?}") };
    assert_eq!(
        (&*decided.text, decided.chance),
        ("Objective of the heroes: Reach Exit", solution.heroes)
    );
    let sampled = &tally(delve).decided_by()[0];
    assert!(sampled.text == decided.text && (sampled.chance - 0.625).abs() < 0.1, "{sampled:?}");
}

#[test]
fn a_party_with_a_mob_and_a_laggard_finds_the_secret_door_that_it_needs() {
    let delve = "game = 'acid-age'\nmap = '''\n..........\n..........\n'''
        walls = [[[7, 1], [7, 2]]]
        doors = [{ from = [7, 0], to = [7, 1], secret = true }]
        zones = [{ name = 'Exit', squares = [[8, 0], [9, 0], [8, 1], [9, 1]] }]
        objectives = [{ reach = 'Exit' }]
        heroes = [{ name = 'Krag', primal = 1, at = [1, 0] }, { name = 'Oba', at = [0, 1], speed = 2 }, { name = 'Kin', mob = 2, at = [0, 0] }]";
    assert_eq!(tally(delve).chance(Ending::Heroes).value, 1.0);
    let locked = tally(&delve.replace("secret = true", "secret = true, state = 'locked'"));
    assert_eq!(
        (locked.chance(Ending::Stalemate).value, &*locked.decided_by()[0].text),
        (1.0, "Could not reach Exit")
    );
}

const GAMES: [(&str, &str, &str); 2] = [("pwc", "tarn", "raider"), ("acid-age", "krag", "gnoll")];

/// Two rooms, with a hero in the first and a foe who is awake in the second.
fn two_rooms((game, hero, foe): (&str, &str, &str), rest: &str) -> String {
    format!(
        "game = '{game}'\nmap = '..........'\n{rest}
        heroes = [{{ use = '{hero}', at = [2, 0], TACTICS }}]\nfoes = [{{ use = '{foe}', at = [8, 0] }}]"
    )
}

#[test]
fn the_party_fetches_a_key_or_searches_though_a_foe_beyond_the_door_is_awake() {
    let locked = "doors = [{ from = [6, 0], to = [6, 1], key = 'Small Key' }]
        chests = [{ at = [0, 0], items = ['small-key'] }]";
    for game in GAMES {
        for rest in [locked, "doors = [{ from = [6, 0], to = [6, 1], secret = true }]"] {
            for tactics in ["tactics = 'basic'", "tactics = 'smart'"] {
                let fight = two_rooms(game, rest).replace("TACTICS", tactics);
                assert_eq!(tally(&fight).chance(Ending::Stalemate).value, 0.0, "{fight}");
            }
        }
    }
}

#[test]
fn with_no_way_to_a_waking_foe_the_party_makes_for_its_exit_or_says_what_it_could_not_reach() {
    let door = "doors = [{ from = [6, 0], to = [6, 1], state = 'locked' }]";
    let exit = "zones = [{ name = 'Exit', squares = [[0, 0]] }]\nobjectives = [{ reach = 'Exit' }]";
    for game in GAMES {
        assert_eq!(both(&two_rooms(game, &format!("{door}\n{exit}"))), [1.0; 2]);
        let tally = tally(&two_rooms(game, door).replace("TACTICS", "tactics = 'smart'"));
        let reason = &tally.decided_by()[0];
        assert!(reason.text.starts_with("Could not reach") && reason.chance == 1.0, "{reason:?}");
        assert_eq!(tally.rounds().longest, 1);
    }
}

#[test]
fn basic_goes_for_a_foe_that_it_can_get_at_though_a_nearer_is_behind_a_door() {
    let fight = "game = 'pwc'\ntactics = 'basic'\nmap = '..........'
        doors = [{ from = [2, 0], to = [2, 1], state = 'locked' }]
        objectives = [{ defeat = ['Far'] }]
        heroes = [{ use = 'tarn', at = [2, 0] }]
        foes = [{ name = 'Near', at = [1, 0], speed = 0 }, { name = 'Far', at = [9, 0], speed = 0 }]";
    assert_eq!(tally(fight).chance(Ending::Stalemate).value, 0.0);
}

#[test]
fn the_party_waits_for_the_one_with_the_key_to_get_up() {
    for (game, hero, _) in GAMES {
        let delve = format!(
            "game = '{game}'\nmap = '..........'
            zones = [{{ name = 'Exit', squares = [[8, 0], [9, 0]] }}]\nobjectives = [{{ reach = 'Exit' }}]
            doors = [{{ from = [7, 0], to = [7, 1], key = 'Small Key' }}]
            traps = [{{ at = [4, 0], effects = [{{ damage = 20 }}] }}]
            heroes = [{{ use = '{hero}', at = [1, 0], items = ['small-key'], TACTICS }}, {{ at = [0, 0], TACTICS }}]"
        );
        assert_eq!(both(&delve), [1.0; 2], "{game}");
    }
}

#[test]
fn either_side_opens_the_door_between_them() {
    for game in ["pwc", "acid-age"] {
        for (heroes, foes) in [(0, 4), (4, 0)] {
            let fight = format!(
                "game = '{game}'\nmap = '.........'\ndoors = [{{ from = [4, 0], to = [4, 1] }}]
                heroes = [{{ use = '{0}', at = [0, 0], speed = {heroes} }}]\nfoes = [{{ use = '{0}', at = [8, 0], speed = {foes} }}]",
                if game == "pwc" { "raider" } else { "gnoll" }
            );
            assert_eq!(tally(&fight).chance(Ending::Stalemate).value, 0.0, "{fight}");
        }
    }
}

#[test]
fn smart_runs_for_the_exit_from_what_it_cannot_beat() {
    for (game, ogre) in OGRES {
        let [basic, smart] = both(&format!(
            "{}zones = [{{ name = 'Exit', squares = [[0, 0], [0, 1], [1, 0]] }}]\nobjectives = [{{ reach = 'Exit' }}]
            heroes = [{{ count = 2, at = [[10, 3], [10, 4]], TACTICS }}]\nfoes = [{{ at = [17, 3], {ogre} }}]",
            field(game)
        ));
        assert!(basic < 0.2 && smart == 1.0, "{game}: {basic}, {smart}");
    }
}

#[test]
fn smart_takes_and_holds_the_altar_and_keeps_clear_until_time_is_up() {
    for objective in ["hold = 'Altar', rounds = 2", "survive = 4"] {
        for (game, ogre) in OGRES {
            let [basic, smart] = both(&format!(
                "{}zones = [{{ name = 'Altar', squares = [[3, 3]] }}]\nobjectives = [{{ {objective} }}]
                heroes = [{{ at = [9, 3], TACTICS }}]\nfoes = [{{ at = [15, 3], {ogre} }}]",
                field(game)
            ));
            assert!(smart > 0.95 && smart > basic + 0.2, "{game}, {objective}: {basic}, {smart}");
        }
    }
}

#[test]
fn smart_works_at_a_challenge_sooner_than_lose_a_fight() {
    for ((game, ogre), check) in OGRES.into_iter().zip(["virtue = 'wisdom'", "stat = 'primal'"]) {
        let hero = if game == "pwc" { "tarn" } else { "senna" };
        let [basic, smart] = both(&format!(
            "{}challenges = [{{ name = 'Seal', {check}, successes = 2, at = [0, 3] }}]\nobjectives = [{{ complete = 'Seal' }}]
            heroes = [{{ use = '{hero}', at = [4, 3], TACTICS }}]\nfoes = [{{ at = [17, 3], {ogre} }}]",
            field(game)
        ));
        assert!(smart > 0.85 && smart > basic + 0.3, "{game}: {basic}, {smart}");
    }
}

#[test]
fn smart_goes_for_the_one_who_is_named_and_keeps_a_ward_out_of_harm() {
    for (game, guard, ward, foe) in [
        ("pwc", "duellist", "hearts = 1, power = 'd4', wisdom = 'd4', courage = 'd4'", "raider"),
        ("acid-age", "krag", "health = 1", "gnoll"),
    ] {
        let fight = |objectives: &str| {
            format!(
                "{}objectives = [{objectives}]
                heroes = [{{ name = 'Ward', at = [6, 3], {ward}, TACTICS }}, {{ use = '{guard}', at = [5, 2], tactics = 'smart' }}]
                foes = [{{ use = '{foe}', name = 'Thug', at = [15, 2] }}, {{ use = '{foe}', name = 'Chief', at = [15, 4] }}]",
                field(game)
            )
        };
        let [basic, smart] = both(&fight("{ side = 'foes', defeat = ['Ward'] }"));
        assert!(smart > basic + 0.2, "{game}: {basic}, {smart}");

        let tally = tally(&fight("{ defeat = ['Chief'] }").replace("TACTICS", "tactics = 'smart'"));
        let falls = |name| tally.fighters().iter().find(|it| it.name == name).unwrap().falls;
        assert!(falls("Chief") > falls("Thug") + 0.3, "{game}: {:?}", tally.fighters());
    }
}

/// Whoever ignores the Chief, who is listed last, has to get through the Thug first.
#[test]
fn best_plays_for_the_objective_and_no_worse_than_smart() {
    let fight = "game = 'acid-age'\nfirst = 'heroes'\ntactics = 'basic'
        objectives = [{ defeat = ['Chief'] }, { side = 'foes', survive = 3 }]
        heroes = [{ name = 'Krag', fierce = 3, TACTICS }]
        foes = [{ name = 'Thug', fierce = 1, arrives = 1 }, { name = 'Chief', health = 2, arrives = 2 }]";
    let [basic, smart, best] = ["basic", "smart", "best"].map(|it| {
        let start = encounter(&fight.replace("TACTICS", &format!("tactics = '{it}'"))).start();
        solve(&start, Budget::default(), || true).unwrap().heroes
    });
    // Six dice at 0.4 each, against Defense 10, need two successes in rounds 2 and 3.
    let two_of_six = 1.0 - 0.6_f64.powi(6) - 6.0 * 0.4 * 0.6_f64.powi(5);
    assert!(
        (best - two_of_six).abs() < 1e-9 && smart > basic + 0.3 && smart <= best + 1e-12,
        "{basic}, {smart}, {best}"
    );
}
