// What the tests share. Places are in pixels, and in lines below the roof.

// Where line 0 of the field is in the picture.
const FIELD_TOP = 38;

fn colour_at(x, line) {
    pixel(x, line + global::FIELD_TOP)
}

// The middle of a row, counted from 0.
fn line_of(row) {
    addr("WALL_TOP") + row * addr("ROW_LINES") + 3
}

// `score` or `best`, as a number.
fn decimal(name) {
    let total = 0;
    for n in 0..3 {
        let pair = peek(addr(name) + n);
        total = total * 100 + pair / 16 * 10 + pair % 16;
    }
    total
}

fn in_phase(name) {
    peek("phase") == addr(name)
}

fn wait_for(name) {
    run_until(`phase == ${addr(name)}`)
}

// A new game, waiting for the serve.
fn begin() {
    run(1);
    press("fire");
    wait_for("SERVE");
}

// The same on another wall, counted from 1.
fn begin_on(wall) {
    run(1);
    press("fire");
    poke("wall", wall - 1);
    poke("phase", addr("CLEARED"));
    poke("ticks", addr("CLEARED_TICKS"));
    wait_for("SERVE");
}

// Puts ball `n` in play. `way` has any of "up" and "left"; angle 0 is the steepest.
fn launch(n, x, y, way, angle) {
    let heading = angle + if "up" in way { addr("UPWARD") } else { 0 } + if "left" in way { addr("LEFTWARD") } else { 0 };
    for field in [["ballX", x], ["ballY", y], ["ballXFine", 128], ["ballYFine", 128], ["heading", heading]] {
        poke(addr(field[0]) + n, field[1]);
    }
    poke("ballCount", n + 1);
    poke("phase", addr("PLAY"));
}

fn rising() {
    (peek("heading") & addr("UPWARD")) != 0
}

fn leftward() {
    (peek("heading") & addr("LEFTWARD")) != 0
}

// Sends one ball steeply up from just below a row, and waits for it to bounce.
fn strike(x, row) {
    launch(0, x, line_of(row) + 5, "up", 0);
    run_until(|| !rising(), 5);
}

// Lets the bat catch a capsule.
fn give(kind) {
    poke("capsule", addr(kind));
    poke("capsuleX", peek("batX"));
    poke("capsuleY", addr("BAT_TOP") - 10);
    run_until("capsule == 0", 10);
}

fn lose_ball() {
    launch(0, 10, addr("BAT_TOP") + 8, "", 0);
    wait_for("LOST");
}

// The pixels of a line of the field that have a colour.
fn pixels_of(colour, line) {
    let found = [];
    let y = line + global::FIELD_TOP;
    for x in 8..152 {
        if pixel(x, y) == colour {
            found.push(x);
        }
    }
    found
}

// The pixels from `first` to `last`.
fn span(first, last) {
    let all = [];
    for x in first..=last {
        all.push(x);
    }
    all
}

// The pixels of the bat's top line.
fn bat() {
    pixels_of(0x9E, addr("BAT_TOP"))
}

// Where a player wants the bat: under the lowest falling ball, but off centre; or under a capsule that is lower.
fn aim() {
    let goal = peek("ballX");
    let lowest = -1;
    for n in 0..peek("ballCount") {
        let y = peek(addr("ballY") + n);
        if (peek(addr("heading") + n) & addr("UPWARD")) == 0 && y > lowest && y < addr("BAT_TOP") + 5 {
            lowest = y;
            goal = peek(addr("ballX") + n);
        }
    }
    if peek("capsule") != 0 && peek("capsuleY") > max(lowest, 110) {
        return peek("capsuleX");
    }
    goal + [-5, 3, -2, 5, 1][peek("bricksLeft") % 5]
}
