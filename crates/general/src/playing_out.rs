//! A supposed world, and a plan played forward in it with a staff in every other seat.

use std::sync::Arc;

use galloper_engine::{Command, Game, Seed, Setup, Wait};
use galloper_staff::{Commander, Staff, Temperament};
use galloper_view::{Order, SeatId, Stage, Turn, View};

use crate::plan::{Following, Plan};
use crate::{guessing, judging};

/// Far more than any prompt calls for.
const MOST_ORDERS: usize = 10_000;

#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    /// The turn at which a plan is judged.
    pub until: Turn,
    /// With fewer than these he would be choosing by chance.
    pub fewest_trials: u64,
    /// The seats that will change their maxims when he does.
    pub colleagues: &'a [SeatId],
}

pub struct Supposition {
    game: Game,
    seat: SeatId,
    colleagues: Vec<SeatId>,
    /// By seat.
    staffs: Vec<Staff>,
    until: Turn,
}

impl Supposition {
    pub fn of(setup: &Arc<Setup>, view: &View, staff: &Staff, seed: Seed, outlook: Outlook) -> Option<Self> {
        let forces = guessing::forces(view, staff.doctrine(), setup.rules.is_open(), seed.derive("forces"));
        let in_seat = |seat| {
            let side = view.theatre.seat(seat).side;
            let whims = seed.derive(&format!("staff {}", side.0)).0;
            let temperament = [Temperament::Cautious, Temperament::Steady, Temperament::Steady, Temperament::Bold];
            match view.is_friend(side) {
                true => staff.directed(&[], Vec::new()),
                false => Staff::new(staff.doctrine().clone(), temperament[usize::from(whims[31] % 4)], whims),
            }
        };
        Some(Self {
            game: Game::supposed(setup, view, &forces, seed)?,
            seat: view.seat?,
            colleagues: outlook.colleagues.to_vec(),
            staffs: view.theatre.seat_ids().map(in_seat).collect(),
            until: outlook.until,
        })
    }

    /// What a plan has the seat order at this prompt.
    pub fn first_orders(&self, plan: &Plan) -> Vec<Order> {
        let (mut game, rules) = (self.game.clone(), self.game.rules());
        let (mut following, stage) =
            (Following::new(&self.staffs[self.seat.index()], plan), game.view(self.seat).stage());
        let next = || {
            let view = Some(game.view(self.seat)).filter(|view| view.stage() == stage)?;
            following.next_order(&view, rules).filter(|order| game.order(self.seat, order).is_ok())
        };
        std::iter::from_fn(next).take(MOST_ORDERS).collect()
    }

    /// How the seat's side stands after following a plan, and the steps that it took to find out.
    pub fn play_out(&self, plan: &Plan, most_steps: u64) -> (i64, u64) {
        let (mut game, mut staffs, mut steps) = (self.game.clone(), self.staffs.clone(), 0);
        let (own, setup) = (&self.staffs[self.seat.index()], self.game.setup());
        let mut following = Following::new(own, plan);
        self.colleagues.iter().for_each(|seat| staffs[seat.index()] = own.directed(&plan.maxims, Vec::new()));
        while game.wait() != Wait::Over && game.world().clock.turn < self.until && steps < most_steps {
            let (is_at_table, before) = (game.wait() == Wait::Orders(Stage::Table), steps);
            // Where the order of receipt counts, it is as much a matter of chance as in real play.
            let mut seats: Vec<_> =
                setup.theatre.seat_ids().filter(|&seat| game.view(seat).stage().is_some()).collect();
            seats.sort_by_key(|seat| game.seed().0[(seat.index() + 7 * game.world().clock.turn.index()) % 32]);
            // In a round each has a second say, to answer those who came after him.
            for seat in seats.repeat(1 + usize::from(setup.rules.has_rounds())) {
                while (game.wait() == Wait::Orders(Stage::Table)) == is_at_table
                    && game.world().clock.turn < self.until
                    && steps < most_steps
                    && let view = game.view(seat)
                    && let Some(order) = match seat == self.seat {
                        true => following.next_order(&view, &setup.rules),
                        false => staffs[seat.index()].next_order(&view, &setup.rules),
                    }
                    && game.order(seat, &order).is_ok()
                {
                    steps += 1;
                }
            }
            if !is_at_table || steps == before {
                let turn = game.world().clock.turn;
                if game.apply(&Command::Advance { dice: Vec::new(), quick_battles: true }).is_err() {
                    break;
                }
                let each_turn = game.world().roster().count() + staffs.len();
                steps += 1 + u64::from(game.world().clock.turn.0 - turn.0) * each_turn as u64;
            }
        }
        (
            judging::standing(&game, own.doctrine(), setup.theatre.seat(self.seat).side, self.game.world().clock.turn),
            steps,
        )
    }
}
