//! What an effect does in a fight, and the log's words for it.

use fracas_grid::{FighterId, Square};

use super::{ConditionId, Effects, Impact, ImpactKind, SourceId};
use crate::setup::Number;
use crate::view::LineKind;
use crate::words::{capitalized, plural, possessive, signed};

/// Each game's events include these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Event {
    /// For what the game's own rules do to a condition, it is that condition.
    pub(crate) source: SourceId,
    pub(crate) by: FighterId,
    pub(crate) on: FighterId,
    pub(crate) what: Happening,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Happening {
    Changes(Number, i16),
    LosesTurn,
    /// A roll of one of the game's stats.
    RollsToResist(u8),
    Resists,
    Damages(u16),
    Heals(u16),
    /// With its severity now.
    Inflicts(ConditionId, u8),
    IsImmune(ConditionId),
    Cures(ConditionId),
    /// It has run its course.
    Ends(ConditionId),
    Pushes(Square),
    Pulls(Square),
    RollsAtBrink,
    Summons,
}

impl Event {
    /// The life that it takes is told by the game's own events.
    #[inline]
    pub fn impact(self) -> Option<Impact> {
        let Self { source: _, by, on, what } = self;
        let feat = |verb, outcome| (ImpactKind::Feat { verb, outcome }, 0);
        let (kind, amount) = match what {
            Happening::Heals(life) => (ImpactKind::Healing, life.into()),
            Happening::Inflicts(condition, severity) => {
                (ImpactKind::Inflicting(condition), severity.into())
            }
            Happening::Cures(condition) => (ImpactKind::Curing(condition), 0),
            Happening::Pushes(_) => feat("push", "is pushed"),
            Happening::Pulls(_) => feat("pull", "is pulled"),
            Happening::Summons => feat("summon", "appears"),
            Happening::Changes(..)
            | Happening::Ends(_)
            | Happening::LosesTurn
            | Happening::RollsToResist(_)
            | Happening::Resists
            | Happening::Damages(_)
            | Happening::IsImmune(_)
            | Happening::RollsAtBrink => return None,
        };
        Some(Impact { by, on, kind, amount })
    }
}

impl Effects {
    /// Its kind of line, its rule and its text. `name` gives a name, and whether that is a mob's.
    /// `amount` may withhold how much a fighter's number changes.
    pub(crate) fn tell(
        &self,
        Event { source, by, on, what }: Event,
        is_from_its_side: bool,
        name: impl Fn(FighterId) -> (String, bool),
        amount: impl Fn(FighterId, String) -> String,
    ) -> (LineKind, &'static str, String) {
        let (own_rule, source_name) = (self.source(source).rule, self.name_of(source));
        if matches!(what, Happening::Summons) {
            // It is the first whom the line is about.
            name(by);
        }
        let (who, is_mob) = name(on);
        let does = |phrase: &str| {
            format!("{who} {}", if is_mob { plural(phrase) } else { phrase.to_owned() })
        };
        let because = |text: String| format!("{source_name}: {text}");
        let unless_itself =
            |id, text| if self.condition(id).source == source { text } else { because(text) };
        let (rule, text) = match what {
            Happening::Changes(number, by) => (
                "modifier",
                because(format!(
                    "{} to {} {}",
                    amount(on, signed(by.into())),
                    possessive(&who),
                    number.words()
                )),
            ),
            Happening::LosesTurn => ("grant", because(does("loses the turn"))),
            Happening::RollsToResist(stat) => {
                let stat = capitalized(self.stats[usize::from(stat)]);
                ("trigger", does(&format!("rolls {stat} against {source_name}")))
            }
            Happening::Resists => ("trigger", does(&format!("resists {source_name}"))),
            Happening::Damages(damage) => ("deeds", because(format!("{damage} damage to {who}"))),
            Happening::Heals(life) => ("deeds", because(does(&format!("heals {life}")))),
            Happening::Inflicts(id, severity) => (
                "condition",
                unless_itself(id, does(&format!("is now {}", self.with_severity(id, severity)))),
            ),
            Happening::IsImmune(id) => {
                ("grant", because(does(&format!("is immune to {}", self.condition_name(id)))))
            }
            Happening::Cures(id) | Happening::Ends(id) => (
                "condition",
                unless_itself(id, does(&format!("is no longer {}", self.condition_name(id)))),
            ),
            Happening::Pushes(to) => ("deeds", because(does(&format!("is pushed to {to}")))),
            Happening::Pulls(to) => ("deeds", because(does(&format!("is pulled to {to}")))),
            Happening::RollsAtBrink => {
                ("deeds", does(&format!("rolls {} at the brink", capitalized(self.stats[0]))))
            }
            Happening::Summons => ("deeds", because(does("appears"))),
        };
        // A trap or a challenge is on no side, though its victim is said to set it off.
        let is_hazard =
            self.traps.contains(&source) || self.challenges.iter().any(|it| it.0 == source);
        let is_harm = matches!(what, Happening::Damages(_))
            || (matches!(what, Happening::Inflicts(..)) && (is_hazard || !is_from_its_side));
        (if is_harm { LineKind::Harm } else { LineKind::Step }, own_rule.unwrap_or(rule), text)
    }
}
