//! The marches of a turn.

use super::clock::{Span, o_clock};
use super::gait::Hourly;
use super::traffic::{Column, Marcher, PICKETS, Stop, Traffic};
use super::ways::{FORCED, MARCH};
use crate::prelude::*;

const RULE: &str = "movement.hourly";
const COLUMNS: &str = "movement.column";
const FORCING: &str = "movement.forced";

/// It counts the dawns until the force is fresh again.
pub const WEARY: Label = mark!(weary_from_marching = "weary");

/// Where each force set out from, and whom it has waited for, until that is reported.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SetOut(Vec<(ForceId, Position, Option<Name>)>);

#[typetag::serde(name = "movement.hourly.set-out")]
impl Part for SetOut {}

/// On a grid the squares themselves are the stages of a road, and some rules of contact know only places.
pub fn can_stop_on_the_road(play: &Play) -> bool {
    play.map.grid.is_none() && play.rules.provides(provision::ROAD_MEETINGS)
}

fn order_in_hand(army: &Force) -> Option<&Order> {
    army.tasks.action.as_ref().filter(|order| order.is(&MARCH) && !army.marks.has(Sighting::COMPELLED))
}

fn has_company(play: &Play, army: &Force, test: fn(&Force) -> bool) -> bool {
    army.place().is_some_and(|at| play.enemies_at(at, army.side).any(|(_, enemy)| test(enemy)))
}

impl Hourly {
    pub fn marcher(&self, play: &Play, army: &Force) -> Option<Marcher> {
        let gait = self.gait_of(play.theatre, army.kind, &army.units);
        Some(Marcher {
            camp: play.theatre.side_ids().find(|&side| play.are_friends(side, army.side))?,
            bars_the_road: army.is_ashore() && army.part_way.is_some(),
            pace: army.tasks.pace,
            ..Marcher::new(army.name.clone(), gait, army.at?, army.part_way, &army.parts)
        })
    }

    fn way_for(&self, play: &Play, army: &Force, order: &Order) -> Option<Vec<PlaceId>> {
        let gait = self.gait_of(play.theatre, army.kind, &army.units);
        self.guided(&play.view(army.seat), gait, army.position()?, |guide| guide.way(order))
    }

    /// Strikes off the marches at the head of a force's plan that have brought it to their end.
    fn finish_marches(play: &mut Play, force: ForceId) {
        let is_there =
            |army: &Force| army.plan.first().is_some_and(|it| it.is(&MARCH) && army.place() == Some(it.place()));
        while is_there(play.force(force)) {
            play.done(force);
            let army = play.condition(force);
            army.tasks.action =
                army.plan.first().filter(|next| next.is(&MARCH) && army.tasks.action.is_some()).cloned();
        }
    }

    fn take_up_march(&self, play: &mut Play, force: ForceId) {
        let army = play.force(force);
        let own_way = army.bound_for.filter(|_| army.marks.has(Sighting::COMPELLED) || army.plan.is_empty());
        let own_way = own_way.map(|end| Order::new(&MARCH, None, vec![Value::Place(end)]));
        let Some(order) = order_in_hand(army).or(own_way.as_ref()) else { return };
        match self.way_for(play, army, order) {
            // Those who find their own way stop short of the enemy.
            Some(mut way) if order_in_hand(army).is_none() => {
                way.truncate(way.iter().take_while(|&&place| play.is_clear(place, army.side)).count());
                play.condition(force).tasks.march = way;
            }
            Some(way) => play.condition(force).tasks.march = way,
            None if own_way.is_some() => {}
            None => {
                let at = army.at.unwrap_or_default();
                let line =
                    say!(knows_no = "{} knows of no way from {} to {}, and halts", play.name(force), at, order.place());
                play.abandon(force, RULE, line);
            }
        }
    }

    pub fn set_out(&self, play: &mut Play) {
        let is_free =
            |army: &Force| army.with.is_none() && army.posture != Posture::Besieged && !army.marks.has(Force::ENGAGED);
        let mut starts = Vec::new();
        for force in play.forces_where(|army| is_free(army) && army.kind != ForceKind::Boats) {
            Self::finish_marches(play, force);
            self.take_up_march(play, force);
            let army = play.force(force);
            starts.extend(army.position().filter(|_| !army.tasks.march.is_empty()).map(|at| (force, at, None)));
        }
        play.with_part(|SetOut(all): &mut SetOut, _| *all = starts);
    }

