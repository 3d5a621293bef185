//! What the plots of `profile` say, and how their files are written.

use crate::{failure, feed, rangefold, run, success};

/// The plot of `input`, which is saved as `stays.csv`.
fn svg(arguments: &str, input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("stays.csv"), input).unwrap();
    let mut command = rangefold(&["profile", "stays.csv", "--plot", "plot.svg"]);
    success(feed(command.args(super::split(arguments)).current_dir(&folder), ""));
    std::fs::read_to_string(folder.path().join("plot.svg")).unwrap()
}

/// Its pieces of text.
fn texts(arguments: &str, input: &str) -> Vec<String> {
    svg(arguments, input)
        .split("<text")
        .skip(1)
        .map(|element| element.split(['>', '<']).nth(1).unwrap().trim().to_owned())
        .collect()
}

#[track_caller]
fn assert_says(arguments: &str, input: &str, expected: &[&str]) {
    let texts = texts(arguments, input);
    assert!(expected.iter().all(|text| texts.contains(&text.to_string())), "{texts:?}");
}

#[test]
fn a_plot_speaks_of_its_data() {
    let stays =
        "start,end,beds,g\n2014-03-22 16:31,2014-03-25,55,<b>&\x01\n2014-03-21,2014-03-22,2,b\n";
    let peak = "peak 55 on Sat 22 Mar 2014, 16:31";
    assert_says(
        "--weight beds --every 1d --above 30",
        stays,
        &["beds in stays.csv", "beds", peak, "above 30", "mean", "22 Mar 2014"],
    );
    assert_says("--by g --title '<i>'", stays, &["&lt;i&gt;", "&lt;b&gt;&amp;\\u{1}", "b"]);
    assert_says(
        "--weight beds --every 1h --cycle day --stats p95",
        stays,
        &[peak, "p95", "06:00", "24:00"],
    );
    assert_says(
        "--weight beds --every 1h --cycle week",
        stays,
        &[peak, "mean", "Mon", "Sun", "60"],
    );
    let many: String = (0..20).map(|group| format!("0,1,{group}\n")).collect();
    assert_says("--start 1 --end 2 --by 3", &many, &["the 12 highest of 20 groups"]);
}

#[test]
fn a_zone_is_named_only_if_the_times_have_one() {
    let stays = |zone: &str| format!("start,end\n2024-03-01 08:00{zone},2024-03-02 09:00{zone}\n");
    assert_says("", &stays(""), &["time"]);
    assert_says("--every 1h --cycle day", &stays(""), &["time of day"]);
    assert_says("--from 2024-03-01", &stays("Z"), &["time (UTC)"]);
    assert_says("--tz UTC", &stays(""), &["time (UTC)"]);
}

#[test]
fn only_the_time_that_is_kept_is_drawn() {
    let stays =
        "start,end,w\n2024-03-01 00:00,2024-03-04 00:00,1\n2024-03-01 20:00,2024-03-01 21:00,99\n";
    let options = "--weight w --during 08:00-18:00";
    let title = "w in stays.csv, during 08:00-18:00";
    assert_says(options, stays, &[title, "peak 1 on Fri 1 Mar 2024, 08:00"]);
    assert_eq!(svg(options, stays).matches("<polygon").count(), 3);
}

#[test]
fn a_what_if_is_drawn_against_capacity() {
    let jobs = "start,end,gpus\n2024-03-01,2024-03-03,2\n2024-03-02,2024-03-03,1\n";
    let title = "Share turned away in stays.csv, by capacity";
    assert_says(
        "--capacity 3,1",
        jobs,
        &[title, "turned away (%)", "50", "capacity", "2 arrivals"],
    );
    assert_says(
        "--capacity 1.5,2 --weight gpus --when-full wait",
        jobs,
        &[
            "wait (hours)",
            "25",
            "capacity (gpus)",
            "1.7",
            "p95",
            "2 arrivals, 1 never served at 1.5",
        ],
    );
    assert_eq!(svg("--capacity 7", jobs).matches("<circle").count(), 1);
    assert_eq!(svg("--capacity 0.5,7 --when-full wait", jobs).matches("<circle").count(), 3);
}

#[test]
fn large_numbers_are_separated_and_a_blank_group_has_a_title() {
    assert_says(
        "--weight w --by g --above 12000.5",
        "start,end,w,g\n4000,9000,25000,\n0,1,1,a\n",
        &["peak 25,000 at 4,000", "above 12,000.5", "20,000", "(blank)"],
    );
}

#[test]
fn a_percentile_keeps_its_colour() {
    let colour = |stats: &str, name: &str| {
        let svg = svg(&format!("--every 1 --stats {stats}"), "start,end\n0,9\n");
        let before = svg.split(&format!("\n{name}\n")).next().unwrap();
        let swatch = before.rsplit("<rect").next().unwrap();
        swatch.split("fill=").nth(1).unwrap()[..9].to_owned()
    };
    assert_eq!(colour("p95", "p95"), colour("total,p50,p95", "p95"));
    assert_eq!(colour("p42", "p42"), colour("p7,p42", "p42"));
    assert_ne!(colour("p7,p42", "p7"), colour("p7,p42", "p42"));
}

#[test]
fn an_error_names_the_plot_as_it_was_given() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = rangefold(&["profile", "-", "--plot", "absent/load.svg"]);
    let error = failure(feed(command.current_dir(&folder), "start,end\n0,1\n"));
    assert!(error.contains("absent/load.svg: cannot write") && !error.contains(".tmp"), "{error}");
}

#[test]
fn ticks_are_round() {
    let texts = texts("--weight w", "start,end,w\n0,1,-0.3\n1,2,0.2\n");
    assert!(
        texts.windows(6).any(|ticks| ticks == ["-0.3", "-0.2", "-0.1", "0", "0.1", "0.2"]),
        "{texts:?}"
    );
    let far = "start,end\n1000000000000000000,1000000000000000040\n";
    assert_says("", far, &["1,000,000,000,000,000,000", "1,000,000,000,000,000,040"]);
    assert_says(
        "--weight w",
        &format!("start,end,w\n{},{},9e18\n", i64::MIN, i64::MAX),
        &["0", "2e18"],
    );
}

#[test]
fn a_plot_replaces_only_an_old_plot_and_only_when_complete() {
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("load.svg");
    let path = plot.to_str().unwrap();
    std::fs::write(&plot, "old").unwrap();
    failure(run(&["profile", "-", "--plot", path], "start,end\n2,1\n"));
    assert!(failure(run(&["profile", "-", path, "--plot", path], ""))
        .contains("would replace an input"));
    assert_eq!(
        (std::fs::read_to_string(&plot).unwrap(), folder.path().read_dir().unwrap().count()),
        ("old".into(), 1)
    );
}

#[cfg(unix)]
#[test]
fn a_replaced_plot_keeps_its_link_and_permissions() {
    use std::os::unix::fs::{symlink, PermissionsExt};
    let folder = tempfile::tempdir().unwrap();
    let [link, target] = ["link.svg", "target.svg"].map(|name| folder.path().join(name));
    symlink("target.svg", &link).unwrap();
    let draw = || run(&["profile", "-", "--plot", link.to_str().unwrap()], "start,end\n0,1\n");
    success(draw());
    std::fs::write(&target, "old").unwrap();
    std::fs::set_permissions(&target, PermissionsExt::from_mode(0o640)).unwrap();
    success(draw());
    assert!(link.is_symlink() && std::fs::read_to_string(&target).unwrap().starts_with("<svg"));
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
