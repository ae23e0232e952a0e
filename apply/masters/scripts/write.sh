# Once it has arrived, the script runs to its end even if the connection does not last.
trap '' HUP PIPE

# unchanged FILE DIGEST
unchanged() {
  [ "$(digest "$1")" = "$2" ] || fail "$1 has changed since the plan was made"
}

# put FILE DIGEST BASE64 makes a private file, and sees it onto the disk.
put() {
  mkdir -p "${1%/*}/"
  rm -f "$1"
  printf %s "$3" | base64 -d | dd of="$1" bs=64k conv=fsync status=none
  [ "$(digest "$1")" = "$2" ] || fail "$1 was not written whole"
}

attributes() { stat -c '%u %g %a %C' "$1" 2>/dev/null || :; }

# imitate NEW OLD gives a file the owner, mode, ACL and SELinux label of another.
imitate() {
  cp -a --attributes-only "$2" "$1"
  chcon --reference="$2" "$1" 2>/dev/null || :
  touch "$1"
  [ "$(attributes "$1")" = "$(attributes "$2")" ] || fail "the owner, mode and label of $2 cannot be kept"
}

# back_up FILE FOLDER
back_up() {
  mkdir -p "$2${1%/*}"
  cp -a "$1" "$2$1"
  dd of="$2$1" conv=notrunc,fsync status=none 2>/dev/null || :
}
