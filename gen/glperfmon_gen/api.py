# SPDX-License-Identifier: MIT
"""The model of an interface in Mesa's glapi schema, with what our hooks add to it."""

from dataclasses import dataclass, fields, replace

from .xmltree import IDENTIFIER, Element, Names, load, suggestion

C_TYPE = rf"{IDENTIFIER}(?:[ *]+{IDENTIFIER})*[ *]*"

PREFIXES = {"gl": "gl", "glx": "glX", "egl": "egl", "itt": "__itt_"}

# What Mesa's schema has that means nothing to us.
MESA_FUNCTION_ATTRIBUTES = (
    "static_dispatch", "vectorequiv", "deprecated", "no_error", "exec", "marshal", "marshal_sync",
    "marshal_count", "marshal_call_before", "marshal_call_after",
)
MESA_PARAM_ATTRIBUTES = (
    "client_only", "count", "counter", "count_scale", "output", "padding", "variable_param",
)


@dataclass(frozen=True)
class Hook:
    """What a hook does around the driver's function. xml/api/README.md explains each field."""

    count: str = ""
    unless: str = ""
    time: str = ""
    time_when: str = ""
    other_time: str = ""
    other_when: str = ""
    bytes: str = ""
    size: str = ""
    when: str = ""
    instead: str = ""
    before: str = ""
    after: str = ""
    before_timing: str = ""
    after_timing: str = ""
    call: str = ""

    @property
    def is_timed(self) -> bool:
        return bool(self.time or self.before_timing)


HOOK_ATTRIBUTES = {field.name.replace("_", "-"): field.name for field in fields(Hook)}
# An alias takes all of these from the function that it names.
BEHAVIOUR_ATTRIBUTES = ("rule", "intercept", "optional", *HOOK_ATTRIBUTES)
COMMON_ATTRIBUTES = ("name", "alias", "es1", "es2", *MESA_FUNCTION_ATTRIBUTES)


@dataclass(frozen=True)
class Role:
    """What a file is used for, which decides what its templates act on. The rest is refused."""

    name: str
    attributes: tuple[str, ...]
    children: tuple[str, ...] = ("function",)


_WRAPPING = ("rule", *(name for name in HOOK_ATTRIBUTES if name != "call"))
EXTENSION = Role("an extension", (), ("function", "enum"))
GL_HOOKS = Role("GL's hooks", (*_WRAPPING, "desktop", "intercept", "optional"))
WINDOW_SYSTEM_HOOKS = Role("a window system's hooks", _WRAPPING)
ITT = Role("the ITT collector", ("call", "exported-as"))


@dataclass(frozen=True)
class Param:
    name: str
    type: str


@dataclass(frozen=True)
class Function:
    name: str
    symbol: str
    guard: str  # the macro that says the system's headers have it; empty for core versions
    header: str  # whose headers those are: gl, gles1 or gles2
    returns: str
    params: tuple[Param, ...]
    hook: Hook
    intercept: str  # the function, of all its aliases, that backends name to hook it
    optional: bool
    exported_as: str  # the ITT function that a look-up by name finds this one in place of

    def declare(self, *leading: str) -> str:
        own = (f"{p.type}{'' if p.type.endswith('*') else ' '}{p.name}" for p in self.params)
        return ", ".join((*leading, *own)) or "void"

    def arguments(self, *leading: str) -> str:
        return ", ".join((*leading, *(param.name for param in self.params)))


@dataclass(frozen=True)
class Enum:
    name: str
    value: str


@dataclass(frozen=True)
class Api:
    prefix: str
    categories: tuple[str, ...]
    functions: tuple[Function, ...]
    enums: tuple[Enum, ...]
    other_tallies: tuple[str, ...]  # that C adds to, and no attribute names

    @property
    def sorted_functions(self) -> list[Function]:
        """In the order of strcmp(), for bsearch()."""
        return sorted(self.functions, key=lambda function: function.symbol)

    @property
    def tallies(self) -> set[str]:
        hooks = (function.hook for function in self.functions)
        return {tally for hook in hooks
                for tally in (hook.count, hook.time, hook.other_time, hook.bytes)
                if tally}.union(self.other_tallies)


def _hook(element: Element, inherited: Hook) -> Hook:
    given = {
        field: element.get(name) for name, field in HOOK_ATTRIBUTES.items() if element.get(name)
    }
    return replace(inherited, **given)


def signature(element: Element) -> tuple[str, tuple[Param, ...]]:
    returns = "void"
    for index, child in enumerate(element.find_all("return")):
        child.expect(("type",))
        if index:
            raise child.error("a function has one <return>")
        returns = child.matching("type", C_TYPE, "a C type")

    names = Names("parameter")
    params = []
    for child in element.find_all("param"):
        child.expect(("name", "type", *MESA_PARAM_ATTRIBUTES))
        name = child.matching("name", IDENTIFIER, "a C identifier")
        names.add(name, child)
        params.append(Param(name, child.matching("type", C_TYPE, "a C type")))
    return returns, tuple(params)


