//! What a fight means for the party.

use fracas_engine::Side;
use fracas_engine::fight::Survivor;
use fracas_games::{AnyFight, Character};

use crate::ids::DocumentId;
use crate::seating::Seating;
use crate::write_back::WriteBack;

/// What became of each member of the party in a fight, and who joins it.
#[derive(Clone, Debug)]
pub struct Aftermath {
    pub(crate) fates: Vec<(Role, Survivor<Character>)>,
    /// What an earlier Finish of this fight did, before it was undone.
    pub(crate) undone: WriteBack,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
    Member(DocumentId),
    /// One of the encounter's own, who stays on as a follower.
    Ally {
        leader: DocumentId,
    },
    /// A foe who does the same.
    WonOver {
        leader: DocumentId,
    },
}

impl Aftermath {
    /// Of a fight as it stands.
    pub fn of(fight: &AnyFight, seating: &Seating) -> Self {
        let encounter = fight.encounter();
        let fates = fight.aftermath().into_iter().filter_map(|survivor| {
            if let Some(id) = seating.document(survivor.fighter) {
                return Some((Role::Member(id), survivor));
            }
            let leader = seating.document(survivor.follows.filter(|_| !survivor.removed)?)?;
            Some(match encounter.roster().member(survivor.fighter).side {
                Side::Heroes => (Role::Ally { leader }, survivor),
                Side::Foes => (Role::WonOver { leader }, survivor),
            })
        });
        Self { fates: fates.collect(), undone: seating.write_back.clone().unwrap_or_default() }
    }
}
