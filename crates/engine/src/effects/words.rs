//! What a trait, a condition or a piece of gear does, in plain words from its data.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::Does;
use crate::setup::{
    Amount, Condition, Effect, FORBIDDABLE, Fades, Grant, HasEffects, Moment, Number, Qualities,
    Target, Tests, Trait, Usage, Whom,
};
use crate::words::{capitalized, counted, signed};

/// Each with its key.
const MOMENTS: [(Moment, &str, &str); 9] = [
    (Moment::TurnStart, "turn-start", "as its turn starts"),
    (Moment::TurnEnd, "turn-end", "as its turn ends"),
    (Moment::Attacks, "attacks", "when it has rolled an attack"),
    (Moment::Hurts, "hurts", "when its attack hurts"),
    (Moment::Misses, "misses", "when its attack misses"),
    (Moment::Kills, "kills", "when its attack fells"),
    (Moment::IsHurt, "is-hurt", "when an attack hurts it"),
    (Moment::Falls, "falls", "when it falls"),
    (Moment::Lands, "lands", "when this lands"),
];

const NUMBERS: [(Number, &str, &str); 11] = [
    (Number::AttackDice, "attack-dice", "attack dice"),
    (Number::ExtraDice, "extra-dice", "extra attack dice"),
    (Number::DefenceDice, "defence-dice", "defence dice"),
    (Number::Defense, "defense", "Defense"),
    (Number::Morale, "morale", "Morale"),
    (Number::MoraleRolls, "morale-rolls", "Morale in morale rolls"),
    (Number::DamageDealt, "damage-dealt", "damage dealt"),
    (Number::DamageTaken, "damage-taken", "damage taken"),
    (Number::Speed, "speed", "Speed"),
    (Number::Range, "range", "range"),
    (Number::CheckDice, "check-dice", "dice in checks"),
];

impl Number {
    pub(super) const fn words(self) -> &'static str {
        NUMBERS[self as usize].2
    }
}

/// The words for each choice of an effect's keys, from which a form can make the same sentences.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Phrases {
    pub when: Vec<Phrase>,
    pub change: Vec<Phrase>,
    pub forbid: Vec<Phrase>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Phrase {
    pub key: &'static str,
    pub words: &'static str,
}

impl Phrases {
    pub fn of<S: HasEffects>() -> Self {
        let phrase = |&(key, words): &(_, _)| Phrase { key, words };
        let actions = S::ACTIONS.iter().filter(|it| it.0 != "move");
        Self {
            when: MOMENTS.iter().map(|it| phrase(&(it.1, it.2))).collect(),
            change: S::NUMBERS
                .iter()
                .map(|&it| phrase(&(NUMBERS[it as usize].1, it.words())))
                .collect(),
            forbid: FORBIDDABLE.iter().chain(actions).map(phrase).collect(),
        }
    }
}

impl<S: HasEffects> Effect<S> {
    /// A sentence for each.
    pub(super) fn words_of(effects: &[Self]) -> String {
        Vec::from_iter(effects.iter().map(Self::words)).join(" ")
    }

    /// "When its attack hurts, the target becomes Poisoned 2, unless it succeeds with Power."
    fn words(&self) -> String {
        let Some(does) = self.does() else { return String::new() };
        let moment =
            self.when.map(|it| format!("{}, ", MOMENTS[it as usize].2)).unwrap_or_default();
        let mut text = format!("{moment}{} {}", self.subject(), self.predicate(does));
        for (word, tests) in [("if", &self.only_if), ("unless", &self.unless)] {
            let clauses = self.clauses(tests);
            text += &if clauses.is_empty() { clauses } else { format!(", {word} {clauses}") };
        }
        if let Some(stat) = &self.resist {
            text += &format!("; a success with {} avoids that", capitalized(stat));
        }
        text += match (self.once, self.when) {
            (false, _) => ".",
            (true, Some(_)) => " (once in a fight).",
            (true, None) => " (several count as one).",
        };
        capitalized(&text)
    }

