import os

import lab as harness
import pytest


@pytest.fixture(scope="module")
def browser():
    if not harness.CHROMIUM:
        reason = "Chromium is not installed, or is not on the PATH"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with harness.chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    context.set_default_timeout(60_000)
    yield context.new_page()
    context.close()
