#!/bin/sh
# Written by `ratscrew setup`, which replaces it.
# Runs a command as the box's own user on the box's own data, and lends it the pins if it needs them.

python=@PYTHON@
needs=data
case "${1-}" in
    -h | --help | --version | rules | script | simulate) needs=nothing ;;
    setup) needs=root ;;
    "" | -* | play | demo | buttons | calibrate | board | bench) needs=pins ;;
esac
for word in "$@"; do
    case "$1 $word" in
        *" -h" | *" --help") needs=nothing && break ;;
        "replay --watch") needs=pins ;;
    esac
done

if [ "$needs" != nothing ] && [ "$(id -u)" != 0 ]; then
    exec sudo "$0" "$@"
fi

# With the program's own folder first on the path, the commands that it suggests are plain `ratscrew ...`.
export PATH="${python%/*}:$PATH" RATSCREW_HOME=@DATA@ ALSA_CARD=@CARD@
# As in the service. SDL's other driver for gamepads would give them other names and button numbers.
export SDL_JOYSTICK_HIDAPI=0
case "$needs" in nothing | root) exec "$python" -I -m ratscrew "$@" ;; esac

if [ "$needs" = pins ]; then
    case "$(systemctl is-active ratscrew.service)" in
        active | activating)
            echo "Stopping the game to free its pins and screen. It starts again when this ends." >&2
            trap 'systemctl --no-block start ratscrew.service' EXIT
            trap 'exit 130' HUP INT QUIT TERM PIPE
            systemctl stop ratscrew.service
            ;;
    esac
fi

# A box that was set up for the timing board uses it, unless the command chooses its own buttons.
buttons=@BUTTONS@
for word in "$@"; do
    case "$word" in --gpio | --mock | --serial | --serial=*) buttons="" ;; esac
done
case "$buttons ${1-}" in
    --serial*" " | --serial*" -"*) set -- play "$buttons" "$@" ;;
    --serial*" play" | --serial*" buttons" | --serial*" calibrate" | --serial*" board" | --serial*" doctor")
        name=$1
        shift
        set -- "$name" "$buttons" "$@"
        ;;
esac

# Files that the command names may be in your home folder, which is closed to the box's user.
# doctor goes without, because it has to meet the same closed doors as the service.
reach="--securebits +no_setuid_fixup --inh-caps +dac_override --ambient-caps +dac_override"
if [ "${1-}" = doctor ]; then
    reach=""
    cd / || exit
fi
umask 022
# shellcheck disable=SC2086
HOME=@DATA@ setpriv --reuid @USER@ --regid @USER@ --init-groups $reach "$python" -IB -m ratscrew "$@"
