use glam::{DVec3, dvec3};

use super::layout::TRUE_POSITION;
use super::log::read_alone;
use super::*;
use crate::logs::decode;
use crate::measure::TimedPosition;

/// `flags` are as a message prints them, such as `--columns time=t --time-unit ms`.
fn read_with(text: &str, flags: &str) -> Result<PositionLog<1>, String> {
    let value_of = |flag| flags.split_whitespace().skip_while(|&word| word != flag).nth(1);
    let options = PositionOptions {
        columns: value_of("--columns").map(|text| text.trim_matches(['"', ',']).parse().unwrap()),
        time_unit: value_of("--time-unit").map(|text| text.parse().unwrap()),
    };
    read_alone(text, [TRUE_POSITION], &options).map_err(|error| error.to_string())
}

fn track(text: &str) -> Vec<TimedPosition> {
    read_with(text, "").unwrap().entities.remove(0).tracks[0].clone()
}

/// The refusal, or the doubt about the first entity.
fn complaint(text: &str) -> String {
    match read_with(text, "") {
        Ok(log) => log.entities[0].doubt.as_ref().expect("a doubt").to_string(),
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

fn assert_lasts_four_seconds(log: &PositionLog<1>) {
    for entity in &log.entities {
        let [track] = &entity.tracks;
        assert!(entity.doubt.is_none(), "{:?}", entity.doubt);
        assert_eq!(track.len(), 200);
        assert!((track[199].seconds - track[0].seconds - 3.98).abs() < 1e-4, "{:?}", track[199]);
    }
}

fn saved_as(encoding: &'static encoding_rs::Encoding, text: &str) -> String {
    let (bytes, _, _) = encoding.encode(text);
    decode(&bytes).unwrap()
}

#[test]
fn a_vector_is_read_as_each_engine_prints_it() {
    let texts = [
        "time,position\n0,(0, 0, 0)\n1,(1.5, -2, 3)\n",
        "time,position\n0,\"(0, 0, 0)\"\n1,\"(1.50, -2.00, 3.00)\"\n",
        "time,x,y,z\n0,(0, 0, 0)\n1,(1.5, -2, 3)\n",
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
fn a_unix_clock_is_read_in_any_unit_with_a_note() {
    for per_second in [1e3, 1e6, 1e9] {
        let text = table("timestamp,x,y", |_, seconds, at| {
            format!("{:.0},{},{}", (1.8e9 + seconds) * per_second, at.x, at.y)
        });
        let log = read_with(&text, "").unwrap();
        assert_lasts_four_seconds(&log);
        assert!(log.notes[0].contains("since 1970"));
    }
}

#[test]
fn a_last_row_that_is_cut_short_is_left_out_and_no_other_is() {
    for cut in ["2", "2,", "2,7", "2,7,", "2,7,-"] {
        let text = format!("time_s,x,y\n0,0,0\n1,5,5\n{cut}");
        assert_eq!(track(&text).len(), 2, "{cut}");
    }
    assert_eq!(track("time_s,pos\n0,(0, 0)\n1,(5, 5)\n2,(7, 1").len(), 2);
    assert!(complaint("time_s,x,y\n0,0,0\n1,5\n2,7,7\n").starts_with("line 3"));
    assert!(complaint("time_s,x,y\n0,0,0\n1,5,5\n2,7,seven\n").starts_with("line 4"));
}

#[test]
fn each_complaint_names_its_cause_and_a_flag_that_settles_it() {
    let cases = [
        (
            table("clock,px,py", |_, seconds, at| format!("{seconds},{},{}", at.x, at.y)),
            "the time or the true place",
        ),
        (
            table("Time,Location", |_, seconds, at| format!("{seconds},X={} Y={}", at.x, at.y)),
            "position=Location",
        ),
        (
            table("time,x,y", |frame, _, at| format!("{},{},{}", frame * 20, at.x, at.y)),
            "unit of time",
        ),
        (
            table("time_s,x,y", |frame, _, at| format!("{},{},{}", frame * 200_000, at.x, at.y)),
            "unit of time",
        ),
        (
            table("time,x,y,game_sec", |_, seconds, at| {
                format!("{},{},{},{seconds}", seconds.floor(), at.x, at.y)
            }),
            "too coarse",
        ),
        (
            table("time,id,x,y", |_, seconds, at| {
                format!("{seconds},1,{},{}\n{seconds},2,{},90", at.x, at.y, at.x)
            }),
            "several entities",
        ),
    ];
    for (text, cause) in cases {
        let message = complaint(&text);
        assert!(message.contains(cause), "{message}");
        assert_lasts_four_seconds(&read_with(&text, &message).unwrap());
    }
}

#[test]
fn a_few_waypoints_may_be_minutes_apart_if_the_header_says_seconds() {
    assert!(read_with("time_s,x,y\n0,0,0\n300,5,5\n", "").unwrap().entities[0].doubt.is_none());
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
    assert!(message.starts_with("line 2") && message.ends_with("as UTF-8"), "{message}");
    assert!(is_position_log(&text));
}

#[test]
fn microseconds_and_notes_in_another_code_page_are_read() {
    let text = "Größe\nTime (µs),x,y,note\n0,0,0,é\n500000,5,5,è\n";
    assert_eq!(track(&saved_as(encoding_rs::WINDOWS_1252, text))[1].seconds, 0.5);
}

#[test]
fn an_undecodable_unit_is_not_taken_for_seconds() {
    let text = saved_as(encoding_rs::WINDOWS_1251, "time (мс),x,y\n0,0,0\n500,5,5\n");
    let message = complaint(&text);
    assert!(message.ends_with("save the file as UTF-8"), "{message}");
}
