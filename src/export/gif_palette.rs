//! A GIF's one fixed palette: the scene's colours, and the blends of them that soft edges produce.

use std::collections::HashMap;

use crate::lab::settings::Theme;
use crate::scene::{Colour, palette};

/// The way from one colour to another is cut into this many steps.
const BLEND_STEPS: u8 = 7;
/// Colours that are drawn over each other. Every colour is also drawn over the background.
const OVERLAPS: [(Colour, Colour); 6] = [
    (palette::RULE, palette::INK),
    (palette::BLUE, palette::GREEN),
    (palette::BLUE, palette::RED),
    (palette::BLUE, palette::GREEN_SHADE),
    (palette::GREEN_SHADE, palette::GREEN),
    (palette::GREEN_SHADE, palette::RED),
];

pub struct GifPalette {
    colours: Vec<Colour>,
    /// The nearest entry to each RGB value met so far.
    nearest_cache: HashMap<[u8; 3], u8>,
}

impl GifPalette {
    pub fn new(themes: &[Theme]) -> Self {
        let mut colours = Vec::new();
        for &theme in themes {
            let themed = |colour| palette::in_theme(colour, theme);
            colours.extend(palette::IN_CLIPS.iter().copied().map(themed));

            // The first of `IN_CLIPS` is the background itself.
            let over_background =
                palette::IN_CLIPS[1..].iter().map(|&colour| (palette::BACKGROUND, colour));
            for (under, over) in over_background.chain(OVERLAPS) {
                for step in 1..BLEND_STEPS {
                    let fraction = f32::from(step) / f32::from(BLEND_STEPS);
                    colours.push(themed(under).lerp(themed(over), fraction));
                }
            }
        }
        Self { colours, nearest_cache: HashMap::new() }
    }

    /// One more entry, after the colours. A pixel with this index keeps the last frame's colour.
    pub fn transparent_index(&self) -> u8 {
        self.colours.len() as u8
    }

    /// The GIF's colour table: red, green and blue for each entry.
    pub fn colour_table(&self) -> Vec<u8> {
        let mut table: Vec<u8> = self.colours.iter().flat_map(|colour| colour.0).collect();
        let transparent_entry = palette::BACKGROUND;
        table.extend(transparent_entry.0);
        table
    }

    pub fn nearest_index(&mut self, rgb: [u8; 3]) -> u8 {
        let search = || {
            let distance_to = |&index: &usize| distance_squared(self.colours[index].0, rgb);
            (0..self.colours.len()).min_by_key(distance_to).unwrap_or(0) as u8
        };
        *self.nearest_cache.entry(rgb).or_insert_with(search)
    }
}

fn distance_squared(a: [u8; 3], b: [u8; 3]) -> u32 {
    (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2)).sum()
}
