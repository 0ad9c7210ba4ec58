//! What the picture says while the client is not connected.

use std::time::Duration;

use glam::{Vec2, vec2};

use crate::client::ConnectionStatus;
use crate::net::protocol::{Refusal, TIMEOUT, VERSION};
use crate::scene::draw::{Canvas, QUIET, Style};
use crate::scene::geometry::Area;
use crate::scene::palette;
use crate::scene::text::words;
use crate::scene::view::{ShownIn, View};

/// An ordinary join is over before this, and needs no explanation.
const USUAL_JOIN_TIME: Duration = Duration::from_millis(700);
const HALF_LINE: Vec2 = vec2(0.0, 15.0);

/// What is wrong with a connection that the field is still drawn for.
pub fn trouble(view: &View) -> Option<String> {
    let lang = view.settings.lang;
    match view.client.status() {
        ConnectionStatus::Silent(silence) => {
            Some(words::SILENT.with(lang, format!("{:.1}", silence.as_secs_f64())))
        }
        ConnectionStatus::Waiting if view.client.now() >= TIMEOUT => {
            Some(words::LINK_IS_DOWN.text(lang).to_owned())
        }
        _ => None,
    }
}

/// Whether a window has gone so long without a server that it should say why.
pub fn needs_explanation(view: &View) -> bool {
    view.shown_in == ShownIn::Live
        && view.client.session().is_none()
        && view.client.now() > USUAL_JOIN_TIME
}

/// In place of the field: why there is none, and what to do.
pub fn draw_explanation(canvas: &mut Canvas, area: Area, status: ConnectionStatus) {
    let lang = canvas.lang;
    let (cause, advice) = match status {
        ConnectionStatus::Refused(Refusal::Full { clients }) => {
            (words::FULL.with(lang, clients), words::JOINS_BY_ITSELF)
        }
        ConnectionStatus::Refused(Refusal::Version { server }) => {
            (words::OTHER_VERSION.with_all(lang, [server, VERSION]), words::SAME_RELEASE)
        }
        ConnectionStatus::Joining => (words::JOINING.text(lang).to_owned(), words::JOINS_BY_ITSELF),
        _ => (words::WAITING.text(lang).to_owned(), words::JOINS_BY_ITSELF),
    };
    let centre = area.centre();
    canvas.border(area);
    canvas.text(centre - HALF_LINE, Style::large(palette::NOTICE).centred(), &cause);
    canvas.text(centre + HALF_LINE, QUIET.centred(), advice.text(lang));
}
