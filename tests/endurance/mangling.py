"""Damages a good input at random. Near misses get further into a parser than noise does."""

import os
from random import Random

ROUNDS = int(os.environ.get("CATBOX_FUZZ_ROUNDS", "1500"))
AWKWARD = [
    *(bytes([byte]) for byte in b"\0\n\r\t\"'\\,;.=#[]{}:-+ \xff\x80"),
    *b'nan inf -0 1e999 1e-999 0x10 1_0 true null [[ ]] """ \\u0000 \\ud800'.split(),
    b"9" * 5000,
    b"[" * 3000,
    "\u0663\u00b2\u202e\ufeff\u2028\U0001f408".encode(),
    "\u00b2".encode(),
    "\u0663".encode(),
]


def mangled(good: bytes, rounds: int = ROUNDS):
    dice = Random(len(good))
    for _ in range(rounds):
        data = good
        for _ in range(dice.choice((1, 1, 2, 5))):
            start = dice.randrange(len(data) + 1)
            end = start + dice.choice((0, 0, 1, 3, 12))
            elsewhere = dice.randrange(len(good))
            graft = good[elsewhere : elsewhere + dice.randrange(1, 25)]
            patch = dice.choice((b"", dice.choice(AWKWARD), graft, b"%d" % dice.randrange(13)))
            data = data[:start] + patch + data[end:]
        yield data
