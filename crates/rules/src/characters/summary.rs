//! A character or a creature in one line, for lists.

use super::Character;
use crate::acid_age::Stat;
use crate::pwc::Virtue;
use crate::words::counted;

impl Character {
    /// Its numbers, then the names of its gear.
    pub fn summary(&self) -> String {
        let (numbers, gear): (Vec<_>, Vec<_>) = match self {
            Self::Pwc(entry) => {
                let sheet = &entry.sheet;
                let dice = Virtue::ALL.map(|virtue| format!("{virtue} {}", sheet.die(virtue)));
                let rest = [
                    counted(sheet.full_hearts(), "heart"),
                    format!("Speed {}", sheet.full_speed()),
                ];
                let gear = (sheet.weapons.iter().map(|weapon| &weapon.label))
                    .chain(sheet.items.iter().map(|item| &item.label))
                    .chain(sheet.spells.iter().map(|spell| &spell.label));
                (dice.into_iter().chain(rest).collect(), gear.collect())
            }
            Self::AcidAge(entry) => {
                let block = &entry.sheet.block;
                let filled = Stat::ALL.into_iter().filter(|&stat| block.dots(stat) > 0);
                let dots = filled.map(|stat| format!("{stat} {}", block.dots(stat)));
                let rest = [
                    format!("Health {}", block.full_health()),
                    format!("Defense {}", block.base_defense()),
                    format!("Speed {}", block.full_speed()),
                ];
                let gear = (block.weapons.iter().flatten().map(|weapon| &weapon.label))
                    .chain(entry.sheet.powers.iter().map(|power| &power.label));
                (dots.chain(rest).collect(), gear.collect())
            }
        };
        let gear: Vec<_> = gear.into_iter().map(|label| label.name.as_str()).collect();
        match gear[..] {
            [] => numbers.join(", "),
            _ => format!("{}; {}", numbers.join(", "), gear.join(", ")),
        }
    }
}
