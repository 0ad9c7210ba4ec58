use std::fs;
use std::process::Command;

use crate::support::stdout_of;
use crate::{assert_fails, files_in, lerplab_in};

const OLD_MP4: &[u8] = b"\0\0\0 ftyp old";
const RUN: &str = "render --keys none:0.5,right:1 --duration 1.21 --link wifi";

/// The picture after the last frame, as RGB, and each frame's delay.
fn play_gif(bytes: &[u8]) -> (Vec<[u8; 3]>, Vec<u16>) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).unwrap();
    assert_eq!(
        (decoder.width(), decoder.height(), decoder.repeat()),
        (960, 540, gif::Repeat::Infinite)
    );
    let (mut screen, mut delays) = (vec![[0; 3]; 960 * 540], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        delays.push(frame.delay);
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            screen[(top + index / width) * 960 + left + index % width] =
                [pixel[0], pixel[1], pixel[2]];
        }
    }
    (screen, delays)
}

#[test]
fn a_gif_loops_at_50_fps_is_the_same_twice_and_shows_what_a_png_shows() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, still] = [("a.gif", ""), ("b.gif", ""), ("c.png", "--fps 50 --at 1.2")]
        .map(|(name, flags)| {
            stdout_of(&mut lerplab_in(folder.path(), &format!("{RUN} --out {name} {flags}")));
            fs::read(folder.path().join(name)).unwrap()
        });
    assert!(first == second);
    let (screen, delays) = play_gif(&first);
    assert_eq!(delays, [2; 61]);
    let still = tiny_skia::Pixmap::decode_png(&still).unwrap();
    let differs =
        |(gif, png): &(&[u8; 3], &[u8])| gif.iter().zip(*png).any(|(a, b)| a.abs_diff(*b) > 60);
    assert!(screen.iter().zip(still.data().chunks(4)).filter(differs).count() < 20);
}

#[test]
fn all_presets_writes_six_clips() {
    let folder = tempfile::tempdir().unwrap();
    stdout_of(&mut lerplab_in(folder.path(), "render --all-presets --out clips --duration 0.1"));
    let names = files_in(&folder.path().join("clips"));
    assert_eq!(
        Vec::from_iter(names.iter().map(|name| &name[..2])),
        ["1-", "2-", "3-", "4-", "5-", "6-"]
    );
}

#[test]
fn one_preset_is_the_same_picture_as_in_all_presets() {
    let folder = tempfile::tempdir().unwrap();
    stdout_of(&mut lerplab_in(folder.path(), "render --all-presets --format png --out ."));
    stdout_of(&mut lerplab_in(folder.path(), "render --preset 3 --out one.png"));
    let [one, third] = ["one.png", "3-all-three-20hz.png"].map(|name| folder.path().join(name));
    assert!(fs::read(one).unwrap() == fs::read(third).unwrap());
}

#[test]
fn a_switch_s_flag_overrules_a_scenario_either_way() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("run.toml"), "version = 1").unwrap();
    let render = |arguments: &str| {
        let arguments = format!("render --duration 1 --out a.png {arguments}");
        stdout_of(&mut lerplab_in(folder.path(), arguments.trim_end()));
        fs::read(folder.path().join("a.png")).unwrap()
    };
    let without_plots = render("");
    assert!(render("run.toml --no-plots") == without_plots);
    assert!(render("run.toml") == render("--plots") && render("--plots") != without_plots);
}

#[test]
fn an_mp4_has_60_frames_a_second() {
    let folder = tempfile::tempdir().unwrap();
    stdout_of(&mut lerplab_in(folder.path(), &format!("{RUN} --out clip.mp4")));
    let query =
        "-v error -show_entries stream=width,height,r_frame_rate,nb_frames -of csv=p=0 clip.mp4";
    assert_eq!(
        stdout_of(Command::new("ffprobe").args(query.split(' ')).current_dir(folder.path())).trim(),
        "960,540,60/1,73"
    );
}

#[test]
fn a_missing_ffmpeg_is_explained_and_the_old_file_stays() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("clip.mp4"), OLD_MP4).unwrap();
    assert_fails(
        lerplab_in(folder.path(), &format!("{RUN} --out clip.mp4")).env("PATH", folder.path()),
        1,
        "needs ffmpeg",
    );
    assert_eq!(files_in(folder.path()), ["clip.mp4"]);
    assert_eq!(fs::read(folder.path().join("clip.mp4")).unwrap(), OLD_MP4);
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_no_half_written_file() {
    use crate::support::{Process, wait_for};
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("clip.gif"), "GIF89a old").unwrap();
    let mut render =
        Process::start(&mut lerplab_in(folder.path(), "render --duration 600 --out clip.gif"));
    wait_for("the work to begin", || (files_in(folder.path()).len() == 2).then_some(()));
    assert_eq!(render.interrupt(), Some(1));
    assert_eq!(files_in(folder.path()), ["clip.gif"]);
    assert_eq!(fs::read(folder.path().join("clip.gif")).unwrap(), b"GIF89a old");
}

#[test]
#[cfg(unix)]
fn an_mp4_that_could_not_be_finished_is_an_error_and_the_old_file_stays() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("clip.mp4"), OLD_MP4).unwrap();
    let script =
        "trap '' XFSZ; ulimit -f 20; exec \"$0\" render --bots 2 --duration 1 --out clip.mp4";
    let mut limited = Command::new("sh");
    limited.args(["-c", script, env!("CARGO_BIN_EXE_lerplab")]).current_dir(folder.path());
    assert_eq!(limited.output().unwrap().status.code(), Some(1));
    assert_eq!(files_in(folder.path()), ["clip.mp4"]);
    assert_eq!(fs::read(folder.path().join("clip.mp4")).unwrap(), OLD_MP4);
}

#[test]
fn a_clip_can_be_trimmed_slowed_and_made_a_strip() {
    let folder = tempfile::tempdir().unwrap();
    stdout_of(&mut lerplab_in(
        folder.path(),
        "render --preset 4 --from 1 --to 1.2 --speed 0.25 --out slow.gif",
    ));
    assert_eq!(play_gif(&fs::read(folder.path().join("slow.gif")).unwrap()).1, [2; 40]);
    stdout_of(&mut lerplab_in(
        folder.path(),
        "render --preset 4 --size strip --theme light --out strip.png",
    ));
    let strip = tiny_skia::Pixmap::load_png(folder.path().join("strip.png")).unwrap();
    assert_eq!((strip.width(), strip.height(), &strip.data()[..3]), (960, 200, &[255; 3][..]));
}

#[test]
fn the_tour_and_a_teacher_s_own_lessons_are_written_in_order() {
    let folder = tempfile::tempdir().unwrap();
    stdout_of(&mut lerplab_in(folder.path(), "render --tour --duration 0.1 --out all"));
    let names = files_in(&folder.path().join("all"));
    assert!(
        names.len() >= 12
            && names
                .iter()
                .zip(1..)
                .all(|(name, number)| name.starts_with(&format!("{number:02}-")))
    );

    fs::write(folder.path().join("1-mine.toml"), "version = 1\nduration = 1\ncaption = '𒀀'")
        .unwrap();
    let output =
        lerplab_in(folder.path(), "render --tour . --format png --out own").output().unwrap();
    assert_eq!(files_in(&folder.path().join("own")), ["1-mine.png"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains('𒀀'), "a missing glyph is reported");
}
