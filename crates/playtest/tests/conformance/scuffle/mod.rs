//! Scuffle, a tiny third game. It is in no registry and uses only what the crates make public, so
//! that it passes the suite shows that a game is a folder.

mod scenes;

use fracas_dice::{Pass, Pool};
use fracas_engine::effects::{self, Effects, HasEffects, Number};
use fracas_engine::scenario::{self, Interaction};
use fracas_engine::view::{Card, Condition, Gauge};
use fracas_engine::{
    ActionLabel, Ask, Attack, Build, Choice, Diagnostic, Driver, EffectRules, Entry, Fighter,
    FighterId, Game, Impact, ImpactKind, Means, Names, Narrate, Narration, Roll, Roster, Save,
    ScenarioRules, SetupOf, Square, State, StateParts, Status, StepResult, Turn, carry, lay_out,
};
use fracas_games::characters::{CharacterRules, SheetView, Symbol, Track};
use fracas_games::{Content, Ruleset};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug)]
pub(crate) struct Scuffle {
    roster: Roster,
    effects: Effects,
    terms: Terms,
    sheets: Vec<Sheet>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct Terms {
    /// Whether the badly bruised roll to stay up as each round ends.
    sudden_death: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Sheet {
    /// Bruises that it takes to drop.
    #[schemars(range(min = 1, max = 9))]
    grit: u8,
    /// Dice that it punches with.
    #[schemars(range(min = 1, max = 4))]
    fists: u8,
    /// Grit lost in earlier fights.
    #[schemars(range(max = 9))]
    bruises: u8,
}

impl Default for Sheet {
    fn default() -> Self {
        Self { grit: 2, fists: 1, bruises: 0 }
    }
}

#[derive(Default, Deserialize, JsonSchema)]
pub(crate) struct NoGear {}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Brawler {
    grit: u8,
    braced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Punch(FighterId),
    Brace,
    Interact(Interaction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Event {
    Punches { by: FighterId, on: FighterId },
    Bruised { by: FighterId, on: FighterId, bruises: u8 },
    Sways(FighterId),
    Effect(effects::Event),
    Scenario(scenario::Event),
}

impl From<effects::Event> for Event {
    fn from(event: effects::Event) -> Self {
        Self::Effect(event)
    }
}

impl From<scenario::Event> for Event {
    fn from(event: scenario::Event) -> Self {
        Self::Scenario(event)
    }
}

impl HasEffects for Sheet {
    const STATS: &[&str] = &["fists"];
    const NUMBERS: &[Number] = &[Number::DamageDealt, Number::DamageTaken];
}

impl StateParts for Scuffle {
    type FighterState = Brawler;
    type SharedState = ();
}

impl Scuffle {
    fn bruise(
        state: &mut State<Self>,
        driver: &mut impl Driver<Self>,
        by: FighterId,
        on: FighterId,
        hits: u32,
    ) {
        let bruises = state[on].grit.min(hits as u8);
        if bruises > 0 {
            state[on].grit -= bruises;
            driver.note(Event::Bruised { by, on, bruises });
        }
        if state[on].grit == 0 {
            state.set_status(on, Status::Dead);
        }
    }

    fn enemies(state: &State<Self>, who: FighterId) -> impl Iterator<Item = FighterId> {
        state.standing().filter(move |(_, it)| it.side != state[who].side).map(|(id, _)| id)
    }

    fn punch(target: Option<FighterId>) -> Choice<Self> {
        Choice { action: target.map_or(Action::Brace, Action::Punch), square: None }
    }
}

impl Game for Scuffle {
    type Question = ();
    type Action = Action;
    type Refusal = &'static str;
    type Event = Event;

    const TURN: () = ();

    fn roster(&self) -> &Roster {
        &self.roster
    }

    fn effects(&self) -> &Effects {
        &self.effects
    }

    fn life(&self, state: &State<Self>, id: FighterId) -> u32 {
        state[id].grit.into()
    }

    fn wound<D: Driver<Self>>(
        &self,
        state: &mut State<Self>,
        driver: &mut D,
        [by, on]: [FighterId; 2],
        damage: u32,
    ) {
        Self::bruise(state, driver, by, on, damage);
    }

    fn mend(&self, state: &mut State<Self>, id: FighterId, life: u32) -> u16 {
        let grit = life.min((self.sheets[id.index()].grit - state[id].grit).into()) as u8;
        state[id].grit += grit;
        grit.into()
    }

    fn muster(&self, state: &mut State<Self>, id: FighterId) {
        state[id].own = Brawler { grit: self.sheets[id.index()].grit, braced: false };
    }

    fn check_pool(&self, _: &State<Self>, id: FighterId, _: usize, _: i32) -> Pool {
        Pool::new(self.sheets[id.index()].fists.into(), 6, Pass::AtLeast(4))
    }

    fn start_turn<D: Driver<Self>>(
        &self,
        state: &mut State<Self>,
        _: &mut D,
        who: FighterId,
    ) -> StepResult<Self, D, Turn> {
        state[who].braced = false;
        Ok(Turn::GoesOn)
    }

    fn act<D: Driver<Self>>(
        &self,
        state: &mut State<Self>,
        driver: &mut D,
        by: FighterId,
        choice: Choice<Self>,
    ) -> StepResult<Self, D, Turn> {
        match choice.action {
            Action::Brace => state[by].braced = true,
            Action::Interact(it) => self.interact((state, driver), by, it, choice.square)?,
            Action::Punch(on) => {
                let needed = if state[on].braced { 6 } else { 4 };
                let pool =
                    Pool::new(self.sheets[by.index()].fists.into(), 6, Pass::AtLeast(needed));
                let hits = driver.roll(Roll { who: by, pool, why: Event::Punches { by, on } })?;
                let attack = Attack { by, on, means: Means { tags: &[], range: 1 } };
                let hits = self.changed_damage((state, driver), attack, hits);
                self.land((state, driver), attack, |state, driver| {
                    Self::bruise(state, driver, by, on, hits);
                    hits > 0
                })?;
            }
        }
        Ok(Turn::Ends)
    }

    fn round_end_is_a_step(&self, _: &State<Self>) -> bool {
        self.terms.sudden_death
    }

    fn end_round<D: Driver<Self>>(
        &self,
        state: &mut State<Self>,
        driver: &mut D,
    ) -> StepResult<Self, D> {
        for who in state.ids().filter(|_| self.terms.sudden_death) {
            if state[who].stands() && state[who].grit == 1 {
                let pool = Pool::new(1, 6, Pass::AtLeast(6));
                let hits = driver.roll(Roll { who, pool, why: Event::Sways(who) })?;
                let attack = Attack { by: who, on: who, means: Means { tags: &[], range: 1 } };
                if hits > 0 {
                    self.land((state, driver), attack, |state, driver| {
                        Self::bruise(state, driver, who, who, hits);
                        true
                    })?;
                }
            }
        }
        Ok(())
    }

    fn candidates(&self, state: &State<Self>, ask: Ask<Self>, out: &mut Vec<Action>) {
        out.extend(Self::enemies(state, ask.who).map(Action::Punch).chain([Action::Brace]));
        self.each_interaction(state, ask.who, |it| out.push(Action::Interact(it)));
    }

    fn check(
        &self,
        state: &State<Self>,
        ask: Ask<Self>,
        action: Action,
    ) -> Result<(), &'static str> {
        if let Action::Interact(interaction) = action {
            return self
                .check_interaction(state, ask.who, interaction)
                .map_err(|_| "it cannot be done");
        }
        let is_alone = Self::enemies(state, ask.who).next().is_none();
        match action == Action::Brace && state[ask.who].grit == 1 && !is_alone {
            true => Err("too bruised to brace"),
            false => Ok(()),
        }
    }

    fn squares(&self, state: &State<Self>, ask: Ask<Self>, action: Action) -> Vec<Square> {
        let Action::Interact(interaction) = action else { return Vec::new() };
        self.interaction_squares(state, ask.who, interaction)
    }

    fn label(&self, state: &State<Self>, who: FighterId, action: Action) -> ActionLabel {
        let (name, target) = match action {
            Action::Punch(on) => ("Punch", Some(on)),
            Action::Brace => ("Brace", None),
            Action::Interact(it) => return self.label_interaction(state, who, it),
        };
        ActionLabel { key: name.to_lowercase(), action: name.into(), target, ..Default::default() }
    }

    fn rule(action: Action) -> &'static str {
        match action {
            Action::Punch(_) => "scuffle.punch",
            Action::Brace => "scuffle.brace",
            Action::Interact(it) => it.rule(),
        }
    }

    fn basic(&self, state: &State<Self>, ask: Ask<Self>) -> Choice<Self> {
        Self::punch(Self::enemies(state, ask.who).next())
    }

    fn smart(&self, state: &State<Self>, ask: Ask<Self>) -> Choice<Self> {
        Self::punch(Self::enemies(state, ask.who).min_by_key(|&id| state[id].grit))
    }

    fn impact(event: Event) -> Option<Impact> {
        let Event::Bruised { by, on, bruises } = event else { return None };
        Some(Impact { by, on, kind: ImpactKind::Damage, amount: bruises.into() })
    }
}

impl Build for Scuffle {
    type Terms = Terms;
    type Sheet = Sheet;

    fn build(
        setup: &mut SetupOf<Self>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<(Self, State<Self>)> {
        let fighter = |entry: &Entry<Sheet>| Fighter {
            status: entry.status(true, Status::Dead),
            side: entry.side,
            own: Brawler {
                grit: entry.sheet.grit.saturating_sub(entry.sheet.bruises).max(1),
                braced: false,
            },
        };
        let mut state = State::new(setup.fighters.iter().map(fighter).collect(), ());
        let game = Self {
            roster: Roster::new(setup, diagnostics),
            effects: Effects::new(setup, &[], |_| None, diagnostics)?,
            terms: setup.terms.clone(),
            sheets: setup.fighters.iter().map(|entry| entry.sheet.clone()).collect(),
        };
        lay_out(&game, &mut state, setup, |_| 1, diagnostics)?;
        Some((game, state))
    }
}

impl Narrate for Scuffle {
    fn narrate(&self, event: Event, names: &Names<Self>) -> Narration {
        match event {
            Event::Punches { by, on } => Narration::step(
                "scuffle.punch",
                format!("{} punches {}", names.of(by), names.of(on)),
            ),
            Event::Bruised { on, bruises, .. } => {
                Narration::harm("scuffle.punch", format!("{} loses {bruises} grit", names.of(on)))
            }
            Event::Effect(event) => names.narrate(event),
            Event::Scenario(event) => names.tell(event),
            Event::Sways(who) => {
                Narration::step("scuffle.sway", format!("{} sways", names.of(who)))
            }
        }
    }

    fn narrate_question(&self, _: Ask<Self>, _: &Names<Self>) -> String {
        unreachable!("nobody is asked out of turn")
    }

    fn narrate_refusal(&self, refusal: &'static str, _: &Names<Self>) -> String {
        refusal.to_owned()
    }

    fn card(&self, state: &State<Self>, id: FighterId) -> Card {
        let mut card = Card::default();
        card.life = Gauge::new("Grit", state[id].grit, self.sheets[id.index()].grit);
        card.life_key = "grit";
        card.conditions =
            Condition::those_of([(state[id].braced.then(|| "Braced".into()), "scuffle.brace")]);
        card
    }
}

impl Save for Scuffle {
    type SavedFighter = Brawler;
    type SavedShared = ();

    fn save(&self, state: &State<Self>, id: FighterId) -> Brawler {
        state[id].own
    }

    fn save_shared(&self, _: &State<Self>) {}

    fn has_life(saved: &Brawler) -> bool {
        saved.grit > 0
    }

    fn fallen_status(&self, _: FighterId) -> Status {
        Status::Dead
    }

    fn restore(&self, state: &mut State<Self>, id: FighterId, saved: Brawler) {
        let grit = saved.grit.clamp(1, self.sheets[id.index()].grit);
        state[id].own =
            Brawler { grit: if state[id].status.has_fallen() { 0 } else { grit }, ..saved };
    }

    fn restore_shared(&self, _: &mut State<Self>, (): ()) {}

    fn survivor(
        &self,
        state: &State<Self>,
        id: FighterId,
        entries: &[Entry<Sheet>],
        _: bool,
    ) -> Option<(Entry<Sheet>, Option<FighterId>)> {
        let mut entry = entries[id.index()].clone();
        entry.sheet.bruises = entry.sheet.grit - state[id].grit;
        Some((entry, None))
    }

    fn carry_over(sheet: &mut Sheet, before: &Sheet, after: &Sheet) {
        carry::value(&mut sheet.grit, &before.grit, &after.grit);
        carry::count(&mut sheet.bruises, before.bruises, after.bruises, 0..=sheet.grit);
    }

    fn refit(saved: &mut Brawler, _: &Sheet, sheet: &mut Sheet) {
        saved.grit = sheet.grit.saturating_sub(sheet.bruises);
    }
}

impl CharacterRules for Scuffle {
    fn sheet(Entry { sheet, .. }: &Entry<Sheet>) -> SheetView {
        let grit = Track::new("Grit", Symbol::Drop, sheet.grit, ("bruises", sheet.bruises));
        SheetView { tracks: vec![grit], ..SheetView::default() }
    }
}

impl Ruleset for Scuffle {
    type Gear = NoGear;

    const KEY: &str = "scuffle";
    const TITLE: &str = "Scuffle";
    const CONTENT: Content = Content {
        pack: include_str!("pack.toml"),
        heroes: &[],
        examples: &[],
        sample_campaign: "Closing Time",
        published: "in these tests",
        theme: "",
        art: "",
        emblems: "",
        rulebook: include_str!("rulebook.toml"),
    };
}
