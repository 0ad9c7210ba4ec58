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
        self.covariance(self.sum_xy, self.sum_x, self.sum_y) / self.variance_of_x()
    }

    pub fn variance_of_x(&self) -> f64 {
        self.covariance(self.sum_xx, self.sum_x, self.sum_x)
    }

    /// The variance of y around the line.
    pub fn scatter(&self) -> f64 {
        let explained = self.slope().powi(2) * self.variance_of_x();
        self.covariance(self.sum_yy, self.sum_y, self.sum_y) - explained
    }

    fn covariance(&self, sum_of_products: f64, sum_a: f64, sum_b: f64) -> f64 {
        (sum_of_products - sum_a * sum_b / self.count) / self.count
    }
}
