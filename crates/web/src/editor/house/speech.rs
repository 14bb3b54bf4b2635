//! What can be spoken of at one point in a house rule, so that the lists offer only that.

use galloper_mechanics::house::{Argument, Expression, Fact, Function, Kind, Scope, When};
use galloper_scenario::draft::Outline;
use galloper_view::{Terrain, Theatre, names::fold};

/// The one of a vocabulary that the file has at some key.
pub fn worded<T: Copy>(words: &[(&str, T)], written: &serde_json::Value) -> Option<T> {
    let written = fold(written.as_str()?);
    words.iter().find(|(word, _)| fold(word) == written).map(|it| it.1)
}

/// A counter, or something that a player names or the rule remembers.
#[derive(Clone)]
pub struct Own {
    pub name: String,
    pub kind: Kind,
    /// For a counter, what it is on.
    pub on: Option<Scope>,
    pub options: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Speech<'a> {
    /// There is none while the map or the armies have faults.
    pub theatre: Option<&'a Theatre>,
    pub own: &'a [Own],
    pub when: When,
    /// What the rule is run for.
    pub subject: Scope,
    /// What is being looked at, if it is something else.
    pub other: Option<Scope>,
    pub has_rolled: bool,
    pub has_a_table: bool,
}

impl<'a> Speech<'a> {
    pub fn at(self, scope: Scope) -> Self {
        Self { other: Some(scope), ..self }
    }

    pub fn scope(self) -> Scope {
        self.other.unwrap_or(self.subject)
    }

    pub fn rule_reaches(self, scope: Scope) -> bool {
        self.subject.reaches(scope) || (scope == Scope::Place && self.when.is_in_battle())
    }

    pub fn reaches(self, scope: Scope) -> bool {
        self.other.map_or(self.rule_reaches(scope), |other| other.reaches(scope))
    }

    pub fn has_money(self) -> bool {
        self.theatre.is_none_or(|it| it.currency.is_some())
    }

    pub fn read(self, written: &str) -> Option<Outline> {
        Outline::read(written, &self.own.iter().map(|it| &*it.name).collect::<Vec<_>>())
    }

