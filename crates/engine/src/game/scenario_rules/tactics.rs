//! What a scenario adds to a game's tactics: `posture`, doors, and for `smart`, playing for the objective.

use fracas_grid::{FighterId, Square, SquareSet};

use super::delve::Purpose;
use super::{Outlook, Situation};
use crate::game::{Ask, Choice, Game};
use crate::scenario::{Aim, Interaction};
use crate::setup::{Side, Tactics};

/// Those who help to hold a zone keep within so many squares of it.
const CORDON: u8 = 2;
/// A ward that deals less than this share of its side's damage keeps out of the fight.
const FRAIL: f32 = 0.4;
/// A run is a move and a half, in the slower of the games.
const RUN: f32 = 1.5;
/// Nobody runs for more rounds than this past enemies who might wake.
const DASH: f32 = 2.0;

impl<'a, G: Game> Situation<'a, G> {
    #[inline(never)]
    pub(crate) fn decide(self, ask: Ask<G>, tactics: Tactics) -> Choice<G> {
        let (Self { game, state, rules, .. }, who) = (self, ask.who);
        let is_smart = tactics != Tactics::Basic;
        let usual = || if is_smart { game.smart(state, ask) } else { game.basic(state, ask) };
        if !rules.guides_tactics {
            return usual();
        }
        if ask.question != G::TURN {
            let answer = usual();
            return if self.keeps_post(who, answer) { answer } else { game.basic(state, ask) };
        }
        if self.enemies(who).next().is_none() {
            return self.at_peace(who, is_smart);
        }
        if let Some(zone) = state.post(who) {
            return self.keep_to(who, zone, 1, &usual);
        }
        let planned = if is_smart { self.for_objectives(who, &usual) } else { self.go_round(who) };
        planned.or_else(|| self.get_through(who)).unwrap_or_else(usual)
    }

    /// `posture`: whether a choice leaves a guard in or next to its zone.
    pub(crate) fn keeps_post(self, who: FighterId, choice: Choice<G>) -> bool {
        let area = self.state.post(who).and_then(|zone| self.around(who, zone, 1));
        area.is_none_or(|area| !self.game.strays(self.state, who, choice, &area))
    }

    fn at_peace(self, who: FighterId, is_smart: bool) -> Choice<G> {
        let Self { game, state, progress, rules } = self;
        let stay = self.choice(who, Interaction::Stay);
        let is_between_waves =
            !progress.is_exploring && state.expects_a_wave(state[who].side.other());
        let is_able = self.check(who, Interaction::Linger).is_ok() && game.pace(state, who) > 0;
        if is_smart
            && (is_able || is_between_waves)
            && let Some(action) = game.recovery(state, who)
        {
            return Choice { action, square: None };
        }
        if let Some(zone) = state.post(who) {
            return self.return_to(who, zone, 1).unwrap_or(stay);
        }
        // `wave`: only `smart` makes use of a lull, and only to get on with its objective.
        if is_between_waves && !(is_smart && rules.needs_objective(state[who].side)) {
            return stay;
        }
        self.delve(who)
    }

    /// `basic` goes for the nearest enemy, which indoors may be behind a wall while another is not.
    fn go_round(self, who: FighterId) -> Option<Choice<G>> {
        let board = self.board().filter(|it| !it.terrain().lines().is_empty())?;
        let (here, range) = (board.footprint(who), self.game.weapon_range(self.state, who));
        let distance = |id: &FighterId| here.distance(board.footprint(*id));
        let is_open = |id: &FighterId| board.terrain().leads_to(here, board.footprint(*id));
        self.enemies(who).min_by_key(distance).filter(|it| !is_open(it))?;
        let target = self.enemies(who).filter(is_open).min_by_key(distance)?;
        let is_idle = !self.enemies(who).any(|id| board.in_range(who, id, range));
        is_idle.then(|| self.head_for(who, board.squares(target), false))?
    }

    /// Goes to open a door, if no enemy can be got at without. Heroes who cannot go on exploring.
    fn get_through(self, who: FighterId) -> Option<Choice<G>> {
        self.is_cut_off(who).then_some(())?;
        let wait = || self.game.stand_fast(self.state, who);
        if let Some(errand) = self.nearest_errand(who, Purpose::GettingThrough) {
            return Some(self.run_errand(who, errand).unwrap_or_else(wait));
        }
        let is_a_hero = self.state[who].side == Side::Heroes;
        (is_a_hero && self.party(who).all(|id| self.is_cut_off(id))).then_some(())?;
        let is_coming = |id| {
            let errand = self.nearest_errand(id, Purpose::GettingThrough);
            errand.is_some_and(|it| self.game.pace(self.state, it.doer) > 0)
        };
        self.press_on(who, &wait).or_else(|| {
            self.legal(who, Interaction::GiveUp).filter(|_| !self.enemies(who).any(is_coming))
        })
    }

