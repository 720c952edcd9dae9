//! Where commands get their encounters and characters, and how they write files.

mod bytes;
mod show;

use std::path::{Path, PathBuf};

use fracas_engine::spelling::nearest;
use fracas_files::spec::HouseRules;
use fracas_files::{Draft, FileKind, Library, MAX_BYTES, NoFiles, Problems, uvtt};
use fracas_games::characters::Character;
use fracas_games::{AnyEncounter, GameId};

use crate::disk::Disk;
use crate::terminal::Failure;

pub(crate) use bytes::{check_free, read, read_by_kind, write};
pub(crate) use show::show;

/// Whether a word stands for something built in, and not for a file.
pub(crate) fn is_name(word: &str) -> bool {
    !word.contains(['/', '\\', '.']) && word != "-" && !Path::new(word).is_file()
}

#[derive(clap::Args)]
pub(crate) struct Source {
    /// An encounter file, or the name of a built-in example
    #[arg(value_name = "FILE")]
    pub(crate) file: String,
    /// Override a switch, as in --rule morale=false
    #[arg(long = "rule", value_name = "KEY=VALUE")]
    pub(crate) rules: Vec<String>,
}

pub(crate) struct Loaded {
    /// It holds every file that it names, so it resolves with `NoFiles`.
    pub(crate) draft: Draft,
    pub(crate) library: Library,
    pub(crate) encounter: AnyEncounter,
}

impl Source {
    pub(crate) fn load(&self) -> Result<Loaded, Failure> {
        encounter(&self.file, &self.rules)
    }
}

/// Loads an encounter under some `KEY=VALUE` switches, and prints its errors or warnings.
pub(crate) fn encounter(file: &str, rules: &[String]) -> Result<Loaded, Failure> {
    let mut draft = open(file, Some(FileKind::Encounter))?.map_err(explain)?;
    set_rules(&mut draft, rules)?;
    resolve(draft, file)
}

/// Makes an encounter of a draft that came from `file`, and prints its errors or warnings.
pub(crate) fn resolve(mut draft: Draft, file: &str) -> Result<Loaded, Failure> {
    if draft.name().is_empty() {
        // A file's name that will not do as an encounter's leaves it nameless.
        let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
        draft.set_json("name", &stem.into()).ok();
    }
    let library = Library::built_in(draft.game());
    let encounter = draft.encounter(&library, &NoFiles).map_err(explain)?;
    show(&draft.warnings(&encounter));
    Ok(Loaded { draft, library, encounter })
}

pub(crate) fn set_rules(draft: &mut Draft, rules: &[String]) -> Result<(), Failure> {
    rules.iter().try_for_each(|rule| {
        let refuse = |why: String| Failure::input(format!("--rule {rule}: {why}"));
        let (key, value) =
            rule.split_once('=').ok_or_else(|| refuse("write KEY=VALUE".to_owned()))?;
        draft.set_rule(key, value).map_err(|problems| refuse(problems.to_string()))
    })
}

/// Some house rules with `KEY=VALUE` switches moved.
pub(crate) fn house_rules(
    game: GameId,
    stated: &HouseRules,
    rules: &[String],
) -> Result<HouseRules, Failure> {
    let mut terms = Draft::of_party(game, &[]).map_err(explain)?;
    stated.apply_to(&mut terms).map_err(explain)?;
    set_rules(&mut terms, rules)?;
    Ok(HouseRules::of(&terms))
}

pub(crate) fn character(file: impl AsRef<Path>) -> Result<Character, Failure> {
    let draft = open(file, Some(FileKind::Character))?.map_err(explain)?;
    let entry = draft.character(&Library::built_in(draft.game()), &NoFiles).map_err(explain)?;
    Character::from_value(draft.game(), entry).map_err(Failure::input)
}

/// The built-in library with some packs over it.
pub(crate) fn library(game: GameId, packs: &[PathBuf]) -> Result<Library, Failure> {
    packs.iter().try_fold(Library::built_in(game), |library, path| {
        let (name, bytes) = (path.display().to_string(), read(path, MAX_BYTES)?);
        Draft::open(&name, &bytes, Some(FileKind::Pack), Some(&library), &Disk)
            .and_then(|pack| library.with(&pack))
            .map_err(explain)
    })
}

/// The game that a file states, if it can be read.
pub(crate) fn game_of(path: &Path) -> Option<GameId> {
    Some(Draft::from_bytes("", &read(path, MAX_BYTES).ok()?, None).ok()?.game())
}

/// A saved fight is told from TOML by its name.
pub(crate) fn is_saved_fight(name: &str) -> bool {
    name.to_lowercase().ends_with(".json")
}

/// Opens a file or, if there is none of that name, an example. The outer error is of finding it.
pub(crate) fn open(
    file: impl AsRef<Path>,
    kind: Option<FileKind>,
) -> Result<Result<Draft, Problems>, Failure> {
    let (path, name) = (file.as_ref(), file.as_ref().display().to_string());
    if is_name(&name) && kind != Some(FileKind::Pack) {
        return Draft::example(&name).map(Ok).ok_or_else(|| no_example(&name, kind));
    }
    if is_saved_fight(&name) {
        return Err(Failure::input(format!(
            "{name} is not TOML: `fracas play` opens a saved fight"
        )));
    }
    if uvtt::has_ending(&name) {
        return Err(Failure::input(format!(
            "{name} is a map: `fracas import` makes an encounter of it"
        )));
    }
    Ok(Draft::open(&name, &read(path, MAX_BYTES)?, kind, None, &Disk))
}

fn no_example(name: &str, kind: Option<FileKind>) -> Failure {
    let examples: Vec<_> = if kind == Some(FileKind::Character) {
        fracas_games::heroes().collect()
    } else {
        fracas_games::examples().collect()
    };
    let names = examples.iter().map(|example| example.name);
    let with_ending = format!("{name}.toml");
    let near = Some(with_ending.as_str()).filter(|path| Path::new(path).is_file());
    let mend = match near.or_else(|| nearest(name, names.clone())) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the examples are {}", names.collect::<Vec<_>>().join(", ")),
    };
    Failure::input(format!("there is no file or example called `{name}`: {mend}"))
}

/// Prints problems on standard error.
pub(crate) fn explain(problems: Problems) -> Failure {
    show(&problems);
    Failure::Explained
}

/// Parses a `--game` for clap.
pub(crate) fn game(word: &str) -> Result<GameId, String> {
    let keys: Vec<&str> = GameId::ALL.iter().map(|game| game.key()).collect();
    GameId::named(word).ok_or_else(|| format!("choose {}", keys.join(" or ")))
}
