//! The hero who is given a piece of gear or a growth, and the encounter with and without it.

use fracas_engine::spelling::slug;
use fracas_files::spec::GearSpec;
use fracas_files::{CONDITIONS, FighterDraft, ListedFighter};
use fracas_games::GameId;
use fracas_games::characters::{Argument, Character, Growth, Rating, Takes};

use super::Piece;
use crate::studies::{Result, Subject};

/// Nobody buys a power for a stat with fewer dots.
const FEWEST_DOTS: u8 = 2;
/// So that a condition which fades outlasts its holder's first turn.
pub(super) const SEVERITY: u64 = 2;

pub(super) struct Holder<'a> {
    subject: &'a Subject,
    pub(super) hero: ListedFighter,
    character: Character,
    /// Whether it is good enough at the stat for which it was picked.
    pub(super) is_suited: bool,
}

/// The stat that a piece is rolled with, if it names one.
pub(super) fn stat_of(gear: &GearSpec, game: GameId) -> Option<String> {
    gear.setting(game, game.character_options().stats.noun).map(|stat| stat.to_string())
}

impl<'a> Holder<'a> {
    /// The first of those who are best at a stat, unless one is named.
    pub(super) fn pick(
        subject: &'a Subject,
        stat: Option<&str>,
        name: Option<&str>,
    ) -> Result<Self> {
        let mut best: Option<(u8, Self)> = None;
        for hero in subject.heroes(name)? {
            let character = hero.character(subject.draft.game())?;
            let stats = character.sheet().stats;
            let rating = stats.iter().find(|it| Some(it.key) == stat).map(|it| it.rating);
            let (size, is_suited) = match rating {
                Some(Rating::Dots(dots)) => (dots, dots >= FEWEST_DOTS),
                Some(Rating::Die(sides)) => (sides, true),
                None => (0, true),
            };
            if best.as_ref().is_none_or(|best| size > best.0) {
                best = Some((size, Self { subject, hero, character, is_suited }));
            }
        }
        Ok(best.expect("`heroes` gives at least one").1)
    }

    /// What it has in a piece's list while it lacks that piece. It gives up the rest of an audited
    /// list, since a piece that it would never prefer to its own would seem to be worth nothing.
    pub(super) fn lacking(&self, Piece { gear, needs }: &Piece) -> Vec<GearSpec> {
        let options = self.subject.draft.game().character_options();
        let mut kept = GearSpec::held_by(&self.hero, gear.list());
        kept.retain(|it| {
            !options.audited.contains(&it.list()) && slug(&it.name) != slug(&gear.name)
        });
        [needs.clone(), kept].concat()
    }

    /// The same with the piece first, and so in hand.
    pub(super) fn having(&self, piece: &Piece) -> Vec<GearSpec> {
        let gear = piece.gear.clone();
        let gear = if gear.list() == CONDITIONS { gear.with("severity", SEVERITY) } else { gear };
        [vec![gear], self.lacking(piece)].concat()
    }

    pub(super) fn holding(&self, list: &str, gear: &[GearSpec]) -> Result<Subject> {
        self.subject.rewriting(&self.hero, |hero| with_gear(hero, list, gear))
    }

    /// The encounter after a growth, and its price if it has one.
    pub(super) fn grown(&self, growth: &Growth) -> Result<(Subject, Option<u16>)> {
        let (library, mut grown) = (&self.subject.library, self.character.clone());
        let offer = grown.offers(library).into_iter().find(|offer| offer.growth == *growth);
        let cost = offer.and_then(|offer| offer.cost);
        let growths = grown.game().character_options().growths;
        if let Some((award, cost)) = growths.iter().find(|it| it.takes == Takes::Amount).zip(cost) {
            grown.grow(library, &award.of(Argument::Amount(cost)))?;
        }
        grown.grow(library, growth)?;
        let [before, after] = [&self.character, &grown];
        Ok((self.subject.rewriting(&self.hero, |hero| hero.updated(before, after))?, cost))
    }
}

pub(super) fn with_gear(fighter: FighterDraft, list: &str, gear: &[GearSpec]) -> FighterDraft {
    fighter.with_list(list, &Vec::from_iter(gear.iter().map(GearSpec::entry)))
}