    fn holder(&self) -> &'static str {
        if self.when == Some(Moment::Lands) { "the user" } else { "it" }
    }

    fn other(&self) -> &'static str {
        match (self.when, self.change) {
            (Some(Moment::IsHurt), _) => "the attacker",
            (Some(Moment::Falls), _) => "whoever felled it",
            (Some(_), _) => "the target",
            (None, _) => "its opponent",
        }
    }

    fn subject(&self) -> String {
        let whom = match self.on.unwrap_or_default() {
            Whom::Holder => self.holder(),
            Whom::Other => self.other(),
            Whom::Allies => "each ally",
            Whom::Enemies => "each enemy",
            Whom::Everyone => "everyone else",
        };
        self.within.map_or(whom.to_owned(), |squares| format!("{whom} within {squares}"))
    }

    fn predicate(&self, does: Does<&str>) -> String {
        let named = |name: &str| capitalized(&name.replace('-', " "));
        let squares = |amount| match amount {
            Amount::Fixed(squares) => counted(squares.unsigned_abs(), "square"),
            Amount::Severity | Amount::MinusSeverity | Amount::Successes => {
                format!("1 square{}", for_each(amount))
            }
        };
        match does {
            Does::Change(number, by) => {
                format!("has {} {}{}", signed(by.of(1, 1)), number.words(), for_each(by))
            }
            Does::Grant(Grant::Flying) => "flies".to_owned(),
            Does::Grant(Grant::Swimming) => "swims".to_owned(),
            Does::Forbid(_, words) => format!("cannot {words}"),
            Does::Immune(name) => format!("is immune to {}", named(name)),
            Does::Damage(amount) => format!("takes {} damage{}", amount.of(1, 1), for_each(amount)),
            Does::Heal(amount) => format!("heals {}{}", amount.of(1, 1), for_each(amount)),
            Does::Inflict(name, Amount::Fixed(1)) => format!("becomes {}", named(name)),
            Does::Inflict(name, it) => {
                format!("becomes {} {}{}", named(name), it.of(1, 1), for_each(it))
            }
            Does::Cure(name) => format!("is no longer {}", named(name)),
            Does::Push(amount) => format!("is pushed {}", squares(amount)),
            Does::Pull(amount) => format!("is pulled {}", squares(amount)),
            Does::Summon(most) => {
                let name = self.summon.as_ref().map_or("", |it| &it.name);
                format!("summons one {name} (at most {most} in a fight)")
            }
        }
    }

    fn clauses(&self, tests: &Tests) -> String {
        let Tests { life_at_most, has, other_has, tag, melee, ally_adjacent, on_map } = tests;
        let holder =
            if self.on.unwrap_or_default() == Whom::Holder { self.holder() } else { "the holder" };
        let is =
            |who: &str, name: &String| format!("{who} is {}", capitalized(&name.replace('-', " ")));
        let either = |holds: &Option<bool>, yes: &str, no: &str| {
            holds.map(|it| if it { yes } else { no }.to_owned())
        };
        let beside = |who: &str| format!("{who} is next to {}", self.other());
        let all = [
            life_at_most.map(|life| format!("{holder} has {life} life or less")),
            has.as_ref().map(|name| is(holder, name)),
            other_has.as_ref().map(|name| is(self.other(), name)),
            tag.as_ref().map(|tag| format!("the attack is tagged {tag}")),
            either(melee, "the attack is melee", "the attack is ranged"),
            either(ally_adjacent, &beside("an ally"), &beside("no ally")),
            either(on_map, "there is a map", "there is no map"),
        ];
        Vec::from_iter(all.into_iter().flatten()).join(" and ")
    }
}

const fn for_each(amount: Amount) -> &'static str {
    match amount {
        Amount::Fixed(_) => "",
        Amount::Severity | Amount::MinusSeverity => " for each point of severity",
        Amount::Successes => " for each success",
    }
}

impl<S: HasEffects> Trait<S> {
    pub fn words(&self) -> String {
        Effect::words_of(&self.effects)
    }
}

impl<S: HasEffects> Condition<S> {
    pub fn words(&self) -> String {
        let fades = match self.fades {
            Fades::TurnEnd => "Fades by 1 as each of its turns ends.",
            Fades::Fight => "Ends with the fight.",
            Fades::Rest => "Fades by 1 with each night's rest.",
            Fades::Never => "Stays until it is cured.",
        };
        let stacks = if self.stacks { " Severities add up." } else { "" };
        format!("{} {fades}{stacks}", Effect::words_of(&self.effects)).trim_start().to_owned()
    }
}

/// What it adds to the end of a line about its gear.
impl<S: HasEffects> fmt::Display for Qualities<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tags.iter().try_for_each(|tag| write!(f, ", {tag}"))?;
        self.traits.iter().try_for_each(|it| {
            write!(f, ". {}: {}", it.label.name, it.words().trim_end_matches('.'))
        })
    }
}

/// What it adds to the end of a line about its gear.
impl<S: HasEffects> fmt::Display for Usage<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.area.iter().try_for_each(|area| write!(f, ", area {area}"))?;
        f.write_str(match self.target {
            Some(Target::Enemies) => ", on enemies",
            Some(Target::Allies) => ", on allies",
            Some(Target::Itself) => ", on its user",
            Some(Target::Anyone) | None => "",
        })?;
        self.qualities.fmt(f)?;
        self.effects.iter().try_for_each(|it| write!(f, ". {}", it.words().trim_end_matches('.')))
    }
}
