//! Getting about with few words, while there are no turns.

use std::collections::HashSet;

use fracas_engine::fight::Command;
use fracas_engine::spelling::slug;
use fracas_engine::view::{Offer, Prompt, View};
use fracas_engine::{FighterId, Side, Square, Status};
use fracas_games::AnyFight;

use super::edges::Edges;
use super::{scene, screen};
use crate::terminal::Failure;

pub(super) const HELP: &str = "\
  NAME        choose another hero; `Mira 2` takes one of her options at once
  3,5         go to that square; `all 3,5` takes the whole party there";

const GO: &str = "go";
/// How many things the menu offers to walk to.
const MAX_ERRANDS: usize = 5;

pub(super) fn party(view: &View) -> Vec<FighterId> {
    let heroes = view.fighters.iter().filter(|it| it.side == Side::Heroes);
    heroes.filter(|hero| hero.status == Status::Standing).map(|hero| hero.id).collect()
}

pub(super) fn reminder(view: &View) -> String {
    let (has_map, is_party) = (view.map.is_some(), party(view).len() > 1);
    let tips = [
        has_map.then_some("Type a square, as column,row, to go there."),
        (has_map && is_party).then_some("`all 3,5` moves everyone."),
        Some(if is_party { "A hero's name switches to them." } else { "There are no turns." }),
    ];
    Vec::from_iter(tips.into_iter().flatten()).join(" ")
}

/// The hero whose name the words start with, and the words after it.
pub(super) fn named<'a>(view: &View, words: &'a [&'a str]) -> Option<(FighterId, &'a [&'a str])> {
    // A number is an option, whatever anyone is called.
    words.first().filter(|word| !word.starts_with(|it: char| it.is_ascii_digit()))?;
    let party = party(view);
    (1..=words.len()).rev().find_map(|count| {
        let name = slug(&words[..count].join(" "));
        let hero = party.iter().find(|&&hero| slug(screen::name(view, hero)) == name)?;
        Some((*hero, &words[count..]))
    })
}

pub(super) fn go(fighter: FighterId, to: Square) -> Command {
    Command::Explore { fighter, offer: GO.to_owned(), square: Some(to) }
}

fn square_of(view: &View, hero: FighterId) -> Option<Square> {
    view.fighters.iter().find(|it| it.id == hero)?.squares.first().copied()
}

/// A thing is offered only from beside it, so these go to the nearest that are left to try.
pub(super) fn errands(view: &View, hero: FighterId, offers: &[Offer]) -> Vec<Offer> {
    let go = offers.iter().find(|offer| offer.id == GO && offer.refused.is_none());
    let Some((go, from)) = go.zip(square_of(view, hero)) else { return Vec::new() };
    let distance = |to: &Square| {
        let (x, y) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        (x.max(y), x.min(y))
    };
    let mut errands = Vec::new();
    for thing in
        scene::things(view).iter().filter(|it| it.is_fresh && !it.used_from.contains(&from))
    {
        let free = thing.used_from.iter().copied().filter(|square| go.squares.contains(square));
        if let Some(to) = free.min_by_key(distance) {
            let mut errand = go.clone();
            (errand.action, errand.squares) =
                (format!("Go to {} {}", thing.name, thing.place), vec![to]);
            errands.push(errand);
        }
    }
    errands.sort_by_key(|errand| distance(&errand.squares[0]));
    errands.truncate(MAX_ERRANDS);
    errands
}

/// Sends each hero as near to a square as there is room, the leader first, until something happens.
pub(super) fn gather(
    fight: &mut AnyFight,
    view: &View,
    leader: FighterId,
    to: Square,
) -> Result<(), Failure> {
    let (around, mut party) = (nearest_first(view, to), party(view));
    party.sort_by_key(|&hero| hero != leader);
    for hero in party {
        let (from, offers) = (square_of(view, hero), fight.explorers_offers(hero));
        let go_offer = offers.iter().map(|it| &it.0).find(|offer| offer.id == GO);
        let reached = go_offer.map_or(&[][..], |offer| &offer.squares);
        let best = around.iter().copied().find(|it| Some(*it) == from || reached.contains(it));
        // The leader asks for the square itself, so that the fight says what is wrong with it.
        let best = if hero == leader { best.or(Some(to)) } else { best };
        let Some(square) = best.filter(|&it| Some(it) != from) else { continue };
        fight.apply(go(hero, square)).map_err(Failure::input)?;
        let now = fight.view(fracas_engine::fight::Audience::Gm);
        if now.prompt != Prompt::Exploring || square_of(&now, hero) != Some(square) {
            break;
        }
    }
    Ok(())
}

/// The known squares about one, with nothing shut in between.
fn nearest_first(view: &View, centre: Square) -> Vec<Square> {
    const ENOUGH: usize = 200;
    let edges = view.scene.as_ref().map(Edges::of).unwrap_or_default();
    let is_floor = |square: Square| {
        let row = view.map.as_ref().and_then(|rows| rows.get(usize::from(square.y)));
        matches!(row.and_then(|row| row.as_bytes().get(usize::from(square.x))), Some(b'.' | b','))
    };
    let mut found = Vec::from_iter(Some(centre).filter(|&it| is_floor(it)));
    let (mut seen, mut next) = (HashSet::from([centre]), 0);
    while let Some(&from) = found.get(next).filter(|_| found.len() < ENOUGH) {
        for (x, y) in [(-1, 0), (0, -1), (0, 1), (1, 0)] {
            let to = Square::new(from.x.wrapping_add_signed(x), from.y.wrapping_add_signed(y));
            if is_floor(to) && edges.is_open(from, to) && seen.insert(to) {
                found.push(to);
            }
        }
        next += 1;
    }
    found
}
