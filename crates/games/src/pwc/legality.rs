//! What may be done, and why not.

use fracas_engine::effects::SourceId;
use fracas_engine::scenario::{Hindrance, Interaction};
use fracas_engine::{Aim, Ask, EffectRules, FighterId, Game, ScenarioRules, Status};
use fracas_grid::Square;

use super::action::{Action, Deed, Question, counter_action};
use super::encounter::is_free;
use super::gear::{Usable, Use};
use super::movement::engaged_at;
use super::virtue::Virtue;
use super::{Pwc, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It does not answer this question at all.
    OutOfPlace,
    Exhausted(Virtue),
    Needs(Virtue),
    VirtueReady,
    LastDefence,
    CaughtOut,
    NeedsMelee,
    NeedsRanged,
    NotInMelee,
    Engaged,
    NoTarget(FighterId),
    OutOfRange(FighterId),
    OutOfSight(FighterId),
    NoSquare,
    InHand,
    NoneLeft,
    Unhurt(FighterId),
    Rested,
    CannotFollow,
    Harmless,
    NothingExhausted(FighterId),
    Unstunnable(FighterId),
    Scenario(Hindrance),
    /// By the switch `without`.
    Removed,
    Forbidden(SourceId),
    Aloft(FighterId),
}

type Legality = Result<(), Refusal>;

fn require(holds: bool, refusal: Refusal) -> Legality {
    if holds { Ok(()) } else { Err(refusal) }
}

/// The counter-actions that could answer a question, legal or not.
#[inline]
fn answers(question: Question) -> &'static [Deed] {
    use Deed::*;
    match question {
        Question::Turn => &[],
        Question::Attacked(blow) if matches!(blow.action.deed, Attack(_)) => &[Defend, FlurryRush],
        Question::Attacked(_) => &[Defend],
        Question::Charged { .. } => {
            &[StandAndReceive, CounterCharge, StandAndShoot, FallBack, Defend]
        }
        Question::Left { .. } => &[OpportunityAttack, Pursue, Pass],
    }
}

/// `fallen`: the downed can be helped, but not attacked.
#[inline]
pub(super) fn may_aim(state: &State, who: FighterId, gear: Usable, at: FighterId) -> bool {
    let helps = matches!(gear.does, Use::Heal | Use::Ready) && gear.usage.area.is_none();
    (state[at].stands() || (helps && state[at].status == Status::Down))
        && gear.target().admits(at == who, state[at].side != state[who].side)
}

impl Pwc {
    /// The deeds that could answer a question, legal or not.
    pub(super) fn each_deed(&self, state: &State, ask: Ask<Self>, mut each: impl FnMut(Deed)) {
        let mut each = |deed| {
            if !self.is_removed(deed) && self.is_at_hand(state, ask.who, deed) {
                each(deed);
            }
        };
        if ask.question == Question::Turn {
            return self.each_turn_deed(state, ask.who, each);
        }
        answers(ask.question).iter().copied().for_each(&mut each);
        if !matches!(ask.question, Question::Left { .. }) {
            self.usables(ask.who).filter(|it| it.1.answers).for_each(|it| each(it.0));
            self.check_allowed(state, ask, Deed::Defend).is_err().then(|| each(Deed::Pass));
        }
    }

    /// `exploring` has no use for some deeds, and gear that is yet to be found is no option at all.
    #[inline]
    fn is_at_hand(&self, state: &State, who: FighterId, deed: Deed) -> bool {
        !state.has_scenario() || {
            let is_unfound = matches!(deed, Deed::DropNDraw(nth) if !state.has_weapon(who, nth))
                || matches!(deed, Deed::UseItem(nth, _) if !self.has_item(state, who, nth));
            !(is_unfound || (state.is_exploring() && deed.needs_a_fight()))
        }
    }

    /// Whether an item is its own, or has been found and is not used up.
    pub(super) fn has_item(&self, state: &State, who: FighterId, nth: u8) -> bool {
        let profile = self.profile(who);
        usize::from(nth) < profile.own_items || state.shared.supplies[profile.item_slot(nth)] > 0
    }

