//! What a fight means for the party.

use fracas_engine::Status;
use fracas_engine::fight::{Audience, Survivor};
use fracas_games::{AnyFight, Character};

use crate::ids::DocumentId;
use crate::seating::Seating;

/// What became of each member of the party in a fight, and who joins it.
#[derive(Clone, Debug)]
pub struct Aftermath {
    pub(crate) fates: Vec<Fate>,
}

#[derive(Clone, Debug)]
pub(crate) enum Fate {
    Member {
        id: DocumentId,
        survivor: Option<Survivor<Character>>,
        lives: bool,
    },
    /// An ally, or a foe that was won over, who stays on as a follower.
    Recruit {
        character: Character,
        leader: DocumentId,
    },
}

impl Aftermath {
    /// Of a fight as it stands. Whoever the GM removed from it stays as they were.
    pub fn of(fight: &AnyFight, seating: &Seating) -> Self {
        let survivors = fight.aftermath();
        let fates = fight.view(Audience::Gm).fighters.into_iter().filter_map(|fighter| {
            let survivor = survivors.iter().find(|survivor| survivor.fighter == fighter.id);
            let lives = survivor.is_some() && fighter.status != Status::Dead;
            if let Some(id) = seating.document(fighter.id) {
                return Some(Fate::Member { id, survivor: survivor.cloned(), lives });
            }
            let survivor = survivor.filter(|_| lives)?;
            let leader = seating.document(survivor.follows?)?;
            Some(Fate::Recruit { character: survivor.after.clone(), leader })
        });
        Self { fates: fates.collect() }
    }
}
