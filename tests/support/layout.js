// Puts each scene into the page, and says what a person could not read or tap there.
(scenes) => {
  const TAP = 43.5;
  const MAY_SCROLL = "#dialog .body, .report, .words, [data-place=lobby] #main";
  const style = getComputedStyle;
  const name = (it) => `${it.dataset.action ?? (it.className || it.tagName)} "${it.textContent.trim().slice(0, 16)}"`;
  const within = (box, frame) => box.left > frame.left - 1.5 && box.right < frame.right + 1.5;
  const inside = (box, frame) => within(box, frame) && box.top > frame.top - 1.5 && box.bottom < frame.bottom + 1.5;
  const overlap = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const seen = (root, selector) =>
    [...root.querySelectorAll(selector)].filter((it) => it.getClientRects().length && !it.closest(".unseen, .behind-report, .deck"));

  function* controls(root) {
    for (const control of seen(root, "button, input, select, a")) {
      const list = control.closest(MAY_SCROLL);
      if (list) list.scrollTop += control.getBoundingClientRect().top - list.getBoundingClientRect().top - 2;
      const box = control.getBoundingClientRect();
      const height = control.matches(".card") ? TAP : box.height;
      const middle = box.left + box.width / 2;
      const points = [[middle, box.top + 1], [middle, box.top + height - 1], [box.left + 2, box.top + 22], [box.right - 2, box.top + 22]];
      if (box.width < TAP || box.height < TAP) yield `small: ${name(control)}`;
      else if (!inside(new DOMRect(box.x, box.y, box.width, height), screen)) yield `off screen: ${name(control)}`;
      else if (points.some(([x, y]) => !control.contains(document.elementFromPoint(x, y)))) yield `covered: ${name(control)}`;
    }
  }

  function* texts(root) {
    const holders = "header, main, section, nav, button, p, h1, h2, td, .seat, .chair, .chip, .name, .scores, .body, .report, .words, .dialog, .strip";
    for (const it of seen(root, holders)) {
      const isWide = it.scrollWidth > it.clientWidth + 1 && it.clientWidth > 0;
      if (isWide && (style(it).textOverflow !== "ellipsis" || it.closest(".board"))) yield `too wide: ${name(it)}`;
      const isTall = it.scrollHeight > it.clientHeight + 3 && it.clientHeight > 0;
      const scrolls = it.matches(MAY_SCROLL) && style(it).overflowY === "auto";
      if (isTall && !scrolls && !it.matches("#hand, .card")) yield `too tall: ${name(it)}`;
      if (it.matches(".chip") && it.firstChild instanceof Text) {
        const rank = new Range();
        rank.selectNode(it.firstChild);
        if (rank.getClientRects().length > 1) yield `broken: ${name(it)}`;
      }
    }
  }

  function* table(root) {
    const things = seen(root, ".scores, .seat, .contract > span, .by-trump, .kitty, .trick:not(:empty), .report, #panel > *, .board #main > *");
    const boxes = things.map((it) => it.getBoundingClientRect());
    for (const [at, it] of things.entries()) {
      if (!it.closest("#dialog") && !inside(boxes[at], it.closest("#top, #main, #panel").getBoundingClientRect())) yield `cut: ${name(it)}`;
      const other = boxes.findIndex((box, each) => each > at && overlap(box, boxes[at]));
      if (other >= 0) yield `overlap: ${name(it)} and ${name(things[other])}`;
    }
    for (const it of root.querySelectorAll(".noted, .felt:not(.behind-report) .seat")) {
      if (!it.getClientRects().length) yield `hidden: ${name(it)}`;
    }
  }

  const shown = {};
  return scenes.flatMap(({ title, root, parts }) => {
    for (const [key, value] of Object.entries(root)) {
      if (document.documentElement.getAttribute(key) !== value) document.documentElement.setAttribute(key, value);
    }
    for (const [id, markup] of Object.entries(parts)) {
      if (shown[id] !== markup) document.getElementById(id).innerHTML = shown[id] = markup;
    }
    const top = document.querySelector("#dialog:not(:empty)") ?? document.body;
    return [...table(top), ...texts(top), ...controls(top)].map((fault) => `${title}: ${fault}`);
  });
}
