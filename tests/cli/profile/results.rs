//! What `profile` computes and shows.

use super::profile;
use crate::{failure, feed, rangefold, run, success, text};
use fastrand::Rng;

/// The rows printed for `start,end,w` rows that are written with spaces between them.
#[track_caller]
fn rows(arguments: &str, rows: &str) -> Vec<String> {
    let input = format!("start,end,w\n{}", rows.replace(' ', "\n").replace('_', " "));
    success(profile(arguments, input)).lines().skip(1).map(str::to_owned).collect()
}

fn column(rows: &[String], index: usize) -> Vec<&str> {
    rows.iter().map(|row| row.split(',').nth(index).unwrap()).collect()
}

#[test]
fn the_right_answers() {
    assert_eq!(rows("--weight w", "0,5,1 5,9,1"), ["0,9,1,1,0,1,0"]);
    assert_eq!(rows("--weight w", "0,6,1 4,10,1"), ["0,10,1,2,4,1.2,0.4"]);
    assert_eq!(
        rows("--weight w --from 0 --to 4", "0,3,4"),
        [format!("0,4,0,4,0,3,{}", 3f64.sqrt())]
    );
    assert_eq!(rows("--weight w --every 10", "0,15,4 15,20,8")[1], "10,20,4,8,15,6,2");
    assert_eq!(
        column(&rows("--weight w", "0,1,1000000000000000 1,2,1000000000000001"), 6),
        ["0.5"]
    );
    assert_eq!(
        column(
            &rows("--every 1mo --from 2024-02-01 --to 2024-04-01", "2024-02-28,2024-03-02,1"),
            5
        ),
        [2.0 / 29.0, 1.0 / 31.0].map(|mean: f64| mean.to_string())
    );
}

#[test]
fn matches_counting_instant_by_instant() {
    let mut rng = Rng::with_seed(31);
    for _ in 0..60 {
        let interval = |_| {
            let start = rng.i64(-40..40);
            (start, start + rng.i64(0..25), rng.i64(-30..50), rng.char('a'..='c'))
        };
        let intervals: Vec<_> = (0..30).map(interval).collect();
        let input: String = intervals
            .iter()
            .map(|(start, end, tenths, group)| {
                format!("{start},{end},{},{group}\n", *tenths as f64 / 10.0)
            })
            .collect();
        let (step, from, to) = (rng.i64(1..30), rng.i64(-60..0), rng.i64(1..70));
        let arguments = format!("--start 1 --end 2 --weight 3 --by 4 --every {step} --from {from} --to {to} --above 1.5");
        let output = success(profile(&arguments, input));
        let mut printed = output.lines().skip(1).map(|row| {
            (&row[..1], row[2..].split(',').map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>())
        });

        let instants: Vec<i64> = (from..to).collect();
        for group in ('a'..='c').filter(|&group| intervals.iter().any(|row| row.3 == group)) {
            for bucket in instants.chunk_by(|a, b| a.div_euclid(step) == b.div_euclid(step)) {
                let level = |time: &i64| {
                    intervals
                        .iter()
                        .filter(|row| row.3 == group && (row.0..row.1).contains(time))
                        .map(|row| row.2)
                        .sum::<i64>()
                };
                let levels: Vec<f64> =
                    bucket.iter().map(|time| level(time) as f64 / 10.0).collect();
                let average = |of: &dyn Fn(f64) -> f64| {
                    levels.iter().map(|&level| of(level)).sum::<f64>() / levels.len() as f64
                };
                let (mean, max) =
                    (average(&|level| level), levels.iter().copied().fold(f64::MIN, f64::max));
                let expected = [
                    bucket[0] as f64,
                    (bucket[0] + bucket.len() as i64) as f64,
                    levels.iter().copied().fold(f64::MAX, f64::min),
                    max,
                    bucket[levels.iter().position(|&level| level == max).unwrap()] as f64,
                    mean,
                    average(&|level| (level - mean).powi(2)).sqrt(),
                    average(&|level| f64::from(level > 1.5)),
                ];
                let (name, found) = printed.next().unwrap();
                assert_eq!((name, found.len()), (&*group.to_string(), 8));
                assert!(
                    found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9),
                    "{found:?} is not {expected:?}"
                );
            }
        }
        assert_eq!(printed.next(), None);
    }
}

