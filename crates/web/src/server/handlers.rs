//! Makes routes of pages and actions, each behind the check of its link.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Multipart, State};
use axum::response::Response;
use axum::routing::{MethodRouter, get, post};
use galloper_club::{Campaign, Club, Error, Key, Result, Viewer, digest};

use super::guards::is_a_picture;
use super::requests::{Address, blocking, drawing, or_again, read_files};
use crate::{Visit, go_to};

const LARGEST_UPLOAD: usize = 64 << 20;

pub type Route = MethodRouter<Arc<Club>>;
type Admits = fn(Viewer) -> bool;
type Page = fn(&Campaign, &Visit) -> Result<Response>;
type Action = fn(&mut Campaign, &Visit) -> Result<Response>;
type HostPage = fn(&Club, &Visit) -> Result<Response>;

/// A page or an action, with the check of its link.
trait Handler: Fn(&Club, &Visit) -> Result<Response> + Copy + Send + Sync + 'static {}
impl<T: Fn(&Club, &Visit) -> Result<Response> + Copy + Send + Sync + 'static> Handler for T {}

fn reading(admits: Admits, page: Page) -> impl Handler {
    move |club: &Club, visit: &Visit| {
        club.read(
            Key::Link(visit.token()),
            |it| if admits(it.viewer) { page(it, visit) } else { Err(Error::UnknownLink) },
        )
    }
}

fn changing(admits: Admits, act: Action) -> impl Handler {
    move |club: &Club, visit: &Visit| {
        club.change(
            Key::Link(visit.token()),
            |it| if admits(it.viewer) { act(it, visit) } else { Err(Error::UnknownLink) },
        )
    }
}

fn hosted(work: HostPage) -> impl Handler {
    // Comparing digests takes no longer for a guess that is nearly right.
    move |club: &Club, visit: &Visit| {
        if digest(&club.host_token()?) == digest(visit.token()) { work(club, visit) } else { Err(Error::UnknownLink) }
    }
}

/// Does `work`, and after a refusal draws `page`.
async fn attempt(club: Arc<Club>, visit: Visit, work: impl Handler, page: impl Handler) -> Response {
    blocking(move || or_again(work(&club, &visit), visit, |visit| page(&club, visit))).await
}

pub fn screen(admits: Admits, page: Page) -> Route {
    get(async move |State(club): State<Arc<Club>>, visit: Visit| {
        drawing(is_a_picture(&visit.path), move || reading(admits, page)(&club, &visit)).await
    })
}

/// A screen whose forms post back to it.
pub fn form(admits: Admits, page: Page, act: Action) -> Route {
    screen(admits, page)
        .post(move |State(club), visit| attempt(club, visit, changing(admits, act), reading(admits, page)))
}

/// As [`form`], under the link of an invitation.
pub fn invited(page: Page, act: Action) -> Route {
    let page = move |club: &Club, visit: &Visit| club.read(Key::Invitation(visit.token()), |it| page(it, visit));
    let act = move |club: &Club, visit: &Visit| club.change(Key::Invitation(visit.token()), |it| act(it, visit));
    get(async move |State(club): State<Arc<Club>>, visit: Visit| drawing(false, move || page(&club, &visit)).await)
        .post(move |State(club), visit| attempt(club, visit, act, page))
}

/// A file that gives secrets away, so that making it may have to be told of.
pub fn disclosure(admits: Admits, act: Action) -> Route {
    get(move |State(club): State<Arc<Club>>, visit: Visit| blocking(move || changing(admits, act)(&club, &visit)))
}

pub fn host_screen(page: HostPage) -> Route {
    get(move |State(club), visit| attempt(club, visit, hosted(page), hosted(page)))
}

pub fn host_form(page: HostPage, act: HostPage) -> Route {
    host_screen(page).post(move |State(club), visit| attempt(club, visit, hosted(act), hosted(page)))
}

pub fn upload(admits: Admits, page: Page, act: Action) -> Route {
    receiving(reading(admits, |_, _| Ok(Response::default())), changing(admits, act), reading(admits, page))
}

/// A browser that asks for the address to which it sent a file is sent back to the page.
pub fn host_upload(page: HostPage, act: HostPage) -> Route {
    let back: HostPage = |_, visit| Ok(go_to(visit.path.trim_end_matches("/upload"), ""));
    receiving(hosted(|_, _| Ok(Response::default())), hosted(act), hosted(page)).merge(host_screen(back))
}

/// Takes files for the page that is above this path. They may be large, so they are read only once `check` has passed.
fn receiving(check: impl Handler, work: impl Handler, page: impl Handler) -> Route {
    let receive = async move |State(club): State<Arc<Club>>, Address(mut visit): Address, form: Multipart| {
        let checked = attempt(club.clone(), visit.clone(), check, check).await;
        if !checked.status().is_success() {
            return checked;
        }
        // The gazette's has its issue's turn in it too.
        let (path, turn) = (visit.path.trim_end_matches("/upload"), visit.param("turn").to_owned());
        visit.path = path.trim_end_matches(&format!("/{turn}")).into();
        visit.fields.push(("turn".into(), turn));
        let read = read_files(&mut visit, form).await;
        let outcome = move |club: &Club, visit: &Visit| read.map_err(Error::from).and_then(|()| work(club, visit));
        blocking(move || or_again(outcome(&club, &visit), visit, |visit| page(&club, visit))).await
    };
    post(receive).layer(DefaultBodyLimit::max(LARGEST_UPLOAD))
}
