use crate::prelude::*;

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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Awards(Vec<(SideId, i64, String)>);

#[typetag::serde(name = "victory.key-town")]
impl Part for Awards {}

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
        let map = play.map;
        let enemy_units = play.forces.iter().filter(|force| force.side != side).flat_map(|force| &force.units);
        let losses: Strength = enemy_units.map(|unit| unit.full - unit.strength).sum();
        let towns: i64 = super::worth_of_towns(play, side);
        let is_running = |&(index, link): &(usize, &Link)| {
            link.carries_trains(play.links[index]) && link.ends.iter().all(|&end| play.holder(end) == Some(side))
        };
        let railroads = map.links.iter().enumerate().filter(is_running).count() as i64;
        let counted = [
            (
                losses.rounded_down() / i64::from(self.losses_per_point.get()),
                term!(the_enemys_losses = "the enemy's losses").into(),
            ),
            (towns, term!(towns = "towns").into()),
            (railroads * i64::from(self.points_per_railroad), term!(railroads = "railroads").into()),
        ];
        counted
            .into_iter()
            .chain(awards.0.iter().filter(|(to, ..)| *to == side).map(|(_, points, why)| (*points, why.clone().into())))
            .collect()
    }

    fn judge(&self, awards: &Awards, play: &mut Play) {
        let theatre = play.theatre;
        let (standing, fallen): (Vec<SideId>, Vec<SideId>) = theatre
            .rivals()
            .partition(|&side| play.holder(theatre.side(side).base).is_none_or(|holder| holder == side));
        if standing.len() > 1 && !play.is_last_turn() {
            return;
        }
        let towns: Vec<PlaceId> = fallen.iter().map(|&side| theatre.side(side).base).collect();
        let points = theatre.side_ids().map(|side| self.points(awards, play, side)).collect();
        super::decide_on_points(
            play,
            RULE,
            points,
            (!towns.is_empty()).then(|| (standing, say!(with_the = "With the fall of {}", towns))),
        );
    }
}

pub static LISTING: Listing = Listing::of::<KeyTown>("victory.key-town").umpire_verbs(&[&AWARD]).cues(&[Cue::TurnEnd]);

impl Mechanic for KeyTown {
    fn teach(&self, theatre: &Theatre, doctrine: &mut Doctrine) {
        doctrine.bases_at_stake = theatre.rivals().collect();
        (doctrine.worth_scores, doctrine.losses_score, doctrine.railways_score) =
            (true, true, self.points_per_railroad > 0);
    }

    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Offers) {
        let sides = theatre.side_ids().filter(|_| world.verdict.is_none()).map(|side| Value::Side(Some(side)));
        offers.add(&AWARD, None, [Choices::Between(-1_000, 1_000), Choices::one_of(sides), Choices::Free]);
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let award = order.side().map(|side| (side, order.number(), order.text().into()));
        play.part::<Awards>().0.extend(award);
        Ok(())
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|awards: &mut Awards, play| {
            if let Moment::TurnEnd = moment {
                self.judge(awards, play);
            }
        });
    }

    fn change_secrets(&self, world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        world.parts.edit::<Awards>().0.push((theatre.seat(seat).side, 5, "a whim".into()));
    }
}
