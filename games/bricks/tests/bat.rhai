import "lib/game" as game;

game::begin();

fn test_a_tap_of_the_stick_is_one_pixel_and_holding_it_reaches_four_a_frame() {
    press("left");
    run(2);
    assert_eq(peek("batX"), 79);
    hold("right");
    run(10);
    let before = peek("batX");
    run(3);
    assert_eq(peek("batX"), before + 12);
}

fn test_the_bat_stops_against_each_side_and_carries_the_ball() {
    for side in [["left", 8], ["right", 136]] {
        hold(side[0]);
        run(45);
        assert_eq(game::bat(), game::span(side[1], side[1] + 15));
        assert_eq(game::pixels_of(addr("WHITE"), addr("BAT_TOP") - 1), [side[1] + 7, side[1] + 8]);
    }
}

fn test_the_left_difficulty_switch_narrows_the_bat() {
    hold("switch.left-a");
    run(2);
    assert_eq(game::bat(), game::span(74, 85));
}

fn turn_to(position) {
    hold(`paddle=${position}`);
    run(3);
    peek("batX")
}

fn test_the_paddle_reaches_every_part_of_the_field_in_small_steps() {
    let last = turn_to(78);
    assert_eq(last, 16);
    for position in 79..=180 {
        if position % 40 == 0 {
            poke("ticks", 0); // or the ball would serve itself
        }
        let x = turn_to(position);
        assert(x >= last && x <= last + 2, `paddle=${position}`);
        last = x;
    }
    assert_eq(last, 144);
}

fn test_the_paddle_is_followed_when_it_is_spun_from_end_to_end() {
    assert_near(turn_to(128), 80, 2);
    assert_eq([turn_to(255), turn_to(0), turn_to(255)], [144, 16, 144]);
}

fn test_the_paddles_button_serves_and_does_not_move_the_bat() {
    let x = turn_to(100);
    hold("paddle=100 fire");
    run(5);
    assert(game::in_phase("PLAY"));
    assert_eq(peek("batX"), x);
}

fn test_the_stick_takes_over_from_the_paddle() {
    let x = turn_to(128);
    hold("left");
    run(10);
    assert_eq(peek("usesPaddle"), 0);
    assert(peek("batX") < x - 10);
}
