//! `acid.attack`, `acid.reaction-check`, and where their damage goes.

use fracas_engine::effects::Number;
use fracas_engine::{
    Aim, Attack, Driver, EffectRules, FighterId, Resist, Roll, Scene, Status, StepResult,
};
use fracas_grid::{Board, Footprint, Square};

use super::casualties::Casualties;
use super::event::Event;
use super::item_dice::Dice;
use super::mob::{ATTACK_DICE, AttackWith, Volley};
use super::power::{Power, PowerEffect};
use super::sheet::{MobWounds, ReservedFor};
use super::stat::Stat;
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
    /// `area`: those within so many squares of one.
    Around(Square, u8),
    /// `area`: without a map, so many.
    First(u8),
    /// Those on a trap, of this top left square and size.
    On(Square, u8),
}

impl Spread {
    /// For so many figures of a fighter that an area has caught.
    pub(super) fn of(aim: Aim, figures: u32) -> Self {
        aim.square.map_or(Self::First(figures as u8), |at| Self::Around(at, aim.area))
    }

    /// Whether it catches a figure or, if it is an attack's, finds it within arm's length.
    #[inline]
    pub(super) fn reaches(self, board: &Board, by: FighterId, figure: Footprint) -> bool {
        match self {
            Self::Around(at, area) => {
                Aim { area, square: Some(at), target: by }.catches(board, figure)
            }
            Self::On(at, size) => figure.distance(Footprint { at, size }) == 0,
            Self::Caught(range) => board.reaches(figure, by, range),
            Self::OneFigure | Self::CarryOver | Self::First(_) => board.reaches(figure, by, 1),
        }
    }
}

impl AcidAge {
    #[inline]
    pub(super) fn spread(&self, by: FighterId, power: Option<&Power>) -> Spread {
        let carries = self.profile(by).is_mob
            || self.terms.rules.lone_carry_over
            || power.is_some_and(|power| power.carry_over);
        if carries { Spread::CarryOver } else { Spread::OneFigure }
    }

    /// The figures that a hazard with no area can reach.
    pub(super) fn sweep(&self, state: &State, by: FighterId, hazard: &Power) -> Spread {
        Spread::Caught(self.changed_range(state, by, hazard.means()))
    }

    /// How many figures a hazard catches, and their summed dots.
    pub(super) fn caught(
        &self,
        state: &State,
        by: FighterId,
        on: FighterId,
        (stat, spread): (Stat, Spread),
    ) -> (u32, u32) {
        let (mut before, mut figures, mut dots) = (0, 0, 0);
        for troop in self.troops(state, on) {
            let these = caught_among(state, by, on, before..before + troop.alive, spread).0;
            before += troop.alive;
            figures += these;
            dots += these * u32::from(self.kind(troop).dots[stat as usize]);
        }
        (figures, dots)
    }
}

