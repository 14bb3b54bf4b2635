//! The rules of the sea in words. No author has them, so each is a ruling.

use super::*;

pub const IDS: [&str; 7] = [VOYAGE, WEATHER, LANDING, SUPPLY, BLOCKADE, BATTLE, YARDS];

impl Fleets {
    fn of_voyages(&self, theatre: &Theatre) -> String {
        let map = &theatre.map;
        let step = match map.grid.as_ref().map(|grid| grid.lattice.shape) {
            None => ["link", "links"],
            Some(Shape::Hexes) => ["hex", "hexes"],
            Some(_) => ["square", "squares"],
        };
        let speed = map.in_words(Metres::km(self.km_an_hour.get().into()));
        let pace = match map.scale {
            None => format!("{} in a turn", prose::count(self.steps_a_turn.get(), step[0], step[1])),
            Some(_) if theatre.dates.iter().all(|date| date.hours.is_some()) => {
                format!("{speed} in an hour, by day and night")
            }
            Some(_) => {
                format!("{speed} in an hour, for {} of a turn", prose::count(self.hours_a_turn.get(), "hour", "hours"))
            }
        };
        format!(
            "The rules of the sea are Galloper's own. A fleet sails {pace}, over water and to any coast. What it has made of a longer step is kept for the next turn. A town on the coast is a port."
        )
    }

    fn of_weather(&self) -> String {
        let wind = (self.foul_wind_on > 1).then(|| format!(" On {} or less it makes no headway.", self.foul_wind_on));
        let storm = (self.storm_on > 1).then(|| {
            let (on, loss) = (self.storm_on, self.storm_percent);
            format!(" On {on} or less a storm stops it, and costs each ship {loss}% of its full crew.")
        });
        let dice = match String::from_iter(wind.into_iter().chain(storm)) {
            perils if perils.is_empty() => "A fleet rolls no dice for the wind.".into(),
            perils => format!("A fleet rolls 2d6 each turn that it sails.{perils}"),
        };
        format!("{dice} Any weather that slows marches slows it as much.")
    }

    fn of_yards(&self, theatre: &Theatre) -> String {
        let ships = theatre.unit_types.iter().filter(|kind| kind.is_a_boat());
        let prices = prose::and(ships.filter_map(|kind| Some(format!("{} for {}", kind.price?, kind.name))));
        let means =
            theatre.currency.as_ref().map_or("factors from the port's store".into(), |it| format!("{it} at a rest"));
        let wait = match self.turns_to_fit_out {
            0 => String::new(),
            turns => format!(" A new ship must fit out for {} before it sails.", prose::count(turns, "turn", "turns")),
        };
        let building = (!prices.is_empty())
            .then(|| format!("Ships are built in a port, and paid for in {means}: {prices}.{wait} "));
        format!(
            "{}Fleets in one place can join, and one with no troops aboard can send off any ships but its first, while its commander has fewer than {} fleets.",
            building.unwrap_or_default(),
            yards::MOST_FLEETS
        )
    }

    pub(super) fn rulings(&self, theatre: &Theatre) -> Vec<Clause> {
        let Self { berths, cargo, feeds_within, days_in_train, if_landing, runs_blockade_on, sinks_at_percent, .. } =
            self;
        let [berths, reach] = [prose::count(*berths, "unit", "units"), prose::count(*feeds_within, "step", "steps")];
        let rulings = [
            self.of_voyages(theatre),
            self.of_weather(),
            format!(
                "Each transport has room for {berths}. Troops take a turn to embark in a fleet that lies at their own place, and a turn to land on any coast that it has reached. Those who do not fit become another army. Troops who land attack any enemy there, at {if_landing:+}, and go aboard again unless they win."
            ),
            format!(
                "A fleet with transports feeds the troops aboard, and from a coast any friends within {reach} of it by a way that no enemy holds. Where food is counted, each transport takes on {cargo} factors in a friendly port, which keep their trains at {days_in_train} days or can be landed in another port; it does not spoil aboard. Where it is not, the fleet's side must hold a port that is not blockaded."
            ),
            format!(
                "A fleet in a friendly port cannot be attacked, but an enemy can blockade the port by lying off it. Nothing is built there meanwhile. A fleet that sails in or out slips past on a d6 of {runs_blockade_on} or more, and otherwise must fight."
            ),
            format!(
                "Fleets sail one after another. One that comes to an enemy fleet out of port{} fights it, by day, in a battle like any other. The wind is diced for, and troops aboard take no part. A ship sinks when it has lost {sinks_at_percent}% of its crew, and a transport takes its load down with it. The loser, or the attacker after a draw, runs for a turn toward its nearest open port, and surrenders if it has nowhere to run.",
                if theatre.map.grid.is_some() { ", or next to one that is not on blockade," } else { "" }
            ),
            self.of_yards(theatre),
        ];
        let clause =
            |(id, ruling): (&str, _)| Clause { id: id.into(), section: "The sea".into(), ruling, ..Clause::default() };
        IDS.into_iter().zip(rulings).map(clause).collect()
    }
}
