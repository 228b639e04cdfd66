"""Every sentence that can be translated. Run it with a language's code to list those that it lacks."""

import ast
import sys
from pathlib import Path

import jinja2
import polib

ROOT = Path(__file__).parents[2]
LANGUAGES = ROOT / "client/pinochle_client/languages"
_TEMPLATE_PLACE = {"_": 0, "Refusal": 1, "Reason": 0}


def sentences():
    found = {}
    for path in sorted(
        file for top in ("client", "protocol", "server") for file in (ROOT / top).rglob("*.py")
    ):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and (name := getattr(node.func, "id", None)) in _TEMPLATE_PLACE:
                template = node.args[_TEMPLATE_PLACE[name]]
                if isinstance(template, ast.Constant):
                    found[template.value] = None
    for path in sorted((ROOT / "client").rglob("*.html")):
        for call in jinja2.Environment().parse(path.read_text("utf-8")).find_all(jinja2.nodes.Call):
            if getattr(call.node, "name", None) == "_":
                found[call.args[0].value] = None
    return list(found)


if __name__ == "__main__":
    path = LANGUAGES / f"{sys.argv[1]}.po"
    known = {entry.msgid for entry in polib.pofile(path)} if path.exists() else set()
    print(*(polib.POEntry(msgid=each) for each in sentences() if each not in known), sep="\n")
