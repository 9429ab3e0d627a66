//! Finds bricks that no ball could reach.

use super::row::Kind;
use super::{CELLS, Row};

/// The row and the span of each breakable brick that steel cuts off from below. A ball cannot pass between
/// two corners, but it can cross over the top of the wall.
pub(super) fn shut_in(rows: &[Row]) -> Vec<(usize, usize)> {
    let open_air = || std::iter::once(vec![true; CELLS]);
    let wall = rows.iter().map(|row| row.cells().map(|span| row.spans[span].kind != Kind::Steel).collect());
    let mut unvisited: Vec<Vec<bool>> = open_air().chain(wall).chain(open_air()).collect();

    let mut frontier = vec![(rows.len() + 1, 0_usize)];
    while let Some((y, x)) = frontier.pop() {
        if unvisited.get_mut(y).and_then(|line| line.get_mut(x)).is_some_and(std::mem::take) {
            frontier.extend([(y + 1, x), (y.wrapping_sub(1), x), (y, x + 1), (y, x.wrapping_sub(1))]);
        }
    }

    let mut found = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let missed =
            row.cells().zip(&unvisited[y + 1]).filter(|&(span, &left)| left && row.spans[span].kind.breaks());
        found.extend(missed.map(|(span, _)| (y, span)));
    }
    found.dedup();
    found
}
