//! The part of the field on show, where a zoomed view must follow the squares.

use glam::Vec2;

use crate::scene::View;
use crate::world::Area;

/// In units. A small screen shows this much of the field, or more while
/// the players are too far apart.
const MIN_SCREEN_SIZE: Vec2 = Vec2::new(380.0, 160.0);
/// A view that pans or zooms hides how evenly a square moves, and makes a GIF large. So it zooms in
/// again only once it shows this many times what it needs to.
const MAX_SLACK: f32 = 1.5;

/// A lesson keeps its scale when it is taken over, so its view pans instead.
pub fn follow_own_square(bounds: Area, view: &View) -> Area {
    let Some(screen) = view.screen else { return bounds };
    let own_red = if view.watches_self() { view.red() } else { None };
    // The last of these has its way. That is green, which leads, unless it has parted for good.
    let mut squares = [own_red, view.blue(screen.id), view.green()];
    if screen.parting.is_some() {
        squares.reverse();
    }
    let positions = squares.into_iter().flatten().map(|square| square.position);
    positions.map(Area::at).fold(bounds, Area::panned_to)
}

/// A script's run is framed once for all, by `whole_run`. Small screens are too narrow for that,
/// so they follow the players as they do live, unless the scenario asks to `zoom`.
pub fn follow_script(
    bounds: Option<Area>,
    whole_run: Option<Area>,
    views: &[View],
) -> Option<Area> {
    if !views[0].is_small_screen() || views[0].settings.zoom {
        return whole_run;
    }
    follow_players(bounds.or(whole_run), views)
}

/// Keeps the players' own squares and the watched entity in sight. A large screen has the whole field.
pub fn follow_players(bounds: Option<Area>, screens: &[View]) -> Option<Area> {
    if !screens[0].is_small_screen() {
        return None;
    }
    let mut occupied = Area::EMPTY;
    for view in screens {
        if view.screen.is_none() && view.shared_figures.is_none() {
            occupied.include(view.start.position.units());
        }
        let own_blue = view.screen.and_then(|screen| view.blue(screen.id));
        for square in [view.green(), own_blue, view.watched_blue()].into_iter().flatten() {
            occupied.include(square.position);
        }
    }
    if occupied.is_empty() {
        return bounds;
    }
    let needed = occupied.framed().size().max(MIN_SCREEN_SIZE);
    let bounds = bounds.unwrap_or(occupied);
    let size = bounds.size().min(needed * MAX_SLACK).max(needed);
    Some(Area::around(bounds.centre(), size).panned_to(occupied))
}
