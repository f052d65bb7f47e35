"""Reduces Python source to the outline that the scan reads (see scan/outline.ts). It runs none of it."""

import ast
import json
import warnings

UNKNOWN = {"kind": "unknown"}
MAX_DEPTH = 16


def text(value):
    return {"kind": "text", "text": value}


def name(identifier):
    return {"kind": "name", "name": identifier}


def imported(path):
    return {"kind": "import", "path": path}


def term(node, depth=0):
    def inner(child):
        return term(child, depth + 1) if depth < MAX_DEPTH else UNKNOWN

    match node:
        case ast.Name():
            return name(node.id)
        case ast.Constant(value=None):
            return {"kind": "nothing"}
        case ast.Constant(value=str()):
            return text(node.value)
        case ast.Constant(value=bytes()):
            return text(node.value.decode("latin-1"))
        case ast.Attribute():
            return {"kind": "member", "of": inner(node.value), "key": text(node.attr)}
        case ast.Subscript():
            return {"kind": "member", "of": inner(node.value), "key": inner(node.slice)}
        case ast.Call(func=ast.Name(id="getattr"), args=[owner, key, *_]):
            return {"kind": "member", "of": inner(owner), "key": inner(key)}
        case ast.Call(func=ast.Name(id="dict"), args=[]):
            return {"kind": "record", "fields": [[k.arg or "**", inner(k.value)] for k in node.keywords]}
        case ast.Call():
            return {
                "kind": "call",
                "callee": inner(node.func),
                "args": [inner(arg) for arg in node.args],
                "named": [[k.arg or "**", inner(k.value)] for k in node.keywords],
                "line": node.lineno,
            }
        case ast.Await() | ast.FormattedValue() | ast.NamedExpr():
            return inner(node.value)
        case ast.JoinedStr():
            return {"kind": "join", "parts": [inner(part) for part in node.values]}
        case ast.BinOp(op=ast.Add()):
            return {"kind": "join", "parts": [inner(node.left), inner(node.right)]}
        case ast.BinOp(op=ast.Mod()):
            return inner(node.left)
        case ast.List() | ast.Tuple() | ast.Set():
            return {"kind": "list", "items": [inner(item) for item in node.elts]}
        case ast.Dict():
            keys = [str(getattr(key, "value", "")) if key else "**" for key in node.keys]
            return {"kind": "record", "fields": [[key, inner(v)] for key, v in zip(keys, node.values)]}
        case ast.IfExp():
            return {"kind": "either", "options": [inner(node.body), inner(node.orelse)]}
        case ast.BoolOp():
            return {"kind": "either", "options": [inner(value) for value in node.values]}
    return UNKNOWN


def assigned(target, value):
    if isinstance(target, (ast.Tuple, ast.List)):
        for index, item in enumerate(target.elts):
            yield from assigned(item, {"kind": "member", "of": value, "key": text(str(index))})
    else:
        yield term(target), value


def instance_of(node):
    return {"kind": "call", "callee": term(node), "args": [], "named": [], "line": node.lineno}


def bindings_of(node):
    match node:
        case ast.Import():
            for alias in node.names:
                path = alias.name if alias.asname else alias.name.partition(".")[0]
                yield name(alias.asname or path), imported(path)
        case ast.ImportFrom():
            for alias in node.names:
                path = node.module or "" if alias.name == "*" else f"{node.module}.{alias.name}"
                yield name(alias.asname or alias.name), imported(path)
        case ast.Assign():
            for target in node.targets:
                yield from assigned(target, term(node.value))
        case ast.AnnAssign() | ast.NamedExpr():
            yield from assigned(node.target, term(node.value))
        case ast.withitem() if node.optional_vars:
            yield from assigned(node.optional_vars, term(node.context_expr))
        case ast.For() | ast.AsyncFor() | ast.comprehension():
            yield from assigned(node.target, {"kind": "member", "of": term(node.iter), "key": UNKNOWN})
        case ast.arg():
            yield name(node.arg), instance_of(node.annotation) if node.annotation else UNKNOWN
        case ast.arguments():
            for parameter, default in zip(reversed(node.args), reversed(node.defaults)):
                yield name(parameter.arg), term(default)
        case ast.ClassDef():
            for base in [UNKNOWN, *map(term, node.bases)]:
                yield name(node.name), base


def function_of(node):
    return {
        "name": node.name,
        "parameters": [arg.arg for arg in node.args.posonlyargs + node.args.args],
        "returns": [term(inner.value) for inner in ast.walk(node) if isinstance(inner, ast.Return)],
    }


def outline(source):
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
            # Some errors, such as `return` outside a function, show only in the compiler.
            compile(tree, "main.py", "exec")
    except SyntaxError as error:
        return {"syntaxError": {"line": error.lineno or 1, "message": error.msg}}
    except (RecursionError, MemoryError):
        return {"syntaxError": {"line": 1, "message": "the code is nested too deeply"}}
    nodes = list(ast.walk(tree))
    calls = [term(node) for node in nodes if isinstance(node, ast.Call)]
    return {
        "bindings": [binding for node in nodes for binding in bindings_of(node)],
        "functions": [function_of(n) for n in nodes if isinstance(n, (ast.FunctionDef, ast.AsyncFunctionDef))],
        "calls": [call for call in calls if call["kind"] == "call"],
    }


def rewrite(path):
    """Replaces the source in a file with its outline, so that no tenant's code stays behind."""
    with open(path, encoding="utf-8-sig") as file:
        result = outline(file.read())
    with open(path, "w", encoding="utf-8") as file:
        file.write(json.dumps(result))
