//! What a trait, a condition or a piece of gear does, in plain words from its data.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::does::{DEEDS, STANDING};
use crate::setup::{
    Condition, Effect, Fades, HasEffects, Moment, Number, Qualities, Target, Tests, Trait, Usage,
    Whom, forbiddable,
};
use crate::words::capitalized;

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

const WHOM: [(&str, &str); 5] = [
    ("self", "it"),
    ("other", "the target or attacker"),
    ("allies", "each ally"),
    ("enemies", "each enemy"),
    ("everyone", "everyone else"),
];

const TESTS: [(&str, &str); 7] = [
    ("life-at-most", "its holder's life is at most {life-at-most}"),
    ("has", "its holder is {has}"),
    ("other-has", "the target or attacker is {other-has}"),
    ("tag", "the attack is tagged {tag}"),
    ("melee", "the attack is melee"),
    ("ally-adjacent", "an ally is next to the target or attacker"),
    ("on-map", "there is a map"),
];

/// The words for each choice of an effect's keys, from which a form makes a sentence. A key in
/// braces stands for its value.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Phrases {
    when: Vec<Phrase>,
    on: Vec<Phrase>,
    /// What an effect with no `when` can do.
    standing: Vec<Phrase>,
    /// What one with a `when` can do.
    deeds: Vec<Phrase>,
    change: Vec<Phrase>,
    forbid: Vec<Phrase>,
    /// The keys of `if` and `unless`.
    tests: Vec<Phrase>,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Phrase {
    pub key: &'static str,
    pub words: &'static str,
}

impl Phrase {
    pub fn all(pairs: impl IntoIterator<Item = (&'static str, &'static str)>) -> Vec<Self> {
        pairs.into_iter().map(|(key, words)| Self { key, words }).collect()
    }
}

impl Phrases {
    pub fn of<S: HasEffects>() -> Self {
        Self {
            when: Phrase::all(MOMENTS.map(|it| (it.1, it.2))),
            on: Phrase::all(WHOM),
            standing: Phrase::all(STANDING),
            deeds: Phrase::all(DEEDS),
            change: Phrase::all(S::NUMBERS.iter().map(|&it| (NUMBERS[it as usize].1, it.words()))),
            forbid: Phrase::all(forbiddable::<S>()),
            tests: Phrase::all(TESTS),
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
        match self.when {
            Some(Moment::IsHurt) => "the attacker",
            Some(Moment::Falls) => "whoever felled it",
            Some(_) => "the target",
            None => "its opponent",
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
