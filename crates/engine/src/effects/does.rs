//! The one thing that an effect does, picked out of its keys, and the words for it.

use super::{ConditionId, Topics};
use crate::setup::{Amount, Effect, Grant, HasEffects, Number, forbiddable};
use crate::words::{capitalized, counted, signed};

/// `C` is how it knows a condition.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Does<C> {
    Change(Number, Amount),
    Grant(Grant),
    /// An id, and what follows "cannot".
    Forbid(&'static str, &'static str),
    Immune(C),
    Damage(Amount),
    Heal(Amount),
    Inflict(C, Amount),
    Cure(C),
    Push(Amount),
    Pull(Amount),
    /// At most so many.
    Summon(u8),
}

/// The keys of what holds all the time, each with the words for a form.
pub(super) const STANDING: [(&str, &str); 4] = [
    ("change", "gains {by} {change}"),
    ("grant", "moves by {grant}"),
    ("forbid", "cannot {forbid}"),
    ("immune", "is immune to {immune}"),
];

/// The same for the deeds.
pub(super) const DEEDS: [(&str, &str); 7] = [
    ("damage", "loses {damage} life"),
    ("heal", "regains {heal} life"),
    ("inflict", "becomes {inflict} at severity {severity}"),
    ("cure", "is no longer {cure}"),
    ("push", "is pushed {push} squares"),
    ("pull", "is pulled {pull} squares"),
    ("summon", "summons {summon} up to {most} in a fight"),
];

impl<S: HasEffects> Effect<S> {
    /// Each thing that it states, with its key. A sound effect has just one.
    pub(super) fn each_doing(&self) -> impl Iterator<Item = (&'static str, Does<&str>)> {
        let one = Amount::Fixed(1);
        let forbidden = |id| forbiddable::<S>().find(|it| it.0 == id);
        let stated: [_; STANDING.len() + DEEDS.len()] = [
            self.change.map(|number| Does::Change(number, self.by.unwrap_or(one))),
            self.grant.map(Does::Grant),
            self.forbid.as_deref().and_then(forbidden).map(|it| Does::Forbid(it.0, it.1)),
            self.immune.as_deref().map(Does::Immune),
            self.damage.map(Does::Damage),
            self.heal.map(Does::Heal),
            self.inflict.as_ref().map(|it| Does::Inflict(it.name(), self.severity.unwrap_or(one))),
            self.cure.as_deref().map(Does::Cure),
            self.push.map(Does::Push),
            self.pull.map(Does::Pull),
            self.summon.as_ref().map(|_| Does::Summon(self.most.unwrap_or(1))),
        ];
        STANDING
            .into_iter()
            .chain(DEEDS)
            .zip(stated)
            .filter_map(|((key, _), does)| Some((key, does?)))
    }

    pub(super) fn does(&self) -> Option<Does<&str>> {
        self.each_doing().next().map(|it| it.1)
    }

    pub(super) fn predicate(&self, does: Does<&str>) -> String {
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
}

const fn for_each(amount: Amount) -> &'static str {
    match amount {
        Amount::Fixed(_) => "",
        Amount::Severity | Amount::MinusSeverity => " for each point of severity",
        Amount::Successes => " for each success",
    }
}

impl Does<&str> {
    pub(super) fn compiled(
        self,
        id: impl Fn(&str) -> Option<ConditionId>,
    ) -> Does<Option<ConditionId>> {
        match self {
            Self::Change(number, by) => Does::Change(number, by),
            Self::Grant(grant) => Does::Grant(grant),
            Self::Forbid(id, words) => Does::Forbid(id, words),
            Self::Immune(name) => Does::Immune(id(name)),
            Self::Damage(amount) => Does::Damage(amount),
            Self::Heal(amount) => Does::Heal(amount),
            Self::Inflict(name, severity) => Does::Inflict(id(name), severity),
            Self::Cure(name) => Does::Cure(id(name)),
            Self::Push(squares) => Does::Push(squares),
            Self::Pull(squares) => Does::Pull(squares),
            Self::Summon(most) => Does::Summon(most),
        }
    }

    /// What it is looked up by, unless it is a deed, which goes by its moment.
    pub(super) const fn topic(self) -> Option<Topics> {
        match self {
            Self::Change(number, _) => Some(Topics::number(number)),
            Self::Grant(grant) => Some(Topics::grant(grant)),
            Self::Forbid(..) => Some(Topics::FORBID),
            Self::Immune(_) => Some(Topics::IMMUNE),
            Self::Damage(_)
            | Self::Heal(_)
            | Self::Inflict(..)
            | Self::Cure(_)
            | Self::Push(_)
            | Self::Pull(_)
            | Self::Summon(_) => None,
        }
    }
}

impl<S> Effect<S> {
    /// Each of its numbers, with its key.
    pub(super) fn amounts(&self) -> impl Iterator<Item = (&'static str, Amount)> {
        let Self { by, damage, heal, severity, push, pull, .. } = *self;
        let keys = ["by", "damage", "heal", "severity", "push", "pull"];
        keys.into_iter()
            .zip([by, damage, heal, severity, push, pull])
            .filter_map(|(key, it)| Some((key, it?)))
    }
}

impl Amount {
    #[inline]
    pub(crate) fn of(self, severity: u8, successes: u32) -> i32 {
        match self {
            Self::Fixed(number) => number.into(),
            Self::Severity => severity.into(),
            Self::MinusSeverity => -i32::from(severity),
            Self::Successes => successes as i32,
        }
    }
}
