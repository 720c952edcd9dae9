//! PWC in words.

use fracas_engine::ScenarioRules;
use fracas_engine::scenario::Interaction;
use fracas_engine::view::{Card, Condition, Gauge, StatView};
use fracas_engine::words::{counted, possessive};
use fracas_engine::{ActionLabel, Ask, EffectRules, FighterId, Names, Narrate, Narration, Status};

use super::action::{Action, Blow, Deed, Question, counter_action, unaimed_action};
use super::encounter::is_free;
use super::event::Event;
use super::legality::Refusal;
use super::virtue::Virtue;
use super::{Pwc, State};

impl Narrate for Pwc {
    fn narrate(&self, event: Event, names: &Names<Self>) -> Narration {
        let name = |id| names.of(id);
        let step = |rule, who, what: &str| Narration::step(rule, format!("{} {what}", name(who)));
        match event {
            Event::RollsSurprise(who) => step("pwc.surprise", who, "rolls Wisdom against surprise"),
            Event::Surprised(who) => step("pwc.surprise", who, "is surprised"),
            Event::RollsOrder(who) => step("pwc.order-roll", who, "rolls Courage to act early"),
            Event::CaughtOut(who) => {
                step("pwc.caught-out", who, "is caught out, and loses the turn")
            }
            Event::Effect(event) => names.narrate(event),
            Event::Scenario(event) => names.tell(event),
            Event::Aims { who, at } => step("area", who, &format!("aims at {at}")),
            Event::Acts { who, action, momentum } => {
                let text = format!("{} {}", name(who), self.deed(who, action.deed, names));
                let text = text + &self.spending(names.state, who, action, momentum);
                // A flurry rush that is rolled is a blow, so this one came to nothing.
                let late = if action.deed == Deed::FlurryRush { ", but is hit first" } else { "" };
                Narration::step(rule_of(action), text + late)
            }
            Event::Moves { who, action, to } => {
                // A charge may be met or stopped before it gets there.
                let way = if matches!(action.deed, Deed::Charge(_)) { "making for" } else { "to" };
                let text =
                    format!("{} {}, {way} {to}", name(who), self.deed(who, action.deed, names));
                let unrolled = matches!(action.deed, Deed::Move | Deed::Sprint);
                let spent = action.virtue.filter(|_| unrolled).map(|it| format!(", using {it}"));
                Narration::step(action.deed.rule(), text + &spent.unwrap_or_default())
            }
            Event::Strikes(blow) => {
                let rule = if blow.momentum > 0 {
                    "pwc.momentum"
                } else if self.lacking(names.state, blow.by, blow.action).is_some() {
                    "pwc.virtue-choice"
                } else {
                    blow.action.deed.rule()
                };
                Narration::step(rule, self.declared(blow, names))
            }
            Event::AddsMomentum(blow) => step("pwc.momentum-chain", blow.by, "adds momentum"),
            Event::Misses { blow, spent } => {
                let missed = format!("{} misses", name(blow.by));
                match spent {
                    Some(virtue) => Narration::step(
                        "pwc.exhaustion",
                        format!("{missed}; {} has spent {virtue} on defence", name(blow.on)),
                    ),
                    None => Narration::step("pwc.damage", missed),
                }
            }
            Event::Cancelled(blow) => step("pwc.damage", blow.on, "turns it aside"),
            Event::Hurt { on, hearts, left, .. } => {
                let left = names.numbers(on, format!(", and has {left} left"));
                let text = format!("{} loses {}{left}", name(on), counted(hearts, "heart"));
                Narration::harm("pwc.damage", text)
            }
            Event::Falls { on, .. } => {
                let fate = if self.profile(on).fallen == Status::Down { "down" } else { "dead" };
                Narration::fall("pwc.down", format!("{} is {fate}", name(on)))
            }
            Event::Healed { on, hearts, now, action, .. } => {
                let now = names.numbers(on, format!(", and now has {now}"));
                let healed = format!("regains {}{now}", counted(hearts, "heart"));
                step(action.deed.rule(), on, &healed)
            }
            Event::HealsNothing { who, action } => step(action.deed.rule(), who, "heals nothing"),
            Event::Rises(who) => step("fallen", who, "stands up"),
            Event::Readied { on, .. } => step("pwc.use-item", on, "has virtues ready again"),
            Event::WideAwake { on, .. } => {
                step("pwc.use-item", on, "is wide awake, against the time that no virtue is ready")
            }
            Event::Refreshed(who) => {
                step("pwc.use-item", who, "was wide awake, so has the other virtues ready again")
            }
            Event::Escapes(who) => Narration::fall("pwc.flee", format!("{} gets away", name(who))),
            Event::Stays(who) => step("pwc.flee", who, "fails to get away"),
            Event::Catches { by, on } => {
                Narration::step("pwc.pursue", format!("{} keeps after {}", name(by), name(on)))
            }
            Event::GetsClear { who, to } => {
                step("pwc.fall-back", who, &format!("gets clear, to {to}"))
            }
            Event::StopsShort { who, at } => {
                step("pwc.stand-and-shoot", who, &format!("is stopped short, at {at}"))
            }
            Event::Succeeds { who, .. } => step("pwc.success", who, "succeeds"),
        }
    }

