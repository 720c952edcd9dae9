//! A scenario in words: its objectives, and the doors and objects on its map.

use std::io::Write;

use fracas_engine::DoorState;
use fracas_engine::scenario::TrapState;
use fracas_engine::view::{DoorView, ObjectKind, ObjectView, Offer, Scene, View};
use fracas_engine::{Side, Square, Status};

use super::{edges, screen};
use crate::terminal;
use crate::terminal::{BOLD, DIM, Failure, GOOD, plain, wrapped};

/// A door or an object.
pub(super) struct Thing<'a> {
    /// As an offer names it: `door/3`.
    pub(super) key: String,
    /// "Door 4", or its own name.
    pub(super) name: String,
    /// "at 3,5", or "between 3,5 and 4,5".
    pub(super) place: String,
    pub(super) used_from: &'a [Square],
    /// There is still something to do with it.
    pub(super) is_fresh: bool,
    state: &'static str,
    note: &'a str,
}

/// Whether it has more to it than a plain fight.
pub(super) fn is_scenario(view: &View) -> bool {
    let waits =
        view.fighters.iter().any(|it| [Status::Unaware, Status::Awaited].contains(&it.status));
    waits || view.scene.as_ref().is_some_and(|scene| *scene != Scene::default())
}

/// Whether the GM's view would spoil it for whoever plays the heroes.
pub(super) fn has_secrets(view: &View) -> bool {
    let has_waves = view.fighters.iter().any(|it| it.status == Status::Awaited);
    has_waves
        || view.scene.as_ref().is_some_and(|scene| {
            scene.fog.is_some()
                || scene.doors.iter().any(|door| door.secret)
                || scene.objects.iter().any(|object| object.kind == ObjectKind::Trap)
        })
}

/// Its mark on the map, and what the legend calls that.
pub(super) fn mark(object: &ObjectView) -> (char, &'static str) {
    match (object.kind, object.used) {
        (ObjectKind::Chest, false) => ('$', "chest"),
        (ObjectKind::Chest, true) => ('_', "opened chest"),
        (ObjectKind::Lever, false) => ('/', "lever"),
        (ObjectKind::Lever, true) => ('\\', "pulled lever"),
        (ObjectKind::Sign, _) => ('!', "sign"),
        (ObjectKind::Trap, _) if object.trap == Some(TrapState::Hidden) => ('¡', "hidden trap"),
        (ObjectKind::Trap, false) => ('^', "trap"),
        (ObjectKind::Trap, true) => ('×', "sprung trap"),
        (ObjectKind::Challenge, false) => ('?', "challenge"),
        (ObjectKind::Challenge, true) => ('✓', "finished challenge"),
        _ => ('%', "pile"),
    }
}

/// Whether it is a trap that has yet to go off, and covers this square.
pub(super) fn is_trap_at(object: &ObjectView, square: Square) -> bool {
    let covers = |from: u8, it: u8| it.checked_sub(from).is_some_and(|past| past < object.size);
    let is_set = object.kind == ObjectKind::Trap && !object.used;
    is_set && object.at.is_some_and(|at| covers(at.x, square.x) && covers(at.y, square.y))
}

pub(super) fn things(view: &View) -> Vec<Thing<'_>> {
    let Some(scene) = &view.scene else { return Vec::new() };
    scene.doors.iter().map(door).chain(scene.objects.iter().map(object)).collect()
}

fn door(door: &DoorView) -> Thing<'_> {
    let (x, y) = edges::nearest_edge([door.from, door.to]);
    let one = Square::new((x.saturating_sub(1) / 2) as u8, (y.saturating_sub(1) / 2) as u8);
    let other = Square::new((x / 2) as u8, (y / 2) as u8);
    Thing {
        key: format!("door/{}", door.id),
        name: if door.name.is_empty() { "Door".to_owned() } else { door.name.clone() },
        place: format!("between {one} and {other}"),
        used_from: &door.used_from,
        is_fresh: door.state != DoorState::Open && !door.secret,
        state: match (door.state, door.secret) {
            (DoorState::Open, _) => "open door",
            (DoorState::Locked, false) => "locked door",
            (DoorState::Locked, true) => "locked secret door",
            (_, false) => "closed door",
            (_, true) => "secret door",
        },
        note: &door.note,
    }
}

fn object(object: &ObjectView) -> Thing<'_> {
    let (state, kind) = (mark(object).1, format!("{:?}", object.kind));
    Thing {
        key: format!("{}/{}", kind.to_lowercase(), object.id),
        name: if object.name.is_empty() { kind } else { object.name.clone() },
        place: object.at.map_or("on the ground".to_owned(), |at| format!("at {at}")),
        used_from: &object.used_from,
        is_fresh: !object.used && object.kind != ObjectKind::Trap,
        state,
        note: &object.note,
    }
}

/// Where two things would be used in the same words, says where each is.
pub(super) fn tell_apart(offers: &mut [Offer], view: &View) {
    let has_twin = |offer: &Offer| {
        let mut others = offers.iter();
        others.any(|other| other.action == offer.action && other.object != offer.object)
    };
    let twins: Vec<bool> = offers.iter().map(|it| it.object.is_some() && has_twin(it)).collect();
    let things = things(view);
    for (offer, _) in offers.iter_mut().zip(twins).filter(|(_, has_twin)| *has_twin) {
        if let Some(thing) = things.iter().find(|it| offer.object.as_ref() == Some(&it.key)) {
            offer.action = format!("{} {}", offer.action, thing.place);
        }
    }
}

/// What each side is playing for, and how far it has got.
pub(super) fn objectives(view: &View) -> Result<(), Failure> {
    let Some(scene) = &view.scene else { return Ok(()) };
    let out = &mut terminal::out();
    for objective in &scene.objectives {
        let side = if objective.side == Side::Heroes { "Heroes" } else { "Foes" };
        let (style, progress) = (screen::side_style(objective.side), &objective.progress);
        let met = if objective.met { format!(" {GOOD}✓{GOOD:#}") } else { String::new() };
        let text =
            format!("{} ({}/{} {}", objective.text, progress.now, progress.full, progress.label);
        writeln!(out, "  {style}{side}:{style:#} {}){met}", plain(text.trim_end()))?;
    }
    // Without a map, nothing else shows them.
    for pile in scene.objects.iter().filter(|it| it.kind == ObjectKind::Pile && it.at.is_none()) {
        writeln!(out, "  On the ground: {}", plain(&pile.name))?;
    }
    Ok(())
}

/// The board, and then a line for each door and object.
pub(super) fn look(view: &View) -> Result<(), Failure> {
    screen::board(view)?;
    let out = &mut terminal::out();
    for (nth, thing) in things(view).iter().enumerate() {
        let Thing { name, place, state, note, .. } = thing;
        let state =
            if name.eq_ignore_ascii_case(state) { String::new() } else { format!("{state} ") };
        let note = if note.is_empty() {
            String::new()
        } else {
            format!("  {DIM}{}{DIM:#}", wrapped(note, 4))
        };
        let gap = if nth == 0 { "\n" } else { "" };
        writeln!(out, "{gap}  {BOLD}{}{BOLD:#}: {state}{place}{note}", plain(name))?;
    }
    Ok(())
}
