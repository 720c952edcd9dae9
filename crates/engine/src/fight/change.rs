//! `gm`: the GM's changes. Each edits the setup or the snapshot, and the result is then checked as
//! any saved fight is.

use std::collections::BTreeSet;

use fracas_grid::FighterId;

use super::command::{Change, Command, Refused};
use super::edit::{changed_terms, condition_name, edit_state, follow_sheet};
use super::edit_words::Differences;
use super::record::Record;
use super::snapshot::{EndingRule, FighterSnapshot, Progress, Snapshot, SnapshotOf};
use super::{Audience, Fight, Next, fog, run, secrets};
use crate::encounter::Encounter;
use crate::game::{EffectRules, ScenarioStep, Silent};
use crate::position::Position;
use crate::save::Playable;
use crate::scenario::DoorNow;
use crate::setup::{DoorState, Fades, MAX_SEVERITY, Side};
use crate::state::{Stage, State, Status};
use crate::view::{Line, LineKind};

impl<G: Playable> Fight<G> {
    /// A change calls off the action in progress, unless that would give a secret away.
    pub(super) fn overrule(&mut self, change: Change) -> Result<(), Refused> {
        let mut next = self.changed(&change).map_err(Refused)?;
        let (is_secret, command) = (self.is_secret(&change, &next), Some(Command::Gm(change)));
        if !is_secret {
            next.lines.splice(..0, self.calling_off());
            return self.play_on(next, command, false, None);
        }
        next.progress.saved_answers.clone_from(&self.progress.saved_answers);
        let paused = run::pause(&mut next.position, &next.progress);
        if paused.prompt != *self.prompt() {
            let why = "that would upset the rolls so far, and give a secret away: do it after them";
            return Err(Refused(why.to_owned()));
        }
        let record = Record::new(command, std::mem::take(&mut next.lines));
        self.write(Record { secret: true, ..record }, next, paused);
        Ok(())
    }

    /// The line that tells of the end of the action in progress, if there is one.
    pub(super) fn calling_off(&self) -> Option<Line> {
        let text = "The GM calls off the action in progress".to_owned();
        (!self.progress.saved_answers.is_empty()).then(|| Line::plain(LineKind::Gm, "gm", text))
    }

    /// The fight as a change leaves it, with no action in progress.
    pub(super) fn changed(&self, change: &Change) -> Result<Next<G>, String> {
        let revised = change.revise(&self.encounter)?;
        let mut revised = revised.map(|it| self.keeping_what_is_held(it)).transpose()?;
        let progress = Progress { saved_answers: Vec::new(), ..self.progress.clone() };
        let before = Snapshot::of(&self.position, progress);
        let mut snapshot = before.clone();
        let new = revised.as_ref().unwrap_or(&self.encounter);
        change.amend(&mut snapshot, &self.encounter, new)?;
        let stays = matches!(change, Change::GiveTurn { .. } | Change::Condition { .. });
        let yielding = change.fighter().filter(|_| !stays);
        let mut position = snapshot.restore(new.opening(), yielding)?;
        if let Some(renamed) = self.name_arrivals(change, new, &position.state)? {
            position = snapshot.restore(renamed.opening(), yielding)?;
            revised = Some(renamed);
        }
        if let Change::Condition { fighter, ref condition, severity } = *change
            && let Some(condition) =
                position.game.effects().condition_named(condition_name(condition)?)
        {
            let fades = position.game.effects().condition(condition).fades;
            if severity > 0
                && fades == Fades::TurnEnd
                && position.state[fighter].status.has_fallen()
            {
                return Err("a fall ends that condition, so the fallen cannot have it".to_owned());
            }
            position.game.set_severity(&mut position.state, fighter, condition, severity);
        }
        // Or a key could leave the dungeon with its keeper.
        if let Change::Remove { fighter } = *change
            && let FighterSnapshot {
                side: Side::Foes,
                status: Status::Standing | Status::Unaware,
                ..
            } = before.fighters[fighter.index()]
            && position.state.has_scenario()
        {
            let Position { game, state, .. } = &mut position;
            ScenarioStep { game: &**game, state, driver: &mut Silent }.drop_all(fighter);
        }
        let new = revised.as_ref().unwrap_or(&self.encounter);
        let mut lines = change.narrate(self, &before, &position, new);
        lines.extend(secrets::remove_fallen(&mut position, new, &before.fighters));
        fog::conceal(&mut lines, &self.position.state, &position.state);
        snapshot.progress.known.look(new.game(), None, &position.state);
        Ok(Next { position, progress: snapshot.progress, revised, lines })
    }

    /// A revision of the encounter that still knows every condition and thing that anyone has, even if
    /// whatever gave it has gone.
    pub(super) fn keeping_what_is_held(
        &self,
        revised: Encounter<G>,
    ) -> Result<Encounter<G>, String> {
        let held: BTreeSet<_> =
            self.snapshot.fighters.iter().flat_map(|it| it.effects.conditions.keys()).collect();
        revised
            .knowing_things_of(&self.encounter)?
            .knowing(held.into_iter().filter_map(|name| self.encounter.condition(name)))
    }
}

