"""`pinochle admin rules`: the sets of house rules that the server keeps."""

from argparse import Namespace

from pinochle_client.net.connection import Connection
from pinochle_client.profile import rules_file, saved_rules_copy
from pinochle_client.text import house_rules
from pinochle_client.text.errors import ExplainedError
from pinochle_client.text.i18n import _
from pinochle_client.text.nearest_name import set_called, suggestion
from pinochle_protocol import requests
from pinochle_protocol.house import PRESETS, NamedRules
from pinochle_protocol.replies import Reference


async def fetch(server: Connection) -> tuple[NamedRules, ...]:
    sets = (await server.ask(requests.Overview())).our_rules
    saved_rules_copy.remember(sets)
    return sets


async def obey(server: Connection, given: Namespace, reference: Reference) -> list[str]:
    """Gives the lines to print."""
    sets = await fetch(server)
    name = " ".join(given.words)
    match given.step, bool(name), bool(given.rules):
        case "list", False, False:
            lines = [f"{each.name}: {house_rules.summary(each.rules, reference)}" for each in sets]
            return lines or [_("No rules are saved.")]
        case "export", True, False:
            known = [*sets, *(NamedRules(*each) for each in PRESETS.items())]
            if saved := set_called(name, known):
                return rules_file.written(saved.rules).splitlines()
            near = suggestion(name, (each.name for each in known))
            raise ExplainedError(f"{_('No rules are saved under that name.')} {near}".strip())
        case "save", True, True:
            await server.ask(requests.KeepRules(name, rules_file.read(given.rules, sets)))
        case "delete", True, False:
            await server.ask(requests.DropRules(name))
        case _:
            raise ExplainedError(
                _("save takes a name and --rules, export and delete take a name, and list takes none.")
            )
    await fetch(server)
    return [_("Done.")]
