//! `acid.attack`, `acid.reaction-check`, and where their damage goes.

use fracas_engine::{Driver, FighterId, Resist, Roll, Status, StepResult};
use fracas_grid::Square;

use super::casualties::Casualties;
use super::event::Event;
use super::mob::{AttackWith, Volley};
use super::power::{Power, PowerEffect};
use super::sheet::{MobWounds, ReservedFor};
use super::stat::pool;
use super::state::{FighterState, Mind};
use super::turn::Step;
use super::{AcidAge, State};

/// Without a map, the most figures that a hazard catches.
pub(super) const HAZARD_FIGURES: u32 = 5;

/// Which of a mob's figures damage can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spread {
    /// `acid.lone-attacker`
    OneFigure,
    /// `acid.carry-over`
    CarryOver,
    /// Those that a hazard of this range caught.
    Caught(u8),
}

impl AcidAge {
    #[inline]
    pub(super) fn spread(&self, by: FighterId, power: Option<&Power>) -> Spread {
        let carries = self.profile(by).is_mob
            || self.terms.rules.lone_carry_over
            || power.is_some_and(|power| power.carry_over);
        if carries { Spread::CarryOver } else { Spread::OneFigure }
    }

    /// How many figures a hazard catches, and their summed dots.
    pub(super) fn caught(
        &self,
        state: &State,
        by: FighterId,
        on: FighterId,
        hazard: &Power,
    ) -> (u32, u32) {
        let (mut before, mut figures, mut dots) = (0, 0, 0);
        for troop in self.troops(state, on) {
            let these = caught_among(state, by, on, before..before + troop.alive, hazard.range).0;
            before += troop.alive;
            figures += these;
            dots += these * u32::from(self.kind(troop).dots[hazard.stat as usize]);
        }
        (figures, dots)
    }
}

/// How many of some figures a hazard catches, and whether the first is one.
fn caught_among(
    state: &State,
    by: FighterId,
    on: FighterId,
    figures: std::ops::Range<u32>,
    range: u8,
) -> (u32, bool) {
    let Some(board) = &state.board else {
        return (figures.end.min(HAZARD_FIGURES).saturating_sub(figures.start), true);
    };
    let squares = &board.squares(on)[figures.start as usize..figures.end as usize];
    let caught = |at: &&Square| board.reaches(board.placed(on, **at), by, range);
    (squares.iter().filter(caught).count() as u32, squares.first().as_ref().is_some_and(caught))
}

