//! Forms, and above all the form for an offer, which is how a new mechanic gets its place on a page for nothing.

use galloper_club::wording;
use galloper_view::{
    Candidate, Choices, Effect, Offer, Order, Refusal, Site, Slot, SlotKind, Stage, Value, Verb, View, parse, prose,
    refuse,
};
use maud::{Markup, html};

use crate::Visit;

/// A form that posts back to its own page. `fields` is given what was typed, if this form has just been refused.
pub fn form(visit: &Visit, id: &str, fields: impl FnOnce(&Visit) -> Markup) -> Markup {
    let draft = visit.draft(id);
    html! {
        form method="post" action=(visit.path) data-form=(id) {
            (hidden("form", id))
            // A page that has one of several sheets open comes back with the same one.
            @for name in ["open", "to"] { @if let Some(value) = visit.filled(name).filter(|_| visit.filled("open").is_some()) { (hidden(name, value)) } }
            @if let Some(refusal) = &draft.refusal { p.refusal role="alert" tabindex="-1" autofocus { (refusal) } }
            (fields(draft))
        }
    }
}

pub fn hidden(name: &str, value: impl maud::Render) -> Markup {
    html! { input type="hidden" name=(name) value=(value); }
}

pub fn line(draft: &Visit, label: &str, name: &str, hint: &str) -> Markup {
    html! { label { (label) input name=(name) value=(draft.field(name)) placeholder=(hint) autocomplete="off"; } }
}

pub fn reason(draft: &Visit) -> Markup {
    html! { label { "Reason, for the log" input name="reason" value=(draft.field("reason")) required autocomplete="off"; } }
}

pub fn dice(draft: &Visit) -> Markup {
    line(draft, "Your own dice, if you have rolled any", "dice", "5, 3, 6")
}

/// Folds something away under a heading, and opens it if a refusal is inside.
pub fn folded(key: &str, heading: impl maud::Render, inside: &Markup) -> Markup {
    html! { details data-fold=(key) open[inside.0.contains(r#"role="alert""#)] { summary { (heading) } (inside) } }
}

/// Makes the forms for offers on one page.
pub struct OfferForms<'a> {
    pub view: &'a View<'a>,
    pub visit: &'a Visit,
    /// Says what moment the page shows, so that a form from an old one can be refused.
    pub stamp: String,
    /// Every order needs a reason, as when the umpire gives a seat's.
    pub amending: bool,
}

impl OfferForms<'_> {
    /// The offers' forms, each verb folded away under its label.
    pub fn list<'o>(&self, offers: impl IntoIterator<Item = &'o Offer>) -> Markup {
        let offers: Vec<&Offer> = offers.into_iter().collect();
        html! {
            @for alike in offers.chunk_by(|a, b| (a.verb.key, a.label(), a.subject, a.then) == (b.verb.key, b.label(), b.subject, b.then)) {
                @let cost = alike[0].cost;
                @let least = alike[0].choices.iter().flat_map(Choices::candidates).map(|candidate| candidate.cost).filter(|&cost| cost > 0).min();
                @let heading = html! { (alike[0].label()) @if alike[0].title.is_some() { " " span.tag.house { "house rule" } } @if cost > 0 { " " span.price { (self.view.theatre.money(cost)) } } @else if let Some(least) = least { " " span.price { "from " (self.view.theatre.money(least)) } } };
                @let inside = html! { (help(alike[0])) @for offer in alike { (self.form(offer)) } };
                (folded(&self.id(alike[0]), heading, &inside))
            }
        }
    }

    fn id(&self, offer: &Offer) -> String {
        let subject = offer.subject.map(|handle| self.view.force(handle).name.to_string());
        let fixed = offer.choices.iter().filter_map(|choices| Some(prose::value(self.view, only(choices)?)));
        [offer.verb.key.to_owned()]
            .into_iter()
            .chain(offer.then.then(|| "then".into()))
            .chain(subject)
            .chain(fixed)
            .chain(
                offer
                    .choices
                    .first()
                    .filter(|_| self.view.stage() == Some(Stage::Table))
                    .and_then(|first| first.candidates().first())
                    .map(|it| prose::value(self.view, &it.value)),
            )
            .collect::<Vec<_>>()
            .join("/")
    }

    pub fn form(&self, offer: &Offer) -> Markup {
        self.form_with(offer, None)
    }

    /// The form for an offer whose first choice has been made on the map.
    pub fn confirmation(&self, offer: &Offer) -> Markup {
        self.form_with(offer, offer.choices[0].candidates().first())
    }

    fn form_with(&self, offer: &Offer, chosen: Option<&Candidate>) -> Markup {
        let replaces_a_plan = offer.verb.is_action()
            && offer.subject.is_some_and(|force| self.view.plan(force).any(|order| !order.path.is_empty()));
        form(self.visit, &self.id(offer), |draft| {
            html! {
                (hidden("verb", offer.verb.key))
                (hidden("stamp", &self.stamp))
                @if offer.then { (hidden("queued", "then")) }
                @if let Some(handle) = offer.subject { (hidden("force", &*self.view.force(handle).name)) }
                div.fields {
                    @for (index, slot) in offer.slots().enumerate() {
                        (self.control(draft, &format!("slot{index}"), slot))
                    }
                    @if self.amending || offer.verb.effect == Effect::Amends { (reason(draft)) }
                    button.primary[chosen.is_some()] {
                        @if offer.then { "Then " (offer.verb.label.to_lowercase()) }
                        @else if offer.title.as_ref().is_some_and(|title| title.is_asked) { (offer.verb.label) } @else { (offer.label()) @if replaces_a_plan { " instead" } }
                        @if let Some(chosen) = chosen { ": " (wording::candidate(self.view, chosen)) }
                    }
                    @if offer.verb.takes().is_some() && offer.choices.iter().any(|choices| matches!(choices, Choices::Open(_))) {
                        button name="then" value="preview" { "How long?" }
                    }
                }
            }
        })
    }

    fn control(&self, draft: &Visit, name: &str, (label, kind, choices): (&str, SlotKind, &Choices)) -> Markup {
        let (view, typed) = (self.view, draft.field(name));

        html! {
            @match choices {
                Choices::Given(candidate) => (hidden(name, prose::value(view, &candidate.value))),
                Choices::OneOf(only) if only.len() == 1 && kind == SlotKind::UnitType && view.stage() == Some(Stage::Table) => div {
                    (label) " " strong { (wording::candidate(view, &only[0])) } (hidden(name, prose::value(view, &only[0].value)))
                },
                Choices::OneOf(candidates) | Choices::Open(candidates) if kind == SlotKind::Roster || matches!(choices, Choices::OneOf(_)) => label {
                    (label)
                    select name=(name) required {
                        @if candidates.len() > 1 && !matches!(kind, SlotKind::Choice(_)) && view.stage() != Some(Stage::Table) { option value="" { "Choose…" } }
                        @for candidate in candidates {
                            @let words = prose::value(view, &candidate.value);

                            option value=(words) selected[words == typed] {
                                (wording::candidate(view, candidate))
                            }
                        }
                    }
                },
                Choices::SomeOf(candidates) => fieldset.ticks {
                    legend { (label) }
                    @for candidate in candidates {
                        @let words = prose::value(view, &candidate.value);
                        label { input type="checkbox" name=(name) value=(words) checked[draft.all(name).any(|ticked| ticked == words)]; (words) }
                    }
                },
                Choices::Open(_) if kind == SlotKind::Layout => label.wide.written {
                    (label) textarea name=(name) rows="2" required { (typed) }
                },
                Choices::Open(_) if kind == SlotKind::Text => label.wide { (label) input name=(name) value=(typed) required autocomplete="off"; },
                Choices::OneOf(suggestions) | Choices::Open(suggestions) => label {
                    @let list = format!("{:x}", suggestions.iter().fold(0_u32, |hash, it| hash.wrapping_mul(31).wrapping_add(it.value.place().0)));
                    (label) input name=(name) value=(typed) list=(list) placeholder="A name or a square" data-square required autocomplete="off";
                    datalist id=(list) { @for it in suggestions.iter().filter(|it| view.theatre.map.place(it.value.place()).site != Site::Square) { option value=(prose::value(view, &it.value)) {} } }
                },
                Choices::Between(least, most) => label.short { (label) input type="number" name=(name) value=(typed) min=(least) max=(most) required; },
                Choices::Optional => label.wide { (label) textarea name=(name) rows="2" { (typed) } },
                Choices::Free if kind == SlotKind::Text => label.wide { (label) textarea name=(name) rows="3" required { (typed) } },
                Choices::Free => label { (label) input name=(name) value=(typed) required autocomplete="off"; },
            }
        }
    }
}

