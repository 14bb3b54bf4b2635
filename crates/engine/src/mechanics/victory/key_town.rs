//! Taking the enemy's town wins at once. Otherwise points decide after the last turn, the umpire's own among them.

use galloper_view::{Line, Link, LinkState, Standing, Verdict};

use crate::mechanics::prelude::*;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeyTown {
    /// A point for every so many that the enemy has lost.
    losses_per_point: std::num::NonZeroU32,
    /// For each link of whole railroad with both ends in the side's hands.
    points_per_railroad: u16,
}

/// The umpire's points and his reasons, which nobody is told of until the end.
type Awards = Vec<(SideId, i64, String)>;

const RULE: &str = "victory.key-town";

const AWARD: Verb = Verb {
    key: "award",
    label: "Award victory points",
    phrases: &["award # points to #"],
    slots: &[Slot::new("Points", SlotKind::Number), Slot::new("To", SlotKind::Side), Slot::new("For", SlotKind::Text)],
    effect: Effect::AtOnce,
    when: "while the campaign lasts",
    help: "For playing in character, respecting the fog, or anything you like. They are made known at the end.",
};

impl KeyTown {
    fn points(&self, awards: &Awards, play: &Play, side: SideId) -> Vec<(i64, String)> {
        let (world, map) = (&*play.world, &play.theatre.map);
        let enemy_units = world.forces.iter().filter(|force| force.side != side).flat_map(|force| &force.units);
        let losses: Strength = enemy_units.map(|unit| unit.full - unit.strength).sum();
        let towns: i64 = world.places_of(side).map(|place| i64::from(map.place(place).worth)).sum();
        let is_running = |(link, state): &(&Link, &LinkState)| {
            link.carries_trains(**state) && link.ends.iter().all(|&end| world.holder(end) == Some(side))
        };
        let railroads = map.links.iter().zip(&world.links).filter(is_running).count() as i64;
        let counted = [
            (losses.rounded_down() / i64::from(self.losses_per_point.get()), "the enemy's losses".into()),
            (towns, "towns".into()),
            (railroads * i64::from(self.points_per_railroad), "railroads".into()),
        ];
        counted
            .into_iter()
            .chain(awards.iter().filter(|(to, ..)| *to == side).map(|(_, points, why)| (*points, why.clone())))
            .collect()
    }

    fn judge(&self, awards: &Awards, play: &mut Play) {
        let (theatre, world) = (play.theatre, &*play.world);
        let (standing, fallen): (Vec<SideId>, Vec<SideId>) = theatre
            .side_ids()
            .partition(|&side| world.holder(theatre.side(side).base).is_none_or(|holder| holder == side));
        if standing.len() > 1 && !play.is_last_turn() {
            return;
        }
        let (mut standings, mut details): (Vec<Standing>, Vec<Line>) = Default::default();
        for side in theatre.side_ids() {
            let points = self.points(awards, play, side);
            let score = points.iter().map(|(points, _)| points).sum();
            details.push(say!(
                "{} has {} points: {}",
                side,
                score,
                prose::and(points.iter().map(|(points, why)| format!("{points} for {why}")))
            ));
            standings.push(Standing { side, score, strength: world.strength_of(side) });
        }
        standings.sort_by_key(|it| std::cmp::Reverse((standing.contains(&it.side), it.score)));
        let level = standings.iter().filter(|it| standing.contains(&it.side) && it.score == standings[0].score);
        let winners: Vec<SideId> = level.map(|it| it.side).collect();
        let towns: Vec<PlaceId> = fallen.iter().map(|&side| theatre.side(side).base).collect();
        let line = match (&winners[..], towns.is_empty()) {
            (&[winner], false) => say!("With the fall of {}, the campaign is won by {}", towns, winner),
            (&[winner], true) => say!("The campaign is won on points by {}", winner),
            ([], _) => say!("{} fall together, and the campaign is drawn", towns),
            _ => say!("The sides are level on points, and the campaign is drawn"),
        };
        play.hold(Event::new(RULE, line, Audience::Public).with_details(details));
        play.world.verdict =
            Some(Verdict { winners: if winners.len() == 1 { winners } else { Vec::new() }, standings });
    }
}

impl Mechanic for KeyTown {
    type State = Awards;
    const UMPIRE_VERBS: &[&Verb] = &[&AWARD];

    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Vec<Offer>) {
        let sides = theatre.side_ids().filter(|_| world.verdict.is_none()).map(|side| Value::Side(Some(side)));
        offers.push(Offer::new(
            &AWARD,
            None,
            vec![Choices::Between(-1_000, 1_000), Choices::one_of(sides), Choices::Free],
        ));
    }

    fn obey_umpire(&self, awards: &mut Awards, _: &mut Play, order: &Order) -> Result<(), Refusal> {
        awards
            .extend(order.values[1].side().map(|side| (side, order.values[0].number(), order.values[2].text().into())));
        Ok(())
    }

    fn on(&self, awards: &mut Awards, play: &mut Play, moment: &Moment) {
        if let Moment::TurnEnd = moment {
            self.judge(awards, play);
        }
    }

    fn change_secrets(&self, awards: &mut Awards, _: &mut World, theatre: &Theatre, seat: SeatId) {
        awards.push((theatre.seat(seat).side, 5, "a whim".into()));
    }
}