#[test]
fn weights_are_exact_until_they_cannot_be() {
    assert_eq!(
        rows("--weight w --steps", "0,2,0.1 0,3,0.2 0,2,-0.3 3,4,0.2"),
        ["0,2,0", "2,4,0.2"]
    );
    let rounded = profile("--weight w --steps", "start,end,w\n0,1,0.30000000000000004\n0,1,1000\n");
    assert!(text(&rounded.stderr).contains("rounded"));
    assert_eq!(success(rounded), "start,end,level\n0,1,1000.3\n");
    let overflowing = "start,end,w\n0,2,9223372036854775807\n1,2,1\n";
    assert!(failure(profile("--weight w", overflowing)).contains("the level overflows at 1"));
    assert_eq!(
        rows("--weight w --steps", "0,1,9223372036854775807 1,2,9223372036854775807"),
        ["0,2,9223372036854775807"]
    );
}

#[test]
fn the_axis_is_all_of_i64() {
    let (min, max) = (i64::MIN, i64::MAX);
    assert_eq!(rows("", &format!("{min},{max},1")), [format!("{min},{max},1,1,{min},1,0")]);
    assert_eq!(rows("--every 5000000000000000000", &format!("{min},{max},1")).len(), 4);
}

#[test]
fn buckets_follow_the_zones_clock() {
    let starts = |arguments: &str, row: &str| {
        column(&rows(arguments, row), 0)
            .iter()
            .map(|start| start[5..].replace(":00:00", ""))
            .collect::<Vec<_>>()
    };
    let (spring, autumn) =
        ("2024-03-10_01:30,2024-03-10_04:10,1", "2024-11-03_00:30,2024-11-03_02:10,1");
    assert_eq!(
        starts("--tz America/New_York --every 1h", autumn),
        ["11-03T00-04:00", "11-03T01-04:00", "11-03T01-05:00", "11-03T02-05:00"]
    );
    assert_eq!(
        starts("--tz America/New_York --every 2h", spring),
        ["03-10T00-05:00", "03-10T03-04:00", "03-10T04-04:00"]
    );
    assert_eq!(starts("--tz Asia/Kolkata --every 6h", spring), ["03-10T00+05:30"]);
    assert_eq!(starts("--every 1w --from 2024-03-01", spring), ["03-01T00Z", "03-04T00Z"]);
    assert_eq!(starts("--every 3mo --from 2024-08-01", autumn), ["08-01T00Z", "10-01T00Z"]);
    assert_eq!(starts("--every 10d", "1970-01-02,1970-01-12,1"), ["01-02T00Z", "01-11T00Z"]);
    assert_eq!(
        starts("--every 1d --no-end open", "2024-03-01,2024-03-02,1 2024-03-02,,1"),
        ["03-01T00Z", "03-02T00Z"]
    );
    assert_eq!(starts("--every 1y --from 2023-06-01", autumn), ["06-01T00Z", "01-01T00Z"]);
    assert_eq!(
        starts("--tz America/Sao_Paulo --every 1d", "2018-11-03_12:00,2018-11-04_12:00,1"),
        ["11-03T00-03:00", "11-04T01-02:00"]
    );
}

#[test]
fn clock_changes_and_open_ends_are_resolved_and_counted() {
    let input = "start,end\n2024-03-10 02:30,2024-03-10 04:00\n2024-11-03 01:50,2024-11-03 01:10\n2024-11-03 09:00,NA\n";
    let output = profile("--tz America/New_York --steps --to 2024-11-04 --no-end open", input);
    let notes: Vec<_> = text(&output.stderr)
        .lines()
        .map(|note| note[6..].split(':').next().unwrap().to_owned())
        .collect();
    assert_eq!(
        notes,
        [
            "1 row with no end",
            "2 local times that a clock change repeats",
            "1 local time that a clock change skips"
        ]
    );
    let output = success(output);
    assert!(output.lines().filter(|row| row.ends_with(",1")).eq([
        "2024-03-10T03:30:00-04:00,2024-03-10T04:00:00-04:00,1",
        "2024-11-03T01:50:00-04:00,2024-11-03T01:10:00-05:00,1",
        "2024-11-03T09:00:00-05:00,2024-11-04T00:00:00-05:00,1",
    ]));
}

