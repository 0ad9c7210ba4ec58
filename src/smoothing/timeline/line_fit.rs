//! The least-squares line through some points, and how well it fits them.

use glam::DVec2;

#[derive(Clone, Copy, Debug, Default)]
pub struct LineFit {
    pub point_count: usize,
    sum: DVec2,
    sum_of_squares: DVec2,
    sum_of_products: f64,
}

impl LineFit {
    pub fn add(&mut self, point: DVec2) {
        self.point_count += 1;
        self.sum += point;
        self.sum_of_squares += point * point;
        self.sum_of_products += point.x * point.y;
    }

    /// That of x, and that of y.
    pub fn variance(&self) -> DVec2 {
        let count = self.point_count as f64;
        (self.sum_of_squares - self.sum * self.sum / count) / count
    }

    pub fn slope(&self) -> f64 {
        let count = self.point_count as f64;
        let covariance = (self.sum_of_products - self.sum.x * self.sum.y / count) / count;
        covariance / self.variance().x
    }

    /// The variance of y around the line.
    pub fn scatter(&self) -> f64 {
        self.variance().y - self.slope().powi(2) * self.variance().x
    }
}
