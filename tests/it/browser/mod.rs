//! Campaigns played in real Chromium. Set `GALLOPER_SHOTS` to a folder to keep screenshots.

mod a_year;
mod window;
