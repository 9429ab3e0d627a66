//! Dots along an SVG path.

use kurbo::{Affine, BezPath, ParamCurve, ParamCurveArclen, PathEl, Point};

const ACCURACY: f64 = 0.01;
const LONGEST_PATH: usize = 16_384;
const MOST_WHOLE_DIGITS: usize = 4;

/// Each piece of the path is cut into equal parts, as near `spacing` long as may be, so that corners get a dot.
/// A move that draws nothing is a lone dot. SVG's y runs downwards, and the display's upwards.
pub(super) fn dots(data: &str, scale: f64, spacing: f64, most: usize) -> Result<Vec<(f64, f64)>, String> {
    refuse_extremes(data)?;
    if !data.trim_start().starts_with(['M', 'm']) {
        return Err("an SVG path starts with `M`".into());
    }
    let mut path = BezPath::from_svg(data).map_err(|cause| format!("this is not an SVG path: {cause}"))?;
    path.apply_affine(Affine::scale_non_uniform(scale, -scale));
    if !path.is_finite() {
        return Err("this path has an arc that cannot be drawn".into());
    }
    let starts =
        path.iter().filter_map(|element| if let PathEl::MoveTo(at) = element { Some(at) } else { None });
    let mut dots: Vec<Point> = starts.collect();
    for piece in path.segments() {
        let length = piece.arclen(ACCURACY);
        let parts = libm::round(length / spacing).max(1.0);
        if dots.len() as f64 + parts > (2 * most) as f64 {
            return Err(format!("a shape has at most {most} dots; try a wider `spacing`"));
        }
        let along = |part| piece.eval(piece.inv_arclen(length * f64::from(part) / parts, ACCURACY));
        dots.extend((1..parts as u32).map(along).chain([piece.end()]));
    }
    Ok(dots.into_iter().map(Into::into).collect())
}

/// An arc of a vast radius would be cut into more curves than memory holds.
fn refuse_extremes(data: &str) -> Result<(), String> {
    if data.len() > LONGEST_PATH {
        return Err(format!("a path has at most {LONGEST_PATH} characters"));
    }
    let has_big_exponent = data.split(['e', 'E']).skip(1).any(|exponent| !exponent.starts_with('-'));
    let mut numbers = data.split(|it: char| !it.is_ascii_digit() && it != '.');
    if has_big_exponent || numbers.any(|it| it.find('.').unwrap_or(it.len()) > MOST_WHOLE_DIGITS) {
        return Err("a path's numbers are below 10000, and an exponent must be negative".into());
    }
    Ok(())
}
