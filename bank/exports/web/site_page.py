"""Write the page of a daily site, which has its owner's title and colours."""

import html
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from golfsolve.bank.bank_file import BankDeal
from golfsolve.bank.exports.web.as_html import FELT_EDGE, POLICY, PageBank, head_markup, page_html
from golfsolve.bank.exports.web.as_js import BankData
from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.solver.model.rules.rule_set import Rules

THEME_COLOURS = ("felt", "felt_edge", "text", "accent", "card_back")
"""Each sets the CSS variable of its name, with a hyphen for the underscore."""
DEFAULT_DESCRIPTION = "A new solitaire deal every day, the same for every player."

_COLOUR = re.compile(r"#([0-9a-f]{3}){1,2}", re.IGNORECASE)
_RESULTS_URL = re.compile(
    r"(?P<origin>https?://[a-z0-9.-]+(:[0-9]+)?)([/?]\S*)?|(?!//|[^/?]*:)[^\s\\]+", re.IGNORECASE
)
"""This matches a web address with a plain host, or else a path on the page's own host."""


@dataclass(frozen=True)
class SiteGame:
    """One game of a site. Its deals may come from different recipes, and are not verified here."""

    id: str
    rules: Rules
    first_day: date
    days: Sequence[BankDeal]
    """The published deals, one for each day from `first_day` on."""
    practice: Sequence[BankDeal] = ()
    """The page offers these until the first day."""
    withdrawn: Collection[date] = ()
    """These days got a new deal, so they do not break a player's streak."""
    title: str | None = None
    """The name on the game's tab, if not that of its rules."""


@dataclass(frozen=True)
class Site:
    """A site's page shows this. A bad colour or `results_url` raises InputError."""

    title: str
    games: Sequence[SiteGame]
    theme: Mapping[str, str] = field(default_factory=dict)
    css: str = ""
    results_url: str | None = None
    description: str | None = None
    """A preview of a link to the site shows this text."""
    url: str | None = None
    """The site's own address, for previews."""
    image: str | None = None
    """The address of a picture, for previews."""

    def __post_init__(self) -> None:
        for name, colour in self.theme.items():
            if name not in THEME_COLOURS:
                known = ", ".join(THEME_COLOURS)
                raise InputError(f"the theme has no colour {quoted(name)}: choose from {known}")
            if not (isinstance(colour, str) and _COLOUR.fullmatch(colour)):
                raise InputError(
                    f'the theme\'s {name} must be a colour such as "#123c69", not {quoted(colour)}'
                )
        _policy(self)


def site_html(site: Site) -> str:
    colours = _colours(site.theme)
    variables = "".join(f" --{name.replace('_', '-')}: {colours[name]};" for name in colours)
    head = head_markup(site.title, colours.get("felt_edge", FELT_EDGE), _policy(site))
    pieces = page_html(
        [_page_bank(game) for game in site.games],
        head + _preview_tags(site),
        f":root {{{variables} }}\n{site.css}",
        {"title": site.title, "resultsUrl": site.results_url},
    )
    return "".join(pieces)


def _page_bank(game: SiteGame) -> PageBank:
    def bank_of(deals: Sequence[BankDeal], epoch: date | None) -> BankData:
        # A number means nothing without its source, and the days may have several sources.
        unnumbered = (replace(deal, number=None) for deal in deals)
        return BankData(game.rules, "secret", unnumbered, len(deals), epoch, epoch is not None)

    return PageBank(
        bank_of(game.days, game.first_day),
        bank_of(game.practice, None) if game.practice else None,
        {"id": game.id, "title": game.title, "withdrawn": sorted(map(str, game.withdrawn))},
    )


def _colours(theme: Mapping[str, str]) -> dict[str, str]:
    """Return the theme's colours as #rrggbb, and the shades that follow from them."""
    colours = {
        name: colour if len(colour) > len("#rgb") else re.sub(r"(\w)", r"\1\1", colour)
        for name, colour in theme.items()
    }
    if "felt" in colours:
        darker = bytes(channel // 2 for channel in bytes.fromhex(colours["felt"][1:]))
        colours.setdefault("felt_edge", f"#{darker.hex()}")
    if "text" in colours:
        colours["text_dim"] = colours["text"] + "d0"
    return colours


def _policy(site: Site) -> dict[str, str]:
    """Return the Content-Security-Policy, widened only by what this site needs."""
    policy = dict(POLICY)
    if site.css:
        policy |= dict.fromkeys(["img-src", "font-src"], "'self' data:")
    if site.results_url is not None:
        address = _RESULTS_URL.fullmatch(site.results_url)
        if address is None:
            raise InputError(
                'results_url must be a path such as "/api/results", or an address such as '
                f'"https://example.com/results", not {quoted(site.results_url)}'
            )
        policy["connect-src"] = address["origin"] or "'self'"
    return policy


def _preview_tags(site: Site) -> str:
    """Return the Open Graph tags, from which chat programs build the preview of a link."""
    description = site.description or DEFAULT_DESCRIPTION
    tags = {
        'name="description"': description,
        'name="twitter:card"': "summary_large_image" if site.image else "summary",
        'property="og:type"': "website",
        'property="og:title"': site.title,
        'property="og:description"': description,
        'property="og:url"': site.url,
        'property="og:image"': site.image,
    }
    return "".join(
        f'\n<meta {key} content="{html.escape(text)}">' for key, text in tags.items() if text
    )
