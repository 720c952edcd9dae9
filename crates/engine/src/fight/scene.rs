//! Filling in the view of a scenario.

use fracas_grid::{Barrier, Point, Segment, Square, SquareSet, Terrain};

use super::Audience;
use super::fog::{Known, fogged};
use crate::game::Situation;
use crate::save::Playable;
use crate::scenario::{Aim, Fixture, Lock, TrapState};
use crate::view::{DoorView, Gauge, ObjectKind, ObjectView, ObjectiveView, Scene, ZoneView};
use crate::words::{capitalized, listed};

/// A scenario as one audience finds it.
pub(super) struct Viewer<'a, G: Playable> {
    situation: Situation<'a, G>,
    is_gm: bool,
    /// Unless it knows them all.
    known: Option<SquareSet<'a>>,
}

impl<'a, G: Playable> Viewer<'a, G> {
    pub(super) fn new(situation: Situation<'a, G>, known: &Known, audience: Audience) -> Self {
        let is_gm = audience == Audience::Gm;
        let known =
            fogged(situation.state).filter(|_| !is_gm).map(|board| known.on(board.terrain()));
        Self { situation, is_gm, known }
    }

    fn knows(&self, at: Square) -> bool {
        self.known.as_ref().is_none_or(|known| known.contains(at))
    }

    fn known_of(&self, squares: &[Square]) -> Vec<Square> {
        squares.iter().copied().filter(|&at| self.knows(at)).collect()
    }

    fn note(&self, text: impl FnOnce() -> String) -> String {
        if self.is_gm { text() } else { String::new() }
    }

    pub(super) fn rows(&self, terrain: &Terrain) -> Vec<String> {
        let mark = |y, (x, mark)| if self.knows(Square::new(x, y)) { mark } else { '?' };
        (0..)
            .zip(terrain.rows())
            .map(|(y, row)| (0..).zip(row.chars()).map(|it| mark(y, it)).collect())
            .collect()
    }

    /// The challenges that it knows of.
    pub(super) fn tracks(&self) -> Vec<Gauge> {
        let Situation { progress, rules, .. } = self.situation;
        let is_known =
            |place: Option<&[Square]>| place.is_none_or(|it| it.iter().any(|&at| self.knows(at)));
        let all = (0..).zip(&rules.challenges).zip(&progress.challenges);
        let known = all.filter(|&((nth, it), _)| {
            self.is_gm
                || it.at.map_or_else(
                    || self.situation.places_for(nth).any(is_known),
                    |at| self.knows(at),
                )
        });
        known
            .map(|((_, it), so_far)| Gauge::new(&it.name, so_far.successes, it.goal.successes))
            .collect()
    }

    pub(super) fn scene(&self, known: &Known, is_over: bool) -> Scene {
        let Situation { game, state, progress, rules } = self.situation;
        let is_wall = |barrier| match barrier {
            Barrier::Wall => true,
            Barrier::Window => false,
            Barrier::Door(nth) => !self.is_gm && progress.doors[usize::from(nth)].secret,
        };
        let fog = fogged(state).map(|board| {
            let (terrain, sets) = (
                board.terrain(),
                (known.on(board.terrain()), known.in_sight(board.terrain(), state)),
            );
            let mark = |at| {
                ['?', '-', '.'][usize::from(sets.0.contains(at)) + usize::from(sets.1.contains(at))]
            };
            (0..terrain.height)
                .map(|y| (0..terrain.width).map(|x| mark(Square::new(x, y))).collect())
                .collect()
        });
        let decider = state.decider().filter(|_| is_over);
        Scene {
            walls: self.lines(is_wall),
            windows: self.lines(|barrier| barrier == Barrier::Window),
            doors: self.doors(),
            objects: self.objects(),
            zones: self.zones(),
            objectives: (0..rules.objectives.len()).map(|nth| self.objective(nth)).collect(),
            fog,
            decided_by: decider.map(|it| rules.decided_by(it, |id| game.name(state, id))),
        }
    }

    /// They are joined, or a secret door would show as a seam.
    fn lines(&self, is_wanted: impl Fn(Barrier) -> bool) -> Vec<[Point; 2]> {
        let all = self.situation.state.board.iter().flat_map(|board| board.terrain().lines());
        let wanted = all.filter(|it| is_wanted(it.1)).map(|it| it.0);
        let joined = match &self.known {
            Some(known) => Segment::joined(wanted.flat_map(|it| it.parts_on(known))),
            None => Segment::joined(wanted),
        };
        joined.into_iter().map(|Segment(from, to)| [from, to]).collect()
    }

    fn lock(&self, Lock { key, challenge }: Lock) -> String {
        let rules = self.situation.rules;
        let key = key.map(|it| format!("Key: {}.", rules.things.get(it).name));
        let challenge = challenge.map(|it| format!("Challenge: {}.", rules.challenge_name(it)));
        Vec::from_iter(key.into_iter().chain(challenge)).join(" ")
    }

    fn doors(&self) -> Vec<DoorView> {
        let Situation { progress, rules, .. } = self.situation;
        let doors =
            rules.doors.iter().zip(&progress.doors).enumerate().map(|(id, (door, now))| DoorView {
                id,
                name: capitalized(&door.name),
                from: door.segment.0,
                to: door.segment.1,
                state: now.state,
                secret: now.secret,
                used_from: self.known_of(&door.used_from),
                note: self.note(|| self.lock(door.lock)),
            });
        doors
            .filter(|it| {
                self.is_gm || (!it.secret && (self.known.is_none() || !it.used_from.is_empty()))
            })
            .collect()
    }

