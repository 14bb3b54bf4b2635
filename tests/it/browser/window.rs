//! A browser window, driven as a person would: by what is written on the page.

use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::driver::{Driver, Remote};
use crate::support::in_repository;

const PATIENCE: Duration = Duration::from_secs(60);

const CONTROL: char = '\u{e009}';
const LET_GO: char = '\u{e000}';
const ENTER: char = '\u{e007}';

pub const DESKTOP: (u32, u32) = (1280, 800);
pub const PHONE: (u32, u32) = (375, 720);

pub struct Window {
    pub(super) browser: Remote,
    width: u32,
}

impl Driver {
    pub fn open(&self, url: &str, size: (u32, u32)) -> Window {
        let window = Window { browser: self.browser(size), width: size.0 };
        window.go(url);
        window
    }
}

impl Window {
    pub fn go(&self, url: &str) {
        self.browser.post("/url", json!({"url": url})).unwrap();
    }

    /// Tries `act` on an element until it works, since a live page may be redrawn at any moment.
    pub(super) fn with<T>(&self, xpath: &str, act: impl Fn(Remote) -> Result<T, String>) -> T {
        let start = Instant::now();
        loop {
            let error = match self.browser.find(&format!("({xpath})[not(@disabled)]")).and_then(&act) {
                Ok(done) => return done,
                Err(error) => error,
            };
            assert!(start.elapsed() < PATIENCE, "{xpath}: {error}\non this page:\n{}", self.text());
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    pub fn script(&self, script: &str) -> serde_json::Value {
        self.browser.post("/execute/sync", json!({"script": script, "args": []})).unwrap()
    }

    pub fn text(&self) -> String {
        self.script(
            "return [...document.querySelectorAll('.note, .refusal, .wanted, #sheet')].map((part) => part.innerText).join('\\n')",
        )
        .as_str()
        .unwrap()
        .into()
    }

    /// Waits until the page has these words.
    pub fn sees(&self, words: &str) {
        self.with(&format!(r#"//main[contains(., "{words}")]"#), |_| Ok(()));
    }

    /// Clicks the first link, button, fold or label whose words begin so, outside any closed fold.
    pub fn press(&self, words: &str) {
        let is_shown = "not(ancestor::details[not(@open)]) or self::summary[not(../ancestor::details[not(@open)])]";
        let xpath = format!(
            r#"//*[self::a or self::button or self::summary or self::label][starts-with(normalize-space(), "{words}")][{is_shown}]"#
        );
        self.tap(&xpath);
    }

    /// The driver is slow between aiming and clicking, so the page is told at once that a finger is on it.
    pub(super) fn tap(&self, xpath: &str) {
        self.with(xpath, |element| {
            let finger = json!({"script": "dispatchEvent(new PointerEvent('pointerdown'))", "args": []});
            self.browser.post("/execute/sync", finger)?;
            element.click()
        });
    }

    /// Clicks the button in an open fold, whose heading has the same words.
    pub fn press_button(&self, words: &str) {
        let xpath = format!(r#"//details[@open]/form//button[normalize-space()="{words}"]"#);
        self.tap(&xpath);
    }

    /// Presses at one point of the window, and lets go at another.
    pub(super) fn stroke(&self, points: serde_json::Value) {
        let figure = |index: usize| points[index].as_f64().unwrap().round() as i64;
        let to = |index| json!({"type": "pointerMove", "x": figure(index), "y": figure(index + 1)});
        // A finger that leaves while it is moving makes a fling, and the browser takes the next tap as only stopping that.
        let rest = json!({"type": "pause", "duration": if figure(0) == figure(2) && figure(1) == figure(3) { 0 } else { 120 }});
        let actions =
            json!([to(0), {"type": "pointerDown", "button": 0}, to(2), rest, {"type": "pointerUp", "button": 0}]);
        let kind = if self.width < 600 { "touch" } else { "mouse" };
        let pointer = json!({"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": actions});
        self.browser.post("/actions", json!({"actions": [pointer]})).unwrap();
    }

    /// Drags the piece in hand to a point of its table, in inches.
    pub fn drag_piece(&self, east: u8, south: u8) {
        let script = format!(
        "const piece = document.querySelector('.piece.held');
        piece.closest('svg').scrollIntoView({{ block: 'center' }});
        const [from, to] = [new DOMPoint().matrixTransform(piece.getScreenCTM()), new DOMPoint({east}, {south}).matrixTransform(piece.parentNode.getScreenCTM())];
        return [from.x, from.y, to.x, to.y];"
    );
        self.stroke(self.script(&script));
    }

    /// Chooses a file for the box whose label begins so.
    pub fn upload(&self, label: &str, file: &std::path::Path) {
        let xpath =
            format!(r#"//label[starts-with(., "{label}")]/input[@type="file"][not(ancestor::details[not(@open)])]"#);
        self.with(&xpath, |input| input.send_keys(file.to_str().unwrap()));
    }

    /// Presses on the editor's canvas and lets go, at these hundredths of its width and height.
    pub fn draw(&self, from: [u8; 2], to: [u8; 2]) {
        let script = format!("const box = document.querySelector('canvas').getBoundingClientRect();
            return [{from:?}, {to:?}].flatMap(([x, y]) => [box.x + box.width * x / 100, box.y + box.height * y / 100]);");
        self.stroke(self.script(&script));
    }

    /// Types over what is in the box with this label, and presses Enter.
    pub fn retype(&self, label: &str, words: &str) {
        let xpath = format!(
            r#"//input[@aria-label="{label}" or parent::label[normalize-space(text()[1])="{label}"]][not(ancestor::details[not(@open)])]"#
        );
        self.with(&xpath, |input| input.send_keys(&format!("{CONTROL}a{LET_GO}{words}{ENTER}")));
    }

    /// Waits until the editor has saved so many changes.
    pub fn has_saved(&self, changes: u32) {
        self.with(&format!(r#"//*[@data-stamp="{}"]"#, changes + 1), |_| Ok(()));
    }

    /// The words on the map, which include every force that it shows.
    pub fn map_text(&self) -> String {
        self.script("return document.querySelector('svg.map').textContent").as_str().unwrap().into()
    }

    pub fn reload(&self) {
        self.browser.post("/refresh", json!({})).unwrap();
    }

    /// Fills in the first control in sight with this label: types the words, or picks the option that begins so.
    pub fn fill(&self, label: &str, words: &str) {
        let labelled = format!(r#"@aria-label="{label}" or parent::label[normalize-space(text()[1])="{label}"]"#);
        let fits = format!(r#"self::input or self::textarea or self::select[.//option[starts-with(., "{words}")]]"#);
        let xpath = format!("//*[{fits}][{labelled}][not(ancestor::details[not(@open)])]");
        self.with(&xpath, |control| {
            if control.get("/name")? == "select" {
                return control.find(&format!(r#".//option[starts-with(., "{words}")]"#))?.click();
            }
            control.post("/clear", json!({}))?;
            control.send_keys(words)
        });
    }

    pub fn value(&self, label: &str) -> String {
        let xpath = format!(r#"//*[@aria-label="{label}" or parent::label[normalize-space(text()[1])="{label}"]]"#);
        self.with(&xpath, |control| control.get("/property/value")).as_str().unwrap().into()
    }

    /// Has axe-core look the page over, and returns each fault with some of the places where it is.
    pub fn faults(&self) -> Vec<String> {
        let axe = std::fs::read_to_string(in_repository("node_modules/axe-core/axe.min.js")).expect("run npm ci first");
        let check = "const { violations } = await axe.run({ resultTypes: ['violations'], preload: false });
            return violations.map(({ help, nodes }) => `${help}: ${nodes.slice(0, 3).map(({ html }) => html.slice(0, 200))}`);";
        serde_json::from_value(self.script(&format!("{axe}; return (async () => {{ {check} }})()"))).unwrap()
    }

    /// As [`fits`](Self::fits). In a run that keeps pictures, axe-core looks too.
    pub fn look(&self, name: &str) {
        self.fits(name);
        if std::env::var_os("GALLOPER_SHOTS").is_some() {
            assert_eq!(self.faults(), [""; 0], "on {name}");
        }
    }

    /// Checks that the page fits its width, and keeps a picture of it if pictures are wanted.
    pub fn fits(&self, name: &str) {
        let width = self.script("(document.querySelector('.table:has(.held)') ?? document.body).scrollIntoView(); return document.documentElement.scrollWidth");
        assert!(width.as_u64().unwrap() <= self.width.into(), "{name} is {width} px wide");
        if let Some(folder) = std::env::var_os("GALLOPER_SHOTS") {
            self.script("document.getAnimations().forEach((animation) => animation.cancel())");
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::write(
                std::path::Path::new(&folder).join(format!("{name}.png")),
                BASE64_STANDARD.decode(self.browser.get("/screenshot").unwrap().as_str().unwrap()).unwrap(),
            )
            .unwrap();
        }
    }
}
