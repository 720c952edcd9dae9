//! What every game's encounter knows of its fighters, and the checks that every game makes.

use std::collections::HashSet;

use fracas_grid::FighterId;

use crate::diagnostic::Diagnostic;
use crate::setup::{Entry, HasScenario, Setup, Side, Tactics};
use crate::state::Status;

#[derive(Clone, Debug)]
pub struct Roster {
    members: Vec<Member>,
    /// Apart from the rest, as the simulator reads it on every choice.
    tactics: Vec<Tactics>,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    pub description: String,
    /// The side that it starts on.
    pub side: Side,
    pub size: u8,
}

impl Roster {
    pub fn new<Terms, Sheet: HasScenario>(
        setup: &Setup<Terms, Sheet>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut names = HashSet::new();
        for (index, entry) in setup.fighters.iter().enumerate() {
            if !entry.name.is_empty()
                && entry.summoned.is_none()
                && !names.insert(entry.name.to_lowercase())
            {
                let message = format!("two fighters are called {}", entry.name);
                let help = "rename one, so that the log tells them apart";
                diagnostics.push(Diagnostic::warning("name", message, help).of(index));
            }
        }
        let member = |entry: &Entry<Sheet>| Member {
            name: entry.name.clone(),
            description: entry.description.clone(),
            side: entry.side,
            size: entry.size.unwrap_or(1),
        };
        Self {
            members: setup.fighters.iter().map(member).collect(),
            tactics: setup.fighters.iter().map(|it| it.tactics.unwrap_or(setup.tactics)).collect(),
        }
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    #[inline]
    pub fn member(&self, id: FighterId) -> &Member {
        &self.members[id.index()]
    }

    #[inline]
    pub fn tactics(&self, id: FighterId) -> Tactics {
        self.tactics[id.index()]
    }
}

impl<Sheet> Entry<Sheet> {
    /// How it starts: `fallen` is what it is if it has no life left.
    pub fn status(&self, alive: bool, fallen: Status) -> Status {
        match (alive, self.hidden) {
            _ if self.summoned.is_some() => Status::Absent,
            (false, _) => fallen,
            (true, _) if self.role.arrives.is_some() => Status::Awaited,
            (true, true) => Status::Hidden,
            (true, false) if self.role.unaware => Status::Unaware,
            (true, false) => Status::Standing,
        }
    }
}
