"""A student's whole path, from the editor to the Lab and back, and the course."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from evolarium import evolve
from evolarium.course import answers_in
from support.chromium import PLAIN_HOST
from support.course_answers import MODEL
from support.editor import TINY, box, digest, downloaded, expect_code, run, sandboxes, status, write
from support.embeds import Post
from support.frames import address
from support.lab import WIDE, LabPage
from support.pages import PHONE, accessibility_faults
from support.widgets import press, ready

PAGE = "code/?editor.generations=3"


def digest_after(generations, tmp_path, **options):
    (tmp_path / "dot.py").write_text(TINY)
    return evolve(tmp_path / "dot.py", generations=generations, progress=False, **options).history[-1].digest


def break_mend_and_evolve(editor):
    run(editor, TINY.replace("brain([1])", "brian([1])"), "It stopped on a fault")
    expect(editor.get_by_role("alert")).to_contain_text("Line 5: NameError: name 'brian' is not defined")
    expect(editor.locator(".faulty")).to_contain_text("brian")
    editor.get_by_label("Name of the file").fill("dot")
    run(editor, TINY, "Finished after generation 3.")
    expect(editor.get_by_role("alert")).to_have_count(0)
    return digest(editor)


def expect_waiting_in_the_lab(page, made):
    """All that needs no code is there, and the code is shown but has not run."""
    lab = LabPage(page)
    expect(lab.root).to_have_attribute("data-digest", made)
    expect_code(page, TINY)
    expect(lab.cells).to_have_count(8)
    lab.tab("Family")
    expect(page.get_by_role("heading", name=re.compile("The family of"))).to_be_visible()
    lab.tab("Charts")
    expect(page.locator("ui-chart canvas").first).to_be_visible()
    expect(sandboxes(page)).to_have_count(0)
    return lab


def expect_kept_in_the_editor(editor, made):
    expect_code(editor, TINY)
    expect(editor.get_by_label("Name of the file")).to_have_value("dot.py")
    expect(status(editor)).to_have_text(
        "This run was kept after generation 3. Nothing runs until you press Run."
    )
    assert digest(editor) == made


def in_a_new_tab(page, path, viewport):
    context = page.context
    page.close()
    page = context.new_page()
    page.set_viewport_size(viewport)
    page.emulate_media(reduced_motion="reduce")
    page.goto(path)
    return page


@pytest.mark.parametrize("viewport", [WIDE["viewport"], PHONE], ids=["desk", "phone"])
def test_a_student_breaks_mends_evolves_opens_the_lab_and_comes_back(open_page, tmp_path, viewport):
    page = open_page(PAGE, viewport=viewport, has_touch=viewport == PHONE, reduced_motion="reduce", warm=True)
    made = break_mend_and_evolve(ready(page, "#editor"))
    press(page, "Open in the Lab")
    expect_waiting_in_the_lab(page, made)
    assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]

    page = in_a_new_tab(page, PAGE, viewport)
    expect_kept_in_the_editor(ready(page, "#editor"), made)
    page.goto("lab/")
    press(LabPage(page).stored("dot.py, seed 1"), "Open")
    lab = expect_waiting_in_the_lab(page, made)
    if viewport == PHONE:
        assert accessibility_faults(page) == []
        return
    lab.press("Run the code, but stay paused")
    expect(lab.inspector.locator("ui-player")).to_be_visible()
    lab.advance(1)
    assert lab.digest == digest_after(4, tmp_path)
    lab.tab("Population")
    lab.go_to(2)
    lab.press("Fork")
    lab.rests_at(2)
    lab.press("Run")
    expect(lab.root).to_have_attribute("data-state", "running")
    page.reload()
    expect(page.get_by_text("Nothing runs until you press Run")).to_be_visible()
    expect(lab.root).to_have_attribute("data-state", "paused")
    expect(sandboxes(page)).to_have_count(0)
    assert b"def episode" not in lab.export()


def test_the_same_in_a_frame_of_another_site_over_plain_http(open_page):
    editor_at = open_page.site.at(PLAIN_HOST).url + address("evo-own-editor", generations=3)
    post = Post(open_page)
    paste = partial(post.paste, f'<iframe src="{editor_at}" width="680" height="900"></iframe>')
    made = break_mend_and_evolve(editor := paste())
    with post.page.expect_popup() as opened:
        press(editor, "Open in the Lab")
    expect_waiting_in_the_lab(opened.value, made)
    # The first frame stays, so that its Python serves the second.
    expect_kept_in_the_editor(paste(), made)


def test_a_run_file_opens_in_the_lab_and_asks_for_each_piece_of_its_code(open_page, tmp_path):
    select = b"def select(ranked, random):\n    return ranked[0]\n"
    (tmp_path / "best.py").write_bytes(select)
    code = {"operators": tmp_path / "best.py", "formula": "fitness - links / 8"}
    digest_after(2, tmp_path, out=tmp_path / "dot.evo", **code)
    lab = LabPage(open_page("lab/#world=xor", warm=True, **WIDE))
    lab.tab("Runs")
    lab.upload("Import a run", "dot.evo", (tmp_path / "dot.evo").read_bytes())
    lab.rests_at(2)
    expect(lab.cells).to_have_count(8)
    expect_code(lab.page, code["formula"])
    expect(lab.page.get_by_role("button", name="Run", exact=True)).to_be_disabled()
    lab.upload("Open operators.py", "best.py", select)
    lab.upload("Open dot.py", "moved.py", b"1 / 0")
    expect(sandboxes(lab.page)).to_have_count(0)
    lab.press("Run")
    expect(lab.page.get_by_role("alert")).to_contain_text("Line 1: ZeroDivisionError")
    lab.page.locator("input[type=file]").first.set_input_files(tmp_path / "dot.py")
    expect(lab.page.get_by_role("alert")).to_have_count(0)
    lab.press("Run the code, but stay paused")
    lab.advance(1)
    assert lab.digest == digest_after(3, tmp_path, **code)


def test_a_student_takes_the_course_and_hands_in_one_file(open_page):
    page = open_page("code/?course.exercise=nudge#course", warm=True, **WIDE)
    course = ready(page, "#course")
    page.set_viewport_size({"width": 360, "height": 560})
    press(course, "Check")
    expect(course.get_by_role("alert")).to_contain_text("No weight changed")
    expect(course.get_by_label("An example")).to_be_in_viewport(ratio=1)
    expect(course.locator(".faulty")).to_have_count(0)
    expect(course.get_by_label("An example")).to_contain_text("before: genome of 3 links")
    for id, answer in MODEL.items():
        link = course.get_by_role("link", name="A link to this exercise")
        expect(link).to_have_attribute("href", f"{open_page.site.url}code/?course.exercise={id}#course")
        write(course, answer)
        press(course, "Check")
        expect(course.get_by_text("Passed.", exact=True)).to_be_visible()
        if id != "snake":
            press(course, "Next exercise")
            expect(course.get_by_role("heading", level=3).first).to_be_in_viewport()
    expect(course.get_by_role("img", name="The champion of generation")).to_be_visible()
    press(course, "Stop")
    course.locator("input[type=file]").set_input_files(downloaded(course, "Save to hand in").path())
    expect(course).to_contain_text("has the answers that are already here")
    expect(course.get_by_text("7 of 7 passed")).to_be_visible()

    press(course, "6 Pick a parent, passed")
    write(course, broken := "def select(ranked, random):\n    return ranked[999]\n")
    press(course, "7 Evolve a snake")
    press(course, "Watch it evolve")
    press(course, "Go to “Pick a parent”")
    expect(course.get_by_role("alert")).to_contain_text("Line 2: IndexError")
    expect(course.locator(".faulty")).to_have_text("return ranked[999]")
    handed_in = downloaded(course, "Save to hand in").path()
    assert answers_in(handed_in.read_text()) == MODEL | {"select": broken}

    press(course, "Start again")
    course.locator("input[type=file]").set_input_files(handed_in)
    expect(box(course)).to_contain_text("ranked[999]")
    press(course, "Undo")
    course = ready(in_a_new_tab(page, "code/?course.exercise=link#course", PHONE), "#course")
    expect_code(course, MODEL["link"])
    expect(course.get_by_text("5 of 7 passed")).to_be_visible()


def test_an_old_link_to_the_editor_on_the_experiments_page_leads_to_it(open_page):
    page = open_page("experiments/?editor.code=%23+Linked#editor", warm=True)
    expect_code(page.locator("#editor"), "# Linked")
