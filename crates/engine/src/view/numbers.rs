//! A fight as players see it when the GM keeps foes' numbers from them.

use fracas_grid::FighterId;

use super::{Card, Condition, Gauge, Line, Odds, Offer, Prompt, StatView, View};
use crate::setup::Side;
use crate::state::Status;

#[doc(hidden)]
impl View {
    /// `part` is this view, or some of its fighters.
    pub fn without_numbers(&self, mut part: Self) -> Self {
        let foes = part.fighters.iter_mut().filter(|it| it.side == Side::Foes);
        foes.for_each(|foe| foe.card.withhold(foe.status));
        let (fighter, text) = match &self.prompt {
            Prompt::Answer { fighter, without_numbers: Some(text), .. } => (*fighter, text.clone()),
            &Prompt::Roll { fighter, .. } if !self.is_hero(fighter) => {
                (fighter, "The GM is rolling".to_owned())
            }
            Prompt::Answer { .. }
            | Prompt::Roll { .. }
            | Prompt::Turn { .. }
            | Prompt::Exploring
            | Prompt::Idle
            | Prompt::Over { .. } => return part,
        };
        Self { prompt: Prompt::Answer { fighter, text, without_numbers: None }, ..part }
    }

    /// Only a hero's dice are shown, since how many there are and how large is a stat.
    pub fn line_without_numbers(&self, line: &Line) -> Line {
        let mut line = line.clone();
        line.text = line.without_numbers.take().unwrap_or(line.text);
        line.dice.take_if(|_| !line.about.first().is_some_and(|&roller| self.is_hero(roller)));
        line
    }

    /// Whether an offer's odds are the same whatever the foes' numbers are.
    pub fn odds_tell_no_numbers(&self, offer: &Offer, odds: &Odds) -> bool {
        let is_among_friends =
            offer.object.is_some() || offer.target.is_some_and(|target| self.is_hero(target));
        is_among_friends && offer.area.is_none() && odds.risk == 0.0 && odds.damage == 0.0
    }

    fn is_hero(&self, id: FighterId) -> bool {
        self.fighters.iter().any(|it| it.id == id && it.side == Side::Heroes)
    }
}

impl Card {
    /// What anyone could see stays: its figures, its weapon, its conditions, and that it is hurt.
    fn withhold(&mut self, status: Status) {
        let is_hurt = self.life.now < self.life.full && status.is_present();
        self.conditions.extend(Condition::those_of([(is_hurt.then(|| "Hurt".to_owned()), "gm")]));
        self.life = Gauge::new(&self.life.label, 0_u32, 0_u32);
        self.supplies.clear();
        for stat in &mut self.stats {
            *stat = StatView { value: "?".to_owned(), sides: None, dots: None, ..*stat };
        }
        self.withheld = true;
    }
}