    /// Runs the clock on until one of these forces comes to a place or to the enemy, and then comes back for the rest.
    pub fn march(&self, play: &mut Play, forces: &[ForceId]) {
        let span = Span::of(play.theatre, play.clock.turn);
        for &force in forces {
            let army = play.force(force);
            // One that the enemy has come upon can go no further.
            if has_company(play, army, |enemy| enemy.has_moved()) {
                play.condition(force).tasks.march.clear();
            } else if army.has_moved()
                && order_in_hand(army).is_some_and(|order| army.place() == Some(order.place()))
                && !has_company(play, army, |_| true)
            {
                Self::finish_marches(play, force);
                self.take_up_march(play, force);
            }
        }
        let is_marching = |force: &ForceId| forces.contains(force) && !play.force(*force).tasks.march.is_empty();
        if !forces.iter().any(is_marching) {
            return;
        }
        let marcher = |(id, army): (ForceId, &Force)| {
            let mut marcher = self.marcher(play, army).filter(|_| army.with.is_none())?;
            if is_marching(&id) {
                marcher.set_out(&army.tasks.march, order_in_hand(army).is_some_and(|order| order.says(FORCED)));
                marcher.bars_the_road = army.is_ashore() && can_stop_on_the_road(play);
            }
            Some((id, marcher))
        };
        let (ids, marchers): (Vec<ForceId>, Vec<Marcher>) = play.roster().filter_map(marcher).unzip();
        let mut traffic = Traffic { now: 0, marchers };
        let stops = traffic.run(self, play.map, span, &|link| play.map.is_passable(link, &play.links));
        for (&force, marcher) in ids.iter().zip(traffic.marchers).filter(|(_, it)| !it.way.is_empty()) {
            note_progress(play, force, marcher, span, traffic.now);
        }
        let is_over = stops.is_empty();
        resolve(play, &ids, stops);
        if !is_over {
            play.then(Moment::March(forces.into()));
        }
    }

    pub fn report_marches(&self, play: &mut Play) {
        let span = Span::of(play.theatre, play.clock.turn);
        let has_had_its_move = |force: ForceId| {
            play.force(force).tasks.march.is_empty() || play.force(force).parts.read::<Column>().ready >= span.end
        };
        let (due, later): (Vec<_>, Vec<_>) =
            play.parts.read::<SetOut>().0.iter().cloned().partition(|it| has_had_its_move(it.0));
        play.with_part(|SetOut(all): &mut SetOut, _| *all = later);
        for (force, from, waited_for) in due {
            let (army, name) = (play.force(force), play.name(force));
            let (column, Some(to)) = (army.parts.read::<Column>().into_owned(), army.position()) else { continue };
            let is_spent =
                !army.tasks.march.is_empty() && !span.night && column.halted < span.end && column.halted > span.start;
            let is_spent = is_spent && column.minutes_on(span.day) >= u32::from(self.hours_a_day) * 60;
            if let Some(other) = waited_for {
                let line = say!(Routine: waits_for_the_road = "{} has to wait for {} to clear the road", &name, other);
                play.report(COLUMNS, line, &[force]);
            }
            if from != to && to.place().is_some() {
                let text = term!(marches_and_arrives = "{} marches from {} to {}, and is there at {}");
                play.report(RULE, say!(text, &name, from, to, o_clock(column.halted)), &[force]);
            } else if from != to {
                play.report(RULE, say!(marches = "{} marches from {} to {}", &name, from, to), &[force]);
            }
            if is_spent {
                play.report(
                    RULE,
                    say!(Routine: days_march = "{} has made its day's march, and bivouacs", name),
                    &[force],
                );
            }
        }
    }

