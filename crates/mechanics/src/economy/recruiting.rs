use crate::prelude::*;

/// At a rest, money makes losses good, and only then buys new units and better ones.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Recruiting {
    /// What it costs to restore one point of strength, or as many as the next setting says.
    #[schemars(title = "Price of making good a loss", transform = money())]
    price_per_point: std::num::NonZeroU16,
    /// How much strength that price brings back. If it is empty, it is one.
    #[schemars(title = "Made good for that price", transform = strength())]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    restored_for_that: Option<std::num::NonZeroU32>,
    /// At a rest, a unit of one type can be made into another.
    #[schemars(title = "Improving a unit")]
    upgrade: Option<Upgrade>,
}

/// A unit whose type has the tag `from` becomes the type that has the tag `to`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Upgrade {
    /// A unit whose type has this tag can be improved.
    #[schemars(title = "Tag of the type before")]
    from: String,
    /// It becomes the type that has this tag.
    #[schemars(title = "Tag of the type after")]
    to: String,
    /// What it costs for one unit.
    #[schemars(title = "Price", transform = money())]
    price: u32,
}

const RULE: &str = "economy.recruiting";
const LOSSES: &str = "losses";

const RESTORE_ALL: Verb = Verb {
    key: "restore-all",
    label: "Make losses good",
    phrases: &["restore|replace all? losses", "make all? losses good"],
    slots: &[],
    effect: Effect::Replaces(LOSSES),
    when: "in winter",
    help: "Weakest unit first, as far as the money goes. This is done anyway unless you save.",
};

const SAVE: Verb = Verb {
    key: crate::common::SAVING,
    label: "Save the money",
    phrases: &["save|keep the|my? money", "save the? rest?"],
    slots: &[],
    effect: Effect::Replaces(LOSSES),
    when: "in winter, with losses to make good and nothing bought",
    help: "Restore only what you order. Nothing can be bought while losses remain.",
};

const RESTORE: Verb = Verb {
    key: "restore",
    label: "Restore a unit first",
    phrases: &["@ restores # by #"],
    slots: &[Slot::new("Unit", SlotKind::Unit), Slot::new("By", SlotKind::Number)],
    effect: Effect::Adds,
    when: "in winter, for a unit with losses, and with the money for it",
    help: "For when there is not enough money for everyone.",
};

const BUY: Verb = Verb {
    key: "buy",
    label: "Raise a unit",
    phrases: &["@ buys|raises|recruits #", "@ buys|raises|recruits a|an|one|1? new? # unit?"],
    slots: &[Slot::new("Type", SlotKind::UnitType)],
    effect: Effect::Adds,
    when: "in winter",
    help: "It joins at full strength.",
};

const UPGRADE: Verb = Verb {
    key: "upgrade",
    label: "Make a unit heavy",
    phrases: &["@ upgrades #", "@ makes # heavy"],
    slots: &[Slot::new("Unit", SlotKind::Unit)],
    effect: Effect::Adds,
    when: "in winter",
    help: "It keeps its name and strength.",
};

fn shortfall(unit: &Unit) -> i64 {
    (unit.full - unit.strength).rounded_down().max(0)
}

/// The orders with this verb that name this unit.
fn naming<'a>(
    view: &View<'a>,
    verb: &Verb,
    force: Handle,
    unit: &'a Unit,
) -> impl Iterator<Item = &'a Order> + use<'a> {
    view.ordered(verb).filter(move |order| order.subject == Some(force) && *order.unit() == unit.name)
}

impl Recruiting {
    fn lot(&self) -> i64 {
        self.restored_for_that.map_or(1, |lot| lot.get().into())
    }

    fn price_of(&self, points: i64) -> i64 {
        points * i64::from(self.price_per_point.get()) / self.lot()
    }

    fn points_for(&self, money: i64) -> i64 {
        money.saturating_mul(self.lot()) / i64::from(self.price_per_point.get())
    }

    fn upgraded_type(&self, theatre: &Theatre) -> Option<(&Upgrade, TypeId)> {
        self.upgrade.as_ref().and_then(|upgrade| Some((upgrade, theatre.tagged(&upgrade.to).ok()?)))
    }

    /// How many of a type the force will have once its orders are carried out.
    fn count(&self, view: &View, handle: Handle, kind: TypeId) -> u32 {
        let own = |verb| view.ordered(verb).filter(move |order| order.subject == Some(handle));
        let bought = own(&BUY).filter(|order| order.unit_type() == kind).count();
        let upgraded =
            own(&UPGRADE).filter(|_| self.upgraded_type(view.theatre).is_some_and(|(_, to)| to == kind)).count();
        view.force(handle).count(kind) + (bought + upgraded) as u32
    }

