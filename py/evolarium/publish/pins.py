"""Everything of other people's that the site ships or its build runs, with the hash that it must have.

The versions of the npm packages are in site/package.json. After changing a version, build once: the refusal
prints the new hash.
"""

from typing import NamedTuple

PYTHON_VERSION = "3.14"
WHEEL_PLATFORM = "pyemscripten_2026_0_wasm32"


class Wheel(NamedTuple):
    name: str
    version: str
    sha256: str
    at_start: bool = True
    """False for a wheel that is downloaded only when a page calls `python.install`."""


class NpmPackage(NamedTuple):
    name: str
    sha256: str
    """Of all the package's files, as `files.digest` takes it."""
    vendored: dict[str, str]
    """Path under vendor/ -> path in the package. A pattern's matches go into the folder named."""


WHEELS = (
    Wheel("numpy", "2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    Wheel("msgspec", "0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"),
    Wheel("cmaes", "0.13.1", "659881b1d574adf0b378448821e3da24a4f7b7a1989640cd902000c567897db5"),
    Wheel("micropip", "0.11.1", "768de165adb8e66906039d8fec4127a57f522dfdf8e6fbff877a4616941ecfd3", False),
    # Optuna, for searches, and what it imports.
    Wheel("optuna", "5.1.0", "aba6a73d32e4ccf58c00ea70a60bf5bcece6b34defb024474dddd0962dc070b1", False),
    Wheel("colorlog", "6.12.0", "30d392604e9110045a2c2aeefc27d7a017abbab63f3a8aee594eac0801df784e", False),
    Wheel("packaging", "26.4", "81383611a09c1bc0b08b76e0fd5829d7c6824c65b27a6aee339da133f4233ea2", False),
    Wheel("tqdm", "4.70.2", "5420da0446299e28e4ffacbf567e78f76c304202c830ce2d8333284137ec592e", False),
)


def _editor(name: str, sha256: str, module: str = "dist/index.js") -> NpmPackage:
    return NpmPackage(name, sha256, {f"editor/{name.removeprefix('@').replace('/', '-')}.js": module})


EDITOR_PACKAGES = (
    _editor("@codemirror/autocomplete", "d069909f1581a944e18f3b94cebe83eb63793975d83769904bd9fc27f4829199"),
    _editor("@codemirror/commands", "ca8073fc2781f88b631a64944c8fa6862c5abc1d83550b4aa6ba2063fc92a58f"),
    _editor("@codemirror/lang-python", "e42a3434ec8b6837f0284a86c51ad8969c7e434825252ce0f4c5f272317107f9"),
    _editor("@codemirror/language", "6e94fc2bdf04b71551978d4c4125efde30bc9b9c4ac412b9369c468f79e04ccd"),
    _editor("@codemirror/state", "ad01cd0d60263785830b20a4ab15f17c8a1cd59855b27e0cf669bfdcba2bab04"),
    _editor("@codemirror/streamparser", "5144938b28c2a8b710e3f86d43df209e9c97863575d33b436a84b7ae5b7da1e0"),
    _editor("@codemirror/view", "38fab65dec1356c43b820cb592197db6521e1a6b1ae19b5d83ce09468547bb8f"),
    _editor("@lezer/common", "8d38bff276f2b287389be062bbbe95b23211108020850906b60714194ecef5b8"),
    _editor("@lezer/highlight", "d6b4374fe4eda7358adfecc9e879c4be71a85aeecfee35f75739368e871da816"),
    _editor("@lezer/lr", "51f2048c2d65f0ddad249632d6ce5dd10b2e5a1817dee31b4ff5c11f429bb01a"),
    _editor("@lezer/python", "d7a5a99582232961722cae23c5a1d7af31674708c4f36d2d9605d853b2c00721"),
    _editor(
        "@marijn/find-cluster-break",
        "bf76f5030222771cf6c6437d10002eec2eaf60cc7d11b7dfa948c4277bdf84f3",
        "src/index.js",
    ),
    _editor("crelt", "8d30b61c18f3eb5d5ffc911f123e913b5984811f19972b9b90bf275bdfcf4f54", "index.js"),
    _editor(
        "style-mod", "20b942624434bcb3adf5c64d109dfd9c7c094d707b1af462f2c2dbab39603252", "src/style-mod.js"
    ),
    _editor("w3c-keyname", "dad6d34873e04d8aa350ba0d4be8a1b18294ac68c723485b1974dacb0a48a54d", "index.js"),
)
"""CodeMirror, and all that it imports."""

NPM_PACKAGES = (
    *EDITOR_PACKAGES,
    NpmPackage("pyodide", "c8f774af92fa229106aaf4e7bbb7d46f57c749b2a38d02edb9956c2d245899fe", {}),
    # Pyodide imports it under Node.js, where the build compiles bytecode.
    NpmPackage("ws", "cc28a0289e4bd05b02a95f2e641e61e5f3c8d74ccf23a94168a9cb8acd5271e1", {}),
    NpmPackage(
        "idb",
        "e13e6287ccee09c3231689fbebdc6d1289373b0fc6791f2df0591a62cf13fca5",
        {"idb.js": "build/index.js"},
    ),
    NpmPackage(
        "lit-html",
        "632920866d5ec0b2b8c653cba715b2987da6d831ac3bafc48721d1855788d160",
        {"lit-html/": "*.js", "lit-html/directives/": "directives/*.js"},
    ),
    NpmPackage(
        "mediabunny",
        "6fd73ff8102b3b8bd0a9521f0a34f3326218a33898419d623c3a39a676ae9be4",
        {"mediabunny.js": "dist/bundles/mediabunny.min.mjs"},
    ),
    NpmPackage(
        "uplot",
        "4c8b2c5ec3ef00878b703c518563d010157b0e7716c9debc5c7fbbd297e6ab12",
        {"uplot.js": "dist/uPlot.iife.min.js", "uplot.css": "dist/uPlot.min.css"},
    ),
    NpmPackage(
        "temml",
        "215f763cfc1faf313a7c36f22128ff68ae00c605b777d2fe287ad9cc7c9b7463",
        {"temml.css": "dist/Temml-Local.css", "Temml.woff2": "dist/Temml.woff2"},
    ),
    NpmPackage(
        "@fontsource-variable/inter",
        "7c38ff7a6c1e74de0a56ae2f587c3e538580cd668e51a5d45505b3c036bc10bf",
        {"fonts/inter.woff2": "files/inter-latin-wght-normal.woff2"},
    ),
    NpmPackage(
        "@fontsource-variable/source-serif-4",
        "92070e5d2c3dab110994b24c806275d3497f4e5dcad96ee0ce2cc8830ae5dc63",
        {
            "fonts/source-serif.woff2": "files/source-serif-4-latin-wght-normal.woff2",
            "fonts/source-serif-italic.woff2": "files/source-serif-4-latin-wght-italic.woff2",
        },
    ),
)

IMPORT_MAP = {
    "idb": "vendor/idb.js",
    "lit-html": "vendor/lit-html/lit-html.js",
    "lit-html/": "vendor/lit-html/",
    "mediabunny": "vendor/mediabunny.js",
    "uplot": "vendor/uplot.js",
    **{package.name: f"vendor/{path}" for package in EDITOR_PACKAGES for path in package.vendored},
}
