//! The dice are fair, are keyed, and can be checked.

use galloper_engine::{Dice, Roller, Seed};
use galloper_view::{Roll, Turn};

fn roll(roller: &mut Roller, subject: &str) -> Roll {
    roller.roll(Turn(3), &["siege", subject], Dice::one(6).times(20), std::iter::empty()).roll
}

#[test]
fn another_roll_in_between_changes_nothing() {
    let (mut alone, mut after) = (Roller::new(Seed::predictable(1)), Roller::new(Seed::predictable(1)));
    roll(&mut after, "Pyrohy");
    assert_eq!(roll(&mut alone, "Gura"), roll(&mut after, "Gura"));
}

#[test]
fn a_second_roll_for_one_subject_is_a_new_roll() {
    let mut roller = Roller::new(Seed::predictable(1));
    assert_ne!(roll(&mut roller, "Gura").faces, roll(&mut roller, "Gura").faces);
}

#[test]
fn each_roll_from_a_handful_is_new_and_can_be_checked() {
    let mut roller = Roller::new(Seed::predictable(1));
    let mut stream = roller.stream(Turn(3), &["hunger", "Red Army"]);
    let rolls = [(); 5].map(|()| stream.roll(Dice::one(6).times(20), std::iter::empty()).roll);
    for (nth, roll) in rolls.iter().enumerate() {
        assert!(roller.seed.confirms(roll));
        assert!(rolls[..nth].iter().all(|earlier| earlier.faces != roll.faces));
    }
    assert!(!roller.seed.confirms(&Roll { faces: rolls[0].faces.clone(), ..rolls[1].clone() }));
}

#[test]
fn a_typed_die_leaves_the_rest_of_the_handful_as_it_was() {
    let second = |typed: &[u8]| {
        let mut stream = Roller::new(Seed::predictable(1)).stream(Turn(3), &["hunger", "Red Army"]);
        stream.roll(Dice::one(6).times(3), typed.iter().copied());
        stream.roll(Dice::one(6).times(20), std::iter::empty()).roll
    };
    assert_eq!(second(&[6, 6]), second(&[]));
}

#[test]
fn a_changed_face_is_found_out() {
    let mut roller = Roller::new(Seed::predictable(1));
    let mut roll = roll(&mut roller, "Gura");
    assert!(roller.seed.confirms(&roll));
    roll.faces[7] = roll.faces[7] % 6 + 1;
    assert!(!roller.seed.confirms(&roll));
}

#[test]
fn faces_come_up_evenly() {
    let mut counts = [0_i64; 6];
    for turn in 0..60_000 {
        let test = Roller::new(Seed::predictable(2)).roll(Turn(turn), &["any"], Dice::one(6), std::iter::empty());
        counts[test.natural() as usize - 1] += 1;
    }
    let chi_squared: i64 = counts.iter().map(|count| (count - 10_000).pow(2)).sum::<i64>() / 10_000;
    assert!(chi_squared < 21, "{counts:?} would come up once in a thousand tries with fair dice");
}

#[test]
fn reads_dice_as_rulebooks_write_them() {
    assert_eq!(Dice::try_from("D6 - 2".to_owned()), Ok(Dice { count: 1, sides: 6, plus: -2 }));
    assert!(Dice::try_from("2d0".to_owned()).is_err());
}
