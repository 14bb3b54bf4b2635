//! When the computer's generals settle how they will make war, and who is bound by it.

use galloper_engine::Game;
use galloper_general::General;
use galloper_staff::Maxim;
use galloper_view::{SeatId, Stage, Turn};
use serde::{Deserialize, Serialize};

/// The most that a campaign has.
const COUNCILS: u32 = 3;

/// What came of a general's last council. It is all that he remembers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strategy {
    pub made: Turn,
    pub maxims: Vec<Maxim>,
}

/// The seats that meet before `seat` gives its orders, if any do. Friends meet only as the campaign opens, since later
/// it would take couriers. So after that there are councils only for a general who has his side to himself.
pub fn due(
    game: &Game,
    seat: SeatId,
    last: Option<&Strategy>,
    is_a_generals: impl Fn(SeatId) -> bool,
) -> Option<Vec<SeatId>> {
    let (view, theatre) = (game.view(seat), game.theatre());
    let (now, interval) = (view.clock.turn, (theatre.dates.len() as u32).div_ceil(COUNCILS));
    let is_on_the_map = matches!(view.stage(), Some(Stage::Deployment | Stage::Orders));
    if !is_on_the_map || last.is_some_and(|last| now.0 < last.made.0 + interval) {
        return None;
    }
    if now == Turn(0) {
        let friends = theatre.seat_ids().filter(|&other| view.is_friend(theatre.seat(other).side));
        return Some(friends.filter(|&other| is_a_generals(other)).collect());
    }
    let mut side = theatre.seats_of(theatre.seat(seat).side);
    side.all(|other| other == seat || game.world().desk(other).obeys).then(|| vec![seat])
}

/// What the general of a seat settles on for those who are `present`.
pub fn hold(game: &Game, seat: SeatId, general: &General, present: &[SeatId]) -> Strategy {
    Strategy { made: game.world().clock.turn, maxims: general.council(&game.view(seat), present) }
}