impl<D: Driver<AcidAge>> Step<'_, D> {
    #[inline(always)]
    pub(super) fn attack(
        &mut self,
        by: FighterId,
        on: FighterId,
        means: AttackWith,
    ) -> StepResult<AcidAge, D> {
        let Volley { pool, figures, wielded, aimed } = self.game.volley(self.state, by, on, means);
        self.state.shared.spent.moved |= aimed;
        let why = Event::Attacks { by, on, figures, wielded, inspired: self.state[by].inspired };
        self.strike(Roll { who: by, pool, why }, on, None).map(drop)
    }

    /// The damage dealt.
    #[inline(always)]
    pub(super) fn strike(
        &mut self,
        roll: Roll<AcidAge>,
        on: FighterId,
        power: Option<&Power>,
    ) -> StepResult<AcidAge, D, u32> {
        let (by, defense) = (roll.who, self.game.defense(self.state, on));
        self.state[by].inspired = 0;
        let resist = Resist { who: on, bar: defense, why: Event::Cancels { who: on, defense } };
        let damage = self.driver.roll_against(roll, resist)?;
        if damage == 0 {
            self.driver.note(Event::Misses { by, on });
        }
        Ok(self.harm(by, on, damage, self.game.spread(by, power)))
    }

    /// Whether anyone fell short.
    pub(super) fn hazard(
        &mut self,
        by: FighterId,
        on: FighterId,
        power: &Power,
    ) -> StepResult<AcidAge, D, bool> {
        let (figures, dots) = self.game.caught(self.state, by, on, power);
        let needed = figures * u32::from(power.difficulty.unwrap_or(1));
        let why = Event::Reacts { who: on, stat: power.stat, figures, needed };
        let successes = self.driver.roll(Roll { who: on, pool: pool(dots, 0), why })?;
        let damage = power.damage(figures, successes);
        if damage > 0 {
            self.driver.note(Event::FallsShort { who: on, short: needed - successes, damage });
            self.harm(by, on, damage, Spread::Caught(power.range));
        }
        Ok(damage > 0)
    }

    /// `acid.mixed-mob` and `acid.mob-wounds`: the damage that found a figure.
    #[inline(always)]
    fn harm(&mut self, by: FighterId, on: FighterId, damage: u32, spread: Spread) -> u32 {
        let (game, profile) = (self.game, self.game.profile(on));
        let keeps_wounds = !profile.is_mob || game.terms.rules.mob_wounds == MobWounds::Kept;
        // `ahead` counts the figures before this troop's, and `killed` those of them now gone.
        let (mut rest, mut dealt, mut killed, mut ahead) = (damage, 0, 0, 0);
        for index in profile.troops.clone() {
            let troop = self.state.shared.troops[index];
            let (exposed, wounded_too) = match spread {
                Spread::CarryOver => (troop.alive, true),
                Spread::OneFigure => (troop.alive.min(u32::from(ahead == 0)), true),
                Spread::Caught(range) => {
                    let start = if self.state.board.is_some() { ahead - killed } else { ahead };
                    caught_among(self.state, by, on, start..start + troop.alive, range)
                }
            };
            if exposed > 0 {
                let health = u32::from(game.kind(&troop).health);
                let before = if wounded_too { u32::from(troop.wounds) } else { 0 };
                let total = (before + rest).min(exposed.saturating_mul(health));
                let (dead, wounds) = (total / health, (total % health) as u16);
                // A kind has one wounded figure at most.
                let marks = wounded_too || troop.wounds == 0;
                if self.state.board.is_some() && profile.is_mob {
                    let newly_wounded =
                        marks && keeps_wounds && wounds > 0 && (dead > 0 || before == 0);
                    let hit = Casualties {
                        by,
                        on,
                        dead,
                        wounded_first: before > 0,
                        newly_wounded,
                        spread,
                    };
                    self.cull(hit, (ahead - killed) as usize, troop.alive as usize);
                }
                let troop = &mut self.state.shared.troops[index];
                troop.alive -= dead;
                troop.wounds = if marks { wounds * u16::from(keeps_wounds) } else { troop.wounds };
                (rest, dealt, killed) =
                    (rest - (total - before), dealt + total - before, killed + dead);
            }
            ahead += troop.alive;
        }
        if dealt > 0 {
            self.count_losses(by, on, dealt, killed, spread);
        }
        dealt
    }

    #[inline(always)]
    fn count_losses(
        &mut self,
        by: FighterId,
        on: FighterId,
        damage: u32,
        killed: u32,
        spread: Spread,
    ) {
        let (game, profile) = (self.game, self.game.profile(on));
        let troop = self.state.shared.troops[game.front(self.state, on)];
        let (first, mapless) = (game.kind(&troop), self.state.board.is_none());
        let own = &mut self.state[on];
        own.figures -= killed;
        own.straining |= matches!(own.mind, Mind::Controlled(_));
        let left = own.figures;
        let health = if left > 0 { first.health - troop.wounds } else { 0 };
        self.driver.note(Event::Hurt { by, on, damage, left: health });
        if profile.is_mob && killed > 0 {
            own.willpower = first.willpower;
            own.fresh = own.fresh.min(left.min(255) as u8);
            own.killed += killed * u32::from(game.terms.rules.morale && !first.fearless);
            own.corpses += killed * u32::from(mapless && profile.room.is_none());
            self.driver.note(Event::Killed { by, on, figures: killed, left, spread });
        } else if left == 0 {
            self.driver.note(Event::Falls { by, on });
        }
        if left == 0 {
            self.retire(on, profile.fallen);
        }
    }

    #[inline(never)]
    fn cull(&mut self, hit: Casualties, first: usize, figures: usize) {
        let leaves_corpses = self.game.profile(hit.on).room.is_none();
        if let Some(board) = &mut self.state.board {
            hit.take(board, first, figures, leaves_corpses);
        }
    }

    /// Takes a fighter out of the fight, with all that hung on it.
    pub(super) fn retire(&mut self, id: FighterId, status: Status) {
        let FighterState { corpses, willpower, in_hand, .. } = self.state[id].own;
        self.state[id].own =
            FighterState { corpses, willpower, in_hand, ..FighterState::default() };
        self.state.set_status(id, status);
        self.state.set_side(id, self.game.home_side(self.state, id));
        self.release(id);
    }

    /// Its servants crumble, and what it controlled breaks loose.
    pub(super) fn release(&mut self, id: FighterId) {
        if !self.game.has(PowerEffect::Raise) && !self.game.has(PowerEffect::Control) {
            return;
        }
        for other in self.state.ids() {
            let profile = self.game.profile(other);
            if self.state[other].stands() && profile.room == Some(ReservedFor::Servants(id.0)) {
                let troop = &mut self.state.shared.troops[profile.troops.start];
                (troop.alive, troop.wounds) = (0, 0);
                self.driver.note(Event::Crumble(other));
                self.retire(other, Status::Dead);
            } else if self.state[other].mind == Mind::Controlled(id) {
                self.break_loose(other, other);
            }
        }
    }
}
