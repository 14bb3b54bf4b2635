//! A turn's dispatches as news: what belongs together is joined, and the greatest comes first.

mod telling;

use std::cmp::Reverse;

use galloper_view::{Dispatch, Kind, PlaceId, View, Weight};
use telling::force_called;

/// How many stories are told, unless more than that are great or are the reader's own.
const MOST_STORIES: usize = 8;

/// What happened to one force or side, or at one place.
pub struct Story<'a> {
    pub lead: &'a Dispatch,
    pub rank: Rank,
    /// Its first sentence.
    pub opening: String,
    /// What else is worth telling.
    pub sequel: String,
    /// All that it is made from, in the order in which it happened.
    pub dispatches: Vec<&'a Dispatch>,
}

pub struct News<'a> {
    pub stories: Vec<Story<'a>>,
    /// What changed nothing, or little that this reader cares about.
    pub lesser: Vec<&'a Dispatch>,
}

#[derive(Clone, Copy)]
struct Item<'a> {
    when: usize,
    dispatch: &'a Dispatch,
    rank: Rank,
}

/// A story in the making.
struct Thread<'a> {
    /// The greatest first.
    items: Vec<Item<'a>>,
    /// The forces that it follows.
    forces: Vec<&'a String>,
}

fn is_a_side(view: &View, name: &str) -> bool {
    view.theatre.sides.iter().any(|side| *side.name == *name)
}

impl Thread<'_> {
    /// How well something belongs in it, if at all. Of several that are as fit, it goes with the last to come before it.
    fn fit(&self, view: &View, item: &Item) -> Option<impl Ord + use<>> {
        let (Item { dispatch: lead, when, rank }, own) = (self.items[0], item.dispatch);
        let follows_its_force = own.about.first().is_some_and(|name| self.forces.contains(&name));
        let matters = || own.weight >= Weight::Notable || own.about.first().is_none_or(|name| !is_a_side(view, name));
        let is_there = own.place.is_some() && own.place == lead.place && lead.weight >= Weight::Notable && matters();
        let is_more_of_it =
            !own.about.is_empty() && (own.about.first(), &own.clause) == (lead.about.first(), &lead.clause);
        let is_lesser = own.weight < Weight::Decisive && own.weight <= lead.weight && item.rank.is_his <= rank.is_his;
        let is_from_the_field = own.kind == Kind::Result && lead.kind == Kind::Result;
        let fit = (follows_its_force, is_there, when < item.when, Reverse(when.abs_diff(item.when)));
        (is_lesser && is_from_the_field && (follows_its_force || is_there || is_more_of_it)).then_some(fit)
    }
}

impl<'a> News<'a> {
    /// `dispatches` are oldest first. Whatever concerns the reader of `view` comes before what is as great elsewhere.
    pub fn of(view: &View, dispatches: impl IntoIterator<Item = &'a Dispatch>) -> Self {
        let reader = Reader::of(view);
        let (mut lesser, news): (Vec<_>, Vec<_>) = dispatches.into_iter().partition(|it| reader.passes_over(it));
        let items =
            news.into_iter().enumerate().map(|(when, dispatch)| Item { when, dispatch, rank: reader.rank(dispatch) });
        let mut greatest_first = Vec::from_iter(items);
        // Of two that are alike, the later is how things now stand.
        greatest_first.sort_by_key(|item| Reverse((item.rank, item.dispatch.weight, item.when)));
        let mut threads: Vec<Thread> = Vec::new();
        for item in greatest_first {
            let fits = threads.iter().enumerate().filter_map(|(index, thread)| Some((thread.fit(view, &item)?, index)));
            let index = fits.max().map_or(threads.len(), |(_, index)| index);
            threads.extend((index == threads.len()).then(|| Thread { items: Vec::new(), forces: Vec::new() }));
            let Thread { items, forces } = &mut threads[index];
            items.push(item);
            // All that befalls either army is part of their battle.
            let named = item.dispatch.about.iter().take(if item.dispatch.weight == Weight::Decisive { 2 } else { 1 });
            if forces.is_empty() {
                forces.extend(named.filter(|name| force_called(view, name).is_some()));
            }
        }
        threads.sort_by_key(|thread| (Reverse(thread.items[0].rank), thread.items[0].when));
        let mut stories = Vec::new();
        for Thread { mut items, .. } in threads {
            let Item { dispatch: lead, rank, .. } = items[0];
            items.sort_by_key(|item| item.when);
            let dispatches = Vec::from_iter(items.iter().map(|item| item.dispatch));
            if stories.len() < MOST_STORIES || rank.is_his || lead.weight >= Weight::Great || lead.kind != Kind::Result
            {
                let (opening, sequel) = telling::tell(view, lead, &dispatches);
                stories.push(Story { lead, rank, opening, sequel, dispatches });
            } else {
                lesser.extend(dispatches);
            }
        }
        Self { stories, lesser }
    }

    /// Where battles were fought, each place once.
    pub fn battlefields(&self, view: &View) -> Vec<PlaceId> {
        let battles = self.stories.iter().map(|story| story.lead).filter(|lead| lead.weight == Weight::Decisive);
        let places = battles.filter_map(|lead| view.theatre.find_place(lead.place.as_ref()?).ok());
        std::collections::BTreeSet::from_iter(places).into_iter().collect()
    }

    pub fn headline(&self) -> Option<&str> {
        self.stories.first().map(|story| story.opening.trim_end_matches('.'))
    }
}

impl Story<'_> {
    pub fn paragraph(&self) -> String {
        format!("{} {}", self.opening, self.sequel).trim_end().into()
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
    side: Option<&'a str>,
    names: Vec<&'a str>,
    places: Vec<&'a str>,
}

impl<'a> Reader<'a> {
    fn of(view: &View<'a>) -> Self {
        let side = view.side().map(|side| view.theatre.side(side));
        let forces = view.knowledge.forces.iter().filter(|force| Some(force.side) == view.side());
        let places = view.held_places().chain(side.into_iter().flat_map(|side| side.home.iter().copied()));
        Self {
            side: side.map(|side| &*side.name),
            names: side.map(|side| &*side.name).into_iter().chain(forces.map(|force| &*force.name)).collect(),
            places: places.map(|place| view.theatre.place_name(place)).collect(),
        }
    }

    /// What is rumoured of his own side is no news to him.
    fn passes_over(&self, dispatch: &Dispatch) -> bool {
        let is_of_his_side = self.side.is_some() && dispatch.about.first().map(String::as_str) == self.side;
        dispatch.weight == Weight::Routine || (dispatch.weight == Weight::Hearsay && is_of_his_side)
    }

    fn rank(&self, dispatch: &Dispatch) -> Rank {
        let is_his = dispatch.about.iter().any(|name| self.names.contains(&name.as_str()))
            || (dispatch.weight >= Weight::Notable && self.places.iter().any(|place| dispatch.text.contains(place)));
        Rank { worth: dispatch.weight as u8 + 2 * u8::from(is_his), is_his }
    }
}
