//! Macros for enums: those that files and edit lists spell as one word, and those that wrap values.

/// Declares an enum with the word for each variant. The first variant is the default.
macro_rules! keywords {
    (
        $(#[$meta:meta])*
        pub enum $name:ident {
            $(#[$first_meta:meta])* $first:ident = $first_word:literal,
            $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
        #[serde(try_from = "String")]
        pub enum $name {
            $(#[$first_meta])* #[default] $first,
            $($(#[$variant_meta])* $variant,)*
        }

        impl $name {
            /// Every value.
            pub const ALL: &[Self] = &[Self::$first, $(Self::$variant),*];

            /// The word for it in a file or an edit list.
            pub fn name(self) -> &'static str {
                match self {
                    Self::$first => $first_word,
                    $(Self::$variant => $word,)*
                }
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(word: &str) -> Result<Self, String> {
                let known = Self::ALL.iter().find(|one| one.name().eq_ignore_ascii_case(word));
                known.copied().ok_or_else(|| {
                    format!("expected one of {}", [$first_word, $($word),*].join(", "))
                })
            }
        }

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(word: String) -> Result<Self, String> {
                word.parse().map_err(|cause| format!("{word:?} is unknown: {cause}"))
            }
        }
    };
}

/// Lets a value of each type be made into the variant that holds it.
macro_rules! from_variants {
    ($name:ident: $($variant:ident($source:ty)),*) => {$(
        impl From<$source> for $name {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

pub(crate) use {from_variants, keywords};
