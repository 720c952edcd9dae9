//! `gm`: the GM's changes. Each edits the named fields of the setup or of the snapshot, and the
//! result is then checked as any saved fight is.

use serde_json::{Map, Value};

use super::command::Change;
use super::record::{Snapshot, Standing, Verdict, fields};
use super::view::{Line, LineKind};
use crate::encounter::Encounter;
use crate::fray::{FighterId, Stage, Status};
use crate::games::Position;
use crate::host::Host;
use crate::position::Moment;
use crate::with_moment;

impl Change {
    fn fighter(&self) -> Option<FighterId> {
        match self {
            Self::Edit { fighter, .. }
            | Self::Place { fighter, .. }
            | Self::Remove { fighter }
            | Self::Hide { fighter }
            | Self::Reveal { fighter }
            | Self::GiveTurn { fighter } => Some(*fighter),
            _ => None,
        }
    }

    /// The new revision of the encounter, if this change makes one.
    pub(super) fn revise(&self, encounter: &Encounter) -> Result<Option<Encounter>, String> {
        let count = encounter.roster().members().len();
        if let Some(id) = self.fighter().filter(|id| id.index() >= count) {
            return Err(format!("there is no fighter {id}"));
        }
        let mut setup = fields(encounter.setup());
        let mut entries =
            setup.get("fighters").and_then(Value::as_array).cloned().unwrap_or_default();
        // Where everyone stands is state by now, and a new map may have a wall where they began.
        entries
            .iter_mut()
            .filter_map(Value::as_object_mut)
            .for_each(|it| _ = it.shift_remove("at"));
        let keeps_room = |keys: &Map<String, Value>| keys.contains_key("room");
        match self {
            Self::Edit { fighter, sheet, .. } if !sheet.is_empty() && !keeps_room(sheet) => {
                entries[fighter.index()]
                    .as_object_mut()
                    .into_iter()
                    .for_each(|it| patch(it, sheet));
            }
            Self::Add { fighters }
                if !fighters.iter().filter_map(Value::as_object).any(keeps_room) =>
            {
                for fighter in fighters {
                    entries.push(named_apart(fighter.clone(), &entries));
                }
            }
            Self::Add { .. } => return Err("`room` is not a fighter's key".to_owned()),
            Self::Terms { keys } => patch(&mut setup, keys),
            _ => return Ok(None),
        }
        setup.insert("fighters".to_owned(), entries.into());
        Encounter::from_setup(encounter.game(), setup.into()).map(Some)
    }

    /// The position after the change, and the lines that tell of it.
    pub(super) fn apply(
        &self,
        snapshot: &mut Snapshot,
        old: &Encounter,
        new: &Encounter,
    ) -> Result<(Position, Vec<Line>), String> {
        let before = snapshot.clone();
        let untouched = with_moment!(old.opening(), it => Snapshot::of(it, Default::default()));
        with_moment!(new.opening(), opening => {
            self.amend(snapshot, &untouched, opening)?;
            let yielding = self.fighter().filter(|_| !matches!(self, Self::GiveTurn { .. }));
            let mut moment = snapshot.restore(opening, yielding)?;
            if let Self::Track { track, now } = *self {
                set_track(&mut moment, track, now);
            }
            let lines = self.tell(&before, &moment);
            Ok((moment.into(), lines))
        })
    }