#[test]
fn ends_come_in_several_forms() {
    let expected = ["2024-03-01T00:00:00Z,2024-03-01T01:30:00Z,1"];
    for duration in ["5400", "1:30:00", "90m", "1h_30m", "PT1H30M"] {
        assert_eq!(
            rows("--duration w --duration-unit s --steps", &format!("2024-03-01,,{duration}")),
            expected
        );
    }
    assert_eq!(rows("--epoch ms --steps", "1709251200000,1709256600000,1"), expected);
    assert_eq!(
        rows("--epoch s --steps", "-0.5,1,1"),
        ["1969-12-31T23:59:59.5Z,1970-01-01T00:00:01Z,1"]
    );
    assert_eq!(rows("--inclusive-end --steps", "3,3,1"), ["3,4,1"]);
    assert_eq!(
        rows("--inclusive-end --steps", "2024-03-01_14:00,2024-03-01,1"),
        ["2024-03-01T14:00:00Z,2024-03-02T00:00:00Z,1"]
    );
}

#[test]
fn regions_keep_their_order_and_chromosomes_their_windows() {
    let bed =
        "browser position chr1\ntrack name=\"a, b\"\nchr2\t100\t200\nchr1\t0\t10\nchr1\t5\t10\n";
    assert_eq!(success(profile("", bed)), "group,start,end,min,max,max_at,mean,stddev\nchr1,0,10,1,2,5,1.5,0.5\nchr2,100,200,1,1,100,1,0\n");
    let folder = tempfile::tempdir().unwrap();
    let with_regions = |regions: &str, input: &str| {
        let path = folder.path().join("regions");
        std::fs::write(&path, regions).unwrap();
        success(run(&["profile", "-", "--regions", path.to_str().unwrap()], input))
            .lines()
            .skip(1)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        with_regions("chr2 150 250\nchrX 1 2\nchr1 5 6\n", bed),
        "chr2,150,250,0,1,150,0.5,0.5 chrX,1,2,0,0,1,0,0 chr1,5,6,2,2,5,2,0"
    );
    assert_eq!(
        with_regions("start,end\n8,12\n3,3\n-2,0\n", "start,end\n0,10\n"),
        "8,12,0,1,8,0.5,0.5 3,3,,,,, -2,0,0,0,-2,0,0"
    );
}

#[test]
fn names_stay_text() {
    let input =
        "start,end,g\n0,1,=1+1\n0,1,-5\n0,1,+\n0,1,\"@\x1b[2J\u{9b}<b>\"\"\"\n0,1,\"\rx\"\n";
    let show = |format: &str| success(profile(&format!("--by g --steps --format {format}"), input));
    assert_eq!(
        show("csv").replace(",0,1,1\n", " "),
        "group,start,end,level\n\"'\rx\" + -5 '=1+1 \"'@\x1b[2J\u{9b}<b>\"\"\" "
    );
    let json: serde_json::Value = serde_json::from_str(&show("json")).unwrap();
    assert_eq!(
        json[4],
        serde_json::json!({"group": "@\x1b[2J\u{9b}<b>\"", "start": 0, "end": 1, "level": 1})
    );
    for output in [show("json"), show("table")] {
        assert!(output.contains("=1+1") && !output.contains(|c: char| c.is_control() && c != '\n'));
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        feed(rangefold(&["profile", "-", "--every", "1"]).stdout(writer), "start,end\n0,100000\n");
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
}

#[test]
fn long_and_unprintable_text_is_tamed() {
    let input = format!("start,end,g\n0,1,a{}z\u{202e}\n", "x".repeat(5000));
    let table = success(profile("--by g --format table", &input));
    assert!(table.len() < 400 && table.contains("x…x") && table.contains("z\\u{202e}"), "{table}");
    assert!(success(profile("--by g", &input)).len() > 5000);
    let wide = failure(profile("", "column,".repeat(5000)));
    assert!(wide.len() < 1000 && wide.contains("and 4961 more"), "{wide}");
    for argument in ["--tz=\x1b[2J\u{202e}", "--\x1b[2J\u{202e}"] {
        let refused = profile(argument, "");
        assert_eq!(refused.status.code(), Some(2));
        assert!(text(&refused.stderr).contains("\\u{1b}[2J\\u{202e}"), "{refused:?}");
    }
}
