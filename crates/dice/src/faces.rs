//! A pool as it fell.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Pass, Pool};

/// Past this many dice, only a count of each face is kept.
const MAX_LISTED: u32 = 100;

/// What a pool's dice showed. Saved fights store it, so its fields keep their names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Faces {
    /// How many dice were rolled, apart from the pair.
    pub dice: u32,
    pub sides: u8,
    pub pass: Pass,
    /// Each die's face. Empty past 100 dice, or if only the count of successes is known.
    #[serde(default)]
    pub faces: Vec<u8>,
    /// Past 100 dice, how many showed 1, how many 2, and so on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tally: Vec<u32>,
    /// Whether the pool had a pair.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_pair: bool,
    /// The pair's faces, if they are known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pair: Option<[u8; 2]>,
    pub successes: u32,
}

/// Which of a roll's dice count, for drawing them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct DiceMarks {
    /// The faces that are a success.
    pub passing: Vec<u8>,
    /// The pair's die that is dropped, and then the worse one, which counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pair: Option<[u8; 2]>,
}

/// Why dice that were rolled by hand cannot be right.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FacesError {
    #[error("{pool} needs {needed} {}, not {given}", if *.needed == 1 { "face" } else { "faces" })]
    Number { pool: Pool, needed: usize, given: usize },
    #[error("a d{sides} shows 1 to {sides}, not {face}")]
    Face { sides: u8, face: u32 },
    #[error("{pool} can give {}{}, not {given}", if *.most > 0 { "up to " } else { "" }, Successes(*.most))]
    TooMany { pool: Pool, most: u32, given: u32 },
    #[error("every face passes, so {pool} gives {}, not {given}", Successes(.pool.most()))]
    TooFew { pool: Pool, given: u32 },
}

/// The face that a number stands for when it is read off real dice: a d10's 0 is 10, and the 00
/// of a d100 is 100.
pub(crate) fn face_shown<N: From<u8> + PartialEq>(number: N, sides: N) -> N {
    let has_zero = sides == 10.into() || sides == 100.into();
    if has_zero && number == 0.into() { sides } else { number }
}

impl Faces {
    /// Dice that were rolled by hand. The pair's two faces come last.
    pub fn by_hand(pool: Pool, faces: &[u32]) -> Result<Self, FacesError> {
        let needed = pool.count() as usize;
        if faces.len() != needed {
            return Err(FacesError::Number { pool, needed, given: faces.len() });
        }
        let faces: Vec<_> = faces.iter().map(|&it| face_shown(it, pool.sides.into())).collect();
        if let Some(&face) = faces.iter().find(|&&face| face == 0 || face > pool.sides.into()) {
            return Err(FacesError::Face { sides: pool.sides, face });
        }
        let (singles, pair) = faces.split_at(pool.dice as usize);
        let pair = pool.pair.then(|| [pair[0] as u8, pair[1] as u8]);
        Ok(Self::new(pool, singles.iter().map(|&face| face as u8), pair))
    }

    /// A roll of which only the count of successes is known.
    pub fn counted(pool: Pool, successes: u32) -> Result<Self, FacesError> {
        let (least, most) = pool.possible().into_inner();
        match successes {
            given if given > most => Err(FacesError::TooMany { pool, most, given }),
            given if given < least => Err(FacesError::TooFew { pool, given }),
            _ => Ok(Self::unseen(pool, successes)),
        }
    }

    pub(crate) fn new(pool: Pool, faces: impl Iterator<Item = u8>, pair: Option<[u8; 2]>) -> Self {
        let from_pair = pair.is_some_and(|pair| pool.pass.by_both(pair));
        let mut roll = Self { pair, ..Self::unseen(pool, from_pair.into()) };
        let faces = faces.inspect(|&face| roll.successes += u32::from(pool.pass.by(face)));
        if pool.dice > MAX_LISTED {
            roll.tally = vec![0; pool.sides.into()];
            faces.for_each(|face| roll.tally[usize::from(face) - 1] += 1);
        } else {
            roll.faces = faces.collect();
        }
        roll
    }

    fn unseen(Pool { dice, sides, pass, pair: has_pair, .. }: Pool, successes: u32) -> Self {
        let (faces, tally) = Default::default();
        Self { dice, sides, pass, faces, tally, has_pair, pair: None, successes }
    }

    /// How many of its dice show 1, if their faces are listed.
    #[doc(hidden)]
    pub fn ones(&self) -> Option<u32> {
        let is_listed = self.faces.len() == self.dice as usize;
        is_listed.then(|| self.faces.iter().filter(|&&face| face == 1).count() as u32)
    }

