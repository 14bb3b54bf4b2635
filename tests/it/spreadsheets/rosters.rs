//! Rosters as hobbyists lay them out.

use galloper_club::bundled;
use serde_json::json;

use super::bench::{Bench, armies, roster, saved};
use crate::support::program::{Program, assert_has};

#[test]
fn forces_of_one_name_are_told_apart() {
    let table = "Side,Corps,Division,Unit,Type,Strength\nBlue,I Corps,1st Division,Guards,infantry,600\n\
        Blue,I Corps,2nd Division,Rifles,infantry,500\nBlue,II Corps,1st Division,Fusiliers,infantry,400\n\
        Blue,II Corps,2nd Division,Lancers,cavalry,300\n";
    let flags = ["--column", "Corps=formation", "--column", "Division=force"];
    let (scenario, _) =
        Bench::blank().bring_with("roster", table, &flags, &[("holds $B", "formation"), ("holds $C", "force")]);
    let forces = [
        "Blue: 1st Division (I Corps): Guards infantry 600",
        "Blue: 2nd Division (I Corps): Rifles infantry 500",
        "Blue: 1st Division (II Corps): Fusiliers infantry 400",
        "Blue: 2nd Division (II Corps): Lancers cavalry 300",
    ];
    assert_eq!(armies(&scenario), forces);
    let table =
        "Side,Wing,Force,Unit,Commander\nRed,Left,Van,Pikes,Essex\nRed,Right,Van,Shot,Waller\nRed,Right,Rear,Levy,\n";
    let forces = ["Red: Van (Left): Pikes infantry", "Red: Van (Right): Shot infantry", "Red: Rear: Levy infantry"];
    assert_eq!(roster(table).0[..3], forces);
}

#[test]
fn two_sides_may_use_one_name_and_a_second_import_changes_nothing() {
    let bench = Bench::blank();
    bench.bring("places", "Name,X,Y,Neighbours\nAldburg,1,1,Dunmark\nDunmark,5,5,\n");
    let (scenario, _) = bench.bring("roster", saved("same-name.xlsx"));
    let commands = ["France: Davout commands I Corps", "Austria: Bellegarde commands I Corps (Austria)"];
    assert_eq!([&armies(&scenario)[1], &armies(&scenario)[3]], commands);
    bench.program.ok(&["check", "own.toml"]);
    assert_eq!(bench.bring("roster", saved("same-name.xlsx")).0, scenario);
    let (scenario, _) = bench.bring("roster", "Side,Corps,Unit,Commander\nSaxony,I Corps,Guards,Davout\n");
    assert_eq!(
        armies(&scenario)[4..],
        ["Saxony: I Corps (Saxony): Guards infantry", "Saxony: Davout (Saxony) commands Guards"]
    );
}

#[test]
fn a_total_is_known_by_its_label_or_by_its_sum() {
    let (forces, _) = roster(saved("totals.xlsx"));
    let france = "France: III Corps at Aldburg: 13e Léger infantry 1800, 17e Ligne infantry 2100, 7e Artillerie artillery 200, \
        5e Hussards cavalry 650, 11e Chasseurs cavalry 600";
    assert_eq!(forces[0], france);
    for file in ["calc-merged.xlsx", "calc-merged.ods"] {
        // The Elbe Landwehr is as strong as the two above it, but has a type as they do.
        let (forces, said) = roster(saved(file));
        let prussia = "Prussia: II Korps: 1st Pomeranian infantry 2100, 25th Regiment infantry 1900, Colberg infantry 2200, \
            26th Regiment infantry 1700, Elbe Landwehr infantry 3900";
        assert_eq!(forces[0], prussia);
        assert_has(&said, "Row 8 is a total: the sum of rows 2 to 7.");
    }
    let untyped = "Side,Unit,Men\nA,9th,700\nA,10th,450\nA,In all,1150\nB,1st,600\nB,2nd,600\nB,Guards,1200\n";
    let (forces, said) = roster(untyped);
    assert_eq!(
        forces,
        [
            "A: A Army: 9th infantry 700, 10th infantry 450",
            "B: B Army: 1st infantry 600, 2nd infantry 600, Guards infantry 1200"
        ]
    );
    assert_has(&said, "the sum of rows 5 to 6, which is taken for chance");
    let (forces, said) =
        roster("Side,Unit,Type,Men\nA,Total War Legion,infantry,700\nA,Total,,900\nA,Infantry total,infantry,800\n");
    assert_eq!(forces, ["A: A Army: Total War Legion infantry 700"]);
    assert_has(&said, "It is not the sum of the rows above");
}

