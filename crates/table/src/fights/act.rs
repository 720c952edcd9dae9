//! The commands that a fight takes: who may give each, and what it does.

use fracas_campaign::{Amendment, DocumentId, Documents};
use fracas_engine::fight::{Audience, Change, Command};
use fracas_engine::view::Prompt;
use fracas_engine::{FighterId, Side};
use serde::Deserialize;
use serde_json::Value;

use super::open_fight::{OpenFight, widest_audience};
use super::sheets;
use crate::access::Seat;
use crate::app::App;
use crate::blocking::blocking;
use crate::campaigns;
use crate::error::{Error, Result};

/// What the table does itself, and what it passes on to the rules.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "TableCommand"))]
#[serde(tag = "do", rename_all = "kebab-case")]
pub(super) enum Act {
    /// Takes back one whole action.
    Undo,
    Redo,
    /// Leaves the rest of the turn to tactics.
    PlayTurn,
    /// Leaves everyone to tactics, for up to 2,000 choices or 5 seconds.
    PlayOut,
    /// Changes the standing orders of either a `fighter` or a `side`.
    Orders {
        fighter: Option<FighterId>,
        side: Option<Side>,
        #[serde(flatten)]
        amendment: Amendment,
    },
    Reinforce {
        /// As in an encounter file: `{"use": "raider", "count": 2}`.
        entry: Value,
        side: Side,
    },
    /// Brings in one of the party who is not in the fight, with their followers.
    BringIn {
        member: DocumentId,
        #[serde(skip)]
        party: Option<Documents>,
    },
    /// Makes a replay an ordinary fight.
    TakeOver,
    /// Writes a fight that is over back to the sheets.
    Finish,
    /// Takes that back, and keeps whatever else has changed on the sheets since.
    UndoFinish,
    #[serde(skip)]
    Rules(Command),
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Other,
}

impl Act {
    fn only_plays_on(&self) -> bool {
        matches!(self, Self::PlayTurn | Self::PlayOut | Self::Orders { .. })
            || matches!(self, Self::Rules(command) if !matches!(command, Command::Gm(_)))
    }
}

// It is read as the table's and then as the rules', since an untagged enum could not say what is
// wrong with a command.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "FightCommand"))]
pub(super) struct SentCommand(Value);

#[cfg(test)]
#[derive(schemars::JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it is there for its schema")]
enum FightCommand {
    Table(Act),
    Rules(Command),
}

impl SentCommand {
    pub(super) async fn read(self, app: &App, seat: &Seat) -> Result<Act> {
        let unreadable =
            |why| Error::bad(format!("That is not a command: {}", fracas_engine::reworded(why)));
        let mut act = Act::deserialize(&self.0).map_err(unreadable)?;
        if let Act::Other = act {
            act = Act::Rules(Command::deserialize(&self.0).map_err(unreadable)?);
        }
        let library = async || {
            seat.require_gm()?;
            campaigns::look(app, seat.campaign.clone(), |campaign| Ok(campaign.library()?)).await
        };
        if let Act::Reinforce { entry, side } = act {
            let library = library().await?;
            let fighters = blocking(move || library.fighters(&entry, side)).await??;
            return Ok(Act::Rules(Command::Gm(Change::Add { fighters })));
        } else if let Act::Rules(Command::Gm(Change::Edit { sheet, .. })) = &mut act
            && !sheet.is_empty()
        {
            let (library, keys) = (library().await?, std::mem::take(sheet));
            *sheet = blocking(move || library.spell_out(keys)).await??;
        } else if let Act::Rules(Command::Gm(Change::Condition { condition, .. })) = &mut act {
            let (library, given) = (library().await?, condition.take());
            *condition = blocking(move || library.spell_out_condition(given)).await??;
        } else if let Act::BringIn { party, .. } = &mut act {
            *party = Some(sheets::party(app, seat.campaign.id).await?);
        }
        Ok(act)
    }
}

