//! A choice, narrowed in stages: the action and its target, then the virtue, then the square.

use std::io::Write;

use fracas_engine::fight::Command;
use fracas_engine::view::{Odds, Offer, View};
use fracas_engine::{FighterId, Square};
use fracas_games::AnyFight;

use super::{explore, map, scene, screen};
use crate::terminal;
use crate::terminal::{BOLD, DIM, Failure, padded, plain, widest};

/// With more rows than this, the action is asked before the target.
const MAX_ROWS: usize = 14;

/// The legal offers that are still in the running.
pub(super) struct Menu {
    offers: Vec<Offer>,
    /// Why each door or chest at hand cannot be used.
    obstacles: Vec<String>,
    narrowed: bool,
    /// Where an area is aimed. It is shown there before it is used.
    aim: Option<Square>,
    /// While exploring, whose offers they are, and the odds of those that have any, by id.
    explorer: Option<(FighterId, Vec<(String, Odds)>)>,
}

impl Menu {
    pub(super) fn new(fight: &AnyFight, view: &View) -> Self {
        Self::of(fight.offers(), view)
    }

    pub(super) fn exploring(fight: &AnyFight, view: &View, hero: FighterId) -> Self {
        let (mut offers, mut odds) = (Vec::new(), Vec::new());
        for (offer, its_odds) in fight.explorers_offers(hero) {
            odds.extend(its_odds.map(|it| (offer.id.clone(), it)));
            offers.push(offer);
        }
        let errands = explore::errands(view, hero, &offers);
        offers.extend(errands);
        Self { explorer: Some((hero, odds)), ..Self::of(offers, view) }
    }

    fn of(mut offers: Vec<Offer>, view: &View) -> Self {
        scene::tell_apart(&mut offers, view);
        let obstacle = |offer: &Offer| {
            offer.object.as_ref().filter(|it| it.starts_with("door") || it.starts_with("chest"))?;
            Some(format!("{}: {}.", offer.action, offer.refused.as_ref()?))
        };
        // Only where no way of doing it is legal.
        let is_barred = |it: &&Offer| {
            offers.iter().all(|other| other.action != it.action || other.refused.is_some())
        };
        let mut obstacles: Vec<_> = offers.iter().filter(is_barred).filter_map(obstacle).collect();
        obstacles.dedup_by(|one, other| one.split(": ").next() == other.split(": ").next());
        offers.retain(|offer| offer.refused.is_none());
        Self { offers, obstacles, narrowed: false, aim: None, explorer: None }
    }

    fn odds(&self, fight: &AnyFight, offer: &Offer) -> Option<Odds> {
        match &self.explorer {
            Some((_, odds)) => odds.iter().find(|it| it.0 == offer.id).map(|it| it.1.clone()),
            None => fight.odds(&offer.id, None),
        }
    }

    fn command(&self, offer: &Offer, square: Option<Square>) -> Command {
        let (id, first) = (offer.id.clone(), offer.squares.first().copied());
        match self.explorer {
            // An errand has only one of the squares that its id has.
            Some((fighter, _)) => Command::Explore { fighter, offer: id, square: square.or(first) },
            None => Command::Choose { offer: id, square },
        }
    }

    pub(super) const fn is_narrowed(&self) -> bool {
        self.narrowed
    }

    pub(super) fn wants_square(&self) -> bool {
        matches!(&self.offers[..], [offer] if !offer.squares.is_empty())
    }

    /// The rows of the first stage that has more than one.
    fn rows(&self, view: &View) -> Vec<(String, Vec<&Offer>)> {
        let grouped = |label: &dyn Fn(&Offer) -> String| {
            let mut rows: Vec<(String, Vec<&Offer>)> = Vec::new();
            for offer in &self.offers {
                let label = label(offer);
                match rows.iter_mut().find(|row| row.0 == label) {
                    Some(row) => row.1.push(offer),
                    None => rows.push((label, vec![offer])),
                }
            }
            rows
        };
        let by_action = grouped(&|offer| offer.action.clone());
        let by_target = grouped(&|offer| screen::title(offer, view));
        match (by_action.len(), by_target.len()) {
            (2.., rows) if rows > MAX_ROWS => by_action,
            (_, 2..) => by_target,
            _ => self.offers.iter().map(|offer| (full_title(offer, view), vec![offer])).collect(),
        }
    }

