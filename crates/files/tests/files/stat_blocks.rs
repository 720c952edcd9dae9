//! Stat blocks as blogs print them.

use serde_json::json;

use crate::import::{creatures, read, refusal};

pub(crate) const POST: &str = "Monsters of the swamp

Here are some that I ran last week. Each has speed 6 in water.

**Dark Servant**
A corpse that walks.
Fierce OO
Dark: ●●○○○
Speed (Primal +4): 6\"
Willpower (Dark + Presence):
Defence 10-(Fierce + Primal): 8
Fearless
Weapons: Spear, Claws (+2 dice, range 1)
Smells bad

Gnoll: Fierce OO, Health 3 (weak), Weapons: club, Morale 5
Ogre — Fierce ● ● ● ○ ○ | HP 12
";

#[test]
fn a_post_gives_its_creatures_and_says_what_it_passed_over() {
    let wanted = json!([
        {
            "name": "Dark Servant", "description": "A corpse that walks.", "fierce": 2, "dark": 2,
            "speed": 6, "defense": 8, "fearless": true,
            "weapons": ["spear", { "name": "Claws", "dice": 2, "range": 1 }],
        },
        { "name": "Gnoll", "fierce": 2, "health": 3, "weapons": ["club"], "morale": 5 },
        { "name": "Ogre", "fierce": 3, "health": 12 },
    ]);
    assert_eq!(creatures(POST), wanted);
    assert_eq!(read(POST).warnings.iter().map(|w| w.line).collect::<Vec<_>>(), [1, 3, 14]);
}

#[test]
fn every_layout_gives_the_same_creatures() {
    let wanted = json!([
        { "name": "Power Golem", "power": "d12", "wisdom": "d4", "hearts": 4 },
        { "name": "Imp", "power": "d4", "hearts": 1 },
    ]);
    let layouts = [
        "Power Golem\nPower d12\nWisdom d4\nHearts 4\nImp\nPower d4\nHearts 1",
        "Power Golem\n\nPower: D12\n\nWisdom: 4\n\nHearts: ♥♥♥♥\n\nImp\n\nPower: D4\n\nHearts: ♥",
        "Power Golem (Power d12, Wisdom d4, 4 hearts)\nImp (Power d4, 1 heart)",
        "Power Golem Power d12 Wisdom d4 Hearts 4\nImp Power d4 Hearts 1.",
        "## Power Golem\n- **Power:** d12\n- **Wisdom:** d4\n- **Hearts:** 4\n---\n## Imp\n* *Power* d4\n* *Hearts* 1",
        "Name: Power Golem\nPower = d12 / Wisdom = d4\nHearts - 4\nName: Imp\nPower\td4\nHearts\t1",
        "POWER GOLEM:\nd12 Power; d4 Wisdom; 4 Hearts\n\nImp:\nd4 Power; 1 Heart",
    ];
    for text in layouts {
        let mut read = creatures(text);
        read[0]["name"] =
            read[0]["name"].as_str().unwrap().replace("POWER GOLEM", "Power Golem").into();
        assert_eq!(read, wanted, "{text}");
    }
}

#[test]
fn a_fault_has_its_line_and_column() {
    let cases = [
        ("Gnoll\nHealth 3\nFierce OOOOOO", (3, 8)),
        ("Gnoll\nFierce 2 3", (2, 10)),
        ("Brute\nWisdom d4, Power d7", (2, 18)),
        ("Fierce 2\nHealth 3", (1, 1)),
        ("Gnoll\nFierce 2\nFierce 3", (3, 1)),
    ];
    for (text, place) in cases {
        let problems = refusal(text);
        assert_eq!((problems[0].line, problems[0].column), place, "{text}: {problems}");
    }
    assert_eq!(refusal("Just some words.")[0].message, "no creatures were found");
}
