//! Water, hills, woods and wastes, and their lettering.

use galloper_view::{Feature, FeatureKind};
use maud::{Markup, PreEscaped, html};

use crate::geometry::{Rect, Spot, encloses, spot};
use crate::ink::{LEAF, SEPIA, WATER, WATER_LINE};
use crate::layout::Layout;
use crate::lettering::{Lettering, Search};
use crate::pen::{Tenths, closed_path};
use crate::sheet::Sheet;

/// So that a huge forest on a huge map cannot make a huge page.
const MOST_GLYPHS: f32 = 2_500.0;

pub const GLYPHS: &str = r##"<g id="peak" stroke="#5b452b" stroke-linejoin="round" stroke-linecap="round">
<path d="M-22 10L-11-5-7-3 0-17 8-5 12-6 23 10" fill="#efe3c6" stroke-width="1.3"/>
<path d="M0-17L8-5 12-6 23 10H4L-1 2 2-6Z" fill="#b9a079" stroke="none"/>
<path d="M0-17L2-6-1 2 4 10M4-8L7 1M7-2L11 8M11-3L16 8M-11-5L-9 3" fill="none" stroke-width=".7"/></g>
<g id="hill" fill="none" stroke="#6f5637" stroke-linecap="round"><path d="M-15 5Q-2-13 15 5" fill="#e9dbb8" stroke-width="1.1"/>
<path d="M3-2L1 4M7 0L5 5M10 2L9 5" stroke-width=".7"/></g>
<g id="tree" stroke="#4c5e3b" stroke-width=".8" stroke-linejoin="round"><path d="M0 4V8"/>
<path d="M0-10L4-3H2L6 4H-6L-2-3H-4Z" fill="#aebb8c"/><path d="M0-10L4-3H2L6 4H1Z" fill="#7c9062" stroke="none"/></g>
<g id="dune" fill="none" stroke="#a88650" stroke-linecap="round"><path d="M-12 2Q-4-5 3 0T13 0" stroke-width=".9"/>
<path d="M-6 5h0M0 6h0M5 4h0M-11 7h0M10 7h0" stroke-width="1.3"/></g>
<path id="reeds" d="M-9 3H9M-5 6H5M0 2V-6M-3 2L-5-4M3 2L5-4" fill="none" stroke="#4d7785" stroke-width=".8"/>
<path id="tuft" d="M0 2V-4M-2 2L-4-2M2 2L4-2" fill="none" stroke="#85864f" stroke-width=".8"/>"##;

/// A glyph's id, the gap between two, and the room that one needs.
fn glyph(kind: FeatureKind) -> Option<(&'static str, f32, Spot)> {
    Some(match kind {
        FeatureKind::Mountains => ("peak", 25.0, spot(40.0, 32.0)),
        FeatureKind::Hills => ("hill", 27.0, spot(26.0, 10.0)),
        FeatureKind::Forest => ("tree", 16.0, spot(11.0, 16.0)),
        FeatureKind::Desert => ("dune", 33.0, spot(24.0, 10.0)),
        FeatureKind::Marsh => ("reeds", 19.0, spot(14.0, 8.0)),
        FeatureKind::Steppe => ("tuft", 30.0, spot(8.0, 6.0)),
        FeatureKind::River | FeatureKind::GreatRiver | FeatureKind::Water | FeatureKind::Label => return None,
    })
}

/// Where a feature's glyphs would go: all over an area, or in a belt along a course.
fn scatter(sheet: &Sheet, feature: &Feature, gap: f32) -> Vec<Spot> {
    let line = sheet.rough_line_of(feature);
    let belt = if feature.kind == FeatureKind::Mountains { 32.0 } else { 20.0 };
    let extent = Rect::holding(&line).grown(spot(belt, belt));
    let gap = gap.max((extent.overlap(extent) / MOST_GLYPHS).sqrt());
    let (columns, rows) = ((extent.size().x / gap) as usize, (extent.size().y / (gap * 0.85)) as usize);
    let grid = (0..=rows).flat_map(|row| {
        (0..=columns).map(move |column| spot(column as f32 + (row % 2) as f32 / 2.0, row as f32 * 0.85))
    });
    let jittered = grid
        .map(|cell| extent.min + cell * gap)
        .map(|at| at + spot(at.chance(1) - 0.5, at.chance(2) - 0.5) * (gap * 0.6));
    let within = |at: &Spot| {
        if feature.kind.is_area() {
            encloses(&line, *at)
        } else {
            line.iter().any(|on| on.remoteness(*at) < belt * belt)
        }
    };
    jittered.filter(within).collect()
}

