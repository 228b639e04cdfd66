"""Each front as a real program, driven in the same words: what a player would do, not which keys do it."""

import re

from pinochle_client.text.house_rules import presets
from tests.support.terminal import CTRL_C, ENTER, ESCAPE


class FullScreen:
    def __init__(self, pinochle, *arguments):
        self.terminal = pinochle(*arguments)

    def see(self, words):
        """However they are wrapped."""
        self.terminal.see(r"[\s│]+".join(map(re.escape, words.split())))

    def play_now(self):
        self.see("Play now")
        self.terminal.type(ENTER)

    def play_as_beginner(self):
        self.terminal.click("I am new")
        self.terminal.click("Play now, with help")

    def new_learning_table(self):
        self.terminal.click("New table")
        self.terminal.click("Partnership")
        self.terminal.click("Learning, with hints")

    def new_table(self, preset):
        self.terminal.click("New table")
        self.terminal.click(presets()[preset][0])
        self.terminal.click("No clock")

    def part_with(self, cards):
        self.terminal.type(cards + ENTER)

    def stop_explaining(self):
        self.terminal.type(ESCAPE)
        self.terminal.click("Stop explaining")

    def reseat(self):
        self.terminal.type("c")

    def start_with_bots(self):
        self.terminal.type("s")

    def take_the_bots_seat(self):
        self.terminal.click("Take the bot's seat")

    def bid(self, amount):
        self.terminal.type(f"{amount}{ENTER}")

    def name_trump(self, suit):
        self.terminal.type(suit[0] + ENTER)

    def play(self, card):
        self.terminal.type(card + ENTER)

    def answer(self, yes):
        self.terminal.type("y" if yes else "n")

    def hint(self):
        self.terminal.type("i")

    def redeal(self):
        self.terminal.type("d")

    def shoot(self):
        self.terminal.type("*")

    def resume(self):
        self.terminal.type("g")

    rematch = resume

    def leave(self):
        self.terminal.type(ESCAPE)
        self.terminal.click("Leave the table")

    def choose_the_bot(self):
        self.terminal.click("Give my seat to a bot")

    def quit(self):
        self.terminal.type(CTRL_C)

    def rename(self, name):
        self.terminal.type("r")
        self.see("What shall we call you?")
        self.terminal.type(name + ENTER)

    def rings(self, times):
        self.terminal.until(lambda _text: self.terminal.display.bells >= times)


class Plain(FullScreen):
    def __init__(self, pinochle, *arguments):
        self.terminal = pinochle("--plain", *arguments, size=(300, 100))

    def _line(self, text):
        self.terminal.type(f"{text}{ENTER}")

    bid = name_trump = _line

    def play(self, card):
        self._line(f"play {card}")

    def play_now(self):
        self.see("Type play")
        self._line("play")

    def play_as_beginner(self):
        self.see("Type beginner")
        self._line("beginner")
        self._line("no")

    def new_learning_table(self):
        self._line("new learning")

    def new_table(self, preset):
        self._line(f"new {preset} untimed")

    def stop_explaining(self):
        self._line("lessons off")

    def reseat(self):
        self._line("reseat")

    def start_with_bots(self):
        self._line("start")

    def take_the_bots_seat(self):
        self._line("yes")

    def answer(self, yes):
        self._line("yes" if yes else "no")

    def hint(self):
        self._line("hint")

    def redeal(self):
        self._line("redeal")

    def shoot(self):
        self._line("shoot")

    def resume(self):
        self._line("resume")

    def rematch(self):
        self._line("rematch")

    def leave(self):
        self._line("leave")

    def choose_the_bot(self):
        self._line("bot")

    def rename(self, name):
        self._line(f"name {name}")

    def quit(self):
        self._line("quit")


class Browser:
    """The gateway's own markup, through a `PageThread`."""

    def __init__(self, phone, table=None, auto_play=False):
        self.phone, self.see, self.tap = phone, phone.see, phone.tap
        phone.join("Ann")
        if auto_play:
            self.tap("settings")
            phone.enter("auto_play", "True")
            self.tap("save")
        if table:
            self.tap(f"sit {table}")

    def play_now(self):
        self.tap("play")

    def play_as_beginner(self):
        self.tap("beginner")
        self.tap("no")

    def new_learning_table(self):
        self.tap("new")
        self.tap("default")
        self.tap("learning")

    def new_table(self, preset):
        for action in ("new", preset, "untimed"):
            self.tap(action)

    def _held(self, card, pressed):
        """The actions of that card's copies, marked or not."""
        buttons = re.findall(f'<button[^>]*id="card-{card}[^>]*>', self.phone.page.parts["hand"])
        wanted = [each for each in buttons if f'aria-pressed="{pressed}"' in each]
        return re.findall('data-action="([^"]*)"', "".join(wanted))

    def _mark(self, card):
        marked = len(self._held(card, "true"))
        self.phone.press(lambda: self._held(card, "false"))
        self.phone.until(lambda: len(self._held(card, "true")) > marked)

    def part_with(self, cards):
        for card in cards.upper().split():
            self._mark(card)
        self.tap("give")

    def stop_explaining(self):
        self.tap("menu")
        self.tap("lessons")

    def reseat(self):
        self.tap("reseat")

    def start_with_bots(self):
        self.tap("start")

    def take_the_bots_seat(self):
        self.tap("yes")

    def bid(self, amount):
        """The buttons go in steps, so a far number is typed."""
        for digit in str(amount):
            self.phone.send(key=digit)
        self.tap(f"bid {amount}")  # or ten times that, with short scores

    def name_trump(self, suit):
        self.tap(f"pick {suit[0].upper()}")
        self.tap("trump")

    def play(self, card):
        self.tap(f"lift {card.upper()}")
        self.tap(f"play {card.upper()}")

    def answer(self, yes):
        self.tap("yes" if yes else "no")

    def hint(self):
        self.tap("hint")

    def redeal(self):
        self.tap("redeal")

    def shoot(self):
        self.tap("shoot")

    def resume(self):
        self.tap("resume")

    def rematch(self):
        self.tap("rematch")

    def leave(self):
        self.tap("menu")
        self.tap("leave")

    def choose_the_bot(self):
        self.tap("bot")

    def rename(self, name):
        self.tap("name")
        self.phone.enter("answer", name)

    def rings(self, times):
        self.phone.until(lambda: self.phone.alerts >= times)
