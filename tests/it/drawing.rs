//! Maps and plans with anybody's words on them.

use galloper::maps;
use galloper_atlas::{Medium, Staging, png};
use galloper_engine::{Game, Seed};
use galloper_view::tabletop::Plan;
use galloper_view::{Pin, PlaceId, SeatId, View};

use crate::support::program::{assert_has, assert_lacks};
use crate::support::scenario;

const AWKWARD: &str = "Hold\u{ffff}\u{fffe} <the\u{1}\u{b}\0> ford & wait";
const WRITTEN: &str = "Hold &lt;the&gt; ford &amp; wait";

#[test]
fn characters_that_xml_forbids_are_left_out_of_a_map() {
    let (game, _) = Game::begin(&scenario("short-road"), Seed::predictable(1));
    let (mut theatre, mut knowledge) = (game.theatre().clone(), game.view(SeatId(0)).knowledge.clone());
    theatre.title = AWKWARD.into();
    knowledge.pins.push(Pin { at: PlaceId(0), text: AWKWARD.into(), is_guess: false });
    let svg =
        maps::seat_map(&View { theatre: &theatre, knowledge: &knowledge, ..game.view(SeatId(0)) }, Medium::File).0;
    assert_has(&svg, WRITTEN);
    ["\u{ffff}", "\u{fffe}", "\u{1}", "\u{b}", "\0"].into_iter().for_each(|letter| assert_lacks(&svg, letter));
    png(&svg).unwrap();
}

#[test]
fn and_out_of_a_tables_plan_and_any_other_drawing_that_is_made_a_picture() {
    let plan = Plan { size: [48, 48], ..Plan::default() };
    assert_has(&galloper_atlas::table(&plan, &Staging { title: AWKWARD, ..Staging::default() }).0, WRITTEN);
    png("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><text>a\u{ffff}\u{1}</text></svg>").unwrap();
}