    fn amend<G: Host>(
        &self,
        snapshot: &mut Snapshot,
        untouched: &Snapshot,
        opening: &Moment<G>,
    ) -> Result<(), String> {
        let status = self.fighter().and_then(|id| Some(snapshot.fighters.get(id.index())?.status));
        let mut set_status = |id: FighterId, status| snapshot.fighters[id.index()].status = status;
        match (self, status) {
            (Self::Remove { fighter }, Some(_)) => set_status(*fighter, Status::Absent),
            (Self::Hide { fighter }, Some(Status::Standing)) => {
                set_status(*fighter, Status::Hidden)
            }
            (Self::Reveal { fighter }, Some(Status::Hidden)) => {
                set_status(*fighter, Status::Standing)
            }
            (Self::GiveTurn { fighter }, Some(Status::Standing))
                if snapshot.stage != Stage::Opening =>
            {
                (snapshot.turn, snapshot.stage) = (*fighter, Stage::TurnStart);
                snapshot.round = snapshot.round.max(1);
            }
            (Self::Edit { fighter, sheet, state }, Some(_)) => {
                let standing = &mut snapshot.fighters[fighter.index()];
                follow_sheet(
                    standing,
                    &untouched.fighters[fighter.index()],
                    opening,
                    *fighter,
                    sheet,
                );
                edit(standing, &*opening.game, *fighter, state)?;
            }
            (Self::Place { fighter, square, from }, Some(_)) => {
                let terrain = opening.fray.board.as_ref().ok_or("this fight has no map")?.terrain();
                let Standing { squares, lying, status, .. } =
                    &mut *snapshot.fighters[fighter.index()];
                let figures = if *status == Status::Down { lying } else { squares };
                match from.map(|from| figures.iter().position(|&at| at == from)) {
                    _ if !terrain.contains(*square) => {
                        return Err(format!("{square} is off the map"));
                    }
                    None => *figures = vec![*square],
                    Some(Some(nth)) => figures[nth] = *square,
                    Some(None) => return Err("it has no figure on that square".to_owned()),
                }
            }
            (Self::Reorder { order }, _) => snapshot.order = [&order[..], &snapshot.order].concat(),
            (Self::End { ending }, _) => snapshot.course.verdict = Verdict::Ended(*ending),
            (Self::GoOn, _) => snapshot.course.verdict = Verdict::GoesOn,
            (Self::Add { .. } | Self::Terms { .. } | Self::Track { .. }, _) => {}
            (Self::Reveal { .. }, _) => return Err("that fighter is not hidden".to_owned()),
            _ if snapshot.stage == Stage::Opening => {
                return Err("the order is still being rolled".to_owned());
            }
            _ => return Err("that fighter is not standing".to_owned()),
        }
        Ok(())
    }

    fn tell<G: Host>(&self, before: &Snapshot, moment: &Moment<G>) -> Vec<Line> {
        let Moment { game, fray, .. } = moment;
        let line = |about: Option<FighterId>, what: String| {
            // Servants yet to be raised are unseen too, and their name would give their caster's.
            let was_unseen = |id: FighterId| {
                let before = before.fighters.get(id.index());
                before.is_some_and(|it| matches!(it.status, Status::Hidden | Status::Absent))
            };
            let hidden =
                |id| fray[id].status == Status::Hidden || (was_unseen(id) && !fray[id].stands());
            let line = Line::plain(LineKind::Gm, "gm", format!("The GM {what}"));
            Line { about: about.into_iter().collect(), secret: about.is_some_and(hidden), ..line }
        };
        let name = self.fighter().map(|id| game.name(fray, id)).unwrap_or_default();
        let what = match self {
            Self::Add { .. } => {
                let added = fray.ids().skip(before.fighters.len());
                let added = added.filter(|&id| fray[id].status != Status::Absent);
                return added
                    .map(|id| line(Some(id), format!("brings in {}", game.name(fray, id))))
                    .collect();
            }
            Self::Edit { fighter, sheet, state } => {
                // A number is held to what the sheet allows, and the log says what it came to.
                let now = fields(game.save(fray, *fighter));
                let state = state.iter().map(|(key, asked)| (key, now.get(key).unwrap_or(asked)));
                format!("changes {name}: {}", listed(sheet.iter().chain(state)))
            }
            Self::Place { fighter, square, .. } => {
                let is_there = fray.board.as_ref().is_some_and(|board| {
                    board.squares(*fighter).contains(square)
                        || board.lying_of(*fighter).any(|at| at == *square)
                });
                format!(
                    "puts {name} {} {square}",
                    if is_there { "at" } else { "as near as can be to" }
                )
            }
            Self::Remove { .. } => format!("removes {name}"),
            Self::Hide { .. } => format!("hides {name}"),
            Self::Reveal { .. } => format!("reveals {name}"),
            Self::GiveTurn { .. } => format!("gives the turn to {name}"),
            Self::Reorder { .. } => "changes the order".to_owned(),
            Self::Terms { keys } => format!("changes {}", listed(keys.iter())),
            Self::Track { now, .. } => format!("sets a challenge's successes to {now}"),
            Self::End { .. } => "ends the fight".to_owned(),
            Self::GoOn => "goes on with the fight".to_owned(),
        };
        vec![line(self.fighter(), what)]
    }
}