/// How many of some figures a hazard or an area catches, and whether the first is one.
fn caught_among(
    state: &State,
    by: FighterId,
    on: FighterId,
    figures: std::ops::Range<u32>,
    spread: Spread,
) -> (u32, bool) {
    let Some(board) = &state.board else {
        let most = if let Spread::First(most) = spread { most.into() } else { HAZARD_FIGURES };
        return (figures.end.min(most).saturating_sub(figures.start), true);
    };
    let squares = &board.squares(on)[figures.start as usize..figures.end as usize];
    let caught = |at: &&Square| spread.reaches(board, by, board.placed(on, **at));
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
        if self.game.handles_things {
            return self.attack_with_things(by, on, means);
        }
        let Volley { pool, figures, wielded, aimed, .. } =
            self.game.volley(self.state, by, on, means);
        self.state.shared.spent.moved |= aimed;
        let why = Event::Attacks { by, on, figures, wielded };
        let attack = Attack { by, on, means: self.game.means(self.state, by, means) };
        self.strike(Roll { who: by, pool, why }, attack, self.game.spread(by, None)).map(drop)
    }

    /// The same where a weapon may wear, spend a shot or grapple.
    #[inline(never)]
    fn attack_with_things(
        &mut self,
        by: FighterId,
        on: FighterId,
        means: AttackWith,
    ) -> StepResult<AcidAge, D> {
        let game = self.game;
        let volley @ Volley { figures, aimed, .. } = game.volley(self.state, by, on, means);
        self.state.shared.spent.moved |= aimed;
        self.spend_shot(by);
        let Dice { own: pool, aid } = game.dice_of(self.state, by, volley, Stat::Fierce);
        let why = Event::Attacks { by, on, figures, wielded: volley.wielded && aid.is_none() };
        let weapon = game.wielded(self.state, by);
        let (roll, attack) =
            (Roll { who: by, pool, why }, Attack { by, on, means: weapon.means() });
        if self.strike_aided((roll, aid), attack, game.spread(by, None))? && weapon.grapples {
            self.grapple(by, on);
        }
        Ok(())
    }

    /// Whether it dealt damage.
    #[inline(always)]
    pub(super) fn strike(
        &mut self,
        roll: Roll<AcidAge>,
        attack: Attack,
        spread: Spread,
    ) -> StepResult<AcidAge, D, bool> {
        let Attack { by, on, means } = attack;
        self.note_attack_dice(by, means.against(on));
        let resist = self.defence(attack);
        let damage = self.driver.roll_against(roll, resist)?;
        self.game.after_rolling((self.state, self.driver), by, means.against(on))?;
        self.land(attack, damage, spread)
    }

    /// Names the effects whose dice are in a volley.
    #[inline(always)]
    pub(super) fn note_attack_dice(&mut self, by: FighterId, scene: Scene) {
        ATTACK_DICE
            .into_iter()
            .for_each(|it| _ = self.game.noted_modifier((self.state, self.driver), by, it, scene));
    }

    /// The roll that cancels an attack's successes.
    #[inline(always)]
    pub(super) fn defence(&mut self, Attack { by, on, means }: Attack) -> Resist<AcidAge> {
        let more = self.game.noted_modifier(
            (self.state, self.driver),
            on,
            Number::Defense,
            means.against(by),
        );
        let defense = self.game.defense(self.state, on, more);
        Resist { who: on, bar: defense, why: Event::Cancels { who: on, defense } }
    }

    /// Whether any of this damage was dealt.
    #[inline(always)]
    pub(super) fn land(
        &mut self,
        attack: Attack,
        damage: u32,
        spread: Spread,
    ) -> StepResult<AcidAge, D, bool> {
        let (game, Attack { by, on, .. }) = (self.game, attack);
        if !self.state[on].stands() {
            return Ok(false);
        }
        let damage = game.changed_damage((self.state, self.driver), attack, damage);
        game.land(
            (self.state, self.driver),
            attack,
            #[inline(always)]
            |state, driver| {
                if damage == 0 {
                    driver.note(Event::Misses { by, on });
                }
                Step { game, state, driver }.harm(by, on, damage, spread) > 0
            },
        )
    }

    /// Whether anyone fell short.
    pub(super) fn hazard(
        &mut self,
        by: FighterId,
        on: FighterId,
        power: &Power,
        spread: Spread,
    ) -> StepResult<AcidAge, D, bool> {
        let (game, means) = (self.game, power.means());
        let (figures, dots) = game.caught(self.state, by, on, (power.stat, spread));
        let needed = figures * u32::from(power.difficulty.unwrap_or(1));
        let why = Event::Reacts { who: on, stat: power.stat, figures, needed };
        let successes = self.check(on, (power.stat, dots), means.against(by), why)?;
        let (attack, damage) = (Attack { by, on, means }, power.damage(figures, successes));
        game.swoop(self.state, by);
        if damage == 0 {
            return game.land((self.state, self.driver), attack, |_, _| false);
        }
        self.driver.note(Event::FallsShort { who: on, short: needed - successes, damage });
        self.land(attack, damage, spread).map(|_| true)
    }

    /// `acid.mixed-mob` and `acid.mob-wounds`: the damage that found a figure.
    #[inline(always)]
    pub(super) fn harm(
        &mut self,
        by: FighterId,
        on: FighterId,
        damage: u32,
        spread: Spread,
    ) -> u32 {
        let (game, profile) = (self.game, self.game.profile(on));
        let keeps_wounds = !profile.is_mob || game.terms.rules.mob_wounds == MobWounds::Kept;
        // `ahead` counts the figures before this troop's, and `killed` those of them now gone.
        let (mut rest, mut dealt, mut killed, mut ahead) = (damage, 0, 0, 0);
        for index in profile.troops.clone() {
            let troop = self.state.shared.troops[index];
            let (exposed, wounded_too) = match spread {
                Spread::CarryOver => (troop.alive, true),
                Spread::OneFigure => (troop.alive.min(u32::from(ahead == 0)), true),
                Spread::Caught(_) | Spread::Around(..) | Spread::First(_) | Spread::On(..) => {
                    let start = if self.state.board.is_some() { ahead - killed } else { ahead };
                    caught_among(self.state, by, on, start..start + troop.alive, spread)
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
                self.state.counters.forget(|it| it == other);
            } else if self.state[other].mind == Mind::Controlled(id) {
                self.break_loose(other, other);
            }
        }
    }
}
