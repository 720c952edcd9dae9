//! Reading and writing files: encounters, characters and packs.
