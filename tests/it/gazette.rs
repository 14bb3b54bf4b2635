//! The gazette and the replay.

use crate::support::http::{agent, get};
use crate::support::own_files::photograph;
use crate::support::program::{Program, assert_has, assert_lacks};

#[test]
fn an_issue_goes_to_a_blog_with_its_pictures_and_a_photograph_loses_its_exif() {
    let program = Program::with_three_rivals();
    let server = program.serve();
    (0..2).for_each(|_| drop(program.ok(&["advance", "test"])));
    program.put("table.jpg", photograph());
    program.ok(&[
        "gazette",
        "test",
        "--narrative",
        "Snow <b>lay</b> *deep*.",
        "--photograph",
        "table.jpg",
        "--caption",
        "The table",
    ]);
    program.ok(&["gazette", "test", "-o", "issue.md"]);
    program.ok(&["gazette", "test", "-o", "issue.html"]);
    let (markdown, html) = (program.text("issue.md"), program.text("issue.html"));
    assert_has(&markdown, r"Snow \<b\>lay\</b\> \*deep\*.");
    assert_has(&html, "Snow &lt;b&gt;lay");
    let files: Vec<&str> = markdown.lines().filter_map(|line| line.split_once("](")?.1.strip_suffix(')')).collect();
    assert_eq!(files, ["turn-2-map.png", "turn-2-photograph-1.jpg", "turn-2-chart-1.png", "turn-2-chart-2.png"]);
    assert_eq!(html.matches("src=\"data:image/").count(), files.len());

    let page = get(&program.link(&server, "The gazette")).1;
    let digest = page.split("/pictures/").nth(1).unwrap().split('"').next().unwrap();
    let served =
        agent().get(format!("{}/pictures/{digest}", server.origin)).call().unwrap().body_mut().read_to_vec().unwrap();
    let has_exif = |bytes: &[u8]| bytes.windows(4).any(|word| word == b"Exif");
    assert!(
        has_exif(&photograph()) && !has_exif(&served) && !has_exif(&std::fs::read(program.file(files[1])).unwrap())
    );
    assert_eq!(image::load_from_memory(&served).unwrap().width(), 900, "it is the right way up");
}

#[test]
fn in_a_blind_game_the_gazette_tells_the_truth_only_so_many_turns_behind() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "bluffsburg"]);
    program.ok(&["arrange", "test", "gazette-behind=2"]);
    let server = program.serve();
    let gazette = program.link(&server, "The gazette");
    program.order("Rusk", "march to Pope's Station");
    let all =
        || ["", "?turn=0", "?turn=1", "/replay", "/issue.html"].map(|page| get(&format!("{gazette}{page}")).1).concat();
    for _ in 0..2 {
        program.ok(&["advance", "test", "--quick-battles"]);
        assert_lacks(&all(), "Rusk");
    }
    program.ok(&["advance", "test", "--quick-battles"]);
    assert_has(&all(), "marches from Batesville to Oakland");
    assert_lacks(&all(), "marches from Oakland");
}

#[test]
fn the_replay_keeps_to_a_seats_own_view_until_the_end_and_then_shows_all() {
    let program = Program::new();
    program.put("short.toml", crate::support::scenario_text("bluffsburg").replace("14 July, night", "25 June, night"));
    program.ok(&["new", "test", "--scenario", "short.toml"]);
    program.ok(&["seats", "test", "Rusk", "--player", "the treasurer"]);
    program.ok(&["arrange", "test", "names-at-the-end=yes"]);
    let server = program.serve();
    program.order("Rusk", "scout Oakland");
    let moore = program.link(&server, "Moore");
    let through = |eyes: &str| get(&format!("{moore}/replay?stop=0&as={eyes}")).1;
    for _ in 0..3 {
        ["The scouts of Rusk", "treasurer", "The seed"]
            .into_iter()
            .for_each(|secret| assert_lacks(&(through("Rusk") + &through("The+truth")), secret));
        program.ok(&["advance", "test", "--quick-battles"]);
    }
    ["The scouts of Rusk", "rolled", "Rusk by the treasurer", "The seed"]
        .into_iter()
        .for_each(|words| assert_has(&through("The+truth"), words));
    assert_lacks(&through("Moore"), "The scouts of Rusk");
    assert_has(&program.ok(&["replay", "test", "--as", "Rusk", "--turn", "25 June, morning"]), "The scouts of Rusk");
}
