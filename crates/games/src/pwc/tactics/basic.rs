//! `basic`, which is fixed for good so that published numbers stay checkable.

use fracas_engine::{Ask, Choice, FighterId};
use fracas_grid::Square;

use crate::pwc::{Deed, Fray, Pwc, Question};

#[inline(always)]
pub(in crate::pwc) fn decide(game: &Pwc, fray: &Fray, ask: Ask<Pwc>) -> Choice<Pwc> {
    let who = ask.who;
    let deed = match ask.question {
        Question::Turn if fray.board.is_some() => {
            let (deed, square) = on_a_map(game, fray, who).unwrap_or((Deed::Rest, None));
            return Choice { action: game.at_best(fray, who, deed), square };
        }
        Question::Turn => match game.enemies(fray, who).next() {
            Some(target) => Deed::Attack(target),
            None => Deed::Rest,
        },
        Question::Charged { .. } if !fray[who].nothing_ready() => Deed::StandAndReceive,
        Question::Attacked(_) | Question::Charged { .. } => Deed::Defend,
        Question::Left { .. } => Deed::Pass,
    };
    Choice { action: game.at_best(fray, who, deed), square: None }
}

#[inline(never)]
fn on_a_map(game: &Pwc, fray: &Fray, who: FighterId) -> Option<(Deed, Option<Square>)> {
    let (board, mover) = (fray.board.as_ref()?, game.mover(fray, who)?);
    let (ask, here, range) = (Ask::turn(who), mover.here(), game.weapon(fray, who).range);
    let enemies = game.enemies(fray, who);
    let distance = |enemy: &FighterId| here.distance(board.footprint(*enemy));
    let in_range = enemies.clone().filter(|&enemy| board.reaches(here, enemy, range));
    if let Some(target) = in_range.min_by_key(distance) {
        return Some((Deed::Attack(target), None));
    }
    let nearest = enemies.clone().min_by_key(distance)?;
    let charge = Deed::Charge(nearest);
    if game.check_deed(fray, ask, charge).is_ok() {
        return Some((charge, game.first_destination(fray, ask, charge)));
    }
    let anyone = |there| enemies.clone().any(|enemy| board.reaches(there, enemy, range));
    let by = |deed| {
        let to = mover.approach(nearest, range, game.stride(who, deed), anyone);
        game.may_end(fray, ask, deed, to).then_some(to)
    };
    let walk = by(Deed::Move);
    let arrives = walk.is_some_and(|to| anyone(here.moved_to(to)));
    let sprint = (!arrives && !game.is_engaged(fray, who)).then(|| by(Deed::Sprint)).flatten();
    sprint.map(|to| (Deed::Sprint, Some(to))).or(walk.map(|to| (Deed::Move, Some(to))))
}
