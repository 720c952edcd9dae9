//! Spreadsheets as people save them.

use fracas_files::import::{self, Import, Options};
use fracas_files::{Draft, FileKind, Library, Problems};
use fracas_games::GameId;
use fracas_testing::{ACID_AGE, PWC};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::savings;

pub(crate) const CLEAN: &str =
    "name,fierce,health,defense,weapons\nGnöll,3,3,8,club\n\"Ogre, Old\",0,12,,\n";
/// Both hold `CLEAN` under a title, beside a sheet of notes and a hidden one.
pub(crate) const WORKBOOKS: [&[u8]; 2] =
    [include_bytes!("samples/creatures.xlsx"), include_bytes!("samples/creatures.ods")];

pub(crate) fn read(bytes: impl AsRef<[u8]>) -> Import {
    import::read("a", bytes.as_ref(), &Options::default(), None)
        .unwrap_or_else(|it| panic!("{}", it.problems))
}

pub(crate) fn creatures(bytes: impl AsRef<[u8]>) -> Value {
    read(bytes).pack.to_json()["creatures"].take()
}

pub(crate) fn refusal(bytes: impl AsRef<[u8]>) -> Problems {
    import::read("a", bytes.as_ref(), &Options::default(), None).unwrap_err().problems
}

#[test]
fn every_way_of_saving_gives_the_same_creatures() {
    let wanted = json!([
        { "name": "Gnöll", "fierce": 3, "health": 3, "defense": 8, "weapons": ["club"] },
        { "name": "Ogre, Old", "fierce": 0, "health": 12 },
    ]);
    let layouts = [
        CLEAN,
        "id,name,fierce,health,defense,weapons\n1,Gnöll,３,3,8,ＣＬＵＢ.\n2,\"Ogre,\nOld\",0,12,,\nTotal,,3,15,,\n",
        "sep=;\nname;fierce;health;defense;weapons\nGnöll;3,0;3,00;8;club\nOgre, Old;0;12;;\n",
        "NAME\tFierce\tHP\tDefence\tWeapon\nGnöll\tOOO\t3.0\t8\tclub\nOgre, Old\t○○○○○\t12\t-\t\n",
        "My monsters, 2nd draft\n\n,Health (Fierce + 4),Habitat,Creature,Fierce:,Weapon 1,Def\n,,,,,,\n\
            ,3,Hills,Gnöll,●●●○○,club,8\n\n,12,Caves,\"Ogre, Old\",0,,n/a\n,15,,Total,3,,\n",
        "| Name | Fierce | Health | Defense | Weapons |\n|---|--:|---|---|---|\n\
            | **Gnöll** | 3 | 3 | 8 | club |\n| Name | Fierce | Health | Defense | Weapons |\n| Ogre, Old | 0 | 12 | | |\n",
    ];
    let files = layouts.map(|text| text.as_bytes().to_vec()).into_iter().chain(savings(CLEAN));
    for bytes in files.chain(WORKBOOKS.map(<[u8]>::to_vec)) {
        assert_eq!(creatures(&bytes), wanted, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn the_headings_tell_the_game() {
    let import = read("Name,Power,Wisdom,Hearts\nBrute,D8,4,4.0");
    let brute = json!({ "name": "Brute", "power": "d8", "wisdom": "d4", "hearts": 4 });
    assert_eq!(import.pack.to_json(), json!({ "game": "pwc", "creatures": [brute] }));

    let of = |game| Options { game: Some(game), ..Options::default() };
    let either = "Name,Speed\nBat,8";
    assert!(refusal(either)[0].mend.contains("--game"));
    for &game in GameId::ALL {
        assert_eq!(import::read("", either.as_bytes(), &of(game), None).unwrap().pack.game(), game);
        assert_eq!(read(format!("Name,Speed,Game\nBat,8,{game}")).pack.game(), game);
    }
    let wrong = import::read("", CLEAN.as_bytes(), &of(PWC), None).unwrap_err().problems;
    assert!(wrong[0].message.contains("for Acid Age"));
}

#[test]
fn every_fault_has_its_row_and_column() {
    let text = "Monsters\n\nName,Fierce,Health,Weapons,Powers\nA,○○○,3,,\n\n\"B\",2,\"1,000\",Axe (+2),\n\
        ,1,1,,\nA,1,#REF!,,blood-rott\nC, Old,1,2,,x\n";
    let problems = refusal(text);
    let places: Vec<_> =
        problems.iter().map(|p| format!("{}{}", p.letters.as_ref().unwrap(), p.line)).collect();
    assert_eq!(places, ["B4", "C6", "D6", "A7", "A8", "C8", "E8", "F9"], "{problems}");
    assert!(problems[0].to_string().starts_with("a, row 4, column B: `fierce` is ambiguous"));
}

#[test]
fn a_table_that_could_be_misread_is_refused() {
    let cases = [
        ("Name,Fierce,Notes\nA,1,\"tall\nB,2,short\n", "never closed"),
        ("Name,Fierce,Fierce\nA,1,2\n", "stated twice"),
        ("Beast,Fierce,Health\nA,1,2\n", "headed `name`"),
        ("Name,Fierce\nA,1\n\nName,Dark\nB,2\n", "another table"),
        ("Name,Fierce\n", "no creatures"),
        ("Name,Fierce,Game\nA,1,acid-age\nB,1,pwc\n", "is not Acid Age"),
    ];
    for (text, message) in cases {
        assert!(refusal(text)[0].message.contains(message), "{text}: {}", refusal(text));
    }
}

#[test]
fn what_is_passed_over_is_shown() {
    let import = read(
        "Name,Feirce,Health,Loot,Weapons\nUndead\nGhoul,2,3,bones,\"Bite, Claws (+2 dice, melee)\"",
    );
    let keys: Vec<_> = import.layout.columns.iter().map(|column| column.key.as_deref()).collect();
    assert_eq!(keys, [Some("name"), None, Some("health"), None, Some("weapons")]);
    assert_eq!(import.warnings.iter().map(|warning| warning.line).collect::<Vec<_>>(), [1, 2, 3]);
    let table = [["name", "health", "weapons"], ["Ghoul", "3", "Bite; Claws (dice 2, range 1)"]];
    assert_eq!(import.table(), table);
}

#[test]
fn an_old_encoding_is_detected_and_named() {
    let cases = [
        ("Ведьма", encoding_rs::WINDOWS_1251),
        ("Sorcière des marais", encoding_rs::WINDOWS_1252),
        ("おおきなぬまの魔女", encoding_rs::SHIFT_JIS),
    ];
    for (name, encoding) in cases {
        let import = read(encoding.encode(&format!("Name;Fierce;Health\n{name};2;4\n")).0);
        assert_eq!(import.table()[1], [name, "2", "4"]);
        assert!(import.warnings[0].message.ends_with(encoding.name()), "{}", import.warnings);
    }
    assert!(refusal(b"Name;Fierce\nHag;tr\xe8s")[1].message.contains("not UTF-8"));
    assert!(read("Name;Fierce\nВедьма;2").warnings.is_empty());
}

#[test]
fn sizes_may_be_words() {
    let sizes =
        creatures("Name,Size,Fierce,HP\nHag,Medium,2,4\nOx,Large,3,9\nWyrm,H,5,20\nRoc,4x4,5,20");
    assert_eq!([0, 1, 2, 3].map(|at| sizes[at]["size"].clone()), [1, 2, 3, 4]);
    assert!(refusal("Name,Fierce,Size\nHag,2,2x3")[0].message.contains("`size`"));
}

#[test]
fn every_error_code_is_refused_in_any_column() {
    for code in
        ["#N/A", "#DIV/0!", "#NAME?", "#GETTING_DATA", "Err:502", "#ЗНАЧ!", "#¡VALOR!", "####"]
    {
        let problems = refusal(format!("Name,Fierce,Description\nHag,{code},Old\nImp,1,{code}"));
        assert_eq!(
            problems.iter().filter(|it| it.message.ends_with(code)).count(),
            2,
            "{problems}"
        );
    }
    assert_eq!(creatures("Name,Fierce,Description\n#1 Fan,1,#HASHTAG")[0]["name"], "#1 Fan");
}

#[test]
fn typography_goes_and_meaning_stays() {
    let csv = "Name,\u{fb01}erce,Hit\u{2011}points,Description\n\
        Gri\u{fb03}n\u{a0}Que\u{ad}en\u{200b},2,\u{202a}4\u{202c},½ lion™ of x² ya\u{308}rds，น้ำ…";
    let wanted = json!({ "name": "Griffin Queen", "description": "½ lion™ of x² yärds，น้ำ…", "fierce": 2, "health": 4 });
    assert_eq!(creatures(csv), json!([wanted]));
    for number in ["4²", "3½"] {
        assert!(refusal(format!("Name,Fierce,Health\nHag,1,{number}"))[0].message.contains(number));
    }
}

#[test]
fn headings_may_take_two_rows() {
    let hag = json!([{ "name": "Hag", "fierce": 2, "dark": 1, "health": 4 }]);
    for headings in ["Name,Stats,,Health\n,Fierce,Dark,", "Name,Stats,,\n,Fierce,Dark,Health"] {
        assert_eq!(creatures(format!("{headings}\nHag,2,1,4")), hag);
    }
    assert!(refusal("Name,Kind,Fierce\n,Dark,2\nHag,Old,1")[0].message.contains("no name"));
}

/// The creatures of a CSV, resolved.
fn imported(csv: &str, game: GameId) -> Vec<Value> {
    let pack = read(csv).pack;
    let library = Library::built_in(game).with(&pack).unwrap();
    let names = pack.to_json()["creatures"].as_array().unwrap().clone();
    names
        .iter()
        .map(|c| library.get("creatures", c["name"].as_str().unwrap()).unwrap().clone())
        .collect()
}

#[test]
fn the_bestiary_survives_export_and_import() {
    for &game in GameId::ALL {
        let library = Library::built_in(game);
        let bestiary: Vec<Value> =
            library.list("creatures").into_iter().map(|(_, c)| c.clone()).collect();
        assert_eq!(imported(&import::export(&library, &bestiary), game), bestiary);
    }
}

#[test]
fn an_export_stands_alone_and_holds_no_formula() {
    let pack = json!({
        "game": "acid-age",
        "weapons": [{ "name": "Spear", "dice": 9 }, { "name": "Rod (iron)", "dice": 1 }],
        "creatures": [
            { "name": "=1+1", "weapons": ["spear", "rod-iron"], "at": [1, 2] },
            { "name": "'@Home", "description": "-a;=b", "weapons": [], "mob": [{ "name": "K", "figures": 2 }] },
            { "name": "Total" },
        ],
    });
    let library = Library::built_in(ACID_AGE)
        .with(&Draft::from_json(&pack, FileKind::Pack).unwrap())
        .unwrap();
    let csv = import::export(&library, pack["creatures"].as_array().unwrap());
    assert!(
        csv.contains("\r\n'=1+1,") && csv.contains("\r\n''@Home,") && csv.contains("\"'-a;=b\""),
        "{csv}"
    );
    let whole =
        ["=1+1", "'@Home", "Total"].map(|name| library.get("creatures", name).unwrap().clone());
    assert_eq!(imported(&csv, ACID_AGE), whole);
}

proptest! {
    #![proptest_config(crate::fuzz::seeded(256))]

    #[test]
    fn any_name_survives_export_and_import(
        name in "[=+@#'\"a-cé,;|(){!-]([ a-c=\",;|()\\[-]{0,6}[a-c)\"!])?",
        about in "[=a\"']([a\n\t\",;]{0,6}a)?",
    ) {
        let creature = json!({ "name": name, "description": about, "weapons": [{ "name": name, "damage": 2 }] });
        let csv = import::export(&Library::built_in(PWC), [&creature]);
        prop_assert_eq!(imported(&csv, PWC), [creature]);
    }
}
