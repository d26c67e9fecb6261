"""A hand in another engine than Chromium's: python -m tests.web.other_browsers firefox|webkit [PNG]

It needs Selenium, and either Firefox with geckodriver or WebKitGTK's driver and a display.
"""

import shutil
import sys
import tempfile
import time
from contextlib import suppress

from tests.web.browser import Site


def start(engine):
    from selenium import webdriver

    if engine == "webkit":
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
        return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def play(driver, picture):
    """Play a hand against a bot by the hints, and return the number of taps that it took."""
    from selenium.common import WebDriverException
    from selenium.webdriver.support.select import Select

    def found(selector):
        return driver.find_elements("css selector", selector)

    def taps(selector):
        with suppress(WebDriverException):  # The page may have changed in the meantime.
            for button in found(f"{selector}:not([aria-disabled])")[:1]:
                button.click()
                return True
        return False

    steps, made = ["[data-key=solo]", "Bots", "Deals", "[data-key=start]"], 0
    for _ in range(20_000):
        time.sleep(0.1)
        if steps and steps[0].startswith("["):
            steps = steps[taps(steps[0]) :]
        elif steps and (menus := found(f"select[aria-label={steps[0]}]")):
            Select(menus[0]).select_by_visible_text("1")
            time.sleep(0.3)
            del steps[0]
        elif found("#box[data-kind=end]"):
            return made
        elif found("#box[data-kind=turn]") and not found(".bubble"):
            if picture and found(".meld"):
                driver.save_screenshot(picture)
            made += taps("[data-line=hint]")
        else:
            made += taps("#box.is-urgent .bright")
    raise AssertionError("The hand did not end.")


def main(engine, picture=None):
    with tempfile.TemporaryDirectory() as home:
        options = "--home", home, "--interface", "127.0.0.1", "--web-port", 0, "--pace", 0
        site, driver = Site("--name", "Ann", *options), start(engine)
        try:
            driver.get(site.url)
            made = play(driver, picture)
            print(f"{driver.capabilities['browserVersion']}: the hand ended after {made} taps.")
        finally:
            driver.quit()
            site.kill()


if __name__ == "__main__":
    main(*sys.argv[1:])