    fn squares_of(self, zone: u8) -> &'a [Square] {
        &self.rules.zones[usize::from(zone)].squares
    }

    /// Where its top left square can be for it to be within so many squares of a zone.
    fn around(self, who: FighterId, zone: u8, squares: u8) -> Option<SquareSet<'a>> {
        let mut set = SquareSet::of(self.board()?.terrain(), self.squares_of(zone).iter().copied());
        set.grow(squares);
        set.fit(self.game.roster().member(who).size);
        Some(set)
    }

    /// A move toward a zone, if it is not near enough already.
    fn return_to(self, who: FighterId, zone: u8, within: u8) -> Option<Choice<G>> {
        let area = self.around(who, zone, within)?;
        let is_away = !self.board()?.squares(who).iter().any(|&at| area.contains(at));
        is_away.then(|| self.head_for(who, self.squares_of(zone), false))?
    }

    /// Its usual choice if that keeps it near enough to a zone, and otherwise the best that does.
    fn keep_to(
        self,
        who: FighterId,
        zone: u8,
        within: u8,
        usual: &dyn Fn() -> Choice<G>,
    ) -> Choice<G> {
        let Self { game, state, .. } = self;
        let (Some(board), Some(area)) = (self.board(), self.around(who, zone, within)) else {
            return usual();
        };
        let is_engaged = self.enemies(who).any(|id| board.in_range(who, id, 1));
        let stays = |it: &Choice<G>| !game.strays(state, who, *it, &area);
        let range = game.weapon_range(state, who);
        let has_a_target =
            |at| self.enemies(who).any(|id| board.reaches(board.placed(who, at), id, range));
        let closing = |stride| {
            let (squares, here) = (self.mover(who)?.reachable(stride), board.centre(who).at);
            let posts = squares.iter().filter(|&at| area.contains(at) && has_a_target(at));
            posts.min_by_key(|at| at.spread(here))
        };
        let closes = || {
            let is_idle = !board.squares(who).iter().any(|&at| has_a_target(at));
            is_idle.then(|| game.move_to(state, who, &closing))?.filter(stays)
        };
        (!is_engaged)
            .then(|| self.return_to(who, zone, within))
            .flatten()
            .or_else(|| Some(usual()).filter(stays))
            .or_else(closes)
            .unwrap_or_else(|| game.stand_fast(state, who))
    }

    /// It leaves the fighting only for what is quicker than winning it, or when it could not win.
    fn for_objectives(self, who: FighterId, usual: &dyn Fn() -> Choice<G>) -> Option<Choice<G>> {
        let Self { game, state, rules, .. } = self;
        let side = state[who].side;
        let Outlook { to_win, to_lose, share } =
            (!rules.objectives.is_empty()).then(|| game.outlook(state, who))?;
        let is_losing = to_lose < to_win;
        let is_sooner =
            |rounds: f32| rounds <= to_win || is_losing || state.expects_a_wave(side.other());
        let left = |nth| {
            let [now, needed] = state.advance_of(nth);
            needed.saturating_sub(now) as f32
        };
        let ours = rules.objectives_of(side).find_map(|(nth, aim)| match aim {
            Aim::Reach { zone, who: named } => self.run_for(who, *zone, named, &is_sooner, usual),
            &Aim::Hold { zone, .. } if left(nth) <= to_lose || !is_losing => {
                let within = if self.holder(who, zone) == Some(who) { 0 } else { CORDON };
                // Unless it is being shot from outside, and would win by going out.
                let can_wait = left(nth) <= to_lose || within == 0;
                self.walk_to(who, self.squares_of(zone)).filter(|_| can_wait)?;
                Some(self.keep_to(who, zone, within, usual))
            }
            &Aim::Complete(challenge) => self.work_at(who, challenge, left(nth), &is_sooner),
            // It does not run from what the enemy has come for.
            Aim::Survive(_) if is_losing && rules.objectives_of(side.other()).next().is_none() => {
                self.keep_away(who)
            }
            Aim::Survive(_) | Aim::Hold { .. } | Aim::Defeat(_) => None,
        });
        ours.or_else(|| {
            rules.objectives_of(side.other()).find_map(|(nth, aim)| match aim {
                Aim::Defeat(wards) if wards.contains(&who) && share < FRAIL => self.keep_away(who),
                // One foot in the zone starts the count again.
                &Aim::Hold { zone, .. }
                    if left(nth) <= to_win + 1.0 && self.holder(who, zone) == Some(who) =>
                {
                    state
                        .has_anyone_in(zone, side.other())
                        .then(|| self.keep_to(who, zone, 0, usual))
                }
                Aim::Defeat(_)
                | Aim::Hold { .. }
                | Aim::Survive(_)
                | Aim::Reach { .. }
                | Aim::Complete(_) => None,
            })
        })
    }

    /// The one of its side who is to be in a zone: the nearest, and of those the hardiest.
    fn holder(self, who: FighterId, zone: u8) -> Option<FighterId> {
        let rank = |id| {
            Some((self.walk_to(id, self.squares_of(zone))?, !self.game.life(self.state, id), id))
        };
        self.allies(who).filter_map(rank).min().map(|it| it.2)
    }

    fn run_for(
        self,
        who: FighterId,
        zone: u8,
        named: &[FighterId],
        is_sooner: &dyn Fn(f32) -> bool,
        usual: &dyn Fn() -> Choice<G>,
    ) -> Option<Choice<G>> {
        let (mut runners, squares) =
            (self.state.runners(self.state[who].side, named), self.squares_of(zone));
        runners.clone().find(|&id| id == who)?;
        let rounds = runners.try_fold(0.0_f32, |most, id| {
            let pace = Some(self.game.pace(self.state, id))
                .filter(|&it| it > 0 && self.state[id].stands())?;
            Some(most.max(f32::from(self.walk_to(id, squares)?) / (RUN * f32::from(pace))))
        })?;
        (is_sooner(rounds) && (rounds <= DASH || self.sleepers().next().is_none())).then_some(())?;
        match self.state.is_in(zone, who) {
            true => Some(self.keep_to(who, zone, 0, usual)),
            false => self.head_for(who, squares, false),
        }
    }

    fn work_at(
        self,
        who: FighterId,
        nth: u8,
        left: f32,
        is_sooner: &dyn Fn(f32) -> bool,
    ) -> Option<Choice<G>> {
        let challenge = &self.rules.challenges[usize::from(nth)];
        let mean = |id| self.game.check_pool(self.state, id, challenge.stat, 0).mean() as f32;
        let place = self.places_for(nth).next()?;
        let walk = place.map_or(Some(0), |it| self.walk_to(who, it))?;
        let travel = f32::from(walk) / (RUN * f32::from(self.game.pace(self.state, who).max(1)));
        let is_worth_it = self.progress.verdict(nth).is_none()
            && self.lacks_for(who, nth).is_none()
            && mean(who) > 0.0
            // Attempts that are limited are left to whoever is best at it.
            && (challenge.goal.attempts.is_none() || self.allies(who).all(|id| mean(id) <= mean(who)))
            && is_sooner(travel + left / self.allies(who).map(mean).sum::<f32>());
        is_worth_it.then_some(())?;
        let attempt = self.legal(who, Interaction::Attempt(nth));
        attempt.or_else(|| self.head_for(who, place?, false))
    }

    /// A move to where the enemy would take longest to get at it. Once safe or cornered, it stands fast.
    fn keep_away(self, who: FighterId) -> Option<Choice<G>> {
        let (Self { game, state, .. }, board) = (self, self.board()?);
        let margin = |at| {
            let margin = |id| {
                let reach =
                    2 * i16::from(game.pace(state, id)) + i16::from(game.weapon_range(state, id));
                i16::from(board.bounds(id).distance(board.placed(who, at))) - reach
            };
            self.enemies(who).map(margin).min().unwrap_or(i16::MAX).min(1)
        };
        let here = margin(board.footprint(who).at);
        let pick = |stride| {
            let (squares, from) = (self.mover(who)?.reachable(stride), board.centre(who).at);
            let safest = squares.iter().min_by_key(|&at| (-margin(at), at.spread(from)));
            safest.filter(|&at| margin(at) > here)
        };
        let flight = (here < 1).then(|| game.move_to(state, who, &pick)).flatten();
        Some(flight.unwrap_or_else(|| game.stand_fast(state, who)))
    }
}
