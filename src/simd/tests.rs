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

/// What each lane makes of `text`, beside short numbers, after a byte that is no digit.
fn parsed(text: &str) -> [Option<i64>; 4] {
    let window = |text: &str| {
        let padded = [&[b'7'; 32][..], b"\x9f", text.as_bytes()].concat();
        *padded.last_chunk::<32>().unwrap()
    };
    from_fn(|lane| {
        let windows = from_fn(|other| window(if other == lane { text } else { "-5" }));
        let all = dispatch!(Cpu::detect(), |isa| isa.parse_integers(windows.each_ref()))?;
        assert!((0..4).all(|other| other == lane || all[other] == -5));
        Some(all[lane])
    })
}

#[test]
fn parses_every_length_of_number() {
    Cpu::test_each(|| {
        for (digits, sign) in (1..=23).flat_map(|digits| [(digits, ""), (digits, "-")]) {
            for pattern in ["00001234567890987654321", "00009219999999999999999"] {
                let text = format!("{sign}{}", &pattern[23 - digits..]);
                assert_eq!(parsed(&text), [Some(text.parse().unwrap()); 4]);
            }
        }
        for text in ["9220000000000000000", "-18446744073709551617", &"0".repeat(24)] {
            assert_eq!(parsed(text), [None; 4]);
        }
    });
}

#[test]
fn a_large_vec_keeps_its_items_as_it_grows_onto_huge_pages() {
    let mut items = LargeVec::with_capacity(0);
    (0..100_000u64).for_each(|item| items.push(item));
    assert!(items.as_ptr().addr().is_multiple_of(memory::HUGE_PAGE));
    assert!(items.iter().copied().eq(0..100_000));
}

#[test]
fn a_huge_page_is_used_again_for_any_type_of_item() {
    let _reuse = Reuse::begin();
    let first = LargeVec::filled(7u64, 100_000).as_ptr().addr();
    let (small, second) = (LargeVec::filled(1u8, 9), LargeVec::filled([2u32; 3], 100_000));
    assert_eq!((small[8], second[99_999], second.as_ptr().addr()), (1, [2; 3], first));
}
