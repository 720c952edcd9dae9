//! PWC in the table's forms.

use crate::forms::{Forms, GearForm, LeftOut};

pub(super) const FORMS: Forms = Forms {
    left_out: LeftOut {
        character: &[],
        follower: &["ancestry"],
        creature: &["ancestry", "wounds"],
        entry: &["ancestry"],
        fight: &["wounds"],
        gear: &["spent"],
    },
    encounter: &["description", "first", "surprised", "tactics", "challenges"],
    fight_terms: &["tactics", "ground", "challenges"],
    players_keys: &["wounds", "weapons", "items", "spells"],
    lists: &[
        GearForm {
            hint: "It sets the virtue that you are best at.",
            single: true,
            ..GearForm::new("ancestries", "ancestry")
        },
        GearForm::WEAPONS,
        GearForm {
            sentence: "At range {range} and with an area of {area} it will {effect}",
            effects: &[
                ("ready", "ready virtues"),
                ("apply", "have the effects below"),
                ("none", "only be carried"),
            ],
            endings: &[
                ("heal", "{hearts} hearts"),
                ("attack", "with {dice} {die} for {hearts} hearts a success"),
                ("apply", "on a success with {dice} {die}"),
            ],
            ..GearForm::ITEMS
        },
        GearForm {
            sentence: "With {uses} uses a day, cast with {virtue} virtue at range {range} and \
                with an area of {area} it will {effect}",
            effects: &[("damage", "take"), ("apply", "have the effects below")],
            endings: &[
                ("damage", "{hearts} hearts a success"),
                ("heal", "{hearts} hearts a success"),
            ],
            ..GearForm::new("spells", "spell")
        },
    ],
    ..Forms::PLAIN
};
