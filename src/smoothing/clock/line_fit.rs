//! The least-squares line through some points, and how well it fits them.

#[derive(Clone, Copy, Debug, Default)]
pub struct LineFit {
    count: f64,
    sum_x: f64,
    sum_y: f64,
    sum_xx: f64,
    sum_xy: f64,
    sum_yy: f64,
}

impl LineFit {
    pub fn add(&mut self, x: f64, y: f64) {
        self.count += 1.0;
        self.sum_x += x;
        self.sum_y += y;
        self.sum_xx += x * x;
        self.sum_xy += x * y;
        self.sum_yy += y * y;
    }

    pub fn slope(&self) -> f64 {
        let rise = self.count * self.sum_xy - self.sum_x * self.sum_y;
        let run = self.count * self.sum_xx - self.sum_x * self.sum_x;
        rise / run
    }

    /// The standard deviation of x.
    pub fn deviation_of_x(&self) -> f64 {
        self.variance_of_x().sqrt()
    }

    /// The standard deviation of y around the line.
    pub fn scatter(&self) -> f64 {
        let variance_of_y = self.sum_yy / self.count - (self.sum_y / self.count).powi(2);
        let explained = self.slope().powi(2) * self.variance_of_x();
        (variance_of_y - explained).max(0.0).sqrt()
    }

    /// The standard error of the slope.
    pub fn slope_error(&self) -> f64 {
        self.scatter() / (self.deviation_of_x() * self.count.sqrt())
    }

    fn variance_of_x(&self) -> f64 {
        self.sum_xx / self.count - (self.sum_x / self.count).powi(2)
    }
}