pub fn help(offer: &Offer) -> Markup {
    html! { @if !offer.help().is_empty() { p.hint { (offer.help()) } } }
}

fn only(choices: &Choices) -> Option<&Value> {
    if let [only] = choices.candidates() { Some(&only.value) } else { None }
}

/// An offer cut down to one value for its first slot, if that is among its choices.
pub fn narrowed(offer: &Offer, to: &Value) -> Option<Offer> {
    let candidate = offer.choices.first()?.candidates().iter().find(|candidate| candidate.value == *to)?;
    let mut offer = offer.clone();
    offer.choices[0] = Choices::given(candidate.clone());
    Some(offer)
}

/// Reads a posted offer form. Its fields hold names, and are read just as typed ones are.
pub fn read_order(view: &View, verbs: &[&'static Verb], visit: &Visit) -> Result<Order, Refusal> {
    let Some(verb) = verbs.iter().find(|verb| verb.key == visit.field("verb")) else {
        refuse!("These rules have no such order; load the page again.")
    };
    let subject = verb.has_subject().then(|| parse::force(view, visit.field("force"))).transpose()?;
    let read = |(index, slot): (usize, &Slot)| {
        let name = format!("slot{index}");
        match slot.kind {
            SlotKind::List(kind) => visit
                .all(&name)
                .map(|item| parse::value(view, subject, *kind, item))
                .collect::<Result<_, _>>()
                .map(Value::List),
            kind if !kind.is_text() && visit.filled(&name).is_none() => {
                refuse!("\"{}\" is empty; fill it in.", slot.label)
            }
            kind => parse::value(view, subject, kind, visit.field(&name)),
        }
    };
    let values = view.slots(verb, visit.field("slot0"))?.iter().enumerate().map(read).collect::<Result<_, _>>()?;
    Ok(Order { then: visit.filled("queued").is_some(), ..Order::new(verb, subject, values) })
}

/// A form for a file. `home` is the page that the form is on, and `rest` what follows the file in it.
pub fn upload(home: &str, field: &str, label: &str, rest: &Markup) -> Markup {
    html! {
        form method="post" action={ (home) "/upload" } enctype="multipart/form-data" {
            div.fields { label { (label) input type="file" name=(field) required; } (rest) }
        }
    }
}

/// Which prompt a page answers.
pub fn prompt_stamp(view: &View) -> String {
    let ask = view.knowledge.prompt.as_ref().filter(|prompt| prompt.phase.is_some()).map(|prompt| &prompt.ask);
    format!("{}/{:?}/{ask:?}", view.date().label, view.stage())
}
