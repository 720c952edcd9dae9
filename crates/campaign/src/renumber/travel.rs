//! The ids in a land, a trek and the steps that can be undone.

use fracas_games::travel::{Id, Key, Land, Meeting, PendingCheck, Traveller, Trek};

use super::{NewIds, Renumber};
use crate::travel::{document_id, id};
use crate::trek::{Step, Travel, Was};

impl Renumber for Travel {
    fn renumber(&mut self, ids: &mut dyn NewIds) {
        let Self { version: _, land, trek, store: _, fight, journal: _, steps, last_step: _ } =
            self;
        land.renumber(ids);
        trek.renumber(ids);
        *fight = fight.map(|fight| ids.fight(fight));
        steps.renumber(ids);
    }
}

impl Renumber for Step {
    fn renumber(&mut self, ids: &mut dyn NewIds) {
        let Self {
            number: _,
            text: _,
            trek,
            fight,
            journal_lines: _,
            moved_on: _,
            is_finish: _,
            land,
            store: _,
            written,
        } = self;
        trek.renumber(ids);
        *fight = fight.map(|fight| ids.fight(fight));
        land.iter_mut().for_each(|Was { was }| was.renumber(ids));
        written.renumber(ids);
    }
}

impl Renumber for Land {
    fn renumber(&mut self, ids: &mut dyn NewIds) {
        let Self { name: _, camp: _, legend: _, rows: _, keys } = self;
        for Key { at: _, name: _, note: _, encounter } in keys {
            encounter.renumber(ids);
        }
    }
}

impl Renumber for Trek {
    fn renumber(&mut self, ids: &mut dyn NewIds) {
        let Self {
            at: _,
            day: _,
            watches: _,
            awake: _,
            pressing_on: _,
            known: _,
            influence: _,
            cleared: _,
            travellers,
            checks,
            carcasses: _,
            meeting,
            last_id: _,
        } = self;
        for Traveller { who, stays: _, worked: _, hungry: _, making: _, progress: _ } in travellers
        {
            who.renumber(ids);
        }
        checks.renumber(ids);
        meeting.renumber(ids);
    }
}

impl Renumber for PendingCheck {
    fn renumber(&mut self, ids: &mut dyn NewIds) {
        // Its own id, and a carcass's, are the trek's and not the keeper's.
        let Self { id: _, who, purpose: _, difficulty: _, thing: _, at: _, number: _, rests: _ } =
            self;
        who.renumber(ids);
    }
}

impl Renumber for Meeting {
    fn renumber(&mut self, ids: &mut dyn NewIds) {
        let Self { wandering: _, encounter } = self;
        encounter.renumber(ids);
    }
}

impl Renumber for Id {
    fn renumber(&mut self, ids: &mut dyn NewIds) {
        *self = id(ids.document(document_id(*self)));
    }
}
