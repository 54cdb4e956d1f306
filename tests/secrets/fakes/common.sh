# Shared by the fake keychain programs. Each keeps its items and its record of calls beside itself.
home=${0%/*}
printf '%s\n' "$*" >>"$home/argv"
env >>"$home/environment"
read -r mode <"$home/mode"
[ "$mode" = hanging ] && exec sleep 60

item() { printf '%s/item-%s' "$home" "$1"; }
keep() { if [ "$mode" = lossy ]; then head -c 128; else head -c "$2"; fi >"$(item "$1")"; }
