//! A fighter's fire and life, measured once for each sheet of an encounter.

use arrayvec::ArrayVec;
use fracas_grid::FighterId;

use super::cache::Cache;
use super::measures::{DISCOUNT, MAX_DAMAGE, TURNS};
use super::stand_in::{Body, Sandboxed, StandIn};
use crate::setup::Side;

/// A mob is measured as so many figures, few enough that little of their damage goes to waste.
const FIGURES: u32 = 4;
/// Even the harmless have to be beaten.
const LEAST_FIRE: f32 = 0.02;
/// One who cannot be hurt is taken to be hurt this often.
const LEAST_HITS: f32 = 0.02;

#[derive(Clone)]
pub(super) struct Rating<Condition> {
    pub(super) fresh: StandIn<Condition>,
    /// The damage that one figure deals in a turn.
    fire: f32,
    frontage: u32,
    /// The enemy's fire that it takes to fell it, for each amount of life, and then for each more.
    lives: [f32; MAX_DAMAGE + 1],
    slope: f32,
    /// The longest range of its free attacks.
    pub(super) range: u8,
    pub(super) can_be_hurt: bool,
    /// Its might for each point of its life, when it is unhurt.
    pub(super) density: f32,
}

/// What a fighter or a side brings to a fight.
#[derive(Clone, Copy, Default)]
pub(super) struct Strength {
    pub(super) fire: f32,
    pub(super) life: f32,
    /// The root of their product. By Lanchester's square law, that is what adds up over a side.
    pub(super) might: f32,
}

impl<Condition> Rating<Condition> {
    #[inline]
    pub(super) fn strength(&self, body: Body) -> Strength {
        let counted = body.life.min(MAX_DAMAGE as u32);
        let life = self.lives[counted as usize] + self.slope * (body.life - counted) as f32;
        let fire = self.fire * body.figures.min(self.frontage) as f32;
        Strength { fire, life, might: (fire * life).sqrt() }
    }
}

impl<G: Sandboxed> Cache<G> {
    pub(super) fn rate<const N: usize>(
        &mut self,
        game: &G,
        typical: &[ArrayVec<(FighterId, f32), N>; 2],
    ) {
        let opponents = |side: Side, fresh: &dyn Fn(FighterId) -> StandIn<G::Condition>| {
            let counts = typical[side.other() as usize].iter().map(|&(id, count)| {
                let figures = fresh_ways(game, id)[0].1;
                (fresh(id), count * figures.div_ceil(FIGURES) as f32)
            });
            let all: f32 = counts.clone().map(|it| it.1).sum();
            counts.map(|(opponent, count)| (opponent, count / all)).collect()
        };
        self.opponents = Side::BOTH.map(|side| opponents(side, &|id| fresh_ways(game, id)[0].0));
        let ids = (0..self.twins.len()).map(FighterId::at);
        for id in ids.clone() {
            let twin = self.ratings.get(self.twins[id.index()].index()).cloned();
            let rating = twin.unwrap_or_else(|| self.rate_fire(game, id));
            self.ratings.push(rating);
        }
        // Each is met with the weapon that it would rather hold.
        self.opponents =
            Side::BOTH.map(|side| opponents(side, &|id| self.ratings[id.index()].fresh));
        self.offences.clear();
        for id in ids {
            match self.twins[id.index()] {
                twin if twin == id => self.rate_life(game, id),
                twin => self.ratings[id.index()] = self.ratings[twin.index()].clone(),
            }
        }
    }

    fn rate_fire(&mut self, game: &G, id: FighterId) -> Rating<G::Condition> {
        let ways = fresh_ways(game, id);
        let offences =
            ways.iter().rev().map(|(fresh, _)| (*fresh, self.offence(game, fresh, TURNS)));
        let best = offences.max_by(|a, b| a.1.damage.total_cmp(&b.1.damage));
        let (fresh, offence) = best.unwrap_or((ways[0].0, Default::default()));
        let turns: f32 =
            std::iter::successors(Some(1.0), |it| Some(it * DISCOUNT)).take(TURNS.into()).sum();
        let frontage = game.frontage(id);
        let fire = offence.damage / turns / fresh.body.figures.min(frontage) as f32;
        Rating {
            fresh,
            fire: fire.max(game.support(id)).max(LEAST_FIRE),
            frontage,
            lives: Default::default(),
            slope: 0.0,
            range: offence.attacks.iter().map(|it| it.reach.range).max().unwrap_or(1),
            can_be_hurt: true,
            density: 0.0,
        }
    }

    /// Counts the blows that each amount of life lasts for: against mauls, 1 lasts as long as 2.
    fn rate_life(&mut self, game: &G, id: FighterId) {
        let fresh = self.ratings[id.index()].fresh;
        let (mut chances, mut mean) = ([0.0; MAX_DAMAGE + 1], 0.0);
        self.take_a_blow(game, &fresh, |damage, _, chance| {
            chances[(damage as usize).min(MAX_DAMAGE)] += chance;
            mean += chance * damage as f32;
        });
        let can_be_hurt = mean > 0.0;
        chances[1] += (LEAST_HITS - chances[1..].iter().sum::<f32>()).max(0.0);
        let hits: f32 = chances[1..].iter().sum();
        let mut blows = [0.0; MAX_DAMAGE + 1];
        for life in 1..=MAX_DAMAGE {
            let later: f32 = (1..life).map(|damage| chances[damage] * blows[life - damage]).sum();
            blows[life] = (1.0 + later) / hits;
        }
        let fire = |(it, share): &(StandIn<G::Condition>, f32)| {
            let rating = &self.ratings[it.body.id.index()];
            share * rating.fire * it.body.figures.min(rating.frontage) as f32
        };
        let blow =
            self.opponents[fresh.side as usize].iter().map(fire).sum::<f32>().max(LEAST_FIRE);
        let rating = &mut self.ratings[id.index()];
        rating.lives = blows.map(|it| it * blow);
        (rating.slope, rating.can_be_hurt) = (blow / mean.max(LEAST_HITS), can_be_hurt);
        rating.density = rating.strength(fresh.body).might / fresh.body.life as f32;
    }
}

/// Each way for a fighter to be fresh, with the figures that it has when it is not being measured.
fn fresh_ways<G: Sandboxed>(game: &G, id: FighterId) -> Vec<(StandIn<G::Condition>, u32)> {
    let (side, mut ways) = (game.roster().member(id).side, Vec::new());
    game.fresh(id, |whole, condition| {
        let figures = whole.figures.min(FIGURES);
        let body = Body { id, figures, life: whole.life / whole.figures * figures };
        ways.push((
            StandIn { body, side, is_yet_to_act: false, condition, counters: Default::default() },
            whole.figures,
        ));
    });
    ways
}
