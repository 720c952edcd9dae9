//! Whoever is walled over steps aside, and nobody else moves.

use fracas_campaign::Kind;
use serde_json::{Value, json};

use crate::support::Checked;

/// Where each foe starts on this map, and whether that is where it was put.
fn squares(game: &str, map: &str, foes: Value) -> Value {
    let mut campaign = Checked::sample_of(game);
    let pit = campaign.add(Kind::Encounter, json!({ "name": "Pit", "map": map, "foes": foes }));
    let layout = campaign.layout(pit, &campaign.library().unwrap()).unwrap();
    layout.fighters[4..].iter().map(|it| json!([it.at, it.placed])).collect()
}

#[test]
fn only_the_one_of_a_group_who_is_walled_over_moves() {
    let map = ".........\n.....##..\n.........\n.........";
    let foes = json!([{ "use": "raider", "count": 3, "at": [[5, 0], [5, 1], [5, 2]] }]);
    let expected = json!([[[5, 0], true], [[4, 1], false], [[5, 2], true]]);
    assert_eq!(squares("pwc", map, foes), expected);
}

#[test]
fn a_mob_stays_beside_the_square_that_was_walled_over() {
    let map = "....#.......\n...##.......\n....#.......\n............";
    let foes = json!([{ "use": "gnoll", "mob": 3, "at": [4, 1] }]);
    assert_eq!(squares("acid-age", map, foes), json!([[[5, 1], false]]));
}

#[test]
fn a_large_creature_comes_in_from_past_the_edge_of_a_smaller_map() {
    let foes = json!([{ "use": "raider", "size": 2, "at": [20, 1] }]);
    assert_eq!(squares("pwc", &"......\n".repeat(4), foes), json!([[[4, 1], false]]));
}
