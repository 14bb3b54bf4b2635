use crate::common::careers;
use crate::prelude::*;

/// A unit that is put out of action rolls a die, and may come away with a scar.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scars {
    /// A unit is out of action if it loses this share of its full strength in one battle. With 0, any loss will do.
    #[schemars(title = "Out of action on losing", transform = percent())]
    out_at_percent: u8,
    /// One is rolled for each unit that was out of action.
    #[schemars(title = "The die", transform = counts("sides"))]
    die_sides: std::num::NonZeroU8,
    /// This or less gives it a scar.
    #[schemars(title = "A scar on", transform = roll_of("die_sides"))]
    scarred_on: u8,
    /// Added in battle for each scar that a unit has.
    #[schemars(title = "For each scar", transform = modifier())]
    for_each_scar: i8,
    /// A second die picks one. If the unit has that already, it gets the next.
    #[schemars(title = "Scars")]
    table: Vec<Distinction>,
}

const RULE: &str = "veterans.scars";

/// Gives a unit a scar, unless it has it, and says so.
pub(crate) fn inflict(play: &mut Play, force: ForceId, unit: usize, words: &str) -> Option<Line> {
    let scar = Distinction::written(words, play.rules.mechanic::<Scars>().map_or(&[], |it| &it.table));
    let (name, whose) = (play.force(force).units[unit].name.clone(), play.name(force));
    let line = say!(Notable: gets_scar = "{} of {} gets the scar {}", name, whose, scar.to_string());
    let scars = &mut play.career(force, unit).scars;
    (!scars.iter().any(|own| own.is_called(&scar.name))).then(|| scars.push(scar)).map(|()| line)
}

impl Scars {
    fn roll(&self, play: &mut Play, battle: &Battle, result: &BattleResult, force: ForceId) {
        let mut out = careers::fielded(play, battle, result, force);
        let least = |unit: usize| play.force(force).units[unit].full.scaled(self.out_at_percent.into(), 100);
        out.retain(|&(unit, lost)| !lost.is_zero() && lost >= least(unit));
        if out.is_empty() {
            return;
        }
        let (whose, mut rolls, mut scarred) = (play.name(force), Vec::new(), Vec::new());
        let mut stream = play.stream(&[RULE, &battle.id.to_string(), &whose]);
        for (unit, _) in out {
            let test =
                play.roll_from(&mut stream, Dice::one(self.die_sides.get())).needing(i64::from(self.scarred_on) + 1);
            let text =
                if test.passed() { term!(unscarred = "{} recovers") } else { term!(is_scarred = "{} is scarred") };
            if !test.passed() {
                let which = play.roll_from(&mut stream, Dice::one(self.table.len() as u8));
                let mut from_there =
                    self.table.iter().cycle().skip(which.natural().max(1) as usize - 1).take(self.table.len());
                let line = from_there.find_map(|scar| inflict(play, force, unit, &scar.name));
                let name = &play.force(force).units[unit].name;
                scarred.push(line.unwrap_or_else(|| say!(every_scar = "{} has every scar already", name)).on(which));
            }
            rolls.push(say!(text, &play.force(force).units[unit].name).on(test));
        }
        let line = say!(Routine: rolls_for_scars = "{} rolls for its units that were out of action", whose);
        play.hold(Event::new(RULE, line, play.witnesses(&[force])).with_details(rolls));
        scarred.into_iter().for_each(|line| play.report(RULE, line, &[force]));
    }
}

pub static LISTING: Listing = Listing::of::<Scars>("veterans.scars")
    .needs(&[provision::GAMES])
    .provides(&[provision::CAREERS])
    .cues(&[Cue::BeforeBattle, Cue::Fought]);

impl Mechanic for Scars {
    fn faults(&self, _: &Theatre) -> Vec<String> {
        super::faults(&self.table)
    }

    fn words(&self, _: &Theatre) -> Vec<(&'static str, String)> {
        vec![("all_scars", super::in_words(&self.table))]
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::BeforeBattle(place) => {
                careers::burden(play, place, self.for_each_scar, term!(for_its_scars = "scars"), |it| it.scars.len())
            }
            Moment::Fought(place) => {
                let Some((battle, result)) = play.decided(place) else { return };
                battle.forces().for_each(|(_, force)| self.roll(play, &battle, &result, force));
            }
            _ => {}
        }
    }
}
