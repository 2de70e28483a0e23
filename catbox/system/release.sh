# shellcheck shell=bash disable=SC2154
# For the installer: builds a release, which is a virtual environment beside the one in use.

PYTHON=/usr/bin/python3
export TMPDIR=/var/tmp # /tmp may be in memory, of which a Zero 2 W has little

wants_lgpio() { grep -Eqs "^[^#]*backend *= *[\"']lgpio" "$SETTINGS"; }

install_packages() {
    local package missing=() needed=(python3-venv alsa-utils espeak-ng)
    needed+=(fonts-dejavu-core fonts-wqy-microhei) # for printing in Cyrillic and Chinese
    if command -v nmcli > /dev/null; then needed+=(dnsmasq-base iw polkitd); fi
    if wants_lgpio; then needed+=(gcc libc6-dev python3-dev swig); fi # no wheels from Python 3.13
    for package in "${needed[@]}"; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2> /dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    step "Fetching ${missing[*]}"
    local apt=(apt-get -qq -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0)
    export DEBIAN_FRONTEND=noninteractive
    dpkg --configure --pending < /dev/null > /dev/null || true # the plug may have been pulled
    "${apt[@]}" update || true
    "${apt[@]}" install --fix-broken --no-install-recommends "${missing[@]}" < /dev/null > /dev/null ||
        refuse "Debian's packages could not be installed. Check the network and run this again." \
            "$OFFLINE"
}

# Changes whenever the virtual environment would.
fingerprint() (
    cd "$project" || exit
    {
        echo "$1"
        "$PYTHON" --version
        find pyproject.toml catbox-*.dist-info catbox -type f -not -path '*/__pycache__/*' \
            -print0 2> /dev/null | LC_ALL=C sort -z | xargs -0 sha256sum || true
    } | sha256sum | cut -c 1-12
)

pip() { "$release/bin/python" -I -m pip --quiet --disable-pip-version-check --retries 2 "$@"; }

# By its file, since the name on PyPI is not ours. PYPI=1 has lgpio build its own C library.
install_extras() {
    PYPI=1 pip install --prefer-binary --constraint "$here/constraints.txt" \
        "$(echo "$release"/wheel/*.whl)[$1]"
}

is_online() { pip download --no-deps --dest "$release/wheel/trial" click &> /dev/null; }

# It starts with the libraries of the release in use, so most updates need no network.
make_environment() {
    local libraries
    libraries=lib/$("$PYTHON" -c 'import sys; print("python%d.%d" % sys.version_info[:2])')
    if [[ -d $HOME_DIR/current/$libraries ]]; then
        "$PYTHON" -m venv --clear --without-pip "$release" &&
            cp -al "$HOME_DIR/current/$libraries" "$release/lib/" &&
            rm -rf "$release/$libraries"/site-packages/catbox{,-*.dist-info}
    else
        "$PYTHON" -m venv --clear "$release"
    fi
}

make_wheel() {
    if [[ -n $wheel ]]; then
        install -D -m 644 -t "$release/wheel" "$wheel"
    else
        pip wheel --no-deps --wheel-dir "$release/wheel" "$project"
    fi
}

give_up() {
    rm -rf "$release"
    refuse "The build failed, so nothing was replaced. $1" "$2"
}

build_release() {
    local extras=pi
    if wants_lgpio; then extras=pi,lgpio; fi
    release=$HOME_DIR/releases/$(fingerprint "$extras")
    [[ ! -e $release/complete ]] || return 0
    step "Building $release (a few minutes on a Pi)"
    make_environment || give_up "Check that the card is not full." "$BROKEN"
    if ! make_wheel || ! install_extras "$extras"; then
        is_online || give_up "Check the network and run this again." "$OFFLINE"
        install_extras "$extras" || give_up "See the message above." "$BROKEN"
    fi
    (cd / && "$release/bin/catbox" play --help > /dev/null) ||
        give_up "See the message above." "$BROKEN"
    mark complete
}

mark() {
    sync --file-system "$release"
    touch "$release/$1"
}

# Large, and with wheels only for 64 bits. The box plays without them, so a failure only warns.
add_extras() {
    [[ ! -e $release/extras && $(getconf LONG_BIT) == 64 ]] || return 0
    step "Adding what it takes to hear the Cat, and to make a natural voice"
    # If the plug is pulled meanwhile, a release that is not yet in use is built afresh.
    if [[ $release != "$previous" ]]; then
        rm "$release/complete"
        sync "$release"
    fi
    if install_extras listen,voice; then mark extras; fi
    mark complete
    [[ -e $release/extras ]] || go_without "them"
}

fetch_model() {
    [[ -e $release/extras ]] || return 0
    as_catbox env HF_HOME="$MODELS" "$release/bin/python" -m catbox.devices.microphone.model ||
        go_without "its speech model"
}

# A first install waits for a lost network, rather than leave a box that is short of a part.
go_without() {
    [[ -n $previous ]] || is_online ||
        refuse "The network was lost. Check it and run this again." "$OFFLINE"
    echo "That failed, so the box will play without $1. Install again to mend that." >&2
}
