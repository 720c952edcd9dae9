//! What an encounter's listed fighters are called, and whom a `commander` means.

use std::collections::HashMap;

use fracas_engine::Side;
use fracas_engine::spelling::slug;

/// One of `[[heroes]]` or `[[foes]]`, before its fighters are told apart.
pub(super) struct Group {
    pub(super) side: Side,
    pub(super) name: String,
    pub(super) count: usize,
    /// A name that was given to just one fighter is left alone.
    pub(super) may_be_numbered: bool,
    pub(super) is_mob: bool,
    pub(super) is_hidden: bool,
}

/// For each side, its groups with the names of their fighters.
pub(crate) struct Names([Vec<(Group, Vec<String>)>; 2]);

impl Names {
    /// Namesakes are numbered in listed order, through both sides. The hidden come last, and put no
    /// number on one who is seen, since that would give them away.
    pub(super) fn new(groups: Vec<Group>) -> Self {
        let mut namesakes = HashMap::<_, Namesakes>::new();
        for group in groups.iter().filter(|group| group.may_be_numbered) {
            let namesakes = namesakes.entry(group.name.clone()).or_default();
            namesakes.listed[usize::from(group.is_hidden)] += group.count;
        }
        let mut sides = [Vec::new(), Vec::new()];
        for group in groups {
            let name = |_| {
                let namesakes = namesakes.get_mut(&group.name).filter(|_| group.may_be_numbered);
                match namesakes.and_then(|it| it.next_number(group.is_hidden)) {
                    Some(number) => format!("{} {number}", group.name),
                    None => group.name.clone(),
                }
            };
            let names = (0..group.count).map(name).collect();
            sides[group.side as usize].push((group, names));
        }
        Self(sides)
    }

    /// The fighters of the group at `index` in a side's list.
    pub(crate) fn of(&self, side: Side, index: usize) -> &[String] {
        &self.0[side as usize][index].1
    }

    /// The index of a commander's group, and which of that group it is. A name that several share,
    /// and so have a number after, means the first of them.
    pub(crate) fn commander(&self, side: Side, name: &str) -> Option<(usize, usize)> {
        let id = slug(name);
        let groups = self.0[side as usize].iter().enumerate();
        let mut leaders = groups.filter(|(_, (group, _))| !group.is_mob);
        let exactly = leaders.clone().find_map(|(index, (_, names))| {
            Some((index, names.iter().position(|name| slug(name) == id)?))
        });
        exactly.or_else(|| Some((leaders.find(|(_, (group, _))| slug(&group.name) == id)?.0, 0)))
    }
}

/// How many fighters share a name: those who are seen, and those who are hidden.
#[derive(Default)]
struct Namesakes {
    listed: [usize; 2],
    named: [usize; 2],
}

impl Namesakes {
    fn next_number(&mut self, is_hidden: bool) -> Option<usize> {
        let [seen, hidden] = self.listed;
        let (before, all) = if is_hidden { (seen, seen + hidden) } else { (0, seen) };
        let named = &mut self.named[usize::from(is_hidden)];
        *named += 1;
        (all > 1).then_some(before + *named)
    }
}