#[test]
fn a_name_alone_on_its_row_heads_those_below() {
    let forces = [
        "French: III Corps: 13e Léger infantry 24, 17e Ligne line 36",
        "French: Cavalry Reserve: 1er Cuirassiers cavalry 12, 11e Chasseurs cavalry 12, Horse battery battery 2",
        "French: Davout commands III Corps",
        "French: Bessières commands Cavalry Reserve",
    ];
    assert_eq!(roster(saved("headings.xlsx")).0, forces);

    let nested = "Unit,Type,Men\nBritish\nI Corps - Hill\n1st Division,,1500\nGuards,infantry,900\nRifles,infantry,600\n\
        2nd Division (Clinton)\n52nd,infantry,800\nII Corps\nGreys,cavalry,400\nSpanish\nVanguard\nToledo,infantry,500\n";
    let (scenario, _) = Bench::blank().bring("roster", nested);
    let forces = [
        "British: I Corps: Guards infantry 900, Rifles infantry 600, 52nd infantry 800",
        "British: II Corps: Greys cavalry 400",
        "British: Hill commands I Corps",
        "British: Clinton commands I Corps / 2nd Division",
        "Spanish: Vanguard: Toledo infantry 500",
    ];
    assert_eq!(armies(&scenario), forces);
    assert_eq!(scenario["sides"][0]["forces"][0]["units"][1]["in"], json!(["I Corps", "1st Division"]));
}

#[test]
fn blocks_are_sides_a_quantity_is_so_many_units_and_a_footnote_is_none() {
    let grid = format!(
        "title = \"own\"\nrulebook = \"bluffsburg\"\n[map]\nkind = \"hexes\"\nlegend = {{ \".\" = \"plain\" }}\nterrain = '''\n{}'''\n",
        "............\n".repeat(6)
    );
    for file in ["calc-blocks.xlsx", "calc-blocks.ods"] {
        let bench = Bench::of(&grid);
        let forces = [
            "FRENCH: FRENCH Army at 0305: Line 1 infantry 600, Line 2 infantry 600, Line 3 infantry 600, Hussars cavalry 300",
            "PRUSSIAN: PRUSSIAN Army at 1102: Landwehr 1 infantry 500, Landwehr 2 infantry 500",
        ];
        assert_eq!(armies(&bench.bring("roster", saved(file)).0), forces);
        bench.program.ok(&["check", "own.toml"]);
    }
    let table = "Unit,Strength,Remarks\nUNION,,moves first\n2 x Zouaves,400\nCONFEDERATE\nTigers,350\n\nStrengths as of 1 May\n";
    let forces = [
        "UNION: UNION Army: Zouaves 1 infantry 400, Zouaves 2 infantry 400",
        "CONFEDERATE: CONFEDERATE Army: Tigers infantry 350",
    ];
    assert_eq!(roster(table).0, forces);
}

#[test]
fn a_commander_written_once_for_a_formation_commands_it() {
    let commands = |table| roster(table).0.into_iter().filter(|line| line.contains("commands")).collect::<Vec<_>>();
    assert_eq!(
        commands(saved("corps-commander.xlsx")),
        ["France: Davout commands I Corps", "Austria: Bellegarde commands I Corps (Austria)"]
    );
    let brigadiers =
        ["Prussia: Tippelskirch commands II Korps / 5th Brigade", "Prussia: Krafft commands II Korps / 6th Brigade"];
    assert_eq!(commands(saved("calc-merged.ods")), brigadiers);
    let colonels = "Side,Corps,Unit,Commander\nA,I,9th,Roux\nA,I,10th,Blanc\nA,I,11th,\n";
    assert_eq!(commands(colonels.into()), ["A: Roux commands 9th", "A: Blanc commands 10th"]);
}

