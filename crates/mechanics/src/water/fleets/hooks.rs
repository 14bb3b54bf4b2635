//! What the engine calls.

use super::landing::{EMBARK, EMBARK_SOME, LAND};
use super::voyages::{LAND_ALL, SAIL, is_a_voyage};
use super::*;
use crate::water::carrying::is_embarking;
use crate::water::{give_way, passengers};

pub static LISTING: Listing = Listing::of::<Fleets>("sea.fleets")
    .does_without(&["river"])
    .needs(&[provision::PLANS, provision::BATTLES])
    .verbs(&[
        &SAIL,
        &EMBARK,
        &EMBARK_SOME,
        &LAND,
        &LAND_ALL,
        &blockade::ORDER,
        &stores::LOAD,
        &stores::UNLOAD,
        &yards::BUILD,
        &yards::JOIN,
        &yards::DETACH,
    ])
    .cues(&[
        Cue::Answered,
        Cue::Moves,
        Cue::BeforeBattle,
        Cue::Fought,
        Cue::Decided,
        Cue::StepEnd,
        Cue::TurnEnd,
        Cue::Look,
    ]);

impl Mechanic for Fleets {
    fn clauses(&self, theatre: &Theatre) -> Vec<Clause> {
        self.rulings(theatre)
    }

    fn has_clause(&self, id: &str) -> bool {
        clauses::IDS.contains(&id)
    }

