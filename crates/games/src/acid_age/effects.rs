//! What Acid Age tells effects of itself, and the conditions that its own rules give.

use std::sync::LazyLock;

use fracas_engine::effects::{
    Condition, ConditionId, Effects, GearEffects, HasEffects, Number, Place, SourceId, Trait,
};
use fracas_engine::{Diagnostic, EffectRules, Entry, FighterId, SetupOf};
use serde::Deserialize;

use super::sheet::{Block, Mob, ReservedFor, Sheet};
use super::{AcidAge, State};

#[derive(Deserialize)]
struct Own {
    conditions: [Condition<Sheet>; 6],
    /// Dread.
    traits: [Trait<Sheet>; 1],
}

static OWN: LazyLock<Own> = LazyLock::new(|| {
    toml::from_str(include_str!("content/conditions.toml")).expect("they are built in")
});

pub(super) fn compile(
    setup: &SetupOf<AcidAge>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Effects> {
    let rules = [
        "acid.inspire",
        "acid.topple",
        "acid.reckless",
        "acid.prone",
        "acid.grapple",
        "acid.surprise",
    ];
    let own: Vec<_> = OWN.conditions.iter().zip(rules).collect();
    Effects::new(
        setup,
        &own,
        |place| matches!(place, Place::Kind(_)).then_some("acid.dread"),
        diagnostics,
    )
}

impl AcidAge {
    #[inline]
    pub(super) fn inspired(&self) -> ConditionId {
        self.effects.own(0)
    }

    pub(super) fn toppled(&self) -> ConditionId {
        self.effects.own(1)
    }

    pub(super) fn reckless(&self) -> ConditionId {
        self.effects.own(2)
    }

    pub(super) fn prone(&self) -> ConditionId {
        self.effects.own(3)
    }

    pub(super) fn grappled(&self) -> ConditionId {
        self.effects.own(4)
    }

    pub(super) fn surprised(&self) -> ConditionId {
        self.effects.own(5)
    }

    /// `acid.hardship`: whatever keeps a fighter from regaining Health.
    pub(super) fn bar_to_healing(&self, state: &State, id: FighterId) -> Option<SourceId> {
        self.forbidder(state, id, |it| it == "healing")
    }
}

impl HasEffects for Sheet {
    const STATS: &[&str] = &["fierce", "dark", "primal", "presence"];
    const ACTIONS: &[(&str, &str)] = &[
        ("attack", "attack with a weapon"),
        ("defend", "defend"),
        ("move", "move"),
        ("advance", "advance"),
        ("close-in", "close in"),
        ("shoot-on-the-move", "shoot on the move"),
        ("run", "run"),
        ("run-at", "run at an enemy"),
        ("power", "use a power"),
        ("draw", "draw a weapon"),
        ("leave", "leave the fight"),
        ("improvise", "improvise"),
        ("use-item", "use up an item"),
        ("shove", "shove"),
        ("grapple", "grapple with a net"),
        ("drop-prone", "drop prone"),
    ];
    const ALSO_FORBIDDABLE: &[(&str, &str)] =
        &[("free-move", "take its turn's move, though it may run"), ("healing", "regain Health")];
    const NUMBERS: &[Number] = &[
        Number::AttackDice,
        Number::ExtraDice,
        Number::Defense,
        Number::Morale,
        Number::MoraleRolls,
        Number::DamageDealt,
        Number::DamageTaken,
        Number::Speed,
        Number::Range,
        Number::CheckDice,
    ];

    fn gear<'a>(&'a self, entries: &'a [Entry<Self>]) -> Vec<GearEffects<'a, Self>> {
        let mut gear = Vec::new();
        for (kind, block) in (0..).zip(self.kinds_as_written(entries)) {
            let weapons =
                block.weapons.as_ref().or(self.block.weapons.as_ref()).into_iter().flatten();
            gear.extend((0..).zip(weapons).map(|(nth, it)| {
                it.qualities.at(&it.label, Place::Weapon { kind, nth }, (kind, nth) == (0, 0))
            }));
            let dread = GearEffects {
                name: "",
                place: Place::Kind(kind),
                is_held: true,
                traits: &OWN.traits,
                effects: &[],
            };
            gear.extend((block.dreadful.or(self.block.dreadful) == Some(true)).then_some(dread));
        }
        gear.extend(
            (0..)
                .zip(&self.powers)
                .map(|(nth, it)| it.usage.at(&it.label, Place::Power(nth), true)),
        );
        gear.extend(
            (0..)
                .zip(&self.items)
                .map(|(nth, it)| it.usage.at(&it.label, Place::Item(nth), it.quantity > 0)),
        );
        gear
    }

    fn is_reserved(&self) -> bool {
        self.room.is_some()
    }
}

impl Sheet {
    /// The keys that each of its kinds states.
    fn kinds_as_written<'a>(&'a self, entries: &'a [Entry<Self>]) -> Vec<&'a Block> {
        match (self.room, &self.mob) {
            (Some(ReservedFor::Servants(by)), _) => {
                let raised =
                    entries.get(usize::from(by)).and_then(|it| it.sheet.raising()?.raises.as_ref());
                Vec::from_iter(raised.map(|kind| &kind.block))
            }
            (None, Some(Mob::Kinds(kinds))) => kinds.iter().map(|kind| &kind.block).collect(),
            (None, Some(Mob::Figures(_)) | None) | (Some(ReservedFor::Stray), _) => {
                vec![&self.block]
            }
        }
    }
}
