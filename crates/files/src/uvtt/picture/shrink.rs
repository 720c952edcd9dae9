//! Scaling a picture as its rows arrive, so that only the result is ever held whole. The picture
//! library's scalers need all of it at once.

/// What shows through a transparent part, and fills out a last row or column of squares.
const BACKGROUND: f32 = 32.0;

/// Each pixel of the result is the mean of the area that it covers.
pub(super) struct Shrinker {
    pub(super) from: [u32; 2],
    /// Grey or red, green and blue, and then perhaps opacity.
    channels: usize,
    to: [u32; 2],
    /// The result's size, of which the picture takes the top left.
    pub(super) canvas: [u32; 2],
    /// The rows so far that go into the next one of the result, each times its share of that.
    sums: Vec<u32>,
    /// How much of the next row those make up, out of the source's height.
    share: u32,
    rgb: Vec<u8>,
}

impl Shrinker {
    pub(super) fn new(from: [u32; 2], channels: usize, to: [u32; 2], canvas: [u32; 2]) -> Self {
        let sums = vec![0; from[0] as usize * channels];
        let rgb = Vec::with_capacity(3 * (canvas[0] * canvas[1]) as usize);
        Self { from, channels, to, canvas, sums, share: 0, rgb }
    }

    pub(super) fn add_rows(&mut self, pixels: &[u8]) {
        for row in pixels.chunks_exact(self.sums.len()) {
            let mut left = self.to[1];
            while left > 0 {
                let share = left.min(self.from[1] - self.share);
                add(&mut self.sums, row, share);
                (left, self.share) = (left - share, self.share + share);
                if self.share == self.from[1] {
                    self.end_row();
                }
            }
        }
    }

    fn end_row(&mut self) {
        let area = self.from[0] as f32 * self.from[1] as f32;
        let (mut pixel, mut filled) = ([0.0; 4], 0);
        let (sums, mut first) = (&self.sums[..], 0);
        while first < sums.len() {
            let mut left = self.to[0];
            while left > 0 {
                let share = left.min(self.from[0] - filled);
                let part = share as f32 / area;
                let mut channel = 0;
                while channel < self.channels {
                    pixel[channel] += part * sums[first + channel] as f32;
                    channel += 1;
                }
                (left, filled) = (left - share, filled + share);
                if filled == self.from[0] {
                    self.rgb.extend_from_slice(&opaque(pixel, self.channels));
                    (pixel, filled) = ([0.0; 4], 0);
                }
            }
            first += self.channels;
        }
        let margin = 3 * (self.canvas[0] - self.to[0]) as usize;
        self.rgb.resize(self.rgb.len() + margin, BACKGROUND as u8);
        self.sums.fill(0);
        self.share = 0;
    }

    /// Red, green and blue for each pixel of the canvas.
    pub(super) fn finish(mut self) -> Vec<u8> {
        self.rgb.resize(3 * (self.canvas[0] * self.canvas[1]) as usize, BACKGROUND as u8);
        self.rgb
    }
}

/// This crate is only lightly optimised, and iterators here would take several times as long.
fn add(sums: &mut [u32], row: &[u8], share: u32) {
    let (row, mut nth) = (&row[..sums.len()], 0);
    while nth < sums.len() {
        sums[nth] += share * row[nth] as u32;
        nth += 1;
    }
}

fn opaque(pixel: [f32; 4], channels: usize) -> [u8; 3] {
    let colour = if channels < 3 { [pixel[0]; 3] } else { [pixel[0], pixel[1], pixel[2]] };
    let opacity = if channels.is_multiple_of(2) { pixel[channels - 1] / 255.0 } else { 1.0 };
    colour.map(|it| (it * opacity + BACKGROUND * (1.0 - opacity) + 0.5) as u8)
}
