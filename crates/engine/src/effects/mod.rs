//! Traits and conditions, compiled for one encounter into flat records, and put into words.
//!
//! They are written as [`Trait`], [`Condition`] and [`Effect`], and played by
//! [`EffectRules`](crate::EffectRules).

mod compile;
mod does;
mod event;
mod faults;
mod impact;
mod outside;
mod saved;
mod summons;
mod words;

use std::ops::Range;

use fracas_grid::FighterId;

pub use self::compile::OwnCondition;
pub(crate) use self::does::Does;
pub use self::event::Event;
pub(crate) use self::event::Happening;
pub use self::faults::{Fault, Owner};
pub use self::impact::{Impact, ImpactKind};
pub(crate) use self::saved::SavedEffects;
pub(crate) use self::summons::reserve_summons;
pub use self::words::{Phrase, Phrases};
use crate::counters::{Counters, Slot};
pub use crate::setup::{
    Amount, Condition, Creature, Effect, Fades, GearEffects, HasEffects, Lists, MAX_SEVERITY,
    Moment, Number, Place, Qualities, Target, Trait, Usage, removable,
};
use crate::setup::{Grant, Whom};
use crate::spelling::slug;

/// The different conditions in a fight, and so the most that a fighter can have.
pub const MAX_CONDITIONS: usize = 64;
/// The effects of one fighter's traits and gear.
const MAX_EFFECTS_EACH: usize = 64;
/// The different effects in a fight.
const MAX_EFFECTS: usize = 900;

/// A fighter's first counters are its conditions' severities. These come after them.
pub(crate) mod slot {
    use super::{MAX_CONDITIONS, MAX_EFFECTS, Slot};

    /// A flier has attacked since its turn last started.
    pub(crate) const GROUNDED: Slot = MAX_CONDITIONS as Slot;
    /// It was summoned in this round.
    pub(crate) const NEW: Slot = GROUNDED + 1;
    /// For each record, how many times its deed has been done, where that is limited.
    pub(crate) const DONE: Slot = NEW + 1;
    /// Only a stand-in has the rest, for those whom the sandbox leaves out: an ally beside its target,
    pub(crate) const FLANKING: Slot = DONE + MAX_EFFECTS as Slot;
    /// and for each record, the severity of an aura that it is under.
    pub(crate) const AURAS: Slot = FLANKING + 1;
}

/// One of a fight's conditions. They are numbered in the order of their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConditionId(pub(crate) u8);

/// A trait, a condition or a piece of gear, as what an effect comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SourceId(u16);

/// A condition, with its severity.
type Inflicted = (ConditionId, u8);

#[derive(Debug, Default)]
pub struct Effects {
    pub(crate) records: Vec<Record>,
    sources: Vec<Source>,
    conditions: Vec<ConditionRules>,
    /// By id.
    pub(crate) holders: Vec<Holder>,
    pub(crate) traps: Vec<SourceId>,
    /// Each challenge, with the condition of each of its costs.
    pub(crate) challenges: Vec<(SourceId, Vec<Option<Inflicted>>)>,
    /// The keys of the game's stats, and the ids of its own conditions.
    stats: &'static [&'static str],
    own: Vec<ConditionId>,
    /// Those of them whose names the encounter gives to something else.
    redefined: Vec<ConditionId>,
    /// What traits and gear have effects for, and then what they or any condition have.
    topics: [Topics; 2],
    pub(crate) auras: Topics,
    pub(crate) tests_flanking: bool,
    /// Whether all its effects are the game's own, which [`Reach`](crate::Reach) allows for.
    pub(crate) is_plain: bool,
}

/// One effect.
#[derive(Debug)]
pub(crate) struct Record {
    pub(crate) source: SourceId,
    pub(crate) topic: Topics,
    pub(crate) does: Does<Option<ConditionId>>,
    pub(crate) on: Whom,
    pub(crate) within: u8,
    /// Which of the game's stats.
    pub(crate) resist: Option<u8>,
    pub(crate) once: bool,
    pub(crate) only_if: Vec<Test>,
    pub(crate) unless: Vec<Test>,
}

/// A condition that the fight does not know is `None`, and nobody has it.
#[derive(Debug)]
pub(crate) enum Test {
    LifeAtMost(u32),
    Has(Option<ConditionId>),
    OtherHas(Option<ConditionId>),
    Tag(String),
    Melee(bool),
    AllyAdjacent(bool),
    OnMap(bool),
}

