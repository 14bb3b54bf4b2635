use crate::common::careers::{self, UNIT};
use crate::prelude::*;

/// Each player keeps his own roster: he adds, renames, describes and retires units, up to a limit that grows as he plays.
/// A force that stands on the map takes in troops only at its base.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KeptRosters {
    /// The most that a side's units may come to, each at its full strength.
    #[schemars(title = "Limit at the start", transform = strength().within(0, 1_000_000))]
    limit: u32,
    /// Added to that for each game that the side has played.
    #[schemars(title = "More for each game", transform = strength().within(0, 1_000_000))]
    more_a_game: u32,
}

const RULE: &str = "rosters.kept";
const ACCOUNT: &str = "rosters";
const GAMES: Label = mark!(Routine: roster_games = "games for the roster: #");
pub const MOST_UNITS: usize = 100;
const LONGEST_DESCRIPTION: usize = 500;

const POINTS: Slot = Slot::new("Points", SlotKind::Number);

pub const ADD: Verb = Verb {
    key: "add-to-roster",
    label: "Add a unit",
    phrases: &["@ adds # at|for # points|pts? as? #?"],
    slots: &[Slot::new("Name", SlotKind::Words), POINTS, Slot::new("Type", SlotKind::UnitType)],
    effect: Effect::Immediate,
    when: "between games, and for a force on the map at its base",
    help: "If another unit has that name, this one is numbered.",
};
pub const REPRICE: Verb = Verb {
    key: "reprice-unit",
    label: "Change a unit's points",
    phrases: &["@ prices|reprices # at # points|pts?"],
    slots: &[UNIT, POINTS],
    when: "between games for a unit with no losses, and for a force on the map at its base",
    help: "It keeps its experience.",
    ..ADD
};
pub const RENAME: Verb = Verb {
    key: "rename-unit",
    label: "Rename a unit",
    phrases: &["@ renames # as|to #"],
    slots: &[UNIT, Slot::new("New name", SlotKind::Words)],
    when: "between games",
    ..ADD
};
pub const DESCRIBE: Verb = Verb {
    key: "describe-unit",
    label: "Describe a unit",
    phrases: &["@ describes #"],
    slots: &[UNIT, Slot::new("Description", SlotKind::Text)],
    help: "Whoever sees the unit can read it.",
    ..RENAME
};
pub const RETIRE: Verb = Verb {
    key: "retire-unit",
    label: "Retire a unit",
    phrases: &["@ retires #"],
    slots: &[UNIT],
    when: "between games, and not for the last unit of a force on the map",
    help: "Its experience, honours and scars go with it.",
    ..ADD
};

/// A result names its units, so they stay as they are until it stands.
pub fn check_between_games(view: &View) -> Result<(), Refusal> {
    let mut own = view.side().into_iter().flat_map(|side| view.knowledge.league.games_of(side));
    match own.find(|game| game.reported.contains(&true)) {
        Some(game) => refuse!(
            "The result of {} has yet to be agreed. Until it is, you cannot add, rename, reprice or retire units.",
            game.title(view.theatre)
        ),
        None => Ok(()),
    }
}

/// Those of a side's units that are known.
pub fn units_of<'a>(view: &View<'a>, side: Option<SideId>) -> impl Iterator<Item = &'a Unit> + Clone + use<'a> {
    view.forces().filter(move |(_, force)| Some(force.owner()) == side).flat_map(|(_, force)| &force.units)
}

pub fn points(unit: &Unit) -> i64 {
    unit.full.rounded_up()
}

/// The first of "Rangers", "2nd Rangers" and so on that is not taken.
pub fn numbered(name: &str, is_taken: impl Fn(&str) -> bool) -> Name {
    let nth = |number| format!("{} {name}", prose::ordinal(number)).chars().take(80).collect::<String>();
    let mut all = [name.to_owned()].into_iter().chain((2..).map(nth));
    all.find(|name| !is_taken(&names::fold(name))).unwrap_or_default().trim_end().into()
}

impl KeptRosters {
    /// What the seat's own side's roster comes to, and the most that it may.
    pub fn points_and_limit(&self, view: &View) -> [i64; 2] {
        let earned = view.knowledge.books.marks.get(GAMES) * i64::from(self.more_a_game);
        [units_of(view, view.side()).map(points).sum(), i64::from(self.limit) + earned]
    }
}

/// The name that a unit is to have, which its player is told if it is not the one that he asked for.
fn free_name(play: &mut Play, seat: SeatId, asked: &str, in_place_of: Option<&Name>) -> Name {
    let (side, asked) = (play.side_of(seat), names::tidy(asked).unwrap_or_default());
    let units = play.roster().filter(|(_, force)| force.side == side).flat_map(|(_, force)| &force.units);
    let taken: Vec<_> = units.filter(|it| Some(&it.name) != in_place_of).map(|it| names::fold(&it.name)).collect();
    let name = numbered(&asked, |folded| taken.iter().any(|it| it == folded));
    if name != asked {
        let line = say!(Routine: unit_numbered = "Another unit is called {}, so this one is {}", asked, &name);
        play.tell(Event::new(RULE, line, seat).of_kind(Kind::Notice));
    }
    name
}

