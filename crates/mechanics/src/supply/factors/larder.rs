//! What an army has to eat.

use crate::prelude::*;

/// Food that was come by on one day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lot {
    pub amount: Food,
    pub since: Turn,
    /// It has never been in a city, and so has yet to double.
    pub is_raw: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Larder {
    /// Oldest first.
    pub lots: Vec<Lot>,
    /// What it is carrying as a convoy, and does not eat.
    pub load: Option<Lot>,
    /// The army to whose stockpile its forage goes.
    pub forages_for: Option<Name>,
}

#[typetag::serde(name = "supply.factors.larder")]
impl Part for Larder {
    fn food(&self) -> Food {
        self.stock() + self.load.map_or(Food::ZERO, |load| load.amount)
    }
}

pub fn larder(parts: &Parts) -> &Larder {
    parts.get().unwrap_or(const { &Larder { lots: Vec::new(), load: None, forages_for: None } })
}

pub fn larder_mut<'a>(play: &'a mut Play, force: ForceId) -> &'a mut Larder {
    play.condition(force).parts.edit()
}

/// What it has to eat.
pub fn stock(force: &Sighting) -> Food {
    larder(&force.parts).stock()
}

/// Whole days of full rations in its stockpile, if these troops eat factors.
pub fn days_of_food(theatre: &Theatre, force: &Sighting) -> Option<i64> {
    stock(force).0.checked_div(theatre.ration(&force.units).0)
}

/// Food goes with the troops, and is spoiled if they disperse.
pub fn follow(play: &mut Play, change: &Regrouping) {
    match *change {
        Regrouping::Split { from, part } => {
            let [rest, own] = [from, part].map(|force| play.theatre.ration(&play.force(force).units));
            *larder_mut(play, part) = larder_mut(play, from).share_out(own, own + rest);
        }
        Regrouping::Merged { into, other } => {
            let theirs = std::mem::take(larder_mut(play, other));
            larder_mut(play, into).absorb(theirs);
        }
        Regrouping::Dispersed(force) => {
            let left = std::mem::take(larder_mut(play, force));
            play.write_off(left.food(), "spoiled");
        }
        Regrouping::Divided { .. } | Regrouping::Renamed { .. } => {}
    }
}

impl Larder {
    pub fn stock(&self) -> Food {
        self.lots.iter().map(|lot| lot.amount).sum()
    }

    pub fn add(&mut self, lot: Lot) {
        let lots = &mut self.lots;
        match lots.iter_mut().find(|own| (own.since, own.is_raw) == (lot.since, lot.is_raw)) {
            Some(own) => own.amount += lot.amount,
            None if lot.amount.is_zero() => {}
            None => lots.insert(lots.partition_point(|own| own.since <= lot.since), lot),
        }
    }

    /// Takes up to `wanted`, oldest first, and returns how much there was.
    pub fn take(&mut self, wanted: Food) -> Food {
        let mut left = wanted;
        for lot in &mut self.lots {
            let taken = left.min(lot.amount);
            lot.amount -= taken;
            left -= taken;
        }
        self.lots.retain(|lot| !lot.amount.is_zero());
        wanted - left
    }

    /// Gives up `part` in every `whole` of the stock to a new army.
    fn share_out(&mut self, part: Food, whole: Food) -> Self {
        let mut share = Self::default();
        for lot in &mut self.lots {
            let amount = lot.amount.scaled(part.0, whole.0);
            lot.amount -= amount;
            share.add(Lot { amount, ..*lot });
        }
        share
    }

    fn absorb(&mut self, other: Self) {
        other.lots.into_iter().for_each(|lot| self.add(lot));

        self.load = [self.load, other.load].into_iter().flatten().reduce(|a, b| Lot {
            amount: a.amount + b.amount,
            since: a.since.min(b.since),
            ..a
        });
    }
}
