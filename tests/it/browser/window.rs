//! A browser window, driven as a person would: by what is written on the page.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use fantoccini::actions::{InputSource, MOUSE_BUTTON_LEFT, MouseActions, PointerAction};
use fantoccini::elements::Element;
use fantoccini::key::Key;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::json;

use crate::support::http::agent;
use crate::support::in_repository;

const PATIENCE: Duration = Duration::from_secs(25);
const MISSING: &str =
    "the browser tests need Chromium and its driver on the PATH (Debian: apt-get install chromium chromium-driver)";

pub const DESKTOP: (u32, u32) = (1280, 800);
pub const PHONE: (u32, u32) = (375, 740);

/// ChromeDriver, which is stopped with its browsers when dropped.
pub struct Driver {
    process: Child,
    url: String,
}

pub struct Window {
    client: Client,
    width: u32,
}

impl Driver {
    pub fn start() -> Self {
        let mut command = Command::new("chromedriver");
        let mut process = command.arg("--port=0").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect(MISSING);
        let mut lines = BufReader::new(process.stdout.as_mut().unwrap()).lines().map_while(Result::ok);
        let port =
            lines.find_map(|line| Some(line.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned()));
        Self { url: format!("http://127.0.0.1:{}", port.expect(MISSING)), process }
    }

    pub async fn open(&self, url: &str, (width, height): (u32, u32)) -> Window {
        // Chromium will not start as root with its sandbox on, and it is shown only our own pages.
        let args = [
            "--no-sandbox",
            "--headless",
            "--hide-scrollbars",
            "--disable-gpu",
            "--disable-background-networking",
            "--disable-component-update",
            "--no-proxy-server",
        ];
        let screen = json!({"deviceMetrics": {"width": width, "height": height, "pixelRatio": 1, "touch": width < 600, "mobile": width < 600}});
        let capabilities = [("goog:chromeOptions".to_owned(), json!({"args": args, "mobileEmulation": screen}))];
        let client = ClientBuilder::new(HttpConnector::new())
            .capabilities(capabilities.into_iter().collect())
            .connect(&self.url)
            .await;
        let window = Window { client: client.expect(MISSING), width };
        window.go(url).await;
        window
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        // Asked to stop, it closes its browsers first. Killed, it would leave them running.
        if agent().get(format!("{}/shutdown", self.url)).call().is_err() {
            let _ = self.process.kill();
        }
        let _ = self.process.wait();
    }
}

impl Window {
    pub async fn go(&self, url: &str) {
        self.client.goto(url).await.unwrap();
    }