    fn each_turn_deed(&self, state: &State, who: FighterId, mut each: impl FnMut(Deed)) {
        let (profile, enemies) = (self.profile(who), self.enemies(state, who));
        enemies.clone().map(Deed::Attack).for_each(&mut each);
        if state.board.is_some() {
            enemies.map(Deed::Charge).chain([Deed::Move, Deed::Sprint]).for_each(&mut each);
        }
        let usables = self.usables(who).filter(|it| it.1.is_an_action());
        let (spells, items) = (
            usables.clone().filter(|it| matches!(it.0, Deed::CastMagic(..))),
            usables.filter(|it| matches!(it.0, Deed::UseItem(..))),
        );
        for (deed, gear) in spells.chain(items) {
            let targets = state.ids().filter(|&id| {
                match gear.usage.area.is_some() && state.board.is_some() {
                    true => id == who,
                    false => may_aim(state, who, gear, id),
                }
            });
            targets.for_each(|target| each(deed.aimed_at(target)));
        }
        let spare = (0..profile.weapons.len() as u8).filter(|&nth| nth != state[who].in_hand);
        spare.map(Deed::DropNDraw).chain([Deed::Rest, Deed::Flee]).for_each(&mut each);
        self.each_interaction(state, who, |it| each(Deed::of(it)));
        [Deed::Improvise(None), Deed::Wait].into_iter().for_each(each);
    }

    pub(super) fn list(&self, state: &State, ask: Ask<Self>, out: &mut Vec<Action>) {
        self.each_deed(state, ask, |deed| {
            let best = self.at_best(state, ask.who, deed);
            out.push(best);
            if self.may_vary(state, ask.who, best) {
                let others = Virtue::ALL.map(|virtue| Action { deed, virtue: Some(virtue) });
                out.extend(others.into_iter().filter(|&other| other != best));
            }
        });
    }

    pub(super) fn legality(&self, state: &State, ask: Ask<Self>, action: Action) -> Legality {
        self.check_deed(state, ask, action.deed)?;
        require(self.is_at_hand(state, ask.who, action.deed), Refusal::OutOfPlace)?;
        // `pwc.virtue-choice`
        let best = self.at_best(state, ask.who, action.deed);
        match (self.needed(state, ask.who, action.deed), action.virtue) {
            _ if action == best => Ok(()),
            _ if is_free(state, action.deed) => Err(Refusal::OutOfPlace),
            (_, Some(virtue)) if !state[ask.who].is_ready(virtue) => {
                Err(Refusal::Exhausted(virtue))
            }
            (Some(needed), _) if state[ask.who].is_ready(needed) => Err(Refusal::Needs(needed)),
            (_, virtue) => require(virtue.is_some(), Refusal::VirtueReady),
        }
    }

    /// All but whether a deed that moves has a square to go to, which takes a search.
    #[inline]
    pub(super) fn check_standing(&self, state: &State, ask: Ask<Self>, deed: Deed) -> Legality {
        self.check_allowed(state, ask, deed)?;
        match ask.question {
            Question::Turn => self.check_action(state, ask.who, deed),
            Question::Attacked(_) | Question::Charged { .. } | Question::Left { .. } => {
                self.check_answer(state, ask, deed)
            }
        }
    }

    #[inline]
    fn is_removed(&self, deed: Deed) -> bool {
        self.terms.rules.without.iter().any(|id| id == deed.id())
    }

    /// `without` and `grant`
    #[inline]
    pub(super) fn check_allowed(&self, state: &State, ask: Ask<Self>, deed: Deed) -> Legality {
        require(!self.is_removed(deed), Refusal::Removed)?;
        let meant = |id: &str| match id {
            "move" => {
                deed.moves() || matches!(deed, Deed::CounterCharge | Deed::Pursue | Deed::Flee)
            }
            "attack" => deed.uses_weapon(),
            "use-item" if matches!(deed, Deed::Interact(_)) => !is_free(state, deed),
            "counter-actions" => ask.question != Question::Turn && !matches!(deed, Deed::Pass),
            _ => id == deed.id(),
        };
        self.forbidder(state, ask.who, meant)
            .map_or(Ok(()), |source| Err(Refusal::Forbidden(source)))
    }

    /// Whether tactics have to allow for anything but the game's own rules.
    #[inline(always)]
    pub(super) fn has_restrictions(&self, state: &State) -> bool {
        self.is_restricted(state) || !self.terms.rules.without.is_empty()
    }

    pub(super) fn check_deed(&self, state: &State, ask: Ask<Self>, deed: Deed) -> Legality {
        self.check_standing(state, ask, deed)?;
        require(
            !deed.moves() || self.first_destination(state, ask, deed).is_some(),
            Refusal::NoSquare,
        )
    }

