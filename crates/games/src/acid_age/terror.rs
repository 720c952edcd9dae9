//! `acid.waking-nightmares` and `acid.terrified`

use fracas_engine::{Driver, FighterId, Roll, Status, StepResult};
use fracas_grid::Order;

use super::AcidAge;
use super::action::Action;
use super::event::Event;
use super::legality::at_edge;
use super::turn::Step;

/// A mob has one more die against terror for each so many figures.
const FIGURES_A_DIE: u32 = 5;

impl<D: Driver<AcidAge>> Step<'_, D> {
    /// The dice with which a fighter resists terror, and recovers from it.
    fn roll_will(&mut self, who: FighterId, why: Event) -> StepResult<AcidAge, D, u32> {
        let pool = self
            .game
            .core()
            .pool(self.state[who].willpower.into(), self.state[who].figures / FIGURES_A_DIE);
        self.driver.roll(Roll { who, pool, why })
    }

    /// Whether any of the successes got through.
    pub(super) fn terrify(
        &mut self,
        by: FighterId,
        on: FighterId,
        successes: u32,
    ) -> StepResult<AcidAge, D, bool> {
        let resisted = self.roll_will(on, Event::ResistsTerror(on))?;
        let severity = successes.saturating_sub(resisted).min(255) as u8;
        if severity > 0 {
            let own = &mut self.state[on];
            (own.terror, own.terror_of, own.shaken) = (severity, by, true);
            self.driver.note(Event::Terrified { by, on, severity });
        }
        Ok(severity > 0)
    }

    #[inline(never)]
    pub(super) fn run_in_terror(&mut self, who: FighterId) -> StepResult<AcidAge, D> {
        self.driver.note(Event::Cowers(who));
        if let Some(board) = &self.state.board {
            // A source that has left the board is fled from where the victim stands.
            let source = Some(self.state[who].terror_of).filter(|&it| self.state[it].stands());
            let order = Order::AwayFrom(board.centre(source.unwrap_or(who)));
            if !self.state.shared.spent.moved {
                self.march(who, Action::Move, order);
            }
            if self.game.profile(who).fallen != Status::Down && at_edge(self.state, who) {
                self.leave(who);
                return Ok(());
            }
        }
        let calmed = self.roll_will(who, Event::Recovers(who))?.clamp(1, 255) as u8;
        let own = &mut self.state[who];
        own.terror = own.terror.saturating_sub(calmed);
        if own.terror == 0 {
            own.terror_of = FighterId::default();
        }
        self.driver.note(Event::Calms { who, severity: own.terror });
        Ok(())
    }
}
