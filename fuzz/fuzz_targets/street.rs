#![no_main]

use rangefold::problems::street::{solve, Street};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    rangefold_fuzz::compare(input, solve(input), |numbers, answers| {
        let mut street = Street::new(numbers.natural()?).ok()?;
        for _ in 0..numbers.natural()? {
            match numbers.any()? {
                1 => street.hit(numbers.natural()?, numbers.any()?).ok()?,
                2 => answers.push(street.query(numbers.natural()?..=numbers.natural()?).ok()?),
                3 => street.add(numbers.natural()?..=numbers.natural()?, numbers.any()?).ok()?,
                _ => return None,
            }
        }
        Some(())
    });
});
