import "lib/game" as game;

game::begin_with_saucer(300, 200);

fn take_a_shot() {
    poke("gunwait", 0);
    run_until("shotlife > 0", 40)
}

fn test_a_ring_closes_on_the_gun_before_it_fires() {
    poke("gunwait", 0);
    run(5);
    let ring = |dots| game::dots_near(dots, 300, game::at("gunny"), 80).filter(|dot| dot.intensity == 1);
    assert_eq(ring.call(points()).len(), 4);
    assert_near(ring.call(points())[0].x, 40, 1);
    run(10);
    assert_near(ring.call(points())[0].x, 20, 1);
    assert_eq(run_until("shotlife > 0"), 10);
}

fn test_a_shot_flies_at_a_resting_rocket_from_anywhere() {
    let guns = #{};
    for x in range(-470, 500, 130) {
        for y in range(70, 450, 90) {
            game::park(x, y);
            poke("shotlife", 0);
            poke("grace", 0);
            take_a_shot();
            let to_x = game::apart(game::at("midx"), x);
            let to_y = game::apart(game::at("midy"), game::at("gunny"));
            let speed = hypot(game::at("shotdx"), game::at("shotdy"));
            let miss = (to_x * game::at("shotdy") - to_y * game::at("shotdx")) / speed;
            assert_near(miss, 0, 6, `from ${x}, ${y}`);
            assert(to_x * game::at("shotdx") + to_y * game::at("shotdy") > 0.0);
            assert_near(speed, 3.8, 0.3);
            guns[`${peek("twin")}`] = true;
        }
    }
    assert_eq(guns.len(), 2, "both saucers fire");
}

fn test_it_leads_a_moving_rocket() {
    game::park(0, 256);
    game::place("shipx", -48);
    game::place("shipdx", 2);
    take_a_shot();
    assert(signed(peek("shotdx")) > 30);
}

fn test_being_shot_wrecks_the_rocket_and_scores_for_the_saucers() {
    game::park(150, 256);
    take_a_shot();
    run_until("wreck > 0", 110);
    assert_eq([peek("score"), peek("rivals"), peek("shotlife")], [0, 1, 0]);
}

fn test_it_spares_a_wreck_and_a_rocket_just_back() {
    call_routine("crash");
    poke("gunwait", 0);
    let spared = run_until("windup > 0");
    assert_near(spared, peek("spinning") + peek("hiding") + peek("mercy"), 1);
}
