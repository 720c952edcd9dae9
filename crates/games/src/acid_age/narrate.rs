//! Acid Age in words.

use fracas_dice::Faces;
use fracas_engine::ScenarioRules;
use fracas_engine::effects::Number;
use fracas_engine::spelling::slug;
use fracas_engine::view::{Card, Condition, Gauge, StatView};
use fracas_engine::words::{counted, plural, possessive};
use fracas_engine::{
    ActionLabel, Ask, EffectRules, FighterId, Names, Narrate, Narration, Scene, Status,
};

use super::action::Action;
use super::attack::Spread;
use super::content::POWER_RULES;
use super::event::Event;
use super::kit::{BARE_HANDS, Piece};
use super::legality::Refusal;
use super::power::{Power, PowerEffect};
use super::sheet::{Nature, ReservedFor};
use super::stat::Stat;
use super::state::Mind;
use super::{AcidAge, State};

impl Narrate for AcidAge {
    fn name(&self, state: &State, id: FighterId) -> String {
        let name = &self.roster.member(id).name;
        match self.profile(id).room {
            Some(ReservedFor::Stray) => {
                format!("{} ({})", self.first(state, id).name, name.to_lowercase())
            }
            Some(ReservedFor::Servants(_)) | None => name.clone(),
        }
    }

