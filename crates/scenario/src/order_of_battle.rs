//! A side's `commanders`, and what a roster says of a unit beyond its type and strength.

use std::num::NonZeroU32;
use std::sync::Arc;

use galloper_engine::{StartingForce, StartingUnit};
use galloper_view::{Card, Fate, Officer, Post, SideId};

use crate::node::{Node, Table};
use crate::register::Register;

pub fn scale(node: Node) -> Option<NonZeroU32> {
    NonZeroU32::new(node.whole(1..=10_000)? as u32)
}

pub fn card(unit: Option<&Table>, usual_scale: Option<NonZeroU32>) -> Option<Arc<Card>> {
    let get = |key| unit.and_then(|unit| unit.get(key));
    let note = |node: Node| {
        let words =
            node.decode::<f64>().map_or_else(|_| node.text().map(String::from), |number| Some(number.to_string()))?;
        Some((node.key().to_owned(), words))
    };
    let card = Card {
        formations: get("in").map(Node::list).unwrap_or_default().into_iter().filter_map(Node::name).collect(),
        scale: get("scale").and_then(scale).or(usual_scale),
        notes: get("notes").map(Node::entries).unwrap_or_default().into_iter().filter_map(note).collect(),
    };
    (card != Card::default()).then(|| card.into())
}

pub fn posts(forces: &[StartingForce]) -> Vec<Post> {
    let chain =
        |unit: &StartingUnit| unit.card.iter().flat_map(|it| &it.formations).chain(&unit.name).cloned().collect();
    forces.iter().flat_map(|force| Post::all_in(&force.name, force.units.iter().map(chain))).collect()
}

pub fn officer(
    node: Node,
    side: SideId,
    posts: &[Post],
    others: &[Officer],
    names: &mut Register<usize>,
) -> Option<Officer> {
    let table = node.table(&["name", "of", "rating"])?;
    let name = names.enter(table.need("name", "name = \"Ney\"")?, others.len());
    let rating = table.get("rating").and_then(|rating| rating.whole(Officer::RATINGS)).unwrap_or(0) as i8;
    let post = table.get("of").filter(|_| table.is_sound()).and_then(|of| {
        let post = of.check(Post::find(of.text()?, posts))?;
        match others.iter().find(|other| other.side == side && other.post.as_ref() == Some(&post)) {
            Some(other) => {
                of.refuse(&format!("{} commands {post} already; leave out `of` for one of the two.", other.name))
            }
            None => Some(post),
        }
    });
    Some(Officer { name: name?, side, rating, post, fate: Fate::Fit })
}
