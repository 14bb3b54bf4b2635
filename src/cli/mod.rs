//! The command line. Results go to standard output, and everything else to standard error.

mod args;
mod arranging;
mod battles;
mod by_post;
mod editing;
mod files;
mod generating;
mod players;

mod reading;
mod running;
mod setting_up;
mod showing;
mod simulating;
mod starting;

use std::path::PathBuf;
use std::process::ExitCode;

use args::{Cli, Task};
use clap::{CommandFactory, Parser};
use galloper_club::{Campaign, Club, Key, Result};
use galloper_engine::{Game, Seed};
use galloper_view::{Refusal, SeatId};

/// Exits with 0, with 1 for a refusal, or with 2 for a wrong call.
pub fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(output) => {
            files::print(&output);
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn data_folder(given: Option<PathBuf>) -> Result<PathBuf, Refusal> {
    let folder = given.or_else(|| Some(dirs::data_local_dir()?.join("galloper")));
    folder.ok_or_else(|| Refusal("You have no data folder; name one with --data.".into()))
}

fn run(Cli { data, command }: Cli) -> Result<String> {
    let club = || Club::open(&data_folder(data.clone())?);
    let read = |name: &str, look: &dyn Fn(&Campaign) -> Result<String>| club()?.read(Key::Name(name), look);
    let change = |name: &str, work: &dyn Fn(&mut Campaign) -> Result<String>| club()?.change(Key::Name(name), work);
    let Some(command) = command else { return starting::start(data_folder(data)) };
    if let Some((name, seat)) = command.seat() {
        visit(&club()?, name, seat, matches!(command, Task::Player { .. }))?;
    }
    match command {
        Task::Arrange { name, changes } => change(&name, &|it| arranging::arrange(it, &changes)),
        Task::Clock(args) => change(&args.name, &|it| arranging::clock(it, &args)),
        Task::Tick => arranging::tick(&club()?),
        Task::Player { name, seat, changes } => change(&name, &|it| arranging::player(it, &seat, &changes)),
        Task::Hosting(args) => arranging::hosting(&club()?, &args),
        Task::Post(args) => by_post::post(&club()?, &args),
        Task::Backup { list, restore } => arranging::backup(&data_folder(data)?, list, restore.as_deref()),
        Task::Replay { viewed, turn, output } => {
            read(&viewed.name, &|it| reading::replay(it, viewed.seat.as_deref(), turn.as_deref(), output.as_deref()))
        }
        Task::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "galloper", &mut script);
            Ok(String::from_utf8_lossy(&script).into())
        }
        Task::Serve { listen } => starting::serve(&data_folder(data)?, listen, false),
        Task::Scenarios { id } => setting_up::scenarios(id.as_deref()),
        Task::Check { scenario, variant } => setting_up::check(&scenario, &variant),
        Task::Generate(args) => generating::generate(&args),
        Task::Edit(args) => editing::edit(&args),
        Task::Roster(args) => match (&args.name, &args.scenario) {
            (Some(name), _) => read(name, &|it| {
                args.seat.as_ref().map_or_else(|| it.check_sees_all(), |_| Ok(()))?;
                editing::roster(&it.game, &args)
            }),
            (None, scenario) => editing::roster(
                &Game::begin(&files::scenario(scenario.as_deref().unwrap_or_default(), &[])?, Seed::predictable(0)).0,
                &args,
            ),
        },
        Task::Try { scenario, rule, seed } => simulating::try_rules(&scenario, rule.as_deref(), seed),
        Task::Simulate(args) => simulating::simulate(&args),
        Task::New(args) => setting_up::new(&club()?, &args),
        Task::List => setting_up::list(&club()?),
        Task::Seats(args) => change(&args.name, &|it| setting_up::seats(it, &args)),
        Task::Invitation(args) => change(&args.name, &|it| players::invitation(it, &args)),
        Task::Army(args) => {
            let text = args.list.as_deref().map(files::text_in).transpose()?;
            change(&args.name, &|it| players::army(it, &args, text.as_deref()))
        }
        Task::Delete { name, .. } => Ok(format!("Deleted {}.", club()?.delete(&name)?)),
        Task::Order { seat, text, preview } => {
            let text = files::text_or_input(text)?;
            change(&seat.name, &|it| running::order(it, &seat, &text, preview))
        }
        Task::Withdraw { seat, number, kept } => change(&seat.name, &|it| running::withdraw(it, &seat, number, kept)),
        Task::Advance { name, quick_battles, running } => {
            change(&name, &|it| running::advance(it, quick_battles, &running))
        }
        Task::Result(args) => change(&args.name, &|it| battles::result(it, &args)),
        Task::Games(args) => change(&args.name, &|it| battles::games(it, &args)),
        Task::Umpire { name, text, seat, reason, dice } => {
            let (text, dice) = (files::text_or_input(text)?, dice.unwrap_or_default().0);
            change(&name, &|it| match &seat {
                Some(seat) => running::amend_own(it, seat, &text, reason.as_deref()),
                None => running::umpire(it, &text, reason.as_deref(), &dice),
            })
        }
        Task::Back { name, to, reason } => change(&name, &|it| running::back(it, to, reason.as_deref())),
        Task::Show { viewed, json } => {
            let show = if json { showing::as_json } else { showing::show };
            read(&viewed.name, &|it| show(it, viewed.find(it)?))
        }
        Task::Options(viewed) => read(&viewed.name, &|it| Ok(showing::options(it, viewed.find(it)?))),
        Task::Battlefield(args) => setting_up::battlefield(&args),
        Task::Brief { viewed, at, output } => {
            read(&viewed.name, &|it| showing::brief(it, viewed.find(it)?, at.as_deref(), output.as_deref()))
        }
        Task::Muster(viewed) => read(&viewed.name, &|it| Ok(showing::muster(it, viewed.find(it)?))),
        Task::Log(viewed) => read(&viewed.name, &|it| reading::log(it, viewed.find(it)?)),
        Task::Rules { name, settings } => {
            read(&name, &|it| Ok(if settings { reading::settings(it) } else { reading::rules(it) }))
        }
        Task::Mechanics { name } => setting_up::mechanics(name.as_deref()),
        Task::Schema => {
            Ok(serde_json::to_string_pretty(&galloper_scenario::schema(galloper_club::bundled::RULEBOOKS))?)
        }
        Task::Gazette(mut args) => {
            args.narrative = args.narrative.map(files::text_or_input).transpose()?;
            change(&args.name, &|it| reading::gazette(it, &args))
        }
        Task::Plans { name } => read(&name, &reading::plans),
        Task::Verify { name } => read(&name, &reading::verify),
        Task::Map { viewed, output } => read(&viewed.name, &|it| files::map(it, viewed.find(it)?, &output)),
        Task::Export { name, output } => {
            files::write_private(&output, &club()?.change(Key::Name(&name), |campaign| campaign.export())?)
        }
        Task::Import { file, name } => club()?
            .import(&files::read(&file)?, name.as_deref(), |campaign| format!("Imported {}.", campaign.record.name)),
    }
}

