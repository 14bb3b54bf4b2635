//! A scenario that is open in the editor. Every change is saved as it is made, and can be undone.

use galloper_engine::Scenario;
use galloper_scenario::draft::{Draft, Edit};
use galloper_scenario::{Faults, Picture};
use galloper_view::{Refusal, refuse};

use super::Club;
use crate::bundled;
use crate::error::{Error, Result};
use crate::store::Access;
use crate::store::drafts::{self, DraftRows, Version};

pub struct Workbench<'a> {
    pub rows: DraftRows<'a>,
    pub version: Version,
    pub draft: Draft,
}

impl Club {
    /// Returns its id.
    pub fn new_draft(&self, draft: Draft) -> Result<i64> {
        self.db.write(|db| {
            let rows = drafts::insert(db)?;
            save(rows, draft, None).map(|()| rows.id)
        })
    }

    /// Each one's id and title.
    pub fn drafts(&self) -> Result<Vec<(i64, String)>> {
        fn title(rows: DraftRows) -> Result<(i64, String)> {
            Ok((rows.id, Workbench::open(rows)?.draft.value()["title"].as_str().unwrap_or("Untitled").into()))
        }
        self.db.read(|db| drafts::all(db)?.into_iter().map(title).collect())
    }

    pub fn look_at_draft<T>(&self, id: &str, look: impl FnOnce(&Workbench) -> Result<T>) -> Result<T> {
        let id = id.parse().map_err(|_| Error::UnknownLink)?;
        self.db.read(|db| look(&Workbench::open(DraftRows { access: Access::direct(db), id })?))
    }

    pub fn workbench<T>(&self, id: &str, work: impl FnOnce(&mut Workbench) -> Result<T>) -> Result<T> {
        let id = id.parse().map_err(|_| Error::UnknownLink)?;
        self.db.change(format!("draft-{id}"), |access| work(&mut Workbench::open(DraftRows { access, id })?))
    }
}

/// A picture that is written into the draft is taken out and kept beside it, in place of the one with this digest.
fn save(rows: DraftRows, mut draft: Draft, picture: Option<String>) -> Result<()> {
    let picture = draft.extract()?.map(|picture| rows.keep_picture(&picture)).transpose()?.or(picture);
    rows.save(&draft.to_string(), picture.as_deref())
}

impl<'a> Workbench<'a> {
    fn open(rows: DraftRows<'a>) -> Result<Self> {
        let version = rows.load()?.ok_or(Error::UnknownLink)?;
        Ok(Self { rows, draft: Draft::parse(&version.toml)?, version })
    }

    /// Changes name things by their place in a list, so one from a page that is out of date could hit the wrong thing.
    pub fn check_fresh(&self, stamp: u32) -> Result<()> {
        if stamp != self.version.stamp {
            refuse!(
                "The scenario has been changed in another window, so that was not done. Look it over, and try again."
            );
        }
        Ok(())
    }

    pub fn replace(&mut self, draft: Draft) -> Result<()> {
        save(self.rows, draft, self.version.picture.clone())?;
        *self = Self::open(self.rows)?;
        Ok(())
    }

    /// They are undone together. Returns notes on what else they have changed.
    pub fn edit(&mut self, edits: &[Edit]) -> Result<Vec<String>> {
        let (mut draft, mut notes) = (self.draft.clone(), Vec::new());
        for edit in edits {
            draft.spell_out(edit, bundled::RULEBOOKS)?;
            notes.extend(draft.apply(edit)?);
        }
        self.replace(draft).map(|()| notes)
    }

    /// Undoes the last change, or with `again` makes it again.
    pub fn undo(&mut self, again: bool) -> Result<()> {
        if if again { self.version.can_redo } else { self.version.can_undo } {
            self.rows.step(if again { 1 } else { -1 })?;
            *self = Self::open(self.rows)?;
        }
        Ok(())
    }

    /// Keeps a spreadsheet while it is shown back, or with none lets it go.
    pub fn set_upload(&mut self, file: Option<&[u8]>) -> Result<()> {
        self.rows.set_upload(file)
    }

    pub fn delete(&mut self) -> Result<()> {
        self.rows.delete()
    }

    pub fn set_picture(&mut self, picture: &Picture, size: [i32; 2]) -> Result<()> {
        let mut draft = self.draft.clone();
        draft.use_picture(Draft::PICTURE, size)?;
        self.version.picture = Some(self.rows.keep_picture(picture)?);
        self.replace(draft)
    }

    pub fn turn_picture(&mut self) -> Result<()> {
        let Some((picture, size)) = self.picture()?.map(|it| it.turned_clockwise()).transpose()? else { return Ok(()) };
        self.set_picture(&picture, size)
    }

    fn picture(&self) -> Result<Option<Picture>> {
        Ok(self.version.picture.as_deref().map(|digest| self.rows.picture(digest)).transpose()?.flatten())
    }

    pub fn scenario(&self, variants: &[&str]) -> Result<Result<Scenario, Faults>> {
        self.scenario_from(&self.version.toml, variants)
    }

    /// What some other text would be with this draft's picture.
    pub fn scenario_from(&self, toml: &str, variants: &[&str]) -> Result<Result<Scenario, Faults>> {
        let picture = self.picture()?;
        let album = |file: &str| {
            picture
                .clone()
                .ok_or_else(|| Refusal(format!("The picture {file} did not come with the scenario; upload it.")))
        };
        Ok(galloper_scenario::load("Your scenario", toml.as_bytes(), bundled::RULEBOOKS, variants, &album))
    }

    /// The scenario as one file, picture and all.
    pub fn file(&self) -> Result<String> {
        let mut draft = self.draft.clone();
        if let Some(picture) = self.picture()?.filter(|_| draft.value()["map"]["picture"].is_object()) {
            draft.embed(&picture)?;
        }
        Ok(draft.to_string())
    }
}
