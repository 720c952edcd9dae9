//! The sheets that fighters have outside the fight.
//!
//! The journal keeps each sheet as it was last taken in, so all that differs from that is the fight's
//! own doing, wherever undo has left the head.

use fracas_grid::{FighterId, Footprint, Square};

use super::edit::{edit_state, unplaced};
use super::edit_words::Differences;
use super::naming::{name_apart, renamed};
use super::record::{Record, Sheets};
use super::snapshot::{Progress, Snapshot, SnapshotOf};
use super::{Fight, Next, Refused, StateKeys};
use crate::encounter::{Encounter, SetupOf};
use crate::position::Position;
use crate::save::Playable;
use crate::setup::{Entry, Side};
use crate::state::Status;
use crate::view::{Line, LineKind, Prompt};
use crate::words::possessive;

impl<G: Playable> Fight<G> {
    /// Whether a fighter began the fight or was brought in from a sheet, as no reinforcement is.
    pub fn has_sheet(&self, fighter: FighterId) -> bool {
        self.opening_sheet(fighter).is_some() || self.sheet_of(fighter).is_some()
    }

    fn opening_sheet(&self, fighter: FighterId) -> Option<&Entry<G::Sheet>> {
        self.journal.records()[0].setup.as_ref()?.fighters.get(fighter.index())
    }

    pub(super) fn sheet_of(&self, fighter: FighterId) -> Option<&Entry<G::Sheet>> {
        self.sheet_at(self.head, fighter)
    }

    fn sheet_at(&self, head: usize, fighter: FighterId) -> Option<&Entry<G::Sheet>> {
        let records = &self.journal.records()[..head];
        let mut taken = records.iter().rev().flat_map(|record| &record.sheets);
        let taken = taken.find(|(id, _)| *id == fighter).map(|(_, sheet)| sheet);
        taken.or_else(|| self.opening_sheet(fighter))
    }

    /// Takes in what has changed on these sheets, on top of what the fight has done to their fighters.
    /// It makes a record if anything has, which is undone with the one before it.
    pub fn take_sheets(&mut self, mut sheets: Sheets<G>) -> Result<(), Refused> {
        let Position { game, state, .. } = &self.position;
        sheets.retain(|(id, sheet)| {
            self.can_take_sheets()
                && self.sheet_of(*id).is_some_and(|taken| unplaced(taken) != unplaced(sheet))
                && state[*id].status != Status::Absent
        });
        if sheets.is_empty() {
            return Ok(());
        }
        let listed = &self.encounter.setup().fighters;
        let (mut setup, mut snapshot) = self.to_revise();
        let mut changed = Vec::new();
        for (id, sheet) in &sheets {
            let was = self.encounter.survivor(state, *id, false);
            let Some(((was, _), [taken, fought])) = was.zip(self.own_doing(*id)) else { continue };
            // Where both have set one key, the sheet's is the later word.
            let mut merged = sheet.clone();
            G::follow_rules(&mut merged.sheet, &setup.terms);
            merged.carry_over::<G>(&taken, &fought);
            let mut is = Entry { at: None, ..was.clone() };
            is.carry_over::<G>(&was, &merged);

            let saved = &mut snapshot.fighters[id.index()];
            G::refit(&mut saved.own, &listed[id.index()].sheet, &mut is.sheet);
            saved.effects.follow(&was.conditions, &is.conditions);
            edit_state(saved, &**game, *id, &StateKeys::new()).map_err(Refused)?;
            snapshot.scenario.follow_sheet(*id);
            setup.fighters[id.index()] = is.clone();
            changed.push((*id, was, is));
        }
        let mut next = self.revised(setup, &snapshot, &sheets).map_err(Refused)?;
        for (id, was, is) in &changed {
            let opening = format!("{} sheet changes:", possessive(&was.name));
            let differences = Differences::of(*id, [(was, &self.position), (is, &next.position)]);
            next.lines.extend(differences.lines(&opening, |text| line(&next.position, *id, text)));
        }
        self.record_sheets(next, sheets, true)
    }

    /// A fighter's sheet, and what the fight has made of it. Changes to the sheet with no play since
    /// are left out, because one that went past a bound would hide some of what the fight did.
    fn own_doing(&self, fighter: FighterId) -> Option<[Entry<G::Sheet>; 2]> {
        let is_played =
            |it: &Record<G>| !it.follows_sheets() || it.sheets.iter().all(|(id, _)| *id != fighter);
        let head = self.journal.records()[..self.head].iter().rposition(|it| is_played(it))? + 1;
        let earlier = (head < self.head).then(|| self.at(head)).transpose().ok()?;
        let (encounter, position) =
            earlier.as_ref().map_or((&self.encounter, &self.position), |it| (&it.0, &it.2));
        let (fought, _) = encounter.survivor(&position.state, fighter, false)?;
        Some([self.sheet_at(head, fighter)?.clone(), fought])
    }

