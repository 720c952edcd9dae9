//! What players know under fog.

use fracas_engine::DoorState;
use fracas_engine::fight::{Audience, Change, Command};
use fracas_testing::covers;
use serde_json::{Value, json};

use crate::table::Table;

fn fog(table: &Table) -> Vec<String> {
    table.fight.view(Audience::Players).scene.unwrap().fog.unwrap()
}

fn names(table: &Table) -> Vec<String> {
    table.fight.view(Audience::Players).fighters.into_iter().map(|it| it.name).collect()
}

#[test]
fn players_know_what_was_seen_on_the_way_and_see_only_whom_they_see_now() {
    covers!("fog");
    let mut table = Table::pwc(
        "fog = true
        map = 'T.... ..... .....'
        walls = [[[0, 1], [2, 1], [2, 3]], [[5, 1], [3, 1], [3, 3]]]
        heroes.Tarn = {}
        foes.Brute = { at = [0, 2], unaware = true }",
    );
    assert_eq!(fog(&table), [".....", "?????", "?????"]);
    assert_eq!(fog(table.play("Tarn: go to 4,0")), [".....", "??-??", "??-??"]);
    assert_eq!(table.fight.view(Audience::Players).map.unwrap(), [".....", "??.??", "??.??"]);
    table.gm(Change::Fog { squares: vec![[0, 2].into()], known: true });
    table.gm(Change::Fog { squares: vec![[2, 2].into(), [0, 0].into()], known: false });
    assert_eq!(
        (fog(&table), names(&table)),
        (vec![".....".into(), "??-??".into(), "-????".into()], vec!["Tarn".into()])
    );
    assert!(table.fight.undo() && table.fight.undo() && table.fight.undo());
    assert_eq!(fog(&table), [".....", "?????", "?????"]);
}

/// All that a player is given, and is told of a move to each square.
fn seen(table: &Table) -> Value {
    let fighter = table.id("Tarn");
    let refusals = (0..10).map(|x| {
        let go = Command::Explore { fighter, offer: "go".into(), square: Some([x, 0].into()) };
        table.fight.clone().apply(go).err().map(|it| it.to_string())
    });
    let log: Vec<_> = table.fight.log(Audience::Players).collect();
    json!([
        table.fight.view(Audience::Players),
        log,
        table.fight.explorers_offers(fighter),
        Vec::from_iter(refusals)
    ])
}

#[test]
fn dungeons_that_differ_only_in_what_is_unseen_look_the_same() {
    covers!("fog");
    let known = "fog = true\nheroes.Tarn = { items = ['apple'] }";
    let [mut plain, mut full] = [
        "map = 'T......... ..........'\nwalls = [[[4, 0], [4, 2]]]",
        "map = 'T......#~. .......,..'
        walls = [[[4, 0], [4, 1]], [[6, 0], [6, 1]], [[4, 1], [6, 1]]]
        windows = [[[8, 0], [8, 2]]]
        doors = [{ from = [4, 1], to = [4, 2], secret = true }, { from = [6, 1], to = [6, 2], key = 'Great Key' }]
        traps = [{ at = [3, 1], effects = [{ damage = 1 }] }]
        chests = [{ at = [9, 0], items = ['apple', 'great-key'], weapons = ['bow'] }]
        piles = [{ at = [5, 0], items = ['coins'] }]
        signs = [{ at = [5, 1], text = 'Psst' }]
        zones = [{ name = 'Lair', squares = [[1, 1], [9, 1]] }]
        challenges = [{ name = 'Riddle', virtue = 'wisdom', at = [9, 1] }]
        foes = { Ogre = { at = [9, 1], unaware = true }, Rat = { at = [0, 1], arrives = 99 } }",
    ]
    .map(|unseen| Table::pwc(&format!("{unseen}\n{known}")));
    for script in ["", "Tarn: go to 3,0", "Tarn: search; Tarn: d6 1"] {
        assert_eq!(seen(plain.play(script)), seen(full.play(script)), "{script}");
    }
    let head = full.fight.head_for(Audience::Players);
    full.gm(Change::Door { door: 1, state: Some(DoorState::Open), secret: None });
    full.gm(Change::Place { fighter: full.id("Ogre"), square: [6, 1].into(), from: None });
    assert_eq!((seen(&plain), full.fight.head_for(Audience::Players)), (seen(&full), head));
}

#[test]
fn a_foe_out_of_sight_is_in_no_line_and_no_offer() {
    covers!("fog");
    let mut table = Table::acid(
        "fog = true\nmap = 'K...... ######. G......'\nheroes.Krag = {}\nfoes.Gnoll = {}",
    );
    table.play("Krag: end turn; Gnoll: move to 2,2");
    assert_eq!(table.fight.view(Audience::Players).turn, None);
    table.play("Gnoll: end turn");
    let log: Vec<_> = table.fight.log(Audience::Players).collect();
    assert!(
        !json!([table.fight.view(Audience::Players), log, table.fight.offers()])
            .to_string()
            .contains("Gnoll")
    );
    assert!(table.fight.check_offered("advance/1", None).is_err());
    table.play("Krag: move to 4,0; Krag: run to 6,0; Gnoll: move to 6,2");
    assert_eq!(names(&table), ["Krag", "Gnoll"]);
}
