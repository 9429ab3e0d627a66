//! The order of a shape's dots. This is the travelling salesman's problem, so the answer is good but not proven best.

use super::Dot;
use super::steps::Style;

const STARTS_TRIED: usize = 32;
const LONGEST_RUN_MOVED: usize = 3;

/// The cost of each step. The last row is for the first dot of a tour.
struct Costs(Vec<Vec<i64>>);

impl Costs {
    /// Nothing follows the end of a tour, and that is free.
    fn step(&self, from: Option<usize>, to: Option<usize>) -> i64 {
        to.map_or(0, |to| self.0[from.unwrap_or(self.0.len() - 1)][to])
    }

    fn total(&self, tour: &[usize]) -> i64 {
        let rest = tour.windows(2).map(|pair| self.0[pair[0]][pair[1]]);
        self.step(None, tour.first().copied()) + rest.sum::<i64>()
    }

    /// Always goes on to the cheapest dot that is left.
    fn greedy(&self, start: usize) -> Vec<usize> {
        let mut left: Vec<_> = (0..self.0.len() - 1).filter(|dot| *dot != start).collect();
        let mut tour = vec![start];
        while let Some(next) = (0..left.len()).min_by_key(|at| self.0[tour[tour.len() - 1]][left[*at]]) {
            tour.push(left.remove(next));
        }
        tour
    }

    /// Moves each short run of dots to where it costs least.
    fn improve(&self, tour: &mut Vec<usize>) {
        for length in 1..=LONGEST_RUN_MOVED.min(tour.len()) {
            for at in 0..=tour.len() - length {
                let run: Vec<_> = tour.drain(at..at + length).collect();
                let extra = |gap: &usize| {
                    let (before, after) = (gap.checked_sub(1).map(|it| tour[it]), tour.get(*gap).copied());
                    self.step(before, Some(run[0])) + self.step(Some(run[length - 1]), after)
                        - self.step(before, after)
                };
                let gap = (0..=tour.len()).min_by_key(extra).unwrap_or(at);
                tour.splice(gap..gap, run);
            }
        }
    }
}

pub(super) fn cheapest(dots: &[Dot], style: Style) -> Vec<Dot> {
    let origins = dots.iter().copied().map(Some).chain([None]);
    let row = |from| dots.iter().map(|to| style.cost(&style.step(from, *to))).collect();
    let costs = Costs(origins.map(row).collect());
    let tours = (0..dots.len()).step_by(dots.len().div_ceil(STARTS_TRIED).max(1)).map(|start| {
        let mut tour = costs.greedy(start);
        costs.improve(&mut tour);
        costs.improve(&mut tour);
        tour
    });
    tours.min_by_key(|tour| costs.total(tour)).unwrap_or_default().into_iter().map(|at| dots[at]).collect()
}
