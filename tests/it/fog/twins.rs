//! The two ways in which a twin is kept, and what a seat receives from each.

use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::Response;
use axum::{Router, ServiceExt};
use galloper_club::gazette::Article;
use galloper_club::wording::{self, maps};
use galloper_club::{Campaign, Club, Key, Received};
use galloper_engine::{Command, Event, Game, Scenario};
use galloper_view::{PlaceId, SeatId};
use galloper_web::commander::SeatPapers;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use super::{CLOSE, DUE_TODAY};
use crate::support::clocked::{Clocked, pairs, utc};

pub trait Twin {
    fn game(&self) -> &Game;
    /// A copy that shares nothing with this one. The second twin is given its game.
    fn fork(&self, watcher: SeatId, second: Option<&Game>) -> Self;
    /// Returns what was said to each order.
    fn play(&mut self, commands: &[Command]) -> Vec<String>;
    /// All that a seat gets, each with a label, if he tries these orders and asks after a battle at this place.
    /// The gazette and the replay are slow, and are read only once a turn `is_played`.
    fn received(&self, seat: SeatId, probes: &[String], place: PlaceId, is_played: bool) -> Vec<(String, String)>;
}

pub struct InMemory {
    game: Game,
    released: Vec<Arc<Event>>,
    /// Drawing is slow, and a page is made from the view alone.
    is_drawn: bool,
}

impl InMemory {
    pub fn new(mut game: Game, is_drawn: bool) -> Self {
        if game.rules().counts_real_days() {
            game.apply(&DUE_TODAY).unwrap();
        }
        Self { game, released: Vec::new(), is_drawn }
    }
}

impl Twin for InMemory {
    fn game(&self) -> &Game {
        &self.game
    }

    fn fork(&self, _: SeatId, second: Option<&Game>) -> Self {
        Self { game: second.unwrap_or(&self.game).clone(), released: Vec::new(), ..*self }
    }

    fn play(&mut self, commands: &[Command]) -> Vec<String> {
        let mut apply = |command| self.game.apply(command).map(|outcome| self.released.extend(outcome.released));
        commands.iter().map(|command| format!("{:?}", apply(command))).collect()
    }

    fn received(&self, seat: SeatId, probes: &[String], _: PlaceId, _: bool) -> Vec<(String, String)> {
        let (view, rules) = (self.game.view(seat), self.game.rules());
        let sent = self.released.iter().filter(|event| event.audience.includes(seat));
        let inbox = Vec::from_iter(sent.map(|event| Received {
            dispatch: wording::dispatch(&self.game, event),
            at: String::new(),
            withdrawn: false,
        }));
        let known = (view.clock, view.knowledge, view.orders, &inbox, self.game.public_view().knowledge);
        let refusals = Vec::from_iter(probes.iter().step_by(3).map(|probe| rules.read_orders(&view, probe)));
        let mut all = vec![
            ("the view".into(), serde_json::to_string(&known).unwrap()),
            ("a refusal".into(), format!("{refusals:?}")),
        ];
        if self.is_drawn {
            let (campaign, affairs) = ("Fog", Default::default());
            let papers = SeatPapers {
                campaign,
                view,
                rules,
                inbox,
                earlier: 0,
                mail: Vec::new(),
                desk: None,
                is_amending: false,
                affairs,
            };
            all.push(("the page".into(), papers.body(&Default::default()).0));
            all.push(("the map".into(), maps::seat_map(&view, galloper_atlas::Medium::File).0));
        }
        all
    }
}

/// A campaign in a data file of its own, behind the web app's routes. Its clock stands still, and no notice is delivered.
pub struct Stored {
    club: Arc<Club>,
    router: Router,
    game: Game,
    /// What is planted in its twins.
    pub leak: fn(&mut Self),
    folder: TempDir,
}

const NOW: &str = "2026-01-05 09:00";

