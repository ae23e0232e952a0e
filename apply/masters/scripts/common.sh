# These scripts use only what RHEL 7 and Atomic Host have: sh, coreutils 8.22,
# util-linux, procps and curl. Secrets are only ever passed to shell functions
# and to printf, which is built in, so no process list shows them.
set -eu
export LC_ALL=C PATH="$PATH:/usr/local/bin:/usr/sbin:/sbin"
umask 077

fail() {
  printf '%s\n' "$1" >&2
  exit 1
}

# answer NAME VALUE prints a line that stands out from whatever a login prints.
answer() { printf '\nstocktake:%s=%s\n' "$1" "$2"; }

# digest FILE prints the file's SHA-256, or "absent".
digest() {
  if [ -e "$1" ]; then sha256sum <"$1" | cut -c1-64; else echo absent; fi
}

# lock FOLDER keeps other runs out until this script ends.
lock() {
  exec 9<"$1"
  flock -w 20 9 || fail "another run is writing to $1"
}
