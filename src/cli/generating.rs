//! A scenario with a fair map.

use galloper_atlas::Medium;
use galloper_club::wording::maps;
use galloper_club::{Result, bundled};
use galloper_engine::{Game, Seed};
use galloper_scenario::FairMap;
use galloper_view::refuse;

use super::args::Generate;
use super::files;

pub fn generate(args: &Generate) -> Result<String> {
    if let Some(path) = args.output.as_ref().filter(|path| path.exists()) {
        refuse!("{} is there already; give another name.", path.display());
    }
    let (look, title) = (FairMap::find_look(&args.look)?, args.title.as_deref());
    let text = FairMap { players: args.players, seed: args.seed, look, title, rulebook: bundled::LEAGUE }.write()?;
    let scenario = bundled::load("The scenario", text.as_bytes())?;
    if let Some(path) = &args.draw {
        let (game, _) = Game::begin(&scenario, Seed::predictable(0));
        eprintln!("{}", files::picture(maps::seat_map(&game.public_view(), Medium::File), path)?);
    }
    args.output.as_ref().map_or(Ok(text.clone()), |path| files::write(path, text.as_bytes()))
}
