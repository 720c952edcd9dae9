//! Files out and in again.

use fracas_files::{Draft, FileKind, Library, NoFiles};
use serde_json::{Value, json};

use crate::harness::{ACID, PWC, Table, names};

/// The file as the command line would read it, with nothing of the campaign's to hand.
fn read(text: &str, kind: FileKind) -> Draft {
    let draft = Draft::from_toml("exported", text, None).unwrap();
    assert_eq!(draft.kind(), kind);
    let problems = draft.check(&Library::built_in(draft.game()), &NoFiles);
    assert!(!problems.has_errors(), "{problems}\n{text}");
    draft
}

/// The Acid Age sample, with something of every kind added.
fn lived_in() -> Table {
    let table = Table::start();
    table.gm.patch(ACID, json!({ "rules": { "morale": false } })).ok();
    for (kind, body) in [
        ("gear", json!({ "list": "weapons", "name": "Flint Knife", "dice": 3 })),
        ("creature", json!({ "name": "Tar Thing", "fierce": 4, "weapons": ["flint-knife"] })),
        (
            "follower",
            json!({ "use": "tribal-warrior", "name": "Kin", "mob": 3, "commander": "Senna" }),
        ),
        ("encounter", json!({ "name": "Pit", "foes": [{ "use": "tar-thing", "count": 2 }] })),
    ] {
        table.gm.post(&format!("{ACID}/documents"), json!({ "kind": kind, "body": body })).ok();
    }
    let armed = json!({ "body": { "wounds": 2, "weapons": ["flint-knife"] } });
    table.gm.patch(&table.document(ACID, "Oba"), armed).ok();
    table
}

#[test]
fn a_whole_campaign_goes_out_and_comes_back_the_same() {
    let (table, elsewhere) = (lived_in(), Table::start());
    for campaign in [PWC, ACID] {
        let file = table.gm.get(&format!("{campaign}/export")).text;
        read(&file, FileKind::Campaign);
        elsewhere.gm.delete(campaign).ok();
        let id = &elsewhere.gm.upload("/api/campaigns/import", &file).ok()["id"];
        assert_eq!(elsewhere.gm.get(&format!("/api/campaigns/{id}/export")).text, file);
    }
}

#[test]
fn an_encounter_goes_out_with_all_that_it_needs() {
    let table = lived_in();
    let exported = table.gm.get(&format!("{}/export", table.document(ACID, "Pit")));
    assert_eq!(exported.headers["content-disposition"], "attachment; filename=\"pit.toml\"");
    let draft = read(&exported.text, FileKind::Encounter);
    let setup = serde_json::json!(
        draft.encounter(&Library::built_in(draft.game()), &NoFiles).unwrap().setup()
    );
    let everyone = ["Oba", "Krag", "Senna", "Vesh", "Kin", "Tar Thing 1", "Tar Thing 2"];
    assert_eq!(names(&setup["fighters"])[..7], everyone);
    assert_eq!(setup["rules"]["morale"], false);
    assert_eq!(setup["fighters"][0]["wounds"], 2);
    assert_eq!(setup["fighters"][6]["weapons"][0]["dice"], 3);

    table.gm.upload(&format!("{ACID}/import"), &exported.text).ok();
    let again = table.document(ACID, "Pit 2").replace("documents", "encounters");
    assert_eq!(names(&table.gm.get(&format!("{again}/layout")).ok()["fighters"]), everyone);
}

#[test]
fn characters_creatures_and_gear_go_from_one_table_to_another() {
    let (table, elsewhere) = (lived_in(), Table::start());
    elsewhere.gm.delete(&elsewhere.document(ACID, "Oba")).ok();
    for (name, kind) in [
        ("Oba", FileKind::Character),
        ("Kin", FileKind::Character),
        ("Tar Thing", FileKind::Pack),
        ("Flint Knife", FileKind::Pack),
    ] {
        let file = table.gm.get(&format!("{}/export", table.document(ACID, name))).text;
        read(&file, kind);
        elsewhere.gm.upload(&format!("{ACID}/import"), &file).ok();
        let [sent, got] = [&table, &elsewhere].map(|it| it.gm.get(&it.document(ACID, name)).ok());
        assert_eq!((&sent["kind"], &sent["body"]), (&got["kind"], &got["body"]));
    }
}

