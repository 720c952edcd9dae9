//! The table of routes, from which the server serves and `docs/openapi.json` is written.
//!
//! A route is described by its handler's own types, so the two cannot disagree. Only tests describe
//! routes, which is why the wire's types derive `JsonSchema` under `cfg_attr(test, ..)`.

#[cfg(test)]
mod describe;
#[cfg(test)]
mod openapi;

use axum::handler::Handler;
use axum::routing::{MethodFilter, get, on};
use axum::{Extension, Router, middleware};

#[cfg(test)]
use self::describe::{Described, Operation};
use crate::app::App;
use crate::compression::compress;

/// Outside tests, any handler will do.
#[cfg(not(test))]
pub(crate) trait Described<Args> {}

#[cfg(not(test))]
impl<H, Args> Described<Args> for H {}

#[derive(Default)]
pub(crate) struct Routes {
    router: Router<App>,
    #[cfg(test)]
    operations: Vec<Operation>,
    #[cfg(test)]
    pages: Vec<String>,
}

/// Defines a method that adds a route of the API, with a few words on what it does.
macro_rules! methods {
    ($($method:ident $filter:ident),*) => {$(
        #[cfg_attr(not(test), expect(unused_variables, reason = "only tests read a summary"))]
        pub(crate) fn $method<H, Args>(mut self, path: &str, summary: &'static str, handler: H) -> Self
        where
            H: Handler<Args, App> + Described<Args>,
            Args: 'static,
        {
            #[cfg(test)]
            self.operations.push(Operation::of::<H, Args>(stringify!($method), path, summary));
            self.router = self.router.route(path, on(MethodFilter::$filter, handler));
            self
        }
    )*};
}

impl Routes {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    methods!(get GET, post POST, patch PATCH, delete DELETE);

    /// Adds something for a browser to show or load, which is no part of the API.
    pub(crate) fn page<Args: 'static>(mut self, path: &str, page: impl Handler<Args, App>) -> Self {
        #[cfg(test)]
        self.pages.push(path.to_owned());
        self.router = self.router.route(path, get(page));
        self
    }

    pub(crate) fn merge(mut self, other: Self) -> Self {
        #[cfg(test)]
        self.list_under("", other.operations, &other.pages);
        self.router = self.router.merge(other.router);
        self
    }

    pub(crate) fn nest(mut self, prefix: &str, inner: Self) -> Self {
        #[cfg(test)]
        self.list_under(prefix, inner.operations, &inner.pages);
        self.router = self.router.nest(prefix, inner.router);
        self
    }

    /// Gives the routes so far some state of their own, which they extract as an [`Extension`].
    pub(crate) fn extension(mut self, state: impl Clone + Send + Sync + 'static) -> Self {
        self.router = self.router.layer(Extension(state));
        self
    }

    /// Compresses the replies of the routes so far, for whoever can read that.
    pub(crate) fn compressed(mut self) -> Self {
        self.router = self.router.layer(middleware::from_fn(compress));
        self
    }

    pub(crate) fn into_router(self) -> Router<App> {
        self.router
    }

    #[cfg(test)]
    fn list_under(&mut self, prefix: &str, operations: Vec<Operation>, pages: &[String]) {
        let whole = |path: &str| prefix.to_owned() + path.trim_end_matches('/');
        let moved = |it: Operation| Operation { path: whole(&it.path), ..it };
        self.operations.extend(operations.into_iter().map(moved));
        self.pages.extend(pages.iter().map(|path| whole(path)));
    }
}
