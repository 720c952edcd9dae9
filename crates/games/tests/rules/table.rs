//! A fight with every die rolled by hand, written down much as it would be played.
//!
//! Fighters are keyed by name: `heroes.Tarn = { courage = "d8" }`. A letter on the map is the
//! initial of whoever stands there. A script has a line, or a part between semicolons, for each
//! prompt, and fails unless the fight asks exactly that of exactly that fighter:
//!
//! - `Tarn: attack Brute courage` takes the first offer that starts so, and may end `to 3,0`.
//! - `Tarn: d8 2 7` gives faces. The die is a d10 unless named, `7*9` is nine sevens, and brackets
//!   hold the pair that is rolled for no dots.
//! - `Tarn: skip`, and `Tarn: auto` for its tactics.

use fracas_engine::fight::{Audience, Change, Command, Dice};
use fracas_engine::view::{FighterView, Odds, Offer, Prompt, View};
use fracas_engine::{Ending, FighterId, Square, Status};
use fracas_files::{Draft, Library, NoFiles};
use fracas_games::{AnyEncounter, AnyFight, rulebook};
use fracas_testing::record_citation;
use serde_json::{Map, Value, json};

pub(crate) struct Table {
    pub(crate) fight: AnyFight,
}

pub(crate) fn encounter(text: &str) -> AnyEncounter {
    let draft = Draft::from_toml("test", text, None).unwrap_or_else(|it| panic!("{it}"));
    let library = Library::built_in(draft.game());
    draft.encounter(&library, &NoFiles).unwrap_or_else(|it| panic!("{it}"))
}

pub(crate) fn keys(object: Value) -> Map<String, Value> {
    serde_json::from_value(object).unwrap()
}

fn rows(map: &str) -> Vec<&str> {
    map.split_whitespace().collect()
}

/// Where a fighter's initial is drawn, in reading order.
fn drawn(map: &str, name: &str) -> Vec<[u8; 2]> {
    let marks = (0..).zip(rows(map)).flat_map(|(y, row)| (0..).zip(row.chars()).zip([y; 200]));
    marks.filter(|((_, mark), _)| name.starts_with(*mark)).map(|((x, _), y)| [x, y]).collect()
}

impl Table {
    /// Unless the text says otherwise, nobody is surprised.
    #[track_caller]
    pub(crate) fn pwc(text: &str) -> Self {
        Self::open("game = 'pwc'\nsurprised = 'nobody'", text)
    }

    /// Unless the text says otherwise, the heroes go first.
    #[track_caller]
    pub(crate) fn acid(text: &str) -> Self {
        Self::open("game = 'acid-age'\nfirst = 'heroes'", text)
    }

    #[track_caller]
    pub(crate) fn open(defaults: &str, text: &str) -> Self {
        let mut file: toml::Table = defaults.parse().unwrap();
        file.extend(text.parse::<toml::Table>().unwrap());
        let map = file.get("map").and_then(toml::Value::as_str).unwrap_or("").to_owned();
        for side in ["heroes", "foes"] {
            let Some(named) = file.get(side).map(|it| it.as_table().unwrap().clone().into_iter())
            else {
                continue;
            };
            let fighters = named.map(|(name, keys)| {
                let mut keys = keys.as_table().unwrap().clone();
                keys.extend(drawn(&map, &name).first().map(|at| ("at".into(), at.to_vec().into())));
                keys.insert("name".into(), name.into());
                keys
            });
            file[side] = fighters.collect::<Vec<_>>().into();
        }
        if !map.is_empty() {
            file["map"] = rows(&map).join("\n").replace(char::is_alphabetic, ".").into();
        }
        let fight = AnyFight::start(encounter(&file.to_string()), 1, Dice::ByHand);
        let mut table = Self { fight };
        // A file places only a mob's first figure, and the rest may be on each other's squares.
        for _ in 0..20 {
            let astray = table.view().fighters.into_iter().filter(|it| {
                let squares = drawn(&map, &it.name);
                it.squares.len() > 1 && squares.len() > 1 && json!(it.squares) != json!(squares)
            });
            let astray: Vec<_> = astray.collect();
            if astray.is_empty() {
                return table;
            }
            for mob in astray {
                table.edit(&mob.name, json!({ "squares": drawn(&map, &mob.name) }));
            }
        }
        panic!("the mobs do not fit the drawing");
    }

