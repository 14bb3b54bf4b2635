//! An issue of the gazette as it leaves Galloper, for a blog.

mod chart;

use std::io::Write;

use base64::Engine;
pub use chart::charts;
use galloper_atlas::Medium;
use galloper_engine::provision;
use galloper_view::{Kind, Turn, View};
use maud::{DOCTYPE, html};

use crate::error::{Error, Result};
use crate::service::Campaign;
use crate::store;
use crate::wording::news::{News, Story};
use crate::wording::{self, maps};

#[derive(Debug)]
pub struct Illustration {
    pub file: String,
    pub caption: String,
    source: Source,
}

#[derive(Debug)]
enum Source {
    Svg(String),
    Jpeg(Vec<u8>),
}

impl Illustration {
    /// What is in its file.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        Ok(match &self.source {
            Source::Svg(svg) => galloper_atlas::png(svg)?,
            Source::Jpeg(bytes) => bytes.clone(),
        })
    }
}

#[derive(Debug)]
pub struct Article {
    title: String,
    headline: Option<String>,
    paragraphs: Vec<String>,
    pub pictures: Vec<Illustration>,
    news: Vec<String>,
    /// What the campaign is, for a reader who has come upon it.
    about: String,
    /// Each with who made it.
    proclamations: Vec<(String, String)>,
}

/// Text that stays text in Markdown.
fn plain(text: &str) -> String {
    text.chars()
        .map(|letter| if "\\`*_[]<>#|&~".contains(letter) { format!("\\{letter}") } else { letter.into() })
        .collect()
}

/// What is printed in place of stories, when there are none.
pub fn lull(view: &View, news: &News) -> Option<&'static str> {
    news.stories.is_empty().then(|| match view.forces().next() {
        _ if view.rules.brings(provision::ROUNDS.0) => "No game has been played in this round.",
        None => "The armies move in secret. Where they went will be shown when the campaign is over.",
        Some(_) if view.date().rest => {
            "The armies are in their quarters, and each commander keeps his preparations to himself."
        }
        Some(_) => "No word has come from the armies.",
    })
}

impl Article {
    pub fn of(campaign: &Campaign, turn: Turn) -> Result<Self> {
        let issue = campaign.issue(turn)?;
        let (view, stem) = (campaign.view_of_issue(&issue), format!("turn-{}", turn.0 + 1));
        let illustration =
            |name: &str, caption, source| Illustration { file: format!("{stem}-{name}"), caption, source };
        let (proclaimed, news): (Vec<_>, Vec<_>) = issue.news.iter().partition(|it| it.kind == Kind::Proclamation);
        let news = News::of(&view, news);
        let map = Source::Svg(campaign.self_contained(maps::gazette_map(&view, &news, Medium::File))?.0);
        let mut pictures = vec![illustration("map.png", format!("The map after {}", view.date().label), map)];
        for (number, it) in (1..).zip(&issue.photographs) {
            let bytes = store::pictures::find(campaign.rows.db, &it.digest)?.map(|it| it.jpeg()).unwrap_or_default();
            pictures.push(illustration(&format!("photograph-{number}.jpg"), it.caption.clone(), Source::Jpeg(bytes)));
        }
        for (number, (caption, svg)) in (1..).zip(charts(campaign, turn)?) {
            pictures.push(illustration(&format!("chart-{number}.png"), caption, Source::Svg(svg.0)));
        }
        Ok(Self {
            title: format!("{}: {}", campaign.record.name, view.date().label),
            headline: news.headline().map(Into::into),
            paragraphs: wording::verdict(&view)
                .into_iter()
                .chain(issue.narrative.split("\n\n").filter(|text| !text.is_empty()).map(Into::into))
                .collect(),
            pictures,
            news: news.stories.iter().map(Story::paragraph).chain(lull(&view, &news).map(Into::into)).collect(),
            about: view.theatre.about.clone(),
            proclamations: proclaimed
                .into_iter()
                .map(|it| (it.text.clone(), it.body.clone().unwrap_or_default()))
                .collect(),
        })
    }

    /// One file, with its pictures inside.
    pub fn html(&self) -> Result<String> {
        let inside = |it: &Illustration| {
            let kind = if it.file.ends_with("png") { "png" } else { "jpeg" };
            it.bytes()
                .map(|bytes| format!("data:image/{kind};base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes)))
        };
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head { meta charset="utf-8"; title { (self.title) } style { "body { max-width: 50rem; margin: auto; font-family: Georgia, serif } img { max-width: 100% }" } }
                body { article {
                    h1 { (self.title) }
                    @if let Some(headline) = &self.headline { h2 { (headline) } }
                    @for paragraph in &self.paragraphs { p { (paragraph) } }
                    @for it in &self.pictures { figure { img src=(inside(it)?) alt=(it.caption); figcaption { (it.caption) } } }
                    @if !self.news.is_empty() { h2 { "From the front" } @for story in &self.news { p { (story) } } }
                    @for (by, text) in &self.proclamations { h2 { (by) } blockquote { (text) } }
                    footer { p { small { (self.about) } } }
                } }
            }
        };
        Ok(page.0)
    }

    /// It names its pictures as files beside it.
    pub fn markdown(&self) -> String {
        let mut blocks = vec![format!("# {}", plain(&self.title))];
        blocks.extend(self.headline.iter().map(|headline| format!("## {}", plain(headline))));
        blocks.extend(self.paragraphs.iter().map(|paragraph| plain(paragraph)));
        blocks.extend(self.pictures.iter().map(|it| format!("![{}]({})", plain(&it.caption), it.file)));
        blocks.extend((!self.news.is_empty()).then(|| "## From the front".into()));
        blocks.extend(self.news.iter().map(|story| plain(story)));
        blocks.extend(
            self.proclamations
                .iter()
                .map(|(by, text)| format!("## {}\n\n> {}", plain(by), plain(text).replace('\n', "\n> "))),
        );
        blocks.extend((!self.about.is_empty()).then(|| plain(&self.about)));
        blocks.join("\n\n") + "\n"
    }

    /// The Markdown and its pictures.
    pub fn zip(&self) -> Result<Vec<u8>> {
        let (mut zip, markdown) = (zip::ZipWriter::new(std::io::Cursor::new(Vec::new())), self.markdown());
        let options = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        let mut files = vec![("gazette.md", markdown.into_bytes())];
        for it in &self.pictures {
            files.push((&it.file, it.bytes()?));
        }
        let packed = files.iter().try_for_each(|(name, bytes)| {
            zip.start_file(name, options).map_err(Into::into).and_then(|()| zip.write_all(bytes))
        });
        packed.and_then(|()| Ok(zip.finish()?.into_inner())).map_err(Error::io("The issue could not be packed"))
    }
}
