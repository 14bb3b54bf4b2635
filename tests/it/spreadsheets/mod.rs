//! Rosters, places and links as people save them.

pub mod bench;
mod cells;
mod habits;
pub mod lengths;
mod maps;
mod rosters;

use crate::support::in_repository;
use crate::support::own_files::{LINKS, PLACES, roster, with_own_scenario};
use crate::support::program::{Program, Ran, assert_has, assert_lacks};

/// The scenario that comes of bringing in one table after the clean ones before it.
fn import(flag: &str, file: impl AsRef<[u8]>, more: &[&str]) -> (Ran, String) {
    let program = Program::new();
    program.put("places.csv", PLACES);
    let places: &[&str] = if flag == "--places" { &[] } else { &["--places", "places.csv"] };
    program.ok(&[&["edit", "own.toml", "--new", "bluffsburg"], places].concat());
    program.put("table", file);
    let before = program.text("own.toml");
    let ran = program.run(&[&["edit", "own.toml", flag, "table"], more].concat());
    assert_eq!(ran.status == 0, program.text("own.toml") != before, "{}", ran.err);
    (ran, program.text("own.toml"))
}

fn as_people_save(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let with = |delimiter: &str| clean.replace(',', delimiter).replace(&format!("steady{delimiter}"), "steady,");
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect();
    let (headings, rows) = clean.split_once('\n').unwrap();
    let capitals = headings.to_uppercase().replace("QUALITY", "Quality");
    vec![
        ("a byte-order mark", format!("\u{feff}{clean}").into()),
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("UTF-16 with tabs", utf16(&with("\t"), u16::to_le_bytes)),
        ("UTF-16, big end first", utf16(clean, u16::to_be_bytes)),
        ("Windows-1252", encoding_rs::WINDOWS_1252.encode(clean).0.into()),
        ("semicolons and decimal commas", with(";").replace('.', ",").into()),
        ("a hint of the delimiter", format!("sep=;\n{}", with(";")).into()),
        ("a title", format!("The Danube, April\n\n{clean}").into()),
        ("empty rows", clean.replace('\n', "\n,,,\n\n").into()),
        ("capitals", format!("{capitals}\n{}", rows.replace("Infantry", "INFANTRY").replace("road", "Road")).into()),
        (
            "thousands",
            clean
                .replace(",1200,", ",\"1,200 men\",")
                .replace(",1100,", ",1 100,")
                .replace("1200.5", "\"1,200.5\"")
                .into(),
        ),
        ("points for thousands", with(";").replace('.', ",").replace(";1200", ";1.200").into()),
    ]
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    for (flag, clean) in [("--roster", roster().as_str()), ("--places", PLACES), ("--links", LINKS)] {
        let expected = import(flag, clean, &[]).1;
        for (how, file) in as_people_save(clean) {
            let (ran, scenario) = import(flag, file, &[]);
            assert_eq!(scenario, expected, "{flag} with {how}: {}", ran.err);
        }
    }
}

