use crate::prelude::*;

/// An army that has not fought all year loses men to idleness.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Boredom {
    /// After a year with no battle or siege, each unit is held to this through the next.
    #[schemars(title = "An idle unit's strength", transform = strength())]
    cut_to: u32,
    /// A first year with no rest at its end is judged by itself. If not, it counts with the second.
    #[schemars(title = "Judge the opening year")]
    judge_opening_year: bool,
}

const RULE: &str = "economy.boredom";

impl Boredom {
    fn judge(&self, play: &mut Play, force: ForceId, year: i32, since: Turn) {
        let idle = play.force(force).last_fought.is_none_or(|turn| turn < since);
        let ceiling = idle.then_some(Strength::whole(self.cut_to.into()));
        let before = std::mem::replace(&mut play.condition(force).ceiling, ceiling);
        if before.is_none() && !idle {
            return;
        }
        let mut lost = Strength::ZERO;
        for index in 0..play.force(force).units.len() {
            let unit = &play.force(force).units[index];
            let usual = play.theatre.unit_type(unit.kind).full();
            let full = ceiling.map_or(usual.max(unit.strength), |ceiling| ceiling.min(usual));
            let excess = unit.strength - full;
            play.change_units(force, RULE, |units| units[index].full = full);
            lost += play.lose(force, index, excess, RULE);
        }
        let line = match ceiling {
            Some(ceiling) if lost.is_zero() => {
                say!(
                    saw_no = "{} saw no fighting in {}, and its units are held to {} for a year",
                    play.name(force),
                    i64::from(year),
                    ceiling
                )
            }
            Some(ceiling) => {
                let text = term!(
                    saw_no_fighting =
                        "{} saw no fighting in {}: its units are held to {} for a year, and {} drift away"
                );
                say!(text, play.name(force), i64::from(year), ceiling, lost)
            }
            None => say!(
                fought_may = "{} fought in {}, and may recruit to full strength again",
                play.name(force),
                i64::from(year)
            ),
        };
        play.report(RULE, line, &[force]);
    }
}

/// The first turn that has not yet been judged.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Unjudged(Turn);

#[typetag::serde(name = "economy.boredom")]
impl Part for Unjudged {}

pub static LISTING: Listing = Listing::of::<Boredom>("economy.boredom")
    .needs(&[provision::REST_TURNS, provision::ORDERS])
    .cues(&[Cue::TurnStart]);

impl Mechanic for Boredom {
    fn on(&self, play: &mut Play, moment: &Moment) {
        let (Moment::TurnStart, Some(last)) = (moment, play.last_date()) else { return };
        let year_ran_out = self.judge_opening_year && !last.rest && last.year != play.date().year;
        if last.ends_year || year_ran_out {
            let out = play.out.clone();
            for force in play.forces_where(|force| {
                !out.contains(&force.side) && matches!(force.kind, ForceKind::Troops | ForceKind::Detachment)
            }) {
                self.judge(play, force, last.year, play.parts.read::<Unjudged>().0);
            }
            play.part::<Unjudged>().0 = play.clock.turn;
        }
    }
}