    fn check_action(&self, state: &State, who: FighterId, deed: Deed) -> Legality {
        let enemy = |at: FighterId| {
            require(state[at].stands() && state[at].side != state[who].side, Refusal::NoTarget(at))
        };
        let interacting = |it| self.check_interaction(state, who, it).map_err(Refusal::Scenario);
        match deed {
            Deed::Move | Deed::Flee | Deed::Wait | Deed::Improvise(None) => Ok(()),
            Deed::Rest => {
                require(!state[who].rested, Refusal::Rested).and(self.check_hurt(state, who))
            }
            Deed::Sprint => require(!self.is_engaged(state, who), Refusal::Engaged),
            Deed::Attack(target) => {
                enemy(target)?;
                self.check_reach(state, who, deed, self.range(state, who, deed))
            }
            Deed::Charge(target) => {
                require(self.weapon(state, who).is_melee(), Refusal::NeedsMelee)?;
                require(!self.is_engaged(state, who), Refusal::Engaged)?;
                enemy(target)?;
                self.check_reach(state, who, deed, self.stride(state, who, deed) + 1)
            }
            Deed::DropNDraw(nth) => require(nth != state[who].in_hand, Refusal::InHand),
            Deed::UseItem(_, target) | Deed::CastMagic(_, target) => {
                self.check_use(state, who, deed, target)
            }
            Deed::Improvise(Some(nth)) => interacting(Interaction::Attempt(nth)),
            Deed::Interact(interaction) => interacting(interaction),
            counter_action!() => Err(Refusal::OutOfPlace),
        }
    }

    fn check_hurt(&self, state: &State, id: FighterId) -> Legality {
        require(state[id].hearts < self.profile(id).hearts, Refusal::Unhurt(id))
    }

    pub(super) fn check_stock(&self, state: &State, who: FighterId, deed: Deed) -> Legality {
        require(
            self.profile(who).slot(deed).is_some_and(|it| state.shared.supplies[it] > 0),
            Refusal::NoneLeft,
        )
    }

    fn check_use(&self, state: &State, who: FighterId, deed: Deed, target: FighterId) -> Legality {
        let gear =
            self.usable(who, deed).filter(|it| it.is_an_action()).ok_or(Refusal::OutOfPlace)?;
        self.check_stock(state, who, deed)?;
        // On a map, an area is aimed by its square.
        if gear.usage.area.is_some() && state.board.is_some() {
            return require(target == who, Refusal::OutOfPlace);
        }
        require(may_aim(state, who, gear, target), Refusal::NoTarget(target))?;
        self.check_reach(state, who, deed, self.range(state, who, deed))?;
        let own = &state[target];
        match gear.does {
            _ if gear.usage.area.is_some() => Ok(()),
            Use::Attack | Use::Apply | Use::None => Ok(()),
            Use::Heal => self.check_hurt(state, target),
            Use::Ready => {
                require(own.stands(), Refusal::NoTarget(target))?;
                require(own.exhausted != 0 || !own.wide_awake, Refusal::NothingExhausted(target))
            }
            Use::Stun => require(
                self.immunity(state, target, self.stunned()).is_none(),
                Refusal::Unstunnable(target),
            ),
        }
    }

    /// `sight` and `grant`
    fn check_reach(&self, state: &State, who: FighterId, deed: Deed, range: u8) -> Legality {
        let at = deed.target().unwrap_or(who);
        require(at == who || range > 0, Refusal::OutOfRange(at))?;
        let Some(board) = &state.board else { return Ok(()) };
        let (from, to) = (board.footprint(who), board.footprint(at));
        require(from.distance(to) <= range, Refusal::OutOfRange(at))?;
        require(board.terrain().in_sight(from, to), Refusal::OutOfSight(at))?;
        let is_aloft = self.is_restricted(state)
            && self.is_aloft(state, [who, at], self.means(state, who, deed).range);
        require(!is_aloft || !self.is_hostile(state, who, at), Refusal::Aloft(at))
    }