/// A terminal cannot tell which seat is a playing host's own, so the player of whichever he opens is told.
fn visit(club: &Club, name: &str, seat: &str, is_for_settings: bool) -> Result<()> {
    let has_rivals = |campaign: &Campaign| {
        if !is_for_settings {
            campaign.check_may_visit(seat)?;
        }
        Ok(campaign.host_has_rivals())
    };
    if club.read(Key::Name(name), has_rivals)? {
        club.change(Key::Name(name), |campaign| campaign.disclose_visit(campaign.game.theatre().find_seat(seat)?))?;
    }
    Ok(())
}

impl Task {
    /// The campaign and the seat that it looks or acts as.
    fn seat(&self) -> Option<(&str, &str)> {
        match self {
            Self::Order { seat, .. } | Self::Withdraw { seat, .. } => Some((&seat.name, &seat.seat)),
            Self::Player { name, seat, .. } | Self::Army(args::Army { name, seat, .. }) => Some((name, seat)),
            Self::Result(args) => Some((&args.name, args.seat.as_ref()?)),
            Self::Games(args) => Some((&args.name, args.seat.as_ref()?)),
            Self::Clock(args) => Some((&args.name, args.seat.as_ref()?)),
            Self::Roster(args) => Some((args.name.as_ref()?, args.seat.as_ref()?)),
            Self::Replay { viewed, .. }
            | Self::Show { viewed, .. }
            | Self::Brief { viewed, .. }
            | Self::Map { viewed, .. }
            | Self::Options(viewed)
            | Self::Muster(viewed)
            | Self::Log(viewed) => Some((&viewed.name, viewed.seat.as_ref()?)),
            _ => None,
        }
    }
}

impl args::Viewed {
    fn find(&self, campaign: &Campaign) -> Result<Option<SeatId>, Refusal> {
        let seat = self.seat.as_deref().map(|name| campaign.game.theatre().find_seat(name)).transpose()?;
        if seat.is_none() {
            campaign.check_sees_all()?;
        }
        Ok(seat)
    }
}
