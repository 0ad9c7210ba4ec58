//! Looping GIFs, kept small by one fixed palette and by storing only the pixels that change.

use std::collections::HashMap;
use std::io::Write;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use glam::UVec2;

use crate::lab::settings::Theme;
use crate::scene::{Colour, palette};

/// The scene's colours, and the blends of them that smooth edges produce.
fn colours(theme: Theme) -> Vec<Colour> {
    let themed = |colour| palette::in_theme(colour, theme);
    const STEPS: u8 = 7;
    let on_ground = palette::ALL[1..].iter().map(|&ink| (palette::BACKGROUND, ink));
    let on_each_other = [
        (palette::RULE, palette::INK),
        (palette::CLIENT, palette::LOCAL),
        (palette::CLIENT, palette::SERVER),
        (palette::CLIENT, palette::LOCAL_SHADE),
        (palette::LOCAL_SHADE, palette::LOCAL),
        (palette::LOCAL_SHADE, palette::SERVER),
    ];
    let blends = |(from, to): (Colour, Colour)| {
        (1..STEPS)
            .map(move |step| themed(from).toward(themed(to), f32::from(step) / f32::from(STEPS)))
    };
    palette::ALL
        .iter()
        .copied()
        .map(themed)
        .chain(on_ground.chain(on_each_other).flat_map(blends))
        .collect()
}

pub struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    size: UVec2,
    hundredths_per_frame: u16,
    colours: Vec<Colour>,
    nearest: HashMap<[u8; 3], u8>,
    /// The last frame, as RGBA and as palette indices.
    last_pixels: Vec<u8>,
    on_screen: Vec<u8>,
}

impl<W: Write> GifWriter<W> {
    /// `fps` must divide 100.
    pub fn new(out: W, size: UVec2, fps: u32, themes: &[Theme]) -> anyhow::Result<Self> {
        let colours = Vec::from_iter(themes.iter().copied().flat_map(colours));
        // One more entry, which stands for "unchanged".
        let table: Vec<u8> =
            colours.iter().chain([&palette::BACKGROUND]).flat_map(|colour| colour.0).collect();
        let mut encoder = Encoder::new(out, size.x.try_into()?, size.y.try_into()?, &table)?;
        encoder.set_repeat(Repeat::Infinite)?;
        let pixels = (size.x * size.y) as usize;
        Ok(Self {
            encoder,
            size,
            hundredths_per_frame: (100 / fps) as u16,
            on_screen: vec![colours.len() as u8; pixels],
            last_pixels: vec![0; pixels * 4],
            colours,
            nearest: HashMap::new(),
        })
    }

    pub fn write_frame(&mut self, rgba: &[u8]) -> anyhow::Result<()> {
        let (width, unchanged) = (self.size.x as usize, self.colours.len() as u8);
        let mut changes = vec![unchanged; self.on_screen.len()];
        let (mut min, mut max) = (self.size - 1, UVec2::ZERO);
        let rows = rgba.chunks_exact(width * 4).zip(self.last_pixels.chunks_exact(width * 4));
        for (y, (row, last_row)) in rows.enumerate().filter(|(_, (row, last_row))| row != last_row)
        {
            let pixels = row.as_chunks::<4>().0.iter().zip(last_row.as_chunks::<4>().0);
            for (x, (&[red, green, blue, _], _)) in
                pixels.enumerate().filter(|(_, (pixel, last))| pixel != last)
            {
                let index = *self
                    .nearest
                    .entry([red, green, blue])
                    .or_insert_with_key(|rgb| nearest(&self.colours, *rgb));
                if std::mem::replace(&mut self.on_screen[y * width + x], index) != index {
                    changes[y * width + x] = index;
                    let at = UVec2::new(x as u32, y as u32);
                    (min, max) = (min.min(at), max.max(at));
                }
            }
        }
        self.last_pixels.copy_from_slice(rgba);

        // A frame in which nothing changed is one clear pixel.
        let min = min.min(max);
        let rows = changes.chunks_exact(width).take(max.y as usize + 1).skip(min.y as usize);
        let cropped =
            Vec::from_iter(rows.map(|row| &row[min.x as usize..=max.x as usize])).concat();
        Ok(self.encoder.write_frame(&Frame {
            delay: self.hundredths_per_frame,
            dispose: DisposalMethod::Keep,
            transparent: Some(unchanged),
            left: min.x as u16,
            top: min.y as u16,
            width: (max.x - min.x + 1) as u16,
            height: (max.y - min.y + 1) as u16,
            buffer: cropped.into(),
            ..Frame::default()
        })?)
    }

    pub fn finish(self) -> anyhow::Result<()> {
        Ok(self.encoder.into_inner()?.flush()?)
    }
}

fn nearest(colours: &[Colour], rgb: [u8; 3]) -> u8 {
    let distance = |colour: &Colour| {
        colour.0.iter().zip(rgb).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
    };
    (0..colours.len()).min_by_key(|&index| distance(&colours[index])).unwrap_or(0) as u8
}
