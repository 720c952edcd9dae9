//! A game's stats by name, and numbers that are dealt out to them.

use std::cmp::Reverse;

use super::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stats {
    /// What the game calls one: "virtue".
    pub noun: &'static str,
    pub names: &'static [&'static str],
    /// The same, as files spell them.
    pub keys: &'static [&'static str],
}

impl Stats {
    /// The place of the one with this name, in any letter case.
    pub fn position(self, name: &str) -> Result<usize, Refusal> {
        self.names.iter().position(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let (noun, names) = (self.noun, self.names.join(", "));
            Refusal::new("stat", format!("`{name}` is not a {noun}: choose from {names}"))
        })
    }
}

/// Different numbers that go one to each stat, in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spread {
    /// One way to deal them out.
    pub example: &'static [u8],
}

impl Spread {
    /// Highest first.
    pub fn numbers(self) -> Vec<u8> {
        descending(self.example)
    }

    pub fn allows(self, dealt: &[u8]) -> bool {
        descending(dealt) == self.numbers()
    }

    /// Every way to deal them out, those that favour the earlier stats first.
    pub fn arrangements(self) -> Vec<Vec<u8>> {
        let numbers = self.numbers();
        let deal_another = |dealt: &Vec<u8>| {
            let left = numbers.iter().filter(|number| !dealt.contains(number));
            left.map(|&number| [dealt.as_slice(), &[number]].concat()).collect::<Vec<_>>()
        };
        numbers
            .iter()
            .fold(vec![Vec::new()], |ways, _| ways.iter().flat_map(deal_another).collect())
    }
}

fn descending(numbers: &[u8]) -> Vec<u8> {
    let mut numbers = numbers.to_vec();
    numbers.sort_by_key(|&number| Reverse(number));
    numbers
}
