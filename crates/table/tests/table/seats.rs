//! Getting a seat back without its link.

use serde_json::{Value, json};

use crate::harness::{ACID, Client, PWC, Reply, Table};

/// Someone who has asked for a seat.
struct Asker {
    phone: Client,
    route: String,
    code: Value,
}

fn try_asking(table: &Table, name: &str) -> Reply {
    let route = format!("/api/invitations/{}/seat-requests", table.invitation(PWC));
    table.client("").post(&route, json!({ "name": name }))
}

fn waiting(table: &Table) -> Vec<Value> {
    table.gm.get(&format!("{PWC}/seat-requests")).ok()["requests"].as_array().unwrap().clone()
}

impl Asker {
    fn new(table: &Table, name: &str) -> Self {
        let mut asked = try_asking(table, name).ok();
        let (invitation, ticket) = (table.invitation(PWC), asked["ticket"].as_str().unwrap());
        let route = format!("/api/invitations/{invitation}/seat-requests/{ticket}");
        Self { phone: table.client(""), route, code: asked["code"].take() }
    }

    fn look(&self) -> Reply {
        self.phone.get(&self.route)
    }

    /// Where the GM answers, found by the code as the GM would find it.
    fn gms_route(&self, table: &Table) -> String {
        let request = waiting(table).into_iter().find(|it| it["code"] == self.code).unwrap();
        format!("{PWC}/seat-requests/{}", request["id"].as_str().unwrap())
    }
}

fn allow(allow: bool) -> Value {
    json!({ "allow": allow })
}

#[test]
fn the_gm_lets_one_of_two_askers_back_in_and_nobody_else_can() {
    let table = Table::start();
    let (ann, bo) = (table.join(PWC, "Ann"), table.join(PWC, "Bo"));
    let joining = json!({ "invitation": table.invitation(PWC), "name": "ann" });
    assert!(table.client("").post("/api/join", joining).text.contains(r#""reason":"name-taken""#));
    let [impostor, real, other] = ["Ann", " ANN ", "Bo"].map(|name| Asker::new(&table, name));
    let (wrong, right) = (impostor.gms_route(&table), real.gms_route(&table));
    assert_eq!(real.look().ok()["path"], Value::Null);

    bo.get(&format!("{PWC}/seat-requests")).refused(403);
    bo.post(&right, allow(true)).refused(403);
    real.phone.post(&right, allow(true)).refused(401);
    table.gm.post(&right.replace(PWC, ACID), allow(true)).refused(404);
    for _double_tap in 0..2 {
        table.gm.post(&right, allow(true)).ok();
        assert_eq!(real.look().ok()["path"], format!("/enter/{}", ann.secret));
    }
    table.gm.post(&wrong, allow(true)).refused(409);
    let refused = impostor.look().ok();
    assert_eq!((&refused["state"], &refused["path"]), (&json!("refused"), &Value::Null));
    assert_eq!(Vec::from_iter(waiting(&table).iter().map(|it| &it["code"])), [&other.code]);
}

#[test]
fn only_the_gm_hears_of_a_request() {
    let table = Table::start();
    let ann = table.join(PWC, "Ann");
    let streams = [&table.gm, &ann].map(|it| it.events(&format!("{PWC}/notices")));
    Asker::new(&table, "Ann");
    table.gm.patch(PWC, json!({ "name": "Renamed" })).ok();
    assert_eq!(streams.map(|mut it| it.nth(1).unwrap()["kind"].take()), ["players", "party"]);
}

#[test]
fn a_request_needs_a_seated_name_and_room_which_an_answer_or_a_withdrawal_makes() {
    let table = Table::start();
    table.join(PWC, "Ann");
    table.join(ACID, "Bo");
    try_asking(&table, "Bo").refused(404);
    try_asking(&table, " ").refused(400);
    let [first, second, _] = ["Ann"; 3].map(|name| Asker::new(&table, name));
    try_asking(&table, "Ann").refused(409);
    table.gm.post(&first.gms_route(&table), allow(false)).ok();
    let withdrawn = second.gms_route(&table);
    second.phone.delete(&second.route).ok();
    table.gm.post(&withdrawn, allow(true)).refused(404);
    assert_eq!(first.look().ok()["state"], "refused");
    assert_eq!(["Ann"; 3].map(|name| try_asking(&table, name).status), [200, 200, 409]);
}

#[test]
fn even_an_allowed_request_ends_with_the_link_the_player_or_the_invitation() {
    let table = Table::start();
    let [ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|name| {
        table.join(PWC, name);
        let asker = Asker::new(&table, name);
        table.gm.post(&asker.gms_route(&table), allow(true)).ok();
        asker
    });
    table.gm.post(&format!("{PWC}/players/1/link"), json!({})).ok();
    table.gm.delete(&format!("{PWC}/players/2")).ok();
    assert_eq!([&ann, &bo, &cy].map(|it| it.look().status), [404, 404, 200]);

    Asker::new(&table, "Ann");
    let old = table.invitation(PWC);
    table.gm.post(&format!("{PWC}/invitation"), json!({})).ok();
    cy.look().refused(401);
    cy.phone.get(&cy.route.replace(&old, &table.invitation(PWC))).refused(404);
    assert!(waiting(&table).is_empty());
}
