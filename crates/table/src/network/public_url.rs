//! The address at which a proxy or a tunnel serves the table.

use std::net::Ipv6Addr;
use std::num::NonZeroU16;
use std::str::FromStr;

const HTTPS_PORT: u16 = 443;

/// Spelled as a browser spells an origin, since it is compared with one.
#[derive(Clone, Debug)]
pub(crate) struct PublicUrl {
    name: String,
    port: u16,
}

impl PublicUrl {
    pub(crate) fn origin(&self) -> String {
        match self.port {
            HTTPS_PORT => format!("https://{}", self.name),
            port => format!("https://{}:{port}", self.name),
        }
    }

    /// Whether a `Host` header names it. Some proxies leave the port out.
    pub(crate) fn is_host(&self, host: &str) -> bool {
        let (name, port) = split_port(host);
        name.eq_ignore_ascii_case(&self.name) && port.is_none_or(|it| it.parse() == Ok(self.port))
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(url: &str) -> Result<Self, Self::Err> {
        let url = url.trim().to_ascii_lowercase();
        let rest = match url.split_once("://") {
            Some(("https", rest)) => rest,
            Some(("http", _)) => {
                return Err("it must be https://, or anyone on the way could read the links");
            }
            _ => return Err("it must start with https://, as in https://table.example.org"),
        };
        if rest.contains(['?', '#']) {
            return Err("it cannot have a query or a fragment: leave out the ? or #, and the rest");
        }
        let authority = rest.strip_suffix('/').unwrap_or(rest);
        if authority.contains('/') {
            return Err("it cannot have a path: the table needs a whole name to itself");
        }
        if authority.contains('@') {
            return Err("it cannot have a user's name or a password");
        }
        let (name, port) = split_port(authority);
        let port = port.map_or(Ok(HTTPS_PORT), |it| it.parse().map(NonZeroU16::get));
        let port = port.map_err(|_| "its port must be a number from 1 to 65535")?;
        Ok(Self { name: checked_host(name)?, port })
    }
}

fn split_port(authority: &str) -> (&str, Option<&str>) {
    match authority.rsplit_once(':') {
        Some((name, port)) if !port.ends_with(']') => (name, Some(port)),
        _ => (authority, None),
    }
}

fn checked_host(name: &str) -> Result<String, &'static str> {
    let bracketed = name.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    if let Some(Ok(address)) = bracketed.map(Ipv6Addr::from_str) {
        return Ok(format!("[{address}]"));
    }
    if !name.is_ascii() {
        return Err("its name must be in ASCII: give the form that starts with xn--");
    }
    let is_label = |label: &str| {
        let fits = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        !label.is_empty() && label.bytes().all(fits)
    };
    if name.len() > 253 || !name.split('.').all(is_label) {
        return Err("it needs a name of letters, digits and hyphens, such as table.example.org");
    }
    Ok(name.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_spelled_as_a_browser_would() {
        for (given, origin) in [
            ("https://table.test", "https://table.test"),
            ("https://table.test/", "https://table.test"),
            ("HTTPS://Table.Test", "https://table.test"),
            ("https://table.test:443/", "https://table.test"),
            ("https://table.test:8443", "https://table.test:8443"),
            ("https://[2001:DB8:0::1]", "https://[2001:db8::1]"),
            ("https://[::1]:8443", "https://[::1]:8443"),
        ] {
            assert_eq!(given.parse::<PublicUrl>().unwrap().origin(), origin);
        }
    }

    #[test]
    fn each_fault_is_named() {
        for (given, fault) in [
            ("", "start with https://"),
            ("table.test", "start with https://"),
            ("wss://table.test", "start with https://"),
            ("http://table.test", "read the links"),
            ("https://table.test/fracas", "path"),
            ("https://table.test/?a=1", "query"),
            ("https://table.test#top", "fragment"),
            ("https://gm:word@table.test", "password"),
            ("https://table.test:", "port"),
            ("https://table.test:0", "port"),
            ("https://table.test:65536", "port"),
            ("https://tâble.test", "xn--"),
            ("https://", "needs a name"),
            ("https://*.test", "needs a name"),
            ("https://a..test", "needs a name"),
            ("https://[table]", "needs a name"),
        ] {
            let error = given.parse::<PublicUrl>().unwrap_err();
            assert!(error.contains(fault), "{given}: {error}");
        }
    }

    #[test]
    fn a_host_is_its_own_with_its_port_or_with_none() {
        let url: PublicUrl = "https://localhost:8443".parse().unwrap();
        let hosts = ["LocalHost:8443", "localhost", "localhost:7420", "localhost.test:8443"];
        assert_eq!(hosts.map(|host| url.is_host(host)), [true, true, false, false]);
    }
}
