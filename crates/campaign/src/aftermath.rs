//! What a fight means for the party.

use fracas_engine::fight::Survivor;
use fracas_engine::view::Prompt;
use fracas_engine::{Ending, Side};
use fracas_games::travel::{Hex, Journey};
use fracas_games::{AnyFight, AnyTravel, Character};

use crate::ids::DocumentId;
use crate::seating::Seating;
use crate::write_back::WriteBack;

/// What became of each member of the party in a fight, and who joins it.
#[derive(Clone, Debug)]
pub struct Aftermath {
    pub(crate) fates: Vec<(Role, Survivor<Character>)>,
    /// What an earlier Finish of this fight did, before it was undone.
    pub(crate) undone: WriteBack,
    pub(crate) fought: Fought,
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
        let undone = seating.write_back.clone().unwrap_or_default();
        Self { fates: fates.collect(), undone, fought: Fought::of(fight, seating) }
    }

    /// A mob lasts while it has figures, even those that were not in the fight.
    pub(crate) fn is_gone(sheet: &Character, survivor: &Survivor<Character>) -> bool {
        sheet.sheet().figures.map_or(survivor.dead, |figures| figures == 0)
    }
}

/// What a fight means for the trek.
#[derive(Clone, Debug)]
pub(crate) struct Fought {
    pub(crate) name: String,
    /// That of the meeting that it came of.
    pub(crate) hex: Option<Hex>,
    pub(crate) ending: Option<Ending>,
    pub(crate) slain: Vec<(Character, u32)>,
}

impl Fought {
    fn of(fight: &AnyFight, seating: &Seating) -> Self {
        let encounter = fight.encounter();
        let ending =
            if let Prompt::Over { ending } = *fight.prompt() { Some(ending) } else { None };
        let slain = fight.slain().into_iter().filter(|_| ending != Some(Ending::Foes));
        let slain = slain.filter_map(|(id, figures)| Some((encounter.character(id)?, figures)));
        let name = encounter.name().to_owned();
        Self { name, hex: seating.meeting, ending, slain: slain.collect() }
    }

    /// Ends the meeting if it `is_its_fight`, and leaves the slain where the party is.
    pub(crate) fn settle(
        &self,
        rules: &AnyTravel,
        journey: &mut Journey<Character>,
        is_its_fight: bool,
    ) {
        let verb = match self.ending {
            Some(Ending::Heroes) => "wins",
            Some(Ending::Foes) => "loses",
            Some(_) | None => "breaks off",
        };
        journey.tell("", format!("The party {verb} the fight: {}.", self.name));
        let meeting = journey.trek.meeting.take_if(|_| is_its_fight);
        if meeting.is_some_and(|it| it.encounter.is_some()) && self.ending == Some(Ending::Heroes) {
            journey.trek.cleared.extend(journey.here());
        }
        rules.leave_slain(journey, &self.slain);
    }
}
