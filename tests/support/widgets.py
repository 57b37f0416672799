"""A page's widgets, driven as a reader drives them."""

from playwright.sync_api import expect


def ready(page, selector):
    """Scroll to a widget, which makes it load, and return it once it has."""
    widget = page.locator(selector)
    widget.scroll_into_view_if_needed()
    expect(widget).to_have_attribute("data-state", "ready")
    return widget


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def until(widget, condition):
    """Wait for a JavaScript condition on `widget`."""
    widget.page.wait_for_function(f"widget => {condition}", arg=widget.element_handle(), polling=50)
