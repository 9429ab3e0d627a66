// What the tests share. Places are in pixels from the left of the playfield, and in lines from the top of the stars.

// The picture starts four colour clocks left of the playfield, on scan line 8.
fn sky(x, line) {
    pixel(2 * (x + 4), line + addr("SKY_TOP") - 8)
}

fn swarm(x, line) {
    pixel(2 * (x + 4), line + addr("SWARM_TOP") - 8)
}

// Each lit pixel of the 192 lines from the scan line of that name, as [x, line, colour].
fn lit(top) {
    let pixels = [];
    for line in 0..192 {
        let y = line + addr(top) - 8;
        for column in range(8, 328, 2) {
            if pixel(column, y) != 0 {
                pixels.push([column / 2 - 4, line, pixel(column, y)]);
            }
        }
    }
    pixels
}

fn word(name) {
    peek(name) + 256 * peek(addr(name) + 1)
}

fn ship(field, n) {
    peek(addr(field) + n)
}

fn in_phase(name) {
    peek("phase") == addr(name)
}

// Runs until a phase is on the screen.
fn wait_for(name) {
    run_until(`phase == ${addr(name)}`);
    run_until("Frame");
    run(2);
}

fn title() {
    run_until("Frame");
    run(2);
}

// A press that the game sees, and the release after it.
fn tap(control) {
    hold(control);
    run(2);
    release();
    run(2);
}

// From power-on to the launch.
fn launch(level, speed) {
    title();
    for n in 1..level {
        tap("select");
    }
    for n in 1..speed {
        tap("option");
    }
    tap("fire");
    wait_for("LAUNCH");
}

// From power-on to the battle's first tick, skipping most of the launch.
fn begin(level, speed) {
    launch(level, speed);
    poke("ticks", addr("WARP_TICKS") - 2);
    run_until(|| in_phase("BATTLE"));
}

// From a battle that is won or lost to its ending, skipping the wait.
fn finish() {
    poke("ticks", addr("AFTER_TICKS"));
    wait_for("ENDING");
}

// Runs the rules alone for so many ticks, calling `after` with each. That is many times quicker than frames.
fn simulate(ticks, after) {
    run_until("Frame");
    for tick in 0..ticks {
        call_routine("BattleTick");
        after.call(tick);
    }
}

// A battle to which no ship comes.
fn empty_battle() {
    begin(1, 1);
    poke("reserve", 0);
    run(2);
    assert_eq([ship("shipState", 0), ship("shipState", 1), ship("shipState", 2)], [0, 0, 0]);
}

// Parks ship `n`, at its largest, for four seconds.
fn park(n, x, y) {
    let fields = #{
        shipState: addr("DARTING"), shipSize: 5, shipGoal: 5, shipKind: 0, shipTimer: 240, shipLeg: 240,
        shipX: x, shipY: y, shipXFine: 0, shipYFine: 0, shipDX: 0, shipDXFine: 0, shipDY: 0, shipDYFine: 0,
    };
    for name in fields.keys() {
        poke(addr(name) + n, fields[name]);
    }
}

// Has a parked ship fire, and waits for the bolt to land.
fn take_hit() {
    park(0, 40, 40);
    poke("volley", 0);
    poke("shipCharge", 1);
    run(addr("BOLT_TICKS") + 2);
}

// The words in a row of characters, or in as much of one as `length`.
fn text(place, length) {
    let letters = " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_";
    let words = "";
    for n in 0..length {
        words += letters[peek(place + n) & 63];
    }
    words
}

// Reads a line of a poster from the picture, by matching each cell against the font. `tall` is the lines in a row.
fn read_sign(line, tall, left, length) {
    let letters = " 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ!:%";
    let words = "";
    for cell in 0..length {
        let rows = [];
        for row in 0..7 {
            let ink = peek(addr("Tints") + 192 - line - tall * row);
            let bits = 0;
            for x in 0..8 {
                bits = 2 * bits + if swarm(left + 8 * cell + x, line + tall * row) == ink { 1 } else { 0 };
            }
            rows.push(bits);
        }
        let found = '?';
        for letter in letters {
            let glyph = addr("Charset") + 8 * (letter.to_int() - 32);
            if rows.all(|bits, row| bits == peek(glyph + row)) {
                found = letter;
            }
        }
        words += found;
    }
    words
}

// Asserts that the picture has these words, centred, on the poster's line of that name.
fn assert_sign(name, words) {
    let tall = if name in ["LEVEL", "SPEED", "VERDICT", "COUNT", "RANK"] { 2 } else { 1 };
    assert_eq(read_sign(addr(`${name}_LINE`), tall, 80 - 4 * words.len(), words.len()), words);
}

// The simple player: looks ten times a second, makes for where the nearest ship was, and fires on getting there.
// Plays to the end of the battle, calling `each_frame` with the frames so far, and gives the frames that it took.
fn play(each_frame) {
    let goal = [80, 96];
    let frames = 0;
    while in_phase("BATTLE") {
        assert(frames < 3 * 3600);
        each_frame.call(frames);
        let x = peek("sightX");
        let y = peek("sightY");
        if frames % 6 == 0 {
            let nearest = 999;
            for n in 0..3 {
                let distance = abs(ship("shipX", n) - x) + abs(ship("shipY", n) - y) / 2;
                let flying = ship("shipState", n) in [addr("DARTING"), addr("RECEDING")];
                if flying && ship("shipSize", n) >= 2 && distance < nearest {
                    nearest = distance;
                    goal = [ship("shipX", n), ship("shipY", n)];
                }
            }
        }
        let dx = goal[0] - x;
        let dy = goal[1] - y;
        let across = if dx > 2 { "right" } else if dx < -2 { "left" } else { "" };
        let along = if dy > 3 { "down" } else if dy < -3 { "up" } else { "" };
        hold(`${across} ${along} ${if abs(dx) < 6 && abs(dy) < 8 { "fire" } else { "" }}`);
        run(1);
        frames += 1;
    }
    release();
    frames
}
