//! The cookies in which a browser keeps its links' secrets.

use std::path::Path;

use axum::http::{HeaderMap, HeaderName, HeaderValue, header};

use crate::hash::hash;
use crate::store::Id;

const PREFIX: &str = "fracas-";

pub(crate) type SetCookie = [(HeaderName, String); 1];

/// A browser holds one link of each.
pub(crate) enum Holder {
    Gm,
    PlayerIn(Id),
    ScreenOf(Id),
}

/// Cookies take no notice of ports, and two tables may take turns on one, so their names say which
/// data folder they are for.
pub(crate) struct Cookies {
    own_prefix: String,
}

impl Cookies {
    pub(crate) fn for_folder(folder: &Path) -> Self {
        Self { own_prefix: format!("{PREFIX}{:x}-", hash(folder)) }
    }

    pub(crate) fn set(&self, holder: Holder, secret: &str) -> SetCookie {
        let seat = match holder {
            Holder::Gm => "gm".to_owned(),
            Holder::PlayerIn(campaign) => campaign.to_string(),
            Holder::ScreenOf(campaign) => format!("screen-{campaign}"),
        };
        let name = format!("{}{seat}", self.own_prefix);
        let cookie = format!("{name}={secret}; Path=/; HttpOnly; SameSite=Lax; Max-Age=34560000");
        [(header::SET_COOKIE, cookie)]
    }

    /// This folder's come first. The others count too, since a folder may have been moved.
    pub(crate) fn secrets(&self, headers: &HeaderMap) -> Vec<String> {
        // Every program on this computer shares the header, and theirs may hold any bytes.
        let all = headers.get_all(header::COOKIE).iter();
        let cookies = all.flat_map(|header| header.as_bytes().split(|&byte| byte == b';'));
        let mut ours: Vec<_> = cookies
            .filter_map(|cookie| str::from_utf8(cookie).ok()?.trim().split_once('='))
            .filter(|(name, _)| name.starts_with(PREFIX))
            .collect();
        ours.sort_by_key(|(name, _)| !name.starts_with(&self.own_prefix));
        ours.into_iter().map(|(_, secret)| secret.to_owned()).collect()
    }
}

/// Keeps a response's cookies to HTTPS. It is done to the response, and not when a cookie is made,
/// because the table may be reached by plain HTTP at the same time, where they would be dropped.
pub(crate) fn make_secure(headers: &mut HeaderMap) {
    let header::Entry::Occupied(mut cookies) = headers.entry(header::SET_COOKIE) else { return };
    for cookie in cookies.iter_mut() {
        if let Ok(secure) = HeaderValue::from_bytes(&[cookie.as_bytes(), b"; Secure"].concat()) {
            *cookie = secure;
        }
    }
}
