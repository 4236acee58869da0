"""A script's syntax tree, from tree-sitter's grammar of bash."""

import re
import time

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from .shell_values import Scope

_CHUNK_BYTES = 4096
_MOST_SECONDS = 5
# A pasted prompt, and the `# comment` that annotates a continued line, which the grammar misreads.
_IGNORED = re.compile(r"^\$ |`#[^`\n]*`", re.MULTILINE)


def parse(text: str, scope: Scope) -> Node:
    """The parser's time is quadratic in the brackets that are left open, so it has a limit."""
    source = _IGNORED.sub("", text).encode(errors="replace") + b"\n"
    deadline = time.process_time() + _MOST_SECONDS
    try:
        tree = Parser(Language(tree_sitter_bash.language())).parse(
            lambda start, _: source[start : start + _CHUNK_BYTES],
            progress_callback=lambda *_: time.process_time() > deadline,
        )
    except ValueError:
        raise scope.error("takes too long to read as bash; check its brackets") from None
    return tree.root_node


def first_error(node: Node) -> Node | None:
    """An error does not count within a command on one line whose output is never known anyway."""
    if node.is_error or node.is_missing:
        return node
    is_one_line = node.start_point[0] == node.end_point[0]
    if not node.has_error or (node.type == "command_substitution" and is_one_line):
        return None
    return next(filter(None, map(first_error, node.children)), None)
