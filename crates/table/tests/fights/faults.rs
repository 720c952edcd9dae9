//! Faults that users of other tables have met.

use std::thread;

use serde_json::{Value, json};

use super::scene::{HERO, Scene, acid, position, pwc};

const MAP: &str = "......\n......\n......";

fn skirmish() -> Scene {
    let foes = json!([
        { "name": "Rat", "hearts": 1, "at": [1, 0] },
        { "name": "Brute", "at": [1, 1] },
    ]);
    let scene = pwc(foes, json!({ "map": MAP }));
    scene.overrule("place", json!({ "fighter": HERO, "square": [0, 0] }));
    scene.load_the_dice();
    scene
}

fn order(scene: &Scene) -> Vec<u64> {
    serde_json::from_value(scene.state()["order"].take()).unwrap()
}

#[test]
fn undo_takes_back_the_whole_of_a_kill_an_item_a_removal_and_a_change() {
    let scene = skirmish();
    // A miss, a wound and a second round, so that there is momentum and exhaustion to restore.
    scene.attack(1, false);
    scene.attack(HERO, true);
    scene.attack(HERO, false);
    scene.expect("turn", HERO);
    let actions: [&dyn Fn(); 5] = [
        &|| scene.attack(1, true),
        &|| scene.gm(scene.choice("Use", Some(HERO))),
        &|| scene.overrule("remove", json!({ "fighter": 2 })),
        &|| scene.overrule("place", json!({ "fighter": 2, "square": [5, 2] })),
        &|| scene.overrule("edit", json!({ "fighter": HERO, "sheet": { "hearts": 9 } })),
    ];
    for act in actions {
        let before = position(scene.state());
        act();
        let after = position(scene.state());
        assert_ne!(after["fighters"], before["fighters"]);
        scene.gm(json!({ "do": "undo" }));
        assert_eq!(position(scene.state()), before);
        scene.gm(json!({ "do": "redo" }));
        assert_eq!(position(scene.state()), after);
        scene.gm(json!({ "do": "undo" }));
    }
}

#[test]
fn a_restart_keeps_a_prompt_an_undo_and_what_was_done_in_its_place() {
    let mut scene = skirmish();
    let steps: [fn(&Scene); 5] = [
        |scene| scene.gm(scene.choice("Attack", Some(2))),
        |scene| scene.gm(scene.choice("Defend", None)),
        |scene| scene.gm(json!({ "do": "faces", "faces": [4] })),
        |scene| scene.gm(json!({ "do": "undo" })),
        |scene| scene.gm(json!({ "do": "skip" })),
    ];
    for step in steps {
        step(&scene);
        let before = scene.state();
        assert_eq!(scene.state(), before, "looking twice changes nothing");
        scene = scene.restart();
        assert_eq!(scene.state(), before);
    }
    assert_eq!(scene.state()["gm"]["redo"], false);
}

#[test]
fn of_two_commands_against_one_state_one_is_applied_and_the_other_is_told_why() {
    let scene = &skirmish();
    let senders = [&scene.player, &scene.table.gm];
    let step = scene.choice("Move", None);
    scene.overrule("remove", json!({ "fighter": 1 }));
    scene.overrule("place", json!({ "fighter": 2, "square": [5, 2] }));
    let requests = senders.map(|who| (who, scene.request(step.clone())));
    let mut replies = thread::scope(|scope| {
        let sent = requests.map(|(who, request)| scope.spawn(move || scene.post(who, &request)));
        sent.map(|sent| sent.join().unwrap())
    });
    replies.sort_by_key(|reply| reply.status);
    let [applied, stale] = replies;
    applied.ok();
    assert!(stale.refused(409).contains("moved on"));
    scene.expect("turn", 2);
}

#[test]
fn a_repeat_has_no_effect_even_after_a_restart_or_an_undo() {
    let scene = pwc(json!([{ "name": "Rat" }]), json!({}));
    let request = scene.request(scene.choice("Improvise", None));
    let first = scene.post(&scene.player, &request).ok();
    assert_eq!(first["repeat"], false);
    let repeat = json!({ "version": first["version"], "repeat": true });
    assert_eq!(scene.post(&scene.player, &request).ok(), repeat);
    scene.expect("turn", 1);

    scene.gm(json!({ "do": "undo" }));
    let scene = scene.restart();
    assert_eq!(scene.post(&scene.player, &request).ok(), repeat);
    scene.expect("turn", HERO);
}

#[test]
fn one_senders_id_does_not_swallow_anothers_command() {
    let scene = pwc(json!([{ "name": "Rat" }]), json!({}));
    let request = scene.request(scene.choice("Improvise", None));
    scene.post(&scene.player, &request).ok();
    let mut undo = scene.request(json!({ "do": "undo" }));
    undo["id"] = request["id"].clone();
    assert_eq!(scene.post(&scene.table.gm, &undo).ok()["repeat"], false);
    scene.expect("turn", HERO);
}

#[test]
fn a_stream_tells_of_each_change_and_starts_by_saying_to_catch_up() {
    let scene = skirmish();
    let mut notices = scene.player.events(&format!("{}/notices", scene.campaign));
    assert_eq!(notices.next().unwrap()["kind"], "everything");
    scene.gm(json!({ "do": "skip" }));
    assert_eq!(notices.next().unwrap(), json!({ "kind": "fight-changed", "fight": 1 }));
}