    /// Plays a script, which must leave no dice waiting.
    #[track_caller]
    pub(crate) fn play(&mut self, script: &str) -> &mut Self {
        for line in script.split(['\n', ';']).map(str::trim).filter(|line| !line.is_empty()) {
            let (who, words) = line.split_once(": ").expect(line);
            if let Err(why) = self.answer(who, words) {
                panic!("at `{line}`: {why}\n{}", self.story());
            }
        }
        assert!(!matches!(self.fight.prompt(), Prompt::Roll { .. }), "{}", self.story());
        self
    }

    fn answer(&mut self, who: &str, words: &str) -> Result<(), String> {
        let (fighter, explores) = (self.id(who), *self.fight.prompt() == Prompt::Exploring);
        if !explores && self.fight.prompt().fighter() != Some(fighter) {
            return Err(format!("{who} is not being asked"));
        }
        let command = match (words, self.fight.prompt()) {
            ("skip", _) => Command::Skip,
            ("auto", _) => Command::Auto,
            (_, Prompt::Roll { sides, dice, .. }) => {
                let (die, rest) = words.split_once(' ').filter(|it| it.0.starts_with('d')).unzip();
                if die.unwrap_or("d10") != format!("d{sides}")
                    || words.contains('(') != dice.contains("keeping")
                {
                    return Err("those are not the dice".into());
                }
                Command::Faces { faces: read_faces(rest.unwrap_or(words)).ok_or("not faces")? }
            }
            _ => {
                let (words, to) = words.split_once(" to ").map_or((words, None), |it| {
                    (it.0, serde_json::from_str(&format!("[{}]", it.1)).unwrap())
                });
                let offers =
                    if explores { self.fight.preview(fighter) } else { self.fight.offers() };
                let offer = self.find_among(offers, words).ok_or("no such offer")?.id;
                match explores {
                    true => Command::Explore { fighter, offer, square: to },
                    false => Command::Choose { offer, square: to },
                }
            }
        };
        self.apply(command)
    }

    fn apply(&mut self, command: Command) -> Result<(), String> {
        self.fight.apply(command).map_err(|refused| refused.to_string())?;
        self.fight.log(Audience::Gm).for_each(|(_, line)| record_citation(&line.rule));
        Ok(())
    }

