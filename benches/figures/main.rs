//! The figures of `docs/performance.md`, printed as its tables. `scripts/bench` runs this.

mod attacks;
mod calendar;
mod commanders;
mod general;
mod growth;
mod lands;
mod league;
mod load;
mod pages;
mod server;
mod speed;

use std::process::Command;

use cpu_time::ProcessTime;

/// As in the program itself.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// None of the commander's weights was tuned on the games that come from this.
const SEED: u64 = 1813;

/// Orders in a CPU second of the `diplomacy` adjudicator. A shared machine's speed wanders, so it is measured
/// afresh beside each figure.
fn yardstick() -> f64 {
    let output = Command::new("python3").arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/baseline.py")).output();
    let rate = output.ok().and_then(|output| String::from_utf8(output.stdout).ok()?.trim().parse().ok());
    rate.expect("the yardstick needs Python and its diplomacy package, which scripts/bench installs")
}

enum Target {
    AtLeast(f64),
    AtMost(f64),
}

/// A number that the environment may change, for a longer or a shorter run.
fn asked(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |number| number.parse().expect("it is a number"))
}

fn heading(title: &str) {
    println!("\n## {title}\n\n| what | figure | target |\n| --- | --- | --- |");
}

fn row(what: &str, figure: f64, unit: &str, target: Target) {
    let (bound, words, is_met) = match target {
        Target::AtLeast(bound) => (bound, "or more", figure >= bound),
        Target::AtMost(bound) => (bound, "or less", figure <= bound),
    };
    let (places, verdict) = (if figure < 10.0 { 2 } else { 1 }, if is_met { "" } else { ": **missed**" });
    println!("| {what} | {figure:.places$}{unit} | {bound}{unit} {words}{verdict} |");
}

/// What `work` gives, and the CPU seconds that it takes on all threads.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ProcessTime::now();
    (work(), start.elapsed().as_secs_f64())
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn galloper(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_galloper"));
    command.args(args);
    command
}

/// A running process's `VmRSS` or `VmHWM` in MB, where the system tells it as Linux does.
fn memory(process: u32, measure: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find(|line| line.starts_with(measure))?;
    Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? / 1024.0)
}

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: &[(&str, fn())] = &[
        ("staff", commanders::against_itself),
        ("commanders", commanders::run),
        ("general", general::run),
        ("speed", speed::run),
        ("growth", growth::run),
        ("server", server::run),
        ("pages", pages::run),
        ("calendar", calendar::run),
        ("league", league::run),
    ];
    for (_, run) in parts.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name)) {
        run();
    }
}
