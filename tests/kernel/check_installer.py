"""The life of an installation, in a chroot, where building is quick."""

import pytest

from tests.kernel.card import CLONE, STOCK_BOOT

INSTALL = f"{CLONE}/systemd/install.sh --yes"
UNINSTALL = f"{CLONE}/systemd/uninstall.sh"
SETTINGS = "/etc/catbox/catbox.toml"
BOOT = "/boot/firmware/config.txt"
FOOTPRINT = "find /etc /opt /usr/local /var/lib -name '*catbox*' -prune | sort"


@pytest.fixture
def card(installed):
    """An installed box with a game behind it."""
    card = installed.copy("lived-in")
    card.sh(
        f"runuser -u catbox -- catbox play --sim --bots --fast --config {SETTINGS}"
        " --data /var/lib/catbox"
    )
    assert "No games" not in card.sh("catbox history")
    yield card
    card.discard()


def belongings(card):
    return card.sh("catbox export --format json"), (card / SETTINGS).read_text()


def test_running_it_again_builds_nothing_and_changes_nothing(card):
    before, boot = belongings(card), (card / BOOT).read_text()
    assert "dtparam=spi=on" in boot.splitlines()
    assert "Building" not in card.sh(INSTALL)
    assert (belongings(card), (card / BOOT).read_text()) == (before, boot)
    assert card.sh(f"cat {BOOT}.*") == STOCK_BOOT


def test_an_upgrade_keeps_games_and_settings(card):
    before = belongings(card)
    card.sh(f"""sed -i 's/^version = .*/version = "99.0"/' {CLONE}/pyproject.toml; {INSTALL}""")
    assert "99.0" in card.sh("catbox --version")
    assert belongings(card) == before
    assert len(card.sh("ls /opt/catbox/releases").split()) == 1


def test_a_build_that_fails_replaces_nothing(card):
    before = belongings(card), card.sh("ls /opt/catbox/releases")
    card.write(f"{CLONE}/pyproject.toml", "half a downlo")
    assert "nothing was replaced" in card.sh(INSTALL, status=2)
    assert (belongings(card), card.sh("ls /opt/catbox/releases")) == before


def test_uninstalling_leaves_only_games_and_settings(card):
    card.sh(f"{UNINSTALL} --yes; {UNINSTALL} --yes")
    assert card.sh(FOOTPRINT).split() == ["/etc/catbox", "/var/lib/catbox"]
    assert (card / "/var/lib/catbox/catbox.db").exists()
    assert (card / BOOT).read_text() == STOCK_BOOT


def test_a_purge_asks_first_and_then_an_install_starts_from_nothing(card):
    assert "Nothing was changed" in card.sh(f"{UNINSTALL} --purge", status=2)
    assert "No games" not in card.sh("catbox history")
    card.sh(f"{UNINSTALL} --purge --yes; ! id catbox")
    assert card.sh(FOOTPRINT) == ""
    card.sh(INSTALL)
    assert "No games" in card.sh("catbox history")
    assert "[pins]" in (card / SETTINGS).read_text()
    assert card.sh(f"stat -c %U {SETTINGS}; systemctl is-enabled catbox") == "catbox\nenabled\n"


def test_only_root_may_install(card):
    assert "sudo" in card.sh(f"runuser -u mum -- {INSTALL}", status=2)


def test_the_pi_extra_resolves_for_aarch64_and_only_pyalsaaudio_needs_a_compiler(card):
    card.sh("python3 -m venv /tmp/uv; /tmp/uv/bin/pip install uv")
    for python in ("3.11", "3.13"):
        resolved = card.sh(
            f"SSL_CERT_FILE=$PIP_CERT /tmp/uv/bin/uv pip compile {CLONE}/pyproject.toml --extra pi"
            f" --python-version {python} --python-platform aarch64-manylinux_2_36"
            " --only-binary :all: --no-binary pyalsaaudio"
        )
        assert all(
            f"\n{name}==" in resolved for name in ("gpiod", "pyalsaaudio", "adafruit-blinka")
        )
