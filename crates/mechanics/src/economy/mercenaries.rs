use crate::prelude::*;

/// Cheap units for a year, who may sit a battle out or be bought by the enemy.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mercenaries {
    /// The type of unit that has this tag is the one that is hired.
    #[schemars(title = "Tag of mercenaries")]
    tag: String,
    /// What one costs to hire for a year.
    #[schemars(title = "Price of a unit", transform = money())]
    price: u32,
    /// How many one side can hire.
    #[schemars(title = "Most in a year", transform = counts("units"))]
    most_a_year: u8,
    /// Each hired unit rolls these before a battle.
    #[schemars(title = "Dice for loyalty")]
    die: Dice,
    /// On this, with any bribe, they do not fight. On less they change sides.
    #[schemars(title = "They stay out on", transform = roll_of("die"))]
    stay_out_on: i8,
    /// A chest can be offered to the enemy's mercenaries before a battle.
    #[schemars(title = "Price of a chest of gold", transform = money())]
    chest_price: u32,
    /// Added to their roll.
    #[schemars(title = "When offered gold", transform = modifier())]
    if_bribed: i8,
}

const RULE: &str = "mercenaries.hire";
const GOLD: &str = "mercenaries.gold";
const CHESTS: Label = mark!(chests_of_gold = "chests of gold");

const HIRE: Verb = Verb {
    key: "hire",
    label: "Hire mercenaries",
    phrases: &["@ hires|buys mercenaries", "@ hires|buys a? mercenary infantry? unit?"],
    slots: &[],
    effect: Effect::Adds,
    when: "in winter",
    help: "One unit, for a year. It may stay out of a battle, or be bribed to change sides.",
};

const BUY_CHEST: Verb = Verb {
    key: "chest",
    label: "Buy a chest of gold",
    phrases: &["buy a? chest of? gold?", "buy gold"],
    slots: &[],
    effect: Effect::Adds,
    when: "in winter",
    help: "For bribing an enemy's mercenaries before a battle.",
};

const BRIBE: Verb = Verb {
    key: "bribe",
    label: "Offer gold",
    phrases: &["@ offers gold", "@ offers a|the? chest of? gold?", "@ bribes the? mercenaries"],
    slots: &[],
    effect: Effect::Replaces("bribe"),
    when: "in a campaigning turn, if you have a chest of gold",
    help: "A chest is spent in any battle this turn against an army with mercenaries.",
};

impl Mercenaries {
    fn may_hire(&self, view: &View, handle: Handle) -> Result<(), Refusal> {
        if view.ordered(&HIRE).count() >= self.most_a_year.into() {
            refuse!("At most {} mercenary units can be hired in a year.", self.most_a_year);
        }
        let kind = view.theatre.tagged(&self.tag).map_err(Refusal)?;
        let hired = view.ordered(&HIRE).filter(|order| order.subject == Some(handle)).count() as u32;
        view.theatre.unit_type(kind).check_collection(view.force(handle).count(kind) + hired + 1)
    }

    /// Where a force's mercenaries stand on its roster.
    fn among(&self, play: &Play, force: ForceId) -> Vec<usize> {
        let units = &play.force(force).units;
        (0..units.len()).filter(|&unit| play.theatre.unit_type(units[unit].kind).has(&self.tag)).collect()
    }

    fn test_loyalty(&self, play: &mut Play, battle: &Battle, role: Role) {
        let (place, enemy) = (battle.place, battle.party(role.other()));
        let mut hirelings = Vec::new();
        for &force in &battle.party(role).forces {
            let units = self.among(play, force).into_iter().map(|unit| &play.force(force).units[unit]);
            hirelings.extend(units.filter(|unit| !unit.strength.is_zero()).map(|unit| (force, unit.name.clone())));
        }
        let (briber, has_gold) = (enemy.forces[0], play.books[enemy.side.index()].marks.has(CHESTS));
        let bribed = !hirelings.is_empty() && has_gold && play.order(briber, &BRIBE).is_some();
        if bribed {
            play.side_marks(enemy.side).add(CHESTS, -1);
            let line =
                say!(sends_chest = "{} sends a chest of gold to the mercenaries at {}", play.name(briber), place);
            play.report(GOLD, line, &[briber]);
        }
        for (force, unit) in hirelings {
            let test = play.roll(&[RULE, play.theatre.place_name(place), &play.name(force), &unit], self.die);
            let test =
                test.plus_if(bribed, self.if_bribed, term!(bribed = "bribed")).needing(i64::from(self.stay_out_on) + 1);
            let (conduct, text) = match test.total().cmp(&self.stay_out_on.into()) {
                std::cmp::Ordering::Greater => (None, term!(Routine: fight = "{} of {} will fight")),
                std::cmp::Ordering::Equal => {
                    (Some(Conduct::StaysOut), term!(stays_out_battle = "{} of {} stays out of the battle"))
                }
                std::cmp::Ordering::Less => {
                    (Some(Conduct::ChangesSides), term!(Notable: goes_over = "{} of {} goes over to the enemy"))
                }
            };
            play.report(RULE, say!(text, &unit, play.name(force)).on(test), &[force, briber]);
            if let (Some(conduct), Some(battle)) = (conduct, play.battle_mut(place)) {
                battle.conduct.push((force, unit, conduct));
            }
        }
    }

