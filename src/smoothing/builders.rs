//! The `with_…` methods of the configs.

/// Gives a config one method for each field, which returns the config with that field set.
macro_rules! builders {
    ($config:ty { $($method:ident($field:ident: $type:ty)),* $(,)? }) => {
        impl $config {
            $(
                #[doc = concat!("Sets `", stringify!($field), "`.")]
                #[must_use]
                pub const fn $method(mut self, $field: $type) -> Self {
                    self.$field = $field;
                    self
                }
            )*
        }
    };
}

pub(super) use builders;
