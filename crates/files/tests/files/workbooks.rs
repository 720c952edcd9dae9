//! What a workbook may hold besides plain cells.

use std::io::{Cursor, Write};

use serde_json::json;

use crate::import::{WORKBOOKS, creatures, read, refusal};

pub(crate) const MERGED_HEADINGS: &[u8] = include_bytes!("samples/merged-headings.xlsx");

pub(crate) fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in parts {
        archive.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Sheets by name, with a line for each row and `|` between cells. A cell is text, or else XML.
pub(crate) fn ods(sheets: &[(&str, &str)]) -> Vec<u8> {
    let cell = |text: &str| match text.starts_with('<') {
        true => text.to_owned(),
        false => format!("<table-cell><p>{text}</p></table-cell>"),
    };
    let row = |line: &str| {
        format!("<table-row>{}</table-row>", line.split('|').map(cell).collect::<String>())
    };
    let sheet = |(name, rows): &(&str, &str)| {
        format!("<table name='{name}'>{}</table>", rows.lines().map(row).collect::<String>())
    };
    zipped(&[("content.xml", &sheets.iter().map(sheet).collect::<String>())])
}

fn merged(text: &str, rows: usize, columns: usize) -> String {
    format!(
        "<table-cell number-rows-spanned='{rows}' number-columns-spanned='{columns}'><p>{text}</p></table-cell>"
    )
}

#[test]
fn a_merged_value_is_in_every_cell_that_it_covers() {
    let wanted = json!([
        { "name": "Hag", "fierce": 2, "health": 4 },
        { "name": "Imp", "fierce": 2, "health": 2 },
    ]);
    assert_eq!(creatures(include_bytes!("samples/merged-cell.xlsx")), wanted);
    let unseen = "<covered-table-cell><p>5</p></covered-table-cell>";
    let rows = format!("Name|Fierce|Health\nHag|{}|4\nImp|{unseen}|2", merged("2", 2, 1));
    assert_eq!(creatures(ods(&[("A", &rows)])), wanted);
}

#[test]
fn merged_headings_head_the_columns_under_them() {
    let wanted = json!([{ "name": "Hag", "fierce": 2, "dark": 1, "health": 4 }]);
    assert_eq!(creatures(MERGED_HEADINGS), wanted);
    let [title, name, stats, health, section] =
        [("Monsters", 1, 4), ("Name", 2, 1), ("Stats", 1, 2), ("Health", 2, 1), ("Swamp", 1, 4)]
            .map(|(text, rows, columns)| merged(text, rows, columns));
    let import = read(ods(&[(
        "A",
        &format!("{title}\n{name}|{stats}||{health}\n|Fierce|Dark|\n{section}\nHag|2|1|4"),
    )]));
    assert_eq!(import.pack.to_json()["creatures"], wanted);
    assert_eq!(import.warnings[0].message, "the row `Swamp` is passed over");
}

#[test]
fn a_name_merged_over_several_rows_is_one_creature() {
    let [weapons, hag, two, spear] =
        [("Weapons", 1, 2), ("Hag", 2, 1), ("2", 2, 1), ("spear", 1, 2)]
            .map(|(text, rows, columns)| merged(text, rows, columns));
    let rows = format!("Name|Fierce|{weapons}\n{hag}|{two}|{spear}\n||club|sling");
    let wanted = json!([{ "name": "Hag", "fierce": 2, "weapons": ["spear", "club", "sling"] }]);
    assert_eq!(creatures(ods(&[("A", &rows)])), wanted);
}

#[test]
fn a_merge_cannot_pass_the_limit_on_cells() {
    let rows = format!(
        "{}\n{}",
        merged("x", 9999, 9999),
        "<table-cell number-columns-repeated='9998'/>|y\n".repeat(60)
    );
    assert!(refusal(ods(&[("A", &rows)]))[0].message.contains("limit of 500000 filled cells"));
}

#[test]
fn pictures_and_notes_are_left_out_with_a_warning() {
    let import = read(include_bytes!("samples/portrait.ods"));
    assert_eq!(import.table()[1], ["Ghoul", "2", "3", "Eats"]);
    assert_eq!(import.warnings[0].message, "its pictures are left out");

    let hag = "<table-cell><annotation><p>Ask Sam</p></annotation><p>Hag</p><custom-shape><p>Boss</p></custom-shape></table-cell>";
    let import = read(ods(&[("A", &format!("Name|Fierce\n{hag}|2"))]));
    assert_eq!(import.table()[1], ["Hag", "2"]);
    assert_eq!(import.warnings[0].message, "its notes on cells are left out");
}

#[test]
fn a_cell_with_no_usable_value_is_refused() {
    let problems = refusal(include_bytes!("samples/error-cell.ods"));
    assert!(problems.to_string().starts_with(
        "a [Sheet1], row 2, column D: `description` has no usable value, but Err:502"
    ));
    let cells = [
        (
            "<table-cell formula='1/0' value='0' value-type='error'><p>Virhe:532</p></table-cell>",
            "no usable value",
        ),
        ("<table-cell date-value='2024-01-02'><p>1-2</p></table-cell>", "has become a date"),
        ("<table-cell formula='1+1'/>", "never worked out"),
    ];
    for (cell, message) in cells {
        let problems = refusal(ods(&[("A", &format!("Name|Dark|Fierce\nHag|1|{cell}"))]));
        assert!(problems[0].message.contains(message), "{problems}");
    }
}

#[test]
fn a_formula_may_miss_a_whole_number_by_its_rounding() {
    assert_eq!(creatures(include_bytes!("samples/formula.xlsx"))[0]["health"], 3);
}

#[test]
fn a_hidden_sheet_is_passed_over_with_a_warning() {
    for workbook in WORKBOOKS {
        let import = read(workbook);
        assert_eq!(import.layout.sheets.len(), 3);
        assert!(
            import.warnings.to_string().contains("this sheet is hidden"),
            "{}",
            import.warnings
        );
    }
}
