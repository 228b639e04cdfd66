"""Editing a table's house rules: what differs from the chosen game, or one group of rules at a time."""

from functools import partial

from pinochle_client.model.action import Action
from pinochle_client.model.common import our_rules
from pinochle_client.model.editor import Editor, Row, Value
from pinochle_client.model.player import Player
from pinochle_client.model.seating import rule_rows
from pinochle_client.text import house_rules, rule_words
from pinochle_client.text.errors import ExplainedError
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.house import PRESETS, changed, conflict


class RulesEditor(Editor):
    def __init__(self, player: Player) -> None:
        self.rules = player.view.rules
        values: dict[str, Value] = {"preset": house_rules.nearest_preset(self.rules), "show": "differences"}
        super().__init__(_("House rules"), [], values, self._request)
        self._reference = player.known.reference
        self._kept: set[str] = set()  # in sight until another group is picked, so no row goes as it is edited
        self._lay_out()

    def _request(self) -> requests.Configure:
        if pair := conflict(self.rules):  # only a typed command comes here unchecked
            how = _("The other rule is called {rule}.", rule=pair[1] if pair[0] in self._kept else pair[0])
            raise ExplainedError(f"{house_rules.why_not(self.rules, *pair)} {how}")
        return requests.Configure(rules=changed(self.rules))

    def _lay_out(self) -> None:
        self._all = rule_rows.rows_of(self.rules, PRESETS[str(self.values["preset"])], self._reference)
        self.values |= {name: each.value for name, each in self._all.items()}
        group = self.values["show"]
        self._kept |= {*self._mistyped, *self.problems}
        shown = [
            each.row
            for name, each in self._all.items()
            if each.group == group or name in self._kept or (each.differs and group == "differences")
        ]
        games: dict[Value, str] = {name: title for name, (title, _about) in house_rules.presets().items()}
        groups: dict[Value, str] = {"differences": _("What differs")}
        groups |= {name: each.title for name, each in rule_words.groups(self.rules).items()}
        note = _("Nothing differs from this game. Pick a group of rules to change one.")
        if shown:
            note = (
                _("Once these are set, Our rules can keep them under a name.")
                if group == "differences"
                else ""
            )
        self.rows = [Row("preset", _("Start from"), games), Row("show", _("Show"), groups, note=note), *shown]

    def row(self, name: str) -> Row | None:
        """One that is not in sight too, for a typed command."""
        return self._all[name].row if name in self._all else super().row(name)

    def change(self, name: str, value: Value) -> None:
        super().change(name, value)
        if name == "preset":
            self.rules = PRESETS[str(value)]
            self._mistyped.clear()
        if name in ("preset", "show"):
            self._kept.clear()
        else:
            self.rules = rule_rows.with_value(self.rules, name, value, self._reference)
            self._kept.add(name)
        if not conflict(self.rules):
            self.problems = {row: text for row, text in self.problems.items() if row in self._mistyped}
        self._lay_out()

    def check(self) -> bool:
        """Both rules of a conflict are brought into sight, whatever their groups."""
        if super().check() and (pair := conflict(self.rules)):
            self.problems = {pair[0]: house_rules.why_not(self.rules, *pair)}
            self._kept.update(pair)
            self._lay_out()
        return not self.problems


def edit_rules(player: Player) -> Action:
    def typed(text: str) -> object:
        editor = RulesEditor(player)
        name, _space, value = text.lower().partition(" ")
        if not text:
            return editor
        if value and editor.row(name):
            return editor.save_typed([name], value)
        if preset := editor.rows[0].read(text):
            return editor.save_typed(["preset"], str(preset))
        return our_rules.use_by_name(player, text, others=[*editor.values, *PRESETS])

    editor = partial(RulesEditor, player)
    return Action("rules", _("Rules"), editor, ("r",), usage="house PRESET | RULE VALUE", typed=typed)