    fn narrate(&self, event: Event, names: &Names<Self>) -> Narration {
        let name = |id| names.of(id);
        let does = |who, verb: &str, rest: &str| {
            let verb = if self.profile(who).is_mob { plural(verb) } else { verb.to_owned() };
            format!("{} {verb}{}{rest}", name(who), if rest.is_empty() { "" } else { " " })
        };
        let step = |rule, who, verb, rest: &str| Narration::step(rule, does(who, verb, rest));
        let harm = |rule, who, verb, rest: &str| Narration::harm(rule, does(who, verb, rest));
        let fall = |rule, who, verb, rest: &str| Narration::fall(rule, does(who, verb, rest));
        let losses =
            |figures, left, how| format!("{}{how}, with {left} left", counted(figures, "figure"));
        match event {
            Event::RollsInitiative(who) => {
                step("acid.initiative", who, "rolls", "Presence for initiative")
            }
            Event::Moves { who, to, running } => {
                let rule = if self.profile(who).is_mob { "acid.formation" } else { "acid.turn" };
                step(rule, who, if running { "runs" } else { "moves" }, &format!("to {to}"))
            }
            Event::Attacks { by, on, figures, wielded } => {
                let mut text = format!("{} {} with ", does(by, "attacks", ""), name(on));
                let is_mob = self.profile(by).is_mob;
                text += &if is_mob { counted(figures, "figure") } else { "Fierce".to_owned() };
                if wielded {
                    let weapon = self.first(names.state, by).weapon(names.state[by].in_hand);
                    text +=
                        &format!(" and {}", if is_mob { "weapons" } else { &weapon.label.name });
                }
                Narration::step(if is_mob { "acid.mob-attack" } else { "acid.attack" }, text)
            }
            Event::Uses { by, power, on } => {
                let power = self.power(by, power);
                let opening = does(by, "uses", &power.label.name);
                let target = if on == by { String::new() } else { format!(" on {}", name(on)) };
                let rolled = power.effect != PowerEffect::Hazard;
                let stat = if rolled { format!(", with {}", power.stat) } else { String::new() };
                Narration::step(rule_of(power), opening + &target + &stat)
            }
            Event::Cancels { who, defense } => {
                let defense = names.numbers(who, format!("with Defense {defense}"));
                step("acid.attack", who, "defends", &defense)
            }
            Event::Misses { by, on } => {
                Narration::step("acid.attack", format!("{} {}", does(by, "misses", ""), name(on)))
            }
            Event::Fails { by, power } => {
                let power = self.power(by, power);
                let text = format!("{} {} has no effect", possessive(&name(by)), power.label.name);
                Narration::step(rule_of(power), text)
            }
            Event::Hurt { on, damage, .. } if self.profile(on).is_mob => {
                harm("acid.attack", on, "takes", &format!("{damage} damage"))
            }
            Event::Hurt { on, damage, left, .. } => {
                let left = names.numbers(on, format!(", and has {left} Health left"));
                harm("acid.attack", on, "takes", &format!("{damage} damage{left}"))
            }
            Event::Killed { on, figures, left, spread, .. } => {
                let rule = match spread {
                    Spread::OneFigure => "acid.lone-attacker",
                    Spread::CarryOver => "acid.carry-over",
                    Spread::Caught(_) | Spread::On(..) => "acid.reaction-check",
                    Spread::Around(..) | Spread::First(_) => "area",
                };
                fall(rule, on, "loses", &losses(figures, left, ""))
            }
            Event::Falls { on, .. } => {
                let down = self.profile(on).fallen == Status::Down;
                fall("acid.down", on, "is", if down { "down" } else { "dead" })
            }
            Event::Defends { who, whom } if who == whom => step("acid.actions", who, "defends", ""),
            Event::Defends { who, whom } => {
                name(who);
                step("acid.actions", who, "defends", &name(whom))
            }
            Event::Waits(who) => step("acid.turn", who, "waits", ""),
            Event::Draws { who, weapon } => {
                step("acid.actions", who, "draws", self.weapon_name(names.state, who, weapon))
            }
            Event::Leaves { who, .. } => fall("acid.actions", who, "leaves", "the fight"),
            Event::Improvises { who, stat } => {
                step("acid.check", who, "improvises", &format!("with {stat}"))
            }
            Event::Succeeds { who, successes } => step(
                "acid.check",
                who,
                "has",
                &format!("{} for the GM to rule on", counted(successes, "success")),
            ),
            Event::RollsMorale { who, nerve } => {
                let runs =
                    names.numbers(who, format!(", and a figure runs for each {nerve} or less"));
                step("acid.morale", who, "rolls", &format!("morale{runs}"))
            }
            Event::Holds(who) => step("acid.morale", who, "stands", "firm"),
            Event::RunAway { on, figures, left, .. } => {
                fall("acid.morale", on, "loses", &losses(figures, left, " to flight"))
            }
            Event::Reacts { who, stat, figures, needed } => {
                let caught =
                    if figures > 1 { format!(" for {figures} figures") } else { String::new() };
                let rest = format!("{stat}{caught}, needing {}", counted(needed, "success"));
                step("acid.reaction-check", who, "rolls", &rest)
            }
            Event::FallsShort { who, short, damage } => {
                // The next line may have less, as the damage stops with them.
                let on = if self.profile(who).is_mob { " to those who rolled" } else { "" };
                let rest = format!("{} short, for {damage} damage{on}", counted(short, "success"));
                step("acid.reaction-check", who, "falls", &rest)
            }
            Event::ResistsTerror(who) => {
                step("acid.waking-nightmares", who, "resists", "with Willpower")
            }
            Event::Terrified { on, severity, .. } => {
                harm("acid.terrified", on, "is", &format!("terrified, at severity {severity}"))
            }
            Event::Cowers(who) => step("acid.terrified", who, "is", "too terrified to fight"),
            Event::Recovers(who) => step("acid.terrified", who, "rolls", "Willpower to recover"),
            Event::Calms { who, severity: 0 } => {
                step("acid.terrified", who, "is", "no longer terrified")
            }
            Event::Calms { who, severity } => {
                step("acid.terrified", who, "calms", &format!("to severity {severity}"))
            }
            Event::Raised { by, figures, .. } => {
                step("acid.call-back-the-dead", by, "raises", &counted(figures, "servant"))
            }
            Event::Crumble(who) => fall("acid.call-back-the-dead", who, "crumbles", ""),
            Event::ResistsControl { who, morale } => {
                let morale = names.numbers(who, format!(" {morale}"));
                step("acid.control", who, "resists", &format!("with Morale{morale}"))
            }
            Event::Drained { on, amount, left, .. } => {
                let left = names.numbers(on, format!(", with {left} left"));
                harm("acid.control", on, "loses", &format!("{amount} Willpower{left}"))
            }
            Event::Rampages { who, .. } => harm("acid.rampage", who, "rampages", ""),
            Event::Controlled { by, on, willpower } => {
                name(by);
                let willpower = names.numbers(on, format!(", at Willpower {willpower}"));
                step("acid.control", by, "controls", &(name(on) + &willpower))
            }
            Event::Strains { who, morale } => {
                let morale = names.numbers(who, format!(" {morale}"));
                let rest = format!("hurt, and must beat Morale{morale} to stay calm");
                step("acid.rampage", who, "is", &rest)
            }
            Event::StaysCalm(who) => step("acid.rampage", who, "stays", "calm"),
            Event::Rallied { on, figures, .. } => {
                step("acid.rally", on, "regains", &counted(figures, "runaway"))
            }
            Event::Healed { on, health, .. } => {
                step("acid.heal", on, "regains", &format!("{health} Health"))
            }
            Event::Aims { who, at } => step("area", who, "aims", &format!("at {at}")),
            Event::Drops { who, weapon } => {
                step("acid.handling", who, "drops", self.weapon_name(names.state, who, weapon))
            }
            Event::RollsThing { who, piece, worn } => {
                let (thing, bonus) = (self.piece(who, piece).0, self.bonus_at(who, piece, worn));
                let wear = if bonus.wears { ", where a 1 wears it" } else { "" };
                let bonus = names.numbers(who, format!(" ({bonus})"));
                step("acid.item-dice", who, "rolls", &format!("for {thing}{bonus}{wear}"))
            }
            Event::CountsOnes { who, piece } => {
                let thing = format!("{} {}", possessive(&name(who)), self.piece(who, piece).0);
                Narration::step("acid.wear", format!("How many of the dice for {thing} show 1?"))
            }
            Event::Wears { who, piece, worn } => {
                let bonus = self.bonus_at(who, piece, worn);
                let what = if bonus.is_broken() {
                    "breaks".to_owned()
                } else {
                    format!("wears down{}", names.numbers(who, format!(" to +{}", bonus.dice())))
                };
                let text =
                    format!("{} {} {what}", possessive(&name(who)), self.piece(who, piece).0);
                Narration::step("acid.wear", text)
            }
            Event::Shoots { who, item, left } => {
                let left = names.numbers(who, format!(", with {left} left"));
                let rest = format!("one of the {}{left}", self.item(who, item).label.name);
                step("acid.ammunition", who, "spends", &rest)
            }
            Event::Consumes { by, item, on } => {
                let opening = does(by, "uses", &self.item(by, item).label.name);
                let target = if on == by { String::new() } else { format!(" on {}", name(on)) };
                Narration::step("acid.handling", opening + &target)
            }
            Event::Overloaded { who, speed } => {
                step("acid.slots", who, "loses", &format!("{speed} Speed to too great a load"))
            }
            Event::Sneaks(who) => step("acid.stealth", who, "sneaks", "with Primal"),
            Event::Watches(who) => step("acid.stealth", who, "keeps", "watch with Primal"),
            Event::Notice(side) => {
                Narration::step("acid.stealth", format!("The {side} are not surprised"))
            }
            Event::Surprises(side) => {
                Narration::harm("acid.surprise", format!("The {side} are surprised"))
            }
            Event::Shoves { by, on } => {
                name(by);
                step("acid.shove", by, "shoves", &format!("{} with Fierce", name(on)))
            }
            Event::Braces(who) => step("acid.shove", who, "braces", "with Fierce"),
            Event::KeepsFooting(who) => step("acid.shove", who, "gives", "no ground"),
            Event::Overpowers { by, squares } => {
                step("acid.shove", by, "is", &format!("ahead by {}", counted(squares, "success")))
            }
            Event::Nets { by, item, on } => {
                name(by);
                let rest =
                    format!("{} at {}, with Fierce", self.item(by, item).label.name, name(on));
                step("acid.grapple", by, "casts", &rest)
            }
            Event::Evades(who) => step("acid.grapple", who, "is", "not caught"),
            Event::Struggles(who) => step("acid.grapple", who, "struggles", "with Fierce"),
            Event::StaysHeld(who) => step("acid.grapple", who, "is", "still held"),
            Event::GetsFree(who) => step("acid.grapple", who, "is", "no longer Grappled"),
            Event::DropsProne(who) => step("acid.prone", who, "drops", "prone"),
            Event::StandsUp(who) => step("acid.prone", who, "stands", "up, for half of the move"),
            Event::Effect(event) => names.narrate(event),
            Event::Scenario(event) => names.tell(event),
        }
    }

