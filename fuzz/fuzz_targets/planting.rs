#![no_main]

use rangefold::problems::planting::{solve, ChainTree};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    rangefold_fuzz::compare(input, solve(input), |numbers, answers| {
        let mut tree = ChainTree::new();
        for _ in 0..numbers.natural()? {
            match numbers.any()? {
                1 => {
                    tree.attach(numbers.natural()?, numbers.natural()?, numbers.natural()?).ok()?;
                }
                2 => tree.prune(numbers.natural()?).ok()?,
                3 => answers.push(tree.width() as i64),
                _ => return None,
            }
        }
        Some(())
    });
});