    fn narrate_question(&self, ask: Ask<Self>, names: &Names<Self>) -> String {
        match ask.question {
            Question::Turn => format!("{} turn", possessive(&names.of(ask.who))),
            Question::Attacked(blow) | Question::Charged { blow, .. } => {
                let more = self.item_momentum(blow).map(|pool| format!(" {pool}"));
                let dice = self.pool_of(names.state, blow).to_string() + &more.unwrap_or_default();
                self.declared(blow, names) + &names.numbers(blow.by, format!(" ({dice})"))
            }
            Question::Left { by, fleeing: true } => format!("{} tries to flee", names.of(by)),
            Question::Left { by, .. } => {
                format!("{} steps out of {} reach", names.of(by), possessive(&names.of(ask.who)))
            }
        }
    }

    fn narrate_refusal(&self, refusal: Refusal, names: &Names<Self>) -> String {
        let about = |id, what: &str| format!("{} {what}", names.of(id));
        match refusal {
            Refusal::OutOfPlace => "That is no answer to this".to_owned(),
            Refusal::Exhausted(virtue) => format!("{virtue} is exhausted"),
            Refusal::Needs(virtue) => format!("It needs {virtue}"),
            Refusal::VirtueReady => "That is only for when no virtue is ready".to_owned(),
            Refusal::LastDefence => "With every virtue exhausted, only Defend is open".to_owned(),
            Refusal::CaughtOut => "The surprised can only defend or stand and receive".to_owned(),
            Refusal::NeedsMelee => "It needs a melee weapon in hand".to_owned(),
            Refusal::NeedsRanged => "It needs a ranged weapon in hand".to_owned(),
            Refusal::NotInMelee => "It only answers an attack in melee".to_owned(),
            Refusal::Engaged => "Not with an enemy adjacent".to_owned(),
            Refusal::NoTarget(id) => about(id, "is no target for that"),
            Refusal::OutOfRange(id) => about(id, "is out of range"),
            Refusal::OutOfSight(id) => about(id, "is out of sight"),
            Refusal::NoSquare => "No free square is near enough".to_owned(),
            Refusal::InHand => "It is in hand already".to_owned(),
            Refusal::NoneLeft => "None is left".to_owned(),
            Refusal::Unhurt(id) => about(id, "is not hurt"),
            Refusal::Rested => "Resting heals only once in a fight".to_owned(),
            Refusal::CannotFollow => "There is no following at Speed 0".to_owned(),
            Refusal::Harmless => "The weapon in hand deals no damage".to_owned(),
            Refusal::NothingExhausted(id) => about(id, "has no virtue to ready"),
            Refusal::Unstunnable(id) => match self
                .immunity(names.state, id, self.stunned())
                .map(|it| self.effects.name_of(it))
            {
                Some("Stunned" | "Recovering") | None => about(id, "cannot lose two turns running"),
                Some(_) => about(id, "cannot be stunned"),
            },
            Refusal::Removed => "The house rules leave that out".to_owned(),
            Refusal::Forbidden(source) => format!("{} forbids that", self.effects.name_of(source)),
            Refusal::Aloft(id) => about(id, "is in the air, out of a melee's reach"),
            Refusal::Scenario(hindrance) => names.explain(hindrance),
        }
    }