fn set_track<G: Host>(moment: &mut Moment<G>, track: usize, now: u8) {
    moment.game.set_track(&mut moment.fray, track, now);
}

/// Whatever the fight has not touched follows the new sheet, so that an unhurt creature which is
/// given more hearts stays unhurt.
fn follow_sheet<G: Host>(
    standing: &mut Standing,
    untouched: &Standing,
    opening: &Moment<G>,
    id: FighterId,
    sheet: &Map<String, Value>,
) {
    for (key, fresh) in fields(opening.game.save(&opening.fray, id)) {
        if standing.own.get(&key) == untouched.own.get(&key) {
            standing.own.insert(key, fresh);
        }
    }
    if sheet.contains_key("side") {
        standing.side = opening.fray[id].side;
    }
}

fn edit<G: Host>(
    standing: &mut Standing,
    game: &G,
    id: FighterId,
    keys: &Map<String, Value>,
) -> Result<(), String> {
    let mut edited = fields(&*standing);
    for (key, value) in keys {
        if !edited.contains_key(key) {
            let known: Vec<_> = edited.keys().map(String::as_str).collect();
            return Err(format!("`{key}` is not one of its keys: {}", known.join(", ")));
        }
        edited.insert(key.clone(), value.clone());
        let misread = |error| format!("`{key}` cannot be {value}: {error}");
        *standing = serde_json::from_value(edited.clone().into()).map_err(misread)?;
        serde_json::from_value::<G::SavedFighter>(standing.own.clone().into()).map_err(misread)?;
    }
    let alive =
        serde_json::from_value(standing.own.clone().into()).is_ok_and(|it| G::has_life(&it));
    standing.status = match standing.status {
        // Only a hero lies on the board to be healed.
        Status::Down if keys.contains_key("status") => game.fallen_status(id),
        status if keys.contains_key("status") => status,
        Status::Down | Status::Dead if alive => Status::Standing,
        Status::Standing | Status::Hidden if !alive => game.fallen_status(id),
        status => status,
    };
    Ok(())
}

/// Tables such as `rules` are patched key by key.
fn patch(fields: &mut Map<String, Value>, keys: &Map<String, Value>) {
    for (key, value) in keys {
        match (fields.get_mut(key), value) {
            (_, Value::Null) => _ = fields.shift_remove(key),
            (Some(Value::Object(inner)), Value::Object(keys)) => patch(inner, keys),
            _ => _ = fields.insert(key.clone(), value.clone()),
        }
    }
}

/// A second Raptor becomes Raptor 2.
fn named_apart(mut entry: Value, others: &[Value]) -> Value {
    let taken = |name: &str| others.iter().any(|other| other["name"] == name);
    if let Some(Value::String(name)) = entry.get_mut("name")
        && taken(name)
    {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end();
        let free = (2..).map(|number| format!("{stem} {number}")).find(|name| !taken(name));
        *name = free.unwrap_or_default();
    }
    entry
}

fn listed<'a>(keys: impl Iterator<Item = (&'a String, &'a Value)>) -> String {
    let one = |(key, value): (&String, &Value)| match value {
        Value::Number(_) | Value::Bool(_) => format!("{key} to {value}"),
        Value::String(text) if text.len() < 40 && !text.contains('\n') => {
            format!("{key} to {text}")
        }
        Value::Object(keys) if key == "rules" => listed(keys.iter()),
        _ => key.clone(),
    };
    keys.map(one).collect::<Vec<_>>().join(", ")
}
