//! What the table's forms need to know of a game, beyond its vocabulary.

/// Keys are the game's own, as files spell them.
#[derive(Clone, Copy, Debug)]
pub struct Forms {
    pub left_out: LeftOut,
    /// The keys of an encounter that the builder has a field for, in order.
    pub encounter: &'static [&'static str],
    /// Those of them that the GM can change during a fight.
    pub fight_terms: &'static [&'static str],
    /// What players may set on their own sheets. The rest changes by growth, or by the GM's hand.
    pub players_keys: &'static [&'static str],
    pub lists: &'static [GearForm],
    /// Its rolls in dice notation, each with its meaning, for the dice tray's help.
    pub dice_examples: &'static [(&'static str, &'static str)],
}

/// The keys that each form has no field for.
#[derive(Clone, Copy, Debug)]
pub struct LeftOut {
    pub character: &'static [&'static str],
    pub follower: &'static [&'static str],
    pub creature: &'static [&'static str],
    /// One of an encounter's heroes or foes.
    pub entry: &'static [&'static str],
    /// A fighter in play, whose state takes the place of these.
    pub fight: &'static [&'static str],
    pub gear: &'static [&'static str],
}

/// How one list of gear is offered.
#[derive(Clone, Copy, Debug)]
pub struct GearForm {
    pub list: &'static str,
    pub singular: &'static str,
    /// For someone who is making a character.
    pub hint: &'static str,
    /// A character has just one, under the singular.
    pub single: bool,
    /// It is bought at its `cost`, and not taken freely.
    pub bought: bool,
    /// The first is in hand.
    pub wielded: bool,
    /// A name alone makes one, which is only carried.
    pub plain: bool,
    /// It is picked when a character is made.
    pub in_creation: bool,
    /// Its main keys as a sentence, each in braces. Without one they are plain fields.
    pub sentence: &'static str,
    /// How that sentence says each choice of `effect`.
    pub effects: &'static [(&'static str, &'static str)],
    /// How it ends, for those choices that have more to say.
    pub endings: &'static [(&'static str, &'static str)],
}

impl Forms {
    /// Every key has a field, and any gear can be taken.
    pub const PLAIN: Self = Self {
        left_out: LeftOut {
            character: &[],
            follower: &[],
            creature: &[],
            entry: &[],
            fight: &[],
            gear: &[],
        },
        encounter: &["description", "first", "tactics"],
        fight_terms: &["tactics", "ground"],
        players_keys: &[],
        lists: &[],
        dice_examples: &[],
    };

    pub fn list(&self, list: &'static str) -> GearForm {
        let described =
            self.lists.iter().chain(&GearForm::OF_EVERY_GAME).find(|form| form.list == list);
        described.copied().unwrap_or(GearForm::new(list, list))
    }
}

impl GearForm {
    pub const OF_EVERY_GAME: [Self; 2] = [
        Self { in_creation: false, ..Self::new("traits", "trait") },
        Self { in_creation: false, ..Self::new("conditions", "condition") },
    ];

    pub const ITEMS: Self = Self { plain: true, ..Self::new("items", "item") };

    pub const WEAPONS: Self = Self {
        hint: "The first that you pick is in hand.",
        wielded: true,
        ..Self::new("weapons", "weapon")
    };

    pub const fn new(list: &'static str, singular: &'static str) -> Self {
        let hint = "Take any that your GM allows.";
        let (single, bought, wielded) = (false, false, false);
        Self {
            list,
            singular,
            hint,
            single,
            bought,
            wielded,
            plain: false,
            in_creation: true,
            sentence: "",
            effects: &[],
            endings: &[],
        }
    }
}
