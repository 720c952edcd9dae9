//! What PWC tells effects of itself, and the conditions that its own rules give.

use std::sync::LazyLock;

use fracas_engine::effects::{
    Condition, ConditionId, Effects, GearEffects, HasEffects, Number, Place,
};
use fracas_engine::{Diagnostic, Entry, SetupOf};
use serde::Deserialize;

use super::Pwc;
use super::sheet::Sheet;

#[derive(Deserialize)]
struct Own {
    conditions: Vec<Condition<Sheet>>,
}

static OWN: LazyLock<Own> = LazyLock::new(|| {
    toml::from_str(include_str!("content/conditions.toml")).expect("they are built in")
});

pub(super) fn compile(setup: &SetupOf<Pwc>, diagnostics: &mut Vec<Diagnostic>) -> Option<Effects> {
    let own: Vec<_> = OWN.conditions.iter().map(|it| (it, "pwc.cast-magic")).collect();
    Effects::new(setup, &own, |_| None, diagnostics)
}

impl Pwc {
    #[inline]
    pub(super) fn stunned(&self) -> ConditionId {
        self.effects.own(0)
    }

    pub(super) fn recovering(&self) -> ConditionId {
        self.effects.own(1)
    }
}

impl HasEffects for Sheet {
    const STATS: &[&str] = &["power", "wisdom", "courage"];
    const ACTIONS: &[(&str, &str)] = &[
        ("attack", "attack with a weapon"),
        ("defend", "defend"),
        ("move", "move"),
        ("sprint", "sprint"),
        ("charge", "charge"),
        ("rest", "rest"),
        ("drop-n-draw", "draw a weapon"),
        ("use-item", "use an item"),
        ("cast-magic", "cast a spell"),
        ("flee", "flee"),
        ("improvise", "improvise"),
        ("flurry-rush", "flurry rush"),
        ("stand-and-receive", "stand and receive"),
        ("fall-back", "fall back"),
        ("stand-and-shoot", "stand and shoot"),
        ("counter-charge", "counter charge"),
        ("opportunity-attack", "make an opportunity attack"),
        ("pursue", "pursue"),
    ];
    const NUMBERS: &[Number] = &[
        Number::AttackDice,
        Number::DefenceDice,
        Number::DamageDealt,
        Number::DamageTaken,
        Number::Speed,
        Number::Range,
        Number::CheckDice,
    ];

    fn gear<'a>(&'a self, _: &'a [Entry<Self>]) -> Vec<GearEffects<'a, Self>> {
        let ancestry = self.ancestry.iter().map(|it| it.qualities.at(&it.label, Place::Own, true));
        let weapons = (0..)
            .zip(&self.weapons)
            .map(|(nth, it)| it.qualities.at(&it.label, Place::Weapon { kind: 0, nth }, nth == 0));
        let items = (0..)
            .zip(&self.items)
            .map(|(nth, it)| it.usage.at(&it.label, Place::Item(nth), it.quantity > 0));
        let spells = (0..)
            .zip(&self.spells)
            .map(|(nth, it)| it.usage.at(&it.label, Place::Power(nth), true));
        ancestry.chain(weapons).chain(items).chain(spells).collect()
    }
}
