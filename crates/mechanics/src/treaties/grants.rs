use crate::prelude::*;

/// Passage and the right to trace supply, granted in secret to named armies for one turn.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Grants {}

const GRANTS: [(Term, &[Right]); 3] = [
    (term!(passage = "passage"), &[Right::Passage]),
    (term!(supply = "supply"), &[Right::Supply]),
    (term!(passage_and_supply = "passage and supply"), &[Right::Passage, Right::Supply]),
];
const RIGHTS: &[Term] = &[GRANTS[0].0, GRANTS[1].0, GRANTS[2].0];

const GRANT: Verb = Verb {
    key: "grant",
    label: "Grant passage or supply",
    phrases: &["grant # to #", "@ grants # to #"],
    slots: &[Slot::new("Grant", SlotKind::Choice(RIGHTS)), Slot::new("To", SlotKind::List(&SlotKind::Force))],
    effect: Effect::AddsOnce,
    when: "with the orders for a campaigning turn",
    help: "It holds for this turn only. They are not told, unless you write to them, and an army can refuse passage and attack all the same.",
};

const REFUSE: Verb = Verb {
    key: "refuse-passage",
    label: "Attack even if granted passage",
    phrases: &["@ refuses|declines any? passage"],
    slots: &[],
    effect: Effect::Replaces("refuse-passage"),
    when: "in a campaigning turn, for an army on the map",
    help: "The army refuses any passage this turn, and so attacks the foreign city that it enters.",
};

pub static LISTING: Listing = Listing::of::<Grants>("treaties.grants")
    .needs(&[provision::ORDERS])
    .verbs(&[&GRANT, &REFUSE])
    .cues(&[Cue::Answered]);

impl Mechanic for Grants {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Insist, &REFUSE);
        doctrine.add(Purpose::Grant, &GRANT);
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        if view.stage() == Some(Stage::Orders) {
            let foreign = view.forces().filter(|(_, force)| Some(force.side) != view.side() && force.at.is_some());
            let foreign = || Choices::some_of(foreign.map(|(handle, _)| Value::Force(handle)));
            let terms = GRANTS.map(|(words, rights)| Candidate::rated(Value::Choice(words), rights.len() as i32));
            offers.make(&GRANT, None, || [Choices::one_of(terms), foreign()]);
            let armies = view.fielded().filter(|(_, force, _)| force.kind == ForceKind::Troops);
            armies.for_each(|(handle, ..)| offers.make(&REFUSE, Some(handle), Vec::new));
        }
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        let Moment::Answered(Stage::Orders) = moment else { return };
        for (seat, order) in play.orders(&GRANT) {
            let by = play.side_of(seat);
            let Some(&(words, rights)) = GRANTS.iter().find(|(words, _)| order.says(*words)) else {
                continue;
            };
            for handle in order.list() {
                let to = play.desk(seat).picture.force(handle.force());
                // Or anyone could make his cities safe by granting passage to all.
                let refuses_passage = play.order(to, &REFUSE).is_some();
                let wanted = rights.iter().filter(|&&right| right == Right::Supply || !refuses_passage);
                play.affairs().grants.extend(wanted.map(|&right| Grant { by, to, right }));
                let line = say!(offered_this = "{} is offered {} by {} this turn", play.name(to), words, by);
                play.hold(Event::new("treaties.grant", line, seat));
            }
        }
    }

    fn change_secrets(&self, world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        for by in theatre.side_ids().filter(|&by| by != theatre.seat(seat).side) {
            let forces = world.everyone_where(|_| true).into_iter();
            world.grants.extend(forces.map(|to| Grant { by, to, right: Right::Passage }));
        }
    }
}
