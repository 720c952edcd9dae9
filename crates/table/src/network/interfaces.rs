//! This computer's addresses, in the order in which a phone in the room is likely to reach them.

use std::net::Ipv4Addr;

use getifs::Flags;

/// One address of a network interface.
pub(super) struct Interface {
    pub(super) name: String,
    pub(super) address: Ipv4Addr,
    flags: Flags,
    has_default_route: bool,
}

/// What the system will not tell is left out.
pub(super) fn of_this_computer() -> Vec<Interface> {
    let routed = getifs::best_local_ipv4_addrs().unwrap_or_default();
    let interfaces = getifs::interfaces().unwrap_or_default();
    let addresses = getifs::interface_ipv4_addrs().unwrap_or_default();
    let described = addresses.iter().filter_map(|address| {
        let interface = interfaces.iter().find(|it| it.index() == address.index())?;
        Some(Interface {
            name: interface.name().to_string(),
            address: address.addr(),
            flags: interface.flags(),
            has_default_route: routed.iter().any(|it| it.index() == address.index()),
        })
    });
    described.collect()
}

/// Those that another device could reach, the likeliest first.
pub(super) fn ranked(mut all: Vec<Interface>) -> Vec<Interface> {
    // A bridge with nothing on it, or a socket with no cable, is up but not running.
    all.retain(|it| it.flags.contains(Flags::UP | Flags::RUNNING) && !it.address.is_loopback());
    all.sort_by_key(|it| {
        // A VPN takes the default route, and yet the phones are not on it.
        let is_tunnel = it.flags.contains(Flags::POINTOPOINT);
        // Home routers give out 192.168 or 10; containers tend to take the rest.
        let range = match it.address.octets() {
            [192, 168, ..] => 0,
            [10, ..] => 1,
            _ if it.address.is_private() => 2,
            _ => 3,
        };
        (it.address.is_link_local(), is_tunnel, !it.has_default_route, range)
    });
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIVE: Flags = Flags::UP.union(Flags::RUNNING);

    /// The names in rank, when the default route is that of `routed`.
    fn order(routed: &str, all: &[(&str, [u8; 4], Flags)]) -> Vec<String> {
        let all = all.iter().map(|&(name, address, flags)| Interface {
            name: name.to_owned(),
            address: address.into(),
            flags,
            has_default_route: name == routed,
        });
        ranked(all.collect()).into_iter().map(|it| it.name).collect()
    }

    #[test]
    fn loopback_and_whatever_is_down_are_left_out() {
        let all = [
            ("lo", [127, 0, 0, 1], LIVE),
            ("virbr0", [192, 168, 122, 1], Flags::UP),
            ("eth0", [192, 168, 1, 2], Flags::empty()),
            ("wlan0", [10, 0, 0, 7], LIVE),
        ];
        assert_eq!(order("eth0", &all), ["wlan0"]);
    }

    #[test]
    fn the_default_route_wins_and_without_one_the_homeliest_range() {
        let all = [
            ("cable", [169, 254, 3, 4], LIVE),
            ("campus", [198, 51, 100, 9], LIVE),
            ("docker0", [172, 17, 0, 1], LIVE),
            ("wlan0", [10, 0, 0, 7], LIVE),
            ("virbr0", [192, 168, 122, 1], LIVE),
        ];
        assert_eq!(order("campus", &all), ["campus", "virbr0", "wlan0", "docker0", "cable"]);
        assert_eq!(order("", &all), ["virbr0", "wlan0", "docker0", "campus", "cable"]);
    }

    #[test]
    fn a_vpn_comes_after_the_room_even_with_the_default_route() {
        let all =
            [("tun0", [10, 8, 0, 2], LIVE | Flags::POINTOPOINT), ("wlan0", [172, 20, 1, 5], LIVE)];
        assert_eq!(order("tun0", &all), ["wlan0", "tun0"]);
    }
}
