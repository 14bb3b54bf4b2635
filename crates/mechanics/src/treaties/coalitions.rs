use crate::prelude::*;
use crate::umpire::amendment;

/// Two sides are allies once the head of each has ordered "ally with" the other, and until one breaks off, which takes
/// effect after that turn's marches. Allies share their places, their supply and what they see, and fight as one, but
/// each still wins or loses by itself.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Coalitions {}

const RULE: &str = "treaties.coalition";
const WITH: Slot = Slot::new("With", SlotKind::Side);
const WHO: Slot = Slot::new("Side", SlotKind::Side);

const ALLY: Verb = Verb {
    key: "ally",
    label: "Offer or accept an alliance",
    phrases: &["ally with #", "offer|propose|accept an|the? alliance to|with|of #"],
    slots: &[WITH],
    effect: Effect::AddsOnce,
    when: "by the head of a side, while orders are wanted, to a side that is not his ally",
    help: "They are told, and the offer stands. When both have offered, everyone is told, and it holds before the next marches.",
};

const BREAK: Verb = Verb {
    key: "break-off",
    label: "Break off",
    phrases: &["break off the|our|all? alliance|alliances?", "leave the? coalition"],
    slots: &[],
    effect: Effect::Replaces("break-off"),
    when: "by the head of a side that has an ally, or has offered an alliance",
    help: "After this turn's marches you stand alone, and your offers lapse. Troops who share a place must then part.",
};

const JOIN: Verb = amendment("make-allies", "Make two sides allies", &["make # the? ally of #"], &[WHO, WITH]);
const PART: Verb =
    amendment("end-alliance", "Take a side out of its coalition", &["take # out of its|the? coalition"], &[WHO]);

const OFFERED_TO: Label = mark!(alliance_offered_to = "alliance offered to {}");

const OFFERED_BY: Label = mark!(alliance_offered_by = "alliance offered by {}");

/// An offer is a mark in the books of both sides, so that each sees it.
fn marks(theatre: &Theatre, from: SideId, to: SideId) -> [(SideId, Label); 2] {
    [
        (from, OFFERED_TO.term.of(theatre.side(to).name.clone())),
        (to, OFFERED_BY.term.of(theatre.side(from).name.clone())),
    ]
}

fn set_offer(play: &mut Play, from: SideId, to: SideId, stands: bool) {
    marks(play.theatre, from, to).into_iter().for_each(|(side, mark)| play.side_marks(side).set(mark, stands.into()));
}

/// Two coalitions do not become one on the word of a single member of each.
fn can_ally(coalitions: &galloper_view::Coalitions, a: SideId, b: SideId) -> bool {
    a != b && (coalitions.of(a).is_empty() || coalitions.of(b).is_empty())
}

fn join(play: &mut Play, a: SideId, b: SideId) {
    play.affairs().coalitions.join(a, b);
    let members = play.coalitions.of(a).to_vec();
    members.iter().for_each(|&from| members.iter().for_each(|&to| set_offer(play, from, to, false)));
    for besieger in play.forces_where(|force| force.posture.is_besieging()) {
        let at = play.force(besieger).at;
        if at.is_some_and(|at| play.is_friendly(besieger, at)) {
            play.place(besieger, at);
        }
    }
    let is_between_friends =
        |battle: &&std::sync::Arc<Battle>| play.are_friends(battle.parties[0].side, battle.parties[1].side);
    for place in play.battles.iter().filter(is_between_friends).map(|battle| battle.place).collect::<Vec<_>>() {
        play.decide(place, BattleResult::new(Decision::CalledOff, Vec::new()), Vec::new());
    }
    let names = Arg::list(members);
    play.rouse(Event::new(RULE, say!(Great: now_allies = "{} are now allies", names), Audience::Public));
}

fn offer_alliance(play: &mut Play, from: SideId, to: SideId) {
    let [(_, their_offer), _] = marks(play.theatre, to, from);
    if play.are_friends(from, to) {
        return;
    }
    if play.books[to.index()].marks.has(&their_offer) && can_ally(&play.coalitions, from, to) {
        return join(play, from, to);
    }
    set_offer(play, from, to, true);
    let both: Audience = play.theatre.seats_of(from).chain(play.theatre.seats_of(to)).collect();
    play.rouse(Event::new(RULE, say!(Notable: offers_alliance = "{} offers an alliance to {}", from, to), both));
}