    fn card(&self, state: &State, id: FighterId) -> Card {
        let (profile, own, left) = (self.profile(id), &state[id], &state.shared.supplies);
        let items = (0..).zip(&profile.items).filter(|it| self.has_item(state, id, it.0)).map(
            |(nth, item)| {
                let left = left[profile.item_slot(nth)];
                Gauge::new(
                    &item.label.name,
                    left,
                    if state.has_scenario() { item.quantity.max(left) } else { item.quantity },
                )
            },
        );
        let spells = (0..).zip(&profile.spells).map(|(nth, spell)| {
            Gauge::new(&spell.label.name, left[profile.spell_slot(nth)], spell.uses)
        });
        let virtue =
            |it: Virtue| StatView::die(it.name(), profile.die(Some(it)).sides(), !own.is_ready(it));
        let speed = StatView::number("Speed", self.speed(state, id));
        let aimed_at = own.chain.and_then(Deed::target).filter(|&it| it != id);
        let momentum = match aimed_at {
            Some(target) if !state[target].stands() => None,
            Some(target) => {
                Some(format!("Momentum {} on {}", own.momentum, self.name(state, target)))
            }
            None => Some(format!("Momentum {}", own.momentum)),
        };
        let conditions = [
            (momentum.filter(|_| own.momentum > 0), "pwc.momentum"),
            (own.surprised.then(|| "Surprised".to_owned()), "pwc.caught-out"),
            (own.rested.then(|| "Rested".to_owned()), "pwc.rest"),
            (own.wide_awake.then(|| "Wide awake".to_owned()), "pwc.use-item"),
        ];
        let mut card = Card::default();
        card.life = Gauge::new("Hearts", own.hearts, profile.hearts);
        card.life_key = "hearts";
        card.supplies = items.chain(spells).collect();
        card.stats = Virtue::ALL.map(virtue).into_iter().chain([speed]).collect();
        card.weapon = self.weapon(state, id).label.name.clone();
        card.conditions = Condition::those_of(conditions);
        card
    }
}

impl Pwc {
    pub(super) fn label_action(
        &self,
        state: &State,
        who: FighterId,
        action: Action,
    ) -> ActionLabel {
        let deed = action.deed;
        let key = deed.id();
        let (nth, title) = match deed {
            Deed::DropNDraw(nth) => (Some(nth), format!("Draw {}", self.weapon_name(who, nth))),
            Deed::UseItem(nth, _) => (Some(nth), format!("Use {}", self.item(who, nth).label.name)),
            Deed::CastMagic(nth, _) => {
                (Some(nth), format!("Cast {}", self.spell(who, nth).label.name))
            }
            Deed::Improvise(Some(nth)) => (Some(nth), String::new()),
            Deed::Interact(_) => (None, String::new()),
            Deed::Attack(_)
            | Deed::Charge(_)
            | Deed::Move
            | Deed::Sprint
            | Deed::Rest
            | Deed::Flee
            | Deed::Wait
            | Deed::Improvise(None)
            | counter_action!() => (None, key[..1].to_uppercase() + &key[1..].replace('-', " ")),
        };
        // Only the dice that the virtue gives, as an item's own are the same with any.
        let blow = self.blow(state, who, action, deed.target().unwrap_or(who));
        let pool = if matches!(deed, Deed::UseItem(..)) {
            self.item_momentum(blow)
        } else if deed.uses_weapon() || matches!(deed, Deed::CastMagic(..)) {
            Some(self.pool_of(state, blow))
        } else {
            let is_last = action == Action { deed: Deed::Defend, virtue: None };
            let die = if is_last { self.defence_die(who, None) } else { blow.die };
            deed.builds_momentum().then(|| self.terms.rules.success.pool(die, blow.dice.into()))
        };
        let gear = self.usable(who, deed);
        let area = gear.and_then(|it| it.usage.area);
        let is_unaimed =
            gear.is_some_and(|it| it.answers) || (area.is_some() && state.board.is_some());
        let dice = pool.map(|pool| format!(" {pool}")).unwrap_or_default();
        let using = match action.virtue {
            Some(virtue) => Some((virtue.name().to_lowercase(), format!("{virtue}{dice}"))),
            None if is_free(state, deed) => None,
            None => Some(("exhausted".to_owned(), format!("Exhausted{dice}"))),
        };
        let using_short = pool.filter(|pool| using.is_some() && pool.dice > 1).map(|pool| {
            let virtue = action.virtue.map_or("Exhausted", Virtue::name);
            format!("{virtue} {}d{}", pool.dice, pool.sides)
        });
        let label = ActionLabel {
            key: nth.map_or(key.to_owned(), |nth| format!("{key}/{nth}")),
            action: title,
            target: deed.target().filter(|_| !is_unaimed),
            area,
            using,
            using_short,
            sides: action.virtue.map(|_| self.die(state, who, action).sides()),
            ..ActionLabel::default()
        };
        if let Deed::Improvise(Some(nth)) = deed {
            let ActionLabel { action, object, .. } =
                self.label_interaction(state, who, Interaction::Attempt(nth));
            ActionLabel { action, object, ..label }
        } else if let Deed::Interact(interaction) = deed {
            ActionLabel {
                using: label.using,
                sides: label.sides,
                ..self.label_interaction(state, who, interaction)
            }
        } else {
            label
        }
    }

