//! Power Wisdom Courage's built-in pack, heroes and encounters, in the format that users write.

use super::{Gear, Pwc};
use crate::forms::Forms;
use crate::ruleset::{Content, Ruleset, embed};

impl Ruleset for Pwc {
    type Gear = Gear;

    const KEY: &str = "pwc";
    const TITLE: &str = "Power Wisdom Courage";
    const SHORT_TITLE: &str = "PWC";
    const FORMS: Forms = super::forms::FORMS;
    const CONTENT: Content = Content {
        pack: concat!(
            include_str!("pack.toml"),
            "\n",
            include_str!("effects.toml"),
            "\n",
            include_str!("conditions.toml")
        ),
        heroes: embed!("heroes", ["tarn", "mira", "dorg", "ilse"]),
        examples: embed!(
            "examples",
            [
                "bridge-ambush",
                "crossroads-duel",
                "cellar-swarm",
                "wolves-on-the-moor",
                "witchs-crypt",
                "wyrms-lair",
                "drowned-shrine",
                "toll-tower"
            ]
        ),
        sample_campaign: "The Old Bridge Road",
        published: "at powerwisdomcourage.com",
        theme: include_str!("theme.css"),
        art: include_str!("art.svg"),
        emblems: include_str!("emblems.svg"),
        rulebook: include_str!("../rulebook.toml"),
    };
}
