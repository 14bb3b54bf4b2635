use crate::mechanics::prelude::*;
use crate::world::{Grant, Right};

/// Passage and the right to trace supply, granted in secret to named armies for one turn.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Grants {}

const RIGHTS: &[&str] = &["passage", "supply", "passage and supply"];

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

impl Mechanic for Grants {
    type State = ();
    const NEEDS: &[Provision] = &[Provision::Orders];
    const VERBS: &[&Verb] = &[&GRANT, &REFUSE];
    const CUES: &[Cue] = &[Cue::Answered];

    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Insist, &REFUSE);
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        if view.stage() == Some(Stage::Orders) {
            let foreign = view.forces().filter(|(_, force)| Some(force.side) != view.side() && force.at.is_some());
            let foreign = || Choices::some_of(foreign.map(|(handle, _)| Value::Force(handle)));
            offers.make(&GRANT, None, || vec![Choices::words(RIGHTS), foreign()]);
            let armies = view.fielded().filter(|(_, force, _)| force.kind == ForceKind::Troops);
            armies.for_each(|(handle, ..)| offers.make(&REFUSE, Some(handle), Vec::new));
        }
    }

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        let Moment::Answered(Stage::Orders) = moment else { return };
        for (seat, order) in play.orders(&GRANT) {
            let (by, words) = (play.side_of(seat), order.values[0].choice());
            for handle in order.values[1].list() {
                let to = play.world.desk(seat).picture.force(handle.force());
                let rights = [("passage", Right::Passage), ("supply", Right::Supply)];
                // Or anyone could make his cities safe by granting passage to all.
                let is_wanted = |right| right == Right::Supply || play.order(to, &REFUSE).is_none();
                let granted = rights.map(|(word, right)| (words.contains(word) && is_wanted(right)).then_some(right));
                play.world.grants.extend(granted.into_iter().flatten().map(|right| Grant { by, to, right }));
                let line = say!("{} has {} from {} this turn", play.name(to), words.to_owned(), by);
                play.hold(Event::new("treaties.grant", line, seat));
            }
        }
    }

    fn change_secrets(&self, (): &mut (), world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        for by in theatre.side_ids().filter(|&by| by != theatre.seat(seat).side) {
            let forces = world.forces_where(|_| true).into_iter();
            world.grants.extend(forces.map(|to| Grant { by, to, right: Right::Passage }));
        }
    }
}