#[test]
fn a_tie_goes_to_the_higher_presence_whatever_the_names_and_the_gm_can_reorder() {
    let foes = json!([{ "name": "Aa", "presence": 1 }, { "name": "Zz", "presence": 2 }]);
    let scene = acid(json!({ "first": "roll", "foes": foes }));
    // A new fight starts with the last one's orders, so this one's initiative is typed in.
    scene.load_the_dice();
    let start = json!({ "encounter": scene.hero + 1 });
    let id = &scene.table.gm.post(&format!("{}/fights", scene.campaign), start).ok()["id"];
    let scene = Scene { fight: format!("{}/fights/{id}", scene.campaign), ..scene };
    for _ in 0..3 {
        scene.gm(json!({ "do": "successes", "successes": 1 }));
    }
    assert_eq!(order(&scene), [HERO, 2, 1]);
    scene.overrule("reorder", json!({ "order": [HERO, 1, 2] }));
    assert_eq!(order(&scene), [HERO, 1, 2]);
}

#[test]
fn nobody_is_skipped_or_acts_twice_when_others_fall_or_are_removed() {
    let foes = json!([{ "name": "Rat", "hearts": 1, "count": 4 }]);
    let scene = pwc(foes, json!({ "first": "foes" }));
    scene.load_the_dice();
    let mut turns = Vec::new();
    let mut note = |then: &dyn Fn()| {
        turns.push(scene.state()["turn"].as_u64().unwrap());
        then();
    };
    let skip = || scene.gm(json!({ "do": "skip" }));
    note(&skip);
    note(&skip);
    scene.overrule("remove", json!({ "fighter": 2 }));
    note(&skip);
    note(&skip);
    note(&|| scene.attack(1, true));
    note(&|| scene.overrule("remove", json!({ "fighter": 3 })));
    note(&skip);
    note(&skip);
    assert_eq!(turns, [1, 2, 3, 4, HERO, 3, 4, HERO]);
}

#[test]
fn the_gm_can_change_anything_and_the_log_says_so() {
    let scene = skirmish();
    let edit = |change: Value| scene.overrule("edit", change);
    edit(json!({ "fighter": 2, "sheet": { "name": "Ogre", "hearts": 8, "power": "d12" } }));
    edit(json!({ "fighter": 2, "state": { "hearts": 5 } }));
    scene.overrule("place", json!({ "fighter": 2, "square": [4, 2] }));
    scene.overrule("give-turn", json!({ "fighter": 2 }));
    scene.overrule("terms", json!({ "keys": { "map": "......\n....#.\n......" } }));
    let ogre = scene.fighter(2);
    assert_eq!(ogre["name"], "Ogre");
    assert_eq!(ogre["life"], json!({ "label": "Hearts", "now": 5, "full": 8 }));
    assert_eq!((&ogre["stats"][0]["value"], &ogre["squares"]), (&json!("d12"), &json!([[4, 2]])));
    assert_eq!(scene.state()["map"][1], "....#.");
    scene.expect("turn", 2);

    let entry = json!({ "use": "raider", "count": 2 });
    scene.gm(json!({ "do": "reinforce", "entry": entry, "side": "foes" }));
    assert_eq!(order(&scene), [HERO, 1, 2, 3, 4]);
    scene.overrule("end", json!({ "ending": "foes" }));
    assert_eq!(scene.state()["prompt"], json!({ "kind": "over", "ending": "foes" }));
    scene.overrule("go-on", json!({}));
    assert_eq!(scene.prompt().0, "turn");

    let state = scene.state();
    let own = state["log"].as_array().unwrap().iter().filter(|line| line["kind"] == "gm");
    assert!(own.count() >= 8, "{:#}", state["log"]);
}

#[test]
fn a_bad_command_says_what_is_wrong_and_changes_nothing() {
    let scene = skirmish();
    let before = scene.state();
    for (command, status, words) in [
        (json!({ "do": "dance" }), 400, "dance"),
        (json!({ "do": "choose" }), 400, "offer"),
        (json!({ "do": "choose", "offer": "fly" }), 400, "fly"),
        (json!({ "do": "orders", "auto": "answers" }), 400, "fighter"),
        (json!({ "do": "orders", "fighter": 99 }), 404, "fighter"),
        (json!({ "do": "gm", "change": "remove", "fighter": 99 }), 400, "fighter"),
        (json!({ "do": "reinforce", "side": "foes", "entry": { "use": "raidr" } }), 400, "raider"),
        (json!({ "do": "redo" }), 409, "redo"),
        (json!({ "do": "finish" }), 409, "not over"),
        (json!(7), 400, "not a command"),
    ] {
        let why = scene.send(&scene.table.gm, command.clone()).refused(status);
        assert!(why.to_lowercase().contains(words), "{command}: {why}");
    }
    assert_eq!(scene.state(), before);
}

#[test]
fn a_deleted_fight_is_gone_until_it_is_restored() {
    let scene = skirmish();
    let (gm, before) = (&scene.table.gm, scene.state());
    scene.player.delete(&scene.fight).refused(403);
    gm.delete(&scene.fight).ok();
    scene.get(gm, "").refused(404);
    assert_eq!(gm.get(&format!("{}/fights", scene.campaign)).ok(), json!({ "fights": [] }));
    gm.post(&format!("{}/restore", scene.fight), json!({})).ok();
    assert_eq!(scene.state(), before);
}

#[test]
fn a_command_that_cannot_be_saved_has_not_happened() {
    let scene = skirmish();
    let (before, request) = (scene.state(), scene.request(json!({ "do": "skip" })));
    let db = rusqlite::Connection::open(scene.table.folder.path().join("fracas.sqlite")).unwrap();
    let fail = "CREATE TRIGGER fail BEFORE INSERT ON receipts BEGIN SELECT RAISE(FAIL, 'no'); END";
    db.execute_batch(fail).unwrap();
    scene.post(&scene.table.gm, &request).refused(500);
    assert_eq!(scene.state(), before);
    db.execute_batch("DROP TRIGGER fail").unwrap();
    assert_eq!(scene.post(&scene.table.gm, &request).ok()["repeat"], false);
    scene.expect("turn", 1);
}
