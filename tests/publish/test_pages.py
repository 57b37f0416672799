import re

import pytest

from evolarium.errors import InputError
from evolarium.publish.pages import page_files

LAYOUT = "{{preview}}{{formula_styles}}{{importmap}}<nav>{{nav}}</nav><main>{{body}}</main>"
HEADER = '<!--\ntitle = "T"\ndescription = "D"\n-->'


@pytest.fixture
def render(tmp_path):
    def render(url="", **pages):
        (tmp_path / "layout.html").write_text(LAYOUT)
        for name, text in pages.items():
            (tmp_path / name).mkdir(exist_ok=True)
            (tmp_path / name / "page.html").write_bytes(text.encode())
        return {name: data.decode() for name, data in page_files(tmp_path, "assets/abc/", url).items()}

    return render


def test_every_address_is_relative_to_its_page(render):
    files = render(home=HEADER + "{{root}} {{assets}}", neat=HEADER + "{{root}} {{assets}}")
    assert "<main>./ ./assets/abc/</main>" in files["index.html"]
    assert "<main>../ ../assets/abc/</main>" in files["neat/index.html"]
    assert '"uplot": "../assets/abc/vendor/uplot.js"' in files["neat/index.html"]


def test_navigation_and_cards_follow_the_order_and_keep_text_as_text(render):
    files = render(
        home=HEADER + "{{cards}}",
        alpha='<!-- title = "A & <b>"\ndescription = ""\norder = 10\ncard = "x < y" -->',
        zeta='<!-- title = "Zeta"\ndescription = ""\norder = 2\nlabel = "Z" -->',
    )
    navigation = '<a href="../zeta/" aria-current="page">Z</a>\n<a href="../alpha/">A &amp; &lt;b&gt;</a>'
    assert f"<nav>{navigation}</nav>" in files["zeta/index.html"]
    card = '<a class="card" data-page="alpha" href="./alpha/"><h3>A &amp; &lt;b&gt;</h3><p>x &lt; y</p></a>'
    assert f"<main>{card}</main>" in re.sub("<div.*?</div>", "", files["index.html"])


def test_a_link_preview_has_a_picture_only_if_its_absolute_address_is_known(render):
    def tags(url):
        page = render(url, neat=HEADER.replace('"D"', "'a \"b\"'"))["neat/index.html"]
        return dict(re.findall(r'<meta \w+="(.*?)" content="(.*?)">', page))

    known, unknown = tags("https://example.org/site/"), tags("")
    assert known["og:image"] == "https://example.org/site/preview.jpg"
    assert known["og:url"] == "https://example.org/site/neat/"
    assert (known["twitter:card"], unknown["twitter:card"]) == ("summary_large_image", "summary")
    assert unknown["og:description"] == "a &quot;b&quot;"
    assert "og:image" not in unknown


def test_formulas_become_mathml_but_code_is_left_alone(render):
    code = r"<script>/\(a\)/</script><code>\[b\]</code>"
    page = render(home=HEADER + r"\(x &lt; \sqrt{{n}}\)" + code + r"\[\sigma\]")["index.html"]
    inline, block = re.findall("<math.*?</math>", page)
    assert "<mo>&lt;</mo><msqrt>" in inline
    assert 'display="block"' in block
    assert "σ" in block
    assert code in page
    assert "temml.css" in page
    assert "temml.css" not in render(home=HEADER + code)["index.html"]


def test_a_page_saved_on_windows_builds_the_same(render):
    page = HEADER + "\n<p>é</p>\n"
    assert render(home="\ufeff" + page.replace("\n", "\r\n")) == render(home=page)


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ("<p>No header</p>", "must open with a comment"),
        ('<!-- title = "T" -->', "description"),
        (HEADER.replace("-->", "ordre = 1 -->"), "ordre"),
        (HEADER + "{{asset}}", "'asset' is not a placeholder"),
        (HEADER + r"\(\sqr{n}\)", "sqr"),
    ],
)
def test_a_faulty_page_is_named_with_the_cause(render, page, cause):
    with pytest.raises(InputError, match=f"(?s)neat/page.html.*{cause}"):
        render(neat=page)
