//! The real program, on a data folder of its own.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use super::in_repository;

pub struct Program {
    folder: TempDir,
    variables: Vec<(&'static str, PathBuf)>,
}

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

/// It is killed when dropped.
pub struct Server {
    process: Child,
    pub host_link: String,
    pub origin: String,
}

impl Program {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), variables: Vec::new() }
    }

    pub fn with_variable(mut self, name: &'static str, value: impl Into<PathBuf>) -> Self {
        self.variables.push((name, value.into()));
        self
    }

    /// With a campaign of Three Rivals called "test".
    pub fn with_three_rivals() -> Self {
        let (program, scenario) = (Self::new(), in_repository("tests/scenarios/three-rivals.toml"));
        program.ok(&["new", "test", "--scenario", scenario.to_str().unwrap(), "--seed", "7"]);
        program
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file beside the data folder, where commands are run.
    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.file(name), bytes).unwrap();
    }

    pub fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.file(name)).unwrap()
    }

    fn command(&self, args: &[&str]) -> Command {
        // Another build can be tested in this one's place, as `scripts/check-windows` does.
        let program = std::env::var_os("GALLOPER_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_galloper").into());
        let mut command = Command::new(program);
        command.envs(self.variables.iter().cloned());
        command.args(args).current_dir(self.folder.path()).env("GALLOPER_DATA", self.file("data"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run_with_input(&self, args: &[&str], input: &[u8]) -> Ran {
        let mut process = self.command(args).spawn().unwrap();
        process.stdin.take().unwrap().write_all(input).unwrap();
        process.wait_with_output().unwrap().into()
    }

    /// Runs a line of the shell, in which the program is `"$0"`, with 500 MB and a minute of the processor.
    pub fn capped(&self, line: &str) -> Ran {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("ulimit -d 500000 && ulimit -t 60 && {line}"), env!("CARGO_BIN_EXE_galloper")]);
        shell.current_dir(self.folder.path()).env("GALLOPER_DATA", self.file("data")).output().unwrap().into()
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        self.run_with_input(args, b"")
    }

    #[track_caller]
    pub fn ok(&self, args: &[&str]) -> String {
        let ran = self.run(args);
        assert_eq!(ran.status, 0, "{args:?}: {}", ran.err);
        ran.out
    }

    /// The reason for a refusal, which must leave standard output empty.
    #[track_caller]
    pub fn refused(&self, args: &[&str]) -> String {
        let ran = self.run(args);
        assert_eq!((ran.status, ran.out.as_str()), (1, ""), "{args:?}: {}", ran.err);
        ran.err
    }

    #[track_caller]
    pub fn order(&self, seat: &str, text: &str) -> String {
        self.ok(&["order", "test", "--as", seat, text])
    }

    #[track_caller]
    pub fn amend(&self, text: &str) -> String {
        self.ok(&["umpire", "test", text, "--reason", "For the test"])
    }

    /// The campaign "test" as JSON, as a seat or the umpire sees it.
    pub fn shown(&self, seat: Option<&str>) -> Value {
        let viewer = seat.map(|seat| vec!["--as", seat]).unwrap_or_default();
        serde_json::from_str(&self.ok(&[&["show", "test", "--json"], &viewer[..]].concat())).unwrap()
    }

    pub fn serve(&self) -> Server {
        let mut process = self.command(&["serve", "--listen", "127.0.0.1:0"]).spawn().unwrap();
        let host_link = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Server { process, origin: host_link.split("/host/").next().unwrap().into(), host_link }
    }

    /// The link in the campaign "test" of a seat, "The umpire" or "The gazette".
    pub fn link(&self, server: &Server, whose: &str) -> String {
        let seats = self.ok(&["seats", "test", "--address", &server.origin]);
        seats.lines().find(|line| line.starts_with(whose)).unwrap().split(' ').next_back().unwrap().into()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The item of a JSON list that has this name.
#[track_caller]
pub fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|item| item["name"] == name).unwrap_or_else(|| panic!("no {name} in {list}"))
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted:?} is not in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, unwanted: &str) {
    assert!(!text.contains(unwanted), "{unwanted:?} is in:\n{text}");
}
