# Sourced by play and check, with $root set: installs missing packages and keeps a build current.

build_packages="build-essential autoconf automake libtool pkg-config fteqcc python3-glad
    libsdl2-dev libvulkan-dev glslang-dev spirv-tools libpng-dev libcglm-dev libphysfs-dev
    libstb-dev libxxhash-dev libgl1 libegl1 libgl1-mesa-dri mesa-vulkan-drivers"

# install_missing PACKAGE...: asks first, unless run by root or CI. Without dpkg, configure
# reports what is missing.
install_missing() {
    command -v dpkg-query >/dev/null || return 0
    installed=$(dpkg-query -W -f '${db:Status-Status}=${Package} ' "$@" 2>/dev/null || true)
    missing=
    for package in "$@"; do
        case " $installed" in
        *" installed=$package "*) ;;
        *) missing="$missing $package" ;;
        esac
    done
    [ -n "$missing" ] || return 0
    sudo=
    if [ "$(id -u)" != 0 ]; then
        sudo=sudo
        if [ -z "${CI:-}" ]; then
            printf 'Quench needs these packages:%s\nInstall them? [y/N] ' "$missing" >&2
            read -r answer || answer=
            case $answer in
            [yY]*) ;;
            *) echo "Nothing was installed." >&2 && exit 1 ;;
            esac
        fi
    fi
    $sudo apt-get update -qq
    # shellcheck disable=SC2086
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
}

# Make and libtool cannot cope with white space in a path, so a checkout that has some is built in
# the user's cache, through a link.
sources=$root
builds=$root/build
case $root in
*[[:space:]]*)
    builds=${XDG_CACHE_HOME:-$HOME/.cache}/quench-build-$(printf %s "$root" | cksum | cut -d' ' -f1)
    sources=$builds/sources
    mkdir -p "$builds"
    ln -sfn "$root" "$sources"
    ;;
esac

# build NAME [CONFIGURE-ARGUMENT...]: sets $folder, configures there once, then makes.
build() {
    folder=$builds/$1
    shift
    [ -x "$root/configure" ] || "$root/bootstrap"
    if [ ! -f "$folder/Makefile" ]; then
        mkdir -p "$folder"
        (cd "$folder" && "$sources/configure" --quiet "$@")
    fi
    make -s -C "$folder" -j"$(nproc)" LIBTOOLFLAGS=--silent
}