def _expect(element: Element, role: Role, common: tuple[str, ...], children: tuple[str, ...] = (),
            ) -> None:
    for name in (*BEHAVIOUR_ATTRIBUTES, "desktop", "exported-as"):
        if name in element.attributes and name not in role.attributes:
            raise element.error(f"{name!r} has no effect in {role.name}")
        if name in element.attributes and name in BEHAVIOUR_ATTRIBUTES and element.get("alias"):
            raise element.error(f"an alias takes {name!r} from {element.get('alias')!r}")
    element.expect((*common, *role.attributes), children)


def _check_hook(element: Element, hook: Hook, role: Role) -> None:
    if role is ITT and not hook.call:
        raise element.error("every ITT function has 'call'")
    if hook.unless and not hook.count:
        raise element.error("'unless' needs 'count'")
    if hook.instead and hook.is_timed:
        raise element.error("'instead' replaces the call, so there is nothing for 'time' to time")
    if hook.after_timing and not hook.is_timed:
        raise element.error("'after-timing' needs 'time' or 'before-timing'")
    if hook.time_when and not hook.time:
        raise element.error("'time-when' needs 'time'")
    if bool(hook.bytes) != bool(hook.size):
        raise element.error("'bytes' and 'size' come together")
    if hook.bytes and not hook.time:
        raise element.error("'bytes' needs 'time'")
    if (hook.other_time or hook.other_when) and not (
            hook.other_time and hook.other_when and hook.time):
        raise element.error("'other-time' and 'other-when' come together, and need 'time'")
    if bool(hook.when) != bool(hook.is_timed or hook.instead):
        raise element.error("'when' comes together with 'time' or 'instead'")


def _function(
    element: Element, role: Role, prefix: str, category: str, rules: dict[str, Hook],
    originals: dict[str, Element],
) -> Function:
    _expect(element, role, COMMON_ATTRIBUTES, ("param", "return", "glx"))
    name = element.matching("name", IDENTIFIER, "a C identifier")

    alias = element.get("alias", name)
    if alias not in originals:
        raise element.error(f"alias of an unknown function {alias!r}{suggestion(alias, originals)}")
    original = originals[alias]

    rule = original.get("rule")
    if rule and rule not in rules:
        raise original.error(f"unknown rule {rule!r}{suggestion(rule, rules)}")
    hook = _hook(original, rules.get(rule, Hook()))
    _check_hook(original, hook, role)

    exported_as = element.get("exported-as")
    if exported_as and exported_as not in originals:
        raise element.error(
            f"exported as an unknown function {exported_as!r}{suggestion(exported_as, originals)}"
        )

    header = "gles2" if element.get("es2") else "gles1"
    returns, params = signature(element if element.children else original)
    return Function(
        name=name,
        symbol=prefix + name,
        guard="" if category[0].isdigit() else category,
        header="gl" if element.flag("desktop", True) else header,
        returns=returns,
        params=params,
        hook=hook,
        intercept=alias if original.flag("intercept") else "",
        optional=original.flag("optional"),
        exported_as=exported_as,
    )


def parse_api(path: str, role: Role) -> Api:
    root = load(path, "OpenGLAPI")
    root.expect(("prefix",), ("rule", "tally", "category"))
    prefix = PREFIXES[root.choice("prefix", tuple(PREFIXES), "gl")]

    rule_names, function_names, enum_names = Names("rule"), Names("function"), Names("enum")
    rules = {}
    for element in root.find_all("rule"):
        element.expect(("name", *HOOK_ATTRIBUTES))
        _expect(element, role, ("name",))
        rule_names.add(element.require("name"), element)
        rules[element.require("name")] = _hook(element, Hook())

    originals = {
        element.require("name"): element
        for category in root.find_all("category")
        for element in category.find_all("function")
        if not element.get("alias")
    }

    categories, functions, enums = [], [], []
    for category in root.find_all("category"):
        category.expect(("name", "number", "window_system"), role.children)
        categories.append(category.matching("name", r"\w+|\d\.\d", "an extension or a version"))
        for element in category.find_all("function"):
            function_names.add(element.require("name"), element)
            functions.append(_function(element, role, prefix, categories[-1], rules, originals))
        for element in category.find_all("enum"):
            element.expect(("name", "value", "count"), ("size",))
            name = element.matching("name", r"[A-Za-z0-9_]+", "the name of a macro")
            enum_names.add(name, element)
            enums.append(Enum(name, element.matching("value", r"0[xX][0-9A-Fa-f]+|[1-9][0-9]*|0",
                                                     "an integer")))

    used_rules = {element.get("rule") for element in originals.values()}
    for element in root.find_all("rule"):
        if element.get("name") not in used_rules:
            raise element.error(f"no function has the rule {element.get('name')!r}")
    if not functions:
        raise root.error("there is no <function>")
    for element in root.find_all("tally"):
        element.expect(("name",))
    tallies = (element.matching("name", r"[a-z]+(-[a-z]+)*", "a counter's name")
               for element in root.find_all("tally"))
    return Api(prefix, tuple(categories), tuple(functions), tuple(enums), tuple(tallies))
