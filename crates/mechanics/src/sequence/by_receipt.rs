use crate::prelude::*;

/// Armies act one at a time, in the order in which their orders came in.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ByReceipt {
    /// By the order in which orders came in, or by dice.
    #[schemars(title = "Who acts first")]
    initiative: Initiative,
    /// Where dice decide it, the highest goes first.
    #[schemars(title = "Dice for initiative")]
    die: Dice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Initiative {
    Receipt,
    Dice,
}

const FOLLOW: Verb = Verb {
    key: "move-after",
    label: "Move after an ally",
    phrases: &["@ moves|marches|waits after|for #"],
    slots: &[Slot::new("After", SlotKind::Force)],
    effect: Effect::Replaces("move-after"),
    when: "in a campaigning turn, for an army on the map",
    help: "Lets an ally clear a city before you enter it.",
};

const BY_DICE: Term = term!(dice = "dice");
const WAYS: &[Term] = &[term!(receipt = "receipt"), BY_DICE];

const INITIATIVE: Verb = Verb {
    key: "initiative",
    label: "Set the initiative",
    phrases: &["armies act by #"],
    slots: &[Slot::new("Armies act by", SlotKind::Choice(WAYS))],
    effect: Effect::Immediate,
    when: "at any time",
    help: "By the order in which their orders came in, or by dice.",
};

impl ByReceipt {
    fn initiative(&self, play: &mut Play, by: Initiative) -> Vec<ForceId> {
        let mut forces = play.forces_where(|force| !force.tasks.march.is_empty());
        forces.sort_by_key(|&force| play.desk(play.force(force).seat).received);
        if by == Initiative::Dice && forces.len() > 1 {
            let (mut rolled, mut details) = (Vec::new(), Vec::new());
            for force in play.forces_where(|force| !force.tasks.march.is_empty()) {
                let test = play.roll(&["sequence.initiative", &play.name(force)], self.die);
                rolled.push((force, test.total()));
                details.push(say!(own_words = "{}", play.name(force)).on(test));
            }
            // The sort is stable, so the order of receipt breaks a tie.
            forces.sort_by_key(|force| rolled.iter().find(|(id, _)| id == force).map(|(_, total)| -total));
            let line = say!(Routine: armies_dice = "The armies dice for the initiative");
            play.hold(Event::new("sequence.initiative", line, play.witnesses(&forces)).with_details(details));
        }
        forces
    }
}

/// Puts each force that asked to follow an ally straight after that ally, if it would otherwise be before him.
fn with_followers_deferred(play: &Play, order: &[ForceId]) -> Vec<ForceId> {
    let leader = |force: ForceId| {
        let picture = &play.desk(play.force(force).seat).picture;
        play.order(force, &FOLLOW).map(|order| picture.force(order.force())).filter(|ally| order.contains(ally))
    };
    let in_a_circle =
        |force| std::iter::successors(leader(force), |&ally| leader(ally)).take(order.len()).any(|ally| ally == force);
    let (mut sequence, mut deferred) = (Vec::new(), Vec::new());
    for &force in order {
        deferred.push(force);
        let is_free =
            |force, gone: &[ForceId]| leader(force).is_none_or(|ally| gone.contains(&ally) || in_a_circle(force));
        while let Some(next) = deferred.iter().position(|&force| is_free(force, &sequence)) {
            sequence.push(deferred.remove(next));
        }
    }
    sequence
}

/// The umpire's choice, if he has changed it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Chosen(Option<Initiative>);

#[typetag::serde(name = "sequence.by-receipt")]
impl Part for Chosen {}

pub static LISTING: Listing = Listing::of::<ByReceipt>("sequence.by-receipt")
    .provides(&[provision::ORDERS])
    .verbs(&[&FOLLOW])
    .umpire_verbs(&[&INITIATIVE])
    .cues(&[Cue::Turn, Cue::Moves]);

impl Mechanic for ByReceipt {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Follow, &FOLLOW);
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        for (handle, ..) in view.fielded().filter(|_| view.stage() == Some(Stage::Orders)) {
            let others = view.forces().filter(|&(other, force)| other != handle && force.at.is_some());
            offers.make(&FOLLOW, Some(handle), || [Choices::one_of(others.map(|(other, _)| Value::Force(other)))]);
        }
    }

    fn offer_umpire(&self, _: &World, _: &Theatre, offers: &mut Offers) {
        offers.add(&INITIATIVE, None, [Choices::words(WAYS)]);
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let by_dice = order.says(BY_DICE);
        play.part::<Chosen>().0 = Some(if by_dice { Initiative::Dice } else { Initiative::Receipt });
        let line = say!(
            now_armies = "From now on armies act {}",
            if by_dice {
                term!(as_the_dice_decide = "as the dice decide")
            } else {
                term!(in_the_order_of_receipt = "in the order of receipt")
            }
        );
        play.tell(Event::new("sequence.initiative", line, Audience::Public).of_kind(Kind::Notice));
        Ok(())
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Turn => super::lay_out_turn(play, say!(army_no = "An army with no orders defends.")),
            Moment::Moves => {
                let order = self.initiative(play, play.parts.read::<Chosen>().0.unwrap_or(self.initiative));
                for force in with_followers_deferred(play, &order) {
                    super::march_together(play, &[force]);
                }
                // Those who were to stand still may yet be made to move, or have been told to attack where they are.
                super::march_together(
                    play,
                    &play.forces_where(|force| force.at.is_some() && force.tasks.march.is_empty()),
                );
            }
            _ => {}
        }
    }
}
