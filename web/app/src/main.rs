//! The playground's page.
//!
//! `state` holds what the user has written and chosen, as plain data. `app` asks the `engine` about it after each
//! change. Every other module draws one part of the page from the `store`, and sends actions back to it.

mod app;
mod assumptions;
mod editor;
mod engine;
mod examples;
mod results;
mod source;
mod state;
mod store;
mod styled;
mod top_bar;

fn main() {
    yew::Renderer::<app::App>::new().render();
}
