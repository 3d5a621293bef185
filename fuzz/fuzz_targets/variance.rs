#![no_main]

use rangefold::problems::variance::{solve, SubsequenceVariance};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // Numbers of 6 to 9 digits make spans that are legal, but take too long to sweep.
    if input
        .split(|byte| !byte.is_ascii_digit())
        .any(|digits| (6..=9).contains(&digits.iter().skip_while(|&&digit| digit == b'0').count()))
    {
        return;
    }
    rangefold_fuzz::compare(input, solve(input), |numbers, answers| {
        let mut values = SubsequenceVariance::new(numbers.natural()?).ok()?;
        for _ in 0..numbers.natural()? {
            let (kind, positions) = (numbers.any()?, numbers.natural()?..=numbers.natural()?);
            match kind {
                1 => values.add(positions, numbers.any()?).ok()?,
                2 => answers.push(values.query(positions).ok()?.into()),
                _ => return None,
            }
        }
        Some(())
    });
});
