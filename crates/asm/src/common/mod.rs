//! What the dialects for byte machines share: included files, limits on reading, the listing and assertions.

pub(crate) mod assertions;
pub(crate) mod hashed;
pub(crate) mod includes;
pub(crate) mod listing;
pub(crate) mod paths;
pub(crate) mod reading;
pub(crate) mod remark;
pub(crate) mod rows;
pub(crate) mod speller;
