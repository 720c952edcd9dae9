//! From a setup's names and squares to a scenario.

use std::sync::Arc;

use fracas_grid::{Barrier, FighterId, Footprint, Point, Segment, Square, SquareSet, Terrain};

use super::things::MAX_THINGS;
use super::{
    Aim, Arrival, Challenge, Chest, Cost, Door, DoorNow, Fixture, Goal, Lever, Lock, Objective,
    Role, Scenario, Sign, ThingId, Things, Trap, Zone,
};
use crate::diagnostic::Diagnostic;
use crate::setup::{self, Arrives, DoorState, HasEffects, ScenarioSetup, Setup, Side};
use crate::spelling::{clipped, slug, stem, suggest};
use crate::words::{counted, listed};

/// Of walls, windows and doors together.
pub const MAX_SEGMENTS: usize = 20_000;
/// The squares that walls, windows and doors come to, end to end.
pub const MAX_LENGTH: f64 = 200_000.0;
/// The schema holds a file to this.
pub const MAX_DOORS: usize = 250;
const MAX_CHALLENGES: usize = 16;

/// A key of a setup, and the entry of its list or else the fighter that has it.
#[derive(Clone, Copy)]
enum At {
    Entry(&'static str, usize),
    Fighter(&'static str, usize),
}

impl At {
    fn error(self, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
        match self {
            Self::Entry(key, nth) => Diagnostic::error(key, message, help).at(nth),
            Self::Fighter(key, nth) => Diagnostic::error(key, message, help).of(nth),
        }
    }

    fn warning(self, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
        Diagnostic { warning: true, ..self.error(message, help) }
    }
}

impl<S: HasEffects> ScenarioSetup<S> {
    /// A map with its walls, windows and doors on it.
    pub(crate) fn draw_on(&self, terrain: Terrain) -> Result<Terrain, Diagnostic> {
        let lines = [(&self.walls, Barrier::Wall), (&self.windows, Barrier::Window)];
        let lines = lines.into_iter().flat_map(|(lines, barrier)| {
            let pairs = lines.iter().flat_map(|line| line.0.windows(2));
            pairs.map(move |ends| (Segment(ends[0], ends[1]), barrier))
        });
        let doors =
            (0..).zip(&self.doors).map(|(nth, it)| (Segment(it.from, it.to), Barrier::Door(nth)));
        let segments: Vec<_> = lines.chain(doors).collect();
        let length: f64 = segments.iter().map(|it| it.0.length()).sum();
        if segments.len() > MAX_SEGMENTS || length > MAX_LENGTH {
            let message =
                format!("there are {} segments, {length:.0} squares long in all", segments.len());
            return Err(Diagnostic::error("walls", message, "the limits are 20,000 and 200,000"));
        }
        Ok(terrain.with_lines(segments))
    }

    /// The first key that it has of those that need a map.
    fn key_of_a_map(&self) -> Option<&'static str> {
        let counts = [
            ("fog", self.fog.into()),
            ("walls", self.walls.len()),
            ("windows", self.windows.len()),
            ("doors", self.doors.len()),
            ("zones", self.zones.len()),
            ("chests", self.chests.len()),
            ("levers", self.levers.len()),
            ("signs", self.signs.len()),
            ("traps", self.traps.len()),
        ];
        counts.into_iter().find(|it| it.1 > 0).map(|it| it.0)
    }
}

impl Scenario {
    /// There is none for a plain fight, nor if a diagnostic says why. `life` is a fighter's as it starts.
    pub(crate) fn new<Terms: Clone, S: HasEffects>(
        setup: &Setup<Terms, S>,
        terrain: Option<Arc<Terrain>>,
        life: impl Fn(FighterId) -> u32,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let written = &setup.scenario;
        let mut refuse = |key, message: String, help: &str| {
            diagnostics.push(Diagnostic::error(key, message, help));
            None
        };
        if let (Some(key), None) = (written.key_of_a_map(), &terrain) {
            return refuse(key, format!("`{key}` needs a map"), "draw one under `map`");
        }
        if written.challenges.len() > MAX_CHALLENGES {
            let message = format!("there are {} challenges", written.challenges.len());
            return refuse("challenges", message, "the limit is 16");
        }
        let Some(things) = Things::new(setup) else {
            let message = format!("there are more than {MAX_THINGS} different things to carry");
            return refuse("chests", message, "that is the limit for an encounter");
        };
        let listed = || setup.fighters.iter().filter(|it| !it.is_reserved());
        let is_scene = listed().all(|it| it.side == Side::Heroes);
        let has_roles = listed().any(|it| it.role != setup::Role::default());
        if !setup.has_scenario() && things.ids().next().is_none() {
            return None;
        }
        let is_delve = written.fog || listed().any(|it| it.role.unaware);
        let has_places = [
            written.doors.len(),
            written.chests.len(),
            written.levers.len(),
            written.signs.len(),
            written.traps.len(),
        ];
        let has_places =
            has_places != [0; 5] || written.challenges.iter().any(|it| it.at.is_some());
        let guides_tactics =
            is_delve || is_scene || has_roles || has_places || !written.objectives.is_empty();

        let known = diagnostics.len();
        let mut compiler =
            Compiler { setup, terrain: terrain.as_deref(), things: &things, diagnostics };
        let (doors, chests) = (compiler.doors(), compiler.chests());
        let roles: Vec<_> =
            (0..setup.fighters.len()).map(|nth| compiler.role(nth, &life)).collect();
        let objectives = written.objectives.iter().enumerate();
        let objectives: Vec<_> =
            objectives.filter_map(|(nth, it)| compiler.objective(nth, it)).collect();
        let waves = roles
            .iter()
            .map(|it| if let Some(Arrival::Round(round)) = it.arrival { round } else { 0 });
        let last_round = waves.chain(written.objectives.iter().filter_map(|it| it.survive)).max();
        let scenario = Self {
            fog: written.fog,
            guides_tactics,
            explores: guides_tactics && terrain.is_some(),
            is_delve,
            zones: compiler.zones(),
            piles: compiler.piles(),
            levers: compiler.levers(),
            signs: compiler.signs(),
            traps: compiler.traps(),
            challenges: compiler.challenges(),
            doors,
            chests,
            objectives,
            roles,
            things,
            search_stat: S::SEARCH_STAT,
            last_round: last_round.unwrap_or(0),
            terrain,
            terrains: Default::default(),
        };
        diagnostics[known..].iter().all(|it| it.warning).then_some(scenario)
    }
}

struct Compiler<'a, Terms, S: HasEffects> {
    setup: &'a Setup<Terms, S>,
    terrain: Option<&'a Terrain>,
    things: &'a Things,
    diagnostics: &'a mut Vec<Diagnostic>,
}

