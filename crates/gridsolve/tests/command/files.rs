//! No input is destroyed, no answer is lost, and no job aborts.

use std::fs::{self, File};

use crate::{FLOOR, command, feed, run};

#[test]
fn a_failed_run_leaves_files_as_they_were() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map"), FLOOR).unwrap();
    for line in ["route map --svg ./map", "route - --svg map"] {
        assert_eq!(feed(command(line).current_dir(&folder), "?").code, 2);
        assert_eq!(
            fs::read_to_string(folder.path().join("map")).unwrap(),
            FLOOR
        );
    }
}

#[test]
fn an_input_is_kept_however_it_was_opened() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map");
    fs::write(&map, FLOOR).unwrap();
    fs::hard_link(&map, folder.path().join("twin")).unwrap();
    for line in [
        "regions - --svg map",
        "regions twin --svg map",
        "fill - map --svg twin",
        "tile 2x2 --pieces map --svg map",
    ] {
        let done = command(line)
            .current_dir(&folder)
            .stdin(File::open(&map).unwrap())
            .output()
            .unwrap();
        assert_eq!(
            (
                done.status.code(),
                fs::read_to_string(&map).unwrap().as_str()
            ),
            (Some(2), FLOOR),
            "{line}"
        );
    }
}

#[test]
fn a_bad_output_is_refused_before_an_endless_search() {
    for (output, words) in [
        ("no/where.svg", "no/where.svg"),
        ("x.PNG", "not be a PNG"),
        (".", "directory"),
    ] {
        let run = run(
            &format!("tile 30x30 --pieces hexominoes --repeat --count --svg {output}"),
            "",
        );
        assert!(run.code == 2 && run.err.contains(words), "{}", run.err);
    }
}

#[test]
fn a_file_named_by_mistake_is_kept_and_an_earlier_picture_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other");
    let draw = || feed(command("regions - --svg other").current_dir(&folder), FLOOR).code;
    assert_eq!([draw(), draw()], [0, 0]);
    fs::write(&other, FLOOR).unwrap();
    assert_eq!(draw(), 2);
    assert_eq!(fs::read_to_string(&other).unwrap(), FLOOR);
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_followed_and_standard_output_keeps_its_answer() {
    let folder = tempfile::tempdir().unwrap();
    let [link, target, out] =
        ["link.svg", "target.svg", "out"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("target.svg", &link).unwrap();
    feed(
        command("regions - --svg link.svg").current_dir(&folder),
        FLOOR,
    );
    assert!(link.is_symlink() && target.is_file());

    command("tile 1x2 --pieces dominoes --json --svg /dev/stdout")
        .stdout(File::create(&out).unwrap())
        .status()
        .unwrap();
    assert!(
        fs::read_to_string(out)
            .unwrap()
            .contains("</svg>\n{\"outcome\":\"solved\"")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_job_that_outgrows_memory_stops() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("board"),
        format!("{}\n{}\n", "01".repeat(2048), "10".repeat(2048)).repeat(2048),
    )
    .unwrap();
    for line in [
        "tile 100x100 --pieces dominoes --repeat --count",
        "fill board board",
        "regions board --svg a.svg",
    ] {
        let script = format!("ulimit -v 150000; exec \"$0\" {line} --json");
        let mut shell = std::process::Command::new("sh");
        let done = shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_gridsolve")])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(
            done.status.code() == Some(3)
                && String::from_utf8_lossy(&done.stdout).contains("memory"),
            "{line}: {done:?}"
        );
    }
}
