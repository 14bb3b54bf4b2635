use crate::prelude::*;

/// Holding the enemy's base for long enough wins. If nobody has by the last turn, either the defender wins or points decide.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KeyPlace {
    /// How long the enemy's base must be held to win.
    #[schemars(title = "Held for", transform = counts("turns"))]
    held_for: std::num::NonZeroU8,
    /// Only a force with an unbroken supply line counts.
    #[schemars(title = "Only with a supply line")]
    with_a_line: bool,
    /// Only the last side has a base to lose, and it wins by keeping it.
    #[schemars(title = "The last side defends")]
    last_side_defends: bool,
    /// A side scores one for every so many that it holds. If it is empty, they do not count.
    #[schemars(title = "Prisoners for a point", transform = strength())]
    prisoners_a_point: Option<std::num::NonZeroU16>,
}

/// For each side, who is holding its base and for how many turns he has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Occupations(Vec<Option<(SideId, u8)>>);

#[typetag::serde(name = "victory.key-place")]
impl Part for Occupations {}

const RULE: &str = "victory.key-place";

impl KeyPlace {
    fn occupier(&self, play: &Play, side: SideId) -> Option<SideId> {
        let has_line = |force: &Force| {
            !self.with_a_line || !play.rules.provides(provision::LINES) || force.lines.iter().any(SupplyLine::is_whole)
        };
        let can_lose = !play.theatre.side(side).is_neutral
            && (!self.last_side_defends || play.theatre.rivals().next_back() == Some(side));
        let mut holders = play.enemies_at(play.theatre.side(side).base, side).map(|(_, force)| force);
        holders
            .find(|force| can_lose && has_line(force) && !play.theatre.is_remnant(&force.units))
            .map(|force| force.side)
    }

    fn points(&self, play: &Play, side: SideId) -> super::Points {
        if self.last_side_defends {
            return Vec::new();
        }
        let held = play.roster().filter(|(_, force)| force.side == side && force.kind.captives().is_some());
        let prisoners: Strength =
            held.flat_map(|(_, force)| play.theatre.counted(&force.units)).map(|unit| unit.strength).sum();
        let for_prisoners = self
            .prisoners_a_point
            .map(|each| (prisoners.rounded_down() / i64::from(each.get()), term!(prisoners = "prisoners").into()));
        [(super::worth_of_towns(play, side), term!(towns = "towns").into())].into_iter().chain(for_prisoners).collect()
    }
}

pub static LISTING: Listing = Listing::of::<KeyPlace>("victory.key-place").cues(&[Cue::TurnEnd]);

impl Mechanic for KeyPlace {
    fn teach(&self, theatre: &Theatre, doctrine: &mut Doctrine) {
        doctrine.bases_at_stake =
            theatre.rivals().rev().take(if self.last_side_defends { 1 } else { usize::MAX }).collect();
        (doctrine.worth_scores, doctrine.losses_score) = (!self.last_side_defends, self.prisoners_a_point.is_some());
    }

    fn suppose(&self, play: &mut Play, _: &View) {
        let held = play.theatre.side_ids().map(|side| self.occupier(play, side).map(|by| (by, 1))).collect();
        play.part::<Occupations>().0 = held;
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|occupations: &mut Occupations, play| {
            let (Moment::TurnEnd, theatre) = (moment, play.theatre) else { return };
            occupations.0.resize(theatre.sides.len(), None);
            for (side, occupation) in theatre.side_ids().zip(occupations.0.iter_mut()) {
                if play.is_contested(theatre.side(side).base) {
                    continue;
                }
                *occupation = self.occupier(play, side).map(|by| {
                    (
                        by,
                        occupation
                            .filter(|&(earlier, _)| earlier == by)
                            .map_or(1, |(_, turns)| turns.saturating_add(1)),
                    )
                });
                if let Some((by, turns)) = occupation.filter(|&(_, turns)| turns < self.held_for.get()) {
                    let line = say!(
                        Notable: held_win = "{} has held {} for {} of the {} that win",
                        by,
                        theatre.side(side).base,
                        i64::from(turns),
                        count!(self.held_for.get(), count_of_moves = "move|moves")
                    );
                    play.rouse(Event::new(RULE, line, Audience::Public));
                }
            }
            let (fallen, standing): (Vec<SideId>, Vec<SideId>) = theatre
                .rivals()
                .partition(|side| occupations.0[side.index()].is_some_and(|(_, turns)| turns >= self.held_for.get()));
            let defender = theatre.rivals().next_back().unwrap_or_default();
            let ending = match fallen.iter().map(|&side| theatre.side(side).base).collect::<Vec<_>>() {
                bases if !bases.is_empty() => Some((standing, say!(with_the = "With the fall of {}", bases))),
                _ if !play.is_last_turn() => return,
                _ => self.last_side_defends.then(|| {
                    (vec![defender], say!(still_standing = "With {} still standing", theatre.side(defender).base))
                }),
            };
            let points = theatre.side_ids().map(|side| self.points(play, side)).collect();
            super::decide_on_points(play, RULE, points, ending);
        });
    }
}
