//! Where everyone starts in an encounter that is still being built.

use fracas_engine::fight::{Audience, Dice};
use fracas_engine::{FighterId, Side, Square, Status};
use fracas_files::Library;
use fracas_files::spec::{EncounterSpec, FighterSpec, Listing};
use fracas_games::{AnyEncounter, AnyFight};
use schemars::JsonSchema;
use serde::Serialize;

use crate::campaign::Campaign;
use crate::error::{Error, Result};
use crate::ids::DocumentId;
use crate::lineup::{Entrant, Lineup, Source};

/// Where everyone starts, or why the fight cannot.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Layout {
    pub fighters: Vec<Token>,
    pub problems: Vec<String>,
    pub warnings: Vec<String>,
    /// The mobs whose warning a split would mend.
    pub splits: Vec<Split>,
    /// What to do about a side with nobody on it.
    pub lack: Option<&'static str>,
    /// What the encounter defines for itself in place of the campaign's.
    pub own: Vec<OwnEntry>,
}

/// An entry in one of an encounter's own lists, which edits of its namesake do not reach.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct OwnEntry {
    pub list: &'static str,
    pub index: usize,
    pub name: String,
}

/// A mob that is too large for its commander, who could keep a part of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "MobSplit")]
pub struct Split {
    pub mob: String,
    /// How many figures stay under the commander.
    pub keeps: u32,
    #[serde(skip)]
    pub(crate) fighter: usize,
}

impl Split {
    pub(crate) fn all(encounter: &AnyEncounter) -> impl Iterator<Item = Self> {
        encounter.warnings().iter().filter_map(|warning| {
            let (fighter, keeps) = warning.fighter.zip(warning.split_after)?;
            let mob = encounter.roster().member(FighterId::at(fighter)).name.clone();
            Some(Self { mob, keeps, fighter })
        })
    }
}

/// One fighter, where it starts.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "LayoutToken")]
pub struct Token {
    #[serde(flatten)]
    pub source: Source,
    /// Which of its entry's `count` it is.
    pub nth: usize,
    pub name: String,
    pub side: Side,
    pub size: u8,
    pub hidden: bool,
    pub at: Option<Square>,
    pub squares: Vec<Square>,
    /// Whether it stands where it was put.
    pub placed: bool,
}

impl Campaign {
    /// `library` is the campaign's own.
    pub fn layout(&self, encounter: DocumentId, library: &Library) -> Result<Layout> {
        let document = self.documents.get(encounter)?;
        let lineup = Lineup::of(&self.documents, &self.rules, document)?;
        let layout = match self.require_nothing_binned(document) {
            Ok(()) => match Layout::of(&lineup, library) {
                Layout { problems, .. } if !problems.is_empty() => {
                    let fighters = Layout::of(&lineup.without_plot(), library).fighters;
                    Layout { fighters, problems, lack: lineup.lack(), ..Layout::default() }
                }
                sound => sound,
            },
            Err(error) => Layout::refused(&lineup, error),
        };
        Ok(Layout {
            own: self.own_entries(&self.documents.encounter(document)?, library),
            ..layout
        })
    }

    fn own_entries(&self, encounter: &EncounterSpec, library: &Library) -> Vec<OwnEntry> {
        let entries = library.lists().into_iter().flat_map(|list| {
            encounter.own(list).enumerate().filter_map(move |(index, name)| {
                let name = self.documents.entry_named(list, name)?.name().to_owned();
                Some(OwnEntry { list, index, name })
            })
        });
        entries.collect()
    }
}

/// Each of a side's listings with its keys spelled out, or none for one that names nothing known.
pub fn resolve_side(
    library: &Library,
    encounter: &EncounterSpec,
    side: Side,
) -> Vec<Option<FighterSpec>> {
    let own = encounter.library(library);
    let library = own.as_ref().unwrap_or(library);
    encounter.side(side).iter().map(|it| FighterSpec::resolve(library, it.keys()).ok()).collect()
}

impl Layout {
    fn refused(lineup: &Lineup, error: Error) -> Self {
        Self { problems: error.into_reasons(), lack: lineup.lack(), ..Self::default() }
    }

    fn of(lineup: &Lineup, library: &Library) -> Self {
        // An empty side gets a stand-in, so that the other can be drawn.
        let (mut filled, lack) = (lineup.clone(), lineup.lack());
        for side in Side::BOTH.into_iter().filter(|&side| lack.is_some() && !lineup.has(side)) {
            let at = if side == Side::Heroes { 0 } else { filled.entrants.len() };
            let stand_in = Entrant { side, source: Source::Entry(0), listing: Listing::blank() };
            filled.entrants.insert(at, stand_in);
        }
        let asked: Vec<_> = filled.fighters().map(|(it, nth)| it.listing.square(nth)).collect();
        let (encounter, mut warnings) = match filled.validate(library) {
            Ok(validated) => validated,
            Err(error) => return Self::refused(lineup, error),
        };
        warnings.retain(|_| lack.is_none());
        let splits = Split::all(&encounter).filter(|_| lack.is_none()).collect();

        let view = AnyFight::start(encounter, 0, Dice::ByHand).view(Audience::Gm);
        let fighters = filled.fighters().zip(view.fighters.into_iter().zip(asked));
        let fighters = fighters.filter(|((entrant, _), _)| lineup.has(entrant.side));
        let fighters = fighters.map(|((entrant, nth), (fighter, asked))| {
            let squares = [fighter.squares, fighter.lying].concat();
            let at = squares.first().copied();
            Token {
                source: entrant.source,
                nth,
                name: fighter.name,
                side: entrant.side,
                size: fighter.size,
                hidden: fighter.status == Status::Hidden,
                at,
                squares,
                placed: at.is_some() && at == asked,
            }
        });
        Self { fighters: fighters.collect(), warnings, splits, lack, ..Self::default() }
    }
}