fn named(name: &str, otherwise: &str) -> String {
    (if name.trim().is_empty() { otherwise } else { name }).to_owned()
}

/// The places in a list of all that have a name.
fn places<'a>(name: &str, names: impl Iterator<Item = &'a String>) -> Vec<u8> {
    let key = slug(name);
    (0..).zip(names).filter(|it| !it.1.is_empty() && slug(it.1) == key).map(|it| it.0).collect()
}

impl<'a, Terms: Clone, S: HasEffects> Compiler<'a, Terms, S> {
    fn refuse<T>(
        &mut self,
        at: At,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        self.diagnostics.push(at.error(message, help));
        None
    }

    fn unknown<T>(&mut self, at: At, what: &str, name: &str, names: &[&String]) -> Option<T> {
        let names: Vec<_> =
            names.iter().map(|it| it.as_str()).filter(|it| !it.is_empty()).collect();
        let help = if names.is_empty() {
            "add one, with that `name`".to_owned()
        } else {
            suggest(name, &names)
        };
        self.refuse(at, format!("no {what} is called `{}`", clipped(name)), help)
    }

    /// The place of the one entry that has a name.
    fn find(&mut self, at: At, what: &str, name: &str, names: Vec<&String>) -> Option<u8> {
        match places(name, names.iter().copied())[..] {
            [only] => Some(only),
            [] => self.unknown(at, what, name, &names),
            _ => self.refuse(at, format!("more than one {what} is called `{name}`"), "rename one"),
        }
    }

    fn zone(&mut self, at: At, name: &str) -> Option<u8> {
        self.find(at, "zone", name, self.setup.scenario.zones.iter().map(|it| &it.name).collect())
    }

