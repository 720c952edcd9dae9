//! A hex's place. Hexes have flat tops, and every second column lies half a hex lower.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use fracas_engine::spelling::clipped;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

const LETTERS: u8 = 26;

/// It is written as a spreadsheet's cell is: `C4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hex {
    /// Both count from 0.
    pub column: u8,
    pub row: u8,
}

impl Hex {
    /// Some may be past a land's far edges.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        let lower = (self.column % 2) as i8;
        let steps = [(0, -1), (1, lower - 1), (1, lower), (0, 1), (-1, lower), (-1, lower - 1)];
        steps.into_iter().filter_map(move |(right, down)| {
            let column = self.column.checked_add_signed(right)?;
            Some(Self { column, row: self.row.checked_add_signed(down)? })
        })
    }

    /// In steps, whatever lies between.
    pub fn distance(self, other: Self) -> u32 {
        let axial = |it: Self| (i32::from(it.column), i32::from(it.row) - i32::from(it.column / 2));
        let ((q, r), (other_q, other_r)) = (axial(self), axial(other));
        let (q, r) = (q - other_q, r - other_r);
        (q.unsigned_abs() + r.unsigned_abs() + (q + r).unsigned_abs()) / 2
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = [(self.column / LETTERS).checked_sub(1), Some(self.column % LETTERS)];
        let letters = String::from_iter(places.iter().flatten().map(|it| char::from(b'A' + it)));
        write!(f, "{letters}{}", u32::from(self.row) + 1)
    }
}

impl FromStr for Hex {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |text: &str| {
            let (letters, digits) = text.split_at(text.find(|it: char| it.is_ascii_digit())?);
            let column = letters.bytes().try_fold(0_u8, |column, letter| {
                let place = letter.is_ascii_uppercase().then(|| letter - b'A' + 1)?;
                column.checked_mul(LETTERS)?.checked_add(place)
            })?;
            let row = digits.parse::<u8>().ok()?.checked_sub(1)?;
            Some(Self { column: column.checked_sub(1)?, row })
        };
        read(&text.trim().to_ascii_uppercase())
            .ok_or_else(|| format!("`{}` is not a hex, such as C4", clipped(text)))
    }
}

impl From<Hex> for String {
    fn from(hex: Hex) -> Self {
        hex.to_string()
    }
}

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl JsonSchema for Hex {
    fn schema_name() -> Cow<'static, str> {
        "Hex".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "description": "A column's letters and a row's number: C4." })
    }
}

#[cfg(test)]
mod tests {
    use super::Hex;

    fn hex(name: &str) -> Hex {
        name.parse().unwrap()
    }

    #[test]
    fn a_hex_is_named_as_a_cell_is() {
        assert_eq!(hex(" c4"), Hex { column: 2, row: 3 });
        assert_eq!(hex("AB40"), Hex { column: 27, row: 39 });
        assert_eq!(["Z1", "AA1"].map(|it| hex(it).to_string()), ["Z1", "AA1"]);
        for wrong in ["", "4", "C", "C0", "4C", "C4x", "ZZZ1", "É4", "C999"] {
            assert!(wrong.parse::<Hex>().is_err(), "{wrong}");
        }
    }

    #[test]
    fn the_rings_round_a_hex_have_six_twelve_and_eighteen() {
        let all = || (0..12).flat_map(|column| (0..12).map(move |row| Hex { column, row }));
        for middle in [hex("E6"), hex("F6")] {
            let ring = |steps| all().filter(move |it| it.distance(middle) == steps);
            assert_eq!([1, 2, 3].map(|steps| ring(steps).count()), [6, 12, 18]);
            assert!(ring(1).all(|it| middle.neighbours().any(|next| next == it)));
        }
    }
}
