//! Servers on loopback for notices to go to: a real one for mail, and one that answers as Discord does.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderMap, StatusCode, Uri};
use mail_parser::{Message, MessageParser};
use serde_json::Value;
use tempfile::TempDir;
use tokio::sync::Notify;

pub struct MailServer {
    pub address: String,
    folder: TempDir,
    process: Option<Child>,
}

impl MailServer {
    pub fn start() -> Self {
        Self::start_on("127.0.0.1")
    }

    pub fn start_on(host: &str) -> Self {
        let address = TcpListener::bind((host, 0)).unwrap().local_addr().unwrap().to_string();
        let mut server = Self { address, folder: TempDir::new().unwrap(), process: None };
        server.come_back();
        server
    }

    pub fn come_back(&mut self) {
        let mut command = Command::new("aiosmtpd");
        command
            .args(["-n", "-l", &self.address, "-c", "aiosmtpd.handlers.Mailbox"])
            .arg(self.folder.path().join("mail"));
        self.process = Some(
            command.stderr(Stdio::null()).spawn().expect("the mail tests need aiosmtpd; scripts/test installs it"),
        );
        let is_up = (0..600).any(|_| {
            TcpStream::connect(&self.address).inspect_err(|_| std::thread::sleep(Duration::from_millis(50))).is_ok()
        });
        assert!(is_up, "aiosmtpd did not start");
    }

    pub fn go_down(&mut self) {
        if let Some(mut process) = self.process.take() {
            let _ = process.kill().and_then(|()| process.wait());
        }
    }

    /// What has come, oldest first.
    pub fn mail(&self) -> Vec<Message<'static>> {
        let mut files: Vec<_> =
            std::fs::read_dir(self.folder.path().join("mail/new")).unwrap().map(Result::unwrap).collect();
        files.sort_by_key(|file| file.metadata().unwrap().modified().unwrap());
        files
            .iter()
            .map(|file| MessageParser::default().parse(&std::fs::read(file.path()).unwrap()).unwrap().into_owned())
            .collect()
    }
}

impl Drop for MailServer {
    fn drop(&mut self) {
        self.go_down();
    }
}

/// A mail server that answers every mail with `answer`. Returns its address, and the greetings that it has had.
pub fn refusing_mail_server(answer: &'static str) -> (String, Arc<Mutex<Vec<String>>>) {
    let (listener, greetings) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(Vec::new())));
    let (address, heard) = (listener.local_addr().unwrap().to_string(), greetings.clone());
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let _ = client.write_all(b"220 Ready\r\n");
            for line in BufReader::new(client.try_clone().unwrap()).lines().map_while(Result::ok) {
                heard.lock().unwrap().extend(line.strip_prefix("EHLO ").map(Into::into));
                let reply = if line.starts_with("MAIL") { answer } else { "250 OK" };
                let _ = client.write_all(format!("{reply}\r\n").as_bytes());
            }
        }
    });
    (address, greetings)
}

#[derive(Clone, Debug)]
pub struct Call {
    /// With its query.
    pub path: String,
    pub payload: Value,
    pub has_png: bool,
    pub has_photograph: bool,
    pub user_agent: String,
    pub status: u16,
}

#[derive(Clone, Default)]
pub struct Webhooks {
    origin: String,
    calls: Arc<Mutex<Vec<Call>>>,
    form_faults: Arc<Mutex<VecDeque<u16>>>,
    /// The hook called "slow" answers only when this is rung.
    pub hurry: Arc<Notify>,
}

impl Call {
    pub fn text(&self) -> &str {
        self.payload["content"].as_str().unwrap()
    }
}

impl Webhooks {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let hooks = Self { origin: format!("http://{}", listener.local_addr().unwrap()), ..Self::default() };
        let own = hooks.clone();
        let answer = async move |uri: Uri, headers: HeaderMap, body: Bytes| {
            if uri.path() == "/slow" {
                own.hurry.notified().await;
            }
            own.answer(&uri, &headers, &body)
        };
        let router = axum::Router::new().fallback(answer).layer(DefaultBodyLimit::disable());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        std::thread::spawn(move || {
            runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
        });
        hooks
    }

    /// The hook called "forum" takes only posts that have a title or a thread.
    fn answer(&self, uri: &Uri, headers: &HeaderMap, body: &[u8]) -> (StatusCode, &'static str) {
        let text = String::from_utf8_lossy(body);
        let payload: Value = serde_json::from_str(text.lines().find(|line| line.starts_with('{')).unwrap()).unwrap();
        let has_a_thread = payload["thread_name"].is_string() || uri.to_string().contains("thread_id=");
        let (status, answer) = match self.form_faults.lock().unwrap().pop_front() {
            Some(429) => (429, r#"{"retry_after": 150.5, "global": false}"#),
            None if uri.path() == "/forum" && !has_a_thread => (400, r#"{"code": 220001}"#),
            trouble => (trouble.unwrap_or(200), "{}"),
        };
        let (path, user_agent) = (uri.to_string(), headers["user-agent"].to_str().unwrap().into());
        self.calls.lock().unwrap().push(Call {
            path,
            payload,
            has_png: text.contains("PNG\r\n"),
            has_photograph: text.contains("image/jpeg"),
            user_agent,
            status,
        });
        (StatusCode::from_u16(status).unwrap(), answer)
    }

    pub fn address(&self, name: &str) -> String {
        format!("{}/{name}", self.origin)
    }

    /// Has the next calls answered with these statuses. A 429 asks for a wait of 150.5 seconds.
    pub fn fail_with(&self, statuses: &[u16]) {
        self.form_faults.lock().unwrap().extend(statuses);
    }

    /// The calls made since this was last asked.
    pub fn calls(&self) -> Vec<Call> {
        std::mem::take(&mut self.calls.lock().unwrap())
    }
}