    fn challenge(&mut self, at: At, name: &str) -> Option<u8> {
        let names = self.setup.scenario.challenges.iter().map(|it| &it.name);
        self.find(at, "challenge", name, names.collect())
    }

    /// The fighter of that name, or else all who are numbered after it.
    fn called(&self, name: &str, side: Option<Side>) -> Vec<FighterId> {
        let all = |part: fn(&str) -> &str| -> Vec<_> {
            let entries = self.setup.fighters.iter().enumerate();
            let listed = entries
                .filter(|(_, it)| !it.is_reserved() && side.is_none_or(|side| it.side == side));
            listed
                .filter(|it| slug(part(&it.1.name)) == slug(name))
                .map(|it| FighterId::at(it.0))
                .collect()
        };
        Some(all(|name| name)).filter(|it| !it.is_empty()).unwrap_or_else(|| all(stem))
    }

    fn fighters(&mut self, at: At, names: &[String], side: Side) -> Option<Vec<FighterId>> {
        let mut ids = Vec::new();
        for name in names {
            let found = self.called(name, Some(side));
            if found.is_empty() {
                let known =
                    self.setup.fighters.iter().filter(|it| it.side == side && !it.is_reserved());
                let known: Vec<_> = known.map(|it| &it.name).collect();
                return self.unknown(at, &format!("one of the {side}"), name, &known);
            }
            ids.extend(found);
        }
        ids.sort_unstable();
        ids.dedup();
        Some(ids)
    }

