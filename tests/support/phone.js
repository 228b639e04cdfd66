// Runs in each page before its own script. Waiting here costs far less than Playwright's locators do.
(() => {
  const { setInterval, clearInterval } = window; // a test may stop the page's clock
  const LOOK_MS = 50;
  const FINGER = { x: 14, y: 20 }; // from a control's corner, since cards overlap
  const letters = (text) => text.replace(/[\s\u2068\u2069]/g, "");
  const isVisible = (it) => {
    const box = it?.getBoundingClientRect();
    return Boolean(box?.width && box.height) && it.checkVisibility({ visibilityProperty: true });
  };
  const isMoving = (it) =>
    document.getAnimations().some(({ effect, playState }) => playState === "running" && !effect.pseudoElement && effect.target.contains(it));

  window.phone = {
    /** Gives the first true value of `wanted`, or null once the time is up. */
    until: (wanted, milliseconds) =>
      new Promise((resolve, reject) => {
        let looksLeft = milliseconds / LOOK_MS;
        const changes = new MutationObserver(look);
        const timer = setInterval(() => (looksLeft-- > 0 ? look() : end(resolve, null)), LOOK_MS);
        function end(settle, value) {
          changes.disconnect();
          clearInterval(timer);
          settle(value);
        }
        function look() {
          try {
            const found = wanted();
            if (found) end(resolve, found);
          } catch (error) {
            end(reject, error);
          }
        }
        changes.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
        look();
      }),

    shows: (selector, words = "") =>
      [...document.querySelectorAll(selector)].some((it) => letters(it.textContent).includes(letters(words)) && isVisible(it)),

    /** Where a finger would reach that control, if it is at rest and nothing covers it. */
    placeOf(selector, nth) {
      const control = document.querySelectorAll(selector)[nth];
      if (!isVisible(control) || control.disabled || isMoving(control)) return null;
      control.scrollIntoViewIfNeeded();
      const box = control.getBoundingClientRect();
      const place = { x: box.x + FINGER.x, y: box.y + FINGER.y };
      return control.contains(document.elementFromPoint(place.x, place.y)) ? place : null;
    },
  };

  window.tones = [];
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) {
    window.tones.push(this.frequency.value);
    start.call(this, at);
  };
})();
