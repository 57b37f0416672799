"""The home page's cards, the link preview and the icons, from the site's own painters."""

import base64
import contextlib
from pathlib import Path

from evolarium.publish.files import SITE, write_folder
from evolarium.publish.pages import CARD_PICTURE, PREVIEW_PICTURE
from support.chromium import chromium
from support.site import Tabs, built_site

PIXEL_RATIO = 2
ICON_SIDES = (192, 512)


def picture(page, name, size, theme, **encoding):
    page.set_viewport_size({side: pixels // PIXEL_RATIO for side, pixels in size.items()})
    page.emulate_media(color_scheme=theme)
    page.evaluate("async (name) => (await import('../pictures.js')).show(name)", name)
    png = base64.b64encode(page.screenshot()).decode()
    script = """async ([png, { type, quality }]) => {
        const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
        await image.decode();
        const { width, height } = image;
        const canvas = Object.assign(document.createElement("canvas"), { width, height });
        canvas.getContext("2d").drawImage(image, 0, 0);
        return canvas.toDataURL(`image/${type}`, quality).split(",")[1];
    }"""
    return base64.b64decode(page.evaluate(script, [png, encoding]))


def make():
    files = {}
    with built_site() as site, chromium() as browser, contextlib.closing(Tabs(browser, site)) as tabs:
        (site.folder / "pictures.js").write_bytes(Path(__file__).with_name("pictures.js").read_bytes())
        cards = tabs("", java_script_enabled=False).locator("a.card").all()
        page = tabs("glossary/", device_scale_factor=PIXEL_RATIO)
        for name in (card.get_attribute("data-page") for card in cards):
            for theme in ("light", "dark"):
                data = picture(page, name, CARD_PICTURE, theme, type="webp", quality=0.8)
                files[f"home/pictures/{name}-{theme}.webp"] = data
        files["root/preview.jpg"] = picture(
            page, "preview", PREVIEW_PICTURE, "light", type="jpeg", quality=0.85
        )
        for side in ICON_SIDES:
            size = {"width": side, "height": side}
            files[f"root/icons/{side}.png"] = picture(page, "icon", size, "light", type="png")
    write_folder(SITE, files)
