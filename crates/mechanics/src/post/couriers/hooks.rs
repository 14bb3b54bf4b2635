//! What the engine calls.

use super::*;

/// Sends off every letter that has been written. One for someone at the same place is simply handed over.
fn send_off(play: &mut Play) {
    for mut letter in std::mem::take(&mut play.affairs().mail.letters) {
        if letter.parts.get::<Rider>().is_none() && !letter.held {
            let (view, picture) = (play.view(letter.from), &play.desk(letter.from).picture);
            let (Some(at), Some(addressee)) = (play.whereabouts(letter.from), addressee(play, &letter)) else {
                continue;
            };
            if letter.is_report {
                letter.parts.edit::<Enclosures>().news = picture.news();
            }
            let part_way = play.position_of(letter.from).and_then(|position| position.seen_from(at));
            let making_for = picture.sighting(addressee).and_then(|sighting| sighting.at).unwrap_or(at);
            letter.parts.set(Some(Rider {
                at,
                part_way,
                making_for,
                ahead: Vec::new(),
                avoiding: view.enemy_places(),
                spent: 0,
                sent: play.clock.turn,
            }));
            if play.force(addressee).position() == Some(Position::of(at, part_way)) {
                delivery::hand_over(play, letter);
                continue;
            }
            let line = if making_for == at {
                say!(Routine: courier_leaves = "A courier leaves {} on the trail of {}", Position::of(at, part_way), play.name(addressee))
            } else {
                say!(
                    Routine: courier_leaves_find = "A courier leaves {} for {}, to find {}", Position::of(at, part_way),
                    making_for,
                    play.name(addressee)
                )
            };
            play.tell(Event::new(RULE, line, letter.from).of_kind(Kind::Notice));
        }
        play.affairs().mail.letters.push(letter);
    }
}

pub static LISTING: Listing = Listing::of::<Couriers>("post.couriers")
    .needs(&[provision::PLANS])
    .provides(&[provision::SLOW_WORD, provision::LETTERS])
    .verbs(&[&REPORT, &LETTER, &generals::RIDE, &generals::JOIN])
    .cues(&[Cue::Asked, Cue::Answered, Cue::Prepare, Cue::March, Cue::TurnEnd, Cue::Looked])
    .topic(Topic::Letters);

impl Mechanic for Couriers {
    fn words(&self, theatre: &Theatre) -> Vec<(&'static str, String)> {
        vec![("by_the_hour", self.pace_in_words(theatre))]
    }

    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Report, &REPORT);
        doctrine.add(Purpose::Chore, &generals::JOIN);
        doctrine.orders_take_time = true;
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        if !view.is_playing() {
            return;
        }
        if view.knowledge.command.superior.is_some() {
            offers.add(&REPORT, None, [Choices::Optional]);
        }

        offers.add(&LETTER, None, [Choices::one_of(readers(view).map(Value::Seat)), Choices::Free]);
        self.offer_rides(view, offers);
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        if order.is(&LETTER) && view.knowledge.command.can_order(order.seat()) {
            let name = &view.theatre.seat(order.seat()).name;
            refuse!("{name} has no player to read a letter; give his force its orders, and a courier will take them.");
        }
        Ok(())
    }

    fn show(&self, view: &View, shown: &mut Shown) {
        for &(at, side) in &view.knowledge.parts.read::<OnTheRoad>().0 {
            shown.signs.push(Sign { side: Some(side), legend: Some("courier"), ..Sign::new(at, Figure::Envelope) });
        }
        if view.is_playing() && view.knowledge.command.superior.is_none() && readers(view).next().is_none() {
            shown.notes.push((Topic::Letters, "Couriers ride only to your own side and its allies.".into()));
        }
    }

    fn disclose(&self, world: &World, theatre: &Theatre, truth: &mut Knowledge) {
        let courier =
            |letter: &Letter| Some((letter.parts.get::<Rider>()?.position().nearest(), theatre.seat(letter.from).side));
        truth.parts.set(Some(OnTheRoad(world.mail.letters.iter().filter_map(courier).collect())));
    }

    fn track(&self, _: &World, theatre: &Theatre, letter: &Letter) -> Option<String> {
        let Some(rider) = letter.parts.get::<Rider>() else { return Some("waits for its courier".into()) };
        let (at, to) = (rider.position().words(theatre), theatre.place_name(rider.making_for));
        Some(format!("the courier is at {at}, making for {to}"))
    }

    fn foresee<'a>(&self, rules: &Rulebook, view: &View<'a>, force: Handle, prospect: &mut Prospect<'a>) {
        self.expect(rules, view, force, prospect);
    }

    fn foretell(&self, view: &View, force: &Sighting, order: &Order, progress: &mut Progress) -> bool {
        order.is(&generals::RIDE).then(|| self.foretell_ride(view, force, order, progress)).is_some()
    }

    fn outlook(&self, rules: &Rulebook, view: &View, force: Handle) -> Vec<Remark> {
        expecting::remark(rules, view, force).into_iter().collect()
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        let (to, rule, what) = match order {
            _ if order.is(&LETTER) => (Some(order.seat()), RULE, term!(a_letter = "A letter")),
            _ if order.is(&REPORT) => {
                (play.desk(seat).superior, REPORTS, term!(a_situation_report = "A situation report"))
            }
            _ => return,
        };
        let text = order.text();
        let Some(to) = to else { return };
        play.affairs().mail.post(seat, to, text.into()).is_report = order.is(&REPORT);
        let line = say!(Routine: sent_by = "{} sent by {} to {}", what, seat, to);
        play.tell(Event::new(rule, line, seat).of_kind(Kind::Letter).with_body(text));
        // In the middle of a turn the writer does not know where he is, so the courier waits for the next.
        if play.is_between_turns() {
            send_off(play);
        }
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Asked(_) => {
                report_to_superiors(play);
                send_off(play);
            }
            Moment::Answered(Stage::Orders) => {
                play.theatre.seat_ids().for_each(|seat| expecting::note_orders(play, seat))
            }
            Moment::Looked => play.point_out_headquarters(),
            Moment::Prepare => send_off(play),
            Moment::March(_) => generals::part_company(play),
            Moment::TurnEnd => {
                self.generals_ride(play);
                self.couriers_ride(play);
            }
            _ => {}
        }
    }

    fn change_secrets(&self, world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        // Not even its writer knows whether a letter is still on its way.
        world.mail.letters.retain(|letter| letter.parts.get::<Rider>().is_none());
        let (at, sent) = (PlaceId(0), world.clock.turn);
        for other in theatre.seat_ids().filter(|&other| other != seat) {
            world.mail.post(other, seat, "Not here yet".into()).parts.set(Some(Rider {
                at,
                part_way: None,
                making_for: at,
                ahead: Vec::new(),
                avoiding: Vec::new(),
                spent: 0,
                sent,
            }));
        }
    }
}
