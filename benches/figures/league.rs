//! What a league's pages cost with 40 players and 400 games, beside 8 and 20.

use galloper_club::{Campaign, Club, Key, NewCampaign, bundled};
use galloper_engine::Command;
use galloper_engine::world::{BattleResult, Decision};
use galloper_scenario::FairMap;
use galloper_view::{MapLook, Role, SeatId};

use crate::load::{self, Server};
use crate::{SEED, galloper, median};

const ROUNDS: usize = 6;

/// Has a seat challenge for one of a rival's places, and says whether it could.
fn challenge(campaign: &mut Campaign, seat: SeatId) -> bool {
    let (view, theatre) = (campaign.game.public_view(), campaign.game.theatre());
    let own = Some(theatre.seat(seat).side);
    let beside = theatre.map.ids().filter(|&it| view.place(it).holder == own).flat_map(|it| theatre.map.neighbours(it));
    let order = |place| {
        let holder = view.place(place).holder.filter(|&holder| Some(holder) != own)?;
        Some(format!("challenge {} for {}", theatre.side(holder).name, theatre.place_name(place)))
    };
    Vec::from_iter(beside.filter_map(order)).iter().any(|order| campaign.give_written_orders(seat, order, None).is_ok())
}

/// Returns the paths of its pages. It is in its last round, and every second player has a challenge open.
fn league(club: &Club, players: usize, games: usize) -> [String; 6] {
    let (name, look) = (format!("League of {players}"), MapLook::Regions);
    let text = FairMap { players, seed: SEED, look, title: None, rulebook: bundled::LEAGUE }.write().unwrap();
    let (scenario, seed) = (&bundled::load(&name, text.as_bytes()).unwrap(), Some(SEED));
    let new = NewCampaign {
        name: &name,
        scenario,
        seed,
        players: Vec::new(),
        computers: Vec::new(),
        host_plays: false,
        computers_are: Vec::new(),
    };
    club.create(&new, |_| ()).unwrap();
    let mut seats = (0..players).map(SeatId::at).cycle();
    for number in 0..games {
        let play = |campaign: &mut Campaign| {
            if campaign.game.world().clock.turn.index() < number * ROUNDS / games {
                campaign.run(Command::Advance { dice: Vec::new(), quick_battles: false })?;
            }
            seats.by_ref().take(players).find(|&seat| challenge(campaign, seat)).expect("somebody can challenge");
            let (game, winner) = (campaign.find_fixture(None, None)?.id, Role::BOTH[number % 3 % 2]);
            campaign.run(campaign.upholding(
                game,
                Some(BattleResult::new(Decision::Won(winner), Vec::new())),
                Vec::new(),
            ))
        };
        club.change(Key::Name(&name), play).unwrap();
    }
    let paths = |campaign: &mut Campaign| {
        (0..players).step_by(2).for_each(|seat| _ = challenge(campaign, SeatId::at(seat)));
        let (seat, public) = (campaign.seat_path(SeatId(0)), format!("/gazette/{}", campaign.record.gazette_token));
        Ok([
            seat.clone(),
            seat + "/games",
            campaign.desk(),
            public.clone(),
            public.clone() + "/screen",
            public + "/screen/stamp",
        ])
    };
    club.change(Key::Name(&name), paths).unwrap()
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let club = Club::open(folder.path()).unwrap();
    let [small, large] = [(8, 20), (40, 400)].map(|(players, games)| league(&club, players, games));
    club.back_up().unwrap();
    let server = Server::start(galloper(&["serve", "--listen", "127.0.0.1:0", "--data"]).arg(folder.path()));
    println!(
        "\n## A league's pages\n\n| page | 8 players, 20 games | 40 players, 400 games | time | bytes |\n| --- | --- | --- | --- | --- |"
    );
    let names =
        ["A player's", "The table and the games", "The desk", "The gazette", "The shop's screen", "Its check for news"];
    for (name, paths) in names.into_iter().zip(small.iter().zip(&large)) {
        let requests = [paths.0, paths.1].map(|path| [load::get(path)]);
        let bytes = requests.each_ref().map(|[request]| server.bytes(request) as f64 / 1e3);
        let pairs = Vec::from_iter((0..11).map(|_| requests.each_ref().map(|it| 1e3 / server.rate(1, it, 2))));
        let [few, many] = [0, 1]
            .map(|size| format!("{:.0} ms, {:.0} KB", median(pairs.iter().map(|it| it[size]).collect()), bytes[size]));
        let ratio = median(pairs.iter().map(|[few, many]| many / few).collect());
        println!("| {name} | {few} | {many} | {ratio:.1}× | {:.1}× |", bytes[1] / bytes[0]);
    }
}
