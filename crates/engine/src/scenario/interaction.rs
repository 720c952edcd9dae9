//! What a fighter can do in a scenario, in any game, and why it may not.

use serde::{Deserialize, Serialize};

use super::{Scenario, ThingId};

/// Each game's actions include these. Doors and objects go by their place in their list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Interaction {
    Open(u8),
    Shut(u8),
    OpenChest(u8),
    Pull(u8),
    Read(u8),
    Attempt(u8),
    Search,
    PickUp(ThingId),
    /// To the fighter with this id, which is kept to a byte so that every action stays small.
    /// Anyone later in the roster has to pick things up.
    Give(ThingId, Lot, u8),
    Drop(ThingId, Lot),
    /// `exploring`: a move of any length, to a square.
    Go,
    /// `exploring`: lets a round pass.
    Linger,
    /// Tactics do nothing, as in a lost turn.
    Stay,
    /// `delve`: tactics have nothing left within reach.
    GiveUp,
}

/// How many of a thing are given or dropped at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lot {
    One,
    Ten,
    Hundred,
    All,
}

impl Lot {
    /// Those that differ, for one who carries so many.
    pub(crate) fn each(carried: u16) -> impl Iterator<Item = Self> {
        let parts = [Self::One, Self::Ten, Self::Hundred].into_iter();
        parts.filter(move |it| it.of(carried) < carried).chain([Self::All])
    }

    pub(crate) const fn of(self, carried: u16) -> u16 {
        match self {
            Self::One => 1,
            Self::Ten => 10,
            Self::Hundred => 100,
            Self::All => carried,
        }
    }
}

/// Why an interaction is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hindrance {
    /// It is not there to be done, or not from here.
    OutOfReach,
    Locked {
        key: Option<ThingId>,
        challenge: Option<u8>,
    },
    InTheDoorway,
    Over,
    Lacks(ThingId),
    NoRoom,
    InHand,
    CannotMove,
    CannotAct,
}

impl Interaction {
    pub const fn rule(self) -> &'static str {
        match self {
            Self::Open(_) | Self::Shut(_) => "door",
            Self::OpenChest(_) | Self::Pull(_) | Self::Read(_) => "object",
            Self::Attempt(_) => "challenge",
            Self::Search => "search",
            Self::PickUp(_) | Self::Give(..) | Self::Drop(..) => "things",
            Self::Go | Self::Linger => "exploring",
            Self::Stay => "wave",
            Self::GiveUp => "delve",
        }
    }

    pub const fn is_rolled(self) -> bool {
        matches!(self, Self::Attempt(_) | Self::Search)
    }

    /// Whether only tactics choose it, so that people are not offered it.
    pub const fn is_idle(self) -> bool {
        matches!(self, Self::Stay | Self::GiveUp)
    }
}

impl Scenario {
    /// The start of an offer's id, its title, and the door or the object that it uses.
    pub(crate) fn label(
        &self,
        interaction: Interaction,
        carried: impl Fn(ThingId) -> u16,
    ) -> (String, String, Option<String>) {
        let using = |key: &str, verb: &str, (kind, nth): (&str, u8), name: &str| {
            (format!("{key}/{nth}"), format!("{verb} {name}"), Some(format!("{kind}/{nth}")))
        };
        let plain = |key: &str, title: &str| (key.to_owned(), title.to_owned(), None);
        let handing = |key: &str, verb: &str, thing, lot: Lot| {
            let quantity = lot.of(carried(thing));
            let key = format!("{key}/{}/{quantity}", self.things.get(thing).key);
            (key, format!("{verb} {}", self.things.words(thing, quantity)), None)
        };
        let at = usize::from;
        match interaction {
            Interaction::Open(nth) => {
                using("open", "Open", ("door", nth), &self.doors[at(nth)].name)
            }
            Interaction::Shut(nth) => {
                using("shut", "Shut", ("door", nth), &self.doors[at(nth)].name)
            }
            Interaction::OpenChest(nth) => {
                using("open-chest", "Open", ("chest", nth), &self.chests[at(nth)].fixture.name)
            }
            Interaction::Pull(nth) => {
                using("pull", "Pull", ("lever", nth), &self.levers[at(nth)].fixture.name)
            }
            Interaction::Read(nth) => {
                using("read", "Read", ("sign", nth), &self.signs[at(nth)].fixture.name)
            }
            Interaction::Attempt(nth) => {
                let (key, title, own) =
                    using("attempt", "Attempt:", ("challenge", nth), self.challenge_name(nth));
                let door = self.doors.iter().position(|it| it.lock.challenge == Some(nth));
                let chest = self.chests.iter().position(|it| it.lock.challenge == Some(nth));
                let lock =
                    door.map(|it| format!("door/{it}")).or(chest.map(|it| format!("chest/{it}")));
                (key, title, if self.challenges[at(nth)].at.is_some() { own } else { lock })
            }
            Interaction::PickUp(thing) => {
                let thing = self.things.get(thing);
                let title = format!("Pick up {}", thing.name);
                (format!("pick-up/{}", thing.key), title, Some("pile".to_owned()))
            }
            Interaction::Give(thing, lot, _) => handing("give", "Give", thing, lot),
            Interaction::Drop(thing, lot) => handing("drop", "Drop", thing, lot),
            Interaction::Search => plain("search", "Search"),
            Interaction::Go => plain("go", "Go"),
            Interaction::Linger => plain("linger", "Let a round pass"),
            Interaction::Stay => plain("stay", "Stay"),
            Interaction::GiveUp => plain("give-up", "Give up"),
        }
    }

    pub(crate) fn explain(&self, hindrance: Hindrance) -> String {
        let name = |thing| &self.things.get(thing).name;
        let fixed = match hindrance {
            Hindrance::Locked { key, challenge } => {
                let challenge = challenge.map(|nth| format!("“{}”", self.challenge_name(nth)));
                let needs: Vec<_> = key.map(name).cloned().into_iter().chain(challenge).collect();
                if !needs.is_empty() {
                    return format!("It is locked, and needs {}", needs.join(" or "));
                }
                "It is locked"
            }
            Hindrance::Lacks(thing) => return format!("That takes {}", name(thing)),
            Hindrance::OutOfReach => "That is not within reach",
            Hindrance::InTheDoorway => "Someone is in the doorway",
            Hindrance::Over => "That challenge is over",
            Hindrance::NoRoom => "There is no room to carry that",
            Hindrance::InHand => "That is in hand: draw another weapon first",
            Hindrance::CannotMove => "There is nowhere to go",
            Hindrance::CannotAct => "A condition keeps it from acting, until time passes",
        };
        fixed.to_owned()
    }
}
