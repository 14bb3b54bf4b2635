use crate::common::careers::{self, UNIT};
use crate::prelude::*;
use crate::umpire::{MOST, amendment, announce};

/// Units gain experience in battle and rise in rank, and for each rank their player chooses an honour.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Honours {
    /// For each unit that is put on the table.
    #[schemars(title = "For taking part", transform = counts("experience"))]
    for_taking_part: u8,
    /// For each of those on the winning side.
    #[schemars(title = "For a win", transform = counts("experience"))]
    for_a_win: u8,
    /// A unit gains 1 experience for every so many, counted over all its games.
    #[schemars(title = "Kills for 1 experience", transform = counts("kills"))]
    kills_a_point: std::num::NonZeroU16,
    /// Lowest first.
    #[schemars(title = "Ranks")]
    ranks: Vec<Rank>,
    /// Added in battle for each rank that a unit has risen.
    #[schemars(title = "For each rank", transform = modifier())]
    for_each_rank: i8,
    /// Those that a player chooses from, unless he writes his own.
    #[schemars(title = "Honours")]
    table: Vec<Distinction>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rank {
    /// As it stands on a roster.
    #[schemars(title = "Name")]
    pub name: String,
    /// A unit rises to it when it has this much.
    #[schemars(title = "Reached at", transform = counts("experience").within(1, 1_000_000))]
    pub at: u32,
}

const RULE: &str = "veterans.honours";
const LONGEST_HONOUR: usize = 200;

pub const HONOUR: Verb = Verb {
    key: "honour-unit",
    label: "Choose an honour",
    phrases: &["@ honours|honors #"],
    slots: &[UNIT, Slot::new("Honour", SlotKind::Text)],
    effect: Effect::Immediate,
    when: "for a unit that has risen a rank, and has yet to be given its honour",
    help: "Name one from the table, or write your own.",
};

const SET: Verb = Verb {
    help: "It rises or falls in rank to match.",
    ..amendment(
        "set-experience",
        "Set a unit's experience",
        &["give # of @ # experience in all"],
        &[UNIT, Slot::new("Experience", SlotKind::Number)],
    )
};
const STRIKE: Verb = Verb {
    help: "Its player chooses another honour in place of one that is struck off.",
    ..amendment(
        "strike-distinction",
        "Strike off an honour or a scar",
        &["strike # off # of @"],
        &[Slot::new("Honour or scar", SlotKind::Words), UNIT],
    )
};

/// Changes a unit's experience, and its rank with it under rules that have ranks.
pub(crate) fn gain(play: &mut Play, force: ForceId, unit: usize, amount: i64) {
    let all = play.rules.mechanic::<Honours>().map_or(&[][..], |it| &it.ranks);
    let (name, career) = (play.force(force).units[unit].name.clone(), play.career(force, unit));
    career.experience = i64::from(career.experience).saturating_add(amount).clamp(0, MOST) as u32;
    let ranks: Vec<Name> = all.iter().filter(|it| it.at <= career.experience).map(|it| (&it.name).into()).collect();
    let risen = ranks.get(career.ranks.len()..).unwrap_or_default().to_vec();
    career.ranks = ranks;
    for rank in risen {
        let text = term!(Notable: rises_in_rank = "{} of {} rises to the rank of {}");
        play.report(RULE, say!(text, &name, play.name(force), rank), &[force]);
    }
}

/// Gives a unit an honour, unless it has it, and says so. One that is `earned` is for a rank.
pub(crate) fn confer(play: &mut Play, force: ForceId, unit: usize, words: &str, is_earned: bool) -> Option<Line> {
    let honour = Distinction::written(words, play.rules.mechanic::<Honours>().map_or(&[], |it| &it.table));
    let (name, whose) = (play.force(force).units[unit].name.clone(), play.name(force));
    let (line, career) = (
        say!(gains_honour = "{} of {} gains the honour {}", name, whose, honour.to_string()),
        play.career(force, unit),
    );
    if career.honours.iter().any(|own| own.is_called(&honour.name)) {
        return None;
    }
    career.chosen.extend(is_earned.then(|| honour.name.clone()));
    career.honours.push(honour);
    Some(line)
}

impl Honours {
    pub fn table(&self) -> &[Distinction] {
        &self.table
    }

    pub fn next_rank(&self, career: &Career) -> Option<&Rank> {
        self.ranks.iter().find(|rank| rank.at > career.experience)
    }

    fn reward(&self, play: &mut Play, place: PlaceId) {
        let Some((battle, result)) = play.decided(place) else { return };
        for (role, force) in battle.forces() {
            let for_the_win = if result.winner() == Some(role) { self.for_a_win } else { 0 };
            for (unit, _) in careers::fielded(play, &battle, &result, force) {
                let kills = result.kills(force, &play.force(force).units[unit].name);
                let career = play.career(force, unit);
                let for_kills = |kills: u32| i64::from(kills / u32::from(self.kills_a_point.get()));
                let before = for_kills(career.kills);
                (career.games, career.kills) = (career.games + 1, career.kills.saturating_add(kills));
                let earned =
                    i64::from(self.for_taking_part) + i64::from(for_the_win) + for_kills(career.kills) - before;
                gain(play, force, unit, earned);
            }
        }
    }
}

