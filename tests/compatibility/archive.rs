//! A whole campaign's file. `write_a_sample`, among the table's tests, makes a folder with one.

use super::*;

/// It is imported beside the campaigns of folder 3, so that its ids are always the same.
#[test]
fn a_whole_campaign_comes_back_and_plays_on() {
    let folder = copy_of_data(&written_by(3));
    let table = Table::open(folder.path());
    let file = fs::read(written_by(4).join("acid-age.fracas")).unwrap();
    let request = table.1.post(format!("{}/api/archives", table.0.origin()));
    request.header("Authorization", table.secret()).send(&file).unwrap();

    let replies = read_json(written_by(4).join("archive.expected.json"));
    for (route, expected) in replies.as_object().unwrap() {
        let mut reply = table.get(route);
        // A tile's address ends in a hash, which is not kept.
        for tile in reply.get_mut("tiles").and_then(Value::as_array_mut).into_iter().flatten() {
            tile["url"] = tile["url"].as_str().unwrap().split("&of=").next().into();
        }
        assert_holds(&reply, expected, route);
    }
    let routes = replies.as_object().unwrap().keys();
    let fights: Vec<_> = routes.filter_map(|route| route.strip_suffix("?lines=200")).collect();
    let [fogged, _, finished, _] = fights[..] else { panic!("{fights:?}") };
    let (stored, campaign) = (table.position(fogged), fogged.split("/fights").next().unwrap());
    assert_ne!(table.send(fogged, json!({ "do": "auto" })), stored);

    let oba = || table.get(campaign)["party"][0]["body"].take();
    let wounded = oba();
    table.send(finished, json!({ "do": "undo-finish" }));
    assert_ne!(oba(), wounded);
}
