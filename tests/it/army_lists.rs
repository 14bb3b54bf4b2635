//! Army lists as list builders print them and as people type them.

use galloper_club::army_list::ArmyList;

/// Such as "Captain 95; Rangers 120".
fn units(text: &str) -> String {
    let list = ArmyList::read(text).unwrap();
    list.check().unwrap_or_else(|fault| panic!("{text}: {fault}"));
    let each = list.entries.iter().filter_map(|it| Some(vec![format!("{} {}", it.name, it.as_unit()?); it.count]));
    each.flatten().collect::<Vec<_>>().join("; ")
}

#[test]
fn a_line_gives_its_unit_however_it_is_written() {
    let rangers = [
        "Rangers 95",
        "Rangers - 95",
        "Rangers: 95pts",
        "Rangers [95 pts]",
        "Rangers (95 Points)",
        "Rangers (95)",
        "Rangers 95 (proxy)",
        "Rangers 95 with rifles",
        "Rangers 95 (5 models)",
        "Rangers 95 - not painted yet!",
        "• Rangers – 95 pts.",
        "3. Rangers ..... 95",
        "95 pts Rangers",
        "95 - Rangers",
        "[95] Rangers",
        "Rangers\t10\t95",
        "\"Rangers\";95;",
        "Rangers,95",
        "| Rangers | 95 |",
        "**Rangers** 95.00",
        "Rangers [5 PL, 1CP, 95pts]: 2x Rifle, Banner [5pts]",
        "Char1: 1x Rangers (95 pts): Rifle",
        "Troops: Rangers, points: 95",
        "\u{feff}Rangers\u{a0}95\r\n",
    ];
    rangers.into_iter().for_each(|line| assert_eq!(units(line), "Rangers 95", "{line}"));
    for written in ["1,250", "1.250", "1'250 pts", "(1 250 points)", "- 1\u{202f}250"] {
        assert_eq!(units(&format!("Titan {written}")), "Titan 1250", "{written}");
    }
    for line in [
        "2x Walker, 140 each",
        "Walker x2 @ 140",
        "2 Walker (140 pts each)",
        "Walker 2 × 140",
        "Walker 140 x2",
        "Walker 140 x 2",
    ] {
        assert_eq!(units(line), "Walker 140; Walker 140", "{line}");
    }
    let others = [
        ("10x Guards (65 pts)", "10x Guards 65"),
        ("20 Spearmen @ 8 = 160", "20 Spearmen 160"),
        ("Squad 2 100", "Squad 2 100"),
        ("T-34/85 (3) 210", "T-34/85 (3) 210"),
        ("Troops 100", "Troops 100"),
        ("Titan,\"1,250\"", "Titan 1250"),
        ("Überwächter 80 Pkt.", "Überwächter 80"),
    ];
    others.into_iter().for_each(|(line, unit)| assert_eq!(units(line), unit));
}

#[test]
fn titles_headings_wargear_and_totals_are_no_units() {
    let lists = [
        "Ash Patrol (295 Points)\n\nWardens\nStrike Force (1,000 Points)\n\nCHARACTERS\n\nCaptain (95 Points)\n  • Warlord\n  • 1x Pistol\n  \
         • Enhancement: Old Blade (+10 pts)\n\nBATTLELINE\n\nRangers (120 Points)\n  • 9x Ranger\n    ◦ 9x Rifle\n\nWalker (80 Points)\n\n\
         Exported with App Version: v1.24.0 (61), Data Version: v503",
        "++ Patrol (Wardens) [15 PL, 295pts] ++\n+ HQ [95pts] +\nCaptain [5 PL, 95pts]: Pistol\n+ Troops +\nRangers [120pts]\n\
         . 9x Ranger [100pts]\n. Sergeant [20pts]\n. . Sword [5pts]\nWalker [80pts]\n++ Total: [15 PL, 295pts] ++",
        "===\nAsh Patrol [295 pts]\nSome Game, Wardens\n===\n\n++ Characters [95 pts] ++\nCaptain [95 pts]\n- Shield [2 pts]\n\n\
         ++ Core Units [200 pts] ++\nRangers [120 pts]\n- Banner\nWalker [80 pts]\n---\nCreated with a builder",
        "+ FACTION: Wardens\n+ TOTAL ARMY POINTS: 295pts\n+ NUMBER OF UNITS: 3\n\n## Character [95 pts]\nChar1: 1x Captain (95 pts): Pistol\n\
         Rangers (120 pts)\nWalker (80 pts)",
        "My lot, 1000 pts\n- Captain 95\n- Rangers 120\n- Walker 80\nPoints left: 705",
        "HQ (95)\n  Captain 95\nTroops (200)\n  Rangers 120\n  Walker 80\nTotal 295 / 1,000",
        "Unit,Points\r\nCaptain,95\r\n,\r\nRangers,120\r\nWalker,80\r\nTotal,295\r\n",
        "Captain 95\n Rangers 120\nWalker 80\n295 pts",
        "Captain 95\nRangers 120\nWalker 80\ncomes to about 295",
        "Hammers 295/1000 pts\nRegiment 1\nCaptain (95)\nRangers (120)\nRegiment 2\nWalker (80)",
    ];
    for text in lists {
        assert_eq!(units(text), "Captain 95; Rangers 120; Walker 80", "{text}");
        assert_eq!(ArmyList::read(text).unwrap().warning(), None, "{text}");
    }
    assert_eq!(units("Giant 200\nRangers 100\nScouts 100"), "Giant 200; Rangers 100; Scouts 100");
}

#[test]
fn what_is_in_doubt_is_named_and_can_be_settled() {
    let mut list = ArmyList::read("Rangers 12.5\n2x Walker 140\n  - Drone 20\nTotal 300").unwrap();
    assert!(list.check().unwrap_err().0.starts_with("Line 1, \"Rangers 12.5\": points are whole numbers"));
    assert!(list.warning().unwrap().starts_with("The list gives a total of 300, and its units come to 140."));
    list.choose(&[2, 3]).unwrap();
    assert_eq!((list.check(), list.points()), (Ok(()), 160));
    assert!(list.choose(&[1]).is_err());
    for line in ["Scouts 40, Rangers 65", "Gun 50pts, Surgeon 70pts"] {
        assert!(ArmyList::read(line).unwrap().check().unwrap_err().0.contains("a line has one unit"), "{line}");
    }
    assert!(ArmyList::read("Captain\nRangers").unwrap().check().unwrap_err().0.starts_with("No units were found"));
    assert!(ArmyList::read(&"Rats 10\n".repeat(101)).err().unwrap().0.contains("at most 100"));
}
