"""Decides the conditions of a script, where its text alone decides them."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from tree_sitter import Node

from .shell_values import MARK, Scope, Unknown
from .shell_words import OPERATORS, is_integer, source_of, text_of

Truth = bool | Unknown

_COMPARISONS = {"-eq": "==", "-ne": "!=", "-lt": "<", "-le": "<=", "-gt": ">", "-ge": ">="}
_LONGEST_PATTERN = 200


def undecided(scope: Scope, text: str = "") -> Unknown:
    cause = f"the condition on line {scope.line}"
    for unknown in scope.unknowns_in(text):
        return Unknown(f"{cause}, which needs {unknown.cause}", unknown.cure)
    return Unknown(f"{cause}, which cannot be decided by reading", "keep only the branch that runs")


def negated(truth: Truth) -> Truth:
    return not truth if isinstance(truth, bool) else truth


def any_of(truths: list[Truth]) -> Truth:
    if True in truths:
        return True
    return next((truth for truth in truths if isinstance(truth, Unknown)), False)


def all_of(truths: list[Truth]) -> Truth:
    return negated(any_of([negated(truth) for truth in truths]))


def fits(value: str, pattern: Node, scope: Scope) -> Truth:
    """Whether the value matches a pattern of `case` or of `[[`."""
    text = text_of(pattern, scope)
    is_quoted = pattern.type in ("string", "raw_string")
    if text == "*" and not is_quoted:
        return True
    if MARK.search(value + text) or len(text) > _LONGEST_PATTERN:
        return undecided(scope, value + text)
    if not is_quoted and "(" in text:
        return undecided(scope)
    scope.spend(len(value) * len(text))
    return value == text if is_quoted else fnmatchcase(value, text)


def _terms(node: Node) -> Iterator[Node]:
    """The parser does not give `-a` and `-o` their precedence, so its grouping is undone."""
    for child in node.children:
        if child.type in ("binary_expression", "unary_expression"):
            yield from _terms(child)
        else:
            yield child


def _split(terms: list[Node], signs: tuple[str, str]) -> list[list[Node]]:
    groups: list[list[Node]] = [[]]
    for term in terms:
        if source_of(term) in signs:
            groups.append([])
        else:
            groups[-1].append(term)
    return groups


def _simple(terms: list[Node], scope: Scope, has_patterns: bool) -> Truth:
    if terms and source_of(terms[0]) == "!":
        return negated(_simple(terms[1:], scope, has_patterns))
    match [text_of(term, scope) for term in terms]:
        case ["-z" | "-n" as sign, value]:
            is_empty = _is_empty(value, scope)
            return is_empty if sign == "-z" else negated(is_empty)
        case [value]:
            return negated(_is_empty(value, scope))
        case [left, "=" | "==" | "!=" as sign, right]:
            if not right:
                same = _is_empty(left, scope)
            elif MARK.search(left + right):
                same = undecided(scope, left + right)
            else:
                same = fits(left, terms[2], scope) if has_patterns else left == right
            return negated(same) if sign == "!=" else same
        case [left, sign, right] if sign in _COMPARISONS and all(map(is_integer, (left, right))):
            return bool(OPERATORS[_COMPARISONS[sign]](int(left), int(right)))
        case [_, sign, _] as values if sign in _COMPARISONS:
            return undecided(scope, "".join(values))
    return undecided(scope)


def _is_empty(value: str, scope: Scope) -> Truth:
    """A test for emptiness is how a script gives a default, so an unset variable decides it."""
    rest = scope.without_unset(value)
    if not rest:
        scope.taken_as_empty += [unknown.unset for unknown in scope.unknowns_in(value)]
    return undecided(scope, rest) if rest and not MARK.sub("", rest) else not rest


def decide(test: Node, scope: Scope) -> Truth:
    """The truth of `[ ... ]` or `[[ ... ]]`."""
    opening, *terms = list(_terms(test))[:-1]
    has_patterns = opening.type == "[["
    return any_of(
        [
            all_of([_simple(own, scope, has_patterns) for own in _split(either, ("-a", "&&"))])
            for either in _split(terms, ("-o", "||"))
        ]
    )