    pub fn marks(&self) -> DiceMarks {
        let better_first = |[first, second]: [u8; 2]| match self.pass {
            Pass::AtLeast(_) => [first.max(second), first.min(second)],
            Pass::AtMost(_) => [first.min(second), first.max(second)],
        };
        let passing = (1..=self.sides).filter(|&face| self.pass.by(face)).collect();
        DiceMarks { passing, pair: self.pair.map(better_first) }
    }

    /// The pool that was rolled.
    pub fn pool(&self) -> Pool {
        Pool::new(self.dice, self.sides, self.pass).with_pair(self.has_pair)
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tally = (1..).zip(&self.tally).map(|(face, count)| format!("{face}×{count}"));
        let mut shown: Vec<_> = self.faces.iter().map(u8::to_string).chain(tally).collect();
        shown.extend(self.pair.map(|[first, second]| format!("({first} {second})")));
        let comma = if shown.is_empty() { "" } else { ", " };
        write!(f, "{} → {}{comma}{}", self.pool(), shown.join(" "), Successes(self.successes))
    }
}

struct Successes(u32);

impl fmt::Display for Successes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const WORDS: [&str; 11] =
            ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
        match (self.0, WORDS.get(self.0 as usize)) {
            (1, _) => f.write_str("one success"),
            (_, Some(word)) => write!(f, "{word} successes"),
            (count, None) => write!(f, "{count} successes"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COURAGE: Pool = Pool::new(2, 8, Pass::AtLeast(4));

    fn fierce(dice: u32) -> Pool {
        Pool::new(dice, 10, Pass::AtLeast(7))
    }

    #[test]
    fn rolls_read_as_the_log_shows_them() {
        let text = |pool, faces: &[u32]| Faces::by_hand(pool, faces).unwrap().to_string();
        assert_eq!(text(COURAGE, &[2, 7]), "d8 d8 → 2 7, one success");
        assert_eq!(text(fierce(0), &[]), "no dice → no successes");
        assert_eq!(text(fierce(5), &[7, 8, 1, 10, 6]), "5d10 → 7 8 1 10 6, three successes");
        assert_eq!(
            text(fierce(0).with_pair(true), &[9, 6]),
            "2d10 keeping the lower → (9 6), no successes"
        );
        assert_eq!(
            text(fierce(1).with_pair(true), &[7, 9, 8]),
            "d10 and 2d10 keeping the lower → 7 (9 8), two successes"
        );
        assert_eq!(
            text(Pool::new(101, 2, Pass::AtMost(1)), &[1; 101]),
            "101d2 → 1×101 2×0, 101 successes"
        );
        assert_eq!(Faces::counted(fierce(20), 6).unwrap().to_string(), "20d10 → six successes");
    }

    #[test]
    fn the_zero_of_a_real_d10_is_ten() {
        let rolled = Faces::by_hand(fierce(2).with_pair(true), &[0, 6, 0, 0]).unwrap();
        assert_eq!((rolled.faces, rolled.pair, rolled.successes), (vec![10, 6], Some([10; 2]), 2));
    }

    #[test]
    fn a_pool_says_which_faces_succeed() {
        let words = |pass| Pool::new(1, 10, pass).succeeds_on();
        let least = [1, 7, 10, 11].map(|face| words(Pass::AtLeast(face)));
        assert_eq!(least, ["any face", "7 or more", "10", "no face"]);
        let most = [0, 1, 5, 10].map(|face| words(Pass::AtMost(face)));
        assert_eq!(most, ["no face", "1", "5 or less", "any face"]);
    }

    #[test]
    fn impossible_rolls_are_refused() {
        let errors = [
            Faces::by_hand(COURAGE, &[3]),
            Faces::by_hand(COURAGE, &[3, 260]),
            Faces::by_hand(COURAGE, &[0, 1]),
            Faces::counted(COURAGE, 3),
            Faces::counted(COURAGE.cancelling(1, 8), 1),
            Faces::counted(COURAGE.cancelling(1, 0), 0),
        ];
        let expected = [
            "d8 d8 needs 2 faces, not 1",
            "a d8 shows 1 to 8, not 260",
            "a d8 shows 1 to 8, not 0",
            "d8 d8 can give up to two successes, not 3",
            "d8 can give no successes, not 1",
            "every face passes, so d8 gives one success, not 0",
        ];
        assert_eq!(errors.map(|error| error.unwrap_err().to_string()), expected);
    }

    #[test]
    fn marks_give_the_passing_faces_and_drop_the_better_of_a_pair() {
        let marks =
            |pass| Faces::by_hand(Pool::new(0, 10, pass).with_pair(true), &[2, 9]).unwrap().marks();
        assert_eq!(
            marks(Pass::AtLeast(7)),
            DiceMarks { passing: vec![7, 8, 9, 10], pair: Some([9, 2]) }
        );
        assert_eq!(
            marks(Pass::AtMost(3)),
            DiceMarks { passing: vec![1, 2, 3], pair: Some([2, 9]) }
        );
    }
}