    /// An action is not called off for a sheet, nor is an ending taken back, unless a sheet caused it.
    fn can_take_sheets(&self) -> bool {
        match self.prompt() {
            Prompt::Turn { .. } | Prompt::Exploring | Prompt::Idle => true,
            Prompt::Answer { .. } | Prompt::Roll { .. } => false,
            Prompt::Over { .. } => self.journal.records()[self.head - 1].follows_sheets(),
        }
    }

    /// Brings in heroes from their sheets, and gives their ids. One that has an id already was removed,
    /// and comes back as it left.
    pub fn bring_in(
        &mut self,
        heroes: Vec<(Option<FighterId>, Entry<G::Sheet>)>,
    ) -> Result<Vec<FighterId>, Refused> {
        let (mut setup, mut snapshot) = self.to_revise();
        let (mut ids, mut sheets) = (Vec::new(), Vec::new());
        for (removed, sheet) in heroes {
            let id = removed.unwrap_or(FighterId::at(setup.fighters.len()));
            if removed.is_some() {
                let gone = || Refused(format!("nothing is left of {}", sheet.name));
                let (encounter, state) = self.before_removal(id).ok_or_else(gone)?;
                let saved = &mut snapshot.fighters[id.index()];
                (saved.status, saved.own) = (state[id].status, encounter.game().save(&state, id));
                saved.effects = encounter.game().effects().save(&state.counters, id);
            } else {
                setup.fighters.push(sheet.clone());
                sheets.push((id, sheet));
            }
            setup.fighters[id.index()].at = self.beside_the_party(&setup.fighters[id.index()]);
            ids.push(id);
        }
        let mut next = self.revised(setup, &snapshot, &sheets).map_err(Refused)?;
        next.lines.extend(self.calling_off());
        for &id in &ids {
            let name = next.position.game.name(&next.position.state, id);
            next.lines.push(line(&next.position, id, format!("The GM brings in {name}")));
        }
        self.record_sheets(next, sheets, false).map(|()| ids)
    }

    /// `deployment`: a party that explores may be anywhere, so a latecomer starts where it is.
    fn beside_the_party(&self, latecomer: &Entry<G::Sheet>) -> Option<Square> {
        let state = &self.position.state;
        let Some(board) =
            state.board.as_ref().filter(|_| state.scenario().is_some_and(|it| it.explores))
        else {
            return latecomer.at;
        };
        // The encounter is checked with its doors as they began.
        let (terrain, size) =
            (self.encounter.opening().state.board.as_ref()?.terrain(), latecomer.size.unwrap_or(1));
        let heroes = state.standing().filter(|it| it.1.side == Side::Heroes);
        heroes.map(|it| board.footprint(it.0).at).find(|&at| terrain.fits(Footprint { at, size }))
    }

    fn to_revise(&self) -> (SetupOf<G>, SnapshotOf<G>) {
        let mut setup = self.encounter.setup().clone();
        // Where everyone stands is state by now.
        setup.fighters.iter_mut().for_each(|entry| entry.at = None);
        let progress = Progress { saved_answers: Vec::new(), ..self.progress.clone() };
        (setup, Snapshot::of(&self.position, progress))
    }

    fn revised(
        &self,
        mut setup: SetupOf<G>,
        snapshot: &SnapshotOf<G>,
        sheets: &Sheets<G>,
    ) -> Result<Next<G>, String> {
        let names = name_apart(&setup.fighters, &Vec::from_iter(sheets.iter().map(|it| it.0)));
        // Commanders are still known by the names that they had.
        for (entry, old) in setup.fighters.iter_mut().zip(&self.encounter.setup().fighters) {
            entry.name.clone_from(&old.name);
        }
        let encounter = renamed(&Encounter::checked(setup, self.encounter.check())?, &names)?;
        let encounter = self.keeping_what_is_held(encounter)?;
        let position = snapshot.restore(encounter.opening(), None)?;
        let progress = snapshot.progress.clone();
        Ok(Next { position, progress, revised: Some(encounter), lines: Vec::new() })
    }

    fn record_sheets(
        &mut self,
        mut next: Next<G>,
        sheets: Sheets<G>,
        continues: bool,
    ) -> Result<(), Refused> {
        let (record, paused) = self.run_on(&mut next, None, false, None)?;
        self.write(Record { sheets, continues, ..record }, next, paused);
        Ok(())
    }
}

fn line<G: Playable>(position: &Position<G>, about: FighterId, text: String) -> Line {
    let secret = position.state[about].status.is_secret();
    Line { about: vec![about], secret, ..Line::plain(LineKind::Gm, "gm", text) }
}
