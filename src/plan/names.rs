/// An enum whose variants cross to and from the facade by name.
macro_rules! named_enum {
    ($(#[$outer:meta])* pub enum $type:ident { $($(#[$inner:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$outer])*
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
        pub enum $type {
            $($(#[$inner])* #[serde(rename = $name)] $variant,)*
        }

        impl $type {
            const NAMES: &str = concat!($($name, " ",)*);

            pub fn named(name: &str) -> Option<Self> {
                let index = Self::NAMES.as_bytes().split(|&byte| byte == b' ').position(|known| known == name.as_bytes());
                [$(Self::$variant,)*].get(index?).copied()
            }

            /// For an operation, that of the method which makes it.
            pub fn name(self) -> &'static str {
                Self::NAMES.split_ascii_whitespace().nth(self as usize).unwrap_or_default()
            }
        }
    };
}

pub(super) use named_enum;