    fn advice(&self, Setup { theatre, .. }: &Setup, world: &World) -> Vec<String> {
        let lacks = [
            (
                theatre.map.ports().next().is_none(),
                "Fleets have no port; put a town beside water, or give one a sea link.",
            ),
            (
                fleets(world).is_empty(),
                "No side has a fleet; add a force of the kind fleet, of unit types whose symbol is a boat.",
            ),
        ];
        let untagged =
            theatre.tagged(&self.transport_tag).err().map(|why| format!("Ships can carry nothing, as {why}."));
        lacks.into_iter().filter(|&(is_so, _)| is_so).map(|(_, advice)| advice.into()).chain(untagged).collect()
    }

    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Sail, &SAIL);
        doctrine.add(Purpose::Embark, &EMBARK);
        doctrine.add(Purpose::Land, &LAND);
        doctrine.add(Purpose::Blockade, &blockade::ORDER);
        doctrine.add(Purpose::Chore, &stores::LOAD);
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        for opening in view.openings(ForceKind::Boats, Takes::AnyTurn) {
            landing::offer_to_fleet(view, offers, &opening);
            if offers.wants(&SAIL) {
                let places = voyages::destinations(view, offers, opening.at, |place| place != opening.at);
                offers.push(opening.offer(&SAIL, [places]));
            }
            offers.extend(offers.wants(&blockade::ORDER).then(|| blockade::offer(view, &opening)));
            self.offer_stores(view, offers, &opening);
        }
        self.offer_to_troops(view, offers);
        yards::offer(view, offers);
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        match order {
            _ if order.is(&yards::BUILD) => yards::vet(view, order),
            _ if is_a_voyage(order) || order.is(&LAND) => self.vet_voyage(view, order),
            _ => Ok(()),
        }
    }

    /// The way is found afresh each turn, so an order keeps only where it ends.
    fn plot(&self, view: &View, order: &mut Order) {
        let opening = order.subject.and_then(|force| view.opening(force, order.then));
        if let Some(Opening { at, .. }) = opening.filter(|_| is_a_voyage(order) || order.is(&LAND)) {
            order.path = vec![self.way(view, at, order).and_then(|way| way.last().copied()).unwrap_or(at)];
        }
    }

    fn foretell(&self, view: &View, force: &Sighting, order: &Order, progress: &mut Progress) -> bool {
        if !is_a_voyage(order) && !order.is(&LAND) {
            return false;
        }
        let fleet = view.forces().map(|(_, it)| it).find(|it| force.with.as_ref() == Some(&it.name)).unwrap_or(force);
        progress.turn =
            progress.turn.max(Turn(view.clock.turn.0 + fleet.marks.get(FITTING_OUT).clamp(0, 1 << 16) as u32));
        let is_boarding = |(troops, it): (Handle, &Sighting)| {
            (it.at, it.side) == (force.at, force.side) && view.plan(troops).next().is_some_and(is_embarking)
        };
        progress
            .wait((progress.turn == view.clock.turn && is_a_voyage(order) && view.forces().any(is_boarding)).into());
        let way = self.way(view, progress.at, order).unwrap_or_default();
        self.speed(&view.theatre.map).foretell(view.theatre, fleet, way, progress);
        progress.wait((order.is(&LAND) || order.is(&LAND_ALL)).into());
        true
    }

    fn outlook(&self, _: &Rulebook, view: &View, handle: Handle) -> Vec<Remark> {
        let force = view.force(handle);
        let shut = force.at.into_iter().chain(view.itinerary(handle).last().map(|&(end, _)| end));
        let shut = shut.filter(|&port| force.kind == ForceKind::Boats && view.is_friendly(port));
        let blockade = shut.filter(|&port| blockade::known_at(view, port).is_some()).take(1).map(|port| {
            let port = view.theatre.place_name(port);
            format!(
                "{port} is blockaded. A fleet slips in or out on a d6 of {} or more, and otherwise fights.",
                self.runs_blockade_on
            )
        });
        let is_kept = |&(fleet, it): &(Handle, &Sighting)| {
            force.with.as_ref() == Some(&it.name)
                && view.plan(handle).find(|order| order.is(&LAND)).is_some_and(|landing| {
                    let mut ends = view.plan(fleet).map(|order| order.path.last()).peekable();
                    ends.peek().is_some() && !ends.any(|end| end == Some(&landing.place()))
                })
        };
        let kept =
            view.forces().find(is_kept).map(|(_, it)| format!("{} has orders of its own, which come first.", it.name));
        blockade.chain(kept).map(Remark::warning).chain(self.berths().warn_of_berths(view, handle)).collect()
    }

    fn show(&self, view: &View, shown: &mut Shown) {
        for port in view.theatre.map.ports() {
            let cordon = |side| Sign { side: Some(side), legend: Some("blockade"), ..Sign::new(port, Figure::Cordon) };
            shown.signs.extend(blockade::known_at(view, port).map(cordon));
            shown.signs.push(Sign { legend: Some("port"), ..Sign::new(port, Figure::Anchor) });
        }
    }

    fn facts(&self, view: &View, about: About, facts: &mut Vec<String>) {
        match about {
            About::Place(place) if view.theatre.map.is_port(place) => {
                facts.push("a port".into());
                facts.extend(
                    blockade::known_at(view, place).map(|by| format!("blockaded by {}", view.theatre.side(by).name)),
                );
            }
            About::Force(fleet) if fleet.kind == ForceKind::Boats && !fleet.units.is_empty() => {
                let (room, food) = (self.berths().room_known(view, fleet), stores::cargo(&fleet.parts));
                let aboard = view.forces().filter(|(_, it)| it.with.as_ref() == Some(&fleet.name));
                let aboard = prose::and(
                    aboard.map(|(_, it)| it.name.to_string()).chain((!food.is_zero()).then(|| food.to_string())),
                );
                facts.extend((!aboard.is_empty()).then(|| format!("carrying {aboard}")));
                facts.extend((room > 0).then(|| format!("room for {}", prose::count(room as i64, "unit", "units"))));
            }
            _ => {}
        }
    }

    fn suppose(&self, play: &mut Play, view: &View) {
        *play.part() = view.knowledge.parts.read::<blockade::Blockades>().into_owned();
    }

    fn disclose(&self, world: &World, _: &Theatre, truth: &mut Knowledge) {
        truth.parts.set(world.parts.get::<blockade::Blockades>().cloned());
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        if order.is(&yards::JOIN) || order.is(&yards::DETACH) {
            self.regroup(play, seat, order);
        }
    }

    fn regrouped(&self, play: &mut Play, change: &Regrouping) {
        self.follow(play, change);
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::Answered(Stage::Orders | Stage::Rest) => self.build(play),
            Moment::Moves => {
                self.embark(play);
                self.land(play);
                self.shift_stores(play);
                self.take_passengers_on(play);
                self.sail(play);
                fighting::clear_the_sea(play);
                play.then(Step::AwaitBattles);
            }
            Moment::BeforeBattle(place) => {
                self.brief(play, place);
                self.burden_landers(play, place);
            }
            Moment::Fought(place) => self.berths().sink(play, place),
            Moment::Decided(place) => {
                self.take_off(play, place);
                give_way(play, place, BATTLE, |play, battle, role, fleet| self.refuge(play, battle, role, fleet));
                // Troops do not send a fleet that has been driven off straight back again.
                let afloat = play.decided(place).into_iter().flat_map(|(battle, _)| Vec::from_iter(battle.forces()));
                for (_, fleet) in afloat.filter(|&(_, it)| play.force(it).plan.is_empty()).collect::<Vec<_>>() {
                    if play.force(fleet).kind == ForceKind::Boats && play.force(fleet).tasks.action.is_none() {
                        passengers(play, fleet).into_iter().for_each(|troops| play.condition(troops).drop_plan());
                    }
                }
            }
            Moment::StepEnd => {
                blockade::review(play);
                self.feed(play);
            }
            Moment::TurnEnd => play.count_down(FITTING_OUT),
            Moment::Look => blockade::look(play),
            _ => {}
        }
    }

    fn change_secrets(&self, world: &mut World, setup: &Setup, seat: SeatId) {
        for force in unseen_by(world, setup, seat) {
            if world.force(force).kind == ForceKind::Boats {
                world.force_mut(force).parts.edit::<stores::Cargo>().0 += Food::whole(3);
            }
        }
    }
}
