// Part of the facade crate, not of this program.
//
// When a cell's last expression moves a variable, evcxr's first attempt fails to compile, and it
// falls back on `Debug` text even for a value that can show itself. The kernel's output format
// routes that fallback through this macro, which tries `evcxr_display` once more.

#[doc(hidden)]
#[macro_export]
macro_rules! show_last_value {
    ($unused:literal, $value:expr) => {{
        trait AsDebugText: std::fmt::Debug {
            fn evcxr_display(&self) {
                println!("EVCXR_BEGIN_CONTENT text/plain\n{self:?}\nEVCXR_END_CONTENT");
            }
        }
        // One reference further away, so that the value's own method is found first.
        impl<T: std::fmt::Debug + ?Sized> AsDebugText for &T {}
        $value.evcxr_display()
    }};
    // This form is used after `:types`.
    ($unused:literal, $type_name:expr, $value:expr) => {
        println!("EVCXR_BEGIN_CONTENT text/plain\n: {} = {:?}\nEVCXR_END_CONTENT", $type_name, $value)
    };
}
