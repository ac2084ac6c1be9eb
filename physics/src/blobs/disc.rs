//! The geometry of two discs.

use std::f64::consts::PI;

/// The area that discs of these radii have in common when their centres are `distance` apart.
pub(super) fn lens_area(large: f64, small: f64, distance: f64) -> f64 {
    let whole = PI * small * small;
    if distance >= large + small {
        return 0.0;
    }
    if distance <= large - small {
        return whole;
    }
    // The lens is two circular segments on a shared chord.
    let segment = |radius: f64, other: f64| {
        let cosine =
            (distance * distance + radius * radius - other * other) / (2.0 * distance * radius);
        let cosine = cosine.clamp(-1.0, 1.0);
        radius * radius * (libm::acos(cosine) - cosine * (1.0 - cosine * cosine).sqrt())
    };
    (segment(large, small) + segment(small, large))
        .max(0.0)
        .min(whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disc_inside_another_overlaps_by_all_of_itself() {
        for distance in [0.0, 3.0, 5.0] {
            assert_eq!(lens_area(10.0, 5.0, distance), PI * 25.0);
        }
    }

    #[test]
    fn matches_a_known_lens() {
        let expected = 2.0 * PI / 3.0 - 3.0_f64.sqrt() / 2.0;
        assert!((lens_area(1.0, 1.0, 1.0) - expected).abs() < 1e-12);
    }

    #[test]
    fn a_graze_is_next_to_nothing_and_never_negative() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let small = 0.1 + rng.f64() * 100.0;
            let large = small + rng.f64() * 1000.0;
            let area = lens_area(large, small, large + small - rng.f64() * 1e-6);
            assert!((0.0..1e-3).contains(&area), "{area}");
        }
    }
}