    fn dismiss(play: &mut Play, force: ForceId, unit: usize, text: Term) {
        let army = play.force(force);
        play.report(RULE, say!(text, &army.units[unit].name, &army.name), &[force]);
        play.remove_unit(force, unit, RULE);
    }

    fn hire(&self, play: &mut Play) {
        for (force, order) in play.force_orders(&HIRE) {
            let Ok(kind) = play.theatre.tagged(&self.tag) else { continue };
            let unit = play.add_unit(force, kind, None, RULE);
            let army = play.force(force);
            play.buy(
                RULE,
                army.side,
                order.cost,
                say!(Notable: hires = "{} hires {}", &army.name, &army.units[unit].name),
            );
        }
        for (seat, order) in play.orders(&BUY_CHEST) {
            let side = play.side_of(seat);
            play.side_marks(side).add(CHESTS, 1);
            play.buy(GOLD, side, order.cost, say!(chest_gold = "A chest of gold is put by for {}", side));
        }
    }
}

pub static LISTING: Listing = Listing::of::<Mercenaries>("economy.mercenaries")
    .needs(&[provision::MONEY, provision::REST_TURNS])
    .verbs(&[&HIRE, &BUY_CHEST, &BRIBE])
    .cues(&[Cue::TurnStart, Cue::Answered, Cue::BeforeBattle, Cue::Fought]);

impl Mechanic for Mercenaries {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Outlay, &HIRE);
    }

    fn faults(&self, theatre: &Theatre) -> Vec<String> {
        theatre.tagged(&self.tag).err().into_iter().collect()
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        let can_hire = offers.wants(&HIRE) && view.can_afford(self.price.into());
        let can_bribe = view.stage() == Some(Stage::Orders) && view.knowledge.books.marks.has(CHESTS);
        for (handle, force) in view.armies().take_while(|_| can_hire || can_bribe) {
            if can_hire && self.may_hire(view, handle).is_ok() {
                let kind = view.theatre.tagged(&self.tag).map(|kind| view.theatre.unit_type(kind));
                let worth = kind.map_or(0, |kind| kind.power_for(self.price.into()));
                offers.push(Offer::new(&HIRE, Some(handle), []).costing(self.price.into()).rated(worth));
            }
            if can_bribe && force.at.is_some() {
                offers.add(&BRIBE, Some(handle), []);
            }
        }
        if view.can_afford(self.chest_price.into()) {
            offers.push(Offer::new(&BUY_CHEST, None, []).costing(self.chest_price.into()));
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        view.afford_if(order, &BUY_CHEST, self.chest_price)?;
        view.afford_if(order, &HIRE, self.price)?;
        order.subject.filter(|_| order.is(&HIRE)).map_or(Ok(()), |handle| self.may_hire(view, handle))
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::TurnStart if play.date().rest => {
                for force in play.forces_where(|_| true) {
                    for unit in self.among(play, force).into_iter().rev() {
                        Self::dismiss(play, force, unit, term!(served_year = "{} has served its year, and leaves {}"));
                    }
                    play.disperse_if_spent(force);
                }
            }
            Moment::Answered(Stage::Rest) => self.hire(play),
            Moment::BeforeBattle(place) => {
                let Some(battle) = play.battle(place).cloned() else { return };
                let mut roles = Role::BOTH;
                roles.sort_by_key(|&role| battle.party(role).forces[0]);
                roles.into_iter().for_each(|role| self.test_loyalty(play, &battle, role));
            }
            Moment::Fought(place) => {
                for (force, name, conduct) in
                    play.battle(place).map(|battle| battle.conduct.clone()).unwrap_or_default()
                {
                    if let (Conduct::ChangesSides, Some(unit)) = (conduct, play.force(force).unit_named(&name)) {
                        Self::dismiss(play, force, unit, term!(Notable: deserts_good = "{} deserts {} for good"));
                    }
                }
            }
            _ => {}
        }
    }

    fn change_secrets(&self, world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        for side in theatre.side_ids().filter(|&side| side != theatre.seat(seat).side) {
            world.books[side.index()].marks.add(CHESTS, 1);
        }
    }
}
