"""A minimal bundler, which joins the ES modules of engine/ or page/ into one script."""

import posixpath
import re
import string
from collections import Counter
from collections.abc import Iterable, Mapping
from importlib import resources

_IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[\w./-]+\.js)";\n+', re.MULTILINE)
_EXPORT_KEYWORD = re.compile(r"^export (?=const |let |class |(?:async )?function)", re.MULTILINE)
_COMMENT = re.compile(r"/\*\*(?s:.*?)\*/|^ *//.*", re.MULTILINE)
_STRING_OR_SPARE_SPACE = re.compile(r'("[^"]*"|`[^`]*`)|(?<=[^\w+-]) | (?=[^\w+-])')
_DECLARATION = re.compile(r"\b(?:const|let|class) (\w+)|\bfunction (\w+\([\w,]*)")
_PROPERTY = re.compile(r"(?<!\.)\.(\w+)")
_WORD = re.compile(r"\w+")
_STRING_OR_WORD = re.compile(r'"[^"]*"|`[^`]*`|\w+')
_SUBSTITUTION = re.compile(r"\$\{[^}]*\}")


def asset(path: str) -> str:
    """Return the text of a file such as `page/page.html`."""
    return resources.files(__package__).joinpath(*path.split("/")).read_text(encoding="utf-8")


def join_modules(entry: str, replaced: Mapping[str, str] | None = None) -> str:
    """Concatenate a module and all that it imports, without `import` and `export`.

    The modules share one scope, so their top-level names must differ, and an import cannot rename.
    Whatever is imported from outside the entry's top folder must be in scope already. `replaced`
    maps a file's path to a text to use instead.
    """
    top_folder = entry.partition("/")[0] + "/"
    seen: set[str] = set()

    def with_imports(path: str) -> str:
        if path in seen or not path.startswith(top_folder):
            return ""
        seen.add(path)
        text = (replaced or {}).get(path) or asset(path)
        folder = posixpath.dirname(path)
        imports = [posixpath.normpath(f"{folder}/{name}") for name in _IMPORT.findall(text)]
        own = _EXPORT_KEYWORD.sub("", _IMPORT.sub("", text))
        return "".join(map(with_imports, imports)) + own + "\n"

    return with_imports(entry)


def minify(code: str) -> str:
    """Remove the comments and the spaces, which are over half of the engine's bytes.

    This is no general minifier. A statement must have its semicolon, a `//` comment its own line,
    and a string double quotes or backticks, with none of them inside.
    """
    lines = (line.strip() for line in _COMMENT.sub("", code).splitlines())
    return _STRING_OR_SPARE_SPACE.sub(r"\1", " ".join(filter(None, lines)))


def shorten_names(code: str, public: Iterable[str]) -> str:
    """Give what minified code declares a name of one or two letters, unless it is `public`.

    A name changes at all its uses, so scopes do not matter. One that also follows a dot may be a
    built-in property, and so it stays.
    """
    declared = _WORD.findall(" ".join(map("".join, _DECLARATION.findall(code))))
    own = set(declared).difference(public, _PROPERTY.findall(code))
    uses = Counter(_WORD.findall(code))
    candidates = (start + letter for start in ("", *"$_Z") for letter in string.ascii_letters)
    free = (name for name in candidates if name not in uses)
    short = {name: next(free) for name, _ in uses.most_common() if name in own} | {"const": "let"}

    def renamed(token: re.Match[str]) -> str:
        if token[0].startswith("`"):
            return _SUBSTITUTION.sub(lambda part: _STRING_OR_WORD.sub(renamed, part[0]), token[0])
        return short.get(token[0], token[0])

    return _STRING_OR_WORD.sub(renamed, code)
