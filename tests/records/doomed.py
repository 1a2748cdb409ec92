"""A box that plays match after match with CPU players until it is killed: `python doomed.py SEED`.

It says `taken` for each pile, with the hands, before the record hears of it, and `safe` once a person could have
seen the next card or the winner's screen. The virtual clock skips that pause, so the disk is given it here.
"""

import json
import os
import sys
from dataclasses import replace
from random import Random

from ratscrew.box.demo import CPUS, frames
from ratscrew.box.headless import SilentSpeaker
from ratscrew.box.match_planner import with_cpus
from ratscrew.box.play.match_mode import MatchMode
from ratscrew.box.shared_state import Box
from ratscrew.clock import VirtualClock
from ratscrew.data_folder import home
from ratscrew.formats.notation import write_deal
from ratscrew.formats.rules_file import load_rules
from ratscrew.records.records import Records
from ratscrew.referee.facts import Shown, Taken


def say(*words):
    os.write(1, json.dumps(words).encode() + b"\n")


class Watched(MatchMode):
    def hear(self, fact):
        if isinstance(fact, Taken):
            say("taken", self.state.setup.seed, self.game.piles_taken, write_deal(self.game.hands.values()))
        super().hear(fact)
        if isinstance(fact, Shown) and len(self.game.pile) == 1:
            self.vouch()

    def vouch(self):
        assert self.records._writer.flush(60)  # unlike `Records.flush`, this asks for nothing more to be saved
        say("safe", self.state.setup.seed, self.game.piles_taken, bool(self.game.ending))


def main(seed):
    box = Box(VirtualClock(), None, SilentSpeaker(), None, seed)
    rng = Random(seed)
    say("opening")
    box.records = Watched.records = Records(home())
    assert not box.records.take_notice()
    while True:
        rules = replace(load_rules(rng.choice(["standard", "expert", "full-contact"])), piles=3)
        players = with_cpus((), CPUS[: rng.randint(2, 4)])
        start = box.records.open_match() or box.planner.deal(rules, players)
        for _ in frames(box, Watched(box.controls, box.records, start, MatchMode.resume, Watched.vouch)):
            pass


if __name__ == "__main__":
    main(int(sys.argv[1]))
