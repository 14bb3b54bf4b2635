//! When a rule is run, and for what.

use super::worded::worded;

worded! {
    /// What a counter is on, or what a rule is run for.
    Scope {
        Campaign = "campaign" => "the campaign",
        Side = "side" => "each side",
        Place = "place" => "each place",
        Force = "force" => "each force",
        Commander = "commander" => "each commander",
        Unit = "unit" => "each unit",
    }
}

worded! {
    When {
        TurnStart = "turn start" => "at the start of each turn",
        Ordered = "ordered" => "when it is ordered",
        BeforeMarches = "before the marches" => "before the marches",
        Approaching = "about to enter a place" => "just before entering a place",
        Entering = "entering a place" => "on entering a place",
        BeforeBattle = "before a battle" => "before a battle",
        AfterBattle = "after a battle" => "after a battle",
        Taken = "a place is taken" => "when a place is taken",
        Joining = "a side joins" => "when a side joins",
        Leaving = "a side leaves" => "when a side leaves",
        AfterMarches = "after the marches" => "after the marches and battles",
        DayEnd = "day end" => "at the end of each day",
        YearEnd = "year end" => "when the season closes",
        TurnEnd = "turn end" => "at the end of each turn",
        Called = "called" => "when another rule calls for it",
    }
}

impl Scope {
    pub const ALL: &[Self] = &[Self::Campaign, Self::Side, Self::Place, Self::Force, Self::Commander, Self::Unit];

    /// Whether a rule that is run for one of these can speak of its `other`, as a force can of its side.
    pub fn reaches(self, other: Self) -> bool {
        match other {
            Self::Campaign => true,
            Self::Side => self != Self::Campaign,
            Self::Place => !matches!(self, Self::Campaign | Self::Side),
            Self::Force => matches!(self, Self::Force | Self::Commander | Self::Unit),
            Self::Commander | Self::Unit => self == other,
        }
    }
}

impl When {
    /// What a rule at this moment can be run for, with the usual first.
    pub fn scopes(self) -> &'static [Scope] {
        match self {
            Self::Ordered => &[Scope::Force, Scope::Side, Scope::Place],
            Self::Approaching | Self::Entering => &[Scope::Force, Scope::Commander, Scope::Unit],
            Self::BeforeBattle | Self::AfterBattle => &[Scope::Force, Scope::Side, Scope::Commander, Scope::Unit],
            Self::Taken => &[Scope::Place],
            Self::Joining | Self::Leaving => &[Scope::Side],
            _ => Scope::ALL,
        }
    }

    pub fn is_in_battle(self) -> bool {
        matches!(self, Self::BeforeBattle | Self::AfterBattle)
    }

    /// Whether it is a part of every turn, so that a rule then can be run for any group.
    pub fn is_of_the_turn(self) -> bool {
        self.scopes() == Scope::ALL && self != Self::Called
    }
}
