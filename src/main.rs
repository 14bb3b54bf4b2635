//! Galloper, an umpire for tabletop wargame campaigns.
//!
//! The command line, its JSON, the HTTP routes and the file formats are the public interface. The crates are internal,
//! and may change in any release.

mod cli;

/// A turn makes thousands of small reports and offers, and the system's allocator would be a third of its cost.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::main()
}