    fn rule_of_dice(dice: &Faces) -> Option<&'static str> {
        dice.has_pair.then_some("acid.no-dots")
    }

    fn narrate_question(&self, ask: Ask<Self>, names: &Names<Self>) -> String {
        format!("{} turn", possessive(&names.of(ask.who)))
    }

    fn narrate_refusal(&self, refusal: Refusal, names: &Names<Self>) -> String {
        let about = |id, what: &str| format!("{}: {what}", names.of(id));
        match refusal {
            Refusal::Moved => "This turn's move is spent".to_owned(),
            Refusal::Acted => "This turn's action is spent".to_owned(),
            Refusal::Swapped => "Weapons are swapped once a turn".to_owned(),
            Refusal::NoMap => "There is no map to move on".to_owned(),
            Refusal::NoSquare => "No free square is near enough".to_owned(),
            Refusal::NotAtEdge => "Only from the edge of the map".to_owned(),
            Refusal::NoTarget(id) => about(id, "no target for that"),
            Refusal::OutOfRange(id) => about(id, "out of range or sight"),
            Refusal::TooFar(id) => about(id, "more than one move away"),
            Refusal::NoNearer(id) => about(id, "moving would bring nobody nearer"),
            Refusal::NoShotToSpoil => {
                "The weapon adds no dice here, so a plain attack does as well".to_owned()
            }
            Refusal::Willpower(price) => format!("It takes {price} Willpower"),
            Refusal::WrongNature(id, Nature::Beast) => about(id, "not a beast"),
            Refusal::WrongNature(id, Nature::Shadow) => about(id, "not of shadow"),
            Refusal::WrongNature(id, Nature::Folk) => about(id, "not a person"),
            Refusal::OfShadow(id) => about(id, "of shadow, and beyond terror"),
            Refusal::IsMob(id) => about(id, "a mob, which this power cannot strike"),
            Refusal::NotMob(id) => about(id, "not a mob"),
            Refusal::Shaken(id) => about(id, "owed a free turn before more terror"),
            Refusal::Fearless(id) => about(id, "fearless"),
            Refusal::Steady(id) => about(id, "too steady for any roll to sway"),
            Refusal::BestDefense(id) => about(id, "Defense can go no lower"),
            Refusal::NothingToGive(id) => about(id, "no more Willpower can be given"),
            Refusal::NoRoom => "This fight has no room for more".to_owned(),
            Refusal::NoCorpses => "No dead figure is in range".to_owned(),
            Refusal::NoRunaways(id) => about(id, "nobody has run away"),
            Refusal::Inspired(id) => about(id, "inspired already"),
            Refusal::Unhurt(id) => about(id, "not hurt"),
            Refusal::Rose => "Half of this turn's move went on standing up".to_owned(),
            Refusal::NoAmmunition(id, weapon) => {
                let weapon = self.first(names.state, id).weapon(weapon);
                let shots = weapon.ammunition.as_deref().unwrap_or_default();
                format!("No {shots} left for the {}", weapon.label.name)
            }
            Refusal::NoneLeft => "There is none left".to_owned(),
            Refusal::Broken => "It is broken".to_owned(),
            Refusal::NotSingle(id) => about(id, "not a single creature"),
            Refusal::TooLarge(id) => about(id, "too large to shove"),
            Refusal::Grappled(id) => about(id, "grappled already"),
            Refusal::Needless => "There is no call for that".to_owned(),
            Refusal::Removed => "The house rules leave that out".to_owned(),
            Refusal::Forbidden(source) => format!("{} forbids that", self.effects.name_of(source)),
            Refusal::Aloft(id) => about(id, "in the air, out of a melee's reach"),
            Refusal::Scenario(hindrance) => names.explain(hindrance),
        }
    }

    fn card(&self, state: &State, id: FighterId) -> Card {
        let (own, first, profile) = (&state[id], self.first(state, id), self.profile(id));
        let wounds = state.shared.troops[self.front(state, id)].wounds;
        let stat = |stat: Stat| StatView::dots(stat.name(), first.dots[stat as usize]);
        let speed = self.living(state, id).map(|it| it.speed).min().unwrap_or(first.speed);
        let more = self.modifier(state, id, Number::Defense, Scene::default());
        let mut stats: Vec<_> = Stat::ALL.map(stat).into();
        stats.push(StatView::number("Defense", self.defense(state, id, more)));
        stats.push(StatView::number("Speed", self.changed_speed(state, id, speed)));
        stats.extend(
            (profile.is_mob || first.nature != Nature::Folk)
                .then(|| StatView::number("Morale", self.morale(state, id))),
        );
        let troops = self.troops(state, id).iter().filter(|_| profile.is_mob).map(|troop| {
            let kind = self.kind(troop);
            Gauge::new(&kind.name, troop.alive, kind.figures.max(troop.alive))
        });
        let mind = match own.mind {
            Mind::Own => None,
            Mind::Rampaging => Some("Rampaging".to_owned()),
            Mind::Controlled(by) if state[by].stands() => {
                Some(format!("Controlled by {}", self.name(state, by)))
            }
            Mind::Controlled(_) => Some("Controlled".to_owned()),
        };
        let flag = |holds: bool, text: &str| holds.then(|| text.to_owned());
        let held = self.held_by(state, id).filter(|&it| own.stands() && state[it].stands());
        let bonus = self.weapon_piece(id, own.in_hand).map(|it| self.bonus(state, id, it));
        let wear = bonus.filter(|it| it.worn > 0 && own.stands()).map(|it| match it.is_broken() {
            true => "Weapon broken".to_owned(),
            false => format!("Worn to +{}", it.dice()),
        });
        let conditions = [
            (mind, "acid.control"),
            ((own.terror > 0).then(|| format!("Terrified {}", own.terror)), "acid.terrified"),
            (flag(own.stands() && self.is_defended(state, id), "Defended"), "acid.actions"),
            (flag(own.stands() && profile.encumbrance > 0, "Overloaded"), "acid.slots"),
            (wear, "acid.wear"),
            (
                flag(own.stands() && self.is_out_of_shots(state, id, own.in_hand), "Out of shots"),
                "acid.ammunition",
            ),
            (held.map(|it| format!("Grappling {}", self.name(state, it))), "acid.grapple"),
        ];
        let willpower =
            (first.willpower > 0).then(|| Gauge::new("Willpower", own.willpower, first.willpower));
        let health = if own.status.has_fallen() { 0 } else { first.health - wounds };
        let mut card = Card::default();
        card.life = Gauge::new("Health", health, first.health);
        card.life_key = "health";
        card.figures = troops.collect();
        card.supplies = willpower.into_iter().chain(self.supplies(state, id)).collect();
        card.stats = stats;
        card.weapon = match self.handles_things && own.in_hand == BARE_HANDS {
            true => self.bare_hands.label.name.clone(),
            false => self.with_wear(
                state,
                id,
                &first.weapon(own.in_hand).label.name,
                self.weapon_piece(id, own.in_hand),
            ),
        };
        card.conditions = Condition::those_of(conditions);
        card.commander = self.leader(state, id);
        card.strayed_from = Some(self.mob_left_by(state, id)).filter(|&mob| mob != id);
        card
    }
}

