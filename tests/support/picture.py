"""A pyte screen as a picture. Needs Pillow and the DejaVu fonts."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

CELL = (10, 20)
DARK, LIGHT = ("d0d0d0", "121212"), ("1c1c1c", "ffffff")


@cache
def _glyph(character, bold, scale):
    """A mask three cells wide and high, since ink may reach beyond its own cell."""
    width, height = CELL[0] * scale, CELL[1] * scale
    font = ImageFont.truetype(f"DejaVuSansMono{'-Bold' if bold else ''}.ttf", 16.6 * scale)
    mask = Image.new("L", (3 * width, 3 * height))
    ImageDraw.Draw(mask).text((width, height), character, 255, font)
    return mask


def picture(display, colours=DARK, scale=1):
    width, height = CELL[0] * scale, CELL[1] * scale
    image = Image.new("RGB", (display.columns * width, display.lines * height))
    inked = []
    for y in range(display.lines):
        for x in range(display.columns):
            cell = display.buffer[y][x]
            given = zip((cell.fg, cell.bg), colours, strict=True)
            ink, paper = (f"#{usual if own == 'default' else own}" for own, usual in given)
            if cell.reverse:
                ink, paper = paper, ink
            image.paste(paper, (x * width, y * height, (x + 1) * width, (y + 1) * height))
            if cell.data.strip():
                inked.append((ink, ((x - 1) * width, (y - 1) * height), _glyph(cell.data, cell.bold, scale)))
    for ink, corner, glyph in inked:
        image.paste(ink, corner, glyph)
    return image
