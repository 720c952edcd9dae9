//! The one thing that an effect does, picked out of its keys.

use super::{ConditionId, Topics};
use crate::setup::{Amount, Effect, FORBIDDABLE, Grant, HasEffects, Number};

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

/// The keys that say what an effect does: those that hold all the time, and then the deeds.
pub(super) const STANDING: [&str; 4] = ["change", "grant", "forbid", "immune"];
pub(super) const DEEDS: [&str; 7] = ["damage", "heal", "inflict", "cure", "push", "pull", "summon"];

impl<S: HasEffects> Effect<S> {
    /// Each thing that it states, with its key. A sound effect has just one.
    pub(super) fn each_doing(&self) -> impl Iterator<Item = (&'static str, Does<&str>)> {
        let one = Amount::Fixed(1);
        let forbidden = |id| FORBIDDABLE.iter().chain(S::ACTIONS).find(|it| it.0 == id);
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
        STANDING.into_iter().chain(DEEDS).zip(stated).filter_map(|(key, does)| Some((key, does?)))
    }

    pub(super) fn does(&self) -> Option<Does<&str>> {
        self.each_doing().next().map(|it| it.1)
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
