//! The macro that turns the list in `list.rs` into types, so that each setting is spelt once.

/// Each entry is the setting's help, and then `Variant, key: Type = default, in Group, kind;`.
macro_rules! declare_settings {
    ($(
        $(#[doc = $help:literal])+
        $variant:ident, $key:ident: $type:ty = $default:expr, in $group:ident, $kind:expr;
    )*) => {
        /// The value of every setting.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Settings {
            $($(#[doc = $help])+ pub $key: $type,)*
        }

        /// A new value for one setting. `Setting` has the same variants without values.
        #[derive(Clone, Debug, PartialEq, strum::EnumDiscriminants)]
        #[strum_discriminants(
            name(Setting),
            derive(PartialOrd, Ord, strum::Display, strum::EnumString, strum::VariantArray),
            derive(strum::IntoStaticStr),
            strum(serialize_all = "snake_case")
        )]
        pub enum Change {
            $($variant($type),)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        impl Settings {
            /// A setting's value here, as the change that would set it.
            pub fn get(&self, setting: Setting) -> Change {
                match setting {
                    $(Setting::$variant => Change::$variant(self.$key.clone()),)*
                }
            }

            /// Sets that setting alone. `apply` also does what follows from it.
            pub(super) fn set(&mut self, change: Change) {
                match change {
                    $(Change::$variant(value) => self.$key = value,)*
                }
            }
        }

        impl Setting {
            pub fn spec(self) -> Spec {
                match self {
                    $(Self::$variant => Spec { group: Group::$group, kind: $kind, help: concat!($($help),+) },)*
                }
            }

            /// Reads a value as its flag takes it. A motion may name one of the `files`.
            pub fn parse(self, text: &str, files: &Files) -> anyhow::Result<Change> {
                let kind = self.spec().kind;
                Ok(match self {
                    $(Self::$variant => Change::$variant(Value::read(text, kind, files)?),)*
                })
            }
        }

        /// The value alone, as `Setting::parse` reads it.
        impl fmt::Display for Change {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$variant(value) => f.write_str(&value.write()),)*
                }
            }
        }
    };
}

pub(super) use declare_settings;