    fn objects(&self) -> Vec<ObjectView> {
        let Situation { game, state, progress, rules } = self.situation;
        let object = |kind, id, name: &str, at, used_from: &[Square]| ObjectView {
            kind,
            id,
            name: capitalized(name),
            at,
            size: 1,
            used: false,
            trap: None,
            used_from: self.known_of(used_from),
            note: String::new(),
        };
        let fixture =
            |kind, id, it: &Fixture| object(kind, id, &it.name, Some(it.at), &it.used_from);
        let things = |held: &mut dyn Iterator<Item = (_, u16)>| {
            listed(&Vec::from_iter(
                held.map(|(thing, quantity)| rules.things.words(thing, quantity)),
            ))
        };
        let chests = rules.chests.iter().enumerate().map(|(id, it)| ObjectView {
            used: progress.opened[id],
            note: self.note(|| {
                let holds = Some(things(&mut it.holds.iter().copied()))
                    .filter(|it| !it.is_empty() && !progress.opened[id]);
                let holds = holds.map_or("Empty.".to_owned(), |it| format!("Holds {it}."));
                format!("{holds} {}", self.lock(it.lock)).trim_end().to_owned()
            }),
            ..fixture(ObjectKind::Chest, id, &it.fixture)
        });
        let levers = rules.levers.iter().enumerate().map(|(id, it)| ObjectView {
            used: progress.pulled[id],
            note: self.note(|| {
                let doors = it.doors.iter().map(|&nth| rules.doors[usize::from(nth)].name.clone());
                Some(listed(&Vec::from_iter(doors)))
                    .filter(|it| !it.is_empty())
                    .map_or_else(String::new, |it| format!("Works {it}."))
            }),
            ..fixture(ObjectKind::Lever, id, &it.fixture)
        });
        let signs = rules.signs.iter().enumerate().map(|(id, it)| ObjectView {
            note: self.note(|| it.text.clone()),
            ..fixture(ObjectKind::Sign, id, &it.fixture)
        });
        let traps = rules.traps.iter().zip(&progress.traps).enumerate();
        let traps = traps.filter(|it| self.is_gm || *it.1.1 != TrapState::Hidden).map(
            |(id, (it, &now))| ObjectView {
                size: it.covers.size,
                used: now == TrapState::Sprung,
                trap: Some(now),
                note: self.note(|| game.effects().source(game.effects().traps[id]).words.clone()),
                ..object(ObjectKind::Trap, id, &it.name, Some(it.covers.at), &[])
            },
        );
        let challenges =
            rules.challenges.iter().enumerate().filter(|it| it.1.at.is_some()).map(|(id, it)| {
                ObjectView {
                    used: progress.verdict(id as u8).is_some(),
                    note: self.note(|| it.cost.clone()),
                    ..object(
                        ObjectKind::Challenge,
                        id,
                        &it.name,
                        it.at,
                        it.used_from.as_deref().unwrap_or_default(),
                    )
                }
            });
        let lying: Vec<_> = progress.lying().filter(|it| self.knows(it.0)).collect();
        let piles = lying.chunk_by(|a, b| a.0 == b.0).enumerate().map(|(id, pile)| {
            let (at, name) = (pile[0].0, things(&mut pile.iter().map(|it| (it.1, it.2))));
            let beside = state.board.as_ref().map(|board| board.terrain().beside(at));
            object(
                ObjectKind::Pile,
                id,
                &name,
                beside.as_ref().map(|_| at),
                beside.as_deref().unwrap_or_default(),
            )
        });
        let all = chests.chain(levers).chain(signs).chain(traps).chain(challenges).chain(piles);
        all.filter(|it| it.at.is_none_or(|at| self.knows(at))).collect()
    }

    fn zones(&self) -> Vec<ZoneView> {
        let rules = self.situation.rules;
        let is_named = |nth| {
            rules.objectives.iter().any(|it| matches!(it.aim, Aim::Reach { zone, .. } | Aim::Hold { zone, .. } if zone == nth))
        };
        let shown = (0..).zip(&rules.zones).filter(|it| self.is_gm || is_named(it.0));
        let zones = shown
            .map(|(_, it)| ZoneView { name: it.name.clone(), squares: self.known_of(&it.squares) });
        zones.filter(|it| !it.squares.is_empty()).collect()
    }

    fn objective(&self, nth: usize) -> ObjectiveView {
        let Situation { state, rules, .. } = self.situation;
        let (objective, [now, needed]) = (&rules.objectives[nth], state.advance_of(nth));
        let label = match objective.aim {
            Aim::Defeat(_) => "defeated",
            Aim::Survive(_) | Aim::Hold { .. } => "rounds",
            Aim::Reach { .. } => "there",
            Aim::Complete(_) => "successes",
        };
        let (side, text) = (objective.side, objective.text.clone());
        ObjectiveView {
            side,
            text,
            progress: Gauge::new(label, now, needed),
            met: state.is_met(nth),
        }
    }
}