#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    /// What a saved fight knows it by. No other source has it.
    key: String,
    /// What it does.
    pub(crate) words: String,
    /// The id of the rule that the log cites for it, if it has one of its own.
    pub(crate) rule: Option<&'static str>,
    pub(crate) records: Range<u16>,
}

#[derive(Debug)]
pub(crate) struct ConditionRules {
    pub(crate) source: SourceId,
    pub(crate) topics: Topics,
    pub(crate) fades: Fades,
    pub(crate) stacks: bool,
    /// Whether a severity of 1 is worth showing.
    scales: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Holder {
    pub(crate) topics: Topics,
    /// Its traits' and then its gear's.
    pub(crate) records: Vec<(u16, Place)>,
    /// The traits among their sources.
    pub(crate) traits: Vec<(SourceId, Place)>,
    /// Those that it starts with.
    pub(crate) conditions: Vec<(ConditionId, u8)>,
    /// The ids that are kept for each record's summons.
    pub(crate) summons: Vec<(u16, FighterId)>,
}

/// A set of the things that effects are looked up by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Topics(u32);

impl Topics {
    pub(crate) const FORBID: Self = Self(1);
    pub(crate) const IMMUNE: Self = Self(1 << 1);
    pub(crate) const GAIT: Self = Self::grant(Grant::Flying).and(Self::grant(Grant::Swimming));

    pub(crate) const fn grant(grant: Grant) -> Self {
        Self(1 << (2 + grant as u32))
    }

    pub(crate) const fn number(number: Number) -> Self {
        Self(1 << (4 + number as u32))
    }

    pub(crate) const fn moment(moment: Moment) -> Self {
        Self(1 << (18 + moment as u32))
    }

    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub(crate) const fn meet(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Effects {
    /// Whether anyone may have such an effect.
    #[inline(always)]
    pub(crate) fn may_have(&self, topics: Topics, counters: &Counters) -> bool {
        !self.are_idle(counters) && self.topics[usize::from(!counters.is_empty())].meet(topics)
    }

    /// The same for some moments, at which a counter too may have to be cleared.
    #[inline(always)]
    pub(crate) fn may_be_due(&self, topics: Topics, counters: &Counters) -> bool {
        !self.are_idle(counters) && (!counters.is_empty() || self.topics[0].meet(topics))
    }

    /// Whether nobody has any, of whatever sort.
    #[inline(always)]
    pub(crate) fn are_idle(&self, counters: &Counters) -> bool {
        let are_idle = counters.is_empty() & (self.topics[0] == Topics::default());
        if !are_idle {
            // Or the compiler takes the plain path, past so many branches, for a rare one.
            std::hint::cold_path();
        }
        are_idle
    }

    /// Whether anyone could ever have one.
    #[inline]
    pub(crate) fn could_have(&self, topics: Topics) -> bool {
        self.topics[1].meet(topics)
    }

    /// One of the game's own conditions, by its place in the list that the game gave.
    #[inline]
    pub fn own(&self, nth: usize) -> ConditionId {
        self.own[nth]
    }

    /// Whether the encounter has a condition of its own making in place of one of the game's.
    pub fn is_redefined(&self, id: ConditionId) -> bool {
        self.redefined.contains(&id)
    }

    /// Names one of the game's own rules as what its deeds come from.
    pub fn add_rule(&mut self, name: &str, rule: &'static str) -> SourceId {
        let (name, key, words) = (name.to_owned(), rule.to_owned(), String::new());
        self.sources.push(Source { name, key, words, rule: Some(rule), records: 0..0 });
        SourceId(self.sources.len() as u16 - 1)
    }

    #[inline]
    pub(crate) fn source(&self, id: SourceId) -> &Source {
        &self.sources[usize::from(id.0)]
    }

    pub fn name_of(&self, id: SourceId) -> &str {
        &self.source(id).name
    }

    #[inline]
    pub(crate) fn condition(&self, id: ConditionId) -> &ConditionRules {
        &self.conditions[usize::from(id.0)]
    }

    pub(crate) fn condition_named(&self, name: &str) -> Option<ConditionId> {
        let key = slug(name);
        let found = self.conditions.iter().position(|it| self.source(it.source).key == key);
        found.map(|nth| ConditionId(nth as u8))
    }

    pub(crate) fn condition_name(&self, id: ConditionId) -> &str {
        self.name_of(self.condition(id).source)
    }

    /// "Poisoned 2".
    pub(crate) fn with_severity(&self, id: ConditionId, severity: u8) -> String {
        match severity > 1 || self.condition(id).scales {
            true => format!("{} {severity}", self.condition_name(id)),
            false => self.condition_name(id).to_owned(),
        }
    }
}
