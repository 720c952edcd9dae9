//! Acid Age's built-in pack, heroes and encounters, in the format that users write.

use super::{AcidAge, Gear, Sheet};
use crate::character_rules::{GearLists, Refusal};
use crate::forms::Forms;
use crate::ruleset::{Content, Ruleset, Travel, embed};

impl Ruleset for AcidAge {
    type Gear = Gear;

    const KEY: &str = "acid-age";
    const TITLE: &str = "Acid Age";
    const FORMS: Forms = super::forms::FORMS;
    const TABLE_SWITCHES: &[&str] = &["wear", "ammunition", "encumbrance", "scuffles"];
    const SAMPLE_LAND: Option<&str> = Some(include_str!("valley.toml"));
    const CONTENT: Content = Content {
        pack: concat!(
            include_str!("pack.toml"),
            "\n",
            include_str!("effects.toml"),
            "\n",
            include_str!("conditions.toml"),
            "\n",
            include_str!("travel.toml")
        ),
        heroes: embed!("heroes", ["oba", "krag", "senna", "vesh"]),
        examples: embed!(
            "examples",
            [
                "mammoth-hunt",
                "warriors-and-gnolls",
                "hold-the-pass",
                "raptor-taming",
                "barrow-of-shadows",
                "wizards-mesa",
                "hold-the-camp",
                "bone-cave"
            ]
        ),
        sample_campaign: "People of the Tar",
        published: "by Crumbling Keep at crumblingkeep.com",
        theme: include_str!("theme.css"),
        art: include_str!("art.svg"),
        emblems: include_str!("emblems.svg"),
        rulebook: include_str!("../rulebook.toml"),
    };

    fn travel(gear: &dyn GearLists) -> Result<Travel<Sheet>, Refusal> {
        Ok(Box::new(super::travel::Rules::new(gear)?))
    }
}

/// The built-in powers that have an entry of their own in the rulebook.
pub(super) const POWER_RULES: [&str; 28] = [
    "acid.blood-rot",
    "acid.waking-nightmares",
    "acid.shared-nightmares",
    "acid.call-back-the-dead",
    "acid.seize-control",
    "acid.speech-of-the-beasts",
    "acid.cleave",
    "acid.frenzy",
    "acid.hamstring",
    "acid.killing-blow",
    "acid.rally",
    "acid.war-chant",
    "acid.blood-howl",
    "acid.herb-lore",
    "acid.hurl",
    "acid.scarred-hide",
    "acid.wither",
    "acid.acid-rain",
    "acid.venom-dart",
    "acid.grasping-roots",
    "acid.hunters-eye",
    "acid.otters-way",
    "acid.stare-down",
    "acid.close-ranks",
    "acid.lead-the-charge",
    "acid.trample",
    "acid.tail-sweep",
    "acid.acid-spray",
];