    fn check_answer(&self, state: &State, ask: Ask<Self>, deed: Deed) -> Legality {
        let (own, is_attacked) = (&state[ask.who], !matches!(ask.question, Question::Left { .. }));
        if matches!(deed, Deed::Pass) && is_attacked {
            return require(
                self.check_allowed(state, ask, Deed::Defend).is_err(),
                Refusal::OutOfPlace,
            );
        }
        match self.usable(ask.who, deed) {
            Some(gear) => {
                require(
                    gear.answers && is_attacked && deed.target() == Some(ask.who),
                    Refusal::OutOfPlace,
                )?;
                self.check_stock(state, ask.who, deed)?;
            }
            None => require(answers(ask.question).contains(&deed), Refusal::OutOfPlace)?,
        }
        if let (Deed::Defend, Question::Charged { .. }) = (deed, ask.question) {
            let is_open =
                |&other: &Deed| other != deed && self.check_deed(state, ask, other).is_ok();
            return require(
                own.nothing_ready() || !answers(ask.question).iter().any(is_open),
                Refusal::VirtueReady,
            );
        }
        if matches!(deed, Deed::Defend | Deed::Pass) {
            return Ok(());
        }
        require(!own.nothing_ready(), Refusal::LastDefence)?;
        require(!own.surprised || matches!(deed, Deed::StandAndReceive), Refusal::CaughtOut)?;
        if deed.uses_weapon() {
            let melee = self.weapon(state, ask.who).is_melee();
            let refusal = if melee { Refusal::NeedsRanged } else { Refusal::NeedsMelee };
            require(melee != matches!(deed, Deed::StandAndShoot), refusal)?;
            // A counter charge also cancels successes.
            let hurts = self.weapon(state, ask.who).damage > 0;
            require(hurts || matches!(deed, Deed::CounterCharge), Refusal::Harmless)?;
        }
        if let (Deed::Pursue, Question::Left { fleeing: false, .. }) = (deed, ask.question) {
            require(self.speed(state, ask.who) > 0, Refusal::CannotFollow)?;
        }
        if let (Deed::OpportunityAttack, Question::Left { by, .. }) = (deed, ask.question) {
            require(!self.is_aloft(state, [ask.who, by], 1), Refusal::Aloft(by))?;
        }
        if matches!(deed, Deed::FallBack | Deed::CounterCharge) {
            require(!self.is_engaged(state, ask.who), Refusal::Engaged)?;
        }
        if let (Deed::FlurryRush, Question::Attacked(blow)) = (deed, ask.question) {
            require(self.weapon(state, blow.by).is_melee(), Refusal::NotInMelee)?;
            self.check_reach(
                state,
                ask.who,
                Deed::Attack(blow.by),
                self.range(state, ask.who, deed),
            )?;
        }
        Ok(())
    }

    /// What is left to a fighter who can get at nobody. It is always legal.
    pub(super) fn last_resort(&self, state: &State, who: FighterId) -> Deed {
        let is_legal = |&deed: &Deed| self.check_standing(state, Ask::turn(who), deed).is_ok();
        [Deed::Rest, Deed::Improvise(None)].into_iter().find(is_legal).unwrap_or(Deed::Wait)
    }

    /// Whether a deed's move may end on a free square that it can get to.
    pub(super) fn may_end(&self, state: &State, ask: Ask<Self>, deed: Deed, at: Square) -> bool {
        let Some(board) = &state.board else { return false };
        let there = board.placed(ask.who, at);
        at != board.footprint(ask.who).at
            && match (deed, ask.question) {
                (Deed::Move, _) => true,
                (Deed::Sprint, _) => !engaged_at(state, board, ask.who, at),
                (Deed::Charge(target), _) => board.reaches(there, target, 1),
                (Deed::FallBack, Question::Charged { blow, aim }) => {
                    !board.terrain().reaches(there, board.placed(blow.by, aim), 1)
                }
                (Deed::Rest | Deed::Attack(_) | Deed::DropNDraw(_) | Deed::UseItem(..), _)
                | (
                    Deed::CastMagic(..)
                    | Deed::Flee
                    | Deed::Wait
                    | Deed::Improvise(_)
                    | Deed::Interact(_),
                    _,
                )
                | (counter_action!(), _) => false,
            }
    }

    /// The cheapest square for a deed to end on.
    pub(super) fn first_destination(
        &self,
        state: &State,
        ask: Ask<Self>,
        deed: Deed,
    ) -> Option<Square> {
        let (board, mover) = (state.board.as_ref()?, self.mover(state, ask.who)?);
        let (aim, range) = if let Deed::Charge(target) = deed {
            (board.footprint(target), 1)
        } else {
            (mover.here(), u8::MAX)
        };
        let speed = self.stride(state, ask.who, deed);
        mover.step_to(speed, [aim], range, |there| self.may_end(state, ask, deed, there.at))
    }

    /// The most natural comes first: the cheapest or, for a charge, whichever provokes least.
    pub(super) fn destinations(&self, state: &State, ask: Ask<Self>, deed: Deed) -> Vec<Square> {
        if let Deed::Interact(interaction) = deed {
            return self.interaction_squares(state, ask.who, interaction);
        }
        if let Some((gear, area)) =
            self.usable(ask.who, deed).and_then(|it| Some((it, it.usage.area?)))
        {
            return Aim::best_squares(
                (self, state),
                (ask.who, self.range(state, ask.who, deed), area),
                gear.target(),
            );
        }
        let Some(mover) = self.mover(state, ask.who).filter(|_| deed.moves()) else {
            return Vec::new();
        };
        let first = self.first_destination(state, ask, deed);
        let mut squares = mover.destinations(self.stride(state, ask.who, deed));
        squares.retain(|&at| self.may_end(state, ask, deed, at));
        squares.sort_by_key(|&at| Some(at) != first);
        let provoked = |at| self.provoked(state, ask.who, deed, at);
        if matches!(deed, Deed::Charge(_)) && first.is_some_and(|at| provoked(at) > 0) {
            squares.sort_by_cached_key(|&at| provoked(at));
        }
        squares
    }
}
