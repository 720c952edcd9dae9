//! What happens in a scenario, and the log's words for it.

use fracas_grid::{FighterId, Square};

use super::{Attempts, Scenario, ThingId};
use crate::words::{counted, plural};

/// Each game's events include these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Event {
    pub(crate) who: FighterId,
    pub(crate) what: Happening,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Happening {
    Goes(Square),
    Lingers,
    Stays,
    Opens(u8),
    Shuts(u8),
    /// A lever or a challenge has opened a door, or shut one.
    DoorMoves {
        opens: bool,
    },
    OpensChest(u8),
    Pulls(u8),
    Reads(u8),
    Attempts(u8),
    Attempted(u8, Attempts),
    Succeeds(u8),
    Searches,
    LooksWell,
    FindsDoor,
    FindsTrap(u8),
    FindsNothing,
    Takes(ThingId, u16),
    Gives(ThingId, u16, FighterId),
    Drops(ThingId, u16),
    Spends(ThingId),
    Springs(u8),
    Wakes,
    Arrives,
    Rises,
    Rejoins,
    LeavesPost,
    FightBegins,
    ExploringResumes,
}

impl Scenario {
    /// Its rule and its text. `name` gives a name, and whether that is a mob's.
    pub(crate) fn tell(
        &self,
        Event { who, what }: Event,
        name: impl Fn(FighterId) -> (String, bool),
    ) -> (&'static str, String) {
        let does = |phrase: &str| {
            let (who, is_mob) = name(who);
            format!("{who} {}", if is_mob { plural(phrase) } else { phrase.to_owned() })
        };
        let (at, things) = (usize::from, &self.things);
        match what {
            Happening::Goes(to) => ("exploring", does("moves") + &format!(" to {to}")),
            Happening::Lingers => ("exploring", does("lets a round pass")),
            Happening::Stays => ("wave", does("waits")),
            Happening::Opens(nth) => ("door", does(&format!("opens {}", self.doors[at(nth)].name))),
            Happening::Shuts(nth) => ("door", does(&format!("shuts {}", self.doors[at(nth)].name))),
            // It may be one that nobody has seen.
            Happening::DoorMoves { opens: true } => ("object", "A door opens".to_owned()),
            Happening::DoorMoves { opens: false } => ("object", "A door shuts".to_owned()),
            Happening::OpensChest(nth) => {
                let chest = &self.chests[at(nth)];
                let rest = if chest.holds.is_empty() { ", which is empty" } else { "" };
                ("object", does(&format!("opens {}{rest}", chest.fixture.name)))
            }
            Happening::Pulls(nth) => {
                ("object", does(&format!("pulls {}", self.levers[at(nth)].fixture.name)))
            }
            Happening::Reads(nth) => {
                let sign = &self.signs[at(nth)];
                ("object", does(&format!("reads {}: “{}”", sign.fixture.name, sign.text)))
            }
            Happening::Attempts(nth) => {
                ("challenge", does(&format!("attempts “{}”", self.challenge_name(nth))))
            }
            Happening::Attempted(nth, so_far) => ("challenge", self.standing_of(nth, so_far)),
            Happening::Succeeds(successes) => {
                ("challenge", does(&format!("gets {}", counted(successes, "success"))))
            }
            Happening::Searches => ("search", does("looks around")),
            Happening::LooksWell => ("search", does("searches well")),
            Happening::FindsDoor => ("search", does("finds a secret door")),
            Happening::FindsTrap(nth) => {
                let trap = &self.traps[at(nth)];
                ("search", does(&format!("finds {} at {}", trap.name, trap.covers.at)))
            }
            Happening::FindsNothing => ("search", does("finds nothing")),
            Happening::Takes(thing, quantity) => {
                ("things", does(&format!("takes {}", things.words(thing, quantity))))
            }
            Happening::Gives(thing, quantity, to) => {
                let text = does(&format!("gives {}", things.words(thing, quantity)));
                ("things", format!("{text} to {}", name(to).0))
            }
            Happening::Drops(thing, quantity) => {
                ("things", does(&format!("drops {}", things.words(thing, quantity))))
            }
            Happening::Spends(thing) => {
                ("things", does(&format!("uses up {}", things.words(thing, 1))))
            }
            Happening::Springs(nth) => {
                ("object", does(&format!("springs {}", self.traps[at(nth)].name)))
            }
            Happening::Wakes => ("unaware", does("is alerted")),
            Happening::Arrives => ("wave", does("arrives")),
            Happening::Rises => ("exploring", does("gets up")),
            Happening::Rejoins => ("exploring", does("comes back")),
            Happening::LeavesPost => ("posture", does("is drawn out")),
            Happening::FightBegins => ("exploring", "A fight begins".to_owned()),
            Happening::ExploringResumes => {
                ("exploring", "The fight is over, and all is quiet".to_owned())
            }
        }
    }

    fn standing_of(&self, nth: u8, Attempts { successes, attempts }: Attempts) -> String {
        let challenge = &self.challenges[usize::from(nth)];
        let verdict = match challenge.goal.verdict(successes.into(), attempts.into()) {
            Some(true) => ", and it is done",
            Some(false) => ", and no attempts are left",
            None => "",
        };
        let cost = Some(&challenge.cost).filter(|cost| !cost.is_empty());
        let cost = cost.map(|cost| format!(". The attempt costs {cost}")).unwrap_or_default();
        let needed = counted(challenge.goal.successes, "success");
        format!("{}: {successes} of {needed}{verdict}{cost}", challenge.name)
    }
}
