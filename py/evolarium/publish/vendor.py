"""The page's libraries and fonts, and the licences of everything that the site ships."""

from pathlib import Path

from evolarium.publish.downloads import node_modules, npm_versions, wheel_file
from evolarium.publish.files import Files, unzipped
from evolarium.publish.pins import NPM_PACKAGES, PYTHON_VERSION, WHEELS

# Pyodide's npm package has no licence file, for itself or for the Python inside it.
LICENCES = Path(__file__).with_name("licences")


def vendor_files() -> Files:
    modules = node_modules()
    files = {}
    for package in NPM_PACKAGES:
        for target, pattern in package.vendored.items():
            for path in (modules / package.name).glob(pattern):
                files[target + path.name if target.endswith("/") else target] = path.read_bytes()
    # uPlot's own module is not minified, and is twice the download of its plain script.
    files["uplot.js"] += b"export default uPlot;\n"
    return files


def licences_text() -> bytes:
    versions = npm_versions()
    pyodide = f"Pyodide {versions['pyodide']} (source: https://github.com/pyodide/pyodide)"
    texts = {
        pyodide: (LICENCES / "pyodide.txt").read_bytes(),
        f"Python {PYTHON_VERSION}": (LICENCES / "python.txt").read_bytes(),
    }
    for package in NPM_PACKAGES:
        if package.vendored:
            licence = node_modules() / package.name / "LICENSE"
            texts[f"{package.name} {versions[package.name]}"] = licence.read_bytes()
    for wheel in WHEELS:
        for name, text in unzipped(wheel_file(wheel), "*.dist-info/licenses/*").items():
            texts[f"{wheel.name} {wheel.version}: {name.partition('/')[2]}"] = text
    return b"\n\n".join(
        f"{'=' * 79}\n{title}\n{'=' * 79}\n\n".encode() + text for title, text in texts.items()
    )
