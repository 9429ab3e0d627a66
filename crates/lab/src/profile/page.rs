//! A profile as one page of HTML.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use quick_xml::escape::escape;

use super::{LineTime, Profile, Times, beam, chart};
use crate::{Place, files};

const STYLE: &str = include_str!("page.css");
const HOTTEST_LINES: usize = 25;

pub(super) fn write(profile: &Profile) -> String {
    let page = Page { profile, frames: profile.frames.len().max(1) as f64 };
    let (name, machine) = (escape(profile.program.name()), profile.program.description().title);
    let mut html = format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\
         <title>Profile of {name}</title><style>{STYLE}</style>\n\
         <h1>{name} <small>{machine}, {} frames</small></h1>\n{}{}\n<h2>Frame time</h2>{}\n",
        profile.frames.len(),
        page.kinds(),
        page.findings(),
        chart::write(profile),
    );
    if let Some((worst, number)) = profile.worst.as_ref().zip(profile.worst_frame()) {
        let frame = profile.frames[number as usize - 1];
        let slack = frame.slack.map_or("it waits for no limit".into(), |slack| {
            format!("{} left before {}", slack.cycles, slack.limit.describe(&profile.program))
        });
        let _ = writeln!(
            html,
            "<h2>The worst frame <small>frame {number}: {} cycles busy, {}</small></h2>{}",
            frame.times.busy(),
            escape(slack),
            beam::write(worst)
        );
    }
    [html, page.routines(), page.hottest_lines(), page.sources(), "</html>\n".into()].concat()
}

struct Page<'a> {
    profile: &'a Profile,
    frames: f64,
}

