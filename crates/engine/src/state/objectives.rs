//! `objective`: how far each has got, and how a scenario ends.

use fracas_grid::FighterId;

use super::{Ending, State, StateParts, Status};
use crate::scenario::{Aim, Decider, Progress, Reason};
use crate::setup::Side;

impl<G: StateParts> State<G> {
    /// What ended the fight, unless that was the fall of a side.
    #[inline]
    pub fn decider(&self) -> Option<Decider> {
        if self.has_scenario() { self.outcome()?.1 } else { None }
    }

    #[inline(never)]
    pub(super) fn outcome(&self) -> Option<(Ending, Option<Decider>)> {
        let progress = self.scenario.as_deref()?;
        let rules = &*progress.rules;
        let met = Side::BOTH
            .map(|side| rules.objectives_of(side).map(|it| it.0).find(|&nth| self.is_met(nth)));
        let lost = Side::BOTH.map(|side| self.hidden == 0 && self.has_lost(progress, side));
        let wins = Side::BOTH.map(|side| {
            let (us, them) = (side as usize, side.other() as usize);
            met[us].is_some() || (lost[them] && !lost[us] && !rules.needs_objective(side))
        });
        let [heroes, foes] = met.map(|nth| nth.map(|nth| nth as u8));
        let both = heroes.zip(foes).map(|it| Reason::BothMet(it.0, it.1));
        let one = if wins == [true; 2] { Reason::MetInFalling } else { Reason::Met };
        let decider = both.or(heroes.or(foes).map(one)).map(Decider);
        match wins {
            [true, false] => Some((Ending::Heroes, decider)),
            [false, true] => Some((Ending::Foes, decider)),
            [true, true] => Some((Ending::Stalemate, decider)),
            [false, false] if lost == [true; 2] => Some((Ending::Stalemate, None)),
            [false, false] => progress.gave_up.then(|| {
                let reason = self.unreached(progress).unwrap_or(Reason::Explored);
                let ending =
                    if reason == Reason::Explored { Ending::Heroes } else { Ending::Stalemate };
                (ending, Some(Decider(reason)))
            }),
        }
    }

    /// A side that has had nobody on the board yet has nobody to lose.
    fn has_lost(&self, progress: &Progress, side: Side) -> bool {
        if self.standing[side as usize] > 0 || self.expects_a_wave(side) {
            return false;
        }
        let mut own = self.ids().zip(&progress.rules.roles).filter(|it| it.1.side == side);
        !self.fighters.iter().any(|it| it.status == Status::Unaware && it.side == side)
            && own.any(|(id, role)| role.is_counted_on || self.is_defeated(id))
    }

    /// `delve`: what is left, of what the side that has given up was there for.
    fn unreached(&self, progress: &Progress) -> Option<Reason> {
        let side = if self.standing[Side::Heroes as usize] > 0 { Side::Heroes } else { Side::Foes };
        let objective =
            progress.rules.objectives_of(side).next().map(|it| Reason::Unmet(it.0 as u8));
        let enemy = self.ids().find(|&id| self[id].side != side && self[id].status.is_present());
        let chest = progress.opened.iter().position(|opened| !opened);
        objective
            .or(enemy.map(Reason::UnreachedFighter))
            .or(chest.map(|nth| Reason::UnreachedChest(nth as u8)))
    }

    /// Down, dead or tamed, or a foe who has fled.
    pub(crate) fn is_defeated(&self, id: FighterId) -> bool {
        let (fighter, side) = (&self[id], self.role(id).map_or(self[id].side, |it| it.side));
        fighter.status.has_fallen()
            || (fighter.status == Status::Fled && side == Side::Foes)
            || (fighter.stands() && fighter.side != side)
    }

    /// Whether a fighter stands with any of it in a zone.
    pub(crate) fn is_in(&self, zone: u8, id: FighterId) -> bool {
        let (Some(board), Some(rules)) = (&self.board, self.scenario()) else { return false };
        let zone = &rules.zones[usize::from(zone)];
        self[id].stands() && board.figures(id).any(|it| zone.holds(board.terrain(), it))
    }

    pub(crate) fn has_anyone_in(&self, zone: u8, side: Side) -> bool {
        self.standing().any(|(id, it)| it.side == side && self.is_in(zone, id))
    }

    /// Those whom a `reach` is for.
    pub(crate) fn runners<'a>(
        &'a self,
        side: Side,
        named: &'a [FighterId],
    ) -> impl Iterator<Item = FighterId> + Clone {
        self.ids().filter(move |id| match named {
            [] => self[*id].stands() && self[*id].side == side,
            _ => named.contains(id) && self[*id].status != Status::Absent,
        })
    }

    /// How far an objective has got, and how far it has to. Whoever the GM has removed does not count.
    pub(crate) fn advance_of(&self, nth: usize) -> [u32; 2] {
        let Some(progress) = self.scenario.as_deref() else { return [0; 2] };
        let objective = &progress.rules.objectives[nth];
        let count = |ids: &mut dyn Iterator<Item = FighterId>, test: &dyn Fn(FighterId) -> bool| {
            ids.fold([0; 2], |[now, all], id| [now + u32::from(test(id)), all + 1])
        };
        match &objective.aim {
            Aim::Defeat(named) => {
                let mut present =
                    named.iter().copied().filter(|&id| self[id].status != Status::Absent);
                count(&mut present, &|id| self.is_defeated(id))
            }
            Aim::Reach { zone, who } => {
                count(&mut self.runners(objective.side, who), &|id| self.is_in(*zone, id))
            }
            &Aim::Survive(rounds) | &Aim::Hold { rounds, .. } => {
                [progress.rounds_held[nth], rounds].map(u32::from)
            }
            &Aim::Complete(challenge) => {
                let challenge = usize::from(challenge);
                let needed = progress.rules.challenges[challenge].goal.successes;
                [progress.challenges[challenge].successes, needed].map(u32::from)
            }
        }
    }

    pub(crate) fn is_met(&self, nth: usize) -> bool {
        let [now, needed] = self.advance_of(nth);
        needed > 0 && now >= needed
    }

    /// Counts a round that has ended toward `survive` and `hold`.
    pub(crate) fn count_round(&mut self) {
        for nth in 0..self.scenario().map_or(0, |it| it.objectives.len()) {
            let Some(progress) = self.scenario.as_deref() else { return };
            let (objective, so_far) = (&progress.rules.objectives[nth], progress.rounds_held[nth]);
            let side = objective.side;
            let now = match objective.aim {
                Aim::Survive(rounds) if self.standing[side as usize] > 0 => {
                    progress.round.min(rounds)
                }
                Aim::Hold { zone, rounds } => {
                    let is_held =
                        self.has_anyone_in(zone, side) && !self.has_anyone_in(zone, side.other());
                    if is_held { rounds.min(so_far + 1) } else { 0 }
                }
                Aim::Survive(_) | Aim::Defeat(_) | Aim::Reach { .. } | Aim::Complete(_) => so_far,
            };
            self.scenario.iter_mut().for_each(|it| it.rounds_held[nth] = now);
        }
    }
}
