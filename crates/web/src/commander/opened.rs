//! Which sheet lies over the map. It is in the address, so that every one can be reached without scripts.

use galloper_view::{Handle, PlaceId, View};

use crate::{Visit, with_query};

#[derive(Clone, Debug, PartialEq)]
pub enum Opened {
    /// Whichever the state of the game calls for.
    Usual,
    Map,
    News,
    Forces,
    Orders,
    Letters,
    Battle,
    Games,
    Table,
    More,
    Conversation(Correspondent),
    Force(Handle),
    /// What a force could be ordered to do about a place.
    Proposal(Handle, PlaceId),
    Place(PlaceId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Correspondent {
    Named(String),
    Umpire,
    Everyone,
    /// Whoever's letters have come into his hands.
    Others,
}

const PLAIN: [(&str, Opened); 12] = [
    ("map", Opened::Map),
    ("news", Opened::News),
    ("forces", Opened::Forces),
    ("orders", Opened::Orders),
    ("letters", Opened::Letters),
    ("battle", Opened::Battle),
    ("games", Opened::Games),
    ("table", Opened::Table),
    ("more", Opened::More),
    ("umpire", Opened::Conversation(Correspondent::Umpire)),
    ("proclamations", Opened::Conversation(Correspondent::Everyone)),
    ("other-letters", Opened::Conversation(Correspondent::Others)),
];

impl Opened {
    /// An address that names a force which is no more opens the usual.
    pub fn of(view: &View, visit: &Visit) -> Self {
        let (key, place) = (visit.field("open"), |name| view.theatre.find_place(name).ok());
        let found = match key.split_once('/') {
            Some(("with", name)) => Some(Self::Conversation(Correspondent::Named(name.into()))),
            Some(("place", name)) => place(name).map(Self::Place),
            Some(("force", name)) => {
                let force = view.commanded().chain(view.forces()).find(|(_, force)| *force.name == *name);
                let to = visit.filled("to").and_then(place);
                force.map(|(force, _)| to.map_or(Self::Force(force), |to| Self::Proposal(force, to)))
            }
            _ => PLAIN.into_iter().find(|(own, _)| *own == key).map(|(_, opened)| opened),
        };
        found.unwrap_or(Self::Usual)
    }

    pub fn force(&self) -> Option<Handle> {
        if let Self::Force(force) | Self::Proposal(force, _) = *self { Some(force) } else { None }
    }

    pub fn key(&self, view: &View) -> String {
        match self {
            Self::Conversation(Correspondent::Named(name)) => format!("with/{name}"),
            Self::Force(force) | Self::Proposal(force, _) => format!("force/{}", view.force(*force).name),
            Self::Place(place) => format!("place/{}", view.theatre.place_name(*place)),
            plain => PLAIN.iter().find(|(_, own)| own == plain).map_or("", |(key, _)| key).into(),
        }
    }

    pub fn link(&self, view: &View) -> String {
        let link = with_query("", &[("open", &self.key(view))]);
        match self {
            Self::Proposal(_, to) => with_query(&link, &[("to", view.theatre.place_name(*to))]),
            _ => link,
        }
    }
}
