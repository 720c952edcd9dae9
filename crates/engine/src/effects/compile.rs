//! From a setup's traits, gear and conditions to records.

use std::collections::BTreeMap;

use fracas_grid::FighterId;

use super::{
    ConditionId, ConditionRules, Does, Effects, Holder, MAX_CONDITIONS, MAX_EFFECTS,
    MAX_EFFECTS_EACH, Owner, Record, Source, SourceId, Test, Topics,
};
use crate::diagnostic::Diagnostic;
use crate::setup::{
    Amount, Condition, Effect, Entry, HasEffects, Moment, Place, ScenarioSetup, Setup, Tests,
    Trait, Whom,
};
use crate::spelling::slug;

/// A condition that a game's own rules give, and the id of the rule that tells of it.
pub type OwnCondition<'a, S> = (&'a Condition<S>, &'static str);

/// A trait, or a piece of gear's own effects.
pub(super) struct Held<'a, S> {
    pub(super) name: &'a str,
    pub(super) effects: &'a [Effect<S>],
    pub(super) place: Place,
    pub(super) is_held: bool,
    owner: Owner,
}

impl<S: HasEffects> Entry<S> {
    /// `trait`: its own traits, and then its gear's.
    pub(super) fn held<'a>(&'a self, entries: &'a [Self]) -> Vec<Held<'a, S>> {
        let of = |it: &'a Trait<S>, place, is_held| Held {
            name: &it.label.name,
            effects: &it.effects,
            place,
            is_held,
            owner: Owner::Trait,
        };
        let mut all: Vec<_> = self.traits.iter().map(|it| of(it, Place::Own, true)).collect();
        for gear in self.sheet.gear(entries) {
            let (name, effects, place, is_held) =
                (gear.name, gear.effects, gear.place, gear.is_held);
            all.extend((!effects.is_empty()).then_some(Held {
                name,
                effects,
                place,
                is_held,
                owner: Owner::Gear,
            }));
            all.extend(gear.traits.iter().map(|it| of(it, place, is_held)));
        }
        all
    }
}

impl<Terms, S: HasEffects> Setup<Terms, S> {
    /// Every condition that is written anywhere in it, namesakes included. The first of a name counts.
    pub(crate) fn written_conditions(&self) -> Vec<&Condition<S>> {
        fn spelled<S>(effects: &[Effect<S>]) -> impl Iterator<Item = &Condition<S>> {
            effects.iter().filter_map(|it| it.inflict.as_ref()?.spelled())
        }
        let mut all: Vec<_> = self.conditions.iter().collect();
        for entry in &self.fighters {
            all.extend(entry.held(&self.fighters).iter().flat_map(|it| spelled(it.effects)));
            all.extend(&entry.conditions);
        }
        let ScenarioSetup { traps, challenges, .. } = &self.scenario;
        all.extend(traps.iter().flat_map(|it| spelled(&it.effects)));
        all.extend(
            challenges
                .iter()
                .flat_map(|it| &it.takes)
                .filter_map(|it| it.condition.as_ref()?.spelled()),
        );
        for gear in self.scenario.loot().flat_map(|it| it.gear(&[])) {
            all.extend(
                spelled(gear.effects).chain(gear.traits.iter().flat_map(|it| spelled(&it.effects))),
            );
        }
        let mut next = 0;
        while let Some(&condition) = all.get(next) {
            all.extend(spelled(&condition.effects));
            next += 1;
        }
        all
    }
}

/// The first of each name, by its id.
pub(super) fn by_name<'a, S>(
    all: impl IntoIterator<Item = &'a Condition<S>>,
) -> BTreeMap<String, &'a Condition<S>> {
    let mut first = BTreeMap::new();
    all.into_iter().for_each(|it| _ = first.entry(slug(&it.label.name)).or_insert(it));
    first
}

struct Compiler<'a, S> {
    effects: Effects,
    /// What each source was compiled from.
    written: Vec<&'a [Effect<S>]>,
    /// The ids of the conditions' names, in order.
    names: Vec<String>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Effects {
    /// `rules` gives the id of the rule that tells of a trait, if the game's own rules give that trait.
    pub fn new<Terms, S: HasEffects>(
        setup: &Setup<Terms, S>,
        own: &[OwnCondition<S>],
        rules: impl Fn(Place) -> Option<&'static str>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let written = setup.written_conditions();
        let conditions = by_name(written.iter().copied().chain(own.iter().map(|it| it.0)));
        if conditions.len() > MAX_CONDITIONS {
            let message =
                format!("there are {} different conditions, with the game's own", conditions.len());
            diagnostics.push(Diagnostic::error(
                "conditions",
                message,
                format!("the limit is {MAX_CONDITIONS}"),
            ));
            return None;
        }
        diagnostics.extend(namesakes(
            &written[setup.conditions.len()..],
            &conditions,
            &setup.conditions,
        ));
        let effects = Self { stats: S::STATS, is_plain: written.is_empty(), ..Self::default() };
        let names = conditions.keys().cloned().collect();
        let mut compiler = Compiler { effects, written: Vec::new(), names, diagnostics };
        for (key, condition) in &conditions {
            let rule = own.iter().find(|it| slug(&it.0.label.name) == *key).map(|it| it.1);
            compiler.add_condition(condition, rule)?;
        }
        compiler.effects.own = own.iter().filter_map(|it| compiler.id(&it.0.label.name)).collect();
        let redefined = own.iter().map(|it| it.0);
        let redefined =
            redefined.filter(|it| conditions[&slug(&it.label.name)].effects != it.effects);
        compiler.effects.redefined =
            redefined.filter_map(|it| compiler.id(&it.label.name)).collect();
        for index in 0..setup.fighters.len() {
            compiler.add_holder(&setup.fighters, index, &rules)?;
        }
        compiler.add_scenario(&setup.scenario)?;
        Some(compiler.effects)
    }
}

