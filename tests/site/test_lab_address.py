"""The Lab's address, with a run that only gives links."""

import pytest

WRITE_A_LINK = """async ([module, pasted]) => {
    const { Address } = await import(module);
    const link = async () => {
        if (pasted) location.hash = pasted;
        return { fragment: "world=pellets" };
    };
    const session = { id: "a", savedAt: null, info: { generation: 1, changes: [] }, link };
    history.replaceState(null, "", "#");
    await new Address({ session, focus: {} }).arrive();
    await new Promise((written) => setTimeout(written));
    return location.hash;
}"""


@pytest.mark.parametrize(("pasted", "address"), [("", "#world=pellets"), ("#world=xor", "#world=xor")])
def test_a_link_that_is_pasted_just_as_the_address_is_written_stays(open_page, site, pasted, address):
    assert open_page("glossary/").evaluate(WRITE_A_LINK, [f"{site.assets}lab/address.js", pasted]) == address