#[test]
fn a_strength_in_battalions_is_asked_about() {
    let bench = Bench::blank();
    assert_has(
        &bench.refuses("roster", saved("battalions.xlsx")),
        "Row 4: the strength is \"3 bns\". How many men is each battalion?",
    );
    assert_has(&bench.show("roster", saved("battalions.xlsx")), "How many men is each squadron?<input");
    let flags = ["battalion=600", "sqns=120", "gun=20"].map(|each| ["--each", each]).concat();
    let answers = [("each battalion", "600"), ("each squadron", "120"), ("each gun", "20")];
    let (scenario, _) = bench.bring_with("roster", saved("battalions.xlsx"), &flags, &answers);
    assert_eq!(armies(&scenario), ["France: A: X infantry 1200, Z artillery 160, W infantry 1800, V cavalry 480"]);
    assert_has(&bench.refuses("roster", "Side,Unit,Strength (coys)\nA,95th,6\n"), "each company?");
    assert_has(&bench.refuses("roster", "Side,Unit,Strength\nA,Don,5 sotnias\nA,9th,c. 600 men\n"), "--each sotnia=N.");
}

#[test]
fn a_set_up_list_makes_a_force_at_each_place() {
    let forces = ["Blue: Blue Army (Gura) at Gura: infantry", "Blue: Blue Army (Troika) at Troika: cavalry"];
    assert_eq!(roster("Side,Type,Location\nBlue,infantry,Gura\nBlue,cavalry,Troika\n").0, forces);
    for table in [
        "Side,Place,Infantry,Cavalry\nBlue,Gura,2,1\nBlue,Troika,0,1\n",
        "Side,Location,Type,Number\nBlue,Gura,infantry,2\nBlue,,cavalry,1\nBlue,Troika,cavalry,1\n",
        "Side,Location,Troops\nBlue,Gura,2 infantry\nBlue,Troika,cavalry\nBlue,Gura,1 x cavalry\n",
        "Player,Location,Units\nBlue,Gura,\"2 infantry, 1 cavalry\"\nBlue,Troika,1 cavalry\n",
    ] {
        assert_eq!(
            roster(table).0,
            ["Blue: Blue Army (Gura) at Gura: infantry, infantry, cavalry", forces[1]],
            "{table}"
        );
    }
}

#[test]
fn an_arm_is_guessed_from_the_name_and_each_guess_is_listed() {
    let (forces, said) = roster("Side,Force,Unit,Strength\nBlue,Reserve,Foot Bty,100\nBlue,Reserve,Horse Bty,100\n");
    assert_eq!(forces, ["Blue: Reserve: Foot Bty battery 100, Horse Bty battery 100"]);
    assert_eq!(said.matches("It is guessed from its name to be battery.").count(), 2);
    let (forces, _) =
        roster("Side,Unit\nA,Artois\nA,Trained Bands\nA,Foot Dragoons\nA,6pdr RHA\nA,Chasseurs à Cheval\n");
    assert_eq!(
        forces,
        [
            "A: A Army: Artois infantry, Trained Bands infantry, Foot Dragoons infantry, 6pdr RHA battery, Chasseurs à Cheval cavalry"
        ]
    );
}

#[test]
fn an_exported_roster_comes_back_unchanged_but_for_what_was_edited() {
    let program = Program::new();
    let export = || {
        program.ok(&["roster", "--scenario", "own.toml", "-o", "out.csv"]);
        program.text("out.csv")
    };
    for (id, text) in bundled::SCENARIOS {
        program.put("own.toml", text);
        let before = export();
        program.ok(&["edit", "own.toml", "--roster", "out.csv"]);
        assert_eq!(program.text("own.toml"), *text, "{id}");

        let (top, last) = before.trim_end().rsplit_once("\r\n").unwrap();
        let (headings, rows) = top.split_once("\r\n").unwrap();
        let shorter = format!("{headings}\r\n{}\r\n{last}\r\n", rows.split_once("\r\n").unwrap().1);
        program.put("out.csv", &shorter);
        program.ok(&["edit", "own.toml", "--roster", "out.csv"]);
        assert_eq!(export().lines().count(), shorter.lines().count(), "{id}");
    }
    let qaam = Bench::of(bundled::text("qaam").unwrap());
    let (before, exported) = (qaam.drafted(), crate::support::http::get(&format!("{}/roster.csv", qaam.home)).1);
    assert_eq!(qaam.bring("roster", exported).0, before);
}

#[test]
fn a_unit_that_is_put_in_another_force_leaves_its_old_one() {
    let bench = Bench::blank();
    bench.bring("roster", "Side,Force,Unit\nA,Van,9th\nA,Van,10th\nA,Rear,11th\n");
    let (scenario, _) = bench.bring("roster", "Side,Force,Unit\nA,Main,10th\nA,Main,11th\n");
    assert_eq!(armies(&scenario), ["A: Van: 9th infantry", "A: Main: 10th infantry, 11th infantry"]);
}
