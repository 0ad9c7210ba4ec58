//! Looping GIFs, kept small by one fixed palette and by storing only the pixels that change.

use std::io::Write;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use glam::UVec2;

use super::gif_palette::GifPalette;
use crate::lab::settings::Theme;

const BYTES_PER_PIXEL: usize = 4;

pub struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    size: UVec2,
    hundredths_per_frame: u16,
    palette: GifPalette,
    /// The last frame as it was given, so that a pixel that is the same costs no search.
    last_rgba: Vec<u8>,
    /// The last frame as a viewer shows it, in palette indices.
    shown: Vec<u8>,
}

impl<W: Write> GifWriter<W> {
    /// `fps` must divide 100.
    pub fn new(out: W, size: UVec2, fps: u32, themes: &[Theme]) -> anyhow::Result<Self> {
        let palette = GifPalette::new(themes);
        let width = u16::try_from(size.x)?;
        let height = u16::try_from(size.y)?;
        let mut encoder = Encoder::new(out, width, height, &palette.colour_table())?;
        encoder.set_repeat(Repeat::Infinite)?;

        let pixel_count = (size.x * size.y) as usize;
        Ok(Self {
            encoder,
            size,
            hundredths_per_frame: (100 / fps) as u16,
            // No real pixel has these values, so the whole of the first frame counts as changed.
            last_rgba: vec![0; pixel_count * BYTES_PER_PIXEL],
            shown: vec![palette.transparent_index(); pixel_count],
            palette,
        })
    }

    pub fn write_frame(&mut self, rgba: &[u8]) -> anyhow::Result<()> {
        let (min, max, indices) = self.advance_to(rgba);
        let changed_size = max - min + 1;
        let rows =
            indices.chunks(self.size.x as usize).take(max.y as usize + 1).skip(min.y as usize);
        let cropped: Vec<&[u8]> = rows.map(|row| &row[min.x as usize..=max.x as usize]).collect();
        self.encoder.write_frame(&Frame {
            delay: self.hundredths_per_frame,
            dispose: DisposalMethod::Keep,
            transparent: Some(self.palette.transparent_index()),
            left: min.x as u16,
            top: min.y as u16,
            width: changed_size.x as u16,
            height: changed_size.y as u16,
            buffer: cropped.concat().into(),
            ..Frame::default()
        })?;
        Ok(())
    }

    pub fn finish(self) -> anyhow::Result<()> {
        let mut out = self.encoder.into_inner()?;
        out.flush()?;
        Ok(())
    }

    /// Makes `rgba` the last frame, and returns what that changed: the first and the last pixel of
    /// the smallest rectangle that holds every change, and a palette index for every pixel of the
    /// frame, which is the transparent one where nothing has changed.
    fn advance_to(&mut self, rgba: &[u8]) -> (UVec2, UVec2, Vec<u8>) {
        let width = self.size.x as usize;
        let (pixels, _) = rgba.as_chunks::<BYTES_PER_PIXEL>();
        let (last_pixels, _) = self.last_rgba.as_chunks::<BYTES_PER_PIXEL>();

        let mut indices = vec![self.palette.transparent_index(); self.shown.len()];
        let mut min = self.size - 1;
        let mut max = UVec2::ZERO;
        for y in 0..self.size.y as usize {
            let row = &pixels[y * width..][..width];
            let last_row = &last_pixels[y * width..][..width];
            if row == last_row {
                continue;
            }
            for x in 0..width {
                if row[x] == last_row[x] {
                    continue;
                }
                let [red, green, blue, _alpha] = row[x];
                let index = self.palette.nearest_index([red, green, blue]);
                let offset = y * width + x;
                if index != self.shown[offset] {
                    self.shown[offset] = index;
                    indices[offset] = index;
                    let position = UVec2::new(x as u32, y as u32);
                    min = min.min(position);
                    max = max.max(position);
                }
            }
        }
        self.last_rgba.copy_from_slice(rgba);

        // If nothing changed, `min` is still past `max`. The frame is then one transparent pixel.
        (min.min(max), max, indices)
    }
}
