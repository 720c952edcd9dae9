//! The journal of a fight. Its records hold results, not instructions for working them out again,
//! so a saved fight opens whole after a rule is corrected.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::command::Command;
use super::view::Line;
use crate::fray::{Ending, FighterId, Stage, Status};
use crate::host::Host;
use crate::map::{Placing, Square};
use crate::position::Moment;
use crate::setup::{Side, is_default};

pub(super) const FORMAT: u32 = 1;

/// One command and all that came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    pub(super) format: u32,
    /// The first record has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<Command>,
    /// It carries on an action that an earlier record began, and is undone with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub continues: bool,
    pub lines: Vec<Line>,
    pub(super) snapshot: Snapshot,
    /// The encounter from here on: in the first record, and wherever the GM changed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) setup: Option<Value>,
}

/// The state before the action in progress, and what has been answered of that action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Snapshot {
    pub(super) round: u32,
    pub(super) stage: Stage,
    pub(super) order: Vec<FighterId>,
    pub(super) turn: FighterId,
    pub(super) fighters: Vec<Shared>,
    pub(super) shared: Value,
    #[serde(flatten)]
    pub(super) course: Course,
}

/// What the table knows of a fight that the rules do not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Course {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) said: Vec<Said>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Said {
    Chose { offer: String, square: Option<Square> },
    Drew(u32),
}

/// Who says when the fight is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Verdict {
    #[default]
    ByTheRules,
    GoesOn,
    Ended(Ending),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Standing {
    pub(super) status: Status,
    pub(super) side: Side,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) squares: Vec<Square>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) lying: Vec<Square>,
    /// The game's own fields.
    #[serde(flatten)]
    pub(super) own: Map<String, Value>,
}

/// An action changes few fighters, so the records of a long fight share the rest in memory.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "Standing")]
pub(super) struct Shared(Arc<Standing>);

impl From<Standing> for Shared {
    fn from(standing: Standing) -> Self {
        Self(Arc::new(standing))
    }
}

impl Serialize for Shared {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Standing::serialize(self, serializer)
    }
}

impl Deref for Shared {
    type Target = Standing;

    fn deref(&self) -> &Standing {
        &self.0
    }
}

impl DerefMut for Shared {
    fn deref_mut(&mut self) -> &mut Standing {
        Arc::make_mut(&mut self.0)
    }
}

pub(super) fn fields(value: impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(value) {
        Ok(Value::Object(fields)) => fields,
        _ => Map::new(),
    }
}

impl Snapshot {
    pub(super) fn of<G: Host>(moment: &Moment<G>, course: Course) -> Self {
        let Moment { game, fray, round, .. } = moment;
        let standing = |id| Standing {
            status: fray[id].status,
            side: fray[id].side,
            squares: fray.board.iter().flat_map(|board| board.squares(id)).copied().collect(),
            lying: fray.board.iter().flat_map(|board| board.lying_of(id)).collect(),
            own: fields(game.save(fray, id)),
        };
        Self {
            round: *round,
            stage: fray.stage,
            order: fray.order.clone(),
            turn: fray.actor(),
            fighters: fray.ids().map(standing).map(Shared::from).collect(),
            shared: fields(game.save_shared(fray)).into(),
            course,
        }
    }

    pub(super) fn share_with(&mut self, earlier: &Self) {
        for (now, before) in self.fighters.iter_mut().zip(&earlier.fighters) {
            if now == before {
                now.clone_from(before);
            }
        }
    }

    /// Lays this state over an encounter's opening, which may have more fighters or another map.
    /// Where two want one square, `yielding` gives way.
    pub(super) fn restore<G: Host>(
        &self,
        opening: &Moment<G>,
        yielding: Option<FighterId>,
    ) -> Result<Moment<G>, String> {
        let mut moment = Moment { round: self.round.min(u32::MAX / 2), ..opening.clone() };
        let Moment { game, fray, .. } = &mut moment;
        let board = fray.board.take();
        for (id, saved) in fray.ids().zip(&self.fighters) {
            fray.set_status(id, saved.status);
            fray.set_side(id, saved.side);
            let own = serde_json::from_value(saved.own.clone().into());
            game.restore(fray, id, own.map_err(|it| format!("{}: {it}", game.name(fray, id)))?);
        }
        let shared = serde_json::from_value(self.shared.clone());
        game.restore_shared(fray, shared.map_err(|error| error.to_string())?);
        let seat = |id: &FighterId| self.order.iter().position(|other| other == id);
        fray.order.sort_by_cached_key(|id| seat(id).unwrap_or(usize::MAX));
        fray.give_turn(self.turn);
        fray.stage = self.stage;

        let Some(first) = board else { return Ok(moment) };
        let mut board = first.clone();
        board.clear();
        let mut placings = Vec::new();
        for id in fray.ids() {
            let (status, single) = (fray[id].status, board.piece(id).most == 1);
            let saved = self.fighters.get(id.index());
            let (squares, lying) = saved.map_or((&[][..], &[][..]), |it| (&it.squares, &it.lying));
            let on_map = |at: &&Square| board.terrain().contains(**at);
            let known = [squares, lying, first.squares(id)].into_iter().find(|it| !it.is_empty());
            let lying: Vec<_> = match status {
                Status::Down => {
                    let at = known.into_iter().flatten().find(on_map).copied();
                    vec![at.unwrap_or(first.footprint(id).at)]
                }
                Status::Standing | Status::Hidden if single => Vec::new(),
                _ => lying.iter().filter(on_map).copied().collect(),
            };
            lying.into_iter().for_each(|at| board.lay(id, at));
            placings.push(Placing {
                side: fray[id].side,
                figures: game.headcount(fray, id).standing as usize,
                squares: known.unwrap_or_default().to_vec(),
                hidden: status == Status::Hidden,
            });
        }
        for last in [false, true] {
            let mut now = placings.clone();
            let waits = |id: &FighterId| (yielding == Some(*id)) != last;
            fray.ids().filter(waits).for_each(|id| now[id.index()].figures = 0);
            let no_room = |id| format!("the map has no room for {}", game.name(fray, id));
            board.deploy(&now).map_err(no_room)?;
        }
        fray.board = Some(board);
        Ok(moment)
    }
}
