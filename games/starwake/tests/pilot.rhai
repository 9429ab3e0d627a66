import "lib/game" as game;
import "lib/pilot" as pilot;

// The same pilot, left to go on, made easy.replay.
fn test_the_pilot_clears_the_first_stage_with_only_the_controls() {
    game::await_scene("RunTitle");
    game::tap("fire");
    game::await_scene("Play");
    pilot::fly(5000, || peek("phase") == addr("DEPARTURE"));
    assert_eq([phase, stage], [addr("DEPARTURE"), 0]);
    assert(lives >= 4 && power > 0);
}
