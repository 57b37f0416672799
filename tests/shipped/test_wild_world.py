from evolarium.runs.file import load
from shipped import make_wild


def test_the_shipped_wild_comes_from_its_seed_and_goes_on_with_hunters_and_grazers():
    shipped, fresh = load(make_wild.PATH), make_wild.start()
    assert (shipped.generation, shipped.cutoff) == (make_wild.GENERATIONS, None)
    assert [fresh.step(), fresh.step()] == shipped.history[:2]
    counts = shipped.step().counts
    assert min(counts["hunters"], counts["grazers"]) >= 10


def test_the_recording_is_of_the_shipped_wild():
    assert make_wild.PATH.with_suffix(".json").read_bytes() == make_wild.recording(load(make_wild.PATH))
