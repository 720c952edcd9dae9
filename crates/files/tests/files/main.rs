//! Files as people write them, and as they get them wrong.

mod choosing;
mod editing;
mod effects;
mod errors;
mod formats;
mod fuzz;
mod import;
mod resolving;
mod spelling;
mod stat_blocks;
mod uvtt;
mod varying;
mod workbooks;

use fracas_files::{Draft, File, Library, Problems, Resolver};
use serde_json::Value;

/// Files in memory, by name.
struct Folder<'a>(&'a [(&'a str, &'a str)]);

impl Resolver for Folder<'_> {
    fn read(&self, _: &str, path: &str) -> Result<File, String> {
        let (name, text) = self.0.iter().find(|(name, _)| *name == path).ok_or("no such file")?;
        Ok(File { name: (*name).to_owned(), bytes: text.as_bytes().to_vec() })
    }
}

impl Folder<'_> {
    /// The setup of the first file.
    fn setup(&self) -> Result<Value, Problems> {
        let draft = Draft::open(self.0[0].0, self.0[0].1.as_bytes(), None, None, self)?;
        Ok(serde_json::json!(draft.encounter(&Library::built_in(draft.game()), self)?.setup()))
    }
}

fn setup(text: &str) -> Value {
    Folder(&[("a.toml", text)]).setup().unwrap_or_else(|problems| panic!("{problems}"))
}

fn refusal(text: &str) -> Problems {
    Folder(&[("a.toml", text)]).setup().unwrap_err()
}

fn draft(text: &str) -> Draft {
    Draft::from_toml("a.toml", text, None).unwrap_or_else(|problems| panic!("{problems}"))
}

/// An encounter whose one foe has these keys, from line 5 on.
fn with_foe(game: &str, keys: &str) -> String {
    format!("game = \"{game}\"\n[[heroes]]\nname = \"Hero\"\n[[foes]]\n{keys}\n")
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// The same text as different programs save it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    vec![
        marked.clone().into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        utf16(&marked.replace('\n', "\r\n"), u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
    ]
}
