//! What `Queen`, `OnePile`, `ThreePiles` and `RuleSet` have in common.

/// Gives a public type whose field `text` is its [`RuleText`] what all of them have.
macro_rules! front_of_rule_text {
    ($type:ident) => {
        impl $type {
            /// The rules that this text describes; the same as `text.parse()`.
            pub fn new(text: impl AsRef<str>) -> $crate::Result<$type> {
                text.as_ref().parse()
            }

            /// The same game with `m` starting at this number in place of 0. It needs
            /// `remember(E)`.
            pub fn remembered(&self, m: i64) -> $crate::Result<$type> {
                $type::of(self.text.remembered(m)?)
            }

            /// The same game with this player to move. Under `left(…)` and `right(…)`, moves, wins
            /// and plies depend on that.
            #[must_use]
            pub fn player(&self, player: $crate::rules::Player) -> $type {
                let mut game = self.clone();
                game.text.player = Some(player);
                game
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<$type> {
                $type::of($crate::solve::TYPED.read(text)?)
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(&self.text, f)
            }
        }

        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}
pub(crate) use front_of_rule_text;
