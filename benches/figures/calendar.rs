//! How many weeks a campaign takes with a weekly deadline, when each battle has to wait for its table.

use galloper_club::{bundled, computer};
use galloper_engine::world::Patience;
use galloper_engine::{Command, Game, RealTime, Scenario, Seed, Wait};
use galloper_view::BattleId;
use rayon::prelude::*;

use crate::Target::AtMost;
use crate::{SEED, heading, row};

const GAMES: u64 = 20;

#[derive(Default)]
struct Diary {
    weeks: u32,
    /// The deadlines that found the campaign waiting for a battle, with no orders to close.
    idle: u32,
    /// Those whose turn was played, but not published until a battle had been fought.
    late: u32,
    /// The day on which each battle has its table.
    tables: Vec<(BattleId, u32)>,
}

fn close_orders(game: &mut Game, command: &Command) {
    for seat in computer::unanswered(game).collect::<Vec<_>>() {
        let mut staff = computer::staff(game, seat, Default::default());
        computer::answer(game, seat, &mut staff, |_, _| {}).unwrap();
    }
    game.apply(command).unwrap();
}

/// Fights the battles whose day has come, and runs the turns in which nobody has anything to decide, as the clock does.
fn pass_the_day(game: &mut Game, diary: &mut Diary, today: u32) {
    loop {
        let seed = game.seed();
        for battle in &game.world().battles {
            let days = 3 + u32::from(seed.derive(&battle.id.to_string()).0[0]) % 18;
            diary
                .tables
                .extend(diary.tables.iter().all(|&(id, _)| id != battle.id).then_some((battle.id, today + days)));
        }
        let is_due = |id| diary.tables.iter().any(|&(own, day)| own == id && day <= today);
        let is_idle = matches!(game.wait(), Wait::Orders(_)) && computer::owing(game).is_empty();
        match game.world().battles.iter().find(|battle| is_due(battle.id)).map(|battle| battle.id) {
            Some(battle) => drop(game.apply(&Command::Settle { battle, result: None, dice: Vec::new() }).unwrap()),
            None if is_idle => close_orders(game, &Command::Advance { dice: Vec::new(), quick_battles: false }),
            None => return,
        }
    }
}

fn play(scenario: &Scenario, number: u64, turns: u8) -> Diary {
    let (mut game, mut diary) = (Game::begin(scenario, Seed::predictable(SEED + number)).0, Diary::default());
    game.apply(&Command::LetWait(Patience { turns, by_deadlines: turns > 0 })).unwrap();
    while game.wait() != Wait::Over {
        if matches!(game.wait(), Wait::Orders(_)) {
            close_orders(&mut game, &Command::Clock(RealTime::TurnDue));
            diary.late += u32::from(game.wait() == Wait::Battles);
        } else {
            diary.idle += 1;
        }
        (0..7).for_each(|day| {
            let today = 7 * diary.weeks + day;
            pass_the_day(&mut game, &mut diary, today)
        });
        diary.weeks += 1;
    }
    diary
}

pub fn run() {
    heading("A campaign on the calendar");
    for (id, scenario) in bundled::scenarios().filter(|(_, it)| !it.setup.rules.has_no_secrets()) {
        let [(by_the_book, ..), (weeks, idle, late)] = [0, 2].map(|turns| {
            let diaries: Vec<_> = (0..GAMES).into_par_iter().map(|number| play(&scenario, number, turns)).collect();
            let total = |count: fn(&Diary) -> u32| f64::from(diaries.iter().map(count).sum::<u32>());
            (
                total(|it| it.weeks) / GAMES as f64,
                100.0 * total(|it| it.idle) / total(|it| it.weeks),
                100.0 * total(|it| it.late) / total(|it| it.weeks),
            )
        });
        let what = format!(
            "`{id}`, {by_the_book:.0} weeks with 0 and {weeks:.0} with 2, {late:.0}% of them with late results: deadlines with no turn"
        );
        row(&what, idle, "%", AtMost(20.0));
    }
}
