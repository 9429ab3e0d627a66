//! A player who uses only the stick and the button.

use beamrace_lab::Session;
use beamrace_machine::Controls;

use crate::Variables;

/// Goes for the lowest falling ball, or for a capsule while none falls. It keeps changing its aim.
pub(crate) fn controls(game: &Session) -> Controls {
    let falling = game.balls().into_iter().zip(0..).filter(|&((_, y), ball)| {
        game.element("heading", ball) & game.constant("UPWARD") == 0 && y < game.constant("BAT_TOP") + 5
    });
    let goal = match falling.max_by_key(|&((_, y), _)| y) {
        Some(((x, _), _)) => x + (game.get("bricksLeft") * 5 + game.frame() as u32 / 512) % 13,
        None if game.get("capsule") != 0 => game.get("capsuleX") + 6,
        None => game.get("ballX") + 6,
    };
    let held = match goal.cast_signed() - 6 - game.get("batX").cast_signed() {
        _ if !game.is_in("PLAY") && game.frame().is_multiple_of(16) => "fire",
        2.. => "right",
        ..-1 => "left",
        _ => "",
    };
    Controls::parse(held, game.description()).unwrap()
}
