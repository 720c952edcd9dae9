//! `basic`, which is fixed for good so that published numbers stay checkable.

use fracas_engine::{Ask, Choice, EffectRules, FighterId};
use fracas_grid::Square;

use crate::pwc::{Deed, Pwc, Question, State};

#[inline(always)]
pub(in crate::pwc) fn decide(game: &Pwc, state: &State, ask: Ask<Pwc>) -> Choice<Pwc> {
    if game.has_restrictions(state) {
        return ask.out_of_line(|ask| make_do(game, state, ask));
    }
    usual(game, state, ask)
}

/// Where an effect or a switch has taken its usual choice away, it takes the plainest that is left.
#[cold]
fn make_do(game: &Pwc, state: &State, ask: Ask<Pwc>) -> Choice<Pwc> {
    let usual = usual(game, state, ask);
    let is_legal = |&deed: &Deed| game.check_deed(state, ask, deed).is_ok();
    if is_legal(&usual.action.deed) {
        return usual;
    }
    let others =
        [Deed::Defend, Deed::Pass, Deed::StandAndShoot, Deed::CounterCharge, Deed::FallBack];
    let deed =
        others.into_iter().find(is_legal).unwrap_or_else(|| game.last_resort(state, ask.who));
    let square = deed.moves().then(|| game.first_destination(state, ask, deed)).flatten();
    Choice { action: game.at_best(state, ask.who, deed), square }
}

#[inline(always)]
fn usual(game: &Pwc, state: &State, ask: Ask<Pwc>) -> Choice<Pwc> {
    let who = ask.who;
    let deed = match ask.question {
        Question::Turn if state.board.is_some() => {
            let (deed, square) =
                on_a_map(game, state, who).unwrap_or_else(|| (game.last_resort(state, who), None));
            return Choice { action: game.at_best(state, who, deed), square };
        }
        Question::Turn => match game.enemies(state, who).next() {
            Some(target) => Deed::Attack(target),
            None => game.last_resort(state, who),
        },
        Question::Charged { .. } if !state[who].nothing_ready() => Deed::StandAndReceive,
        Question::Attacked(_) | Question::Charged { .. } => Deed::Defend,
        Question::Left { .. } => Deed::Pass,
    };
    Choice { action: game.at_best(state, who, deed), square: None }
}

#[inline(never)]
fn on_a_map(game: &Pwc, state: &State, who: FighterId) -> Option<(Deed, Option<Square>)> {
    let (board, mover) = (state.board.as_ref()?, game.mover(state, who)?);
    let (ask, here, range) =
        (Ask::turn(who), mover.here(), game.range(state, who, Deed::Attack(who)));
    let enemies = game.enemies(state, who);
    let distance = |enemy: &FighterId| here.distance(board.footprint(*enemy));
    let is_aloft = |enemy| game.is_aloft(state, [who, enemy], game.weapon(state, who).range);
    let in_range =
        enemies.clone().filter(|&enemy| board.reaches(here, enemy, range) && !is_aloft(enemy));
    if let Some(target) = in_range.min_by_key(distance) {
        return Some((Deed::Attack(target), None));
    }
    let nearest = enemies.clone().min_by_key(|it| (is_aloft(*it), distance(it)))?;
    let charge = Deed::Charge(nearest);
    if game.check_deed(state, ask, charge).is_ok() {
        return Some((charge, game.first_destination(state, ask, charge)));
    }
    let anyone = |there| enemies.clone().any(|enemy| board.reaches(there, enemy, range));
    let by = |deed| {
        let to = mover.approach(nearest, range, game.stride(state, who, deed), anyone);
        (game.may_end(state, ask, deed, to) && game.check_allowed(state, ask, deed).is_ok())
            .then_some(to)
    };
    let walk = by(Deed::Move);
    let arrives = walk.is_some_and(|to| anyone(here.moved_to(to)));
    let sprint = (!arrives && !game.is_engaged(state, who)).then(|| by(Deed::Sprint)).flatten();
    sprint.map(|to| (Deed::Sprint, Some(to))).or(walk.map(|to| (Deed::Move, Some(to))))
}
