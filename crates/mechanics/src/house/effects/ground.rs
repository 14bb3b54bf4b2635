//! The effects that change a place or a link. Where not all is in plain sight, others learn of it when they see it.

use super::running::Running;
use crate::house::language::{Action, Effect, Key, When};
use crate::prelude::*;

impl Running<'_, '_> {
    pub(super) fn change_ground(&mut self, effect: &Effect) -> Option<()> {
        let (place, was_held_by) = (self.it().place?, self.play.holder(self.it().place?));
        let (line, link) = match effect.action {
            Action::Give => (self.give(effect, place)?, None),
            Action::Works => {
                let level = self.amount(effect).clamp(0, 3) as u8;
                self.play.set_works(place, level);
                (say!(works_are_now = "the works at {} are now {}", place, level), None)
            }
            Action::Link => self.change_link(effect, place).map(|(line, link)| (line, Some(link)))?,
            _ => return self.change_terrain(effect, place),
        };
        let holders = [was_held_by, self.play.holder(place)].into_iter().flatten();
        let onlookers =
            holders.fold(self.play.witnesses(&[]), |all, side| self.both(all, self.play.onlookers(side, place)));
        let is_by_a_player = self.rule.when == When::Ordered || self.rule.is_a_choice();
        let audience = if is_by_a_player { self.both(onlookers, self.own_side()) } else { onlookers };
        // They learn of the change, and nothing else of what is there.
        for seat in self.play.seats_in(audience) {
            let (view, truth) = (self.play.view(seat), self.play.places[place.index()]);
            let news = match link {
                Some(link) => News::Link(link, LinkState { seen: self.play.now(), ..self.play.links[link.index()] }),
                None if effect.action == Action::Give => {
                    News::Place(place, PlaceState { holder: truth.holder, ..view.place(place) })
                }
                None => News::Place(place, PlaceState { works: truth.works, ..view.place(place) }),
            };
            self.play.inform(seat.into(), &news);
        }
        self.alert(line, audience);
        Some(())
    }

    fn give(&mut self, effect: &Effect, place: PlaceId) -> Option<Line> {
        let to = if effect.get(Key::To).is_some() {
            self.thing(effect, Key::To).and_then(|it| it.side)
        } else {
            self.reckoner().us
        };
        (to != self.play.holder(place)).then_some(())?;
        self.play.hand_over(place, to);
        Some(say!(Great: passes_to = "{} passes to {}", place, to.map_or(term!(nobody = "nobody").into(), Arg::Side)))
    }

    fn change_link(&mut self, effect: &Effect, from: PlaceId) -> Option<(Line, LinkId)> {
        let to = self.thing(effect, Key::To)?.place?;
        let can_be_cut = |link: &Link| link.crossing.is_some() || link.kind == LinkKind::Rail;
        let id = self.play.map.road(from, to).filter(|&link| can_be_cut(self.play.map.link(link)))?;
        let (link, state) = (&mut self.play.affairs().links[id.index()], effect.word(Key::State));
        let is_bridged = state == "bridged";
        link.pontoons = if is_bridged { Pontoons::Laid } else { Pontoons::None };
        if !is_bridged {
            (link.crossing_down, link.rails_up) = (state == "destroyed", state == "destroyed");
        }
        Some((say!(Notable: link_is_now = "the link from {} to {} is now {}", from, to, state.to_owned()), id))
    }

    /// All share one map, so all are told.
    fn change_terrain(&mut self, effect: &Effect, place: PlaceId) -> Option<()> {
        let (grid, word) = (self.play.map.grid.as_ref()?, effect.word(Key::Terrain));
        let (_, terrain, own) =
            grid.open_terrains().find(|it| it.0 == word).filter(|_| !grid.square(place).terrain.is_closed())?;
        (grid.terrain_name(place) != word).then_some(())?;
        self.play.part::<Redrawn>().0.push((place, Square { terrain, own, ..grid.square(place) }));
        self.report(say!(Notable: ground_becomes = "{} becomes {}", place, word.to_owned()), Audience::Public);
        Some(())
    }
}
