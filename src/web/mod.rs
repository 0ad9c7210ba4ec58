//! The web page: the tour and free play, in a browser. `assets/web` has its HTML and its script.
//!
//! | File | Job |
//! |---|---|
//! | `address.rs` | What the page's address asks for, and the address of what is on show |
//! | `refusal.rs` | Why an address cannot be opened, in both languages |
//! | `page.rs` | The tour or free play, as one `App` |
//! | `browser.rs` | The frame loop, and the messages to and from the page's script |
//!
//! Only `browser.rs` needs a browser, so the tests run the rest on the desktop. Nothing there calls it.

mod address;
mod browser;
mod page;
mod refusal;
#[cfg(test)]
mod tests;

pub use browser::main;
