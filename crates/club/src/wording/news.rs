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
        let mut stories: Vec<Story> = Vec::new();
        for dispatch in news {
            // Two great things are two stories, though they befall one force.
            let belongs = |story: &&mut Story| {
                dispatch.about.first().is_some_and(|name| story.lead.about.first() == Some(name))
                    && dispatch.weight.min(story.lead.weight) < Weight::Great
            };
            match stories.iter_mut().rfind(belongs) {
                Some(story) => {
                    story.rest.push(dispatch);
                    story.lead = if dispatch.weight > story.lead.weight { dispatch } else { story.lead };
                }
                None => stories.push(Story { lead: dispatch, rest: vec![dispatch] }),
            }
        }
        stories.iter_mut().for_each(|story| story.rest.retain(|other| !std::ptr::eq(*other, story.lead)));
        stories.sort_by_cached_key(|story| Reverse(rank(view, story.lead)));
        Self { stories, routine }
    }

    pub fn headline(&self) -> Option<&'a str> {
        self.stories.first().map(|story| story.lead.story())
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
