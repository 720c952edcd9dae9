//! The keys of each kind of file, read from the schemas of a game's own types.

mod kind;
mod reader;
mod schema;
mod shape;
mod travel;

use fracas_engine::{MAX_FIGHTERS, Side};
use fracas_games::GameId;
use serde_json::Value;

pub use self::kind::FileKind;
use self::reader::{Names, Reader};
pub use self::schema::json_schema;
pub use self::shape::{Field, Fields, Shape};
pub(crate) use self::travel::STORE;
pub use self::travel::TravelKeys;
use crate::limits::{MAX_ENTRIES, MAX_FILES};
use crate::per_game::PerGame;

/// The list of a library that holds fighters. Every other list is gear.
pub const CREATURES: &str = "creatures";
pub const CONDITIONS: &str = "conditions";
pub const TRAITS: &str = "traits";

/// Every key that a game's files may have.
#[derive(Debug)]
pub struct Vocabulary {
    encounter: Vec<Field>,
    character: Vec<Field>,
    pack: Vec<Field>,
    campaign: Vec<Field>,
    /// A fighter in an encounter.
    listed: Vec<Field>,
    /// A pack's lists, creatures first.
    lists: Vec<Field>,
    /// The keys of an encounter that its setup has too.
    pub(crate) terms: Vec<Field>,
    /// An encounter with nothing left to resolve.
    pub(crate) setup: Vec<Field>,
}

pub fn vocabulary(game: GameId) -> &'static Vocabulary {
    static ALL: PerGame<Vocabulary> = PerGame::new();
    ALL.get_or_init(game, || Vocabulary::of(game))
}

/// The start of a mend, for a word that only another game `knows`.
pub(crate) fn stray(game: GameId, knows: impl Fn(GameId) -> bool) -> Option<String> {
    let other = GameId::ALL.iter().find(|&&other| other != game && knows(other))?;
    (!knows(game))
        .then(|| format!("that is from {}, and this is {}; ", other.title(), game.title()))
}

impl Vocabulary {
    /// The top-level keys of a kind of file.
    pub fn file(&self, kind: FileKind) -> &[Field] {
        match kind {
            FileKind::Encounter => &self.encounter,
            FileKind::Character => &self.character,
            FileKind::Pack => &self.pack,
            FileKind::Campaign => &self.campaign,
        }
    }

    pub fn encounter(&self) -> &[Field] {
        &self.encounter
    }

    /// The keys under `[rules]`.
    pub fn switches(&self) -> &[Field] {
        Field::exactly(&self.encounter, "rules").map_or(&[], |rules| rules.shape.fields())
    }

    /// The keys of one of an encounter's `[[heroes]]` or `[[foes]]`.
    pub fn fighter(&self) -> &[Field] {
        &self.listed
    }

    /// The keys of an entry in one of a pack's lists, such as "weapons" or "creatures".
    pub fn gear(&self, list: &str) -> &[Field] {
        Field::exactly(&self.lists, list).map_or(&[], |list| list.shape.fields())
    }

    /// Whether a fighter, an encounter or its rules may have this key.
    pub(crate) fn has(&self, key: &str) -> bool {
        let tables = [self.fighter(), self.encounter(), self.switches()];
        tables.into_iter().any(|fields| Field::find(fields, key).is_some())
    }

    pub(crate) fn lists(&self) -> &[Field] {
        &self.lists
    }

    /// The lists that a kind of file may define. A character's `weapons` are those that it carries.
    pub(crate) fn lists_in(&self, kind: FileKind) -> impl Iterator<Item = &Field> {
        let is_carried = |list: &Field| Field::exactly(&self.listed, &list.key).is_some();
        self.lists.iter().filter(move |list| kind != FileKind::Character || !is_carried(list))
    }

