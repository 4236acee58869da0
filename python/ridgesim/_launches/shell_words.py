"""Expands the words of a script as bash would: quotes, variables, arrays and arithmetic."""

import operator
import re
from collections.abc import Callable, Iterable

from tree_sitter import Node

from .shell_values import BREAK, MARK, Scope

_EXPANSIONS = ("simple_expansion", "expansion", "arithmetic_expansion", "command_substitution")
_DEFAULTS = (":-", "-", ":=", "=", ":+", "+", ":?", "?")


def _quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _quotient,
    "%": lambda a, b: a - b * _quotient(a, b),
    "**": lambda a, b: int(a ** min(b, 64)),
    "<<": lambda a, b: a << min(b, 64),
    ">>": operator.rshift,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "&&": lambda a, b: bool(a and b),
    "||": lambda a, b: bool(a or b),
}


def source_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def is_integer(text: str) -> bool:
    return bool(re.fullmatch(r"-?(0|[1-9][0-9]{0,17})", text))


def words_of(nodes: Iterable[Node], scope: Scope) -> list[str]:
    """The arguments that these nodes become. Empty ones are dropped."""
    expanded = (_expand(node, scope, True) for node in nodes if node.type != "comment")
    return [word for text in expanded for word in text.split(BREAK) if word]


def text_of(node: Node, scope: Scope) -> str:
    """The value with no splitting, as an assignment takes it."""
    return _expand(node, scope, False).replace(BREAK, " ")


def _expand(node: Node, scope: Scope, split: bool) -> str:
    source = source_of(node)
    scope.spend(len(source))
    if node.type == "concatenation":
        return "".join(_expand(child, scope, split) for child in node.children)
    if node.type == "command_name":
        return _expand(node.children[0], scope, split)
    if node.type == "string":
        return _quoted(node, scope)
    if node.type in ("raw_string", "ansi_c_string"):
        return source.removeprefix("$")[1:-1]
    if node.type == "command_substitution":
        return scope.unreadable("a command, which is never run,")
    if node.type == "arithmetic_expansion":
        return arithmetic(node, scope)
    if node.type in _EXPANSIONS:
        value = _parameter(node, scope)
        scope.spend(len(value))
        return re.sub(r"[ \t\n]+", BREAK, value) if split else value
    if node.named_child_count and node.type != "number":
        return scope.unreadable("syntax that is not read")
    return re.sub(r"\\(.)", r"\1", source.replace("\\\n", ""))


def _quoted(node: Node, scope: Scope) -> str:
    def literal(start: int, end: int) -> str:
        text = source[start:end].decode(errors="replace")
        return re.sub(r'\\(?:\n|([$`"\\]))', lambda escape: escape[1] or "", text)

    source = node.text or b""
    parts, position = [], source.find(b'"') + 1
    for child in node.children:
        if child.type in _EXPANSIONS:
            # The parser counts the space before an expansion as a part of it.
            end = child.end_byte - node.start_byte
            start = end - len(re.sub(rb"^[^$`]*", b"", child.text or b""))
            parts += [literal(position, start), _expand(child, scope, False)]
            position = end
    return "".join([*parts, literal(position, -1)])


def _lookup(node: Node, scope: Scope) -> tuple[str, tuple[str, ...] | None]:
    """The variable's name, and the elements that the node selects."""
    name = source_of(node.child_by_field_name("name") or node).strip()
    if name in ("@", "*", "#"):
        arguments = positional(scope)
        return name, (str(len(arguments)),) if name == "#" else arguments
    values = scope.get(name)
    index = node.child_by_field_name("index")
    if values is None or source_of(index) in ("@", "*"):
        return name, values
    position = arithmetic(index, scope) if index else "0"
    if not is_integer(position):
        return name, (position,)
    return name, values[int(position) :][:1] or None


def positional(scope: Scope) -> tuple[str, ...]:
    arguments: tuple[str, ...] = ()
    while value := scope.get(str(len(arguments) + 1)):
        arguments += value
    return arguments


