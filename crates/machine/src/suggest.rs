//! Guesses at what a misspelt name meant.

/// Comparing two names takes the product of their lengths, so a longer one than this gets no guess.
const LONGEST: usize = 256;

/// The candidate nearest to `name`, if one is within a slip or two of the fingers.
pub fn closest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let (starts_small, name) = (name.starts_with(char::is_lowercase), name.to_lowercase());
    let tolerance = (name.len() / 3).clamp(1, 3);
    let rank = |candidate: &str| {
        let differs_in_case = candidate.starts_with(char::is_lowercase) != starts_small;
        let candidate = candidate.to_lowercase();
        if name.len() > LONGEST || candidate.len().abs_diff(name.len()) > tolerance {
            return None;
        }
        let distance = strsim::osa_distance(&name, &candidate);
        // Among equally near names, one made of the same letters, or starting alike, is the likelier.
        let foreign_letters = candidate.chars().filter(|&letter| !name.contains(letter)).count();
        let differs_at_once = candidate.chars().next() != name.chars().next();
        (distance <= tolerance && distance < name.len()).then_some((
            distance,
            foreign_letters,
            differs_at_once,
            candidate,
            differs_in_case,
        ))
    };
    candidates
        .into_iter()
        .filter_map(|candidate| Some((rank(candidate.as_ref())?, candidate)))
        .min_by(|a, b| a.0.cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// "; did you mean `x`?" for the end of a message, or nothing.
pub fn did_you_mean<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> String {
    closest(name, candidates).map(|near| format!("; did you mean `{}`?", near.as_ref())).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn finds_slips_and_leaves_strangers() {
        let names = ["lac", "law", "lio", "score", "i"];
        assert_eq!(closest("lca", names), Some("lac"));
        assert_eq!(closest("LAW", names), Some("law"));
        assert_eq!(closest("scor", names), Some("score"));
        assert_eq!(closest("live", ["LIVES", "lives"]), Some("lives"));
        assert_eq!(closest("rocket", names), None);
        assert_eq!(closest("x", names), None);
    }
}
