//! The GM's edits by key. The library's [`Change`] gives them as JSON, so this is the one place
//! where a setup or a state is taken apart into JSON, patched, and typed again.

use fracas_grid::FighterId;
use serde::Serialize;
use serde_json::{Map, Value};

use super::command::Change;
use super::snapshot::FighterSnapshot;
use super::{Fight, naming};
use crate::carry;
use crate::control::{self, Control};
use crate::effects::SavedEffects;
use crate::encounter::Encounter;
use crate::save::Playable;
use crate::setup::{Condition, RESERVED_KEYS, Role};
use crate::spelling::LONGEST_NAME;
use crate::state::Status;
use crate::words::spoken;

/// The keys that [`Change::Edit`] can set of a fighter's state, with their values.
pub type StateKeys = Map<String, Value>;

impl<G: Playable> Fight<G> {
    pub fn state_of(&self, fighter: FighterId) -> Option<StateKeys> {
        let mut state = fields(self.snapshot.fighters.get(fighter.index())?);
        state.retain(|key, _| {
            key != "squares" && key != "lying" && !SavedEffects::KEYS.contains(&key.as_str())
        });
        Some(state)
    }

    /// The keys of a fighter's state whose values do not say how to edit them.
    pub fn controls(&self) -> Vec<(&'static str, Control)> {
        let mut controls = [control::COMMON, G::CONTROLS].concat();
        if self.position.state.scenario().is_some_and(|it| it.explores) {
            controls[0].1 = control::STATUS_IN_A_SCENARIO;
        }
        controls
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
        let mut setup = fields(self.with_new_name(encounter)?.setup());
        let mut entries =
            setup.get("fighters").and_then(Value::as_array).cloned().unwrap_or_default();
        // Where everyone stands is state by now, and a new map may have a wall where they began.
        entries
            .iter_mut()
            .filter_map(Value::as_object_mut)
            .for_each(|it| _ = it.shift_remove("at"));
        let refuse_reserved = |keys: &Map<String, Value>| match RESERVED_KEYS
            .iter()
            .any(|&it| keys.contains_key(it))
        {
            true => Err(format!("`{}` are not a fighter's keys", RESERVED_KEYS.join("` and `"))),
            false => Ok(()),
        };
        match self {
            Self::Edit { fighter, sheet, .. } if !sheet.is_empty() => {
                refuse_reserved(sheet)?;
                entries[fighter.index()]
                    .as_object_mut()
                    .into_iter()
                    .for_each(|it| patch(it, sheet));
            }
            Self::Add { fighters } => {
                fighters.iter().filter_map(Value::as_object).try_for_each(refuse_reserved)?;
                for fighter in fighters {
                    entries.push(named_apart(fighter.clone(), &entries));
                }
            }
            Self::Condition { condition, severity: 1.., .. }
                if encounter
                    .game()
                    .effects()
                    .condition_named(condition_name(condition)?)
                    .is_none() =>
            {
                let label = || {
                    fields(Condition::<G::Sheet>::label(
                        condition.as_str().unwrap_or_default().trim(),
                    ))
                    .into()
                };
                let mut known = entries_of(setup.get("conditions")).to_vec();
                known.push(if condition.is_string() { label() } else { condition.clone() });
                setup.insert("conditions".to_owned(), known.into());
            }
            Self::Terms { keys } => patch(&mut setup, keys),
            Self::Edit { .. }
            | Self::Condition { .. }
            | Self::Place { .. }
            | Self::Remove { .. }
            | Self::Hide { .. }
            | Self::Reveal { .. }
            | Self::Reorder { .. }
            | Self::GiveTurn { .. }
            | Self::Track { .. }
            | Self::Door { .. }
            | Self::Trap { .. }
            | Self::Fog { .. }
            | Self::End { .. }
            | Self::GoOn => return Ok(None),
        }
        setup.insert("fighters".to_owned(), entries.into());
        Encounter::checked(setup, encounter.check()).map(Some)
    }

    /// A name is changed first, so that a mob keeps its commander.
    fn with_new_name<G: Playable>(&self, encounter: &Encounter<G>) -> Result<Encounter<G>, String> {
        let mut names: Vec<_> =
            encounter.setup().fighters.iter().map(|it| it.name.clone()).collect();
        if let Self::Edit { fighter, sheet, .. } = self
            && let Some(Value::String(name)) = sheet.get("name")
        {
            names[fighter.index()].clone_from(name);
        }
        naming::renamed(encounter, &names)
    }
}

/// The name of the condition that a [`Change::Condition`] gives.
pub(super) fn condition_name(condition: &Value) -> Result<&str, String> {
    let name = condition.get("name").unwrap_or(condition).as_str().map(str::trim);
    let name = name.filter(|it| (1..=LONGEST_NAME).contains(&it.chars().count()));
    name.ok_or_else(|| format!("a condition needs a name, of up to {LONGEST_NAME} characters"))
}