pub static LISTING: Listing = Listing::of::<KeptRosters>("rosters.kept")
    .provides(&[provision::CAREERS])
    .verbs(&[&ADD, &REPRICE, &RENAME, &DESCRIBE, &RETIRE])
    .topic(Topic::Roster)
    .cues(&[Cue::Fought]);

impl Mechanic for KeptRosters {
    fn words(&self, theatre: &Theatre) -> Vec<(&'static str, String)> {
        vec![("measure", theatre.measure.clone())]
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        let [used, limit] = self.points_and_limit(view);
        let has_room = units_of(view, view.side()).count() < MOST_UNITS;
        for (handle, force) in careers::kept_by(view) {
            let (subject, unit) = (Some(handle), |unit: &Unit| Value::Unit(unit.name.clone()));
            let any = || Choices::one_of(force.units.iter().map(unit));
            offers.make(&DESCRIBE, subject, || [any(), Choices::Optional]);
            if check_between_games(view).is_err() {
                continue;
            }
            let base = view.theatre.side(force.side).base;
            if force.at.is_none_or(|at| at == base && view.holds(at) && force.posture == Posture::InTheField) {
                if has_room {
                    let types = || Choices::one_of(view.theatre.type_ids().map(Value::UnitType));
                    offers.make(&ADD, subject, || [Choices::Free, Choices::Between(1, limit - used), types()]);
                }
                for it in force.units.iter().filter(|it| it.strength == it.full) {
                    let range = Choices::Between(1, points(it) + (limit - used).max(0));
                    offers.make(&REPRICE, subject, || [Choices::one_of([unit(it)]), range]);
                }
            }
            offers.make(&RENAME, subject, || [any(), Choices::Free]);
            let can_be_spared = |it: &&Unit| force.at.is_none() || it.strength < force.strength;
            offers.make(&RETIRE, subject, || [Choices::one_of(force.units.iter().filter(can_be_spared).map(unit))]);
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        if !order.is(&DESCRIBE) {
            check_between_games(view)?;
        }
        if order.is(&ADD) || order.is(&RENAME) {
            names::tidy(order.text())?;
        }
        if order.is(&DESCRIBE) && order.text().chars().count() > LONGEST_DESCRIPTION {
            refuse!("A description has at most {LONGEST_DESCRIPTION} characters; shorten it.");
        }
        let own = units_of(view, view.side());
        if order.is(&ADD) && own.clone().count() >= MOST_UNITS {
            refuse!("A roster has at most {MOST_UNITS} units; retire one first.");
        }
        if order.is(&ADD) || order.is(&REPRICE) {
            let old = own.filter(|it| order.is(&REPRICE) && it.name == *order.unit()).map(points).sum::<i64>();
            let ([used, limit], more) = (self.points_and_limit(view), order.number().saturating_sub(old));
            if more > (limit - used).max(0) {
                let (total, measure) = (used.saturating_add(more), &view.theatre.measure);
                refuse!(
                    "That would bring your roster to {total} {measure}, and your limit is {limit}; retire a unit first."
                );
            }
        }
        Ok(())
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        let Some(force) = play.subject(seat, order) else { return };
        let set_points = |unit: &mut Unit| {
            let full = Strength::whole(order.number());
            (unit.strength, unit.full) = (full, full);
        };
        if order.is(&ADD) {
            let mut unit = Unit::new(free_name(play, seat, order.text(), None), order.unit_type(), Strength::ZERO);
            set_points(&mut unit);
            play.change_units(force, ACCOUNT, |units| units.push(unit));
        } else if let Some(index) = play.force(force).unit_named(order.unit()) {
            if order.is(&REPRICE) {
                play.change_units(force, ACCOUNT, |units| set_points(&mut units[index]));
            } else if order.is(&RENAME) {
                let name = free_name(play, seat, order.text(), Some(order.unit()));
                play.rename_unit(play.side_of(seat), order.unit(), name);
            } else if order.is(&DESCRIBE) {
                play.career(force, index).description = order.text().split_whitespace().collect::<Vec<_>>().join(" ");
            } else {
                play.retire_unit(force, index, ACCOUNT);
            }
        }
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        let Moment::Fought(place) = *moment else { return };
        let Some((battle, _)) = play.decided(place).filter(|(_, it)| it.decision != Decision::GoesOn) else { return };
        for party in battle.parties.iter().filter(|_| battle.kind != BattleKind::Skirmish) {
            play.side_marks(party.side).add(GAMES, 1);
        }
    }
}
