//! What people do in the editor twice, late, in two windows, or after going back.

use super::window::{DESKTOP, Driver, PHONE, Window};
use crate::spreadsheets::bench::Bench;
use crate::support::program::assert_has;
use crate::support::{in_repository, scenario_text};

/// Types at the end of the first box of text, and does not leave it.
async fn add(window: &Window, words: &str) {
    let typing = "const box = document.querySelector('textarea'); box.value += words; box.dispatchEvent(new Event('input', { bubbles: true }))";
    window.script(&format!("const words = {words:?}; {typing}")).await;
}

#[tokio::test]
async fn nothing_typed_is_lost_and_nothing_is_removed_twice() {
    let (bench, driver) = (Bench::of(&scenario_text("named-things")), Driver::start());
    let host = driver.open(&format!("{}?tab=file", bench.home), DESKTOP).await;
    add(&host, "# Mine\n").await;
    host.press("Rules").await;
    host.sees("The story so far").await;
    add(&host, "It is spring.").await;
    host.reload().await;
    host.sees("This is not saved yet.").await;

    let edits = r#"[{"set": [["title"], "From elsewhere"]}]"#;
    crate::support::http::post(&bench.home, &[("stamp", "1"), ("edits", edits)]);
    host.press("Save it").await;
    host.sees("changed in another window").await;
    host.look("editor-unsaved").await;
    host.press("Save it").await;
    host.has_saved(2).await;
    assert_eq!([&bench.drafted()["about"], &bench.drafted()["title"]], ["It is spring.", "From elsewhere"]);
    host.press("File").await;
    host.sees("the scenario has changed since you typed it").await;
    assert!(host.value("The file").await.ends_with("# Mine\n"));
    host.press("Save the text").await;
    host.has_saved(3).await;
    assert_eq!(host.script("return localStorage.length").await, 0);

    host.press("Armies").await;
    host.press("I Corps").await;
    host.sees("Remove this force").await;
    host.script("history.back()").await;
    host.sees("Add a force to France").await;
    let twice =
        "const button = [...document.querySelectorAll('button')].find((own) => own.textContent === 'Remove him');
        for (const detail of [1, 2, 1]) button.dispatchEvent(new MouseEvent('click', { bubbles: true, detail }))";
    host.script(twice).await;
    host.press("Map").await;
    host.sees("Terrain of your own").await;
    assert_eq!(bench.drafted()["sides"][0]["commanders"].as_array().unwrap().len(), 2);

    // France's two forces are on hexes with no name, one given by its number and one by its province.
    let counters = "await new Promise(requestAnimationFrame); await new Promise(requestAnimationFrame);
        const canvas = document.querySelector('canvas'), { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        const colour = JSON.parse(document.querySelector('.editor').dataset.sketch).sides[0].colour.match(/\\w\\w/g).map((part) => parseInt(part, 16));
        const isHis = (at) => colour.every((part, index) => data[4 * at + index] === part);
        const isAnEdge = (at) => [...Array(13).keys()].every((right) => isHis(at + right) && isHis(at + right + 9 * canvas.width)) && !isHis(at - 1) && !isHis(at - canvas.width);
        return [...Array(data.length / 4).keys()].filter(isAnEdge).length";
    assert_eq!(host.script(&format!("return (async () => {{ {counters} }})()")).await, 2);
    host.look("editor-forces-on-hexes").await;
}

#[tokio::test]
async fn a_fault_leads_to_its_box_and_a_sheet_is_corrected_on_a_phone() {
    let (bench, driver) = (Bench::of(&scenario_text("three-rivals")), Driver::start());
    let host = driver.open(&format!("{}?tab=rules", bench.home), PHONE).await;
    host.press("Siege").await;
    host.retype("A place falls on", "50").await;
    host.sees("1 to mend").await;
    host.press("Armies").await;
    host.sees("A roster").await;
    host.press("Siege: die roll").await;
    host.sees("The mix").await;
    let in_sight = "const { top, bottom } = document.activeElement.getBoundingClientRect(); return top > 0 && bottom < innerHeight && document.activeElement.value";
    assert_eq!(host.script(in_sight).await, "50");
    host.look("editor-fault-phone").await;

    host.press("Armies").await;
    host.upload("A roster", &in_repository("tests/files/sheets/battalions.xlsx")).await;
    host.sees("3 rows need an answer").await;
    host.look("sheet-questions-phone").await;
    for (body, men) in [("gun", "20"), ("battalion", "600"), ("squadron", "120")] {
        host.fill(&format!("How many SP is each {body}?"), men).await;
    }
    host.press("Correct").await;
    host.sees("What row 2 is").await;
    host.look("sheet-correcting-phone").await;
    host.retype("Unit", "Grenadiers").await;
    host.sees("Grenadiers, infantry, 1200").await;
    host.press("Bring it in").await;
    host.sees("France: 1 force and 4 units.").await;

    bench.program.put("empty.csv", "\n");
    host.upload("A roster", &bench.program.file("empty.csv")).await;
    host.sees("nothing in it").await;
    host.reload().await;
    host.sees("Still to do").await;
    assert_has(&bench.drafted().to_string(), "Grenadiers");
    assert_eq!(crate::support::http::get(&format!("{}/upload", bench.home)).0, 303);
}
