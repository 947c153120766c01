"""axe-core, from the copy that a Python package carries."""

from importlib.resources import files

_AXE = files("axe_playwright_python").joinpath("axe.min.js").read_text(encoding="utf-8")
_RUN = """async options => {
  const {violations} = await axe.run({resultTypes: ['violations'], preload: false, ...options});
  return violations.flatMap(({id, nodes}) =>
    nodes.map(node => `${id} at ${node.target}: ${node.failureSummary}`));
}"""


async def assert_accessible(page):
    """No violation on the page as it stands, in either theme. It is left in the dark one."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(f"() => {{ {_AXE} }}")
    # The themes differ in nothing but colour.
    colour_rules = {"runOnly": ["color-contrast", "link-in-text-block"]}
    for theme, options in (("light", colour_rules), ("dark", {})):
        await page.emulate_media(color_scheme=theme)
        violations = await page.evaluate(_RUN, options)
        assert not violations, f"In the {theme} theme:\n" + "\n".join(violations)
