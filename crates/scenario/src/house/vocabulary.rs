//! What a house rule can speak of at one point in it, and what is said when it speaks of anything else.

use galloper_mechanics::house::{Allegiance, Counter, Expression, Fact, Group, Kind, Noun, Operator, Scope, When};
use galloper_view::{Name, Refusal, Terrain, Theatre, names, refuse};

use super::tokens::{is_a_word, tokens};

pub const CONSTANTS: [(&str, i64); 6] = [("yes", 1), ("no", 0), ("on", 1), ("off", 0), ("true", 1), ("false", 0)];
const NOTHINGS: [&str; 2] = ["nobody", "nowhere"];

pub type Typed = (Expression, Kind);

/// Something that a player names, or that the rule remembers.
#[derive(Clone)]
pub struct Named {
    pub name: Name,
    pub kind: Kind,
    /// All that it can be, if it is one of a list.
    pub options: Vec<Name>,
}

#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub theatre: &'a Theatre,
    pub counters: &'a [Counter],
    pub named: &'a [Named],
    pub when: When,
    /// What the rule is run for.
    pub own: Scope,
    /// What is being looked at, if it is something else.
    pub other: Option<Scope>,
    pub has_rolled: bool,
}

/// Why a counter, or whatever else it is, could not be spoken of by this name.
pub fn vet_name(what: &str, name: &str) -> Result<(), Refusal> {
    let reserved = Fact::WORDS.iter().filter(|(_, fact)| fact.is_reserved()).map(|it| it.0);
    if reserved.chain(CONSTANTS.map(|it| it.0)).any(|word| names::fold(word) == names::fold(name)) {
        refuse!("`{name}` already means something in a rule; call the {what} something else.");
    }
    if name.starts_with(|it: char| it.is_ascii_digit()) || !tokens(name).into_iter().all(|it| is_a_word(&name[it])) {
        refuse!(
            "A {what}'s name begins with a letter, and has only letters, figures and spaces, without \"and\", \"or\", \"not\" or \"has\"; rename it."
        );
    }
    Ok(())
}

impl<'a> Vocabulary<'a> {
    pub fn at(self, scope: Scope) -> Self {
        Self { other: Some(scope), ..self }
    }

    pub fn scope(self) -> Scope {
        self.other.unwrap_or(self.own)
    }

    /// A side in a battle is at the battlefield.
    pub fn rule_reaches(self, scope: Scope) -> bool {
        self.own.reaches(scope) || (scope == Scope::Place && self.when.is_in_battle())
    }

    pub fn reaches(self, scope: Scope) -> bool {
        self.other.map_or(self.rule_reaches(scope), |other| other.reaches(scope))
    }

    pub fn reach(self, name: &str, scope: Scope) -> Result<(), Refusal> {
        let (its, own, when) = (scope.word(), self.scope().word(), self.when.word());
        match self.when.scopes().iter().find(|own| own.reaches(scope)).map(|better| better.word()) {
            _ if self.reaches(scope) => Ok(()),
            _ if self.other.is_some() => {
                refuse!(
                    "`{name}` belongs to a {its}, and a {own} is being looked at here; say whose it is, or look at {its}s."
                )
            }
            Some(better) => {
                refuse!("`{name}` belongs to a {its}, and this rule is run for a {own}; make it for = \"{better}\".")
            }
            None => refuse!("`{name}` belongs to a {its}, and \"{when}\" concerns none; choose another `when`."),
        }
    }

    /// What the thing looked at has not got is that of the rule's own subject.
    fn whose(self, name: &str, scope: Scope, expression: Expression) -> Result<Expression, Refusal> {
        if !self.reaches(scope) && self.rule_reaches(scope) {
            let own = Expression::This(if scope == Scope::Force { self.own } else { scope });
            return Ok(Expression::Of([expression, own].into()));
        }
        self.reach(name, scope).map(|()| expression)
    }

    pub fn counter(self, name: &str) -> Result<usize, Refusal> {
        let known: Vec<&str> = self.counters.iter().map(|counter| &*counter.name).collect();
        match known.iter().position(|own| names::fold(own) == names::fold(name)) {
            Some(index) => self.reach(name, self.counters[index].on).map(|()| index),
            None if known.is_empty() => refuse!("There is no counter `{name}`; add it to the counters first."),
            None => Err(Refusal(crate::node::unknown("counter", name, &known))),
        }
    }

