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

#[test]
fn text_from_a_pdf_is_read_as_it_looks() {
    let hag = json!({ "name": "Marsh Hag", "fierce": 2, "health": 4 });
    for text in [
        "Marsh Hag\n\u{fb01}erce OO\nHealth 4\n",
        "\u{c}Marsh\u{a0}Hag\u{2028}𝐅𝐢𝐞𝐫𝐜𝐞 OO\u{b}\u{f0b7} Hea\u{ad}lth：4",
    ] {
        assert_eq!(creatures(text), json!([hag]), "{text}");
    }
    for broken in
        ["half\u{2}drowned", "half\u{fffe}drowned", "half-\ndrowned", "half\u{ad}\ndrowned"]
    {
        let read = creatures(format!("Marsh Hag\nA {broken} crone.\nFierce OO\nHealth 4\n"));
        assert_eq!(read[0]["description"], "A half-drowned crone.", "{broken}");
    }
}

pub(crate) const WRAPPED: &str = "Marsh Hag: Fierce OO, Health 4, Weapons: spear, Claws (+2 dice,\nrange 1), Defense 8\nImp: Fierce O\n";

#[test]
fn a_line_may_wrap_at_any_space() {
    let claws = json!({ "name": "Claws", "dice": 2, "range": 1 });
    let wanted = json!([
        { "name": "Marsh Hag", "fierce": 2, "health": 4, "defense": 8, "weapons": ["spear", claws] },
        { "name": "Imp", "fierce": 1 },
    ]);
    let line = WRAPPED.replacen('\n', " ", 1);
    for (at, _) in line.match_indices(' ').skip(1) {
        let text = format!("{}\n{}", &line[..at], &line[at + 1..]);
        assert_eq!(creatures(&text), wanted, "{text}");
        assert!(read(&text).warnings.is_empty(), "{text}");
    }
    let club = creatures("Hag: Fierce 2, Weapons: Great\nClub (+2 dice), Defense 8");
    assert_eq!(club[0]["weapons"], json!([{ "name": "Great Club", "dice": 2 }]));
    let problems = refusal(WRAPPED.replace("Defense 8", "Defense 99"));
    assert_eq!((problems[0].line, problems[0].column), (2, 19));
}

#[test]
fn a_value_may_stand_below_its_key() {
    let hag = json!({ "name": "Marsh Hag", "fierce": 2, "dark": 3, "health": 4 });
    assert_eq!(creatures("Marsh Hag\nFierce\n2\nDark\n3\nHealth\n4\n"), json!([hag]));

    let wanted = json!([
        { "name": "Hag", "fierce": 2, "fearless": false, "weapons": ["spear", "club"] },
        { "name": "Imp", "fierce": 1 },
    ]);
    let layouts = [
        "Hag\nFierce:\nOO\nFearless\nNo\nWeapons:\n- spear\n- club\nImp\nFierce:\nO",
        "Name\n\nHag\n\nFierce\n\n2\n\nFearless\n\nno\n\nWeapons\n\nspear, club\n\nName\n\nImp\n\nFierce\n\n1",
        "Hag\nFierce 2\nFearless: no\nWeapons: spear,\nclub\nPowers:\nImp\nFierce 1",
    ];
    for text in layouts {
        assert_eq!(creatures(text), wanted, "{text}");
    }
    let dotted = creatures("Hag\nFierce\n••\nDark\n-\nHealth\n4\n\n•••\n");
    assert_eq!(dotted, json!([{ "name": "Hag", "fierce": 2, "health": 4 }]));
    assert_eq!(refusal("Hag\nFierce\n9")[0].line, 3);
    assert_eq!(refusal("Hag\n2\nFierce\n3\nDark\n4\nHealth")[0].message, "no creatures were found");
}

#[test]
fn creatures_on_neighbouring_lines_stay_apart() {
    let layouts = [
        "gnoll, fierce 2, weapons: club\nogre, fierce 3",
        "Gnoll: Fierce 2, Weapons: club,\nOgre: Health 3",
        "Gnoll (Fierce 2\nOgre (Fierce 3)",
        "Monster\nA big thing\nFierce 2\nOgre\nFierce 3",
    ];
    for text in layouts {
        assert_eq!(creatures(text)[1]["name"].as_str().unwrap().to_lowercase(), "ogre", "{text}");
    }
}