fn glyphs(sheet: &Sheet, layout: &Layout) -> Markup {
    let mut placed = Vec::new();
    let waters = sheet.view.theatre.map.scenery.iter().filter(|feature| feature.kind == FeatureKind::Water);
    let waters: Vec<Vec<Spot>> = waters.map(|water| sheet.rough_line_of(water)).collect();
    let extents: Vec<Rect> = waters.iter().map(|water| Rect::holding(water)).collect();
    for feature in &sheet.view.theatre.map.scenery {
        let Some((id, gap, room)) = glyph(feature.kind) else { continue };
        let is_dry = |at: &Spot| {
            let rect = Rect::about(*at, room);
            let mut near = waters.iter().zip(&extents).filter(|(_, extent)| extent.overlap(rect) > 0.0);
            !near.any(|(water, _)| rect.corners().iter().any(|&corner| encloses(water, corner)))
        };
        let is_free = |at: &Spot| {
            Rect::about(*at, room).overlap(sheet.bounds) > 0.0 && layout.crowding(Rect::about(*at, room)) == 0.0
        };
        placed.extend(scatter(sheet, feature, gap).into_iter().filter(is_free).filter(is_dry).map(|at| (id, at)));
    }
    // Nearer ones hide those behind.
    placed.sort_unstable_by(|a, b| a.1.y.total_cmp(&b.1.y));
    html! {
        @for (id, at) in placed {
            @if id == "peak" {
                use href="#peak" transform={ "translate(" (at) ")scale(" (Tenths(0.75 + at.chance(3) * 0.6)) ")" } {}
            } @else {
                use href={ "#" (id) } x=(at.x as i32) y=(at.y as i32) {}
            }
        }
    }
}

/// A river as a ribbon that widens downstream.
fn river(course: &[Spot], source: f32, mouth: f32) -> Markup {
    let course: Vec<Spot> = course.iter().map(|at| at.wavered(5.0)).collect();
    let bank = |index: usize, side: f32| {
        let way = course[(index + 1).min(course.len() - 1)] - course[index.saturating_sub(1)];
        course[index] + way.unit().across() * (side * (source + (mouth - source) * index as f32 / course.len() as f32))
    };
    let side = |side: f32| (0..course.len()).map(move |index| bank(index, side));
    let banks: Vec<Spot> = side(0.5).chain(side(-0.5).rev()).collect();
    html! { path d=(closed_path(&banks)) fill=(WATER) stroke=(WATER_LINE) stroke-width=".9" stroke-linejoin="round" {} }
}

/// Open water, with lines that echo the shore.
fn water(index: usize, shore: &[Spot]) -> Markup {
    let id = format!("#shore{index}");
    html! {
        defs { path id=(id[1..]) d=(closed_path(shore)) {} }
        clipPath id={ "water" (index) } { use href=(id) {} }
        use href=(id) fill=(WATER) {}
        g clip-path={ "url(#water" (index) ")" } fill="none" stroke-linejoin="round" {
            @for (width, opacity) in [(46.0, ".2"), (28.0, ".32"), (15.0, ".45"), (6.5, ".6")] {
                use href=(id) stroke=(WATER_LINE) stroke-width=(Tenths(width + 1.3)) stroke-opacity=(opacity) {}
                use href=(id) stroke=(WATER) stroke-width=(Tenths(width)) {}
            }
        }
        use href=(id) fill="none" stroke=(WATER_LINE) stroke-width="1.5" stroke-linejoin="round" {}
    }
}

