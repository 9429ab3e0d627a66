// A player who reads the screen's objects, and touches nothing but the stick and the button.

// Each is [x, y, speed across, speed down, kind], in pixels and frames.
fn objects(list, slots) {
    let all = [];
    let size = addr("OBJECT");
    for at in range(addr(list), addr(list) + size * slots, size) {
        let kind = peek(at);
        if kind != 0 && kind != addr("BLAST") {
            all.push([peek(at + 6), peek(at + 3), signed(peek(at + 4)) / 16.0, signed(peek(at + 1)) / 16.0, kind]);
        }
    }
    all
}

// The controls for the next few frames.
fn controls() {
    let x = peek("shipX");
    let y = peek("shipY");
    let foes = objects("enemies", 6);
    let loose = objects("bullets", 10);
    let prizes = objects("capsule", 1);
    let threats = foes;
    if phase == addr("BONUS") { prizes = loose; } else { threats += loose; }

    let goal = [128, 172];
    let targets = foes.filter(|it| it[1] < y - 24);
    if !prizes.is_empty() && prizes[0][1] > 90 {
        goal = prizes[0];
    } else if !targets.is_empty() {
        let it = targets[0];
        let drift = if it[4] >= addr("GUN") { signed(peek("bossHeading")) / 2 } else { it[2] };
        goal[0] = it[0] + drift * (y - it[1]) / 7;
    }

    let best = "";
    let least = 1e9;
    for way in [["", 0, 0], ["left", -2, 0], ["right", 2, 0], ["up", 0, -2], ["down", 0, 2]] {
        let cost = abs(x + 4.0 * way[1] - goal[0]) + abs(y + 4.0 * way[2] - goal[1]);
        for it in threats {
            for ahead in [4, 9, 15] {
                let across = max(20, min(236, x + ahead * way[1])) - it[0] - ahead * it[2];
                let down = min(188, y + ahead * way[2]) - it[1] - ahead * it[3];
                let apart = max(abs(across), abs(down));
                if apart < 17 { cost += (17 - apart) * 200 / ahead; }
            }
        }
        if cost < least { least = cost; best = way[0]; }
    }
    best + " fire"
}

// Plays until `done` is true, or for that many frames.
fn fly(frames, done) {
    for turn in 0..frames / 4 {
        if done.call() { break; }
        hold(controls());
        run(4);
    }
}
