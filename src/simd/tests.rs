use super::*;
use crate::modulus::Modulus;
use fastrand::Rng;
use std::array::from_fn;

#[test]
fn residues_match_wide_arithmetic() {
    let mut rng = Rng::with_seed(1);
    let near_powers = (1..=32).flat_map(|bits| [-1, 0, 1].map(|off| ((1i64 << bits) + off) as u32));
    let moduli: Vec<u32> = near_powers.chain([998_244_353, 1_000_000_007, 6]).collect();
    Cpu::test_each(|| {
        for &value in moduli.iter().filter(|&&value| value > 0) {
            let modulus = &Modulus::new(value);
            for _ in 0..200 {
                let [a, b, c, d]: [[u32; 16]; 4] = from_fn(|_| {
                    from_fn(|_| {
                        let below = if rng.bool() { value } else { value.min(3) };
                        value - 1 - rng.u32(..below)
                    })
                });
                let (results, total) = with_isa!(Cpu::for_modulus(modulus), |isa| {
                    let [a, b, c, d] = [&a, &b, &c, &d].map(|lanes| isa.load_u32(lanes));
                    let sum = U32s::add(a, b, modulus);
                    let results = [sum, a.mul_add(b, c, modulus), a.dot(b, c, d, modulus)];
                    (results.map(U32s::to_array), a.total())
                });
                assert_eq!(total, a.iter().map(|&lane| u64::from(lane)).sum());
                for lane in 0..16 {
                    let [a, b, c, d] = [a, b, c, d].map(|lanes| i128::from(lanes[lane]));
                    let expected = [a + b, a * b + c, a * b + c * d];
                    let expected = expected.map(|x| x.rem_euclid(value.into()) as u32);
                    assert_eq!(results.map(|lanes| lanes[lane]), expected, "mod {value}");
                }
            }
        }
    });
}

#[test]
fn counts_in_unsigned_order() {
    let sorted: [u64; 16] = from_fn(|lane| (lane as u64) << 60 | 5);
    Cpu::test_each(|| {
        for (lane, &entry) in sorted.iter().enumerate() {
            for (limit, expected) in [(entry, lane), (entry + 1, lane + 1)] {
                let count = with_isa!(Cpu::detect(), |isa| isa.rank(&sorted, limit));
                assert_eq!(count, expected);
            }
        }
    });
}

#[test]
fn parses_every_length_of_number() {
    Cpu::test_each(|| {
        for window in [b"\xff -x 12345678909876543210123456789", &[b'9'; 34]] {
            let window = window.last_chunk().unwrap();
            for digits in 1..=19 {
                let text = std::str::from_utf8(&window[32 - digits..]).unwrap();
                let parsed = dispatch!(Cpu::detect(), |isa| isa.parse_digits(window, digits));
                assert_eq!(parsed, text.parse().unwrap());
            }
        }
    });
}
