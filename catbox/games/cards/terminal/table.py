"""The card table, in text."""

from rich.table import Table
from rich.text import Text

from catbox.core.language import N_, _, pgettext, series
from catbox.core.lines import colour_name
from catbox.games.cards.play.view import Mine, PlayerView, View
from catbox.games.cards.rules.deck import AVERAGE, SLOTS, Card, title

_INKS = {"purple": "magenta", "blue": "bright_blue", "white": "default"}
_BOTS = {
    "forgetful": N_("Forgetful bot"),
    # Translators: sound as in sensible, the middle of three levels.
    "sound": N_("Sound bot"),
    "strong": N_("Strong bot"),
}


def picture(view: View, me: str | None, mine: Mine) -> Table:
    table = Table(box=None, padding=(0, 1), header_style="dim")
    table.add_column(_("Round {number}", number=view.round))
    for slot in SLOTS:
        table.add_column(str(slot + 1), justify="center")
    table.add_column(_("Score"), justify="right")
    table.add_column()
    spread = view.spread
    for player in view.players:
        hand = spread.hands.get(player.id) if spread else None
        lifted = mine.lifted if player.id == me else {}
        cards = [_card(lifted.get(slot, hand[slot])) if hand else "" for slot in SLOTS]
        name = Text(player.name, f"bold {_INKS.get(player.id, player.id)}")
        if player.named:
            name.append(f" ({colour_name(player.id)})")
        table.add_row(name, *cards, str(player.score), _remarks(player, view))
    if spread and spread.top is not None:
        table.add_row()
        table.add_row(pgettext("the face-up card", "Discard"), _card(spread.top))
    return table


def _card(card: Card | None) -> Text:
    if card is None:
        return Text("[ ? ]", "dim")
    ground = "cyan" if isinstance(card, str) else "yellow" if card < AVERAGE else "white"
    return Text(f"[ {title(card)} ]", f"black on {ground}")


def _remarks(player: PlayerView, view: View) -> str:
    remarks = {
        **{_(name): player.seat.bot == level for level, name in _BOTS.items()},
        _("knocked"): view.spread and view.spread.knocker == player.id,
        _("has {total}", total=player.total): player.total is not None,
        _("add these up"): view.sum and view.sum.owner == player.id,
        pgettext("beside a player", "wins"): player.winner,
        pgettext("beside a player", "out"): player.out,
    }
    return series([remark for remark, holds in remarks.items() if holds])
