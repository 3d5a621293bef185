//! Saved forms. Each file here was written by a release, and must always load.

use rangefold::calendar::{Calendar, Refusal};
use rangefold::{int, modular, DenseTree, SparseTree};
use serde::{de::DeserializeOwned, Serialize};
use std::fmt::Debug;

const CALENDAR: &str = include_str!("calendar-v1.json");
const DENSE: &str = include_str!("dense-v1.json");
const SPARSE: &str = include_str!("sparse-v1.json");

/// Checks `value` against its saved JSON both ways, and through a format that has no field names.
fn is_saved_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T, json: &str) -> T {
    assert_eq!(serde_json::to_string(value).unwrap(), json.trim_end());
    assert_eq!(&postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).unwrap(), value);
    let loaded = serde_json::from_str(json).unwrap();
    assert_eq!(&loaded, value);
    loaded
}

fn refusal<T: DeserializeOwned + Debug>(json: &str, old: &str, new: &str) -> String {
    serde_json::from_str::<T>(&json.replacen(old, new, 1)).unwrap_err().to_string()
}

#[test]
fn a_dense_tree_keeps_its_values_and_modulus() {
    let mut tree = DenseTree::from_values(modular::Sum::new(7), [1, 0, 0, 13]);
    tree.update(1..3, modular::Affine { mul: 1, add: 2 });
    assert_eq!(is_saved_as(&tree, DENSE).fold(..).sum(), 4);
}

#[test]
fn a_sparse_tree_keeps_its_runs() {
    let mut tree = SparseTree::new(int::MinMax, u64::MAX, 5);
    tree.fill(..10, i64::MIN);
    is_saved_as(&tree, SPARSE);
}