fn break_off(play: &mut Play, side: SideId) {
    play.theatre.side_ids().for_each(|to| set_offer(play, side, to, false));
    let former: Vec<SideId> = play.coalitions.of(side).iter().copied().filter(|&other| other != side).collect();
    if former.is_empty() {
        return;
    }
    play.affairs().coalitions.leave(side);
    let names = Arg::list(former.clone());
    let line = say!(Great: breaks_off = "{} breaks off its alliance with {}", side, names);
    play.rouse(Event::new(RULE, line, Audience::Public));
    // Whoever holds a place stays in it. On anyone else's ground, it is the one who has broken off that goes.
    let must_go = |force: &Force, at| {
        let is_his = play.holder(at) == Some(side);
        let shares_it = play
            .enemies_at(at, force.side)
            .any(|(_, other)| if is_his { other.side == side } else { former.contains(&other.side) });
        shares_it && if is_his { former.contains(&force.side) } else { force.side == side }
    };
    for force in play.forces_where(|force| force.is_ashore() && force.at.is_some_and(|at| must_go(force, at))) {
        play.then(Moment::Retreat { force, barred: None });
    }
}

pub static LISTING: Listing = Listing::of::<Coalitions>("treaties.coalitions")
    .needs(&[provision::ORDERS])
    .verbs(&[&ALLY, &BREAK])
    .umpire_verbs(&[&JOIN, &PART])
    .cues(&[Cue::Answered, Cue::StepEnd])
    .topic(Topic::Treaties);

impl Mechanic for Coalitions {
    fn offer(&self, view: &View, offers: &mut Offers) {
        let (Some(side), known) =
            (view.side().filter(|_| view.stage() == Some(Stage::Orders) && view.is_head()), view.knowledge)
        else {
            return;
        };
        let has_offered = |to| known.books.marks.has(&marks(view.theatre, side, to)[0].1);
        let open = view
            .theatre
            .side_ids()
            .filter(|&to| can_ally(&known.coalitions, side, to) && !known.out.contains(&to) && !has_offered(to));
        offers.add(&ALLY, None, [Choices::one_of(open.map(|to| Value::Side(Some(to))))]);
        if !known.coalitions.of(side).is_empty()
            || known.books.marks.iter().any(|(mark, _)| mark.term == OFFERED_TO.term)
        {
            offers.add(&BREAK, None, []);
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        let sides = view.side().zip(order.is(&ALLY).then(|| order.side()).flatten());
        if sides.is_some_and(|(from, to)| view.knowledge.books.marks.has(&marks(view.theatre, from, to)[0].1)) {
            refuse!("You have offered that already, and the offer stands until they take it up or you break off.");
        }
        Ok(())
    }

    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Offers) {
        let sides = |test: &dyn Fn(SideId) -> bool| {
            Choices::one_of(
                theatre
                    .side_ids()
                    .filter(|&side| world.is_between_turns() && test(side))
                    .map(|side| Value::Side(Some(side))),
            )
        };
        offers.add(&JOIN, None, [sides(&|_| true), sides(&|_| true)]);
        offers.add(&PART, None, [sides(&|side| !world.coalitions.of(side).is_empty())]);
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let side = |slot| JOIN.read(order, slot).side().unwrap_or_default();
        if order.is(&PART) {
            break_off(play, order.side().unwrap_or_default());
        } else if play.are_friends(side(WHO), side(WITH)) {
            refuse!("Those are friends already; name two sides that are not.");
        } else {
            join(play, side(WHO), side(WITH));
        }
        Ok(())
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Answered(Stage::Orders) => {
                for (seat, order) in play.orders(&ALLY) {
                    order.side().into_iter().for_each(|to| offer_alliance(play, play.side_of(seat), to));
                }
            }
            Moment::StepEnd => {
                play.orders(&BREAK).into_iter().for_each(|(seat, _)| break_off(play, play.side_of(seat)))
            }
            _ => {}
        }
    }

    fn change_secrets(&self, world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        for side in theatre.side_ids().filter(|&side| side != theatre.seat(seat).side) {
            world.books[side.index()].marks.set(marks(theatre, side, SideId(0))[0].1.clone(), 1);
        }
    }
}