    fn on_map(&mut self, at: At, square: Square) -> Option<&'a Terrain> {
        let Some(terrain) = self.terrain else {
            return self.refuse(at, "`at` needs a map", "draw one under `map`, or remove `at`");
        };
        if terrain.contains(square) {
            return Some(terrain);
        }
        let (columns, rows) = (terrain.width - 1, terrain.height - 1);
        let help = format!("columns run from 0 to {columns}, and rows from 0 to {rows}");
        self.refuse(at, format!("{square} is off the map"), help)
    }

    fn beside(&mut self, at: At, square: Square) -> Vec<Square> {
        self.on_map(at, square).map_or_else(Vec::new, |terrain| terrain.beside(square))
    }

    fn fixture(&mut self, at: At, name: String, square: Square) -> Fixture {
        Fixture { name, at: square, used_from: self.beside(at, square) }
    }

    /// A thing that a lock or a challenge takes.
    fn wanted(&mut self, at: At, name: &str) -> Option<ThingId> {
        if !self.setup.things().contains_key(&slug(name)) {
            let message = format!("nobody carries {name}, and it is nowhere to be found");
            self.diagnostics
                .push(at.warning(message, "put it in a chest, or among someone's `items`"));
        }
        self.things.named(name)
    }

    fn lock(&mut self, at: At, setup::Lock { key, challenge }: &setup::Lock) -> Lock {
        Lock {
            key: key.as_ref().and_then(|name| self.wanted(at, name)),
            challenge: challenge.as_ref().and_then(|name| self.challenge(at, name)),
        }
    }

    fn doors(&mut self) -> Vec<Door> {
        let (Some(terrain), mut doors) = (self.terrain, Vec::new()) else { return Vec::new() };
        for (nth, door) in (0..).zip(&self.setup.scenario.doors) {
            let (at, segment) = (At::Entry("doors", nth.into()), Segment(door.from, door.to));
            let is_off =
                |it: &Point| it.x() > terrain.width.into() || it.y() > terrain.height.into();
            if [door.from, door.to].iter().any(is_off) {
                let help = format!("the map is {} by {} squares", terrain.width, terrain.height);
                self.refuse::<()>(at, "this door is off the map", help);
                continue;
            }
            if !terrain.is_doorway(nth) {
                let help = "a step goes from one square's centre to the next, so leave a gap in the wall that one passes through";
                self.diagnostics.push(at.warning("nobody can pass through this door", help));
            }
            let unstated = if door.lock == setup::Lock::default() {
                DoorState::Closed
            } else {
                DoorState::Locked
            };
            let state = door.state.unwrap_or(unstated);
            doors.push(Door {
                name: named(&door.name, "the door"),
                segment,
                used_from: terrain.beside_door(nth, segment),
                lock: self.lock(at, &door.lock),
                start: DoorNow { state, secret: door.secret && state != DoorState::Open },
            });
        }
        doors
    }

    fn zones(&mut self) -> Vec<Zone> {
        let written = &self.setup.scenario.zones;
        let zone = |(nth, it): (usize, &setup::Zone)| {
            let terrain = it
                .squares
                .iter()
                .try_fold(self.terrain?, |_, &at| self.on_map(At::Entry("zones", nth), at))?;
            let set = SquareSet::of(terrain, it.squares.iter().copied());
            Some(Zone {
                name: it.name.clone(),
                squares: set.iter().collect(),
                words: set.as_ref().to_vec(),
            })
        };
        written.iter().enumerate().filter_map(zone).collect()
    }

    fn chests(&mut self) -> Vec<Chest> {
        let written = &self.setup.scenario.chests;
        let chest = |(nth, it): (usize, &setup::Chest<S>)| Chest {
            fixture: self.fixture(At::Entry("chests", nth), named(&it.name, "the chest"), it.at),
            lock: self.lock(At::Entry("chests", nth), &it.lock),
            holds: self.things.on(&it.holds),
        };
        written.iter().enumerate().map(chest).collect()
    }

    fn piles(&mut self) -> Vec<(Square, ThingId, u16)> {
        let mut lying = Vec::new();
        for (nth, pile) in self.setup.scenario.piles.iter().enumerate() {
            let (at, things) = (At::Entry("piles", nth), self.things.on(&pile.holds));
            match pile.at {
                Some(square) => _ = self.on_map(at, square),
                None if self.terrain.is_none() || things.is_empty() => {}
                None => {
                    _ = self.refuse::<()>(
                        at,
                        "on a map, a pile needs a square",
                        "add `at = [column, row]`",
                    )
                }
            }
            lying.extend(
                things
                    .into_iter()
                    .map(|(thing, quantity)| (pile.at.unwrap_or_default(), thing, quantity)),
            );
        }
        lying
    }

    fn levers(&mut self) -> Vec<Lever> {
        let names: Vec<_> = self.setup.scenario.doors.iter().map(|it| &it.name).collect();
        let written = &self.setup.scenario.levers;
        let lever = |(nth, it): (usize, &setup::Lever)| {
            let at = At::Entry("levers", nth);
            let called = |name: &String| {
                let doors = Some(places(name, names.iter().copied())).filter(|it| !it.is_empty());
                doors.or_else(|| self.unknown(at, "door", name, &names))
            };
            let mut doors: Vec<_> = it.doors.iter().filter_map(called).flatten().collect();
            doors.sort_unstable();
            doors.dedup();
            Lever { fixture: self.fixture(at, named(&it.name, "the lever"), it.at), doors }
        };
        written.iter().enumerate().map(lever).collect()
    }

    fn signs(&mut self) -> Vec<Sign> {
        let written = &self.setup.scenario.signs;
        let sign = |(nth, it): (usize, &setup::Sign)| Sign {
            fixture: self.fixture(At::Entry("signs", nth), named(&it.name, "the sign"), it.at),
            text: it.text.clone(),
        };
        written.iter().enumerate().map(sign).collect()
    }

    fn traps(&mut self) -> Vec<Trap> {
        let written = &self.setup.scenario.traps;
        let trap = |(nth, it): (usize, &setup::Trap<S>)| {
            let covers = Footprint { at: it.at, size: it.size.unwrap_or(1) };
            covers
                .squares()
                .try_for_each(|at| self.on_map(At::Entry("traps", nth), at).map(drop))?;
            Some(Trap { name: named(&it.name, "a trap"), covers })
        };
        written.iter().enumerate().filter_map(trap).collect()
    }

    fn challenges(&mut self) -> Vec<Challenge> {
        let written = &self.setup.scenario.challenges;
        let challenge = |(nth, it): (usize, &setup::Challenge<S>)| {
            let at = At::Entry("challenges", nth);
            let used_from = it.at.map(|square| self.beside(at, square));
            let cost = |it: &setup::Cost<S>| Cost {
                life: it.life,
                item: it.item.as_ref().and_then(|name| self.wanted(at, name)),
                on_failure: it.on_failure,
            };
            Challenge {
                name: it.name.clone(),
                stat: S::stat_of(&it.check),
                goal: Goal { successes: it.successes, attempts: it.attempts },
                cost: it.cost.clone(),
                takes: it.takes.iter().map(cost).collect(),
                at: it.at,
                used_from,
            }
        };
        written.iter().enumerate().map(challenge).collect()
    }

    fn role(&mut self, nth: usize, life: impl Fn(FighterId) -> u32) -> Role {
        let entry = &self.setup.fighters[nth];
        let setup::Role { arrives, guards, unaware } = &entry.role;
        let arrival = arrives.as_ref().and_then(|it| match it {
            &Arrives::Round(round) => Some(Arrival::Round(round)),
            Arrives::Upon(name) => self.arrival(nth, name),
        });
        Role {
            side: entry.side,
            arrival,
            guards: guards.as_ref().and_then(|name| self.zone(At::Fighter("guards", nth), name)),
            unaware: *unaware,
            is_counted_on: !entry.is_reserved()
                && arrival.is_none_or(|it| matches!(it, Arrival::Round(_))),
            life: life(FighterId::at(nth)),
        }
    }

    fn arrival(&mut self, nth: usize, name: &str) -> Option<Arrival> {
        let (at, written) = (At::Fighter("arrives", nth), &self.setup.scenario);
        let (doors, zones) =
            (written.doors.iter().map(|it| &it.name), written.zones.iter().map(|it| &it.name));
        let found = places(name, doors.clone()).into_iter().map(Arrival::Door);
        let found = found.chain(places(name, zones.clone()).into_iter().map(Arrival::Zone));
        let others = self.called(name, None).into_iter().filter(|id| id.index() != nth);
        match found.chain(others.map(Arrival::Fall)).collect::<Vec<_>>()[..] {
            [only] => Some(only),
            // A number in quotes is a number, here as anywhere.
            [] if let Ok(round @ 1..=1000) = name.trim().parse() => Some(Arrival::Round(round)),
            [] => {
                let others = self.setup.fighters.iter().enumerate().filter(|it| it.0 != nth);
                let fighters = others.map(|it| &it.1.name);
                let names: Vec<_> = doors.chain(zones).chain(fighters).collect();
                self.unknown(at, "door, zone or other fighter", name, &names)
            }
            _ => {
                let message = format!("more than one door, zone or fighter is called `{name}`");
                self.refuse(at, message, "name just one")
            }
        }
    }

    fn objective(&mut self, nth: usize, written: &setup::Objective) -> Option<Objective> {
        let (at, &setup::Objective { side, survive, rounds, .. }) =
            (At::Entry("objectives", nth), written);
        let setup::Objective { defeat, reach, who, hold, complete, .. } = written;
        if !who.is_empty() && reach.is_none() {
            return self.refuse(at, "`who` goes only with `reach`", "remove it");
        }
        if rounds.is_some() && hold.is_none() {
            return self.refuse(
                at,
                "`rounds` goes only with `hold`",
                "remove it; `survive` takes its rounds itself",
            );
        }
        let (aim, text) = match (&defeat[..], survive, reach, hold, complete) {
            ([_, ..], None, None, None, None) => (
                Aim::Defeat(self.fighters(at, defeat, side.other())?),
                format!("Defeat {}", listed(defeat)),
            ),
            ([], Some(rounds), None, None, None) => {
                (Aim::Survive(rounds), format!("Survive {}", counted(rounds, "round")))
            }
            ([], None, Some(name), None, None) => {
                let text = if who.is_empty() {
                    format!("Reach {name}")
                } else {
                    format!("Get {} to {name}", listed(who))
                };
                (
                    Aim::Reach { zone: self.zone(at, name)?, who: self.fighters(at, who, side)? },
                    text,
                )
            }
            ([], None, None, Some(name), None) => {
                let rounds = rounds.or_else(|| {
                    self.refuse(at, "`hold` needs `rounds`", "add `rounds = 3`, say")
                })?;
                let text = format!("Hold {name} for {}", counted(rounds, "round"));
                (Aim::Hold { zone: self.zone(at, name)?, rounds }, text)
            }
            ([], None, None, None, Some(name)) => {
                (Aim::Complete(self.challenge(at, name)?), format!("Complete “{name}”"))
            }
            _ => {
                let help = "give it one of `defeat`, `survive`, `reach`, `hold` and `complete`";
                return self.refuse(at, "an objective is one thing to do", help);
            }
        };
        Some(Objective { side, aim, text })
    }
}