pub fn draw(sheet: &Sheet, layout: &Layout) -> Markup {
    let scenery = &sheet.view.theatre.map.scenery;
    let shore = |feature| sheet.line_of(feature).into_iter().map(|at| at.wavered(4.0)).collect();
    let waters: Vec<Vec<Spot>> =
        scenery.iter().filter(|feature| feature.kind == FeatureKind::Water).map(shore).collect();
    html! {
        defs { (PreEscaped(GLYPHS)) }
        @for feature in scenery {
            @match feature.kind {
                FeatureKind::Forest => path d=(closed_path(&sheet.line_of(feature))) fill=(LEAF) fill-opacity=".09" {},
                FeatureKind::Desert => path d=(closed_path(&sheet.line_of(feature))) fill="#e0b85e" fill-opacity=".16" {},
                FeatureKind::River => (river(&sheet.line_of(feature), 1.5, 5.5)),
                FeatureKind::GreatRiver => (river(&sheet.line_of(feature), 26.0, 32.0)),
                _ => {},
            }
        }
        @for (index, shore) in waters.iter().enumerate() { (water(index, shore)) }
        (glyphs(sheet, layout))
    }
}

/// Where a feature's name could go: each is a centre and a direction, the likeliest first.
fn positions(sheet: &Sheet, feature: &Feature) -> Vec<(Spot, Spot)> {
    let mut positions = Vec::new();
    if feature.kind.is_area() {
        let mut inside = scatter(sheet, feature, 18.0);
        inside.retain(|&at| Rect::about(at, spot(1.0, 1.0)).overlap(sheet.bounds) > 0.0);
        let (extent, size) = (Rect::holding(&inside), Rect::holding(&inside).size());
        let way = if size.y > size.x * 1.5 { spot(0.17, -1.0).unit() } else { spot(1.0, 0.0) };
        positions.extend(inside.into_iter().map(|at| (at, way)));
        positions.sort_by_cached_key(|(at, _)| at.remoteness(extent.centre()) as u32);
    } else {
        let line = sheet.line_of(feature);
        let aside: &[f32] = match feature.kind {
            FeatureKind::Label | FeatureKind::GreatRiver => &[0.0],
            FeatureKind::River => &[-15.0, 15.0],
            _ => &[-44.0, 44.0, 0.0],
        };
        let mut indexes: Vec<usize> = (0..line.len()).collect();
        indexes.sort_by_key(|index| index.abs_diff(line.len() / 2));
        for index in indexes {
            let way = (line[(index + 6).min(line.len() - 1)] - line[index.saturating_sub(6)]).unit();
            let way = if way.x < 0.0 { way * -1.0 } else { way };
            positions.extend(aside.iter().map(|&by| (line[index] + way.across() * by, way)));
        }
    }
    positions
}

fn letter(sheet: &Sheet, layout: &mut Layout, feature: &Feature, name: &str) -> Markup {
    let (text, size, spacing, colour) = match feature.kind {
        FeatureKind::River => (name.to_owned(), 14.0, 1.0, WATER_LINE),
        FeatureKind::Water | FeatureKind::GreatRiver => (name.to_owned(), 19.0, 3.0, WATER_LINE),
        _ => (name.to_uppercase(), 12.5, 2.5, SEPIA),
    };
    let outline = feature.kind.is_area().then(|| sheet.rough_line_of(feature));
    let strays = |rect: Rect| {
        outline.as_ref().is_some_and(|outline| rect.corners().iter().any(|&corner| !encloses(outline, corner)))
    };
    // A name is decoration, and is left off rather than printed over something that matters.
    let search = Search { patience: 0.5, limit: 1_500.0, penalty: &|rect| if strays(rect) { 60.0 } else { 0.0 } };
    Lettering { text: &text, size, spacing, colour }.write(
        layout,
        positions(sheet, feature).into_iter().take(150),
        &search,
    )
}

pub fn lettering(sheet: &Sheet, layout: &mut Layout) -> Markup {
    let named = sheet.view.theatre.map.scenery.iter().filter_map(|feature| Some((feature, feature.name.as_deref()?)));
    html! { g font-style="italic" { @for (feature, name) in named { (letter(sheet, layout, feature, name)) } } }
}
