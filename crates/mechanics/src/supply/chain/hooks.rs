//! What the engine calls.

use super::*;

pub static LISTING: Listing = Listing::of::<ChainOfCounters>("supply.chain")
    .needs(&[provision::PLANS])
    .provides(&[provision::LINES])
    .verbs(&[&raiders::RAID, &raiders::REJOIN])
    .overhears(true)
    .cues(&[Cue::Look, Cue::SetOut, Cue::Entered, Cue::StepEnd]);

impl Mechanic for ChainOfCounters {
    fn offer(&self, view: &View, offers: &mut Offers) {
        raiders::offer(view, offers);
    }

    fn facts(&self, _: &View, about: About, facts: &mut Vec<String>) {
        if let About::Force(force) = about
            && force.marks.has(STORES)
        {
            facts.push(format!("stores for {}", prose::count(force.marks.get(STORES), "move", "moves")));
        }
    }

    fn outlook(&self, _: &Rulebook, view: &View, handle: Handle) -> Vec<Remark> {
        let (force, name) = (view.force(handle), |place| view.theatre.place_name(place));
        let of_line = |line: &SupplyLine| match line
            .cuts
            .first()
            .and_then(|cut| line.places.iter().position(|place| place == cut))
        {
            _ if force.marks.has(Sighting::COMPELLED) => {
                Some("It is retreating to its nearest counter, and takes no orders until it is there.".into())
            }
            Some(index) => {
                let left =
                    prose::count(line.counters().filter(|&(along, _)| along >= index).count() as i64, "move", "moves");
                Some(format!(
                    "Its line is cut at {}. It cannot go forward, and must retreat if that lasts {left} more.",
                    name(line.places[index])
                ))
            }
            None => (!line.is_whole()).then(|| {
                format!(
                    "It cannot go forward for {}, while its line is made good.",
                    prose::count(line.withered.len() as i64, "move", "moves")
                )
            }),
        };
        force
            .lines
            .first()
            .and_then(of_line)
            .map(Remark::warning)
            .or_else(|| raiders::outlook(force))
            .into_iter()
            .collect()
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        match play.subject(seat, order) {
            Some(force) if order.is(&raiders::RAID) => self.send_raiding(play, force),
            Some(force) if order.is(&raiders::REJOIN) => drop(raiders::rejoin(play, force)),
            Some(force) => end_raid_if_merged(play.condition(force)),
            None => {}
        }
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|plundered: &mut Plundered, play| {
            let formations = |play: &Play| play.forces_where(Force::is_ashore);
            match *moment {
                Moment::Look => formations(play).into_iter().for_each(|force| self.trace_if_moved(play, force)),
                Moment::SetOut(force) => hold_back(play, force),
                Moment::Entered(Stride { force, to, .. }) => {
                    let theatre = play.theatre;
                    play.condition(force).lines.0.iter_mut().for_each(|line| lay(theatre, line, to));
                    self.plunder(plundered, play, force, to);
                }
                Moment::StepEnd => {
                    formations(play).into_iter().for_each(|force| self.trace_if_moved(play, force));
                    formations(play).into_iter().for_each(|force| end_move(play, force));
                    formations(play).into_iter().for_each(|force| raiders::end_move(play, force));
                }
                _ => {}
            }
        });
    }
}
