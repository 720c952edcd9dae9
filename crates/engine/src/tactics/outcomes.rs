//! What an option does on average, in the terms that the valuation prices.

use arrayvec::ArrayVec;
use fracas_grid::FighterId;

use super::cache::Cache;
use super::memo::hash;
use super::stand_in::{Sandboxed, StandIn};
use crate::game::{Choice, PackedCounters};
use crate::state::State;

/// The change in each term. Each has two places: for the actor's side, and then for the other.
pub(super) type Outcome = [f32; 12];

pub(super) const MIGHT: usize = 0;
/// Might as it would be if each point of life were worth the same.
pub(super) const BULK: usize = 2;
/// The damage that conditions and supplies add to the turns ahead.
pub(super) const TEMPO: usize = 4;
pub(super) const RESERVES: usize = 6;
/// The extra might that a point of fire would cost the actor, in its first blow and in later ones.
pub(super) const ACTOR_EXPOSED: usize = 8;
pub(super) const TARGET_EXPOSED: usize = 10;

/// One way to make an option, and one way to answer it. Those of one way to make it are together.
pub struct Line<G: Sandboxed> {
    /// As it is made in the sandbox, where its target has another id.
    pub action: G::Action,
    pub answer: Option<G::Action>,
    pub(super) outcome: Outcome,
}

impl<G: Sandboxed> Line<G> {
    /// Whether it may cost the other side any life.
    #[inline]
    pub fn harms(&self) -> bool {
        self.outcome[BULK + 1] < -1e-5
    }
}

/// A fighter who may be standing at the end, and the chance of that.
pub(super) struct Survivor<Condition> {
    id: FighterId,
    stand_in: StandIn<Condition>,
    chance: f32,
}

impl<G: Sandboxed> Cache<G> {
    /// The lines of one fighter's act on another, or on itself. There are none if it is not legal.
    #[inline]
    pub fn lines(
        &mut self,
        game: &G,
        ids: [FighterId; 2],
        stand_ins: [&StandIn<G::Condition>; 2],
        act: G::Act,
    ) -> &[Line<G>] {
        let twins = ids.map(|id| self.twins[id.index()]);
        let ids = if twins[0] == twins[1] && ids[0] != ids[1] { ids } else { twins };
        let key = hash(&(hash(stand_ins[0]), hash(stand_ins[1]), ids[0], ids[1], act));
        let part = self.options.get(key).unwrap_or_else(|| {
            let start = self.lines.len() as u32;
            self.walk_lines(game, ids, stand_ins, act);
            self.options.insert(key, start..self.lines.len() as u32)
        });
        &self.lines[part.start as usize..part.end as usize]
    }

    #[inline(never)]
    fn walk_lines(
        &mut self,
        game: &G,
        ids: [FighterId; 2],
        stand_ins: [&StandIn<G::Condition>; 2],
        act: G::Act,
    ) {
        let (mut choices, first_line) = (ArrayVec::<Choice<G>, 8>::new(), self.lines.len());
        let (mut survivors, mut answers) =
            (std::mem::take(&mut self.survivors), std::mem::take(&mut self.answers));
        // Valuing uses the sandbox too, so it waits until everything has been walked.
        let gather = |survivors: &mut Vec<_>, from: usize, state: &State<G>, chance, facing| {
            for (id, fighter) in state.standing() {
                let stand_in = StandIn {
                    body: game.body(state, id),
                    side: fighter.side,
                    is_yet_to_act: id != ids[0] && stand_ins[1].is_yet_to_act,
                    condition: game.condition(state, id, if id == ids[0] { facing } else { None }),
                    counters: PackedCounters::of(state, id),
                };
                let same = |it: &&mut Survivor<_>| it.id == id && it.stand_in == stand_in;
                match survivors[from..].iter_mut().find(same) {
                    Some(survivor) => survivor.chance += chance,
                    None => survivors.push(Survivor { id, stand_in, chance }),
                }
            }
        };
        self.sandbox.set(game, ids, stand_ins, act);
        let start = &self.sandbox.start;
        game.choices(start, ids, act, |choice| {
            choices.extend(game.allows(start, ids[0], choice.action).then_some(choice));
        });
        // What the actor holds against one target is left out, so that all start level.
        gather(&mut survivors, 0, &self.sandbox.start, -1.0, Some(ids[0]));
        let mut ends = ArrayVec::<usize, 128>::from_iter([survivors.len()]);
        for choice in choices {
            self.sandbox.answers(game, choice, &mut answers);
            for &answer in answers.iter().take(ends.remaining_capacity()) {
                // One who fells itself leaves no survivor, and that is an outcome too.
                let (from, mut has_an_end) = (survivors.len(), false);
                self.sandbox.walk(game, (Some(choice), answer), true, |end, chance| {
                    has_an_end = true;
                    gather(&mut survivors, from, end, chance, None);
                });
                if has_an_end {
                    let (action, answer) = (choice.action, answer.map(|it| it.action));
                    self.lines.push(Line { action, answer, outcome: Outcome::default() });
                    ends.push(survivors.len());
                }
            }
        }
        let total = |cache: &mut Self, mut outcome, survivors: &[Survivor<G::Condition>]| {
            survivors.iter().for_each(|it| cache.add(game, ids, stand_ins[0], it, &mut outcome));
            outcome
        };
        let before = total(self, Outcome::default(), &survivors[..ends[0]]);
        for (nth, part) in ends.windows(2).enumerate() {
            self.lines[first_line + nth].outcome =
                total(self, before, &survivors[part[0]..part[1]]);
        }
        survivors.clear();
        (self.survivors, self.answers) = (survivors, answers);
    }

    /// Adds one survivor's part of each term.
    fn add(
        &mut self,
        game: &G,
        ids: [FighterId; 2],
        actor: &StandIn<G::Condition>,
        &Survivor { id, mut stand_in, chance }: &Survivor<G::Condition>,
        outcome: &mut Outcome,
    ) {
        stand_in.body.id = self.twins[stand_in.body.id.index()];
        let life = stand_in.body.life as f32;
        let to_come = (life + self.drift(game, &stand_in)).max(0.0);
        let (rating, body) = (&self.ratings[stand_in.body.id.index()], stand_in.body);
        let (strength, side) = (rating.strength(body), usize::from(stand_in.side != actor.side));
        let counted = chance * game.loyalty(&stand_in);
        outcome[MIGHT + side] += counted * strength.might * (to_come / life).sqrt();
        outcome[BULK + side] += counted * rating.density * to_come;
        outcome[RESERVES + side] += chance * game.reserves(&stand_in);

        let now = self.measured(&stand_in);
        let (tempo, exposure) = self.bearing(game, &now);
        outcome[TEMPO + side] += counted * tempo * body.figures as f32 / now.body.figures as f32;
        if let Some(role) = ids.iter().position(|&it| it == id) {
            let (first, appeal) =
                ([ACTOR_EXPOSED, TARGET_EXPOSED][role], strength.might / strength.life);
            outcome[first] += counted * appeal * exposure[0];
            outcome[first + 1] += counted * appeal * exposure[1];
        }
    }
}