impl Stored {
    pub fn new(scenario: &Scenario) -> Self {
        let plan = [("deadline", "daily 20:00"), ("results", "daily 22:00"), ("players-report", "yes")];
        let mut first = Self::import(&Clocked::new(scenario, NOW, &plan).change(|campaign| campaign.export()));
        first.arrange(&pairs(&[("channel", "https://chat.example/hook")]));
        first.seat_players(scenario.setup.theatre.seat_ids(), "first");
        first
    }

    fn import(export: &[u8]) -> Self {
        let folder = TempDir::new().unwrap();
        let club = Arc::new(Club::open(folder.path()).unwrap().by_the_clock(|| utc(NOW)));
        let game = club.import(export, None, |campaign| campaign.game.clone()).unwrap();
        Self { router: galloper_web::router(club.clone()), club, game, leak: |_| (), folder }
    }

    fn change<T>(&self, work: impl FnOnce(&mut Campaign) -> galloper_club::Result<T>) -> T {
        self.club.change(Key::Name("test"), work).unwrap()
    }

    fn seat_players(&self, mut seats: impl Iterator<Item = SeatId>, name: &str) {
        self.change(|campaign| {
            seats.try_for_each(|seat| {
                campaign.assign_seat(seat, Some(&format!("{name}{}", seat.0)), None)?;
                campaign.set_player(seat, &pairs(&[("email", &format!("{name}{}@club.example", seat.0))]))
            })
        })
    }

    /// Every kind of sheet on the commander's screen, without the map that he has `drawn` already.
    fn sheets(&self, seat: SeatId, token: &str, drawn: &str, place: &str, runtime: &Runtime) -> Vec<(String, String)> {
        let view = self.game.view(seat);
        let escaped = |name: &str| String::from_iter(name.bytes().map(|byte| format!("%{byte:02x}")));
        let cards = view.commanded().take(2).map(|(_, force)| format!("force/{}", escaped(&force.name)));
        let cards = cards.flat_map(|card| [format!("{card}&to={place}"), card]).chain([format!("place/{place}")]);
        let sheet = |open: String| {
            let request = Request::get(format!("/play/{token}?as=scene&drawn={drawn}&open={open}"));
            (open, runtime.block_on(answer(self.router.clone(), request.body(Body::empty()).unwrap())).1)
        };
        ["forces", "orders", "letters", "umpire", "battle", "more"]
            .map(String::from)
            .into_iter()
            .chain(cards)
            .map(sheet)
            .collect()
    }

    pub fn arrange(&mut self, changes: &[(String, String)]) {
        self.change(|campaign| campaign.arrange(changes))
    }

    pub fn file(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.folder.path().join("galloper.sqlite")).unwrap()
    }

    /// Has the web app say this whenever it refuses something.
    pub fn add_to_refusals(&mut self, words: fn(&Game) -> String) {
        let club = self.club.clone();
        let add = move |mut response: Response| {
            if response.status() == StatusCode::UNPROCESSABLE_ENTITY {
                *response.body_mut() = club.read(Key::Name("test"), |it| Ok(words(&it.game))).unwrap().into();
            }
            std::future::ready(response)
        };
        self.router = self.router.clone().layer(axum::middleware::map_response(add));
    }
}

async fn answer(mut router: impl ServiceExt<Request, Response = Response>, request: Request) -> (StatusCode, String) {
    let Ok(response) = router.call(request).await else { unreachable!() };
    let (head, body) = response.into_parts();
    assert!(!head.status.is_server_error() && head.status != StatusCode::TOO_MANY_REQUESTS, "{head:?}");
    (head.status, format!("{head:?} {}", String::from_utf8_lossy(&to_bytes(body, usize::MAX).await.unwrap())))
}

impl Twin for Stored {
    fn game(&self) -> &Game {
        &self.game
    }

    /// Who the other players are is always a secret, so the second twin has others.
    fn fork(&self, watcher: SeatId, second: Option<&Game>) -> Self {
        let mut export: Value = serde_json::from_slice(&self.change(|campaign| campaign.export())).unwrap();
        export["checksum"] = Value::Null;
        if let Some(game) = second {
            export["tables"]["states"][0]["state"] = game.state().to_json().unwrap().into();
        }
        let mut twin = Self::import(export.to_string().as_bytes());
        let others = self.game.theatre().seat_ids().filter(|&seat| seat != watcher);
        twin.seat_players(others.filter(|_| second.is_some()), "second");
        (self.leak)(&mut twin);
        twin
    }

