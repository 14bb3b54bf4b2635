//! What a player does on the commander's screen: by touch on a phone, and with the mouse on a laptop.

use serde_json::json;

use super::window::Window;

/// Given a point of the window as `goal`, says where to drag the map to have it clear of all that lies over the map.
const WAY_TO_IT: &str = "
    const frame = document.querySelector('.frame').getBoundingClientRect();
    const isClear = [-9, 9].every((by) => document.elementFromPoint(goal.x + by, goal.y + by)?.closest('svg.map'));
    const [x, y] = [frame.x + frame.width * .4, frame.y + frame.height * .25];
    const step = (far) => Math.max(-90, Math.min(far, 140));
    return isClear ? [goal.x, goal.y, goal.x, goal.y] : [x, y, x + step(x - goal.x), y + step(y - goal.y)];";

impl Window {
    pub fn tab(&self, name: &str) {
        let tab = format!(r#"//nav[@id="tabs"]/a[starts-with(., "{name}")]"#);
        self.tap(&tab);
        // A live update may take the tab from under the finger.
        self.with(&tab, |link| {
            self.browser.find(&format!("{tab}[@aria-current]")).map(drop).inspect_err(|_| drop(link.click()))
        });
    }

    /// Opens the conversation with somebody.
    pub fn write_to(&self, name: &str) {
        self.tab("Letters");
        self.press(name);
        self.has_open(name);
    }

    pub fn has_open(&self, heading: &str) {
        self.with(&format!(r#"//*[@id="heading"][contains(., "{heading}")]"#), |_| Ok(()));
    }

    /// Opens the fold whose heading begins so, and first any that it is in.
    pub fn unfold(&self, words: &str) {
        let fold = format!(r#"(//*[@id="sheet"]//details[summary[starts-with(normalize-space(), "{words}")]])[1]"#);
        self.with(&fold, |_| Ok(()));
        while let Ok(closed) = self.browser.find(&format!("{fold}/ancestor-or-self::details[not(@open)]/summary")) {
            closed.click().unwrap();
        }
    }

    /// Drags the map until the point that `find` names `goal` is in sight, and taps that.
    fn tap_map(&self, find: &str) {
        for obstacle in [r#"//*[@class="headlines"]/button"#, r#"//*[@id="sheet"][@class="papers"]//a[@class="close"]"#]
        {
            if self.browser.find(obstacle).and_then(|it| it.click()).is_ok() {
                self.with(&format!("//main[not(.{obstacle})]"), |_| Ok(()));
            }
        }
        self.with("//main", |_| {
            let points = self.script(&format!("{find}; {WAY_TO_IT}"));
            self.stroke(points.clone());
            if points[0] == points[2] && points[1] == points[3] { Ok(()) } else { Err(format!("no way to {find}")) }
        });
    }

    pub fn tap_mark(&self, selector: &str) {
        self.tap_map(&format!(
            "const box = document.querySelector(`{selector}`).getBoundingClientRect();
            const goal = {{ x: box.x + box.width / 2, y: box.y + box.height / 2 }}"
        ));
    }

    /// A tap on a pile lists what is in it, and then the force is taken from the list.
    pub fn tap_force(&self, name: &str) {
        self.with(&format!(r#"//*[@data-force="{name}"]"#), |_| Ok(()));
        self.tap_mark(&format!(r#"[data-force="{name}"] .chit"#));
        let card = format!(r#"//*[@id="heading"][normalize-space(text())="{name}"]"#);
        let listed = format!(r#"//*[@id="sheet"]//a[strong="{name}"]"#);
        self.with(
            &format!("{card} | {listed}"),
            |found| if found.get("/name")? == "a" { found.click() } else { Ok(()) },
        );
        self.with(&card, |_| Ok(()));
    }

    pub fn tap_place(&self, place: &str) {
        self.with(&format!(r#"//*[@data-place="{place}"][contains(@class, "place reachable")]"#), |_| Ok(()));
        self.tap_mark(&format!(r#".place[data-place="{place}"] .target"#));
        self.has_open(&format!(" to {place}"));
    }

    /// Taps a place that is lit, and confirms the first order that is proposed.
    pub fn tap_order(&self, place: &str) {
        self.tap_place(place);
        self.tap(r#"//*[@id="sheet"]//button[@class="primary"]"#);
    }

    pub fn tap_square(&self, name: &str) {
        self.tap_map(&format!(
            "const squares = document.querySelector('.squares'), {{ names, columns, pitch }} = squares.dataset;
            const index = names.split(':').indexOf('{name}');
            const middle = new DOMPoint((index % columns + .5) * pitch, (Math.floor(index / columns) + .5) * pitch);
            const goal = middle.matrixTransform(squares.getScreenCTM())"
        ));
        self.has_open(name);
    }

    /// Clicks one of the player's own stands on the battle board.
    pub fn pick_stand(&self, number: u8) {
        self.tap(&format!(r#"//button[contains(@class, "stand")][@value="{number}"]"#));
    }

    /// Goes on with the Tab key to the next control whose words begin so, and presses these keys there.
    pub fn key_in(&self, words: &str, keys: &str) {
        let strike = |key: char| {
            let key = match key {
                '\t' => '\u{e004}',
                '\n' => '\u{e007}',
                letter => letter,
            };
            let actions = json!([{"type": "keyDown", "value": key}, {"type": "keyUp", "value": key}]);
            self.browser
                .post("/actions", json!({"actions": [{"type": "key", "id": "keys", "actions": actions}]}))
                .unwrap();
        };
        let is_reached = |_| {
            strike('\t');
            self.script("return document.activeElement.textContent.trim()").as_str().unwrap().starts_with(words)
        };
        assert!((0..30).any(is_reached), "no key reaches {words}");
        keys.chars().for_each(strike);
    }

    /// Spreads two fingers, about a point of the window.
    pub fn spread_fingers(&self, [x, y]: [i32; 2]) {
        let finger = |way: i32| {
            let to = |far: i32| json!({"type": "pointerMove", "x": x + way * far, "y": y});
            let actions =
                json!([to(30), {"type": "pointerDown", "button": 0}, to(60), {"type": "pointerUp", "button": 0}]);
            json!({"type": "pointer", "id": format!("finger {way}"), "parameters": {"pointerType": "touch"}, "actions": actions})
        };
        self.browser.post("/actions", json!({"actions": [finger(-1), finger(1)]})).unwrap();
    }

    /// The part of the map that is in sight, once it has come to rest: left, top, width and height.
    pub fn in_sight(&self) -> Vec<f64> {
        self.with(r#"//*[contains(@class, "map movable")][not(contains(@style, "translate"))]"#, |_| Ok(()));
        let sight =
            self.script("return document.querySelector('svg.map').getAttribute('viewBox').split(' ').map(Number)");
        serde_json::from_value(sight).unwrap()
    }
}
