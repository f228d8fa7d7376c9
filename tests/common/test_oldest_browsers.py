"""The linter refuses what the oldest browsers lack."""

import json
import shutil
import subprocess

import pytest

from tests.support.server import ROOT

LINT = """
import { ESLint } from "eslint";
const eslint = new ESLint();
const found = [];
for (const [filePath, text] of JSON.parse(process.argv[1])) {
    const [{ messages }] = await eslint.lintText(text, { filePath });
    found.push(messages.map(({ message }) => message).join(" "));
}
console.log(JSON.stringify(found));
"""
SCRIPT, STYLES = "play/static/play/new.js", "play/static/play/new.css"
REFUSED = [
    (SCRIPT, "[].toSorted();", "toSorted"),
    (SCRIPT, "document.body.showPopover();", "showPopover"),
    (SCRIPT, "Object.groupBy([], String);", "Object.groupBy"),
    (SCRIPT, "AbortSignal.timeout(1);", "AbortSignal.timeout"),
    (SCRIPT, "new CompressionStream();", "CompressionStream"),
    (SCRIPT, "/(?<=a)b/.test('');", "Lookbehind"),
    (STYLES, "@container (min-width: 1px) { a { top: 0; } }", "@container"),
    (STYLES, "@media (width < 1px) { a { top: 0; } }", "A range in a query"),
    (STYLES, "a { & b { top: 0; } }", "Nesting"),
    (STYLES, "a { color: color-mix(in srgb, red, blue); }", "color-mix()"),
    (STYLES, "a { width: 1cqi; }", "cqi"),
    (STYLES, "a { overflow: clip; }", "overflow: clip"),
    (STYLES, "a:popover-open { top: 0; }", ":popover-open"),
]
ALLOWED = [
    (SCRIPT, "[].findLast(String); document.body.showPopover?.();"),
    (STYLES, "a { overflow: hidden; overflow: clip; height: 1dvh; }"),
    (STYLES, "@supports (width: 1cqi) { a { width: 1cqi; } }"),
]


def test_a_newer_feature_needs_a_fallback():
    if not (shutil.which("node") and (ROOT / "node_modules/eslint").exists()):
        pytest.skip("ESLint is not installed (run `npm ci`)")
    cases = json.dumps([case[:2] for case in REFUSED + ALLOWED])
    command = ["node", "--input-type=module", "--eval", LINT, cases]
    found = json.loads(subprocess.check_output(command, cwd=ROOT))
    named = [message.partition(" is not in ")[0] for message in found]
    assert named == [name for *_, name in REFUSED] + [""] * len(ALLOWED)
