use super::{solve, SubsequenceVariance};
use crate::problems::OperationError;
use crate::simd::Cpu;
use fastrand::Rng;

const P: i64 = 998_244_353;

fn inverse(x: i64) -> i64 {
    (0..30)
        .rev()
        .fold(1, |power, bit| power * power % P * if (P - 2) >> bit & 1 == 1 { x } else { 1 } % P)
}

/// The statement: the variance of every non-empty subsequence, from its definition.
fn by_enumeration(values: &[i64]) -> i64 {
    let variances = (1..1u32 << values.len()).map(|chosen| {
        let members = (0..values.len()).filter(|i| chosen >> i & 1 == 1).map(|i| values[i]);
        let share = inverse(chosen.count_ones().into());
        let mean = members.clone().sum::<i64>() % P * share % P;
        members.map(|value| (value - mean).pow(2) % P).sum::<i64>() % P * share % P
    });
    variances.sum::<i64>() % P
}

/// For longer ranges: each pair lies in C(L - 2, k - 2) subsequences of k values.
fn by_counting_pairs(values: &[i64]) -> i64 {
    let len = values.len() as i64;
    let mut inverses = vec![1; values.len() + 1];
    for k in 2..inverses.len() {
        inverses[k] = (P - P / k as i64) * inverses[P as usize % k] % P;
    }
    let (mut weight, mut choices) = (0, 1);
    for k in 2..=values.len() {
        weight = (weight + choices * inverses[k] % P * inverses[k]) % P;
        choices = choices * (len - k as i64) % P * inverses[k - 1] % P;
    }
    let (sum, squares) =
        values.iter().fold((0, 0), |(sum, squares), v| ((sum + v) % P, (squares + v * v) % P));
    (len * squares - sum * sum).rem_euclid(P) * weight % P
}

fn check(rng: &mut Rng, size: usize, count: usize, answer: fn(&[i64]) -> i64) {
    let offset = rng.choice([0, 999_999_999_999_000_000]).unwrap();
    let mut values = vec![0; size + 1];
    let mut sequence = SubsequenceVariance::new(offset + size as u64).unwrap();
    let (mut input, mut answers) =
        (format!("{} {}\n", offset + size as u64, count + 1), Vec::new());
    // One stretch far longer than the modulus, when there is an offset.
    input += &format!("1 1 {} 0\n", offset + 1);
    for _ in 0..count {
        let (a, b) = (rng.usize(1..=size), rng.usize(1..=size));
        let (l, r) = (offset + a.min(b) as u64, offset + a.max(b) as u64);
        let values = &mut values[a.min(b)..=a.max(b)];
        if rng.bool() {
            let amount = [rng.i64(..), i64::MIN, P - 1, 1][rng.usize(..4)];
            input += &format!("1 {l} {r} {amount}\n");
            sequence.add(l..=r, amount).unwrap();
            values.iter_mut().for_each(|value| *value = (*value + amount.rem_euclid(P)) % P);
        } else {
            input += &format!("2 {l} {r}\n");
            let expected = answer(values);
            assert_eq!(sequence.query(l..=r), Ok(expected as u32));
            answers.push(expected);
        }
    }
    assert_eq!(solve(input.as_bytes()), Ok(answers));
}

#[test]
fn both_solvers_follow_the_statement() {
    Cpu::test_each(|| {
        let mut rng = Rng::with_seed(12);
        for size in (1..=9).cycle().take(45) {
            let count = rng.usize(..40);
            check(&mut rng, size, count, by_enumeration);
        }
    });
}

#[test]
fn both_solvers_agree_with_counting_pairs_on_long_ranges() {
    Cpu::test_each(|| {
        let mut rng = Rng::with_seed(13);
        for size in [33, 300, 7000] {
            check(&mut rng, size, 600, by_counting_pairs);
        }
    });
}

#[test]
fn a_bad_operation_gets_one_error_whether_or_not_others_follow() {
    let wide = format!("2 2 {}", P + 1);
    for bad in ["0 1 1", "3 1 1", "1 0 5 1", "1 1 2000000001 1", "2 3 2", "2 -1 6", &wide] {
        let input = |after| format!("2000000000 4\n2 1 1\n{bad}\n{after}");
        let error = |after| solve(input(after).as_bytes()).unwrap_err();
        assert_eq!((error("2 1 1\n2 1 1\n"), 3), (error(""), error("").line()));
    }
}

#[test]
fn a_span_of_the_modulus_is_refused() {
    let mut sequence = SubsequenceVariance::new(1 << 40).unwrap();
    assert_eq!(
        sequence.query(2..=P as u64 + 1),
        Err(OperationError::SpanTooLong { len: P as u64 })
    );
}
