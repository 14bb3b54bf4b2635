//! What the engine calls.

use super::*;

pub static LISTING: Listing = Listing::of::<DicedGround>("ground.diced")
    .needs(&[provision::BATTLES])
    .verbs(&[&PLACE, &LEAVE, &ENTER])
    .umpire_verbs(&[&LAY_OUT, &CROP, &SHIFT])
    .cues(&[Cue::BeforeBattle, Cue::Briefing, Cue::Decided])
    .topic(Topic::Battles);

impl Mechanic for DicedGround {
    fn faults(&self, _: &Theatre) -> Vec<String> {
        let table = self
            .table
            .iter()
            .any(|side| !(24..=360).contains(side))
            .then(|| "each side of `table` is from 24 to 360 inches".into());
        table.into_iter().chain(self.features.iter().filter_map(Feature::fault)).collect()
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        for (brief, plan) in view.knowledge.battles.iter().filter_map(|brief| Some((brief, brief.plan.as_ref()?))) {
            let is_own = |role: Role| Some(brief.parties[role.index()].side) == view.side();
            let battle = || Choices::given(Value::Place(brief.place));
            if plan.placer.is_some_and(|(role, _)| is_own(role)) {
                let suggestion = plan
                    .unplaced
                    .first()
                    .map(|rolled| Value::Text(format!("{} {}", rolled.number, placing::best(plan, rolled).written())));
                offers.add(&PLACE, None, [battle(), Choices::open(suggestion)]);
                offers.add(&LEAVE, None, [battle()]);
            }
            if plan.entries.len() > 1 && is_own(Role::Attacker) {
                let edges =
                    Choices::words(&plan.entries.iter().map(|&edge| Edge::TERMS[edge as usize]).collect::<Vec<_>>());
                // It can be given again and again, and places nothing, so it is no answer to the prompt.
                offers.push(Offer::new(&ENTER, None, [battle(), edges]).aside());
            }
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        let briefs = view.knowledge.battles.iter().filter(|brief| order.is(&PLACE) && brief.place == order.place());
        let mut plans = briefs.filter_map(|brief| {
            brief.plan.clone().filter(|plan| {
                plan.placer.is_some_and(|(role, _)| Some(brief.parties[role.index()].side) == view.side())
            })
        });
        plans.try_for_each(|mut plan| self.place(&mut plan, order.text()))
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        play.with_part(|fields: &mut Fields, play| {
            let place = order.place();
            let roles = Role::BOTH
                .into_iter()
                .filter(|&role| play.battle(place).is_some_and(|battle| battle.party(role).side == play.side_of(seat)));
            fields.excused.extend(roles.filter(|_| order.is(&LEAVE)).map(|role| (place, role)));
            self.change(fields, play, place, |plan| {
                if order.is(&PLACE) {
                    drop(self.place(plan, order.text()));
                } else if order.is(&ENTER) {
                    plan.entries.sort_by_key(|&own| !order.says(Edge::TERMS[own as usize]));
                    plan.crop.into_iter().for_each(|crop| plan.crop_to(crop.size, None));
                }
            });
        });
    }

    fn offer_umpire(&self, world: &World, _: &Theatre, offers: &mut Offers) {
        let battles = |test: fn(&Plan) -> bool| {
            Choices::one_of(
                world
                    .battles
                    .iter()
                    .filter(|battle| battle.plan.as_ref().is_some_and(test))
                    .map(|battle| Value::Place(battle.place)),
            )
        };
        let feet = |least, battles| {
            let [across, down] = self.table.map(|side| Choices::Between(least, i64::from(side / 12)));
            [battles, across, down]
        };
        offers.add(&LAY_OUT, None, [battles(|plan| plan.placer.is_some())]);
        offers.add(&CROP, None, feet(4.min(i64::from(self.table[0].min(self.table[1]) / 12)), battles(|_| true)));
        offers.add(&SHIFT, None, feet(0, battles(|plan| plan.crop.is_some())));
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        play.with_part(|fields: &mut Fields, play| {
            let place = order.place();
            let inches = |verb: &Verb, slots: [Slot; 2]| slots.map(|slot| verb.read(order, slot).number() as i16 * 12);
            if order.is(&LAY_OUT) {
                self.finish(fields, play, place);
            } else if order.is(&CROP) {
                fields.table = Some(inches(&CROP, SIZE));
                self.change(fields, play, place, |plan| plan.crop_to(inches(&CROP, SIZE), None));
            } else {
                self.change(fields, play, place, |plan| plan.crop_to(plan.in_use().size, Some(inches(&SHIFT, CORNER))));
            }
            Ok(())
        })
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|fields: &mut Fields, play| match *moment {
            Moment::BeforeBattle(place) if play.is_fought_ashore(place) => self.set_up(fields, play, place),
            Moment::Briefing => prompt_placers(play),
            Moment::Decided(place) => {
                self.finish(fields, play, place);
                fields.excused.retain(|&(own, _)| own != place);
            }
            _ => {}
        });
    }
}
