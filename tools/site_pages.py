"""The MkDocs hook that makes one site of docs/, README.md, results/ and the Python reference.

Links are written for a Git host, relative to their page's place in the repository. Here each is
pointed at its target's place in the site. A linked file or folder that is not a page gets a page
under source/, so the site needs no address for the repository.
"""

from __future__ import annotations

import logging
import posixpath
import re
from pathlib import Path
from typing import TYPE_CHECKING

from mkdocs.structure.files import File

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.structure.files import Files

ROOT = Path(__file__).resolve().parents[1]
PICTURES = (".svg", ".png")
# Code is matched first, so that what looks like a link inside it is left alone.
CODE_OR_LINK = re.compile(r"```.*?```|`[^`\n]*`|\]\[|\]\((?![a-z]+:)(?P<path>[^)#\s]+)", re.DOTALL)
REFERENCE = """# Python reference

This page is made from the package's source. [Python](python.md) shows how to use it.

::: ridgesim

::: ridgesim.plots

::: ridgesim.report
"""

log = logging.getLogger("mkdocs.hooks.site_pages")


def place_in_site(path: Path) -> str:
    name = path.relative_to(ROOT).as_posix()
    if name == "README.md":
        return "index.md"
    if name.startswith(("docs/", "results/")) and path.suffix in (".md", *PICTURES):
        return name.removeprefix("docs/")
    return f"source/{name}.md"


def source_page(path: Path) -> str:
    if path.is_dir():
        names = sorted(child.name for child in path.iterdir() if not child.name.startswith("."))
        body = "This folder of the repository holds:\n\n" + "".join(f"- `{n}`\n" for n in names)
    else:
        body = f"`````{path.suffix.removeprefix('.')}\n{path.read_text()}\n`````\n"
    return f"---\nsearch: {{exclude: true}}\n---\n# {path.relative_to(ROOT)}\n\n{body}"


def relinked(page: Path, linked: set[Path]) -> str:
    """The page's text with the site's links. Their targets are added to `linked`."""

    def relink(match: re.Match[str]) -> str:
        if match[0] == "][":
            return r"]\["  # mkdocstrings would take TYPE[@BITS][+COMPUTE] for a cross-reference.
        if match["path"] is None:
            return match[0]
        target = (page.parent / match["path"]).resolve()
        if not target.exists() or not target.is_relative_to(ROOT):
            log.warning("%s links to %s, which is not in the repository", page, match["path"])
            return match[0]
        linked.add(target)
        folder = posixpath.dirname(place_in_site(page)) or "."
        return "](" + posixpath.relpath(place_in_site(target), folder)

    # A Git host reads the Markdown inside <details> unasked.
    return CODE_OR_LINK.sub(relink, page.read_text()).replace("<details>", "<details markdown>")


def on_files(files: Files, config: MkDocsConfig) -> Files:
    def put(place: str, content: str | bytes) -> None:
        if (old := files.get_file_from_path(place)) is not None:
            files.remove(old)
        files.append(File.generated(config, place, content=content))

    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("results/*.md")]
    linked: set[Path] = set()
    for page in pages:
        put(place_in_site(page), relinked(page, linked))
    for path in sorted(linked.difference(pages)):
        place = place_in_site(path)
        put(place, source_page(path) if place.endswith(".md") else path.read_bytes())
    put("python-reference.md", REFERENCE)
    return files
