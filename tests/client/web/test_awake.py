"""What the page does to keep the screen on. A headless browser has no screen to show that it works."""

from tests.support import sleeping

VIDEO = "document.querySelector('video')"
PLAYING = f"{VIDEO}?.paused === false && {VIDEO}.videoWidth > 0"
_WAKE_LOCK = """
    window.locks = 0;
    navigator.wakeLock = { request: async () => (locks++, { release: () => locks-- }) };
"""


def test_a_video_plays_during_a_game_and_only_then(deal, new_phone):
    game = deal(new_phone(lifelike=True))
    ann = game.ann
    ann.until(PLAYING)
    assert ann.page.locator("video").bounding_box() == {"x": 0, "y": 0, "width": 1, "height": 1}
    with sleeping.locked_screen(ann):
        ann.until(f"{VIDEO}.paused")
    ann.until(PLAYING)
    game.bo.do("leave")
    ann.offers("rematch")
    assert ann.page.evaluate(f"{VIDEO}.paused")


def test_for_safari_a_tap_gives_it_a_sound_track_unless_the_sound_is_off(deal, new_phone):
    ann = new_phone(lifelike=True)
    ann.context.add_init_script(
        "Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' })"
    )
    deal(ann)
    ann.tap("more")
    ann.until(f"{PLAYING} && !{VIDEO}.muted && {VIDEO}.srcObject.getAudioTracks().length === 1")
    ann.tap("sound")
    ann.until(f"{VIDEO}.muted")


def test_a_wake_lock_is_used_where_there_is_one(deal, new_phone):
    ann = new_phone(lifelike=True)
    ann.context.add_init_script(_WAKE_LOCK)
    game = deal(ann)
    ann.until("locks === 1")
    with sleeping.locked_screen(ann):
        ann.until("locks === 0")
    ann.until("locks === 1")
    game.bo.do("leave")
    ann.until(f"locks === 0 && !{VIDEO}")
