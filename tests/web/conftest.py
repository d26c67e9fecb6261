import pytest

from tests.lan.conftest import cannot_run
from tests.web import browser


@pytest.fixture
def running():
    if reason := browser.obstacle():
        cannot_run(reason)
    with browser.playwright() as playwright:
        yield playwright


@pytest.fixture
def chromium(running):
    return browser.chromium(running)


@pytest.fixture
def make_site():
    sites = []

    def make(*args, **how):
        sites.append(browser.Site("--web-port", 0, "--port", 0, "--pace", 0, *args, **how))
        return sites[-1]

    yield make
    for site in sites:
        site.kill()
