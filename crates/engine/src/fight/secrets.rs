//! `hidden`: what players must not be able to tell of a fight.

use fracas_grid::FighterId;

use super::fog::Sight;
use super::run::Paused;
use super::snapshot::{FighterSnapshot, Progress, Snapshot};
use super::{Audience, Change, Fight, Next, views};
use crate::encounter::Encounter;
use crate::game::Situation;
use crate::position::Position;
use crate::save::Playable;
use crate::state::{State, Status};
use crate::view::{Line, LineKind};

impl<G: Playable> Fight<G> {
    /// Whether players would see, read and be offered just the same after a GM's change as before.
    pub(super) fn is_secret(&self, change: &Change, next: &Next<G>) -> bool {
        let seen = |encounter, position, progress: &Progress| {
            let settled = Paused::settled(position, progress);
            views::view(encounter, &settled, Audience::Players)
        };
        let encounter = next.revised.as_ref().unwrap_or(&self.encounter);
        !self.bears_on_play(change)
            && Situation::of(encounter.game(), &next.position.state)
                .is_none_or(Situation::is_settled)
            && next.lines.iter().all(|line| line.secret)
            && seen(encounter, &next.position, &next.progress)
                == seen(&self.encounter, &self.position, &self.progress)
    }

    /// An edit that shows on no card, such as of a weapon's range, may still move offers and odds.
    fn bears_on_play(&self, change: &Change) -> bool {
        let is_rule = |key: &String| key != "description";
        if let Change::Edit { fighter, sheet, state } = change {
            let is_seen = Sight::new(&self.position.state, Audience::Players).sees(*fighter);
            return is_seen && sheet.keys().chain(state.keys()).any(is_rule);
        }
        matches!(change, Change::Terms { keys } if keys.keys().any(is_rule))
    }

    /// Whether players can see a fighter of this fight, or ever could.
    pub(super) fn is_known(&self, id: FighterId) -> bool {
        let (entry, status) =
            (&self.encounter.setup().fighters[id.index()], self.position.state[id].status);
        Audience::Players.sees(status)
            || (!entry.hidden && entry.role.arrives.is_none())
            || self.log(Audience::Players).any(|(_, line)| line.about.contains(&id))
    }
}

pub(super) fn hidden<G: Playable>(state: &State<G>) -> Vec<FighterId> {
    state.ids().filter(|&id| state[id].status.is_secret()).collect()
}

/// Whether a fighter was in players' sight `before` a change, or else comes in by it openly.
pub(super) fn was_seen<G: Playable>(
    id: FighterId,
    encounter: &Encounter<G>,
    before: &[FighterSnapshot<G::SavedFighter>],
) -> bool {
    match before.get(id.index()) {
        Some(before) => Audience::Players.sees(before.status),
        None => !encounter.setup().fighters[id.index()].hidden,
    }
}

/// Takes out of the fight whoever has fallen or fled without being seen, as a body would give them
/// away, and gives the lines that tell the GM.
pub(super) fn remove_fallen<G: Playable>(
    position: &mut Position<G>,
    encounter: &Encounter<G>,
    before: &[FighterSnapshot<G::SavedFighter>],
) -> Vec<Line> {
    let Position { game, state, .. } = &*position;
    let is_out = |status: Status| status.has_fallen() || status == Status::Fled;
    let fallen = state.ids().filter(|&id| is_out(state[id].status));
    let unseen: Vec<_> = fallen.filter(|&id| !was_seen(id, encounter, before)).collect();
    let line = |&id: &FighterId| {
        let text = format!("{} is out of the fight, unseen", game.name(state, id));
        Line { about: vec![id], secret: true, ..Line::plain(LineKind::Gm, "hidden", text) }
    };
    let lines = unseen.iter().map(line).collect();
    if !unseen.is_empty() {
        let mut snapshot = Snapshot::of(position, Progress::default());
        for id in unseen {
            let fighter = &mut snapshot.fighters[id.index()];
            (fighter.status, fighter.lying) = (Status::Absent, Vec::new());
        }
        // Whoever stays has a square already, so there is room.
        if let Ok(without) = snapshot.restore(encounter.opening(), None) {
            *position = without;
        }
    }
    lines
}
