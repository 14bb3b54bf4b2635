//! Puts a story's dispatches into a few sentences, as someone would who was telling it and not keeping a log.

use galloper_view::{Dispatch, ForceKind, Sighting, View, Weight, prose};

/// How many sentences follow the first, unless more than that are of great matters.
const MOST: usize = 4;

struct Sentence<'a> {
    of: &'a Dispatch,
    words: String,
    /// Others of whom just the same is said.
    likewise: Vec<&'a str>,
    is_lead: bool,
}

pub(super) fn force_called<'a>(view: &View<'a>, name: &str) -> Option<&'a Sighting> {
    view.knowledge.forces.iter().find(|force| *force.name == *name).map(|force| &**force)
}

/// What a sentence says after it has named whom it is about.
fn predicate(dispatch: &Dispatch) -> Option<&str> {
    Some(dispatch.story().split_once(dispatch.about.first()?.as_str())?.1)
}

/// Whether two say the same sort of thing of one force, so that the later is how it now stands.
fn are_alike(view: &View, earlier: &Dispatch, later: &Dispatch) -> bool {
    let verb = |it| Some(predicate(it)?.split(' ').take(3).filter(|word| word.parse::<f32>().is_err()).collect());
    let verbs: [Option<Vec<&str>>; 2] = [verb(earlier), verb(later)];
    (earlier.about.first(), &earlier.clause, &verbs[0]) == (later.about.first(), &later.clause, &verbs[1])
        && later.about.first().is_some_and(|name| force_called(view, name).is_some())
        && (earlier.about == later.about || later.weight < Weight::Great)
}

/// Two legs of a journey as one.
fn whole_journey(earlier: &str, later: &str) -> Option<String> {
    let start = earlier.split_once(" from ")?.1.split_once(" to ")?.0;
    let (going, rest) = later.split_once(" from ")?;
    let end = rest.split_once(" to ")?.1;
    let is_back = end.strip_prefix(start).is_some_and(|rest| rest.starts_with(['.', ' ']));
    (!is_back).then(|| format!("{going} from {start} to {end}"))
}

fn sentences<'a>(view: &View, lead: &Dispatch, dispatches: &[&'a Dispatch]) -> Vec<Sentence<'a>> {
    let mut sentences: Vec<Sentence> = Vec::new();
    for &of in dispatches {
        let mut new = Sentence { of, words: of.story().into(), likewise: Vec::new(), is_lead: std::ptr::eq(of, lead) };
        // Once it is known who won a battle or a town, how they came there is no news.
        if new.is_lead && lead.weight >= Weight::Notable {
            let least = if lead.weight >= Weight::Decisive { Weight::Great } else { Weight::Notable };
            sentences.retain(|earlier| earlier.of.weight >= least);
        }
        if let Some(index) = sentences.iter().position(|it| it.words == new.words || are_alike(view, it.of, of)) {
            let earlier = sentences.remove(index);
            let is_a_journey = predicate(of).is_some_and(|said| said.contains(" from "));
            new.words = whole_journey(&earlier.words, &new.words).filter(|_| is_a_journey).unwrap_or(new.words);
            (new.is_lead, new.likewise) = (new.is_lead || earlier.is_lead, earlier.likewise);
        }
        let is_its_twin = |it: &&mut Sentence| {
            let opens = |it: &Dispatch| it.about.first().is_some_and(|name| it.story().starts_with(name.as_str()));
            opens(of) && opens(it.of) && predicate(it.of) == predicate(of) && it.words == it.of.story()
        };
        match sentences.iter_mut().find(is_its_twin).filter(|_| !new.is_lead && new.words == of.story()) {
            Some(twin) => twin.likewise.push(&of.about[0]),
            None => sentences.push(new),
        }
    }
    while sentences.len() > MOST + 1 {
        let lesser = sentences.iter().enumerate().filter(|(_, it)| !it.is_lead && it.of.weight < Weight::Great);
        let Some((least, _)) = lesser.min_by_key(|(_, it)| it.of.weight) else { break };
        sentences.remove(least);
    }
    // A town that changes hands twice must not seem to be where it was at first.
    let is_undone =
        |it: &&mut Sentence| it.of.weight == Weight::Great && it.of.place == lead.place && it.of.clause == lead.clause;
    for earlier in sentences.iter_mut().take_while(|it| !it.is_lead).filter(is_undone) {
        earlier.words.insert_str(0, "Before that: ");
    }
    sentences.sort_by_key(|it| !(it.is_lead && lead.weight > Weight::Usual));
    sentences
}

/// The first sentence, and all the others. `dispatches` are oldest first, and `lead` is among them.
pub(super) fn tell(view: &View, lead: &Dispatch, dispatches: &[&Dispatch]) -> (String, String) {
    let (mut told, mut subject) = (Vec::<String>::new(), None);
    for Sentence { of, mut words, likewise, .. } in sentences(view, lead, dispatches) {
        // Where a square lies is said once.
        let opens = of.place.as_ref().and_then(|place| Some(words.rfind(&format!("{place} ("))? + place.len()));
        let bearing = opens.and_then(|from| words.get(from..=from + words[from..].find(')')?));
        if let Some(bearing) = bearing.filter(|bearing| told.iter().any(|earlier| earlier.contains(bearing))) {
            words = words.replace(bearing, "");
        }
        let is_troops = |name: &&String| force_called(view, name).is_some_and(|it| it.kind != ForceKind::General);
        let own = of.about.first().filter(|name| words.starts_with(name.as_str())).filter(is_troops);
        if let Some(name) = own.filter(|_| own == subject) {
            words = words.replacen(name, "It", 1);
        }
        subject = own.filter(|_| of.weight < Weight::Decisive && likewise.is_empty());
        told.push(words);
        told.extend((!likewise.is_empty()).then(|| format!("The same goes for {}.", prose::and(likewise))));
    }
    (told.remove(0), told.join(" "))
}
