"""Opening a page in Chromium."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

needs_chromium = pytest.mark.skipif(
    not shutil.which("chromium") and not os.environ.get("CI"), reason="Chromium is not installed"
)


@contextmanager
def offline_page(browser, file, width):
    """It must ask for no other file, and report no error."""
    address, requests, errors = Path(file).resolve().as_uri(), [], []
    with browser.new_context(offline=True, viewport={"width": width, "height": 800}) as context:
        page = context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        yield page
    files = {url.partition("#")[0] for url in requests if not url.startswith("data:")}
    assert (files, errors) == ({address}, [])
