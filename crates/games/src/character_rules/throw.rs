//! A roll outside a fight, with a thing's dice kept apart from the rest.

use fracas_dice::{DiceMarks, Faces, FacesError, Pool, Roller};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Throw {
    #[serde(serialize_with = "as_handful")]
    #[schemars(with = "Handful")]
    pub dice: Pool,
    pub item: Option<ItemDice>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ItemDice {
    /// The thing's.
    pub name: String,
    #[serde(serialize_with = "as_handful")]
    #[schemars(with = "Handful")]
    pub dice: Pool,
}

/// Dice that are yet to be rolled.
#[derive(Serialize, JsonSchema)]
struct Handful {
    /// How many faces are typed in for it. The two of a pair come last.
    count: u32,
    sides: u8,
    /// Whether it has a pair, of which the worse counts.
    pair: bool,
    /// "7 or more".
    succeeds_on: String,
}

fn as_handful<S: Serializer>(pool: &Pool, serializer: S) -> Result<S::Ok, S::Error> {
    let &Pool { sides, pair, .. } = pool;
    let (count, succeeds_on) = (pool.count(), pool.succeeds_on());
    Handful { count, sides, pair, succeeds_on }.serialize(serializer)
}

/// How a throw fell.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Thrown {
    pub dice: Faces,
    pub marks: DiceMarks,
    pub item: Option<ThrownItem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ThrownItem {
    pub name: String,
    pub dice: Faces,
    pub marks: DiceMarks,
}

impl Throw {
    /// All the dice that can succeed, as one pool.
    pub fn pool(&self) -> Pool {
        let more = self.item.iter().map(|item| *item.dice.possible().end()).sum::<u32>();
        Pool { dice: self.dice.dice + more, ..self.dice }
    }

    pub fn roll(&self, roller: &mut Roller) -> Thrown {
        let dice = roller.roll(self.dice);
        self.fell(dice, self.item.as_ref().map(|item| roller.roll(item.dice)))
    }

    /// The error says whose dice are at fault.
    pub fn by_hand(&self, faces: &[u32], item_faces: &[u32]) -> Result<Thrown, String> {
        let dice = Faces::by_hand(self.dice, faces).map_err(|why| why.to_string())?;
        let item = match &self.item {
            None if item_faces.is_empty() => None,
            None => return Err("no thing adds its dice to this roll".to_owned()),
            Some(ItemDice { name, dice }) => {
                let of_item = |why: FacesError| format!("for {name}, {why}");
                Some(Faces::by_hand(*dice, item_faces).map_err(of_item)?)
            }
        };
        Ok(self.fell(dice, item))
    }

    fn fell(&self, dice: Faces, item: Option<Faces>) -> Thrown {
        let item = self.item.as_ref().zip(item).map(|(ItemDice { name, .. }, dice)| ThrownItem {
            name: name.clone(),
            marks: dice.marks(),
            dice,
        });
        Thrown { marks: dice.marks(), dice, item }
    }
}

impl Thrown {
    pub fn successes(&self) -> u32 {
        self.dice.successes + self.item.as_ref().map_or(0, |item| item.dice.successes)
    }

    /// Each handful in words.
    pub fn handfuls(&self) -> Vec<String> {
        let item = self.item.iter().map(|item| format!("{}: {}", item.name, item.dice));
        [self.dice.to_string()].into_iter().chain(item).collect()
    }
}