    fn has_room(&self, view: &View, handle: Handle, kind: TypeId) -> Result<(), Refusal> {
        view.theatre.unit_type(kind).check_collection(self.count(view, handle, kind) + 1)
    }

    fn offer_restoring(&self, view: &View, handle: Handle, force: &Sighting, offers: &mut Offers) {
        let points = |order: &Order| order.number();
        let affordable = self.points_for(view.knowledge.books.money) - view.ordered(&RESTORE).map(points).sum::<i64>();
        let named = offers.vetted.map(|order| order.unit());
        for unit in force.units.iter().filter(|unit| named.is_none_or(|name| *name == unit.name) && shortfall(unit) > 0)
        {
            let wanting = shortfall(unit) - naming(view, &RESTORE, handle, unit).map(points).sum::<i64>();
            let choices =
                vec![Choices::one_of([Value::Unit(unit.name.clone())]), Choices::Between(1, wanting.min(affordable))];
            offers.add(&RESTORE, Some(handle), choices);
        }
    }

    fn offer_purchases(&self, view: &View, handle: Handle, force: &Sighting, offers: &mut Offers) {
        let priced =
            view.theatre.type_ids().filter_map(|kind| Some((kind, i64::from(view.theatre.unit_type(kind).price?))));
        let priced = priced.filter(|&(kind, _)| !view.theatre.unit_type(kind).is_a_boat());
        let types = priced.filter(|&(kind, cost)| view.can_afford(cost) && self.has_room(view, handle, kind).is_ok());
        let types = types.map(|(kind, cost)| Candidate {
            cost,
            worth: view.theatre.unit_type(kind).power_for(cost),
            ..Value::UnitType(kind).into()
        });
        offers.make(&BUY, Some(handle), || [Choices::one_of(types)]);
        if let Some((upgrade, to)) = self.upgraded_type(view.theatre)
            && offers.wants(&UPGRADE)
            && view.can_afford(upgrade.price.into())
            && self.has_room(view, handle, to).is_ok()
        {
            let fit = |unit: &&Unit| {
                view.theatre.unit_type(unit.kind).has(&upgrade.from)
                    && naming(view, &UPGRADE, handle, unit).count() == 0
            };
            let gain =
                |unit: &Unit| [to, unit.kind].map(|kind| view.theatre.unit_type(kind).power_for(upgrade.price.into()));
            let candidate =
                |unit: &Unit| Candidate::rated(Value::Unit(unit.name.clone()), gain(unit)[0] - gain(unit)[1]);
            let units = Choices::one_of(force.units.iter().filter(fit).map(candidate));
            offers.push(Offer::new(&UPGRADE, Some(handle), [units]).costing(upgrade.price.into()));
        }
    }

    /// `first` are the orders to restore some unit ahead of the rest.
    fn restore(&self, play: &mut Play, side: SideId, first: &[(ForceId, Order)]) {
        let (forces, orders) = (
            play.forces_where(|force| force.side == side),
            play.theatre.seats_of(side).flat_map(|seat| &play.desk(seat).orders),
        );
        let (saving, committed) =
            orders.fold((false, 0), |(saving, cost), order| (saving || order.is(&SAVE), cost + order.cost));
        let mut points = self.points_for((play.books[side.index()].money - committed).max(0));
        // For each unit with losses, how many points it is given.
        let mut restored: Vec<(ForceId, usize, i64)> = Vec::new();
        for &force in &forces {
            let units = play.force(force).units.iter().enumerate();

            restored.extend(units.filter(|(_, unit)| shortfall(unit) > 0).map(|(index, _)| (force, index, 0)));
        }
        let mut give = |play: &mut Play, (force, unit, total): &mut (ForceId, usize, i64), wanted: i64| {
            let given = wanted.min(points).min(shortfall(&play.force(*force).units[*unit]));
            if given > 0 {
                (points, *total) = (points - given, *total + given);
                play.gain(*force, *unit, Strength::whole(given), RULE);
            }
        };
        for (force, order) in first.iter().filter(|(force, _)| forces.contains(force)) {
            let unit = play.force(*force).unit_named(order.unit());
            if let Some(entry) = restored.iter_mut().find(|entry| (entry.0, Some(entry.1)) == (*force, unit)) {
                give(play, entry, order.number());
            }
        }
        if !saving {
            restored.sort_by_key(|&(force, unit, _)| play.force(force).units[unit].strength);
            restored.iter_mut().for_each(|entry| give(play, entry, i64::MAX));
        }

        for force in forces {
            let own = restored.iter().filter(|&&(of, _, given)| of == force && given > 0);
            let total: i64 = own.clone().map(|(.., given)| given).sum();
            let units = &play.force(force).units;
            let details = Vec::from_iter(
                own.map(|&(_, unit, given)| say!(gains = "{} gains {}", &units[unit].name, Strength::whole(given))),
            );
            if total > 0 {
                let cost = self.price_of(total);
                play.earn(side, -cost, RULE);
                let line = say!(
                    makes_good = "{} makes good {} of its losses, for {}",
                    play.name(force),
                    Strength::whole(total),
                    Arg::Money(cost)
                );
                play.hold(Event::new(RULE, line, play.seats_of(side)).with_details(details));
            }
        }
    }

