//! All that changes as a party travels, but for its sheets.

use fracas_engine::is_default;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Id;
use super::hex::Hex;
use super::land::Land;

pub const LAST_DAY: u16 = 9999;

/// Where the party is, what it knows and what it is in the middle of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default = "Trek::<R>::default", rename_all = "kebab-case")]
#[serde(bound(deserialize = "R: Deserialize<'de>"))]
#[schemars(bound = "R: JsonSchema + Serialize")]
pub struct Trek<R = Id> {
    /// The party's hex: the camp's unless stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Hex>,
    /// The day, counted from 1.
    #[schemars(range(min = 1, max = LAST_DAY))]
    pub day: u16,
    /// How many of the day's watches have gone by.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 5))]
    pub watches: u8,
    /// How many watches have gone by since the party rested.
    #[serde(skip_serializing_if = "is_default")]
    pub awake: u8,
    /// The party has checked for a forced march, and may use this watch.
    #[serde(skip_serializing_if = "is_default")]
    pub pressing_on: bool,
    /// The hexes that players know, beside the camp's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub known: Vec<Hex>,
    /// The hexes within the tribe's influence, beside the camp's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub influence: Vec<Hex>,
    /// The hexes whose encounter has been won.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cleared: Vec<Hex>,
    /// Those of the party of whom there is anything to say.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub travellers: Vec<Traveller<R>>,
    /// Checks that are yet to be rolled.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<PendingCheck<R>>,
    /// The slain beasts in the party's hex.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub carcasses: Vec<Carcass>,
    /// What the party has run into.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meeting: Option<Meeting<R>>,
    /// The last id that a check or a carcass was given.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 1_000_000_000))]
    pub last_id: u32,
}

impl<R> Default for Trek<R> {
    fn default() -> Self {
        let (at, watches, awake, pressing_on, last_id) = Default::default();
        let (known, influence, cleared, travellers, checks, carcasses, meeting) =
            Default::default();
        Self {
            at,
            day: 1,
            watches,
            awake,
            pressing_on,
            known,
            influence,
            cleared,
            travellers,
            checks,
            carcasses,
            meeting,
            last_id,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(inline)]
pub struct Traveller<R = Id> {
    /// A character or a follower.
    pub who: R,
    /// They are left at the camp, where they neither eat the party's food nor join its fights.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stays: bool,
    /// They have used this watch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub worked: bool,
    /// Days in a row without food.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hungry: u8,
    /// The recipe that they have begun.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub making: String,
    /// The actions that they have spent on it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub progress: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct PendingCheck<R = Id> {
    /// It tells it from the others.
    #[schemars(range(max = 1_000_000_000))]
    pub id: u32,
    /// Who rolls.
    pub who: R,
    /// What it is for.
    pub purpose: Purpose,
    /// The successes that it needs, for each figure.
    #[schemars(range(min = 1, max = 255))]
    pub difficulty: u8,
    /// The material that is sought, or the recipe.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub thing: String,
    /// The hex that it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Hex>,
    /// The carcass that it is about, or how many of a mob went unfed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub number: u32,
    /// A night's rest follows it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rests: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(inline)]
pub enum Purpose {
    Forage,
    Butcher,
    Craft,
    March,
    Hunger,
    Influence,
}

/// One beast, or several alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Carcass {
    /// It tells it from the others.
    #[schemars(range(max = 1_000_000_000))]
    pub id: u32,
    /// What it was.
    pub beast: String,
    /// The food that it gives, if it is butchered well.
    pub food: u32,
    /// The hides, and as many bones.
    pub hides: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(bound(deserialize = "R: Deserialize<'de>"))]
#[schemars(inline)]
pub struct Meeting<R = Id> {
    /// For one that wanders, what its terrain's list calls it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub wandering: String,
    /// The one that is keyed to the hex.
    #[serde(default = "Option::<R>::default", skip_serializing_if = "Option::is_none")]
    pub encounter: Option<R>,
}

impl Meeting {
    pub const fn keyed(encounter: Id) -> Self {
        Self { wandering: String::new(), encounter: Some(encounter) }
    }
}

impl Trek {
    /// The party's hex.
    pub fn here(&self, land: &Land) -> Hex {
        self.at.unwrap_or(land.camp)
    }

    pub fn traveller(&self, who: Id) -> Option<&Traveller> {
        self.travellers.iter().find(|it| it.who == who)
    }

    pub fn traveller_mut(&mut self, who: Id) -> &mut Traveller {
        match self.travellers.iter().position(|it| it.who == who) {
            Some(at) => &mut self.travellers[at],
            None => {
                let (stays, worked, hungry, making, progress) = Default::default();
                self.travellers.push_mut(Traveller { who, stays, worked, hungry, making, progress })
            }
        }
    }

    pub fn next_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    /// Puts the party in a hex, which it then knows. Whatever was in the last is left behind.
    pub fn enter(&mut self, hex: Hex) {
        (self.at, self.meeting) = (Some(hex), None);
        self.carcasses.clear();
        self.checks.retain(|check| check.purpose != Purpose::Butcher);
        if !self.known.contains(&hex) {
            self.known.push(hex);
        }
    }
}

impl<R> Trek<R> {
    /// Whatever hangs on a reference that `map` does not know is left out.
    pub fn map_references<S>(
        &self,
        member: impl Fn(&R) -> Option<S>,
        encounter: impl Fn(&R) -> Option<S>,
    ) -> Trek<S> {
        let travellers = self.travellers.iter().filter_map(|it| {
            let &Traveller { ref who, stays, worked, hungry, ref making, progress } = it;
            let (who, making) = (member(who)?, making.clone());
            let is_plain = !stays && !worked && hungry == 0 && making.is_empty();
            (!is_plain).then_some(Traveller { who, stays, worked, hungry, making, progress })
        });
        let checks = self.checks.iter().filter_map(|it| {
            let &PendingCheck { id, ref who, purpose, difficulty, ref thing, at, number, rests } =
                it;
            let (who, thing) = (member(who)?, thing.clone());
            Some(PendingCheck { id, who, purpose, difficulty, thing, at, number, rests })
        });
        let meeting = self.meeting.as_ref().and_then(|it| {
            let keyed = it.encounter.as_ref().and_then(encounter);
            (keyed.is_some() || !it.wandering.is_empty())
                .then(|| Meeting { wandering: it.wandering.clone(), encounter: keyed })
        });
        Trek {
            at: self.at,
            day: self.day,
            watches: self.watches,
            awake: self.awake,
            pressing_on: self.pressing_on,
            known: self.known.clone(),
            influence: self.influence.clone(),
            cleared: self.cleared.clone(),
            travellers: travellers.collect(),
            checks: checks.collect(),
            carcasses: self.carcasses.clone(),
            meeting,
            last_id: self.last_id,
        }
    }
}