impl Change {
    pub(super) fn fighter(&self) -> Option<FighterId> {
        match self {
            Self::Edit { fighter, .. }
            | Self::Condition { fighter, .. }
            | Self::Place { fighter, .. }
            | Self::Remove { fighter }
            | Self::Hide { fighter }
            | Self::Reveal { fighter }
            | Self::GiveTurn { fighter } => Some(*fighter),
            Self::Add { .. }
            | Self::Reorder { .. }
            | Self::Terms { .. }
            | Self::Track { .. }
            | Self::Door { .. }
            | Self::Trap { .. }
            | Self::Fog { .. }
            | Self::End { .. }
            | Self::GoOn => None,
        }
    }

    fn amend<G: Playable>(
        &self,
        snapshot: &mut SnapshotOf<G>,
        old: &Encounter<G>,
        new: &Encounter<G>,
    ) -> Result<(), String> {
        let opening = new.opening();
        let status = self.fighter().and_then(|id| Some(snapshot.fighters.get(id.index())?.status));
        let is_opening = snapshot.stage == Stage::Opening;
        let require = |holds: bool| match holds {
            true => Ok(()),
            false if is_opening => Err("the order is still being rolled"),
            false => Err("that fighter is not standing"),
        };
        let stands = status == Some(Status::Standing);
        match self {
            Self::Remove { fighter } => {
                require(status.is_some())?;
                snapshot.fighters[fighter.index()].status = Status::Absent;
            }
            Self::Hide { fighter } => {
                require(stands || status == Some(Status::Unaware))?;
                snapshot.fighters[fighter.index()].status = Status::Hidden;
            }
            Self::Reveal { fighter } if status.is_some_and(Status::is_secret) => {
                snapshot.fighters[fighter.index()].status =
                    opening.state.status_on_arrival(*fighter);
            }
            Self::Reveal { .. } => return Err("that fighter is not hidden".to_owned()),
            Self::GiveTurn { .. } if snapshot.scenario.exploring => {
                return Err("there are no turns while the party is exploring".to_owned());
            }
            Self::GiveTurn { fighter } => {
                require(stands && !is_opening)?;
                (snapshot.turn, snapshot.stage) = (*fighter, Stage::TurnStart);
                snapshot.round = snapshot.round.max(1);
            }
            Self::Edit { fighter, sheet, state: keys } => {
                require(status.is_some())?;
                let saved = &mut snapshot.fighters[fighter.index()];
                follow_sheet(saved, [old, new], *fighter, sheet)?;
                edit_state(saved, &*opening.game, *fighter, keys)?;
            }
            Self::Condition { severity, .. } => {
                require(status.is_some_and(|it| it.is_present() || it == Status::Down))?;
                if *severity > MAX_SEVERITY {
                    return Err(format!("a severity runs from 1 to {MAX_SEVERITY}, and 0 ends it"));
                }
            }
            Self::Place { fighter, square, from } => {
                require(status.is_some())?;
                let terrain =
                    opening.state.board.as_ref().ok_or("this fight has no map")?.terrain();
                if !terrain.contains(*square) {
                    return Err(format!("{square} is off the map"));
                }
                let FighterSnapshot { squares, lying, status, .. } =
                    &mut snapshot.fighters[fighter.index()];
                let figures = if *status == Status::Down { lying } else { squares };
                match from.map(|from| figures.iter().position(|&at| at == from)) {
                    None => *figures = vec![*square],
                    Some(Some(nth)) => figures[nth] = *square,
                    Some(None) => return Err("it has no figure on that square".to_owned()),
                }
            }
            Self::Reorder { order } => snapshot.order = [&order[..], &snapshot.order].concat(),
            Self::End { ending } => snapshot.progress.ending_rule = EndingRule::Ended(*ending),
            Self::GoOn => {
                (snapshot.progress.ending_rule, snapshot.scenario.gave_up) =
                    (EndingRule::GoesOn, false);
            }
            &Self::Track { track, now } => {
                let known = opening.state.scenario().and_then(|it| it.challenges.get(track));
                known.ok_or_else(|| format!("there is no track {track}"))?;
                snapshot.scenario.challenges.entry(track).or_default().successes = now
            }
            &Self::Door { door, state, secret } => {
                let start = opening.state.scenario().and_then(|it| it.doors.get(door));
                let start = start.ok_or_else(|| format!("there is no door {door}"))?.start;
                let now = snapshot.scenario.doors.entry(door).or_insert(start);
                // A door that is open is no secret, so the later word wins.
                let shut = (secret == Some(true) && now.state == DoorState::Open)
                    .then_some(DoorState::Closed);
                let state = state.or(shut).unwrap_or(now.state);
                *now = DoorNow {
                    state,
                    secret: secret.unwrap_or(now.secret) && state != DoorState::Open,
                };
            }
            &Self::Trap { trap, state } => {
                let known = opening.state.scenario().and_then(|it| it.traps.get(trap));
                known.ok_or_else(|| format!("there is no trap {trap}"))?;
                snapshot.scenario.traps.insert(trap, state);
            }
            Self::Fog { squares, known } => {
                let board = fog::fogged(&opening.state).ok_or("this fight has no fog")?;
                snapshot.progress.known.set(board.terrain(), squares, *known);
            }
            Self::Add { .. } | Self::Terms { .. } => {}
        }
        Ok(())
    }

