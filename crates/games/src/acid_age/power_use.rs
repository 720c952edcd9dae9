//! `acid.powers`: what each effect does. Control and terror have files of their own.

use arrayvec::ArrayVec;
use fracas_dice::Pool;
use fracas_engine::ScenarioRules;
use fracas_engine::effects::Place;
use fracas_engine::{
    Aim, Attack, Caught, Driver, EffectRules, FighterId, MAX_FIGHTERS, Roll, Scene, Status,
    StepResult,
};
use fracas_grid::{Board, Square};

use super::attack::Spread;
use super::encounter::MAX_SERVANTS;
use super::event::Event;
use super::item_dice::Dice;
use super::mob::hostile;
use super::power::{Power, PowerEffect};
use super::sheet::ReservedFor;
use super::turn::Step;
use super::{AcidAge, State};

impl AcidAge {
    /// The Willpower that a use costs. Control is paid once for each target.
    pub(super) fn price(
        &self,
        state: &State,
        who: FighterId,
        power: &Power,
        target: FighterId,
    ) -> u8 {
        let paid =
            self.profile(who).paid.is_some_and(|start| state.shared.paid[start + target.index()]);
        if paid && power.effect == PowerEffect::Control { 0 } else { power.willpower }
    }

    /// How many dead figures a fighter could raise.
    pub(super) fn corpses(&self, state: &State, who: FighterId, range: u8) -> u32 {
        let Some(board) = &state.board else {
            return state.ids().filter(|&id| is_here(state, id)).map(|id| state[id].corpses).sum();
        };
        board.lying().iter().filter(|&&body| self.can_raise(board, who, body, range)).count() as u32
    }

    fn can_raise(
        &self,
        board: &Board,
        who: FighterId,
        (of, at): (FighterId, Square),
        range: u8,
    ) -> bool {
        self.profile(of).is_mob && board.reaches(board.placed(of, at), who, range)
    }

    /// The Health that healing could give back.
    pub(super) fn missing_health(&self, state: &State, id: FighterId) -> u16 {
        match state[id].status == Status::Down {
            true => self.first(state, id).health,
            false => state.shared.troops[self.front(state, id)].wounds,
        }
    }
}

