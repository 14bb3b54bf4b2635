//! Servers on loopback for notices to go to: a real one for mail, and one that answers as Discord does.

use std::collections::VecDeque;
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::Bytes;
use axum::http::{StatusCode, Uri};
use mail_parser::{Message, MessageParser};
use serde_json::Value;
use tempfile::TempDir;

pub struct MailServer {
    pub address: String,
    folder: TempDir,
    process: Option<Child>,
}

impl MailServer {
    pub fn start() -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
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

#[derive(Clone, Debug)]
pub struct Call {
    /// With its query.
    pub path: String,
    pub payload: Value,
    pub has_png: bool,
    pub status: u16,
}

#[derive(Clone, Default)]
pub struct Webhooks {
    origin: String,
    calls: Arc<Mutex<Vec<Call>>>,
    troubles: Arc<Mutex<VecDeque<u16>>>,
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
        let router = axum::Router::new().fallback(async move |uri: Uri, body: Bytes| own.answer(&uri, &body));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        std::thread::spawn(move || {
            runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
        });
        hooks
    }

    fn answer(&self, uri: &Uri, body: &[u8]) -> (StatusCode, &'static str) {
        let (text, status) = (String::from_utf8_lossy(body), self.troubles.lock().unwrap().pop_front().unwrap_or(200));
        let payload = serde_json::from_str(text.lines().find(|line| line.starts_with('{')).unwrap()).unwrap();
        self.calls.lock().unwrap().push(Call {
            path: uri.to_string(),
            payload,
            has_png: text.contains("PNG\r\n"),
            status,
        });
        (
            StatusCode::from_u16(status).unwrap(),
            if status == 429 { r#"{"retry_after": 150.5, "global": false}"# } else { "{}" },
        )
    }

    pub fn address(&self, name: &str) -> String {
        format!("{}/{name}", self.origin)
    }

    /// Has the next calls answered with these statuses. A 429 asks for a wait of 150.5 seconds.
    pub fn fail_with(&self, statuses: &[u16]) {
        self.troubles.lock().unwrap().extend(statuses);
    }

    /// The calls made since this was last asked.
    pub fn calls(&self) -> Vec<Call> {
        std::mem::take(&mut self.calls.lock().unwrap())
    }
}