    /// Tries `act` on an element until it works, since a live page may be redrawn at any moment.
    async fn with<T>(&self, xpath: &str, act: impl AsyncFn(Element) -> Result<T, fantoccini::error::CmdError>) -> T {
        let start = Instant::now();
        loop {
            let error = match self.client.find(Locator::XPath(&format!("({xpath})[not(@disabled)]"))).await {
                Ok(element) => match act(element).await {
                    Ok(done) => return done,
                    Err(error) => error,
                },
                Err(error) => error,
            };
            assert!(start.elapsed() < PATIENCE, "{xpath}: {error}\non this page:\n{}", self.text().await);
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    }

    pub async fn script(&self, script: &str) -> serde_json::Value {
        self.client.execute(script, vec![]).await.unwrap()
    }

    pub async fn text(&self) -> String {
        self.script(
            "return [...document.querySelectorAll('.note, .refusal, .wanted, #orders li, #reports, #letters')].map((part) => part.innerText).join('\\n')",
        )
        .await
        .as_str()
        .unwrap()
        .into()
    }

    /// Waits until the page has these words.
    pub async fn sees(&self, words: &str) {
        self.with(&format!(r#"//main[contains(., "{words}")]"#), async |_| Ok(())).await;
    }

    /// Clicks the first link, button, fold or label whose words begin so, outside any closed fold.
    pub async fn press(&self, words: &str) {
        let is_shown = "not(ancestor::details[not(@open)]) or self::summary[not(../ancestor::details[not(@open)])]";
        let xpath = format!(
            r#"//*[self::a or self::button or self::summary or self::label][starts-with(normalize-space(), "{words}")][{is_shown}]"#
        );
        self.with(&xpath, async |element| element.click().await).await;
    }

    /// Clicks the button in an open fold, whose heading has the same words.
    pub async fn press_button(&self, words: &str) {
        let xpath = format!(r#"//details[@open]/form//button[normalize-space()="{words}"]"#);
        self.with(&xpath, async |element| element.click().await).await;
    }

    pub async fn tap_force(&self, name: &str) {
        self.with(&format!(r#"//*[@data-force="{name}"]"#), async |element| element.click().await).await;
    }

    /// Clicks one of the player's own stands on the battle board.
    pub async fn pick_stand(&self, number: u8) {
        let xpath = format!(r#"//button[contains(@class, "stand")][@value="{number}"]"#);
        self.with(&xpath, async |element| element.click().await).await;
    }

    pub async fn tap_place(&self, place: &str) {
        self.with(&format!(r#"//*[@data-place="{place}"][contains(@class, "place reachable")]"#), async |element| {
            element.click().await
        })
        .await;
    }

    /// Taps a place that is lit, and then the first order that the map offers for it.
    pub async fn tap_order(&self, place: &str) {
        self.tap_place(place).await;
        self.with(r#"//*[@class="tap-bar"]/button[1]"#, async |element| element.click().await).await;
    }

    /// Presses at one point of the window, and lets go at another.
    async fn stroke(&self, points: serde_json::Value) {
        let to = |index: usize| PointerAction::MoveTo {
            duration: None,
            x: points[index].as_f64().unwrap().round(),
            y: points[index + 1].as_f64().unwrap().round(),
        };
        let mouse =
            MouseActions::new("mouse".into()).then(to(0)).then(PointerAction::Down { button: MOUSE_BUTTON_LEFT });
        self.client
            .perform_actions(mouse.then(to(2)).then(PointerAction::Up { button: MOUSE_BUTTON_LEFT }))
            .await
            .unwrap();
    }

    /// Taps a square of a map of squares, with the whole map in sight.
    pub async fn tap_square(&self, name: &str) {
        self.press("All").await;
        let script = format!(
        "const squares = document.querySelector('.squares'), {{ names, columns, pitch }} = squares.dataset;
        squares.closest('svg').scrollIntoView();
        const index = names.split(':').indexOf('{name}');
        const {{ x, y }} = new DOMPoint((index % columns + .5) * pitch, (Math.floor(index / columns) + .5) * pitch).matrixTransform(squares.getScreenCTM());
        return [x, y, x, y];"
    );
        self.stroke(self.script(&script).await).await;
    }

    /// Drags the piece in hand to a point of its table, in inches.
    pub async fn drag_piece(&self, east: u8, south: u8) {
        let script = format!(
        "const piece = document.querySelector('.piece.held');
        piece.closest('svg').scrollIntoView({{ block: 'center' }});
        const [from, to] = [new DOMPoint().matrixTransform(piece.getScreenCTM()), new DOMPoint({east}, {south}).matrixTransform(piece.parentNode.getScreenCTM())];
        return [from.x, from.y, to.x, to.y];"
    );
        self.stroke(self.script(&script).await).await;
    }

    /// Chooses a file for the box whose label begins so.
    pub async fn upload(&self, label: &str, file: &std::path::Path) {
        let xpath =
            format!(r#"//label[starts-with(., "{label}")]/input[@type="file"][not(ancestor::details[not(@open)])]"#);
        self.with(&xpath, async |input| input.send_keys(file.to_str().unwrap()).await).await;
    }

    /// Presses on the editor's canvas and lets go, at these hundredths of its width and height.
    pub async fn draw(&self, from: [u8; 2], to: [u8; 2]) {
        let script = format!("const box = document.querySelector('canvas').getBoundingClientRect();
            return [{from:?}, {to:?}].flatMap(([x, y]) => [box.x + box.width * x / 100, box.y + box.height * y / 100]);");
        self.stroke(self.script(&script).await).await;
    }

    /// Types over what is in the box with this label, and presses Enter.
    pub async fn retype(&self, label: &str, words: &str) {
        let xpath =
            format!(r#"//label[normalize-space(text()[1])="{label}"]/input[not(ancestor::details[not(@open)])]"#);
        self.with(&xpath, async |input| {
            input.send_keys(&format!("{}a{}{words}{}", Key::Control, Key::Null, Key::Enter)).await
        })
        .await;
    }

    /// Waits until the editor has saved so many changes.
    pub async fn has_saved(&self, changes: u32) {
        self.with(&format!(r#"//*[@data-stamp="{}"]"#, changes + 1), async |_| Ok(())).await;
    }

    /// The words on the map, which include every force that it shows.
    pub async fn map_text(&self) -> String {
        self.script("return document.querySelector('svg.map').textContent").await.as_str().unwrap().into()
    }

    pub async fn reload(&self) {
        self.client.refresh().await.unwrap();
    }

    /// Fills in the first control in sight with this label: types the words, or picks the option that begins so.
    pub async fn fill(&self, label: &str, words: &str) {
        let labelled = format!(r#"@aria-label="{label}" or parent::label[normalize-space(text()[1])="{label}"]"#);
        let fits = format!(r#"self::input or self::textarea or self::select[.//option[starts-with(., "{words}")]]"#);
        let xpath = format!("//*[{fits}][{labelled}][not(ancestor::details[not(@open)])]");
        self.with(&xpath, async |control| {
            if control.tag_name().await? == "select" {
                return control.select_by(Locator::XPath(&format!(r#".//option[starts-with(., "{words}")]"#))).await;
            }
            control.clear().await?;
            control.send_keys(words).await
        })
        .await;
    }

    pub async fn value(&self, label: &str) -> String {
        let xpath = format!(r#"//*[@aria-label="{label}" or parent::label[normalize-space(text()[1])="{label}"]]"#);
        self.with(&xpath, async |control| control.prop("value").await).await.unwrap()
    }

    /// Has axe-core look the page over, and returns each serious fault with some of the places where it is.
    pub async fn faults(&self) -> Vec<String> {
        let axe = std::fs::read_to_string(in_repository("node_modules/axe-core/axe.min.js")).expect("run npm ci first");
        let check = "const { violations } = await axe.run({ resultTypes: ['violations'], preload: false });
            return violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))
                .map(({ help, nodes }) => `${help}: ${nodes.slice(0, 3).map(({ html }) => html.slice(0, 200))}`);";
        serde_json::from_value(self.script(&format!("{axe}; return (async () => {{ {check} }})()")).await).unwrap()
    }

    /// As [`fits`](Self::fits). In a run that keeps pictures, axe-core looks too.
    pub async fn look(&self, name: &str) {
        self.fits(name).await;
        if std::env::var_os("GALLOPER_SHOTS").is_some() {
            assert_eq!(self.faults().await, [""; 0], "on {name}");
        }
    }

    /// Checks that the page fits its width, and keeps a picture of it if pictures are wanted.
    pub async fn fits(&self, name: &str) {
        let width = self.script("(document.querySelector('.table:has(.held)') ?? document.body).scrollIntoView(); return document.documentElement.scrollWidth").await;
        assert!(width.as_u64().unwrap() <= self.width.into(), "{name} is {width} px wide");
        if let Some(folder) = std::env::var_os("GALLOPER_SHOTS") {
            self.script("document.getAnimations().forEach((animation) => animation.cancel())").await;
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::write(
                std::path::Path::new(&folder).join(format!("{name}.png")),
                self.client.screenshot().await.unwrap(),
            )
            .unwrap();
        }
    }
}
