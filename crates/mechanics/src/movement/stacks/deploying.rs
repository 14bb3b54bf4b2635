//! The side that holds the field sets its stands out before the first turn.

use super::{DEPLOYING, Stacks, Unanswered};
use crate::common::stands::*;
use crate::prelude::*;

impl Stacks {
    /// Breaks the scenario's armies up into stacks where they stand, and gives each side its generals.
    fn make_stacks(&self, play: &mut Play) {
        for army in play.forces_where(|force| force.kind != ForceKind::Stack) {
            let Force { side, at, units, .. } = play.force(army).clone();
            units.iter().for_each(|unit| play.shift(side, &unit.name, at, &[]));
        }
        for (side, general) in play.theatre.side_ids().zip(play.theatre.tagged(&self.general_tag).into_iter().cycle()) {
            let stack = play.stack(side, Some(play.theatre.side(side).base));
            play.add_roster(stack, &[(general, self.generals.into())], "start");
        }
    }

    /// Takes whatever is over the limit at a place to the nearest with room, weakest first, fortresses before open ground.
    fn spread_out(&self, play: &mut Play, side: SideId) {
        let (theatre, most) = (play.theatre, usize::from(self.most_at_a_junction.get()));
        for from in theatre.map.named().filter(|&place| theatre.is_on_the_field(place)) {
            let mut stands: Vec<_> = play.stands(side, from).collect();
            stands.sort_by_key(|unit| std::cmp::Reverse(theatre.unit_type(unit.kind).value));
            let over: Vec<Name> = stands.into_iter().skip(most).map(|unit| unit.name.clone()).collect();
            let distances = if over.is_empty() { continue } else { theatre.map.distances(from, |_| true) };
            for name in over {
                let open = theatre
                    .map
                    .named()
                    .filter(|&to| theatre.is_on_the_field(to) && play.stands(side, to).count() < most);
                let to = open.min_by_key(|&to| (distances[to.index()], !theatre.map.is_town(to)));
                play.shift(side, &name, to, &[]);
            }
        }
    }

    pub(super) fn deploy(&self, unanswered: &mut Unanswered, play: &mut Play) {
        if play.forces.iter().all(|force| force.kind != ForceKind::Stack) {
            self.make_stacks(play);
        }
        let Some(side) =
            play.theatre.side_ids().filter(|&side| play.theatre.is_on_the_field(play.theatre.side(side).base)).last()
        else {
            return;
        };
        if std::mem::take(&mut unanswered.0) {
            return play.theatre.side_ids().for_each(|side| self.spread_out(play, side));
        }
        unanswered.0 = true;
        let default = say!(
            tap_stack = "Tap a stack and then any junction. Whatever is too many for its junction when you are done is spread about it."
        );
        play.ask_at_table(side, DEPLOYING, say!(deploy_your = "Deploy your stands"), default);
    }
}
