// The API as the browser's code imports it, from "api": each type by name, and what each route
// takes and gives. All of it follows from openapi.d.ts, which scripts/api writes.

import type { paths } from "./openapi.js";

export * from "./openapi.js";

export type Method = "GET" | "POST" | "PATCH" | "DELETE";

/** A route's path. Those of a campaign go without its address, so the campaign itself is "". */
export type Route<M extends Method> = {
  [Path in keyof paths]: paths[Path][Lowercase<M>] extends object ? Short<Path> : never;
}[keyof paths];

/** The JSON that a route gives. */
export type Reply<M extends Method, R extends Route<M>> =
  Operation<M, R> extends { responses: { 200: { content: { "application/json": infer Json } } } }
    ? Json
    : never;

/** The JSON or the file that a route takes. */
export type Body<M extends Method, R extends Route<M>> =
  Operation<M, R> extends { requestBody: { content: infer Content } }
    ? Content extends { "application/json": infer Json }
      ? Json
      : Blob
    : never;

/** The values for a route's path and query. The campaign is this page's unless it is stated. */
export type Address<M extends Method, R extends Route<M>> =
  Operation<M, R> extends { parameters: infer Parameters }
    ? PathOption<Parameters> & Pick<Parameters, "query" & keyof Parameters>
    : never;

/** All that a request to a route may have. */
export type Options<M extends Method, R extends Route<M>> = Address<M, R> &
  ([Body<M, R>] extends [never] ? { body?: never } : { body: Body<M, R> }) &
  Extras;

/** What any request may have. */
export interface Extras {
  /** Documents as the user saw them. If any has changed since, nothing is done. */
  seen?: { id: number; revision: number }[];
  /** For a change that may be sent again after a reload, and must still be done once. */
  id?: string;
  signal?: AbortSignal;
  /** Lets a change of under 64 KB outlive the page. */
  keepalive?: boolean;
}

/** A last argument, which may be left out if nothing in it is required. */
export type Last<Argument> = object extends Argument ? [Argument?] : [Argument];

type Within = "/api/campaigns/{campaign}";

type Short<Path> = Path extends Within ? "" : Path extends `${Within}/${infer Rest}` ? Rest : Path;

type Operation<M extends Method, R> = {
  [Path in keyof paths]: R extends Short<Path> ? paths[Path][Lowercase<M>] : never;
}[keyof paths];

type PathOption<Parameters> = Parameters extends { path: infer Values }
  ? keyof Values extends "campaign"
    ? { path?: Values }
    : { path: Omit<Values, "campaign"> & { campaign?: number } }
  : { path?: never };
