//! Choosing a workbook's sheet, and what a column means.

use fracas_files::import::{self, Import, Options, Refusal};
use serde_json::{Value, json};

use crate::import::{read, refusal};
use crate::workbooks::ods;

const LOOKUP: &[u8] = include_bytes!("samples/lookup-sheet.xlsx");

fn chosen(bytes: impl AsRef<[u8]>, sheets: &[&str], columns: &[&str]) -> Result<Import, Refusal> {
    let sheets = sheets.iter().map(|&sheet| sheet.to_owned()).collect();
    let columns = columns.iter().map(|column| column.parse().unwrap()).collect();
    import::read("a", bytes.as_ref(), &Options { game: None, sheets, columns }, None)
}

fn creatures(read: Result<Import, Refusal>) -> Value {
    read.unwrap().pack.to_json()["creatures"].take()
}

#[test]
fn a_sheet_is_chosen_by_name() {
    let whole = json!([{ "name": "Hag", "fierce": 2, "health": 4 }]);
    assert_eq!(creatures(chosen(LOOKUP, &["Sheet"], &[])), whole);
    assert_eq!(
        creatures(chosen(LOOKUP, &["search"], &[])),
        json!([{ "name": "Hag", "health": 4 }])
    );
    let refused = chosen(LOOKUP, &["Serch"], &[]).unwrap_err();
    assert_eq!(refused.problems[0].mend, "did you mean `Search`?");
    assert_eq!(refused.layout.sheets, ["Sheet", "Search"]);
}

#[test]
fn a_creature_on_two_sheets_is_one_unless_they_disagree() {
    let import = read(LOOKUP);
    assert_eq!(import.table()[1..], [["Hag", "2", "4"]]);
    assert_eq!(import.warnings[0].file, "a [Search]");

    let drafts = ods(&[("Old", "Name|Fierce\nHag|1"), ("New", "Name|Fierce\nHag|2")]);
    assert_eq!(
        refusal(&drafts).to_string(),
        "a [New], row 2, column A: `Hag` is also in row 2 of a [Old], with other values: choose one sheet"
    );
    assert_eq!(creatures(chosen(&drafts, &["New"], &[]))[0]["fierce"], 2);
}

#[test]
fn a_column_is_chosen_by_its_heading_or_its_letters() {
    let cases: [(&str, &[&str]); 6] = [
        ("Name,Size,Fierce,Toughness\nHag,6 ft,2,4", &["size=", "Toughness=HP"]),
        ("Name,Fierce,Health,Real\nHag,2,9,4", &["Real=health"]),
        ("Bestiaire,2024\nNom,Force,PV\nHag,2,4", &["Nom=name", "B=fierce", "c=health"]),
        ("Name,Fierce,\nHag,2,4", &["C=health"]),
        ("Name,Name,Fierce,Health\nHag,Sorcière,2,4", &["B="]),
        ("Hag,2,4", &["A=name", "B=fierce", "C=health"]),
    ];
    for (text, columns) in cases {
        assert_eq!(
            creatures(chosen(text, &[], columns)),
            json!([{ "name": "Hag", "fierce": 2, "health": 4 }]),
            "{text}"
        );
    }
}

#[test]
fn a_refusal_lists_the_columns_to_choose_among() {
    let ids = |text| -> Vec<String> {
        let columns = chosen(text, &[], &[]).unwrap_err().layout.columns;
        columns.into_iter().map(|column| column.id).collect()
    };
    assert_eq!(ids("Nom;Force;Force;\nHag;2;4;x"), ["Nom", "B", "C", "D"]);
    assert_eq!(ids("Name,Fierce\nHag,lots"), ["Name", "Fierce"]);
}

#[test]
fn a_choice_that_fits_nothing_is_refused() {
    let why =
        |text, sheets, columns| chosen(text, sheets, columns).unwrap_err().problems.to_string();
    let table = "Name,Fierce,Toughness\nHag,2,4";
    assert_eq!(
        why(table, &[], &["Toughness=helth"]),
        "a: a creature has no key `helth`: did you mean `health`?"
    );
    assert!(why(table, &[], &["Tuffness=health"]).contains("no column `Tuffness`"));
    assert!(why(table, &["1"], &[]).contains("has no sheets"));
    assert!(why("Hag\nFierce 2", &[], &["A=name"]).contains("not a table"));
}
