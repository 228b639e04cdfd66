"""A pyte screen as a picture. Needs Pillow and the DejaVu fonts."""

from PIL import Image, ImageDraw, ImageFont

CELL = (10, 20)
DARK, LIGHT = ("d0d0d0", "121212"), ("1c1c1c", "ffffff")


def picture(display, colours=DARK, scale=1):
    width, height = CELL[0] * scale, CELL[1] * scale
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 16.6 * scale) for weight in ("", "-Bold")]
    image = Image.new("RGB", (display.columns * width, display.lines * height))
    draw = ImageDraw.Draw(image)
    for layer in ("paper", "ink"):
        for y in range(display.lines):
            for x in range(display.columns):
                cell = display.buffer[y][x]
                given = zip((cell.fg, cell.bg), colours, strict=True)
                ink, paper = [f"#{usual if own == 'default' else own}" for own, usual in given][
                    :: -1 if cell.reverse else 1
                ]
                if layer == "paper":
                    draw.rectangle((x * width, y * height, (x + 1) * width, (y + 1) * height), paper)
                else:
                    draw.text((x * width, y * height), cell.data, ink, fonts[cell.bold])
    return image