#[test]
fn a_file_with_faults_names_each_place_and_imports_nothing() {
    let table = Table::start();
    let before = table.gm.get(&format!("{PWC}/documents")).ok();
    let pack = "game = 'pwc'\n[[creatures]]\nname = 'Fine'\n[[creatures]]\nname = 'Odd'\nharts = 2\npower = 'd7'";
    let reply = table.gm.upload(&format!("{PWC}/import?name=pack.toml"), pack);
    let problems = &serde_json::from_str::<Value>(&reply.text).unwrap()["error"]["problems"];
    assert!(problems[0].as_str().unwrap().starts_with("pack.toml:6:"), "{problems}");
    assert!(problems[1].as_str().unwrap().starts_with("pack.toml:7:"), "{problems}");
    let other_game = table.gm.get(&format!("{}/export", table.document(ACID, "Oba"))).text;
    assert!(
        table.gm.upload(&format!("{PWC}/import"), other_game).refused(400).contains("Acid Age")
    );
    assert_eq!(table.gm.get(&format!("{PWC}/documents")).ok(), before);
}

#[test]
fn the_exported_spreadsheet_imports_as_the_same_creatures() {
    let (table, elsewhere) = (lived_in(), Table::start());
    for campaign in [PWC, ACID] {
        let csv = table.gm.get(&format!("{campaign}/bestiary/export?format=csv")).text;
        elsewhere.gm.upload(&format!("{campaign}/bestiary/import"), &csv).ok();
        let [sent, got] = [&table, &elsewhere].map(|it| {
            let creatures = it.gm.get(&format!("{campaign}/bestiary")).ok()["creatures"].take();
            let shown = |it: &Value| (it["sheet"].clone(), it["document"].is_null());
            creatures.as_array().unwrap().iter().map(shown).collect::<Vec<_>>()
        });
        assert_eq!(sent, got);
    }
}

#[test]
fn a_preview_adds_nothing_and_an_import_bins_what_it_replaces() {
    let table = lived_in();
    let (old, import) = (table.document(ACID, "Tar Thing"), format!("{ACID}/bestiary/import"));
    let block = "Tar Thing\nFierce OO\nHealth: 3\n";
    let preview = table.gm.upload(&format!("{import}?preview=true"), block).ok();
    assert_eq!(preview["table"][1][0], "Tar Thing");
    assert_eq!(table.gm.get(&old).ok()["deleted"], false);
    table.gm.upload(&import, block).ok();
    assert_eq!(table.gm.get(&old).ok()["deleted"], true);
    assert_eq!(table.gm.get(&table.document(ACID, "Tar Thing")).ok()["body"]["fierce"], 2);
}

#[test]
fn a_bestiary_cannot_be_filled_past_what_can_be_read() {
    let table = Table::start();
    let sheet = |from: u32| {
        (from..from + 2501)
            .fold("Name,Hearts\n".to_owned(), |rows, n| rows + &format!("Imp {n},1\n"))
    };
    let import = format!("{PWC}/bestiary/import");
    table.gm.upload(&import, sheet(0)).ok();
    assert!(table.gm.upload(&import, sheet(5000)).refused(409).contains("full"));
    table.gm.get(&format!("{PWC}/vocabulary")).ok();
}

#[test]
fn a_sheet_keeps_its_own_gear_when_the_campaign_changes_that_name() {
    let table = Table::start();
    let spear =
        json!({ "kind": "gear", "body": { "list": "weapons", "name": "Spear", "dice": 9 } });
    table.gm.post(&format!("{ACID}/documents"), spear).ok();
    let file = table.gm.get(&format!("{}/export", table.document(ACID, "Mammoth hunt"))).text;
    let draft = read(&file, FileKind::Encounter);
    let setup = serde_json::json!(
        draft.encounter(&Library::built_in(draft.game()), &NoFiles).unwrap().setup()
    );
    assert_eq!(setup["fighters"][0]["weapons"][0]["dice"], 2);
}

#[test]
fn a_campaign_too_large_to_come_back_is_not_exported_as_if_it_would() {
    let table = Table::start();
    let creatures = (0..270).map(|nth| {
        format!(
            "[[creatures]]\nname = \"Scribe {nth}\"\ndescription = \"{}\"\n",
            "a".repeat(10_000)
        )
    });
    let pack = format!("game = \"pwc\"\n{}", creatures.collect::<String>());
    table.gm.upload(&format!("{PWC}/import"), &pack).ok();
    read(&table.gm.get(&format!("{PWC}/export")).text, FileKind::Campaign);

    table.gm.upload(&format!("{PWC}/import"), pack.replace("Scribe", "Clerk")).ok();
    let refusal = table.gm.get(&format!("{PWC}/export"));
    assert!(refusal.text.contains("limit of 5 MB"), "{}", refusal.text);
    assert!(refusal.refused(400).contains("copy the data folder"));
}

#[test]
fn a_preview_says_what_it_would_replace() {
    let cells = "Name,Fierce\nTar Thing,1\nRaptor,5\nMud Eel,2";
    let preview = lived_in().gm.upload(&format!("{ACID}/bestiary/import?preview=true"), cells).ok();
    let warning = "This replaces Tar Thing and Raptor in this campaign.";
    assert_eq!(preview["warnings"], json!([warning]));
}