#[test]
fn a_workbook_reads_as_its_csv_does_and_says_what_it_leaves_out() {
    let (_, expected) = import("--roster", roster(), &[]);
    assert_has(
        &expected,
        r#"{ name = "9th Léger", type = "infantry", strength = 1200, in = ["I Corps", "1st Division"], scale = 20, notes = { Quality = "veteran" } }"#,
    );
    assert_has(&expected, r#"{ name = "Kellermann", of = "I Corps / Light Cavalry", rating = 1 }"#);
    assert_has(&expected, "[rules.units.hussars]\nlike = \"cavalry\"");
    let [(excel, from_excel), (_, from_calc)] = ["xlsx", "ods"].map(|kind| {
        import("--roster", std::fs::read(in_repository(&format!("tests/files/roster.{kind}"))).unwrap(), &[])
    });
    assert_eq!([&from_excel, &from_calc], [&expected; 2]);
    for note in [
        "The sheet \"Roster\" is read, and not \"Notes\"",
        "Row 1 is left out: it is above the headings",
        "Row 9 is a total",
        "Where \"Corps\" is empty",
    ] {
        assert_has(&excel.out, note);
    }
}

#[test]
fn a_doubtful_table_is_refused_with_the_cause() {
    let refusals = [
        ("--roster", "Side,Unit,Strength\nFrance,9th,1,200\n", "Row 2: it has 4 cells and there are 3 headings"),
        ("--roster", "Side;Unit;Strength\n\nFrance;9th;12,5\n", "Row 3: the strength \"12,5\" is not a whole number"),
        ("--roster", "Side,Unit,Strength\nFrance,9th,2k\n", "\"2k\" is not a whole number"),
        ("--roster", "Side,Unit,Strength\nFrance,\"9th,600\nFrance,10th,600\n", "Row 2 opens a quotation mark"),
        ("--roster", "Unit,Strength\n9th,600\n", "whose roster this is"),
        (
            "--roster",
            "Side,Corps,Unit,Location\nA,I,9th,Altdorf\nA,I,10th,Landshut\n",
            "I is at Altdorf in row 2 and at Landshut in row 3",
        ),
        (
            "--roster",
            "Side,Unit,Commander,Rating\nA,9th,Ney,1\nA,10th,Ney,2\n",
            "Ney has one rating in row 2 and another in row 3",
        ),
        ("--places", "Name;X;Y\nA;1,200;300\nB;20;40\n", "\"1,200\" could be thousands or a decimal"),
        ("--places", "Name,X,Y\nA,1,2\na,3,4\n", "Row 3: a is in row 2 too"),
        ("--places", "Name,Lon,Lat\nA,12,148\n", "not a number of degrees up to 90"),
        ("--links", "From,To\nAltdorf,Landshot\n", "did you mean Landshut?"),
        (
            "--links",
            "From,To,Cost\nAltdorf,Landshut,1\nLandshut,Altdorf,2\n",
            "row 2 links the same places differently",
        ),
        ("--links", "", "nothing in it"),
        ("--links", "PK\u{3}\u{4}cut short", "This workbook cannot be read"),
    ];
    for (flag, file, cause) in refusals {
        assert_has(&import(flag, file, &[]).0.err, cause);
    }
}

#[test]
fn columns_are_shown_and_can_be_corrected() {
    let file = "Korps,Einheit,Mann,Farbe\nI,1st Battalion,610,blau\nII,1st Battalion,590,rot\n";
    assert_has(&import("--roster", file, &[]).0.err, "Korps=extra, Einheit=extra");
    let columns =
        ["Korps=force", "einheit=unit", "$C=strength", "Farbe=left out"].map(|column| ["--column", column]).concat();
    let (ran, scenario) =
        import("--roster", file, &[&columns[..], &["--side", "Prussia", "--divide-by", "20"]].concat());
    assert_has(
        &scenario,
        r#"name = "1st Battalion (I)", type = "infantry", strength = 31, notes = { "On the roster" = "610" }"#,
    );
    assert_has(&ran.out, "The column \"Farbe\" is left out.");
    assert_has(&ran.out, "2 units share their names");
}

#[test]
fn short_headings_and_formations_that_are_written_once_are_understood() {
    let file =
        "Army,Corps,Division,Div. Cdr,Brigade,Arm,Men\nFrench,VI,1st,Dupont,Rouyer,Inf,900\n,,,,Marchand,Cav,400\n";
    let (_, scenario) = import("--roster", file, &[]);
    assert_has(&scenario, "name = \"French\"");
    assert_has(&scenario, r#"{ name = "Marchand", type = "cavalry", strength = 400, in = ["VI", "1st"] }"#);
    assert_has(&scenario, r#"{ name = "Dupont", of = "VI / 1st" }"#);
}

#[test]
fn longitude_and_latitude_put_north_at_the_top_and_other_alphabets_survive() {
    // At 60 degrees north a degree of longitude is half a degree of latitude.
    let file = "Name;Longitude;Latitude\nПетербург;2,0 W;59,5\nНовгород;0;60°30' N\n";
    let (ran, scenario) = import("--places", encoding_rs::WINDOWS_1251.encode(file).0, &[]);
    assert_has(&scenario, r#"{ name = "Петербург", at = [0, 10000], degrees = [59.5, -2.0] }"#);
    assert_has(&scenario, r#"{ name = "Новгород", at = [10000, 0], degrees = [60.5, 0.0] }"#);
    assert_has(&ran.out, "windows-1251");
}

#[test]
fn an_exported_roster_holds_no_formula_and_comes_back_the_same() {
    let program = with_own_scenario();
    program.ok(&["roster", "--scenario", "own.toml", "-o", "out.csv"]);
    let exported = program.text("out.csv");
    assert_has(&exported, ",'=1+1\r\n");
    assert_has(&exported, "Müller,-1,");
    assert_eq!(import("--roster", &exported, &[]).1, import("--roster", roster(), &[]).1);

    program.ok(&["new", "test", "--scenario", "own.toml"]);
    program.ok(&["roster", "test", "--as", "France", "-o", "out.csv"]);
    assert_has(&program.text("out.csv"), "9th Léger");
    assert_lacks(&program.text("out.csv"), "Austria");
}
