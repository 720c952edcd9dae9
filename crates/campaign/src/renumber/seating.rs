//! The ids that tie a fight to its campaign.

use super::{NewIds, Renumber};
use crate::seating::Seating;
use crate::write_back::{LeftBehind, UsedUp, WriteBack, Written};

impl Renumber for Seating {
    fn renumber(&mut self, ids: &mut dyn NewIds) {
        let Self {
            documents,
            leaders,
            encounter,
            creatures,
            first_names: _,
            picture: _,
            fog: _,
            orders,
            meeting: _,
            replay: _,
            finished: _,
            write_back,
        } = self;
        documents.renumber(ids);
        *leaders = leaders.iter().map(|(&it, &by)| (ids.document(it), ids.document(by))).collect();
        encounter.renumber(ids);
        creatures.values_mut().for_each(|it| it.renumber(ids));
        orders.renumber_members(|member| ids.document(member));
        write_back.renumber(ids);
    }
}

impl Renumber for WriteBack {
    fn renumber(&mut self, ids: &mut dyn NewIds) {
        let Self { sheets: _, written, used_up, left_behind } = self;
        written.renumber(ids);
        for UsedUp { id, before: _, after: _ } in used_up {
            id.renumber(ids);
        }
        left_behind.renumber(ids);
    }
}

impl Renumber for Written {
    fn renumber(&mut self, ids: &mut dyn NewIds) {
        match self {
            Self::Changed { id, before: _, after: _ }
            | Self::Joined { id, fighter: _, sheet: _ }
            | Self::Died(id) => id.renumber(ids),
        }
    }
}

impl Renumber for LeftBehind {
    fn renumber(&mut self, ids: &mut dyn NewIds) {
        let Self { name: _, hex: _, meeting, fight, carcasses: _, step: _, is_butchered: _ } = self;
        meeting.renumber(ids);
        *fight = fight.map(|fight| ids.fight(fight));
    }
}