impl OpenFight {
    /// Gives the widest audience that may hear of it.
    pub(super) fn act(&mut self, seat: &Seat, version: u32, act: Act) -> Result<Audience> {
        self.admit(seat)?;
        if self.seating.finished && !matches!(act, Act::UndoFinish) {
            return Err(Error::conflict("This fight is finished, and is on the party's sheets."));
        }
        let is_current = if let Act::Rules(Command::Explore { fighter, .. }) = act {
            self.is_fresh(seat, fighter, version)
        } else {
            // Orders make as much sense in one position as in another.
            version == self.version_for(seat) || matches!(act, Act::Orders { .. })
        };
        if !is_current {
            return Err(Error::conflict(
                "The fight moved on before that arrived, so it was not done. Look again.",
            ));
        }
        match &act {
            Act::Orders { fighter: Some(id), side: None, .. }
            | Act::Rules(Command::Explore { fighter: id, .. }) => self.require_obeys(*id, seat)?,
            // Tactics would move the whole party, and they know the whole map.
            Act::Rules(Command::Auto) | Act::PlayTurn if self.is_exploring() => {
                seat.require_gm()?
            }
            Act::Rules(Command::Gm(_) | Command::Skip) => seat.require_gm()?,
            Act::Rules(_) if self.is_exploring() => {
                return Err(Error::conflict("There are no turns while exploring: send `explore`."));
            }
            Act::Rules(_) | Act::PlayTurn => self.require_asked(seat)?,
            Act::Undo
            | Act::Redo
            | Act::PlayOut
            | Act::Orders { .. }
            | Act::Reinforce { .. }
            | Act::BringIn { .. }
            | Act::TakeOver
            | Act::Finish
            | Act::UndoFinish
            | Act::Other => seat.require_gm()?,
        }
        if let Act::Rules(Command::Choose { offer, square }) = &act {
            self.require_offered(seat, offer, *square)?;
        }
        let before = (self.version, self.players_version);
        let is_for_unseen =
            matches!(act, Act::Orders { fighter: Some(id), .. } if self.is_unseen(id));
        if !act.only_plays_on() {
            self.compared = None;
        }
        self.perform(act)?;
        self.seating.forget_undone(&self.fight);
        if self.is_fogged_for(seat) {
            self.note = None;
        }
        let moved_unseen = self.version != before.0 && self.players_version == before.1;
        Ok(if is_for_unseen || moved_unseen {
            Audience::Gm
        } else {
            widest_audience(&self.seating)
        })
    }

    fn is_unseen(&self, id: FighterId) -> bool {
        self.players_view().fighters.iter().all(|fighter| fighter.id != id)
    }

    fn perform(&mut self, act: Act) -> Result<()> {
        match act {
            // Standing orders wait after these, or they would only do it all again.
            Act::Undo if self.fight.undo() => self.moved(true),
            Act::Redo if self.fight.redo() => self.moved(true),
            Act::Undo => return Err(Error::conflict("There is nothing to undo.")),
            Act::Redo => return Err(Error::conflict("There is nothing to redo.")),
            Act::PlayTurn => self.play_turn()?,
            Act::PlayOut => self.play_while(|_| true)?,
            Act::Orders { fighter, side, amendment } => {
                match (fighter, side) {
                    (Some(fighter), None) => self.seating.orders.amend(fighter, amendment),
                    (None, Some(side)) => self.seating.orders.amend_side(side, amendment),
                    _ => return Err(Error::bad("Orders are for either a `fighter` or a `side`.")),
                }
                self.hand_out_dice();
                if !fighter.is_some_and(|id| self.is_unseen(id)) {
                    self.follow_orders()?;
                }
            }
            Act::BringIn { member, party: Some(party) } => self.bring_in(&party, member)?,
            Act::TakeOver => self.seating.replay = false,
            Act::Finish if matches!(self.fight.prompt(), Prompt::Over { .. }) => {
                self.seating.finished = true;
            }
            Act::Finish => return Err(Error::conflict("The fight is not over yet.")),
            Act::UndoFinish if self.seating.finished => self.seating.finished = false,
            Act::UndoFinish => return Err(Error::conflict("This fight is not finished.")),
            Act::Rules(Command::Auto) => self.auto().and_then(|()| self.follow_orders())?,
            Act::Rules(command) => {
                let before = self.players_version;
                self.apply(command)?;
                self.hand_out_dice();
                // Orders that were waiting would give a secret away by going on.
                if self.players_version != before {
                    self.follow_orders()?;
                }
            }
            Act::Reinforce { .. } | Act::BringIn { party: None, .. } | Act::Other => {
                unreachable!("`read` completes these")
            }
        }
        Ok(())
    }
}
