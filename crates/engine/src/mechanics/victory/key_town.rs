use galloper_view::Link;

use crate::mechanics::prelude::*;

/// Taking the enemy's town wins at once. Otherwise points decide after the last turn, the umpire's own among them.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KeyTown {
    /// A side scores one for every so many that the enemy has lost.
    #[schemars(title = "Losses for a point", transform = strength())]
    losses_per_point: std::num::NonZeroU32,
    /// For each link of whole railroad with both ends in the side's hands.
    #[schemars(title = "Worth of a railroad", transform = counts("points"))]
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
    effect: Effect::Immediate,
    when: "while the campaign lasts",
    help: "For playing in character, respecting the fog, or anything you like. They are made known at the end.",
};

impl KeyTown {
    fn points(&self, awards: &Awards, play: &Play, side: SideId) -> super::Points {
        let (world, map) = (&*play.world, &play.theatre.map);
        let enemy_units = world.forces.iter().filter(|force| force.side != side).flat_map(|force| &force.units);
        let losses: Strength = enemy_units.map(|unit| unit.full - unit.strength).sum();
        let towns: i64 = super::worth_of_towns(play, side);
        let is_running = |&(index, link): &(usize, &Link)| {
            link.carries_trains(world.links[index]) && link.ends.iter().all(|&end| world.holder(end) == Some(side))
        };
        let railroads = map.links.iter().enumerate().filter(is_running).count() as i64;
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
            .rivals()
            .partition(|&side| world.holder(theatre.side(side).base).is_none_or(|holder| holder == side));
        if standing.len() > 1 && !play.is_last_turn() {
            return;
        }
        let towns: Vec<PlaceId> = fallen.iter().map(|&side| theatre.side(side).base).collect();
        let points = theatre.side_ids().map(|side| self.points(awards, play, side)).collect();
        super::decide_on_points(
            play,
            RULE,
            points,
            (!towns.is_empty()).then(|| (standing, say!("With the fall of {}", towns))),
        );
    }
}

impl Mechanic for KeyTown {
    type State = Awards;
    const UMPIRE_VERBS: &[&Verb] = &[&AWARD];
    const CUES: &[Cue] = &[Cue::TurnEnd];

    fn teach(&self, theatre: &Theatre, doctrine: &mut Doctrine) {
        doctrine.bases_at_stake = theatre.rivals().collect();
        (doctrine.worth_scores, doctrine.losses_score, doctrine.railways_score) =
            (true, true, self.points_per_railroad > 0);
    }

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

    fn change_secrets(&self, awards: &mut Awards, _: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        awards.push((theatre.seat(seat).side, 5, "a whim".into()));
    }
}
