"""The system's Firefox, driven by Marionette, since Playwright needs a build of its own."""

import os
import shutil
from contextlib import contextmanager

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementException,
)
from marionette_driver.marionette import Marionette

from tests.services import free_port

TIMEOUT_SECONDS = 20
NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementException,
)


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def wait_until(self, condition, wanted, seconds=TIMEOUT_SECONDS):
        waiting = Wait(self.driver, seconds, ignored_exceptions=NOT_YET)
        return waiting.until(condition, message=wanted)

    def find(self, selector, seconds=TIMEOUT_SECONDS):
        return self.wait_until(
            lambda driver: driver.find_element(By.CSS_SELECTOR, selector), selector, seconds
        )

    def click(self, selector, text=""):
        def click_it(driver):
            for found in driver.find_elements(By.CSS_SELECTOR, selector):
                # A button that is still settling ignores a click.
                if text in found.text and found.get_attribute("aria-disabled") != "true":
                    found.click()
                    return True
            return False

        self.wait_until(click_it, f"{selector} {text}")


@contextmanager
def running_firefox(folder):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Firefox was found")
    driver = Marionette(
        bin=path,
        port=free_port(),
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
        prefs={"network.dns.disabled": True},  # so that its own services stay off the network
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1280, height=800)
        yield Firefox(driver)
    finally:
        driver.cleanup()
