use std::collections::BTreeSet;

use galloper_view::{Name, Sighting, Unit};

use crate::mechanics::prelude::*;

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

impl Mechanic for Armies {
    type State = ();
    const NEEDS: &[Provision] = &[Provision::Plans];
    const VERBS: &[&Verb] = &[&SPLIT, &DIVIDE, &MERGE];

    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Split, &SPLIT);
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
                offers.push(Offer::new(&SPLIT, Some(handle), vec![units]));
            }
            for size in able(force).map(|unit| unit.strength.rounded_up()).filter(|_| has_room).collect::<BTreeSet<_>>()
            {
                let alike = able(force).filter(|unit| unit.strength.rounded_up() == size).map(name);
                offers.push(Offer::new(
                    &DIVIDE,
                    Some(handle),
                    vec![Choices::Between(1, size - 1), Choices::one_of(alike)],
                ));
            }
            let others = armies.clone().filter(|&(other, it)| other != handle && it.at == force.at);
            offers.push(Offer::new(
                &MERGE,
                Some(handle),
                vec![Choices::one_of(others.map(|(other, _)| Value::Force(other)))],
            ));
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        let Some(force) = order.subject.map(|handle| view.force(handle)) else { return Ok(()) };
        if Self::VERBS.iter().any(|verb| order.is(verb))
            && view.stage() == Some(Stage::Orders)
            && view.awaiting_orders().all(|(handle, _)| Some(handle) != order.subject)
        {
            refuse!("{} takes no fresh orders now, and so cannot split or merge.", force.name);
        }
        match &order.values[..] {
            [Value::List(units)]
                if order.is(&SPLIT) && able(force).all(|unit| units.contains(&Value::Unit(unit.name.clone()))) =>
            {
                refuse!("That is the whole of {}; leave it at least one unit.", force.name)
            }
            [Value::Number(count), Value::Unit(name)]
                if order.is(&DIVIDE)
                    && able(force).any(|unit| {
                        unit.name == *name && unit.strength <= Strength::whole((*count).clamp(0, 1 << 30))
                    }) =>
            {
                refuse!("{name} has not {count} to spare; split off fewer, or the whole unit.")
            }
            _ => Ok(()),
        }
    }

    fn received(&self, (): &mut (), play: &mut Play, seat: SeatId, order: &Order) {
        let Some(force) = play.subject(seat, order).filter(|_| Self::VERBS.iter().any(|verb| order.is(verb))) else {
            return;
        };
        let units: Vec<Name> = match &order.values[..] {
            [Value::List(units)] => units.iter().map(|unit| unit.unit().clone()).collect(),
            [count, unit] => play
                .world
                .force(force)
                .unit_named(unit.unit())
                .map(|unit| play.divide(force, unit, Strength::whole(count.number())))
                .into_iter()
                .collect(),
            values => {
                let other = play.world.desk(seat).picture.force(values[0].force());
                play.tell(
                    Event::new(RULE, say!("{} takes in {}", play.name(force), play.name(other)), seat)
                        .of_kind(Kind::Notice),
                );
                return play.merge(force, other);
            }
        };
        let part = play.split_off(force, &units, play.next_number(play.side_of(seat)), ForceKind::Troops);
        let line = say!(
            "{} is formed from {}, with {}",
            play.name(part),
            play.name(force),
            play.theatre.tally(&play.world.force(part).units)
        );
        play.tell(Event::new(RULE, line, seat).of_kind(Kind::Notice));
    }
}