pub static LISTING: Listing = Listing::of::<Honours>("veterans.honours")
    .needs(&[provision::GAMES])
    .provides(&[provision::CAREERS])
    .verbs(&[&HONOUR])
    .umpire_verbs(&[&SET, &STRIKE])
    .topic(Topic::Roster)
    .cues(&[Cue::BeforeBattle, Cue::Fought]);

impl Mechanic for Honours {
    fn faults(&self, _: &Theatre) -> Vec<String> {
        let is_in_order = self.ranks.is_sorted_by(|a, b| a.at < b.at);
        let fault = (!is_in_order).then(|| "each of its `ranks` needs more experience than the one before".into());
        super::faults(&self.table).into_iter().chain(fault).collect()
    }

    fn words(&self, _: &Theatre) -> Vec<(&'static str, String)> {
        let ranks = prose::and(self.ranks.iter().map(|rank| format!("{} at {}", rank.name, rank.at)));
        vec![("all_ranks", ranks), ("all_honours", super::in_words(&self.table))]
    }

    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Extra, &HONOUR);
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        for (handle, force) in careers::kept_by(view) {
            for unit in force.units.iter().filter(|unit| unit.career().is_owed_an_honour()) {
                let is_new = |it: &&Distinction| !unit.career().honours.iter().any(|own| own.is_called(&it.name));
                let table = self.table.iter().filter(is_new).map(|it| Value::Text(it.name.clone()));
                let choices = [Choices::one_of([Value::Unit(unit.name.clone())]), Choices::open(table)];
                offers.push(Offer::new(&HONOUR, Some(handle), choices).rated(1));
            }
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        let honour = Distinction::written(order.text(), &self.table);
        if order.text().chars().count() > LONGEST_HONOUR {
            refuse!("An honour has at most {LONGEST_HONOUR} characters; shorten it.");
        }
        if names::tidy(&honour.name).is_err() {
            refuse!("Choose an honour, or write your own: a short name, and then after a colon what it does.");
        }
        let mut units = order.subject.iter().flat_map(|&force| &view.force(force).units);
        let Some(unit) = units.find(|it| it.name == *order.unit()) else { return Ok(()) };
        match unit.career().honours.iter().find(|own| own.is_called(&honour.name)) {
            Some(own) => refuse!("{} has the honour {} already.", unit.name, own.name),
            None if !unit.career().is_owed_an_honour() => {
                refuse!("{} has no honour to choose. There is one for a unit that has risen a rank.", unit.name)
            }
            None => Ok(()),
        }
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        let Some(force) = play.subject(seat, order) else { return };
        let unit = play.force(force).unit_named(order.unit());
        if let Some(line) = unit.and_then(|unit| confer(play, force, unit, order.text(), true)) {
            play.report(RULE, line, &[force]);
        }
    }

    fn offer_umpire(&self, world: &World, _: &Theatre, offers: &mut Offers) {
        for (id, force) in world.roster() {
            let units = |test: fn(&Career) -> bool| {
                Choices::one_of(
                    force.units.iter().filter(|it| test(it.career())).map(|it| Value::Unit(it.name.clone())),
                )
            };
            offers.add(&SET, Some(id.into()), [units(|_| true), Choices::Between(0, MOST)]);
            offers.add(&STRIKE, Some(id.into()), [Choices::Free, units(|it| it.honours.len() + it.scars.len() > 0)]);
        }
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let (force, name) = (order.subject.map(ForceId::from).unwrap_or_default(), order.unit());
        let Some(unit) = play.force(force).unit_named(name) else { return Ok(()) };
        let career = play.career(force, unit);
        let line = if order.is(&SET) {
            let more = order.number() - i64::from(career.experience);
            gain(play, force, unit, more);
            say!(umpire_sets_experience = "The umpire sets the experience of {} to {}", name, order.number())
        } else {
            let all = career.honours.iter().chain(&career.scars).map(|it| (&it.name, it.name.as_str()));
            let struck = names::find("honour or scar", order.text(), all)?.clone();
            [&mut career.honours, &mut career.scars].into_iter().for_each(|all| all.retain(|it| it.name != struck));
            career.chosen.retain(|it| *it != struck);
            say!(umpire_strikes = "The umpire strikes {} off the record of {}", struck, name)
        };
        announce(play, line, play.witnesses(&[force]));
        Ok(())
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::BeforeBattle(place) => {
                careers::burden(play, place, self.for_each_rank, term!(for_its_rank = "rank"), |it| it.ranks.len())
            }
            Moment::Fought(place) => self.reward(play, place),
            _ => {}
        }
    }
}