#[test]
fn a_tree_of_clamps_is_saved_as_its_values() {
    let mut dense = DenseTree::from_values(int::Clamp, [1, 9, 5]);
    dense.update(.., int::Adjust::at_most(4));
    is_saved_as(&dense, r#"{"version":1,"algebra":null,"values":[1,4,4]}"#);
    let mut sparse = SparseTree::new(int::Clamp, u64::MAX, i64::MIN);
    sparse.update(10.., int::Adjust::at_least(5));
    is_saved_as(&sparse, SPARSE);
}

#[test]
fn loading_validates() {
    type Dense = DenseTree<modular::Sum>;
    type Sparse = SparseTree<int::MinMax>;
    assert!(refusal::<Dense>(DENSE, "1,", "2,").contains("unknown format version 2"));
    assert!(refusal::<Sparse>(SPARSE, "1,", "9,\"runs\":0,").contains("unknown format version 9"));
    assert!(refusal::<Dense>(DENSE, "\"version\":1,", "").contains("version"));
    assert!(refusal::<Dense>(DENSE, "7", "0").contains("the modulus is 0"));
    assert!(refusal::<Sparse>(SPARSE, "\"end\":10", "\"end\":9").contains("should start at 9"));
}

#[test]
fn a_calendar_keeps_its_ids_and_what_is_under_way() {
    let mut calendar = Calendar::new(0..100, 2);
    calendar.set_capacity(50..100, 5).unwrap();
    let ids = [(5..20, 2), (0..5, 1), (40..60, 1), (70..80, 5)]
        .map(|(span, units)| calendar.reserve(span, units).unwrap());
    calendar.cancel(ids[3]);
    calendar.forget_before(10);
    let mut loaded = is_saved_as(&calendar, CALENDAR);
    assert_eq!((loaded.available(10..20), loaded.available(50..60)), (Ok(0), Ok(4)));
    assert!(loaded.reserve(70..80, 5).unwrap() > ids[3]);
}

#[test]
fn loading_a_calendar_validates() {
    for (old, new, cause) in [
        ("1,", "2,", "unknown format version 2"),
        ("\"start\":10", "\"start\":101", "ends before it starts"),
        ("\"end\":100", "\"end\":101", "capacity ends at 100"),
        ("\"end\":50", "\"end\":49", "should start at 49"),
        ("\"value\":5", "\"value\":9223372036854775808", "past the limit"),
        ("\"start\":40", "\"start\":19", "booking 3 cannot be held: too few units are free at 19"),
        ("\"end\":20", "\"end\":10", "booking 1 cannot be held: the span is not inside"),
        ("\"units\":1", "\"units\":0", "booking 3 cannot be held"),
        ("\"id\":3", "\"id\":1", "ids must differ"),
        ("\"next_id\":5", "\"next_id\":3", "less than next_id"),
        ("\"next_id\":5", "\"next_id\":18446744073709551615", "past the limit"),
    ] {
        let message = refusal::<Calendar>(CALENDAR, old, new);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_last_id_is_the_last_that_can_be_saved() {
    let mut calendar = Calendar::new(0..100, 2);
    calendar.insert((i64::MAX as u64 - 2).into(), 0..1, 1).unwrap();
    assert_eq!(calendar.reserve(1..2, 1), Ok((i64::MAX as u64 - 1).into()));
    let saved = serde_json::to_string(&calendar).unwrap();
    let mut loaded = is_saved_as(&calendar, &saved);
    assert_eq!(loaded.reserve(2..3, 1), Err(Refusal::IdUnavailable));
    is_saved_as(&loaded, &saved);
}

#[test]
fn a_refusal_is_saved_by_name() {
    is_saved_as(&Refusal::Full { at: 7, free: 1 }, r#"{"Full":{"at":7,"free":1}}"#);
    is_saved_as(&Refusal::IdUnavailable, r#""IdUnavailable""#);
}

#[cfg(feature = "profile")]
mod profile {
    use super::refusal;
    use rangefold::profile::{
        Axis, Error, Fixed, Intervals, Key, Periods, Profile, Question, Span,
    };

    const FIRST: &str = include_str!("profile-v1.json");
    const SECOND: &str = include_str!("profile-v2.json");

    fn profile(column: &str, keys: [Key; 3]) -> Profile {
        let mut intervals = Intervals::default();
        intervals.push(Span::Closed(0.into(), 50.into()), Fixed { digits: 25, places: 1 });
        intervals.push(Span::NoEnd(20.into()), 1.into());
        intervals.push(Span::NoStart(30.into()), 4.into());
        let zone = jiff::tz::TimeZone::get("Europe/Paris").unwrap();
        intervals.by(column, keys).within(None, Some(90.into())).build(Axis::Time(zone)).unwrap()
    }

    fn contents(profile: &Profile) -> String {
        let regions = Intervals::from_iter((0..9).map(|tens| 10 * tens..10 * tens + 10));
        let answer = profile.ask(Question::new(Periods::Regions(regions)).counts()).unwrap();
        let (keys, rows) = (Vec::from_iter(profile.keys()), Vec::from_iter(answer.rows()));
        format!("{:?} {:?} {keys:?} {rows:?}", profile.axis(), profile.columns())
    }

    #[test]
    fn it_keeps_its_zone_groups_levels_and_counts() {
        let wards = profile("ward", ["007".into(), "007".into(), Key::Missing]);
        let profile = wards.plus(&wards.constant(10.into())).unwrap();
        assert_eq!(serde_json::to_string(&profile).unwrap(), SECOND.trim_end());
        let opened: Profile = serde_json::from_str(SECOND).unwrap();
        assert_eq!(contents(&opened), contents(&profile));

        let later = self::profile("ward", ["west"; 3].map(Key::from));
        assert_eq!(
            contents(&opened.plus(&later).unwrap()),
            contents(&profile.plus(&later).unwrap())
        );
        assert!(refusal::<Profile>(SECOND, "2,", "3,").contains("unknown format version 3"));
        assert!(refusal::<Profile>(SECOND, "Paris", "Atlantis").contains("Atlantis"));
        assert!(refusal::<Profile>(SECOND, "[20,", "[-20,").contains("no profile has"));
        assert!(refusal::<Profile>(SECOND, r#"{"Text":"007"}"#, r#""Missing""#)
            .contains("no profile has"));
    }

    #[test]
    fn version_1_opens_with_numbers_for_keys() {
        let expected = contents(&profile("group", [0, 0, 1].map(Key::from)));
        assert_eq!(contents(&serde_json::from_str(FIRST).unwrap()), expected);
        let packed = include_bytes!("profile-v1.postcard");
        assert_eq!(contents(&postcard::from_bytes(packed).unwrap()), expected);
    }

    #[test]
    fn version_1_never_counts_active_rows() {
        let active = |profile: &Profile| profile.ask(Question::new(Periods::Whole).active()).err();
        let old: Profile = serde_json::from_str(FIRST).unwrap();
        let sum = profile("group", [0, 0, 1].map(Key::from)).plus(&old).unwrap();
        let again = serde_json::from_str(&serde_json::to_string(&sum).unwrap()).unwrap();
        assert_eq!([&old, &sum, &again].map(active), [const { Some(Error::ActiveOfOld) }; 3]);
        assert_eq!(active(&serde_json::from_str(SECOND).unwrap()), None);
    }
}
