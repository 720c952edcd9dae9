//! What may be done, and why not.

use fracas_engine::{Ask, FighterId, Status};
use fracas_grid::Square;

use super::action::{Action, Deed, Question, counter_action};
use super::movement::engaged_at;
use super::sheet::{ItemEffect, SpellEffect};
use super::state::Stun;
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
    ChallengeOver,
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

impl Pwc {
    /// The deeds that could answer a question, legal or not.
    pub(super) fn each_deed(&self, state: &State, ask: Ask<Self>, each: impl FnMut(Deed)) {
        match ask.question == Question::Turn {
            true => self.each_turn_deed(state, ask.who, each),
            false => answers(ask.question).iter().copied().for_each(each),
        }
    }

    fn each_turn_deed(&self, state: &State, who: FighterId, mut each: impl FnMut(Deed)) {
        let profile = self.profile(who);
        let targets = |hostile: bool| {
            state.ids().filter(move |&id| {
                let there = state[id].stands() || (!hostile && state[id].status == Status::Down);
                there && (state[id].side != state[who].side) == hostile
            })
        };
        targets(true).map(Deed::Attack).for_each(&mut each);
        if state.board.is_some() {
            targets(true).map(Deed::Charge).chain([Deed::Move, Deed::Sprint]).for_each(&mut each);
        }
        for (nth, spell) in (0..).zip(&profile.spells) {
            let targets = targets(spell.effect != SpellEffect::Heal);
            targets.for_each(|target| each(Deed::CastMagic(nth, target)));
        }
        for (nth, item) in (0..).zip(&profile.items) {
            let targets = targets(item.effect == ItemEffect::Attack);
            targets.for_each(|target| each(Deed::UseItem(nth, target)));
        }
        let spare = (0..profile.weapons.len() as u8).filter(|&nth| nth != state[who].in_hand);
        spare.map(Deed::DropNDraw).chain([Deed::Rest, Deed::Flee]).for_each(&mut each);
        let challenges = (0..self.terms.challenges.len() as u8).map(Some);
        challenges.chain([None]).map(Deed::Improvise).chain([Deed::Wait]).for_each(each);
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
        // `pwc.virtue-choice`
        let best = self.at_best(state, ask.who, action.deed);
        match (self.needed(state, ask.who, action.deed), action.virtue) {
            _ if action == best => Ok(()),
            _ if action.deed == Deed::Pass => Err(Refusal::OutOfPlace),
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
        match ask.question {
            Question::Turn => self.check_action(state, ask.who, deed),
            Question::Attacked(_) | Question::Charged { .. } | Question::Left { .. } => {
                self.check_answer(state, ask, deed)
            }
        }
    }

    pub(super) fn check_deed(&self, state: &State, ask: Ask<Self>, deed: Deed) -> Legality {
        self.check_standing(state, ask, deed)?;
        require(
            !deed.moves() || self.first_destination(state, ask, deed).is_some(),
            Refusal::NoSquare,
        )
    }

    fn check_action(&self, state: &State, who: FighterId, deed: Deed) -> Legality {
        let (profile, weapon) = (self.profile(who), self.weapon(state, who));
        let in_stock = |slot: usize| require(state.shared.supplies[slot] > 0, Refusal::NoneLeft);
        let hurt = |id| require(state[id].hearts < self.profile(id).hearts, Refusal::Unhurt(id));
        match deed {
            Deed::Move | Deed::Flee | Deed::Wait | Deed::Improvise(None) => Ok(()),
            Deed::Rest => require(!state[who].rested, Refusal::Rested).and(hurt(who)),
            Deed::Sprint => require(!self.is_engaged(state, who), Refusal::Engaged),
            Deed::Attack(target) => self.aimed(state, who, target, true, weapon.range),
            Deed::Charge(target) => {
                require(weapon.is_melee(), Refusal::NeedsMelee)?;
                require(!self.is_engaged(state, who), Refusal::Engaged)?;
                self.aimed(state, who, target, true, self.stride(who, deed) + 1)
            }
            Deed::DropNDraw(nth) => require(nth != state[who].in_hand, Refusal::InHand),
            Deed::UseItem(nth, target) => {
                in_stock(profile.item_slot(nth))?;
                let item = self.item(who, nth);
                self.aimed(state, who, target, item.effect == ItemEffect::Attack, item.range)?;
                match item.effect {
                    ItemEffect::Attack => Ok(()),
                    ItemEffect::Heal => hurt(target),
                    ItemEffect::Ready => {
                        let own = &state[target];
                        require(own.stands(), Refusal::NoTarget(target))?;
                        let helps = own.exhausted != 0 || !own.wide_awake;
                        require(helps, Refusal::NothingExhausted(target))
                    }
                }
            }
            Deed::CastMagic(nth, target) => {
                in_stock(profile.spell_slot(nth))?;
                let spell = self.spell(who, nth);
                self.aimed(state, who, target, spell.effect != SpellEffect::Heal, spell.range)?;
                match spell.effect {
                    SpellEffect::Damage => Ok(()),
                    SpellEffect::Heal => hurt(target),
                    SpellEffect::Stun => {
                        require(state[target].stun == Stun::None, Refusal::Unstunnable(target))
                    }
                }
            }
            Deed::Improvise(Some(nth)) => {
                let nth = usize::from(nth);
                let (terms, so_far) = (&self.terms.challenges[nth], state.shared.challenges[nth]);
                require(terms.verdict(so_far).is_none(), Refusal::ChallengeOver)
            }
            counter_action!() => Err(Refusal::OutOfPlace),
        }
    }

    /// `sight` and `fallen`: the downed can be helped, but not attacked.
    fn aimed(
        &self,
        state: &State,
        who: FighterId,
        at: FighterId,
        hostile: bool,
        range: u8,
    ) -> Legality {
        let there = state[at].stands() || (!hostile && state[at].status == Status::Down);
        require(there && (state[at].side != state[who].side) == hostile, Refusal::NoTarget(at))?;
        require(at == who || range > 0, Refusal::OutOfRange(at))?;
        let Some(board) = &state.board else { return Ok(()) };
        let (from, to) = (board.footprint(who), board.footprint(at));
        require(from.distance(to) <= range, Refusal::OutOfRange(at))?;
        require(board.terrain().in_sight(from, to), Refusal::OutOfSight(at))
    }

    fn check_answer(&self, state: &State, ask: Ask<Self>, deed: Deed) -> Legality {
        require(answers(ask.question).contains(&deed), Refusal::OutOfPlace)?;
        let own = &state[ask.who];
        if let (Deed::Defend, Question::Charged { .. }) = (deed, ask.question) {
            return require(own.nothing_ready(), Refusal::VirtueReady);
        }
        if matches!(deed, Deed::Defend | Deed::Pass) {
            return Ok(());
        }
        require(!own.nothing_ready(), Refusal::LastDefence)?;
        require(!own.surprised || deed == Deed::StandAndReceive, Refusal::CaughtOut)?;
        if deed.uses_weapon() {
            let melee = self.weapon(state, ask.who).is_melee();
            let refusal = if melee { Refusal::NeedsRanged } else { Refusal::NeedsMelee };
            require(melee != (deed == Deed::StandAndShoot), refusal)?;
            // A counter charge also cancels successes.
            let hurts = self.weapon(state, ask.who).damage > 0;
            require(hurts || deed == Deed::CounterCharge, Refusal::Harmless)?;
        }
        if let (Deed::Pursue, Question::Left { fleeing: false, .. }) = (deed, ask.question) {
            require(self.profile(ask.who).speed > 0, Refusal::CannotFollow)?;
        }
        if matches!(deed, Deed::FallBack | Deed::CounterCharge) {
            require(!self.is_engaged(state, ask.who), Refusal::Engaged)?;
        }
        if let (Deed::FlurryRush, Question::Attacked(blow)) = (deed, ask.question) {
            require(self.weapon(state, blow.by).is_melee(), Refusal::NotInMelee)?;
        }
        Ok(())
    }

    /// What is left to a fighter who can get at nobody. It is always legal.
    pub(super) fn last_resort(&self, state: &State, who: FighterId) -> Deed {
        self.check_action(state, who, Deed::Rest).map_or(Deed::Improvise(None), |()| Deed::Rest)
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
                | (Deed::CastMagic(..) | Deed::Flee | Deed::Wait | Deed::Improvise(_), _)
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
        let speed = self.stride(ask.who, deed);
        mover.step_to(speed, [aim], range, |there| self.may_end(state, ask, deed, there.at))
    }

    /// The most natural comes first: the cheapest or, for a charge, whichever provokes least.
    pub(super) fn destinations(&self, state: &State, ask: Ask<Self>, deed: Deed) -> Vec<Square> {
        let Some(mover) = self.mover(state, ask.who).filter(|_| deed.moves()) else {
            return Vec::new();
        };
        let first = self.first_destination(state, ask, deed);
        let mut squares = mover.destinations(self.stride(ask.who, deed));
        squares.retain(|&at| self.may_end(state, ask, deed, at));
        squares.sort_by_key(|&at| Some(at) != first);
        let provoked = |at| self.provoked(state, ask.who, deed, at);
        if matches!(deed, Deed::Charge(_)) && first.is_some_and(|at| provoked(at) > 0) {
            squares.sort_by_cached_key(|&at| provoked(at));
        }
        squares
    }
}
