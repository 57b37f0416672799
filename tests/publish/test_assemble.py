import io
import json
import re
import zipfile
import zlib
from email import message_from_bytes
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from evolarium.errors import InputError
from evolarium.publish import build_site, downloads
from evolarium.publish.files import unzipped
from evolarium.publish.pins import NPM_PACKAGES, WHEELS
from support.site import serving


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    out = tmp_path_factory.mktemp("publish") / "site"
    build_site(out)
    return out


def only(folder, pattern):
    (path,) = folder.glob(pattern)
    return path


def names_in(archive):
    return zipfile.ZipFile(io.BytesIO(zlib.decompress(archive.read_bytes()))).namelist()


def test_a_change_of_code_moves_the_assets_but_not_python_and_spares_other_files(built, tmp_path):
    build_site(tmp_path, {"extra.py": b""})
    assert only(tmp_path, "assets/*").name != only(built, "assets/*").name
    assert only(tmp_path, "python/*").name == only(built, "python/*").name

    (tmp_path / "CNAME").write_text("example.org")
    build_site(tmp_path)
    assert only(tmp_path, "assets/*").name == only(built, "assets/*").name
    assert (tmp_path / "CNAME").read_text() == "example.org"


def test_a_file_from_elsewhere_is_never_replaced(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(InputError, match=r"index\.html is not from an earlier build"):
        build_site(tmp_path)
    assert only(tmp_path, "*").read_text() == "mine"


def test_only_what_a_page_can_use_is_shipped(built):
    names = names_in(only(built, "python/*/libraries.zip.zlib"))
    assert {"numpy/__init__.pyc", "msgspec/__init__.pyc"} <= set(names)
    assert [name for name in names if "/tests/" in name or name.endswith((".py", ".pyi"))] == []

    package = names_in(only(built, "assets/*/evolarium.zip.zlib"))
    assert "evolarium/browser/rpc.py" in package
    assert [name for name in package if "/cli/" in name or "/publish/" in name or "probe" in name] == []


def test_the_python_for_a_persons_own_code_goes_only_to_the_sandbox(built):
    common, own = (names_in(only(built, f"assets/*/{name}.zip.zlib")) for name in ("evolarium", "own-code"))
    for folder in ("frontend", "operators", "course", "browser/own"):
        assert f"evolarium/{folder}/__init__.py" in own
        assert [name for name in common if name.startswith(f"evolarium/{folder}/")] == []


def test_the_site_carries_the_licences_of_what_it_ships(built):
    text = (built / "licences.txt").read_text("utf-8").lower()
    versions = downloads.npm_versions() | {wheel.name: wheel.version for wheel in WHEELS}
    del versions["ws"]  # Only the build runs it.
    assert [name for name, version in versions.items() if f"\n{name} {version}" not in text] == []


def test_a_download_with_another_hash_is_refused_and_not_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(
        downloads, "run_tool", lambda *command: (command[-1] / "numpy.whl").write_text("other")
    )
    with pytest.raises(InputError, match="The download of numpy has the hash"):
        downloads.wheel_file(WHEELS[0])
    assert list(only(tmp_path, "*").iterdir()) == []


def test_builds_that_overlap_share_one_cached_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))

    def overtaken(folder):
        (folder / "slow").touch()
        downloads.cached("tool", 1, lambda other: (other / "quick").touch())

    assert only(downloads.cached("tool", 1, overtaken), "*").name == "quick"


def test_pages_are_always_fresh_and_hashed_files_are_cached(built):
    with (
        serving(built) as site,
        urlopen(site.url) as page,
        urlopen(site.assets + "runtime/boot.js") as script,
    ):
        assert page.headers["Cache-Control"] == "no-cache"
        assert script.headers["Cache-Control"] == "max-age=600"
        assert script.headers["Content-Type"] == "text/javascript"
        with pytest.raises(HTTPError, match="404"):
            urlopen(site.assets)


def test_the_build_has_no_npm_package_to_load_but_the_pinned_ones():
    modules = downloads.node_modules()
    found = [*modules.glob("*/package.json"), *modules.glob("@*/*/package.json")]
    assert {path.parent.relative_to(modules).as_posix() for path in found} == {
        one.name for one in NPM_PACKAGES
    }


def test_every_picture_that_the_site_names_is_there(built):
    cards = re.findall(
        r'<img class="\w+" loading="lazy" src="(.*?)"', (built / "index.html").read_text("utf-8")
    )
    icons = [icon["src"] for icon in json.loads((built / "manifest.webmanifest").read_bytes())["icons"]]
    assert cards
    assert [name for name in (*cards, *icons, "preview.jpg") if not (built / name).exists()] == []


@pytest.mark.parametrize("url", ["example.org", "/evolarium/", "https://", "https://example.org/?a"])
def test_an_address_that_is_no_site_is_refused(tmp_path, url):
    with pytest.raises(InputError, match="is not a site's address"):
        build_site(tmp_path, url=url)


def test_every_licence_file_that_a_wheel_declares_is_carried_and_the_wheel_is_credited(built):
    carried = (built / "licences.txt").read_bytes()
    credits = (Path(__file__).parents[2] / "docs" / "credits.md").read_text("utf-8").lower()
    for wheel in WHEELS:
        files = unzipped(downloads.wheel_file(wheel), "*.dist-info/*")
        (metadata,) = (name for name in files if name.endswith("/METADATA"))
        declared = message_from_bytes(files[metadata]).get_all("License-File")
        folder = metadata.replace("METADATA", "licenses")
        assert [name for name in declared if files[f"{folder}/{name}"] not in carried] == []
        assert f"\n| {wheel.name} |" in credits
