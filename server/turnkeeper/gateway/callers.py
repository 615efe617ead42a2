"""Who is calling: the address behind any trusted proxies, and whether the page that calls may do so."""

import contextlib
import ipaddress
from urllib.parse import urlsplit

from websockets.http11 import Request

from .addresses import is_loopback
from .settings import Settings

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def header(request: Request, name: str) -> str:
    return ", ".join(request.headers.get_all(name))


def _host_name(authority: str) -> str:
    try:
        return urlsplit(f"//{authority.strip()}").hostname or ""
    except ValueError:
        return ""


def _read(text: str) -> Address | None:
    """Some proxies add the port."""
    for each in (text.strip(), _host_name(text)):
        with contextlib.suppress(ValueError):
            address = ipaddress.ip_address(each)
            return getattr(address, "ipv4_mapped", None) or address
    return None


def _is_trusted(address: Address | None, settings: Settings) -> bool:
    return address is not None and any(address in network for network in settings.trusted_proxies)


def address_of(peer: str, request: Request, settings: Settings) -> str:
    """What a limit counts by. A household has a whole /64 of IPv6, so that is one address."""
    address = _read(peer)
    # Each proxy adds its own caller at the end. What stands before the first stranger is the stranger's to make up.
    hops = header(request, "X-Forwarded-For").split(",")
    while _is_trusted(address, settings) and hops and (earlier := _read(hops.pop())):
        address = earlier
    if isinstance(address, ipaddress.IPv6Address) and not address.is_loopback:
        return f"{ipaddress.IPv6Address(int(address) >> 64 << 64)}/64"
    return str(address or "")


def plain_origin(text: str) -> str:
    """As a browser writes it, from an address as a person does."""
    scheme, separator, rest = text.strip().lower().partition("://")
    if scheme == "file":  # Browsers differ on which of the two they send for a page on the disk.
        return "null"
    return scheme + separator + rest.partition("/")[0].removesuffix(_DEFAULT_PORTS.get(scheme, ""))


def origin_is_allowed(peer: str, request: Request, settings: Settings) -> bool:
    """Only browsers send one. Ports are not compared, since proxies drop them and no cookie is at stake."""
    origin = plain_origin(header(request, "Origin"))
    if not origin or origin in settings.origins or "*" in settings.origins:
        return True
    hosts = [header(request, "Host")]
    if _is_trusted(_read(peer), settings):
        hosts += header(request, "X-Forwarded-Host").split(",")
    page = _host_name(origin.partition("://")[2])
    return bool(page) and (is_loopback(page) or page in map(_host_name, hosts))
