//! `acid.turn` and `acid.actions`: the parts that a turn is made of.

use fracas_engine::effects::Usage;
use fracas_engine::scenario::Interaction;
use fracas_engine::{FighterId, Means};

use super::AcidAge;
use super::power::PowerEffect;
use super::sheet::Sheet;
use super::stat::Stat;

/// Weapons and powers go by their place in their list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The move, to a square.
    Move,
    /// The move, toward an enemy.
    Advance(FighterId),
    /// The move and an attack, given as one order.
    CloseIn(FighterId),
    Attack(FighterId),
    /// A shot that keeps the move, and so goes without the weapon's dice.
    ShootOnTheMove(FighterId),
    /// The effect is the power's own. Raising the dead is aimed at its user.
    Use(u8, PowerEffect, FighterId),
    Run,
    RunAt(FighterId),
    /// Oneself, or an ally.
    Defend(FighterId),
    Draw(u8),
    /// The weapon in hand.
    Drop,
    /// An item, in place of the move. On a map, an area is aimed at its user.
    Consume(u8, FighterId),
    Shove(FighterId),
    /// A grapple with an item.
    Net(u8, FighterId),
    BreakFree,
    DropProne,
    StandUp,
    Leave,
    Improvise(Stat),
    /// `door`: it takes the place of the move, or of the action if it is rolled.
    Interact(Interaction),
    EndTurn,
}

impl Action {
    pub const fn target(self) -> Option<FighterId> {
        match self {
            Self::Advance(id)
            | Self::CloseIn(id)
            | Self::Attack(id)
            | Self::ShootOnTheMove(id)
            | Self::Use(_, _, id)
            | Self::RunAt(id)
            | Self::Consume(_, id)
            | Self::Shove(id)
            | Self::Net(_, id)
            | Self::Defend(id) => Some(id),
            Self::Move
            | Self::Run
            | Self::Draw(_)
            | Self::Drop
            | Self::BreakFree
            | Self::DropProne
            | Self::StandUp
            | Self::Leave
            | Self::Improvise(_)
            | Self::Interact(_)
            | Self::EndTurn => None,
        }
    }

    #[inline]
    pub(super) const fn spends_move(self) -> bool {
        matches!(self, Self::Move | Self::Advance(_) | Self::CloseIn(_) | Self::Consume(..))
            || matches!(self, Self::Interact(it) if !it.is_rolled() && !it.is_idle() && !matches!(it, Interaction::Drop(..)))
    }

    #[inline]
    pub(super) const fn spends_action(self) -> bool {
        !matches!(
            self,
            Self::Move
                | Self::Advance(_)
                | Self::Draw(_)
                | Self::Drop
                | Self::Consume(..)
                | Self::DropProne
                | Self::StandUp
                | Self::Leave
                | Self::EndTurn
        ) && !matches!(self, Self::Interact(it) if !it.is_rolled())
    }

    /// `exploring`: whether it has a place only where there are turns.
    #[inline]
    pub(super) const fn needs_a_fight(self) -> bool {
        matches!(
            self,
            Self::Move
                | Self::Run
                | Self::Defend(_)
                | Self::DropProne
                | Self::Leave
                | Self::EndTurn
        )
    }

    /// What `forbid` and `without` take it away by: its own id, and then those of its parts.
    pub(super) const fn ids(self) -> &'static [&'static str] {
        match self {
            Self::Move => &["move"],
            Self::Advance(_) => &["advance", "move"],
            Self::CloseIn(_) => &["close-in", "move", "attack"],
            Self::Attack(_) => &["attack"],
            Self::ShootOnTheMove(_) => &["shoot-on-the-move", "attack"],
            Self::Use(..) => &["power"],
            Self::Run => &["run"],
            Self::RunAt(_) => &["run-at", "run"],
            Self::Defend(_) => &["defend"],
            Self::Draw(_) => &["draw"],
            Self::Leave => &["leave"],
            Self::Improvise(_) => &["improvise"],
            Self::Consume(..) => &["use-item"],
            Self::Shove(_) => &["shove"],
            Self::Net(..) => &["grapple"],
            Self::DropProne => &["drop-prone"],
            Self::Drop | Self::BreakFree | Self::StandUp | Self::Interact(_) | Self::EndTurn => &[],
        }
    }

    pub(super) fn goes_by(self, id: &str) -> bool {
        self.ids().contains(&id)
    }

    pub const fn rule(self) -> &'static str {
        match self {
            Self::Move | Self::Advance(_) | Self::EndTurn => "acid.turn",
            Self::CloseIn(_) | Self::Attack(_) | Self::ShootOnTheMove(_) => "acid.attack",
            Self::Use(_, effect, _) => effect.rule(),
            Self::Interact(interaction) => interaction.rule(),
            Self::Drop | Self::Consume(..) => "acid.handling",
            Self::Shove(_) => "acid.shove",
            Self::Net(..) | Self::BreakFree => "acid.grapple",
            Self::DropProne | Self::StandUp => "acid.prone",
            Self::Run
            | Self::RunAt(_)
            | Self::Defend(_)
            | Self::Draw(_)
            | Self::Leave
            | Self::Improvise(_) => "acid.actions",
        }
    }
}

impl AcidAge {
    /// The keys of the power or the item that an action uses.
    #[inline]
    pub(super) fn usage(
        &self,
        who: FighterId,
        action: Action,
    ) -> Option<(&Usage<Sheet>, Means<'_>)> {
        if let Action::Use(nth, ..) = action {
            let power = self.power(who, nth);
            return Some((&power.usage, power.means()));
        }
        let Action::Consume(nth, _) = action else { return None };
        Some((&self.item(who, nth).usage, self.item(who, nth).means()))
    }
}

impl PowerEffect {
    pub(super) const fn rule(self) -> &'static str {
        match self {
            Self::Attack | Self::None => "acid.powers",
            Self::Apply => "apply",
            Self::Terrify | Self::SpreadTerror => "acid.terrified",
            Self::Raise => "acid.call-back-the-dead",
            Self::Control => "acid.control",
            Self::Hazard => "acid.reaction-check",
            Self::Rally => "acid.rally",
            Self::Inspire => "acid.inspire",
            Self::Rout => "acid.rout",
            Self::Heal => "acid.heal",
        }
    }
}