    /// "cast fire bolt Brute power".
    fn spelled(view: &View, offer: &Offer) -> String {
        let target = view.fighters.iter().find(|it| Some(it.id) == offer.target);
        let using = offer.using.as_ref().and(offer.id.rsplit('/').next());
        let action = offer.action.to_lowercase().replace(':', "");
        let words = [Some(action.as_str()), target.map(|it| it.name.as_str()), using];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn find(&self, words: &str) -> Option<Offer> {
        self.find_among(self.fight.offers(), words)
    }

    fn find_among(&self, offers: Vec<Offer>, words: &str) -> Option<Offer> {
        let (view, start) = (self.view(), format!("{words} "));
        let mut offers = offers.into_iter();
        offers.find(|offer| (Self::spelled(&view, offer) + " ").starts_with(&start))
    }

    #[track_caller]
    pub(crate) fn offer(&self, words: &str) -> Offer {
        self.find(words).unwrap_or_else(|| panic!("no offer `{words}`\n{}", self.story()))
    }

    pub(crate) fn may(&self, words: &str) -> bool {
        self.find(words).is_some_and(|offer| offer.refused.is_none())
    }

    #[track_caller]
    pub(crate) fn refusal(&self, words: &str) -> String {
        self.offer(words).refused.unwrap_or_else(|| panic!("`{words}` is legal"))
    }

    /// What a hero is offered while exploring, with why not where it is refused.
    pub(crate) fn options(&self, who: &str) -> Vec<String> {
        let words =
            |it: Offer| it.refused.map_or(it.action.clone(), |why| format!("{}: {why}", it.action));
        let mut all: Vec<_> = self.fight.preview(self.id(who)).into_iter().map(words).collect();
        all.dedup();
        all
    }

    pub(crate) fn is_exploring(&self) -> bool {
        *self.fight.prompt() == Prompt::Exploring
    }

    /// The actions that are legal in some way, in alphabetical order.
    pub(crate) fn actions(&self) -> Vec<String> {
        let legal = self.fight.offers().into_iter().filter(|offer| offer.refused.is_none());
        legal.map(|it| it.action).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    #[track_caller]
    pub(crate) fn odds(&self, words: &str) -> Odds {
        self.fight.odds(&self.offer(words).id, None).unwrap()
    }

    #[track_caller]
    pub(crate) fn gm(&mut self, change: Change) -> &mut Self {
        self.apply(Command::Gm(change)).unwrap();
        self
    }

    #[track_caller]
    pub(crate) fn edit(&mut self, name: &str, state: Value) -> &mut Self {
        self.gm(Change::Edit { fighter: self.id(name), sheet: Map::new(), state: keys(state) })
    }

    pub(crate) fn view(&self) -> View {
        self.fight.view(Audience::Gm)
    }

    /// The fighter of that name, or else the first whose name includes it.
    #[track_caller]
    pub(crate) fn fighter(&self, name: &str) -> FighterView {
        let named = self.view().fighters.into_iter().filter(|it| it.name.contains(name));
        let found = named.min_by_key(|it| it.name != name);
        found.unwrap_or_else(|| panic!("nobody is called {name}\n{}", self.story()))
    }

    #[track_caller]
    pub(crate) fn id(&self, name: &str) -> FighterId {
        self.fighter(name).id
    }

    fn name(&self, id: FighterId) -> String {
        self.view().fighters.into_iter().find(|it| it.id == id).unwrap().name
    }

    /// Whose turn is waiting for its choice.
    #[track_caller]
    pub(crate) fn turn(&self) -> String {
        let Prompt::Turn { fighter, .. } = *self.fight.prompt() else { panic!("{}", self.story()) };
        self.name(fighter)
    }

    pub(crate) fn order(&self) -> Vec<String> {
        self.view().order.into_iter().map(|id| self.name(id)).collect()
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        if let Prompt::Over { ending } = *self.fight.prompt() { Some(ending) } else { None }
    }

    pub(crate) fn status(&self, name: &str) -> Status {
        self.fighter(name).status
    }

    pub(crate) fn life(&self, name: &str) -> u32 {
        self.fighter(name).card.life.now
    }

    /// How many are left of each kind.
    pub(crate) fn figures(&self, name: &str) -> Vec<u32> {
        self.fighter(name).card.figures.iter().map(|kind| kind.now).collect()
    }

    pub(crate) fn supply(&self, name: &str, label: &str) -> u32 {
        self.fighter(name).card.supplies.iter().find(|it| it.label == label).expect(label).now
    }

    pub(crate) fn stat(&self, name: &str, label: &str) -> String {
        self.fighter(name).card.stats.into_iter().find(|it| it.label == label).expect(label).value
    }

    pub(crate) fn exhausted(&self, name: &str) -> Vec<&'static str> {
        self.fighter(name).card.stats.iter().filter(|it| it.exhausted).map(|it| it.label).collect()
    }

    pub(crate) fn conditions(&self, name: &str) -> Vec<String> {
        self.fighter(name).card.conditions.into_iter().map(|it| it.text).collect()
    }

    /// Holds that the log has this very line, and that it cites this rule.
    #[track_caller]
    pub(crate) fn logged(&self, rule: &str, text: &str) {
        let found = self.fight.log(Audience::Gm).rfind(|(_, line)| line.to_string() == text);
        let (_, line) = found.unwrap_or_else(|| panic!("no line `{text}`\n{}", self.story()));
        assert_eq!(line.rule, rule);
        assert!(rulebook::rule(rule).is_some());
    }

    fn board(&self) -> Vec<String> {
        let View { map, fighters, .. } = self.view();
        let mut board = map.unwrap_or_default();
        for FighterView { name, squares, size, .. } in fighters {
            for Square { x, y } in squares {
                for row in &mut board[y.into()..(y + size).into()] {
                    let columns = usize::from(x)..(x + size).into();
                    row.replace_range(columns, &name[..1].repeat(size.into()));
                }
            }
        }
        board
    }

    #[track_caller]
    pub(crate) fn shows(&self, board: &str) {
        assert_eq!(self.board(), rows(board), "{}", self.story());
    }

    /// Holds that an offer's squares are those drawn as `*`.
    #[track_caller]
    pub(crate) fn reaches(&self, words: &str, board: &str) {
        let mut marked = self.board();
        for Square { x, y } in self.offer(words).squares {
            marked[usize::from(y)].replace_range(usize::from(x)..=x.into(), "*");
        }
        assert_eq!(marked, rows(board));
    }

    fn story(&self) -> String {
        let log = self.fight.log(Audience::Gm).map(|(_, line)| line.to_string());
        let prompt = format!("{:?}", self.fight.prompt());
        log.chain(self.board()).chain([prompt]).collect::<Vec<_>>().join("\n")
    }
}

fn read_faces(words: &str) -> Option<Vec<u32>> {
    let mut faces = Vec::new();
    for word in words.replace(['(', ')'], "").split_whitespace() {
        let (face, times) = word.split_once('*').unwrap_or((word, "1"));
        faces.extend(vec![face.parse::<u32>().ok()?; times.parse().ok()?]);
    }
    Some(faces)
}
