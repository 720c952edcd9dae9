//! Which names the table answers to, and which sites' pages may ask.

use std::net::IpAddr;

use axum::extract::Request;
use axum::http::uri::Authority;

use crate::error::{Error, Result};
use crate::network::PublicUrl;

/// How a request came. This goes by its `Host`: any client could forge a proxy's other headers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    /// By plain HTTP, to one of this computer's addresses.
    Direct,
    /// By HTTPS, to the public address.
    Public,
}

pub(super) fn check(request: &Request, public: Option<&PublicUrl>) -> Result<Way> {
    let text = |name| request.headers().get(name).map(|it| it.to_str().unwrap_or_default());
    let host = text("host").unwrap_or_default();
    let way = match public {
        Some(public) if public.is_host(host) => Way::Public,
        _ if is_direct(host) => Way::Direct,
        _ => return Err(Error::forbidden("Open Fracas by the address that it printed.")),
    };
    let foreign = || Error::forbidden("Fracas takes no requests from other sites.");
    if let Some(origin) = text("origin") {
        let is_public = || public.is_some_and(|it| it.origin() == origin);
        match way {
            Way::Public if is_public() => {}
            Way::Direct if origin.strip_prefix("http://") == Some(host) => {}
            // A page needs its scripts, to show the refusal below.
            Way::Direct if is_public() && is_for_asset(request) => {}
            // To let this by would leave cookies that are not secure, and any name served.
            Way::Direct if is_public() => {
                let mend = "The GM must have it pass on the `Host` header as it came.";
                return Err(Error::forbidden(format!("The proxy hides the table's name. {mend}")));
            }
            Way::Public | Way::Direct => return Err(foreign()),
        }
    }
    // A link followed from another site is welcome: that is how invitations arrive.
    let navigating = request.method().is_safe() && text("sec-fetch-mode") == Some("navigate");
    if matches!(text("sec-fetch-site"), Some("cross-site" | "same-site")) && !navigating {
        return Err(foreign());
    }
    Ok(way)
}

/// Whether it is for a script, a style or an icon, which are the same for everyone.
pub(super) fn is_for_asset(request: &Request) -> bool {
    request.method().is_safe() && request.uri().path().starts_with("/assets/")
}

/// Another site can point a name of its own at this computer, but not a bare address.
fn is_direct(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host();
        name.eq_ignore_ascii_case("localhost")
            || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
    })
}
