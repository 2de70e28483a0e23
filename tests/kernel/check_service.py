"""The unit, the installer and the `catbox` command, under a running systemd."""

import json

from tests.kernel.card import CLONE
from tests.kernel.play import NEW_GAME, as_parent, begin, check_game, stored

MICE = ("red", "blue")
INSTALL = f"{CLONE}/systemd/install.sh --yes"


def unit(guest, name):
    return guest.sh(f"systemctl show --value -p {name} catbox").strip()


def test_the_box_is_ready_with_no_network_no_login_and_no_privileges(guest):
    assert (unit(guest, "ActiveState"), unit(guest, "NRestarts")) == ("active", "0")
    assert guest.sh("ls /sys/class/net; who; systemctl --failed --no-legend") == "lo\n"
    process = unit(guest, "MainPID")
    assert guest.sh(f"stat -c %U /proc/{process}") == "catbox\n"
    assert "CapEff:\t0000000000000000" in guest.sh(f"cat /proc/{process}/status")


def test_systemd_finds_no_fault_in_the_installed_units(guest):
    units = "catbox.service catbox-power-off.path catbox-power-off.service"
    assert guest.sh(f"systemd-analyze verify --man=no {units}") == ""


def test_the_sandbox_lets_names_be_spoken_and_keeps_the_rest_out_of_reach(guest):
    drop_in = "/run/systemd/system/catbox.service.d"
    trial = "[Service]\nExecStartPre=/opt/catbox/current/bin/python /rig/confined.py"
    guest.sh(f"mkdir {drop_in}; echo '{trial}' > {drop_in}/trial.conf; systemctl daemon-reload")
    try:
        guest.sh(
            "systemd-run --unit login -p User=mum -p PAMName=rig-login "
            "-E XDG_SESSION_CLASS=user sleep 600"
        )
        guest.sh("until loginctl | grep 'mum.* user '; do sleep 0.2; done")
        guest.do("start_afresh", settings="")
    finally:
        guest.sh(f"loginctl terminate-user mum; rm -r {drop_in}; systemctl daemon-reload")
    log = guest.sh("journalctl --sync; journalctl -b -u catbox")
    assert "confined and working; logged in: True" in log


def test_the_settings_turn_on_the_pages(guest):
    guest.do("start_afresh", settings='[web]\nenabled = true\nlisten = "0.0.0.0"\n')
    guest.do("hear", pattern=":8228")
    get = "import urllib.request as web; print(web.urlopen('http://127.0.0.1:8228/').read())"
    assert "<!doctype html>" in guest.sh(f'python3 -c "{get}"').lower()


def test_the_mat_plays_on_when_the_pages_port_is_taken(guest):
    guest.sh("systemctl stop catbox; systemd-run --unit squatter python3 -m http.server 8228")
    try:
        guest.sh("until grep -q :2024 /proc/net/tcp*; do sleep 0.2; done")
        begin(guest, MICE, '[web]\nenabled = true\nlisten = "0.0.0.0"\n')
        assert "8228" in guest.do("said") and unit(guest, "NRestarts") == "0"
    finally:
        guest.sh("systemctl stop squatter")


def test_a_parent_works_on_the_services_games(guest):
    begin(guest, MICE, '[players]\nred = "Gran"\n', full_voice=True)
    check_game(guest, [guest.do("throw", steps=["red", "bowl", "blue"]) for _ in range(3)], MICE)
    process = unit(guest, "MainPID")
    as_parent(guest, "catbox backup games.db && catbox undo")
    assert stored(guest)["throws"][-1]["undone"]
    assert unit(guest, "MainPID") == process
    assert guest.sh("stat -c %U /home/mum/games.db") == "mum\n"

    guest.do("start_afresh", settings="")
    as_parent(guest, "catbox restore games.db")
    assert len(json.loads(as_parent(guest, "catbox history --json"))) == 1
    assert guest.sh("find /var/lib/catbox /etc/catbox -not -user catbox") == ""
    assert unit(guest, "ActiveState") == "active"


def test_the_doctor_sees_the_pins_as_the_service_does(guest):
    guest.do("start_afresh", settings='[pins]\nchip = "pinctrl-bcm2711"\n')
    report = json.loads(as_parent(guest, "catbox doctor --json || true"))
    found = {finding["check"]: finding for finding in report["findings"]}
    assert "reads up" in found["bowl"]["found"], report
    assert "played on plughw:CARD=Loopback" in found["test sound"]["found"], report
    assert unit(guest, "ActiveState") == "active"


