//! Files that come in by a form.

use axum::extract::Multipart;
use galloper_view::Refusal;
use maud::{Markup, html};

/// A form's file, and the name that may follow it.
pub struct Upload {
    pub field: String,
    pub file_name: String,
    pub bytes: Vec<u8>,
    pub new_name: Option<String>,
}

fn cut_short() -> Refusal {
    Refusal("The file did not arrive whole, or is too large; choose it again.".into())
}

impl Upload {
    pub async fn read(mut form: Multipart) -> Result<Self, Refusal> {
        let read = async {
            let file = form.next_field().await.ok()??;
            let (field, file_name, bytes) =
                (file.name()?.into(), file.file_name()?.into(), file.bytes().await.ok()?.into());
            let new_name = match form.next_field().await.ok()? {
                Some(name) => name.text().await.ok().filter(|name| !name.trim().is_empty()),
                None => None,
            };
            Some(Self { field, file_name, bytes, new_name })
        };
        read.await.ok_or_else(cut_short)
    }

    /// The contents of each file in a form that has nothing else.
    pub async fn all(mut form: Multipart) -> Result<Vec<Vec<u8>>, Refusal> {
        let mut files = Vec::new();
        while let Some(file) = form.next_field().await.map_err(|_| cut_short())? {
            files.push(file.bytes().await.map_err(|_| cut_short())?.into());
        }
        Ok(files)
    }
}

/// `home` is the page that the form is on, and `rest` what follows the file in it.
pub fn form(home: &str, field: &str, label: &str, rest: &Markup) -> Markup {
    html! {
        form method="post" action={ (home) "/upload" } enctype="multipart/form-data" {
            div.fields { label { (label) input type="file" name=(field) required; } (rest) }
        }
    }
}