    fn recruit(&self, play: &mut Play) {
        let first = play.force_orders(&RESTORE);
        for side in play.theatre.side_ids().filter(|side| !play.out.contains(side)).collect::<Vec<_>>() {
            self.restore(play, side, &first);
        }
        for (force, order) in play.force_orders(&BUY) {
            let unit = play.add_unit(force, order.unit_type(), None, RULE);
            let army = play.force(force);
            play.buy(
                RULE,
                army.side,
                order.cost,
                say!(Notable: raises = "{} raises {}", &army.name, &army.units[unit].name),
            );
        }
        for (force, order) in play.force_orders(&UPGRADE) {
            let (army, name) = (play.force(force), order.unit());
            let (Some(unit), Some((_, to))) = (army.unit_named(name), self.upgraded_type(play.theatre)) else {
                continue;
            };
            let side = army.side;
            play.change_units(force, RULE, |units| units[unit].kind = to);
            let line = say!(becomes = "{} becomes {}", name, play.theatre.unit_type(to).name.clone());
            play.buy(RULE, side, order.cost, line);
        }
    }
}

pub static LISTING: Listing = Listing::of::<Recruiting>("economy.recruiting")
    .needs(&[provision::MONEY, provision::REST_TURNS])
    .verbs(&[&RESTORE_ALL, &BUY, &UPGRADE, &RESTORE, &SAVE])
    .cues(&[Cue::Answered, Cue::Looked]);

impl Mechanic for Recruiting {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        [&BUY, &UPGRADE].into_iter().for_each(|verb| doctrine.add(Purpose::Outlay, verb));
    }

    fn words(&self, theatre: &Theatre) -> Vec<(&'static str, String)> {
        let priced = theatre.unit_types.iter().filter_map(|kind| Some(format!("{} for {}", kind.price?, kind.name)));
        let upgrade = self.upgraded_type(theatre).and_then(|(upgrade, to)| {
            let [from, to] = [theatre.tagged(&upgrade.from).ok()?, to].map(|kind| &theatre.unit_type(kind).name);
            Some(format!("a unit of {from} becomes {to}"))
        });
        vec![
            ("lot", self.lot().to_string()),
            ("prices", prose::and(priced)),
            ("improvement", upgrade.unwrap_or_default()),
        ]
    }

    fn faults(&self, theatre: &Theatre) -> Vec<String> {
        let tags = self.upgrade.iter().flat_map(|upgrade| [&upgrade.from, &upgrade.to]);
        tags.filter_map(|tag| theatre.tagged(tag).err()).collect()
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        if view.stage() != Some(Stage::Rest) || !view.is_head() {
            return;
        }
        offers.make(&RESTORE_ALL, None, Vec::new);
        for (handle, force) in view.armies() {
            self.offer_purchases(view, handle, force, offers);
            if offers.wants(&RESTORE) {
                self.offer_restoring(view, handle, force, offers);
            }
        }
        if view.knowledge.books.earmarked > 0 && view.committed() == 0 {
            offers.add(&SAVE, None, []);
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        let bought = match (order.is(&BUY), order.is(&UPGRADE)) {
            (true, _) => Some(order.unit_type()).map(|kind| (kind, view.theatre.unit_type(kind).price)),
            (_, true) => self.upgraded_type(view.theatre).map(|(upgrade, to)| (to, Some(upgrade.price))),
            _ => None,
        };
        let (Some((kind, Some(price))), Some(handle)) = (bought, order.subject) else { return Ok(()) };
        view.afford(price.into())?;
        self.has_room(view, handle, kind)
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Answered(Stage::Rest) => self.recruit(play),
            // The losses are those that the paymaster knows of.
            Moment::Looked if play.date().rest => {
                for seat in play.theatre.seat_ids() {
                    let (view, side) = (play.view(seat), play.side_of(seat));
                    if view.is_head() {
                        let own = view.knowledge.forces.iter().filter(|force| force.side == side && !force.gone);
                        let losses: i64 = own.map(|force| force.units.iter().map(shortfall).sum::<i64>()).sum();
                        play.affairs().books[side.index()].earmarked = self.price_of(losses);
                    }
                }
            }
            _ => {}
        }
    }
}