def test_setup_learns_a_pin_and_the_service_then_uses_it(guest):
    guest.do("start_afresh", settings="# ours\n")
    assert guest.do("teach", command="runuser -l mum -c 'catbox setup red'") == 0
    assert "# ours" in guest.sh("cat /etc/catbox/catbox.toml")
    guest.do("hold", name="blue")
    assert guest.do("hear", pattern="you are") == "Red, you are Cherry.\n"


def test_a_mistake_in_the_settings_is_named_and_spoken_and_the_box_starts_once_it_is_mended(guest):
    guest.do("start_afresh", settings="")
    guest.sh("echo '[gme]' > /etc/catbox/catbox.toml; ! systemctl restart catbox")
    assert "game" in guest.do("hear", pattern="gme")
    assert guest.do("loudest", seconds=2) > 3000
    guest.sh("echo > /etc/catbox/catbox.toml")
    guest.do("hear", pattern=NEW_GAME)
    assert "Traceback" not in guest.do("said")


def test_commands_that_need_no_pins_leave_the_box_playing(guest):
    guest.do("start_afresh", settings="[web]\nenabled = true\n")
    guest.do("hear", pattern=NEW_GAME)
    process = unit(guest, "MainPID")
    as_parent(guest, "catbox family Tom && catbox --verbose settings")
    assert "Tom" in as_parent(guest, "catbox family")
    for command in ("redo", "party --results"):  # each finds nothing to do, and says so
        assert "The box stops" not in as_parent(guest, f"catbox {command} 2>&1 || true")
    guest.do("sit_down", mice=MICE)
    watch = "catbox watch --json --from-start | head -n 1"
    assert json.loads(as_parent(guest, watch))["type"] == "game_started"
    assert unit(guest, "MainPID") == process


def test_the_log_outlives_a_power_off_and_holds_no_name_and_no_code(guest):
    words = "/etc/systemd/system/catbox.service.d/words.conf"
    guest.sh(f"mv {words} /rig; systemctl daemon-reload")
    try:
        settings = '[players]\nred = "Xanthe"\n[web]\nenabled = true\nlisten = "0.0.0.0"\n'
        guest.do("start_afresh", settings=settings)
        guest.sh("echo catbox family Yevgeny | runuser -l mum")  # as if typed
        guest.do("hold", name="red")
        guest.sh("sleep 3")
        process = unit(guest, "MainPID")
        code = json.loads(guest.sh("cat /var/lib/catbox/web.json"))["code"]
    finally:
        guest.sh(f"mv /rig/words.conf {words}")
    guest.sh("runuser -u catbox touch /run/catbox/power-off")
    assert guest.last_words() == "reboot: Power down"
    guest.power_on()
    its_own = guest.sh(f"journalctl --boot=-1 -o cat _PID={process}")
    assert ":8228" in its_own and code not in its_own
    assert guest.sh("journalctl -o export | grep -acE 'Xanthe|Yevgeny' || true") == "0\n"


def test_uninstalling_stops_the_box_and_installing_starts_it(guest):
    guest.do("start_afresh", settings='[pins]\nbackend = "lgpio"\n')
    process = unit(guest, "MainPID")
    guest.sh(f"cp -al /opt/catbox /opt/built; {CLONE}/systemd/uninstall.sh --yes")
    assert unit(guest, "LoadState") == "not-found"
    guest.sh(f"[ ! -e /proc/{process} ]; mv /opt/built /opt/catbox; {INSTALL}")
    assert unit(guest, "ActiveState") == "active"


def test_a_box_that_is_left_alone_warns_and_switches_itself_off_despite_pi_connect(guest):
    guest.sh("loginctl enable-linger mum; until loginctl | grep manager; do sleep 0.2; done")
    guest.do("start_afresh", settings="[power]\noff_after_minutes = 1\n")
    guest.do("hear", pattern="switch off soon")
    assert guest.last_words() == "reboot: Power down"


def test_holding_the_start_button_switches_the_box_off(guest):
    begin(guest, MICE)
    guest.do("press", button="start", seconds=0.2)
    guest.do("hear", pattern="Paused")
    guest.do("hold", name="start")
    assert guest.last_words() == "reboot: Power down"