impl<D: Driver<AcidAge>> Step<'_, D> {
    pub(super) fn use_power(
        &mut self,
        by: FighterId,
        nth: u8,
        on: FighterId,
    ) -> StepResult<AcidAge, D> {
        let power = self.game.power(by, nth);
        self.state[by].willpower -= self.game.price(self.state, by, power, on);
        let volley = self.game.volley(self.state, by, on, power.into());
        let Dice { own: pool, aid } = self.game.dice_of(self.state, by, volley, power.stat);
        let roll = Roll { who: by, pool, why: Event::Uses { by, power: nth, on } };
        let attack = Attack { by, on, means: power.means() };
        let worked = match power.effect {
            // A miss has a line of its own.
            PowerEffect::Attack => {
                self.go_reckless(by, power);
                let hurt =
                    self.strike_aided((roll, aid), attack, self.game.spread(by, Some(power)))?;
                self.topple(attack, power, hurt);
                true
            }
            PowerEffect::Hazard => {
                self.driver.note(roll.why);
                self.hazard(by, on, power, self.game.sweep(self.state, by, power))?
            }
            PowerEffect::Control => self.control((roll, aid), on, power)?,
            PowerEffect::Terrify
            | PowerEffect::SpreadTerror
            | PowerEffect::Raise
            | PowerEffect::Rally
            | PowerEffect::Inspire
            | PowerEffect::Rout
            | PowerEffect::Heal
            | PowerEffect::Apply
            | PowerEffect::None => {
                let successes = self.roll_aided(roll, aid)?;
                self.take_effect(attack, nth, (pool, successes), Spread::OneFigure)?
            }
        };
        if !worked {
            self.driver.note(Event::Fails { by, power: nth });
        }
        Ok(())
    }

    /// `area`: it is rolled once, and then meets each whom it catches.
    pub(super) fn use_on_area(
        &mut self,
        by: FighterId,
        nth: u8,
        aim: Aim,
    ) -> StepResult<AcidAge, D> {
        let (game, power) = (self.game, self.game.power(by, nth));
        self.state[by].willpower -= power.willpower;
        game.rouse((self.state, self.driver), aim);
        let caught: ArrayVec<_, { 3 * MAX_FIGHTERS }> = aim.caught(game, self.state).collect();
        let (means, is_attack) = (power.means(), power.effect == PowerEffect::Attack);
        let volley = game.volley(self.state, by, aim.target, power.into());
        let Dice { own: pool, aid } = game.dice_of(self.state, by, volley, power.stat);
        let scene = Scene { other: Some(aim.target).filter(|&it| it != by), means: Some(means) };
        aim.square.into_iter().for_each(|at| self.driver.note(Event::Aims { who: by, at }));
        if is_attack {
            self.go_reckless(by, power);
            self.note_attack_dice(by, scene);
        }
        let why = Event::Uses { by, power: nth, on: aim.target };
        let successes = match power.effect == PowerEffect::Hazard {
            true => {
                self.driver.note(why);
                0
            }
            false => self.roll_aided(Roll { who: by, pool, why }, aid)?,
        };
        if is_attack {
            game.after_rolling((self.state, self.driver), by, scene)?;
        }
        let mut worked = false;
        for Caught { id: on, figures } in caught {
            if self.state[on].stands() && game.check_target(self.state, by, power, on).is_ok() {
                worked |= self.take_effect(
                    Attack { by, on, means },
                    nth,
                    (pool, successes),
                    Spread::of(aim, figures),
                )?;
            }
        }
        if !worked {
            self.driver.note(Event::Fails { by, power: nth });
        }
        Ok(())
    }

    /// What a power's successes do to one fighter. Like the effects below, it says whether anything
    /// came of them.
    fn take_effect(
        &mut self,
        attack: Attack,
        nth: u8,
        (pool, successes): (Pool, u32),
        spread: Spread,
    ) -> StepResult<AcidAge, D, bool> {
        let (game, Attack { by, on, .. }) = (self.game, attack);
        let power = game.power(by, nth);
        Ok(match power.effect {
            PowerEffect::Attack => {
                let damage = self.defence(attack).apart(pool, successes, self.driver)?;
                let hurt = self.land(attack, damage, spread)?;
                self.topple(attack, power, hurt);
                true
            }
            PowerEffect::Hazard => self.hazard(by, on, power, spread)?,
            _ if successes == 0 => false,
            PowerEffect::Apply => {
                let left = match power.usage.target().is_resisted(hostile(self.state, by, on)) {
                    true => {
                        game.swoop(self.state, by);
                        self.defence(attack).apart(pool, successes, self.driver)?
                    }
                    false => successes,
                };
                if left > 0 {
                    game.apply((self.state, self.driver), attack, Place::Power(nth), left)?;
                }
                left > 0
            }
            PowerEffect::Terrify => self.terrify(by, on, successes)?,
            PowerEffect::Raise => {
                self.raise(by, game.changed_range(self.state, by, attack.means), successes)
            }
            PowerEffect::Rally => self.rally(by, on, successes),
            // `acid.inspire`
            PowerEffect::Inspire => {
                game.inflict(
                    (self.state, self.driver),
                    [by, on],
                    game.inspired(),
                    successes.min(255) as u8,
                );
                true
            }
            PowerEffect::Rout => self.test_morale(by, on, successes).map(|()| true)?,
            PowerEffect::Heal => self.heal(by, on, successes),
            PowerEffect::Control | PowerEffect::SpreadTerror | PowerEffect::None => {
                debug_assert!(false, "it has no successes to spend");
                false
            }
        })
    }

    /// `acid.reckless`
    fn go_reckless(&mut self, who: FighterId, power: &Power) {
        if power.reckless {
            self.game.inflict((self.state, self.driver), [who; 2], self.game.reckless(), 1);
        }
    }

    /// `acid.topple`
    fn topple(&mut self, Attack { by, on, .. }: Attack, power: &Power, hurt: bool) {
        if hurt && power.topples && self.state[on].stands() && !self.game.profile(on).is_mob {
            self.game.inflict((self.state, self.driver), [by, on], self.game.toppled(), 1);
        }
    }

    /// `acid.call-back-the-dead`
    fn raise(&mut self, by: FighterId, range: u8, successes: u32) -> bool {
        let game = self.game;
        let Some(servants) = game.reserved(ReservedFor::Servants(by.0)).next() else {
            return false;
        };
        let had = self.state[servants].figures;
        let wanted = successes.min(MAX_SERVANTS - had);
        let figures = (0..wanted).take_while(|_| self.unearth(by, servants, range)).count() as u32;
        if figures == 0 {
            return false;
        }
        self.state.shared.troops[game.profile(servants).troops.start].alive += figures;
        self.state[servants].figures += figures;
        self.state[servants].fresh = self.state[servants].fresh.saturating_add(figures as u8);
        if !self.state[servants].stands() {
            self.state[servants].willpower = game.first(self.state, servants).willpower;
            self.state.set_side(servants, self.state[by].side);
            self.state.set_status(servants, Status::Standing);
            self.state.seat_after(servants, by);
        }
        self.driver.note(Event::Raised { by, servants, figures });
        true
    }

    /// Uses up the nearest corpse, if there is one and room for it to stand.
    fn unearth(&mut self, by: FighterId, servants: FighterId, range: u8) -> bool {
        let Some(board) = &mut self.state.board else {
            let state = &mut *self.state;
            let mob = state.ids().find(|&id| state[id].corpses > 0 && is_here(state, id));
            return mob.map(|id| state[id].corpses -= 1).is_some();
        };
        let bodies = board.lying().iter().copied().enumerate();
        let bodies = bodies.filter(|&(_, body)| self.game.can_raise(board, by, body, range));
        let nearest = bodies.min_by_key(|&(_, (of, at))| {
            let body = board.placed(of, at);
            body.nearness(board.nearest(body, by))
        });
        let Some((index, (_, at))) = nearest else { return false };
        let Some(at) = board.nearest_free(servants, at) else { return false };
        board.unlay(index);
        board.insert(servants, board.squares(servants).len(), at);
        true
    }

    /// `acid.rally`
    fn rally(&mut self, by: FighterId, on: FighterId, successes: u32) -> bool {
        let (mut figures, mut ahead) = (0, 0);
        for troop in &mut self.state.shared.troops[self.game.profile(on).troops.clone()] {
            while troop.fled > 0 && figures < successes {
                if let Some(board) = &mut self.state.board {
                    let Some(at) = board.nearest_free(on, board.centre(on).at) else { break };
                    board.insert(on, (ahead + troop.alive) as usize, at);
                }
                (troop.fled, troop.alive, figures) = (troop.fled - 1, troop.alive + 1, figures + 1);
            }
            ahead += troop.alive;
        }
        self.state[on].figures += figures;
        if figures > 0 {
            self.driver.note(Event::Rallied { by, on, figures });
        }
        figures > 0
    }

    /// `acid.heal`
    fn heal(&mut self, by: FighterId, on: FighterId, successes: u32) -> bool {
        let missing = self.game.missing_health(self.state, on);
        let health = successes.min(missing.into()) as u16;
        let front = self.game.front(self.state, on);
        if self.state[on].status == Status::Down {
            if !self.state.stand_up(on) {
                return false;
            }
            (self.state[on].figures, self.state.shared.troops[front].alive) = (1, 1);
        }
        self.state.shared.troops[front].wounds = missing - health;
        self.driver.note(Event::Healed { by, on, health });
        true
    }
}

/// The dead of a mob that is hidden, or has been removed, are not there to be raised.
fn is_here(state: &State, id: FighterId) -> bool {
    !state[id].status.is_secret() && state[id].status != Status::Absent
}