impl Page<'_> {
    /// For each frame. Nothing is left blank, so that what there is stands out.
    fn mean(&self, sum: u64) -> String {
        match sum as f64 / self.frames {
            0.0 => String::new(),
            mean @ ..10.0 => format!("{mean:.2}"),
            mean => format!("{mean:.0}"),
        }
    }

    fn link(&self, place: Option<&Place>) -> String {
        let Some(place) = place else { return String::new() };
        let text = escape(place.to_string());
        match self.profile.coverage.files().position(|(name, _)| name == place.file) {
            Some(file) => format!(r##"<a href="#f{file}-{}">{text}</a>"##, place.line),
            None => text.into(),
        }
    }

    fn kinds(&self) -> String {
        let Times { work, interrupts, dma, waiting } = self.profile.times;
        let kinds = [
            ("work", "Work", work),
            ("interrupts", "Interrupts", interrupts),
            ("dma", "DMA", dma),
            ("waiting", "Waiting", waiting),
        ];
        let mut html = String::from(r#"<ul class="kinds">"#);
        for (class, name, cycles) in kinds {
            let (mean, share) =
                (cycles as f64 / self.frames, cycles as f64 / self.profile.times.all().max(1) as f64);
            let _ = write!(
                html,
                r#"<li><i class="{class}"></i>{name}<b>{:.1}%</b>{mean:.0} cycles a frame"#,
                100.0 * share
            );
        }
        html + "</ul>"
    }

    fn findings(&self) -> String {
        let mut html = String::new();
        for finding in &self.profile.findings {
            let (rule, message, link) =
                (finding.rule.name, escape(&finding.message), self.link(finding.place.as_ref()));
            let _ = write!(
                html,
                r#"<p class="finding"><b>{rule}</b> in frame {}: {message} {link}</p>"#,
                finding.frame
            );
        }
        html
    }

    fn routines(&self) -> String {
        let mut html = String::from(
            "<h2>Routines <small>cycles a frame; own and total leave out waiting and DMA</small></h2><table><tr>\
             <th>Routine<th>Calls<th>Own<th>Own, worst<th>Total<th>Total, worst<th>In frame<th>Waiting<th>DMA<th class=\"text\">Source",
        );
        for it in &self.profile.routines {
            let kind = if it.own.interrupts > it.own.work { "interrupts" } else { "work" };
            let [calls, own, total, waiting, dma] =
                [it.calls, it.own.busy(), it.total.busy(), it.own.waiting, it.own.dma]
                    .map(|sum| self.mean(sum));
            let _ = write!(
                html,
                "\n<tr><td><i class=\"{kind}\"></i>{}<td>{calls}<td>{own}<td>{}<td>{total}<td>{}<td>{}<td>{waiting}<td>{dma}<td class=\"text\">{}",
                escape(&it.name),
                it.worst_own,
                it.worst_total,
                it.worst_frame,
                self.link(it.place.as_ref())
            );
        }
        html + "</table>\n"
    }

    fn hottest_lines(&self) -> String {
        let program = &self.profile.program;
        let mut html = String::from(
            "<h2>The busiest lines <small>for each frame</small></h2><table><tr><th>Address<th>Runs<th>Cycles<th class=\"text\">Source<th>",
        );
        for line in self.profile.lines.iter().take(HOTTEST_LINES) {
            let _ = write!(
                html,
                "\n<tr><td>{}<td>{}<td>{}<td class=\"text\">{}<td class=\"text\"><code>{}</code>",
                escape(program.describe_address(line.location)),
                self.mean(line.runs),
                self.mean(line.times.busy()),
                self.link(line.place.as_ref()),
                escape(program.source_line(line.location).unwrap_or_default().trim())
            );
        }
        html + "</table>\n"
    }

    fn sources(&self) -> String {
        let Profile { coverage, lines, program, .. } = self.profile;
        if coverage.lines() == 0 {
            return "<p>With a source or a listing, this page shows each line's heat and coverage.</p>"
                .into();
        }
        let times: BTreeMap<_, _> =
            lines.iter().filter_map(|line| Some((line.place.as_ref()?, line))).collect();
        let mut html = format!(
            "<h2>Source <small>{} of {} lines of code ran; a red edge marks one that did not</small></h2>",
            coverage.lines_reached(),
            coverage.lines()
        );
        for (file, (name, runs)) in coverage.files().enumerate() {
            let reached = runs.values().filter(|&&runs| runs > 0).count();
            let _ = write!(
                html,
                "\n<details{}><summary>{} <small>{reached} of {} lines ran</small></summary><table class=\"source\">\
                 <tr><th>Line<th>Runs<th>Cycles<th>Waiting<th>",
                if file == 0 { " open" } else { "" },
                escape(name),
                runs.len()
            );
            // A program that was built elsewhere has only the names of its files.
            let text = program.warnings.sources.file_text(name).map(str::to_owned);
            let text =
                text.or_else(|| Path::new(name).is_file().then(|| files::read_text(Path::new(name)).ok())?);
            let mut rows: BTreeMap<u32, &str> = runs.keys().map(|&line| (line, "")).collect();
            rows.extend((1..).zip(text.iter().flat_map(|text| text.lines())));
            for (line, text) in rows {
                let time = times.get(&Place { file: name.into(), line }).copied();
                let (look, figures) = self.heat(time, runs.contains_key(&line));
                let _ =
                    write!(html, "\n<tr id=\"f{file}-{line}\"{look}><td>{line}{figures}<td>{}", escape(text));
            }
            html += "</table></details>";
        }
        html
    }

    /// A row's attributes, and its cells of figures.
    fn heat(&self, time: Option<&LineTime>, is_code: bool) -> (String, String) {
        let Some(LineTime { runs, times, .. }) = time else {
            return (
                if is_code { r#" class="never""# } else { r#" class="inert""# }.into(),
                "<td><td><td>".into(),
            );
        };
        let hottest = self.profile.lines[0].times.busy().max(1);
        let heat = (times.busy() as f64 / hottest as f64).sqrt();
        let [runs, busy, waiting] = [*runs, times.busy(), times.waiting].map(|sum| self.mean(sum));
        (format!(r#" style="--heat:{heat:.2}""#), format!("<td>{runs}<td>{busy}<td>{waiting}"))
    }
}
