//! Each change to the land or the trek is a step, which the GM can take back.

use std::sync::Arc;

use fracas_files::spec::GearSpec;
use fracas_games::travel::{MAX_JOURNAL_LINES, Trek};

use crate::actor::Actor;
use crate::campaign::Campaign;
use crate::error::{Error, Result};
use crate::trek::{Step, Was};
use crate::write_back::{WriteBack, Written};

/// Each holds sheets, and all are read whenever the campaign is.
const MAX_STEPS: usize = 100;

impl Campaign {
    /// `change` gives what it did to the sheets. This gives the new lines that the actor may read.
    pub(crate) fn take_step(
        &mut self,
        actor: Actor,
        change: impl FnOnce(&mut Self) -> Result<Vec<Written>>,
    ) -> Result<Vec<String>> {
        let before = Arc::clone(&self.travel);
        let written = change(self)?;
        let travel = self.travel_mut();
        if travel.journal.len() > MAX_JOURNAL_LINES {
            let mend = "the GM can export the campaign, and then clear it";
            return Err(Error::Conflict(format!("The journal is full: {mend}.")));
        }
        if travel.trek.meeting != before.trek.meeting {
            travel.fight = None;
        }
        let has_moved_on = travel.moment() != before.moment();
        travel.version += u32::from(has_moved_on);
        travel.last_step += 1;
        let lines = travel.journal.get(before.journal.len()..).unwrap_or_default();
        let readable = lines.iter().filter(|line| !line.secret || actor == Actor::Gm);
        let told = readable.map(|line| line.text.clone()).collect();
        travel.steps.push(Step {
            number: travel.last_step,
            text: lines.first().map_or("A check is called for.".to_owned(), |it| it.text.clone()),
            trek: before.trek.clone(),
            fight: before.fight,
            journal_lines: before.journal.len(),
            moved_on: travel.version != before.version,
            is_finish: false,
            land: Was::if_changed(&before.land, &travel.land),
            store: Was::if_changed(&before.store, &travel.store),
            written,
        });
        travel.steps.drain(..travel.steps.len().saturating_sub(MAX_STEPS));
        Ok(told)
    }

    /// The sheets keep whatever else has changed since. It says what was undone.
    pub(super) fn undo_step(&mut self, number: Option<u32>) -> Result<String> {
        let refuse = |why: &str| Err(Error::Conflict(why.to_owned()));
        match self.travel.steps.last() {
            None => refuse("There is nothing to undo."),
            Some(step) if number.is_some_and(|number| number != step.number) => {
                refuse("That is no longer the last step, so nothing was undone. Look again.")
            }
            Some(step) if step.is_finish => {
                refuse("The last step is the end of a fight. Open that fight, and undo its Finish.")
            }
            Some(step) => {
                step.written.iter().try_for_each(|written| self.require_still_held(written))?;
                self.take_back_step()
            }
        }
    }

    /// What a step gave cannot be taken back from someone who has parted with it.
    fn require_still_held(&self, written: &Written) -> Result<()> {
        let Written::Changed { id, before, after } = written else { return Ok(()) };
        let Ok(now) = self.sheet(*id) else { return Ok(()) };
        let lists = GearSpec::lists(&self.library()?);
        for list in lists.filter(|list| GearSpec::is_portable(self.game, list)) {
            for (name, _) in after.holdings(list) {
                let gained = after.holds(list, name).saturating_sub(before.holds(list, name));
                if now.holds(list, name) < gained {
                    let lack = format!("{} no longer has {gained} × {name}", now.name);
                    let mend = "which undoing that must take back. Return it first.";
                    return Err(Error::Conflict(format!("{lack}, {mend}")));
                }
            }
        }
        Ok(())
    }

    pub(super) fn take_back_step(&mut self) -> Result<String> {
        let travel = self.travel_mut();
        let Some(step) = travel.steps.pop() else { return Ok(String::new()) };
        let Step { text, trek, fight, journal_lines, moved_on, land, store, written, .. } = step;
        // An id is never given twice, so a late roll cannot settle another check.
        travel.trek = Trek { last_id: travel.trek.last_id, ..trek };
        (travel.fight, travel.version) = (fight, travel.version + u32::from(moved_on));
        travel.journal.truncate(journal_lines);
        land.into_iter().for_each(|land| travel.land = land.was);
        store.into_iter().for_each(|store| travel.store = store.was);
        self.undo_writing(&mut WriteBack { written, ..WriteBack::default() })?;
        Ok(format!("Undone: {text}"))
    }
}
