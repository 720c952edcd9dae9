//! The GM's edits by key. The library's [`Change`] gives them as JSON, so this is the one place
//! where a setup or a state is taken apart into JSON, patched, and typed again.

use fracas_grid::FighterId;
use serde::Serialize;
use serde_json::{Map, Value};

use super::command::Change;
use super::snapshot::FighterSnapshot;
use super::{Fight, naming};
use crate::control::{self, Control};
use crate::encounter::{Encounter, RESERVED_KEY};
use crate::position::Position;
use crate::save::Playable;
use crate::state::Status;

/// The keys that [`Change::Edit`] can set of a fighter's state, with their values.
pub type StateKeys = Map<String, Value>;

impl<G: Playable> Fight<G> {
    pub fn state_of(&self, fighter: FighterId) -> Option<StateKeys> {
        let mut state = fields(self.snapshot.fighters.get(fighter.index())?);
        state.retain(|key, _| key != "squares" && key != "lying");
        Some(state)
    }

    /// The keys of a fighter's state whose values do not say how to edit them.
    pub fn controls(&self) -> Vec<(&'static str, Control)> {
        [control::COMMON, G::CONTROLS].concat()
    }
}

impl Change {
    /// The new revision of the encounter, if this change makes one.
    pub(super) fn revise<G: Playable>(
        &self,
        encounter: &Encounter<G>,
    ) -> Result<Option<Encounter<G>>, String> {
        let count = encounter.setup().fighters.len();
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
        let keeps_room = |keys: &Map<String, Value>| keys.contains_key(RESERVED_KEY);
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
            Self::Add { .. } => return Err(format!("`{RESERVED_KEY}` is not a fighter's key")),
            Self::Terms { keys } => patch(&mut setup, keys),
            Self::Edit { .. }
            | Self::Place { .. }
            | Self::Remove { .. }
            | Self::Hide { .. }
            | Self::Reveal { .. }
            | Self::Reorder { .. }
            | Self::GiveTurn { .. }
            | Self::Track { .. }
            | Self::End { .. }
            | Self::GoOn => return Ok(None),
        }
        setup.insert("fighters".to_owned(), entries.into());
        Encounter::checked(setup, encounter.check()).map(Some)
    }
}

pub(super) fn fields(value: impl Serialize) -> Map<String, Value> {
    let Ok(Value::Object(fields)) = serde_json::to_value(value) else { return Map::new() };
    fields
}

/// Whatever the fight has not touched follows the new sheet, so that an unhurt creature which is
/// given more hearts stays unhurt.
pub(super) fn follow_sheet<G: Playable>(
    saved: &mut FighterSnapshot<G::SavedFighter>,
    old: &Position<G>,
    new: &Position<G>,
    id: FighterId,
    sheet: &Map<String, Value>,
) -> Result<(), String> {
    let [untouched, fresh] =
        [old, new].map(|opening| fields(opening.game.save(&opening.state, id)));
    let mut own = fields(&saved.own);
    for (key, fresh) in fresh {
        if own.get(&key) == untouched.get(&key) {
            own.insert(key, fresh);
        }
    }
    saved.own = serde_json::from_value(own.into()).map_err(|error| error.to_string())?;
    if sheet.contains_key("side") {
        saved.side = new.state[id].side;
    }
    Ok(())
}

pub(super) fn edit_state<G: Playable>(
    saved: &mut FighterSnapshot<G::SavedFighter>,
    game: &G,
    id: FighterId,
    keys: &Map<String, Value>,
) -> Result<(), String> {
    let mut edited = fields(&*saved);
    for (key, value) in keys {
        if !edited.contains_key(key) {
            let known: Vec<_> = edited.keys().map(String::as_str).collect();
            return Err(format!("`{key}` is not one of its keys: {}", known.join(", ")));
        }
        edited.insert(key.clone(), value.clone());
        let misread = |error| format!("`{key}` cannot be {value}: {error}");
        *saved = serde_json::from_value(edited.clone().into()).map_err(misread)?;
    }
    let (status, alive) = (saved.status, G::has_life(&saved.own));
    let falls = match keys.contains_key("status") {
        // Only a hero lies on the board to be healed.
        true => status == Status::Down,
        false => status.is_present() && !alive,
    };
    if falls {
        saved.status = game.fallen_status(id);
    } else if status.has_fallen() && alive && !keys.contains_key("status") {
        saved.status = Status::Standing;
    }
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

fn named_apart(mut entry: Value, others: &[Value]) -> Value {
    let taken = |name: &str| others.iter().any(|other| other["name"] == name);
    if let Some(Value::String(name)) = entry.get_mut("name") {
        *name = naming::apart(name, taken);
    }
    entry
}

pub(super) fn listed<'a>(keys: impl Iterator<Item = (&'a String, &'a Value)>) -> String {
    let one = |(key, value): (&String, &Value)| match value {
        Value::Number(_) | Value::Bool(_) => format!("{key} to {value}"),
        Value::String(text) if text.len() < 40 && !text.contains('\n') => {
            format!("{key} to {text}")
        }
        Value::Object(keys) if key == "rules" => listed(keys.iter()),
        Value::Null | Value::String(_) | Value::Array(_) | Value::Object(_) => key.clone(),
    };
    keys.map(one).collect::<Vec<_>>().join(", ")
}
