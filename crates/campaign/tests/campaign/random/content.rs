//! Random bodies, which name what the campaign has and so come to depend on each other.

use fracas_campaign::{Kind, Staging};
use fracas_engine::Square;
use fracas_engine::spelling::slug;
use fracas_files::spec::CREATURES;
use fracas_files::vocabulary;
use serde_json::{Value, json};

use super::Walk;

/// Few, so that they clash. Some are the games' own, and some are awkward in a file.
const NAMES: [&str; 12] = [
    "Imp",
    "imp!",
    "Imp 2",
    "Rat King",
    "Ведьма",
    "\"Old\" Tom's",
    "a.toml",
    "Club",
    "Raptor",
    "Raider",
    "Oba",
    "Tarn",
];
const MAP: (usize, usize) = (14, 8);

impl Walk {
    pub(super) fn name(&mut self) -> &'static str {
        NAMES[self.chance.below(NAMES.len())]
    }

    fn has_key(&self, key: &str) -> bool {
        vocabulary(self.campaign.game).fighter().iter().any(|field| field.key == key)
    }

    /// An entry of a list, by its id or its name. It is most often one of the campaign's own.
    fn entry(&mut self, list: &str) -> String {
        let own = self.campaign.documents.all();
        let own = own.filter(|it| !it.deleted && it.body.list() == Some(list));
        match self.chance.pick(own).filter(|_| !self.chance.one_in(4)) {
            Some(own) if !own.name().contains('.') && self.chance.one_in(3) => {
                own.name().to_owned()
            }
            Some(own) => slug(own.name()),
            None => {
                let library = self.campaign.library().unwrap();
                let entries = library.list(list).into_iter();
                let plain = entries.filter(|(_, it)| it["size"].is_null() && it["mob"].is_null());
                self.chance.pick(plain).unwrap().0.to_owned()
            }
        }
    }

    fn character(&mut self) -> Option<String> {
        let characters = self.campaign.documents.of_kind(Kind::Character);
        self.chance.pick(characters).map(|it| it.name().to_owned())
    }

    pub(super) fn gear(&mut self) -> Value {
        let list = *self.chance.pick(&self.gear_lists()).unwrap();
        let mut gear = json!({ "list": list, "use": self.entry(list), "name": self.name() });
        if list == "powers" && self.chance.one_in(2) {
            gear["requires"] = self.entry(list).into();
        }
        gear
    }

    fn gear_lists(&self) -> Vec<&'static str> {
        ["weapons", "powers", "items", "spells"].into_iter().filter(|it| self.has_key(it)).collect()
    }

    /// Some keys of a fighter.
    pub(super) fn sheet(&mut self) -> Value {
        let list = *self.chance.pick(&self.gear_lists()).unwrap();
        let changed = json!({ "use": self.entry(list), "description": "Worn." });
        let piece = if self.chance.one_in(3) { changed } else { self.entry(list).into() };
        json!({ list: [piece], "speed": 1 + self.chance.below(6) })
    }

    pub(super) fn fighter(&mut self, kind: Kind) -> Value {
        let mut fighter = self.sheet();
        fighter["name"] = self.name().into();
        if self.chance.one_in(2) {
            fighter["use"] = self.entry(CREATURES).into();
        }
        if kind == Kind::Follower && self.has_key("commander") {
            fighter["commander"] = json!(self.character());
            fighter["mob"] = json!(self.chance.one_in(2).then_some(2));
        }
        fighter
    }

    pub(super) fn encounter(&mut self) -> Value {
        let mut encounter = json!({ "name": self.name(), "foes": self.side(false) });
        encounter["heroes"] = json!(self.chance.one_in(2).then(|| self.side(true)));
        encounter["map"] = json!(self.chance.one_in(2).then(|| self.map()));
        if self.chance.one_in(4) {
            encounter["weapons"] = json!([{ "use": self.entry("weapons"), "range": 3 }]);
            encounter["creatures"] = json!([self.fighter(Kind::Creature)]);
        }
        encounter
    }

    /// A few fighters, and in a game that has them a mob of two kinds under a commander.
    pub(super) fn side(&mut self, is_heroes: bool) -> Vec<Value> {
        let mut side: Vec<_> = (0..=self.chance.below(2)).map(|_| self.listing()).collect();
        if self.has_key("mob") && self.chance.one_in(2) {
            let listed = side[0].get("name").or(side[0].get("use")).unwrap_or(&side[0]).clone();
            let member = self.character().filter(|_| is_heroes && self.chance.one_in(2));
            let kinds = [self.entry(CREATURES), self.entry(CREATURES)];
            let commander = member.map_or(listed, Value::from);
            side.push(json!({ "name": "Horde", "mob": kinds, "commander": commander }));
        }
        side
    }

    fn listing(&mut self) -> Value {
        let creature = self.entry(CREATURES);
        let mut listing = match self.chance.below(4) {
            0 => return creature.into(),
            1 => json!({ "count": 2, "at": [self.square(), self.square()] }),
            2 => json!({ "name": "Chief", "at": self.square() }),
            _ => self.sheet(),
        };
        listing["use"] = creature.into();
        listing
    }

    pub(super) fn map(&mut self) -> String {
        let mut row =
            |_| (0..MAP.0).map(|_| if self.chance.one_in(8) { '#' } else { '.' }).collect();
        (0..MAP.1).map(&mut row).collect::<Vec<String>>().join("\n")
    }

    /// It may be a wall, or just off the map.
    fn square(&mut self) -> Square {
        Square::new(self.chance.below(MAP.0 + 1) as u8, self.chance.below(MAP.1) as u8)
    }

    pub(super) fn staging(&mut self) -> Staging {
        let party: Vec<_> = self.campaign.documents.party().map(|it| it.id).collect();
        let mut staging = Staging::default();
        for id in party {
            staging.absent.extend(self.chance.one_in(4).then_some(id));
            staging.reserves.extend(self.chance.one_in(5).then_some(id));
            staging.places.extend(self.chance.one_in(2).then(|| (id, self.square())));
        }
        staging
    }
}
