//! Acid Age in the table's forms.

use crate::forms::{Forms, GearForm, LeftOut};

pub(super) const FORMS: Forms = Forms {
    left_out: LeftOut {
        character: &["mob", "frontage", "commander", "morale", "nature", "fearless", "dreadful"],
        follower: &["points"],
        creature: &["wounds", "willpower-spent", "points", "commander"],
        entry: &["points"],
        fight: &["wounds", "willpower-spent"],
        gear: &["level"],
    },
    players_keys: &["wounds", "willpower-spent", "weapons", "items"],
    lists: &[
        GearForm::WEAPONS,
        GearForm { in_creation: false, ..GearForm::ITEMS },
        GearForm {
            hint: "Points that you do not spend are kept.",
            bought: true,
            sentence: "For {cost} points and {willpower} Willpower a use, rolling {stat} with \
                {dice} extra dice at range {range} and with an area of {area} it will {effect}",
            endings: &[(
                "hazard",
                "of difficulty {difficulty} for {increment} damage a success short",
            )],
            effects: &[
                ("apply", "have the effects below"),
                ("none", "always be at work"),
                ("spread-terror", "let terror strike a mob"),
                ("raise", "raise the dead"),
                ("hazard", "force a reaction check"),
            ],
            ..GearForm::new("powers", "power")
        },
        GearForm { in_creation: false, ..GearForm::new("recipes", "recipe") },
        GearForm { in_creation: false, ..GearForm::new("terrains", "terrain") },
    ],
    dice_examples: &[("(3d10>=7)d10<=7", "an Acid Age attack")],
    encounter: &["description", "first", "surprised", "tactics"],
    ..Forms::PLAIN
};
