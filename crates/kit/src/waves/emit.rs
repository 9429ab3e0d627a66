//! Writes the generators' tables in Zilog's dialect.

use std::fmt::{self, Display, Formatter};

use super::Waves;
use super::model::{CHECK_EVERY, PATIENCE, SIDESTEP, SPACING, SPEEDS, STIR};
use crate::zilog::{bytes, constants, heading, words};

const GUIDE: &str = "\
;
; A range is two bytes: its least value, and how many values it has. Waves_Periods has one for each kind.
; Waves_Plans has an address for each stage and difficulty. There are the words length and seed, the number of
; generators, the range of counts, the number of kinds, and the kinds.
";

pub(super) struct Include<'a>(pub(super) &'a Waves);

impl Display for Include<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Waves { kinds, difficulties, stages } = self.0;
        heading(out, "waves")?;
        writeln!(out, "{GUIDE}")?;
        let all = [
            ("STAGES", stages.len()),
            ("DIFFICULTIES", difficulties.len()),
            ("KINDS", kinds.len()),
            ("CHECK_EVERY", CHECK_EVERY.into()),
            ("SPACING", SPACING.into()),
            ("PATIENCE", PATIENCE.into()),
            ("SIDESTEP", SIDESTEP.into()),
            ("STIR", STIR.into()),
        ];
        constants(out, "Waves", &all)?;
        kinds
            .iter()
            .enumerate()
            .try_for_each(|(number, it)| constants(out, &it.name, &[("KIND", number)]))?;
        writeln!(out, "Waves_Speeds:")?;
        words(out, SPEEDS.iter().map(ToString::to_string))?;
        writeln!(out, "Waves_Periods:")?;
        kinds.iter().try_for_each(|it| bytes(out, &[*it.period.start(), it.period.len() as u8], 2))?;
        let label = |(stage, it): (usize, usize)| format!("{}_Plan{it}", stages[stage].name);
        writeln!(out, "Waves_Plans:")?;
        words(out, self.0.plans().map(label))?;
        for numbers in self.0.plans() {
            let stage = &stages[numbers.0];
            let plan = &stage.plans[numbers.1];
            writeln!(out, "{}: ; {}", label(numbers), difficulties[numbers.1])?;
            words(out, [stage.length, stage.seed].iter().map(ToString::to_string))?;
            let head =
                [plan.generators as u8, *plan.count.start(), plan.count.len() as u8, plan.kinds.len() as u8];
            bytes(out, &[&head[..], &plan.kinds].concat(), 16)?;
        }
        Ok(())
    }
}