    pub fn end_turn(&self, play: &mut Play) {
        let span = Span::of(play.theatre, play.clock.turn);
        for force in play.forces_where(|army| army.at.is_some()) {
            Self::finish_marches(play, force);
            let army = play.force(force);
            if let Some(way) =
                army.plan.first().filter(|order| order.is(&MARCH)).and_then(|order| self.way_for(play, army, order))
            {
                play.condition(force).plan[0].path = way;
            }
            let army = play.condition(force);
            if let Some(mut column) = army.parts.take::<Column>() {
                column.holds.retain(|&(_, until)| until > span.end);
                column.headway.take_if(|_| army.plan.is_empty() && army.bound_for.is_none());
                army.parts.set(Some(column));
            }
        }
    }
}

/// Writes down how far a force has got. One that has come to a place stays just short of it, until it is let in.
fn note_progress(play: &mut Play, force: ForceId, marcher: Marcher, span: Span, now: u32) {
    let Marcher { at, out, mut column, is_weary, waited_for, way, .. } = marcher;
    let has_moved = column.halted > play.force(force).parts.read::<Column>().halted;
    let is_back = way[0].0 == at;
    let is_there = out.is_some_and(|it| if is_back { it.gone.0 == 0 } else { it.left.0 == 0 });
    column.ready = column.ready.max(now);
    if !can_stop_on_the_road(play) {
        column.headway = out.filter(|_| !is_there).map(|way| (at, way));
    } else if let Some(mut way) = out.filter(|it| is_there || it.gone.0 > 0) {
        if is_there {
            let (whole, side) = (way.gone.0 + way.left.0, play.force(force).side);
            let [to, from] = if is_back { [at, way.toward] } else { [way.toward, at] };
            // It stays ahead of any enemy who is at its heels.
            let short =
                play.enemies_along(to, from, side).map(|(_, far)| far.0 / 2).fold(PICKETS.min(whole / 2), u32::min);
            [way.gone, way.left] = if is_back { [short, whole - short] } else { [whole - short, short] }.map(Metres);
        }
        play.put_part_way(force, way);
        let came_from = if is_back { way.toward } else { at };
        if has_moved {
            play.condition(force).tasks.origin = Some((came_from, Posture::InTheField));
        }
    }
    if is_weary && play.force(force).marks.get(WEARY) < 2 {
        play.condition(force).marks.set(WEARY, 2);
        let line =
            say!(Routine: forces_its_march = "{} forces its march, and will be weary tomorrow too", play.name(force));
        play.report(FORCING, line, &[force]);
    }
    if waited_for.is_some() {
        play.with_part(|SetOut(all): &mut SetOut, _| {
            all.iter_mut().filter(|it| it.0 == force).for_each(|it| it.2.clone_from(&waited_for))
        });
    }
    let army = play.condition(force);
    army.tasks.minute = column.halted.saturating_sub(span.start);
    army.parts.set(Some(column));
}

/// Leaves it to the rule of contact to say what comes of each arrival and each meeting.
fn resolve(play: &mut Play, ids: &[ForceId], stops: Vec<Stop>) {
    let (mut strides, mut meetings) = (Vec::new(), Vec::new());
    for stop in stops {
        match stop {
            Stop::Arrives(index, from) => {
                let way = &play.force(ids[index]).tasks.march;
                strides.push(Stride { force: ids[index], from, to: way[0], last: way.len() == 1 });
            }
            Stop::Faces(index, enemy) => {
                play.condition(ids[index]).tasks.march.clear();
                meetings.push(Moment::Confront { force: ids[index], enemy: ids[enemy] });
            }
            Stop::FindsNoCrossing(index) => {
                let (force, army) = (ids[index], play.force(ids[index]));
                let (from, to) = (army.at.unwrap_or_default(), army.tasks.march[0]);
                let line = say!(
                    finds_no = "{} finds no way over the river from {} to {}, and halts",
                    play.name(force),
                    from,
                    to
                );
                play.abandon(force, "movement.river", line);
            }
        }
    }
    strides.iter().for_each(|&stride| play.then(Moment::Approach(stride)));
    if !strides.is_empty() {
        play.then(Moment::Enter(strides.into()));
    }
    meetings.into_iter().for_each(|meeting| play.then(meeting));
}