    pub fn find(self, name: &str) -> Option<&'a Own> {
        self.own.iter().rfind(|it| fold(&it.name) == fold(name))
    }

    pub fn counters(self) -> impl Iterator<Item = &'a Own> {
        self.own.iter().filter(move |it| it.on.is_some_and(|on| self.reaches(on)))
    }

    pub fn facts(self) -> impl Iterator<Item = Fact> {
        let applies = move |&fact: &Fact| match fact {
            Fact::Roll => self.has_rolled,
            Fact::Distance => self.other.is_some() && self.rule_reaches(Scope::Place),
            Fact::Money => self.has_money(),
            _ if fact.is_of_the_table() || fact == Fact::AtStake => self.has_a_table,
            Fact::Night => self.theatre.is_none_or(|it| it.dates.iter().any(|date| date.night)),
            Fact::Terrain | Fact::Province => !self.words_for(&Outline::name(fact.word())).is_empty(),
            // Of its own subject these would always be so, or never.
            Fact::Own | Fact::Allied | Fact::Enemy => self.other.is_some(),
            Fact::Friendly => self.other.is_none_or(|other| other == Scope::Place),
            _ => true,
        };
        let known = Fact::WORDS.iter().map(|it| it.1).filter(move |fact| fact.is_known_at(self.when));
        known.filter(move |fact| self.reaches(fact.scope()) && self.find(fact.word()).is_none()).filter(applies)
    }

    pub fn fact(self, name: &str) -> Option<Fact> {
        worded(Fact::WORDS, &name.into()).filter(|_| self.find(name).is_none())
    }

    pub fn kind_of(self, outline: &Outline) -> Kind {
        match outline {
            Outline::Name(name) | Outline::Of(name, _) => {
                let this = fold(name).strip_prefix("this ").and_then(|scope| worded(Scope::WORDS, &scope.into()));
                let known = self.find(name).map(|it| it.kind).or(self.fact(name).map(Fact::kind));
                known.or(this.map(Kind::Thing)).unwrap_or(Kind::Number)
            }
            Outline::Words(_) => Kind::Words,
            Outline::Group(group) => Kind::Group(group.noun.scope()),
            Outline::Call(function, all) => self.kind_from(*function, self.measured(*function, all)),
            _ => Kind::Number,
        }
    }

    /// What a function comes to, when its group is of these.
    pub fn kind_from(self, function: Function, among: Scope) -> Kind {
        match function {
            Function::Best | Function::Worst | Function::Nearest => Kind::Thing(among),
            _ if function.wordings()[0] != function.wordings()[1] => Kind::YesNo,
            _ => Kind::Number,
        }
    }

    /// What a function's measure is worked out for.
    pub fn measured(self, function: Function, arguments: &[Outline]) -> Scope {
        let group = function.takes().iter().zip(arguments).find(|(it, _)| **it == Argument::Group);
        group.map_or(Scope::Side, |(_, group)| self.scope_of(group))
    }

    /// What kind of thing, or of things, it stands for. A name in quotes is a side's or else a place's.
    pub fn scope_of(self, outline: &Outline) -> Scope {
        let is_a_side =
            |name| self.theatre.is_some_and(|it| it.sides.iter().any(|side| fold(&side.name) == fold(name)));
        match (self.kind_of(outline), outline) {
            (Kind::Thing(scope) | Kind::Group(scope), _) => scope,
            (_, Outline::Words(name) | Outline::Name(name)) if is_a_side(name) => Scope::Side,
            _ => Scope::Place,
        }
    }

    /// The names of the sides or the places.
    pub fn names_of(self, scope: Scope) -> Vec<String> {
        let mut names: Vec<String> = match (scope, self.theatre) {
            (Scope::Side, Some(theatre)) => theatre.sides.iter().map(|side| side.name.to_string()).collect(),
            (Scope::Place, Some(theatre)) => theatre.map.named().map(|it| theatre.place_name(it).into()).collect(),
            _ => Vec::new(),
        };
        names.sort();
        names
    }

    /// All that something which is compared with words can be. There are none if it can be anything.
    pub fn words_for(self, outline: &Outline) -> Vec<String> {
        let (Outline::Name(name) | Outline::Of(name, _)) = outline else { return Vec::new() };
        let (Some(theatre), fact) = (self.theatre, self.fact(name)) else { return Vec::new() };
        let (types, grid) = (theatre.unit_types.iter(), theatre.map.grid.iter());
        let all: Vec<&str> = match (fact, self.kind_of(outline)) {
            (_, Kind::Thing(scope)) => return self.names_of(scope),
            (None, _) => return self.find(name).map(|it| it.options.clone()).unwrap_or_default(),
            (Some(Fact::Margin), _) => Expression::MARGINS.into(),
            (Some(Fact::Type), _) => types.map(|it| &*it.name).collect(),
            (Some(Fact::Tags), _) => types.flat_map(|it| &it.tags).map(String::as_str).collect(),
            (Some(Fact::Province), _) => grid.flat_map(|it| &it.provinces).map(|it| &*it.name).collect(),
            (Some(Fact::Terrain), _) => {
                let own = grid.clone().flat_map(|it| &it.terrains).map(|it| &*it.name);
                grid.flat_map(|_| Terrain::ALL.map(Terrain::word)).chain(own).collect()
            }
            // Such as "Winter", "June" and "Week 3".
            (Some(Fact::Date), _) => {
                let parts = theatre.dates.iter().flat_map(|date| date.label.split(", "));
                let words =
                    parts.clone().flat_map(|part| part.split(' ')).filter(|it| it.starts_with(char::is_alphabetic));
                words.chain(parts).collect()
            }
            _ => Vec::new(),
        };
        let mut seen = std::collections::BTreeSet::new();
        all.into_iter().filter(|&word| seen.insert(word)).map(Into::into).collect()
    }
}