    /// Every name that can be looked up, the umpire's own first.
    pub fn names(self) -> impl Iterator<Item = &'a str> {
        let own = self.counters.iter().map(|it| &*it.name).chain(self.named.iter().map(|it| &*it.name));
        own.chain(Fact::WORDS.iter().map(|it| it.0))
            .chain(CONSTANTS.map(|it| it.0))
            .chain(Expression::MARGINS)
            .chain(NOTHINGS)
    }

    pub fn look_up(self, name: &str) -> Result<Typed, Refusal> {
        let is_it = |word: &str| names::fold(word) == names::fold(name);
        if let Some(index) = self.counters.iter().position(|counter| is_it(&counter.name)) {
            return Ok((self.whose(name, self.counters[index].on, Expression::Counter(index))?, Kind::Number));
        }
        if let Some(named) = self.named.iter().rfind(|named| is_it(&named.name)) {
            return Ok((Expression::Name(named.name.clone()), named.kind));
        }
        if let Some((_, value)) =
            CONSTANTS.into_iter().chain(Expression::MARGINS.into_iter().zip(1..)).find(|it| is_it(it.0))
        {
            return Ok((Expression::Number(value), Kind::Number));
        }
        match Fact::WORDS.iter().find(|(word, _)| is_it(word)) {
            Some(&(_, fact)) => self.fact(name, fact),
            None if NOTHINGS.into_iter().any(is_it) => Ok((Expression::Words(String::new()), Kind::Words)),
            None => {
                let mend = match names::nearest(name, self.names().chain(Noun::WORDS.iter().map(|it| it.0))) {
                    Some(near) => format!("did you mean `{near}`? If"),
                    None => "add it to the counters, or if".into(),
                };
                refuse!("There is no counter or fact `{name}`; {mend} it is a name, put it in quotes.")
            }
        }
    }

    fn fact(self, name: &str, fact: Fact) -> Result<Typed, Refusal> {
        match fact {
            Fact::Roll if !self.has_rolled => {
                refuse!("Nothing has been rolled at this point; give the rule a `roll`, and speak of it in an effect.")
            }
            _ if !fact.is_known_at(self.when) && fact.is_known_at(When::BeforeBattle) => {
                refuse!("`{name}` is known only in a battle; make it when = \"before a battle\".")
            }
            _ if !fact.is_known_at(self.when) => {
                refuse!("`{name}` is known only after a battle; make it when = \"after a battle\".")
            }
            Fact::Distance if self.other.is_none() => {
                refuse!(
                    "`{name}` is how far off something else is; write it like `distance of base`, or `steps(place, 'Gura')`."
                )
            }
            // Of other troops or of a side, it is not their ground that is meant.
            Fact::Friendly if self.other.is_some_and(|other| other != Scope::Place) => self.fact(name, Fact::Allied),
            _ => Ok((self.whose(name, fact.scope(), Expression::Fact(fact))?, fact.kind())),
        }
    }

    /// A name in quotes can stand for a place, a side or a force.
    pub fn thing(self, (expression, kind): Typed) -> Result<(Expression, Scope), Refusal> {
        let Expression::Words(name) = &expression else {
            let (Kind::Thing(scope) | Kind::Group(scope)) = kind else {
                refuse!("A side, a place or a force is wanted here, such as `base`, `this side` or a name in quotes.")
            };
            return Ok((expression, scope));
        };
        let (theatre, is_it) = (self.theatre, |own: &str| names::fold(own) == names::fold(name));
        let side = theatre.side_ids().find(|&side| is_it(&theatre.side(side).name));
        Ok(match (side, theatre.find_place(name)) {
            (_, Ok(place)) if side.is_none() || is_it(theatre.place_name(place)) => {
                (Expression::Place(place), Scope::Place)
            }
            (Some(side), _) => (Expression::Side(side), Scope::Side),
            (_, place) => refuse!(
                "{} For a force, write `forces where force = '{name}'`.",
                place.err().map(|fault| fault.0).unwrap_or_default()
            ),
        })
    }

    pub fn check_group(self, group: &Group) -> Result<(), Refusal> {
        let noun = group.noun.word();
        let is_about_here = (group.within.is_some() && group.centre.is_none())
            || (group.noun == Noun::Neighbours && group.of.is_none());
        if group.noun == Noun::Sides && (group.within.is_some() || group.of.is_some()) {
            refuse!("A side is not at one place; pick sides out with `where`.");
        }
        if is_about_here && !self.reaches(Scope::Place) {
            refuse!(
                "There is no place here to look about from; name one, as in `neighbours of base` or `{noun} within 2 of base`."
            );
        }
        let needs_a_side = group.allegiance.is_some_and(|it| it != Allegiance::Neutral);
        if needs_a_side && self.own == Scope::Campaign && self.other.is_none() {
            refuse!(
                "This rule is run for no side, so it has no friends or enemies; make it for = \"side\", or write just `{noun}`."
            );
        }
        Ok(())
    }

    pub fn binary(self, operator: Operator, mut pair: [Typed; 2]) -> Result<Typed, Refusal> {
        if let [(Expression::Fact(Fact::Margin), _), (Expression::Words(words), _)] = &pair {
            let margin = Expression::MARGINS.iter().position(|own| *own == names::fold(words));
            let margin = margin.ok_or_else(|| Refusal(crate::node::unknown("margin", words, &Expression::MARGINS)))?;
            pair[1] = (Expression::Number(margin as i64 + 1), Kind::Number);
        }
        if pair.iter().any(|(_, kind)| matches!(kind, Kind::Group(_))) {
            refuse!("`{}` has a whole group on one side; write `count(...)` or `any(...)` round it.", operator.word());
        }
        match (operator, pair.each_ref().map(|(_, kind)| !matches!(kind, Kind::Number | Kind::YesNo))) {
            (Operator::Equal | Operator::Unequal | Operator::Has, [true, true]) => {}
            (Operator::Has, _) => refuse!("`has` goes between words, as in date has 'Winter'; for numbers use =."),
            (_, [false, false]) => {}
            _ => refuse!(
                "`{}` has words on one side; compare words only with words, by =, != or has, as in terrain = 'marsh'.",
                operator.word()
            ),
        }
        if let [other, (Expression::Words(words), _)] | [(Expression::Words(words), _), other] = &pair {
            self.check_words(other, operator, words)?;
        }
        Ok((Expression::Binary(operator, pair.map(|(expression, _)| expression).into()), Kind::Number))
    }

    /// A slip in a name would make a rule that silently never acts. Forces and units come and go, so theirs cannot be checked.
    fn check_words(self, (expression, kind): &Typed, operator: Operator, asked: &str) -> Result<(), Refusal> {
        let (theatre, wanted) = (self.theatre, names::fold(asked));
        let inner = if let Expression::Of(pair) = expression { &pair[0] } else { expression };
        let (what, known): (&str, Vec<&str>) = match (inner, kind, &theatre.map.grid) {
            (_, Kind::Thing(_), _) if asked.is_empty() => return Ok(()),
            (_, Kind::Thing(Scope::Side), _) => ("side", theatre.sides.iter().map(|side| &*side.name).collect()),
            (_, Kind::Thing(Scope::Place), _) => ("place", theatre.map.places.iter().map(|it| &*it.name).collect()),
            (Expression::Fact(Fact::Date), ..) => ("date", theatre.dates.iter().map(|it| it.label.as_str()).collect()),
            (Expression::Fact(Fact::Type), ..) => {
                ("type", theatre.unit_types.iter().map(|it| it.name.as_str()).collect())
            }
            (Expression::Fact(Fact::Tags), ..) => {
                ("tag", theatre.unit_types.iter().flat_map(|it| &it.tags).map(String::as_str).collect())
            }
            (Expression::Fact(Fact::Terrain), _, Some(grid)) => {
                let own = grid.terrains.iter().map(|own| own.name.as_str());
                ("terrain", Terrain::ALL.map(Terrain::word).into_iter().chain(own).collect())
            }
            (Expression::Fact(Fact::Province), _, Some(grid)) if !grid.provinces.is_empty() => {
                ("province", grid.provinces.iter().map(|it| &*it.name).collect())
            }
            (Expression::Fact(Fact::Province), ..) => {
                refuse!("This map has no provinces; put a tag on those places instead.")
            }
            (Expression::Fact(Fact::Terrain), ..) => {
                refuse!("A map of points has no terrain; put a tag on those places instead.")
            }
            (Expression::Name(name), ..) => match self.named.iter().rfind(|it| it.name == *name) {
                Some(named) if !named.options.is_empty() => ("option", named.options.iter().map(|it| &**it).collect()),
                _ => return Ok(()),
            },
            _ => return Ok(()),
        };
        let fits = |name: String| name == wanted || (operator == Operator::Has && name.contains(&wanted));
        if known.iter().copied().map(names::fold).any(fits) {
            return Ok(());
        }
        Err(Refusal(crate::node::unknown(what, asked, &known)))
    }
}
