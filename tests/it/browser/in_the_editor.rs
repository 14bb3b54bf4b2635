//! What people do in the editor twice, late, in two windows, or after going back.

use super::driver::Driver;
use super::window::{DESKTOP, PHONE, Window};
use crate::spreadsheets::bench::Bench;
use crate::support::program::assert_has;
use crate::support::{in_repository, scenario_text};

/// Types at the end of the first box of text, and does not leave it.
fn add(window: &Window, words: &str) {
    let typing = "const box = document.querySelector('textarea'); box.value += words; box.dispatchEvent(new Event('input', { bubbles: true }))";
    window.script(&format!("const words = {words:?}; {typing}"));
}

#[test]
fn nothing_typed_is_lost_and_nothing_is_removed_twice() {
    let (bench, driver) = (Bench::of(&scenario_text("named-things")), Driver::start());
    let host = driver.open(&format!("{}?tab=file", bench.home), DESKTOP);
    add(&host, "# Mine\n");
    host.press("Rules");
    host.sees("The story so far");
    add(&host, "It is spring.");
    host.reload();
    host.sees("This is not saved yet.");

    let edits = r#"[{"set": [["title"], "From elsewhere"]}]"#;
    crate::support::http::post(&bench.home, &[("stamp", "1"), ("edits", edits)]);
    host.press("Save it");
    host.sees("changed in another window");
    host.look("editor-unsaved");
    host.press("Save it");
    host.has_saved(2);
    assert_eq!([&bench.drafted()["about"], &bench.drafted()["title"]], ["It is spring.", "From elsewhere"]);
    host.press("File");
    host.sees("the scenario has changed since you typed it");
    assert!(host.value("The file").ends_with("# Mine\n"));
    host.press("Save the text");
    host.has_saved(3);
    assert_eq!(host.script("return localStorage.length"), 0);

    host.press("Armies");
    host.press("I Corps");
    host.sees("Remove this force");
    host.script("history.back()");
    host.sees("Add a force to France");
    let twice =
        "const button = [...document.querySelectorAll('button')].find((own) => own.textContent === 'Remove him');
        for (const detail of [1, 2, 1]) button.dispatchEvent(new MouseEvent('click', { bubbles: true, detail }))";
    host.script(twice);
    host.press("Map");
    host.sees("Terrain of your own");
    assert_eq!(bench.drafted()["sides"][0]["commanders"].as_array().unwrap().len(), 2);

    // France's two forces are on hexes with no name, one given by its number and one by its province.
    let counters = "await new Promise(requestAnimationFrame); await new Promise(requestAnimationFrame);
        const canvas = document.querySelector('canvas'), { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        const colour = JSON.parse(document.querySelector('.editor').dataset.sketch).sides[0].colour.match(/\\w\\w/g).map((part) => parseInt(part, 16));
        const isHis = (at) => colour.every((part, index) => data[4 * at + index] === part);
        const isAnEdge = (at) => [...Array(13).keys()].every((right) => isHis(at + right) && isHis(at + right + 9 * canvas.width)) && !isHis(at - 1) && !isHis(at - canvas.width);
        return [...Array(data.length / 4).keys()].filter(isAnEdge).length";
    assert_eq!(host.script(&format!("return (async () => {{ {counters} }})()")), 2);
    host.look("editor-forces-on-hexes");
}

#[test]
fn a_fault_leads_to_its_box_and_a_sheet_is_corrected_on_a_phone() {
    let (bench, driver) = (Bench::of(&scenario_text("three-rivals")), Driver::start());
    let host = driver.open(&format!("{}?tab=rules", bench.home), PHONE);
    host.press("Siege");
    host.retype("A place falls on", "50");
    host.sees("1 to mend");
    host.press("Armies");
    host.sees("A roster");
    host.press("Siege: die roll");
    host.sees("The mix");
    let in_sight = "const { top, bottom } = document.activeElement.getBoundingClientRect(); return top > 0 && bottom < innerHeight && document.activeElement.value";
    assert_eq!(host.script(in_sight), "50");
    host.look("editor-fault-phone");

    host.press("Armies");
    host.upload("A roster", &in_repository("tests/files/sheets/battalions.xlsx"));
    host.sees("3 rows need an answer");
    host.look("sheet-questions-phone");
    for (body, men) in [("gun", "20"), ("battalion", "600"), ("squadron", "120")] {
        host.fill(&format!("How many SP is each {body}?"), men);
    }
    host.press("Correct");
    host.sees("What row 2 is");
    host.look("sheet-correcting-phone");
    host.retype("Unit", "Grenadiers");
    host.sees("Grenadiers, infantry, 1200");
    host.press("Bring it in");
    host.sees("France: 1 force and 4 units.");

    bench.program.put("empty.csv", "\n");
    host.upload("A roster", &bench.program.file("empty.csv"));
    host.sees("nothing in it");
    host.reload();
    host.sees("Still to do");
    assert_has(&bench.drafted().to_string(), "Grenadiers");
    assert_eq!(crate::support::http::get(&format!("{}/upload", bench.home)).0, 303);
}
