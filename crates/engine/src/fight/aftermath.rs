//! What the heroes' side takes away from a fight.

use fracas_grid::FighterId;

use super::Fight;
use super::command::{Change, Command};
use super::run::Paused;
use crate::carry;
use crate::encounter::Encounter;
use crate::game::Situation;
use crate::save::{Playable, Save};
use crate::setup::{Condition, Entry, HasEffects, HasScenario, MAX_SEVERITY, Role, Side};
use crate::spelling::slug;
use crate::state::{Ending, State, Status};
use crate::view::Prompt;

/// One of the heroes' side. From `before` to `after` is the fight's doing, by the rules or the GM.
#[derive(Clone, Debug)]
pub struct Survivor<Character> {
    pub fighter: FighterId,
    /// Its sheet, as the fight last took it in.
    pub before: Character,
    /// With its wounds, what it has spent and the figures that it has left.
    pub after: Character,
    pub follows: Option<FighterId>,
    pub dead: bool,
    /// The GM took it out of the fight, and this is how it left.
    pub removed: bool,
}

impl<Character> Survivor<Character> {
    pub fn map<T>(self, convert: impl Fn(Character) -> T) -> Survivor<T> {
        let Self { fighter, before, after, follows, dead, removed } = self;
        Survivor { fighter, before: convert(before), after: convert(after), follows, dead, removed }
    }
}

impl<Sheet: HasEffects> Entry<Sheet> {
    /// Makes the change from `before` to `after`, on top of whatever else has changed since `before`.
    /// Its place in an encounter is left alone.
    pub fn carry_over<G: Save<Sheet = Sheet>>(&mut self, before: &Self, after: &Self) {
        let Self {
            name,
            description,
            origin,
            tactics,
            size,
            sheet,
            traits,
            conditions,
            side: _,
            at: _,
            hidden: _,
            role: _,
            summoned: _,
        } = after;
        carry::value(&mut self.name, &before.name, name);
        carry::value(&mut self.description, &before.description, description);
        carry::value(&mut self.origin, &before.origin, origin);
        carry::value(&mut self.tactics, &before.tactics, tactics);
        carry::value(&mut self.size, &before.size, size);
        carry::list(&mut self.traits, &before.traits, traits);
        carry::list(&mut self.conditions, &before.conditions, conditions);
        G::carry_over(&mut self.sheet, &before.sheet, sheet);
    }
}

impl<G: Playable> Encounter<G> {
    /// [`Save::survivor`], with the conditions that outlast a fight and the things that it has now. The summoned do not.
    pub(super) fn survivor(
        &self,
        state: &State<G>,
        id: FighterId,
        won: bool,
    ) -> Option<(Entry<G::Sheet>, Option<FighterId>)> {
        let (game, entries) = (self.game(), &self.setup().fighters);
        let (mut entry, follows) =
            game.survivor(state, id, entries, won).filter(|it| it.0.summoned.is_none())?;
        let mut held = game.effects().save(&state.counters, id).conditions;
        // Those that it came with keep their places, and their wording.
        let came_with = entry.conditions.iter().map(|it| (slug(&it.label.name), it));
        let gained = held.keys().filter_map(|name| Some((name.clone(), self.condition(name)?)));
        let lasting =
            Vec::from_iter(came_with.chain(gained)).into_iter().filter_map(|(name, it)| {
                let severity = held.remove(&name).filter(|_| it.fades.outlasts_a_fight())?;
                Some(Condition { severity: severity.min(MAX_SEVERITY), ..it.clone() })
            });
        entry.conditions = lasting.collect();
        entry.traits.clone_from(&entries[game.model(state, id).index()].traits);
        if let Some(situation) = Situation::of(game, state) {
            let (things, sources) = (&situation.rules.things, self.setup().things());
            for thing in things.ids() {
                let quantity = situation.quantity(id, thing);
                if quantity != things.listing(id, thing).own.unwrap_or(0)
                    && let Some((source, piece)) = sources.get(&things.get(thing).key)
                {
                    entry.sheet.set_quantity(source, piece, quantity);
                }
            }
        }
        game.settle_things(state, id, &mut entry.sheet, won);
        Some((entry, follows))
    }
}

impl<G: Playable> Fight<G> {
    /// Its survivors, if it were to end as it stands.
    pub fn aftermath(&self) -> Vec<Survivor<Entry<G::Sheet>>> {
        let Paused { state, prompt, .. } = &self.paused;
        let won = *prompt == Prompt::Over { ending: Ending::Heroes };
        let survivor = |fighter: FighterId| {
            let entry = &self.encounter.setup().fighters[fighter.index()];
            let before = self.sheet_of(fighter).unwrap_or(entry);
            if ![before.side, state[fighter].side].contains(&Side::Heroes) {
                return None;
            }
            let removed = state[fighter].status == Status::Absent;
            let earlier = if removed { self.before_removal(fighter) } else { None };
            // An id that is kept for someone who never came.
            if removed && earlier.is_none() && entry.is_reserved() {
                return None;
            }
            let (encounter, state) =
                earlier.as_ref().map_or((&self.encounter, state), |(it, state)| (it, state));
            let (after, follows) = encounter.survivor(state, fighter, won)?;
            let after = Entry {
                side: Side::Heroes,
                at: None,
                hidden: false,
                role: Role::default(),
                ..after
            };
            let dead = state[fighter].status == Status::Dead;
            Some(Survivor { fighter, before: before.clone(), after, follows, dead, removed })
        };
        state.ids().filter_map(survivor).collect()
    }

    /// The foes who have been killed, each with how many of its figures. The summoned and the raised
    /// leave nothing behind.
    pub fn slain(&self) -> Vec<(FighterId, u32)> {
        let (game, state) = (self.encounter.game(), &self.paused.state);
        let start = self.encounter.start().state;
        let foes = state.ids().zip(&self.encounter.setup().fighters).filter(|(id, entry)| {
            entry.side == Side::Foes && !entry.is_reserved() && state[*id].status != Status::Absent
        });
        let slain = foes.map(|(id, _)| {
            if !game.is_mob(id) {
                return (id, u32::from(state[id].status == Status::Dead));
            }
            let alive = state.ids().filter(|&it| game.model(state, it) == id);
            let alive = alive.map(|it| game.headcount(state, it)).map(|it| it.standing + it.fled);
            (id, game.headcount(&start, id).standing.saturating_sub(alive.sum()))
        });
        slain.filter(|&(_, figures)| figures > 0).collect()
    }

    /// The fight as it was when the GM removed this fighter, since a state keeps little of the absent.
    pub(super) fn before_removal(&self, fighter: FighterId) -> Option<(Encounter<G>, State<G>)> {
        let removal = Some(Command::Gm(Change::Remove { fighter }));
        let records = self.journal.records();
        let removals = (1..self.head).rev().filter(|&at| records[at].command == removal);
        let earlier = removals.filter_map(|head| self.at(head).ok());
        let mut earlier = earlier.map(|(encounter, _, position)| (encounter, position.state));
        earlier.find(|(_, state)| state[fighter].status != Status::Absent)
    }
}
