//! Being reached by the players, reaching them, and being started twice.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::support::http::{get, post};
use crate::support::in_repository;
use crate::support::post_offices::{MailServer, Webhooks};
use crate::support::program::{Program, assert_has, assert_lacks};

/// It is on loopback too, but is not the address that Galloper trusts without TLS.
const ELSEWHERE: &str = "127.0.0.2";

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn make_a_certificate(program: &Program) {
    let mut openssl = Command::new("openssl");
    openssl.args("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mail -days 2".split(' '));
    openssl.args(["-addext", &format!("subjectAltName=IP:{ELSEWHERE}"), "-addext", "basicConstraints=CA:FALSE"]);
    openssl.args(["-keyout", "key.pem", "-out", "certificate.pem"]).current_dir(program.file(""));
    assert!(openssl.output().expect("the mail tests need openssl; scripts/test installs it").status.success());
}

/// The Python that has aiosmtpd is the one that its command names, which need not be the first on the path.
fn guarded_mail(program: &Program, manner: &str) -> Running {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"exec $(sed -n '1s/^#!//p' "$(command -v aiosmtpd)") "$@""#, "sh"]);
    shell.arg(in_repository("tests/it/support/guarded_mail.py")).args([
        manner,
        ELSEWHERE,
        "certificate.pem",
        "key.pem",
    ]);
    Running(shell.current_dir(program.file("")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap())
}

fn send_a_test(server: &str, password: &str) -> Vec<String> {
    let words = ["hosting", "mail-user=umpire", "mail-from=umpire@club.example", "--test", "reds@club.example"];
    words
        .map(String::from)
        .into_iter()
        .chain([format!("mail-server={server}"), format!("mail-password={password}")])
        .collect()
}

fn words(all: &[String]) -> Vec<&str> {
    all.iter().map(String::as_str).collect()
}

#[test]
fn mail_goes_by_starttls_or_by_tls_from_the_start_and_only_with_the_password_and_a_trusted_certificate() {
    let program = Program::new().with_variable("SSL_CERT_FILE", "certificate.pem");
    make_a_certificate(&program);
    for manner in ["starttls", "tls"] {
        let mut server = guarded_mail(&program, manner);
        let mut heard = BufReader::new(server.0.stdout.take().unwrap()).lines().map(Result::unwrap);
        let address = format!("{ELSEWHERE}:{}", heard.next().expect("the mail server did not start"));
        assert_has(&program.refused(&words(&send_a_test(&address, "a guess"))), "refused it");
        assert_has(&Program::new().refused(&words(&send_a_test(&address, "a pass phrase"))), "certificate");
        program.ok(&words(&send_a_test(&address, "a pass phrase")));
        drop(server);
        assert_eq!(Vec::from_iter(heard), ["Galloper: A test"], "by {manner}");
    }
}

#[test]
fn no_password_goes_to_a_server_that_offers_no_tls() {
    let mail = MailServer::start_on(ELSEWHERE);
    assert_has(&Program::new().refused(&words(&send_a_test(&mail.address, "a pass phrase"))), "STARTTLS");
    assert!(mail.mail().is_empty());
}

#[test]
fn the_address_of_another_clubs_galloper_is_not_taken_and_no_link_is_sent_with_it() {
    let (program, others, hooks) = (Program::with_three_rivals(), Program::new(), Webhooks::start());
    program.ok(&["player", "test", "Reds", &format!("webhook={}", hooks.address("reds"))]);
    let (server, stranger) = (program.serve(), others.serve());
    let invite = format!("{}/invite", server.host_link);
    for words in ["only on this computer", "Wi-Fi", "tailscale funnel", "hosting.md#a-small-server", "Open the post"] {
        assert_has(&get(&invite).1, words);
    }
    let give = |address: &str| post(&invite, &[("form", "server"), ("keys", "address"), ("address", address)]);
    assert_has(&give(&stranger.origin).1, "it is not this Galloper");
    assert_has(&program.ok(&["hosting"]), "address=none");
    assert_eq!(give(&server.origin).0, 303);
    assert_has(&get(&invite).1, "for players anywhere");
    assert_eq!(give("").0, 303);
    assert_has(&program.ok(&["hosting"]), "address=none");
    assert!(hooks.calls().iter().all(|call| !call.text().contains(&stranger.origin)));
    assert_lacks(&get(&format!("{}/reached", server.origin)).1, server.host_link.rsplit('/').next().unwrap());
}

#[test]
fn started_a_second_time_it_leads_to_the_one_that_is_running() {
    // With no path, no browser is found to open.
    let program = Program::new().with_variable("PATH", "");
    let server = program.serve();
    assert_eq!(program.ok(&[]).trim(), format!("Galloper is running already, at {}", server.host_link));
}
