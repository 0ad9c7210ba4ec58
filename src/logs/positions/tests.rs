use glam::{DVec3, dvec3};

use super::columns::TRUE_TRACK;
use super::log::read_alone;
use super::*;
use crate::logs::decode;
use crate::logs::files::TextFile;
use crate::measure::TimedPosition;

/// `flags` are as a message prints them, such as `--columns time=t --time-unit ms`.
fn read_with(text: &str, flags: &str) -> Result<PositionLog, String> {
    let value_of = |flag| flags.split_whitespace().skip_while(|&word| word != flag).nth(1);
    let options = PositionOptions {
        columns: value_of("--columns").map(|text| text.trim_matches(['"', ',']).parse().unwrap()),
        time_unit: value_of("--time-unit").map(|text| text.parse().unwrap()),
    };
    let file = TextFile { path: "log".into(), text: text.to_owned(), is_utf8: true };
    read_alone(text, &[TRUE_TRACK], &options).map_err(|error| file.error(error).to_string())
}

fn track(text: &str) -> Vec<TimedPosition> {
    read_with(text, "").unwrap().entities.remove(0).tracks[0].clone()
}

/// The refusal, or the flaw of the first entity.
fn complaint(text: &str) -> String {
    match read_with(text, "") {
        Ok(log) => log.entities[0].flaw.as_ref().expect("a flaw").to_string(),
        Err(message) => message,
    }
}

/// Four seconds at 50 rows a second. `row` is given the frame's number, its time and its position.
fn table(header: &str, row: impl Fn(u32, f64, DVec3) -> String) -> String {
    let rows = (0..200).map(|frame| {
        let seconds = f64::from(frame) / 50.0;
        row(frame, seconds, dvec3(seconds * 10.0, seconds * seconds, 0.0)) + "\n"
    });
    format!("{header}\n{}", String::from_iter(rows))
}

fn assert_lasts_four_seconds(log: &PositionLog) {
    for entity in &log.entities {
        let track = &entity.tracks[0];
        assert!(entity.flaw.is_none(), "{:?}", entity.flaw);
        assert_eq!(track.len(), 200);
        assert!((track[199].seconds - track[0].seconds - 3.98).abs() < 1e-4, "{:?}", track[199]);
    }
}

fn saved_as(encoding: &'static encoding_rs::Encoding, text: &str) -> String {
    let (bytes, _, _) = encoding.encode(text);
    decode(&bytes)
}

#[test]
fn a_row_of_units_is_part_of_the_header() {
    let text =
        table("time,x,y\nms,m,m", |frame, _, at| format!("{},{},{}", frame * 20, at.x, at.y));
    assert_lasts_four_seconds(&read_with(&text, "").unwrap());
}

#[test]
fn a_vector_is_read_as_each_engine_prints_it() {
    let texts = [
        "time,position\n0,(0, 0, 0)\n1,(1.5, -2, 3)\n",
        "time,position\n0,\"(0, 0, 0)\"\n1,\"(1.50, -2.00, 3.00)\"\n",
        "My game\nTIME;Position\n0;(0,0, 0,0, 0,0)\n1;(1,5, -2,0, 3,0)\n",
        "time\tpos\n0\tVec3(0.0, 0.0, 0.0)\n1\tVec3(1.5, -2.0, 3.0)\n",
        "time,pos\n0,X=0 Y=0 Z=0\n1,X=1.500 Y=-2.000 Z=3.000\n",
    ];
    for text in texts {
        assert_eq!(track(text)[1].position, dvec3(1.5, -2.0, 3.0), "{text}");
    }
    assert!(complaint("time,x,y\n0,(1.5),2\n1,3,4\n").contains("`(1.5)` is not a number"));
}

#[test]
fn a_unix_clock_is_read_in_any_unit() {
    for per_second in [1e3, 1e6, 1e9] {
        let text = table("timestamp,x,y", |_, seconds, at| {
            format!("{:.0},{},{}", (1.8e9 + seconds) * per_second, at.x, at.y)
        });
        let log = read_with(&text, "").unwrap();
        assert_lasts_four_seconds(&log);
    }
}

#[test]
fn a_last_row_that_is_cut_short_is_left_out_and_no_other_is() {
    for cut in ["2", "2,", "2,7", "2,7,", "2,7,-"] {
        let text = format!("time_s,x,y\n0,0,0\n1,5,5\n{cut}");
        assert_eq!(track(&text).len(), 2, "{cut}");
    }
    assert_eq!(track("time_s,pos\n0,(0, 0)\n1,(5, 5)\n2,(7, 1").len(), 2);
    assert!(complaint("time_s,x,y\n0,0,0\n1,5\n2,7,7\n").starts_with("log: line 3"));
    assert!(complaint("time_s,x,y\n0,0,0\n1,5,5\n2,7,seven\n").starts_with("log: line 4"));
}

#[test]
fn each_complaint_names_its_cause_and_a_flag_that_settles_it() {
    let cases = [
        (
            table("clock,px,py", |_, seconds, at| format!("{seconds},{},{}", at.x, at.y)),
            "time=clock,x=px,y=py",
            "",
        ),
        (
            table("Time,Location", |_, seconds, at| format!("{seconds},X={} Y={}", at.x, at.y)),
            "position for a vector",
            "--columns position=Location",
        ),
        (
            table("time,x,y", |frame, _, at| format!("{},{},{}", frame * 20, at.x, at.y)),
            "unit of time",
            "",
        ),
        (
            table("time_s,x,y", |frame, _, at| format!("{},{},{}", frame * 200_000, at.x, at.y)),
            "unit of time",
            "",
        ),
        (
            table("time,x,y,game_sec", |_, seconds, at| {
                format!("{},{},{},{seconds}", seconds.floor(), at.x, at.y)
            }),
            "too coarse; log more decimals, or name a finer column with --columns time=",
            "--columns time=game_sec",
        ),
        (
            table("time,id,x,y", |_, seconds, at| {
                format!("{seconds},1,{},{}\n{seconds},2,{},90", at.x, at.y, at.x)
            }),
            "--columns entity=",
            "--columns entity=id",
        ),
    ];
    // Where only the user can know the column, the flag in the message is filled in.
    for (text, cause, filled_in) in cases {
        let message = complaint(&text);
        assert!(message.contains(cause), "{message}");
        let flags = if filled_in.is_empty() { &message } else { filled_in };
        assert_lasts_four_seconds(&read_with(&text, flags).unwrap());
    }
}

