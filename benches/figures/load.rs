//! A server under load on loopback. The client is a bare socket, since a fuller one would be the slower party and
//! would make any two servers look alike.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

/// It is killed when dropped.
pub struct Server {
    pub process: Child,
    address: String,
}

impl Server {
    /// The command's first line of output is a link to it.
    pub fn start(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let link = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, address: link.split('/').nth(2).unwrap().into() }
    }

    /// The length of the answer.
    pub fn bytes(&self, request: &str) -> usize {
        let (mut socket, mut body) = (BufReader::new(TcpStream::connect(&self.address).unwrap()), Vec::new());
        socket.get_mut().write_all(request.as_bytes()).unwrap();
        read_an_answer(&mut socket, &mut body);
        body.len()
    }

    /// Sends `count` requests, taken from `requests` in turn, and returns how many were answered in a second.
    pub fn rate(&self, connections: usize, requests: &[String], count: usize) -> f64 {
        let (sent, start) = (AtomicUsize::new(0), Instant::now());
        let client = || {
            let (mut socket, mut body) = (BufReader::new(TcpStream::connect(&self.address).unwrap()), Vec::new());
            let numbers = std::iter::repeat_with(|| sent.fetch_add(1, Ordering::Relaxed));
            for number in numbers.take_while(|&number| number < count) {
                socket.get_mut().write_all(requests[number % requests.len()].as_bytes()).unwrap();
                read_an_answer(&mut socket, &mut body);
            }
        };
        std::thread::scope(|scope| (0..connections).for_each(|_| drop(scope.spawn(client))));
        count as f64 / start.elapsed().as_secs_f64()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn read_an_answer(socket: &mut BufReader<TcpStream>, body: &mut Vec<u8>) {
    let head: Vec<String> = socket.lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    body.resize(length.expect("an answer states its length"), 0);
    socket.read_exact(body).unwrap();
    assert!(head[0].contains("200"), "{}: {}", head[0], String::from_utf8_lossy(body));
}

pub fn get(path: &str) -> String {
    format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n")
}

pub fn order(token: &str, text: &str) -> String {
    let body = serde_json::json!({ "text": text }).to_string();
    let headers = format!("Host: localhost\r\nAuthorization: Bearer {token}\r\nContent-Length: {}", body.len());
    format!("POST /api/v1/orders HTTP/1.1\r\n{headers}\r\n\r\n{body}")
}
