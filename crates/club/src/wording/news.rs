//! A turn's dispatches as news: what belongs together is joined, and the greatest comes first.

use std::cmp::Reverse;

use galloper_view::{Dispatch, View, Weight};

/// What happened to one force or side.
pub struct Story<'a> {
    pub lead: &'a Dispatch,
    pub rank: Rank,
    /// In the order in which it happened.
    pub rest: Vec<&'a Dispatch>,
}

pub struct News<'a> {
    pub stories: Vec<Story<'a>>,
    /// What changed nothing.
    pub routine: Vec<&'a Dispatch>,
}

impl<'a> News<'a> {
    /// `dispatches` are oldest first. Whatever concerns the reader of `view` comes before what is as great elsewhere.
    pub fn of(view: &View, dispatches: impl IntoIterator<Item = &'a Dispatch>) -> Self {
        let (routine, news): (Vec<_>, Vec<_>) = dispatches.into_iter().partition(|it| it.weight == Weight::Routine);
        let reader = Reader::of(view);
        let mut greatest_first =
            Vec::from_iter(news.into_iter().enumerate().map(|(when, it)| (when, it, reader.rank(it))));
        // Of two that are alike, the later is how things now stand.
        greatest_first.sort_by_key(|&(when, dispatch, rank)| Reverse((rank, dispatch.weight, when)));
        let mut groups: Vec<Vec<(usize, &Dispatch, Rank)>> = Vec::new();
        for item in greatest_first {
            match groups
                .iter_mut()
                .find(|group| goes_with(view, item.1, group[0].1) && item.2.is_his <= group[0].2.is_his)
            {
                Some(group) => group.push(item),
                None => groups.push(vec![item]),
            }
        }
        groups.sort_by_key(|group| (Reverse(group[0].2), group[0].0));
        let story = |mut group: Vec<(usize, &'a Dispatch, Rank)>| {
            group[1..].sort_by_key(|&(when, ..)| when);
            Story { lead: group[0].1, rank: group[0].2, rest: group[1..].iter().map(|item| item.1).collect() }
        };
        Self { stories: groups.into_iter().map(story).collect(), routine }
    }

    pub fn headline(&self) -> Option<&'a str> {
        self.stories.first().map(|story| story.lead.story())
    }
}

/// How much something means to one reader.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    worth: u8,
    is_his: bool,
}

/// What a reader cares about: his side and its forces, and the places that are or were its own.
struct Reader<'a> {
    names: Vec<&'a str>,
    places: Vec<&'a str>,
}

impl<'a> Reader<'a> {
    fn of(view: &View<'a>) -> Self {
        let side = view.side().map(|side| view.theatre.side(side));
        let forces = view.knowledge.forces.iter().filter(|force| Some(force.side) == view.side());
        let places = view.held_places().chain(side.into_iter().flat_map(|side| side.home.iter().copied()));
        Self {
            names: side.map(|side| &*side.name).into_iter().chain(forces.map(|force| &*force.name)).collect(),
            places: places.map(|place| view.theatre.place_name(place)).collect(),
        }
    }

    fn rank(&self, dispatch: &Dispatch) -> Rank {
        let is_his = dispatch.about.iter().any(|name| self.names.contains(&name.as_str()))
            || (dispatch.weight >= Weight::Notable && self.places.iter().any(|place| dispatch.text.contains(place)));
        Rank { worth: dispatch.weight as u8 + 2 * u8::from(is_his), is_his }
    }
}

/// Whether a dispatch is part of the story that a greater one leads.
fn goes_with(view: &View, dispatch: &Dispatch, lead: &Dispatch) -> bool {
    let Some(name) = dispatch.about.first() else { return false };
    let is_a_side = view.theatre.sides.iter().any(|side| *side.name == **name);
    match (dispatch.weight, lead.weight) {
        (Weight::Decisive, _) => false,
        (weight, leads) if weight > leads => false,
        // All that befalls either army is part of their battle.
        (_, Weight::Decisive) if !is_a_side => lead.about.contains(name),
        _ if lead.about.first() != Some(name) => false,
        (weight, _) => dispatch.clause == lead.clause || (weight < Weight::Great && !is_a_side),
    }
}

impl Story<'_> {
    pub fn paragraph(&self) -> String {
        [self.lead].iter().chain(&self.rest).map(|it| it.story()).collect::<Vec<_>>().join(" ")
    }
}
