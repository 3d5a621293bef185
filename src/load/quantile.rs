//! The quantile of levels that each last some time.

/// `steps` are levels and their lengths, of which there is at least one. `share` is from 0 to 1.
pub(crate) fn quantile(mut steps: &mut [(i64, u64)], share: f64) -> i64 {
    let total = |steps: &[(i64, u64)]| steps.iter().map(|&(_, len)| len).sum();
    let mut needed = instants(total(steps), share);
    loop {
        let (lower, &mut (level, len), higher) =
            steps.select_nth_unstable_by_key(steps.len() / 2, |step| step.0);
        let below: u64 = total(lower);
        if needed <= below {
            steps = lower;
        } else if needed <= below + len {
            return level;
        } else {
            (steps, needed) = (higher, needed - below - len);
        }
    }
}

/// The fewest of `total` instants, but one at least, that are `share` of them.
///
/// The float nearest to 0.1 is more than a tenth, so a share stands for its shortest decimal, or for
/// a count that rounds to it, as 5 in 6 does to `5.0 / 6.0`.
pub(super) fn instants(total: u64, share: f64) -> u64 {
    let decimal = share.to_string();
    let places = decimal.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let digits = decimal
        .bytes()
        .filter(u8::is_ascii_digit)
        .fold(0, |digits, digit| 10 * digits + u128::from(digit - b'0'));
    let unit = 10u128.saturating_pow(places as u32);
    let needed = (digits * u128::from(total)).div_ceil(unit).max(1) as u64;
    let one_less_will_do =
        needed > 1 && total < 1 << 53 && (needed - 1) as f64 / total as f64 >= share;
    needed - u64::from(one_less_will_do)
}
