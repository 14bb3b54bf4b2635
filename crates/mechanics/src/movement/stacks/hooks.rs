//! What the engine calls.

use super::*;

pub static LISTING: Listing = Listing::of::<Stacks>("movement.stacks")
    .needs(&[provision::TURN_ABOUT, provision::OPEN_SIGHT, provision::MELEES])
    .provides(&[provision::STACKS])
    .verbs(&[&MOVE])
    .cues(&[Cue::TurnStart, Cue::Look, Cue::Moves]);

impl Mechanic for Stacks {
    fn advice(&self, setup: &Setup, world: &World) -> Vec<String> {
        crate::common::paces::without_a_pace(&setup.theatre, world, &self.roads)
    }

    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::March, &MOVE);
        doctrine.setting_out = Some(DEPLOYING);
    }

    fn faults(&self, theatre: &Theatre) -> Vec<String> {
        theatre.tagged(&self.general_tag).err().into_iter().collect()
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        if !view.is_in_phase(MOVING) && !view.is_in_phase(DEPLOYING) {
            return;
        }
        let approaches = rating::Approaches::in_view(view);
        for (handle, force) in
            view.commanded().filter(|(_, force)| force.kind == ForceKind::Stack && unmoved(force).next().is_some())
        {
            // Places that can take the same pieces share an offer.
            let mut alike = BTreeMap::<_, Vec<Reach>>::new();
            for reach in force.at.into_iter().flat_map(|from| self.reaches(view, force.side, from)) {
                alike.entry((reach.path.len(), reach.room, reach.is_attack)).or_default().push(reach);
            }
            for reaches in alike.into_values() {
                let place = |reach: &Reach| Candidate {
                    note: reach.is_attack.then(|| "melee".into()),
                    worth: approaches.worth(force, reach),
                    ..Value::Place(reach.to).into()
                };
                let parties = self.parties(view.theatre, force, &reaches[0]);
                if !parties.is_empty() {
                    offers.add(
                        &MOVE,
                        Some(handle),
                        [Choices::one_of(reaches.iter().map(place)), Choices::Open(parties)],
                    );
                }
            }
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        let is_the_time = view.is_in_phase(MOVING) || view.is_in_phase(DEPLOYING);
        let Some((force, from)) = order
            .subject
            .filter(|_| is_the_time)
            .map(|handle| view.force(handle))
            .and_then(|force| Some((force, force.at?)))
        else {
            return Ok(());
        };
        let (theatre, to, party) = (view.theatre, order.place(), order.roster());
        let there = theatre.place_name(to);
        let Some(reach) = self.reaches(view, force.side, from).into_iter().find(|reach| reach.to == to) else {
            refuse!(
                "{there} is out of reach. Nobody goes further than a move, or through the enemy or a full junction."
            )
        };
        for &(kind, count) in party {
            let (name, has) = (&theatre.unit_type(kind).name, unmoved(force).filter(|unit| unit.kind == kind).count());
            if has < count as usize {
                refuse!("{} has {has} {name} still to move, and not {count}.", force.name);
            }
            if self.range(theatre, force, kind) < reach.path.len() {
                refuse!("{there} is {} roads away, which is too far for {name}.", reach.path.len());
            }
        }
        match party
            .iter()
            .filter(|&&(kind, _)| theatre.unit_type(kind).apart.is_none())
            .map(|&(_, count)| count as usize)
            .sum()
        {
            0 if reach.is_attack => refuse!("A general cannot go among the enemy without stands."),
            stands if stands > reach.room => refuse!(
                "A junction holds {} stands of a side, so {there} has room for {} more.",
                self.most_at_a_junction,
                reach.room
            ),
            _ => Ok(()),
        }
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        play.with_part(|unanswered: &mut Unanswered, play| {
            if let Some(force) = play.subject(seat, order) {
                unanswered.0 = false;
                self.carry_out(play, seat, force, order);
            }
        });
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|unanswered: &mut Unanswered, play| match moment {
            Moment::TurnStart if play.last_date().is_none() => self.deploy(unanswered, play),
            Moment::Look => play
                .all_knowledge()
                .for_each(|known| known.parts.edit::<StackingLimit>().0 = self.most_at_a_junction.get().into()),
            Moment::Moves if !std::mem::take(&mut unanswered.0) => {
                let side = play.mover();
                let can_move = |force: &Force| {
                    force.side == side && force.at.is_some() && force.units.iter().any(|unit| !unit.marks.has(MOVED))
                };
                if !play.forces_where(can_move).is_empty() {
                    unanswered.0 = true;
                    play.ask_at_table(
                        side,
                        MOVING,
                        say!(move_your = "Move your stands"),
                        say!(
                            tap_stack_then =
                                "Tap a stack and then a junction. The rest stay where they are when you are done."
                        ),
                    );
                }
            }
            _ => {}
        });
    }
}
