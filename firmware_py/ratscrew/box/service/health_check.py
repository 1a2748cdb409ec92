"""The service menu's health check, which shows what `ratscrew doctor` finds."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from ratscrew.box.controls import Controls
from ratscrew.box.menus import Item, MenuMode, Page
from ratscrew.box.mode import Mode, Next
from ratscrew.box.service.health_wording import gist_of, title_of
from ratscrew.inputs.reader import Intake
from ratscrew.language import exact_or_plain, tr
from ratscrew_display.scene import Notice

Findings = dict[str, dict[str, str]]  # the "checks" of `doctor --json`


def ask_doctor() -> Findings:
    """Run doctor in a process of its own, so that the game never waits for it. Raises ValueError or OSError."""
    command = [sys.executable, "-I", "-m", "ratscrew", "doctor", "--json"]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    findings: Findings = json.loads(done.stdout)["checks"]
    return findings


class HealthCheck(Page):
    """Waits for doctor, and then lists whatever is wrong, failures first."""

    def __init__(self, controls: Controls, back: Next) -> None:
        waiting = Notice(tr("Checking the box"), (tr("Keep your hands off the buttons."),))
        super().__init__(controls, waiting, back, tr("Cancel"))
        worker = ThreadPoolExecutor(1, "doctor")
        self._findings, self._leave = worker.submit(ask_doctor), back
        worker.shutdown(wait=False)

    def step(self, intake: Intake) -> Mode | None:
        if not self._findings.done():
            return super().step(intake)
        try:
            findings = self._findings.result()
        except (ValueError, OSError):
            lines = (tr("Log in, and type `ratscrew doctor` to see why."),)
            return Page(self.controls, Notice(tr("The check could not be made"), lines, "warn"), self._leave)
        wrong = {
            name: each for status in ("fail", "warn") for name, each in findings.items() if each["status"] == status
        }
        if not wrong:
            return Page(self.controls, Notice(tr("All is well"), (tr("Nothing needs mending."),), "good"), self._leave)
        return self._list(wrong)

    def _list(self, wrong: Findings) -> Mode:
        items = []
        for name, finding in wrong.items():
            title, failed = title_of(name), finding["status"] == "fail"
            detail = exact_or_plain(finding["detail"], gist_of(name, finding["status"]))
            mend = exact_or_plain(finding["mend"], tr("Log in, and type `ratscrew doctor` to see why."))
            advice = Notice(title, (detail, mend), "warn")
            show = partial(Page, self.controls, advice, partial(self._list, wrong))
            verdict = tr("Needs mending") if failed else tr("Worth a look")
            items.append(Item(title, show, verdict, detail, tone="bad" if failed else "plain"))
        items.append(Item(tr("Back"), self._leave))
        return MenuMode(self.controls, tr("Health check"), lambda: items, self._leave)