/// A built-in power has an entry of its own. Any other goes by its effect.
fn rule_of(power: &Power) -> &'static str {
    let id = format!("acid.{}", slug(&power.label.name));
    POWER_RULES.into_iter().find(|&rule| rule == id).unwrap_or(power.effect.rule())
}

impl AcidAge {
    pub(super) fn label_action(
        &self,
        state: &State,
        who: FighterId,
        action: Action,
    ) -> ActionLabel {
        let plain = |title: &str| (title.to_lowercase().replace(' ', "-"), title.to_owned());
        let (mut using, mut rule, mut area) = (None, None, None);
        let (key, title) = match action {
            Action::Use(nth, ..) => {
                (rule, area) =
                    (Some(rule_of(self.power(who, nth))), self.power(who, nth).usage.area);
                (format!("power/{nth}"), self.power(who, nth).label.name.clone())
            }
            Action::Draw(nth) => {
                let (name, piece) =
                    (self.weapon_name(state, who, nth), self.weapon_piece(who, nth));
                (format!("draw/{nth}"), format!("Draw {}", self.with_wear(state, who, name, piece)))
            }
            Action::Drop => {
                ("drop-weapon".to_owned(), format!("Drop {}", self.wielded(state, who).label.name))
            }
            Action::Consume(nth, _) => {
                area = self.item(who, nth).usage.area;
                (format!("item/{nth}"), format!("Use {}", self.item(who, nth).label.name))
            }
            Action::Net(nth, _) => {
                (format!("grapple/{nth}"), format!("Cast {}", self.item(who, nth).label.name))
            }
            Action::Shove(_) => plain("Shove"),
            Action::BreakFree => plain("Break free"),
            Action::DropProne => plain("Drop prone"),
            Action::StandUp => plain("Stand up"),
            Action::Improvise(stat) => {
                using = Some((stat.name().to_lowercase(), stat.to_string()));
                plain("Improvise")
            }
            Action::Interact(interaction) => {
                return self.label_interaction(state, who, interaction);
            }
            Action::Move => plain("Move"),
            Action::Advance(_) => plain("Advance"),
            Action::CloseIn(_) => plain("Close in"),
            Action::Attack(_) => plain("Attack"),
            Action::ShootOnTheMove(_) => plain("Shoot on the move"),
            Action::Run => plain("Run"),
            Action::RunAt(_) => plain("Run at"),
            Action::Defend(_) => plain("Defend"),
            Action::Leave => plain("Leave"),
            Action::EndTurn => plain("End turn"),
        };
        let mut in_range = Vec::new();
        if let (Action::Attack(target) | Action::ShootOnTheMove(target), Some(board)) =
            (action, &state.board)
        {
            let figures = board.figures(who).zip(self.ranges(state, who));
            let reach = figures.filter(|&(it, range)| board.reaches(it, target, range));
            in_range.extend(reach.map(|(figure, _)| figure.at));
        }
        let is_unaimed = matches!(action, Action::Use(_, PowerEffect::Raise, _))
            || (area.is_some() && state.board.is_some());
        let target = action.target().filter(|_| !is_unaimed);
        let glosses = [
            (matches!(action, Action::CloseIn(_)), "move, then attack"),
            (matches!(action, Action::Advance(_)), "move towards them"),
            (matches!(action, Action::RunAt(_)), "run towards them"),
            (
                matches!(action, Action::Consume(..)) && !state.is_exploring(),
                "in place of the move",
            ),
            (action == Action::Drop, "free, and it can be drawn again"),
            (action == Action::DropProne, "free; cover from missiles, but open in melee"),
            (action == Action::StandUp, "half of the move"),
        ];
        ActionLabel {
            key,
            action: title,
            target,
            using,
            gloss: glosses.into_iter().find_map(|(fits, gloss)| fits.then_some(gloss)),
            ends_turn: action == Action::EndTurn,
            in_range,
            area,
            rule,
            ..ActionLabel::default()
        }
    }

