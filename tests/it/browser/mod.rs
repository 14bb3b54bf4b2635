//! Campaigns played in real Chromium. Set `GALLOPER_SHOTS` to a folder to keep screenshots.

mod a_cut_line;
mod a_dispute;
mod a_house_rule;
mod a_landing;
mod a_league;
mod a_melee;
mod a_new_league;
mod a_newcomer;
mod a_year;
mod by_touch;
mod commander;
mod driver;
mod every_screen;
mod from_a_picture;
mod in_the_editor;
mod on_the_road;
mod on_the_same_ground;
mod one_screen;
mod real_distances;
mod recipes;
mod stale_forms;
mod the_post;
mod two_blind_days;
mod window;

/// Runs the turn from the desk, with the umpire's own dice, and waits for these words.
fn run_turn(umpire: &window::Window, dice: &str, then: &str) {
    umpire.press("Desk");
    if !dice.is_empty() {
        umpire.press("Your own dice");
        umpire.fill("Your own dice, if you have rolled any", dice);
    }
    umpire.press("Run the turn");
    umpire.sees(then);
}
