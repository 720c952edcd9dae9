//! A file that cannot be read is named for what it is.

use std::io::Cursor;

use fracas_files::Draft;

use crate::import::{CLEAN, WORKBOOKS, creatures, refusal};
use crate::utf16;
use crate::workbooks::zipped;

fn compound(stream: &str) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream(stream).unwrap();
    file.into_inner().into_inner()
}

#[test]
fn what_is_no_spreadsheet_is_named() {
    let office = |part| zipped(&[("[Content_Types].xml", ""), (part, "")]);
    let open = |kind: &str, manifest| {
        let kind = format!("application/vnd.oasis.opendocument.{kind}");
        zipped(&[("mimetype", &kind), ("META-INF/manifest.xml", manifest), ("content.xml", "?")])
    };
    let cases = [
        (office("xl/workbook.bin"), "a binary workbook (xlsb)"),
        (office("word/document.xml"), "a Word document"),
        (office("ppt/presentation.xml"), "a presentation"),
        (open("spreadsheet", "<manifest:encryption-data/>"), "an ods workbook with a password"),
        (open("text", ""), "an OpenDocument text (odt)"),
        (compound("EncryptedPackage"), "an xlsx or other Office file with a password"),
        (compound("Workbook"), "an old xls workbook"),
        (compound("WordDocument"), "a Word document"),
        (zipped(&[("Index/Document.iwa", "")]), "a Numbers or Pages file"),
        (zipped(&[("monsters.csv", CLEAN)]), "a zip archive"),
        (WORKBOOKS[0][..2000].to_vec(), "a workbook or an archive that is cut short"),
        (b"%PDF-1.7\nHag\nFierce 2".to_vec(), "a PDF"),
        (b"{\\rtf1 Hag\nFierce 2}".to_vec(), "rich text (RTF)"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".to_vec(), "a picture"),
        (b"<html><table><tr><td>Name</td></tr></table>".to_vec(), "a web page"),
        (b"<?xml version='1.0'?><Workbook/>".to_vec(), "XML"),
        (br#"[{ "name": "Hag", "fierce": 2 }]"#.to_vec(), "JSON"),
        (b"game = \"pwc\"\n[[creatures]]\nname = \"Rat\"\n".to_vec(), "a pack in TOML"),
        (
            utf16(CLEAN, u16::to_le_bytes),
            "not a text file, or it is UTF-16 with no byte-order mark",
        ),
    ];
    for (bytes, what) in cases {
        assert_eq!(refusal(bytes)[0].message, format!("this is {what}"));
    }
    assert_eq!(refusal("\n")[0].message, "the file is empty");
}

#[test]
fn text_that_starts_like_a_signature_is_still_text() {
    assert_eq!(creatures("BMX Bandit\nFierce 2")[0]["name"], "BMX Bandit");
}

#[test]
fn a_workbook_in_place_of_toml_is_named() {
    let problems = Draft::from_bytes("a.toml", WORKBOOKS[0], None).unwrap_err();
    assert_eq!(problems[0].message, "this is an xlsx workbook");
}

#[test]
fn a_damaged_saved_fight_is_explained_without_type_names() {
    let why = fracas_files::load_fight(r#"{"format": "one"}"#).map(drop).unwrap_err().to_string();
    assert!(why.contains("must be a whole number from 0 to 4,294,967,295, not \"one\""), "{why}");
}
