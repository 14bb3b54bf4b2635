//! The steps of which a turn is made. They are saved with the state, so a campaign can stop in the middle of a move.

use galloper_view::{BattleId, PlaceId, Prompt, SeatId, SideId, Stage, Text, Tick};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use strum::{EnumCount, EnumDiscriminants};

use crate::Seats;
use crate::world::ForceId;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Step {
    /// Offers a moment to each mechanic in turn, beginning with the one named `from`. Whatever one mechanic schedules
    /// is finished before the next has its turn.
    Moment {
        moment: Moment,
        from: Option<Text>,
    },
    /// Brings every seat up to date, and releases the reports that were held back.
    Publish,
    /// Vets every seat's waiting orders again.
    ReviewOrders,
    Ask(Box<Prompt>, Seats),
    AwaitOrders(Stage),
    /// Stops for the battles that have been joined, or sets them aside if the war goes on.
    AwaitBattles,
    /// Has a battle briefed, unless one side has got away.
    Brief(PlaceId),
    /// Disperses the forces that a battle has left with nobody.
    CallTheRoll(PlaceId),
    CloseBattle(PlaceId),
    /// Puts a game that sides have arranged by, until it has been played.
    Shelve(PlaceId),
    /// Settles such a game by the quick battle.
    DiceFor(BattleId),
    /// Lets go of those whom a battle has held.
    Release(Vec<ForceId>),
    EndTurn,
}

impl From<Moment> for Step {
    fn from(moment: Moment) -> Self {
        Self::Moment { moment, from: None }
    }
}

/// The only way in which one mechanic sets another going.
#[derive(Clone, Debug, Serialize, Deserialize, EnumDiscriminants)]
#[strum_discriminants(name(Cue), derive(EnumCount), doc = "A kind of moment.")]
pub enum Moment {
    TurnStart,
    /// The sequence lays out the turn.
    Turn,
    /// The seats have just been prompted.
    Asked(Stage),
    /// Their orders are in.
    Answered(Stage),
    /// Whatever takes no time is done before the turn's actions.
    Prepare,
    /// The sequence decides who marches when.
    Moves,
    /// It is this force's own move, and whatever is at hand may force another on it.
    SetOut(ForceId),
    /// These forces make their next step at the same time.
    March(SmallVec<[ForceId; 4]>),
    /// A force is about to make a step. It does not, if its march is cleared.
    Approach(Stride),
    /// These steps are about to be made, and may meet the enemy.
    Enter(SmallVec<[Stride; 1]>),
    /// A force has made a step, of its own will or not.
    Entered(Stride),
    /// A force on the march has come up against an enemy between two places, and has stopped.
    Confront {
        force: ForceId,
        enemy: ForceId,
    },
    Shooting,
    /// Every march that is made at the same time has been made.
    Contact,
    /// Two parties face each other, and it is still to be settled who fights.
    Facing(PlaceId),
    /// A battle is about to be briefed.
    BeforeBattle(PlaceId),
    /// Those in the waiting battles are told how things stand.
    Briefing,
    /// A battle is to be settled without the table.
    QuickBattle(PlaceId),
    /// A battle's losses have been taken.
    Fought(PlaceId),
    /// A battle's ground is to be won or lost.
    Decided(PlaceId),
    /// A battle that was set aside has been decided, and what it has missed of the turns since can be made up.
    CaughtUp,
    /// The winner of a meeting on the road finishes his step.
    Pursue(Stride),
    /// A beaten force must get away, and not by way of `barred`.
    Retreat {
        force: ForceId,
        barred: Option<PlaceId>,
    },
    /// These troops of a side have laid down their arms, and are off the roster.
    Surrendered {
        side: SideId,
        at: PlaceId,
        units: Vec<galloper_view::Unit>,
    },
    /// Food has been brought to a force, for the rule of supply to put in its train.
    Victualled {
        force: ForceId,
        food: galloper_view::Food,
    },
    Captured {
        place: PlaceId,
        from: Option<SideId>,
    },
    /// A newcomer has taken his base.
    Joined(SideId),
    /// A side is leaving the campaign, and its battles have been called off.
    Left(SideId),
    /// All the moves and battles are done.
    StepEnd,
    DayEnd,
    /// The campaigning season closes.
    YearEnd,
    TurnEnd,
    /// The seats are about to be brought up to date.
    Look,
    /// They have been, and whatever is worked out from what they now know can be.
    Looked,
    /// A real day ends.
    Evening,
    /// A real day begins.
    Morning(u32),
    /// The real day on which orders are due has been changed.
    Rescheduled,
    /// A letter has left its writer's hands.
    Posted {
        from: SeatId,
        to: SeatId,
        text: String,
    },
    /// Letters that are due are handed over.
    Delivery,
}

impl Moment {
    /// The part of the turn that it begins, if it begins one.
    pub fn tick(&self) -> Option<Tick> {
        match self {
            Self::Moves => Some(Tick::Moves),
            Self::StepEnd => Some(Tick::Actions),
            Self::TurnEnd => Some(Tick::End),
            _ => None,
        }
    }
}

/// One step of a march.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stride {
    pub force: ForceId,
    pub from: PlaceId,
    pub to: PlaceId,
    /// The force means to stop there.
    pub last: bool,
}
