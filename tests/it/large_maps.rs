//! Maps far larger than the bundled ones, and those that are too large.

use crate::support::program::{Program, assert_has, named};

fn name(index: usize) -> String {
    format!("{} {index}", ["Zürich", "Москва", "Αθήνα"][index % 3])
}

fn draw(program: &Program, picture: &str) {
    program.ok(&["map", "test", "--as", "West", "-o", "map.svg"]);
    (0..3).for_each(|index| assert_has(&program.text("map.svg"), &name(index + 3)));
    if let Some(folder) = std::env::var_os("GALLOPER_SHOTS") {
        program.ok(&["map", "test", "-o", std::path::Path::new(&folder).join(picture).to_str().unwrap()]);
    }
}

fn roster(far: usize) -> String {
    format!("Side,Force,Unit,Location\nWest,Legion,First,{}\nEast,Орда,Первый,{}\n", name(0), name(far))
}

#[test]
fn a_network_of_700_places_and_2200_links_loads_draws_and_plays() {
    let program = Program::new();
    let places = (0..700).map(|index| {
        format!("{},{},{}\n", name(index), index % 28 * 100 + index * 7 % 41, index / 28 * 100 + index * 11 % 37)
    });
    let steps =
        [(1, 0), (0, 1), (1, 1), (-1, 1)].into_iter().flat_map(|step| (0..700_usize).map(move |index| (index, step)));
    let links = steps.filter_map(|(index, (right, down))| {
        let (column, row) = ((index % 28).checked_add_signed(right).filter(|&column| column < 28)?, index / 28 + down);
        (row < 25).then(|| format!("{},{}\n", name(index), name(row * 28 + column)))
    });
    program.put("places.csv", "Name,X,Y\n".to_owned() + &places.collect::<String>());
    program.put("links.csv", "From,To\n".to_owned() + &links.take(2200).collect::<String>());
    program.put("roster.csv", roster(699));
    let made = program.ok(&[
        "edit",
        "own.toml",
        "--new",
        "bluffsburg",
        "--places",
        "places.csv",
        "--links",
        "links.csv",
        "--roster",
        "roster.csv",
    ]);
    assert_has(&made, "2200 links");
    program.ok(&["new", "test", "--scenario", "own.toml"]);
    program.order("West", "Legion marches to москва 1");
    program.ok(&["advance", "test"]);
    assert_eq!(named(&program.shown(None)["forces"], "Legion")["at"], name(1));
    draw(&program, "700-places.png");
    assert_has(&program.ok(&["simulate", "own.toml", "--games", "1"]), "1 finished");
}

fn grid(size: usize) -> String {
    let square = |column: usize, row: usize| ['.', '.', 'T', '.', '^', '.', '.'][(column / 9 + row / 7 * 3) % 7];
    let rows: String =
        (0..size).flat_map(|row| (0..size).map(move |column| square(column, row)).chain(['\n'])).collect();
    let places: String = (0..100)
        .map(|index| {
            format!("{{ name = \"{}\", at = [{}, {}] }},\n", name(index), index % 10 * 20 + 3, index / 10 * 20 + 3)
        })
        .collect();
    format!(
        "title = \"Wide\"\nrulebook = \"ancients\"\n[map]\nkind = \"hexes\"\nlie = \"columns\"\nlegend = {{ \".\" = \"plain\", T = \"woods\", \"^\" = \"hilly\" }}\nterrain = '''\n{rows}'''\nplaces = [\n{places}]\n"
    )
}

#[test]
fn a_grid_of_200_by_200_loads_draws_and_plays() {
    let program = Program::new();
    program.put("own.toml", grid(200));
    program.put("roster.csv", roster(99));
    program.ok(&["edit", "own.toml", "--roster", "roster.csv"]);
    assert_has(&program.ok(&["check", "own.toml"]), "200 by 200 hexes");
    program.ok(&["new", "test", "--scenario", "own.toml"]);
    program.ok(&["advance", "test"]);
    program.order("West", "Legion marches to 005003");
    program.order("East", "Орда marches to Москва 1");
    program.ok(&["advance", "test"]);
    assert_eq!(named(&program.shown(None)["forces"], "Legion")["at"], "005003");
    draw(&program, "200-hexes.png");
}

#[cfg(target_os = "linux")]
#[test]
fn a_picture_of_the_largest_grid_is_drawn_under_a_cap_on_memory() {
    let program = Program::new();
    program.put("own.toml", grid(400));
    program.put("roster.csv", roster(1));
    program.ok(&["edit", "own.toml", "--roster", "roster.csv"]);
    program.ok(&["new", "test", "--scenario", "own.toml"]);
    let capped = program.capped("\"$0\" map test -o map.png");
    assert_eq!(capped.status, 0, "{}", capped.err);
    assert!(std::fs::read(program.file("map.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn past_a_limit_the_refusal_names_it() {
    let program = Program::new();
    program.put("own.toml", grid(401));
    assert_has(&program.refused(&["check", "own.toml"]), "from 2 to 400 columns and rows");
    let rows =
        |count| "Name,X,Y\n".to_owned() + &(0..count).map(|index| format!("P{index},{index},1\n")).collect::<String>();
    for (file, limit) in [
        (rows(5_001), "at most 5000 places"),
        (rows(30_000), "at most 25000 rows"),
        ("x".repeat(9 << 20), "larger than 8 MB"),
    ] {
        program.put("places.csv", file);
        assert_has(&program.refused(&["edit", "new.toml", "--new", "bluffsburg", "--places", "places.csv"]), limit);
    }
}

/// Maps and plans with anybody's words on them.
mod drawing {
    use galloper_atlas::{Medium, Staging, png};
    use galloper_club::wording::maps;
    use galloper_engine::{Game, Seed};
    use galloper_view::tabletop::Plan;
    use galloper_view::{SeatId, View};

    use crate::support::program::{assert_has, assert_lacks};
    use crate::support::scenario;

    const AWKWARD: &str = "Hold\u{ffff}\u{fffe} <the\u{1}\u{b}\0> ford & wait";
    const WRITTEN: &str = "Hold &lt;the&gt; ford &amp; wait";

    #[test]
    fn characters_that_xml_forbids_are_left_out_of_a_map() {
        let (mut game, _) = Game::begin(&scenario("short-road"), Seed::predictable(1));
        let line = format!("note at {}: text", game.theatre().map.places[0].name);
        let mut pin = game.rules().read_orders(&game.view(SeatId(0)), &line).unwrap().remove(0);
        pin.values[1] = galloper_view::Value::Text(AWKWARD.into());
        game.order(SeatId(0), &pin).unwrap();
        let theatre = galloper_view::Theatre { title: AWKWARD.into(), ..game.theatre().clone() };
        let svg = maps::seat_map(&View { theatre: &theatre, ..game.view(SeatId(0)) }, Medium::File).0;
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
}
