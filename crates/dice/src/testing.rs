//! The statistical check that this crate's tests share.

/// Holds `draws` results of `draw` to `weights` by a chi-squared test, at about one in a million.
#[track_caller]
pub(crate) fn assert_fits(weights: &[f64], draws: u32, mut draw: impl FnMut() -> u32) {
    let mut seen = vec![0_u32; weights.len()];
    for _ in 0..draws {
        let drawn = draw() as usize;
        assert!(weights[drawn] > 0.0, "drew {drawn}, which is impossible");
        seen[drawn] += 1;
    }
    // Neighbours share a bin until enough is expected in it, and the remainder joins the last.
    let enough = (f64::from(draws) / 500.0).max(20.0);
    let mut bins = Vec::new();
    let mut open = (0.0, 0.0);
    for (weight, seen) in weights.iter().zip(seen) {
        open = (open.0 + weight * f64::from(draws), open.1 + f64::from(seen));
        if open.0 >= enough {
            bins.push(std::mem::take(&mut open));
        }
    }
    let last = bins.last_mut().expect("too few draws");
    *last = (last.0 + open.0, last.1 + open.1);

    let statistic: f64 = bins.iter().map(|(due, seen)| (seen - due).powi(2) / due).sum();
    // The Wilson-Hilferty approximation of the quantile at 4.75 standard deviations.
    let freedom = (bins.len() as f64 - 1.0).max(1.0);
    let variance = 2.0 / (9.0 * freedom);
    let limit = freedom * (1.0 - variance + 4.75 * variance.sqrt()).powi(3);
    assert!(statistic < limit, "chi-squared is {statistic:.1}, above {limit:.1}");
}

#[test]
#[should_panic(expected = "chi-squared")]
fn a_slightly_loaded_die_does_not_fit() {
    let mut roller = crate::Roller::new(0, 0);
    assert_fits(&[1.0 / 6.0; 6], 200_000, || roller.pick(121) % 6);
}