pub(super) fn fields(value: impl Serialize) -> Map<String, Value> {
    let Ok(Value::Object(fields)) = serde_json::to_value(value) else { return Map::new() };
    fields
}

/// An entry's keys, but for those that one fight gives it.
pub(super) fn unplaced(entry: impl Serialize) -> Map<String, Value> {
    let mut keys = fields(entry);
    let placing = [&["side", "at", "hidden", naming::COMMANDER][..], &Role::KEYS].concat();
    keys.retain(|key, _| !placing.contains(&key.as_str()));
    keys
}

/// Whatever the fight has not touched follows the new sheet, so that an unhurt creature which is
/// given more hearts stays unhurt. What goes by a place in a list follows its entry there.
pub(super) fn follow_sheet<G: Playable>(
    saved: &mut FighterSnapshot<G::SavedFighter>,
    [old, new]: [&Encounter<G>; 2],
    id: FighterId,
    sheet: &Map<String, Value>,
) -> Result<(), String> {
    let [untouched, fresh] = [old, new].map(|it| fields(it.game().save(&it.opening().state, id)));
    let [was, is] = [old, new].map(|it| fields(&it.setup().fighters[id.index()]));
    let mut own = fields(&saved.own);
    for (key, fresh) in fresh {
        let (now, untouched) = (own.get(&key), untouched.get(&key));
        let control = G::CONTROLS.iter().find(|(controlled, _)| *controlled == key);
        let followed = match (now.zip(untouched), control) {
            _ if now == untouched => fresh,
            (Some((now, untouched)), Some(&(_, Control::Counts { list }))) => {
                let count = |(at, fresh): (usize, &Value)| {
                    let Some(at) = same_entry(is.get(list), at, was.get(list)) else {
                        return fresh.clone();
                    };
                    let counts = [&now[at], &untouched[at], fresh].map(Value::as_u64);
                    recounted(counts.map(Option::unwrap_or_default)).into()
                };
                entries_of(Some(&fresh)).iter().enumerate().map(count).collect()
            }
            (Some((now, _)), Some(&(_, Control::Entry { list }))) => {
                let at = now.as_u64().unwrap_or_default() as usize;
                same_entry(was.get(list), at, is.get(list)).unwrap_or_default().into()
            }
            _ => continue,
        };
        own.insert(key, followed);
    }
    saved.own = serde_json::from_value(own.into()).map_err(|error| error.to_string())?;
    let [had, has] = [old, new].map(|it| &it.setup().fighters[id.index()].conditions);
    saved.effects.follow(had, has);
    if sheet.contains_key("side") {
        saved.side = new.opening().state[id].side;
    }
    Ok(())
}

/// More on the sheet is a gift, and fewer is a limit.
fn recounted([now, untouched, fresh]: [u64; 3]) -> u64 {
    if fresh >= untouched { now + fresh - untouched } else { now.min(fresh) }
}

fn entries_of(list: Option<&Value>) -> &[Value] {
    list.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

fn name_of(entry: &Value) -> &str {
    entry["name"].as_str().unwrap_or_default()
}

/// Where an entry of a list is in another version of that list, which may have renamed it.
fn same_entry(list: Option<&Value>, at: usize, other: Option<&Value>) -> Option<usize> {
    let (list, other) = (entries_of(list), entries_of(other));
    let unnamed = |list: &[Value]| {
        let mut entry = list.get(at)?.as_object()?.clone();
        entry.shift_remove("name");
        Some(entry)
    };
    let is_renamed = || list.len() == other.len() && unnamed(list) == unnamed(other);
    carry::counterpart(list, at, other, name_of).or_else(|| is_renamed().then_some(at))
}

/// The names in every list of a sheet.
pub(super) fn names_in(sheet: impl Serialize) -> Vec<String> {
    let sheet = fields(sheet);
    let names = sheet.values().flat_map(|list| entries_of(Some(list))).map(name_of);
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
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
        let misread = |error| crate::reworded(format!("`{key}`: {error}"));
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

/// Each of an encounter's own keys that differs, in words.
pub(super) fn changed_terms(old: impl Serialize, new: impl Serialize) -> Vec<String> {
    let [old, new] = [fields(old), fields(new)].map(|mut setup| {
        setup.shift_remove("fighters");
        let rules = setup.shift_remove("rules");
        setup.extend(fields(rules));
        setup
    });
    let keys = new.keys().chain(old.keys().filter(|key| !new.contains_key(*key)));
    let one = |key: &String| match (spoken(key), new.get(key).unwrap_or(&Value::Null)) {
        (key, Value::Number(number)) => format!("{key} to {number}"),
        (key, &Value::Bool(on)) => format!("{key} to {}", if on { "on" } else { "off" }),
        (key, Value::String(choice)) if !["name", "description", "map"].contains(&&*key) => {
            format!("{key} to {}", spoken(choice))
        }
        (key, Value::Null | Value::String(_) | Value::Array(_) | Value::Object(_)) => {
            format!("the {key}")
        }
    };
    keys.filter(|key| old.get(*key) != new.get(*key)).map(one).collect()
}
