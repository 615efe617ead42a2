# Shared by the ensure-* scripts.

has() { command -v "$1" >/dev/null 2>&1; }

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

can_apt() { has apt-get && { [ "$(id -u)" = 0 ] || has sudo; }; }

apt_install() {
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

has_conda() { has micromamba || has mamba || has conda; }

# `create` would empty a prefix that another program is already in.
conda_install() {
    if [ -d .tools/conda-meta ]; then verb=install; else verb=create; fi
    "$(command -v micromamba || command -v mamba || command -v conda)" "$verb" --yes --quiet --prefix "$PWD/.tools" \
        --override-channels --channel conda-forge "$@"
}
