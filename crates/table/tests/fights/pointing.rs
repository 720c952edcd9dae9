//! A ping and the ruler.

use serde_json::json;

use super::scene::pwc;

#[test]
fn a_ping_reaches_everyone_with_its_senders_name_and_the_ruler_counts_a_diagonal_as_one() {
    let scene = pwc(json!([{ "name": "Brute" }]), json!({ "map": "......\n..#...\n......" }));
    let mut heard = scene.table.gm.events(&format!("{}/notices?talk=true", scene.campaign)).skip(1);
    let ping =
        |square| scene.player.post(&format!("{}/pings", scene.fight), json!({ "square": square }));
    assert!(ping([6, 0]).refused(400).contains("off the map"));
    ping([5, 2]).ok();
    let notice = heard.find(|it| it["kind"] == "ping").unwrap();
    assert_eq!((&notice["name"], &notice["square"]), (&json!("Pat"), &json!([5, 2])));

    assert_eq!(scene.get(&scene.player, "/distance?from=0,0&to=4,2").ok()["squares"], 4);
    scene.get(&scene.player, "/distance?from=0,0&to=4,3").refused(400);
}
