// What the tests share. Lengths are in screen points and angles in degrees.

fn at(name) {
    signed(peek(name)) / 256.0
}

fn place(name, points) {
    poke(name, (points * 256).to_int());
}

fn heading() {
    peek("angle") * 360.0 / 262144
}

fn face(degrees) {
    poke("angle", (degrees * 262144 / 360).to_int() % 262144);
}

fn lit(flag) {
    (reg("flags") >> (6 - flag)) % 2 == 1
}

// The difference of two coordinates, the short way round the screen.
fn apart(a, b) {
    (a - b + 1536) % 1024 - 512
}

// The dots within `reach` of a place, as offsets from it.
fn dots_near(dots, x, y, reach) {
    let near = [];
    for dot in dots {
        let offset = #{ x: apart(dot.x, x), y: apart(dot.y, y), intensity: dot.intensity };
        offset.distance = hypot(offset.x.to_float(), offset.y.to_float());
        if offset.distance <= reach {
            near.push(offset);
        }
    }
    near
}

// A game just begun, with the rocket at rest in the middle and no saucers to come.
fn begin_alone() {
    run(1);
    press("fire");
    poke("away", 100000);
    run(1);
}

// The same with a saucer standing at x, y and holding its fire.
fn begin_with_saucer(x, y) {
    begin_alone();
    park(x, y);
}

fn park(x, y) {
    poke("away", 0);
    place("ufox", x);
    place("ufoy", y);
    poke("ufodx", 0);
    poke("ufody", 0);
    poke("legtime", 100000);
    poke("gunwait", 100000);
}