    fn narrate<G: Playable>(
        &self,
        fight: &Fight<G>,
        before: &SnapshotOf<G>,
        position: &Position<G>,
        encounter: &Encounter<G>,
    ) -> Vec<Line> {
        let Position { game, state, .. } = position;
        let line = |about: Option<FighterId>, what: String| {
            // Servants yet to be raised are unseen too, and their name would give their caster's.
            let hidden = |id| {
                let was_unseen = !secrets::was_seen(id, encounter, &before.fighters);
                state[id].status.is_secret()
                    || (was_unseen && state[id].status != Status::Unaware && !state[id].stands())
            };
            let line = Line::plain(LineKind::Gm, "gm", format!("The GM {what}"));
            Line { about: about.into_iter().collect(), secret: about.is_some_and(hidden), ..line }
        };
        let name = self.fighter().map(|id| game.name(state, id)).unwrap_or_default();
        let what = match self {
            Self::Add { .. } => {
                let added = state.ids().skip(before.fighters.len());
                let added = added.filter(|&id| state[id].status != Status::Absent);
                return added
                    .map(|id| line(Some(id), format!("brings in {}", game.name(state, id))))
                    .collect();
            }
            Self::Edit { fighter, sheet, state: keys } => {
                let [was, is] =
                    [&fight.encounter, encounter].map(|it| &it.setup().fighters[fighter.index()]);
                let differences =
                    Differences::of(*fighter, [(was, &fight.position), (is, position)]);
                let opening = format!(
                    "changes {}:",
                    fight.position.game.name(&fight.position.state, *fighter)
                );
                let differences = differences
                    .or_keys(sheet.keys().chain(keys.keys()), Some(game.card(state, *fighter)));
                let is_foe = state[*fighter].side == Side::Foes;
                let without_numbers = is_foe.then(|| format!("The GM changes {name}"));
                return differences.lines(&opening, |what| Line {
                    without_numbers: without_numbers.clone(),
                    ..line(Some(*fighter), what)
                });
            }
            Self::Condition { condition, severity, .. } => {
                let (effects, given) =
                    (game.effects(), condition_name(condition).unwrap_or_default());
                match (effects.condition_named(given), *severity) {
                    (Some(id), 1..) => {
                        format!("makes {name} {}", effects.with_severity(id, *severity))
                    }
                    (id, _) => format!(
                        "makes {name} no longer {}",
                        id.map_or(given, |id| effects.condition_name(id))
                    ),
                }
            }
            Self::Place { fighter, square, .. } => {
                let is_there = state.board.as_ref().is_some_and(|board| {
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
            Self::Reorder { .. } => {
                let seen = |id: &&FighterId| Audience::Players.sees(state[**id].status);
                let secret = before.order.iter().filter(seen).eq(state.order.iter().filter(seen));
                return vec![Line { secret, ..line(None, "changes the order".to_owned()) }];
            }
            Self::Terms { keys } => {
                let changed = changed_terms(fight.encounter.setup(), encounter.setup());
                let differences = Differences::of_terms(changed).or_keys(keys.keys(), None);
                return differences.lines("changes", |what| line(None, what));
            }
            Self::Track { now, .. } => format!("sets a challenge's successes to {now}"),
            // Players see what becomes of these, if they can see them at all.
            Self::Door { .. } | Self::Trap { .. } | Self::Fog { .. } => {
                return vec![Line { secret: true, ..line(None, self.words_for_the_map(state)) }];
            }
            Self::End { .. } => "ends the fight".to_owned(),
            Self::GoOn => "goes on with the fight".to_owned(),
        };
        vec![line(self.fighter(), what)]
    }

    fn words_for_the_map<G: Playable>(&self, state: &State<G>) -> String {
        let Some(progress) = state.scenario.as_deref() else { return String::new() };
        if let Self::Door { door, .. } = *self {
            let DoorNow { state, secret } = progress.doors[door];
            let state = ["open", "closed", "locked"][state as usize];
            format!(
                "makes {} {state}{}",
                progress.rules.doors[door].name,
                if secret { " and secret" } else { "" }
            )
        } else if let Self::Trap { trap, state } = *self {
            format!(
                "{} {}",
                ["hides", "shows", "disarms"][state as usize],
                progress.rules.traps[trap].name
            )
        } else {
            format!(
                "{} part of the map",
                if matches!(self, Self::Fog { known: true, .. }) { "uncovers" } else { "covers" }
            )
        }
    }
}
