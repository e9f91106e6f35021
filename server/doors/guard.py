"""Who may talk to a server: the Host, the Origin and the token of each request."""

import hmac
from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ...engine.errors import CoachError, UnreadableError
from .calls import refused

HEALTH = "/health"
LOOPBACK = ("localhost", "127.0.0.1", "::1")
MAX_BODY = 8_000_000  # bytes: the longest chat with its emoji escaped, or a 6 MB picture


@dataclass(frozen=True)
class Access:
    hosts: frozenset[str] = frozenset()  # names, besides loopback and the server's own address
    origins: frozenset[str] = frozenset()  # besides pages on loopback
    token: str = ""
    loopback_pages: bool = True  # False admits only the pages that this server itself serves
    max_body: int = MAX_BODY

    @classmethod
    def of(cls, hosts: Sequence[str], origins: Sequence[str], token: str) -> "Access":
        """From what the operator typed. A host may be given as its URL."""
        names = [_host_name(host.split("://")[-1].partition("/")[0]) for host in hosts]
        if not all(names) or "*" in "".join(hosts):
            raise UnreadableError("bad_allowed_host")
        pages = [origin.lower().rstrip("/") for origin in origins]
        if not all(map(_origin_name, pages)) or "*" in "".join(pages):
            raise UnreadableError("bad_allowed_origin")
        return cls(frozenset(names), frozenset(pages), token.strip())

    def admits_origin(self, origin: str, host: str) -> bool:
        if not self.loopback_pages:
            return origin.lower() == f"http://{host.lower()}"
        return origin.lower() in self.origins or _origin_name(origin) in LOOPBACK


class Guard:
    """Middleware for every route, whatever address the server is bound to."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> Response | None:
        headers, access = Headers(scope=scope), self._access
        # DNS rebinding needs a name, so the address that was dialled is safe. Probes use it.
        own_address = scope["server"][0]
        host = headers.get("host", "")
        if _host_name(host) not in (*LOOPBACK, own_address, *access.hosts):
            return refusal(HTTPStatus.MISDIRECTED_REQUEST, CoachError("host_not_allowed"))
        if not all(access.admits_origin(origin, host) for origin in headers.getlist("origin")):
            return refusal(HTTPStatus.FORBIDDEN, CoachError("origin_not_allowed"))
        if scope["path"] == HEALTH or scope["method"] == "OPTIONS":  # neither can carry a token
            return None
        if access.token and not _bears(headers.get("authorization", ""), access.token):
            return refusal(
                HTTPStatus.UNAUTHORIZED, CoachError("token_needed"), {"WWW-Authenticate": "Bearer"}
            )
        if int(headers.get("content-length", 0)) > access.max_body:
            return refusal(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
                CoachError("body_too_large", megabytes=access.max_body // 10**6),
            )
        return None


def refusal(
    status: HTTPStatus, error: CoachError, headers: dict[str, str] | None = None
) -> Response:
    return JSONResponse(refused(error), status, headers)


def _bears(authorization: str, token: str) -> bool:
    scheme, _, given = authorization.partition(" ")
    matches = hmac.compare_digest(given.strip().encode("latin-1"), token.encode())
    return matches and scheme.lower() == "bearer"


def _host_name(host: str) -> str:
    """The name in `name[:port]`, or nothing if that is not what `host` is."""
    try:
        url = urlsplit(f"//{host}")
        plain = url.netloc == host and "@" not in host and url.port != 0
    except ValueError:
        return ""
    return (url.hostname or "") if plain else ""


def _origin_name(origin: str) -> str:
    return _host_name(origin.partition("://")[2])
