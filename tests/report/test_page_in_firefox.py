"""One walk through the page in Firefox. `test_page.py` has the details, in Chromium."""

import shutil

import pytest

OFF_THE_NETWORK = {"network.dns.disabled": True, "network.proxy.type": 0}


@pytest.fixture
def firefox(tmp_path):
    client = pytest.importorskip("marionette_driver.marionette")
    if not (program := shutil.which("firefox-esr")):
        pytest.skip("firefox-esr is not on the PATH")
    firefox = client.Marionette(
        bin=program,
        port=0,
        headless=True,
        app_args=["--offline"],
        prefs=OFF_THE_NETWORK,
        workspace=str(tmp_path),
        gecko_log=str(tmp_path / "firefox.log"),
    )
    try:
        firefox.start_session()
        yield firefox
    finally:
        firefox.cleanup()


def test_a_failure_is_found_opened_reloaded_and_left(judged, firefox):
    from marionette_driver import Wait
    from marionette_driver.keys import Keys

    def find(selector):
        return firefox.find_element("css selector", selector)

    assert firefox.execute_script("return navigator.onLine") is False
    firefox.navigate(start := "data:text/plain,start")
    firefox.navigate((judged.reports / "report.html").as_uri())
    find("#find").send_keys("CY.py")
    assert find("#found").text == "1 solution found"
    find("[title='cy.py on open/three']").click()
    firefox.refresh()
    assert find("dialog .source .differs").text.split() == ["3", "raise", "ValueError(n)"]
    find("dialog .close").send_keys(Keys.ESCAPE)
    Wait(firefox, 20).until(lambda _: firefox.get_url().endswith("#find=CY.py"))
    focused = firefox.execute_script("return document.activeElement.title")
    assert focused == "cy.py on open/three" and not find("dialog").is_displayed()
    firefox.go_back()
    assert firefox.get_url() == start
