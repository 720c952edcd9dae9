//! The workspace's files, and its Rust modules as the compiler finds them.

use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Attribute, Expr, ExprLit, Item, ItemMod, Lit};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub(crate) struct Package {
    /// Its folder's name, as in `dice`. The program and its library are `fracas`.
    pub(crate) name: String,
    pub(crate) folder: PathBuf,
}

#[derive(Clone, Default)]
pub(crate) struct Module {
    pub(crate) package: String,
    /// From the root of its crate.
    pub(crate) path: Vec<String>,
    pub(crate) file: PathBuf,
    /// All but the modules inside it.
    pub(crate) items: Vec<Item>,
    /// Whether it is under `#[cfg(test)]`.
    is_test: bool,
}

pub(crate) fn packages() -> Vec<Package> {
    let inner = entries(Path::new("crates")).into_iter().filter(|it| exists(it.join("Cargo.toml")));
    let inner = inner.map(|folder| Package { name: file_name(&folder).to_owned(), folder });
    inner.chain([Package { name: "fracas".to_owned(), folder: PathBuf::new() }]).collect()
}

/// The modules of each library and program, less their tests.
pub(crate) fn shipped_crates() -> Vec<Vec<Module>> {
    let mut crates: Vec<_> = packages().iter().flat_map(Package::sources).collect();
    crates.iter_mut().for_each(|modules| modules.retain(|module| !module.is_test));
    crates
}

pub(crate) fn shipped_modules() -> impl Iterator<Item = Module> {
    shipped_crates().into_iter().flatten()
}

pub(crate) fn all_modules() -> impl Iterator<Item = Module> {
    packages().into_iter().flat_map(|it| it.sources().into_iter().chain(it.tests())).flatten()
}

impl Package {
    fn sources(&self) -> Vec<Vec<Module>> {
        self.crates(["src/lib.rs", "src/main.rs"].map(|root| self.folder.join(root)))
    }

    fn tests(&self) -> Vec<Vec<Module>> {
        let root = |it: PathBuf| if has_extension(&it, "rs") { it } else { it.join("main.rs") };
        self.crates(entries(&self.folder.join("tests")).into_iter().map(root))
    }

    fn crates(&self, roots: impl IntoIterator<Item = PathBuf>) -> Vec<Vec<Module>> {
        let load = |file: PathBuf| {
            let (items, folder) = (parse(&file), file.with_file_name(""));
            Module { package: self.name.clone(), file, ..Module::default() }.expand(items, &folder)
        };
        roots.into_iter().filter(|root| exists(root)).map(load).collect()
    }
}

impl Module {
    /// A crate that is all in one text.
    pub(crate) fn tree(text: &str) -> Vec<Self> {
        Self::default().expand(syn::parse_file(text).unwrap().items, Path::new(""))
    }

    /// This module with these items, and then all the modules inside it, which are in `folder`.
    fn expand(self, items: Vec<Item>, folder: &Path) -> Vec<Self> {
        let (mut own, mut inner) = (Vec::new(), Vec::new());
        for item in items {
            if let Item::Mod(declared) = item {
                inner.extend(self.child(declared, folder));
            } else {
                own.push(item);
            }
        }
        inner.insert(0, Self { items: own, ..self });
        inner
    }

    fn child(&self, declared: ItemMod, folder: &Path) -> Vec<Self> {
        let (mut child, name) = (self.clone(), declared.ident.to_string());
        let mut inside = folder.join(&name);
        child.path.push(name);
        child.is_test |= declared.attrs.iter().any(is_cfg_test);
        if let Some((_, items)) = declared.content {
            return child.expand(items, &inside);
        }
        if let Some(path) = declared.attrs.iter().find_map(path_attribute) {
            child.file = self.file.with_file_name(path);
            inside = child.file.with_file_name("");
        } else {
            let beside = inside.with_extension("rs");
            child.file = if exists(&beside) { beside } else { inside.join("mod.rs") };
        }
        let items = parse(&child.file);
        child.expand(items, &inside)
    }

    pub(crate) fn tokens(&self) -> TokenStream {
        self.items.iter().flat_map(ToTokens::to_token_stream).collect()
    }

    pub(crate) fn place(&self, line: usize) -> String {
        format!("{}:{line}", self.file.display())
    }
}

fn is_cfg_test(attribute: &Attribute) -> bool {
    attribute.meta.to_token_stream().to_string() == "cfg (test)"
}

fn path_attribute(attribute: &Attribute) -> Option<String> {
    let pair = attribute.meta.require_name_value().ok().filter(|it| it.path.is_ident("path"))?;
    let Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) = &pair.value else { return None };
    Some(path.value())
}

fn parse(file: &Path) -> Vec<Item> {
    syn::parse_file(&read(file)).unwrap_or_else(|why| panic!("{}: {why}", file.display())).items
}

/// Every path here is from the root of the workspace.
pub(crate) fn read(file: impl AsRef<Path>) -> String {
    let file = Path::new(ROOT).join(file);
    fs::read_to_string(&file).unwrap_or_else(|why| panic!("{}: {why}", file.display()))
}

pub(crate) fn exists(file: impl AsRef<Path>) -> bool {
    Path::new(ROOT).join(file).is_file()
}

pub(crate) fn files_under(folder: &Path) -> Vec<PathBuf> {
    let files = |path: PathBuf| if exists(&path) { vec![path] } else { files_under(&path) };
    entries(folder).into_iter().flat_map(files).collect()
}

pub(crate) fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|it| it == extension)
}

fn file_name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(ROOT).join(folder)).into_iter().flatten();
    let mut paths: Vec<_> = entries.map(|entry| folder.join(entry.unwrap().file_name())).collect();
    paths.sort();
    paths
}