#[test]
fn a_few_waypoints_may_be_minutes_apart_if_the_header_says_seconds() {
    assert!(read_with("time_s,x,y\n0,0,0\n300,5,5\n", "").unwrap().entities[0].flaw.is_none());
    assert!(complaint("time,x,y\n0,0,0\n300,5,5\n").contains("--time-unit"));
}

#[test]
fn a_column_that_is_named_but_absent_or_of_no_use_is_refused() {
    let text = "time_s,x,y,hp\n0,0,0,9\n1,5,5,9\n";
    let refusal = |flags| read_with(text, flags).err().unwrap();
    assert!(refusal("--columns entity=id").contains("no column `id`"));
    assert!(refusal("--columns client_x=hp").contains("does not apply"));
}

#[test]
fn entities_whose_names_become_equal_are_not_blended() {
    let utf8 = "time_s,name,x,y\n0,Jürgen,0,0\n1,Jörgen,5,5\n";
    assert_eq!(read_with(utf8, "").unwrap().entities.len(), 2);

    let text = saved_as(encoding_rs::WINDOWS_1252, utf8);
    let message = complaint(&text);
    assert!(message.starts_with("log: line 2") && message.ends_with("as UTF-8"), "{message}");
}

#[test]
fn a_title_and_notes_in_another_code_page_are_read_and_microseconds_are_refused() {
    let text = "Größe\nTime (us),x,y,note\n0,0,0,é\n500000,5,5,è\n";
    assert_eq!(track(&saved_as(encoding_rs::WINDOWS_1252, text))[1].seconds, 0.5);

    let text = text.replace("us", "µs");
    assert_eq!(track(&text)[1].seconds, 0.5);
    assert!(complaint(&saved_as(encoding_rs::WINDOWS_1252, &text)).ends_with("as UTF-8"));
}

#[test]
fn an_undecodable_unit_is_not_taken_for_seconds() {
    let text = saved_as(encoding_rs::WINDOWS_1251, "time (мс),x,y\n0,0,0\n500,5,5\n");
    let message = complaint(&text);
    assert!(message.ends_with("save the file as UTF-8"), "{message}");
}

#[test]
fn axes_are_suggested_only_if_one_set_of_names_differs_by_their_letters() {
    let row = |_, seconds: f64, at: DVec3| format!("{seconds},{},{},1.7", at.x, at.y);
    let suffixed = table("t_head,x_head,y_head,z_head", row);
    let message = complaint(&suffixed);
    assert!(message.contains("time=t_head,x=x_head,y=y_head,z=z_head"), "{message}");
    assert_lasts_four_seconds(&read_with(&suffixed, &message).unwrap());

    let message = complaint("time,screen_x,screen_y,map_X,map_Y,map_Z\n0,1,2,3,4,5\n");
    assert!(message.contains("`screen_y`, `map_X`") && !message.contains("x="), "{message}");
}

#[test]
fn an_entity_whose_height_is_always_empty_is_flat() {
    let text = "time_s,player,x,y,z\n0,a,1,2,3\n1,a,4,5,6\n0,b,1,2,\n1,b,7,8,\n";
    let log = read_with(text, "").unwrap();
    let ends = log.entities.iter().map(|entity| entity.tracks[0][1].position);
    assert_eq!(Vec::from_iter(ends), [dvec3(4.0, 5.0, 6.0), dvec3(7.0, 8.0, 0.0)]);

    let sometimes = "time_s,x,y,z\n0,1,2,3\n1,4,5,\n2,7,8,9\n";
    assert!(complaint(sometimes).contains("line 3: an entity's positions must all have the same"));
    assert_eq!(read_with(sometimes, "--columns x=x,y=y").unwrap().entities[0].tracks[0].len(), 3);
}

#[test]
fn columns_are_given_by_number_under_any_header_or_none() {
    for title in ["", "My run", "a b c d", "time x y z", "Run 4\n\na b c d"] {
        let text = table(title, |_, seconds, at| format!("{seconds}  7 {} {}", at.x, at.y));
        for text in [text.clone(), text.replace("  ", " ").replace(' ', ";").replace('.', ",")] {
            let log = read_with(&text, "--columns time=1,x=3,y=4").unwrap();
            assert_lasts_four_seconds(&log);
            assert_eq!(log.entities[0].tracks[0][50].position, dvec3(10.0, 1.0, 0.0), "{title}");
        }
    }
}

#[test]
fn rising_times_with_decimal_commas_keep_their_header_and_an_unread_axis_is_named() {
    let text = "Zeit;A;B;Tiefe\n0,0;0,5;1;7,0\n16,7;0,6;1;6,9\n33,3;0,7;1;6,8\n";
    assert!(complaint(text).contains("`Zeit`, `A`, `B`, `Tiefe`"), "{}", complaint(text));

    let log = read_with("time_s,x,y,depth\n0,0,0,0\n0.1,1,1,1\n", "").unwrap();
    assert_eq!(log.notes, ["These columns are not read: `depth`."]);
}