/// A warning for each name that is given to conditions which differ, unless the encounter settles it.
fn namesakes<S: HasEffects>(
    written: &[&Condition<S>],
    first: &BTreeMap<String, &Condition<S>>,
    settled: &[Condition<S>],
) -> Vec<Diagnostic> {
    let differs = |it: &&Condition<S>| {
        let key = slug(&it.label.name);
        first[&key].words() != it.words() && settled.iter().all(|it| slug(&it.label.name) != key)
    };
    let warning = |it: &Condition<S>| {
        let message = format!(
            "two different conditions are called {}, and the first listed counts",
            it.label.name
        );
        Diagnostic::warning(
            "conditions",
            message,
            "rename one, or list the one that you mean under `[[conditions]]`",
        )
    };
    by_name(written.iter().copied().filter(differs)).into_values().map(warning).collect()
}

impl<'a, S: HasEffects> Compiler<'a, S> {
    fn id(&self, name: &str) -> Option<ConditionId> {
        self.names.binary_search(&slug(name)).ok().map(|nth| ConditionId(nth as u8))
    }

    fn refuse<T>(&mut self, fighter: Option<usize>, message: String, help: String) -> Option<T> {
        let key = if fighter.is_some() { "traits" } else { "conditions" };
        self.diagnostics.push(Diagnostic { fighter, ..Diagnostic::error(key, message, help) });
        None
    }

    fn add_condition(
        &mut self,
        condition: &'a Condition<S>,
        rule: Option<&'static str>,
    ) -> Option<()> {
        let &Condition { ref label, ref effects, fades, stacks, .. } = condition;
        let source = self.add_source(
            (&label.name, effects, Owner::Condition),
            condition.words(),
            rule,
            None,
        )?;
        let topics = self.topics_of(source);
        let mut amounts = effects.iter().flat_map(Effect::amounts);
        let scales =
            stacks || amounts.any(|it| matches!(it.1, Amount::Severity | Amount::MinusSeverity));
        self.effects.conditions.push(ConditionRules { source, topics, fades, stacks, scales });
        Some(())
    }

    fn add_holder(
        &mut self,
        entries: &'a [Entry<S>],
        index: usize,
        rules: impl Fn(Place) -> Option<&'static str>,
    ) -> Option<()> {
        let (entry, mut holder) = (&entries[index], Holder::default());
        for Held { name, effects, place, owner, .. } in entry.held(entries) {
            let mut traits = self.effects.conditions.len()..self.written.len();
            let known = traits.find(|&nth| {
                self.effects.sources[nth].name == name && self.written[nth] == effects
            });
            let source = match known {
                Some(nth) => SourceId(nth as u16),
                None => self.add_source(
                    (name, effects, owner),
                    Effect::words_of(effects),
                    rules(place),
                    Some(index),
                )?,
            };
            holder.topics = holder.topics.and(self.topics_of(source));
            holder
                .records
                .extend(self.effects.source(source).records.clone().map(|it| (it, place)));
            holder.traits.extend((owner == Owner::Trait).then_some((source, place)));
            self.effects.is_plain &= rules(place).is_some();
        }
        if holder.records.len() > MAX_EFFECTS_EACH {
            let message = format!(
                "{} has {} effects, with those of its gear",
                entry.name,
                holder.records.len()
            );
            return self.refuse(Some(index), message, format!("the limit is {MAX_EFFECTS_EACH}"));
        }
        let held = entry.conditions.iter();
        holder.conditions =
            held.filter_map(|it| Some((self.id(&it.label.name)?, it.severity))).collect();
        holder.summons = self.summons(entries, FighterId::at(index), &holder);
        self.effects.topics[0] = self.effects.topics[0].and(holder.topics);
        self.effects.holders.push(holder);
        Some(())
    }

    fn add_scenario(&mut self, scenario: &'a ScenarioSetup<S>) -> Option<()> {
        for trap in &scenario.traps {
            let name = if trap.name.is_empty() { "Trap" } else { &trap.name };
            let words = Effect::words_of(&trap.effects);
            let source =
                self.add_source((name, &trap.effects, Owner::Trap), words, Some("object"), None)?;
            self.effects.traps.push(source);
        }
        for challenge in &scenario.challenges {
            let written = (&*challenge.name, &[][..], Owner::Trap);
            let source = self.add_source(written, String::new(), Some("attempt-cost"), None)?;
            let conditions = challenge.takes.iter().map(|cost| {
                let condition = cost.condition.as_ref()?;
                Some((self.id(condition.name())?, condition.spelled().map_or(1, |it| it.severity)))
            });
            self.effects.challenges.push((source, conditions.collect()));
        }
        Some(())
    }