def _parameter(node: Node, scope: Scope) -> str:
    parts = node.children[1:-1] if node.type == "expansion" else node.children[1:]
    if len(parts) == 2 and parts[0].type == "#":
        name, values = _lookup(parts[1], scope)
        text = scope.unset(name) if values is None else "".join(values)
        if MARK.search(text):
            return scope.derived(text)
        return str(len(values or ()) if source_of(parts[1]).endswith(("[@]", "[*]")) else len(text))
    if not parts or not parts[0].is_named or (parts[1:] and parts[1].type not in _DEFAULTS):
        return scope.unreadable("an expansion that is not read")
    name, values = _lookup(parts[0], scope)
    value = BREAK.join(values or ())
    if len(parts) == 1:
        return scope.unset(name) if values is None else value
    form = parts[1].type
    absent = values is None or (form.startswith(":") and not scope.without_unset(value))
    if form.endswith("?"):
        return scope.unset(name) if absent else value
    if form.endswith("+") and not absent and MARK.fullmatch(value):
        return scope.derived(value)
    if absent == form.endswith("+"):
        return "" if absent else value
    other = "".join(text_of(part, scope) for part in parts[2:])
    if form.endswith("="):
        scope.set(name, [other])
    return other


def arithmetic(node: Node, scope: Scope) -> str:
    """A whole number, or the mark of an unknown one."""
    scope.spend()
    operands = node.named_children
    sign = "".join(child.type for child in node.children if not child.is_named)
    if node.type in ("arithmetic_expansion", "parenthesized_expression", "compound_statement"):
        values = [arithmetic(operand, scope) for operand in operands]
        return values[-1] if values else "0"
    if operands and _is_misgrouped(node, operands[0]):
        return scope.unreadable("arithmetic that needs more parentheses")
    if node.type == "ternary_expression" and len(operands) == 3:
        test = arithmetic(operands[0], scope)
        return arithmetic(operands[1 if int(test) else 2], scope) if is_integer(test) else test
    if node.type == "variable_assignment" or (sign == "=" and len(operands) == 2):
        sign = sign.removesuffix("=")
        values = [arithmetic(operand, scope) for operand in operands[0 if sign else 1 :]]
        return _store(operands[0], _apply(sign or "+", ["0", *values][-2:], scope), scope)
    if not node.type.endswith("_expression"):
        return _operand(node, scope)
    values = [arithmetic(operand, scope) for operand in operands]
    if sign in ("++", "--"):
        after = _store(operands[0], _apply(sign[0], [values[0], "1"], scope), scope)
        return values[0] if node.type == "postfix_expression" else after
    if sign not in OPERATORS and sign.endswith("="):
        return _store(operands[0], _apply(sign[:-1], values, scope), scope)
    return _apply("==" if sign == "!" else sign, ["0", *values][-2:], scope)


def _is_misgrouped(node: Node, first: Node) -> bool:
    """The grammar differs from bash on -a + b, on a ** b ** c and on a chain of ? and :."""
    if node.type == "unary_expression":
        return first.type in ("binary_expression", "ternary_expression")
    signs = {source_of(own.child_by_field_name("operator")) for own in (node, first)}
    return first.type == "ternary_expression" or signs == {"**"}


def _store(variable: Node, value: str, scope: Scope) -> str:
    scope.set(source_of(variable), [value])
    return value


def _operand(node: Node, scope: Scope) -> str:
    if node.type in ("variable_name", "subscript") or source_of(node).isidentifier():
        name, values = _lookup(node, scope)
        text = scope.unset(name) if values is None else "".join(values)
    else:
        text = text_of(node, scope)
    if MARK.search(text):
        return scope.derived(text)
    text = text.strip()
    return text if is_integer(text) else scope.unreadable("arithmetic on what is not a number")


def _apply(sign: str, values: list[str], scope: Scope) -> str:
    if unknown := next(filter(MARK.search, values), None):
        return unknown
    try:
        result = str(int(OPERATORS[sign](*map(int, values))))
    except (KeyError, TypeError, ValueError, ArithmeticError):
        result = ""
    return result if is_integer(result) else scope.unreadable("arithmetic that has no result")
