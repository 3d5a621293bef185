use rangefold::laws::{check, Law};
use rangefold::modular::{self, Affine};
use rangefold::{int, monoid, Algebra, FillOnly, Summarize};

#[test]
fn the_ready_made_algebras_are_lawful() {
    let integers = [i64::MIN, -3, 0, 1, 1 << 40, i64::MAX - 1, i64::MAX];
    assert_eq!(check(&int::MinMax, &integers, &integers), Ok(()));
    assert_eq!(check(&int::Sum, &integers, &integers), Ok(()));
    assert_eq!(check(&int::Moments, &integers, &integers), Ok(()));
    assert_eq!(check(&FillOnly(int::Sum), &integers, &[]), Ok(()));
    let adjusts = [int::Adjust::add, int::Adjust::at_most, int::Adjust::at_least];
    let adjusts: Vec<_> = adjusts.into_iter().flat_map(|adjust| integers.map(adjust)).collect();
    assert_eq!(check(&int::Clamp, &integers, &adjusts), Ok(()));
    let residues = [0, 1, 5, 998_244_352, u32::MAX];
    let maps =
        [(0, 3), (1, 0), (2, 1), (u32::MAX, u32::MAX - 1)].map(|(mul, add)| Affine { mul, add });
    for modulus in [1, 2, 12, 998_244_353, u32::MAX] {
        assert_eq!(check(&modular::Sum::new(modulus), &residues, &maps), Ok(()));
        assert_eq!(check(&modular::Moments::new(modulus), &residues, &maps), Ok(()));
    }
}

/// Affine updates with a sum, which breaks the one law given.
struct Faulty(Option<Law>);

impl Faulty {
    fn breaks(&self, law: Law) -> bool {
        self.0 == Some(law)
    }
}

impl Summarize for Faulty {
    type Value = i64;
    type Summary = i64;

    fn empty(&self) -> i64 {
        self.breaks(Law::Identity).into()
    }

    fn single(&self, value: &i64) -> i64 {
        *value
    }

    fn combine(&self, left: &i64, right: &i64) -> i64 {
        if self.breaks(Law::Associativity) {
            (left - right).abs()
        } else {
            left + right
        }
    }

    fn repeat(&self, value: &i64, len: u64) -> i64 {
        value * if self.breaks(Law::Repeat) { len.min(2) } else { len } as i64
    }
}

impl Algebra for Faulty {
    type Update = (i64, i64);

    fn update_value(&self, (mul, add): &(i64, i64), value: &i64) -> i64 {
        mul * value + add
    }

    fn update_summary(&self, (mul, add): &(i64, i64), sum: &i64, len: u64) -> i64 {
        mul * sum + add * if self.breaks(Law::UpdateSummary) { 1 } else { len as i64 }
    }

    fn compose(&self, earlier: &(i64, i64), later: &(i64, i64)) -> (i64, i64) {
        let (first, second) =
            if self.breaks(Law::Compose) { (later, earlier) } else { (earlier, later) };
        (first.0 * second.0, self.update_value(second, &first.1))
    }

    fn identity_update(&self) -> Option<(i64, i64)> {
        Some((1, self.breaks(Law::IdentityUpdate).into()))
    }

    fn fits(&self, _: &(i64, i64), sum: &i64) -> bool {
        !self.breaks(Law::Fits) || *sum > 5
    }
}

#[test]
fn each_broken_law_is_named() {
    let outcome = |law| check(&Faulty(law), &[1, 2, 7], &[(2, 0), (1, 3)]);
    assert_eq!(outcome(None), Ok(()));
    for law in [
        Law::Identity,
        Law::Associativity,
        Law::Repeat,
        Law::Fits,
        Law::UpdateSummary,
        Law::Compose,
        Law::IdentityUpdate,
    ] {
        assert_eq!(outcome(Some(law)).unwrap_err().law(), law);
    }
    assert_eq!(
        outcome(Some(Law::Compose)).unwrap_err().to_string(),
        "`compose` must do the earlier update and then the later: (2, 0) then (1, 3) on [1] gives [8], not [5]"
    );
}

#[test]
fn values_that_are_equal_but_differ_are_named() {
    #[derive(Clone, Debug)]
    struct Job(u8, #[expect(dead_code, reason = "only `Debug` reads it")] char);

    impl PartialEq for Job {
        fn eq(&self, other: &Self) -> bool {
            self.0 == other.0
        }
    }

    let urgent = monoid(Job(0, ' '), |a: &Job, b| if b.0 > a.0 { b.clone() } else { a.clone() });
    assert_eq!(check(&urgent, &[Job(1, 'a'), Job(2, 'z'), Job(1, 'a')], &[]), Ok(()));
    let violation = check(&urgent, &[Job(1, 'a'), Job(2, 'b'), Job(1, 'z')], &[]).unwrap_err();
    assert_eq!(
        (violation.law(), &*violation.to_string()),
        (Law::Equality, "values that are `==` must be interchangeable: Job(1, 'a') == Job(1, 'z'), but they print differently")
    );
    let highest = monoid(f64::NEG_INFINITY, |a: &f64, b| a.max(*b));
    assert_eq!(check(&highest, &[0.0, -0.0], &[]).unwrap_err().law(), Law::Equality);
}
