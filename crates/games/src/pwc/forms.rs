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
    fight_terms: &["tactics", "challenges"],
    players_keys: &["wounds", "weapons", "items", "spells"],
    lists: &[
        GearForm {
            hint: "It sets the virtue that you are best at.",
            single: true,
            ..GearForm::new("ancestries", "ancestry")
        },
        GearForm::WEAPONS,
        GearForm {
            sentence: "It is used to {effect} at range {range} with an area of {area} rolling \
                {dice} {die} for {hearts} hearts",
            effects: &[
                ("ready", "ready virtues"),
                ("apply", "do what lands, below"),
                ("none", "do nothing: it is only carried"),
            ],
            ..GearForm::new("items", "item")
        },
        GearForm {
            sentence: "It is cast with {virtue} up to {uses} times a day to {effect} at range \
                {range} with an area of {area} for {hearts} hearts a success",
            effects: &[("apply", "do what lands, below")],
            ..GearForm::new("spells", "spell")
        },
    ],
    ..Forms::PLAIN
};
