//! A ride at so much an hour, by the real lengths of the roads. It is counted in metres, and can end between two places.

use super::riding::{Ride, Who};
use super::{Couriers, Rider, is_by_the_hour};
use crate::prelude::*;

impl Couriers {
    pub(super) fn pace_in_words(&self, theatre: &Theatre) -> String {
        let [day, night] =
            [self.km_an_hour, self.km_an_hour_by_night].map(|km| theatre.map.in_words(Metres::km(km.into())));
        match self.km_an_hour_by_night {
            _ if !is_by_the_hour(theatre) => String::new(),
            0 => format!("{day} an hour, and rests at night"),
            _ => format!("{day} an hour by day, and {night} an hour at night"),
        }
    }

    /// What the cheapest link between two neighbours costs a rider, and how long it is.
    fn leg(&self, play: &Play, from: PlaceId, to: PlaceId) -> Option<(u32, Metres)> {
        let links = play.map.exits(from).filter(|&(end, _)| end == to);
        links
            .filter_map(|(_, link)| self.cost(play.theatre, link, play.links[link.index()]).zip(play.map.length(link)))
            .min()
    }

    /// The road that he takes now, as the place behind him and the one ahead. There is none if he is lost.
    fn heading(&self, play: &Play, rider: &mut Rider, quarry: Option<&Force>) -> Option<[PlaceId; 2]> {
        let (here, there) = (rider.position(), quarry.and_then(Force::position));
        if let Some(PartWay { toward, gone, .. }) = rider.part_way {
            let ends = [rider.at, toward];
            let is_onward = match there.and_then(|there| there.along(ends[0], ends[1])) {
                Some(his) => his > gone,
                None => {
                    // If his man has gone on along this very road, he need not go back to learn it.
                    let track = quarry
                        .filter(|it| it.at != Some(rider.making_for))
                        .and_then(|it| it.tracks.iter().find(|it| it.0 == rider.making_for));
                    if let Some(&(_, went)) = track.filter(|(left, went)| ends.contains(left) && ends.contains(went)) {
                        rider.making_for = went;
                    }
                    let by = |(end, far): (PlaceId, Metres)| {
                        let way = self.way(
                            play.theatre,
                            |link| play.links[link.index()],
                            &rider.avoiding,
                            [end, rider.making_for],
                        )?;
                        // There is no way round the place that he is making for.
                        let passed =
                            way.iter().map(|&(place, _)| place).chain([end]).filter(|&it| it != rider.making_for);
                        let risks = passed.filter(|place| rider.avoiding.contains(place)).count();
                        Some(((risks, far.0 + way.last().map_or(0, |&(_, cost)| cost)), end))
                    };
                    here.ends().filter_map(by).min()?.1 == toward
                }
            };
            return Some(if is_onward { ends } else { [ends[1], ends[0]] });
        }
        // Anyone here can tell him that they have just left by that road.
        if let Some(way) = quarry.filter(|quarry| quarry.at == Some(rider.at)).and_then(|quarry| quarry.part_way) {
            rider.making_for = rider.at;
            return Some([rider.at, way.toward]);
        }
        Some([rider.at, self.next_place(play, rider, quarry)?])
    }

    pub(super) fn ride_by_the_hour(
        &self,
        play: &mut Play,
        who: &Who,
        side: SideId,
        rider: &mut Rider,
        quarry: Option<ForceId>,
        is_safe: impl Fn(&World, PlaceId) -> bool,
    ) -> (Ride, Vec<PlaceId>) {
        let (mut left, mut passed) = (u64::from(self.points(play.theatre, play.clock.turn)), Vec::new());
        loop {
            let quarry = quarry.map(|force| play.force(force));
            let goal = quarry.map_or(Some(rider.making_for.into()), Force::position);
            if goal == Some(rider.position()) {
                return (Ride::Arrived, passed);
            }
            let road = self.heading(play, rider, quarry);
            let Some(([from, to], (cost, length))) = road.and_then(|[a, b]| road.zip(self.leg(play, a, b))) else {
                return (Ride::Lost, passed);
            };
            let gone = rider.position().along(from, to).unwrap_or_default();
            let met = goal.and_then(|goal| goal.along(from, to)).filter(|&his| his > gone);
            let (cost, whole, to_go) =
                (u64::from(cost), u64::from(length.0), met.unwrap_or(length).0.saturating_sub(gone.0));
            // A river with no crossing slows him all along its link.
            let ridden = (left * whole / cost).min(to_go.into());
            left -= ridden * cost / whole;
            if ridden == u64::from(to_go) && met.is_none() {
                (rider.at, rider.part_way) = (to, None);
                passed.push(to);
                if !is_safe(play, to)
                    && let Some(test) = self.run_the_risk(play, who, side, to)
                {
                    return (Ride::Caught(test), passed);
                }
                continue;
            }
            if ridden > 0 {
                let gone = Metres(gone.0 + ridden as u32);
                let reached = Position::of(from, Some(PartWay { toward: to, gone, left: Metres(length.0 - gone.0) }));
                rider.part_way = reached.seen_from(rider.at);
            }
            return (if met.is_some() && ridden == u64::from(to_go) { Ride::Arrived } else { Ride::OnTheWay }, passed);
        }
    }
}
