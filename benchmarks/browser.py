"""Headless Chromium, on a page that $MIKAMI wrote."""

import re
import shutil
from pathlib import Path

from selenium.webdriver import ActionChains, Chrome, ChromeOptions
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

# Only a page that hangs takes this long, even on a busy machine.
PATIENCE_SECONDS = 120
# The sandbox needs privileges that root and containers lack; only our own local files are opened.
FLAGS = ["--headless=new", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage"]


class Browser:
    def __init__(self, width: int = 1280, height: int = 900) -> None:
        options = ChromeOptions()
        for flag in [*FLAGS, "--disable-background-networking", f"--window-size={width},{height}"]:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        service = Service(shutil.which("chromedriver") or "chromedriver")
        self.driver = Chrome(options=options, service=service)

    def open(self, page: Path) -> None:
        self.driver.get(page.resolve().as_uri())
        self.settle()

    def settle(self) -> None:
        """Waits until the picture is sharp and at rest."""
        WebDriverWait(self.driver, PATIENCE_SECONDS, poll_frequency=0.05).until(
            lambda _: self.find("#canvas").get_attribute("aria-busy") == "false"
        )

    def find(self, selector: str) -> WebElement:
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector: str) -> list[str]:
        return [node.text for node in self.driver.find_elements(By.CSS_SELECTOR, selector)]

    def click(self, selector: str) -> None:
        self.find(selector).click()
        self.settle()

    def search(self, text: str) -> None:
        self.find("#search").clear()
        self.find("#search").send_keys(text + "\n")
        self.settle()

    def pointer(self, right: int = 0, down: int = 0) -> ActionChains:
        """Actions that start so many pixels from the middle of the layout."""
        actions = ActionChains(self.driver, duration=0)
        return actions.move_to_element_with_offset(self.find("#canvas"), right, down)

    def turn_wheel(self, pixels: int) -> None:
        middle = ScrollOrigin.from_element(self.find("#canvas"))
        self.pointer().scroll_from_origin(middle, 0, pixels).perform()
        self.settle()

    def position(self, right: int = 0, down: int = 0) -> list[float]:
        """The coordinates that the page shows with the pointer there."""
        self.pointer(right, down).perform()
        return [float(number) for number in re.findall(r"[-\d.]+", self.find("#position").text)]

    def evaluate(self, expression: str) -> str:
        return str(self.driver.execute_script(f"return {expression}"))

    def picture(self) -> int:
        return hash(self.evaluate("document.getElementById('canvas').toDataURL()"))

    def console(self) -> list[str]:
        """What was logged since the last call."""
        entries = self.driver.execute("getLog", {"type": "browser"})["value"]
        return [entry["message"] for entry in entries]
