use crate::prelude::*;

/// A force takes one action a turn from its plan, so a commander is asked only when he has something to decide.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Queued {}

const ANY: &str = "for a force under your command";

const HOLD: Verb = Verb {
    key: "hold",
    label: "Hold",
    phrases: &["@at holds", "@ halts|stays|rests"],
    slots: &[],
    effect: Effect::Queues(Takes::Patience),
    when: ANY,
    help: "Drops its plan and stays put. You are asked again when there is news.",
};

const WAIT: Verb = Verb {
    key: "wait",
    label: "Wait",
    phrases: &["@ waits # turns", "@ waits|holds for # turns"],
    slots: &[Slot::new("Turns", SlotKind::Number)],
    effect: Effect::Queues(Takes::Patience),
    when: ANY,
    help: "Every turn of the calendar counts, a night as much as a day.",
};

/// Hands each force its new orders: at once if their writer is with it, and otherwise by courier.
fn hand_out(play: &mut Play, seat: SeatId) {
    let (desk, view) = (play.desk(seat), play.view(seat));
    let for_force = |handle| {
        desk.orders.iter().filter(|order| order.subject == Some(handle) && order.takes.is_some()).cloned().collect()
    };
    let plans: Vec<(_, Vec<Order>)> = view.commanded().map(|(handle, _)| (handle, for_force(handle))).collect();
    for (handle, orders) in plans.into_iter().filter(|(_, orders)| !orders.is_empty()) {
        let (force, view) = (play.desk(seat).picture.force(handle), play.view(seat));
        if play.force(force).position() == play.position_of(seat) || !play.rules.provides(provision::SLOW_WORD) {
            play.give_plan(force, &orders);
            continue;
        }
        let text = orders.iter().map(|order| play.rules.read_back(&view, order) + ".").collect::<Vec<_>>().join("\n");
        // He goes by what he has ordered until he hears otherwise.
        let plan = view.plan(handle).cloned().collect();
        std::sync::Arc::make_mut(&mut play.knowledge_mut(seat).forces[handle.index()]).plan = plan;
        let to = play.force(force).seat;
        play.affairs().mail.post(seat, to, text).orders = Some((force, orders));
    }
}

fn choose_action(play: &mut Play, force: ForceId) {
    let night = play.date().night;
    let army = play.force(force);
    let needs_a_place = |order: &Order| matches!(order.takes, Some(Takes::Daylight | Takes::AnyTurn));
    if army.kind == ForceKind::Troops && army.part_way.is_some() && army.plan.first().is_some_and(needs_a_place) {
        let line =
            say!(on_the_road = "{} is between two places, and cannot carry out its orders there", play.name(force));
        return play.abandon(force, "actions.halt", line);
    }
    let army = play.condition(force);
    let can_do = |order: &&Order| !(night && order.takes == Some(Takes::Daylight));
    match army.plan.first_mut() {
        Some(order) if order.is(&WAIT) && order.number() > 1 => order.values = vec![Value::Number(order.number() - 1)],
        Some(order) if order.is(&WAIT) => play.done(force),
        _ if army.marks.has(Sighting::TIRED) || army.tasks.busy => {}
        _ => army.tasks.action = army.plan.first().filter(can_do).cloned(),
    }
}

/// Whether a force in the commander's sight has nothing to do, at a time when it could be doing something.
fn is_idle(view: &View, force: &Sighting) -> bool {
    let is_carried = force.kind == ForceKind::General && force.with.is_some();
    let needs_no_orders = is_carried
        || view.is_delegated(force)
        || force.kind.rear().is_some()
        || force.kind == ForceKind::Detachment
        || force.marks.has(Sighting::TIRED);
    view.is_in_sight(force) && force.plan.is_empty() && !needs_no_orders && !view.date().night
}

pub static LISTING: Listing = Listing::of::<Queued>("actions.queued")
    .needs(&[provision::ORDERS])
    .provides(&[provision::PLANS])
    .verbs(&[&HOLD, &WAIT])
    .overhears(true)
    .cues(&[Cue::Asked, Cue::Answered, Cue::Moves]);

impl Mechanic for Queued {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Stand, &WAIT);
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        for opening in [ForceKind::General, ForceKind::Troops, ForceKind::Boats]
            .into_iter()
            .flat_map(|kind| view.openings(kind, Takes::Patience))
        {
            offers.extend([opening.offer(&HOLD, []), opening.offer(&WAIT, [Choices::Between(1, 12)])]);
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        let (Some(takes), Some(opening)) =
            (order.takes, order.subject.and_then(|handle| view.opening(handle, order.then)))
        else {
            return Ok(());
        };
        let name = &opening.force.name;
        if let Some(prompt) = view.knowledge.prompt.as_ref().filter(|prompt| prompt.stage == Stage::Deployment) {
            refuse!(
                "{name} takes no orders yet. {} first, and then the umpire opens the first turn.",
                prompt.ask.words(view.theatre)
            );
        }
        if opening.force.marks.has(Sighting::COMPELLED) {
            refuse!("{name} must retreat, and takes no other order until it has.");
        }
        if view.stage() == Some(Stage::Orders) && view.awaiting_orders().all(|(handle, _)| handle != opening.handle) {
            refuse!("{name} is not in contact with the enemy, and keeps to its orders until the week is out.");
        }
        if opening.force.kind == ForceKind::Detachment {
            refuse!("{name} stays where it is until a brigade picks it up.");
        }
        match opening.bar(view, takes).filter(|_| view.stage().is_some()) {
            Some(reason) => {
                refuse!("{name} {reason}; begin the order with \"then\" to have it done as soon as it can be.")
            }
            None => Ok(()),
        }
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Asked(Stage::Orders) => {
                for seat in play.theatre.seat_ids() {
                    let view = play.view(seat);
                    let pressing = play.last_date().is_none()
                        || play.desk(seat).roused
                        || view.awaiting_orders().any(|(_, force)| is_idle(&view, force));
                    play.knowledge_mut(seat).prompt.iter_mut().for_each(|prompt| prompt.pressing = pressing);
                }
            }
            Moment::Answered(Stage::Orders) => {
                // Of two orders that reach a force together the later stands, so that from higher up goes last.
                let mut seats = Vec::from_iter(play.theatre.seat_ids());
                seats.sort_by_key(|&seat| play.view(seat).knowledge.command.delegated.len());
                seats.into_iter().for_each(|seat| hand_out(play, seat));
                // To hold is the end of a plan, so with anything after it there is nothing to wait for.
                for force in play.forces_where(|force| force.plan.len() > 1) {
                    let plan = &mut play.condition(force).plan;
                    let last = plan.pop();
                    plan.retain(|order| !order.is(&HOLD));
                    plan.extend(last);
                }
            }
            Moment::Moves => {
                play.forces_where(|force| force.at.is_some()).into_iter().for_each(|force| choose_action(play, force))
            }
            _ => {}
        }
    }

    fn change_secrets(&self, world: &mut World, setup: &Setup, seat: SeatId) {
        for force in unseen_by(world, setup, seat) {
            world.force_mut(force).plan = vec![Order::new(&WAIT, None, vec![Value::Number(7)])].into();
        }
    }
}