    /// "Spear", or once it has begun to wear, "Spear (+1 of +2)".
    fn with_wear(&self, state: &State, who: FighterId, name: &str, piece: Option<Piece>) -> String {
        let bonus = piece.map(|it| self.bonus(state, who, it)).filter(|it| it.worn > 0);
        bonus.map_or_else(|| name.to_owned(), |bonus| format!("{name} ({bonus})"))
    }

    /// The items that bear on a fight.
    fn supplies(&self, state: &State, who: FighterId) -> Vec<Gauge> {
        let Some(kit) = self.kit(who) else { return Vec::new() };
        let gauges = (0..).zip(&kit.items).filter_map(|(nth, item)| {
            let left = self.stock(state, who, Piece::Item(nth)).quantity;
            let name = self.with_wear(state, who, &item.label.name, Some(Piece::Item(nth)));
            let is_quiver = kit.is_ammunition(nth) && usize::from(nth) < kit.own_items;
            let is_shown = is_quiver || (left > 0 && kit.counts(nth));
            is_shown.then(|| Gauge::new(&name, left, left.max(item.quantity)))
        });
        gauges.collect()
    }

    pub(super) fn weapon_name(&self, state: &State, who: FighterId, nth: u8) -> &str {
        let kinds = self.troops(state, who).iter().map(|troop| self.kind(troop));
        let mut weapons = kinds.filter_map(|kind| kind.weapons.get(usize::from(nth)));
        &weapons.next().unwrap_or(self.first(state, who).weapon(nth)).label.name
    }
}
