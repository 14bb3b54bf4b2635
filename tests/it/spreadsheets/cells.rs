//! A cell is what its sheet shows. The files named calc were saved by LibreOffice, and the others written by a library.

use serde_json::json;

use super::bench::{Bench, armies, roster, saved};
use crate::support::program::{Program, assert_has, assert_lacks};
use crate::support::scenario_text;

#[test]
fn an_older_encoding_is_read_and_named() {
    let files = [
        (encoding_rs::WINDOWS_1250, ["Łódź", "Poznań", "Płock"]),
        (encoding_rs::WINDOWS_1254, ["Eskişehir", "Muğla", "Çankırı"]),
        (encoding_rs::WINDOWS_1253, ["Αθήνα", "Θήβα", "Κόρινθος"]),
    ];
    for (encoding, names @ [a, b, c]) in files {
        let text = format!("name;x;y\r\n{a};100;100\r\n{b};300;120\r\n{c};500;300\r\n");
        let (scenario, said) = Bench::blank().bring("places", encoding.encode(&text).0);
        assert_eq!([0, 1, 2].map(|index| scenario["map"]["places"][index]["name"].as_str().unwrap()), names);
        assert_has(&said, &format!("The file is read as {}; if the names look wrong, choose another", encoding.name()));
    }
    let mac = encoding_rs::MACINTOSH.encode("name;x;y\nEggmühl;1;1\nLiège;2;2\n").0;
    let refusal = Bench::blank().refuses("places", &mac);
    assert_has(&refusal, "Row 3: \"name\" has a letter that windows-1252 lacks; choose another encoding.");
    let (scenario, _) =
        Bench::blank().bring_with("places", mac, &["--encoding", "macintosh"], &[("encoding", "macintosh")]);
    assert_eq!([0, 1].map(|index| &scenario["map"]["places"][index]["name"]), ["Eggmühl", "Liège"]);

    let program = Program::new();
    program.put(
        "own.toml",
        encoding_rs::WINDOWS_1251.encode(&scenario_text("three-rivals").replace("Gura", "Новгород")).0,
    );
    assert_has(&program.run(&["check", "own.toml"]).err, "own.toml: The file is read as windows-1251");
}

#[test]
fn a_date_or_a_number_is_as_it_is_shown_and_what_is_hidden_is_left_out() {
    assert_eq!(roster(saved("excel-date.xlsx")).0, ["Blue: Centre Column: 1/24 infantry 600, 2/24 infantry 500"]);
    let (forces, said) = roster(saved("hidden.xlsx"));
    assert_eq!(forces, ["Blue: Centre Column: Rifles infantry 600, Lancers cavalry 300"]);
    assert_has(&said, "Row 3 is left out: it is hidden");

    for file in ["calc-shown.xlsx", "calc-shown.ods"] {
        let (scenario, said) =
            Bench::blank().bring_with("roster", saved(file), &["--each", "bn=700"], &[("each battalion", "700")]);
        // Uxbridge is written only on the hidden row.
        let forces = [
            "Britain: Picton: 3/1 infantry 533, 2/28 infantry 1400",
            "Britain: Uxbridge: Blues & Royals cavalry 1250, 007 battery 140",
        ];
        assert_eq!(armies(&scenario), forces, "{file}");
        let first = &scenario["sides"][0]["forces"][0]["units"][0];
        assert_eq!((&first["scale"], &first["notes"]), (&json!(20), &json!({"Fit": "85%"})), "{file}");
        for note in ["and not \"Old\" (hidden)", "\"Cost\" is hidden", "Row 4 is left out: it is hidden"] {
            assert_has(&said, note);
        }
    }
}

#[test]
fn an_error_value_is_refused_by_its_row() {
    let bench = Bench::blank();
    let said = bench.refuses("roster", saved("excel-error.xlsx"));
    assert_has(&said, "Row 2: \"Commander\" shows the error #N/A");
    assert_has(&said, "Row 3: \"Force\" shows the error #N/A");
    for file in ["calc-errors.xlsx", "calc-errors.ods"] {
        let said = bench.refuses("roster", saved(file));
        assert_has(&said, "Row 2: \"Unit\" shows the error #DIV/0!");
        assert_lacks(&said, "Row 3");
        assert_has(&said, "Row 4: \"Location\" shows the error #N/A");
    }
    assert_has(
        &bench.refuses("places", "Name;X;Y\n#BEZUG!;1;2\nGura;3;4\n"),
        "Row 2: \"Name\" shows the error #BEZUG!",
    );
}

#[test]
fn a_stray_cell_far_down_is_left_out() {
    let (forces, said) = roster(saved("stray-cell.ods"));
    assert_eq!(forces, roster(crate::support::own_files::roster()).0);
    assert_has(&said, "Row 1000007 is left out: it stands outside the table");
    assert_eq!(roster(saved("stray-cell.xlsx")).0, ["Blue: Blue Army: Rifles infantry 600"]);
}

#[test]
fn a_row_is_dropped_or_corrected_and_nothing_is_taken_unseen() {
    let table = "Side,Unit,Strength\nBlue,Rifles,600\nBlue,Levy,#REF!\nBlue,Scouts,90\nBlue,Mess tent,5\n";
    let bench = Bench::blank();
    let corrected = ["Blue: Blue Army: Rifles infantry 600, Levy infantry 450, Scouts cavalry 90"];
    bench.program.put("table", table);
    let flags = ["--row", "5=left out", "--cell", "3:Strength=450", "--cell", "4:type=cavalry"];
    let edit = [&["edit", "own.toml", "--roster", "table"], &flags[..]].concat();
    assert_has(
        &bench.program.ok(&[&edit[..], &["--preview"]].concat()),
        "Row 4 is a unit: Scouts, cavalry, 90 men, in Blue Army.",
    );
    bench.program.ok(&edit);
    assert_eq!(armies(&toml::from_str(&bench.program.text("own.toml")).unwrap()), corrected);
    assert_has(&bench.program.refused(&[&edit[..], &["--row", "9=unit"]].concat()), "Row 9 is empty");

    let mut page = bench.show("roster", table);
    for step in [("drop", "2"), ("restore", "2"), ("drop", "5"), ("open", "3"), ("cell $C", "450"), ("open", "4")] {
        page = bench.send(&page, &[step]).1;
    }
    // A last change that comes with "Bring it in" is shown first.
    let (status, page) = bench.send(&page, &[("cell type", "cavalry"), ("then", "import")]);
    assert_eq!((status, bench.drafted()["sides"].is_null()), (200, true));
    assert_eq!(bench.send(&page, &[("then", "import")]).0, 303);
    assert_eq!(armies(&bench.drafted()), corrected);

    // That page is now about a file which is gone, and must not take the next one.
    bench.show("roster", "Side,Unit\nRed,Guards\n");
    bench.send(&page, &[("then", "import")]);
    assert_eq!(armies(&bench.drafted()), corrected);
}