    fn play(&mut self, commands: &[Command]) -> Vec<String> {
        let answers;
        (answers, self.game) = self.change(|campaign| {
            let play = |command: &Command| match command.clone() {
                Command::Order { seat, orders, .. } => {
                    format!("{:?}", campaign.give_orders(seat, orders, None).map(|it| (it.orders, it.cautions)))
                }
                Command::Withdraw { seat, index, .. } => format!("{:?}", campaign.withdraw(seat, index, None)),
                command => {
                    if command == CLOSE {
                        campaign.timing.results_at = Some(utc("2026-01-05 22:00"));
                    }
                    campaign.run(command).map(|_| String::new()).unwrap()
                }
            };
            Ok((commands.iter().map(play).collect(), campaign.game.clone()))
        });
        answers
    }

    /// Every route that a seat's link or the gazette's opens, with maps as SVG. The rules hold no secret, and are long.
    fn received(&self, seat: SeatId, probes: &[String], place: PlaceId, is_played: bool) -> Vec<(String, String)> {
        let look = |campaign: &Campaign| {
            let previews = probes.iter().map(|probe| campaign.foresee(seat, probe).map(|it| (it.orders, it.cautions)));
            let (status, packet) = (campaign.status(), campaign.packet(seat)?.text);
            let issue = campaign.issues_out()?.pop().filter(|_| is_played).map(|turn| Article::of(campaign, turn));
            let all = [
                ("the status", status),
                ("the packet", packet),
                ("the issue", format!("{issue:?}")),
                ("a preview", format!("{:?}", Vec::from_iter(previews))),
            ];
            Ok((Vec::from(all.map(|(what, text)| (what.into(), text))), campaign.record.gazette_token.clone()))
        };
        let token = self.club.read(Key::Name("test"), |it| Ok(it.record.seats[seat.index()].token.clone())).unwrap();
        let (mut all, public) = self.club.read(Key::Link(&token), look).unwrap();
        let outbox = "SELECT group_concat(subject || text || next_try || hex(map), char(10) ORDER BY id) FROM outbox WHERE reader IN (?, -1)";
        let notices: Option<String> = self.file().query_row(outbox, [seat.0], |row| row.get(0)).unwrap();
        all.push(("the outbox".into(), notices.unwrap_or_default()));

        let name = String::from_iter(self.game.theatre().place_name(place).bytes().map(|byte| format!("%{byte:02x}")));
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        for route in galloper_web::paths().into_iter().filter(|it| !it.ends_with("rules") && !it.ends_with(".json")) {
            let (link, place) = match route.split('/').nth(1) {
                _ if !is_played && ["gazette", "replay"].iter().any(|it| route.contains(it)) => continue,
                Some("play") => (&token, place.0.to_string()),
                Some("gazette") => (&public, String::new()),
                Some("api") => (&token, name.clone()),
                _ => continue,
            };
            let path = route.replace("{token}", link).replace("{format}", "svg").replace("{place}", &place);
            let ask = |method, body: Body| {
                let request = Request::builder().method(method).uri(path.replace("{number}", "1") + "?stop=999");
                let request = request.header("authorization", format!("Bearer {token}")).body(body).unwrap();
                runtime.block_on(answer(self.router.clone(), request))
            };
            let (status, mut text) = ask("GET", Body::empty());
            if route == "/play/{token}/stamp" {
                all.extend(self.sheets(seat, &token, text.rsplit(' ').next().unwrap(), &name, &runtime));
            }
            if status == StatusCode::METHOD_NOT_ALLOWED {
                text = ask("POST", json!({"text": probes[0], "preview": true}).to_string().into()).1;
            }
            all.push((route.into(), text));
        }
        all
    }
}
