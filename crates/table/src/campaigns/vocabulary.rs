//! The keys of the game's files and the gear that they can name, from which forms are drawn.

use axum::extract::State;
use fracas_engine::Role;
use fracas_engine::effects::{Phrase, Phrases};
use fracas_files::spec::{Fragment, GearSpec, HouseRules};
use fracas_files::{CONDITIONS, Field, Library, Shape, vocabulary};
use fracas_games::{Forms, GameId, GearForm};
use serde::{Serialize, Serializer};

use super::look;
use crate::access::Seat;
use crate::app::App;
use crate::error::Result;
use crate::extract::Json;
use crate::routes::Routes;

/// The keys that say where a fighter comes from and where it stands, which no form sets.
const PLACE: &[&str] = &["use", "origin", "count", "side", "at"];

pub(super) fn routes() -> Routes {
    Routes::new().get("/vocabulary", "Describe the keys of documents, and the known gear", describe)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Vocabulary {
    encounter: &'static [Field],
    switches: &'static [Field],
    /// The switches that a new campaign has moved, though a file has not.
    table_rules: HouseRules,
    fighter: &'static [Field],
    /// By list, in the game's order.
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(test, schemars(with = "std::collections::BTreeMap<String, GearList>"))]
    gear: Vec<(&'static str, GearList)>,
    forms: FormKeys,
    phrases: Phrases,
    /// The names of those that an effect can summon. Players are told none.
    creatures: Vec<String>,
}

/// The keys that each form has a field for. All but the last two are a fighter's.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FormKeys {
    character: Vec<&'static str>,
    follower: Vec<&'static str>,
    creature: Vec<&'static str>,
    /// One of an encounter's heroes or foes.
    entry: Vec<&'static str>,
    /// A fighter in play.
    fight: Vec<&'static str>,
    encounter: &'static [&'static str],
    /// An encounter in play.
    fight_terms: &'static [&'static str],
}

impl FormKeys {
    fn of(game: GameId) -> Self {
        let Forms { left_out, encounter, fight_terms, .. } = game.forms();
        let fighter = |left_out: &[&[&str]]| {
            keys_but(vocabulary(game).fighter(), &[&[PLACE, &Role::KEYS], left_out].concat())
        };
        Self {
            character: fighter(&[&["hidden"], left_out.character]),
            follower: fighter(&[&["hidden"], left_out.follower]),
            creature: fighter(&[&["hidden"], left_out.creature]),
            entry: fighter(&[&["description"], left_out.entry]),
            fight: fighter(&[&["hidden", CONDITIONS], left_out.fight]),
            encounter,
            fight_terms,
        }
    }
}

fn keys_but(fields: &'static [Field], left_out: &[&[&str]]) -> Vec<&'static str> {
    let keys = fields.iter().map(|field| field.key.as_str());
    keys.filter(|key| !left_out.iter().any(|keys| keys.contains(key))).collect()
}

fn as_object<S: Serializer>(lists: &[(&str, GearList)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(lists.iter().map(|(name, list)| (name, list)))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct GearList {
    fields: &'static [Field],
    known: Vec<KnownGear>,
    /// The keys that a form for a new piece has a field for.
    form: Vec<&'static str>,
    /// The key of a character or a recipe that holds this gear.
    key: &'static str,
    singular: &'static str,
    /// For someone who is making a character.
    hint: &'static str,
    /// A character has just one.
    single: bool,
    /// It is bought at its `cost`, and not taken freely.
    bought: bool,
    /// The first is in hand.
    wielded: bool,
    /// A fighter can have it. A terrain, say, is only part of a pack.
    carried: bool,
    /// It can be given, dropped, and left in a chest.
    portable: bool,
    /// A name alone makes one, which is only carried.
    plain: bool,
    /// It is picked when a character is made.
    in_creation: bool,
    /// Its main keys as a sentence, each in braces. It may be empty.
    sentence: &'static str,
    /// How that sentence says some choices of `effect`.
    effects: Vec<Phrase>,
    /// How it ends, for some of them.
    endings: Vec<Phrase>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct KnownGear {
    /// What a `use` calls it.
    id: String,
    name: String,
    description: String,
    /// What it does.
    summary: String,
    /// It is only carried.
    plain: bool,
    body: Fragment,
}

impl GearList {
    fn of(library: &Library, list: &'static str) -> Result<Self> {
        let known = GearSpec::all_in(library, list).map(|(id, gear)| {
            let summary = gear.summary(library.game())?;
            Ok(KnownGear {
                id: id.to_owned(),
                description: gear.description().to_owned(),
                summary: summary.does,
                plain: summary.is_plain,
                body: gear.entry(),
                name: gear.name,
            })
        });
        let fields = vocabulary(library.game()).gear(list);
        let forms = library.game().forms();
        let GearForm {
            singular,
            hint,
            single,
            bought,
            wielded,
            plain,
            in_creation,
            sentence,
            effects,
            endings,
            ..
        } = forms.list(list);
        Ok(Self {
            fields,
            known: known.collect::<Result<_>>()?,
            form: keys_but(fields, &[&["use", "origin", "severity"], forms.left_out.gear]),
            key: if single { singular } else { list },
            singular,
            hint,
            single,
            bought,
            wielded,
            carried: is_carried(library.game(), list),
            portable: GearSpec::is_portable(library.game(), list),
            plain,
            in_creation,
            sentence,
            effects: Phrase::all(effects.iter().copied()),
            endings: Phrase::all(endings.iter().copied()),
        })
    }
}

/// Whether a fighter has a key for a list of gear.
pub(crate) fn is_carried(game: GameId, list: &str) -> bool {
    let holds = |field: &Field| {
        field.key == list
            || matches!(&field.shape, Shape::Table { list: Some(it), .. } if it == list)
    };
    vocabulary(game).fighter().iter().any(holds)
}

async fn describe(State(app): State<App>, seat: Seat) -> Result<Json<Vocabulary>> {
    let is_gm = seat.is_gm();
    look(&app, seat.campaign, move |campaign| {
        let (library, words) = (campaign.library()?, vocabulary(campaign.game));
        let gear = GearSpec::lists(&library).map(|list| {
            let mut gear = GearList::of(&library, list)?;
            // A boss's trait is the GM's secret.
            gear.known.retain(|_| is_gm || gear.in_creation || gear.portable);
            Ok((list, gear))
        });
        let creatures = library.creatures().into_iter().filter(|_| is_gm);
        Ok(Json(Vocabulary {
            encounter: words.encounter(),
            switches: words.switches(),
            table_rules: HouseRules::of_a_table(campaign.game),
            fighter: words.fighter(),
            gear: gear.collect::<Result<_>>()?,
            forms: FormKeys::of(campaign.game),
            phrases: campaign.game.phrases(),
            creatures: creatures.map(|it| it.name.to_owned()).collect(),
        }))
    })
    .await
}
