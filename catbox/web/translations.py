"""The box's catalogue as a JavaScript module, which static/language.js imports."""

from functools import cache
from gettext import c2py

from aiohttp import web
from msgspec import json

from catbox import locales
from catbox.core.language import ENGLISH, current
from catbox.web.middleware import open_to_visitors

routes = web.RouteTableDef()


@routes.get("/static/catalogue.js")
@open_to_visitors
async def catalogue(_request: web.Request) -> web.Response:
    headers = {"Cache-Control": "no-cache"}
    return web.Response(
        body=_module(current()), content_type="text/javascript", charset="utf-8", headers=headers
    )


@cache
def _module(code: str) -> bytes:
    messages: dict[str, list[str]] = {}
    rule = "n != 1"
    if code != ENGLISH:
        translations = locales.translations(code)
        messages = translations.table()
        forms = translations.info().get("plural-forms", "")  # Babel has none for a rare language
        rule = forms.partition("plural=")[2].rstrip("; ") or rule
    # As a table, since a page may not run the rule. Past 199 the last two digits decide.
    forms_by_number = [*map(c2py(rule), range(200))]
    contents = {
        "language": code,
        "languages": locales.languages(),
        "messages": messages,
        "plural": forms_by_number,
    }
    return b"export default " + json.encode(contents)