    fn of(game: GameId) -> Self {
        let [setup, entry, gear] = game.schemas().map(|schema| schema.to_value());
        let read = |root, names| Reader { game, root, names }.fields(root);
        let names = Names { entry: &entry, gear: &gear };

        let mut creature = read(&entry, Some(names));
        creature.retain(|field| field.key != "side");
        creature.insert(1, use_field(CREATURES));
        let mut fighter = creature.clone();
        fighter.iter_mut().for_each(|field| field.required &= field.key != "name");
        let listed = listed(fighter.clone());

        let creatures = |fields| Shape::table(fields, Some(CREATURES));
        let help = "Creatures that an encounter can `use`.";
        let mut lists =
            vec![Field::new(CREATURES, help, Shape::list(creatures(creature), MAX_ENTRIES))];
        lists.extend(read(&gear, Some(names)));

        let sides = Side::BOTH.map(|side| {
            let shape = Shape::list(creatures(listed.clone()), MAX_FIGHTERS);
            Field::new(&side.to_string(), &format!("The {side}, in listed order."), shape)
        });
        let mut terms = read(&setup, Some(names));
        terms.retain(|field| field.key != "fighters");
        let title = vec![
            Field::new("name", "What it is called.", Shape::Text),
            Field::new("description", "A few words on what it holds.", Shape::Text),
        ];
        let fight = [&terms[..], &sides].concat();
        let mut campaign = title.clone();
        campaign.extend(Field::exactly(&terms, "rules").cloned());
        let mut staged = [&fight[..], &[staging(&fighter)]].concat();
        staged.extend(
            lists.iter().filter(|list| Field::exactly(&fight, &list.key).is_none()).cloned(),
        );
        let members = [
            ("party", "The players' characters.", creatures(fighter.clone())),
            ("followers", "Those who fight beside the party.", creatures(listed.clone())),
            ("encounters", "Prepared fights.", Shape::table(staged, None)),
        ];
        campaign.extend(
            members.map(|(key, help, of)| Field::new(key, help, Shape::list(of, MAX_ENTRIES))),
        );
        campaign.extend(travel::fields(game, &terms, &lists));
        let file = |own: Vec<Field>| {
            let mut fields = header(game);
            fields.extend(own);
            let free = lists.iter().filter(|list| Field::exactly(&fields, &list.key).is_none());
            fields.extend(free.cloned().collect::<Vec<_>>());
            fields
        };
        let (encounter, character, pack) = (file(fight), file(fighter), file(title));
        let campaign = file(campaign);
        Self {
            encounter,
            character,
            pack,
            campaign,
            listed,
            lists,
            terms,
            setup: read(&setup, None),
        }
    }
}

fn header(game: GameId) -> Vec<Field> {
    let choices = vec![game.key().to_owned()];
    let packs = Shape::list(Shape::Text, MAX_FILES);
    vec![
        Field { required: true, ..Field::new("game", "The game.", Shape::Choice { choices }) },
        Field::new("format", "The version of the file format.", Shape::Number { min: 1, max: 1 }),
        Field::new("packs", "The paths of packs whose creatures and gear this file names.", packs),
    ]
}

/// How the party joins one of a campaign's encounters.
fn staging(fighter: &[Field]) -> Field {
    let names = || Shape::list(Shape::Text, MAX_ENTRIES);
    let place = fighter.iter().filter(|field| ["name", "at"].contains(&field.key.as_str()));
    let place = place.map(|field| Field { required: true, ..field.clone() }).collect();
    let places = Shape::list(Shape::table(place, None), MAX_ENTRIES);
    let fields = vec![
        Field::new("absent", "Those of the party who sit it out.", names()),
        Field::new("reserves", "Those who sit it out while no player has them.", names()),
        Field::new("places", "Where those of the party start.", places),
    ];
    let help = "How the party joins. With this key, `heroes` lists only the allies.";
    Field::new("staging", help, Shape::table(fields, None))
}

fn use_field(list: &str) -> Field {
    let help = match list {
        CREATURES => {
            "A creature's name, or the path of a character's file. Keys beside it override."
        }
        _ => "A known name to start from. Keys beside it override.",
    };
    Field::new("use", help, Shape::Text)
}

/// In an encounter, one table can stand for several fighters.
fn listed(mut fields: Vec<Field>) -> Vec<Field> {
    for at in fields.iter_mut().filter(|field| field.key == "at") {
        let squares = Shape::list(at.shape.clone(), MAX_FIGHTERS);
        at.shape = Shape::Either { shapes: vec![at.shape.clone(), squares] };
    }
    let shape = Shape::Number { min: 1, max: MAX_FIGHTERS as i64 };
    let count = Field::new("count", "How many separate fighters there are like this.", shape);
    fields.insert(2, Field { default: Some(1.into()), ..count });
    fields
}

/// The items of a list, and none for anything else.
pub(crate) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
