//! A file that has been read and respelled, and all that is done with one: looking up its names,
//! building its encounter, editing it and writing it out.

mod campaign;
mod edit;
mod effects;
mod encoding;
mod encounter;
mod expanded;
mod fighters;
mod land;
mod library;
mod names;
mod resolution;
mod resolve;
mod setting;
mod write;

use std::sync::Arc;

use fracas_engine::spelling::{fold, nearest, slug, suggest};
use fracas_games::GameId;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub use self::expanded::{CarriedGear, Expanded};
pub use self::fighters::{Creature, FighterDraft, ListedFighter, has_mobs};
pub use self::library::Library;
pub(crate) use self::names::Names;
pub use self::resolution::{File, NoFiles, Resolver};
use self::resolution::{Named, Resolution};
pub use self::setting::{Setting, Verbatim};
pub(crate) use self::write::inline;
use crate::Table;
use crate::check::{Check, scalar};
use crate::limits::MAX_BYTES;
use crate::source::{self, At, Faults, Problems, Source};
use crate::vocabulary::{Field, FileKind, vocabulary};

/// An encounter, character, pack or campaign whose keys and values are known to be well formed.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(with = "Table")]
pub struct Draft {
    game: GameId,
    kind: FileKind,
    top: Table,
    source: Arc<Source>,
    /// The files that it names, if [`Draft::open`] has read them.
    named: Arc<Named>,
}

impl Draft {
    /// Reads a file and those that it names, so that resolving it needs no [`Resolver`] again.
    ///
    /// A file that is badly formed is resolved as far as it can be, against `library` or else the
    /// built-in one, so that the error lists its unknown names and its diagnostics too.
    pub fn open(
        name: &str,
        bytes: &[u8],
        kind: Option<FileKind>,
        library: Option<&Library>,
        resolver: &dyn Resolver,
    ) -> Result<Self, Problems> {
        let mut faults = Faults::default();
        let Some(draft) = Self::salvage(name, bytes, kind, None, &mut faults) else {
            return Err(faults.placed());
        };
        let library = library.cloned().unwrap_or_else(|| Library::built_in(draft.game));
        let is_well_formed = faults.is_empty();
        let mut resolution = Resolution::new(&draft, resolver, faults);
        let setup = draft.resolve(&library, &mut resolution);
        if is_well_formed {
            return Ok(Self { named: Arc::new(resolution.into_named()), ..draft });
        }
        draft.build(setup, &mut resolution.faults);
        Err(resolution.faults.placed())
    }

    /// Reads one file. Without a `kind`, its keys tell which it is.
    pub fn from_bytes(name: &str, bytes: &[u8], kind: Option<FileKind>) -> Result<Self, Problems> {
        let mut faults = Faults::default();
        let draft = Self::salvage(name, bytes, kind, None, &mut faults);
        faults.or(draft)
    }

    /// One of a game's own files.
    fn built_in(game: GameId, name: &str, text: &str, kind: FileKind) -> Result<Self, Problems> {
        let mut faults = Faults::default();
        let draft = Self::salvage(name, text.as_bytes(), Some(kind), Some(game), &mut faults);
        faults.or(draft)
    }

    pub fn from_toml(name: &str, text: &str, kind: Option<FileKind>) -> Result<Self, Problems> {
        Self::from_bytes(name, text.as_bytes(), kind)
    }

    /// A key whose value is null is left out.
    pub fn from_json(value: &Value, kind: FileKind) -> Result<Self, Problems> {
        Self::read_json(value, kind, None)
    }

    /// The same, for a file that may be of this game whether or not the registry lists it.
    pub fn from_json_for(game: GameId, value: &Value, kind: FileKind) -> Result<Self, Problems> {
        Self::read_json(value, kind, Some(game))
    }

    fn read_json(value: &Value, kind: FileKind, game: Option<GameId>) -> Result<Self, Problems> {
        let (source, mut faults) = (Source::named(""), Faults::default());
        let Some(top) = value.as_object() else {
            faults.error(&At::Top(&source), format!("{} must be a table", kind.with_article()), "");
            return Err(faults.placed());
        };
        let draft = Self::from_table(source, top, Some(kind), game, &mut faults);
        faults.or(draft)
    }

    /// A pack of `top`, if it resolves against `library`. The error has every fault of both stages.
    pub(crate) fn resolvable_pack(top: &Table, library: &Library) -> Result<Self, Problems> {
        let mut faults = Faults::default();
        let draft = Self::from_table(
            Source::named(""),
            top,
            Some(FileKind::Pack),
            Some(library.game()),
            &mut faults,
        );
        let Some(draft) = draft else { return Err(faults.placed()) };
        let mut resolution = Resolution::new(&draft, &NoFiles, faults);
        draft.resolve(library, &mut resolution);
        resolution.faults.or(Some(draft))
    }

    /// The built-in encounter or hero of this name.
    pub fn example(name: &str) -> Option<Self> {
        let mut built_in = fracas_games::examples().chain(fracas_games::heroes());
        let example = built_in.find(|example| example.name == slug(name))?;
        Self::from_toml(example.name, example.text, None).ok()
    }

