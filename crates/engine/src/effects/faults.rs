//! The keys of an effect that do not go together.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::does::{DEEDS, STANDING};
use crate::diagnostic::Diagnostic;
use crate::setup::{Amount, Effect, HasEffects, Label, Moment, Tests, Usage, Whom};

/// What an effect belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "EffectOwner")]
pub enum Owner {
    Trait,
    Condition,
    /// A spell, an item or a power.
    Gear,
    Trap,
}

pub struct Fault {
    /// The key at fault, unless it is the whole effect.
    pub key: Option<&'static str>,
    pub message: String,
    pub help: String,
}

fn require(holds: bool, key: &'static str, message: &str, help: &str) -> Result<(), Fault> {
    let fault = || Fault { key: Some(key), message: message.to_owned(), help: help.to_owned() };
    holds.then_some(()).ok_or_else(fault)
}

impl<S: HasEffects> Effect<S> {
    pub fn check(&self, owner: Owner) -> Result<(), Fault> {
        let mut keys = self.each_doing().map(|it| it.0);
        let Some(key) = keys.next() else {
            let help = format!(
                "add one of {}, or `when` with one of {}",
                STANDING.map(|it| it.0).join(", "),
                DEEDS.map(|it| it.0).join(", ")
            );
            return Err(Fault { key: None, message: "this effect does nothing".to_owned(), help });
        };
        if let Some(second) = keys.next() {
            let message = format!("an effect does one thing, and this has `{key}` and `{second}`");
            require(false, second, &message, "write them as two effects")?;
        }
        for (companion, is_stated, main) in [
            ("by", self.by.is_some(), "change"),
            ("severity", self.severity.is_some(), "inflict"),
            ("most", self.most.is_some(), "summon"),
        ] {
            require(
                !is_stated || key == main,
                companion,
                &format!("`{companion}` goes only with `{main}`"),
                "remove it",
            )?;
        }
        if owner == Owner::Trap {
            self.check_trap(key)
        } else if STANDING.iter().any(|it| it.0 == key) {
            self.check_standing(key)
        } else {
            self.check_deed(key, owner)
        }?;
        let is_aimed = self.on.is_some_and(|on| on != Whom::Holder);
        require(
            is_aimed || self.within.is_none(),
            "within",
            "`within` needs someone to be near",
            "add `on = \"enemies\"`, or `\"allies\"`",
        )?;
        self.amounts().try_for_each(|(key, amount)| match amount {
            Amount::Severity | Amount::MinusSeverity => require(
                owner == Owner::Condition,
                key,
                "only a condition has a severity",
                "write a number",
            ),
            Amount::Successes => {
                let message = "there are successes to count only when a use lands";
                require(self.when == Some(Moment::Lands), key, message, "write a number")
            }
            Amount::Fixed(_) => Ok(()),
        })
    }

    fn check_standing(&self, key: &'static str) -> Result<(), Fault> {
        let always =
            |other: &str| format!("`{key}` holds all the time, so `{other}` does not go with it");
        let help = "remove it, or put this in a condition and `inflict` that";
        require(self.when.is_none(), "when", &always("when"), help)?;
        require(self.resist.is_none(), "resist", &always("resist"), help)?;
        let is_aura = self.on.is_some_and(|on| on != Whom::Holder);
        require(!self.once || is_aura, "once", &always("once"), help)?;
        require(
            key != "change" || self.by.is_some(),
            key,
            "`by` is missing",
            "add `by = 1`, or `by = -1`",
        )
    }

    /// Whoever springs a trap is the holder of its effects.
    fn check_trap(&self, key: &'static str) -> Result<(), Fault> {
        let help = "a trap can `damage`, `heal`, `inflict` or `cure`";
        let is_possible = matches!(key, "damage" | "heal" | "inflict" | "cure");
        require(is_possible, key, &format!("a trap cannot `{key}`"), help)?;
        require(
            self.when.is_none(),
            "when",
            "a trap's moment is when it is sprung",
            "remove `when`",
        )?;
        let help = "remove `on`, or choose allies, enemies or everyone";
        require(self.on != Some(Whom::Other), "on", "a trap has no other party", help)
    }

    fn check_deed(&self, key: &'static str, owner: Owner) -> Result<(), Fault> {
        let example = if owner == Owner::Gear { "lands" } else { "turn-start" };
        require(
            self.when.is_some(),
            key,
            &format!("`{key}` needs a moment"),
            &format!("add `when = \"{example}\"`, or another"),
        )?;
        let (on, is_turn) = (
            self.on.unwrap_or_default(),
            matches!(self.when, Some(Moment::TurnStart | Moment::TurnEnd)),
        );
        let message = "only a spell, an item or a power lands";
        require(
            self.when != Some(Moment::Lands) || owner == Owner::Gear,
            "when",
            message,
            "write `when = \"hurts\"` for an attack that does",
        )?;
        let message = "a turn has no other party";
        require(
            !is_turn || on != Whom::Other,
            "on",
            message,
            "choose self, allies, enemies or everyone",
        )?;
        let Tests { other_has, tag, melee, .. } = &self.only_if;
        let tests_an_attack = other_has.is_some() || tag.is_some() || melee.is_some();
        require(
            !is_turn || !tests_an_attack,
            "if",
            "a turn has no attack and no other party, so this never holds",
            "remove that test, or choose another moment",
        )?;
        let moves = matches!(key, "push" | "pull");
        require(
            !moves || on != Whom::Holder,
            key,
            &format!("a holder cannot {key} itself"),
            "add `on = \"other\"`, or `\"enemies\"`",
        )?;
        require(
            key != "summon" || on == Whom::Holder,
            "on",
            "the summoned appear beside the holder",
            "remove `on`",
        )?;
        let is_too_late = self.when == Some(Moment::Falls)
            && on == Whom::Holder
            && !matches!(key, "summon" | "cure");
        require(
            !is_too_late,
            key,
            "only the standing are affected, and its holder has fallen",
            "add `on = \"enemies\"`, or choose `when = \"is-hurt\"`",
        )
    }
}

impl<S> Usage<S> {
    /// What is wrong with the piece of gear under `key` that has this, given whether it `applies`.
    pub fn diagnose(&self, key: &'static str, label: &Label, applies: bool) -> Option<Diagnostic> {
        let (name, lands) =
            (&label.name, self.effects.iter().any(|it| it.when == Some(Moment::Lands)));
        let (message, help) = match (applies, lands) {
            (true, false) => ("applies nothing", "give it an effect with `when = \"lands\"`"),
            (false, true) => (
                "has an effect that lands only with `apply`",
                "write `effect = \"apply\"`, or `when = \"hurts\"`",
            ),
            (false, false) if self.target.is_some() => {
                ("has a `target`, which is only for `apply`", "remove it")
            }
            _ => return None,
        };
        Some(Diagnostic::error(key, format!("{name} {message}"), help))
    }
}
