//! What a handler's arguments and result say about its route.

use axum::Extension;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderName};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::access::{Caller, Gm, GmSeat, Seat};
use crate::error::Result;
use crate::extract::{Json, LargeUpload, Path, Query, Upload};
use crate::reply::{Done, Download, Encoded, Events, JsonOrEvents};

/// Makes a schema, once there is a generator to hold the types that it refers to.
pub(super) type MakeSchema = fn(&mut SchemaGenerator) -> Schema;

const JSON: &str = "application/json";

#[derive(Default)]
pub(crate) struct Operation {
    pub(super) method: &'static str,
    pub(super) path: String,
    pub(super) summary: &'static str,
    /// Whose link it needs, if it needs one.
    pub(super) role: Option<&'static str>,
    /// One value, or a tuple with one for each of the path's parameters.
    pub(super) path_values: Option<MakeSchema>,
    pub(super) queries: Vec<MakeSchema>,
    /// These two are by media type.
    pub(super) body: Option<(&'static str, MakeSchema)>,
    pub(super) replies: Vec<(&'static str, MakeSchema)>,
}

impl Operation {
    pub(super) fn of<H: Described<Args>, Args>(
        method: &'static str,
        path: &str,
        summary: &'static str,
    ) -> Self {
        let mut operation = Self { method, path: path.to_owned(), summary, ..Self::default() };
        H::describe(&mut operation);
        operation
    }
}

/// A handler. `Args` is as axum has it: a marker, and then the arguments.
pub(crate) trait Described<Args> {
    fn describe(operation: &mut Operation);
}

/// An argument of a handler.
pub(crate) trait Input {
    fn describe(_: &mut Operation) {}
}

/// The result of a handler.
pub(crate) trait Output {
    fn describe(operation: &mut Operation);
}

macro_rules! handlers {
    ($([$($arg:ident)*])*) => {$(
        impl<H, R, Marker, $($arg: Input),*> Described<(Marker, $($arg,)*)> for H
        where
            H: FnOnce($($arg),*) -> R,
            R: Future<Output: Output>,
        {
            fn describe(operation: &mut Operation) {
                $(<$arg as Input>::describe(operation);)*
                <R::Output as Output>::describe(operation);
            }
        }
    )*};
}

handlers!([] [A] [A B] [A B C] [A B C D] [A B C D E] [A B C D E F]);

fn reference<T: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    generator.subschema_for::<T>()
}

fn bytes(_: &mut SchemaGenerator) -> Schema {
    json_schema!({})
}

impl<T> Input for State<T> {}
impl<T> Input for Extension<T> {}
impl Input for HeaderMap {}
impl Input for Caller {}

impl Input for Seat {
    fn describe(operation: &mut Operation) {
        operation.role = Some("seat");
    }
}

impl Input for Gm {
    fn describe(operation: &mut Operation) {
        operation.role = Some("gm");
    }
}

impl Input for GmSeat {
    fn describe(operation: &mut Operation) {
        <Gm as Input>::describe(operation);
    }
}

impl<T: JsonSchema> Input for Path<T> {
    fn describe(operation: &mut Operation) {
        operation.path_values = Some(T::json_schema);
    }
}

impl<T: JsonSchema> Input for Query<T> {
    fn describe(operation: &mut Operation) {
        operation.queries.push(T::json_schema);
    }
}

impl<T: JsonSchema> Input for Json<T> {
    fn describe(operation: &mut Operation) {
        operation.body = Some((JSON, reference::<T>));
    }
}

impl<const MOST: usize> Input for Upload<MOST> {
    fn describe(operation: &mut Operation) {
        operation.body = Some(("application/octet-stream", bytes));
    }
}

impl Input for LargeUpload {
    fn describe(operation: &mut Operation) {
        <Upload<0> as Input>::describe(operation);
    }
}

impl<T: Output> Output for Result<T> {
    fn describe(operation: &mut Operation) {
        T::describe(operation);
    }
}

impl<T: Output, const HEADERS: usize> Output for ([(HeaderName, String); HEADERS], T) {
    fn describe(operation: &mut Operation) {
        T::describe(operation);
    }
}

impl<T: JsonSchema> Output for Json<T> {
    fn describe(operation: &mut Operation) {
        operation.replies.push((JSON, reference::<T>));
    }
}

impl<T: JsonSchema> Output for Encoded<T> {
    fn describe(operation: &mut Operation) {
        <Json<T> as Output>::describe(operation);
    }
}

impl Output for Done {
    fn describe(operation: &mut Operation) {
        <Json<Self> as Output>::describe(operation);
    }
}

impl Output for Download {
    fn describe(operation: &mut Operation) {
        operation.replies.push(("*/*", bytes));
    }
}

impl<T: JsonSchema> Output for Events<T> {
    fn describe(operation: &mut Operation) {
        operation.replies.push(("text/event-stream", reference::<T>));
    }
}

impl<T: JsonSchema, E: JsonSchema> Output for JsonOrEvents<T, E> {
    fn describe(operation: &mut Operation) {
        <Json<T> as Output>::describe(operation);
        <Events<E> as Output>::describe(operation);
    }
}
