//! ChromeDriver, and the few calls of the WebDriver protocol that the tests make. A client library would turn on more
//! features of the server's own libraries, and so have the whole program built again for the tests.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::http::{agent, answer};

const MISSING: &str =
    "the browser tests need Chromium and its driver on the PATH (Debian: apt-get install chromium chromium-driver)";

/// Debian's Chromium without its windows, which is quicker. The script of that name on the path would leave it running.
const HEADLESS: &str = "/usr/lib/chromium/chromium-headless-shell";

/// ChromeDriver, which is stopped with its browsers when dropped.
pub struct Driver {
    process: Child,
    url: String,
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

    pub fn browser(&self, (width, height): (u32, u32)) -> Remote {
        // Chromium will not start as root with its sandbox on, and it is shown only our own pages.
        let args = [
            "--no-sandbox",
            "--headless",
            "--hide-scrollbars",
            "--disable-gpu",
            "--disable-background-networking",
            "--disable-component-update",
            "--no-proxy-server",
            // Chromium's own toolbars are web pages, and it would start a process for each page that it is sent to.
            "--kiosk",
            "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,\
             PreloadTopChromeWebUI,RenderDocument,BackForwardCache,SpareRendererForSitePerProcess",
        ];
        let screen = json!({"deviceMetrics": {"width": width, "height": height, "pixelRatio": 1, "touch": width < 600, "mobile": width < 600}});
        let mut options = json!({"goog:chromeOptions": {"args": args, "mobileEmulation": screen}});
        if std::path::Path::new(HEADLESS).exists() {
            options["goog:chromeOptions"]["binary"] = json!(HEADLESS);
        }
        let sessions = Remote { agent: agent(), url: format!("{}/session", self.url) };
        let session = sessions.post("", json!({"capabilities": {"alwaysMatch": options}})).expect(MISSING);
        Remote { url: format!("{}/{}", sessions.url, session["sessionId"].as_str().unwrap()), ..sessions }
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

/// A browser, or an element of its page.
pub struct Remote {
    agent: ureq::Agent,
    url: String,
}

fn value(response: ureq::http::Response<ureq::Body>) -> Result<Value, String> {
    let (status, body) = answer(response);
    let value = serde_json::from_str::<Value>(&body).unwrap()["value"].take();
    if status == 200 { Ok(value) } else { Err(value["message"].to_string()) }
}

impl Remote {
    pub fn get(&self, path: &str) -> Result<Value, String> {
        value(self.agent.get(self.url.clone() + path).call().unwrap())
    }

    pub fn post(&self, path: &str, body: Value) -> Result<Value, String> {
        value(self.agent.post(self.url.clone() + path).content_type("application/json").send(body.to_string()).unwrap())
    }

    pub fn find(&self, xpath: &str) -> Result<Self, String> {
        let found = self.post("/element", json!({"using": "xpath", "value": xpath}))?;
        let id = found["element-6066-11e4-a52e-4f735466cecf"].as_str().unwrap();
        let session = self.url.split("/element/").next().unwrap();
        Ok(Self { agent: self.agent.clone(), url: format!("{session}/element/{id}") })
    }

    pub fn click(&self) -> Result<(), String> {
        self.post("/click", json!({})).map(drop)
    }

    pub fn send_keys(&self, text: &str) -> Result<(), String> {
        self.post("/value", json!({"text": text})).map(drop)
    }
}
