from playwright.sync_api import expect

from tests.browser.driving import serious_accessibility_faults, settle


def test_the_charts_are_drawn_and_readable(page, server):
    page.goto(f"{server.url}/experiments")
    expect(page.locator(".js-plotly-plot")).to_have_count(4)
    expect(page.locator(".heatmap-label")).to_have_count(36)
    settle(page)
    assert serious_accessibility_faults(page) == []
    page.get_by_role("tab", name="Knowledge infusion").click()
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
