//! The starting characters that are to be ranked.

use fracas_engine::Side;
use fracas_engine::spelling::nearest;
use fracas_files::{Draft, FighterDraft, Library, Setting};
use fracas_games::GameId;
use fracas_games::acid_age::Stat;
use fracas_rules::characters::{Recipe, arrays};
use serde_json::Value;

use crate::studies::{Error, Result, Subject, refuse};

/// A weapon, and the attack that gives Dark some work to do.
const ACID_KIT: [&str; 2] = ["spear", "blood-rot"];
const GEAR: [&str; 4] = ["weapons", "items", "spells", "powers"];
const MOST_BUILDS: usize = 200;

pub struct StartingBuilds {
    pub(super) library: Library,
    pub(super) builds: Vec<Build>,
    /// The names of what they all carry.
    pub(super) kit: Vec<String>,
}

pub(super) struct Build {
    pub(super) name: String,
    /// Its choice in each respect, such as ("Fierce", 3) or ("Weapon", "Maul").
    pub(super) traits: Vec<(String, Setting)>,
    /// As it would be written among an encounter's fighters.
    pub(super) fighter: FighterDraft,
}

impl StartingBuilds {
    /// Every Acid Age array, or every PWC ancestry with each of one list of `gear`, which is the
    /// weapons unless stated. They all `carry` the same besides.
    pub fn new(library: &Library, gear: Option<&str>, carry: &[String]) -> Result<Self> {
        let is_acid = library.game() == GameId::AcidAge;
        let usual = ACID_KIT.map(str::to_owned);
        let carry = if is_acid && carry.is_empty() { &usual[..] } else { carry };
        let (mut base, mut kit) = (Recipe::default(), Vec::new());
        for name in carry {
            let (list, entry) = find(library, name)?;
            kit.push(entry["name"].as_str().unwrap_or(name).to_owned());
            carried(&mut base, list).push(name.clone());
        }
        let recipes = match (is_acid, gear) {
            (true, None) => by_array(&base),
            (true, Some(_)) => return refuse("Acid Age builds differ only in their dots"),
            (false, gear) => by_ancestry(library, &base, gear.unwrap_or("weapons"))?,
        };
        if recipes.len() > MOST_BUILDS {
            return refuse(format!("that makes more than {MOST_BUILDS} different builds"));
        }
        let build = |(name, traits, recipe): Plan| {
            let character = Recipe { name: "Build".to_owned(), ..recipe }.create(library);
            let character = character.map_err(|refusal| Error::Refused(refusal.to_string()))?;
            Ok(Build { name, traits, fighter: FighterDraft::of(&character.to_value(), library) })
        };
        let builds = recipes.into_iter().map(build).collect::<Result<_>>()?;
        Ok(Self { library: library.clone(), builds, kit })
    }

    /// Where the builds duel: no map, no surprise, and a roll for who goes first.
    pub fn arena(&self) -> Result<Subject> {
        let mut draft = Draft::of_party(self.library.game(), &[FighterDraft::named("Hero")])?;
        draft.set_fighters(Side::Foes, &[FighterDraft::named("Foe")])?;
        draft.set("first", "roll")?;
        if draft.field("surprised").is_ok() {
            draft.set("surprised", "nobody")?;
        }
        Ok(Subject { draft, library: self.library.clone() })
    }
}

type Plan = (String, Vec<(String, Setting)>, Recipe);

fn by_array(base: &Recipe) -> Vec<Plan> {
    let plan = |dots: [u8; 4]| {
        let mut stats: Vec<_> = Stat::ALL.into_iter().zip(dots).collect();
        let traits =
            stats.iter().map(|&(stat, dots)| (stat.to_string(), u64::from(dots).into())).collect();
        stats.sort_by_key(|&(_, dots)| std::cmp::Reverse(dots));
        let name: Vec<_> = stats[..3].iter().map(|(stat, dots)| format!("{stat} {dots}")).collect();
        (name.join(", "), traits, Recipe { dots: Some(dots), ..base.clone() })
    };
    arrays().into_iter().map(plan).collect()
}

fn by_ancestry(library: &Library, base: &Recipe, gear: &str) -> Result<Vec<Plan>> {
    let lists = gear_lists(library);
    let Some(&list) = lists.iter().find(|&&list| list == gear) else {
        return refuse(format!("`{gear}` is not a kind of gear: choose from {}", lists.join(", ")));
    };
    let mut plans = Vec::new();
    for (ancestry, ancestries) in alike(library, "ancestries") {
        for (id, names) in alike(library, list) {
            let mut recipe = Recipe { ancestry: Some(ancestry.to_owned()), ..base.clone() };
            carried(&mut recipe, list).insert(0, id.to_owned());
            let traits = [("Ancestry", &ancestries), ("Gear", &names)];
            let traits = traits.map(|(key, names)| (key.to_owned(), names.as_str().into()));
            plans.push((format!("{ancestries} with {names}"), traits.into(), recipe));
        }
    }
    Ok(plans)
}

/// One id for each set of a list's entries that differ only in words, with all of their names.
fn alike<'a>(library: &'a Library, list: &str) -> Vec<(&'a str, String)> {
    let mut sets: Vec<(Value, &str, String)> = Vec::new();
    for (id, entry) in library.list(list) {
        let (mut numbers, name) = (entry.clone(), entry["name"].as_str().unwrap_or(id));
        for key in ["name", "description", "origin"] {
            numbers[key] = Value::Null;
        }
        match sets.iter_mut().find(|(theirs, ..)| *theirs == numbers) {
            Some((.., names)) => names.extend(["/", name]),
            None => sets.push((numbers, id, name.to_owned())),
        }
    }
    sets.into_iter().map(|(_, id, names)| (id, names)).collect()
}

fn gear_lists(library: &Library) -> Vec<&'static str> {
    library.lists().into_iter().filter(|list| GEAR.contains(list)).collect()
}

fn find<'a>(library: &'a Library, name: &str) -> Result<(&'static str, &'a Value)> {
    let lists = gear_lists(library);
    let found = lists.iter().find_map(|&list| Some((list, library.get(list, name)?)));
    found.ok_or_else(|| {
        let ids = lists.iter().flat_map(|list| library.list(list)).map(|(id, _)| id);
        let near = nearest(name, ids).map(|near| format!(": did you mean `{near}`?"));
        Error::Refused(format!("there is no gear called `{name}`{}", near.unwrap_or_default()))
    })
}

fn carried<'a>(recipe: &'a mut Recipe, list: &str) -> &'a mut Vec<String> {
    match list {
        "weapons" => &mut recipe.weapons,
        "items" => &mut recipe.items,
        "spells" => &mut recipe.spells,
        _ => &mut recipe.powers,
    }
}
