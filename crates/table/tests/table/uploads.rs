//! What is sent to the table in the wrong form, and how it is refused.

use serde_json::json;

use crate::harness::{ACID, PWC, Table};

/// The start and the end of a PNG of this size.
fn png(width: u32, height: u32) -> Vec<u8> {
    let size = [width, height].map(u32::to_be_bytes).concat();
    [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &size, b"\x01\x03\0\0\0....\0\0\0\0IEND\xaeB`\x82"]
        .concat()
}

#[test]
fn a_picture_that_would_show_as_blank_is_refused() {
    let table = Table::start();
    let upload = |bytes: &[u8]| table.gm.upload(&format!("{PWC}/pictures"), bytes);
    let why = upload(&png(38_400, 38_400)).refused(400);
    assert!(why.contains("38400 by 38400 pixels. The limit is 16384 each way"), "{why}");
    upload(&png(16_385, 1)).refused(400);
    upload(&png(10_001, 10_000)).refused(400);
    upload(&png(0, 1)).refused(400);
    assert!(upload(b"").refused(400).contains("empty"));
    assert!(upload(b"Not a picture at all").refused(400).contains("PNG, JPEG"));

    // The JPEG's first segment holds the end of a thumbnail.
    let jpeg = b"\xff\xd8\xff\xe1\0\x04\xff\xd9\xff\xc0\0\x0b\x08\0\x01\0\x01\x01\x01\x11\0\xff\xda\0\x02..........\xff\xd9";
    let gif =
        b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    let webp = b"RIFF\x24\0\0\0WEBPVP8L\x18\0\0\0\x2f\0\0\0\x10...................";
    for whole in [&png(16_384, 6_000)[..], jpeg, gif, webp] {
        upload(whole).ok();
        assert!(upload(&whole[..whole.len() - 9]).refused(400).contains("cut short"));
    }
}

#[test]
fn a_request_of_the_wrong_shape_is_refused_in_plain_words() {
    let table = Table::start();
    let why = |body| table.gm.post("/api/campaigns", body).refused(400);
    assert_eq!(
        why(json!({ "name": 3, "game": "pwc" })),
        "The request cannot be read: `name` must be text, not 3"
    );
    assert_eq!(
        why(json!("Ford")),
        "The request cannot be read: the value at line 1, column 6 must be keys and values, not \"Ford\""
    );
    assert_eq!(
        table.gm.get(&format!("{PWC}/bestiary/export?format=xls")).refused(400),
        "The query cannot be read: `format` cannot be `xls`: choose from csv and toml"
    );
    assert_eq!(
        table.gm.get(&format!("{PWC}/documents/first")).refused(404),
        "There is nothing at this address."
    );
}

#[test]
fn a_preview_offers_the_columns_and_an_import_takes_their_meanings() {
    let table = Table::start();
    let send = |query: &str| {
        table.gm.upload(&format!("{ACID}/bestiary/import?{query}"), "Nom;Force\nGoule;2")
    };
    let choices = send("preview=true").ok()["choices"].take();
    assert_eq!(choices["columns"][1], json!({ "heading": "Force", "key": null, "id": "Force" }));
    assert!(choices["keys"].as_array().unwrap().contains(&json!("fierce")));
    assert!(send("columns=Nom").refused(400).contains("HEADING=KEY"));
    send("columns=Nom%3Dname%0AForce%3Dfierce").ok();
    assert_eq!(table.gm.get(&table.document(ACID, "Goule")).ok()["body"]["fierce"], 2);
}

#[test]
fn a_map_is_read_for_the_builder_and_its_picture_is_kept() {
    let table = Table::start();
    let send = |file: &[u8]| table.gm.upload(&format!("{PWC}/maps?name=old-gate.dd2vtt"), file);
    let points = |ys: [u8; 2]| ys.map(|y| json!({ "x": 1, "y": y }));
    let mut file = json!({
        "resolution": { "map_size": { "x": 2, "y": 2 } },
        "line_of_sight": [points([0, 1])],
        "portals": [{ "bounds": points([1, 2]), "closed": true }],
        "image": "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
    });
    let read = send(file.to_string().as_bytes()).ok();
    let body = json!({
        "name": "Old gate",
        "map": "..\n..\n",
        "walls": [[[1, 0], [1, 1]]],
        "doors": [{ "from": [1, 1], "to": [1, 2] }],
    });
    body.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(read[key], *value));
    assert_eq!(read["picture"]["width"], 2.0);
    let made = table.gm.post(&format!("{PWC}/encounters"), json!({ "body": body })).ok();
    let staging = json!({ "staging": { "picture": read["picture"] } });
    table.gm.patch(&format!("{PWC}/documents/{}", made["id"]), staging).ok();
    let served =
        table.gm.get(&format!("{PWC}/pictures/{}", read["picture"]["key"].as_str().unwrap()));
    assert_eq!(served.headers["content-type"], "image/jpeg");

    file["image"] = json!("maps/gate.png");
    let read = send(file.to_string().as_bytes()).ok();
    assert!(read["picture"].is_null());
    assert!(read["warnings"][0].as_str().unwrap().starts_with("In place of a picture it names"));
    assert!(send(&png(1, 1)).refused(400).contains("old-gate.dd2vtt: this is a picture"));

    file["padding"] = json!(" ".repeat(21 << 20));
    send(file.to_string().as_bytes()).ok();
    assert!(send(&vec![b' '; (150 << 20) + 1]).refused(413).contains("150 MB"));
}
