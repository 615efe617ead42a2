"""Accessibility checks with axe-core, which is too slow to run over the whole page at every stop."""

import json

from .stage import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
_CHECK = """async (known) => {
    const root = document.documentElement, chosen = root.dataset.theme;
    const dialog = document.querySelector("dialog[open]");
    const [seen, learned, fresh] = [new Set(known), [], []];
    const STYLING = /^(class|role|type|tabindex|aria-(?!label$|keyshortcuts|valuenow).*|data-health)$/;
    const hash = (text) => [...text].reduce((sum, each) => (sum * 131 + each.charCodeAt()) % 35184372088777, 0);
    /** Gives the largest parts of an element that hold nothing new. */
    const stale = (element, around) => {
        if (!element.getClientRects().length && !element.checkVisibility()) return [];
        const attributes = [...element.attributes].map(
            ({ name, value }) => (STYLING.test(name) ? name + value : name + Boolean(value)));
        const place = hash(`${around} ${element.tagName} ${attributes}`);
        const holds = new Set([...element.childNodes].map((each) => each.nodeName + Boolean(each.textContent.trim())));
        const scrolls = element.scrollHeight > element.clientHeight + 1;
        const kind = hash(`${place} ${[...holds].sort()} ${scrolls} ${element.labels?.length}`);
        const before = fresh.length;
        if (!seen.has(kind)) [seen.add(kind), learned.push(kind), fresh.push(element)];
        const parts = [...element.children].flatMap((child) => stale(child, place));
        return fresh.length === before ? [element] : parts;
    };
    root.dataset.theme = "light";
    const context = { include: dialog ?? root, exclude: stale(dialog ?? root, innerWidth) };
    const serious = axe._audit.rules
        .filter(({ enabled, tags }) => enabled && !tags.includes("experimental"))
        .filter(({ impact }) => impact !== "minor" && impact !== "moderate")
        .filter(({ selector }) => fresh.some((each) => each.matches(selector)))
        .map(({ id }) => id);
    const run = async (theme, runOnly) => {
        root.dataset.theme = theme;
        const options = { resultTypes: ["violations"], preload: false, selectors: false, runOnly };
        return (await axe.run(context, options)).violations;
    };
    const found = fresh.length ? await run("light", serious) : [];
    if (fresh.length && !dialog) found.push(...(await run("dark", ["color-contrast"])));
    root.dataset.theme = chosen;
    return JSON.stringify([learned, found]);
}"""


class Axe:
    """Checks each kind of element once for each width of screen. Two are of a kind if they and all that is around them
    have the same tags, classes and states, and they hold the same sorts of things: two rows of the log, say."""

    def __init__(self):
        self._known = []

    async def serious_violations(self, page):
        """In the open dialog, or else on the page in both themes."""
        if not await page.evaluate("'axe' in window"):
            await page.evaluate(AXE.read_text())
        # As text, since Playwright is slow to pass a long list.
        check = f"(known) => ({_CHECK})(JSON.parse(known))"
        learned, found = json.loads(await page.evaluate(check, json.dumps(self._known)))
        self._known += learned
        return [
            json.dumps([each["id"], node["html"], node["failureSummary"]])
            for each in found
            for node in each["nodes"]
            if each["impact"] in ("serious", "critical")
        ]
