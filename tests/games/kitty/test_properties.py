"""What must hold for any game, however wild its timeline."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from catbox.core.debounce import Sensor
from catbox.core.inputs import BOWL, COLOURS, OUTER, Edge, Lost
from catbox.core.time import MS, NEVER
from catbox.games.kitty.report import score_game
from catbox.games.kitty.rules.events import Call, Roll
from catbox.games.kitty.rules.settings import Legacy, Rules, Setup
from catbox.games.kitty.rules.timeline import Timeline

GRID = 100 * MS  # coarse, so that ties abound, and wider than any settle plus the added bounce


def wild_game(seed, *, faults=False):
    dice = Random(seed)
    mice = dice.sample(COLOURS, dice.randint(1, 6))
    setup = Setup(
        Rules(
            format=dice.choice(["classic", "timed", "match"]),
            minutes=0.5,
            throws_each=2,
            start_points=dice.choice([15, 40, 100]),
            min_reaction_ms=dice.choice([0, 100]),
            window_ms=1000,
            look_ms=dice.choice([None, 250, 300]),
            wobble_ms=dice.choice([None, 150]),
            freeze_credit=dice.random() < 0.3,
        ),
        legacy=Legacy(head_starts={dice.choice(["cat", *mice]): dice.choice([0, 0, 100, 250])}),
        sensors={mice[0]: Sensor(30, dice.choice([0, 25, 100]), dice.random() < 0.3)},
    )
    sources = {"caller": []}
    for start in range(10, 400, 30):
        sources["caller"] += [
            Roll(start * GRID, dice.choice(COLOURS)),
            Call((start + 3) * GRID, 7),
            Call((start + dice.randint(4, 12)) * GRID, 1),
        ]
    for name in (*mice, BOWL, *map(OUTER.get, mice)):
        on = home = name in mice
        edges = sources[name] = [Edge(0, name, on)]
        for step in range(1, 420):
            if dice.random() < (0.06 if on == home else 0.4):
                on = not on
                edges.append(Edge(step * GRID, name, on))
        if faults:
            start = dice.randrange(400) * GRID
            edges += [
                Edge(start + n * 7 * MS, name, n % 2 == 0) for n in range(dice.randrange(200))
            ]
            edges.append(Lost(dice.randrange(400) * GRID, name))
            edges.sort(key=lambda edge: edge.at)
    return setup, mice, sources


def at_once(setup, mice, sources):
    timeline = Timeline(setup, mice)
    for events in sources.values():
        timeline.add(events)
    timeline.advance(NEVER)
    return score_game(timeline)


@settings(max_examples=120)
@given(st.integers(), st.integers())
def test_no_delay_or_order_across_sources_changes_a_verdict(game, delivery):
    setup, mice, sources = wild_game(game, faults=True)
    post, timeline = Random(delivery), Timeline(setup, mice)
    waiting = {name: list(events) for name, events in sources.items()}
    while waiting:
        name = post.choice(list(waiting))
        count = post.choice([1, 1, 2, 30])
        timeline.add(waiting[name][:count])
        del waiting[name][:count]
        if not waiting[name]:
            del waiting[name]
        watermark = min((events[0].at for events in waiting.values()), default=NEVER)
        timeline.advance(max(timeline.upto, watermark - post.choice([0, 0, 1, 17 * MS])))
    timeline.advance(NEVER)
    piecemeal, whole = score_game(timeline), at_once(setup, mice, sources)
    assert (piecemeal.throws, piecemeal.scores) == (whole.throws, whole.scores)
    assert (piecemeal.winners, piecemeal.notices) == (whole.winners, whole.notices)


@settings(max_examples=120)
@given(st.integers(), st.integers())
def test_added_bounce_changes_nothing(game, contacts):
    setup, mice, sources = wild_game(game)
    dice, bouncy = Random(contacts), {"caller": sources["caller"]}
    for name in (*mice, BOWL, *map(OUTER.get, mice)):
        longest = (19 if name == BOWL else 60) * MS
        bouncy[name] = []
        for edge in sources[name]:
            at, edges = edge.at, 2 * dice.randint(0, 3)
            bouncy[name].append(edge)
            for index in range(edges):
                at += dice.randint(1, min(longest // edges, 29 * MS))
                bouncy[name].append(Edge(at, name, edge.on == (index % 2 == 1)))
    assert at_once(setup, mice, bouncy) == at_once(setup, mice, sources)


@settings(max_examples=120)
@given(st.integers())
def test_every_games_points_add_up(game):
    setup, mice, sources = wild_game(game, faults=True)
    score, rules = at_once(setup, mice, sources), setup.rules
    totals = dict.fromkeys(score.scores, rules.start_points)
    for throw in score.throws:
        credited = ("captured", "broke_freeze") if rules.freeze_credit else ("captured",)
        caught = len({v.player for v in throw.verdicts if v.verdict in credited})
        worth = {"escaped": 10, "stayed": 0, "excused": 0, "trapped": 5 * caught}
        assert [v.seat for v in throw.verdicts].count("cat") == 1
        assert all(totals[v.player] > 0 for v in throw.verdicts)
        for player in totals:
            points = sum(worth.get(v.verdict, -10) for v in throw.verdicts if v.player == player)
            assert throw.points[player] == points
            totals[player] = max(0, totals[player] + points)
    assert score.scores == totals
    for throw in score.throws:
        for verdict in (v for v in throw.verdicts if v.margin_ms is not None):
            lead = verdict.margin_ms + verdict.head_start_ms
            in_time = lead > 0 or (lead == 0 and verdict.seat != throw.die)
            assert in_time == (verdict.verdict == "escaped")
    assert all(totals[winner] == max(totals.values()) for winner in score.winners)


def test_the_wild_games_reach_every_verdict():
    scores = [at_once(*wild_game(seed, faults=True)) for seed in range(30)]
    reached = {v.verdict for score in scores for throw in score.throws for v in throw.verdicts}
    assert len(reached) == 9
