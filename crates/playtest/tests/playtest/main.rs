//! The simulator, the solver and the tools built on them.

mod best;
mod deadlock;
mod examples;
mod scenarios;
mod sim;
mod solve;

use std::fs;
use std::path::Path;

use fracas_engine::Ending;
use fracas_files::{Draft, Library, NoFiles};
use fracas_games::AnyEncounter;

const ENDINGS: [Ending; 3] = [Ending::Heroes, Ending::Foes, Ending::Stalemate];

fn build(draft: &Draft) -> AnyEncounter {
    draft.encounter(&Library::built_in(draft.game()), &NoFiles).unwrap()
}

fn encounter(toml: &str) -> AnyEncounter {
    build(&Draft::from_toml("test", toml, None).unwrap())
}

fn reference_text(file: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/reference");
    fs::read_to_string(folder.join(file)).unwrap()
}

fn reference(name: &str) -> AnyEncounter {
    encounter(&reference_text(&format!("{name}.toml")))
}

/// Each reference fight's name, and its chances in the order of `ENDINGS`.
fn reference_answers() -> Vec<(String, [f64; 3])> {
    let answers: serde_json::Value = serde_json::from_str(&reference_text("answers.json")).unwrap();
    let answer = |(file, chances): (&String, &serde_json::Value)| {
        let chances = ["heroes", "foes", "stalemate"].map(|key| chances[key].as_f64().unwrap());
        (file.trim_end_matches(".toml").to_owned(), chances)
    };
    answers.as_object().unwrap().iter().map(answer).collect()
}

/// The hero cannot be hurt, and its one die fells the foe 4 times in 10.
const TARGET_PRACTICE: &str = r#"
game = "acid-age"
tactics = "basic"
first = "heroes"
heroes = [{ name = "Archer", fierce = 1, defense = 0 }]
foes = [{ name = "Straw", fierce = 1, health = 1, defense = 10 }]
"#;
