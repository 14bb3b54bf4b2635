use std::collections::BTreeSet;

use crate::prelude::*;

/// Numbered armies, which split and merge freely wherever they stand.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Armies {
    /// How many one commander can have at a time.
    #[schemars(title = "Most armies", transform = counts("armies"))]
    most: u8,
}

const RULE: &str = "command.regrouping";

const SPLIT: Verb = Verb {
    key: "split",
    label: "Split off units",
    phrases: &["@ splits off #", "@ detaches|leaves #"],
    slots: &[Slot::new("Units", SlotKind::List(&SlotKind::Unit))],
    effect: Effect::Immediate,
    when: "for an army with more than one unit, if you have a number free for another",
    help: "They become a new army at once, with their share of the food, and can be given orders of their own.",
};

const DIVIDE: Verb = Verb {
    key: "divide",
    label: "Split off part of a unit",
    phrases: &["@ splits off # from #", "@ detaches|leaves # from|of #"],
    slots: &[Slot::new("How many", SlotKind::Number), Slot::new("From", SlotKind::Unit)],
    when: "if you have a number free for another army",
    ..SPLIT
};

const MERGE: Verb = Verb {
    key: "merge",
    label: "Take in another army",
    phrases: &["@ takes in #", "@ merges with #", "@ absorbs #"],
    slots: &[Slot::new("Army", SlotKind::Force)],
    effect: Effect::Immediate,
    when: "for two of your armies in one place",
    help: "At once. It keeps its own number, its march and its standing orders.",
};

fn able(force: &Sighting) -> impl Iterator<Item = &Unit> + Clone {
    force.units.iter().filter(|unit| !unit.strength.is_zero())
}

fn is_free(force: &Sighting) -> bool {
    force.kind == ForceKind::Troops && force.at.is_some() && force.with.is_none() && !force.marks.has(Force::ENGAGED)
}

pub static LISTING: Listing =
    Listing::of::<Armies>("command.armies").needs(&[provision::PLANS]).verbs(&[&SPLIT, &DIVIDE, &MERGE]);

impl Mechanic for Armies {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Split, &SPLIT);
        doctrine.add(Purpose::Join, &MERGE);
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        let has_room =
            view.fielded().filter(|(_, force, _)| force.kind == ForceKind::Troops).count() < self.most.into();
        let armies = view.awaiting_orders().filter(|(_, force)| is_free(force) && view.is_in_sight(force));
        for (handle, force) in armies.clone().filter(|&(handle, _)| view.is_in_focus(handle)) {
            let name = |unit: &Unit| Value::Unit(unit.name.clone());
            if has_room && able(force).count() > 1 {
                let either = || Choices::one_of(able(force).map(|unit| Value::List(vec![name(unit)])));
                let units = if able(force).count() == 2 { either() } else { Choices::some_of(able(force).map(name)) };
                offers.add(&SPLIT, Some(handle), [units]);
            }
            for size in able(force).map(|unit| unit.strength.rounded_up()).filter(|_| has_room).collect::<BTreeSet<_>>()
            {
                let alike = able(force).filter(|unit| unit.strength.rounded_up() == size).map(name);
                offers.add(&DIVIDE, Some(handle), [Choices::Between(1, size - 1), Choices::one_of(alike)]);
            }
            let others = armies.clone().filter(|&(other, it)| other != handle && it.position() == force.position());
            offers.add(&MERGE, Some(handle), [Choices::one_of(others.map(|(other, _)| Value::Force(other)))]);
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        let Some(force) = order.subject.map(|handle| view.force(handle)) else { return Ok(()) };
        if view.stage() == Some(Stage::Orders)
            && view.awaiting_orders().all(|(handle, _)| Some(handle) != order.subject)
        {
            refuse!("{} takes no fresh orders now, and so cannot split or merge.", force.name);
        }
        if order.is(&SPLIT) && able(force).all(|unit| order.list().contains(&Value::Unit(unit.name.clone()))) {
            refuse!("That is the whole of {}; leave it at least one unit.", force.name);
        }
        let is_too_few = |unit: &Unit| {
            unit.name == *order.unit() && unit.strength <= Strength::whole(order.number().clamp(0, 1 << 30))
        };
        if order.is(&DIVIDE) && able(force).any(is_too_few) {
            refuse!("{} has not {} to spare; split off fewer, or the whole unit.", order.unit(), order.number());
        }
        Ok(())
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        let Some(force) = play.subject(seat, order) else {
            return;
        };
        if order.is(&MERGE) {
            let other = play.desk(seat).picture.force(order.force());
            let line = say!(takes_in = "{} takes in {}", play.name(force), play.name(other));
            play.tell(Event::new(RULE, line, seat).of_kind(Kind::Notice));
            return play.merge(force, other);
        }
        let units: Vec<Name> = if order.is(&SPLIT) {
            order.list().iter().map(|unit| unit.unit().clone()).collect()
        } else {
            let unit = play.force(force).unit_named(order.unit());
            Vec::from_iter(unit.map(|unit| play.divide(force, unit, Strength::whole(order.number()))))
        };
        let part = play.split_off(force, &units, play.next_number(play.side_of(seat)), ForceKind::Troops);
        let line =
            say!(formed = "{} is formed from {}, with {}", play.name(part), play.name(force), play.contents(part));
        play.tell(Event::new(RULE, line, seat).of_kind(Kind::Notice));
    }
}