    fn weapon_name(&self, who: FighterId, nth: u8) -> &str {
        &self.profile(who).weapons[usize::from(nth)].label.name
    }

    /// What follows the name: "attacks Brute".
    fn deed(&self, who: FighterId, deed: Deed, names: &Names<Self>) -> String {
        let on = |id| if id == who { String::new() } else { format!(" on {}", names.of(id)) };
        let fixed = match deed {
            Deed::Charge(id) => return format!("charges {}", names.of(id)),
            Deed::Attack(id) => return format!("attacks {}", names.of(id)),
            Deed::DropNDraw(nth) => return format!("draws {}", self.weapon_name(who, nth)),
            Deed::UseItem(nth, id) => {
                return format!("uses {}{}", self.item(who, nth).label.name, on(id));
            }
            Deed::CastMagic(nth, id) => {
                return format!("casts {}{}", self.spell(who, nth).label.name, on(id));
            }
            Deed::Improvise(Some(nth)) => {
                let name = names.state.scenario().map_or("", |it| it.challenge_name(nth));
                return format!("attempts “{name}”");
            }
            Deed::Interact(_) => "acts",
            Deed::Move => "moves",
            Deed::Sprint => "sprints",
            Deed::Rest => "rests",
            Deed::Flee => "flees",
            Deed::Wait => "waits",
            Deed::Improvise(None) => "improvises",
            Deed::Defend => "defends",
            Deed::FlurryRush => "tries a flurry rush",
            Deed::StandAndReceive => "stands and receives",
            Deed::FallBack => "falls back",
            Deed::StandAndShoot => "stands and shoots",
            Deed::CounterCharge => "counter charges",
            Deed::OpportunityAttack => "makes an opportunity attack",
            Deed::Pursue => "pursues",
            Deed::Pass => "passes",
        };
        fixed.to_owned()
    }

    /// "Tarn attacks Brute with Courage, momentum 1".
    fn declared(&self, blow: Blow, names: &Names<Self>) -> String {
        let Blow { by, on, action, .. } = blow;
        let mut text = format!("{} {}", names.of(by), self.deed(by, action.deed, names));
        if action.deed == Deed::OpportunityAttack {
            text = format!("{text} on {}", names.of(on));
        }
        let is_crowded = action.deed.uses_weapon() && blow.die < self.die(names.state, by, action);
        let note = match action.deed {
            Deed::Charge(_) if blow.dice > 1 + blow.momentum => ", and the charge die",
            Deed::Charge(_) => ", without the charge die",
            Deed::Attack(_) | counter_action!() if is_crowded => ", crowded by an enemy",
            Deed::Attack(_)
            | Deed::UseItem(..)
            | Deed::CastMagic(..)
            | unaimed_action!()
            | counter_action!() => "",
        };
        text + &self.spending(names.state, by, action, blow.momentum) + note
    }

    /// " with Courage, momentum 1".
    fn spending(&self, state: &State, who: FighterId, action: Action, momentum: u8) -> String {
        let virtue = match (action.virtue, self.lacking(state, who, action)) {
            (Some(virtue), Some(needed)) => format!(" with {virtue} in place of {needed}"),
            (Some(virtue), None) => format!(" with {virtue}"),
            (None, _) if action.deed == Deed::Defend => ", exhausted".to_owned(),
            (None, _) => ", with no virtue ready for it".to_owned(),
        };
        if momentum > 0 { format!("{virtue}, momentum {momentum}") } else { virtue }
    }
}

const fn rule_of(action: Action) -> &'static str {
    let is_last_defence = matches!(action, Action { deed: Deed::Defend, virtue: None });
    if is_last_defence { "pwc.last-defence" } else { action.deed.rule() }
}