    pub fn game(&self) -> GameId {
        self.game
    }

    pub fn kind(&self) -> FileKind {
        self.kind
    }

    /// Its `name`, which may be empty.
    pub fn name(&self) -> &str {
        self.top.get("name").and_then(Value::as_str).unwrap_or("")
    }

    pub fn to_json(&self) -> Value {
        self.top.clone().into()
    }

    /// Text that is fit to edit by hand, and reads back the same.
    pub fn to_toml(&self) -> String {
        write::document(self)
    }

    fn fields(&self) -> &'static [Field] {
        vocabulary(self.game).file(self.kind)
    }

    /// As much as can be made of a file. Each value at fault is null.
    fn salvage(
        name: &str,
        bytes: &[u8],
        kind: Option<FileKind>,
        expected: Option<GameId>,
        faults: &mut Faults,
    ) -> Option<Self> {
        let (text, warning) = source::within_limit(name, bytes.len(), MAX_BYTES)
            .and_then(|()| source::decode_with_warning(name, bytes))
            .map_err(|problems| faults.misread(&Source::named(name), problems))
            .ok()?;
        let source = Arc::new(Source { name: name.to_owned(), text, warning });
        let top = source::parse(&source, faults)?;
        Self::from_table(source, &top, kind, expected, faults)
    }

    fn from_table(
        source: Arc<Source>,
        top: &Table,
        wanted: Option<FileKind>,
        expected: Option<GameId>,
        faults: &mut Faults,
    ) -> Option<Self> {
        let at = At::Top(&source);
        let stated = |wanted: &str| top.iter().find(|(key, v)| fold(key) == wanted && !v.is_null());
        if let Some((key, format)) = stated("format")
            && scalar::number(key, format, 1, 1).is_err()
        {
            let mend = "this Fracas reads only format 1, so a later format needs a newer Fracas";
            faults.error(&at.key(key), scalar::wrong("format", format, "1"), mend);
            return None;
        }
        let word = stated("game").and_then(|(_, word)| word.as_str());
        let expected = expected.filter(|game| word.is_some_and(|word| game.is_named(word)));
        let game = expected.or_else(|| game_of(stated("game"), &at, faults))?;
        let kind = kind_of(game, top, wanted);
        if let Some(wanted) = wanted.filter(|&wanted| wanted != kind) {
            let wanted = wanted.with_article();
            let message = format!("this is {}, not {wanted}", kind.with_article());
            faults.error(&at, message, format!("give the file of {wanted}"));
            return None;
        }
        let mut top = top.clone();
        top.iter_mut()
            .filter(|(key, _)| fold(key) == "game")
            .for_each(|(_, v)| *v = game.key().into());
        let top = Check::of_file(faults, game).table(vocabulary(game).file(kind), &top, &at);
        Some(Self { game, kind, top, source, named: Arc::default() })
    }
}

impl Serialize for Draft {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.top.serialize(serializer)
    }
}

/// A game that is misspelt is still guessed at, so that the rest of the file can be checked.
fn game_of(stated: Option<(&String, &Value)>, at: &At, faults: &mut Faults) -> Option<GameId> {
    let keys: Vec<&str> = GameId::ALL.iter().map(|game| game.key()).collect();
    let Some((key, value)) = stated else {
        let lines: Vec<String> = keys.iter().map(|key| format!("`game = \"{key}\"`")).collect();
        faults.error(
            at,
            "`game` is missing",
            format!("start the file with {}", lines.join(" or ")),
        );
        return None;
    };
    let word = value.as_str().unwrap_or("");
    GameId::named(word).or_else(|| {
        faults.error(&at.key(key), scalar::wrong("game", value, "a game"), suggest(word, &keys));
        GameId::named(nearest(word, keys)?)
    })
}

/// The kind that leaves the fewest keys unexplained.
fn kind_of(game: GameId, top: &Table, wanted: Option<FileKind>) -> FileKind {
    let misfit = |&kind: &FileKind| {
        let fields = vocabulary(game).file(kind);
        let unknown = top.keys().take(64).filter(|key| Field::find(fields, key).is_none());
        unknown.map(|key| nearest(key, Field::keys(fields)).map_or(2, |_| 1)).sum::<u32>()
    };
    // A name and a list of weapons would do for either, but a pack seldom has a name.
    let has = |wanted: &str| top.keys().any(|key| fold(key) == wanted);
    let likelier =
        if has("name") && !has("creatures") { FileKind::Character } else { FileKind::Pack };
    // A character's file may define creatures too, but not nothing else.
    let is_pack = has("creatures") && misfit(&FileKind::Pack) == 0;
    let wanted = wanted.filter(|&kind| !(is_pack && kind == FileKind::Character));
    if let Some(fitting) = wanted.filter(|kind| misfit(kind) == 0) {
        return fitting;
    }
    let kinds = wanted.into_iter().chain([likelier]).chain(FileKind::ALL.iter().copied());
    kinds.min_by_key(misfit).unwrap_or(likelier)
}
