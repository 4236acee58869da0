"""Follows a bash script from top to bottom, and lists the commands that it would run.

Nothing is run, and no other file is opened. Where a branch cannot be decided, every way through it
is followed, and what they disagree on becomes unknown.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath

from tree_sitter import Node

from .shell_syntax import first_error, parse
from .shell_tests import Truth, all_of, any_of, decide, fits, negated, undecided
from .shell_values import MARK, RESERVED, Scope, Unknown, Variables
from .shell_words import arithmetic, is_integer, positional, source_of, text_of, words_of

_Step = Callable[[], object]
_SHELLS = ("bash", "sh", "zsh")
_PRINTERS = ("echo", "printf", "cat", "tee", "logger", "grep", "sed")
_SETTERS = ("read", "mapfile", "readarray", "let", "getopts")


@dataclass(frozen=True)
class Command:
    words: list[str]
    line: int
    doubt: Unknown | None
    """Why it may not run."""


@dataclass
class _Call:
    shadowed: Variables = field(default_factory=dict)
    early_returns: list[tuple[Variables, Unknown]] = field(default_factory=list)


class Script:
    """`sought` matches an argument of the command that the script is there to start."""

    def __init__(self, text: str, scope: Scope, sought: re.Pattern[str]):
        self.scope = scope
        self._sought = sought
        self._has_started = False
        self.commands: list[Command] = []
        self.sourced: list[int] = []
        self._functions: dict[str, Node] = {}
        self._calls: list[_Call] = []
        self._doubt: Unknown | None = None
        self._nesting = 0
        self._leaving = ""
        self._follow_text(RESERVED.sub("?", text))

    def _follow_text(self, text: str) -> None:
        self.scope.spend(len(text))
        root = parse(text, self.scope)
        if error := first_error(root):
            self._locate(error)
            raise self.scope.error(
                "cannot be read as bash from here; check its quotes and brackets, or give the "
                "training command alone"
            )
        self._follow(root)

    def _locate(self, node: Node) -> None:
        if not self._nesting:
            self.scope.line = node.start_point[0] + 1

    def _follow_all(self, nodes: Sequence[Node]) -> Truth:
        truth: Truth = True
        for node in nodes:
            if node.is_named and node.type != "comment" and not self._leaving:
                truth = self._follow(node)
        return truth

    def _follow(self, node: Node) -> Truth:
        """Returns whether the statement succeeds."""
        self._locate(node)
        self.scope.spend()
        match node.type:
            case "command":
                return self._command(node)
            case "test_command":
                return decide(node, self.scope)
            case "negated_command":
                return negated(self._follow_all(node.children))
            case "list":
                return self._list(node)
            case "compound_statement" if node.children[0].type == "((":
                value = arithmetic(node, self.scope)
                return value != "0" if is_integer(value) else undecided(self.scope, value)
            case "redirected_statement":
                return self._redirected(node)
            case "variable_assignment":
                self._assign(node)
            case "declaration_command":
                self._declare(node)
            case "unset_command":
                for name in words_of(node.named_children, self.scope):
                    self.scope.set(name, [])
            case "function_definition":
                self._functions[source_of(node.child_by_field_name("name"))] = node.children[-1]
            case "if_statement":
                self._if([node, *(own for own in node.children if own.type.endswith("_clause"))])
            case "case_statement":
                items = [own for own in node.children if own.type == "case_item"]
                self._case(text_of(node.named_children[0], self.scope), items)
            case "for_statement" | "c_style_for_statement" | "while_statement":
                self._loop(node)
            case "subshell" | "pipeline":
                return self._apart(partial(self._follow_all, node.children))
            case _:
                return self._follow_all(node.children)
        return True

    def _apart(self, step: _Step) -> Truth:
        """What another process sets is lost when it ends."""
        self.scope.spend(len(self.scope.variables))
        before = dict(self.scope.variables)
        step()
        self.scope.variables, self._leaving = before, ""
        return undecided(self.scope)

    def _branch(self, truth: Truth, taken: _Step, other: _Step = lambda: None) -> None:
        if isinstance(truth, bool):
            (taken if truth else other)()
            return
        before, doubt = self.scope.variables, self._doubt
        outcomes: list[Variables] = []
        for step in (taken, other):
            self.scope.spend(len(before))
            self.scope.variables, self._doubt = dict(before), doubt or truth
            step()
            if self._leaving == "return" and self._calls:
                self._calls[-1].early_returns.append((self.scope.variables, truth))
            elif not self._leaving:
                outcomes.append(self.scope.variables)
            self._leaving = ""
        self._doubt = doubt
        self.scope.merge(outcomes or [before], truth)

    def _list(self, node: Node) -> Truth:
        left, *rest = node.children
        is_and = any(own.type == "&&" for own in rest)
        truths = [self._follow(left)]
        self._branch(
            truths[0] if is_and else negated(truths[0]),
            lambda: truths.append(self._follow_all(rest)),
        )
        return all_of(truths) if is_and else any_of(truths)

    def _if(self, clauses: list[Node]) -> None:
        if not clauses:
            return
        parts = [own for own in clauses[0].children if not own.type.endswith("_clause")]
        then = next((index for index, own in enumerate(parts) if own.type == "then"), 0)
        truth = self._follow_all(parts[:then])
        self._branch(truth, partial(self._follow_all, parts[then:]), partial(self._if, clauses[1:]))

    def _case(self, value: str, items: list[Node]) -> None:
        if not items:
            return
        patterns = items[0].children_by_field_name("value")
        body = [own for own in items[0].children if own not in patterns]
        self._locate(items[0])
        if items[0].child_by_field_name("fallthrough"):
            raise self.scope.error("a case that falls through is not read; end it with ;;")
        truth = any_of([fits(value, pattern, self.scope) for pattern in patterns])
        self._branch(truth, partial(self._follow_all, body), partial(self._case, value, items[1:]))

    def _loop(self, node: Node) -> None:
        """A loop's body is followed once, as a branch that may be taken, unless it has one turn."""
        truth: Truth = Unknown(f"the loop on line {self.scope.line}", "write the value out")
        if node.type == "while_statement":
            test = self._follow_all(node.children_by_field_name("condition"))
            if test is (node.children[0].type == "until"):
                return
        elif variable := node.child_by_field_name("variable"):
            values = words_of(node.children_by_field_name("value"), self.scope)
            jumps = re.search(r"\b(break|continue)\b", source_of(node))
            if len(values) == 1 and not MARK.search(values[0]) and not jumps:
                truth = True
            else:
                values = [self.scope.unreadable("the loop")]
            self.scope.set(source_of(variable), values)
        self._branch(truth, partial(self._follow_all, node.children_by_field_name("body")))

    def _assign(self, node: Node) -> None:
        target, value = node.children[0], node.child_by_field_name("value")
        name = source_of(target.child_by_field_name("name") or target)
        appends = node.children[1].type == "+="
        before = (self.scope.get(name) or ()) if appends else ()
        if target.type == "subscript":
            self.scope.set(name, [self.scope.unreadable("an assignment to an element")])
        elif value and value.type == "array":
            self.scope.set(name, [*before, *words_of(value.named_children, self.scope)])
        else:
            text = text_of(value, self.scope) if value else ""
            self.scope.set(name, ["".join(before[:1]) + text, *before[1:]])

    def _declare(self, node: Node) -> None:
        for own in node.named_children:
            if node.children[0].type == "local" and self._calls:
                name = source_of(own.child_by_field_name("name") or own)
                self._calls[-1].shadowed.setdefault(name, self.scope.variables.get(name, ()))
            if own.type == "variable_assignment":
                self._assign(own)

    def _redirected(self, node: Node) -> Truth:
        """The parser takes the arguments after a redirection for more of its destinations."""
        body = node.child_by_field_name("body")
        if body is None or body.type != "command":
            return self._follow(body) if body else True
        redirects = node.children_by_field_name("redirect")
        later = [
            own for each in redirects for own in each.children_by_field_name("destination")[1:]
        ]
        return self._command(body, later)

    def _command(self, node: Node, later: Sequence[Node] = ()) -> Truth:
        parts = node.children_by_field_name("name") + node.children_by_field_name("argument")
        words = words_of([*parts, *later], self.scope)
        name = words[0] if words else ":"
        if name in ("true", ":", "false"):
            return name != "false"
        if name == "getopts" and not positional(self.scope):
            return False
        if name in self._functions:
            self._call(self._functions[name], words[1:])
        elif name == "eval":
            self._follow_nested(" ".join(words[1:]))
        elif name in ("exit", "return"):
            self._leave(name)
        elif name in ("source", "."):
            self.sourced.append(self.scope.line)
        elif name == "shift":
            count = int(words[1]) if words[1:] and is_integer(words[1]) else 1
            self._set_arguments(positional(self.scope)[count:])
        elif name in _SETTERS:
            for variable in re.findall(r"(?:^| )([A-Za-z_]\w*)", " ".join(words[1:])):
                self.scope.set(variable, [self.scope.unreadable(f"`{name}`")])
        elif name not in _PRINTERS:
            self._run(words)
        return undecided(self.scope, name)

    def _leave(self, name: str) -> None:
        """A check that stops the script for want of a path or a key does not stop the reading."""
        if self._doubt or name == "return" or self._has_started:
            self._leaving = name

    def _run(self, words: list[str]) -> None:
        for index, word in enumerate(words[:-2]):
            if PurePosixPath(word).name in _SHELLS and re.fullmatch(r"-\w*c", words[index + 1]):
                start = len(self.commands)
                self._apart(partial(self._follow_nested, words[index + 2]))
                for inner in self.commands[start:]:
                    self.scope.spend(index)
                    inner.words[:0] = words[:index]
                return
        self._has_started |= any(map(self._sought.match, words))
        self.commands.append(Command(words, self.scope.line, self._doubt))

    def _follow_nested(self, text: str) -> None:
        self._nesting += 1
        self._follow_text(text)
        self._nesting -= 1

    def _set_arguments(self, arguments: Sequence[str]) -> None:
        for index in range(max(len(arguments), len(positional(self.scope)))):
            self.scope.variables[str(index + 1)] = tuple(arguments[index : index + 1])

    def _call(self, body: Node, arguments: list[str]) -> None:
        outer = positional(self.scope)
        self._set_arguments(arguments)
        self._calls.append(_Call())
        self._follow(body)
        call = self._calls.pop()
        for variables, doubt in call.early_returns:
            self.scope.merge([variables, self.scope.variables], doubt)
        self.scope.variables.update(call.shadowed)
        self._set_arguments(outer)
        if self._leaving == "return":
            self._leaving = ""
