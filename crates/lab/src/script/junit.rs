//! Test results as JUnit XML, for CI.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{Failure, Outcome};
use crate::{Error, Result};

/// One suite for each script. `describe` gives the full text of a failure.
pub fn junit(project: &str, outcomes: &[Outcome], describe: impl Fn(&Failure) -> String) -> Result<String> {
    let mut report = Report::new(project);
    for script in outcomes.chunk_by(|a, b| a.test.file == b.test.file) {
        let mut suite = TestSuite::new(&script[0].test.file);
        for outcome in script {
            let status = outcome.failure.as_ref().map_or(TestCaseStatus::success(), |failure| {
                let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
                status.set_message(&failure.message).set_description(describe(failure));
                status
            });
            let mut case = TestCase::new(outcome.test.name(), status);
            case.set_classname(project).set_time(outcome.took);
            if !outcome.printed.is_empty() {
                case.set_system_out(&outcome.printed);
            }
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    report.to_string().map_err(Error::new)
}