    /// Deals out the ids that are kept for a holder, among the records that it may come to have.
    fn summons(
        &self,
        entries: &[Entry<S>],
        by: FighterId,
        holder: &Holder,
    ) -> Vec<(u16, FighterId)> {
        let kept = entries.iter().enumerate().filter_map(|(index, it)| {
            Some((FighterId::at(index), &it.summoned.as_ref().filter(|it| it.by == by)?.creature))
        });
        let (mut kept, mut summons) = (Vec::from_iter(kept), Vec::new());
        let of_conditions = self
            .effects
            .conditions
            .iter()
            .flat_map(|it| self.effects.source(it.source).records.clone());
        for nth in holder.records.iter().map(|it| it.0).chain(of_conditions) {
            let Record { does: Does::Summon(most), source, .. } =
                self.effects.records[usize::from(nth)]
            else {
                continue;
            };
            let first = self.effects.source(source).records.start;
            let creature =
                self.written[usize::from(source.0)][usize::from(nth - first)].summon.as_ref();
            let ids =
                kept.extract_if(.., |it| creature.is_some_and(|creature| creature.name == *it.1));
            summons.extend(ids.take(most.into()).map(|it| (nth, it.0)));
        }
        summons
    }

    fn topics_of(&self, source: SourceId) -> Topics {
        let records = self.effects.source(source).records.clone();
        records.fold(Topics::default(), |all, nth| {
            all.and(self.effects.records[usize::from(nth)].topic)
        })
    }

    fn add_source(
        &mut self,
        (name, effects, owner): (&str, &'a [Effect<S>], Owner),
        words: String,
        rule: Option<&'static str>,
        fighter: Option<usize>,
    ) -> Option<SourceId> {
        let (source, start) =
            (SourceId(self.effects.sources.len() as u16), self.effects.records.len());
        if start + effects.len() > MAX_EFFECTS {
            let message =
                format!("with {name} there are more than {MAX_EFFECTS} different effects");
            return self.refuse(fighter, message, "that is the limit for a fight".to_owned());
        }
        for effect in effects {
            if let Err(fault) = effect.check(owner) {
                return self.refuse(fighter, format!("in {name}, {}", fault.message), fault.help);
            }
            let record = self.record(effect, source)?;
            if let (Does::Inflict(None, _), Some(unknown)) = (record.does, &effect.inflict) {
                let message =
                    format!("{name} inflicts {}, and nothing says what that is", unknown.name());
                return self.refuse(
                    fighter,
                    message,
                    "write that condition out in full".to_owned(),
                );
            }
            self.effects.topics[1] = self.effects.topics[1].and(record.topic);
            if effect.when.is_none() && record.on != Whom::Holder && owner != Owner::Trap {
                self.effects.auras = self.effects.auras.and(record.topic);
            }
            self.effects.tests_flanking |=
                effect.only_if.ally_adjacent.or(effect.unless.ally_adjacent).is_some();
            self.effects.records.push(record);
        }
        let id = slug(name);
        let key = match self
            .effects
            .sources
            .iter()
            .filter(|it| it.key.split('#').next() == Some(&id))
            .count()
        {
            0 => id,
            earlier => format!("{id}#{}", earlier + 1),
        };
        let records = start as u16..self.effects.records.len() as u16;
        self.effects.sources.push(Source { name: name.to_owned(), key, words, rule, records });
        self.written.push(effects);
        Some(source)
    }

    fn record(&self, effect: &Effect<S>, source: SourceId) -> Option<Record> {
        let does = effect.does()?;
        Some(Record {
            source,
            // Only a trap's deeds have no moment.
            topic: does.topic().unwrap_or(Topics::moment(effect.when.unwrap_or(Moment::Lands))),
            does: does.compiled(|name| self.id(name)),
            on: effect.on.unwrap_or_default(),
            within: effect.within.unwrap_or(u8::MAX),
            resist: S::STATS
                .iter()
                .position(|&it| Some(it) == effect.resist.as_deref())
                .map(|it| it as u8),
            once: effect.once,
            only_if: self.tests(&effect.only_if),
            unless: self.tests(&effect.unless),
        })
    }

    fn tests(&self, tests: &Tests) -> Vec<Test> {
        let Tests { life_at_most, has, other_has, tag, melee, ally_adjacent, on_map } = tests;
        let all = [
            life_at_most.map(Test::LifeAtMost),
            has.as_ref().map(|name| Test::Has(self.id(name))),
            other_has.as_ref().map(|name| Test::OtherHas(self.id(name))),
            tag.as_ref().map(|tag| Test::Tag(tag.to_lowercase())),
            melee.map(Test::Melee),
            ally_adjacent.map(Test::AllyAdjacent),
            on_map.map(Test::OnMap),
        ];
        all.into_iter().flatten().collect()
    }
}
