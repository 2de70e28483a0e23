"""The life of an installation, in a chroot, where building is quick."""

import tomllib

import pytest

from tests.kernel.card import CLONE, STOCK_BOOT

INSTALL = f"{CLONE}/systemd/install.sh --yes"
UNINSTALL = f"{CLONE}/systemd/uninstall.sh"
SETTINGS = "/etc/catbox/catbox.toml"
BOOT = "/boot/firmware/config.txt"
FOOTPRINT = "find /etc /opt /usr/local /var/lib /var/cache -name '*catbox*' -prune | sort"


@pytest.fixture(scope="module")
def spare(installed):
    card = installed.copy("spare")
    yield card
    card.discard()


@pytest.fixture
def card(spare):
    """An installed box with a game behind it."""
    spare.sh(f"{INSTALL}; runuser -u catbox -- catbox play --fast --data /var/lib/catbox")
    assert "No games" not in spare.sh("catbox history")
    return spare


def belongings(card):
    return card.sh("catbox export --format json"), (card / SETTINGS).read_text()


def pages(card):
    return tomllib.loads((card / SETTINGS).read_text()).get("web", {})


def test_running_it_again_builds_nothing_and_changes_nothing(card):
    before, boot = belongings(card), (card / BOOT).read_text()
    assert "dtparam=spi=on" in boot.splitlines()
    assert "Building" not in card.sh(INSTALL)
    assert (belongings(card), (card / BOOT).read_text()) == (before, boot)
    assert (card / f"{BOOT}.catbox-backup-1").read_text() == STOCK_BOOT


def test_an_upgrade_keeps_games_and_settings(card):
    before = belongings(card)
    card.sh(f"""sed -i 's/^version = .*/version = "99.0"/' {CLONE}/pyproject.toml; {INSTALL}""")
    assert "99.0" in card.sh("catbox --version")
    assert belongings(card) == before
    assert len(card.sh("ls /opt/catbox/releases").split()) == 1


def test_a_build_that_fails_replaces_nothing(card):
    before = belongings(card), card.sh("ls /opt/catbox/releases")
    card.sh(f"cp -a {CLONE} /tmp/torn; truncate -s 100 /tmp/torn/pyproject.toml")
    assert "nothing was replaced" in card.sh("/tmp/torn/systemd/install.sh --yes", status=4)
    assert (belongings(card), card.sh("ls /opt/catbox/releases")) == before


def test_uninstalling_leaves_only_games_and_settings(card):
    before = belongings(card)
    card.sh(f"{UNINSTALL} --yes; {UNINSTALL} --yes")
    assert card.sh(FOOTPRINT).split() == ["/etc/catbox", "/var/lib/catbox"]
    assert (card / BOOT).read_text() == STOCK_BOOT
    card.sh(INSTALL)
    assert belongings(card) == before


def test_a_purge_asks_first_and_then_an_install_starts_from_nothing(card):
    assert "Nothing was changed" in card.sh(f"{UNINSTALL} --purge", status=2)
    assert "No games" not in card.sh("catbox history")
    card.sh(f"{UNINSTALL} --purge --yes; ! id catbox")
    assert card.sh(FOOTPRINT) == ""
    assert "http://" in card.sh(f"printf '\\n\\n' | {CLONE}/systemd/install.sh")
    assert "No games" in card.sh("catbox history")
    assert "[pins]" in (card / SETTINGS).read_text()
    assert pages(card) == {"enabled": True, "listen": "0.0.0.0"}
    assert card.sh(f"stat -c %U {SETTINGS}; systemctl is-enabled catbox") == "catbox\nenabled\n"


def test_the_pages_stay_off_unless_a_new_install_is_told_yes(card):
    for answers in ("echo n", "true"):
        asked = card.sh(f"rm {SETTINGS}; {answers} | {CLONE}/systemd/install.sh")
        assert "Serve the pages?" in asked and not pages(card)
    assert "pages" not in card.sh(INSTALL) and not pages(card)


def test_only_root_may_install(card):
    assert "sudo" in card.sh(f"runuser -u mum -- {INSTALL}", status=2)
