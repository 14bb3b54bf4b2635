//! What Galloper itself keeps track of, for a rule to speak of.

use super::moment::{Scope, When};
use super::worded::worded;

/// What an expression comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    YesNo,
    Words,
    Thing(Scope),
    Group(Scope),
}

worded! {
    /// One that is a yes or a no is read out as what is said of its subject, and any other as a noun.
    Fact {
        Turn = "turn" => "turn",
        Date = "date" => "date",
        Year = "year" => "year",
        Night = "night" => "is night|is not night",
        Resting = "resting" => "is a turn of rest|is not a turn of rest",
        Roll = "roll" => "roll",
        Side = "side" => "side",
        Money = "money" => "money",
        PlacesHeld = "places held" => "number of places held",
        TablePoints = "table points" => "points in the table",
        TableRank = "table rank" => "rank in the table",
        GamesPlayed = "games played" => "number of games played",
        GamesWon = "games won" => "number of games won",
        Base = "base" => "base",
        Own = "own" => "is its own|is not its own",
        Allied = "allied" => "is friendly|is not friendly",
        Enemy = "enemy" => "is the enemy's|is not the enemy's",
        Neutral = "neutral" => "is neutral|is not neutral",
        Place = "place" => "place",
        Holder = "holder" => "holder",
        Terrain = "terrain" => "terrain",
        Province = "province" => "province",
        Town = "town" => "is a town|is not a town",
        Worth = "worth" => "worth",
        Works = "works" => "level of works",
        Friendly = "friendly" => "is in friendly hands|is not in friendly hands",
        Occupied = "occupied" => "has troops in it|has no troops in it",
        Distance = "distance" => "distance",
        Force = "force" => "force",
        Leader = "leader" => "leader",
        Strength = "strength" => "strength",
        FullStrength = "full strength" => "full strength",
        Destroyed = "destroyed" => "is destroyed|is not destroyed",
        Rating = "rating" => "rating",
        Marks = "marks" => "marks",
        Moved = "moved" => "has moved|has not moved",
        Origin = "origin" => "starting point",
        Destination = "destination" => "destination",
        Fought = "fought" => "has fought this turn|has not fought this turn",
        Hungry = "hungry" => "is hungry|is not hungry",
        Besieged = "besieged" => "is besieged|is not besieged",
        Besieging = "besieging" => "is besieging|is not besieging",
        Attacking = "attacking" => "is attacking|is not attacking",
        AtStake = "staked" => "is playing for a place|is playing a friendly",
        Opponent = "opponent" => "opponent",
        TookPart = "took part" => "is in the battle|is not in the battle",
        Won = "won" => "has won|has not won",
        Lost = "lost" => "has lost|has not lost",
        Drawn = "drawn" => "has drawn|has not drawn",
        Margin = "margin" => "margin",
        Score = "score" => "score",
        Losses = "losses" => "losses",
        Kills = "kills" => "kills",
        Commander = "commander" => "commander",
        Fell = "fell" => "has fallen in the battle|has not fallen in the battle",
        Unit = "unit" => "unit",
        Type = "type" => "type",
        Tags = "tags" => "tags",
        Experience = "experience" => "experience",
        Rank = "rank" => "rank",
        Honours = "honours" => "honours",
        Scars = "scars" => "scars",
    }
}

impl Fact {
    /// What it is a fact about.
    pub fn scope(self) -> Scope {
        use Fact::*;
        match self {
            Turn | Date | Year | Night | Resting | Roll | Margin => Scope::Campaign,
            Side | Money | PlacesHeld | Base | Own | Allied | Enemy | Neutral => Scope::Side,
            TablePoints | TableRank | GamesPlayed | GamesWon | AtStake => Scope::Side,
            Attacking | Opponent | TookPart | Won | Lost | Drawn | Score | Losses | Kills => Scope::Side,
            Place | Holder | Terrain | Province | Town | Worth | Works | Friendly | Occupied | Distance => Scope::Place,
            Force | Leader | Strength | FullStrength | Destroyed | Rating | Marks => Scope::Force,
            Moved | Origin | Destination | Fought | Hungry | Besieged | Besieging => Scope::Force,
            Commander | Fell => Scope::Commander,
            Unit | Type | Tags | Experience | Rank | Honours | Scars => Scope::Unit,
        }
    }

    pub fn kind(self) -> Kind {
        use Fact::*;
        match self {
            Date | Terrain | Province | Marks | Type | Tags | Honours | Scars => Kind::Words,
            Side | Holder => Kind::Thing(Scope::Side),
            Place | Base | Origin | Destination => Kind::Thing(Scope::Place),
            Force | Opponent => Kind::Thing(Scope::Force),
            Commander | Leader => Kind::Thing(Scope::Commander),
            Unit => Kind::Thing(Scope::Unit),
            _ if self.wordings()[0] != self.wordings()[1] => Kind::YesNo,
            _ => Kind::Number,
        }
    }

    pub fn is_known_at(self, when: When) -> bool {
        use Fact::*;
        match self {
            Attacking | AtStake | Opponent | TookPart => when.is_in_battle(),
            Won | Lost | Drawn | Margin | Score | Losses | Kills | Fell => when == When::AfterBattle,
            _ => true,
        }
    }

    pub fn is_of_the_table(self) -> bool {
        matches!(self, Self::TablePoints | Self::TableRank | Self::GamesPlayed | Self::GamesWon)
    }

    pub fn is_of_a_battle(self) -> bool {
        !self.is_known_at(When::TurnStart)
    }

    /// Whether no counter may have its name. One that has any other fact's is meant in place of that.
    pub fn is_reserved(self) -> bool {
        use Fact::*;
        let of_the_map = [Place, Terrain, Town, Worth, Works, Friendly, Occupied];
        let of_troops = [Force, Strength, Rating, Moved, Fought, Hungry, Besieged, Besieging, Commander, Unit, Type];
        let others = [Turn, Date, Year, Night, Resting, Roll, Side, Money, PlacesHeld, Attacking, Won, Lost];
        [&of_the_map[..], &of_troops, &others].iter().any(|facts| facts.contains(&self))
    }
}
