//! A scenario as people see it: what stands on the map, and what each side is playing for.

use fracas_grid::{Point, Square};
use schemars::JsonSchema;
use serde::Serialize;

use super::Gauge;
use crate::scenario::TrapState;
use crate::setup::{DoorState, Side};

/// Under fog, players are given only what is on or beside the squares that they know.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Scene {
    /// Each from one end to the other. To players, a secret door is part of these.
    pub walls: Vec<[Point; 2]>,
    pub windows: Vec<[Point; 2]>,
    pub doors: Vec<DoorView>,
    pub objects: Vec<ObjectView>,
    /// Players are shown only those that an objective names.
    pub zones: Vec<ZoneView>,
    pub objectives: Vec<ObjectiveView>,
    /// What players know of each square, in rows: `.` in sight now, `-` seen before, `?` unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fog: Option<Vec<String>>,
    /// The objective that ended the fight, or what could not be reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decided_by: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DoorView {
    /// Its place among the encounter's doors.
    pub id: usize,
    pub name: String,
    pub from: Point,
    pub to: Point,
    pub state: DoorState,
    /// It is still to be found.
    pub secret: bool,
    /// The squares that it is worked from.
    pub used_from: Vec<Square>,
    /// For the GM alone: what unlocks it.
    pub note: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ObjectKind {
    Chest,
    Pile,
    Lever,
    Sign,
    Trap,
    Challenge,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ObjectView {
    pub kind: ObjectKind,
    /// Its place among the encounter's objects of that kind. A pile's is its place in this view.
    pub id: usize,
    /// A pile's says what is in it.
    pub name: String,
    /// Its top left square. Without a map, a pile has none.
    pub at: Option<Square>,
    pub size: u8,
    /// Opened, pulled, sprung or over.
    pub used: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trap: Option<TrapState>,
    /// The squares that it is used from.
    pub used_from: Vec<Square>,
    /// For the GM alone: what it holds, says or does.
    pub note: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ZoneView {
    pub name: String,
    pub squares: Vec<Square>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ObjectiveView {
    pub side: Side,
    /// "Hold the Altar for 3 rounds".
    pub text: String,
    /// How far it has got, with a label such as "rounds".
    pub progress: Gauge,
    pub met: bool,
}
