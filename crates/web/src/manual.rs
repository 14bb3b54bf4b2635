//! The manual, as pages. Its files keep their names, so the links between them are the same here as in a checkout.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use galloper_club::{Error, Result};
use maud::{PreEscaped, html};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::Visit;
use crate::parts::Frame;

/// Finds a file by its name.
pub type Manual = fn(&str) -> Option<&'static [u8]>;

pub const CONTENTS: &str = "/manual/README.md";

pub fn file(manual: Manual, visit: &Visit) -> Result<Response> {
    let name = visit.param("file");
    let bytes = manual(name).ok_or(Error::UnknownLink)?;
    Ok(match name.rsplit('.').next() {
        Some("md") => page(&String::from_utf8_lossy(bytes), visit),
        Some("png") => ([(header::CONTENT_TYPE, "image/png")], bytes).into_response(),
        _ => ([(header::CONTENT_TYPE, "text/plain; charset=utf-8")], bytes).into_response(),
    })
}

/// The words of the heading that these events begin with.
fn heading(events: &[Event]) -> String {
    let inside = events.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    inside
        .filter_map(|event| if let Event::Text(words) | Event::Code(words) = event { Some(&**words) } else { None })
        .collect()
}

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
}

fn page(text: &str, visit: &Visit) -> Response {
    let events = Vec::from_iter(Parser::new_ext(text, Options::ENABLE_TABLES));
    let raw = |html: &'static str| Event::Html(html.into());
    let dressed = events.iter().enumerate().flat_map(|(index, event)| match event {
        &Event::Start(Tag::Heading { level, .. }) => {
            let id = Some(anchor(&heading(&events[index..])).into());
            vec![Event::Start(Tag::Heading { level, id, classes: Vec::new(), attrs: Vec::new() })]
        }
        // It leads into the source, which is not served.
        Event::Start(Tag::Link { dest_url, .. }) if dest_url.starts_with("../") => vec![raw("<a>")],
        // What scrolls sideways must be within reach of the keyboard.
        Event::Start(Tag::Table(_) | Tag::CodeBlock(_)) => {
            vec![raw(r#"<div class="sideways" tabindex="0">"#), event.clone()]
        }
        Event::End(TagEnd::Table | TagEnd::CodeBlock) => vec![event.clone(), raw("</div>")],
        _ => vec![event.clone()],
    });
    let mut written = String::new();
    pulldown_cmark::html::push_html(&mut written, dressed);
    let frame = Frame { nav: vec![("Contents", CONTENTS.into())], ..Frame::titled("Galloper", &heading(&events)) };
    frame.respond(visit, &html! { div.sheet { article.card.manual { (PreEscaped(written)) } } })
}
