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
        GearForm::new("items", "item"),
        GearForm::new("spells", "spell"),
    ],
    ..Forms::PLAIN
};
