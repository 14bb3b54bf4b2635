//! A turn's dispatches as news: what belongs together is joined, and the greatest comes first.

use std::cmp::Reverse;

use galloper_view::{Dispatch, View, Weight};

/// What happened to one force or side.
pub struct Story<'a> {
    pub lead: &'a Dispatch,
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
        let mut greatest_first = Vec::from_iter(news.into_iter().enumerate());
        greatest_first.sort_by_key(|(_, dispatch)| Reverse(dispatch.weight));
        let mut groups: Vec<Vec<(usize, &Dispatch)>> = Vec::new();
        for (when, dispatch) in greatest_first {
            match groups.iter_mut().find(|group| goes_with(view, dispatch, group[0].1)) {
                Some(group) => group.push((when, dispatch)),
                None => groups.push(vec![(when, dispatch)]),
            }
        }
        let story = |mut group: Vec<(usize, &'a Dispatch)>| {
            group[1..].sort_by_key(|&(when, _)| when);
            Story { lead: group[0].1, rest: group[1..].iter().map(|&(_, dispatch)| dispatch).collect() }
        };
        let mut stories = Vec::from_iter(groups.into_iter().map(story));
        stories.sort_by_cached_key(|story| Reverse(rank(view, story.lead)));
        Self { stories, routine }
    }

    pub fn headline(&self) -> Option<&'a str> {
        self.stories.first().map(|story| story.lead.story())
    }
}

/// Whether a dispatch is part of the story that a greater one leads.
fn goes_with(view: &View, dispatch: &Dispatch, lead: &Dispatch) -> bool {
    let Some(name) = dispatch.about.first() else { return false };
    let is_a_side = view.theatre.sides.iter().any(|side| *side.name == **name);
    match (dispatch.weight, lead.weight) {
        (Weight::Decisive, _) => false,
        // All that befalls either army is part of their battle.
        (_, Weight::Decisive) if !is_a_side => lead.about.contains(name),
        _ if lead.about.first() != Some(name) => false,
        (weight, _) => dispatch.clause == lead.clause || (weight < Weight::Great && !is_a_side),
    }
}

/// The greater comes first.
pub fn rank(view: &View, dispatch: &Dispatch) -> (u8, bool) {
    let side = view.side().map(|side| &view.theatre.side(side).name);
    // A force that is lost was his too.
    let forces = view.knowledge.forces.iter().filter(|force| Some(force.side) == view.side()).map(|force| &force.name);
    let is_his = side.into_iter().chain(forces).any(|own| dispatch.about.iter().any(|name| **own == **name));
    (dispatch.weight as u8 + u8::from(is_his), is_his)
}

impl Story<'_> {
    pub fn paragraph(&self) -> String {
        [self.lead].iter().chain(&self.rest).map(|it| it.story()).collect::<Vec<_>>().join(" ")
    }
}