    pub(super) fn show(&self, fight: &AnyFight, view: &View) -> Result<(), Failure> {
        let out = &mut terminal::out();
        if let [offer] = &self.offers[..]
            && let Some(first) = offer.squares.first()
        {
            let (title, aim) = (plain(&screen::title(offer, view)), self.aim.unwrap_or(*first));
            if let Some(area) = fight.area(&offer.id, Some(aim)) {
                map::show(view, &[], &area.squares)?;
                let odds = fight.odds(&offer.id, Some(aim)).map(|odds| odds.summary);
                let notes =
                    Vec::from_iter([area.text].into_iter().chain(odds.filter(|it| !it.is_empty())));
                writeln!(out, "{title} at {aim}. {}.", plain(&notes.join(": ")))?;
                return Ok(writeln!(
                    out,
                    "Enter uses it there. Or type another square, as column,row."
                )?);
            }
            map::show(view, &offer.squares, &[])?;
            return Ok(writeln!(
                out,
                "{title}: type a square marked +, as column,row. Enter takes {first}."
            )?);
        }
        let rows = self.rows(view);
        let width = widest(rows.iter().map(|row| row.0.as_str()));
        let mut any_odds = false;
        for (number, (label, offers)) in (1..).zip(&rows) {
            let one_target = offers.iter().all(|offer| offer.target == offers[0].target);
            let odds = one_target.then(|| self.odds(fight, offers[0])).flatten();
            let mut note = odds.map(|odds| odds.summary).unwrap_or_default();
            if let (Some(using), true) = (&offers[0].using, offers.len() > 1 && !note.is_empty()) {
                note = format!("{note} ({using})");
            }
            if let Some(area) = one_target.then(|| fight.area(&offers[0].id, None)).flatten() {
                note = if note.is_empty() { area.text } else { format!("{}: {note}", area.text) };
            }
            any_odds |= !note.is_empty();
            let row =
                format!("{BOLD}{number:>3}{BOLD:#}  {}  {}", padded(label, width), plain(&note));
            writeln!(out, "{}", row.trim_end())?;
        }
        for obstacle in self.obstacles.iter().filter(|_| !self.narrowed) {
            writeln!(out, "{DIM}     {}{DIM:#}", plain(obstacle))?;
        }
        if any_odds && !self.narrowed {
            writeln!(
                out,
                "{DIM}     Odds are exact, with everyone else answering by their tactics.{DIM:#}"
            )?;
        }
        Ok(())
    }

    /// Takes one word, and gives the command once nothing is left to ask. An empty word takes the
    /// first of a later stage.
    pub(super) fn take(&mut self, word: &str, view: &View) -> Result<Option<Command>, String> {
        if let [offer] = &self.offers[..]
            && !offer.squares.is_empty()
        {
            let square = (!word.is_empty()).then(|| square(word)).transpose()?;
            return match square.filter(|square| !offer.squares.contains(square)) {
                Some(square) if offer.area.is_some() => {
                    Err(format!("{square} is out of range or sight"))
                }
                Some(square) => Err(format!("{square} is not one of the squares marked +")),
                None if offer.area.is_some() && square.is_some() => {
                    self.aim = square;
                    Ok(None)
                }
                None => Ok(Some(self.command(offer, square.or(self.aim)))),
            };
        }
        let rows = self.rows(view);
        let number =
            if word.is_empty() && self.narrowed { Some(1) } else { word.parse::<usize>().ok() };
        let by_number = number.and_then(|number| rows.get(number.checked_sub(1)?));
        let by_id = || self.offers.iter().find(|offer| offer.id == word).map(|offer| vec![offer]);
        let Some(offers) = by_number.map(|row| row.1.clone()).or_else(by_id) else {
            return Err(format!("type a number from 1 to {}, or `help`", rows.len()));
        };
        (self.offers, self.narrowed) = (offers.into_iter().cloned().collect(), true);
        Ok(match &self.offers[..] {
            [offer] if offer.squares.len() < 2 - usize::from(offer.area.is_some()) => {
                Some(self.command(offer, None))
            }
            _ => None,
        })
    }
}

/// "Attack Brute, with Courage d8".
pub(super) fn full_title(offer: &Offer, view: &View) -> String {
    let title = screen::title(offer, view);
    offer.using.as_ref().map_or(title.clone(), |using| format!("{title}, with {using}"))
}

pub(super) fn square(word: &str) -> Result<Square, String> {
    let read = |(x, y): (&str, &str)| Some(Square::new(x.parse().ok()?, y.parse().ok()?));
    word.split_once(',')
        .and_then(read)
        .ok_or_else(|| format!("`{word}` is not a square, such as 3,5"))
}
